//! Stress tests at full size: a base board, changed so as to ask the most of a program.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Group;
use super::base_board::{BaseBoard, Terrain};
use crate::generate::Random;
use crate::level::Board;
use crate::level::{Cell, Goal, Letter, Pos};
use crate::problem::Problem;

/// A name, a change to a board, and the terrain on which it is also tried past 50 x 50. The change
/// may leave a board that it does not fit as it is.
type Scenario = (&'static str, fn(&mut BaseBoard, &mut Random), Terrain);

pub(super) const WATER: [Scenario; 8] = [
    ("far-exit", |_, _| {}, Terrain::Rocks),
    ("sealed", |base, _| seal_exit(base), Terrain::Open),
    ("chased", |base, _| chase(base), Terrain::Open),
    ("race-won", |base, _| race(base, 1), Terrain::Serpentine),
    ("race-tied", |base, _| race(base, 0), Terrain::Maze),
    ("spring", |base, _| spring(base), Terrain::Open),
    ("lake", |base, _| lake(base), Terrain::Open),
    ("leak", |base, _| leak(base), Terrain::Open),
];

pub(super) const KEYS: [Scenario; 8] = [
    ("far-exit", |_, _| {}, Terrain::Open),
    ("sealed", |base, _| seal_exit(base), Terrain::Open),
    ("relay", |base, _| relay(base), Terrain::Open),
    ("sealed-with-keys", sealed_with_keys, Terrain::Open),
    ("keys-first", |base, _| keys_first(base), Terrain::Open),
    ("full-of-keys", |base, random| base.board.fill(|_| Cell::Key(any(random))), Terrain::Open),
    ("full-of-doors", full_of_doors, Terrain::Open),
    ("full-of-exits", |base, _| full_of_exits(base), Terrain::Open),
];

const LETTERS: usize = 6;

/// A group for each scenario, on every terrain and at the sizes that matter.
pub(super) fn groups(problem: &Problem, scenarios: &[Scenario], random: &mut Random) -> Vec<Group> {
    let largest = problem.sides.map_or(50, |(_, most)| most);
    let thinnest = if problem.settings().goal == Goal::Edge { 3 } else { 1 };
    let mut groups = Vec::new();
    for (nth, &(name, apply, large_terrain)) in scenarios.iter().enumerate() {
        let sizes = [(10, 10), (50, 50), (20, 25), (thinnest, largest), (largest, thinnest)];
        let mut plans = sizes.map(|size| (Terrain::Open, size)).to_vec();
        plans.extend(Terrain::ALL[1..].iter().map(|&terrain| (terrain, (50, 50))));
        plans.extend((largest > 50).then_some((large_terrain, (largest, largest))));
        let boards = plans.into_iter().enumerate().map(|(plan, (terrain, (rows, cols)))| {
            let mut base = BaseBoard::new(problem, terrain, rows, cols, random);
            apply(&mut base, random);
            // Only a square is transposed, so that both thin boards stay.
            base.board.image((3 * nth + plan) % if rows == cols { 8 } else { 4 })
        });
        groups.push(Group::new(name, boards));
    }
    groups
}

/// Walls up the floor next to `pos`.
pub(super) fn seal(board: &mut Board, pos: Pos) {
    for next in board.neighbours(pos).collect::<Vec<_>>() {
        if board[next] == Cell::Floor {
            board[next] = Cell::Wall;
        }
    }
}

/// With no way out, a search must see everything.
fn seal_exit(BaseBoard { board, path }: &mut BaseBoard) {
    seal(board, path[path.len() - 1]);
}

/// Water starts right behind the hero.
fn chase(BaseBoard { board, path }: &mut BaseBoard) {
    (board[path[0]], board[path[1]]) = (Cell::Water, Cell::Hero);
}

/// The way out is halfway, and water comes from the far end, `lead` turns later than the hero.
fn race(BaseBoard { board, path }: &mut BaseBoard, lead: usize) {
    let end = path[path.len() - 1];
    let is_gap = board[end] == Cell::Floor;
    let halfway = &path[..path.len() / 2];
    let can_open = |&pos: &Pos| {
        if is_gap { board.is_on_border(pos) } else { !path.contains(&pos) }
    };
    let exit = halfway.iter().rev().flat_map(|&pos| board.neighbours(pos)).find(can_open);
    let Some(exit) = exit else { return };
    let steps = halfway.iter().position(|&pos| pos.distance(exit) == 1).unwrap_or(0);
    if steps > 0 {
        (board[exit], board[end]) = (board[end], Cell::Wall);
        board[path[2 * steps + lead]] = Cell::Water;
    }
}

/// Walls the route in, and lets `flood` have the floor outside.
fn outside_route(BaseBoard { board, path }: &mut BaseBoard, flood: impl FnOnce(&mut Board)) {
    let route: Vec<_> =
        path.iter().map(|&pos| (pos, std::mem::replace(&mut board[pos], Cell::Hero))).collect();
    for &(pos, _) in &route {
        seal(board, pos);
    }
    flood(board);
    for (pos, cell) in route {
        board[pos] = cell;
    }
}

/// One source has all the rest to fill while the hero walks.
fn spring(base: &mut BaseBoard) {
    outside_route(base, |board| {
        if let Some(source) = board.places_of(Cell::Floor).last() {
            board[source] = Cell::Water;
        }
    });
}

fn lake(base: &mut BaseBoard) {
    outside_route(base, |board| board.fill(|_| Cell::Water));
}

/// A lake whose wall is broken near the way out, so that one source among many decides.
fn leak(base: &mut BaseBoard) {
    lake(base);
    let BaseBoard { board, path } = base;
    let is_dam = |&pos: &Pos| {
        board[pos] == Cell::Wall && board.neighbours(pos).any(|next| board[next] == Cell::Water)
    };
    let dam = path.iter().rev().skip(2).flat_map(|&pos| board.neighbours(pos)).find(is_dam);
    if let Some(pos) = dam {
        board[pos] = Cell::Floor;
    }
}

fn letters() -> impl Iterator<Item = Letter> {
    (0..LETTERS).map(Letter::from_index)
}

fn any(random: &mut Random) -> Letter {
    Letter::from_index(random.random_range(..LETTERS))
}

fn lay_keys(board: &mut Board, places: impl IntoIterator<Item = Pos>) {
    for (pos, letter) in places.into_iter().zip(letters()) {
        board[pos] = Cell::Key(letter);
    }
}

/// Each key lies behind the door of the one before, at the other end of the route.
fn relay(BaseBoard { board, path }: &mut BaseBoard) {
    let last = path.len() - 1;
    if last < 2 * (LETTERS + 1) {
        return;
    }
    board[path[last / 2]] = Cell::Hero;
    let (mut near, mut far) = (path[..=LETTERS].iter().rev(), path[last + 1 - LETTERS..].iter());
    let stops = letters().flat_map(|letter| [Cell::Key(letter), Cell::Door(letter)]);
    for (nth, cell) in stops.chain([Cell::Exit]).enumerate() {
        let end = if nth.div_ceil(2) % 2 == 0 { near.next() } else { far.next() };
        board[*end.expect("every stop has a cell")] = cell;
    }
}

/// Every set of keys can be carried everywhere, and none wins.
fn sealed_with_keys(base: &mut BaseBoard, random: &mut Random) {
    seal_exit(base);
    let mut floor: Vec<_> = base.board.places_of(Cell::Floor).collect();
    floor.shuffle(random);
    lay_keys(&mut base.board, floor);
}

/// Every set of keys can be had at once and carried everywhere, so a search that runs out of room
/// misses the win.
fn keys_first(BaseBoard { board, .. }: &mut BaseBoard) {
    let apart = |pos: &Pos| pos.row().is_multiple_of(2) && pos.col().is_multiple_of(2);
    let mut floor: Vec<_> = board.places_of(Cell::Floor).filter(apart).collect();
    floor.sort_by_key(|pos| pos.row().max(pos.col()));
    lay_keys(board, floor);
}

fn full_of_doors(BaseBoard { board, path }: &mut BaseBoard, random: &mut Random) {
    lay_keys(board, path[1..path.len() - 1].iter().copied());
    board.fill(|_| Cell::Door(any(random)));
}

fn full_of_exits(BaseBoard { board, .. }: &mut BaseBoard) {
    board.fill(|pos| if pos.row() + pos.col() > 5 { Cell::Exit } else { Cell::Floor });
}
