//! The level generator, which makes levels of a known difficulty.
//!
//! It works by simulated annealing. It builds a *draft*, which is a board that probably comes close
//! to the [`Order`]: the user's description of the levels. It then makes many small random changes,
//! and tends to keep those that lower a cost. The solver measures each board, so a finished level
//! is proven to meet the order.
//!
//! An order goes through these steps:
//!
//! 1. `resolved` fills in its defaults, and refuses it if it is clearly impossible.
//! 2. `plan` gives each level of the batch its own seed and its own part of the range of moves.
//! 3. `annealer` makes one level. It takes drafts from one of the drafting modules, measures boards
//!    with `cost`, and has `finish` tidy up the best one.
//! 4. `batch` hands out the levels one by one, and replaces any that repeat an earlier one.
//!
//! A seed gives the same levels on every platform and on any number of threads. For that reason all
//! arithmetic is on integers, and effort is counted in boards and not in seconds. Any change to the
//! sequence in which random numbers are drawn changes the levels that a seed gives.

// What users ask for, and what they get.
mod batch;
mod fields;
mod order;
mod range;
mod unmet;

// Annealing with any cost function. The judge uses this too.
mod mutator;
mod rng;
mod search;
mod shape;

// From an order to its levels.
mod annealer;
mod cost;
mod finish;
mod plan;
mod resolved;

// Drafts: the boards that annealing starts from.
mod design;
mod floor_plan;
mod marble_layout;
mod marbles;
mod maze;
mod scatter;
mod top_up;
mod tour;

pub use batch::{Batch, Effort, generate};
pub use fields::{Denied, OrderFields, With};
pub use maze::perfect_maze;
pub use order::{Order, OrderError};
pub use plan::{Candidate, Plan};
pub use range::MoveRange;
pub use rng::{Random, random};
pub use search::BoardSearch;
pub use shape::Shape;
pub use unmet::{Unmet, UnmetReason};
