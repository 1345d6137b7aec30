//! Tests of the solver's engines.
//!
//! The method is differential testing. Every engine that accepts a level must find as few moves as
//! the reference engine, which is a plain breadth-first search. Every route is also replayed in a
//! `Game`, where it must win.

mod budgets;
mod examples;
mod levels;
mod midgame;
mod properties;

use std::collections::HashMap;

use talchul::{Game, Level, Route, Solver, Status};
use talchul_core::base::simd::Width;
use talchul_core::solve::Engine;

/// The factor by which `TALCHUL_TEST_SCALE` multiplies the number of random levels.
fn test_scale() -> usize {
    match std::env::var("TALCHUL_TEST_SCALE") {
        Ok(scale) => scale.parse().unwrap(),
        Err(_) => 1,
    }
}

/// How many levels an engine solved, and how many it found unsolvable.
#[derive(Clone, Copy, Debug, Default)]
struct OutcomeCounts {
    solved: usize,
    unsolvable: usize,
}

impl OutcomeCounts {
    /// Counts one level, on which the engine found `route`.
    fn record(&mut self, route: Option<&Route>) {
        match route {
            Some(_) => self.solved += 1,
            None => self.unsolvable += 1,
        }
    }

    /// The count of the outcome that was less common.
    fn count_of_rarer_outcome(self) -> usize {
        self.solved.min(self.unsolvable)
    }
}

/// A harness runs levels through every engine that accepts them. The harness reuses its solvers, as
/// users do, so state that leaks from one search into the next is noticed.
struct Harness {
    solvers: Vec<(Engine, Solver)>,
    /// The SIMD widths that this processor has. The first is the one that is used by default.
    widths: Vec<Width>,
    outcome_counts: HashMap<Engine, OutcomeCounts>,
}

impl Harness {
    fn new() -> Self {
        let solvers = Engine::ALL.map(|engine| (engine, Solver::new().with_engine(engine)));
        Self {
            solvers: solvers.into(),
            widths: Width::available(),
            outcome_counts: HashMap::new(),
        }
    }

    /// Returns the fewest moves that win `level`. It checks that all engines agree on the number,
    /// that their routes win, and that each engine finds the same route at every SIMD width.
    fn agreed_moves(&mut self, level: &Level) -> Option<usize> {
        let shown = || format!("{:?}\n{level}", level.settings());
        let mut first_answer = None;

        for (engine, solver) in &mut self.solvers {
            if !engine.accepts(level) {
                continue;
            }

            let route = solver.solve(level).into_result().unwrap();
            let moves = route.as_ref().map(|route| route.len());
            let expected = *first_answer.get_or_insert(moves);
            assert_eq!(moves, expected, "{engine:?} on {}", shown());

            if let Some(route) = &route {
                let status = Game::new(level).play_all(route);
                assert_eq!(
                    status,
                    Ok(Status::Won),
                    "{engine:?} gave {route} on {}",
                    shown()
                );
            }

            if *engine != Engine::Reference {
                for width in self.widths.iter().skip(1) {
                    let narrower = width.run(|| solver.solve(level)).into_result().unwrap();
                    assert_eq!(
                        narrower,
                        route,
                        "{engine:?} at {} on {}",
                        width.name,
                        shown()
                    );
                }
            }
            self.outcome_counts
                .entry(*engine)
                .or_default()
                .record(route.as_ref());
        }
        first_answer.unwrap()
    }
}
