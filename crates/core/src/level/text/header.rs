//! The line that gives a board's size, as in `3 5`.

use super::{Read, Span, counted, row};
use crate::level::{LevelError, MAX_CELLS, MAX_SIDE, Map};

/// How a header gives the size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SizeOrder {
    RowsFirst,
    ColumnsFirst,
    /// One number, for a square.
    Side,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header<'a> {
    line: Span<'a>,
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    order: SizeOrder,
    /// Whether another header may come after the rows.
    pub(crate) is_followed: bool,
}

impl<'a> Header<'a> {
    /// Takes a header of rows and columns from the front of `rest`, if one is there.
    pub(crate) fn take(rest: &mut Span<'a>) -> Read<Option<Self>> {
        let Some((line, [rows, cols])) = rest
            .first_line()
            .and_then(|line| Some((line, row::numbers(line)?)))
        else {
            return Ok(None);
        };
        *rest = rest.after(line);
        Self::new(line, rows, cols, SizeOrder::RowsFirst).map(Some)
    }

    /// The size that is written in `line`.
    pub(crate) fn new(line: Span<'a>, rows: usize, cols: usize, order: SizeOrder) -> Read<Self> {
        Map::check_size(rows, cols).map_err(|error| {
            if error == LevelError::Empty {
                line.fault(
                    "the header promises a board with no cells",
                    "a side is 1 or more",
                )
            } else {
                let cure =
                    format!("a side is at most {MAX_SIDE} cells, and a map at most {MAX_CELLS}");
                line.fault("the header promises a board that is too large", cure)
            }
        })?;
        Ok(Self {
            line,
            rows,
            cols,
            order,
            is_followed: false,
        })
    }

    /// Fails unless it agrees with a board of `rows` by `cols`.
    pub(super) fn check(self, rows: usize, cols: usize) -> Read<()> {
        if (rows, cols) == (self.rows, self.cols) {
            return Ok(());
        }
        let size = |rows, cols| format!("{} of {}", counted(rows, "row"), counted(cols, "cell"));
        let (order, right) = match self.order {
            SizeOrder::RowsFirst => ("rows, then columns", format!("{rows} {cols}")),
            SizeOrder::ColumnsFirst => ("columns, then rows", format!("{cols} {rows}")),
            SizeOrder::Side => ("", rows.to_string()),
        };
        let found = if rows == 0 {
            "no row".into()
        } else {
            size(rows, cols)
        };
        let message = format!(
            "the header says {}, but the board has {found}",
            size(self.rows, self.cols)
        );
        Err(self.line.fault(
            message,
            if (cols, rows) == (self.rows, self.cols) {
                format!("the two numbers are swapped: it gives {order}, so write `{right}`")
            } else if rows == 0 {
                "write the rows below it".into()
            } else if self.order == SizeOrder::Side && rows != cols {
                "mend the board: it is a square".into()
            } else if rows < self.rows && cols == self.cols {
                format!("add the missing rows, or write `{right}`")
            } else {
                format!("mend the board, or write `{right}`")
            },
        ))
    }
}
