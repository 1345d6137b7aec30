//! A search for boards that score well, and levels made to order with it.

mod board;
mod search;
mod shape;

pub(crate) use board::Board;
pub(crate) use search::Search;
pub(crate) use shape::{ANY, Shape};

/// The source of chance. A seed gives the same numbers everywhere.
pub(crate) type Random = rand_pcg::Pcg64Mcg;

/// The `stream`th of many independent sources that one `seed` gives.
pub(crate) fn random(seed: u64, stream: u64) -> Random {
    use rand::{Rng, SeedableRng};
    Random::seed_from_u64(Random::seed_from_u64(seed).next_u64().wrapping_add(stream))
}
