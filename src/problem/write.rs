//! Writing levels as a judge's input.

use super::{Layout, Problem};
use crate::level::{Cell, Layer, Level, Pos};

/// Why levels cannot be written as a problem's input. [`Problem::write`] has an example.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WriteError(String);

impl Problem {
    /// The input that holds `levels`, exactly as the statement lays it out.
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
        let mut text = match self.layout {
            Layout::Cases { .. } => format!("{}\n", levels.len()),
            _ if levels.len() == 1 => String::new(),
            _ => return Err(WriteError(format!("{self} holds one board, not {}", levels.len()))),
        };
        levels.iter().try_for_each(|level| self.write_board(level, &mut text))?;
        Ok(text)
    }

    pub(super) fn write_board(&self, level: &Level, text: &mut String) -> Result<(), WriteError> {
        let (rows, cols) = (level.rows(), level.cols());
        match self.layout {
            Layout::Rows => {}
            Layout::Cases { columns_first: true, .. } => text.extend([format!("{cols} {rows}\n")]),
            Layout::Cases { .. } | Layout::Header => text.extend([format!("{rows} {cols}\n")]),
        }
        for row in 0..rows {
            for col in 0..cols {
                let pos = Pos::new(row, col);
                let unspelled = || WriteError(format!("{self} cannot spell what is at {pos}"));
                text.push(self.symbol_at(level, pos).ok_or_else(unspelled)?);
            }
            text.push('\n');
        }
        Ok(())
    }

    fn symbol_at(&self, level: &Level, pos: Pos) -> Option<char> {
        let mut cell = level.map().cell(pos);
        if self.implies_corners()
            && let Some(&(_, implied)) =
                corners(level.rows(), level.cols()).iter().find(|corner| corner.0 == pos)
        {
            cell = (cell == implied).then_some(Cell::Floor)?;
        }
        if level.map().plane(Layer::Block).contains(pos) {
            cell = matches!(cell, Cell::Floor | Cell::Block).then_some(Cell::Block)?;
        }
        self.legend.symbol(cell)
    }
}

/// Where the hero and the exit stand in a problem that has them in the corners.
pub(crate) fn corners(rows: usize, cols: usize) -> [(Pos, Cell); 2] {
    [(Pos::new(rows - 1, 0), Cell::Hero), (Pos::new(0, cols - 1), Cell::Exit)]
}
