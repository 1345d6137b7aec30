//! This baseline shows what a Rust user gets from a general library: it calls the `bfs` of the
//! `pathfinding` crate with a tuple as the state, and is not tuned.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use pathfinding::prelude::bfs;

use crate::queue::Puzzle;

/// A row and a column.
type Cell = (usize, usize);
const STRAIGHT: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// The moves made so far, which the rule for water needs. All values compare as equal, so that the
/// count does not distinguish two states.
#[derive(Clone, Eq)]
struct MoveCount(u32);

impl PartialEq for MoveCount {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for MoveCount {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

/// A map, which borrows its rows from the text.
struct Map<'a> {
    rows: Vec<&'a [u8]>,
}

impl Map<'_> {
    /// Returns the symbol in a cell. Everything outside the map is wall.
    fn at(&self, (row, col): Cell) -> u8 {
        self.rows
            .get(row)
            .and_then(|line| line.get(col))
            .copied()
            .unwrap_or(b'#')
    }

    fn find(&self, symbol: u8) -> Vec<Cell> {
        let cells = (0..self.rows.len())
            .flat_map(|row| (0..self.rows[row].len()).map(move |col| (row, col)));
        cells.filter(|&cell| self.at(cell) == symbol).collect()
    }

    /// Returns, for each cell, the number of moves after which the water arrives.
    fn wet_after(&self) -> Vec<Vec<u32>> {
        let mut wet_after = vec![vec![u32::MAX; self.rows[0].len()]; self.rows.len()];
        let mut queue = VecDeque::from(self.find(b'~'));
        for &(row, col) in &queue {
            wet_after[row][col] = 0;
        }

        while let Some(from) = queue.pop_front() {
            for to in STRAIGHT.map(|direction| step(from, direction)) {
                let (row, col) = to;
                let (from_row, from_col) = from;
                if !matches!(self.at(to), b'#' | b'>' | b'A'..=b'Z')
                    && wet_after[row][col] == u32::MAX
                {
                    wet_after[row][col] = wet_after[from_row][from_col] + 1;
                    queue.push_back(to);
                }
            }
        }
        wet_after
    }
}

fn step((row, col): Cell, (down, right): (isize, isize)) -> Cell {
    (
        row.wrapping_add_signed(down),
        col.wrapping_add_signed(right),
    )
}

/// Returns the fewest moves that win, if any do.
pub fn solve(puzzle: Puzzle, text: &str) -> Option<usize> {
    let map = Map {
        rows: text.lines().map(str::as_bytes).collect(),
    };
    match puzzle {
        Puzzle::SmallMarbles | Puzzle::Marbles => tilt(&map),
        _ => walk(&map, puzzle),
    }
}

/// Solves a level in which the hero steps. A state is the hero's cell, the keys held, and the turn.
/// The turn stops counting when every block has fallen off the map.
fn walk(map: &Map<'_>, puzzle: Puzzle) -> Option<usize> {
    let mut directions = STRAIGHT.to_vec();
    let falling_turns = if matches!(puzzle, Puzzle::Water | Puzzle::Keys) {
        0
    } else {
        map.rows.len()
    };
    if falling_turns > 0 {
        // Waiting is useful only among blocks.
        directions.push((0, 0));
    }
    if puzzle == Puzzle::MovingMaze {
        directions.extend([(-1, -1), (-1, 1), (1, -1), (1, 1)]);
    }

    let wet_after = match puzzle {
        Puzzle::Water | Puzzle::Mixed => Some(map.wet_after()),
        _ => None,
    };
    let has_block = |(row, col): Cell, turn: usize| {
        falling_turns > 0 && map.at((row.wrapping_sub(turn), col)) == b'*'
    };
    let successors = |&((from, keys, turn), MoveCount(moves)): &((Cell, u32, usize), MoveCount)| {
        let mut next = Vec::new();
        for to in directions.iter().map(|&direction| step(from, direction)) {
            let symbol = map.at(to);
            let is_shut = symbol.is_ascii_uppercase() && keys >> (symbol - b'A') & 1 == 0;
            if symbol == b'#' || is_shut || has_block(to, turn) {
                continue;
            }

            let (row, col) = to;
            let is_wet = wet_after
                .as_ref()
                .is_some_and(|wet| wet[row][col] <= moves + 1);
            if symbol == b'>' || !(is_wet || has_block(to, turn + 1)) {
                let key = if symbol.is_ascii_lowercase() {
                    1 << (symbol - b'a')
                } else {
                    0
                };
                next.push((
                    (to, keys | key, falling_turns.min(turn + 1)),
                    MoveCount(moves + 1),
                ));
            }
        }
        next
    };
    let path = bfs(
        &((map.find(b'@')[0], 0, 0), MoveCount(0)),
        successors,
        |&((cell, _, _), _)| map.at(cell) == b'>',
    )?;
    Some(path.len() - 1)
}

/// Solves a tilt level. A state is the hero's cell, or `None` once it has left, and the decoys'
/// cells.
fn tilt(map: &Map<'_>) -> Option<usize> {
    let roll = |(hero, decoys): &(Option<Cell>, Vec<Cell>), direction: (isize, isize)| {
        let (down, right) = direction;
        let mut marbles: Vec<_> = decoys
            .iter()
            .map(|&at| (at, false))
            .chain(hero.map(|at| (at, true)))
            .collect();

        // The marble that is furthest ahead rolls first.
        marbles.sort_by_key(|&((row, col), _)| {
            -(row.cast_signed() * down + col.cast_signed() * right)
        });
        let mut hero = None;
        let mut decoys = Vec::new();
        for (mut at, is_hero) in marbles {
            while let next = step(at, direction)
                && map.at(at) != b'>'
                && map.at(next) != b'#'
                && hero != Some(next)
                && !decoys.contains(&next)
            {
                at = next;
            }

            let has_left = map.at(at) == b'>';
            match (is_hero, has_left) {
                (true, true) => hero = None,
                (true, false) => hero = Some(at),
                (false, true) => return None,
                (false, false) => decoys.push(at),
            }
        }
        decoys.sort_unstable();
        Some((hero, decoys))
    };
    let start = (map.find(b'@').pop(), map.find(b'&'));
    let path = bfs(
        &start,
        |state| {
            STRAIGHT
                .map(|direction| roll(state, direction))
                .into_iter()
                .flatten()
        },
        |(hero, _)| hero.is_none(),
    )?;
    Some(path.len() - 1)
}
