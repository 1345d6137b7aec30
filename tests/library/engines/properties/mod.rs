//! Tests of the engines on random levels of each kind.
//!
//! The engines pack cells into machine words and tiles, and change their method at certain sizes.
//! So the sizes here lie on both sides of each such boundary.
//!
//! A tile is a rectangle of cells that an engine processes as one unit.

mod blocks;
mod keys;
mod marbles;
mod motions;
mod text;
mod water;

use talchul::Level;
use talchul_core::solve::Engine;

use super::levels::Family;
use super::{Harness, test_scale};

/// Lengths around the multiples of 64, which is the number of cells in a word of a bitboard.
const WORD_EDGES: &[usize] = &[1, 2, 5, 62, 63, 64, 65, 128, 129];
/// Lengths around the sizes at which a map needs one more tile.
const TILE_EDGES: &[usize] = &[1, 3, 47, 48, 49, 56, 57, 63, 64, 65, 96, 97, 120];

/// Checks that all engines agree on `count` levels of `family`. `count` is also the seed.
///
/// Each of `engines` must solve at least 5% of the levels and find at least 5% unsolvable. That
/// proves that the family tests those engines.
fn check(family: &Family, count: usize, engines: &[Engine]) {
    let mut harness = Harness::new();
    let levels = family.levels(count as u64).take(count * test_scale());
    for (index, level) in levels.enumerate() {
        let moves = harness.agreed_moves(&level);
        if index % 4 == 0
            && let Some(moves) = moves
        {
            check_limits(&mut harness, &level, moves);
        }
    }

    for engine in engines {
        let counts = harness.outcome_counts[engine];
        assert!(
            counts.count_of_rarer_outcome() * 20 >= count,
            "{engine:?} had {counts:?}"
        );
    }
}

/// Checks that `level` can be won with a limit of `moves`, but not with a limit of one less.
fn check_limits(harness: &mut Harness, level: &Level, moves: usize) {
    let with_limit = |limit: usize| {
        let settings = level.settings().with_limit(limit.try_into().unwrap());
        level.clone().with_settings(settings)
    };
    assert_eq!(
        harness.agreed_moves(&with_limit(moves).unwrap()),
        Some(moves)
    );
    // A limit of 0 is not valid.
    if let Ok(too_tight) = with_limit(moves - 1) {
        assert_eq!(harness.agreed_moves(&too_tight), None);
    }
}
