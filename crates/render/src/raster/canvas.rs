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

use crate::animation::{CELL, Point};
use crate::art::{Colour, Form, Hazard, Shape, Sprite};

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
        Self {
            width,
            height,
            pixels: vec![UNCHANGED; (width * height) as usize],
        }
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
    hazard: Hazard,
    colours: Vec<[u8; 3]>,
    /// By the colour below, the colour above and its cover.
    blends: FxHashMap<[u8; 3], u8>,
    /// By the sprite and its size in pixels.
    rasters: FxHashMap<(Sprite, i32), Vec<SpritePixel>>,
}

impl Painter {
    pub(super) fn new(hazard: Hazard) -> Self {
        let colours = std::iter::once([0; 3])
            .chain(Colour::ALL.iter().map(|colour| colour.rgb()))
            .collect();
        Self {
            hazard,
            colours,
            blends: FxHashMap::default(),
            rasters: FxHashMap::default(),
        }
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
        let Self {
            hazard,
            colours,
            blends,
            rasters,
        } = self;
        let raster = || {
            rasterize(
                &sprite.shapes(*hazard),
                [0..size, 0..size],
                CELL as f32 / size as f32,
            )
        };
        paint(
            canvas,
            rasters.entry((sprite, size)).or_insert_with(raster),
            at,
            clip_row,
            |mix| *blends.entry(mix).or_insert_with(|| blend(colours, mix)),
        );
    }

    /// Draws `shape` on a board that starts at `origin`, and whose cells are `cell` pixels a side.
    pub(super) fn draw_shape(
        &mut self,
        canvas: &mut Canvas,
        shape: &Shape,
        origin: Point,
        cell: i32,
    ) {
        let (
            Self {
                colours, blends, ..
            },
            height,
        ) = (self, canvas.height);
        // A line goes a segment at a time, since a box round all of it may be the whole board.
        let parts: Vec<_> = match &shape.form {
            &Form::Box([x, y, width, height], _) => {
                vec![(shape.form.clone(), [(x, y), (x + width, y + height)], 0)]
            }
            Form::Line(points, width) => {
                let part = |ends: &[_]| {
                    (
                        Form::Line(ends.to_vec(), *width),
                        [ends[0], ends[1]],
                        *width,
                    )
                };
                points.windows(2).map(part).collect()
            }
        };
        for (form, [a, b], pad) in parts {
            let span = |a: i32, b: i32| {
                (a.min(b) - pad) * cell / CELL - 1..(a.max(b) + pad) * cell / CELL + 2
            };
            let part = [Shape {
                colour: shape.colour,
                form,
            }];
            let pixels = rasterize(
                &part,
                [span(a.0, b.0), span(a.1, b.1)],
                CELL as f32 / cell as f32,
            );
            paint(canvas, &pixels, origin, height, |mix| {
                *blends.entry(mix).or_insert_with(|| blend(colours, mix))
            });
        }
    }
}

fn paint(
    canvas: &mut Canvas,
    pixels: &[SpritePixel],
    at: Point,
    clip_row: i32,
    mut blend: impl FnMut([u8; 3]) -> u8,
) {
    for source in pixels {
        let (x, y) = (at.x + source.x, at.y + source.y);
        if (0..canvas.width).contains(&x) && (0..clip_row).contains(&y) {
            let pixel = &mut canvas.pixels[(y * canvas.width + x) as usize];
            *pixel = match source.cover {
                FULL => source.colour,
                cover => blend([*pixel, source.colour, cover]),
            };
        }
    }
}

fn index_of(colour: Colour) -> u8 {
    Colour::ALL
        .iter()
        .position(|&known| known == colour)
        .map_or(UNCHANGED, |index| index as u8 + 1)
}

/// The index of a mix, which is added to the palette if there is room and nothing is near it.
fn blend(colours: &mut Vec<[u8; 3]>, [below, above, cover]: [u8; 3]) -> u8 {
    const NEAR: u32 = 16;
    let (below, above) = (colours[usize::from(below)], colours[usize::from(above)]);
    let part = |value: u8, thirds: u8| u16::from(value) * u16::from(thirds);
    let mix = [0, 1, 2].map(|i| ((part(below[i], FULL - cover) + part(above[i], cover)) / 3) as u8);
    let gap = |colour: &[u8; 3]| {
        (0..3)
            .map(|i| u32::from(colour[i].abs_diff(mix[i])))
            .sum::<u32>()
    };
    match colours.iter().map(gap).zip(0..=u8::MAX).skip(1).min() {
        Some((gap, index)) if gap < NEAR || colours.len() == 256 => index,
        _ => {
            colours.push(mix);
            (colours.len() - 1) as u8
        }
    }
}

/// The pixels of `shapes` in these columns and rows, each `scale` units a side.
fn rasterize(shapes: &[Shape], [across, down]: [Range<i32>; 2], scale: f32) -> Vec<SpritePixel> {
    let mut pixels = Vec::new();
    for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
        let (centre, first) = (
            ((x as f32 + 0.5) * scale, (y as f32 + 0.5) * scale),
            pixels.len(),
        );
        for shape in shapes {
            let cover = (0.5 - distance(&shape.form, centre) / scale).clamp(0.0, 1.0);
            let cover = (cover * f32::from(FULL)).round() as u8;
            if cover == FULL {
                pixels.truncate(first);
            }
            if cover > 0 {
                pixels.push(SpritePixel {
                    x,
                    y,
                    colour: index_of(shape.colour),
                    cover,
                });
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
                let (dx, dy) = (
                    (ends[1].0 - ends[0].0) as f32,
                    (ends[1].1 - ends[0].1) as f32,
                );
                let along = ((px * dx + py * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
                length(px - along * dx, py - along * dy)
            };
            points.windows(2).map(to_segment).fold(f32::MAX, f32::min) - *width as f32 / 2.0
        }
    }
}
