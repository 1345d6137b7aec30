//! What is drawn at one moment, and the frames that change it.
//!
//! Lengths and times share a unit: a piece rolls one unit a tick, so a cell takes [`CELL`] ticks.

use crate::level::{KeySet, Letter, Pos};
use crate::rules::Move;

/// The side of a cell, and the ticks that a piece takes to cross it.
pub(crate) const CELL: i32 = 64;

/// A count of cells, as a length or a time.
pub(crate) fn units(cells: usize) -> i32 {
    i32::try_from(cells).map_or(i32::MAX, |cells| cells.saturating_mul(CELL))
}

/// Right and down from the board's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Point {
    /// The top left corner of a cell.
    pub(crate) fn of(pos: Pos) -> Self {
        Self { x: units(pos.col()), y: units(pos.row()) }
    }

    pub(crate) fn towards(self, step: Move, length: i32) -> Self {
        let (down, right) = step.offset();
        Self { x: self.x + i32::from(right) * length, y: self.y + i32::from(down) * length }
    }

    /// The cell that this is in, unless it is above or left of the board.
    pub(crate) fn cell(self) -> Option<Pos> {
        let index = |length: i32| usize::try_from(length.div_euclid(CELL)).ok();
        Some(Pos::new(index(self.y)?, index(self.x)?))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Ground {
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
pub(crate) struct SceneTile {
    pub(crate) ground: Ground,
    pub(crate) wet: bool,
    /// A hero has been here.
    pub(crate) visited: bool,
    /// A hero could get here. Only a level with no escape shows that.
    pub(crate) in_reach: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) is_hero: bool,
    pub(crate) at: Point,
    /// Shrinks from [`CELL`] to 0 as it leaves.
    pub(crate) size: i32,
}

/// One piece's movement in a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    /// Its place in [`Scene::pieces`].
    pub(crate) piece: usize,
    pub(crate) from: Point,
    pub(crate) length: i32,
    pub(crate) leaves: bool,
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
pub(crate) struct Frame {
    pub(crate) step: Move,
    pub(crate) slides: Vec<Slide>,
    /// In the order of their ticks.
    pub(crate) changes: Vec<Change>,
    /// How far the blocks have fallen, before and after.
    pub(crate) fallen: [i32; 2],
    pub(crate) keys: KeySet,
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

    /// When the last piece stops.
    pub(crate) fn slide_ticks(&self) -> i32 {
        self.slides.iter().map(|slide| slide.length).fold(CELL, i32::max)
    }

    pub(crate) fn ticks(&self) -> i32 {
        let more = self.fallen[0] != self.fallen[1] || self.slides.iter().any(|slide| slide.leaves);
        self.slide_ticks() + if more { CELL } else { 0 }
    }

    /// How long the frame lasts on screen. Long rolls speed up.
    pub(crate) fn millis(&self) -> u32 {
        (100 + 60 * (self.ticks() / CELL).unsigned_abs()).min(700)
    }
}

/// Everything that is drawn at one moment.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// In reading order.
    pub(crate) tiles: Vec<SceneTile>,
    pub(crate) pieces: Vec<Piece>,
    /// Where the blocks started, in reading order.
    pub(crate) blocks: Vec<Pos>,
    pub(crate) fallen: i32,
    pub(crate) keys: KeySet,
    pub(crate) mark: Option<Pos>,
}

impl Scene {
    /// The bytes that a clone takes.
    pub(super) fn memory(&self) -> usize {
        size_of_val(&*self.tiles) + size_of_val(&*self.blocks)
    }

    pub(crate) fn tile(&self, pos: Pos) -> SceneTile {
        self.tiles[pos.row() * self.cols + pos.col()]
    }

    pub(crate) fn placed_tiles(&self) -> impl Iterator<Item = (Pos, SceneTile)> {
        let place = |index| Pos::new(index / self.cols, index % self.cols);
        self.tiles.iter().enumerate().map(move |(index, &tile)| (place(index), tile))
    }

    /// Moves on to `tick` ticks into `frame`, from its start or from earlier in it.
    pub(crate) fn advance(&mut self, frame: &Frame, tick: i32) {
        for slide in &frame.slides {
            let piece = &mut self.pieces[slide.piece];
            piece.at = slide.from.towards(frame.step, tick.min(slide.length));
            if slide.leaves {
                piece.size = (slide.length + CELL - tick).clamp(0, CELL);
            }
        }
        for change in frame.changes.iter().take_while(|change| change.tick <= tick) {
            self.tiles[change.pos.row() * self.cols + change.pos.col()] = change.tile;
        }
        let [before, after] = frame.fallen;
        self.fallen = (before + tick - frame.slide_ticks()).clamp(before, after);
        if tick >= frame.ticks() {
            (self.keys, self.mark) = (frame.keys, frame.mark);
        }
    }

    pub(crate) fn finish(&mut self, frame: &Frame) {
        self.advance(frame, frame.ticks());
    }
}
