//! One picture as an SVG for a page. The page itself sets the heading and the caption.

use serde::Serialize;

use super::layout::Layout;
use super::{GridPicture, board, limits};
use crate::animation::Point;
use crate::art::Sketch;
use crate::svg;

/// The space around the floors in pixels. It has room for the outline of a cell on the border.
const MARGIN: i32 = 2 * board::OUTLINE;

/// A drawn grid that a frontend, such as the web app, places on a page of its own.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GridDrawing {
    /// The heading above the grid, which may be empty.
    pub heading: String,
    /// The `<svg>` element. It is empty if the grid is too large, and the caption then says so.
    pub svg: String,
    /// The sentence under the grid, which may be empty.
    pub caption: String,
    /// Whether the grid shows a test case that a program failed, or a wrong output.
    pub is_failed: bool,
    /// The width of the SVG in pixels.
    #[serde(skip)]
    pub(crate) width: i32,
}

impl GridPicture {
    /// The picture as data, for a frontend that lays out its own page. With the page's
    /// [theme](crate::theme), the SVG follows the light or dark colour scheme.
    pub fn draw(&self) -> GridDrawing {
        let mut drawing = GridDrawing {
            heading: self.heading.clone(),
            svg: String::new(),
            caption: self.caption_or_excuse(),
            is_failed: self.is_failed,
            width: 0,
        };
        if limits::holds(self.size) {
            let sketch = self.sketch();
            drawing.svg = svg::sketch::draw(&sketch);
            drawing.width = sketch.width;
        }
        drawing
    }

    fn sketch(&self) -> Sketch {
        let layout = Layout::of(self);
        Sketch {
            width: layout.width() + 2 * MARGIN,
            height: layout.height() + 2 * MARGIN,
            description: self.description(),
            items: board::draw(self, layout, Point::new(MARGIN, MARGIN), self.lang),
        }
    }
}
