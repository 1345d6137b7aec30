//! Draws an animation as one still PNG: the opening scene, with the route over it.
//!
//! The layers, from back to front, are the opening scene, the lines of the route, the things that
//! must stay visible over those lines, and the move numbers. The caption is that of the last move.

use std::fmt;

use talchul_core::base::budget::{Meter, Metered, Shortage};
use talchul_report::text::safe;

use super::canvas::Canvas;
use super::caption;
use super::palette::Palette;
use super::stage::{Stage, snap_cell_size};
use crate::animation::{Animation, CELL, Point, Scene, signed};
use crate::art::{Colour, Shape, Sprite, lettering};
use crate::markup::DrawingBudget;
use crate::route::{Surface, draw_lines, draw_move_numbers};

/// The length in pixels that the longer side of the board should not exceed.
const BOARD_SIDE: i32 = 1280;
const MIN_CELL_PIXELS: i32 = 8;
const MAX_CELL_PIXELS: i32 = 64;
/// The smallest `em` in pixels. Lines and numbers are sized as if a cell were `em` wide, so they
/// stay readable when the real cells are smaller.
const MIN_EM_PIXELS: i32 = 48;
/// The units of work that are charged for drawing a shape.
const WORK_PER_SHAPE: usize = 64;

/// Returns the contents of the PNG file.
pub(crate) fn draw(animation: &Animation<'_>, meter: &mut Meter<'_>) -> Metered<Vec<u8>> {
    let opening = &animation.opening;
    let longer_side = signed(opening.rows.max(opening.cols));
    let cell_pixels =
        snap_cell_size(BOARD_SIDE / longer_side).clamp(MIN_CELL_PIXELS, MAX_CELL_PIXELS);

    let mut stage = Stage::for_animation(animation, cell_pixels, meter)?;
    let canvas = stage.draw(opening);
    let mut picture = PngPicture {
        stage,
        canvas,
        budget: DrawingBudget::new(meter),
    };
    let result = picture.draw_route(animation);
    picture.budget.with_reason(result)?;

    // The size was already checked against the format's limits, so only an allocation can fail
    // here.
    let palette = &picture.stage.painter.palette;
    encode(&picture.canvas, palette, animation.level.title()).map_err(|_| Shortage::SystemMemory)
}

/// A picture that is being drawn.
struct PngPicture<'a, 'm> {
    stage: Stage,
    canvas: Canvas,
    budget: DrawingBudget<'a, 'm>,
}

impl PngPicture<'_, '_> {
    /// Draws everything that goes over the opening scene.
    fn draw_route(&mut self, animation: &Animation<'_>) -> fmt::Result {
        let moves = animation.moves();
        let end = animation.scene_after(moves);
        let em = (MIN_EM_PIXELS * CELL / self.stage.cell_pixels).max(CELL);

        draw_lines(self, animation, em)?;
        self.draw_over_lines(&animation.opening, &end);
        draw_move_numbers(self, animation, em)?;
        caption::draw(&mut self.stage, &mut self.canvas, animation, &end, moves);
        Ok(())
    }

    /// Draws what the lines must not hide: keys, doors, exits, ladders, pieces, and the mark on the
    /// cell where a move went wrong.
    fn draw_over_lines(&mut self, opening: &Scene, end: &Scene) {
        for (pos, tile) in opening.placed_tiles() {
            // A block covers whatever is in its cell.
            if opening.block_starts_at(pos) {
                continue;
            }
            if let Some(sprite) = Sprite::of_landmark(tile.ground) {
                self.put(sprite, Point::of(pos));
            } else if tile.ground.is_wall() && end.tile(pos).visited {
                self.put(Sprite::Ladder, Point::of(pos));
            }
        }
        for piece in &opening.pieces {
            self.put(Sprite::of_piece(piece), piece.at);
        }
        if let Some(pos) = end.mark {
            self.put(Sprite::Mark, Point::of(pos));
        }
    }

    /// Draws `sprite` in the cell whose top left corner is `at`.
    fn put(&mut self, sprite: Sprite, at: Point) {
        let place = self.stage.place(at, CELL);
        self.stage.painter.draw(&mut self.canvas, sprite, place);
    }
}

impl Surface for PngPicture<'_, '_> {
    fn shape(&mut self, shape: &Shape) -> fmt::Result {
        let stage = &mut self.stage;
        let origin = stage.board.top_left();
        stage
            .painter
            .draw_shape(&mut self.canvas, shape, origin, stage.cell_pixels);
        self.spend(0, WORK_PER_SHAPE)
    }

    fn text(&mut self, text: &str, centre: Point, size: i32) -> fmt::Result {
        // A digit's height is `6 * scale`, so this scale makes it two thirds of the font size.
        let scale = size / 9;
        for stroke in lettering(text, Colour::BLACK, centre, scale) {
            self.shape(&stroke)?;
        }
        Ok(())
    }

    fn spend(&mut self, bytes: usize, work: usize) -> fmt::Result {
        self.budget.spend(bytes, work)
    }
}

/// The contents of a PNG file that shows `canvas`.
pub(super) fn encode(
    canvas: &Canvas,
    palette: &Palette,
    title: Option<&str>,
) -> Result<Vec<u8>, png::EncodingError> {
    let width = canvas.width.unsigned_abs();
    let height = canvas.height.unsigned_abs();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_bytes());
    // Drawing the title would need a font for every script, so it is stored as metadata.
    if let Some(title) = title {
        encoder.add_itxt_chunk("Title".into(), safe(title).into())?;
    }

    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels)?;
    writer.finish()?;
    Ok(bytes)
}
