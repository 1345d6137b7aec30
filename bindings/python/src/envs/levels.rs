//! Supplies an environment with a level for each episode, together with that level's oracle.
//!
//! An oracle knows the fewest moves that win from each position, and making one takes a search. So
//! the oracles of a fixed list of levels are cached. A generated level is never seen twice.

use std::collections::HashMap;
use std::sync::Arc;

use pyo3::prelude::*;
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use talchul::Game;
use talchul_core::analyze::Oracle;

use super::spaces::Spaces;
use crate::budget::{BudgetExt, Check, DEFAULT_BUDGET};
use crate::errors::bad_input;
use crate::generate::{Order, gave_up};
use crate::level::Level;

/// The cache is emptied when its oracles take more than this many bytes.
const MAX_CACHE_MEMORY: usize = 256 << 20;

/// The origin of an environment's levels.
#[derive(Clone, Debug, FromPyObject)]
pub(super) enum Source {
    Order(Order),
    Levels(Vec<Level>),
}

impl Source {
    /// Returns levels that stand for all that may come: the whole list, or one generated level.
    pub(super) fn samples(&self, py: Python<'_>) -> PyResult<Vec<Arc<talchul::Level>>> {
        match self {
            Self::Levels(levels) if levels.is_empty() => Err(bad_input(
                "the list of levels is empty, or is an iterator that was used up",
            )),
            Self::Levels(levels) => Ok(levels.iter().map(|level| level.level.clone()).collect()),
            Self::Order(order) => {
                let seed = 0;
                let sample = DEFAULT_BUDGET.run(py, |_, check| generate(order, seed, check))??;
                Ok(vec![Arc::new(sample)])
            }
        }
    }

    /// Returns the number of key letters that the generator may use, which can be more than a
    /// sample has. It is 0 for a list.
    pub(super) fn generated_letters(&self) -> PyResult<usize> {
        match self {
            Self::Levels(_) => Ok(0),
            Self::Order(order) => {
                let batch = talchul::generate(&order.order).map_err(bad_input)?;
                Ok(batch.key_count())
            }
        }
    }
}

/// A [`Source`] with a cache of oracles.
#[derive(Clone, Debug)]
pub(super) struct LevelSupply {
    source: Source,
    /// The oracles that have been made, by the index of their level in the list.
    cache: HashMap<usize, Arc<Oracle>>,
    /// The number of bytes that those oracles take.
    cache_memory: usize,
}

impl LevelSupply {
    pub(super) fn new(source: Source) -> Self {
        Self {
            source,
            cache: HashMap::new(),
            cache_memory: 0,
        }
    }

    /// Picks or generates the level for `seed`, and returns its oracle.
    pub(super) fn oracle_for(
        &mut self,
        seed: u64,
        spaces: Spaces,
        check: Check<'_>,
    ) -> PyResult<Arc<Oracle>> {
        let levels = match &self.source {
            Source::Order(order) => {
                let level = generate(order, seed, check)?;
                return make_oracle(level, spaces, check);
            }
            Source::Levels(levels) => levels,
        };

        let index = Pcg64Mcg::seed_from_u64(seed).random_range(0..levels.len());
        if let Some(oracle) = self.cache.get(&index) {
            return Ok(oracle.clone());
        }

        let oracle = make_oracle(levels[index].to_core(), spaces, check)?;
        if self.cache_memory > MAX_CACHE_MEMORY {
            self.cache.clear();
            self.cache_memory = 0;
        }
        self.cache_memory += oracle.memory();
        self.cache.insert(index, oracle.clone());
        Ok(oracle)
    }
}

/// Checks that `level` fits `spaces`, and makes its oracle.
pub(super) fn make_oracle(
    level: talchul::Level,
    spaces: Spaces,
    check: Check<'_>,
) -> PyResult<Arc<Oracle>> {
    spaces.check_fit(&level)?;
    let oracle = Oracle::new(Game::owning(level), |_| check())
        .map_err(|shortage| DEFAULT_BUDGET.gave_up(shortage))?;
    Ok(Arc::new(oracle))
}

/// Generates the level of `order` for an episode's seed.
fn generate(order: &Order, seed: u64, check: Check<'_>) -> PyResult<talchul::Level> {
    let order_seed = Pcg64Mcg::seed_from_u64(seed).next_u64();
    let order = order.order.clone().with_seed(order_seed);

    let mut batch = talchul::generate(&order).map_err(bad_input)?;
    let level = batch
        .next_watched(|_| check())
        .expect("an order is for one level");
    level.map_err(|unmet| gave_up(&unmet, DEFAULT_BUDGET))
}
