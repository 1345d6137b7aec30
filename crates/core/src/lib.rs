//! The core of talchul: levels, rules, the solver, analysis, judges' problems and the generator.
//!
//! It does no input or output, and it has no clock, threads or `unsafe` code, so it also builds for
//! wasm32. Each module uses only the modules that are listed before it.
//!
//! Depend on `talchul`, not on this crate. The items at the root of this crate are the stable API,
//! which `talchul` re-exports. The modules are public only for the other crates of the workspace.

pub mod base;

pub mod level;

pub mod rules;

pub mod load;

pub mod editing;

pub mod solve;

pub mod analyze;

pub mod grid;

pub mod problem;

#[cfg(feature = "clap")]
pub mod flags;

pub mod generate;

pub use analyze::{
    Analysis, DangerMap, Fate, Mechanic, MoveScores, Obstacle, Standing, Survey, analyze,
};
pub use base::budget::{GaveUp, Progress, Shortage};
pub use generate::{Batch, Effort, Order, OrderError, Unmet, generate};
pub use level::{
    Cell, CustomLegend, Goal, KeySet, Letter, Level, LevelError, Motion, Note, Pos, ReadError,
    Settings,
};
pub use problem::{AnswerError, GridError, GridProblem, InputError, Problem, WriteError};
pub use rules::{Game, IllegalMove, Loss, Move, Route, RouteError, Status};
pub use solve::{Outcome, Solver, solve};
