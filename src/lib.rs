//! An exact solver for grid escape puzzles: tilted marbles, falling blocks, spreading water,
//! keys and doors, in any mix.
//!
//! ```
//! use talchul::{Level, Outcome};
//!
//! let level: Level = "a.@A>".parse()?;
//! if let Outcome::Solved(route) = talchul::solve(&level) {
//!     println!("{} moves: {route}", route.len());
//!     # assert_eq!(route.to_string(), "L L R R R R");
//! }
//! # Ok::<(), talchul::ReadError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read or build a level | [`Level`] |
//! | solve many levels, or within a budget | [`Solver`] |
//! | play move by move, with hints | [`Game`], [`Solver::solve_from`] |
//! | read an online judge's input | [`Problem`] |
//! | answer a grid problem that has no route | [`GridProblem`] |
//! | find a level's dead ends, slack and idle parts | [`analyze()`] |
//! | score a route move by move | [`Solver::score_moves`] |
//! | make levels to order | [`generate()`] |

mod built_in;

pub use built_in::BUILT_IN_LEVELS;
#[doc(inline)]
pub use talchul_core::{
    Analysis, AnswerError, Batch, Cell, CustomLegend, DangerMap, Effort, Fate, Game, GaveUp, Goal,
    GridError, GridProblem, IllegalMove, InputError, KeySet, Letter, Level, LevelError, Loss,
    Mechanic, Motion, Move, MoveScores, Note, Obstacle, Order, OrderError, Outcome, Pos, Problem,
    Progress, ReadError, Route, RouteError, Settings, Shortage, Solver, Standing, Status, Survey,
    Unmet, WriteError, analyze, generate, solve,
};

/// Runs the Rust examples of the READMEs as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../README.ko.md")]
struct Readme;
