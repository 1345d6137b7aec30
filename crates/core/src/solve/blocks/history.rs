//! The frontiers of every turn, and how a route is read back through them.

use std::ops::Range;

use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, KeySet, Level, Pos};
use crate::rules::Move;
use crate::solve::bit_grid::BitGrid;

/// Where the hero can be, in one turn and with one set of keys.
pub(super) struct Frontier<'a> {
    pub(super) keys: KeySet,
    /// The words of a bitboard outside which the set is empty.
    span: Range<usize>,
    /// Those words, and enough around them to take a step from, beginning at word `first`.
    words: &'a [u64],
    first: usize,
}

impl<'a> Frontier<'a> {
    /// The words that can hold the hero one move later.
    #[inline]
    pub(super) fn next_span(&self, grid: BitGrid) -> Range<usize> {
        next_span(&self.span, grid)
    }

    /// The words of `span`, which is within [`Self::next_span`], with their neighbours.
    #[inline]
    pub(super) fn around(&self, span: Range<usize>, grid: BitGrid) -> &'a [u64] {
        &self.words[span.start - grid.reach() - self.first..span.end + grid.reach() - self.first]
    }

    #[inline]
    pub(super) fn word(&self, word: usize) -> u64 {
        if self.span.contains(&word) {
            self.words[word - self.first]
        } else {
            0
        }
    }

    /// A cell of the set that is one move from `to`, and that move.
    #[inline]
    pub(super) fn way_to(&self, to: Pos, level: &Level, grid: BitGrid) -> Option<(Pos, Move)> {
        Move::all_for(level.settings().motion)
            .iter()
            .find_map(|&step| {
                let from = step.step_back(to);
                let (word, bit) = grid.locate(from);
                (level.map().contains(from) && self.word(word) & bit != 0).then_some((from, step))
            })
    }
}

#[inline]
fn next_span(span: &Range<usize>, grid: BitGrid) -> Range<usize> {
    let body = grid.body();
    body.start.max(span.start - grid.reach())..body.end.min(span.end + grid.reach())
}

#[derive(Clone, Debug)]
struct Entry {
    keys: KeySet,
    span: Range<usize>,
    first: usize,
    stored: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct History {
    words: Vec<u64>,
    entries: Vec<Entry>,
    /// Each turn's first entry.
    turns: Vec<usize>,
}

impl History {
    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.entries.clear();
        self.turns.clear();
    }

    /// The words stored.
    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    pub(super) fn begin_turn(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        meter.push(&mut self.turns, self.entries.len())
    }

    #[inline]
    pub(super) fn record(
        &mut self,
        keys: KeySet,
        bits: &[u64],
        span: Range<usize>,
        grid: BitGrid,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let next = next_span(&span, grid);
        let first = next.start - grid.reach();
        let words = &bits[first..next.end + grid.reach()];
        let stored = self.words.len()..self.words.len() + words.len();
        meter.reserve(&mut self.words, words.len())?;
        self.words.extend_from_slice(words);
        meter.work(words.len() / 4)?;
        meter.push(
            &mut self.entries,
            Entry {
                keys,
                span,
                first,
                stored,
            },
        )
    }

    #[inline]
    fn turn(&self, turn: usize) -> impl Iterator<Item = Frontier<'_>> {
        let end = self
            .turns
            .get(turn + 1)
            .copied()
            .unwrap_or(self.entries.len());
        self.entries[self.turns[turn]..end]
            .iter()
            .map(|entry| Frontier {
                keys: entry.keys,
                span: entry.span.clone(),
                words: &self.words[entry.stored.clone()],
                first: entry.first,
            })
    }

    #[inline]
    pub(super) fn last_turn(&self) -> impl Iterator<Item = Frontier<'_>> {
        self.turn(self.turns.len() - 1)
    }

    /// Writes moves that lead to a place where the hero can be after `moves.len()` turns.
    pub(super) fn walk_back(
        &self,
        level: &Level,
        grid: BitGrid,
        (mut pos, mut keys): (Pos, KeySet),
        moves: &mut [Move],
    ) {
        for (turn, step) in moves.iter_mut().enumerate().rev() {
            let keys_if_new = match level.map().ground(pos) {
                Cell::Key(letter) => keys.without(letter),
                _ => keys,
            };
            let mut sets = self
                .turn(turn)
                .filter(|set| set.keys == keys || set.keys == keys_if_new);
            let way = sets.find_map(|set| Some((set.way_to(pos, level, grid)?, set.keys)));
            ((pos, *step), keys) = way.expect("every cell of a set came from the turn before");
        }
    }
}
