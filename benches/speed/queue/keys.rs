//! This search solves a level with keys, over states of a cell and a set of keys.
//!
//! Each set of keys has a layer: its own copy of the grid, made when the set is first held. In a
//! layer, the held keys and their doors are floor and the other doors are walls, so a step needs
//! one look-up. A state is an index into the layers. A visited cell is overwritten with the
//! direction of the move that reached it.

use super::{Grid, narrow};

/// This flag in a visited cell says that the move into the cell picked up a key.
const NEW_KEY: u8 = 4;
/// This flag marks a visited cell. It is the sign bit, which no symbol has.
const VISITED: u8 = 0x80;

#[derive(Default)]
pub struct Keys {
    grid: Grid,
    layers: Vec<u8>,
    queue: Vec<u32>,
}

impl Keys {
    pub fn solve<const BRANCHLESS: bool>(&mut self, text: &str) -> Option<Vec<u8>> {
        self.grid.load(text);
        let hero = self.grid.hero();
        let strides = self.grid.strides();
        let area = self.grid.cells.len();
        self.grid.cells[hero] = b'.';
        let grid = &self.grid.cells;

        // Find the keys and doors. Only a chunk with a letter has the bit of `@` set, so one test
        // skips most chunks.
        let mut letters = Vec::new();
        for (first, chunk) in (0..).step_by(32).zip(grid.chunks(32)) {
            if chunk.iter().fold(0, |all, cell| all | cell) >= b'@' {
                letters.extend((first..first + chunk.len()).filter(|&cell| grid[cell] > b'@'));
            }
        }

        // A key and its door have the same bit, since their letters differ only in case.
        let key_bit = |symbol: u8| 1_usize << (symbol % 32 - 1);
        let layer_count = letters
            .iter()
            .fold(0, |all, &cell| all | key_bit(grid[cell]))
            + 1;
        if self.layers.len() < layer_count * area {
            self.layers = vec![0; layer_count * area];
            self.queue = vec![0; layer_count * area];
        }

        let layers = &mut self.layers[..];
        let queue = &mut self.queue[..];
        let mut is_made = vec![false; layer_count];
        let mut make_layer = |layers: &mut [u8], keys: usize| {
            if !std::mem::replace(&mut is_made[keys], true) {
                layers[keys * area..][..area].copy_from_slice(grid);
                for &cell in &letters {
                    if keys & key_bit(grid[cell]) != 0 {
                        layers[keys * area + cell] = b'.';
                    } else if grid[cell] < b'a' {
                        layers[keys * area + cell] = b'#';
                    }
                }
            }
        };
        make_layer(layers, 0);
        layers[hero] = VISITED;
        queue[0] = narrow(hero);
        let mut head = 0;
        let mut tail = 1;
        while head < tail {
            let from = queue[head] as usize;
            head += 1;
            for (direction, stride) in (0..4).zip(strides) {
                let to = from.wrapping_add(stride);
                let cell = layers[to];
                if BRANCHLESS {
                    layers[to] =
                        std::hint::select_unpredictable(cell == b'.', VISITED | direction, cell);
                    queue[tail] = narrow(to);
                    tail += usize::from(cell == b'.');
                } else if cell == b'.' {
                    layers[to] = VISITED | direction;
                    queue[tail] = narrow(to);
                    tail += 1;
                    continue;
                }

                // As signed bytes, visited cells, walls and floor are all at most `.`. What passes
                // this test is the exit or a new key.
                if cell.cast_signed() <= b'.'.cast_signed() {
                    continue;
                }
                if cell == b'>' {
                    let mut route = vec![direction];
                    let mut at = from;
                    while at != hero {
                        let mark = layers[at];
                        route.push(mark % 4);
                        // Before it picked up a key, the hero was in the layer without that key.
                        at -= if mark & NEW_KEY == 0 {
                            0
                        } else {
                            key_bit(grid[at % area]) * area
                        };
                        at = at.wrapping_sub(strides[usize::from(mark % 4)]);
                    }
                    route.reverse();
                    return Some(route);
                }

                // The cell holds a new key, so the hero moves to the layer that includes it.
                make_layer(layers, to / area + key_bit(cell));
                let to = to + key_bit(cell) * area;
                if layers[to] == b'.' {
                    layers[to] = VISITED | NEW_KEY | direction;
                    queue[tail] = narrow(to);
                    tail += 1;
                }
            }
        }
        None
    }
}
