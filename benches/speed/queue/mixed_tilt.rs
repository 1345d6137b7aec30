//! A hero and a decoy on 8 x 8, among one key, water and blocks, rolled cell by cell.

use super::Grid;

const ROWS: usize = 8;
const PITCH: usize = 9;
const CELLS: usize = 96;
const DRY: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Node {
    marbles: [u8; 2],
    has_key: bool,
    way: u8,
    parent: u16,
}

#[derive(Default)]
pub struct MixedTilt {
    grid: Grid,
    queue: Vec<Node>,
    /// For each two cells and the key, the last search and turn that saw them.
    stamps: Vec<u16>,
    stamp: u16,
}

impl MixedTilt {
    pub fn solve(&mut self, text: &str) -> Option<Vec<u8>> {
        self.stamp = self.stamp.wrapping_add(16);
        if self.stamp <= 16 {
            (self.stamps, self.stamp) = (vec![0; 2 * CELLS * CELLS], 16);
        }
        self.grid.load(text);
        let (strides, mut cells) = (self.grid.strides(), [b'#'; CELLS]);
        cells[..self.grid.cells.len()].copy_from_slice(&self.grid.cells);
        let (mut marbles, mut blocks, mut wet_after) = ([0; 2], 0_u128, [DRY; CELLS]);
        let (mut water, mut flowed, mut wet) = ([0; CELLS], 0, 0);
        for (index, cell) in (0..).zip(&mut cells) {
            match *cell {
                b'@' => marbles[0] = index,
                b'&' => marbles[1] = index,
                b'*' => blocks |= 1 << index,
                b'~' => {
                    (wet_after[usize::from(index)], water[wet], wet) = (0, index.into(), wet + 1);
                }
                _ => continue,
            }
            *cell = b'.';
        }
        self.queue.clear();
        self.queue.push(Node {
            marbles,
            has_key: false,
            way: 0,
            parent: 0,
        });
        let (mut layer, mut stamp) = (0..1, self.stamp);
        for turn in 0..DRY {
            for index in std::mem::replace(&mut flowed, wet)..flowed {
                for to in strides.map(|stride| usize::wrapping_add(water[index], stride)) {
                    if wet_after[to] == DRY && matches!(cells[to], b'.' | b'a') {
                        (wet_after[to], water[wet], wet) = (turn + 1, to, wet + 1);
                    }
                }
            }
            let next_blocks = blocks << PITCH & ((1 << ((ROWS + 1) * PITCH + 1)) - 1);
            stamp += u16::from(blocks != 0);
            for parent in layer.clone() {
                let from = self.queue[usize::from(parent)];
                'ways: for (way, stride) in
                    (0..4 + u8::from(blocks != 0)).zip(strides.into_iter().chain([0]))
                {
                    let (mut at, mut has_key, mut has_left) =
                        (from.marbles.map(usize::from), from.has_key, false);
                    let first = usize::from((at[0] < at[1]) == (way % 2 == 1));
                    for marble in [first, 1 - first].into_iter().filter(|_| stride != 0) {
                        loop {
                            let to = at[marble].wrapping_add(stride);
                            let is_shut = cells[to] < b'.' || (cells[to] == b'A' && !from.has_key);
                            if is_shut || blocks >> to & 1 == 1 || to == at[1 - marble] {
                                break;
                            }
                            if wet_after[to] <= turn || (cells[to] == b'>' && marble == 1) {
                                continue 'ways;
                            }
                            (at[marble], has_key) =
                                (to, has_key || (cells[to] == b'a' && marble == 0));
                            if cells[to] == b'>' {
                                (at[marble], has_left) = (0, true);
                                break;
                            }
                        }
                    }
                    if has_left {
                        return Some(self.route(parent, way));
                    }
                    let is_safe =
                        |at: usize| next_blocks >> at & 1 == 0 && wet_after[at] > turn + 1;
                    let seen = &mut self.stamps[(at[0] * CELLS + at[1]) * 2 + usize::from(has_key)];
                    if *seen != stamp && is_safe(at[0]) && is_safe(at[1]) {
                        *seen = stamp;
                        let marbles = at.map(|at| at.to_le_bytes()[0]);
                        self.queue.push(Node {
                            marbles,
                            has_key,
                            way,
                            parent,
                        });
                    }
                }
            }
            layer = Some(layer.end..u16::try_from(self.queue.len()).ok()?)
                .filter(|it| !it.is_empty())?;
            blocks = next_blocks;
        }
        None
    }

    fn route(&self, mut at: u16, last: u8) -> Vec<u8> {
        let mut route = vec![last];
        while at != 0 {
            route.push(self.queue[usize::from(at)].way);
            at = self.queue[usize::from(at)].parent;
        }
        route.reverse();
        route
    }
}
