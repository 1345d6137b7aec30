//! The line that gives a board's size, as in `3 5`.

use super::{Read, Span, counted, row};
use crate::level::{LevelError, MAX_CELLS, MAX_SIDE, Map};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header<'a> {
    line: Span<'a>,
    pub(super) rows: usize,
    pub(super) cols: usize,
    columns_first: bool,
}

impl<'a> Header<'a> {
    /// Takes a header from the front of `rest`, if one is there.
    pub(crate) fn take(rest: &mut Span<'a>, columns_first: bool) -> Read<Option<Self>> {
        let Some((line, [first, second])) =
            rest.first_line().and_then(|line| Some((line, row::numbers(line)?)))
        else {
            return Ok(None);
        };
        let (rows, cols) = if columns_first { (second, first) } else { (first, second) };
        Map::check_size(rows, cols).map_err(|error| {
            if error == LevelError::Empty {
                line.fault("the header promises a board with no cells", "a side is 1 or more")
            } else {
                let cure =
                    format!("a side is at most {MAX_SIDE} cells, and a map at most {MAX_CELLS}");
                line.fault("the header promises a board that is too large", cure)
            }
        })?;
        *rest = rest.after(line);
        Ok(Some(Self { line, rows, cols, columns_first }))
    }

    /// Fails unless it agrees with a board of `rows` by `cols`.
    pub(super) fn check(self, rows: usize, cols: usize) -> Read<()> {
        if (rows, cols) == (self.rows, self.cols) {
            return Ok(());
        }
        let size = |rows, cols| format!("{} of {}", counted(rows, "row"), counted(cols, "cell"));
        let (order, right) = if self.columns_first {
            ("columns, then rows", format!("{cols} {rows}"))
        } else {
            ("rows, then columns", format!("{rows} {cols}"))
        };
        let found = if rows == 0 { "no row".into() } else { size(rows, cols) };
        let message =
            format!("the header says {}, but the board has {found}", size(self.rows, self.cols));
        Err(self.line.fault(
            message,
            if (cols, rows) == (self.rows, self.cols) {
                format!("the two numbers are swapped: it gives {order}, so write `{right}`")
            } else if rows == 0 {
                "write the rows below it".into()
            } else if rows < self.rows && cols == self.cols {
                format!("add the missing rows, or write `{right}`")
            } else {
                format!("mend the board, or write `{right}`")
            },
        ))
    }
}
