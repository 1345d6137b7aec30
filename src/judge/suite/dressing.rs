//! What can be done to a course to make it ask the most of a program, at full size.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Group;
use super::course::{Course, Terrain};
use crate::generate::Random;
use crate::level::Board;
use crate::level::{Cell, Goal, Letter, Pos};
use crate::problem::Problem;

/// Changes a course. One that does not fit it may leave it as it is.
type Dressing = fn(&mut Course, &mut Random);

/// Each with its name, and the terrain on which it is also tried past 50 x 50.
const WATER: [(&str, Dressing, Terrain); 8] = [
    ("far-exit", |_, _| {}, Terrain::Rocks),
    ("sealed", |course, _| seal_exit(course), Terrain::Open),
    ("chased", |course, _| chase(course), Terrain::Open),
    ("race-won", |course, _| race(course, 1), Terrain::Serpent),
    ("race-tied", |course, _| race(course, 0), Terrain::Maze),
    ("spring", |course, _| spring(course), Terrain::Open),
    ("lake", |course, _| lake(course), Terrain::Open),
    ("leak", |course, _| leak(course), Terrain::Open),
];

const KEYS: [(&str, Dressing, Terrain); 8] = [
    ("far-exit", |_, _| {}, Terrain::Open),
    ("sealed", |course, _| seal_exit(course), Terrain::Open),
    ("relay", |course, _| relay(course), Terrain::Open),
    ("sealed-with-keys", sealed_with_keys, Terrain::Open),
    ("keys-first", |course, _| keys_first(course), Terrain::Open),
    ("full-of-keys", |course, random| course.board.fill(|_| Cell::Key(any(random))), Terrain::Open),
    ("full-of-doors", full_of_doors, Terrain::Open),
    ("full-of-exits", |course, _| full_of_exits(course), Terrain::Open),
];

const LETTERS: usize = 6;

/// A group for each dressing, on every terrain and at the sizes that matter.
pub(super) fn groups(problem: &Problem, random: &mut Random) -> Vec<Group> {
    let dressings = if problem.spelling.letters == 0 { WATER } else { KEYS };
    let largest = problem.sides.map_or(50, |(_, most)| most);
    let thinnest = if problem.settings().goal == Goal::Edge { 3 } else { 1 };
    let mut groups = Vec::new();
    for (nth, &(name, dress, vast)) in dressings.iter().enumerate() {
        let sizes = [(10, 10), (50, 50), (20, 25), (thinnest, largest), (largest, thinnest)];
        let mut plans = sizes.map(|size| (Terrain::Open, size)).to_vec();
        plans.extend(Terrain::ALL[1..].iter().map(|&terrain| (terrain, (50, 50))));
        plans.extend((largest > 50).then_some((vast, (largest, largest))));
        let boards = plans.into_iter().enumerate().map(|(plan, (terrain, (rows, cols)))| {
            let mut course = Course::new(problem, terrain, rows, cols, random);
            dress(&mut course, random);
            // Only a square is transposed, so that both thin boards stay.
            course.board.image((3 * nth + plan) % if rows == cols { 8 } else { 4 })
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
fn seal_exit(Course { board, path }: &mut Course) {
    seal(board, path[path.len() - 1]);
}

/// Water starts right behind the hero.
fn chase(Course { board, path }: &mut Course) {
    (board[path[0]], board[path[1]]) = (Cell::Water, Cell::Hero);
}

/// The way out is halfway, and water comes from the far end, `lead` turns later than the hero.
fn race(Course { board, path }: &mut Course, lead: usize) {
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
fn outside_route(Course { board, path }: &mut Course, flood: impl FnOnce(&mut Board)) {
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
fn spring(course: &mut Course) {
    outside_route(course, |board| {
        if let Some(source) = board.places_of(Cell::Floor).last() {
            board[source] = Cell::Water;
        }
    });
}

fn lake(course: &mut Course) {
    outside_route(course, |board| board.fill(|_| Cell::Water));
}

/// A lake whose wall is broken near the way out, so that one source among many decides.
fn leak(course: &mut Course) {
    lake(course);
    let Course { board, path } = course;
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
fn relay(Course { board, path }: &mut Course) {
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
fn sealed_with_keys(course: &mut Course, random: &mut Random) {
    seal_exit(course);
    let mut floor: Vec<_> = course.board.places_of(Cell::Floor).collect();
    floor.shuffle(random);
    lay_keys(&mut course.board, floor);
}

/// Every set of keys can be had at once and carried everywhere, so a search that runs out of room
/// misses the win.
fn keys_first(Course { board, .. }: &mut Course) {
    let apart = |pos: &Pos| pos.row().is_multiple_of(2) && pos.col().is_multiple_of(2);
    let mut floor: Vec<_> = board.places_of(Cell::Floor).filter(apart).collect();
    floor.sort_by_key(|pos| pos.row().max(pos.col()));
    lay_keys(board, floor);
}

fn full_of_doors(Course { board, path }: &mut Course, random: &mut Random) {
    lay_keys(board, path[1..path.len() - 1].iter().copied());
    board.fill(|_| Cell::Door(any(random)));
}

fn full_of_exits(Course { board, .. }: &mut Course) {
    board.fill(|pos| if pos.row() + pos.col() > 5 { Cell::Exit } else { Cell::Floor });
}
