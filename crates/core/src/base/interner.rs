//! A search's visited set: a hash table that numbers records of a fixed width in the order in which
//! they are first seen.
//!
//! The usual hash tables grow in one step that cannot be interrupted, and that takes seconds at
//! the sizes a search reaches. This one grows through the meter, so budgets hold.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::budget::{Meter, Metered, Shortage};
use super::narrow;

/// The high half of a record's hash, which spares most comparisons, and the record's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slot {
    hash: u32,
    id: u32,
}

const EMPTY: Slot = Slot {
    hash: 0,
    id: u32::MAX,
};
const FIRST_SLOTS: usize = 64;

#[derive(Clone, Debug, Default)]
pub struct Interner {
    width: usize,
    len: usize,
    records: Vec<u32>,
    /// Open addressing with linear probing, at most half full.
    slots: Vec<Slot>,
    /// The table from before the last growth, kept while it is small so that reuse is free.
    spare: Vec<Slot>,
}

impl Interner {
    /// Forgets everything, and expects records of `width` words.
    pub(crate) fn reset(&mut self, width: usize) {
        self.width = width;
        self.len = 0;
        self.records.clear();
        self.slots.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn get(&self, id: u32) -> &[u32] {
        &self.records[id as usize * self.width..][..self.width]
    }

    /// Copies a record word by word, which for so few is quicker than a call to `memcpy`.
    #[inline]
    pub(crate) fn copy(&self, id: u32, to: &mut [u32]) {
        to.iter_mut()
            .zip(self.get(id))
            .for_each(|(word, &own)| *word = own);
    }

    /// The record's number, if it has one.
    pub(crate) fn find(&self, record: &[u32]) -> Option<u32> {
        let index = (self.len > 0)
            .then(|| self.probe(hash_of(record), |id| self.get(id).iter().eq(record)));
        Some(self.slots[index?])
            .filter(|&slot| slot != EMPTY)
            .map(|slot| slot.id)
    }

    /// The record's number, and whether the record is new.
    #[inline]
    pub(crate) fn intern(&mut self, record: &[u32], meter: &mut Meter<'_>) -> Metered<(u32, bool)> {
        debug_assert_eq!(record.len(), self.width);
        if self.len * 2 >= self.slots.len() {
            self.grow(meter)?;
        }
        let hash = hash_of(record);
        let index = self.probe(hash, |id| self.get(id).iter().eq(record));
        if self.slots[index] != EMPTY {
            return Ok((self.slots[index].id, false));
        }
        meter.reserve(&mut self.records, record.len())?;
        self.records.extend(record.iter().copied());
        let id = narrow(self.len);
        self.slots[index] = Slot { hash, id };
        self.len += 1;
        Ok((id, true))
    }

    /// The slot that holds a match, or else the empty one where it would go.
    #[inline]
    fn probe(&self, hash: u32, matches: impl Fn(u32) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        // The high bits pick the slot, so that growing writes the new table in order.
        let mut index = (hash >> (32 - self.slots.len().trailing_zeros())) as usize;
        loop {
            let slot = self.slots[index];
            if slot == EMPTY || (slot.hash == hash && matches(slot.id)) {
                return index;
            }
            index = (index + 1) & mask;
        }
    }

    #[cold]
    fn grow(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        const SPARE_SLOTS: usize = 1 << 18;
        if self.len >= 1 << 30 {
            return Err(Shortage::Memory);
        }
        meter.fill(
            &mut self.spare,
            (self.slots.len() * 2).max(FIRST_SLOTS),
            EMPTY,
        )?;
        let old = std::mem::replace(&mut self.slots, std::mem::take(&mut self.spare));
        let moved = old.chunks(1 << 12).try_for_each(|chunk| {
            for &slot in chunk.iter().filter(|&&slot| slot != EMPTY) {
                let index = self.probe(slot.hash, |_| false);
                self.slots[index] = slot;
            }
            meter.work(chunk.len() / 8)
        });
        if old.capacity() <= SPARE_SLOTS {
            self.spare = old;
        } else {
            meter.free(old);
        }
        moved
    }
}

#[inline]
fn hash_of(record: &[u32]) -> u32 {
    // The multiplication spreads the hasher's good low bits to the high half.
    (FxBuildHasher
        .hash_one(record)
        .wrapping_mul(0x9E37_79B9_7F4A_7C15)
        >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_keep_their_numbers_as_the_table_grows() {
        let (mut interner, mut meter) = (Interner::default(), Meter::unlimited());
        for _reuse in 0..2 {
            interner.reset(2);
            for is_new in [true, false] {
                for n in 0..5000 {
                    assert_eq!(
                        interner.intern(&[n % 7, n / 7], &mut meter),
                        Ok((n, is_new))
                    );
                }
            }
            assert_eq!((interner.len(), interner.get(15)), (5000, &[1, 2][..]));
        }
    }
}
