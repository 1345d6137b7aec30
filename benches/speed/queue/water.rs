//! One queue, water first. The hero writes the move that it came by into the grid.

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
        let (queue, strides, hero) = (&mut self.queue[..], self.grid.strides(), self.grid.hero());
        let mut tail = 0;
        for cell in self.grid.find(b'~').chain([hero]) {
            queue[tail] = narrow(cell);
            tail += 1;
        }
        let cells = &mut self.grid.cells[..];
        let (mut head, mut last_hero) = (0, tail);
        while head < last_hero {
            let from = queue[head] as usize;
            head += 1;
            let (is_hero, tail_before) = (cells[from] != b'~', tail);
            for (way, stride) in (0..4).zip(strides) {
                let to = from.wrapping_add(stride);
                let (cell, mark) = (cells[to], if is_hero { way } else { b'~' });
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
                    let (mut route, mut at) = (vec![way], from);
                    while at != hero {
                        route.push(cells[at]);
                        at = at.wrapping_sub(strides[usize::from(cells[at] % 4)]);
                    }
                    route.reverse();
                    return Some(route);
                }
            }
            last_hero =
                std::hint::select_unpredictable(is_hero && tail > tail_before, tail, last_hero);
        }
        None
    }
}
