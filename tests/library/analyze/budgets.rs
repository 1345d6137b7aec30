//! Tests of an analysis that has little memory or is cancelled. Such an analysis must keep the
//! findings (the facts about the level) that are already proven, and claim no others.
//!
//! The survey is the part of an analysis that lists every position, and so needs the most memory.

use std::ops::ControlFlow;

use talchul::{Cell, Goal, Level, Mechanic, Motion, Settings, Shortage, Solver};

use super::levels::open_square;

#[test]
fn proven_findings_are_kept_when_the_survey_is_too_large() {
    // The block makes each turn a position of its own, so the survey is large.
    let extras = [(150, Cell::Exit), (9900, Cell::Block), (9998, Cell::Water)];
    let level = open_square(100, &extras);
    let analysis = Solver::new().with_max_memory(4 << 20).analyze(&level);

    assert_eq!(analysis.survey().err(), Some(Shortage::Memory));
    assert_eq!(analysis.dead_end(), Err(Shortage::Memory));

    assert_eq!(
        analysis.outcome().route().map(|route| route.len()),
        Some(49)
    );
    assert_eq!(analysis.slack(), Ok(Some(98)));
    assert_eq!(
        analysis.unused(),
        Ok(vec![Mechanic::Water, Mechanic::Blocks])
    );
    assert_eq!(analysis.shortest_routes(), Ok(1));
}

#[test]
fn a_cancelled_analysis_claims_nothing() {
    let level = open_square(400, &[(0, Cell::Water)]);
    let analysis = Solver::new().analyze_watched(&level, |_| ControlFlow::Break(()));

    assert_eq!(analysis.shortest_routes(), Err(Shortage::Cancelled));
    assert_eq!(analysis.slack(), Err(Shortage::Cancelled));
    assert_eq!(analysis.unused(), Err(Shortage::Cancelled));
    assert_eq!(analysis.survey().err(), Some(Shortage::Cancelled));
}

/// To learn whether the key matters, the analysis solves a copy of the level without the key. The
/// smaller budget is enough for the search, but not for that copy.
#[test]
fn edited_copies_count_against_the_budget() {
    let mut cells: Vec<_> = "@>a".chars().filter_map(Cell::from_symbol).collect();
    cells.resize(2000 * 2000, Cell::Floor);
    let level = Level::from_cells(2000, &cells, Settings::new(Motion::Tilt, Goal::Exit)).unwrap();

    let count_unused_within = |bytes| {
        let analysis = Solver::new().with_max_memory(bytes).analyze(&level);
        assert!(analysis.outcome().route().is_some());
        analysis.unused().map(|unused| unused.len())
    };
    assert_eq!(count_unused_within(1_500_000), Err(Shortage::Memory));
    assert_eq!(count_unused_within(4_000_000), Ok(1));
}

#[test]
fn a_flooded_maze_is_surveyed_without_storing_each_turn() {
    let level = open_square(201, &[(201 * 201 - 3, Cell::Water)]);
    let analysis = Solver::new().with_max_memory(16 << 20).analyze(&level);
    assert!(analysis.survey().unwrap().reachable() > 1_000_000);
}
