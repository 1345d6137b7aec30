//! Bitboard BFS under falling blocks, for walking or king moves with any keys and water.
//!
//! While blocks fall, the turn is part of a position, so a queue would meet each cell again in every
//! turn. Instead the frontier is a bitboard for each set of keys, and a turn is a few shifts for 64
//! cells. Every frontier is kept, to read the route back. Once the last block is gone, [`Queue`] takes
//! over from the last frontiers.

mod history;
mod masks;

use std::ops::Range;

use fearless_simd::dispatch;
use history::History;
use masks::Masks;

use super::EarlyStop;
use super::bit_grid::{RowNeighbours, neighbourhoods};
use super::queue::Queue;
use crate::base::bits::ones;
use crate::base::budget::Meter;
use crate::base::interner::Interner;
use crate::base::{narrow, simd};
use crate::level::{Features, KeySet, Level, Pos};
use crate::rules::{Move, Route};

/// In words.
const SMALL_GRID: usize = 1 << 13;
/// The most turns that a small grid goes on for once the blocks are gone, since each is kept.
const MOST_STILL_TURNS: usize = 512;

#[derive(Debug, Default)]
pub(super) struct Blocks {
    masks: Masks,
    /// Numbers the sets of keys.
    key_sets: Interner,
    /// A bitboard for each set of keys, of the cells where the hero can be now.
    frontiers: Vec<u64>,
    /// For each set of keys, the words of its frontier outside which it is empty.
    spans: Vec<Range<usize>>,
    history: History,
}

/// Where the hero stands after so many turns, and the moves that win from there.
struct Win {
    turn: usize,
    place: (Pos, KeySet),
    rest: Vec<Move>,
}

impl Blocks {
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
        self.add(held, hero, meter)?;

        let win = if level.features().contains(Features::KING) {
            dispatch!(simd::level(), _simd => self.search(level, queue, meter, |[above, row, below]| {
                above.any() | row.any() | below.any()
            }))
        } else {
            dispatch!(simd::level(), _simd => self.search(level, queue, meter, |[above, row, below]| {
                above.here | row.any() | below.here
            }))
        };
        let Some(Win { turn, place, rest }) = win? else {
            return Ok(None);
        };
        let mut moves = meter.filled(turn, Move::Wait)?;
        self.history
            .walk_back(level, self.masks.grid, place, &mut moves);
        meter.reserve(&mut moves, rest.len())?;
        moves.extend(rest);
        Ok(Some(moves.into()))
    }

    /// `spread` gives the cells of a word that are within one move of a set.
    #[inline(always)]
    fn search(
        &mut self,
        level: &Level,
        queue: &mut Queue,
        meter: &mut Meter<'_>,
        spread: impl Fn([RowNeighbours; 3]) -> u64 + Copy,
    ) -> Result<Option<Win>, EarlyStop> {
        let falling = level.map().falling_turns();
        // On a small grid a turn costs less than the queue's would, so it goes on a while longer.
        let is_small = self.masks.grid.len() <= SMALL_GRID;
        let turns =
            falling + usize::from(is_small) * MOST_STILL_TURNS.min(level.rows() + level.cols());
        for turn in 0..turns {
            if turn == level.settings().most_moves() || self.spans.iter().all(Range::is_empty) {
                return Ok(None);
            }
            meter.no_shorter_than(turn + 1);
            self.history.begin_turn(meter)?;
            for (key_set, span) in self
                .spans
                .iter()
                .enumerate()
                .filter(|(_, span)| !span.is_empty())
            {
                let bits = &self.frontiers[key_set * self.masks.grid.len()..];
                self.history.record(
                    self.keys(key_set),
                    bits,
                    span.clone(),
                    self.masks.grid,
                    meter,
                )?;
            }
            for set in self.history.last_turn() {
                if let Some((pos, last)) = self.masks.winning_move(level, turn, &set, spread) {
                    return Ok(Some(Win {
                        turn,
                        place: (pos, set.keys),
                        rest: vec![last],
                    }));
                }
            }
            queue.bytes.spread_water(meter)?;
            self.masks.remove_wet(
                queue
                    .bytes
                    .water_frontier
                    .iter()
                    .map(|&cell| queue.bytes.pos(cell)),
            );
            self.advance(turn, spread, meter)?;
            self.use_keys_and_doors(meter)?;
        }
        self.hand_over(queue, meter)?;
        let win = queue.search(level, turns, meter)?;
        Ok(win.map(|win| Win {
            turn: turns,
            place: win.start,
            rest: win.moves,
        }))
    }

    /// Moves every set on from its record for `turn`, as if all doors were open.
    #[inline(always)]
    fn advance(
        &mut self,
        turn: usize,
        spread: impl Fn([RowNeighbours; 3]) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), EarlyStop> {
        let grid = self.masks.grid;
        let frontiers = self
            .frontiers
            .chunks_exact_mut(grid.len())
            .zip(&mut self.spans);
        for ((bits, span), set) in frontiers
            .filter(|(_, span)| span.start < span.end)
            .zip(self.history.last_turn())
        {
            *span = set.next_span(grid);
            let ground = self.masks.open[span.clone()]
                .iter()
                .zip(self.masks.crushed(turn, span.clone()));
            let moved = neighbourhoods(set.around(span.clone(), grid), grid.stride).map(&spread);
            for ((word, moved), (open, crushed)) in
                bits[span.clone()].iter_mut().zip(moved).zip(ground)
            {
                *word = moved & open & !crushed;
            }
            meter.work(span.len() / 4 + 8)?;
        }
        Ok(())
    }

    /// Takes the hero out of closed doors, and moves it to another frontier where it finds a key.
    fn use_keys_and_doors(&mut self, meter: &mut Meter<'_>) -> Result<(), EarlyStop> {
        let len = self.masks.grid.len();
        for key_set in 0..self.spans.len() {
            let keys = self.keys(key_set);
            for index in self.masks.keys_and_doors_in(&self.spans[key_set]) {
                let item = self.masks.keys_and_doors[index];
                let word = &mut self.frontiers[key_set * len + item.word];
                if *word & item.bit != 0 && !keys.contains(item.letter) {
                    *word ^= item.bit;
                    if item.is_key {
                        self.add(keys.with(item.letter), (item.word, item.bit), meter)?;
                    }
                }
                meter.work(1)?;
            }
            let (span, bits) = (&mut self.spans[key_set], &self.frontiers[key_set * len..]);
            span.start += bits[span.clone()]
                .iter()
                .take_while(|&&word| word == 0)
                .count();
            span.end -= bits[span.clone()]
                .iter()
                .rev()
                .take_while(|&&word| word == 0)
                .count();
        }
        Ok(())
    }

    fn keys(&self, key_set: usize) -> KeySet {
        KeySet::from_bits(self.key_sets.get(narrow(key_set))[0])
    }

    fn add(
        &mut self,
        keys: KeySet,
        (word, bit): (usize, u64),
        meter: &mut Meter<'_>,
    ) -> Result<(), EarlyStop> {
        let len = self.masks.grid.len();
        let (key_set, is_new) = self.key_sets.intern(&[keys.to_bits()], meter)?;
        if is_new {
            EarlyStop::if_sparse(
                key_set,
                size_of_val(&self.frontiers[..]),
                self.history.len(),
            )?;
            meter.extend_to(
                &mut self.frontiers,
                self.key_sets.len().saturating_mul(len),
                0,
            )?;
            meter.push(&mut self.spans, 0..0)?;
            meter.work(len / 8)?;
        }
        self.frontiers[key_set as usize * len + word] |= bit;
        let span = &mut self.spans[key_set as usize];
        *span = if span.start < span.end {
            span.start.min(word)..span.end.max(word + 1)
        } else {
            word..word + 1
        };
        Ok(())
    }

    fn hand_over(&self, queue: &mut Queue, meter: &mut Meter<'_>) -> Result<(), EarlyStop> {
        let grid = self.masks.grid;
        for (key_set, span) in self
            .spans
            .iter()
            .enumerate()
            .filter(|(_, span)| !span.is_empty())
        {
            let queue_key_set = queue.key_set(self.keys(key_set), meter)?;
            for word in span.clone() {
                let first = grid.pos(word, 0);
                for bit in ones(self.frontiers[key_set * grid.len() + word]) {
                    queue.add_start(
                        queue_key_set,
                        Pos::new(first.row(), first.col() + bit),
                        meter,
                    )?;
                }
                meter.work(8)?;
            }
        }
        Ok(())
    }
}
