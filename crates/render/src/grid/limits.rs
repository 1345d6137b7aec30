//! The largest grids that are drawn.
//!
//! The limits are checked before anything is drawn. They bound the time and the memory that drawing
//! takes. Large grids are drawn without text, which every format can do, so all have the same
//! limits.

use talchul_core::grid::Size;

use super::GridPicture;
use super::layout::Layout;
use crate::format::{DrawError, Picture};

/// The side of the largest square grid.
const MAX_SQUARE_SIDE: usize = 500;
/// The most cells of one grid, and also of all the grids in one file.
const MAX_CELLS: usize = MAX_SQUARE_SIDE * MAX_SQUARE_SIDE;
/// The longest side of a narrow grid.
const MAX_SIDE: usize = 4 * MAX_SQUARE_SIDE;
const MAX_FLOORS: usize = 100;
/// The most grids in one file.
const MAX_GRIDS: usize = 50;
/// The height in pixels of all the grids in one file. With the text between them, the file is still
/// well below the 65,535 pixels that a GIF can have.
const MAX_HEIGHT: i32 = 30_000;

impl GridPicture {
    /// Whether `format` has room for this picture.
    pub fn fits(&self, format: Picture) -> bool {
        check(std::slice::from_ref(self), format).is_ok()
    }
}

/// Whether a grid of this size is drawn at all.
pub(super) fn holds(size: Size) -> bool {
    exceeded_limit(size).is_none()
}

/// The limit that a grid of this size exceeds, in words.
fn exceeded_limit(size: Size) -> Option<String> {
    if size.area() > MAX_CELLS {
        Some(format!(
            "{MAX_SQUARE_SIDE} x {MAX_SQUARE_SIDE}, or {MAX_CELLS} cells"
        ))
    } else if size.rows.max(size.cols) > MAX_SIDE {
        Some(format!("{MAX_SIDE} cells on a side"))
    } else if size.floors > MAX_FLOORS {
        Some(format!("{MAX_FLOORS} floors"))
    } else {
        None
    }
}

/// Checks that one file of `format` has room for all the `pictures`.
pub(crate) fn check(pictures: &[GridPicture], format: Picture) -> Result<(), DrawError> {
    let name = format.capacity().name;
    let too_large = |fact: String, limit: String| {
        Err(DrawError::TooLarge(format!(
            "{fact}, and {name} shows up to {limit}"
        )))
    };

    for GridPicture { size, .. } in pictures {
        if let Some(limit) = exceeded_limit(*size) {
            return too_large(format!("the grid is {size}"), limit);
        }
    }

    let count = pictures.len();
    if count > MAX_GRIDS {
        return too_large(format!("there are {count} grids"), MAX_GRIDS.to_string());
    }

    let cells: usize = pictures.iter().map(|picture| picture.size.area()).sum();
    if cells > MAX_CELLS {
        let fact = format!("the {count} grids have {cells} cells in all");
        return too_large(fact, MAX_CELLS.to_string());
    }

    let height: i32 = pictures
        .iter()
        .map(|picture| Layout::of(picture).height())
        .sum();
    if height > MAX_HEIGHT {
        let fact = format!("the {count} grids are {height} pixels high in all");
        return too_large(fact, MAX_HEIGHT.to_string());
    }
    Ok(())
}
