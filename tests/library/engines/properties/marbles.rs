//! Random levels whose motion is tilt.
//!
//! A `Family` describes a kind of random level. `check(family, count, engines)` checks that all
//! engines agree on `count` such levels, and that each of `engines` meets both solvable and
//! unsolvable ones.

use talchul::Motion::Tilt;
use talchul_core::solve::Engine;

use super::{WORD_EDGES, check};
use crate::engines::levels::{Family, PLAIN};

#[test]
fn two_marbles() {
    let sides = &[1, 2, 3, 5, 8, 10, 13, 14, 15];
    let family = Family {
        motions: &[Tilt],
        rows: sides,
        cols: sides,
        decoys: 1..=1,
        ..PLAIN
    };
    check(&family, 4000, &[Engine::TiltPair, Engine::Tilt]);
}

#[test]
fn many_marbles() {
    let tilt = Family {
        motions: &[Tilt],
        ..PLAIN
    };
    let sides = &[1, 2, 3, 4, 5, 6];
    let crowded = Family {
        rows: sides,
        cols: sides,
        heroes: 1..=3,
        decoys: 0..=2,
        ..tilt.clone()
    };
    check(&crowded, 1500, &[Engine::Tilt]);

    let one_hero = Family {
        decoys: 0..=2,
        ..tilt.clone()
    };
    check(&one_hero, 600, &[Engine::Tilt]);
    let sparse = Family {
        decoys: 0..=1,
        max_wall_share: 0.2,
        ..tilt
    };

    let wide = Family {
        rows: &[1, 2, 5],
        cols: WORD_EDGES,
        ..sparse.clone()
    };
    check(&wide, 300, &[Engine::Tilt]);

    let tall = Family {
        rows: WORD_EDGES,
        cols: &[1, 2, 5, 65],
        ..sparse
    };
    check(&tall, 150, &[Engine::Tilt]);
}

#[test]
fn marbles_among_keys_water_and_blocks() {
    let mixed = Family {
        motions: &[Tilt],
        water: 0..=1,
        blocks: 0..=6,
        letters: 0..=2,

        max_wall_share: 0.25,
        ..PLAIN
    };
    let engines = [Engine::TiltBitboard, Engine::Intervals];
    let sides = &[1, 3, 4, 5, 6];
    let crowded = Family {
        rows: sides,
        cols: sides,
        heroes: 1..=3,
        decoys: 0..=2,
        ..mixed.clone()
    };
    check(&crowded, 1500, &engines);
    let sparse = Family {
        decoys: 0..=1,
        ..mixed
    };
    let sides = &[1, 2, 5, 7, 8, 8, 8, 9];

    let tiny = Family {
        rows: sides,
        cols: sides,
        ..sparse.clone()
    };
    check(&tiny, 2000, &[Engine::TinyTilt]);
    for pairs in [4, 5] {
        let keys = Family {
            rows: &[7, 8],
            cols: &[8],
            letters: 0..=0,
            pairs,
            ..sparse.clone()
        };
        check(&keys, 200 + pairs, &[Engine::TinyTilt]);
    }

    let medium = Family {
        rows: &[8, 9, 11],
        cols: &[11, 14, 15, 16],
        ..sparse.clone()
    };
    check(&medium, 400, &engines);

    let wide = Family {
        rows: &[1, 2],
        cols: &[63, 64],
        ..sparse.clone()
    };
    check(&wide, 401, &engines);

    let tall = Family {
        rows: &[63, 64],
        cols: &[1, 2],
        ..sparse
    };
    check(&tall, 402, &engines);
}
