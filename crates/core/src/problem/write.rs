//! Writing levels as a judge's input.

use super::{Cases, Cells, Field, Problem};
use crate::level::{Board, Cell, Layer, Level, Pos};

/// Why levels cannot be written as a problem's input. [`Problem::write`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

impl Problem {
    /// The input that holds `levels`, exactly as the statement lays it out. A function's
    /// arguments are JSON, one to a line.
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
    /// If the problem cannot spell a map, or holds one board and there is not just one.
    pub fn write(&self, levels: &[Level]) -> Result<String, WriteError> {
        let mut text = match self.input.cases {
            Cases::Count => format!("{}\n", levels.len()),
            Cases::One if levels.len() != 1 => {
                return Err(WriteError(format!(
                    "{self} holds one board, not {}",
                    levels.len()
                )));
            }
            Cases::One | Cases::UntilZeros => String::new(),
        };
        levels
            .iter()
            .try_for_each(|level| self.write_board(level, &mut text))?;
        Ok(if self.input.cases == Cases::UntilZeros {
            text + &self.zeros()
        } else {
            text
        })
    }

    /// The line that ends an input of [`Cases::UntilZeros`].
    pub(super) fn zeros(&self) -> String {
        vec!["0"; self.input.header().next().map_or(1, <[_]>::len)].join(" ") + "\n"
    }

    pub(super) fn write_board(&self, level: &Level, text: &mut String) -> Result<(), WriteError> {
        self.write_board_as(self.input.cells(), level, text)
    }

    /// Adds one board and its header to `text`, with its rows written as `cells`.
    pub fn write_board_as(
        &self,
        cells: Cells,
        level: &Level,
        text: &mut String,
    ) -> Result<(), WriteError> {
        self.check_unwritten(level)?;
        let mut header = String::new();
        for fields in self.input.header() {
            let numbers = fields
                .iter()
                .map(|&field| Ok(self.value_of(field, level)?.to_string()));
            let numbers = numbers.collect::<Result<Vec<_>, _>>()?;
            let is_list = self.function.is_some() && numbers.len() > 1;
            let (open, between, close) = if is_list {
                ("[", ",", "]\n")
            } else {
                ("", " ", "\n")
            };
            header.extend([open, &numbers.join(between), close]);
        }
        // What opens the board, parts two cells, parts two rows, and closes it.
        let [open, gap, next, close] = match cells {
            Cells::Packed => [&*header, "", "\n", "\n"],
            Cells::Spaced => [&*header, " ", "\n", "\n"],
            Cells::Numbers => ["[[", ",", "],[", "]]\n"],
            Cells::Strings => [r#"[""#, "", r#"",""#, "\"]\n"],
            Cells::Characters => [r#"[[""#, r#"",""#, r#""],[""#, "\"]]\n"],
            Cells::None => {
                let things = Layer::ALL.into_iter().filter(|&layer| layer != Layer::Exit);
                let thing = things
                    .filter_map(|layer| level.map().cells_of(layer).next())
                    .min();
                *text += &header;
                return thing.map_or(Ok(()), |pos| Err(self.cannot_spell(pos)));
            }
        };
        let [floor, wall] = [Cell::Floor, Cell::Wall].map(|cell| self.legend.symbol(cell));
        let board = Board::of(level);
        for pos in board.places() {
            text.push_str(match (pos.row(), pos.col()) {
                (0, 0) => open,
                (_, 0) => next,
                _ => gap,
            });
            let symbol = match board[pos] {
                Cell::Floor => floor,
                Cell::Wall => wall,
                _ => self.symbol_at(level, pos),
            };
            text.push_str(symbol.ok_or_else(|| self.cannot_spell(pos))?);
        }
        text.extend([close, if self.function.is_some() { &header } else { "" }]);
        Ok(())
    }

    /// Fails unless reading would put back what is not written.
    fn check_unwritten(&self, level: &Level) -> Result<(), WriteError> {
        let (map, heroes) = (level.map(), level.map().pieces().heroes());
        let exits = || map.cells_of(Layer::Exit);
        let given = |cell| {
            if cell == Cell::Hero {
                heroes.first().copied()
            } else {
                exits().next()
            }
        };
        let ends = self.ends(level.rows(), level.cols(), given);
        if let Some(start) = ends.start.filter(|&start| heroes != [start]) {
            return Err(self.cannot_spell(start));
        }
        if self.implies(Cell::Exit) {
            let due = self.implied_exits(map, ends);
            let odd = exits().filter(|at| due.binary_search(at).is_err());
            let mut odd = odd.chain(
                due.iter()
                    .copied()
                    .filter(|&at| map.ground(at) != Cell::Exit),
            );
            odd.next()
                .map_or(Ok(()), |pos| Err(self.cannot_spell(pos)))?;
        }
        if self.legend.has_distinct_keys && map.plane(Layer::Key).count() > map.keys().len() {
            return Err(WriteError(format!(
                "{self} cannot spell two keys of one letter"
            )));
        }
        Ok(())
    }

    fn value_of(&self, field: Field, level: &Level) -> Result<usize, WriteError> {
        let (map, first) = (level.map(), self.input.first_index);
        let (start, exit) = (map.pieces().heroes().first(), || {
            map.cells_of(Layer::Exit).next()
        });
        let value = match field {
            Field::Rows => Some(level.rows()),
            Field::Cols => Some(level.cols()),
            Field::Side => (level.rows() == level.cols()).then(|| level.rows()),
            Field::Limit => level.settings().limit.map(|limit| limit as usize),
            Field::Climbs | Field::Jumps => Some(field.of(level.settings())),
            Field::StartRow => start.map(|at| first + at.row()),
            Field::StartCol => start.map(|at| first + at.col()),
            Field::ExitRow => exit().map(|at| first + at.row()),
            Field::ExitCol => exit().map(|at| first + at.col()),
        };
        value.ok_or_else(|| {
            WriteError(format!(
                "{self} gives the {}, and the level has no such number",
                field.noun()
            ))
        })
    }

    fn symbol_at(&self, level: &Level, pos: Pos) -> Option<&str> {
        let mut cell = Some(level.map().cell(pos))
            .filter(|&it| !self.implies(it))
            .unwrap_or_default();
        if level.map().has_block(pos, 0) {
            cell = matches!(cell, Cell::Floor | Cell::Block).then_some(Cell::Block)?;
        }
        self.legend.symbol(cell)
    }

    fn cannot_spell(&self, pos: Pos) -> WriteError {
        WriteError(format!("{self} cannot spell what is at {pos}"))
    }
}
