//! How the tests and benchmarks reach the engines. It is no part of the API, and may change.

use crate::Solver;
pub use crate::base::simd::Width;
pub use crate::solve::Engine;

/// A solver that is held to one engine, and so to levels that the engine accepts.
#[must_use]
pub fn solver_with(engine: Engine) -> Solver {
    Solver::new().with_engine(engine)
}

/// The engine that `solver` ran last, unless this has told of that run before.
pub fn take_last_engine(solver: &mut Solver) -> Option<Engine> {
    solver.take_last_engine()
}
