//! The danger map, which shows for each cell whether a hero who stands there can still win.
//!
//! The map is a summary of a [`Survey`], which lists every position that can be reached. Many
//! positions have a hero on the same cell, with different keys or in different turns, and the map
//! combines all of them into one [`Fate`]. A position is *doomed* if the game is not over yet, but
//! can no longer be won.

use std::fmt;

use rustc_hash::FxHashMap;

use super::Survey;
use super::survey::FOREVER;
use crate::level::Pos;

/// Says whether the positions that have a hero on a given cell can be won. [`DangerMap`] has an
/// example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fate {
    /// No hero is ever on the cell while the game is still going on. The symbol is `-`.
    Unreached,
    /// All the positions can be won. The symbol is `.`.
    Safe,
    /// Some of the positions can be won, and others cannot. The symbol is `?`.
    Risky,
    /// None of the positions can be won. The symbol is `x`.
    Doomed,
}

impl Fate {
    /// Returns the character that stands for this fate in a report.
    #[must_use]
    pub const fn symbol(self) -> char {
        match self {
            Self::Unreached => '-',
            Self::Safe => '.',
            Self::Risky => '?',
            Self::Doomed => 'x',
        }
    }
}

/// The [`Fate`] of a hero on each cell, ignoring the level's limit on moves. The map is displayed
/// as rows of [symbols](Fate::symbol).
///
/// ```
/// use talchul::{Fate, Level, Pos};
///
/// let level: Level = "~..@.>\n###.##".parse()?;
/// let danger = talchul::analyze(&level).survey()?.danger();
/// assert_eq!(danger.to_string(), "--...-\n---?--\n");
/// assert_eq!(danger.fate(Pos::new(1, 3)), Fate::Risky);
/// assert_eq!(danger.deadline(Pos::new(1, 3)), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DangerMap {
    rows: usize,
    cols: usize,
    /// The cells that a hero can reach.
    cells: FxHashMap<Pos, CellDanger>,
}

/// A summary of all the positions that have a hero on one cell.
#[derive(Clone, Copy, Debug, Default)]
struct CellDanger {
    /// Whether at least one of the positions is doomed.
    has_doomed: bool,
    /// The latest turn of a position that can be won, which may be [`FOREVER`]. It is `None` if
    /// all the positions are doomed.
    last_winnable_turn: Option<u32>,
}

impl Survey<'_> {
    /// Computes the fate of a hero on each cell.
    #[must_use]
    pub fn danger(&self) -> DangerMap {
        let mut cells: FxHashMap<Pos, CellDanger> = FxHashMap::default();
        for state in self.summaries() {
            for &hero in state.position.pieces.heroes() {
                let cell = cells.entry(hero).or_default();
                cell.has_doomed |= state.has_doomed;
                cell.last_winnable_turn = cell.last_winnable_turn.max(state.last_winnable_turn);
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
    /// Returns the fate of a hero at `pos`.
    #[must_use]
    pub fn fate(&self, pos: Pos) -> Fate {
        match self.cells.get(&pos) {
            None => Fate::Unreached,
            Some(cell) if !cell.has_doomed => Fate::Safe,
            Some(cell) if cell.last_winnable_turn.is_some() => Fate::Risky,
            Some(_) => Fate::Doomed,
        }
    }

    /// Returns the largest number of turns after which a hero can be at `pos` and still win. It is
    /// `None` if a hero there can never win, or can win after any number of turns.
    #[must_use]
    pub fn deadline(&self, pos: Pos) -> Option<usize> {
        match self.cells.get(&pos)?.last_winnable_turn? {
            FOREVER => None,
            turn => Some(turn as usize),
        }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl DangerMap {
    /// Iterates over the rows of the map. Each row collects the results of `value_at` for its
    /// cells.
    pub fn rows<T, Row: FromIterator<T>>(
        &self,
        value_at: impl Fn(Pos) -> T,
    ) -> impl Iterator<Item = Row> {
        (0..self.rows).map(move |row| {
            let cells = (0..self.cols).map(|col| Pos::new(row, col));
            cells.map(&value_at).collect()
        })
    }
}

impl fmt::Display for DangerMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows::<char, String>(|pos| self.fate(pos).symbol()) {
            writeln!(f, "{row}")?;
        }
        Ok(())
    }
}
