//! The engine `tilt-pair`: a breadth-first search (BFS) for one hero and one decoy, on a board of
//! at most 14 x 14 that has only walls and exits.
//!
//! A marble is one byte, as [`stops`](super::stops) describes: its place along the axis of the next
//! tilt, and its line. A *pair* is 16 bits, with the hero in the high byte and the decoy in the low
//! byte. Tilts alternate between the two axes, and each lookup in a table also converts a marble to
//! the view of the other axis. So the same code serves both axes.
//!
//! A whole search takes only microseconds, and mispredicted branches would be most of that time. So
//! the inner loop uses arithmetic and `select_unpredictable` wherever a branch would be
//! unpredictable.

use std::hint::select_unpredictable;

use fearless_simd::dispatch;

use super::stops::{GONE, MAX_SIDE, StopTable, stop_tables};
use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Level, Map, Pos};
use crate::rules::{Move, Route};

/// The number of different values that a pair can have.
const PAIR_COUNT: usize = 1 << 16;
/// The length of the queue before it first has to grow.
const INITIAL_QUEUE_LEN: usize = 256;
/// The number of the horizontal axis. The vertical axis has the number 0.
const HORIZONTAL: u32 = 1;

/// A state of the search, packed into one word.
///
/// | Bits     | Field                                                              |
/// |----------|--------------------------------------------------------------------|
/// | 0 to 15  | The pair, as the axis of the next tilt sees it.                    |
/// | 16 to 17 | The last tilt, as an index into [`Move::STRAIGHT`].                |
/// | 18 to 39 | The index in the queue of the state before that tilt.              |
/// | 40 to 63 | The number of moves from the start.                                |
#[derive(Clone, Copy, Debug, Default)]
struct PairState(u64);

impl PairState {
    const TILT_SHIFT: u32 = 16;
    const PARENT_SHIFT: u32 = 18;
    const MOVES_SHIFT: u32 = 40;

    #[inline(always)]
    fn new(pair: u32, last_tilt: u32, parent: usize, moves: u32) -> Self {
        let pair_and_tilt = u64::from((last_tilt << Self::TILT_SHIFT) | pair);
        let parent = (parent as u64) << Self::PARENT_SHIFT;
        let moves = u64::from(moves) << Self::MOVES_SHIFT;
        Self(moves | parent | pair_and_tilt)
    }

    #[inline(always)]
    fn pair(self) -> u32 {
        (self.0 & 0xFFFF) as u32
    }

    #[inline(always)]
    fn last_tilt(self) -> u32 {
        ((self.0 >> Self::TILT_SHIFT) & 0b11) as u32
    }

    /// Returns the axis of the next tilt. The high bit of a tilt's index is its axis, so this is
    /// the opposite of that bit in the last tilt.
    #[inline(always)]
    fn next_axis(self) -> u32 {
        (!self.last_tilt() >> 1) & 1
    }

    #[inline(always)]
    fn parent(self) -> usize {
        ((self.0 >> Self::PARENT_SHIFT) & 0x3F_FFFF) as usize
    }

    #[inline(always)]
    fn moves(self) -> u32 {
        (self.0 >> Self::MOVES_SHIFT) as u32
    }
}

/// The results of the two tilts along one axis. Direction 0 is backward, and direction 1 is
/// forward.
struct BothTilts {
    /// The new pair for direction 0 in the low 16 bits, and for direction 1 in the high 16 bits.
    pairs: u32,
    /// For each direction, whether the hero left the board.
    is_hero_gone: [bool; 2],
    /// For each direction, whether the decoy left the board.
    is_decoy_gone: [bool; 2],
}

/// The buffers of the engine `tilt-pair`.
#[derive(Debug, Default)]
pub(in crate::solve) struct MarblePair {
    /// The states in the order in which they were found, followed by spare room.
    queue: Vec<PairState>,
    /// The visited set. For each pair as the vertical axis sees it, this holds the stamp of the
    /// last search that visited the pair. So the set does not have to be cleared for every search.
    visited_by: Vec<u8>,
    /// The number that identifies the current search in `visited_by`. It is never 0.
    stamp: u8,
}

impl MarblePair {
    /// Returns whether the map is small enough, and has exactly one hero and one decoy.
    pub(in crate::solve) fn fits(map: &Map) -> bool {
        let pieces = map.pieces();
        pieces.heroes().len() == 1
            && pieces.decoys().len() == 1
            && map.rows().max(map.cols()) <= MAX_SIDE
    }

    /// Finds a shortest route, or returns `None` if the level is unsolvable.
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let win = dispatch!(simd::level(), simd => {
            let tables = stop_tables(simd, level.map());
            self.search(&tables, level, meter)
        })?;
        Ok(win.map(|state| self.route_to(state)))
    }

    /// Runs the BFS, and returns the state after the winning tilt.
    #[inline(always)]
    fn search(
        &mut self,
        tables: &[StopTable; 2],
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<PairState>> {
        let max_moves = level.settings().limit.unwrap_or(u32::MAX);
        self.clear_visited(meter)?;
        let visited_by = &mut self.visited_by[..PAIR_COUNT];
        let stamp = self.stamp;

        // The first tilt may use either axis. So the start is queued twice: as if it came after a
        // horizontal tilt, and as if it came after a vertical tilt.
        let start = starting_pair(level.map());
        self.queue[0] = PairState::new(start, Move::Left as u32, 0, 0);
        self.queue[1] = PairState::new(for_other_axis(start), Move::Up as u32, 0, 0);

        let mut head = 0;
        let mut tail = 2;
        loop {
            let queue = &mut self.queue[..];
            while tail + 2 <= queue.len() {
                let state = queue[head];
                if head == tail || state.moves() == max_moves {
                    return Ok(None);
                }
                let axis = state.next_axis();
                let tilts = tilt_both_ways(&tables[axis as usize], state.pair());
                let for_vertical_axis = select_unpredictable(
                    axis == HORIZONTAL,
                    tilts.pairs,
                    for_other_axis(tilts.pairs),
                );

                for direction in 0..2 {
                    let pair_in = |pairs: u32| (pairs >> (16 * direction)) & 0xFFFF;
                    let tilt = 2 * axis + direction;
                    let next = PairState::new(pair_in(tilts.pairs), tilt, head, state.moves() + 1);
                    let is_lost = tilts.is_decoy_gone[direction as usize];
                    if tilts.is_hero_gone[direction as usize] && !is_lost {
                        return Ok(Some(next));
                    }

                    // A lost pair is marked too, which is harmless because it never equals a pair
                    // that is still in play. The state is always written, but `tail` only moves
                    // past it if it is wanted.
                    let last_visitor = &mut visited_by[pair_in(for_vertical_axis) as usize];
                    let is_new = std::mem::replace(last_visitor, stamp) != stamp;
                    queue[tail] = next;
                    tail += usize::from(is_new) & usize::from(!is_lost);
                }
                head += 1;
            }

            // The queue has no room for two more states.
            meter.no_shorter_than(queue[head].moves() as usize + 1);
            meter.extend_to(&mut self.queue, 2 * tail, PairState::default())?;
        }
    }

    /// Empties the visited set by taking a new stamp. The buffers are really filled only for the
    /// first search, and whenever the stamps have run out.
    #[inline(always)]
    fn clear_visited(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        self.stamp = self.stamp.wrapping_add(1);
        if self.stamp == 0 || self.queue.is_empty() {
            meter.fill(&mut self.visited_by, PAIR_COUNT, 0)?;
            meter.extend_to(&mut self.queue, INITIAL_QUEUE_LEN, PairState::default())?;
            self.stamp = 1;
        }
        Ok(())
    }

    /// Returns the route from the start to `state`, by following the parents back.
    fn route_to(&self, mut state: PairState) -> Route {
        let mut moves = vec![Move::Up; state.moves() as usize];
        for step in moves.iter_mut().rev() {
            *step = Move::STRAIGHT[state.last_tilt() as usize];
            state = self.queue[state.parent()];
        }
        moves.into()
    }
}

/// Returns the pair at the start, as the vertical axis sees it.
#[inline(always)]
fn starting_pair(map: &Map) -> u32 {
    let byte_of = |pos: Pos| narrow(((pos.row() + 1) << 4) | (pos.col() + 1));
    let marbles = map.pieces().all();
    let hero = byte_of(marbles[0]);
    let decoy = byte_of(marbles[1]);
    (hero << 8) | decoy
}

/// Tilts `pair` in both directions along the axis of `table`.
#[inline(always)]
fn tilt_both_ways(table: &StopTable, pair: u32) -> BothTilts {
    // Each constant is the value 1 in one of the four bytes of `BothTilts::pairs`.
    const DECOY_BACKWARD: u32 = 1;
    const HERO_BACKWARD: u32 = 1 << 8;
    const DECOY_FORWARD: u32 = 1 << 16;
    const HERO_FORWARD: u32 = 1 << 24;

    let [decoy, hero, ..] = pair.to_le_bytes();
    let [hero_backward, hero_forward] = table[usize::from(hero)].to_le_bytes();
    let [decoy_backward, decoy_forward] = table[usize::from(decoy)].to_le_bytes();
    let if_alone = u32::from_le_bytes([decoy_backward, hero_backward, decoy_forward, hero_forward]);

    // If both marbles have the same stop, the one at the rear ends one place before it.
    let rear_marbles = select_unpredictable(
        hero < decoy,
        DECOY_BACKWARD | HERO_FORWARD,
        HERO_BACKWARD | DECOY_FORWARD,
    );
    let backward_correction =
        select_unpredictable(hero_backward == decoy_backward, rear_marbles & 0xFFFF, 0);
    let forward_correction =
        select_unpredictable(hero_forward == decoy_forward, rear_marbles & !0xFFFF, 0);

    BothTilts {
        pairs: if_alone + backward_correction - forward_correction,
        is_hero_gone: [hero_backward == GONE, hero_forward == GONE],
        is_decoy_gone: [decoy_backward == GONE, decoy_forward == GONE],
    }
}

/// Converts up to two pairs to the view of the other axis, by swapping the halves of each byte.
#[inline(always)]
fn for_other_axis(pairs: u32) -> u32 {
    const LOW_HALVES: u32 = 0x0F0F_0F0F;
    ((pairs & LOW_HALVES) << 4) | ((pairs >> 4) & LOW_HALVES)
}
