//! Writing levels as a judge's input.

use std::fmt::Write;

use super::{Layout, Problem};
use crate::level::{Cell, Layer, Level, Pos};

impl Problem {
    /// The input that holds `levels`, exactly as the statement lays it out. None if the problem
    /// cannot spell their maps, or holds one board and there is not just one.
    ///
    /// ```
    /// let flood = talchul::Problem::named("flood").unwrap();
    /// assert_eq!(flood.write(&["@#>".parse()?]).as_deref(), Some("1 3\nSXD\n"));
    /// assert_eq!(flood.write(&["@a>".parse()?]), None);
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    #[must_use]
    pub fn write(&self, levels: &[Level]) -> Option<String> {
        let mut text = match self.layout {
            Layout::Cases { .. } => format!("{}\n", levels.len()),
            Layout::Rows | Layout::Header => (levels.len() == 1).then(String::new)?,
        };
        levels.iter().try_for_each(|level| self.write_board(level, &mut text))?;
        Some(text)
    }

    pub(super) fn write_board(&self, level: &Level, text: &mut String) -> Option<()> {
        let (rows, cols) = (level.rows(), level.cols());
        match self.layout {
            Layout::Rows => {}
            Layout::Cases { columns_first: true, .. } => writeln!(text, "{cols} {rows}").ok()?,
            Layout::Cases { .. } | Layout::Header => writeln!(text, "{rows} {cols}").ok()?,
        }
        for row in 0..rows {
            for col in 0..cols {
                text.push(self.symbol_at(level, Pos::new(row, col))?);
            }
            text.push('\n');
        }
        Some(())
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
        self.spelling.symbol(cell)
    }
}

/// Where the hero and the exit stand in a problem that has them in the corners.
pub(crate) fn corners(rows: usize, cols: usize) -> [(Pos, Cell); 2] {
    [(Pos::new(rows - 1, 0), Cell::Hero), (Pos::new(0, cols - 1), Cell::Exit)]
}
