//! The engine `blocks`: a bitboard breadth-first search (BFS) for a walker or a king under falling
//! blocks, with any keys and water.
//!
//! While blocks are falling, the turn is part of a position. A search that handles one cell at a
//! time would meet each cell again in every turn. So this engine keeps the frontier (the cells
//! where the hero can be in the current turn) as one bitboard for each set of keys. In each turn it
//! spreads the frontier by one move. It then removes the walls, the water, the locked doors, and
//! the cells that hold a block now or in the next turn. This applies the rules of the game to 64
//! cells at a time and prunes nothing, so the first win is a shortest one.
//!
//! Every frontier is stored in the [`History`], so that the route can be traced back. After the
//! last block has gone, the turn no longer matters, and [`Queue`] finishes the search from the last
//! frontiers.

mod history;
mod masks;

use std::ops::Range;

use fearless_simd::dispatch;

use self::history::History;
use self::masks::Masks;
use super::EarlyStop;
use super::bit_grid::{CellBit, RowNeighbours, neighbourhoods};
use super::queue::Queue;
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::{narrow, simd};
use crate::level::{Features, KeySet, Level, Pos};
use crate::rules::{Move, Route};

/// If a bitboard has at most this many words, a turn on bitboards costs less than a turn of the
/// engine `queue`. This engine then continues for some turns after the blocks are gone.
const MAX_SMALL_GRID_WORDS: usize = 1 << 13;
/// The limit on those extra turns. It is needed because the frontier of each turn is stored.
const MAX_EXTRA_TURNS: usize = 512;

/// The buffers of the engine `blocks`.
#[derive(Debug, Default)]
pub(super) struct Blocks {
    masks: Masks,
    /// Gives an id to each set of keys.
    key_sets: Interner,
    /// For each set of keys, the bitboard of the cells where the hero can be in the current turn.
    frontiers: Vec<u64>,
    /// For each set of keys, a range of words outside which its frontier is empty.
    spans: Vec<Range<usize>>,
    history: History,
}

/// The end of a winning route. The moves before it are traced back through the [`History`].
struct RouteEnd {
    /// The number of turns after which the hero is on `pos` and holds `keys`.
    turn: usize,
    pos: Pos,
    keys: KeySet,
    /// The moves that win from there.
    moves: Vec<Move>,
}

impl Blocks {
    /// Finds a shortest route for a hero who starts with the keys `held`. `queue` simulates the
    /// water, and finishes the search.
    pub(super) fn solve(
        &mut self,
        level: &Level,
        held: KeySet,
        queue: &mut Queue,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, EarlyStop> {
        self.masks.load(level, meter)?;
        queue.load(level, meter)?;
        self.key_sets.reset(1);
        self.frontiers.clear();
        self.spans.clear();
        self.history.clear();
        let hero = self.masks.grid.locate(level.map().pieces().heroes()[0]);
        self.add_to_frontier(held, hero, meter)?;

        let end = if level.features().contains(Features::KING) {
            dispatch!(simd::level(), _simd => self.search(level, queue, meter, |[above, row, below]| {
                above.any() | row.any() | below.any()
            }))
        } else {
            dispatch!(simd::level(), _simd => self.search(level, queue, meter, |[above, row, below]| {
                above.here | row.any() | below.here
            }))
        };
        let Some(end) = end? else {
            return Ok(None);
        };

        let mut moves = meter.filled(end.turn, Move::Wait)?;
        self.history
            .trace_back(level, self.masks.grid, end.pos, end.keys, &mut moves);
        meter.reserve(&mut moves, end.moves.len())?;
        moves.extend(end.moves);
        Ok(Some(moves.into()))
    }

    /// Runs the BFS. `spread` returns the cells of a word that are at most one move away from a
    /// set.
    #[inline(always)]
    fn search(
        &mut self,
        level: &Level,
        queue: &mut Queue,
        meter: &mut Meter<'_>,
        spread: impl Fn([RowNeighbours; 3]) -> u64 + Copy,
    ) -> Result<Option<RouteEnd>, EarlyStop> {
        let bitboard_turns = self.bitboard_turns(level);
        for turn in 0..bitboard_turns {
            if turn == level.settings().max_moves() || self.spans.iter().all(Range::is_empty) {
                return Ok(None);
            }
            meter.no_shorter_than(turn + 1);
            self.record_frontiers(meter)?;

            for frontier in self.history.latest_frontiers() {
                if let Some(win) = self.masks.winning_move(level, turn, &frontier, spread) {
                    return Ok(Some(RouteEnd {
                        turn,
                        pos: win.from,
                        keys: frontier.keys,
                        moves: vec![win.step],
                    }));
                }
            }

            queue.grid.spread_water(meter)?;
            let newly_wet = queue.grid.water_frontier.iter();
            self.masks
                .remove_wet(newly_wet.map(|&cell| queue.grid.pos(cell)));
            self.advance(turn, spread, meter)?;
            self.apply_keys_and_doors(meter)?;
        }

        self.hand_over_to(queue, meter)?;
        let win = queue.search(level, bitboard_turns, meter)?;
        Ok(win.map(|win| RouteEnd {
            turn: bitboard_turns,
            pos: win.start,
            keys: win.start_keys,
            moves: win.moves,
        }))
    }

    /// Returns the number of turns that are searched on bitboards, before the queue takes over.
    #[inline]
    fn bitboard_turns(&self, level: &Level) -> usize {
        let extra_turns = if self.masks.grid.len() <= MAX_SMALL_GRID_WORDS {
            MAX_EXTRA_TURNS.min(level.rows() + level.cols())
        } else {
            0
        };
        level.map().falling_turns() + extra_turns
    }

    /// Stores the frontiers that are not empty as a new turn of the history.
    #[inline(always)]
    fn record_frontiers(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        let grid = self.masks.grid;
        self.history.begin_turn(meter)?;
        for (key_set, span) in self.spans.iter().enumerate() {
            if span.is_empty() {
                continue;
            }
            let bitboard = &self.frontiers[key_set * grid.len()..];
            self.history
                .record(self.keys(key_set), bitboard, span.clone(), grid, meter)?;
        }
        Ok(())
    }

    /// Advances every frontier by one turn, as if all doors were open. It reads the old frontier
    /// from the history, so that it can overwrite the current bitboard.
    #[inline(always)]
    fn advance(
        &mut self,
        turn: usize,
        spread: impl Fn([RowNeighbours; 3]) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), EarlyStop> {
        let grid = self.masks.grid;
        // The history holds the frontiers that are not empty, in this same order.
        let bitboards = self.frontiers.chunks_exact_mut(grid.len());
        let non_empty = bitboards
            .zip(&mut self.spans)
            .filter(|(_, span)| span.start < span.end);

        for ((bitboard, span), old_frontier) in non_empty.zip(self.history.latest_frontiers()) {
            *span = old_frontier.next_span(grid);
            let open = &self.masks.open[span.clone()];
            let crushed = self.masks.crushed(turn, span.clone());
            let masks = open.iter().zip(crushed);
            let old_words = old_frontier.words_with_margin(span.clone(), grid);
            let after_move = neighbourhoods(old_words, grid.stride).map(&spread);

            let new_words = bitboard[span.clone()].iter_mut();
            for ((word, reached), (open, crushed)) in new_words.zip(after_move).zip(masks) {
                *word = reached & open & !crushed;
            }
            meter.work(span.len() / 4 + 8)?;
        }
        Ok(())
    }

    /// Corrects the frontiers after [`Self::advance`]. It removes the hero from locked doors, and
    /// moves a hero who has found a new key to the frontier of the larger set of keys.
    fn apply_keys_and_doors(&mut self, meter: &mut Meter<'_>) -> Result<(), EarlyStop> {
        let bitboard_len = self.masks.grid.len();
        for key_set in 0..self.spans.len() {
            let keys = self.keys(key_set);
            for index in self.masks.keys_and_doors_in(&self.spans[key_set]) {
                let item = self.masks.keys_and_doors[index];
                let word = &mut self.frontiers[key_set * bitboard_len + item.cell.word];
                let is_reached = *word & item.cell.mask != 0;
                if is_reached && !keys.contains(item.letter) {
                    *word &= !item.cell.mask;
                    if item.is_key {
                        self.add_to_frontier(keys.with(item.letter), item.cell, meter)?;
                    }
                }
                meter.work(1)?;
            }
            trim_span(
                &mut self.spans[key_set],
                &self.frontiers[key_set * bitboard_len..],
            );
        }
        Ok(())
    }

    /// Returns the set of keys that has the id `key_set`.
    fn keys(&self, key_set: usize) -> KeySet {
        KeySet::from_bits(self.key_sets.get(narrow(key_set))[0])
    }

    /// Adds `cell` to the frontier of `keys`, and creates that frontier if it does not exist yet.
    fn add_to_frontier(
        &mut self,
        keys: KeySet,
        cell: CellBit,
        meter: &mut Meter<'_>,
    ) -> Result<(), EarlyStop> {
        let bitboard_len = self.masks.grid.len();
        let (key_set, is_new) = self.key_sets.intern(&[keys.to_bits()], meter)?;
        if is_new {
            let bytes = size_of_val(self.frontiers.as_slice());
            EarlyStop::fail_if_sparse(key_set, bytes, self.history.stored_words())?;
            let total_len = self.key_sets.len().saturating_mul(bitboard_len);
            meter.extend_to(&mut self.frontiers, total_len, 0)?;
            meter.push(&mut self.spans, 0..0)?;
            meter.work(bitboard_len / 8)?;
        }

        let CellBit { word, mask } = cell;
        self.frontiers[key_set as usize * bitboard_len + word] |= mask;
        let span = &mut self.spans[key_set as usize];
        *span = if span.start < span.end {
            span.start.min(word)..span.end.max(word + 1)
        } else {
            word..word + 1
        };
        Ok(())
    }

    /// Makes every cell of every frontier a starting state of the queue's search.
    fn hand_over_to(&self, queue: &mut Queue, meter: &mut Meter<'_>) -> Result<(), EarlyStop> {
        let grid = self.masks.grid;
        for (key_set, span) in self.spans.iter().enumerate() {
            if span.is_empty() {
                continue;
            }
            let id_in_queue = queue.key_set_id(self.keys(key_set), meter)?;
            for word in span.clone() {
                let first_cell = grid.pos(word, 0);
                for bit in ones(self.frontiers[key_set * grid.len() + word]) {
                    let pos = Pos::new(first_cell.row(), first_cell.col() + bit);
                    queue.add_start(id_in_queue, pos, meter)?;
                }
                meter.work(8)?;
            }
        }
        Ok(())
    }
}

/// Shrinks `span` so that it neither begins nor ends with an empty word of `bitboard`.
#[inline]
fn trim_span(span: &mut Range<usize>, bitboard: &[u64]) {
    let is_empty = |word: &&u64| **word == 0;
    span.start += bitboard[span.clone()].iter().take_while(is_empty).count();
    span.end -= bitboard[span.clone()]
        .iter()
        .rev()
        .take_while(is_empty)
        .count();
}
