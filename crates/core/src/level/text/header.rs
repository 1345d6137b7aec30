//! The header of a board: the line above it that gives its size, such as `3 5`.

use super::{Read, Span, counted, row};
use crate::level::{LevelError, MAX_CELLS, MAX_SIDE, Map};

/// The way in which a header writes the size of its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SizeOrder {
    /// The number of rows, and then the number of columns.
    RowsFirst,
    /// The number of columns, and then the number of rows.
    ColumnsFirst,
    /// One number, which is the side of a square.
    Side,
}

/// The size that a header promises. It is always a size that a map may have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header<'a> {
    /// The text of the header, for errors to point at.
    line: Span<'a>,
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    order: SizeOrder,
    /// Whether the header of another board may follow this board's rows.
    pub(crate) is_followed: bool,
}

impl<'a> Header<'a> {
    /// Reads a header from the first line of `rest`, and moves `rest` past it. If that line is not
    /// two numbers, this returns `None` and leaves `rest` as it is.
    pub(crate) fn take(rest: &mut Span<'a>) -> Read<Option<Self>> {
        let Some(line) = rest.first_line() else {
            return Ok(None);
        };
        let header = Self::parse(line)?;
        if header.is_some() {
            *rest = rest.after(line);
        }
        Ok(header)
    }

    /// Reads `line` as the numbers of rows and of columns. Returns `None` if it is not two numbers.
    pub(super) fn parse(line: Span<'a>) -> Read<Option<Self>> {
        let Some([rows, cols]) = row::numbers(line) else {
            return Ok(None);
        };
        Self::new(line, rows, cols, SizeOrder::RowsFirst).map(Some)
    }

    /// Makes a header of the size that is written in `line`, if a map may have that size.
    pub(crate) fn new(line: Span<'a>, rows: usize, cols: usize, order: SizeOrder) -> Read<Self> {
        match Map::check_size(rows, cols) {
            Ok(()) => Ok(Self {
                line,
                rows,
                cols,
                order,
                is_followed: false,
            }),
            Err(LevelError::Empty) => Err(line.fault(
                "the header promises a board with no cells",
                "a side is 1 or more",
            )),
            Err(_) => Err(line.fault(
                "the header promises a board that is too large",
                format!("a side is at most {MAX_SIDE} cells, and a map at most {MAX_CELLS}"),
            )),
        }
    }

    /// Fails unless the header agrees with the size that the board really has.
    pub(super) fn check(self, rows: usize, cols: usize) -> Read<()> {
        if rows == self.rows && cols == self.cols {
            return Ok(());
        }

        let promised = describe_size(self.rows, self.cols);
        let found = if rows == 0 {
            "no row".into()
        } else {
            describe_size(rows, cols)
        };
        let message = format!("the header says {promised}, but the board has {found}");
        Err(self.line.fault(message, self.suggestion(rows, cols)))
    }

    /// Suggests how to make the header agree with a board of `rows` by `cols`.
    fn suggestion(self, rows: usize, cols: usize) -> String {
        let (order, right_header) = match self.order {
            SizeOrder::RowsFirst => ("rows, then columns", format!("{rows} {cols}")),
            SizeOrder::ColumnsFirst => ("columns, then rows", format!("{cols} {rows}")),
            // A single number cannot be swapped, so its order is never shown.
            SizeOrder::Side => ("", rows.to_string()),
        };

        if cols == self.rows && rows == self.cols {
            format!("the two numbers are swapped: it gives {order}, so write `{right_header}`")
        } else if rows == 0 {
            "write the rows below it".into()
        } else if self.order == SizeOrder::Side && rows != cols {
            "mend the board: it is a square".into()
        } else if rows < self.rows && cols == self.cols {
            format!("add the missing rows, or write `{right_header}`")
        } else {
            format!("mend the board, or write `{right_header}`")
        }
    }
}

/// Writes a size in words, such as `3 rows of 5 cells`.
fn describe_size(rows: usize, cols: usize) -> String {
    format!("{} of {}", counted(rows, "row"), counted(cols, "cell"))
}
