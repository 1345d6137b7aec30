//! What a statement promises of its boards.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;

use serde::Deserialize;

use super::{Field, Place, Problem};
use crate::level::{Cell, Goal, Layer, Letter, Level, MAX_SIDE, Pos};
use crate::solve::{Outcome, solve};

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
#[expect(clippy::struct_excessive_bools, reason = "each is a field of the file")]
pub struct Promises {
    rows: Option<Bounds>,
    cols: Option<Bounds>,
    pub cells: Option<Bounds>,
    square: bool,
    limit: Option<Bounds>,
    climbs: Option<Bounds>,
    jumps: Option<Bounds>,
    /// No count in the header is more than rows x columns.
    pub counts_within_cells: bool,
    most_cases: Option<NonZeroUsize>,
    exits: Option<Bounds>,
    decoys: Option<Bounds>,
    pub(super) keys: Option<Bounds>,
    water: Option<Bounds>,
    /// Walls all round.
    pub border: bool,
    pub solvable: bool,
    /// The start is not on the exit.
    pub distinct_ends: bool,
    /// The keys are the first few, and there is just one of each and of its door.
    pub paired_keys: bool,
    pub not_all_walls: bool,
}

impl Promises {
    /// The bounds of a side or a count, if the file has them.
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

    pub fn most_cases(&self) -> Option<usize> {
        self.most_cases.map(usize::from)
    }

    /// The fields that count cells, with their names.
    pub(super) fn counted(&self) -> [(&'static str, Option<Bounds>); 4] {
        [
            ("decoys", self.decoys),
            ("water", self.water),
            ("keys", self.keys),
            ("exits", self.exits),
        ]
    }
}

/// The least and the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<usize>")]
pub struct Bounds {
    pub least: usize,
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
    const fn at_least(least: usize) -> Self {
        Self {
            least,
            most: usize::MAX,
        }
    }

    const fn exactly(number: usize) -> Self {
        Self {
            least: number,
            most: number,
        }
    }

    pub fn contains(self, number: usize) -> bool {
        self.range().contains(&number)
    }

    pub fn clamp(self, number: usize) -> usize {
        number.min(self.most).max(self.least)
    }

    pub fn range(self) -> RangeInclusive<usize> {
        self.least..=self.most
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { least, most } if least == most => write!(f, "{least}"),
            Self {
                least,
                most: usize::MAX,
            } => write!(f, "at least {least}"),
            Self { least, most } => write!(f, "{least} to {most}"),
        }
    }
}

pub(super) const BREACH_CURE: &str = "mend the board, or read it without being strict";

/// A promise that a board breaks, and the cell that shows it.
pub(crate) type Breach = (String, Option<Pos>);

impl Problem {
    /// The breach of a board that cannot be won.
    pub const ONLY_SOLVABLE: &str = "the statement has only boards that can be won";

    pub fn is_square(&self) -> bool {
        self.promises.square || self.input.has(Field::Side)
    }

    /// The bounds of a side, or of a count on a board of so many `cells`.
    pub fn bounds_of(&self, field: Field, cells: usize) -> Bounds {
        let least = usize::from(!matches!(field, Field::Climbs | Field::Jumps));
        let stated = self
            .promises
            .stated(field)
            .unwrap_or(Bounds::at_least(least));
        let is_capped = self.promises.counts_within_cells && Field::COUNTS.contains(&field);
        let most = if is_capped {
            stated.most.min(cells)
        } else {
            stated.most
        };
        Bounds {
            least: stated.least.max(least),
            most,
        }
    }

    /// How many cells of this kind a board has. All keys count as one kind.
    pub fn count_of(&self, cell: Cell) -> Bounds {
        let promises = &self.promises;
        match cell {
            _ if !self.legend.has(cell) => Bounds::exactly(0),
            Cell::Hero => Bounds::exactly(1),
            Cell::Decoy => promises.decoys.unwrap_or(Bounds::exactly(1)),
            Cell::Exit if self.exit != Place::Marked => Bounds::exactly(1),
            Cell::Exit => promises.exits.unwrap_or(Bounds::at_least(1)),
            Cell::Key(_) => promises
                .keys
                .unwrap_or(Bounds::at_least((self.settings.goal == Goal::Keys).into())),
            Cell::Water => promises.water.unwrap_or(Bounds::at_least(0)),
            Cell::Floor | Cell::Wall | Cell::Door(_) | Cell::Block => Bounds::at_least(0),
        }
    }

    /// The letters that its boards can have keys of.
    pub fn letters(&self) -> impl Iterator<Item = Letter> {
        let are_in_order = self.legend.has_distinct_keys || self.promises.paired_keys;
        let most = if are_in_order {
            self.count_of(Cell::Key(Letter::FIRST)).most
        } else {
            usize::MAX
        };
        self.legend.keys().take(most)
    }

    /// The size nearest to this that the statement allows, if it allows any.
    pub fn nearest_size(&self, rows: usize, cols: usize) -> (usize, usize) {
        let [down, across] = [Field::Rows, Field::Cols].map(|side| self.bounds_of(side, 0));
        let cells = self.promises.cells.unwrap_or(Bounds::at_least(1));
        if self.is_square() {
            let least = cells.least.saturating_sub(1).isqrt() + 1;
            let side = across.clamp(down.clamp(rows.max(cols).max(least).min(cells.most.isqrt())));
            return (side, side);
        }
        let within = |side: usize, other: usize| {
            side.max(cells.least.div_ceil(other))
                .min(cells.most / other)
        };
        let (rows, cols) = (down.clamp(rows), across.clamp(cols));
        // A square stays as square as it can, and otherwise the shorter side is kept.
        let rows = if rows == cols {
            down.clamp(rows.min(cells.most.isqrt()))
        } else {
            rows
        };
        let rows = if rows > cols {
            down.clamp(within(rows, cols))
        } else {
            rows
        };
        let cols = across.clamp(within(cols, rows));
        let rows = down.clamp(within(rows, cols));
        if cells.contains(rows.saturating_mul(cols)) {
            return (rows, cols);
        }

        // Narrow bounds on the cells may leave only sizes of another shape, such as 1 x 7.
        let size_with = |other_rows: usize| {
            let other_cols = across.clamp(within(cols, other_rows));
            let fits = cells.contains(other_rows.saturating_mul(other_cols));
            fits.then_some((other_rows, other_cols))
        };
        let sizes = (down.least..=down.most.min(cells.most).min(MAX_SIDE)).filter_map(size_with);
        sizes
            .min_by_key(|size| size.0.abs_diff(rows))
            .unwrap_or((rows, cols))
    }

    /// How many cells every board needs for its pieces, exits, keys, doors and water.
    pub fn least_symbols(&self) -> usize {
        let least = |cell| self.count_of(cell).least;
        let keys = least(Cell::Key(Letter::FIRST));
        let doors = if self.promises.paired_keys { keys } else { 0 };
        let others = [Cell::Hero, Cell::Decoy, Cell::Exit, Cell::Water].map(least);
        others
            .into_iter()
            .fold(keys.saturating_add(doors), usize::saturating_add)
    }

    /// As [`Self::nearest_size`], but grown until it has `room` cells inside its border, or as
    /// many as the statement allows.
    pub fn size_for(&self, rows: usize, cols: usize, room: usize) -> (usize, usize) {
        let margin = 2 * usize::from(self.promises.border);
        let mut wanted = (rows, cols);
        loop {
            let (rows, cols) = self.nearest_size(wanted.0, wanted.1);
            let inside = rows
                .saturating_sub(margin)
                .saturating_mul(cols.saturating_sub(margin));
            if inside >= room || wanted.0.min(wanted.1) >= MAX_SIDE {
                return (rows, cols);
            }
            let grown = |side: usize| side.saturating_add(1 + side / 8);
            wanted = (grown(wanted.0), grown(wanted.1));
        }
    }

    /// The first promise that `level` breaks.
    pub(crate) fn breach(&self, level: &Level) -> Option<Breach> {
        let size = self.size_breach(level.rows(), level.cols());
        size.map(|message| (message, None))
            .or_else(|| self.breach_at_any_size(level))
    }

    /// As [`Self::breach`], but for the promise of a win, which takes a search to check.
    pub fn visible_breach(&self, level: &Level) -> Option<Breach> {
        match self.size_breach(level.rows(), level.cols()) {
            Some(message) => Some((message, None)),
            None => self.visible_breach_at_any_size(level),
        }
    }

    pub(super) fn size_breach(&self, rows: usize, cols: usize) -> Option<String> {
        let [down, across] = [Field::Rows, Field::Cols].map(|side| self.bounds_of(side, 0));
        let promised = if !down.contains(rows) || !across.contains(cols) {
            if down == across {
                format!("{down} cells a side")
            } else {
                format!("{down} rows of {across}")
            }
        } else if self.is_square() && rows != cols {
            "a square".into()
        } else {
            let cells = self
                .promises
                .cells
                .filter(|it| !it.contains(rows.saturating_mul(cols)))?;
            format!("{cells} cells in all")
        };
        Some(format!(
            "the board is {rows} x {cols}, but the statement has {promised}"
        ))
    }

    /// As [`Self::breach`], whatever the level's size.
    pub(crate) fn breach_at_any_size(&self, level: &Level) -> Option<Breach> {
        let visible = self.visible_breach_at_any_size(level);
        if visible.is_none() && self.promises.solvable && solve(level) == Outcome::Unsolvable {
            return Some((Self::ONLY_SOLVABLE.into(), None));
        }
        visible
    }

    /// As [`Self::breach_at_any_size`], but for the promise of a win.
    pub(crate) fn visible_breach_at_any_size(&self, level: &Level) -> Option<Breach> {
        let (map, promised, cells) = (level.map(), &self.promises, level.rows() * level.cols());
        let breach = |text: &str, at| Some((format!("the statement has {text}"), at));
        for field in Field::COUNTS
            .into_iter()
            .filter(|&field| self.input.has(field))
        {
            let bounds = self.bounds_of(field, cells);
            if !bounds.contains(field.of(level.settings())) {
                return breach(&format!("{bounds} for the {}", field.name()), None);
            }
        }
        if promised.border
            && let Some(at) = map.border().find(|&at| map.cell(at) != Cell::Wall)
        {
            return breach("walls all round the board", Some(at));
        }
        let misplaced = self.miscount(level).or_else(|| self.misplaced_end(level));
        if let Some((text, at)) = misplaced.or_else(|| self.unpaired_key(level)) {
            breach(&text, at)
        } else if promised.distinct_ends
            && let Some(&at) = map
                .pieces()
                .heroes()
                .iter()
                .find(|&&at| map.ground(at) == Cell::Exit)
        {
            breach("the start and the exit in different cells", Some(at))
        } else if promised.not_all_walls && map.plane(Layer::Wall).count() == cells {
            breach("a cell that is no wall", None)
        } else {
            None
        }
    }

    fn miscount(&self, level: &Level) -> Option<Breach> {
        let map = level.map();
        let check = |cell, found: &mut dyn Iterator<Item = Pos>| {
            let (symbol, wanted) = (self.legend.symbol(cell)?, self.count_of(cell));
            let extra = if wanted.least > 0 && found.nth(wanted.least - 1).is_none() {
                None
            } else if wanted.most == usize::MAX {
                return None;
            } else {
                Some(found.nth(wanted.most - wanted.least)?)
            };
            let exactly = if wanted.least == wanted.most {
                "exactly "
            } else {
                ""
            };
            let is_one_of_many = matches!(cell, Cell::Key(_))
                && !self.legend.has_distinct_keys
                && self.legend.keys().count() > 1;
            let what = if is_one_of_many {
                "keys".into()
            } else {
                format!("`{symbol}`")
            };
            Some((format!("{exactly}{wanted} {what}"), extra))
        };
        check(Cell::Hero, &mut map.pieces().heroes().iter().copied())
            .or_else(|| check(Cell::Decoy, &mut map.pieces().decoys().iter().copied()))
            .or_else(|| check(Cell::Exit, &mut map.cells_of(Layer::Exit)))
            .or_else(|| check(Cell::Key(Letter::FIRST), &mut map.cells_of(Layer::Key)))
            .or_else(|| check(Cell::Water, &mut map.cells_of(Layer::Water)))
    }

    fn misplaced_end(&self, level: &Level) -> Option<Breach> {
        [(Cell::Hero, self.start), (Cell::Exit, self.exit)]
            .into_iter()
            .find_map(|(cell, place)| {
                let (at, symbol) = (
                    place.corner(level.rows(), level.cols())?,
                    self.legend.symbol(cell)?,
                );
                (level.map().cell(at) != cell)
                    .then(|| (format!("`{symbol}` in this corner"), Some(at)))
            })
    }

    fn unpaired_key(&self, level: &Level) -> Option<Breach> {
        let map = level.map();
        let pairs = map.keys().len();
        let is_paired = map.letters().len() == 2 * pairs
            && map.keys() == map.doors()
            && map.keys().letters().eq(self.legend.keys().take(pairs));
        let first = self.legend.symbol(Cell::Key(Letter::FIRST))?;
        (self.promises.paired_keys && !is_paired).then(|| {
            (
                format!("one of each key from `{first}` on, and one door for each"),
                None,
            )
        })
    }
}
