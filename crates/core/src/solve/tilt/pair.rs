//! Branchless BFS by lookup tables, for one hero and one decoy on a small board.
//!
//! A marble is one byte: its place along the axis of the next tilt, and its line. After a tilt
//! the axis turns, so the two halves swap, and one piece of code serves both axes.

use std::hint::select_unpredictable as pick;

use fearless_simd::dispatch;

use super::stops::{LEFT, MAX_SIDE, Stops, stops};
use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Level, Map, Pos};
use crate::rules::{Move, Route};

const PAIRS: usize = 1 << 16;

/// From the lowest bits: the pair (16), the tilt that led here (2), the parent (22) and the moves.
#[derive(Clone, Copy, Debug, Default)]
struct Node(u64);

impl Node {
    #[inline(always)]
    fn new(pair: u32, came: u32, parent: usize, moves: u32) -> Self {
        Self(u64::from(moves) << 40 | (parent as u64) << 18 | u64::from(came << 16 | pair))
    }

    /// The hero's byte, then the decoy's.
    #[inline(always)]
    fn pair(self) -> u32 {
        (self.0 & 0xFFFF) as u32
    }

    #[inline(always)]
    fn came(self) -> u32 {
        (self.0 >> 16 & 3) as u32
    }

    #[inline(always)]
    fn parent(self) -> usize {
        (self.0 >> 18 & 0x3F_FFFF) as usize
    }

    #[inline(always)]
    fn moves(self) -> u32 {
        (self.0 >> 40) as u32
    }
}

#[derive(Debug, Default)]
pub(in crate::solve) struct MarblePair {
    queue: Vec<Node>,
    /// The visited set: for each pair as the vertical axis sees it, the last search that saw it.
    seen: Vec<u8>,
    stamp: u8,
}

impl MarblePair {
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
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 || self.queue.is_empty() {
            meter.fill(&mut self.seen, PAIRS, 0)?;
            meter.extend_to(&mut self.queue, 256, Node::default())?;
            self.stamp = 1;
        }
        let (seen, stamp) = (&mut self.seen[..PAIRS], self.stamp);
        let marble = |pos: Pos| narrow((pos.row() + 1) << 4 | (pos.col() + 1));
        let pair =
            marble(level.map().pieces().all()[0]) << 8 | marble(level.map().pieces().all()[1]);
        self.queue[0] = Node::new(pair, Move::Left as u32, 0, 0);
        self.queue[1] = Node::new(turned(pair), Move::Up as u32, 0, 0);

        let (mut head, mut tail) = (0, 2);
        loop {
            let queue = &mut self.queue[..];
            while tail + 2 <= queue.len() {
                let node = queue[head];
                if head == tail || node.moves() == most_moves {
                    return Ok(None);
                }
                let axis = !node.came() / 2 % 2;
                let (pairs, hero_left, decoy_left) =
                    tilt_both_ways(&stops[axis as usize], node.pair());
                let upright = pick(axis == 1, pairs, turned(pairs));
                for forward in 0..2 {
                    let half = |both: u32| both >> (16 * forward) & 0xFFFF;
                    let next = Node::new(half(pairs), 2 * axis + forward, head, node.moves() + 1);
                    if hero_left[forward as usize] && !decoy_left[forward as usize] {
                        return Ok(Some(next));
                    }
                    // No pair in play has a marble that has left, so stamping one does no harm.
                    let is_new =
                        std::mem::replace(&mut seen[half(upright) as usize], stamp) != stamp;
                    queue[tail] = next;
                    tail += usize::from(is_new) & usize::from(!decoy_left[forward as usize]);
                }
                head += 1;
            }
            meter.no_shorter_than(queue[head].moves() as usize + 1);
            meter.extend_to(&mut self.queue, 2 * tail, Node::default())?;
        }
    }

    fn route(&self, mut node: Node) -> Route {
        let mut moves = vec![Move::Up; node.moves() as usize];
        for step in moves.iter_mut().rev() {
            *step = Move::STRAIGHT[node.came() as usize];
            node = self.queue[node.parent()];
        }
        moves.into()
    }
}

/// The pair after a tilt back, in the low half, and after one forward. Then for each tilt,
/// whether the hero left, and whether the decoy did.
#[inline(always)]
fn tilt_both_ways(stops: &[u16; 256], pair: u32) -> (u32, [bool; 2], [bool; 2]) {
    let [decoy, hero, ..] = pair.to_le_bytes();
    let [hero_back, hero_forward] = stops[usize::from(hero)].to_le_bytes();
    let [decoy_back, decoy_forward] = stops[usize::from(decoy)].to_le_bytes();
    let alone = u32::from_le_bytes([decoy_back, hero_back, decoy_forward, hero_forward]);
    // In a collision the rear marble is one place short.
    let rear = pick(hero < decoy, 0x0100_0001, 0x0001_0100);
    let short_back = pick(hero_back == decoy_back, rear & 0xFFFF, 0);
    let short_forward = pick(hero_forward == decoy_forward, rear & !0xFFFF, 0);
    let left = |back: u8, forward: u8| [u16::from(back) == LEFT, u16::from(forward) == LEFT];
    (
        alone + short_back - short_forward,
        left(hero_back, hero_forward),
        left(decoy_back, decoy_forward),
    )
}

/// Pairs as the other axis sees them.
#[inline(always)]
fn turned(pairs: u32) -> u32 {
    (pairs & 0x0F0F_0F0F) << 4 | pairs >> 4 & 0x0F0F_0F0F
}
