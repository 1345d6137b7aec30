//! The seeded random levels that the analysis is tested on.

use std::collections::BTreeMap;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use talchul::{Cell, Goal, Level, Motion, Pos, Settings};

/// Makes `count` cells in random order. They are the first `count` of `symbols`, and if `symbols`
/// is too short, the other cells are floor and walls in the ratio 3 to 1.
pub fn shuffled_cells(symbols: &str, count: usize, rng: &mut Pcg64Mcg) -> Vec<Cell> {
    let mut cells: Vec<_> = symbols.chars().filter_map(Cell::from_symbol).collect();
    cells.resize_with(count, || {
        if rng.random_ratio(1, 4) {
            Cell::Wall
        } else {
            Cell::Floor
        }
    });
    cells.shuffle(rng);
    cells
}

/// Makes a level of at most 5 x 5 cells, with a random motion, goal and limit, and a random mix of
/// keys, doors, water, blocks and decoys. Returns `None` if the result is not a valid level.
fn random_level(rng: &mut Pcg64Mcg) -> Option<Level> {
    let motion = *[Motion::Walk, Motion::King, Motion::Tilt].choose(rng)?;
    let mut goal = *[Goal::Exit, Goal::Exit, Goal::Edge, Goal::Keys].choose(rng)?;
    if motion == Motion::Tilt {
        goal = Goal::Exit;
    }
    let mut settings = Settings::new(motion, goal);
    if rng.random_ratio(1, 4) {
        settings.limit = Some(rng.random_range(1..6));
    }
    let rows = rng.random_range(1..=5);
    let cols = rng.random_range(1..=5);

    let mut symbols = String::from(if goal == Goal::Exit { "@>" } else { "@" });
    let optional_symbols = if motion == Motion::Tilt {
        "aaAbB~**&@"
    } else {
        "aaAAbB~**"
    };
    for symbol in optional_symbols.chars() {
        if rng.random_ratio(1, 3) {
            symbols.push(symbol);
        }
    }
    let cells = shuffled_cells(&symbols, rows * cols, rng);
    let level = Level::from_cells(cols, &cells, settings).ok()?;

    // A block that is added in this way can start in front of a wall, a key or an exit.
    let anywhere = Pos::new(rng.random_range(0..rows), rng.random_range(0..cols));
    if rng.random_ratio(1, 8) {
        level.with_block(anywhere).ok()
    } else {
        Some(level)
    }
}

/// Runs `check` on 2,500 random levels.
///
/// `check` returns a label for each situation that it met. There must be `label_count` different
/// labels in the end, each met at least 10 times, so that a test cannot pass on easy levels alone.
pub fn for_many_levels(
    seed: u64,
    label_count: usize,
    mut check: impl FnMut(&Level) -> Vec<&'static str>,
) {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let levels = std::iter::repeat_with(|| random_level(&mut rng)).flatten();

    let mut label_counts = BTreeMap::new();
    for level in levels.take(2500) {
        for label in check(&level) {
            *label_counts.entry(label).or_insert(0) += 1;
        }
    }
    assert_eq!(label_counts.len(), label_count, "{label_counts:?}");
    assert!(
        label_counts.values().all(|&count| count >= 10),
        "{label_counts:?}"
    );
}

/// A square of floor, with the hero diagonally next to the top left corner and the exit in the
/// bottom right corner. Each of `extras` is the index of a cell, and what to put there.
pub fn open_square(side: usize, extras: &[(usize, Cell)]) -> Level {
    let mut cells = vec![Cell::Floor; side * side];
    cells[side + 1] = Cell::Hero;
    cells[side * side - 1] = Cell::Exit;
    for &(index, cell) in extras {
        cells[index] = cell;
    }
    Level::from_cells(side, &cells, Settings::default()).unwrap()
}
