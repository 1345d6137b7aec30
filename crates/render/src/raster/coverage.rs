//! Turns shapes into anti-aliased pixels, by means of signed distance functions.
//!
//! For each pixel, the distance from its centre to the edge of a shape is computed. A pixel whose
//! centre is half a pixel or more inside is fully covered, and one that is half a pixel outside is
//! not covered at all. In between, the cover (the covered fraction of the pixel) is rounded to
//! thirds. The blended edges then need only a few colours, which fit in a GIF's palette.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "coordinates are small, and the cover is clamped"
)]

use super::palette::index_of;
use crate::animation::{Point, Rect};
use crate::art::{Outline, Shape};

/// The cover of a pixel that lies wholly inside a shape. Cover is counted in thirds.
pub(super) const FULL_COVER: u8 = 3;

/// A pixel that a shape covers, wholly or in part.
#[derive(Clone, Copy, Debug)]
pub(super) struct CoveredPixel {
    pub(super) x: i32,
    pub(super) y: i32,
    /// The palette index of the shape's colour.
    pub(super) colour: u8,
    /// The covered part of the pixel, from 1 to [`FULL_COVER`].
    pub(super) cover: u8,
}

/// The pixels in `area` that `shapes` cover. `area` is in pixels, and the shapes in board units.
///
/// A pixel is listed once for each shape that is visible in it, from back to front.
pub(super) fn rasterize(shapes: &[Shape], area: Rect, units_per_pixel: f32) -> Vec<CoveredPixel> {
    let mut pixels = Vec::new();
    for y in area.top..area.bottom() {
        for x in area.left..area.right() {
            let centre_x = (x as f32 + 0.5) * units_per_pixel;
            let centre_y = (y as f32 + 0.5) * units_per_pixel;
            let first_layer = pixels.len();

            for shape in shapes {
                let distance =
                    signed_distance(&shape.outline, centre_x, centre_y) / units_per_pixel;
                let fraction = (0.5 - distance).clamp(0.0, 1.0);
                let cover = (fraction * f32::from(FULL_COVER)).round() as u8;
                if cover == FULL_COVER {
                    // This shape hides the ones behind it.
                    pixels.truncate(first_layer);
                }
                if cover > 0 {
                    pixels.push(CoveredPixel {
                        x,
                        y,
                        colour: index_of(shape.colour),
                        cover,
                    });
                }
            }
        }
    }
    pixels
}

/// The distance from the point `(x, y)` to the edge of `outline`. It is negative inside the
/// outline.
fn signed_distance(outline: &Outline, x: f32, y: f32) -> f32 {
    match outline {
        Outline::Box { bounds, radius } => {
            // A rounded box is everything within `radius` of a smaller box with sharp corners.
            let radius = *radius as f32;
            let half_width = bounds.width as f32 / 2.0;
            let half_height = bounds.height as f32 / 2.0;
            let dx = (x - bounds.left as f32 - half_width).abs() - half_width + radius;
            let dy = (y - bounds.top as f32 - half_height).abs() - half_height + radius;

            // At most one of these two is not zero.
            let outside = length(dx.max(0.0), dy.max(0.0));
            let inside = dx.max(dy).min(0.0);
            outside + inside - radius
        }
        Outline::Line { points, width } => {
            let to_centre_line = points
                .windows(2)
                .map(|ends| distance_to_segment(ends[0], ends[1], x, y))
                .fold(f32::MAX, f32::min);
            to_centre_line - *width as f32 / 2.0
        }
    }
}

/// The distance from the point `(x, y)` to the segment from `start` to `end`.
fn distance_to_segment(start: Point, end: Point, x: f32, y: f32) -> f32 {
    let point_x = x - start.x as f32;
    let point_y = y - start.y as f32;
    let dx = (end.x - start.x) as f32;
    let dy = (end.y - start.y) as f32;

    // The point is projected onto the segment. A dot is a segment of length 0, so the divisor is
    // made at least 1.
    let squared_length = (dx * dx + dy * dy).max(1.0);
    let along = ((point_x * dx + point_y * dy) / squared_length).clamp(0.0, 1.0);
    length(point_x - along * dx, point_y - along * dy)
}

/// The length of a vector. Unlike `hypot`, this needs nothing from the system's maths library.
fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}
