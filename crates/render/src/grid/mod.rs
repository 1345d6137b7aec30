//! The picture of a grid problem: regions in colours, distances or costs as numbers, and floors
//! side by side.
//!
//! A [`GridPicture`] records what each cell shows, and every output is made from that record. In
//! all of them a reader must be able to tell the input from the working. So a cell's own value is
//! grey, and stands aside if the picture has computed numbers, while colour and bold type are kept
//! for what the solution found.
//!
//! | File | Job |
//! |---|---|
//! | `cell` | What one cell shows. |
//! | `problem`, `table` | The cells of a problem's case, and of a table that a program printed. |
//! | `tints`, `regions` | The colours of values and numbers, and those of regions. |
//! | `terminal` | The picture as aligned text. |
//! | `layout`, `board` | Where the cells go in an image, and how they are drawn. |
//! | `drawing`, `sheet` | One image for a page, and the images of a file with their text. |
//! | `limits` | The largest grids that are drawn. |

mod board;
mod cell;
mod drawing;
mod layout;
pub(crate) mod limits;
mod problem;
mod regions;
mod sheet;
mod table;
mod terminal;
#[cfg(test)]
mod tests;
mod tints;

use talchul_core::grid::Size;
use talchul_report::{Lang, say};

use cell::Cell;
pub use drawing::GridDrawing;
pub(crate) use sheet::{Script, sheet};

/// A grid with its regions and numbers, or a table that a program printed.
#[derive(Clone, Debug)]
pub struct GridPicture {
    /// The heading above the grid, which may be empty.
    pub heading: String,
    /// The sentence under the grid that says what its colours and numbers mean. It may be empty.
    pub caption: String,
    /// Whether the picture shows a test case that a program failed, or a wrong output.
    pub is_failed: bool,
    size: Size,
    /// The cells in reading order. A grid that is beyond the [`limits`] keeps none, so that it
    /// costs nothing to make its picture and then learn that it does not fit.
    cells: Vec<Cell>,
    /// The language of the picture's own words, such as "Floor".
    lang: Lang,
    /// The problem's caption in English, for the formats that have only Latin letters.
    english_caption: String,
}

impl GridPicture {
    /// The rows of cells on one floor.
    fn rows_of(&self, floor: usize) -> impl Iterator<Item = &[Cell]> {
        let Size { rows, cols, .. } = self.size;
        let first_row = floor * rows;
        (first_row..first_row + rows).map(move |row| &self.cells[row * cols..(row + 1) * cols])
    }

    /// Whether any cell has a computed number.
    fn has_numbers(&self) -> bool {
        self.cells.iter().any(|cell| cell.number.is_some())
    }

    /// What a screen reader says in place of the picture.
    fn description(&self) -> String {
        let name = if self.heading.is_empty() {
            say!(self.lang, "Grid", "격자")
        } else {
            self.heading.clone()
        };
        let Size { floors, rows, cols } = self.size;
        let size = if floors > 1 {
            say!(
                self.lang,
                "{floors} floors of {rows} x {cols}",
                "{rows} x {cols}, {floors}개 층"
            )
        } else {
            format!("{rows} x {cols}")
        };
        format!("{name} ({size}). {}", self.caption)
            .trim_end()
            .to_owned()
    }

    /// The caption, or for a grid that is beyond the [`limits`], the reason why it is missing.
    fn caption_or_excuse(&self) -> String {
        if limits::holds(self.size) {
            self.caption.clone()
        } else {
            say!(
                self.lang,
                "The grid is too large to draw.",
                "격자가 너무 커서 그릴 수 없습니다."
            )
        }
    }
}

/// The label above the floor with this index. People count floors from 1.
fn floor_label(floor: usize, lang: Lang) -> String {
    let number = floor + 1;
    say!(lang, "Floor {number}", "{number}층")
}
