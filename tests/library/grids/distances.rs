//! Problems that ask for distances and costs. The brute force is the Bellman-Ford algorithm, or the
//! Manhattan distance between all pairs where nothing is in the way.

use super::brute_force::{Edge, Region, least_costs, regions_of, steps_between};
use super::dice::Dice;
use super::grid::{Grid, Place, lines};
use super::harness::{Example, compare};

/// One case of 6593.
fn building(dice: &mut Dice) -> Example {
    let shape = dice.building(1..=4, 1..=5);
    let mut rooms = dice.grid(shape, &['.', '#']);
    dice.put_usually_one(&mut rooms, 'S');
    dice.put_usually_one(&mut rooms, 'E');

    let mut input = format!("{} {} {}\n", shape.floors, shape.rows, shape.cols);
    for floor in rooms.row_texts("").chunks(shape.rows) {
        input.push_str(&lines(floor));
        input.push('\n');
    }
    let [start] = rooms.places_of('S')[..] else {
        return Example::invalid(input);
    };
    let [exit] = rooms.places_of('E')[..] else {
        return Example::invalid(input);
    };

    let steps = steps_between(&rooms, |cell| cell != '#');
    let output = match least_costs(shape, &steps, start)[exit] {
        Some(minutes) => format!("Escaped in {minutes} minute(s).\n"),
        None => "Trapped!\n".to_owned(),
    };
    Example::valid(input, output)
}

#[test]
fn problem_6593_escapes_through_floors() {
    let coverage = compare("6593", |dice| {
        let count = dice.number(1..=3);
        let cases = (0..count).map(|_| building(dice)).collect();
        Example::of_cases("", cases, "0 0 0\n")
    });
    coverage.assert_some_broke_a_promise();
    coverage.assert_some_printed("Trapped!");
    coverage.assert_some_printed("Escaped in 1 minute(s).");
}

#[test]
fn problem_14940_prints_the_distances_to_the_goal() {
    let coverage = compare("14940", |dice| {
        let shape = dice.rectangle(2..=9);
        let mut map = dice.grid(shape, &[0, 1, 1]);
        dice.put_usually_one(&mut map, 2);
        let input = format!("{} {}\n{}", shape.rows, shape.cols, map.spaced());
        let [goal] = map.places_of(2)[..] else {
            return Example::invalid(input);
        };

        let steps = steps_between(&map, |cell| cell != 0);
        let distances = least_costs(shape, &steps, goal);
        let table = Grid::from_fn(shape, |at| match distances[at] {
            Some(distance) => distance.cast_signed(),
            None if map[at] == 0 => 0,
            None => -1,
        });
        Example::valid(input, table.spaced())
    });
    coverage.assert_some_broke_a_promise();
}

/// The case of 4485 that is numbered `case_number` in the output.
fn cave(dice: &mut Dice, case_number: usize) -> Example {
    let shape = dice.square(2..=9);
    let costs = dice.grid_of_numbers(shape, 0..=9);
    let input = format!("{}\n{}", shape.rows, costs.spaced());

    let mut steps = Vec::new();
    for (from, to) in shape.sides() {
        let cost = costs[to];
        steps.push(Edge { from, to, cost });
    }
    let start = Place::new(0, 0);
    let costs_after_start = least_costs(shape, &steps, start);
    let total = costs[start] + costs_after_start[shape.bottom_right()].unwrap();
    Example::valid(input, format!("Problem {case_number}: {total}\n"))
}

#[test]
fn problem_4485_finds_the_cheapest_way_through_a_cave() {
    compare("4485", |dice| {
        let count = dice.number(1..=3);
        let cases = (1..=count)
            .map(|case_number| cave(dice, case_number))
            .collect();
        Example::of_cases("", cases, "0\n")
    });
}

#[test]
fn problem_2589_finds_the_two_furthest_cells_of_one_island() {
    let coverage = compare("2589", |dice| {
        let shape = dice.rectangle(1..=8);
        let map = dice.grid(shape, &['L', 'W']);
        let input = format!("{} {}\n{}", shape.rows, shape.cols, map.packed());
        let land = map.places_of('L');
        if land.len() < 2 {
            return Example::invalid(input);
        }

        let steps = steps_between(&map, |cell| cell == 'L');
        let mut greatest = 0;
        for start in land {
            let distances = least_costs(shape, &steps, start);
            let furthest = distances.cells.into_iter().flatten().max().unwrap();
            greatest = greatest.max(furthest);
        }
        Example::valid(input, format!("{greatest}\n"))
    });
    coverage.assert_some_broke_a_promise();
    coverage.assert_some_printed("0");
}

/// The Manhattan distance from `from` to the nearest of the `targets`, of which there must be one.
fn steps_to_nearest(from: Place, targets: &[Place]) -> usize {
    targets.iter().map(|&to| from.steps_to(to)).min().unwrap()
}

/// The fewest sea cells that join two islands, or `None` if there are not two.
///
/// No land lies between the closest two cells of different islands, because it would make a closer
/// pair with one of them. So the Manhattan distance is enough.
fn shortest_bridge(islands: &[Region]) -> Option<usize> {
    let mut lengths = Vec::new();
    for (index, island) in islands.iter().enumerate() {
        for other_island in &islands[..index] {
            for &from in island {
                lengths.push(steps_to_nearest(from, other_island) - 1);
            }
        }
    }
    lengths.into_iter().min()
}

#[test]
fn problem_2146_builds_the_shortest_bridge() {
    let coverage = compare("2146", |dice| {
        let shape = dice.square(2..=10);
        // A long bridge needs a map with very little land.
        let most_land = dice.one_of(&[4, shape.rows, shape.rows * shape.cols]);
        let land_count = dice.number(1..=most_land);
        let mut map = Grid::filled(shape, 0);
        for at in dice.different_places(shape, land_count) {
            map[at] = 1;
        }
        let input = format!("{}\n{}", shape.rows, map.spaced());

        match shortest_bridge(&regions_of(&map, 1)) {
            Some(length) => Example::valid(input, format!("{length}\n")),
            None => Example::invalid(input),
        }
    });
    coverage.assert_some_broke_a_promise();
}

#[test]
fn lc_542_gives_the_distances_to_the_nearest_zero() {
    let coverage = compare("lc-542", |dice| {
        let shape = dice.rectangle(1..=9);
        let matrix = dice.grid(shape, &[0, 1, 1, 1]);
        let zeros = matrix.places_of(0);
        if zeros.is_empty() {
            return Example::invalid(matrix.json());
        }

        let distances = Grid::from_fn(shape, |at| steps_to_nearest(at, &zeros));
        Example::valid(matrix.json(), distances.json())
    });
    coverage.assert_some_broke_a_promise();
}

/// Whether `from` and `to` are the ends of a straight line that has no wall, even at its ends.
fn is_clear_straight(board: &Grid<u8>, from: Place, to: Place) -> bool {
    let first = from.min(to);
    let last = from.max(to);
    if first.row == last.row {
        return (first.col..=last.col).all(|col| board[Place::new(first.row, col)] == 0);
    }
    if first.col == last.col {
        return (first.row..=last.row).all(|row| board[Place::new(row, first.col)] == 0);
    }
    false
}

/// The least cost of a track between the corners, or `None` if there is no track.
///
/// A track is a chain of straights, so no heading needs to be remembered. Every straight pays for
/// a turn, and the first one is refunded.
fn cheapest_track(board: &Grid<u8>) -> Option<usize> {
    const STEP_COST: usize = 100;
    const TURN_COST: usize = 500;

    let mut straights = Vec::new();
    for (from, to) in board
        .shape
        .pairs(|from, to| is_clear_straight(board, from, to))
    {
        let cost = TURN_COST + STEP_COST * from.steps_to(to);
        straights.push(Edge { from, to, cost });
    }
    let costs = least_costs(board.shape, &straights, Place::new(0, 0));
    let cost = costs[board.shape.bottom_right()]?;
    Some(cost - TURN_COST)
}

#[test]
fn pg_67259_pays_for_steps_and_turns() {
    let coverage = compare("pg-67259", |dice| {
        let shape = dice.square(3..=12);
        let wall_odds = dice.number(3..=6);
        let mut board = Grid::from_fn(shape, |_| u8::from(dice.one_in(wall_odds)));
        for corner in [Place::new(0, 0), shape.bottom_right()] {
            board[corner] = u8::from(dice.one_in(30));
        }

        match cheapest_track(&board) {
            Some(cost) => Example::valid(board.json(), format!("{cost}\n")),
            None => Example::invalid(board.json()),
        }
    });
    coverage.assert_some_broke_a_promise();
}
