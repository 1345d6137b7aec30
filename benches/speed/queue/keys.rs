//! One queue over cell and keys. Each set of keys gets its own copy of the grid when it is first
//! held, with its keys and doors turned to floor, so that a step is one look-up.

use super::{Grid, narrow};

/// Or-ed with the move, where it picked up a key.
const NEW_KEY: u8 = 4;
/// Or-ed with the move, so that a visited cell is above every symbol.
const CAME: u8 = 0x80;

#[derive(Default)]
pub struct Keys {
    grid: Grid,
    layers: Vec<u8>,
    queue: Vec<u32>,
}

impl Keys {
    pub fn solve<const BRANCHLESS: bool>(&mut self, text: &str) -> Option<Vec<u8>> {
        self.grid.load(text);
        let (hero, strides, area) = (self.grid.hero(), self.grid.strides(), self.grid.cells.len());
        self.grid.cells[hero] = b'.';
        let grid = &self.grid.cells;
        let mut letters = Vec::new();
        for (first, chunk) in (0..).step_by(32).zip(grid.chunks(32)) {
            if chunk.iter().fold(0, |all, cell| all | cell) >= b'@' {
                letters.extend((first..first + chunk.len()).filter(|&cell| grid[cell] > b'@'));
            }
        }
        let bit = |symbol: u8| 1_usize << (symbol % 32 - 1);
        let sets = letters.iter().fold(0, |all, &cell| all | bit(grid[cell])) + 1;
        if self.layers.len() < sets * area {
            (self.layers, self.queue) = (vec![0; sets * area], vec![0; sets * area]);
        }
        let (layers, queue) = (&mut self.layers[..], &mut self.queue[..]);
        let mut is_made = vec![false; sets];
        let mut make = |layers: &mut [u8], keys: usize| {
            if !std::mem::replace(&mut is_made[keys], true) {
                layers[keys * area..][..area].copy_from_slice(grid);
                for &cell in &letters {
                    if keys & bit(grid[cell]) != 0 {
                        layers[keys * area + cell] = b'.';
                    } else if grid[cell] < b'a' {
                        layers[keys * area + cell] = b'#';
                    }
                }
            }
        };
        make(layers, 0);
        (layers[hero], queue[0]) = (CAME, narrow(hero));
        let (mut head, mut tail) = (0, 1);
        while head < tail {
            let from = queue[head] as usize;
            head += 1;
            for (way, stride) in (0..4).zip(strides) {
                let to = from.wrapping_add(stride);
                let cell = layers[to];
                if BRANCHLESS {
                    layers[to] = std::hint::select_unpredictable(cell == b'.', CAME | way, cell);
                    queue[tail] = narrow(to);
                    tail += usize::from(cell == b'.');
                } else if cell == b'.' {
                    (layers[to], queue[tail]) = (CAME | way, narrow(to));
                    tail += 1;
                    continue;
                }
                if cell.cast_signed() <= b'.'.cast_signed() {
                    continue;
                }
                if cell == b'>' {
                    let (mut route, mut at) = (vec![way], from);
                    while at != hero {
                        let came = layers[at];
                        route.push(came % 4);
                        at -= if came & NEW_KEY == 0 {
                            0
                        } else {
                            bit(grid[at % area]) * area
                        };
                        at = at.wrapping_sub(strides[usize::from(came % 4)]);
                    }
                    route.reverse();
                    return Some(route);
                }
                make(layers, to / area + bit(cell));
                let to = to + bit(cell) * area;
                if layers[to] == b'.' {
                    (layers[to], queue[tail]) = (CAME | NEW_KEY | way, narrow(to));
                    tail += 1;
                }
            }
        }
        None
    }
}
