//! This search solves a level with falling blocks, over states of a cell and a turn. With `MIXED`,
//! a state also has a set of keys. The water has a queue of its own.
//!
//! The turn stops counting when the blocks are gone. No parents are stored: the route is found
//! afterwards by scanning each turn's part of the queue.

use super::{Grid, narrow};

/// The number of low bits of a state that hold the keys. The cell is above them.
const KEY_BITS: usize = 3;

#[derive(Default)]
pub struct Timed {
    grid: Grid,
    /// Whether each cell has a block now or in the next turn. The grid is preceded by as many empty
    /// rows as the blocks can fall, so the blocks fall by moving a window up through this array.
    crushed: Vec<bool>,
    /// For each cell and set of keys, the stamp of the last turn in which it was queued.
    stamps: Vec<u16>,
    queue: Vec<u32>,
    /// The index in the queue at which each turn begins.
    turns: Vec<usize>,
    /// The queue of the water.
    water: Vec<usize>,
    /// The cells in which the blocks start, in ascending order.
    blocks: Vec<usize>,
}

impl Timed {
    pub fn solve<const BRANCHLESS: bool, const MIXED: bool>(
        &mut self,
        text: &str,
    ) -> Option<Vec<u8>> {
        let key_bits = if MIXED { KEY_BITS } else { 0 };
        self.load(text, key_bits);
        let pitch = self.grid.pitch;
        let area = self.grid.cells.len();
        let [up, down, left, right] = self.grid.strides();
        let cells = &mut self.grid.cells[..];
        let stamps = &mut self.stamps[..];
        let mut head = 0;
        let mut tail = 1;
        let mut flowed = 0;
        for turn in 0_u16.. {
            self.turns.push(head);
            let fallen = usize::from(turn).min(area / pitch);
            let crushed = &self.crushed[area - fallen * pitch..][..area];
            let stamp = u16::try_from(fallen + 1).expect("a small map");

            // The water spreads from the cells that it reached in the last turn.
            for index in std::mem::replace(&mut flowed, self.water.len())..flowed {
                for to in
                    [up, down, left, right].map(|stride| self.water[index].wrapping_add(stride))
                {
                    if cells[to] == b'.' || cells[to] >= b'a' {
                        // Flooded floor becomes a wall. A flooded key becomes its number, which
                        // is below every symbol, so that `route` can still identify the key.
                        cells[to] = if cells[to] == b'.' {
                            b'#'
                        } else {
                            cells[to] % 32
                        };
                        self.water.push(to);
                    }
                }
            }

            // Each state of this turn has up to five successors: four steps and a wait.
            let end = tail;
            self.queue
                .resize(self.queue.len().max(tail + 5 * (end - head)), 0);
            let queue = &mut self.queue[..];
            for index in head..end {
                let state = queue[index] as usize;
                let from = state >> key_bits;
                let keys = state % (1 << key_bits);
                for (direction, stride) in (0..5).zip([up, down, left, right, 0]) {
                    let to = from.wrapping_add(stride);
                    let mut keys = keys;
                    let mut is_open = cells[to] == b'.';
                    if cells[to] > b'.' {
                        let has_block = || {
                            self.blocks
                                .binary_search(&to.wrapping_sub(fallen * pitch))
                                .is_ok()
                        };
                        match cells[to] {
                            b'>' if !has_block() => {
                                return Some(self.route(state, direction, key_bits));
                            }
                            key @ b'a'.. => {
                                keys |= 1 << (key - b'a');
                                is_open = true;
                            }
                            door @ b'A'.. => is_open = keys >> (door - b'A') & 1 == 1,
                            _ => {}
                        }
                    }

                    let seen = &mut stamps[keys * area + to];
                    if BRANCHLESS {
                        let is_new =
                            u8::from(is_open) & u8::from(!crushed[to]) & u8::from(*seen != stamp);
                        *seen = stamp;
                        queue[tail] = narrow(to << key_bits | keys);
                        tail += usize::from(is_new);
                    } else if *seen != stamp && is_open && !crushed[to] {
                        *seen = stamp;
                        queue[tail] = narrow(to << key_bits | keys);
                        tail += 1;
                    }
                }
            }

            if end >= tail {
                return None;
            }
            head = end;
        }
        None
    }

    /// Reads the map, and resets the buffers so that the queue holds only the start.
    fn load(&mut self, text: &str, key_bits: usize) {
        self.grid.load(text);
        let hero = self.grid.hero();
        let area = self.grid.cells.len();
        self.water = self.grid.find(b'~').collect();
        self.crushed.clear();
        self.crushed.resize(2 * area, false);
        self.blocks = self.grid.find(b'*').collect();
        for &block in &self.blocks {
            self.crushed[area + block] = true;
            self.crushed[area + block + self.grid.pitch] = true;
            self.grid.cells[block] = b'.';
        }

        for &source in &self.water {
            self.grid.cells[source] = b'#';
        }
        self.grid.cells[hero] = b'.';
        self.stamps.clear();
        self.stamps.resize(area << key_bits, 0);
        self.queue.resize(self.queue.len().max(1), 0);
        self.queue[0] = narrow(hero << key_bits);
        self.turns.clear();
    }

    /// Returns the route to `state`, followed by the move `last`.
    fn route(&self, mut state: usize, last: u8, key_bits: usize) -> Vec<u8> {
        let mut route = vec![last];
        let [up, down, left, right] = self.grid.strides();
        for turn in self.turns.windows(2).rev() {
            let to = state >> key_bits;
            let keys = state % (1 << key_bits);
            // A predecessor fits if it holds all these keys, but for one that lies in this cell. More
            // keys are never worse.
            let step_from = |before: usize| {
                let stride = to.wrapping_sub(before >> key_bits);
                let missing = keys & !before;
                let key = self.grid.cells[to];
                let fits = missing == 0
                    || (!(b' '..b'a').contains(&key) && missing == 1 << (key % 32 - 1));
                (0..5)
                    .zip([up, down, left, right, 0])
                    .find(|&(_, offset)| offset == stride && fits)
                    .map(|(direction, _)| (before, direction))
            };
            let near =
                |before: &&u32| (**before as usize >> key_bits).abs_diff(to) <= self.grid.pitch;
            let mut before = self.queue[turn[0]..turn[1]].iter().filter(near);
            let (from, direction) = before
                .find_map(|&before| step_from(before as usize))
                .expect("a predecessor");
            route.push(direction);
            state = from;
        }
        route.reverse();
        route
    }
}
