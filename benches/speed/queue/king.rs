//! One queue over cells, with eight neighbours.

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
        let (hero, exit) = (self.grid.hero(), self.grid.find(b'>').next()?);
        let [up, down, left, right] = self.grid.strides();
        let strides = [up - 1, up, up + 1, left, right, down - 1, down, down + 1];
        let (cells, queue) = (&mut self.grid.cells[..], &mut self.queue[..]);
        (cells[exit], queue[0]) = (b'.', narrow(hero));
        let (mut head, mut tail) = (0, 1);
        while cells[exit] == b'.' {
            let from = *queue[..tail].get(head)? as usize;
            head += 1;
            for (way, stride) in (0..8).zip(strides) {
                let to = from.wrapping_add(stride);
                let cell = cells[to];
                if BRANCHLESS || cell == b'.' {
                    cells[to] = std::hint::select_unpredictable(cell == b'.', way, cell);
                    queue[tail] = narrow(to);
                    tail += usize::from(cell == b'.');
                }
            }
        }
        let (mut route, mut at) = (Vec::new(), exit);
        while at != hero {
            route.push(cells[at]);
            at = at.wrapping_sub(strides[usize::from(cells[at] % 8)]);
        }
        route.reverse();
        Some(route)
    }
}
