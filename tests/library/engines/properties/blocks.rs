//! Random levels with falling blocks, alone and together with the other mechanics.
//!
//! A `Family` describes a kind of random level. `check(family, count, engines)` checks that all
//! engines agree on `count` such levels, and that each of `engines` meets both solvable and
//! unsolvable ones.

use talchul::Goal;
use talchul::Motion::{King, Knight, Walk};
use talchul_core::solve::Engine;

use super::{WORD_EDGES, check};
use crate::engines::levels::{Family, PLAIN};

#[test]
fn a_few_blocks_in_any_mix() {
    let goals = &[Goal::Exit, Goal::Edge, Goal::Keys, Goal::Stop];
    let family = Family {
        blocks: 1..=12,
        water: 0..=1,
        letters: 0..=1,
        goals,

        motions: &[Walk, King, Knight],
        climbs: 0..=2,
        jumps: 0..=1,
        ..PLAIN
    };
    check(&family, 2500, &[Engine::Intervals, Engine::Relaxed]);
    let tall = Family {
        rows: &[30],
        cols: &[1, 2, 3],
        blocks: 2..=20,
        max_wall_share: 0.2,
        ..family
    };
    check(&tall, 600, &[Engine::Intervals, Engine::Relaxed]);
}

#[test]
fn blocks_on_small_maps() {
    let family = Family {
        motions: &[Walk, King],
        blocks: 5..=40,
        water: 0..=1,
        ..PLAIN
    };
    check(&family, 4000, &[Engine::Tiny, Engine::Blocks]);
}

#[test]
fn everything_together_on_small_maps() {
    let family = Family {
        blocks: 3..=25,
        water: 0..=2,
        letters: 1..=3,

        motions: &[Walk, King],
        ..PLAIN
    };
    check(&family, 3000, &[Engine::Blocks]);
}

#[test]
fn everything_together_across_words() {
    let family = Family {
        blocks: 1..=15,
        water: 0..=1,
        letters: 0..=2,
        max_wall_share: 0.3,

        motions: &[Walk, King],
        ..PLAIN
    };

    let wide = Family {
        rows: &[1, 2, 9, 20],
        cols: WORD_EDGES,
        ..family.clone()
    };
    check(&wide, 300, &[Engine::Blocks]);

    let tall = Family {
        rows: &[63, 64, 65],
        cols: &[1, 2, 6],
        ..family
    };
    check(&tall, 200, &[Engine::Blocks]);
}
