//! One queue over cell, turn and, if `MIXED`, keys, with a queue of its own for the water.
//!
//! The turn stops counting when the blocks are gone. No parents are kept: the route is found by
//! scanning each turn's part of the queue.

use super::{Grid, narrow};

const KEY_BITS: usize = 3;

#[derive(Default)]
pub struct Timed {
    grid: Grid,
    /// The cells with a block now or next turn, below as many rows as the blocks can fall.
    crushed: Vec<bool>,
    /// For each cell and set of keys, the last turn in which it was queued.
    stamps: Vec<u16>,
    queue: Vec<u32>,
    turns: Vec<usize>,
    water: Vec<usize>,
    blocks: Vec<usize>,
}

impl Timed {
    pub fn solve<const BRANCHLESS: bool, const MIXED: bool>(
        &mut self,
        text: &str,
    ) -> Option<Vec<u8>> {
        let key_bits = if MIXED { KEY_BITS } else { 0 };
        self.load(text, key_bits);
        let (pitch, area) = (self.grid.pitch, self.grid.cells.len());
        let [up, down, left, right] = self.grid.strides();
        let (cells, stamps) = (&mut self.grid.cells[..], &mut self.stamps[..]);
        let (mut head, mut tail, mut flowed) = (0, 1, 0);
        for turn in 0_u16.. {
            self.turns.push(head);
            let fallen = usize::from(turn).min(area / pitch);
            let crushed = &self.crushed[area - fallen * pitch..][..area];
            let stamp = u16::try_from(fallen + 1).expect("a small map");
            for index in std::mem::replace(&mut flowed, self.water.len())..flowed {
                for to in
                    [up, down, left, right].map(|stride| self.water[index].wrapping_add(stride))
                {
                    if cells[to] == b'.' || cells[to] >= b'a' {
                        // A key keeps its letter, below every symbol.
                        cells[to] = if cells[to] == b'.' {
                            b'#'
                        } else {
                            cells[to] % 32
                        };
                        self.water.push(to);
                    }
                }
            }
            let end = tail;
            self.queue
                .resize(self.queue.len().max(tail + 5 * (end - head)), 0);
            let queue = &mut self.queue[..];
            for index in head..end {
                let state = queue[index] as usize;
                let (from, keys) = (state >> key_bits, state % (1 << key_bits));
                for (way, stride) in (0..5).zip([up, down, left, right, 0]) {
                    let (to, mut keys) = (from.wrapping_add(stride), keys);
                    let mut is_open = cells[to] == b'.';
                    if cells[to] > b'.' {
                        let has_block = || {
                            self.blocks
                                .binary_search(&to.wrapping_sub(fallen * pitch))
                                .is_ok()
                        };
                        match cells[to] {
                            b'>' if !has_block() => return Some(self.route(state, way, key_bits)),
                            key @ b'a'.. => (keys, is_open) = (keys | 1 << (key - b'a'), true),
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
                        (*seen, queue[tail]) = (stamp, narrow(to << key_bits | keys));
                        tail += 1;
                    }
                }
            }
            head = Some(end).filter(|&end| end < tail)?;
        }
        None
    }

    fn load(&mut self, text: &str, key_bits: usize) {
        self.grid.load(text);
        let (hero, area) = (self.grid.hero(), self.grid.cells.len());
        self.water = self.grid.find(b'~').collect();
        self.crushed.clear();
        self.crushed.resize(2 * area, false);
        self.blocks = self.grid.find(b'*').collect();
        for &block in &self.blocks {
            (
                self.crushed[area + block],
                self.crushed[area + block + self.grid.pitch],
            ) = (true, true);
            self.grid.cells[block] = b'.';
        }
        self.water
            .iter()
            .for_each(|&source| self.grid.cells[source] = b'#');
        self.grid.cells[hero] = b'.';
        self.stamps.clear();
        self.stamps.resize(area << key_bits, 0);
        self.queue.resize(self.queue.len().max(1), 0);
        self.queue[0] = narrow(hero << key_bits);
        self.turns.clear();
    }

    fn route(&self, mut state: usize, last: u8, key_bits: usize) -> Vec<u8> {
        let mut route = vec![last];
        let [up, down, left, right] = self.grid.strides();
        for turn in self.turns.windows(2).rev() {
            let (to, keys) = (state >> key_bits, state % (1 << key_bits));
            // The keys only grow, so a predecessor with as many is as good.
            let way_from = |before: usize| {
                let stride = to.wrapping_sub(before >> key_bits);
                let missing = keys & !before;
                let key = self.grid.cells[to];
                let fits = missing == 0
                    || (!(b' '..b'a').contains(&key) && missing == 1 << (key % 32 - 1));
                (0..5)
                    .zip([up, down, left, right, 0])
                    .find(|way| way.1 == stride && fits)
                    .map(|way| (before, way.0))
            };
            let near =
                |before: &&u32| (**before as usize >> key_bits).abs_diff(to) <= self.grid.pitch;
            let mut before = self.queue[turn[0]..turn[1]].iter().filter(near);
            let (from, way) = before
                .find_map(|&before| way_from(before as usize))
                .expect("a way back");
            route.push(way);
            state = from;
        }
        route.reverse();
        route
    }
}
