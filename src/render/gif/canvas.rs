//! Rasterizes sprites with anti-aliasing, in at most 256 colours.
//!
//! A pixel is a palette index from the start. An edge covers it by a third or two, and each blend
//! joins the palette when it is first needed, so nothing is dithered and flat areas stay flat.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss,
    reason = "coordinates are small, and coverage is clamped"
)]

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::render::animation::{CELL, Point};
use crate::render::art::{Colour, Form, Sprite};

/// The palette index of a pixel that shows the picture before.
pub(super) const UNCHANGED: u8 = 0;
const FULL: u8 = 3;

#[derive(Clone, Debug)]
pub(super) struct Canvas {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) pixels: Vec<u8>,
}

impl Canvas {
    pub(super) fn new(width: i32, height: i32) -> Self {
        Self { width, height, pixels: vec![UNCHANGED; (width * height) as usize] }
    }

    /// Fills a box, given as left, top, width and height, that is on the canvas.
    pub(super) fn fill(&mut self, colour: Colour, [left, top, width, height]: [i32; 4]) {
        for y in top..top + height {
            self.pixels[(y * self.width + left) as usize..][..width as usize]
                .fill(index_of(colour));
        }
    }
}

/// One pixel of a sprite, and the thirds of it that a colour covers.
#[derive(Clone, Copy, Debug)]
struct SpritePixel {
    x: i32,
    y: i32,
    colour: u8,
    cover: u8,
}

#[derive(Debug)]
pub(super) struct Painter {
    colours: Vec<[u8; 3]>,
    /// By the colour below, the colour above and its cover.
    blends: FxHashMap<[u8; 3], u8>,
    /// By the sprite and its size in pixels.
    rasters: FxHashMap<(Sprite, i32), Vec<SpritePixel>>,
}

impl Painter {
    pub(super) fn new() -> Self {
        let colours =
            std::iter::once([0; 3]).chain(Colour::ALL.iter().map(|colour| colour.rgb())).collect();
        Self { colours, blends: FxHashMap::default(), rasters: FxHashMap::default() }
    }

    pub(super) fn palette(&self) -> &[u8] {
        self.colours.as_flattened()
    }

    /// Draws `sprite`, `size` pixels a side, from `at`, and none of it from `clip_row` down.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        sprite: Sprite,
        (at, size): (Point, i32),
        clip_row: i32,
    ) {
        let Self { colours, blends, rasters } = self;
        for source in rasters.entry((sprite, size)).or_insert_with(|| rasterize(sprite, size)) {
            let (x, y) = (at.x + source.x, at.y + source.y);
            if (0..canvas.width).contains(&x) && (0..clip_row).contains(&y) {
                let pixel = &mut canvas.pixels[(y * canvas.width + x) as usize];
                let mix = [*pixel, source.colour, source.cover];
                *pixel = match source.cover {
                    FULL => source.colour,
                    _ => *blends.entry(mix).or_insert_with(|| blend(colours, mix)),
                };
            }
        }
    }
}

fn index_of(colour: Colour) -> u8 {
    Colour::ALL.iter().position(|&known| known == colour).map_or(UNCHANGED, |index| index as u8 + 1)
}

/// The index of a mix, which is added to the palette if there is room and nothing is near it.
fn blend(colours: &mut Vec<[u8; 3]>, [below, above, cover]: [u8; 3]) -> u8 {
    const NEAR: u32 = 16;
    let (below, above) = (colours[usize::from(below)], colours[usize::from(above)]);
    let part = |value: u8, thirds: u8| u16::from(value) * u16::from(thirds);
    let mix = [0, 1, 2].map(|i| ((part(below[i], FULL - cover) + part(above[i], cover)) / 3) as u8);
    let gap = |colour: &[u8; 3]| (0..3).map(|i| u32::from(colour[i].abs_diff(mix[i]))).sum::<u32>();
    match colours.iter().map(gap).zip(0..=u8::MAX).skip(1).min() {
        Some((gap, index)) if gap < NEAR || colours.len() == 256 => index,
        _ => {
            colours.push(mix);
            (colours.len() - 1) as u8
        }
    }
}

fn rasterize(sprite: Sprite, size: i32) -> Vec<SpritePixel> {
    let (shapes, scale) = (sprite.shapes(), CELL as f32 / size as f32);
    let mut pixels = Vec::new();
    for (x, y) in (0..size).flat_map(|y| (0..size).map(move |x| (x, y))) {
        let (centre, first) = (((x as f32 + 0.5) * scale, (y as f32 + 0.5) * scale), pixels.len());
        for shape in &shapes {
            let cover = (0.5 - distance(&shape.form, centre) / scale).clamp(0.0, 1.0);
            let cover = (cover * f32::from(FULL)).round() as u8;
            if cover == FULL {
                pixels.truncate(first);
            }
            if cover > 0 {
                pixels.push(SpritePixel { x, y, colour: index_of(shape.colour), cover });
            }
        }
    }
    pixels
}

/// Not `hypot`, which would have every run of the program load the system's maths library.
fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// How far a point is outside a form; inside, it is negative.
fn distance(form: &Form, (x, y): (f32, f32)) -> f32 {
    match form {
        Form::Box(bounds, radius) => {
            let ([left, top, width, height], radius) = (bounds.map(|n| n as f32), *radius as f32);
            let dx = (x - left - width / 2.0).abs() - width / 2.0 + radius;
            let dy = (y - top - height / 2.0).abs() - height / 2.0 + radius;
            length(dx.max(0.0), dy.max(0.0)) + dx.max(dy).min(0.0) - radius
        }
        Form::Line(points, width) => {
            let to_segment = |ends: &[(i32, i32)]| {
                let (px, py) = (x - ends[0].0 as f32, y - ends[0].1 as f32);
                let (dx, dy) = ((ends[1].0 - ends[0].0) as f32, (ends[1].1 - ends[0].1) as f32);
                let along = ((px * dx + py * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
                length(px - along * dx, py - along * dy)
            };
            points.windows(2).map(to_segment).fold(f32::MAX, f32::min) - *width as f32 / 2.0
        }
    }
}

/// The smallest box round the pixels that differ in `band`, with the rest of it see-through.
pub(super) fn difference(before: &Canvas, after: &Canvas, band: Range<i32>) -> gif::Frame<'static> {
    let (width, band) = (after.width as usize, band.start as usize..band.end as usize);
    let rows = || before.pixels.chunks(width).zip(after.pixels.chunks(width));
    let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 1, usize::MAX, band.start + 1);
    for (y, (old, new)) in
        rows().enumerate().filter(|(y, (old, new))| band.contains(y) && old != new)
    {
        let differs = |x: &usize| old[*x] != new[*x];
        left = (0..left.min(width)).find(differs).unwrap_or(left);
        right = (right..width).rfind(differs).map_or(right, |x| x + 1);
        (top, bottom) = (top.min(y), y + 1);
    }
    (left, top) = (left.min(right - 1), top.min(bottom - 1));
    let mut pixels = Vec::with_capacity((right - left) * (bottom - top));
    for (old, new) in rows().take(bottom).skip(top) {
        let pairs = old[left..right].iter().zip(&new[left..right]);
        pixels.extend(pairs.map(|(&old, &new)| if old == new { UNCHANGED } else { new }));
    }
    let (width, height) = ((right - left) as u16, (bottom - top) as u16);
    let mut frame = gif::Frame::from_indexed_pixels(width, height, pixels, Some(UNCHANGED));
    (frame.left, frame.top) = (left as u16, top as u16);
    frame
}
