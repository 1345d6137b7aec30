//! One hero and one decoy on a small board: breadth first, by tables, with no branch to guess.
//!
//! A marble is one byte: its place along the axis of the next tilt, and its line. After a tilt
//! the axis turns, so the two halves swap, and one piece of code serves both axes.

use fearless_simd::{Simd, dispatch, prelude::*, u16x16};

use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Layer, Level, Map, Pos};
use crate::rules::{Move, Route};

/// The longest side that leaves room in four bits for a wall at each end.
const MAX_SIDE: usize = 14;
/// Stands for a marble that has left. It is a corner of the wall, where none can stand.
const LEFT: u32 = 0;
const BITS: [u16; 16] =
    [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
const PAIRS: usize = 1 << 16;

/// For vertical and horizontal tilts, and for each marble, where it stops alone: going back in
/// the low byte, and going forward in the high one.
type Stops = [[u16; 256]; 2];

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The hero's byte, then the decoy's.
    pair: u32,
    parent: u32,
    moves: u32,
    /// The number of the tilt that led here.
    came: u32,
}

#[derive(Debug, Default)]
pub(in crate::solve) struct Pair {
    queue: Vec<Node>,
    /// A bit for each pair as the vertical axis sees it.
    seen: Vec<u32>,
}

impl Pair {
    pub(in crate::solve) fn fits(map: &Map) -> bool {
        let pieces = map.pieces();
        (pieces.heroes().len(), pieces.decoys().len()) == (1, 1)
            && map.rows().max(map.cols()) <= MAX_SIDE
    }

    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let win =
            dispatch!(simd::level(), simd => self.search(&stops(simd, level.map()), level, meter))?;
        Ok(win.map(|last| self.route(last)))
    }

    /// Returns the node of the winning tilt.
    #[inline(always)]
    fn search(
        &mut self,
        stops: &Stops,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Node>> {
        let most_moves = level.settings().limit.unwrap_or(u32::MAX);
        // The hero's row is the top four bits, so a short board needs only the first part.
        meter.fill(&mut self.seen, (level.rows() + 2) * PAIRS / 16 / 32, 0)?;
        meter.extend_to(&mut self.queue, 256, Node::default())?;
        let marble = |pos: Pos| narrow((pos.row() + 1) << 4 | (pos.col() + 1));
        let pair =
            marble(level.map().pieces().all()[0]) << 8 | marble(level.map().pieces().all()[1]);
        self.queue[0] = Node { pair, came: Move::Left as u32, ..Node::default() };
        self.queue[1] = Node { pair: turned(pair), came: Move::Up as u32, ..Node::default() };

        let (mut head, mut tail) = (0, 2);
        loop {
            let (queue, seen) = (&mut self.queue[..], &mut self.seen[..]);
            while tail + 2 <= queue.len() {
                let Node { pair, moves, came, .. } = queue[head];
                if head == tail || moves == most_moves {
                    return Ok(None);
                }
                let axis = !came / 2 % 2;
                let stop = |marble: u32| u32::from(stops[axis as usize][marble as usize % 256]);
                let (hero_stops, decoy_stops) = (stop(pair >> 8), stop(pair));
                for forward in 0..2 {
                    let (hero, decoy) =
                        (hero_stops >> (8 * forward) & 255, decoy_stops >> (8 * forward) & 255);
                    let mut node = Node {
                        pair: 0,
                        parent: narrow(head),
                        moves: moves + 1,
                        came: 2 * axis + forward,
                    };
                    if hero == LEFT && decoy != LEFT {
                        return Ok(Some(node));
                    }
                    // In a collision the rear marble is one place short.
                    let rear = if (pair >> 8 < pair % 256) == (forward == 1) { 1 << 8 } else { 1 };
                    let short = u32::from(hero == decoy && decoy != LEFT) * rear;
                    node.pair = if forward == 1 {
                        (hero << 8 | decoy) - short
                    } else {
                        (hero << 8 | decoy) + short
                    };
                    let upright =
                        std::hint::select_unpredictable(axis == 1, node.pair, turned(node.pair));
                    let word = &mut seen[upright as usize / 32];
                    let is_new = !*word >> (upright % 32) & u32::from(decoy != LEFT);
                    *word |= 1 << (upright % 32);
                    queue[tail] = node;
                    tail += is_new as usize;
                }
                head += 1;
            }
            meter.no_shorter_than(queue[head].moves as usize + 1);
            meter.extend_to(&mut self.queue, 2 * tail, Node::default())?;
        }
    }

    fn route(&self, mut node: Node) -> Route {
        let mut moves = vec![Move::Up; node.moves as usize];
        for step in moves.iter_mut().rev() {
            *step = Move::STRAIGHT[node.came as usize % 4];
            node = self.queue[node.parent as usize];
        }
        moves.into()
    }
}

/// A pair as the other axis sees it.
#[inline(always)]
fn turned(pair: u32) -> u32 {
    (pair & 0x0F0F) << 4 | pair >> 4 & 0x0F0F
}

#[inline(always)]
fn stops<S: Simd>(simd: S, map: &Map) -> Stops {
    let padded = |word: u64| (word << 1 & 0xFFFF) as u16;
    let (mut walls, mut exits) = ([u16::MAX; 16], [0; 16]);
    for row in 0..map.rows().min(MAX_SIDE) {
        walls[row + 1] =
            padded(map.word(Layer::Wall, row) | map.word(Layer::Door, row) | !map.on_map(0)) | 1;
        exits[row + 1] = padded(map.word(Layer::Exit, row));
    }
    let (mut stops, rows) = ([[0; 256]; 2], [walls, exits]);
    fill_stops::<S, true>(simd, &rows, map.rows(), &mut stops[0]);
    fill_stops::<S, false>(simd, &rows, map.cols(), &mut stops[1]);
    stops
}

/// Fills the table for all the lines of an axis at once, a lane for each.
#[inline(always)]
fn fill_stops<S: Simd, const VERTICAL: bool>(
    simd: S,
    rows: &[[u16; 16]; 2],
    len: usize,
    table: &mut [u16; 256],
) {
    let (table, len) =
        (table.as_chunks_mut::<16>().0, u16::try_from(len.min(MAX_SIDE)).unwrap_or(0));
    let mut stop = u16x16::splat(simd, 0);
    for place in 1..=len {
        stop = roll::<S, VERTICAL>(rows, stop, place, place - 1);
        stop.store_slice(&mut table[usize::from(place)]);
    }
    for place in (1..=len).rev() {
        stop = roll::<S, VERTICAL>(rows, stop, place, place + 1);
        let both = &mut table[usize::from(place)];
        (u16x16::from_slice(simd, both) | stop << 8).store_slice(both);
    }
}

/// A marble at `place` stops where one `ahead` of it would, unless a wall or an exit is there.
#[inline(always)]
fn roll<S: Simd, const VERTICAL: bool>(
    [walls, exits]: &[[u16; 16]; 2],
    stop_ahead: u16x16<S>,
    place: u16,
    ahead: u16,
) -> u16x16<S> {
    let simd = stop_ahead.simd;
    let lines = u16x16::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    let (wall, exit) = if VERTICAL {
        let (bits, ahead) = (u16x16::from_slice(simd, &BITS), usize::from(ahead % 16));
        (bits & walls[ahead], bits & exits[ahead])
    } else {
        (u16x16::from_slice(simd, walls) & 1 << ahead, u16x16::from_slice(simd, exits) & 1 << ahead)
    };
    let rolled = exit.simd_eq(0).select(stop_ahead, u16x16::splat(simd, 0));
    wall.simd_eq(0).select(rolled, lines << 4 | place)
}
