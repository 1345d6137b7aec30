//! Tests that every optimisation refuses a level with a feature that is not on its allow-list, so
//! that such a level is handled by the plain rules.
//!
//! [`Features::with_unknown`] runs a closure during which every level seems to have such a feature.

use std::ops::ControlFlow;

use super::*;
use crate::base::budget::Meter;
use crate::level::{Goal, Motion, Settings};
use crate::rules::{Game, Move, Rules};
use crate::solve::Engine;
use crate::solve::layered_bfs::{RulesSpace, StateSpace};

/// Returns small levels for walking and for tilting, with keys, water, blocks and decoys among
/// them.
fn sample_levels() -> Vec<Level> {
    let mut levels = Vec::new();
    for map in ["~..@a.A.>", "..*.\n....\n@..>", "@.>", "@A>#a", "@aA>"] {
        levels.push(map.parse().unwrap());
    }
    for rows in ["'@&.', '#.>'", "'@a#', '.A>'", "'~#..', '.#@>'"] {
        levels.push(format!("motion = 'tilt'\nmap = [{rows}]").parse().unwrap());
    }
    levels
}

#[test]
fn every_engine_declines_an_unknown_feature() {
    let mut levels = sample_levels();
    levels.push(Level::from_map("~.", Settings::new(Motion::Walk, Goal::Flood)).unwrap());

    // Declining proves nothing unless each engine normally accepts one of the levels.
    for engine in Engine::ALL {
        assert!(
            levels.iter().any(|level| engine.accepts(level)),
            "{engine:?}"
        );
    }

    Features::with_unknown(|| {
        for level in &levels {
            for engine in Engine::ALL {
                if engine != Engine::Reference {
                    assert!(!engine.accepts(level), "{engine:?} accepts {level}");
                }
            }
            assert_eq!(Engine::choose(level), Engine::Reference);
        }
    });
}

#[test]
fn solve_from_makes_no_copy_of_a_level_with_an_unknown_feature() {
    // After one wait, the key that the goal needs is under water. Building the remainder (a new
    // level for the rest of the game) detects that, so no engine runs if the remainder is built.
    let mut game = Game::owning("goal = 'keys'\nmap = '~a...@'".parse().unwrap());
    game.play(Move::Wait).unwrap();
    let engine_that_runs = || {
        let mut solver = Solver::new();
        assert_eq!(solver.solve_from(&game), Outcome::Unsolvable);
        solver.take_last_engine()
    };

    assert_eq!(engine_that_runs(), None);
    assert_eq!(
        Features::with_unknown(engine_that_runs),
        Some(Engine::Reference)
    );
}

/// Returns whether the slack of `level`, which must be unlimited, is found without running an
/// engine.
fn finds_slack_without_search(level: &Level) -> bool {
    let mut solver = Solver::new();
    let mut never_cancel = |_| ControlFlow::Continue(());
    assert_eq!(
        Probe::new(&mut solver, &mut never_cancel).slack(level),
        Ok(None)
    );
    solver.take_last_engine().is_none()
}

/// Returns whether a search leaves out the wait at the start of `level`, where no move may win.
fn skips_waits(level: &Level) -> bool {
    let rules = Rules::new(level, &mut Meter::unlimited()).unwrap();
    let mut space = RulesSpace::new(&rules);
    let mut tried_moves = Vec::new();
    let winning_moves = space.expand(&space.start(), |step, _| {
        tried_moves.push(step);
        Ok(())
    });
    assert_eq!(winning_moves, Ok(0));
    !tried_moves.contains(&Move::Wait)
}

#[test]
fn the_shortcuts_of_analyze_decline_an_unknown_feature() {
    let level: Level = "@.>".parse().unwrap();
    let shortcuts_taken = || {
        [
            can_always_step_back(&level),
            finds_slack_without_search(&level),
            skips_waits(&level),
        ]
    };

    assert_eq!(shortcuts_taken(), [true; 3]);
    assert_eq!(Features::with_unknown(shortcuts_taken), [false; 3]);
}

#[test]
fn the_findings_are_the_same_without_shortcuts() {
    let moves = |analysis: &Analysis<'_>| analysis.outcome.route().map(|route| route.len());
    for level in sample_levels() {
        let plain = Features::with_unknown(|| analyze(&level));
        let fast = analyze(&level);

        assert_eq!(moves(&plain), moves(&fast), "{level}");
        assert_eq!(plain.shortest_routes, fast.shortest_routes, "{level}");
        assert_eq!(plain.slack, fast.slack, "{level}");
        assert_eq!(plain.mechanics, fast.mechanics, "{level}");
        assert_eq!(plain.obstacles, fast.obstacles, "{level}");
    }
}
