//! The stress tests ([`Scenario`]s) for problems with water.
//!
//! Some make the race between the hero and the water as close as possible. The others wall in the
//! hero's route and flood the rest of the board, so that the water has much to do while the hero
//! stays alive.

use talchul_core::generate::Random;
use talchul_core::level::{Board, Cell, Pos};

use super::{Scenario, sprinkle};
use crate::levels::suite::base_board::{BaseBoard, Terrain, distances_over_floor, wall_in};

/// The scenarios for a hero who runs from the water.
pub(super) const FOR_RACES: &[Scenario] = &[
    Scenario::new("chased", |base, _| chase(base)),
    Scenario::new("race-won", |base, _| race(base, 1)).largest_on(Terrain::Serpentine),
    Scenario::new("race-tied", |base, _| race(base, 0)).largest_on(Terrain::Maze),
    Scenario::new("spring", |base, _| one_source(base)),
    Scenario::new("springs", scattered_sources),
    Scenario::new("shore", |base, _| line_of_sources(base)),
    Scenario::new("lake", |base, _| lake(base)),
    Scenario::new("leak", |base, _| leaking_lake(base)),
    Scenario::new("fuse", |base, _| winding_channel(base, PathEnd::Start)),
    Scenario::new("head-on", |base, _| winding_channel(base, PathEnd::WayOut)),
];

/// The scenarios for a problem that has no hero.
pub(super) const FOR_FLOODS: &[Scenario] = &[Scenario::new("springs", |base, random| {
    sprinkle(&mut base.board, &[Cell::Water], random);
})];

#[derive(Clone, Copy, PartialEq, Eq)]
enum PathEnd {
    Start,
    WayOut,
}

/// Starts the water right behind the hero.
fn chase(base: &mut BaseBoard) {
    if let [first, second, ..] = base.path[..] {
        base.board[first] = Cell::Water;
        base.board[second] = Cell::Hero;
    }
}

/// Moves the way out to the side of the route, about halfway along. The water comes from the far
/// end of the route, and gets there `lead` turns after the hero.
fn race(base: &mut BaseBoard, lead: usize) {
    let old_way_out = base.way_out();
    let BaseBoard { board, path, .. } = base;
    let first_half = &path[..path.len() / 2];

    let exits_by_gap = board[old_way_out] == Cell::Floor;
    let can_be_way_out = |&pos: &Pos| {
        if exits_by_gap {
            board.is_on_border(pos)
        } else {
            !path.contains(&pos)
        }
    };
    let way_out = first_half
        .iter()
        .rev()
        .flat_map(|&pos| board.neighbours(pos))
        .find(can_be_way_out);
    let Some(way_out) = way_out else {
        return;
    };

    // The hero leaves the route after this many steps.
    let steps = first_half
        .iter()
        .position(|&pos| pos.distance(way_out) == 1);
    if let Some(steps @ 1..) = steps {
        board[way_out] = board[old_way_out];
        board[old_way_out] = Cell::Wall;
        board[path[2 * steps + lead]] = Cell::Water;
    }
}

/// Puts walls along both sides of the route, and lets `change` work on the floor outside them.
fn change_outside_route(base: &mut BaseBoard, change: impl FnOnce(&mut Board)) {
    let BaseBoard { board, path, .. } = base;
    let route_cells: Vec<Cell> = path.iter().map(|&pos| board[pos]).collect();

    // `change` only replaces floor. So the route is protected by filling it with another symbol.
    for &pos in path.iter() {
        board[pos] = Cell::Hero;
    }
    for &pos in path.iter() {
        wall_in(board, pos);
    }
    change(board);

    for (&pos, cell) in path.iter().zip(route_cells) {
        board[pos] = cell;
    }
}

/// Adds one source, which has all the rest of the board to fill while the hero walks.
fn one_source(base: &mut BaseBoard) {
    change_outside_route(base, |board| {
        if let Some(source) = board.places_of(Cell::Floor).last() {
            board[source] = Cell::Water;
        }
    });
}

fn scattered_sources(base: &mut BaseBoard, random: &mut Random) {
    change_outside_route(base, |board| sprinkle(board, &[Cell::Water], random));
}

/// Adds a row of sources. Each is nearer than all the earlier ones to the cells beyond it, so a
/// program that spreads one source at a time has to visit those cells again and again.
fn line_of_sources(base: &mut BaseBoard) {
    change_outside_route(base, |board| {
        let sources: Vec<Pos> = board.places_of(Cell::Floor).take(board.cols()).collect();
        for source in sources {
            board[source] = Cell::Water;
        }
    });
}

/// Makes every cell outside the route's walls a source.
fn lake(base: &mut BaseBoard) {
    change_outside_route(base, |board| board.paint_floor(|_| Cell::Water));
}

/// Makes a lake whose wall is broken near the way out, so that the answer depends on one source
/// among many.
fn leaking_lake(base: &mut BaseBoard) {
    lake(base);

    let board = &base.board;
    let backwards = base.path.iter().rev().skip(2).copied();
    let dam = first_dam(board, backwards, |pos| board[pos] == Cell::Water);
    if let Some(dam) = dam {
        base.board[dam] = Cell::Floor;
    }
}

/// Leads the water through a channel that winds over the rest of the board, and then meets the
/// route at one end. So the hero has a long time to spare, and that time depends on a single cell.
fn winding_channel(base: &mut BaseBoard, meets_at: PathEnd) {
    change_outside_route(base, build_channel);

    let BaseBoard { board, path, .. } = base;
    let mut route = path.clone();
    if meets_at == PathEnd::WayOut {
        route.reverse();
    }
    let is_channel = |pos| board[pos] == Cell::Floor && !path.contains(&pos);
    let Some(dam) = first_dam(board, route.into_iter(), is_channel) else {
        return;
    };
    board[dam] = Cell::Floor;

    if let Some(&farthest) = distances_over_floor(board, dam).order.last() {
        board[farthest] = Cell::Water;
    }
}

/// Puts walls on every other row of the floor, with a gap alternately at the right end and at the
/// left end.
fn build_channel(board: &mut Board) {
    for row in (0..board.rows() - 1).rev().step_by(2) {
        let mut floor: Vec<Pos> = (0..board.cols())
            .map(|col| Pos::new(row, col))
            .filter(|&pos| board[pos] == Cell::Floor)
            .collect();
        let has_gap_at_right = row % 4 < 2;
        if has_gap_at_right {
            floor.reverse();
        }
        for pos in floor.into_iter().skip(1) {
            board[pos] = Cell::Wall;
        }
    }
}

/// The first wall beside `route` that has a neighbour for which `is_behind_dam` holds.
fn first_dam(
    board: &Board,
    route: impl Iterator<Item = Pos>,
    is_behind_dam: impl Fn(Pos) -> bool,
) -> Option<Pos> {
    route
        .flat_map(|pos| board.neighbours(pos))
        .find(|&pos| board[pos] == Cell::Wall && board.neighbours(pos).any(&is_behind_dam))
}
