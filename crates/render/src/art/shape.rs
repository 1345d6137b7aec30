//! The two shapes from which every picture is made: rounded rectangles and lines.
//!
//! Both are easy to write as SVG and to rasterise, so vector and pixel pictures look the same.

use super::{Colour, font};
use crate::animation::{Point, Rect};

/// The outline of a shape, in board units.
#[derive(Clone, Debug)]
pub(crate) enum Outline {
    /// A filled rectangle whose corners are rounded with `radius`.
    Box { bounds: Rect, radius: i32 },
    /// Straight segments through `points`, drawn with a round pen of this `width`.
    Line { points: Vec<Point>, width: i32 },
}

/// An outline with its colour.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) colour: Colour,
    pub(crate) outline: Outline,
}

impl Shape {
    pub(crate) fn rounded_box(colour: Colour, bounds: Rect, radius: i32) -> Self {
        Self {
            colour,
            outline: Outline::Box { bounds, radius },
        }
    }

    pub(crate) fn disc(colour: Colour, centre: Point, radius: i32) -> Self {
        Self::rounded_box(colour, Rect::around(centre, radius, radius), radius)
    }

    pub(crate) fn line(colour: Colour, points: Vec<Point>, width: i32) -> Self {
        Self {
            colour,
            outline: Outline::Line { points, width },
        }
    }
}

/// The lines that spell `text`, centred on `centre`. The height of a letter is `6 * scale`.
pub(crate) fn lettering(text: &str, colour: Colour, centre: Point, scale: i32) -> Vec<Shape> {
    let pitch = font::PITCH * scale;
    let distance_from_first_to_last: i32 = text.chars().skip(1).map(|_| pitch).sum();
    let mut letter_centre = Point::new(centre.x - distance_from_first_to_last / 2, centre.y);

    let mut shapes = Vec::new();
    for symbol in text.chars() {
        for stroke in font::strokes(symbol) {
            let points = stroke
                .map(|point| letter_centre.plus(Point::new(point.x * scale, point.y * scale)));
            shapes.push(Shape::line(colour, points.collect(), scale + 1));
        }
        letter_centre.x += pitch;
    }
    shapes
}
