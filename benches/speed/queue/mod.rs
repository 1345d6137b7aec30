//! The baseline: what a strong competitor writes for each single puzzle.
//!
//! The text itself is the padded array, buffers are reused, and nothing is hashed where an array
//! fits. Each search over cells comes with branches and without, since either can be the faster,
//! and the table takes whichever is.

mod keys;
mod marbles;
mod moving_maze;
mod timed;
mod water;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Puzzle {
    Water,
    MovingMaze,
    Blocks,
    Keys,
    Mixed,
    SmallMarbles,
    Marbles,
}

/// Takes a map to a shortest route, as the numbers of its moves.
pub type Search = Box<dyn FnMut(&str) -> Option<Vec<u8>>>;

fn boxed<T: Default + 'static>(solve: fn(&mut T, &str) -> Option<Vec<u8>>) -> Search {
    let mut buffers = T::default();
    Box::new(move |text| solve(&mut buffers, text))
}

pub fn variants(puzzle: Puzzle) -> Vec<Search> {
    use {keys::Keys, marbles::Marbles, timed::Timed, water::Water};
    match puzzle {
        Puzzle::Water => vec![boxed(Water::solve::<false>), boxed(Water::solve::<true>)],
        Puzzle::Keys => vec![boxed(Keys::solve::<false>), boxed(Keys::solve::<true>)],
        Puzzle::MovingMaze => {
            vec![Box::new(moving_maze::solve::<false>), Box::new(moving_maze::solve::<true>)]
        }
        Puzzle::Blocks => {
            vec![boxed(Timed::solve::<false, false>), boxed(Timed::solve::<true, false>)]
        }
        Puzzle::Mixed => {
            vec![boxed(Timed::solve::<false, true>), boxed(Timed::solve::<true, true>)]
        }
        Puzzle::SmallMarbles => vec![boxed(Marbles::solve_small)],
        Puzzle::Marbles => vec![boxed(Marbles::solve)],
    }
}

/// A map's text between two rows of wall. Its line ends are the walls at the sides.
#[derive(Default)]
pub struct Grid {
    pub cells: Vec<u8>,
    pub pitch: usize,
}

impl Grid {
    pub fn load(&mut self, text: &str) {
        let line = memchr::memchr(b'\n', text.as_bytes()).expect("a line") + 1;
        // Rows about a power of two apart would put a whole diagonal front in one cache set.
        self.pitch = if line > 256 { line + 200 } else { line };
        self.cells.clear();
        self.cells.resize(self.pitch, b'#');
        for rows in text.as_bytes().chunks(if self.pitch == line { text.len() } else { line }) {
            self.cells.extend_from_slice(rows);
            self.cells.resize(self.cells.len() + self.pitch - line, b'#');
        }
        self.cells.resize(self.cells.len() + self.pitch, b'#');
    }

    /// Up, down, left and right, to be added with wrapping.
    pub fn strides(&self) -> [usize; 4] {
        [self.pitch.wrapping_neg(), self.pitch, usize::MAX, 1]
    }

    pub fn find(&self, symbol: u8) -> impl Iterator<Item = usize> {
        memchr::memchr_iter(symbol, &self.cells)
    }

    pub fn hero(&self) -> usize {
        self.find(b'@').next().expect("a hero")
    }
}

#[expect(clippy::cast_possible_truncation, reason = "the benchmark's boards are small enough")]
pub fn narrow(index: usize) -> u32 {
    index as u32
}
