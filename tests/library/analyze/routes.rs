//! Tests of the findings about the shortest routes: their length, their number, the slack (the
//! turns that the hero can wait at the start and still win), and the mechanics that they depend on.
//!
//! `for_many_levels(seed, label_count, check)` runs `check` on random levels. `check` returns
//! labels for the situations that it met, and `label_count` different labels must occur.

use std::collections::HashSet;

use talchul::{Cell, Level, Mechanic, analyze};

use super::brute_force::{cell_of, count_winning_sequences, fewest_moves, slack, without_cells};
use super::levels::{for_many_levels, open_square};

#[test]
fn moves_routes_and_slack_match_brute_force() {
    for_many_levels(1, 6, |level| {
        let moves = fewest_moves(level);
        let routes = moves.map_or(0, |moves| count_winning_sequences(level, moves));
        let slack = slack(level);

        let analysis = analyze(level);
        let found_moves = analysis.outcome().route().map(|route| route.len());
        assert_eq!(found_moves, moves, "{level:?}");
        assert_eq!(
            analysis.shortest_routes(),
            Ok(routes),
            "{}",
            level.to_toml()
        );
        assert_eq!(analysis.slack(), Ok(slack), "{}", level.to_toml());

        let routes_label = match routes {
            0 => "no route",
            1 => "one route",
            _ => "more routes",
        };
        let slack_label = match slack {
            None => "no maximum",
            Some(0 | 1) => "tight",
            Some(_) => "loose",
        };
        vec![routes_label, slack_label]
    });
}

/// The count stops at the largest integer that JavaScript reads exactly from JSON.
#[test]
fn the_count_of_routes_stops_where_json_does() {
    const FIFTY_SIX_CHOOSE_28: u64 = 7_648_690_600_760_440;
    const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

    let count_routes = |side| analyze(&open_square(side, &[])).shortest_routes();
    assert_eq!(count_routes(30), Ok(FIFTY_SIX_CHOOSE_28));
    assert_eq!(count_routes(60), Ok(MAX_SAFE_INTEGER));
}

/// Whether the water in `level` leaves a slack of at most 2, and less slack than `dry_level` has.
fn water_hurries_the_hero(level: &Level, dry_level: Option<&Level>) -> bool {
    let Some(wet_slack @ ..=2) = slack(level) else {
        return false;
    };
    slack(dry_level.unwrap()).is_none_or(|dry_slack| dry_slack > wet_slack)
}

/// A mechanic matters if the answer changes without that mechanic. Water also matters if it leaves
/// the hero little slack.
#[test]
fn what_matters_matches_brute_force() {
    for_many_levels(3, 3, |level| {
        let analysis = analyze(level);
        let mut labels = Vec::new();
        let mut unreported: HashSet<_> = level.cells().collect();
        if level.blocks().next().is_some() {
            unreported.insert(Cell::Block);
        }

        for (mechanic, matters) in analysis.mechanics() {
            assert!(unreported.remove(&cell_of(mechanic)));

            let edited = without_cells(level, &[cell_of(mechanic)]);
            let changes_answer = match &edited {
                Some(edited) => fewest_moves(edited) != fewest_moves(level),
                None => true,
            };
            let hurries =
                mechanic == Mechanic::Water && water_hurries_the_hero(level, edited.as_ref());
            assert_eq!(
                matters,
                Ok(changes_answer || hurries),
                "{mechanic}\n{}",
                level.to_toml()
            );

            let is_called_unused = analysis.unused().unwrap().contains(&mechanic);
            assert_eq!(is_called_unused, matters == Ok(false));

            labels.push(match (changes_answer, hurries) {
                (true, _) => "changes the answer",
                (false, true) => "hurries the hero",
                (false, false) => "unused",
            });
        }

        // Only cells that are not mechanics may be left out of the report.
        assert!(
            unreported
                .iter()
                .all(|cell| ".#@>AB".contains(cell.symbol()))
        );
        labels
    });
}
