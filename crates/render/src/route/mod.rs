//! Draws a route on a still picture: a line for each piece, and labels that number the moves.
//!
//! SVG and PNG share this code by implementing [`Surface`].
//!
//! On a large map the cells are only a few pixels wide, and a line or a number that fitted in a
//! cell would be invisible. All lines and numbers are therefore sized by a length called `em`, as
//! in typography. It is the side, in board units, of the cell that they are designed for: `CELL` on
//! a small map, and more on a large one.

mod labels;
mod lines;

use std::fmt;

use crate::animation::Point;
use crate::art::Shape;

pub(super) use labels::draw_move_numbers;
pub(super) use lines::draw_lines;

/// Something on which a route can be drawn. All lengths are in board units.
pub(super) trait Surface {
    fn shape(&mut self, shape: &Shape) -> fmt::Result;

    /// Draws a dashed line. A surface that has no dashes draws a solid one.
    fn dashed(&mut self, line: &Shape, _dash_length: i32) -> fmt::Result {
        self.shape(line)
    }

    /// Draws dark, bold text with this font `size`.
    fn text(&mut self, text: &str, centre: Point, size: i32) -> fmt::Result;

    /// Charges the budget with `bytes` of memory that the caller holds, and `work` units of work.
    fn spend(&mut self, bytes: usize, work: usize) -> fmt::Result;
}
