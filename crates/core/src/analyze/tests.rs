//! A level with a mechanic that no shortcut knows is left to the rules.

use super::*;
use crate::level::{Goal, Motion, Settings};
use crate::rules::{Game, Move, Rules};
use crate::solve::Engine;
use crate::solve::layered_bfs::{RulesSpace, StateSpace};

fn levels() -> impl Iterator<Item = Level> {
    let walks = ["~..@a.A.>", "..*.\n....\n@..>", "@.>", "@A>#a", "@aA>"];
    let tilts = ["'@&.', '#.>'", "'@a#', '.A>'", "'~#..', '.#@>'"];
    let tilts = tilts.map(|rows| format!("motion = 'tilt'\nmap = [{rows}]"));
    walks
        .map(String::from)
        .into_iter()
        .chain(tilts)
        .map(|text| text.parse().unwrap())
}

#[test]
fn every_engine_declines_an_unknown_feature() {
    let mut accepting = vec![];
    let flood = Level::from_map("~.", Settings::new(Motion::Walk, Goal::Flood)).unwrap();
    for level in levels().chain([flood]) {
        accepting.extend(
            Engine::ALL
                .into_iter()
                .filter(|engine| engine.accepts(&level)),
        );
        Features::with_unknown(|| {
            assert!(!Engine::ALL[1..].iter().any(|engine| engine.accepts(&level)));
            assert_eq!(Engine::choose(&level), Engine::Reference);
        });
    }
    assert!(Engine::ALL.iter().all(|engine| accepting.contains(engine)));
}

#[test]
fn solve_from_makes_no_copy_of_a_level_with_an_unknown_feature() {
    // The copy would show that the goal's key has gone under, and no engine would run.
    let mut game = Game::owning("goal = 'keys'\nmap = '~a...@'".parse().unwrap());
    game.play(Move::Wait).unwrap();
    let engine = || {
        let mut solver = Solver::new();
        assert_eq!(solver.solve_from(&game), Outcome::Unsolvable);
        solver.take_last_engine()
    };
    assert_eq!(
        (engine(), Features::with_unknown(engine)),
        (None, Some(Engine::Reference))
    );
}

#[test]
fn the_shortcuts_of_analyze_decline_an_unknown_feature() {
    let level: Level = "@.>".parse().unwrap();
    let shortcuts = || {
        let (mut solver, watch) = (Solver::new(), &mut |_| ControlFlow::Continue(()));
        assert_eq!(Probe::new(&mut solver, watch).slack(&level), Ok(None));
        let rules = Rules::new(&level, &mut crate::base::budget::Meter::unlimited()).unwrap();
        let (mut space, mut skips_waits) = (RulesSpace::new(&rules), true);
        let wins = space.expand(&space.start(), |step, _| {
            skips_waits &= step != Move::Wait;
            Ok(())
        });
        assert_eq!(wins, Ok(0));
        [
            can_always_step_back(&level),
            solver.take_last_engine().is_none(),
            skips_waits,
        ]
    };
    assert_eq!(
        (shortcuts(), Features::with_unknown(shortcuts)),
        ([true; 3], [false; 3])
    );
}

#[test]
fn the_findings_are_the_same_without_shortcuts() {
    for level in levels() {
        let findings = || {
            let found = analyze(&level);
            let moves = found.outcome.route().map(|route| route.len());
            (
                moves,
                found.shortest_routes,
                found.slack,
                found.mechanics,
                found.obstacles,
            )
        };
        assert_eq!(Features::with_unknown(findings), findings(), "{level}");
    }
}
