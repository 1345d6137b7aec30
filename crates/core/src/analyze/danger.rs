//! What becomes of a hero on each cell.

use std::fmt;

use rustc_hash::FxHashMap;

use super::Survey;
use crate::level::Pos;

/// What becomes of the positions that have a hero on some cell. [`DangerMap`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// `-`: there are none in which the game goes on.
    Unreached,
    /// `.`: all can be won.
    Safe,
    /// `?`: some can be won.
    Risky,
    /// `x`: none can be won.
    Doomed,
}

impl Fate {
    /// How a report writes it.
    #[must_use]
    pub const fn symbol(self) -> char {
        ['-', '.', '?', 'x'][self as usize]
    }
}

/// The [`Fate`] of a hero on each cell, whatever the limit. It is displayed as rows of their symbols.
///
/// ```
/// use talchul::{Fate, Level, Pos};
///
/// let level: Level = "~..@.>\n###.##".parse()?;
/// let danger = talchul::analyze(&level).survey()?.danger();
/// assert_eq!(danger.to_string(), "--...-\n---?--\n");
/// assert_eq!((danger.fate(Pos::new(1, 3)), danger.deadline(Pos::new(1, 3))), (Fate::Risky, Some(1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DangerMap {
    rows: usize,
    cols: usize,
    /// For the cells that are reached: whether any position is doomed, and the last turn of one
    /// that is not.
    cells: FxHashMap<Pos, (bool, Option<u32>)>,
}

impl Survey<'_> {
    /// What becomes of a hero on each cell.
    #[must_use]
    pub fn danger(&self) -> DangerMap {
        let mut cells = FxHashMap::<_, (bool, _)>::default();
        for (position, is_doomed, last) in self.outlooks() {
            for &hero in position.pieces.heroes() {
                let cell = cells.entry(hero).or_default();
                *cell = (cell.0 || is_doomed, last.max(cell.1));
            }
        }
        DangerMap {
            rows: self.level.rows(),
            cols: self.level.cols(),
            cells,
        }
    }
}

impl DangerMap {
    /// What becomes of a hero at `pos`.
    #[must_use]
    pub fn fate(&self, pos: Pos) -> Fate {
        match self.cells.get(&pos) {
            None => Fate::Unreached,
            Some((false, _)) => Fate::Safe,
            Some((true, Some(_))) => Fate::Risky,
            Some((true, None)) => Fate::Doomed,
        }
    }

    /// The most turns that can have been played with a hero at `pos` and a win still to be had.
    /// `None` if that is so in no turn, or however many have passed.
    #[must_use]
    pub fn deadline(&self, pos: Pos) -> Option<usize> {
        self.cells
            .get(&pos)?
            .1
            .filter(|&last| last != u32::MAX)
            .map(|last| last as usize)
    }

    /// What `of` gives for each cell, a row at a time.
    pub fn rows<T, R: FromIterator<T>>(&self, of: impl Fn(Pos) -> T) -> impl Iterator<Item = R> {
        (0..self.rows).map(move |row| (0..self.cols).map(|col| of(Pos::new(row, col))).collect())
    }
}

impl fmt::Display for DangerMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows(|pos| self.fate(pos).symbol())
            .try_for_each(|row: String| writeln!(f, "{row}"))
    }
}
