//! Makes the picture of a table that a program printed.

use talchul_core::grid::Size;
use talchul_report::Lang;

use super::cell::{Cell, Mark};
use super::{GridPicture, limits};
use crate::art::Colour;

impl GridPicture {
    /// The picture of a table whose `entries` are in reading order. They may be any text, and long
    /// ones are clipped. If there are too few, the last cells are blank.
    ///
    /// `wrong` lists the wrong cells in order. They are tinted, and the first is marked strongly.
    pub fn of_table(heading: String, size: Size, entries: Vec<String>, wrong: &[usize]) -> Self {
        let mut cells = Vec::new();
        if limits::holds(size) {
            for entry in entries.into_iter().take(size.area()) {
                cells.push(Cell::new(&entry, Colour::FLOOR));
            }
            cells.resize(size.area(), Cell::new("", Colour::FLOOR));
        }

        for &index in wrong {
            let Some(cell) = cells.get_mut(index) else {
                continue;
            };
            let is_first = index == wrong[0];
            cell.mark = Some(if is_first {
                Mark::FirstWrong
            } else {
                Mark::Wrong
            });
        }
        Self {
            heading,
            caption: String::new(),
            is_failed: false,
            size,
            cells,
            // A flat table has no words of its own.
            lang: Lang::En,
            english_caption: String::new(),
        }
    }
}
