//! Every engine is held to the reference, and every route to the rules.

mod budgets;
mod examples;
mod levels;
mod midgame;
mod properties;

use std::collections::HashMap;

use talchul::{Game, Level, Solver, Status};
use talchul_core::base::simd::Width;
use talchul_core::solve::Engine;

/// Runs levels through every engine that accepts them. The solvers are reused, as users reuse them.
struct Bench {
    solvers: Vec<(Engine, Solver)>,
    widths: Vec<Width>,
    /// For each engine, how many levels it found unsolvable, and how many it solved.
    outcomes: HashMap<Engine, [usize; 2]>,
}

impl Bench {
    fn new() -> Self {
        let solvers = Engine::ALL
            .map(|engine| (engine, Solver::new().with_engine(engine)))
            .into();
        Self {
            solvers,
            widths: Width::available(),
            outcomes: HashMap::new(),
        }
    }

    /// The fewest moves, on which all engines agree.
    fn moves(&mut self, level: &Level) -> Option<usize> {
        let shown = || format!("{:?}\n{level}", level.settings());
        let mut expected = None;
        for (engine, solver) in self
            .solvers
            .iter_mut()
            .filter(|entry| entry.0.accepts(level))
        {
            let route = solver.solve(level).into_result().unwrap();
            let moves = route.as_ref().map(|route| route.len());
            assert_eq!(
                moves,
                *expected.get_or_insert(moves),
                "{engine:?} on {}",
                shown()
            );
            if let Some(route) = &route {
                let status = Game::new(level).play_all(route);
                assert_eq!(
                    status,
                    Ok(Status::Won),
                    "{engine:?} gave {route} on {}",
                    shown()
                );
            }
            for width in self
                .widths
                .iter()
                .skip(1)
                .filter(|_| *engine != Engine::Reference)
            {
                let narrower = width.run(|| solver.solve(level)).into_result().unwrap();
                assert_eq!(
                    narrower,
                    route,
                    "{engine:?} at {} on {}",
                    width.name,
                    shown()
                );
            }
            self.outcomes.entry(*engine).or_default()[usize::from(route.is_some())] += 1;
        }
        expected.unwrap()
    }
}
