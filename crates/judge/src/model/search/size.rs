//! Measures how much a search has to do, so that the judge can find boards that make it slow.
//!
//! A search with no visited set tries every sequence of moves, and there can be billions of those.
//! They are counted by dynamic programming: each layer maps a state to the number of sequences of
//! that length which end in it.

use rustc_hash::FxHashMap;
use talchul_core::rules::Move;

use super::{MoveResult, Puzzle, Visited};

/// How much a search has to do before its first win.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SearchSize {
    /// The number of move sequences, which a search with no visited set tries one by one.
    pub(crate) paths: u64,
    /// The number of distinct states, which a queue must have room for.
    pub(crate) states: usize,
    /// Whether the search finds a win.
    pub(crate) wins: bool,
}

/// The size of the search up to the first layer that has a win, or up to `depth` moves.
pub(in crate::model) fn measure(
    mut puzzle: impl Puzzle,
    moves: &[Move],
    depth: usize,
) -> SearchSize {
    let mut size = SearchSize::default();
    let mut visited = Visited::default();
    let mut layer = FxHashMap::from_iter([(puzzle.start(), 1_u64)]);

    for turn in 0..depth {
        for (state, paths) in std::mem::take(&mut layer) {
            if !puzzle.begin_expanding(state) {
                continue;
            }
            size.paths = size.paths.saturating_add(paths);
            if puzzle.visit(&mut visited, state, None) {
                size.states += 1;
            }

            for &step in moves {
                match puzzle.make_move(state, turn, step) {
                    MoveResult::To(next) if !puzzle.is_goal(next) => {
                        let paths_to_next = layer.entry(next).or_default();
                        *paths_to_next = paths_to_next.saturating_add(paths);
                    }
                    MoveResult::To(_) | MoveResult::Won => size.wins = true,
                    MoveResult::Blocked | MoveResult::SkipTheRest | MoveResult::GiveUp => {}
                }
            }
        }
        if size.wins {
            break;
        }
    }
    size
}
