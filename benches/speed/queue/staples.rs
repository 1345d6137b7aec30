//! The judges' problems with climbs, jumps or a flood, read from their own inputs. They ask only for
//! the number of moves, so no route is kept.

use super::narrow;

const BORDER: usize = 2;
const CLOSED: u8 = 100;

#[derive(Default)]
pub struct Staples {
    /// 1 for a wall.
    walls: Vec<u8>,
    /// One more than the most climbs or jumps left with which a cell has been reached, or 0.
    most_left: Vec<u8>,
    frontiers: [Vec<u32>; 2],
}

/// The first `N` numbers, and the text after the line of the last.
fn header<const N: usize>(mut text: &str) -> ([usize; N], &[u8]) {
    let numbers = [(); N].map(|()| {
        let number;
        (number, text) = text.split_once([' ', '\n']).expect("a header");
        number.parse().expect("a number")
    });
    (numbers, text.as_bytes())
}

impl Staples {
    pub fn one_wall<const BRANCHLESS: bool>(&mut self, text: &str) -> Option<usize> {
        let ([rows, cols], board) = header(text);
        self.search::<BRANCHLESS, false>(rows, cols, 1, board)
    }

    pub fn k_walls<const BRANCHLESS: bool>(&mut self, text: &str) -> Option<usize> {
        let ([rows, cols, climbs], board) = header(text);
        self.search::<BRANCHLESS, false>(rows, cols, climbs, board)
    }

    pub fn monkey<const BRANCHLESS: bool>(&mut self, text: &str) -> Option<usize> {
        let ([jumps, cols, rows], board) = header(text);
        self.search::<BRANCHLESS, true>(rows, cols, jumps, board)
    }

    /// A queue that keeps the most left for each cell, from the top left to the bottom right.
    fn search<const BRANCHLESS: bool, const JUMPS: bool>(
        &mut self,
        rows: usize,
        cols: usize,
        budget: usize,
        board: &[u8],
    ) -> Option<usize> {
        let (pitch, width) = (cols + BORDER, 1 + usize::from(JUMPS));
        let first = self.clear(rows, pitch);
        let Self {
            walls,
            most_left,
            frontiers: [frontier, next],
        } = self;
        walls.resize(most_left.len(), 0);
        for (row, line) in board.chunks(width * cols + usize::from(!JUMPS)).enumerate() {
            let cells = walls[first + row * pitch..]
                .iter_mut()
                .zip(&mut most_left[first + row * pitch..]);
            for ((wall, most), symbol) in cells.zip(line.chunks_exact(width)).take(cols) {
                *wall = symbol[0] & 1;
                *most = if JUMPS { *wall * CLOSED } else { 0 };
            }
        }
        let exit = first + (rows - 1) * pitch + cols - 1;
        let steps = [pitch.wrapping_neg(), pitch, usize::MAX, 1];
        let jumps = [pitch - 2, pitch + 2, 2 * pitch - 1, 2 * pitch + 1];
        let (mut len, mut moves) = (1, 0);
        most_left[first] = u8::try_from(budget + 1).ok()?;
        frontier[0] = narrow(first << 8 | (budget + 1));
        while most_left[exit] == 0 {
            let mut tail = 0;
            for &state in Some(&frontier[..len]).filter(|_| len > 0)? {
                let (from, left) = (state as usize >> 8, state.to_le_bytes()[0]);
                let mut enter = |to: usize, left: u8| {
                    let is_better = left > most_left[to];
                    if BRANCHLESS || is_better {
                        most_left[to] = most_left[to].max(left);
                        next[tail] = narrow(to << 8 | usize::from(left));
                        tail += usize::from(is_better);
                    }
                };
                for to in steps.map(|step| from.wrapping_add(step)) {
                    enter(to, if JUMPS { left } else { left - walls[to] });
                }
                for jump in jumps.into_iter().filter(|_| JUMPS) {
                    enter(from - jump, left - 1);
                    enter(from + jump, left - 1);
                }
            }
            std::mem::swap(frontier, next);
            (len, moves) = (tail, moves + 1);
        }
        Some(moves)
    }

    pub fn tomatoes<const BRANCHLESS: bool>(&mut self, text: &str) -> Option<usize> {
        let ([cols, rows], board) = header(text);
        let pitch = cols + BORDER;
        let first = self.clear(rows, pitch);
        let Self {
            most_left: cells,
            frontiers: [frontier, next],
            ..
        } = self;
        let (mut at, mut len, mut dry) = (0, 0, 0);
        for start in (first..).step_by(pitch).take(rows) {
            for (index, cell) in (start..).zip(&mut cells[start..start + cols]) {
                let symbol = board[at];
                at += 2 + usize::from(symbol == b'-');
                (*cell, dry) = (u8::from(symbol != b'0'), dry + usize::from(symbol == b'0'));
                if symbol == b'1' {
                    (frontier[len], len) = (narrow(index), len + 1);
                }
            }
        }
        let mut days = 0;
        while dry > 0 {
            let mut tail = 0;
            for &from in Some(&frontier[..len]).filter(|_| len > 0)? {
                let from = from as usize;
                for to in [from - pitch, from - 1, from + 1, from + pitch] {
                    let is_dry = cells[to] == 0;
                    if BRANCHLESS || is_dry {
                        (cells[to], next[tail]) = (1, narrow(to));
                        tail += usize::from(is_dry);
                    }
                }
            }
            std::mem::swap(frontier, next);
            (len, dry, days) = (tail, dry - tail, days + 1);
        }
        Some(days)
    }

    /// Closes every cell, and returns the board's first.
    fn clear(&mut self, rows: usize, pitch: usize) -> usize {
        let area = (rows + 2 * BORDER + 1) * pitch;
        self.most_left.clear();
        self.most_left.resize(area, CLOSED);
        self.frontiers
            .iter_mut()
            .for_each(|it| it.resize(it.len().max(2 * area), 0));
        BORDER * pitch + BORDER
    }
}
