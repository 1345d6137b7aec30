//! Chooses the size of the cells in an image, and places the floors. Lengths here are pixels.
//!
//! The layout takes the largest cells with which the image is not too large. Cells with text are
//! square, unless the longest text needs wider ones. If even the smallest of those do not fit, the
//! cells are plain squares of colour.

use talchul_core::grid::{Place, Size};
use talchul_report::document::Line;

use super::GridPicture;
use super::tints::Scale;
use crate::animation::{Point, Rect, signed};
use crate::art::Text;

/// The width and the height that an image should stay within.
const PREFERRED_SIDE: i32 = 1040;
/// An image may grow to this width and height in order to keep its text.
const MAX_SIDE_WITH_TEXT: i32 = 2000;

/// The height of a cell with text and the sizes of its fonts, from large to small.
const TEXT_SIZES: [(i32, Fonts); 3] = [
    (
        52,
        Fonts {
            main: 20,
            corner: 13,
        },
    ),
    (
        40,
        Fonts {
            main: 16,
            corner: 11,
        },
    ),
    (
        36,
        Fonts {
            main: 14,
            corner: 10,
        },
    ),
];
/// The space that a cell keeps beside its text, on both sides together.
const TEXT_PADDING: i32 = 12;
const MAX_PLAIN_SIDE: i32 = 16;
const MIN_PLAIN_SIDE: i32 = 2;

/// The font size of a floor's label, and of the numbers at the ends of the scale.
pub(super) const LABEL_FONT: i32 = 14;
/// The height of the line that such a label is on.
pub(super) const LABEL_HEIGHT: i32 = 24;
/// The room that the widest label of a floor needs.
const LABEL_WIDTH: i32 = 90;
const FLOOR_GAP: i32 = 20;
/// The room that the scale of numbers needs, with the numbers at its ends.
const SCALE_WIDTH: i32 = 380;

/// The font sizes in a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fonts {
    /// For the text in the middle.
    pub(super) main: i32,
    /// For the cell's own value, when that is in the corner.
    pub(super) corner: i32,
}

/// Where the floors and the cells of a picture go, from its top left corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    size: Size,
    pub(super) cell_width: i32,
    pub(super) cell_height: i32,
    /// The fonts of the cells, or `None` if they are too small for text.
    pub(super) fonts: Option<Fonts>,
    /// The range of the computed numbers, if they are shown as colours. A row under the floors then
    /// explains those colours.
    pub(super) scale: Option<Scale>,
    /// The width at which the floors wrap onto a new row.
    wrap_width: i32,
}

impl Layout {
    pub(super) fn of(picture: &GridPicture) -> Self {
        Self::with_text(picture).unwrap_or_else(|| Self::plain(picture))
    }

    /// The layout with text in the cells, if that is not too large.
    fn with_text(picture: &GridPicture) -> Option<Self> {
        let mut columns = 0;
        for cell in &picture.cells {
            let number_columns = cell.number.map_or(0, |number| number.to_string().len());
            let own_columns = Line::from(cell.own.as_str()).width();
            columns = columns.max(number_columns).max(own_columns);
        }

        let layout_for = |(cell_height, fonts): (i32, Fonts), wrap_width| Self {
            size: picture.size,
            cell_width: cell_height.max(Text::room_for(columns, fonts.main) + TEXT_PADDING),
            cell_height,
            fonts: Some(fonts),
            scale: None,
            wrap_width,
        };
        let [.., smallest] = TEXT_SIZES;
        let preferred = TEXT_SIZES.map(|sizes| layout_for(sizes, PREFERRED_SIDE));
        let grown = layout_for(smallest, MAX_SIDE_WITH_TEXT);
        preferred.into_iter().chain([grown]).find(Self::fits)
    }

    /// The layout with plain squares.
    fn plain(picture: &GridPicture) -> Self {
        let scale = Scale::of_numbers(&picture.cells);
        let layout_for = |side| Self {
            size: picture.size,
            cell_width: side,
            cell_height: side,
            fonts: None,
            scale,
            wrap_width: PREFERRED_SIDE,
        };
        let mut candidates = (MIN_PLAIN_SIDE..=MAX_PLAIN_SIDE).rev().map(layout_for);
        candidates
            .find(Self::fits)
            .unwrap_or(layout_for(MIN_PLAIN_SIDE))
    }

    /// Whether the image is within a square whose side is the width at which it wraps.
    fn fits(&self) -> bool {
        self.width().max(self.height()) <= self.wrap_width
    }

    pub(super) fn width(&self) -> i32 {
        let floors_width = self.floors_per_row() * self.floor_pitch().x - FLOOR_GAP;
        match self.scale {
            Some(_) => floors_width.max(SCALE_WIDTH),
            None => floors_width,
        }
    }

    pub(super) fn height(&self) -> i32 {
        let last_floor = self.size.floors.saturating_sub(1);
        let floors_height = self.floor_bounds(last_floor).bottom();
        match self.scale {
            Some(_) => floors_height + LABEL_HEIGHT + LABEL_HEIGHT / 4,
            None => floors_height,
        }
    }

    /// Whether each floor has a label above it.
    pub(super) fn labels_floors(&self) -> bool {
        self.size.floors > 1
    }

    /// The rectangle that the cells of `floor` fill.
    pub(super) fn floor_bounds(&self, floor: usize) -> Rect {
        let pitch = self.floor_pitch();
        let left = signed(floor) % self.floors_per_row() * pitch.x;
        let top = signed(floor) / self.floors_per_row() * pitch.y + self.label_height();
        Rect::new(left, top, self.floor_width(), self.floor_height())
    }

    /// The rectangle of the cell at `place`.
    pub(super) fn cell_bounds(&self, place: Place) -> Rect {
        let floor = self.floor_bounds(place.floor);
        let left = floor.left + signed(place.col) * self.cell_width;
        let top = floor.top + signed(place.row) * self.cell_height;
        Rect::new(left, top, self.cell_width, self.cell_height)
    }

    fn floors_per_row(&self) -> i32 {
        let floors_that_fit = (self.wrap_width + FLOOR_GAP) / self.floor_pitch().x;
        floors_that_fit.min(signed(self.size.floors)).max(1)
    }

    /// The distance from a floor to the one on its right, and to the one below it.
    fn floor_pitch(&self) -> Point {
        let label_width = if self.labels_floors() { LABEL_WIDTH } else { 0 };
        let width = self.floor_width().max(label_width);
        let height = self.floor_height() + self.label_height();
        Point::new(width + FLOOR_GAP, height + FLOOR_GAP / 2)
    }

    fn label_height(&self) -> i32 {
        if self.labels_floors() {
            LABEL_HEIGHT
        } else {
            0
        }
    }

    fn floor_width(&self) -> i32 {
        signed(self.size.cols) * self.cell_width
    }

    fn floor_height(&self) -> i32 {
        signed(self.size.rows) * self.cell_height
    }
}
