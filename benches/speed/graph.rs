//! This baseline is a specialist for levels with keys. It works on a small graph whose nodes are
//! the start, the keys and the exit. A breadth-first search from each node finds its neighbours,
//! Floyd-Warshall joins all pairs, and A* searches over the sets of missing keys.
//!
//! It finds only the number of moves, and it collects every key before it goes to an exit. It keeps
//! one path between two keys, so it can be wrong where a loop leads around a door.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::queue::{Grid, narrow};

/// The node of the hero's start. The nodes 0 to 25 are the keys.
const START: usize = 26;
const EXIT: usize = 27;
/// The length of an edge that does not exist. Two of these can be added without overflow.
const FAR: u32 = u32::MAX / 2;

/// A shortest path between two nodes.
#[derive(Clone, Copy)]
struct Edge {
    moves: u32,
    /// The set of keys that must be held first: those of the doors and the keys on the path.
    needs: u32,
}

#[derive(Default)]
pub struct Graph {
    grid: Grid,
    /// For each cell, the number of the last breadth-first search that saw it. Walls have the
    /// maximum.
    seen: Vec<u8>,
    /// The queue of the breadth-first search. Each entry is a cell and the path to it.
    queue: Vec<(u32, Edge)>,
    /// The fewest moves to each state of A*. A state is the missing keys above a byte for the node.
    best: FxHashMap<u64, u32>,
    /// The open list of A*. Each entry is a bound on the total, the estimate of the rest, and a
    /// state.
    open: BinaryHeap<Reverse<(u32, u32, u64)>>,
}

impl Graph {
    pub fn solve(&mut self, text: &str) -> Option<usize> {
        self.grid.load(text);
        let hero = self.grid.hero();
        self.grid.cells[hero] = b'.';

        // Each source is a node and its cell. Only a chunk with a letter has the bit of `@` set, so
        // one test skips most chunks.
        let mut sources = vec![(START, hero)];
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
        let mut edges = [[Edge {
            moves: FAR,
            needs: 0,
        }; EXIT + 1]; EXIT + 1];
        for (stamp, &(node, cell)) in (1..).zip(&sources) {
            self.find_neighbours(cell, stamp, &mut edges[node]);
        }

        let has_exit = self.grid.find(b'>').next().is_some();
        let mut targets = u32::from(has_exit) << EXIT;
        for &(key, _) in &sources[1..] {
            targets |= 1 << key;
        }

        // Floyd-Warshall finds the paths that lead over other keys.
        for &(via, _) in &sources[1..] {
            for &(from, _) in &sources {
                let first = edges[from][via];
                if first.moves >= FAR {
                    continue;
                }

                for to in set_bits(targets & !(1 << from)) {
                    let Edge { moves, needs } = edges[via][to];
                    if first.moves + moves < edges[from][to].moves {
                        let needs = first.needs | 1 << via | needs;
                        edges[from][to] = Edge {
                            moves: first.moves + moves,
                            needs,
                        };
                    }
                }
            }
        }

        // The exit is entered only after every key has been collected.
        for outgoing in &mut edges {
            outgoing[EXIT].needs = targets & !(1 << EXIT);
        }
        self.search(&edges, targets)
    }

    /// Fills `edges` with the paths from the cell `source` that pass over no other key. `stamp`
    /// must be higher than in every earlier call.
    fn find_neighbours(&mut self, source: usize, stamp: u8, edges: &mut [Edge]) {
        let cells = &self.grid.cells[..];
        let seen = &mut self.seen[..];
        let strides = self.grid.strides();
        let start = (narrow(source), Edge { moves: 0, needs: 0 });
        self.queue.resize(self.queue.len().max(cells.len()), start);
        let queue = &mut self.queue[..];
        let mut head = 0;
        let mut tail = 1;
        queue[0] = start;
        seen[source] = stamp;
        while head < tail {
            let (from, mut edge) = queue[head];
            head += 1;
            match cells[from as usize] {
                b'.' => {}
                door @ b'A'..=b'Z' => edge.needs |= 1 << (door - b'A'),
                // The source's own key does not end the search.
                _ if head == 1 => {}
                found => {
                    let node = if found == b'>' {
                        EXIT
                    } else {
                        usize::from(found - b'a')
                    };
                    edges[node] = edge;
                    continue;
                }
            }
            edge.moves += 1;
            for to in strides.map(|stride| (from as usize).wrapping_add(stride)) {
                // This is branchless: the entry is always written, but kept only if the cell is
                // new.
                queue[tail] = (narrow(to), edge);
                tail += usize::from(seen[to] < stamp);
                seen[to] = seen[to].max(stamp);
            }
        }
    }

    /// Runs A* until no target is missing. The estimate is the sum, over the missing targets, of
    /// the shortest edge into each one.
    fn search(&mut self, edges: &[[Edge; EXIT + 1]], targets: u32) -> Option<usize> {
        let shortest_edge: [u32; EXIT + 1] = std::array::from_fn(|to| {
            edges
                .iter()
                .map(|outgoing| outgoing[to].moves)
                .min()
                .unwrap_or(FAR)
        });
        let mut estimate = 0;
        for to in set_bits(targets) {
            if shortest_edge[to] >= FAR {
                return None;
            }
            estimate += shortest_edge[to];
        }

        let state = |node: usize, missing: u32| u64::from(missing) << 8 | node as u64;
        self.best.clear();
        self.open.clear();
        self.open
            .push(Reverse((estimate, estimate, state(START, targets))));
        while let Some(Reverse((bound, estimate, from))) = self.open.pop() {
            let node = usize::from(from.to_le_bytes()[0]);
            let missing = u32::try_from(from >> 8).ok()?;
            let moves = bound - estimate;
            if missing == 0 {
                return Some(moves as usize);
            }
            if self.best.get(&from).is_some_and(|&best| best < moves) {
                continue;
            }

            for to in set_bits(missing) {
                let edge = edges[node][to];
                if edge.needs & missing == 0 && edge.moves < FAR {
                    let next = state(to, missing ^ 1 << to);
                    let moves = moves + edge.moves;
                    let best = self.best.entry(next).or_insert(FAR);
                    if moves < *best {
                        *best = moves;
                        let estimate = estimate - shortest_edge[to];
                        self.open.push(Reverse((moves + estimate, estimate, next)));
                    }
                }
            }
        }
        None
    }
}

/// Returns the indices of the bits that are set in `word`, from the lowest.
fn set_bits(mut word: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }

        let index = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(index)
    })
}
