//! The visited set of a search.
//!
//! A puzzle gives each state a number. A program with a wrong visited set is modelled by giving
//! the same number to states that it does not distinguish.

use rustc_hash::FxHashSet;

/// [`Visited::insert_any_size`] stores this number and all larger ones in a hash set.
const FIRST_SPARSE_NUMBER: usize = 1 << 22;

/// A set of numbers, kept as a bit set that grows on demand.
#[derive(Clone, Default)]
pub(in crate::model) struct Visited {
    /// One bit for each small number.
    bits: Vec<u64>,
    /// The numbers that are too large for `bits`.
    sparse: FxHashSet<u64>,
}

impl Visited {
    /// Whether `number` was added by [`Self::insert`].
    pub(in crate::model) fn contains(&self, number: usize) -> bool {
        let bit = 1 << (number % 64);
        self.bits
            .get(number / 64)
            .is_some_and(|word| word & bit != 0)
    }

    /// Adds `number`, and returns whether it was new.
    pub(in crate::model) fn insert(&mut self, number: usize) -> bool {
        let word = number / 64;
        let bit = 1 << (number % 64);
        if word >= self.bits.len() {
            self.bits.resize(2 * word + 1, 0);
        }

        let is_new = self.bits[word] & bit == 0;
        self.bits[word] |= bit;
        is_new
    }

    /// Works like [`Self::insert`], for numbers that may be too large to keep a bit for each.
    pub(in crate::model) fn insert_any_size(&mut self, number: u64) -> bool {
        match usize::try_from(number) {
            Ok(small) if small < FIRST_SPARSE_NUMBER => self.insert(small),
            _ => self.sparse.insert(number),
        }
    }
}
