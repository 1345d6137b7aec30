//! A level's id: the least hash among its images under the symmetries of its rules.
//!
//! Users store ids, so what is hashed must never change. A new setting is written only where it
//! is not at its default. `docs/workbench.md` has the format.

use std::fmt::Write;
use std::hash::Hasher;

use twox_hash::XxHash64;

use super::{Cell, Features, Letter, Level, Settings};
use crate::base::budget::{Meter, Metered};

/// What plays the same under any rotation or reflection, and with the letters renamed.
const ROTATABLE: Features = MIRRORABLE.difference(Features::BLOCKS);
/// What plays the same with left and right swapped, and with the letters renamed.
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
/// Is added to the symbol of a cell that hides a block or a hero.
const HIDES: u8 = 0x80;

impl Level {
    /// Sixteen hexadecimal digits that are the same for levels that differ only by turning,
    /// mirroring, renaming keys, the title or `meta`, and that stay the same in later releases.
    /// With blocks, only the mirror between left and right counts.
    ///
    /// ```
    /// use talchul::Level;
    ///
    /// assert_eq!("a@A>".parse::<Level>()?.id(), ">\nK\n@\nk".parse::<Level>()?.id());
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    #[must_use]
    pub fn id(&self) -> String {
        spell_id(self.id_number())
    }

    pub(crate) fn id_number(&self) -> u64 {
        self.id_within(&mut Meter::unlimited())
            .expect("out of memory")
    }

    pub(crate) fn id_within(&self, meter: &mut Meter<'_>) -> Metered<u64> {
        // In a number, 1 swaps top and bottom, 2 swaps left and right, and 4 then transposes.
        let images: &[u8] = match (self.has_only(ROTATABLE), self.has_only(MIRRORABLE)) {
            (true, _) => &[0, 1, 2, 3, 4, 5, 6, 7],
            (false, true) => &[0, 2],
            (false, false) => &[0],
        };
        let (symbols, rules) = (self.symbols(meter)?, spell_rules(self.settings));
        let (rows, cols, mut least) = (self.rows(), self.cols(), u64::MAX);
        let mut line = Vec::new();
        for image in images {
            let flip = |bit, at, len| if image & bit == 0 { at } else { len - 1 - at };
            let turn = |a, b| if image & 4 == 0 { (a, b) } else { (b, a) };
            let ((height, width), mut names) = (turn(rows, cols), Renaming::default());
            let mut hasher = XxHash64::with_seed(0);
            hasher.write(rules.as_bytes());
            for down in 0..height {
                line.clear();
                line.push(b'\n');
                line.extend((0..width).map(|across| {
                    let (row, col) = turn(down, across);
                    names.rename(symbols[flip(1, row, rows) * cols + flip(2, col, cols)])
                }));
                hasher.write(&line);
                meter.work(width / 8 + 1)?;
            }
            least = least.min(hasher.finish());
        }
        Ok(least)
    }

    fn symbols(&self, meter: &mut Meter<'_>) -> Metered<Vec<u8>> {
        let (map, mut symbols) = (&self.map, Vec::new());
        meter.reserve(&mut symbols, map.rows() * map.cols())?;
        for pos in map.places() {
            symbols.push(map.cell(pos).symbol() as u8);
            meter.work(usize::from(pos.col() % 8 == 0))?;
        }
        let heroes = map.pieces().heroes().iter().map(|&pos| (pos, Cell::Hero));
        for (pos, cell) in self.blocks().map(|pos| (pos, Cell::Block)).chain(heroes) {
            symbols[map.index(pos)] |= if map.cell(pos) == cell { 0 } else { HIDES };
        }
        Ok(symbols)
    }
}

pub(crate) fn spell_id(id: u64) -> String {
    format!("{id:016x}")
}

fn spell_rules(settings: Settings) -> String {
    // No `..`: levels that differ in a new setting must differ in their ids.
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
    for (name, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
        let _ = write!(rules, " {name}={count}");
    }
    rules
}

/// Renames letters to `a`, `b` and so on, in the order that they first appear.
#[derive(Default)]
struct Renaming {
    /// For each letter its new place in the alphabet, from 1, or 0 if it has not appeared.
    places: [u8; Letter::COUNT],
    count: u8,
}

impl Renaming {
    #[inline]
    fn rename(&mut self, symbol: u8) -> u8 {
        /// The bits of an ASCII letter that are its place in the alphabet.
        const PLACE: u8 = 0x1f;
        if !(symbol & !HIDES).is_ascii_alphabetic() {
            return symbol;
        }
        let place = &mut self.places[usize::from(symbol & PLACE) - 1];
        if *place == 0 {
            self.count += 1;
            *place = self.count;
        }
        symbol & !PLACE | *place
    }
}
