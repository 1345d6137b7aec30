//! This search solves an 8 x 8 tilt level with a hero, a decoy, one key, water and blocks. It rolls
//! the marbles cell by cell, and expands the queue one turn at a time, so that the water and the
//! blocks advance once for each turn.

use super::Grid;

const ROWS: usize = 8;
/// The width of a row, including its line end.
const PITCH: usize = 9;
/// An upper bound on the number of cells in the padded grid.
const CELLS: usize = 96;
/// The arrival time of a cell that the water has not reached.
const DRY: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Node {
    /// The cells of the hero and of the decoy.
    marbles: [u8; 2],
    has_key: bool,
    direction: u8,
    /// The index in the queue of the position before this one.
    parent: u16,
}

#[derive(Default)]
pub struct MixedTilt {
    grid: Grid,
    queue: Vec<Node>,
    /// For each pair of cells, with and without the key, the stamp under which it was last seen.
    stamps: Vec<u16>,
    /// The first stamp of this search. Each turn with blocks takes a new stamp, since a position
    /// may then be worth another visit. A search needs fewer than 16.
    stamp: u16,
}

impl MixedTilt {
    #[expect(
        clippy::too_many_lines,
        reason = "it is timed as one function, tuned by hand"
    )]
    pub fn solve(&mut self, text: &str) -> Option<Vec<u8>> {
        self.stamp = self.stamp.wrapping_add(16);
        if self.stamp <= 16 {
            self.stamps = vec![0; 2 * CELLS * CELLS];
            self.stamp = 16;
        }
        self.grid.load(text);
        let strides = self.grid.strides();
        let mut cells = [b'#'; CELLS];
        cells[..self.grid.cells.len()].copy_from_slice(&self.grid.cells);
        let mut marbles = [0; 2];
        let mut blocks = 0_u128;
        let mut wet_after = [DRY; CELLS];
        let mut water = [0; CELLS];
        let mut water_head = 0;
        let mut water_tail = 0;

        // Take everything that moves off the grid. `water` is the queue of the water.
        for (index, cell) in (0..).zip(&mut cells) {
            match *cell {
                b'@' => marbles[0] = index,
                b'&' => marbles[1] = index,
                b'*' => blocks |= 1 << index,
                b'~' => {
                    wet_after[usize::from(index)] = 0;
                    water[water_tail] = index.into();
                    water_tail += 1;
                }
                _ => continue,
            }
            *cell = b'.';
        }
        self.queue.clear();
        self.queue.push(Node {
            marbles,
            has_key: false,
            direction: 0,
            parent: 0,
        });
        let mut layer = 0..1;
        let mut stamp = self.stamp;
        for turn in 0..DRY {
            // The water spreads from the cells that it reached in the last turn.
            for index in std::mem::replace(&mut water_head, water_tail)..water_head {
                for to in strides.map(|stride| usize::wrapping_add(water[index], stride)) {
                    if wet_after[to] == DRY && matches!(cells[to], b'.' | b'a') {
                        wet_after[to] = turn + 1;
                        water[water_tail] = to;
                        water_tail += 1;
                    }
                }
            }

            // The blocks fall one row, and those below the last row are dropped.
            let next_blocks = blocks << PITCH & ((1 << ((ROWS + 1) * PITCH + 1)) - 1);
            stamp += u16::from(blocks != 0);
            for parent in layer.clone() {
                let from = self.queue[usize::from(parent)];
                // The fifth move is a wait, which is useful only while there are blocks.
                'directions: for (direction, stride) in
                    (0..4 + u8::from(blocks != 0)).zip(strides.into_iter().chain([0]))
                {
                    let mut at = from.marbles.map(usize::from);
                    let mut has_key = from.has_key;
                    let mut has_left = false;

                    // The marble that is ahead rolls first. In a wait, neither rolls.
                    let first = usize::from((at[0] < at[1]) == (direction % 2 == 1));
                    for marble in [first, 1 - first] {
                        if stride == 0 {
                            break;
                        }
                        loop {
                            let to = at[marble].wrapping_add(stride);
                            let is_shut = cells[to] < b'.' || (cells[to] == b'A' && !from.has_key);
                            if is_shut || blocks >> to & 1 == 1 || to == at[1 - marble] {
                                break;
                            }
                            if wet_after[to] <= turn || (cells[to] == b'>' && marble == 1) {
                                continue 'directions;
                            }
                            at[marble] = to;
                            has_key = has_key || (cells[to] == b'a' && marble == 0);
                            if cells[to] == b'>' {
                                at[marble] = 0;
                                has_left = true;
                                break;
                            }
                        }
                    }
                    if has_left {
                        return Some(self.route(parent, direction));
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
                            direction,
                            parent,
                        });
                    }
                }
            }

            layer = layer.end..u16::try_from(self.queue.len()).ok()?;
            if layer.is_empty() {
                return None;
            }
            blocks = next_blocks;
        }
        None
    }

    /// Returns the route to the node at index `at`, followed by the move `last`.
    fn route(&self, mut at: u16, last: u8) -> Vec<u8> {
        let mut route = vec![last];
        while at != 0 {
            route.push(self.queue[usize::from(at)].direction);
            at = self.queue[usize::from(at)].parent;
        }
        route.reverse();
        route
    }
}
