//! The stress tests ([`Scenario`]s) for problems with several key letters.
//!
//! Most of them let a search carry many different sets of keys to every cell, which makes its queue
//! and its visited set as large as the problem allows.

use rand::RngExt;
use rand::seq::SliceRandom;
use talchul_core::generate::Random;
use talchul_core::level::{Cell, Letter, Pos};

use super::walls::seal_exit;
use super::{Scenario, sprinkle};
use crate::levels::suite::base_board::{BaseBoard, cover_floor};

pub(super) const FOR_SEVERAL_KEYS: &[Scenario] = &[
    Scenario::new("copies-of-keys", copies_of_keys),
    Scenario::new("some-exits", |base, random| {
        sprinkle(&mut base.board, &[Cell::Exit], random);
    }),
    Scenario::new("relay", |base, _| relay(base)),
    Scenario::new("scattered-keys", scatter_keys),
    Scenario::new("sealed-with-keys", sealed_with_keys),
    Scenario::new("keys-first", |base, _| keys_first(base)),
    Scenario::new("full-of-keys", |base, random| {
        fill_with_letters(base, Cell::Key, random);
    }),
    Scenario::new("full-of-doors", full_of_doors),
    Scenario::new("full-of-exits", |base, _| full_of_exits(base)),
];

/// Seals the exit, and scatters many copies of each key.
fn copies_of_keys(base: &mut BaseBoard, random: &mut Random) {
    seal_exit(base);
    let keys: Vec<Cell> = base.letters.iter().copied().map(Cell::Key).collect();
    sprinkle(&mut base.board, &keys, random);
}

/// Puts each key behind the door of the key before, at the other end of the route. The hero starts
/// in the middle, and has to walk the whole route once for each key.
///
/// With three letters, the route reads `c B a . . hero . . A b C exit`.
fn relay(base: &mut BaseBoard) {
    let BaseBoard {
        board,
        path,
        letters,
    } = base;
    let last = path.len() - 1;
    if last < 2 * (letters.len() + 2) {
        return;
    }

    let way_out = board[path[last]];
    board[path[last]] = Cell::Floor;
    board[path[0]] = Cell::Floor;
    board[path[last / 2]] = Cell::Hero;

    // Each end is filled from the middle outwards. The first key goes to the near end. From then
    // on, each door and the prize behind it go to the end that did not get the last key.
    let mut near_end = path[..=letters.len()].iter().rev();
    let mut far_end = path[last - letters.len()..].iter();
    let mut put = |leg: usize, symbol| {
        let pos = if leg.is_multiple_of(2) {
            near_end.next()
        } else {
            far_end.next()
        };
        board[*pos.expect("each end has a cell for every letter, and one more")] = symbol;
    };
    for (leg, &letter) in letters.iter().enumerate() {
        put(leg, Cell::Key(letter));
        put(leg + 1, Cell::Door(letter));
    }
    put(letters.len(), way_out);
}

fn scatter_keys(base: &mut BaseBoard, random: &mut Random) {
    let mut floor: Vec<Pos> = base.board.places_of(Cell::Floor).collect();
    floor.shuffle(random);
    lay_keys(base, floor);
}

/// Scatters the keys and walls in the exit, so that a search must visit every cell with every set
/// of keys.
fn sealed_with_keys(base: &mut BaseBoard, random: &mut Random) {
    seal_exit(base);
    scatter_keys(base, random);
}

/// Lays the keys next to the start, with gaps between them. The hero can collect any set of keys
/// early and carry it everywhere. So a search whose queue is too small misses the win.
fn keys_first(base: &mut BaseBoard) {
    let mut places: Vec<Pos> = base
        .board
        .places_of(Cell::Floor)
        .filter(|pos| pos.row().is_multiple_of(2) && pos.col().is_multiple_of(2))
        .collect();
    places.sort_by_key(|pos| pos.row().max(pos.col()));
    lay_keys(base, places);
}

/// Lays the keys along the first cells of the route, and puts doors on all the remaining floor.
fn full_of_doors(base: &mut BaseBoard, random: &mut Random) {
    let mut floor_of_route = base.path.clone();
    floor_of_route.retain(|&pos| base.board[pos] == Cell::Floor);
    lay_keys(base, floor_of_route);
    fill_with_letters(base, Cell::Door, random);
}

/// Puts exits on all the floor except near the top left corner.
fn full_of_exits(base: &mut BaseBoard) {
    cover_floor(&mut base.board, Cell::Exit, |pos| pos.row() + pos.col() > 5);
}

/// Puts one key of each letter on the first of the `places`.
fn lay_keys(base: &mut BaseBoard, places: Vec<Pos>) {
    for (pos, &letter) in places.into_iter().zip(&base.letters) {
        base.board[pos] = Cell::Key(letter);
    }
}

/// Covers the floor with the keys, or the doors, of random letters.
fn fill_with_letters(base: &mut BaseBoard, key_or_door: fn(Letter) -> Cell, random: &mut Random) {
    base.board.paint_floor(|_| {
        let index = random.random_range(..base.letters.len());
        key_or_door(base.letters[index])
    });
}
