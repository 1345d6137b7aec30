//! Problems that ask for the best of many choices. The brute force tries every choice.

use super::brute_force::{Region, regions_of, regions_where};
use super::grid::{Grid, Place};
use super::harness::{Example, compare};

#[test]
fn problem_2468_finds_the_water_level_with_the_most_regions() {
    let coverage = compare("2468", |dice| {
        let shape = dice.square(2..=7);
        let heights = dice.grid_of_numbers(shape, 1..=100);
        let input = format!("{}\n{}", shape.rows, heights.spaced());

        // The lowest dry height decides which cells are dry, so it stands for the water level.
        let mut lowest_dry_heights = heights.cells.clone();
        lowest_dry_heights.sort_unstable();
        lowest_dry_heights.dedup();

        let mut most_regions = 0;
        for lowest in lowest_dry_heights {
            let dry_regions = regions_where(&heights, |height| height >= lowest);
            most_regions = most_regions.max(dry_regions.len());
        }
        Example::valid(input, format!("{most_regions}\n"))
    });
    coverage.assert_some_printed("1");
}

/// The total size of the deposits that have a cell in the column `col`.
fn oil_from_column(deposits: &[Region], col: usize) -> usize {
    let mut oil = 0;
    for deposit in deposits {
        if deposit.iter().any(|at| at.col == col) {
            oil += deposit.len();
        }
    }
    oil
}

#[test]
fn pg_250136_finds_the_column_with_the_most_oil() {
    let coverage = compare("pg-250136", |dice| {
        let shape = dice.rectangle(1..=9);
        let land = dice.grid(shape, &[0, 1]);

        let deposits = regions_of(&land, 1);
        let yields = (0..shape.cols).map(|col| oil_from_column(&deposits, col));
        let most_oil = yields.max().unwrap();
        Example::valid(land.json(), format!("{most_oil}\n"))
    });
    coverage.assert_some_printed("0");
}

const EMPTY: u8 = 0;
const WALL: u8 = 1;
const VIRUS: u8 = 2;

/// A set of places is a number with this many bits for each row. A row has at most 8 cells, so the
/// spare bit keeps a shift by 1 from reaching into the next row.
const BITS_PER_ROW: usize = 9;

/// The set that holds only the place `at`.
fn bit_of(at: Place) -> u128 {
    1 << (at.row * BITS_PER_ROW + at.col)
}

/// The number of `empty` cells that the virus never reaches. It spreads everywhere at once, by
/// shifts of the whole set.
fn count_safe_cells(empty: u128, viruses: u128) -> u32 {
    let mut safe = empty;
    let mut infected = viruses;
    loop {
        let beside = (infected << 1) | (infected >> 1);
        let above_or_below = (infected << BITS_PER_ROW) | (infected >> BITS_PER_ROW);
        let newly_infected = (beside | above_or_below) & safe;
        if newly_infected == 0 {
            return safe.count_ones();
        }
        infected |= newly_infected;
        safe &= !newly_infected;
    }
}

/// The most safe cells over all sets of three new walls.
fn most_safe_cells(lab: &Grid<u8>) -> u32 {
    let viruses = lab.places_of(VIRUS).into_iter().map(bit_of).sum();
    let candidates: Vec<u128> = lab.places_of(EMPTY).into_iter().map(bit_of).collect();
    let empty: u128 = candidates.iter().sum();

    let mut most = 0;
    for first in 0..candidates.len() {
        for second in 0..first {
            for third in 0..second {
                let new_walls = candidates[first] | candidates[second] | candidates[third];
                most = most.max(count_safe_cells(empty & !new_walls, viruses));
            }
        }
    }
    most
}

#[test]
fn problem_14502_builds_the_best_three_walls() {
    let coverage = compare("14502", |dice| {
        // Large labs are rare, because the work grows with the fourth power of the area.
        let longest_side = if dice.one_in(10) { 8 } else { 6 };
        let shape = dice.rectangle(3..=longest_side);
        let mut lab = dice.grid(shape, &[EMPTY, EMPTY, WALL]);
        let virus_count = dice.one_of(&[1, 2, 2, 2, 3, 3, 4, 6, 10, 11]);
        for at in dice.different_places(shape, virus_count) {
            lab[at] = VIRUS;
        }
        let input = format!("{} {}\n{}", shape.rows, shape.cols, lab.spaced());

        let has_room_for_walls = lab.places_of(EMPTY).len() >= 3;
        let has_allowed_viruses = (2..=10).contains(&lab.places_of(VIRUS).len());
        if !has_room_for_walls || !has_allowed_viruses {
            return Example::invalid(input);
        }
        Example::valid(input, format!("{}\n", most_safe_cells(&lab)))
    });
    coverage.assert_some_broke_a_promise();
    coverage.assert_some_printed("0");
}
