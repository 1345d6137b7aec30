//! Tests of `Level::id`. Two levels have the same id exactly if one is an image of the other: the
//! same level, but mirrored, turned, or with its keys renamed.
//!
//! `for_many_levels(seed, label_count, check)` runs `check` on random levels. `check` returns
//! labels for the situations that it met, and `label_count` different labels must occur.

use std::collections::HashMap;

use talchul::{Cell, Level, Pos};

use super::brute_force::places;
use super::levels::for_many_levels;

// A symmetry is a set of these bits.
const FLIP_ROWS: u8 = 1;
const FLIP_COLS: u8 = 2;
const TRANSPOSE: u8 = 4;
const SWAP_LETTERS: u8 = 8;

/// Exchanges the letters `a` and `b`, which are the only ones in the random levels.
fn swap_letters(cell: Cell) -> Cell {
    let symbol = match cell.symbol() {
        'a' => 'b',
        'b' => 'a',
        'A' => 'B',
        'B' => 'A',
        _ => return cell,
    };
    Cell::from_symbol(symbol).unwrap()
}

/// The image of `level` under `symmetry`.
fn image(level: &Level, symmetry: u8) -> Level {
    let has = |bit: u8| symmetry & bit != 0;
    let rows = level.rows();
    let cols = level.cols();
    let moved = |at: Pos| {
        let row = if has(FLIP_ROWS) {
            rows - 1 - at.row()
        } else {
            at.row()
        };
        let col = if has(FLIP_COLS) {
            cols - 1 - at.col()
        } else {
            at.col()
        };
        if has(TRANSPOSE) {
            Pos::new(col, row)
        } else {
            Pos::new(row, col)
        }
    };

    let new_cols = if has(TRANSPOSE) { rows } else { cols };
    let mut cells = vec![Cell::Floor; rows * cols];
    for (from, mut cell) in places(level).zip(level.cells()) {
        if has(SWAP_LETTERS) {
            cell = swap_letters(cell);
        }
        let to = moved(from);
        cells[to.row() * new_cols + to.col()] = cell;
    }

    let mut image = Level::from_cells(new_cols, &cells, level.settings()).unwrap();
    for at in level.blocks() {
        image = image.with_block(moved(at)).unwrap();
    }
    image
}

/// Every image of `level` that plays the same, including `level` itself.
fn images(level: &Level) -> Vec<Level> {
    let mut symmetries: Vec<u8> = (0..16).collect();
    if level.blocks().next().is_some() {
        // Blocks fall, so the direction "down" must stay as it is.
        symmetries.retain(|symmetry| symmetry & (FLIP_ROWS | TRANSPOSE) == 0);
    }
    symmetries
        .into_iter()
        .map(|symmetry| image(level, symmetry))
        .collect()
}

#[test]
fn ids_are_equal_just_where_levels_are_images_of_each_other() {
    let mut levels_by_id = HashMap::new();
    for_many_levels(11, 2, |level| {
        let id = level.id();
        let images = images(level);
        assert!(
            images.iter().all(|image| image.id() == id),
            "{}",
            level.to_toml()
        );

        let Some(earlier) = levels_by_id.insert(id, level.clone()) else {
            return vec!["new"];
        };
        assert!(images.contains(&earlier), "{earlier:?}\n{level:?}");
        vec!["seen before"]
    });
}

/// Users store ids. The expected ids were computed from the manual's description, with another
/// library.
#[test]
fn ids_never_change() {
    let id = |text: &str| text.parse::<Level>().unwrap().id();
    assert_eq!(id("a.@A>"), "2b31d0b22d741c58");
    assert_eq!(
        id("motion = 'king'\nlimit = 9\nclimbs = 1\njumps = 2\nmap = ['*q~', '@Q>']"),
        "8b922e48b52e00bb"
    );
}
