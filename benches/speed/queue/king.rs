//! This search solves a level for a king, who has eight neighbours. A cell that is reached is
//! overwritten with the direction of that move, from which the route is traced back.

use super::{Grid, narrow};

#[derive(Default)]
pub struct King {
    grid: Grid,
    queue: Vec<u32>,
}

impl King {
    pub fn solve<const BRANCHLESS: bool>(&mut self, text: &str) -> Option<Vec<u8>> {
        self.grid.load(text);
        self.queue
            .resize(self.queue.len().max(self.grid.cells.len()), 0);
        let hero = self.grid.hero();
        let exit = self.grid.find(b'>').next()?;
        let [up, down, left, right] = self.grid.strides();
        let strides = [up - 1, up, up + 1, left, right, down - 1, down, down + 1];
        let cells = &mut self.grid.cells[..];
        let queue = &mut self.queue[..];

        // The exit is made floor, so the search is over when that cell is overwritten.
        cells[exit] = b'.';
        queue[0] = narrow(hero);
        let mut head = 0;
        let mut tail = 1;
        while cells[exit] == b'.' {
            let from = *queue[..tail].get(head)? as usize;
            head += 1;
            for (direction, stride) in (0..8).zip(strides) {
                let to = from.wrapping_add(stride);
                let cell = cells[to];
                if BRANCHLESS || cell == b'.' {
                    cells[to] = std::hint::select_unpredictable(cell == b'.', direction, cell);
                    queue[tail] = narrow(to);
                    tail += usize::from(cell == b'.');
                }
            }
        }

        let mut route = Vec::new();
        let mut at = exit;
        while at != hero {
            route.push(cells[at]);
            at = at.wrapping_sub(strides[usize::from(cells[at] % 8)]);
        }
        route.reverse();
        Some(route)
    }
}
