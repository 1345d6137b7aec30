//! The table `[promises]` of a problem file: what the statement guarantees about every input.
//!
//! A strict reading checks the promises (see [`breach`](super::breach)), and the generator and the
//! judge make only boards that keep them. A file can leave out any promise. The methods of
//! [`Problem`] here fill in the defaults, so most code should call those methods instead of reading
//! the table.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{Field, Place, Problem};
use crate::level::{Cell, Goal, Letter};

/// The guarantees that a statement gives, as its problem file states them.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
#[expect(clippy::struct_excessive_bools, reason = "each is a field of the file")]
pub struct Promises {
    rows: Option<Bounds>,
    cols: Option<Bounds>,
    /// The bounds on the number of cells.
    pub cells: Option<Bounds>,
    /// Whether every board is a square.
    square: bool,
    limit: Option<Bounds>,
    climbs: Option<Bounds>,
    jumps: Option<Bounds>,
    /// Whether the limit, the climbs and the jumps in the header are each at most the number of
    /// cells.
    pub counts_within_cells: bool,
    /// The largest number of boards in one input.
    most_cases: Option<NonZeroUsize>,
    // The next four fields bound the number of cells of one kind.
    pub(super) exits: Option<Bounds>,
    pub(super) decoys: Option<Bounds>,
    pub(super) keys: Option<Bounds>,
    pub(super) water: Option<Bounds>,
    /// Whether walls surround every board.
    pub border: bool,
    /// Whether every board can be won.
    pub solvable: bool,
    /// Whether the start is never on the exit.
    pub distinct_ends: bool,
    /// Whether a board uses the first few letters, with exactly one key and one door for each.
    pub paired_keys: bool,
    /// Whether at least one cell is not a wall.
    pub not_all_walls: bool,
}

impl Promises {
    /// The bounds that the file states for the rows, the columns, the limit, the climbs or the
    /// jumps, if it states any.
    pub fn stated(&self, field: Field) -> Option<Bounds> {
        match field {
            Field::Rows => self.rows,
            Field::Cols => self.cols,
            Field::Limit => self.limit,
            Field::Climbs => self.climbs,
            Field::Jumps => self.jumps,
            _ => None,
        }
    }

    /// The most boards in one input, if the file states that.
    pub fn most_cases(&self) -> Option<usize> {
        self.most_cases.map(usize::from)
    }
}

/// A range of whole numbers that includes both of its ends. A file writes it as `[2, 100]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<usize>")]
pub struct Bounds {
    /// The smallest number in the range.
    pub least: usize,
    /// The largest number in the range. It is `usize::MAX` if there is no upper bound.
    pub most: usize,
}

impl TryFrom<Vec<usize>> for Bounds {
    type Error = &'static str;

    fn try_from(numbers: Vec<usize>) -> Result<Self, &'static str> {
        match numbers[..] {
            [least, most] if least <= most => Ok(Self { least, most }),
            _ => Err("these are no bounds; write the least and then the most, as in [2, 100]"),
        }
    }
}

impl Bounds {
    /// The bounds that have no upper end.
    pub const fn at_least(least: usize) -> Self {
        Self {
            least,
            most: usize::MAX,
        }
    }

    pub(super) const fn exactly(number: usize) -> Self {
        Self {
            least: number,
            most: number,
        }
    }

    /// Whether `number` is within the bounds.
    pub fn contains(self, number: usize) -> bool {
        self.range().contains(&number)
    }

    /// The nearest number to `number` that is within the bounds.
    ///
    /// [`Problem::bounds_of`] can give bounds whose `least` is above their `most`. Unlike
    /// [`Ord::clamp`], this then returns `least` and does not panic.
    pub fn clamp(self, number: usize) -> usize {
        number.min(self.most).max(self.least)
    }

    /// The bounds as a standard range.
    pub fn range(self) -> RangeInclusive<usize> {
        self.least..=self.most
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { least, most } = *self;
        if least == most {
            write!(f, "{least}")
        } else if most == usize::MAX {
            write!(f, "at least {least}")
        } else {
            write!(f, "{least} to {most}")
        }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Problem {
    /// Whether every board is a square, by a promise or because the header gives only one side.
    pub fn is_square(&self) -> bool {
        self.promises.square || self.input.has(Field::Side)
    }

    /// The values that `field` can have on a board with this many `cells`. The number of cells
    /// matters only if `field` is one of the [`Field::COUNTS`].
    pub fn bounds_of(&self, field: Field, cells: usize) -> Bounds {
        let smallest_possible = match field {
            Field::Climbs | Field::Jumps => 0,
            _ => 1,
        };

        let mut bounds = self.promises.stated(field).unwrap_or(Bounds::at_least(0));
        bounds.least = bounds.least.max(smallest_possible);
        if self.promises.counts_within_cells && Field::COUNTS.contains(&field) {
            bounds.most = bounds.most.min(cells);
        }
        bounds
    }

    /// How many cells of this kind a board can have. All keys count as one kind.
    pub fn count_of(&self, cell: Cell) -> Bounds {
        if !self.legend.has(cell) {
            return Bounds::exactly(0);
        }

        let promises = &self.promises;
        match cell {
            Cell::Hero => Bounds::exactly(1),
            Cell::Decoy => promises.decoys.unwrap_or(Bounds::exactly(1)),
            // An exit that has a symbol and is not `Marked` is in a corner, so there is one.
            Cell::Exit if self.exit != Place::Marked => Bounds::exactly(1),
            Cell::Exit => promises.exits.unwrap_or(Bounds::at_least(1)),
            Cell::Key(_) if self.settings.goal == Goal::Keys => {
                promises.keys.unwrap_or(Bounds::at_least(1))
            }
            Cell::Key(_) => promises.keys.unwrap_or(Bounds::at_least(0)),
            Cell::Water => promises.water.unwrap_or(Bounds::at_least(0)),
            Cell::Floor | Cell::Wall | Cell::Door(_) | Cell::Block => Bounds::at_least(0),
        }
    }

    /// The letters that the keys on a board can have.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        // If a board uses the letters in order, a bound on its keys also bounds its letters.
        let are_in_order = self.legend.has_distinct_keys || self.promises.paired_keys;
        let most = if are_in_order {
            self.count_of(Cell::Key(Letter::FIRST)).most
        } else {
            usize::MAX
        };
        self.legend.keys().take(most)
    }

    /// The fewest cells that a board needs for its pieces, exits, keys, doors and water.
    pub fn least_symbols(&self) -> usize {
        let keys = self.count_of(Cell::Key(Letter::FIRST)).least;
        let doors = if self.promises.paired_keys { keys } else { 0 };

        let mut total = keys.saturating_add(doors);
        for cell in [Cell::Hero, Cell::Decoy, Cell::Exit, Cell::Water] {
            total = total.saturating_add(self.count_of(cell).least);
        }
        total
    }
}
