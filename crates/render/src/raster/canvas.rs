//! A grid of pixels, and a painter that draws sprites and shapes on it.
//!
//! A pixel is an index into a [`Palette`] from the start, so nothing needs to be quantised or
//! dithered later, and flat areas stay flat and compress well.

#![expect(
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "coordinates are small, and are checked to be on the canvas"
)]

use rustc_hash::FxHashMap;

use super::coverage::{CoveredPixel, FULL_COVER, rasterize};
use super::palette::{Palette, TRANSPARENT, index_of};
use crate::animation::{CELL, Point, Rect};
use crate::art::{Colour, Hazard, Outline, Shape, Sprite};

/// A picture whose pixels are palette indices.
#[derive(Clone, Debug)]
pub(super) struct Canvas {
    pub(super) width: i32,
    pub(super) height: i32,
    /// The pixels in reading order.
    pub(super) pixels: Vec<u8>,
}

impl Canvas {
    /// A canvas whose pixels are all transparent.
    pub(super) fn new(width: i32, height: i32) -> Self {
        Self {
            width,
            height,
            pixels: vec![TRANSPARENT; (width * height) as usize],
        }
    }

    /// Fills `area`, which must lie on the canvas.
    pub(super) fn fill(&mut self, colour: Colour, area: Rect) {
        let index = index_of(colour);
        for y in area.top..area.bottom() {
            let start = (y * self.width + area.left) as usize;
            self.pixels[start..start + area.width as usize].fill(index);
        }
    }

    /// Paints `pixels`, shifted by `origin`. Nothing is painted in the row `clip_row` or below it.
    fn paint(
        &mut self,
        pixels: &[CoveredPixel],
        origin: Point,
        clip_row: i32,
        palette: &mut Palette,
    ) {
        for source in pixels {
            let x = origin.x + source.x;
            let y = origin.y + source.y;
            if (0..self.width).contains(&x) && (0..clip_row).contains(&y) {
                let pixel = &mut self.pixels[(y * self.width + x) as usize];
                *pixel = match source.cover {
                    FULL_COVER => source.colour,
                    cover => palette.blend(*pixel, source.colour, cover),
                };
            }
        }
    }
}

/// The square on a canvas that a sprite is drawn in, in pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    pub(super) top_left: Point,
    pub(super) size: i32,
}

/// Draws on canvases that share one palette.
#[derive(Debug)]
pub(super) struct Painter {
    hazard: Hazard,
    pub(super) palette: Palette,
    /// The pixels of each sprite that has been drawn, by the sprite and its size in pixels.
    sprite_cache: FxHashMap<(Sprite, i32), Vec<CoveredPixel>>,
}

impl Painter {
    pub(super) fn new(hazard: Hazard) -> Self {
        Self {
            hazard,
            palette: Palette::new(),
            sprite_cache: FxHashMap::default(),
        }
    }

    /// Draws `sprite` at `place`.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, sprite: Sprite, place: Placement) {
        self.draw_clipped(canvas, sprite, place, canvas.height);
    }

    /// Draws the part of `sprite` that is above the row `clip_row`.
    pub(super) fn draw_clipped(
        &mut self,
        canvas: &mut Canvas,
        sprite: Sprite,
        place: Placement,
        clip_row: i32,
    ) {
        let size = place.size;
        let pixels = self.sprite_cache.entry((sprite, size)).or_insert_with(|| {
            let area = Rect::new(0, 0, size, size);
            rasterize(&sprite.shapes(self.hazard), area, units_per_pixel(size))
        });
        canvas.paint(pixels, place.top_left, clip_row, &mut self.palette);
    }

    /// Draws `shape`, which is in board units, on a board whose top left corner is at `origin`.
    pub(super) fn draw_shape(
        &mut self,
        canvas: &mut Canvas,
        shape: &Shape,
        origin: Point,
        cell_pixels: i32,
    ) {
        let mut draw_within = |part: Shape, bounds: Rect| {
            let area = pixels_around(bounds, cell_pixels);
            let pixels = rasterize(&[part], area, units_per_pixel(cell_pixels));
            canvas.paint(&pixels, origin, canvas.height, &mut self.palette);
        };

        match &shape.outline {
            Outline::Box { bounds, .. } => draw_within(shape.clone(), *bounds),
            // A line is drawn one segment at a time. Every pixel in the bounds is tested, and the
            // bounds of the whole line may be the whole board.
            Outline::Line { points, width } => {
                for ends in points.windows(2) {
                    let segment = Shape::line(shape.colour, ends.to_vec(), *width);
                    draw_within(segment, Rect::between(ends[0], ends[1]).grown(*width));
                }
            }
        }
    }
}

/// The width of a pixel in board units, if a cell is `cell_pixels` wide.
fn units_per_pixel(cell_pixels: i32) -> f32 {
    CELL as f32 / cell_pixels as f32
}

/// The pixels that `bounds` in board units may touch, with a margin of one pixel on every side.
fn pixels_around(bounds: Rect, cell_pixels: i32) -> Rect {
    let to_pixels = |length: i32| length * cell_pixels / CELL;
    let top_left = Point::new(to_pixels(bounds.left), to_pixels(bounds.top));
    let bottom_right = Point::new(
        to_pixels(bounds.right()) + 1,
        to_pixels(bounds.bottom()) + 1,
    );
    Rect::between(top_left, bottom_right).grown(1)
}
