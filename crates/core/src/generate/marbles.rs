//! Builds a draft (a rough board for annealing to improve) of a tilt level for one hero and one
//! decoy, on up to 8 x 8 cells inside the border.
//!
//! One [backward search](super::marble_layout) gives the fewest moves from *every* start on a
//! layout of walls, and takes about as long as solving two levels. So only the walls and the exit
//! are annealed here. The marbles are then put wherever the number of moves is right.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt};

use super::marble_layout::{FIRST_COLUMN, Layout, SIDE, SearchLayer, shifted};
use super::resolved::ResolvedOrder;
use super::rng::accepted_rise;
use super::{Random, Shape};
use crate::base::bits::{lowest, ones};
use crate::level::{Cell, Features, Level};
use crate::rules::Move;

/// The features of the levels that this module can draft.
const SUPPORTED: Features = Features::of(&[Features::TILT, Features::GOAL_EXIT, Features::DECOYS]);

/// In the score of a layout, one more move is worth this many starts that can be won.
const MOVE_SCORE: usize = 100;
/// A change that lowers the score by 1.05 times [`MOVE_SCORE`] is kept half of the time. A
/// temperature is 100 times that fall.
const TEMPERATURE: usize = 105 * MOVE_SCORE;

/// Returns whether this module can draft levels for the order.
pub(super) fn supports(order: &ResolvedOrder) -> bool {
    let shape = &order.shape;
    let has_one_of_each = [Cell::Hero, Cell::Decoy, Cell::Exit]
        .into_iter()
        .all(|cell| shape.count(cell) == Some(1..=1));
    let fits_a_bitboard = shape.rows.max(shape.cols) <= SIDE + 2 * shape.margin();

    SUPPORTED.contains(shape.features())
        && has_one_of_each
        && shape.allows(Cell::Wall)
        && fits_a_bitboard
}

/// Returns a level whose fewest moves are in the range `band`, or else the longest level that one
/// run of annealing found. `may_continue` is called before each layout is tried.
pub(super) fn draft(
    order: &ResolvedOrder,
    band: &RangeInclusive<usize>,
    random: &mut Random,
    mut may_continue: impl FnMut() -> bool,
) -> Option<Level> {
    let shape = &order.shape;
    let rows = shape.rows - 2 * shape.margin();
    let cols = shape.cols - 2 * shape.margin();
    let all_cells = (FIRST_COLUMN * lowest(cols)) & lowest(rows * SIDE);
    // The search gives up after this many layouts in a row without a longer route.
    let patience = 8 * (rows * cols).pow(2);
    let wanted_moves = random.random_range(band.clone());

    let mut layout = random_layout(all_cells, random)?;
    let mut best_layout = layout;
    let mut best_layer = layout.deepest_layer(wanted_moves);
    let mut score = score_of(&best_layer);
    let mut layouts_since_best = 0;

    while best_layer.moves < *band.start() && layouts_since_best < patience && may_continue() {
        let next = varied(layout, all_cells, random);
        let layer = next.deepest_layer(wanted_moves);
        if score_of(&layer) + accepted_rise(TEMPERATURE, random) >= score {
            layout = next;
            score = score_of(&layer);
        }

        layouts_since_best += 1;
        if layer.moves > best_layer.moves {
            best_layout = next;
            best_layer = layer;
            layouts_since_best = 0;
        }
    }
    place_marbles(shape, best_layout, &best_layer, random)
}

/// Returns the score of a layout, given its deepest layer. Higher is better.
///
/// Many layouts have the same depth. Counting the starts that can be won breaks those ties in
/// favour of open layouts, which have room to grow.
fn score_of(deepest: &SearchLayer) -> usize {
    deepest.moves * MOVE_SCORE + deepest.starts_so_far
}

/// Returns a layout with one exit, in which three cells in four are floor.
fn random_layout(all_cells: u64, random: &mut Random) -> Option<Layout> {
    let exit = random_cell(all_cells, random)?;
    // Each bit is set in at least one of two random words with a probability of 3/4.
    let floor = random.next_u64() | random.next_u64();
    Some(Layout {
        floor: floor & all_cells & !exit,
        exit,
    })
}

/// Moves the exit, slides a wall or toggles a cell. One time in four, another change follows.
fn varied(mut layout: Layout, all_cells: u64, random: &mut Random) -> Layout {
    loop {
        let step = Move::STRAIGHT[random.random_range(0..4)];
        match random.random_range(0..16) {
            0 => {
                layout.floor |= layout.exit;
                layout.exit = random_cell_of_many(all_cells, random);
            }
            1..8 => {
                let walls = all_cells & !layout.floor;
                let can_slide = walls & shifted(layout.floor, step.opposite(), 1);
                if let Some(wall) = random_cell(can_slide, random) {
                    layout.floor ^= wall | shifted(wall, step, 1);
                }
            }
            _ => layout.floor ^= random_cell_of_many(all_cells, random),
        }
        layout.floor &= !layout.exit;

        if random.random_ratio(3, 4) {
            return layout;
        }
    }
}

/// Returns one cell of a bitboard at random, as a bitboard, or `None` if `cells` is empty.
fn random_cell(cells: u64, random: &mut Random) -> Option<u64> {
    let rank = random.random_range(0..cells.count_ones().max(1));
    let index = ones(cells).nth(rank as usize)?;
    Some(1 << index)
}

/// Works like [`random_cell`], but is faster on a bitboard with many cells. It must have some.
fn random_cell_of_many(cells: u64, random: &mut Random) -> u64 {
    loop {
        let cell = 1 << random.random_range(0..64);
        if cells & cell != 0 {
            return cell;
        }
    }
}

/// Builds the level for `layout`, with the marbles on one of the starts of `layer`.
fn place_marbles(
    shape: &Shape,
    layout: Layout,
    layer: &SearchLayer,
    random: &mut Random,
) -> Option<Level> {
    let hero = random_cell(layer.heroes, random)?;
    let decoy = random_cell(layer.decoys[hero.trailing_zeros() as usize], random)?;

    let mut cells = vec![Cell::Wall; shape.area()];
    for (bitboard, cell) in [
        (layout.floor, Cell::Floor),
        (layout.exit, Cell::Exit),
        (hero, Cell::Hero),
        (decoy, Cell::Decoy),
    ] {
        for index in ones(bitboard) {
            let row = index / SIDE + shape.margin();
            let col = index % SIDE + shape.margin();
            cells[row * shape.cols + col] = cell;
        }
    }
    Level::from_cells(shape.cols, &cells, shape.settings).ok()
}
