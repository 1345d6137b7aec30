//! These searches solve the judges' problems with climbs, jumps or a flood, straight from the
//! judges' inputs. The problems ask only for the number of moves, so no route is kept.

use super::narrow;

/// The width of the padding around the board, which is enough for a jump.
const BORDER: usize = 2;
/// A value of `most_left` that no state can beat, so that the cell is never entered.
const CLOSED: u8 = 100;

#[derive(Default)]
pub struct Staples {
    /// For each cell, 1 if it is a wall and 0 if not.
    walls: Vec<u8>,
    /// For each cell, one more than the most climbs or jumps that the hero had left on reaching it.
    /// It is 0 if the cell has not been reached.
    most_left: Vec<u8>,
    /// The states of this turn and of the next. A state is a cell above a byte for `most_left`.
    frontiers: [Vec<u32>; 2],
}

/// Returns the first `N` numbers of an input, and the text after them.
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

    /// Searches from the top left to the bottom right, with a `budget` of jumps if `JUMPS`, or else
    /// of climbs. A cell is entered again only with more of the budget left than before.
    fn search<const BRANCHLESS: bool, const JUMPS: bool>(
        &mut self,
        rows: usize,
        cols: usize,
        budget: usize,
        board: &[u8],
    ) -> Option<usize> {
        // The input with jumps has a space or a line end after each symbol, so a cell takes two
        // bytes.
        let pitch = cols + BORDER;
        let width = 1 + usize::from(JUMPS);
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
        let mut len = 1;
        let mut moves = 0;
        most_left[first] = u8::try_from(budget + 1).ok()?;
        frontier[0] = narrow(first << 8 | (budget + 1));
        while most_left[exit] == 0 {
            if len == 0 {
                return None;
            }

            let mut tail = 0;
            for &state in &frontier[..len] {
                let from = state as usize >> 8;
                let left = state.to_le_bytes()[0];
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
                if JUMPS {
                    for jump in jumps {
                        enter(from - jump, left - 1);
                        enter(from + jump, left - 1);
                    }
                }
            }
            std::mem::swap(frontier, next);
            len = tail;
            moves += 1;
        }
        Some(moves)
    }

    /// Returns the number of days until every tomato is ripe, by a search from all the ripe ones.
    pub fn tomatoes<const BRANCHLESS: bool>(&mut self, text: &str) -> Option<usize> {
        let ([cols, rows], board) = header(text);
        let pitch = cols + BORDER;
        let first = self.clear(rows, pitch);
        let Self {
            most_left: cells,
            frontiers: [frontier, next],
            ..
        } = self;
        let mut at = 0;
        let mut len = 0;
        let mut unripe = 0;
        for start in (first..).step_by(pitch).take(rows) {
            for (index, cell) in (start..).zip(&mut cells[start..start + cols]) {
                // A cell is `0`, `1` or `-1`, followed by one separator. Only `0` is unripe.
                let symbol = board[at];
                at += 2 + usize::from(symbol == b'-');
                *cell = u8::from(symbol != b'0');
                unripe += usize::from(symbol == b'0');
                if symbol == b'1' {
                    frontier[len] = narrow(index);
                    len += 1;
                }
            }
        }

        let mut days = 0;
        while unripe > 0 {
            if len == 0 {
                return None;
            }

            let mut tail = 0;
            for &from in &frontier[..len] {
                let from = from as usize;
                for to in [from - pitch, from - 1, from + 1, from + pitch] {
                    let is_unripe = cells[to] == 0;
                    if BRANCHLESS || is_unripe {
                        cells[to] = 1;
                        next[tail] = narrow(to);
                        tail += usize::from(is_unripe);
                    }
                }
            }
            std::mem::swap(frontier, next);
            len = tail;
            unripe -= tail;
            days += 1;
        }
        Some(days)
    }

    /// Closes every cell of the padded grid, and returns the index of the board's top left cell.
    fn clear(&mut self, rows: usize, pitch: usize) -> usize {
        let area = (rows + 2 * BORDER + 1) * pitch;
        self.most_left.clear();
        self.most_left.resize(area, CLOSED);
        for frontier in &mut self.frontiers {
            frontier.resize(frontier.len().max(2 * area), 0);
        }
        BORDER * pitch + BORDER
    }
}
