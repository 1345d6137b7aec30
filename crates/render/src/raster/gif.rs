//! An animation as an animated GIF.
//!
//! Each picture holds only the pixels that changed. Small boards get pictures between the moves,
//! so that pieces glide; large ones step, which keeps the file small.

use std::ops::Range;

use super::canvas::{Canvas, UNCHANGED};
use super::stage::Stage;
use crate::animation::{Animation, CELL, Frame, Scene, units};
use talchul_core::base::budget::{Meter, Metered, Shortage};
use talchul_report::text::safe;

/// Delays, in hundredths of a second. Browsers slow down any under the least.
const LEAST_DELAY: u32 = 2;
const GLIDE: u32 = 4;
const OPENING: u32 = 100;
const CLOSING: u32 = 250;
/// Gliding must take no more pixels than this, summed over the pictures.
const GLIDE_PIXELS: usize = 120_000_000;
const LEAST_GLIDING_CELL: i32 = 24;
/// Blocks are redrawn in every row that they pass. Past so many of those, cells are smaller.
const MANY_DROPS: usize = 12_000;

pub(crate) fn draw(animation: &Animation<'_>, meter: &mut Meter<'_>) -> Metered<Vec<u8>> {
    let mut writer = GifWriter::new(animation, meter)?;
    let mut scene = animation.opening.clone();
    let glides = |frame: &Frame| (frame.millis() / 10).div_ceil(GLIDE);
    let pictures: usize = animation
        .frames
        .iter()
        .map(|frame| glides(frame) as usize)
        .sum();
    let is_smooth = writer.stage.cell >= LEAST_GLIDING_CELL
        && pictures.saturating_mul(writer.stage.background.pixels.len()) <= GLIDE_PIXELS;

    writer.add_picture(
        &scene,
        0,
        if animation.moves() == 0 {
            CLOSING
        } else {
            OPENING
        },
        meter,
    )?;
    for (frame, number) in animation.frames.iter().zip(1..) {
        let between = if is_smooth {
            glides(frame).cast_signed()
        } else {
            1
        };
        for picture in 1..between {
            scene.advance(frame, frame.ticks() * picture / between);
            writer.add_picture(&scene, number - 1, GLIDE, meter)?;
        }
        scene.finish(frame);
        // A walk flows on, but the eye needs a rest after a roll or a fall.
        let rest = if frame.ticks() > CELL {
            4 * GLIDE
        } else {
            GLIDE
        };
        let rest = if is_smooth { rest } else { frame.millis() / 15 };
        writer.add_picture(
            &scene,
            number,
            if number == animation.moves() {
                CLOSING
            } else {
                rest
            },
            meter,
        )?;
    }
    // The capacity bounds the size, so only allocation can fail.
    writer.encode().map_err(|_| Shortage::SystemMemory)
}

/// Draws scenes, and keeps what each changed until the palette is complete.
struct GifWriter<'a> {
    animation: &'a Animation<'a>,
    stage: Stage,
    last: Canvas,
    pictures: Vec<gif::Frame<'static>>,
}

impl<'a> GifWriter<'a> {
    fn new(animation: &'a Animation<'a>, meter: &mut Meter<'_>) -> Metered<Self> {
        let (rows, cols) = (
            units(animation.opening.rows) / CELL,
            units(animation.opening.cols) / CELL,
        );
        let drops: usize = animation
            .level
            .blocks()
            .map(|at| animation.level.rows() - at.row())
            .sum();
        let legible = (800 / rows.max(cols)).min(if drops > MANY_DROPS { 12 } else { 16 });
        // A multiple of 4 keeps the walls' faces on whole pixels.
        let cell = ((760 / cols).min(560 / rows).max(legible) / 4 * 4).clamp(4, 48);
        let stage = Stage::for_animation(animation, cell, meter)?;
        let last = Canvas::new(stage.background.width, stage.background.height);
        Ok(Self {
            animation,
            stage,
            last,
            pictures: Vec::new(),
        })
    }

    fn add_picture(
        &mut self,
        scene: &Scene,
        moves: usize,
        delay: u32,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let mut canvas = self.stage.draw(scene);
        self.stage
            .caption(&mut canvas, self.animation, scene, moves);

        // On a large board, one box round the hero and the caption would be mostly empty.
        let is_large = self.stage.cell < LEAST_GLIDING_CELL && !self.pictures.is_empty();
        let cut = if is_large {
            self.stage.board[1] + self.stage.board[3] + 3
        } else {
            0
        };
        let parts = [(0..cut, LEAST_DELAY), (cut..canvas.height, delay)];
        for (band, delay) in parts.into_iter().filter(|(band, _)| !band.is_empty()) {
            let mut picture = difference(&self.last, &canvas, band);
            picture.delay = u16::try_from(delay).unwrap_or(u16::MAX);
            picture.make_lzw_pre_encoded();
            picture.buffer.to_mut().shrink_to_fit();
            // Once here, and once in the file.
            meter.charge(2 * (picture.buffer.len() + 32))?;
            meter.push(&mut self.pictures, picture)?;
        }
        self.last = canvas;
        meter.work(self.last.pixels.len() / 16)
    }

    fn encode(self) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let (width, height) = (self.last.width.try_into()?, self.last.height.try_into()?);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width, height, self.stage.painter.palette())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // Drawing a title would take a font for every script, so it goes in as a comment.
        if let Some(title) = self
            .animation
            .level
            .title()
            .filter(|title| !title.is_empty())
        {
            let comment = gif::Extension::Comment.into();
            encoder.write_raw_extension(comment, &[safe(title).as_bytes()])?;
        }
        for picture in &self.pictures {
            encoder.write_lzw_pre_encoded_frame(picture)?;
        }
        Ok(encoder.into_inner()?)
    }
}

/// The smallest box round the pixels that differ in `band`, with the rest of it see-through.
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "a GIF is small"
)]
fn difference(before: &Canvas, after: &Canvas, band: Range<i32>) -> gif::Frame<'static> {
    let (width, band) = (after.width as usize, band.start as usize..band.end as usize);
    let rows = || before.pixels.chunks(width).zip(after.pixels.chunks(width));
    let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 1, usize::MAX, band.start + 1);
    for (y, (old, new)) in rows()
        .enumerate()
        .filter(|(y, (old, new))| band.contains(y) && old != new)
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
