//! This search solves a level with water. The water and the hero share one queue, and the water
//! goes first, so it spreads before the hero moves in each turn. A cell that the hero reaches is
//! overwritten with the direction of that move, from which the route is traced back.

use super::{Grid, narrow};

#[derive(Default)]
pub struct Water {
    grid: Grid,
    queue: Vec<u32>,
}

impl Water {
    pub fn solve<const BRANCHLESS: bool>(&mut self, text: &str) -> Option<Vec<u8>> {
        self.grid.load(text);
        if self.queue.len() < self.grid.cells.len() {
            self.queue = vec![0; self.grid.cells.len()];
        }

        let queue = &mut self.queue[..];
        let strides = self.grid.strides();
        let hero = self.grid.hero();
        let mut tail = 0;
        for cell in self.grid.find(b'~').chain([hero]) {
            queue[tail] = narrow(cell);
            tail += 1;
        }

        let cells = &mut self.grid.cells[..];

        // The search ends when the rest of the queue holds only water.
        let mut head = 0;
        let mut heroes_end = tail;
        while head < heroes_end {
            let from = queue[head] as usize;
            head += 1;
            let is_hero = cells[from] != b'~';
            let tail_before = tail;
            for (direction, stride) in (0..4).zip(strides) {
                let to = from.wrapping_add(stride);
                let cell = cells[to];
                let mark = if is_hero { direction } else { b'~' };
                if BRANCHLESS {
                    cells[to] = std::hint::select_unpredictable(cell == b'.', mark, cell);
                    queue[tail] = narrow(to);
                    tail += usize::from(cell == b'.');
                } else if cell == b'.' {
                    cells[to] = mark;
                    queue[tail] = narrow(to);
                    tail += 1;
                    continue;
                }
                if cell == b'>' && is_hero {
                    let mut route = vec![direction];
                    let mut at = from;
                    while at != hero {
                        route.push(cells[at]);
                        at = at.wrapping_sub(strides[usize::from(cells[at] % 4)]);
                    }
                    route.reverse();
                    return Some(route);
                }
            }
            heroes_end =
                std::hint::select_unpredictable(is_hero && tail > tail_before, tail, heroes_end);
        }
        None
    }
}
