//! Draws an animation as an animated GIF.
//!
//! A GIF is a series of pictures, and each holds only the pixels that differ from the picture
//! before. On a small board there are several pictures for each move, so that the pieces glide
//! (move smoothly between cells). On a large board there is one picture for each move, which keeps
//! the file small.
//!
//! All pictures share one palette, which comes first in the file but grows while the pictures are
//! drawn. So the pictures are compressed and kept in memory, and the file is written at the end.

use std::error::Error;
use std::ops::Range;

use talchul_core::base::budget::{Meter, Metered, Shortage};
use talchul_core::level::Level;
use talchul_report::text::safe;

use super::canvas::Canvas;
use super::caption;
use super::palette::{Palette, TRANSPARENT};
use super::stage::{RIM, Stage, snap_cell_size};
use crate::animation::{Animation, CELL, Frame, Scene, signed};

// A delay is how long a picture is shown, in hundredths of a second.

/// The shortest delay that is used. Browsers replace any shorter delay with a much longer one.
const MIN_DELAY: u32 = 2;
/// The delay of each picture while a piece glides.
const GLIDE_DELAY: u32 = 4;
/// The delay of the picture before the first move.
const OPENING_DELAY: u32 = 100;
/// The delay of the last picture, before the animation starts again.
const CLOSING_DELAY: u32 = 250;

/// Pieces glide only if all the pictures together then have at most this number of pixels.
const MAX_GLIDING_PIXELS: usize = 120_000_000;
/// Pieces glide only if the side of a cell is at least this number of pixels.
const MIN_GLIDING_CELL: i32 = 24;
/// The bytes that a picture takes in addition to its pixels.
const PICTURE_OVERHEAD: usize = 32;
/// The number of pixels whose drawing counts as one unit of work.
const PIXELS_PER_WORK: usize = 16;

/// Returns the contents of the GIF file.
pub(crate) fn draw(animation: &Animation<'_>, meter: &mut Meter<'_>) -> Metered<Vec<u8>> {
    let mut writer = GifWriter::new(animation, meter)?;
    let glides = writer.can_glide();
    let last_move = animation.moves();

    let mut scene = animation.opening.clone();
    let delay = if last_move == 0 {
        CLOSING_DELAY
    } else {
        OPENING_DELAY
    };
    writer.add_scene(&scene, 0, delay, meter)?;

    for (number, frame) in animation.numbered_frames() {
        if glides {
            let pictures = glide_pictures(frame).cast_signed();
            for picture in 1..pictures {
                scene.advance(frame, frame.ticks() * picture / pictures);
                writer.add_scene(&scene, number - 1, GLIDE_DELAY, meter)?;
            }
        }

        scene.finish(frame);
        let delay = if number == last_move {
            CLOSING_DELAY
        } else if !glides {
            // This is two thirds of the frame's usual time, in hundredths of a second.
            frame.millis() / 15
        } else if frame.ticks() > CELL {
            // Single steps follow each other without a pause. After a longer frame, such as a roll
            // or a fall, the viewer needs a pause.
            4 * GLIDE_DELAY
        } else {
            GLIDE_DELAY
        };
        writer.add_scene(&scene, number, delay, meter)?;
    }

    // The size was already checked against the format's limits, so only an allocation can fail
    // here.
    let palette = &writer.stage.painter.palette;
    let title = animation.level.title();
    encode(&writer.shown, &writer.pictures, palette, title).map_err(|_| Shortage::SystemMemory)
}

/// The number of pictures that show `frame` when pieces glide.
fn glide_pictures(frame: &Frame) -> u32 {
    let hundredths = frame.millis() / 10;
    hundredths.div_ceil(GLIDE_DELAY)
}

/// Chooses the side of a cell in pixels.
fn choose_cell_size(level: &Level) -> i32 {
    /// The width and the height that the board should fit in.
    const WIDTH: i32 = 760;
    const HEIGHT: i32 = 560;
    /// To keep its cells readable, a large board may grow until its longer side is this long.
    const LONGEST_SIDE: i32 = 800;
    /// A block is redrawn in every row that it falls through. With more redraws than this in all,
    /// cells are smaller, to keep the file small.
    const MANY_BLOCK_REDRAWS: usize = 12_000;
    const MIN_CELL_PIXELS: i32 = 4;
    const MAX_CELL_PIXELS: i32 = 48;

    let rows = signed(level.rows());
    let cols = signed(level.cols());
    let block_redraws: usize = level.blocks().map(|at| level.rows() - at.row()).sum();
    let readable_pixels = if block_redraws > MANY_BLOCK_REDRAWS {
        12
    } else {
        16
    };

    let pixels_that_fit = (WIDTH / cols).min(HEIGHT / rows);
    let pixels_if_grown = readable_pixels.min(LONGEST_SIDE / rows.max(cols));
    snap_cell_size(pixels_that_fit.max(pixels_if_grown)).clamp(MIN_CELL_PIXELS, MAX_CELL_PIXELS)
}

/// Draws scenes, and keeps their compressed pictures until the palette is complete.
struct GifWriter<'a> {
    animation: &'a Animation<'a>,
    /// The layout of the picture, and the tools that draw a scene in it.
    stage: Stage,
    /// What a viewer sees after all the pictures so far.
    shown: Canvas,
    pictures: Vec<gif::Frame<'static>>,
}

impl<'a> GifWriter<'a> {
    fn new(animation: &'a Animation<'a>, meter: &mut Meter<'_>) -> Metered<Self> {
        let stage = Stage::for_animation(animation, choose_cell_size(animation.level), meter)?;
        let shown = Canvas::new(stage.background.width, stage.background.height);
        Ok(Self {
            animation,
            stage,
            shown,
            pictures: Vec::new(),
        })
    }

    fn has_small_cells(&self) -> bool {
        self.stage.cell_pixels < MIN_GLIDING_CELL
    }

    /// Whether the board and the route are small enough for pictures between the moves.
    fn can_glide(&self) -> bool {
        let frames = self.animation.frames.iter();
        let pictures: usize = frames.map(|frame| glide_pictures(frame) as usize).sum();
        let pixels = pictures.saturating_mul(self.shown.pixels.len());
        !self.has_small_cells() && pixels <= MAX_GLIDING_PIXELS
    }

    /// Shows `scene` for `delay`. `moves` is the number that the caption's move counter shows.
    fn add_scene(
        &mut self,
        scene: &Scene,
        moves: usize,
        delay: u32,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let mut canvas = self.stage.draw(scene);
        caption::draw(&mut self.stage, &mut canvas, self.animation, scene, moves);

        if self.has_small_cells() && !self.pictures.is_empty() {
            // On a large board, one rectangle around both the hero and the caption would be mostly
            // empty. So the board and the caption get a picture each.
            let below_board = self.stage.board.bottom() + RIM;
            self.add_picture(&canvas, 0..below_board, MIN_DELAY, meter)?;
            self.add_picture(&canvas, below_board..canvas.height, delay, meter)?;
        } else {
            self.add_picture(&canvas, 0..canvas.height, delay, meter)?;
        }

        self.shown = canvas;
        meter.work(self.shown.pixels.len() / PIXELS_PER_WORK)
    }

    /// Adds a picture with the pixels that `canvas` changes in these `rows`.
    fn add_picture(
        &mut self,
        canvas: &Canvas,
        rows: Range<i32>,
        delay: u32,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let mut picture = difference(&self.shown, canvas, rows);
        picture.delay = u16::try_from(delay).unwrap_or(u16::MAX);
        picture.make_lzw_pre_encoded();
        picture.buffer.to_mut().shrink_to_fit();

        // The picture is in memory twice at the end: here, and in the file.
        meter.charge(2 * (picture.buffer.len() + PICTURE_OVERHEAD))?;
        meter.push(&mut self.pictures, picture)
    }
}

/// The contents of a GIF file that shows `canvas` as one still picture.
pub(super) fn encode_still(
    canvas: &Canvas,
    palette: &Palette,
    title: Option<&str>,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let blank = Canvas::new(canvas.width, canvas.height);
    let mut picture = difference(&blank, canvas, 0..canvas.height);
    picture.make_lzw_pre_encoded();
    encode(canvas, &[picture], palette, title)
}

/// The contents of a GIF file that is as large as `canvas`, and shows the compressed `pictures`.
fn encode(
    canvas: &Canvas,
    pictures: &[gif::Frame<'_>],
    palette: &Palette,
    title: Option<&str>,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let width = canvas.width.try_into()?;
    let height = canvas.height.try_into()?;
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, palette.as_bytes())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    // Drawing the title would need a font for every script, so it is stored as a comment.
    if let Some(title) = title
        && !title.is_empty()
    {
        let comment = gif::Extension::Comment.into();
        encoder.write_raw_extension(comment, &[safe(title).as_bytes()])?;
    }
    for picture in pictures {
        encoder.write_lzw_pre_encoded_frame(picture)?;
    }
    Ok(encoder.into_inner()?)
}

/// The smallest picture that turns these `rows` of `before` into those of `after`.
///
/// Pixels that stay the same are transparent. If nothing differs, the picture is one transparent
/// pixel, because a delay must belong to some picture.
#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "a GIF is small"
)]
fn difference(before: &Canvas, after: &Canvas, rows: Range<i32>) -> gif::Frame<'static> {
    let width = after.width as usize;
    let row_pair = |y: usize| {
        let row = y * width..(y + 1) * width;
        (&before.pixels[row.clone()], &after.pixels[row])
    };

    // Find the bounds of the differences. `right` and `bottom` are exclusive. In each row, only
    // the pixels outside the bounds so far need to be searched.
    let mut left = width;
    let mut right = 1;
    let mut top = usize::MAX;
    let mut bottom = rows.start as usize + 1;
    for y in rows.start as usize..rows.end as usize {
        let (old, new) = row_pair(y);
        if old == new {
            continue;
        }
        let differs = |x: &usize| old[*x] != new[*x];
        if let Some(x) = (0..left).find(differs) {
            left = x;
        }
        if let Some(x) = (right..width).rfind(differs) {
            right = x + 1;
        }
        top = top.min(y);
        bottom = y + 1;
    }
    // These two have an effect only if nothing differs.
    left = left.min(right - 1);
    top = top.min(bottom - 1);

    let mut pixels = Vec::with_capacity((right - left) * (bottom - top));
    for y in top..bottom {
        let (old, new) = row_pair(y);
        let pairs = old[left..right].iter().zip(&new[left..right]);
        pixels.extend(pairs.map(|(&old, &new)| if old == new { TRANSPARENT } else { new }));
    }

    let mut picture = gif::Frame::from_indexed_pixels(
        (right - left) as u16,
        (bottom - top) as u16,
        pixels,
        Some(TRANSPARENT),
    );
    picture.left = left as u16;
    picture.top = top as u16;
    picture
}
