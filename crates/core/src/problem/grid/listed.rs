//! Reads the points or rectangles that some inputs have in place of rows.

use super::header::GridHeader;
use super::layout::COUNT_WORD;
use super::{GridCells, GridProblem};
use crate::grid::{Rectangle, Size};
use crate::level::text::{Read, Span, row};

impl GridProblem {
    /// Reads as many points or rectangles as `header` promises, and moves `rest` past them.
    pub(super) fn take_listed(
        &self,
        rest: &mut Span<'_>,
        header: &GridHeader<'_>,
        size: Size,
    ) -> Read<Vec<Rectangle>> {
        if !self.input.cells().is_listed() {
            return Ok(Vec::new());
        }
        let count = header.amount(COUNT_WORD, 0)?.unwrap_or(0);
        let is_points = self.input.cells() == GridCells::Points;

        let mut listed = Vec::new();
        while listed.len() < count {
            let line = rest.first_line().unwrap_or(rest.trim_start());
            let item = if is_points {
                self.point_on(line, size)?
            } else {
                self.rectangle_on(line, size)?
            };
            let Some(item) = item else {
                let [first, second] = self.input.point.arrange(["row", "column"]);
                let (noun, numbers) = if is_points {
                    ("point", format!("its {first} and its {second}"))
                } else {
                    (
                        "rectangle",
                        format!("the {first} and the {second} of two corners"),
                    )
                };
                return Err(line.fault(
                    format!("expected {noun} {} of {count}", listed.len() + 1),
                    format!("write a line with {numbers}, or correct the count in the header"),
                ));
            };
            listed.push(item);
            *rest = rest.after(line);
        }
        Ok(listed)
    }

    /// The point on `line`, or `None` if the line is not two numbers.
    fn point_on(&self, line: Span<'_>, size: Size) -> Read<Option<Rectangle>> {
        let Some(numbers) = row::numbers(line) else {
            return Ok(None);
        };
        let [row, col] = self.place_within(numbers, [size.rows, size.cols], line)?;
        Ok(Some(Rectangle::point(row, col)))
    }

    /// The rectangle on `line`, or `None` if the line is not four numbers.
    fn rectangle_on(&self, line: Span<'_>, size: Size) -> Read<Option<Rectangle>> {
        let Some([first, second, third, fourth]) = row::numbers(line) else {
            return Ok(None);
        };
        // A corner can lie just beyond the last row or column.
        let corners = [size.rows + 1, size.cols + 1];
        let [top, left] = self.place_within([first, second], corners, line)?;
        let [bottom, right] = self.place_within([third, fourth], corners, line)?;
        if top >= bottom || left >= right {
            return Err(line.fault(
                "this rectangle covers no cell",
                "make both numbers of its second corner larger than those of its first",
            ));
        }
        Ok(Some(Rectangle {
            rows: top..bottom,
            cols: left..right,
        }))
    }

    /// Converts two `numbers` of the input to a row and a column that count from 0. Each must be
    /// less than its entry in `limits`.
    fn place_within(
        &self,
        numbers: [usize; 2],
        limits: [usize; 2],
        line: Span<'_>,
    ) -> Read<[usize; 2]> {
        let convert = |number: usize, limit: usize, noun: &str| {
            let index = number.checked_sub(self.input.first_index);
            let within = index.filter(|&index| index < limit);
            within.ok_or_else(|| self.off_the_grid(noun, limit, line))
        };
        let [row, col] = self.input.point.arrange(numbers);
        let [rows, cols] = limits;
        Ok([convert(row, rows, "row")?, convert(col, cols, "column")?])
    }
}
