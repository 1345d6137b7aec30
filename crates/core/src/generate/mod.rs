//! Level generation: simulated annealing over boards, started from drafts that are built directly.

// Annealing with any cost function.
mod mutator;
mod search;
mod shape;

// From an order to its levels.
mod annealer;
mod batch;
mod cost;
mod fields;
mod finish;
mod kind;
mod order;
mod plan;
mod promised;
mod range;
mod resolved;
mod unmet;

// Drafts: the boards that annealing starts from.
mod design;
mod floor_plan;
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
pub use search::Search;
pub use shape::{ANY, Shape};
pub use unmet::Unmet;
pub use unmet::UnmetReason;

/// The random number generator. A seed gives the same numbers everywhere.
pub type Random = rand_pcg::Pcg64Mcg;

/// The `stream`th of many independent generators that one `seed` gives.
pub fn random(seed: u64, stream: u64) -> Random {
    use rand::{Rng, SeedableRng};
    Random::seed_from_u64(Random::seed_from_u64(seed).next_u64().wrapping_add(stream))
}
