//! Problems in which a grid changes over time. The brute force writes a whole new grid for each
//! step from the grid before it, so no cell can see a change of the same step.

use super::brute_force::{groups, least_costs, regions_of, regions_where, steps_between};
use super::dice::Dice;
use super::grid::{Grid, Place, Shape};
use super::harness::{Example, FEWEST_OF_A_KIND, compare};

const RIPE: i8 = 1;
const UNRIPE: i8 = 0;
const NO_TOMATO: i8 = -1;

/// The days until no tomato is unripe, or `None` if one never ripens.
fn days_to_ripen(mut today: Grid<i8>) -> Option<usize> {
    let sides = today.shape.sides();
    let mut days = 0;
    while today.cells.contains(&UNRIPE) {
        let mut tomorrow = today.clone();
        for &(at, neighbour) in &sides {
            if today[at] == UNRIPE && today[neighbour] == RIPE {
                tomorrow[at] = RIPE;
            }
        }
        if tomorrow.cells == today.cells {
            return None;
        }
        today = tomorrow;
        days += 1;
    }
    Some(days)
}

#[test]
fn problem_7569_ripens_tomatoes_through_floors() {
    let coverage = compare("7569", |dice| {
        let shape = dice.building(1..=4, 2..=5);
        let mut boxes = dice.grid(shape, &[UNRIPE, NO_TOMATO]);
        let ripe_count = dice.one_of(&[0, 1, 1, 2, 5, 20]);
        for at in dice.different_places(shape, ripe_count) {
            boxes[at] = RIPE;
        }
        if dice.one_in(30) {
            boxes = Grid::filled(shape, NO_TOMATO);
        }
        let Shape { floors, rows, cols } = shape;
        let input = format!("{cols} {rows} {floors}\n{}", boxes.spaced());

        if boxes.cells.iter().all(|&cell| cell == NO_TOMATO) {
            return Example::invalid(input);
        }
        match days_to_ripen(boxes) {
            Some(days) => Example::valid(input, format!("{days}\n")),
            None => Example::valid(input, "-1\n".to_owned()),
        }
    });
    coverage.assert_some_broke_a_promise();
    coverage.assert_some_printed("0");
    coverage.assert_some_printed("-1");
}

/// Sets the border of `grid` to 0. Now and then it puts a 1 there, to break a promise.
fn usually_clear_border(dice: &mut Dice, grid: &mut Grid<usize>) {
    let mut border = grid.shape.places();
    border.retain(|&at| grid.shape.is_on_border(at));
    for &at in &border {
        grid[at] = 0;
    }
    if dice.one_in(15) {
        grid[dice.one_of(&border)] = 1;
    }
}

fn has_clear_border(grid: &Grid<usize>) -> bool {
    let mut places = grid.shape.places().into_iter();
    places.all(|at| grid[at] == 0 || !grid.shape.is_on_border(at))
}

fn count_icebergs(heights: &Grid<usize>) -> usize {
    regions_where(heights, |height| height > 0).len()
}

/// The first year with two icebergs or more, or 0 if the ice melts first.
fn year_of_split(mut this_year: Grid<usize>) -> usize {
    let sides = this_year.shape.sides();
    let mut year = 0;
    loop {
        match count_icebergs(&this_year) {
            0 => return 0,
            1 => {}
            _ => return year,
        }
        let mut next_year = this_year.clone();
        for &(at, neighbour) in &sides {
            if this_year[neighbour] == 0 {
                next_year[at] = next_year[at].saturating_sub(1);
            }
        }
        this_year = next_year;
        year += 1;
    }
}

#[test]
fn problem_2573_finds_the_year_in_which_an_iceberg_splits() {
    let coverage = compare("2573", |dice| {
        let shape = dice.rectangle(3..=9);
        let mut heights = dice.grid_of_numbers(shape, 0..=10);
        usually_clear_border(dice, &mut heights);
        let input = format!("{} {}\n{}", shape.rows, shape.cols, heights.spaced());

        if !has_clear_border(&heights) || count_icebergs(&heights) != 1 {
            return Example::invalid(input);
        }
        Example::valid(input, format!("{}\n", year_of_split(heights)))
    });
    coverage.assert_some_broke_a_promise();
    coverage.assert_some_printed("0");
}

/// The plate after the cheese beside the outside air has melted.
fn plate_after_an_hour(plate: &Grid<usize>) -> Grid<usize> {
    let corner = Place::new(0, 0);
    let air_regions = regions_of(plate, 0);
    let outside = air_regions
        .iter()
        .find(|air| air.contains(&corner))
        .unwrap();
    Grid::from_fn(plate.shape, |at| {
        let is_exposed = outside.iter().any(|&air| air.shares_a_side_with(at));
        if is_exposed { 0 } else { plate[at] }
    })
}

#[test]
fn problem_2636_melts_cheese_from_the_outside() {
    let coverage = compare("2636", |dice| {
        // Cheese lasts for many hours only on a plate that is both wide and long.
        let sides = if dice.one_in(5) { 9..=13 } else { 3..=9 };
        let shape = dice.rectangle(sides);
        let mut plate = dice.grid(shape, &[0, 1, 1]);
        usually_clear_border(dice, &mut plate);
        let input = format!("{} {}\n{}", shape.rows, shape.cols, plate.spaced());
        if !has_clear_border(&plate) || !plate.cells.contains(&1) {
            return Example::invalid(input);
        }

        let mut hours = 0;
        let mut last_cheese = 0;
        while plate.cells.contains(&1) {
            last_cheese = plate.places_of(1).len();
            plate = plate_after_an_hour(&plate);
            hours += 1;
        }
        Example::valid(input, format!("{hours}\n{last_cheese}\n"))
    });
    coverage.assert_some_broke_a_promise();
}

/// The number of days on which some neighbours differ by `low` to `high`.
fn days_of_migration(mut today: Grid<usize>, low: usize, high: usize) -> usize {
    let sides = today.shape.sides();
    let mut days = 0;
    loop {
        let mut open_borders = sides.clone();
        open_borders.retain(|&(from, to)| (low..=high).contains(&today[from].abs_diff(today[to])));
        if open_borders.is_empty() {
            return days;
        }

        let mut tomorrow = today.clone();
        for group in groups(today.shape, &open_borders) {
            let total: usize = group.iter().map(|&at| today[at]).sum();
            for &at in &group {
                tomorrow[at] = total / group.len();
            }
        }
        today = tomorrow;
        days += 1;
    }
}

#[test]
fn problem_16234_counts_the_days_of_migration() {
    let coverage = compare("16234", |dice| {
        let shape = dice.square(1..=7);
        // Among small numbers, a difference is often exactly one of the two limits.
        let greatest = dice.one_of(&[10, 30, 100]);
        let people = dice.grid_of_numbers(shape, 0..=greatest);
        let low = dice.number(1..=greatest / 3);
        let high = dice.number(low - 1..=greatest);
        let input = format!("{} {low} {high}\n{}", shape.rows, people.spaced());
        if high < low {
            return Example::invalid(input);
        }

        let days = days_of_migration(people, low, high);
        if days > 2000 {
            return Example::invalid(input);
        }
        Example::valid(input, format!("{days}\n"))
    });
    coverage.assert_some_broke_a_promise();
    coverage.assert_some_printed("0");
}

const SHARK: usize = 9;

/// How the hunt of the shark ended.
struct Hunt {
    moves: usize,
    final_size: usize,
}

/// The distance and place of the fish that a shark of `size` eats next, if it can reach one.
fn next_meal(sea: &Grid<usize>, shark: Place, size: usize) -> Option<(usize, Place)> {
    let steps = steps_between(sea, |fish| fish <= size);
    let distances = least_costs(sea.shape, &steps, shark);

    let mut meals = Vec::new();
    for at in sea.shape.places() {
        if (1..size).contains(&sea[at])
            && let Some(distance) = distances[at]
        {
            meals.push((distance, at));
        }
    }
    // Places are ordered by row and then by column, which is how the statement breaks ties.
    meals.into_iter().min()
}

fn hunt(mut sea: Grid<usize>, mut shark: Place) -> Hunt {
    sea[shark] = 0;
    let mut moves = 0;
    let mut size = 2;
    let mut eaten_at_this_size = 0;

    while let Some((distance, fish)) = next_meal(&sea, shark, size) {
        moves += distance;
        shark = fish;
        sea[fish] = 0;
        eaten_at_this_size += 1;
        if eaten_at_this_size == size {
            size += 1;
            eaten_at_this_size = 0;
        }
    }
    Hunt {
        moves,
        final_size: size,
    }
}

#[test]
fn problem_16236_feeds_a_growing_shark() {
    let mut sharks_past_size_nine = 0;
    let coverage = compare("16236", |dice| {
        // The shark must eat 44 fish to pass size 9, which takes a large sea full of small fish.
        let sides = if dice.one_in(10) { 8..=9 } else { 2..=6 };
        let shape = dice.square(sides);
        let mut sea = dice.grid(shape, &[0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 6]);
        dice.put_usually_one(&mut sea, SHARK);
        let input = format!("{}\n{}", shape.rows, sea.spaced());
        let [start] = sea.places_of(SHARK)[..] else {
            return Example::invalid(input);
        };

        let Hunt { moves, final_size } = hunt(sea, start);
        if final_size > 9 {
            sharks_past_size_nine += 1;
        }
        Example::valid(input, format!("{moves}\n"))
    });
    coverage.assert_some_broke_a_promise();
    coverage.assert_some_printed("0");
    assert!(
        sharks_past_size_nine >= FEWEST_OF_A_KIND,
        "only {sharks_past_size_nine} sharks grew past size 9"
    );
}
