//! The second baseline: the `pathfinding` crate's `bfs` over a tuple, as a Rust user would write it.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use pathfinding::prelude::bfs;

use crate::queue::Puzzle;

type Cell = (usize, usize);
const STRAIGHT: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// The moves so far, which the water needs, but which must not tell two states apart.
#[derive(Clone, Eq)]
struct Untold(u32);

impl PartialEq for Untold {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Untold {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

struct Map<'a>(Vec<&'a [u8]>);

impl Map<'_> {
    fn at(&self, (row, col): Cell) -> u8 {
        self.0
            .get(row)
            .and_then(|line| line.get(col))
            .copied()
            .unwrap_or(b'#')
    }

    fn find(&self, symbol: u8) -> Vec<Cell> {
        let cells =
            (0..self.0.len()).flat_map(|row| (0..self.0[row].len()).map(move |col| (row, col)));
        cells.filter(|&cell| self.at(cell) == symbol).collect()
    }

    fn wet_after(&self) -> Vec<Vec<u32>> {
        let mut wet_after = vec![vec![u32::MAX; self.0[0].len()]; self.0.len()];
        let mut queue = VecDeque::from(self.find(b'~'));
        for &(row, col) in &queue {
            wet_after[row][col] = 0;
        }
        while let Some(from) = queue.pop_front() {
            for to in STRAIGHT.map(|way| step(from, way)) {
                if !matches!(self.at(to), b'#' | b'>' | b'A'..=b'Z')
                    && wet_after[to.0][to.1] == u32::MAX
                {
                    wet_after[to.0][to.1] = wet_after[from.0][from.1] + 1;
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

/// The fewest moves.
pub fn solve(puzzle: Puzzle, text: &str) -> Option<usize> {
    let map = Map(text.lines().map(str::as_bytes).collect());
    match puzzle {
        Puzzle::SmallMarbles | Puzzle::Marbles => tilt(&map),
        _ => walk(&map, puzzle),
    }
}

fn walk(map: &Map<'_>, puzzle: Puzzle) -> Option<usize> {
    let mut ways = STRAIGHT.to_vec();
    let falling = if matches!(puzzle, Puzzle::Water | Puzzle::Keys) {
        0
    } else {
        map.0.len()
    };
    ways.extend((falling > 0).then_some((0, 0)));
    ways.extend(
        [(-1, -1), (-1, 1), (1, -1), (1, 1)]
            .into_iter()
            .filter(|_| puzzle == Puzzle::MovingMaze),
    );
    let wet_after = matches!(puzzle, Puzzle::Water | Puzzle::Mixed).then(|| map.wet_after());
    let has_block = |(row, col): Cell, turn: usize| {
        falling > 0 && map.at((row.wrapping_sub(turn), col)) == b'*'
    };
    let successors = |&((from, keys, turn), Untold(moves)): &((Cell, u32, usize), Untold)| {
        let mut next = Vec::new();
        for to in ways.iter().map(|&way| step(from, way)) {
            let symbol = map.at(to);
            let is_shut = symbol.is_ascii_uppercase() && keys >> (symbol - b'A') & 1 == 0;
            if symbol == b'#' || is_shut || has_block(to, turn) {
                continue;
            }
            let is_wet = wet_after
                .as_ref()
                .is_some_and(|wet| wet[to.0][to.1] <= moves + 1);
            if symbol == b'>' || !(is_wet || has_block(to, turn + 1)) {
                let key = if symbol.is_ascii_lowercase() {
                    1 << (symbol - b'a')
                } else {
                    0
                };
                next.push(((to, keys | key, falling.min(turn + 1)), Untold(moves + 1)));
            }
        }
        next
    };
    let path = bfs(
        &((map.find(b'@')[0], 0, 0), Untold(0)),
        successors,
        |(state, _)| map.at(state.0) == b'>',
    )?;
    Some(path.len() - 1)
}

fn tilt(map: &Map<'_>) -> Option<usize> {
    let roll = |(hero, decoys): &(Option<Cell>, Vec<Cell>), way: (isize, isize)| {
        let mut marbles: Vec<_> = decoys
            .iter()
            .map(|&at| (at, false))
            .chain(hero.map(|at| (at, true)))
            .collect();
        marbles.sort_by_key(|&((row, col), _)| {
            -(row.cast_signed() * way.0 + col.cast_signed() * way.1)
        });
        let (mut hero, mut decoys) = (None, Vec::new());
        for (mut at, is_hero) in marbles {
            while let next = step(at, way)
                && map.at(at) != b'>'
                && map.at(next) != b'#'
                && hero != Some(next)
                && !decoys.contains(&next)
            {
                at = next;
            }
            match (is_hero, map.at(at) == b'>') {
                (true, left) => hero = (!left).then_some(at),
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
        |state| STRAIGHT.map(|way| roll(state, way)).into_iter().flatten(),
        |state| state.0.is_none(),
    )?;
    Some(path.len() - 1)
}
