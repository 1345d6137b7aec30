//! Builds a level from the map and the header of a board.
//!
//! The rows of an input show only the things that have symbols. A level also needs its *implied
//! ends*: a start or an exit that has no symbol (see [`place`](super::place)). And it needs the
//! *counts* from the header, which are the limit, the climbs and the jumps.

use super::header::HeaderValues;
use super::place::Ends;
use super::{Field, Place, Problem};
use crate::level::text::BadMap;
use crate::level::{Cell, Level, LevelError, Map, Pos, Settings};

impl Problem {
    /// Builds the level of a `map` whose header has these `values`. If the problem asks for the
    /// fewest climbs, the level has no climbs yet, because counting them takes a search.
    #[inline]
    pub(super) fn build(&self, map: Map, values: &HeaderValues) -> Result<Level, BadMap> {
        // A level may have several heroes, but every statement has only one hero.
        if let &[_, at, ..] = map.pieces().heroes() {
            return Err(LevelError::SecondHero { at }.into());
        }

        let settings = self.settings_with_counts(values)?;
        // If the rows show both ends, no end is implied.
        let ends = if self.start == Place::Marked && self.exit == Place::Marked {
            Ends::default()
        } else {
            self.ends_from_header(values, &map)?
        };
        self.assemble(map, ends, settings)
    }

    /// The problem's settings, with the counts from a header.
    #[inline]
    fn settings_with_counts(&self, values: &HeaderValues) -> Result<Settings, BadMap> {
        let mut settings = self.settings;
        for field in Field::COUNTS {
            let Some(number) = values.get(field) else {
                continue;
            };
            // These are the values that the field of `Settings` can hold.
            let allowed = if field == Field::Limit {
                1..=u32::MAX as usize
            } else {
                0..=usize::from(u16::MAX)
            };
            if !allowed.contains(&number) {
                let message = format!("`{}` is out of range", field.name());
                let suggestion = format!("write {} to {}", allowed.start(), allowed.end());
                return Err(BadMap::Elsewhere(values.fault(field, message, suggestion)));
            }
            settings = field.set_in(settings, number);
        }
        Ok(settings)
    }

    /// The implied ends of `map`, including any that its header gives.
    fn ends_from_header(&self, values: &HeaderValues, map: &Map) -> Result<Ends, BadMap> {
        let cell_at = |row_field, col_field| -> Result<Option<Pos>, BadMap> {
            let row = self.coordinate(values, row_field, map.rows())?;
            let col = self.coordinate(values, col_field, map.cols())?;
            Ok(row.zip(col).map(|(row, col)| Pos::new(row, col)))
        };
        let start = cell_at(Field::StartRow, Field::StartCol)?;
        let exit = cell_at(Field::ExitRow, Field::ExitCol)?;

        let given = |cell| if cell == Cell::Hero { start } else { exit };
        Ok(self.ends(map.rows(), map.cols(), given))
    }

    /// The row or the column that the header has for `field`, counted from 0. The board has `len`
    /// rows or columns.
    fn coordinate(
        &self,
        values: &HeaderValues,
        field: Field,
        len: usize,
    ) -> Result<Option<usize>, BadMap> {
        let Some(number) = values.get(field) else {
            return Ok(None);
        };

        let first = self.input.first_index;
        if !(first..first + len).contains(&number) {
            let last = first + len - 1;
            let message = format!("the {} is off the board", field.noun());
            let suggestion = format!("it counts from {first}, so write {first} to {last}");
            return Err(BadMap::Elsewhere(values.fault(field, message, suggestion)));
        }
        Ok(Some(number - first))
    }

    /// Puts the implied `ends` on `map`, and makes it a level with these `settings`.
    #[inline]
    pub(super) fn assemble(
        &self,
        mut map: Map,
        ends: Ends,
        settings: Settings,
    ) -> Result<Level, BadMap> {
        if ends != Ends::default() || self.exit == Place::Border {
            self.put_ends(&mut map, ends)?;
        }
        if self.legend.has_distinct_keys {
            map.number_keys()
                .map_err(|at| refusal(at, "more than 26 to collect", "remove some"))?;
        }

        // An ordinary level needs an exit or a key to collect, but some statements allow a board
        // without one. Such a board is won or lost before the first move.
        let may_lack = |error: &LevelError| match error {
            LevelError::NoExit => self.implies(Cell::Exit) || self.count_of(Cell::Exit).contains(0),
            LevelError::NoKey => self.promises.keys.is_some_and(|keys| keys.contains(0)),
            _ => false,
        };
        Ok(Level::of_problem_board(map, settings, may_lack)?)
    }

    /// Adds the implied start and exits to `map`, after checking that their cells are free.
    fn put_ends(&self, map: &mut Map, ends: Ends) -> Result<(), BadMap> {
        // No statement says whether a block can crush a hero who starts on the exit. That happens
        // on a board of one cell, so such a board is refused. `Rows::explain` words this error as
        // "the board has one cell".
        if map.rows() * map.cols() == 1 && self.legend.has(Cell::Block) {
            return Err(LevelError::Empty.into());
        }
        if let Some(start) = ends.start {
            self.check_cell_of_end(map, start, "the hero starts")?;
        }
        if let Some(exit) = ends.exit {
            self.check_cell_of_end(map, exit, "the exit is")?;
        }

        if let Some(start) = ends.start {
            map.put(start, Cell::Hero)?;
        }
        for exit in self.implied_exits(map, ends) {
            map.put(exit, Cell::Exit)?;
        }
        Ok(())
    }

    /// Checks that an implied end can be at `pos`. The error message starts with `subject`.
    fn check_cell_of_end(&self, map: &Map, pos: Pos, subject: &str) -> Result<(), BadMap> {
        match map.cell(pos) {
            Cell::Floor | Cell::Block => Ok(()),
            Cell::Wall if self.has_walled_ends => Ok(()),
            _ => {
                let message = format!("{subject} here, so it must be floor");
                let suggestion = format!("write `{}` for floor", self.legend.floor());
                Err(refusal(pos, &message, &suggestion))
            }
        }
    }
}

/// An error about the cell `at`.
#[cold]
fn refusal(at: Pos, message: &str, suggestion: &str) -> BadMap {
    BadMap::Refused {
        at,
        message: message.into(),
        suggestion: suggestion.into(),
    }
}
