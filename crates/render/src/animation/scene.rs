//! What is drawn at one moment, and the frames that change it.
//!
//! Lengths and times share a unit: a piece rolls one unit a tick, so a cell takes [`CELL`] ticks.

use talchul_core::level::{KeySet, Letter, Pos};
use talchul_core::rules::Move;
use talchul_report::Lang;

/// The side of a cell, and the ticks that a piece takes to cross it.
pub const CELL: i32 = 64;

/// The ticks of a jump.
const FLIGHT: i32 = 3 * CELL;
/// How far above its cell a piece is drawn when it stands on a wall.
pub(super) const WALL_HEIGHT: i32 = 20;

/// Rises from 0 to `height` and falls back, as `part` goes from 0 to `whole`.
fn parabola(height: i32, part: i32, whole: i32) -> i32 {
    4 * height * part * (whole - part) / (whole * whole)
}

/// A count of cells, as a length or a time.
pub fn units(cells: usize) -> i32 {
    i32::try_from(cells).map_or(i32::MAX, |cells| cells.saturating_mul(CELL))
}

/// Right and down from the board's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Point {
    /// The top left corner of a cell.
    pub fn of(pos: Pos) -> Self {
        Self {
            x: units(pos.col()),
            y: units(pos.row()),
        }
    }

    pub fn towards(self, step: Move, length: i32) -> Self {
        let (down, right) = step.offset();
        Self {
            x: self.x + i32::from(right) * length,
            y: self.y + i32::from(down) * length,
        }
    }

    /// Where `jump` from here is after `part` of `whole`, on an arc that bows upwards.
    pub(crate) fn on_arc(self, jump: Move, part: i32, whole: i32) -> Self {
        let (down, right) = jump.offset();
        let Self { x, y } = self.towards(jump, CELL * part / whole);
        let bow = parabola(CELL / 5, part, whole);
        Self {
            x: x + i32::from(down * right.signum()) * bow,
            y: y - i32::from(right.abs()) * bow,
        }
    }

    /// The cell that this is in, unless it is above or left of the board.
    pub fn cell(self) -> Option<Pos> {
        let index = |length: i32| usize::try_from(length.div_euclid(CELL)).ok();
        Some(Pos::new(index(self.y)?, index(self.x)?))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ground {
    Floor,
    /// A wall shows its face where no wall is below it.
    Wall {
        face: bool,
    },
    Exit,
    Key(Letter),
    Door(Letter),
    OpenDoor(Letter),
}

/// One cell, under the pieces and the blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SceneTile {
    pub ground: Ground,
    pub wet: bool,
    /// A hero has been here.
    pub visited: bool,
    /// A hero could get here. Only a level with no escape shows that.
    pub in_reach: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub is_hero: bool,
    pub at: Point,
    /// Shrinks from [`CELL`] to 0 as it leaves, and is more in the air.
    pub size: i32,
    /// How far above `at` it is drawn.
    pub lift: i32,
}

/// What a level lets the hero do only so many times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowance {
    Climbs,
    Jumps,
}

impl Allowance {
    /// What a count of those that are left is called.
    pub fn label(self, lang: Lang) -> &'static str {
        [["Climbs left", "Jumps left"], ["남은 벽 통과", "남은 점프"]][lang as usize][self as usize]
    }
}

/// A jump, and how much of it has been flown.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub from: Point,
    step: Move,
    ticks: i32,
}

impl Jump {
    /// The corners of the cell-sized sprites that dot its arc.
    pub(crate) fn dots(self) -> impl Iterator<Item = Point> {
        let ticks = (1..8)
            .map(|dot| dot * FLIGHT / 8)
            .take_while(move |&tick| tick < self.ticks);
        ticks.map(move |tick| self.from.on_arc(self.step, tick, FLIGHT))
    }
}

/// One piece's movement in a frame.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    /// Its place in [`Scene::pieces`].
    pub(crate) piece: usize,
    pub(crate) from: Point,
    pub(crate) length: i32,
    pub(crate) leaves: bool,
    /// The piece's [`Piece::lift`], before and after.
    pub(crate) lift: [i32; 2],
}

impl Slide {
    /// How long it takes.
    pub(crate) fn ticks(&self, step: Move) -> i32 {
        if step.is_jump() { FLIGHT } else { self.length }
    }
}

/// A tile's new look, so many ticks into a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) tick: i32,
    pub(crate) pos: Pos,
    pub(crate) tile: SceneTile,
}

/// What one move changes. The pieces slide first, and then the world moves.
#[derive(Clone, Debug)]
pub struct Frame {
    pub step: Move,
    pub(crate) slides: Vec<Slide>,
    /// In the order of their ticks.
    pub(crate) changes: Vec<Change>,
    /// How far the blocks have fallen, before and after.
    pub(crate) fallen: [i32; 2],
    pub(crate) keys: KeySet,
    /// As [`Scene::left`], after the move.
    pub(crate) left: [Option<u16>; 2],
    /// Where the move went wrong.
    pub(crate) mark: Option<Pos>,
}

impl Frame {
    /// The bytes that it has on the heap, with the allocator's own.
    pub(super) fn memory(&self) -> usize {
        self.slides.capacity() * size_of::<Slide>()
            + self.changes.capacity() * size_of::<Change>()
            + 32
    }

    /// The whole of its jump, if one is made.
    pub(crate) fn jump(&self) -> Option<Jump> {
        let slide = self.slides.first().filter(|_| self.step.is_jump())?;
        Some(Jump {
            from: slide.from,
            step: self.step,
            ticks: FLIGHT,
        })
    }

    /// When the last piece stops.
    pub(crate) fn slide_ticks(&self) -> i32 {
        self.slides
            .iter()
            .map(|slide| slide.ticks(self.step))
            .fold(CELL, i32::max)
    }

    pub fn ticks(&self) -> i32 {
        let more = self.fallen[0] != self.fallen[1] || self.slides.iter().any(|slide| slide.leaves);
        self.slide_ticks() + if more { CELL } else { 0 }
    }

    /// How long the frame lasts on screen. Long rolls speed up.
    pub fn millis(&self) -> u32 {
        (100 + 60 * (self.ticks() / CELL).unsigned_abs()).min(700)
    }
}

/// Everything that is drawn at one moment.
#[derive(Clone, Debug)]
pub struct Scene {
    pub rows: usize,
    pub cols: usize,
    /// In reading order.
    pub(crate) tiles: Vec<SceneTile>,
    pub pieces: Vec<Piece>,
    /// Where the blocks started, in reading order.
    pub blocks: Vec<Pos>,
    pub fallen: i32,
    pub keys: KeySet,
    /// What is left of each [`Allowance`], if the level has it.
    pub(crate) left: [Option<u16>; 2],
    /// The latest move, if it is a jump.
    pub jump: Option<Jump>,
    pub mark: Option<Pos>,
}

impl Scene {
    /// The bytes that a clone takes.
    pub(super) fn memory(&self) -> usize {
        size_of_val(&*self.tiles) + size_of_val(&*self.blocks)
    }

    pub fn tile(&self, pos: Pos) -> SceneTile {
        self.tiles[pos.row() * self.cols + pos.col()]
    }

    pub(crate) fn placed_tiles(&self) -> impl Iterator<Item = (Pos, SceneTile)> {
        let place = |index| Pos::new(index / self.cols, index % self.cols);
        self.tiles
            .iter()
            .enumerate()
            .map(move |(index, &tile)| (place(index), tile))
    }

    /// The level's allowances, and what is left of each.
    pub fn allowances(&self) -> impl Iterator<Item = (Allowance, u16)> + use<> {
        let all = [Allowance::Climbs, Allowance::Jumps]
            .into_iter()
            .zip(self.left);
        all.filter_map(|(allowance, left)| Some((allowance, left?)))
    }

    /// Moves on to `tick` ticks into `frame`, from its start or from earlier in it.
    pub fn advance(&mut self, frame: &Frame, tick: i32) {
        for slide in &frame.slides {
            let piece = &mut self.pieces[slide.piece];
            let (whole, [before, after]) = (slide.ticks(frame.step), slide.lift);
            let part = tick.min(whole);
            piece.lift = before + (after - before) * part / whole;
            piece.size = if slide.leaves {
                (whole + CELL - tick).clamp(0, CELL)
            } else {
                CELL
            };
            if frame.step.is_jump() {
                piece.at = slide.from.on_arc(frame.step, part, whole);
                piece.size += parabola(CELL / 2, part, whole);
            } else {
                piece.at = slide.from.towards(frame.step, part);
            }
        }
        self.jump = frame.jump().map(|jump| Jump {
            ticks: tick,
            ..jump
        });
        for change in frame
            .changes
            .iter()
            .take_while(|change| change.tick <= tick)
        {
            self.tiles[change.pos.row() * self.cols + change.pos.col()] = change.tile;
        }
        let [before, after] = frame.fallen;
        self.fallen = (before + tick - frame.slide_ticks()).clamp(before, after);
        if tick >= frame.ticks() {
            (self.keys, self.left, self.mark) = (frame.keys, frame.left, frame.mark);
        }
    }

    pub fn finish(&mut self, frame: &Frame) {
        self.advance(frame, frame.ticks());
    }
}
