//! The queue baseline is what a strong competitive programmer would write for each single puzzle: a
//! breadth-first search with a plain queue, tuned by hand.
//!
//! The text of the map serves as the padded array, buffers are reused, and nothing is hashed where
//! an array fits. The searches are timed, so a change to one must not change the work that it does.
//!
//! Each search over cells has two variants, and the table takes the faster one. With `BRANCHLESS`,
//! a neighbour is always written to the end of the queue, and the end then moves on by a boolean
//! that says whether the neighbour was new. That avoids a branch which is hard to predict. Without
//! `BRANCHLESS`, the search uses an ordinary `if`.

mod keys;
mod king;
mod marbles;
mod mixed_tilt;
mod moving_maze;
mod staples;
mod timed;
mod water;

/// The kinds of puzzle that have a baseline of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Puzzle {
    Water,
    MovingMaze,
    Blocks,
    Keys,
    /// Keys, water and blocks together.
    Mixed,
    SmallMarbles,
    Marbles,
    MixedTilt,
    King,
    /// Keys, all of which must be collected.
    Vault,
    OneWall,
    KWalls,
    Monkey,
    Tomatoes,
}

/// A search, which takes a board's text. Its answer is a shortest route, as a list of directions,
/// or only the length of that route.
pub type Search<Answer> = Box<dyn FnMut(&str) -> Option<Answer>>;

/// Turns a method into a search that owns its buffers and reuses them for every board.
pub fn boxed<T: Default + 'static, Answer: 'static>(
    solve: fn(&mut T, &str) -> Option<Answer>,
) -> Search<Answer> {
    let mut buffers = T::default();
    Box::new(move |text| solve(&mut buffers, text))
}

/// Returns the variants of the search for `puzzle`. Each answers with the fewest moves.
pub fn variants(puzzle: Puzzle) -> Vec<Search<usize>> {
    use staples::Staples;
    let counted = |mut search: Search<Vec<u8>>| -> Search<usize> {
        Box::new(move |text| std::hint::black_box(search(text)).map(|route| route.len()))
    };
    match puzzle {
        Puzzle::OneWall => {
            vec![
                boxed(Staples::one_wall::<false>),
                boxed(Staples::one_wall::<true>),
            ]
        }
        Puzzle::KWalls => vec![
            boxed(Staples::k_walls::<false>),
            boxed(Staples::k_walls::<true>),
        ],
        Puzzle::Monkey => vec![
            boxed(Staples::monkey::<false>),
            boxed(Staples::monkey::<true>),
        ],
        Puzzle::Tomatoes => {
            vec![
                boxed(Staples::tomatoes::<false>),
                boxed(Staples::tomatoes::<true>),
            ]
        }
        _ => with_routes(puzzle).into_iter().map(counted).collect(),
    }
}

/// Returns the variants that find a route. A vault has none, since its sets of keys would not fit
/// in memory. The judges' problems have none, since they ask only for a number.
pub fn with_routes(puzzle: Puzzle) -> Vec<Search<Vec<u8>>> {
    use {
        keys::Keys, king::King, marbles::Marbles, mixed_tilt::MixedTilt, timed::Timed, water::Water,
    };
    match puzzle {
        Puzzle::King => vec![boxed(King::solve::<false>), boxed(King::solve::<true>)],
        Puzzle::MixedTilt => vec![boxed(MixedTilt::solve)],
        Puzzle::Water => vec![boxed(Water::solve::<false>), boxed(Water::solve::<true>)],
        Puzzle::Keys => vec![boxed(Keys::solve::<false>), boxed(Keys::solve::<true>)],
        Puzzle::MovingMaze => {
            vec![
                Box::new(moving_maze::solve::<false>),
                Box::new(moving_maze::solve::<true>),
            ]
        }
        Puzzle::Blocks => {
            vec![
                boxed(Timed::solve::<false, false>),
                boxed(Timed::solve::<true, false>),
            ]
        }
        Puzzle::Mixed => {
            vec![
                boxed(Timed::solve::<false, true>),
                boxed(Timed::solve::<true, true>),
            ]
        }
        Puzzle::SmallMarbles => vec![boxed(Marbles::solve_small)],
        Puzzle::Marbles => vec![boxed(Marbles::solve)],
        Puzzle::Vault | Puzzle::OneWall | Puzzle::KWalls | Puzzle::Monkey | Puzzle::Tomatoes => {
            Vec::new()
        }
    }
}

/// A map's text between two rows of wall. The line ends serve as the walls at the sides.
#[derive(Default)]
pub struct Grid {
    pub cells: Vec<u8>,
    /// The distance between a cell and the cell below it.
    pub pitch: usize,
}

impl Grid {
    pub fn load(&mut self, text: &str) {
        let line = memchr::memchr(b'\n', text.as_bytes()).expect("a line") + 1;
        // Long rows are padded. If they were about a power of two apart, all the cells of a diagonal
        // frontier would compete for one cache set.
        self.pitch = if line > 256 { line + 200 } else { line };
        self.cells.clear();
        self.cells.resize(self.pitch + 1, b'#');

        // A map that needs no padding is copied in one piece.
        let chunk_len = if self.pitch == line { text.len() } else { line };
        for rows in text.as_bytes().chunks(chunk_len) {
            self.cells.extend_from_slice(rows);
            self.cells
                .resize(self.cells.len() + self.pitch - line, b'#');
        }
        self.cells.resize(self.cells.len() + self.pitch, b'#');
    }

    /// Returns the offsets for up, down, left and right. They must be added with wrapping.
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

/// Converts an index to the 32 bits in which the queues store it, without a check.
#[expect(
    clippy::cast_possible_truncation,
    reason = "the benchmark's boards are small enough"
)]
pub fn narrow(index: usize) -> u32 {
    index as u32
}
