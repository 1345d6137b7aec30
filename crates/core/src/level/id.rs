//! A level's id: a hash that is the same for all levels that are really the same puzzle.
//!
//! Rotating or mirroring a map, or renaming its keys, usually gives the same puzzle. So each
//! *image* of the map (a rotated or mirrored copy) is hashed, with its letters renamed in the order
//! of their first appearance, and the smallest hash is the id. Two levels that are images of each
//! other have the same set of images, and therefore the same id.
//!
//! Users store ids, so the bytes that are hashed must never change. That is why a setting is hashed
//! only if it differs from its default: a new setting then does not change the ids of old levels.
//! `docs/workbench.md` describes the format.

use std::fmt::Write;
use std::hash::Hasher;

use twox_hash::XxHash64;

use super::symmetry::Symmetry;
use super::{Cell, Features, Letter, Level, Settings};
use crate::base::budget::{Meter, Metered};

/// The features that work the same after any rotation or reflection, and after renaming letters.
/// Blocks are not among them, because they always fall down.
const ROTATABLE: Features = MIRRORABLE.difference(Features::BLOCKS);
/// The features that work the same after swapping left and right, and after renaming letters.
const MIRRORABLE: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::GOAL_FLOOD,
    Features::LIMIT,
    Features::CLIMBS,
    Features::JUMPS,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
    Features::DECIDED,
]);

/// A bit that is set in the symbol of a cell if a block or a hero is there but is not shown.
const HIDES: u8 = 0x80;
/// The number of cells that count as one unit of work for the [`Meter`], which enforces the budget.
const CELLS_PER_WORK_UNIT: usize = 8;

impl Level {
    /// Returns an id of 16 hexadecimal digits, with which you can detect duplicate levels.
    ///
    /// Two levels have the same id if they differ only by a rotation, a reflection, the letters of
    /// their keys and doors, their title or their `meta`. Blocks always fall down, so for a level
    /// with blocks the only rotation or reflection that keeps the id is swapping left and right.
    ///
    /// An id stays the same in later releases, so it is safe to store.
    ///
    /// ```
    /// use talchul::Level;
    ///
    /// assert_eq!("a@A>".parse::<Level>()?.id(), ">\nK\n@\nk".parse::<Level>()?.id());
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    #[must_use]
    pub fn id(&self) -> String {
        format_id(self.id_number())
    }

    /// Returns the id as a number.
    pub(crate) fn id_number(&self) -> u64 {
        self.id_within(&mut Meter::unlimited())
            .expect("out of memory")
    }

    /// Returns the id as a number, unless the budget of `meter` runs out first.
    pub(crate) fn id_within(&self, meter: &mut Meter<'_>) -> Metered<u64> {
        let symbols = self.symbols_to_hash(meter)?;
        let rules = format_settings(self.settings);
        let size = (self.rows(), self.cols());

        let mut smallest_hash = u64::MAX;
        let mut line = Vec::new();
        for symmetry in self.symmetries() {
            let (height, width) = symmetry.image_size(self.rows(), self.cols());
            let mut renaming = Renaming::default();
            let mut hasher = XxHash64::with_seed(0);
            hasher.write(rules.as_bytes());

            for row in 0..height {
                line.clear();
                line.push(b'\n');
                line.extend((0..width).map(|col| {
                    let index = symmetry.original_index((row, col), size);
                    renaming.rename(symbols[index])
                }));
                hasher.write(&line);
                meter.work(width / CELLS_PER_WORK_UNIT + 1)?;
            }
            smallest_hash = smallest_hash.min(hasher.finish());
        }
        Ok(smallest_hash)
    }

    /// Returns the rotations and reflections that do not change how this level plays.
    fn symmetries(&self) -> &'static [Symmetry] {
        if self.has_only(ROTATABLE) {
            &Symmetry::ALL
        } else if self.has_only(MIRRORABLE) {
            &[Symmetry::IDENTITY, Symmetry::SWAP_LEFT_AND_RIGHT]
        } else {
            &[Symmetry::IDENTITY]
        }
    }

    /// Returns one byte for each cell in reading order: its symbol, perhaps with [`HIDES`] set.
    fn symbols_to_hash(&self, meter: &mut Meter<'_>) -> Metered<Vec<u8>> {
        let map = &self.map;
        let mut symbols = Vec::new();
        meter.reserve(&mut symbols, map.rows() * map.cols())?;
        for pos in map.places() {
            symbols.push(map.cell(pos).symbol() as u8);
            if pos.col() % CELLS_PER_WORK_UNIT == 0 {
                meter.work(1)?;
            }
        }

        let blocks = self.blocks().map(|pos| (pos, Cell::Block));
        let heroes = map.pieces().heroes().iter().map(|&pos| (pos, Cell::Hero));
        for (pos, cell) in blocks.chain(heroes) {
            if map.cell(pos) != cell {
                symbols[map.index(pos)] |= HIDES;
            }
        }
        Ok(symbols)
    }
}

/// Writes an id as users see it.
pub(crate) fn format_id(id: u64) -> String {
    format!("{id:016x}")
}

/// Writes the settings as they are hashed, such as `tilt exit limit=10`.
fn format_settings(settings: Settings) -> String {
    // The pattern has no `..`, so that a new setting does not compile until it is hashed too.
    let Settings {
        motion,
        goal,
        limit,
        climbs,
        jumps,
    } = settings;
    let counts = [
        ("limit", limit.unwrap_or(0)),
        ("climbs", climbs.into()),
        ("jumps", jumps.into()),
    ];

    let mut rules = format!("{motion} {goal}");
    for (name, count) in counts {
        if count > 0 {
            // Writing to a string cannot fail.
            let _ = write!(rules, " {name}={count}");
        }
    }
    rules
}

/// Renames letters to `a`, `b` and so on, in the order that they first appear.
#[derive(Default)]
struct Renaming {
    /// The new number of each letter, where `a` is 1. It is 0 until the letter has appeared.
    new_numbers: [u8; Letter::COUNT],
    /// The number of different letters that have appeared.
    count: u8,
}

impl Renaming {
    /// Renames a key or a door, and keeps its case and [`HIDES`]. Other symbols do not change.
    #[inline]
    fn rename(&mut self, symbol: u8) -> u8 {
        /// The bits of an ASCII letter that hold its number in the alphabet, where `a` is 1.
        const NUMBER_BITS: u8 = 0x1f;

        if !(symbol & !HIDES).is_ascii_alphabetic() {
            return symbol;
        }

        let new_number = &mut self.new_numbers[usize::from(symbol & NUMBER_BITS) - 1];
        if *new_number == 0 {
            self.count += 1;
            *new_number = self.count;
        }
        (symbol & !NUMBER_BITS) | *new_number
    }
}
