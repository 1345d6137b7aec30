//! Draws scenes as pixels.
//!
//! Few tiles change from one picture of an animation to the next. So a [`Stage`] keeps a background
//! with the tiles on it, and repaints only those that differ. Each picture is a copy of the
//! background, with the moving things drawn over it.

use talchul_core::base::budget::{Meter, Metered};
use talchul_core::level::Level;
use talchul_core::rules::Move;

use super::canvas::{Canvas, Painter, Placement};
use super::caption;
use crate::animation::{Animation, CELL, Point, Rect, RouteEnd, Scene, SceneTile, signed};
use crate::art::{Colour, Hazard, Sprite};

/// The thickness of the border around the board, in pixels.
pub(super) const RIM: i32 = 3;
const MIN_MARGIN: i32 = 10;

/// The memory that drawing takes for each pixel: three canvases, the difference of two of them, and
/// the encoding of that difference.
const BYTES_PER_PIXEL: usize = 5;

/// Rounds the side of a cell down to a multiple of 4 pixels. A wall's face is a quarter of a cell
/// high, so its edge then falls between two pixels and stays sharp.
pub(super) fn snap_cell_size(pixels: i32) -> i32 {
    pixels / 4 * 4
}

/// The space around a board, in pixels.
#[derive(Clone, Copy, Default)]
struct Surround {
    margin: i32,
    /// The least width of the whole picture.
    min_width: i32,
    caption_height: i32,
}

/// The layout of a picture, and what is needed to draw scenes in it.
pub(super) struct Stage {
    /// The side of a cell in pixels.
    pub(super) cell_pixels: i32,
    /// Where the board is on the canvas.
    pub(super) board: Rect,
    pub(super) painter: Painter,
    /// The parts that do not move: the background colour, the border and the tiles.
    pub(super) background: Canvas,
    /// The tile that `background` shows in each cell, or `None` before the first scene is drawn.
    painted_tiles: Vec<Option<SceneTile>>,
    /// The row at which the margin below the board ends.
    margin_bottom: i32,
}

impl Stage {
    /// A stage with a margin. It has room for a caption, unless only the level is shown.
    pub(super) fn for_animation(
        animation: &Animation<'_>,
        cell_pixels: i32,
        meter: &mut Meter<'_>,
    ) -> Metered<Self> {
        let mut surround = Surround {
            margin: (cell_pixels / 3).max(MIN_MARGIN),
            ..Surround::default()
        };
        if animation.ending != RouteEnd::NoRoute {
            surround.min_width = caption::width(animation);
            surround.caption_height = caption::HEIGHT;
        }
        let hazard = Hazard::of(animation.words);
        Self::new(animation.level, hazard, cell_pixels, surround, meter)
    }

    /// A stage that is exactly as large as the board.
    pub(super) fn for_board_alone(
        level: &Level,
        cell_pixels: i32,
        meter: &mut Meter<'_>,
    ) -> Metered<Self> {
        Self::new(
            level,
            Hazard::Water,
            cell_pixels,
            Surround::default(),
            meter,
        )
    }

    fn new(
        level: &Level,
        hazard: Hazard,
        cell_pixels: i32,
        surround: Surround,
        meter: &mut Meter<'_>,
    ) -> Metered<Self> {
        let margin = surround.margin;
        let board_width = signed(level.cols()) * cell_pixels;
        let board_height = signed(level.rows()) * cell_pixels;
        let width = (board_width + 2 * margin).max(surround.min_width);
        let margin_bottom = board_height + 2 * margin;
        let height = margin_bottom + surround.caption_height;
        let board = Rect::new((width - board_width) / 2, margin, board_width, board_height);

        let pixels = (width.unsigned_abs() as usize).saturating_mul(height.unsigned_abs() as usize);
        meter.charge(pixels.saturating_mul(BYTES_PER_PIXEL))?;

        let mut background = Canvas::new(width, height);
        background.fill(Colour::PAPER, Rect::new(0, 0, width, height));
        // The border is drawn in the margin, so without a margin there is no border.
        if margin > 0 {
            background.fill(Colour::of_rim(level), board.grown(RIM));
        }
        Ok(Self {
            cell_pixels,
            board,
            painter: Painter::new(hazard),
            background,
            painted_tiles: vec![None; level.rows() * level.cols()],
            margin_bottom,
        })
    }

    /// The square of pixels for a sprite that is centred on a cell. `at` is the cell's top left
    /// corner. Both `at` and the sprite's `size` are in board units.
    pub(super) fn place(&self, at: Point, size: i32) -> Placement {
        let to_pixels = |length: i32| (length * self.cell_pixels).div_euclid(CELL);
        let size = to_pixels(size);
        let inset = (self.cell_pixels - size) / 2;
        let on_board = Point::new(to_pixels(at.x) + inset, to_pixels(at.y) + inset);
        Placement {
            top_left: self.board.top_left().plus(on_board),
            size,
        }
    }

    /// Draws `scene` on a new canvas, without a caption.
    pub(super) fn draw(&mut self, scene: &Scene) -> Canvas {
        self.update_background(scene);
        let mut canvas = self.background.clone();

        if let Some(jump) = scene.jump {
            for at in jump.dots() {
                self.put(&mut canvas, Sprite::JumpDot, at, CELL);
            }
        }
        for piece in &scene.pieces {
            let at = piece.at.towards(Move::Up, piece.lift);
            self.put(&mut canvas, Sprite::of_piece(piece), at, piece.size);
        }
        for &start in &scene.blocks {
            let at = Point::of(start).towards(Move::Down, scene.fallen);
            // The blocks are in reading order, so the rest have fallen off the board too.
            if at.y >= scene.bounds().bottom() {
                break;
            }
            self.put(&mut canvas, Sprite::Block, at, CELL);
        }
        if let Some(pos) = scene.mark {
            self.put(&mut canvas, Sprite::Mark, Point::of(pos), CELL);
        }
        canvas
    }

    /// Repaints the tiles that differ from those of the previous scene.
    fn update_background(&mut self, scene: &Scene) {
        for (index, (pos, tile)) in scene.placed_tiles().enumerate() {
            if self.painted_tiles[index] != Some(tile) {
                self.painted_tiles[index] = Some(tile);
                let place = self.place(Point::of(pos), CELL);
                self.painter
                    .draw(&mut self.background, Sprite::Tile(tile), place);
            }
        }
    }

    /// Draws a sprite over the tiles. A block disappears behind the lower edge of the board. Other
    /// sprites may reach into the margin, but not into the caption.
    fn put(&mut self, canvas: &mut Canvas, sprite: Sprite, at: Point, size: i32) {
        let clip_row = if sprite == Sprite::Block {
            self.board.bottom()
        } else {
            self.margin_bottom
        };
        let place = self.place(at, size);
        self.painter.draw_clipped(canvas, sprite, place, clip_row);
    }
}
