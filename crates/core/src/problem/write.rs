//! Writes levels as an input of a problem. This is the inverse of reading.
//!
//! A problem cannot express every level. It may lack a symbol, or it may fix the start in a corner.
//! Writing fails for such a map, so that it never gives an input with a different map.

use super::{Cases, Cells, Field, Problem};
use crate::level::{Board, Cell, Layer, Level, Pos};

/// The reason why levels cannot be written as an input of a problem. [`Problem::write`] has an
/// example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

/// The text that surrounds and separates the symbols of a board.
pub(super) struct Punctuation {
    pub(super) open: &'static str,
    pub(super) between_cells: &'static str,
    pub(super) between_rows: &'static str,
    pub(super) close: &'static str,
}

impl Punctuation {
    /// The punctuation for rows that are written as `cells`, or `None` if no rows are written.
    pub(super) fn of(cells: Cells) -> Option<Self> {
        let [open, between_cells, between_rows, close] = match cells {
            Cells::Packed => ["", "", "\n", "\n"],
            Cells::Spaced => ["", " ", "\n", "\n"],
            Cells::Numbers => ["[[", ",", "],[", "]]\n"],
            Cells::Strings => ["[\"", "", "\",\"", "\"]\n"],
            Cells::Characters => ["[[\"", "\",\"", "\"],[\"", "\"]]\n"],
            Cells::None => return None,
        };
        Some(Self {
            open,
            between_cells,
            between_rows,
            close,
        })
    }
}

impl Problem {
    /// Writes `levels` as one input, laid out exactly as the statement describes. If a solution is
    /// a function, each of its arguments is written as JSON on a line of its own.
    ///
    /// ```
    /// let flood = talchul::Problem::named("flood").unwrap();
    /// assert_eq!(flood.write(&["@#>".parse()?])?, "1 3\nSXD\n");
    /// let error = flood.write(&["@a>".parse()?]).unwrap_err();
    /// assert_eq!(error.to_string(), "flood cannot spell what is at row 1, column 2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the problem cannot express one of the maps, for example because it has no symbol for a
    /// cell. Also if an input of the problem holds one board, and there is not exactly one level.
    pub fn write(&self, levels: &[Level]) -> Result<String, WriteError> {
        let cases = self.input.cases;
        let count = levels.len();
        if cases == Cases::One && count != 1 {
            return Err(WriteError(format!("{self} holds one board, not {count}")));
        }

        let mut text = match cases {
            Cases::Count => format!("{count}\n"),
            Cases::One | Cases::UntilZeros => String::new(),
        };
        for level in levels {
            self.write_board(level, &mut text)?;
        }
        if cases == Cases::UntilZeros {
            text += &self.line_of_zeros();
        }
        Ok(text)
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Problem {
    /// Adds one board and its header to `text`. The rows are written as `cells`, which may differ
    /// from the problem's own form.
    ///
    /// # Errors
    ///
    /// If the problem cannot express the level.
    pub fn write_board_as(
        &self,
        cells: Cells,
        level: &Level,
        text: &mut String,
    ) -> Result<(), WriteError> {
        self.check_unwritten_parts(level)?;
        let header = self.header_text(level)?;

        let Some(punctuation) = Punctuation::of(cells) else {
            text.push_str(&header);
            return self.check_all_floor(level);
        };
        // These are the forms for a whole program, whose header comes before the rows.
        if matches!(cells, Cells::Packed | Cells::Spaced) {
            text.push_str(&header);
        }
        self.write_rows(level, &punctuation, text)?;
        // The "header" of a function is its other arguments, which follow the board.
        if self.function.is_some() {
            text.push_str(&header);
        }
        Ok(())
    }
}

impl Problem {
    /// Adds one board and its header to `text`.
    pub(super) fn write_board(&self, level: &Level, text: &mut String) -> Result<(), WriteError> {
        self.write_board_as(self.input.cells(), level, text)
    }

    /// The line that ends an input of [`Cases::UntilZeros`]. It has a zero for each number on the
    /// first line of the header.
    pub(super) fn line_of_zeros(&self) -> String {
        let count = self.input.header().next().map_or(1, <[Field]>::len);
        vec!["0"; count].join(" ") + "\n"
    }

    /// The lines of the header of `level`. For a function, a line with several numbers is a list.
    fn header_text(&self, level: &Level) -> Result<String, WriteError> {
        let mut header = String::new();
        for fields in self.input.header() {
            let mut numbers = Vec::new();
            for &field in fields {
                numbers.push(self.value_of(field, level)?.to_string());
            }

            if self.function.is_some() && numbers.len() > 1 {
                header.extend(["[", &numbers.join(","), "]\n"]);
            } else {
                header.extend([&numbers.join(" "), "\n"]);
            }
        }
        Ok(header)
    }

    /// The number that the header of `level` has for `field`.
    fn value_of(&self, field: Field, level: &Level) -> Result<usize, WriteError> {
        let map = level.map();
        let first = self.input.first_index;
        let start = map.pieces().heroes().first();
        let find_exit = || map.cells_of(Layer::Exit).next();

        let value = match field {
            Field::Side if level.rows() != level.cols() => None,
            Field::Rows | Field::Side => Some(level.rows()),
            Field::Cols => Some(level.cols()),
            Field::Limit => level.settings().limit.map(|limit| limit as usize),
            Field::Climbs | Field::Jumps => Some(field.of(level.settings())),
            Field::StartRow => start.map(|pos| first + pos.row()),
            Field::StartCol => start.map(|pos| first + pos.col()),
            Field::ExitRow => find_exit().map(|pos| first + pos.row()),
            Field::ExitCol => find_exit().map(|pos| first + pos.col()),
        };
        value.ok_or_else(|| {
            let noun = field.noun();
            WriteError(format!(
                "{self} gives the {noun}, and the level has no such number"
            ))
        })
    }

    fn write_rows(
        &self,
        level: &Level,
        punctuation: &Punctuation,
        text: &mut String,
    ) -> Result<(), WriteError> {
        // Most cells are floor or wall, so those two symbols are looked up only once.
        let floor = self.legend.symbol(Cell::Floor);
        let wall = self.legend.symbol(Cell::Wall);

        let board = Board::of(level);
        for pos in board.places() {
            text.push_str(match (pos.row(), pos.col()) {
                (0, 0) => punctuation.open,
                (_, 0) => punctuation.between_rows,
                _ => punctuation.between_cells,
            });
            let symbol = match board[pos] {
                Cell::Floor => floor,
                Cell::Wall => wall,
                _ => self.symbol_at(level, pos),
            };
            text.push_str(symbol.ok_or_else(|| self.cannot_write(pos))?);
        }
        text.push_str(punctuation.close);
        Ok(())
    }

    /// The symbol for the cell at `pos`, or `None` if the problem cannot express that cell.
    fn symbol_at(&self, level: &Level, pos: Pos) -> Option<&str> {
        let mut cell = level.map().cell(pos);
        if self.implies(cell) {
            cell = Cell::Floor;
        }
        if level.map().has_block(pos, 0) {
            // One symbol cannot show both a block and another written thing in the same cell.
            if !matches!(cell, Cell::Floor | Cell::Block) {
                return None;
            }
            cell = Cell::Block;
        }
        self.legend.symbol(cell)
    }

    /// Checks a level whose rows are not written. Its map may have nothing but pieces and exits.
    fn check_all_floor(&self, level: &Level) -> Result<(), WriteError> {
        let first_thing = Layer::ALL
            .into_iter()
            .filter(|&layer| layer != Layer::Exit)
            .filter_map(|layer| level.map().cells_of(layer).next())
            .min();
        match first_thing {
            Some(pos) => Err(self.cannot_write(pos)),
            None => Ok(()),
        }
    }

    /// Checks that reading would restore the parts of `level` that are not written: an implied
    /// start, implied exits, and the letters of distinct keys.
    fn check_unwritten_parts(&self, level: &Level) -> Result<(), WriteError> {
        let map = level.map();
        let heroes = map.pieces().heroes();
        let ends = self.ends(level.rows(), level.cols(), |cell| match cell {
            Cell::Hero => heroes.first().copied(),
            _ => map.cells_of(Layer::Exit).next(),
        });
        if let Some(start) = ends.start
            && heroes != [start]
        {
            return Err(self.cannot_write(start));
        }

        if self.implies(Cell::Exit) {
            let implied = self.implied_exits(map, ends);
            let mut actual = map.cells_of(Layer::Exit);
            if let Some(extra) = actual.find(|pos| implied.binary_search(pos).is_err()) {
                return Err(self.cannot_write(extra));
            }
            if let Some(&missing) = implied.iter().find(|&&pos| map.ground(pos) != Cell::Exit) {
                return Err(self.cannot_write(missing));
            }
        }

        if self.legend.has_distinct_keys && map.plane(Layer::Key).count() > map.keys().len() {
            return Err(WriteError(format!(
                "{self} cannot spell two keys of one letter"
            )));
        }
        Ok(())
    }

    fn cannot_write(&self, pos: Pos) -> WriteError {
        WriteError(format!("{self} cannot spell what is at {pos}"))
    }
}
