//! The specialist for keys: a BFS from each key to its neighbours, all pairs from those, and A* over
//! the keys held. It finds only the number of moves, and fetches every key before any exit.
//!
//! It keeps one path between two keys, so it can be wrong where a loop goes round a door.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::queue::{Grid, narrow};

const START: usize = 26;
const EXIT: usize = 27;
const FAR: u32 = u32::MAX / 2;

#[derive(Clone, Copy)]
struct Way {
    moves: u32,
    /// The doors on it, and the keys.
    needs: u32,
}

#[derive(Default)]
pub struct Graph {
    grid: Grid,
    /// For each cell, the last BFS that saw it.
    seen: Vec<u8>,
    queue: Vec<(u32, Way)>,
    best: FxHashMap<u64, u32>,
    open: BinaryHeap<Reverse<(u32, u32, u64)>>,
}

impl Graph {
    pub fn solve(&mut self, text: &str) -> Option<usize> {
        self.grid.load(text);
        let mut sources = vec![(START, self.grid.hero())];
        self.grid.cells[sources[0].1] = b'.';
        for (first, chunk) in (0..).step_by(32).zip(self.grid.cells.chunks(32)) {
            if chunk.iter().fold(0, |all, cell| all | cell) >= b'@' {
                let keys = (first..)
                    .zip(chunk)
                    .filter(|(_, cell)| cell.is_ascii_lowercase());
                sources.extend(keys.map(|(at, cell)| (usize::from(cell - b'a'), at)));
            }
        }
        self.seen.clear();
        self.seen.extend(
            self.grid
                .cells
                .iter()
                .map(|&cell| if cell < b'.' { u8::MAX } else { 0 }),
        );
        let mut ways = [[Way {
            moves: FAR,
            needs: 0,
        }; EXIT + 1]; EXIT + 1];
        for (stamp, &(node, cell)) in (1..).zip(&sources) {
            self.find_neighbours(cell, stamp, &mut ways[node]);
        }
        let has_exit = self.grid.find(b'>').next().is_some();
        let targets = sources[1..]
            .iter()
            .fold(u32::from(has_exit) << EXIT, |all, it| all | 1 << it.0);
        for &(via, _) in &sources[1..] {
            for &(from, _) in &sources {
                let first = ways[from][via];
                for to in ones(if first.moves < FAR {
                    targets & !(1 << from)
                } else {
                    0
                }) {
                    let Way { moves, needs } = ways[via][to];
                    if first.moves + moves < ways[from][to].moves {
                        let needs = first.needs | 1 << via | needs;
                        ways[from][to] = Way {
                            moves: first.moves + moves,
                            needs,
                        };
                    }
                }
            }
        }
        for way in &mut ways {
            way[EXIT].needs = targets & !(1 << EXIT);
        }
        self.search(&ways, targets)
    }

    fn find_neighbours(&mut self, source: usize, stamp: u8, ways: &mut [Way]) {
        let (cells, seen, strides) = (
            &self.grid.cells[..],
            &mut self.seen[..],
            self.grid.strides(),
        );
        let none = (narrow(source), Way { moves: 0, needs: 0 });
        self.queue.resize(self.queue.len().max(cells.len()), none);
        let (queue, mut head, mut tail) = (&mut self.queue[..], 0, 1);
        (queue[0], seen[source]) = (none, stamp);
        while head < tail {
            let (from, mut way) = queue[head];
            head += 1;
            match cells[from as usize] {
                b'.' => {}
                door @ b'A'..=b'Z' => way.needs |= 1 << (door - b'A'),
                _ if head == 1 => {}
                found => {
                    ways[if found == b'>' {
                        EXIT
                    } else {
                        usize::from(found - b'a')
                    }] = way;
                    continue;
                }
            }
            way.moves += 1;
            for to in strides.map(|stride| (from as usize).wrapping_add(stride)) {
                queue[tail] = (narrow(to), way);
                tail += usize::from(seen[to] < stamp);
                seen[to] = seen[to].max(stamp);
            }
        }
    }

    /// The estimate is the sum of each missing key's shortest edge.
    fn search(&mut self, ways: &[[Way; EXIT + 1]], targets: u32) -> Option<usize> {
        let least: [u32; EXIT + 1] =
            std::array::from_fn(|to| ways.iter().map(|way| way[to].moves).min().unwrap_or(FAR));
        let estimate =
            ones(targets).try_fold(0, |sum, to| (least[to] < FAR).then(|| sum + least[to]))?;
        let state = |node: usize, missing: u32| u64::from(missing) << 8 | node as u64;
        self.best.clear();
        self.open.clear();
        self.open
            .push(Reverse((estimate, estimate, state(START, targets))));
        while let Some(Reverse((bound, estimate, from))) = self.open.pop() {
            let (node, missing) = (
                usize::from(from.to_le_bytes()[0]),
                u32::try_from(from >> 8).ok()?,
            );
            let moves = bound - estimate;
            if missing == 0 {
                return Some(moves as usize);
            }
            if self.best.get(&from).is_some_and(|&best| best < moves) {
                continue;
            }
            for to in ones(missing) {
                let way = ways[node][to];
                if way.needs & missing == 0 && way.moves < FAR {
                    let (next, moves) = (state(to, missing ^ 1 << to), moves + way.moves);
                    let best = self.best.entry(next).or_insert(FAR);
                    if moves < *best {
                        *best = moves;
                        let estimate = estimate - least[to];
                        self.open.push(Reverse((moves + estimate, estimate, next)));
                    }
                }
            }
        }
        None
    }
}

fn ones(mut word: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(index)
    })
}
