//! A still picture as a list of things to draw, which can become an SVG or pixels.
//!
//! The code that lays out a picture makes a [`Sketch`] once, and so all formats look the same.
//! Lengths here are pixels.

use super::{Colour, Shape};
use crate::animation::{Point, signed};

/// A picture on a background of [`Colour::PAPER`].
#[derive(Debug)]
pub(crate) struct Sketch {
    pub(crate) width: i32,
    pub(crate) height: i32,
    /// What a screen reader says in place of the picture.
    pub(crate) description: String,
    /// The things in the picture, from back to front.
    pub(crate) items: Vec<Item>,
}

/// One thing in a [`Sketch`]. It must lie inside the picture.
#[derive(Debug)]
pub(crate) enum Item {
    Shape(Shape),
    Mosaic(Mosaic),
    Text(Text),
}

/// Rows of coloured squares with no gaps between them.
#[derive(Debug)]
pub(crate) struct Mosaic {
    pub(crate) top_left: Point,
    /// The side of a square.
    pub(crate) side: i32,
    /// The colours of the squares, row by row.
    pub(crate) rows: Vec<Vec<Colour>>,
}

/// One line of text.
#[derive(Debug)]
pub(crate) struct Text {
    /// The text, not yet escaped.
    pub(crate) content: String,
    /// Where the `anchor` is. It is halfway up a digit.
    pub(crate) at: Point,
    pub(crate) anchor: Anchor,
    pub(crate) font_size: i32,
    pub(crate) colour: Colour,
    pub(crate) is_bold: bool,
}

/// The part of a [`Text`] by which it is placed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Anchor {
    Start,
    Middle,
}

impl Text {
    /// Regular text that starts at `at`.
    pub(crate) fn new(content: String, at: Point, font_size: i32, colour: Colour) -> Self {
        Self {
            content,
            at,
            anchor: Anchor::Start,
            font_size,
            colour,
            is_bold: false,
        }
    }

    /// The room to leave for text that would take this number of `columns` in a terminal. The
    /// reader's font is not known, so this allows for a wide one, whose characters take 7/10 of its
    /// size.
    pub(crate) fn room_for(columns: usize, font_size: i32) -> i32 {
        let column_width = (font_size * 7 + 5) / 10;
        signed(columns) * column_width
    }
}
