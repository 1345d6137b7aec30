//! Random levels of each kind, at sizes on both sides of every word, tile and threshold.

use talchul::Level;
use talchul::Motion::{King, Tilt, Walk};
use talchul::internals::{Engine, Width};

use crate::Bench;
use crate::levels::{Family, PLAIN};

const WORD_EDGES: &[usize] = &[1, 2, 5, 62, 63, 64, 65, 128, 129];
const TILE_EDGES: &[usize] = &[1, 3, 47, 48, 49, 56, 57, 63, 64, 65, 96, 97, 120];

/// Checks `count` levels, and that each of `engines` often solved one and often could not.
fn check(family: &Family, count: usize, engines: &[Engine]) {
    let scale = std::env::var("TALCHUL_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let mut bench = Bench::new();
    for (index, level) in family.levels(count as u64).take(count * scale).enumerate() {
        let moves = bench.moves(&level);
        if let Some(moves) = moves.filter(|_| index % 4 == 0) {
            let limited = |limit: usize| {
                level.clone().with_settings(level.settings().with_limit(limit.try_into().unwrap()))
            };
            assert_eq!(bench.moves(&limited(moves).unwrap()), Some(moves));
            assert!(
                limited(moves - 1).is_err() || bench.moves(&limited(moves - 1).unwrap()).is_none()
            );
        }
    }
    for engine in engines {
        let outcomes = bench.outcomes[engine];
        assert!(outcomes.iter().all(|&n| n * 20 >= count), "{engine:?} had outcomes {outcomes:?}");
    }
}

#[test]
fn water_on_small_maps() {
    let engines = [
        Engine::Tiny,
        Engine::SmallWater,
        Engine::Water,
        Engine::Corridors,
        Engine::Keys,
        Engine::Queue,
    ];
    check(&Family { water: 0..=6, ..PLAIN }, 4000, &engines);
}

#[test]
fn water_and_keys_on_the_largest_ripples() {
    let sides = &[1, 2, 9, 33, 63, 64];
    let family = Family { rows: sides, cols: sides, water: 0..=3, ..PLAIN };
    check(&family, 300, &[Engine::SmallWater]);
    check(&Family { letters: 1..=2, water: 0..=1, ..family }, 150, &[Engine::Keys]);
}

#[test]
fn water_across_tiles() {
    let family = Family { rows: TILE_EDGES, cols: TILE_EDGES, water: 0..=5, ..PLAIN };
    check(&family, 300, &[Engine::Water, Engine::Corridors, Engine::Queue]);
}

#[test]
fn near_goals_on_long_maps() {
    let family = Family { water: 0..=3, letters: 0..=1, most_walls: 0.35, ..PLAIN };
    check(&Family { rows: &[500], cols: &[3, 7], ..family.clone() }, 100, &[Engine::Keys]);
    check(&Family { rows: &[3, 7], cols: &[479, 480, 512], ..family }, 101, &[Engine::Water]);
}

#[test]
fn keys_on_small_maps() {
    let family = Family { motions: &[Walk, Walk, King], letters: 1..=4, water: 0..=1, ..PLAIN };
    check(&family, 4000, &[Engine::Keys, Engine::Queue, Engine::Blocks]);
}

#[test]
fn keys_across_tiles() {
    let family = Family { letters: 1..=3, water: 0..=1, most_walls: 0.4, ..PLAIN };
    check(&Family { rows: &[1, 4, 49, 70], cols: WORD_EDGES, ..family }, 200, &[Engine::Keys]);
}

#[test]
fn blocks_on_small_maps() {
    let family = Family { motions: &[Walk, King], blocks: 5..=40, water: 0..=1, ..PLAIN };
    check(&family, 4000, &[Engine::Tiny, Engine::Blocks]);
}

#[test]
fn everything_together_on_small_maps() {
    let family = Family { blocks: 3..=25, water: 0..=2, letters: 1..=3, ..PLAIN };
    check(&Family { motions: &[Walk, King], ..family }, 3000, &[Engine::Blocks]);
}

#[test]
fn everything_together_across_words() {
    let family = Family { blocks: 1..=15, water: 0..=1, letters: 0..=2, most_walls: 0.3, ..PLAIN };
    let family = Family { motions: &[Walk, King], ..family };
    check(
        &Family { rows: &[1, 2, 9, 20], cols: WORD_EDGES, ..family.clone() },
        300,
        &[Engine::Blocks],
    );
    check(&Family { rows: &[63, 64, 65], cols: &[1, 2, 6], ..family }, 200, &[Engine::Blocks]);
}

#[test]
fn two_marbles() {
    let sides = &[1, 2, 3, 5, 8, 10, 13, 14, 15];
    let family = Family { motions: &[Tilt], rows: sides, cols: sides, decoys: 1..=1, ..PLAIN };
    check(&family, 4000, &[Engine::TiltPair, Engine::Tilt]);
}

#[test]
fn many_marbles() {
    let tilt = Family { motions: &[Tilt], ..PLAIN };
    let sides = &[1, 2, 3, 4, 5, 6];
    let crowded = Family { rows: sides, cols: sides, heroes: 1..=3, decoys: 0..=2, ..tilt.clone() };
    check(&crowded, 1500, &[Engine::Tilt]);
    check(&Family { decoys: 0..=2, ..tilt.clone() }, 600, &[Engine::Tilt]);
    let sparse = Family { decoys: 0..=1, most_walls: 0.2, ..tilt };
    check(&Family { rows: &[1, 2, 5], cols: WORD_EDGES, ..sparse.clone() }, 300, &[Engine::Tilt]);
    check(&Family { rows: WORD_EDGES, cols: &[1, 2, 5, 65], ..sparse }, 150, &[Engine::Tilt]);
}

#[test]
fn marbles_among_keys_water_and_blocks() {
    let mixed = Family { motions: &[Tilt], water: 0..=1, blocks: 0..=6, letters: 0..=2, ..PLAIN };
    let mixed = Family { most_walls: 0.25, ..mixed };
    let engines = [Engine::Tray, Engine::Sweep];
    let sides = &[1, 3, 4, 5, 6];
    let crowded =
        Family { rows: sides, cols: sides, heroes: 1..=3, decoys: 0..=2, ..mixed.clone() };
    check(&crowded, 1500, &engines);
    let sparse = Family { decoys: 0..=1, ..mixed };
    check(&Family { rows: &[8, 9, 11], cols: &[11, 14, 15, 16], ..sparse.clone() }, 400, &engines);
    check(&Family { rows: &[1, 2], cols: &[63, 64], ..sparse.clone() }, 401, &engines);
    check(&Family { rows: &[63, 64], cols: &[1, 2], ..sparse }, 402, &engines);
}

#[test]
fn text_is_read_alike_at_every_width() {
    let sides = &[1, 2, 15, 16, 17, 63, 64, 65, 129];
    let family = Family { rows: &[1, 2, 9], cols: sides, water: 0..=9, letters: 0..=6, ..PLAIN };
    for level in family.levels(1).take(300) {
        let text = level.to_string();
        for text in [&text, text.trim_end(), &text.replace('\n', "\r\n")] {
            for width in Width::available() {
                assert_eq!(
                    width.run(|| Level::from_map(text, level.settings())).as_ref(),
                    Ok(&level)
                );
            }
        }
    }
}
