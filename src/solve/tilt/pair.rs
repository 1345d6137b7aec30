//! One hero and one decoy on a small board, breadth first with no branch that is hard to predict.
//!
//! A marble is a line and a place along it, four bits each, seen from the axis of the next tilt.
//! After a tilt the axis turns, so the two numbers swap, and one piece of code serves both axes.

use fearless_simd::{Simd, dispatch, prelude::*, u16x16};

use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Layer, Level, Map, Pos};
use crate::rules::{Move, Route};

/// The longest side that leaves room in 16 bits for a wall at each end.
const MAX_SIDE: usize = 14;
/// Set in a state whose next tilt is up or down.
const VERTICAL: u32 = 1 << 16;
const STATES: usize = 1 << 17;

/// For each row and then each column, with a wall all round, the cells that end a roll.
struct Lines {
    blockers: [u16; 32],
    exits: [u16; 32],
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    state: u32,
    parent: u32,
    moves: u32,
    /// Whether the tilt that led here was down or right.
    forward: bool,
}

#[derive(Debug, Default)]
pub(in crate::solve) struct Pair {
    queue: Vec<Node>,
    /// A bit for each state, all clear between searches.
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
        meter.extend_to(&mut self.seen, STATES / 32, 0)?;
        let mut queued = 0;
        let win = dispatch!(simd::level(), simd => self.search(simd, level, &mut queued, meter));
        for node in &self.queue[..queued] {
            self.seen[node.state as usize / 32] = 0;
        }
        Ok(win?.map(|last| self.route(last)))
    }

    /// Returns the node of the winning tilt.
    #[inline(always)]
    fn search<S: Simd>(
        &mut self,
        simd: S,
        level: &Level,
        queued: &mut usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Node>> {
        let lines = Lines::new(simd, level.map());
        let most_moves = level.settings().limit.unwrap_or(u32::MAX);
        let seen = &mut self.seen[..STATES / 32];
        meter.extend_to(&mut self.queue, 256, Node::default())?;
        for (node, state) in self.queue.iter_mut().zip(start_states(level.map())) {
            *node = Node { state, ..Node::default() };
        }
        let (mut head, mut tail) = (0, 2);
        let mut win = Ok(None);
        'search: while head < tail && self.queue[head].moves < most_moves {
            let Node { state, moves, .. } = self.queue[head];
            if self.queue.len() < tail + 2 {
                meter.no_shorter_than(moves as usize + 1);
                if let Err(shortage) = meter.extend_to(&mut self.queue, 2 * tail, Node::default()) {
                    win = Err(shortage);
                    break;
                }
            }
            for forward in [false, true] {
                let (state, hero_left, decoy_left) = lines.tilt(state, forward);
                let node = Node { state, parent: narrow(head), moves: moves + 1, forward };
                if hero_left & !decoy_left {
                    win = Ok(Some(node));
                    break 'search;
                }
                let word = &mut seen[state as usize % STATES / 32];
                let is_new = !*word >> (state % 32) & u32::from(!decoy_left);
                *word |= is_new << (state % 32);
                self.queue[tail] = node;
                tail += is_new as usize;
            }
            head += 1;
        }
        *queued = tail;
        win
    }

    fn route(&self, mut node: Node) -> Route {
        let mut moves = vec![Move::Up; node.moves as usize];
        for step in moves.iter_mut().rev() {
            let was_horizontal = node.state & VERTICAL != 0;
            *step = Move::STRAIGHT[2 * usize::from(was_horizontal) + usize::from(node.forward)];
            node = self.queue[node.parent as usize];
        }
        moves.into()
    }
}

/// The start, as seen from each axis.
#[inline(always)]
fn start_states(map: &Map) -> [u32; 2] {
    let marble = |pos: Pos| (narrow(pos.row()) + 1, narrow(pos.col()) + 1);
    let (hero, decoy) = (marble(map.pieces().all()[0]), marble(map.pieces().all()[1]));
    [VERTICAL | pack((hero.1, hero.0), (decoy.1, decoy.0)), pack(hero, decoy)]
}

#[inline(always)]
fn pack(hero: (u32, u32), decoy: (u32, u32)) -> u32 {
    hero.0 << 12 | hero.1 << 8 | decoy.0 << 4 | decoy.1
}

impl Lines {
    #[inline(always)]
    fn new<S: Simd>(simd: S, map: &Map) -> Self {
        let padded = |word: u64| (word << 1 & 0xFFFF) as u16;
        let (mut blockers, mut exits) = ([u16::MAX; 32], [0; 32]);
        for row in 0..map.rows().min(MAX_SIDE) {
            let exit = map.word(Layer::Exit, row);
            let solid = map.word(Layer::Wall, row) | map.word(Layer::Door, row) | !map.on_map(0);
            blockers[row + 1] = padded(solid | exit) | 1;
            exits[row + 1] = padded(exit);
        }
        for lines in [&mut blockers, &mut exits] {
            let rows = u16x16::from_slice(simd, &lines[..16]);
            for col in 0..16 {
                let column = (rows & (1 << col)).simd_eq(1 << col).to_bitmask();
                lines[16 + col] = (column & 0xFFFF) as u16;
            }
        }
        Self { blockers, exits }
    }

    /// The state after a tilt, whether the hero left, and whether the decoy did.
    #[inline(always)]
    fn tilt(&self, state: u32, forward: bool) -> (u32, bool, bool) {
        let (hero, decoy) = ((state >> 12 & 15, state >> 8 & 15), (state >> 4 & 15, state & 15));
        let axis = (state & VERTICAL) >> 12;
        let (hero_end, hero_left) = self.roll(axis | hero.0, hero.1, forward);
        let (decoy_end, decoy_left) = self.roll(axis | decoy.0, decoy.1, forward);
        let collide = (hero.0 == decoy.0) & (hero_end == decoy_end);
        let hero_is_behind = (hero.1 < decoy.1) == forward;
        let stop = |end: u32, is_behind: bool| {
            let back = 1 + u32::from(collide & is_behind);
            (if forward { end.wrapping_sub(back) } else { end + back }) & 15
        };
        let hero = (stop(hero_end, hero_is_behind), hero.0);
        let decoy = (stop(decoy_end, !hero_is_behind), decoy.0);
        (!state & VERTICAL | pack(hero, decoy), hero_left, decoy_left)
    }

    /// The blocker that a lone marble meets, and whether it is an exit.
    #[inline(always)]
    fn roll(&self, line: u32, at: u32, forward: bool) -> (u32, bool) {
        let blockers = u32::from(self.blockers[line as usize]);
        let end = if forward {
            at + (blockers >> at).trailing_zeros()
        } else {
            at - (blockers << (31 - at)).leading_zeros()
        };
        (end, u32::from(self.exits[line as usize]) >> end & 1 == 1)
    }
}
