//! An animation as an animated GIF: the board, and under it the move, what the hero has and the ending.
//!
//! Each picture holds only the pixels that changed. Small boards get pictures between the moves,
//! so that pieces glide; large ones step, which keeps the file small.

mod canvas;

use canvas::{Canvas, Painter, difference};

use super::animation::{Animation, CELL, Frame, Point, RouteEnd, Scene, SceneTile, units};
use super::art::{Colour, Sprite};
use crate::base::budget::{Meter, Metered, Shortage};
use crate::level::Goal;
use crate::report::text::safe;
use crate::rules::Move;

/// The height of the caption, and the distance between its characters, in pixels.
const CAPTION: i32 = 28;
const PITCH: i32 = 13;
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

pub(super) fn draw(animation: &Animation<'_>, meter: &mut Meter<'_>) -> Metered<Vec<u8>> {
    let mut writer = GifWriter::new(animation, meter)?;
    let mut scene = animation.opening.clone();
    let glides = |frame: &Frame| (frame.millis() / 10).div_ceil(GLIDE);
    let pictures: usize = animation.frames.iter().map(|frame| glides(frame) as usize).sum();
    let is_smooth = writer.cell >= LEAST_GLIDING_CELL
        && pictures.saturating_mul(writer.background.pixels.len()) <= GLIDE_PIXELS;

    writer.add_picture(&scene, 0, if animation.moves() == 0 { CLOSING } else { OPENING }, meter)?;
    for (frame, number) in animation.frames.iter().zip(1..) {
        let between = if is_smooth { glides(frame).cast_signed() } else { 1 };
        for picture in 1..between {
            scene.advance(frame, frame.ticks() * picture / between);
            writer.add_picture(&scene, number - 1, GLIDE, meter)?;
        }
        scene.finish(frame);
        // A walk flows on, but the eye needs a rest after a roll or a fall.
        let rest = if frame.ticks() > CELL { 4 * GLIDE } else { GLIDE };
        let rest = if is_smooth { rest } else { frame.millis() / 15 };
        writer.add_picture(
            &scene,
            number,
            if number == animation.moves() { CLOSING } else { rest },
            meter,
        )?;
    }
    // The capacity bounds the size, so only allocation can fail.
    writer.encode().map_err(|_| Shortage::SystemMemory)
}

fn glyphs(text: &str) -> impl Iterator<Item = (Sprite, i32)> {
    text.chars().map(|symbol| (Sprite::Glyph(symbol), PITCH))
}

/// What a caption adds for climbs and jumps, with each sprite's pitch. Its width never changes.
fn extras(animation: &Animation<'_>, scene: &Scene, moves: usize) -> Vec<(Sprite, i32)> {
    let mut extras = Vec::new();
    if animation.has_jumps() {
        let name = animation.frames[..moves].last().map_or("", |frame| frame.step.name());
        extras.extend(glyphs(&format!("{name:4}")));
    }
    for ((allowance, left), (_, all)) in scene.allowances().zip(animation.opening.allowances()) {
        extras.push((Sprite::of_allowance(allowance), CAPTION - 4));
        extras.extend(glyphs(&format!("{left:<0$} ", all.to_string().len())));
    }
    extras
}

/// Draws scenes, and keeps what each changed until the palette is complete.
struct GifWriter<'a> {
    animation: &'a Animation<'a>,
    /// The pixels in a cell's side.
    cell: i32,
    /// The board's left, top, width and height.
    board: [i32; 4],
    painter: Painter,
    /// The background and the tiles, and which tiles those are.
    background: Canvas,
    tiles: Vec<Option<SceneTile>>,
    last: Canvas,
    pictures: Vec<gif::Frame<'static>>,
}

impl<'a> GifWriter<'a> {
    fn new(animation: &'a Animation<'a>, meter: &mut Meter<'_>) -> Metered<Self> {
        let (rows, cols) =
            (units(animation.opening.rows) / CELL, units(animation.opening.cols) / CELL);
        let drops: usize =
            animation.level.blocks().map(|at| animation.level.rows() - at.row()).sum();
        let legible = (800 / rows.max(cols)).min(if drops > MANY_DROPS { 12 } else { 16 });
        // A multiple of 4 keeps the walls' faces on whole pixels.
        let cell = ((760 / cols).min(560 / rows).max(legible) / 4 * 4).clamp(4, 48);
        let margin = (cell / 3).max(10);
        let extras: i32 = extras(animation, &animation.opening, 0).iter().map(|it| it.1).sum();
        let width = (cols * cell + 2 * margin).max(24 * PITCH + extras);
        let board = [(width - cols * cell) / 2, margin, cols * cell, rows * cell];
        let blank = Canvas::new(width, rows * cell + 2 * margin + CAPTION);
        // Three canvases, the difference of two and its encoding.
        meter.charge(5 * blank.pixels.len())?;
        let mut background = blank.clone();
        background.fill(Colour::PAPER, [0, 0, blank.width, blank.height]);
        let rim = if animation.level.settings().goal == Goal::Edge {
            Colour::EXIT
        } else {
            Colour::WALL_FACE
        };
        background.fill(rim, [board[0] - 3, board[1] - 3, board[2] + 6, board[3] + 6]);
        let (tiles, pictures) = (vec![None; animation.opening.tiles.len()], Vec::new());
        Ok(Self {
            animation,
            cell,
            board,
            painter: Painter::new(),
            background,
            tiles,
            last: blank,
            pictures,
        })
    }

    /// Where on the canvas a sprite goes that is `size` across and centred in the cell at `at`.
    fn place(&self, at: Point, size: i32) -> (Point, i32) {
        let pixels = |length: i32| (length * self.cell).div_euclid(CELL);
        let inset = (self.cell - pixels(size)) / 2;
        let [x, y] = [self.board[0] + pixels(at.x), self.board[1] + pixels(at.y)];
        (Point { x: x + inset, y: y + inset }, pixels(size))
    }

    fn add_picture(
        &mut self,
        scene: &Scene,
        moves: usize,
        delay: u32,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let clip_row = self.board[1] + self.board[3];
        for (index, (pos, tile)) in scene.placed_tiles().enumerate() {
            if self.tiles[index].replace(tile) != Some(tile) {
                let place = self.place(Point::of(pos), CELL);
                self.painter.draw(&mut self.background, Sprite::Tile(tile), place, clip_row);
            }
        }
        let mut canvas = self.background.clone();
        let dots = scene.jump.iter().flat_map(|jump| jump.dots()).map(|at| (Sprite::Dot, at, CELL));
        let pieces = scene
            .pieces
            .iter()
            .map(|piece| (Sprite::of(piece), piece.at.towards(Move::Up, piece.lift), piece.size));
        let blocks = scene.blocks.iter().map(|&start| Point::of(start));
        let blocks = blocks.map(|at| Point { y: at.y + scene.fallen, ..at });
        let blocks = blocks.take_while(|at| at.y < units(scene.rows));
        let mark = scene.mark.map(|pos| (Sprite::Mark, Point::of(pos), CELL));
        for (sprite, at, size) in
            dots.chain(pieces).chain(blocks.map(|at| (Sprite::Block, at, CELL))).chain(mark)
        {
            let place = self.place(at, size);
            let clip_row = if sprite == Sprite::Block { clip_row } else { canvas.height - CAPTION };
            self.painter.draw(&mut canvas, sprite, place, clip_row);
        }
        self.caption(&mut canvas, scene, moves);

        // On a large board, one box round the hero and the caption would be mostly empty.
        let is_large = self.cell < LEAST_GLIDING_CELL && !self.pictures.is_empty();
        let cut = if is_large { clip_row + 3 } else { 0 };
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

    fn caption(&mut self, canvas: &mut Canvas, scene: &Scene, moves: usize) {
        let (animation, height) = (self.animation, canvas.height);
        let (margin, y) = (self.board[1], height - CAPTION - self.board[1] / 2 + 2);
        let ending = match animation.ending {
            _ if moves < animation.moves() => "",
            RouteEnd::Won if animation.level.settings().goal == Goal::Keys => "COLLECTED",
            RouteEnd::Won => "ESCAPED",
            RouteEnd::Lost(_) => "LOST",
            RouteEnd::Refused(_) => "BLOCKED",
            RouteEnd::Unfinished => "UNFINISHED",
            RouteEnd::NoEscape { .. } => "NO ESCAPE",
        };
        let mut right = canvas.width - margin - CAPTION + PITCH * 3 / 4;
        for symbol in ending.chars().rev() {
            let place = (Point { x: right, y }, CAPTION);
            self.painter.draw(canvas, Sprite::Glyph(symbol), place, height);
            right -= PITCH;
        }
        let total = animation.moves().to_string();
        let count = format!("{moves:>0$}/{total} ", total.len());
        let keys = scene.keys.letters().map(|letter| (Sprite::Key(letter), CAPTION));
        let mut x = margin - PITCH * 3 / 4;
        for (sprite, pitch) in glyphs(&count).chain(extras(animation, scene, moves)).chain(keys) {
            if x + pitch <= right + PITCH {
                self.painter.draw(canvas, sprite, (Point { x, y }, CAPTION), height);
            }
            x += pitch;
        }
    }

    fn encode(self) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let (width, height) = (self.last.width.try_into()?, self.last.height.try_into()?);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, self.painter.palette())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // Drawing a title would take a font for every script, so it goes in as a comment.
        if let Some(title) = self.animation.level.title().filter(|title| !title.is_empty()) {
            let comment = gif::Extension::Comment.into();
            encoder.write_raw_extension(comment, &[safe(title).as_bytes()])?;
        }
        for picture in &self.pictures {
            encoder.write_lzw_pre_encoded_frame(picture)?;
        }
        Ok(encoder.into_inner()?)
    }
}
