//! Bitboard BFS on a board of at most 8 x 8: the frontier is one word, and a turn is a few shifts.
//!
//! The frontier is every cell where the hero can be after that turn. Once the blocks are gone, coming
//! to a cell later is never better, so visited cells are dropped, and the frontier runs out.

use super::exit_neighbors::exit_move;
use crate::level::{Features, Goal, Layer, Level, Map, Pos};
use crate::rules::{Move, Route};

pub(super) const FIRST_COL: u64 = 0x0101_0101_0101_0101;
pub(super) const LAST_COL: u64 = FIRST_COL << 7;
/// Eight turns of falling, and then at least one new cell a turn.
const MOST_TURNS: usize = 8 + 64 + 1;

pub(super) fn fits(map: &Map) -> bool {
    map.rows() <= 8 && map.cols() <= 8
}

/// The set after each turn.
#[derive(Debug)]
pub(super) struct Tiny([u64; MOST_TURNS]);

impl Default for Tiny {
    fn default() -> Self {
        Self([0; MOST_TURNS])
    }
}

impl Tiny {
    pub(super) fn solve(&mut self, level: &Level) -> Option<Route> {
        if level.settings().features().contains(Features::KING) {
            search(level, &mut self.0, |cells| tall(wide(cells)))
        } else {
            search(level, &mut self.0, cross)
        }
    }
}

/// `spread` gives the cells within one move of a set.
#[inline]
fn search(
    level: &Level,
    reach: &mut [u64; MOST_TURNS],
    spread: impl Fn(u64) -> u64,
) -> Option<Route> {
    let map = level.map();
    let on_map = on_map(map);
    let exits = pack(map, Layer::Exit);
    let floor = on_map & !(pack(map, Layer::Wall) | pack(map, Layer::Door) | exits);
    let inner = (on_map << 8 & on_map >> 8) & (on_map << 1 & on_map >> 1) & !FIRST_COL & !LAST_COL;
    let border = if level.settings().goal == Goal::Edge {
        on_map & !inner
    } else {
        0
    };
    let (mut water, mut blocks) = (pack(map, Layer::Water), pack(map, Layer::Block));

    let hero = map.pieces().heroes()[0];
    let (mut now, mut seen) = (1 << (hero.row() * 8 + hero.col()), 0);
    for turn in 0..level.settings().most_moves().min(MOST_TURNS) {
        reach[turn] = now;
        let next = spread(now) & !blocks;
        if next & exits != 0 {
            return Some(walk_back(&reach[..=turn], next & exits, None, spread));
        }
        if now & border != 0 {
            let cell = (now & border).trailing_zeros() as usize;
            let off = Some(exit_move(level, Pos::new(cell / 8, cell % 8)));
            return Some(walk_back(&reach[..turn], now & border, off, spread));
        }
        seen |= if blocks == 0 { now } else { 0 };
        blocks = blocks << 8 & on_map;
        water = cross(water) & floor;
        now = next & floor & !(blocks | water | seen);
        if now == 0 {
            break;
        }
    }
    None
}

/// The moves through the sets of `reach` to the first of `ends`, and then `last`.
#[inline]
fn walk_back(reach: &[u64], ends: u64, last: Option<Move>, spread: impl Fn(u64) -> u64) -> Route {
    use Move::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight, Wait};
    const BY_OFFSET: [[Move; 3]; 3] = [
        [UpLeft, Up, UpRight],
        [Left, Wait, Right],
        [DownLeft, Down, DownRight],
    ];

    let mut moves = vec![last.unwrap_or(Wait); reach.len() + usize::from(last.is_some())];
    let first = |cells: u64| cells & cells.wrapping_neg();
    let mut to = first(ends);
    for (step, &before) in moves.iter_mut().zip(reach).rev() {
        let from = first(spread(to) & before);
        let offset = (to.trailing_zeros() + 9 - from.trailing_zeros()) as usize;
        *step = BY_OFFSET[offset / 8][offset % 8];
        to = from;
    }
    moves.into()
}

#[inline]
pub(super) fn pack(map: &Map, layer: Layer) -> u64 {
    if !map.has(layer) {
        return 0;
    }
    map.plane(layer)
        .words
        .iter()
        .rev()
        .fold(0, |packed, row| packed << 8 | row)
}

#[inline]
pub(super) fn on_map(map: &Map) -> u64 {
    (FIRST_COL * map.on_map(0)) >> (64 - 8 * map.rows())
}

#[inline]
fn wide(cells: u64) -> u64 {
    cells | cells << 1 & !FIRST_COL | cells >> 1 & !LAST_COL
}

#[inline]
fn tall(cells: u64) -> u64 {
    cells | cells << 8 | cells >> 8
}

#[inline]
pub(super) fn cross(cells: u64) -> u64 {
    wide(cells) | tall(cells)
}
