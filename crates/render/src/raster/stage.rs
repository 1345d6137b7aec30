//! Draws scenes as pixels: the board, and under it the move, what the hero has and the ending.

use super::canvas::{Canvas, Painter};
use crate::animation::{Animation, CELL, Point, RouteEnd, Scene, SceneTile, units};
use crate::art::{Colour, Hazard, Sprite};
use talchul_core::base::budget::{Meter, Metered};
use talchul_core::level::{Goal, Level};
use talchul_core::rules::{Game, Move};

/// The height of the caption, and the distance between its characters, in pixels.
const CAPTION: i32 = 28;
const PITCH: i32 = 13;

/// Red, green and blue for each pixel, in reading order.
#[derive(Clone, Debug)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub rgb: Vec<u8>,
}

impl Image {
    /// The board as `game` stands, with nothing round it, at `cell` pixels to a cell's side.
    ///
    /// # Errors
    ///
    /// If it would take more than a gibibyte.
    pub fn of(game: &Game<'_>, cell: u8) -> Metered<Self> {
        let (meter, level) = (&mut Meter::new(1 << 30, None), game.level());
        let [height, width] = [level.rows(), level.cols()].map(|cells| cells * usize::from(cell));
        meter.charge(height.saturating_mul(width).saturating_mul(3))?;
        let mut stage = Stage::new(level, Hazard::Water, cell.into(), (0, 0, 0), meter)?;
        let canvas = stage.draw(&Scene::of(game, meter)?);
        let (palette, _) = stage.painter.palette().as_chunks::<3>();
        let rgb = canvas
            .pixels
            .iter()
            .flat_map(|&index| palette[usize::from(index)])
            .collect();
        Ok(Self { width, height, rgb })
    }
}

/// A canvas with a board on it.
pub(super) struct Stage {
    /// The pixels in a cell's side.
    pub(super) cell: i32,
    /// The board's left, top, width and height.
    pub(super) board: [i32; 4],
    pub(super) painter: Painter,
    /// The paper and the tiles, and which tiles those are.
    pub(super) background: Canvas,
    tiles: Vec<Option<SceneTile>>,
    /// The first row of the caption.
    bottom: i32,
}

impl Stage {
    /// With a margin, and room for a caption unless only the level is shown.
    pub(super) fn for_animation(
        animation: &Animation<'_>,
        cell: i32,
        meter: &mut Meter<'_>,
    ) -> Metered<Self> {
        let extras: i32 = extras(animation, &animation.opening, 0)
            .iter()
            .map(|it| it.1)
            .sum();
        let (width, caption) = if animation.ending == RouteEnd::Untold {
            (0, 0)
        } else {
            (24 * PITCH + extras, CAPTION)
        };
        Self::new(
            animation.level,
            Hazard::of(animation.words),
            cell,
            ((cell / 3).max(10), width, caption),
            meter,
        )
    }

    fn new(
        level: &Level,
        hazard: Hazard,
        cell: i32,
        (margin, least_width, caption): (i32, i32, i32),
        meter: &mut Meter<'_>,
    ) -> Metered<Self> {
        let [down, across] = [level.rows(), level.cols()].map(|cells| units(cells) / CELL * cell);
        let (width, bottom) = ((across + 2 * margin).max(least_width), down + 2 * margin);
        let board = [(width - across) / 2, margin, across, down];
        // Three canvases, the difference of two and its encoding.
        meter.charge(
            (width.unsigned_abs() as usize)
                .saturating_mul(5 * (bottom + caption).unsigned_abs() as usize),
        )?;
        let mut background = Canvas::new(width, bottom + caption);
        background.fill(Colour::PAPER, [0, 0, width, bottom + caption]);
        if margin > 0 {
            background.fill(
                Colour::of_rim(level),
                [board[0] - 3, margin - 3, across + 6, down + 6],
            );
        }
        let tiles = vec![None; level.rows() * level.cols()];
        Ok(Self {
            cell,
            board,
            painter: Painter::new(hazard),
            background,
            tiles,
            bottom,
        })
    }

    /// Where on the canvas a sprite goes that is `size` across and centred in the cell at `at`.
    pub(super) fn place(&self, at: Point, size: i32) -> (Point, i32) {
        let pixels = |length: i32| (length * self.cell).div_euclid(CELL);
        let inset = (self.cell - pixels(size)) / 2;
        let [x, y] = [self.board[0] + pixels(at.x), self.board[1] + pixels(at.y)];
        (
            Point {
                x: x + inset,
                y: y + inset,
            },
            pixels(size),
        )
    }

    pub(super) fn draw(&mut self, scene: &Scene) -> Canvas {
        let clip_row = self.board[1] + self.board[3];
        for (index, (pos, tile)) in scene.placed_tiles().enumerate() {
            if self.tiles[index].replace(tile) != Some(tile) {
                let place = self.place(Point::of(pos), CELL);
                self.painter
                    .draw(&mut self.background, Sprite::Tile(tile), place, clip_row);
            }
        }
        let mut canvas = self.background.clone();
        let dots = scene
            .jump
            .iter()
            .flat_map(|jump| jump.dots())
            .map(|at| (Sprite::Dot, at, CELL));
        let pieces = scene.pieces.iter().map(|piece| {
            (
                Sprite::of(piece),
                piece.at.towards(Move::Up, piece.lift),
                piece.size,
            )
        });
        let blocks = scene.blocks.iter().map(|&start| Point::of(start));
        let blocks = blocks.map(|at| Point {
            y: at.y + scene.fallen,
            ..at
        });
        let blocks = blocks.take_while(|at| at.y < units(scene.rows));
        let mark = scene.mark.map(|pos| (Sprite::Mark, Point::of(pos), CELL));
        for (sprite, at, size) in dots
            .chain(pieces)
            .chain(blocks.map(|at| (Sprite::Block, at, CELL)))
            .chain(mark)
        {
            let place = self.place(at, size);
            let clip_row = if sprite == Sprite::Block {
                clip_row
            } else {
                self.bottom
            };
            self.painter.draw(&mut canvas, sprite, place, clip_row);
        }
        canvas
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn caption(
        &mut self,
        canvas: &mut Canvas,
        animation: &Animation<'_>,
        scene: &Scene,
        moves: usize,
    ) {
        let height = canvas.height;
        let (margin, y) = (self.board[1], height - CAPTION - self.board[1] / 2 + 2);
        let ending = match animation.ending {
            RouteEnd::Untold => return,
            _ if moves < animation.moves() => "",
            RouteEnd::Won => match animation.level.settings().goal {
                Goal::Keys => "COLLECTED",
                Goal::Flood => "DONE",
                Goal::Exit | Goal::Edge | Goal::Stop => "ESCAPED",
                _ => unreachable!("every variant has an arm above"),
            },
            RouteEnd::Lost(_) => "LOST",
            RouteEnd::Refused(_) => "BLOCKED",
            RouteEnd::Unfinished => "UNFINISHED",
            RouteEnd::NoEscape { .. } => "NO ESCAPE",
        };
        let mut right = canvas.width - margin - CAPTION + PITCH * 3 / 4;
        for symbol in ending.chars().rev() {
            let place = (Point { x: right, y }, CAPTION);
            self.painter
                .draw(canvas, Sprite::Glyph(symbol), place, height);
            right -= PITCH;
        }
        let total = animation.moves().to_string();
        let count = format!("{moves:>0$}/{total} ", total.len());
        let keys = scene
            .keys
            .letters()
            .map(|letter| (Sprite::Key(letter), CAPTION));
        let mut x = margin - PITCH * 3 / 4;
        for (sprite, pitch) in glyphs(&count)
            .chain(extras(animation, scene, moves))
            .chain(keys)
        {
            if x + pitch <= right + PITCH {
                self.painter
                    .draw(canvas, sprite, (Point { x, y }, CAPTION), height);
            }
            x += pitch;
        }
    }
}

fn glyphs(text: &str) -> impl Iterator<Item = (Sprite, i32)> {
    text.chars().map(|symbol| (Sprite::Glyph(symbol), PITCH))
}

/// What a caption adds for climbs and jumps, with each sprite's pitch. Its width never changes.
fn extras(animation: &Animation<'_>, scene: &Scene, moves: usize) -> Vec<(Sprite, i32)> {
    let mut extras = Vec::new();
    if animation.has_jumps() {
        let name = animation.frames[..moves]
            .last()
            .map_or("", |frame| frame.step.name());
        extras.extend(glyphs(&format!("{name:4}")));
    }
    for ((allowance, left), (_, all)) in scene.allowances().zip(animation.opening.allowances()) {
        extras.push((Sprite::of_allowance(allowance), CAPTION - 4));
        extras.extend(glyphs(&format!("{left:<0$} ", all.to_string().len())));
    }
    extras
}
