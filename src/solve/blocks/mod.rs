//! Walking or king moves under falling blocks, with any keys and water.
//!
//! While blocks fall, the turn is part of a position, and a search by cells meets each cell again
//! in every turn. Instead this keeps, for each set of keys, the *set* of cells where the hero can
//! be, and a turn is a few shifts for 64 cells. Every turn's sets are kept, to find the way back.
//! Once the last block is gone, [`Queue`] takes over from the last sets.

mod history;
mod stage;

use std::ops::Range;

use fearless_simd::dispatch;
use history::History;
use stage::Stage;

use super::Halt;
use super::queue::Queue;
use super::sheet::{Across, neighbourhoods};
use crate::base::bits::ones;
use crate::base::budget::Meter;
use crate::base::interner::Interner;
use crate::base::{narrow, simd};
use crate::level::{Features, KeySet, Level, Pos};
use crate::rules::{Move, Route};

/// In words.
const SMALL_SHEET: usize = 1 << 13;

#[derive(Debug, Default)]
pub(super) struct Blocks {
    stage: Stage,
    /// Numbers the sets of keys.
    layers: Interner,
    /// A sheet for each layer, of the cells where the hero can be now.
    sheets: Vec<u64>,
    /// For each layer, the words of its sheet outside which it is empty.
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
    ) -> Result<Option<Route>, Halt> {
        self.stage.load(level, meter)?;
        queue.load(level, meter)?;
        self.layers.reset(1);
        self.sheets.clear();
        self.spans.clear();
        self.history.clear();
        let hero = self.stage.layout.locate(level.map().pieces().heroes()[0]);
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
        let Some(Win { turn, place, rest }) = win? else { return Ok(None) };
        let mut moves = meter.filled(turn, Move::Wait)?;
        self.history.walk_back(level, self.stage.layout, place, &mut moves);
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
        spread: impl Fn([Across; 3]) -> u64 + Copy,
    ) -> Result<Option<Win>, Halt> {
        let falling = level.map().falling_turns();
        // On a small sheet a turn costs less than the queue's would, so it goes on a while longer.
        let is_small = self.stage.layout.len() <= SMALL_SHEET;
        let turns = falling + if is_small { level.rows() + level.cols() } else { 0 };
        for turn in 0..turns {
            if turn == level.settings().most_moves() || self.spans.iter().all(Range::is_empty) {
                return Ok(None);
            }
            meter.no_shorter_than(turn + 1);
            self.history.begin_turn(meter)?;
            for (layer, span) in self.spans.iter().enumerate().filter(|(_, span)| !span.is_empty())
            {
                let sheet = &self.sheets[layer * self.stage.layout.len()..];
                self.history.record(
                    self.keys(layer),
                    sheet,
                    span.clone(),
                    self.stage.layout,
                    meter,
                )?;
            }
            for set in self.history.last_turn() {
                if let Some((pos, last)) = self.stage.winning_move(level, turn, &set, spread) {
                    return Ok(Some(Win { turn, place: (pos, set.keys), rest: vec![last] }));
                }
            }
            queue.terrain.flow(meter)?;
            self.stage.soak(queue.terrain.shore.iter().map(|&cell| queue.terrain.pos(cell)));
            self.advance(turn, spread, meter)?;
            self.use_keys_and_doors(meter)?;
        }
        self.hand_over(queue, meter)?;
        let finish = queue.search(level, turns, meter)?;
        Ok(finish.map(|finish| Win { turn: turns, place: finish.start, rest: finish.moves }))
    }

    /// Moves every set on from its record for `turn`, as if all doors were open.
    #[inline(always)]
    fn advance(
        &mut self,
        turn: usize,
        spread: impl Fn([Across; 3]) -> u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let layout = self.stage.layout;
        let sheets = self.sheets.chunks_exact_mut(layout.len()).zip(&mut self.spans);
        for ((sheet, span), set) in
            sheets.filter(|(_, span)| span.start < span.end).zip(self.history.last_turn())
        {
            *span = set.next_span(layout);
            let ground =
                self.stage.open[span.clone()].iter().zip(self.stage.crushed(turn, span.clone()));
            let moved =
                neighbourhoods(set.around(span.clone(), layout), layout.stride).map(&spread);
            for ((word, moved), (open, crushed)) in
                sheet[span.clone()].iter_mut().zip(moved).zip(ground)
            {
                *word = moved & open & !crushed;
            }
            meter.work(span.len() / 4 + 8)?;
        }
        Ok(())
    }

    /// Takes the hero out of closed doors, and moves it to another layer where it finds a key.
    fn use_keys_and_doors(&mut self, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let len = self.stage.layout.len();
        for layer in 0..self.spans.len() {
            let keys = self.keys(layer);
            for index in self.stage.locks_in(&self.spans[layer]) {
                let lock = self.stage.locks[index];
                let word = &mut self.sheets[layer * len + lock.word];
                if *word & lock.bit != 0 && !keys.contains(lock.letter) {
                    *word ^= lock.bit;
                    if lock.is_key {
                        self.add(keys.with(lock.letter), (lock.word, lock.bit), meter)?;
                    }
                }
                meter.work(1)?;
            }
            let (span, sheet) = (&mut self.spans[layer], &self.sheets[layer * len..]);
            span.start += sheet[span.clone()].iter().take_while(|&&word| word == 0).count();
            span.end -= sheet[span.clone()].iter().rev().take_while(|&&word| word == 0).count();
        }
        Ok(())
    }

    fn keys(&self, layer: usize) -> KeySet {
        KeySet::from_bits(self.layers.get(narrow(layer))[0])
    }

    fn add(
        &mut self,
        keys: KeySet,
        (word, bit): (usize, u64),
        meter: &mut Meter<'_>,
    ) -> Result<(), Halt> {
        let len = self.stage.layout.len();
        let (layer, is_new) = self.layers.intern(&[keys.to_bits()], meter)?;
        if is_new {
            Halt::if_sparse(layer, 8 * self.sheets.len(), self.history.len())?;
            meter.extend_to(&mut self.sheets, self.layers.len() * len, 0)?;
            meter.push(&mut self.spans, 0..0)?;
            meter.work(len / 8)?;
        }
        self.sheets[layer as usize * len + word] |= bit;
        let span = &mut self.spans[layer as usize];
        *span = if span.start < span.end {
            span.start.min(word)..span.end.max(word + 1)
        } else {
            word..word + 1
        };
        Ok(())
    }

    fn hand_over(&self, queue: &mut Queue, meter: &mut Meter<'_>) -> Result<(), Halt> {
        let layout = self.stage.layout;
        for (layer, span) in self.spans.iter().enumerate().filter(|(_, span)| !span.is_empty()) {
            let queue_layer = queue.layer(self.keys(layer), meter)?;
            for word in span.clone() {
                let first = layout.pos(word, 0);
                for bit in ones(self.sheets[layer * layout.len() + word]) {
                    queue.add_start(
                        queue_layer,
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
