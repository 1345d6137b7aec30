//! The visited set of a search: a hash table that gives each new *record* the next free id.
//!
//! A record is a state of the search, packed into a fixed number of `u32` words. Ids count up from
//! 0 in the order in which records are first seen. So a breadth-first search needs no separate
//! queue: it expands the records in the order of their ids.
//!
//! The table uses open addressing with linear probing. Its size is a power of two and it is at most
//! half full, so a lookup always ends at an empty slot.
//!
//! A standard hash table grows in one step that cannot be interrupted, which takes seconds at the
//! sizes that a search reaches. This table grows through the [`Meter`], so it respects the budget.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::budget::{Meter, Metered, Shortage};
use super::narrow;

/// The number of slots in a table that has not grown yet.
const INITIAL_SLOTS: usize = 64;
/// The most records that a table can hold. A 32-bit hash could not address many more slots.
const MAX_RECORDS: usize = 1 << 30;
/// An old table is kept for reuse only if it has at most this many slots.
const MAX_SPARE_SLOTS: usize = 1 << 18;
/// While the table grows, work is reported to the meter each time this many slots have been moved.
const SLOTS_PER_CHUNK: usize = 1 << 12;

/// One entry of the hash table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slot {
    /// The record's hash. Comparing it first avoids most comparisons of whole records.
    hash: u32,
    id: u32,
}

const EMPTY: Slot = Slot {
    hash: 0,
    id: u32::MAX,
};

/// A set of records of equal width, in which each record has an id.
#[derive(Clone, Debug, Default)]
pub struct Interner {
    /// The number of words in one record.
    width: usize,
    /// The number of records.
    len: usize,
    /// All the records, one after another in the order of their ids.
    records: Vec<u32>,
    slots: Vec<Slot>,
    /// The table that was in use before the last growth. Keeping it lets later small searches grow
    /// without allocating.
    spare: Vec<Slot>,
}

impl Interner {
    /// Empties the set, and prepares it for records of `width` words.
    pub(crate) fn reset(&mut self, width: usize) {
        self.width = width;
        self.len = 0;
        self.records.clear();
        self.slots.clear();
    }

    /// Returns the number of records, which is also the id that the next new record will get.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// Returns the record that has this `id`.
    #[inline]
    pub(crate) fn get(&self, id: u32) -> &[u32] {
        &self.records[id as usize * self.width..][..self.width]
    }

    /// Copies the record that has this `id` into `destination`.
    #[inline]
    pub(crate) fn copy(&self, id: u32, destination: &mut [u32]) {
        // A record has so few words that this loop is faster than a call to `memcpy`.
        for (target, &word) in destination.iter_mut().zip(self.get(id)) {
            *target = word;
        }
    }

    /// Returns the id of `record`, or `None` if it is not in the set.
    pub(crate) fn find(&self, record: &[u32]) -> Option<u32> {
        if self.len == 0 {
            return None;
        }
        let index = self.probe(hash_of(record), |id| self.get(id).iter().eq(record));
        let slot = self.slots[index];
        if slot == EMPTY { None } else { Some(slot.id) }
    }

    /// Adds `record` if it is not in the set yet. Returns its id, and whether it was added.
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

    /// Returns the index of the slot that has this `hash` and an id that `matches` accepts. If
    /// there is no such slot, returns the index of the empty slot where that record belongs.
    #[inline]
    fn probe(&self, hash: u32, matches: impl Fn(u32) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let index_bits = self.slots.len().trailing_zeros();
        // The high bits of the hash choose the slot. That keeps the slots in nearly the same order
        // when the table doubles, so `grow` writes the new table sequentially.
        let mut index = (hash >> (32 - index_bits)) as usize;
        loop {
            let slot = self.slots[index];
            if slot == EMPTY || (slot.hash == hash && matches(slot.id)) {
                return index;
            }
            index = (index + 1) & mask;
        }
    }

    /// Doubles the number of slots. After an error, the set must be reset before it is used again.
    #[cold]
    fn grow(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        if self.len >= MAX_RECORDS {
            return Err(Shortage::Memory);
        }

        let new_size = (self.slots.len() * 2).max(INITIAL_SLOTS);
        meter.fill(&mut self.spare, new_size, EMPTY)?;
        let new_slots = std::mem::take(&mut self.spare);
        let old_slots = std::mem::replace(&mut self.slots, new_slots);

        // The old table must be kept or refunded even if the search is cancelled here.
        let result = self.insert_all(&old_slots, meter);
        if old_slots.capacity() <= MAX_SPARE_SLOTS {
            self.spare = old_slots;
        } else {
            meter.free(old_slots);
        }
        result
    }

    /// Copies the entries of the previous table into the current one.
    #[inline]
    fn insert_all(&mut self, old_slots: &[Slot], meter: &mut Meter<'_>) -> Metered<()> {
        for chunk in old_slots.chunks(SLOTS_PER_CHUNK) {
            for &slot in chunk {
                if slot != EMPTY {
                    // All records are different, so there is no need to compare them.
                    let index = self.probe(slot.hash, |_| false);
                    self.slots[index] = slot;
                }
            }
            meter.work(chunk.len() / 8)?;
        }
        Ok(())
    }
}

/// Returns a hash whose high bits are well mixed, because those bits choose the slot.
#[inline]
fn hash_of(record: &[u32]) -> u32 {
    /// 2^64 divided by the golden ratio, the usual multiplier of Fibonacci hashing.
    const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

    // The hasher's low bits are its best. The multiplication spreads them into the high half.
    let mixed = FxBuildHasher.hash_one(record).wrapping_mul(MULTIPLIER);
    (mixed >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_keep_their_ids_as_the_table_grows() {
        let mut interner = Interner::default();
        let mut meter = Meter::unlimited();

        // The second round reuses the buffers of the first.
        for _round in 0..2 {
            interner.reset(2);
            for is_new in [true, false] {
                for id in 0..5000 {
                    let record = [id % 7, id / 7];
                    assert_eq!(interner.intern(&record, &mut meter), Ok((id, is_new)));
                }
            }
            assert_eq!(interner.len(), 5000);
            assert_eq!(interner.get(15), [1, 2]);
        }
    }
}
