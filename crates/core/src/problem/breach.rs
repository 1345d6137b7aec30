//! Checks a level against the *promises* of a statement, which are the constraints that every input
//! meets, such as the largest size. A broken promise is a [`Breach`].
//!
//! A breach is *visible* if it can be found by looking at the level. That is true for every promise
//! except that the board can be won, which takes a search to check.

use super::{Bounds, Problem};
use crate::level::{Cell, Layer, Letter, Level, Map, Pos};
use crate::solve::{Outcome, solve};

/// The suggestion in every error about a breach.
pub(super) const BREACH_SUGGESTION: &str = "mend the board, or read it without being strict";

/// A promise that a board breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    /// A message that says what the statement promises.
    pub message: String,
    /// The cell that breaks the promise, if there is one particular cell.
    pub at: Option<Pos>,
}

impl Breach {
    /// Makes a breach whose message is "the statement has" followed by `promised`.
    fn new(promised: &str, at: Option<Pos>) -> Self {
        let message = format!("the statement has {promised}");
        Self { message, at }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Problem {
    /// The message for a board that cannot be won, if the statement promises that every board can.
    pub const ONLY_SOLVABLE: &str = "the statement has only boards that can be won";

    /// The first promise that `level` breaks, apart from a promise that it can be won.
    pub fn visible_breach(&self, level: &Level) -> Option<Breach> {
        self.size_breach(level.rows(), level.cols())
            .or_else(|| self.visible_breach_at_any_size(level))
    }
}

impl Problem {
    /// Whether `level` keeps every promise. This solves the level, if a win is promised.
    pub(super) fn keeps_promises(&self, level: &Level) -> bool {
        if self.visible_breach(level).is_some() {
            return false;
        }
        !self.promises.solvable || solve(level) != Outcome::Unsolvable
    }

    /// Like [`Self::visible_breach`], but it ignores the promises about the size.
    pub(crate) fn visible_breach_at_any_size(&self, level: &Level) -> Option<Breach> {
        let map = level.map();
        self.count_out_of_bounds(level)
            .or_else(|| self.gap_in_border(map))
            .or_else(|| self.wrong_number_of_symbols(map))
            .or_else(|| self.symbol_not_in_corner(map))
            .or_else(|| self.unpaired_keys(map))
            .or_else(|| self.start_on_exit(map))
            .or_else(|| self.only_walls(map))
    }

    /// The promise that a board of this size breaks, if it breaks one.
    fn size_breach(&self, rows: usize, cols: usize) -> Option<Breach> {
        let promised = self.size_bounds().broken_promise(rows, cols)?;
        let message = format!("the board is {rows} x {cols}, but the statement has {promised}");
        Some(Breach { message, at: None })
    }

    /// Checks the limit, the climbs and the jumps, if the header gives them.
    fn count_out_of_bounds(&self, level: &Level) -> Option<Breach> {
        for field in self.input.counts() {
            let bounds = self.bounds_of(field, level.rows() * level.cols());
            if !bounds.contains(field.of(level.settings())) {
                let promised = format!("{bounds} for the {}", field.name());
                return Some(Breach::new(&promised, None));
            }
        }
        None
    }

    /// Finds a border cell that is not a wall, if the statement promises walls around the board.
    fn gap_in_border(&self, map: &Map) -> Option<Breach> {
        if !self.promises.border {
            return None;
        }
        let gap = map.border().find(|&pos| map.cell(pos) != Cell::Wall)?;
        Some(Breach::new("walls all round the board", Some(gap)))
    }

    /// Checks the numbers of heroes, decoys, exits, keys and water cells.
    fn wrong_number_of_symbols(&self, map: &Map) -> Option<Breach> {
        let heroes = map.pieces().heroes().iter().copied();
        let decoys = map.pieces().decoys().iter().copied();
        self.wrong_number_of(Cell::Hero, heroes)
            .or_else(|| self.wrong_number_of(Cell::Decoy, decoys))
            .or_else(|| self.wrong_number_of(Cell::Exit, map.cells_of(Layer::Exit)))
            .or_else(|| self.wrong_number_of(Cell::Key(Letter::FIRST), map.cells_of(Layer::Key)))
            .or_else(|| self.wrong_number_of(Cell::Water, map.cells_of(Layer::Water)))
    }

    /// Checks the number of `places` that hold this kind of `cell`, if the cell has a symbol. It
    /// stops counting as soon as the result is known, because a large map can have very many
    /// places.
    fn wrong_number_of(&self, cell: Cell, mut places: impl Iterator<Item = Pos>) -> Option<Breach> {
        let symbol = self.legend.symbol(cell)?;
        let bounds = self.count_of(cell);
        let breach = |at| Breach::new(&self.describe_number(bounds, cell, symbol), at);

        if places.by_ref().take(bounds.least).count() < bounds.least {
            return Some(breach(None));
        }
        if bounds.most == usize::MAX {
            return None;
        }
        let first_too_many = places.nth(bounds.most - bounds.least)?;
        Some(breach(Some(first_too_many)))
    }

    /// Describes how many of a `cell` a board must have, as in "1 to 6 keys".
    fn describe_number(&self, bounds: Bounds, cell: Cell, symbol: &str) -> String {
        let exactly = if bounds.least == bounds.most {
            "exactly "
        } else {
            ""
        };
        let has_several_symbols = matches!(cell, Cell::Key(_))
            && !self.legend.has_distinct_keys
            && self.legend.keys().count() > 1;
        if has_several_symbols {
            format!("{exactly}{bounds} keys")
        } else {
            format!("{exactly}{bounds} `{symbol}`")
        }
    }

    /// Checks that the symbol of the start or the exit is in the corner where the statement
    /// promises it.
    fn symbol_not_in_corner(&self, map: &Map) -> Option<Breach> {
        for (cell, place) in [(Cell::Hero, self.start), (Cell::Exit, self.exit)] {
            if let Some(corner) = place.corner(map.rows(), map.cols())
                && let Some(symbol) = self.legend.symbol(cell)
                && map.cell(corner) != cell
            {
                let promised = format!("`{symbol}` in this corner");
                return Some(Breach::new(&promised, Some(corner)));
            }
        }
        None
    }

    /// Checks the promise that a board uses the first few letters, with one key and one door for
    /// each.
    fn unpaired_keys(&self, map: &Map) -> Option<Breach> {
        if !self.promises.paired_keys {
            return None;
        }

        let pairs = map.keys().len();
        let has_one_of_each = map.keys() == map.doors() && map.letters().len() == 2 * pairs;
        let has_first_letters = map.keys().letters().eq(self.legend.keys().take(pairs));
        if has_one_of_each && has_first_letters {
            return None;
        }

        let first = self.legend.symbol(Cell::Key(Letter::FIRST))?;
        let promised = format!("one of each key from `{first}` on, and one door for each");
        Some(Breach::new(&promised, None))
    }

    /// Checks the promise that the start and the exit are different cells.
    fn start_on_exit(&self, map: &Map) -> Option<Breach> {
        if !self.promises.distinct_ends {
            return None;
        }
        let mut heroes = map.pieces().heroes().iter().copied();
        let start = heroes.find(|&pos| map.ground(pos) == Cell::Exit)?;
        Some(Breach::new(
            "the start and the exit in different cells",
            Some(start),
        ))
    }

    /// Checks the promise that at least one cell is not a wall.
    fn only_walls(&self, map: &Map) -> Option<Breach> {
        let area = map.rows() * map.cols();
        if self.promises.not_all_walls && map.plane(Layer::Wall).count() == area {
            return Some(Breach::new("a cell that is no wall", None));
        }
        None
    }
}
