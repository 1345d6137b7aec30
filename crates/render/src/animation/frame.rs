//! A frame, which is the animation of one move: what the move changes, and when.
//!
//! A frame has two phases. First the pieces slide, all at once. Then the world moves: blocks fall
//! by a row, and a piece that leaves the board shrinks away. Water arrives at the very end.
//!
//! Times are in ticks, and lengths in board units. A piece moves one unit in a tick, and a cell is
//! [`CELL`] units wide.

use talchul_core::level::{KeySet, Pos};
use talchul_core::rules::Move;

use super::geometry::{CELL, Point};
use super::scene::{Remaining, SceneTile};

/// The ticks that a jump takes.
const JUMP_TICKS: i32 = 3 * CELL;

/// The arc of a jump is divided into this number of equal parts, with a dot between each two.
const ARC_PARTS: i32 = 8;

/// What the allocator is assumed to add to the heap memory of a frame, in bytes.
const ALLOCATOR_OVERHEAD: usize = 32;

/// A length at the start and at the end of a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transition {
    pub(crate) before: i32,
    pub(crate) after: i32,
}

/// A knight's jump, and how far the piece has come along it.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    /// The top left corner of the cell in which the jump starts.
    pub from: Point,
    /// Which of the eight jumps it is.
    pub(super) step: Move,
    /// The ticks since the jump started.
    pub(super) ticks: i32,
}

impl Jump {
    /// The dots on the part of the arc that the piece has passed. Each is given as the top left
    /// corner of a sprite the size of a cell.
    pub(crate) fn dots(self) -> impl Iterator<Item = Point> {
        (1..ARC_PARTS)
            .map(|dot| dot * JUMP_TICKS / ARC_PARTS)
            .take_while(move |&tick| tick < self.ticks)
            .map(move |tick| self.from.on_arc(self.step, tick, JUMP_TICKS))
    }
}

/// One piece's movement in a frame. Its direction is the frame's move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    /// The piece's index in [`Scene::pieces`](super::Scene::pieces).
    pub(crate) piece: usize,
    /// The top left corner of the cell in which the slide starts.
    pub(crate) from: Point,
    /// [`CELL`] for each step that the piece makes.
    pub(crate) length: i32,
    /// Whether the piece leaves the board, through an exit or over the edge.
    pub(crate) leaves: bool,
    /// The piece's [height above its cell](super::Piece::lift), which changes when the piece steps
    /// onto a wall or off one.
    pub(crate) lift: Transition,
}

impl Slide {
    /// The ticks that the slide takes, if the frame's move is `step`.
    pub(crate) fn ticks(&self, step: Move) -> i32 {
        if step.is_jump() {
            JUMP_TICKS
        } else {
            self.length
        }
    }

    /// Where the slide ends, if the frame's move is `step`.
    pub(crate) fn end(&self, step: Move) -> Point {
        self.from.towards(step, self.length)
    }
}

/// A tile that gets a new look during a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileChange {
    /// When the tile changes, counted from the start of the frame.
    pub(crate) tick: i32,
    pub(crate) pos: Pos,
    pub(crate) tile: SceneTile,
}

/// Everything that one move changes in a [`Scene`](super::Scene).
#[derive(Clone, Debug)]
pub struct Frame {
    /// The move.
    pub step: Move,
    /// A slide for each piece that moves.
    pub(crate) slides: Vec<Slide>,
    /// The tiles that change, in the order of their ticks.
    pub(crate) changes: Vec<TileChange>,
    /// How far the blocks have fallen since the start of the game.
    pub(crate) fallen: Transition,
    /// The keys that are held after the move.
    pub(crate) keys: KeySet,
    /// The climbs and jumps that are left after the move.
    pub(crate) remaining: Remaining,
    /// The cell where the move went wrong, if it loses or cannot be made.
    pub(crate) mark: Option<Pos>,
}

impl Frame {
    /// The bytes that the frame has on the heap.
    pub(super) fn memory(&self) -> usize {
        self.slides.capacity() * size_of::<Slide>()
            + self.changes.capacity() * size_of::<TileChange>()
            + ALLOCATOR_OVERHEAD
    }

    /// The frame's jump at the moment of landing. It is `None` if the move is not a jump, or is
    /// illegal.
    pub(crate) fn jump(&self) -> Option<Jump> {
        if !self.step.is_jump() {
            return None;
        }
        Some(Jump {
            from: self.slides.first()?.from,
            step: self.step,
            ticks: JUMP_TICKS,
        })
    }

    /// Whether the blocks fall in this frame.
    pub(crate) fn blocks_fall(&self) -> bool {
        self.fallen.before != self.fallen.after
    }

    /// The tick at which the last piece stops. Even a move that moves nothing takes [`CELL`] ticks.
    pub(crate) fn slide_ticks(&self) -> i32 {
        self.slides
            .iter()
            .map(|slide| slide.ticks(self.step))
            .fold(CELL, i32::max)
    }

    /// The length of the whole frame in ticks.
    pub fn ticks(&self) -> i32 {
        let piece_leaves = self.slides.iter().any(|slide| slide.leaves);
        if self.blocks_fall() || piece_leaves {
            self.slide_ticks() + CELL
        } else {
            self.slide_ticks()
        }
    }

    /// How long the frame lasts on screen, in milliseconds. The time is capped, so a piece that
    /// rolls a long way is shown faster.
    pub fn millis(&self) -> u32 {
        const BASE: u32 = 100;
        const PER_CELL: u32 = 60;
        const LONGEST: u32 = 700;

        let cells = (self.ticks() / CELL).unsigned_abs();
        (BASE + PER_CELL * cells).min(LONGEST)
    }
}
