//! The frontiers of every turn so far, which are stored so that the route can be traced back.
//!
//! A *frontier* is the bitboard of the cells where the hero can be in one turn. It often covers
//! only a few rows. Its *span* is a range of words outside which its bitboard is empty. Only the
//! span is stored, with enough words on both sides to compute the next move from it.

use std::ops::Range;

use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, KeySet, Level, Pos};
use crate::rules::Move;
use crate::solve::bit_grid::BitGrid;

/// A move, with the cell that it is made from.
#[derive(Clone, Copy)]
pub(super) struct MoveFrom {
    pub(super) from: Pos,
    pub(super) step: Move,
}

/// A stored frontier: the cells where the hero can be in one turn, with one set of keys.
pub(super) struct Frontier<'a> {
    pub(super) keys: KeySet,
    span: Range<usize>,
    /// The stored part of the bitboard.
    words: &'a [u64],
    /// The index that `words[0]` has in a whole bitboard.
    first_word: usize,
}

impl<'a> Frontier<'a> {
    /// Returns the range of words in which the hero can be one move later.
    #[inline]
    pub(super) fn next_span(&self, grid: BitGrid) -> Range<usize> {
        widen_by_one_move(&self.span, grid)
    }

    /// Returns the words in `range`, with a [margin](BitGrid::margin) on each side. The range must
    /// lie within [`Self::next_span`].
    #[inline]
    pub(super) fn words_with_margin(&self, range: Range<usize>, grid: BitGrid) -> &'a [u64] {
        let start = range.start - grid.margin() - self.first_word;
        let end = range.end + grid.margin() - self.first_word;
        &self.words[start..end]
    }

    /// Returns the word that has this `index` in a whole bitboard.
    #[inline]
    pub(super) fn word(&self, index: usize) -> u64 {
        if self.span.contains(&index) {
            self.words[index - self.first_word]
        } else {
            0
        }
    }

    /// Finds a move that leads from a cell of this frontier to `target`.
    #[inline]
    pub(super) fn move_to(&self, target: Pos, level: &Level, grid: BitGrid) -> Option<MoveFrom> {
        for &step in Move::all_for(level.settings().motion) {
            let from = step.step_back(target);
            let cell = grid.locate(from);
            if level.map().contains(from) && self.word(cell.word) & cell.mask != 0 {
                return Some(MoveFrom { from, step });
            }
        }
        None
    }
}

/// Returns the words of the map that are at most one move away from a cell in `span`.
#[inline]
fn widen_by_one_move(span: &Range<usize>, grid: BitGrid) -> Range<usize> {
    let body = grid.body();
    let start = body.start.max(span.start - grid.margin());
    let end = body.end.min(span.end + grid.margin());
    start..end
}

/// The description of one [`Frontier`] whose words are in [`History::words`].
#[derive(Clone, Debug)]
struct FrontierHeader {
    keys: KeySet,
    span: Range<usize>,
    first_word: usize,
    /// The place of the frontier's words in [`History::words`].
    stored_at: Range<usize>,
}

/// All the frontiers of a search, in order of their turns.
#[derive(Debug, Default)]
pub(super) struct History {
    /// The stored words of all the frontiers, one frontier after another.
    words: Vec<u64>,
    headers: Vec<FrontierHeader>,
    /// For each turn, the index of its first header.
    turn_starts: Vec<usize>,
}

impl History {
    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.headers.clear();
        self.turn_starts.clear();
    }

    /// Returns the total number of words that are stored.
    pub(super) fn stored_words(&self) -> usize {
        self.words.len()
    }

    /// Starts a new turn, to which [`Self::record`] then adds frontiers.
    pub(super) fn begin_turn(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        meter.push(&mut self.turn_starts, self.headers.len())
    }

    /// Stores the current turn's frontier for `keys`. Its `bitboard` must be empty outside `span`.
    #[inline]
    pub(super) fn record(
        &mut self,
        keys: KeySet,
        bitboard: &[u64],
        span: Range<usize>,
        grid: BitGrid,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let next_span = widen_by_one_move(&span, grid);
        let first_word = next_span.start - grid.margin();
        let words = &bitboard[first_word..next_span.end + grid.margin()];

        let stored_at = self.words.len()..self.words.len() + words.len();
        meter.reserve(&mut self.words, words.len())?;
        self.words.extend_from_slice(words);
        meter.work(words.len() / 4)?;

        let header = FrontierHeader {
            keys,
            span,
            first_word,
            stored_at,
        };
        meter.push(&mut self.headers, header)
    }

    /// Iterates over the frontiers of one turn, in the order in which they were recorded.
    #[inline]
    fn frontiers_of(&self, turn: usize) -> impl Iterator<Item = Frontier<'_>> {
        let end = match self.turn_starts.get(turn + 1) {
            Some(&next_start) => next_start,
            None => self.headers.len(),
        };
        let headers = &self.headers[self.turn_starts[turn]..end];
        headers.iter().map(|header| Frontier {
            keys: header.keys,
            span: header.span.clone(),
            words: &self.words[header.stored_at.clone()],
            first_word: header.first_word,
        })
    }

    /// Iterates over the frontiers of the current turn.
    #[inline]
    pub(super) fn latest_frontiers(&self) -> impl Iterator<Item = Frontier<'_>> {
        self.frontiers_of(self.turn_starts.len() - 1)
    }

    /// Fills `moves` with a route from the start to `pos`, at the end of which the hero holds
    /// `keys`. The search must have reached that state after `moves.len()` turns.
    pub(super) fn trace_back(
        &self,
        level: &Level,
        grid: BitGrid,
        mut pos: Pos,
        mut keys: KeySet,
        moves: &mut [Move],
    ) {
        for (turn, step) in moves.iter_mut().enumerate().rev() {
            // If there is a key on this cell, the hero may or may not have held it a turn earlier.
            let keys_before_pickup = match level.map().ground(pos) {
                Cell::Key(letter) => keys.without(letter),
                _ => keys,
            };
            let (previous_move, previous_keys) = self
                .frontiers_of(turn)
                .filter(|frontier| frontier.keys == keys || frontier.keys == keys_before_pickup)
                .find_map(|frontier| Some((frontier.move_to(pos, level, grid)?, frontier.keys)))
                .expect("every cell of a frontier came from the turn before");

            *step = previous_move.step;
            pos = previous_move.from;
            keys = previous_keys;
        }
    }
}
