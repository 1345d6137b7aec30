//! The baseline: what a strong competitor writes for each single puzzle.
//!
//! The text itself is the padded array, buffers are reused, and nothing is hashed where an array
//! fits. Each search over cells comes with branches and without, since either can be the faster,
//! and the table takes whichever is.

mod keys;
mod king;
mod marbles;
mod mixed_tilt;
mod moving_maze;
mod staples;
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
    MixedTilt,
    King,
    /// Keys, all of which must be fetched.
    Vault,
    OneWall,
    KWalls,
    Monkey,
    Tomatoes,
}

/// Takes a board to a shortest route, as the numbers of its moves, or to that route's length.
pub type Search<Answer> = Box<dyn FnMut(&str) -> Option<Answer>>;

pub fn boxed<T: Default + 'static, Answer: 'static>(
    solve: fn(&mut T, &str) -> Option<Answer>,
) -> Search<Answer> {
    let mut buffers = T::default();
    Box::new(move |text| solve(&mut buffers, text))
}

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

/// The variants that find a route. A vault has none, since its sets of keys would not fit in memory.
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
        self.cells.resize(self.pitch + 1, b'#');
        for rows in text
            .as_bytes()
            .chunks(if self.pitch == line { text.len() } else { line })
        {
            self.cells.extend_from_slice(rows);
            self.cells
                .resize(self.cells.len() + self.pitch - line, b'#');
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

#[expect(
    clippy::cast_possible_truncation,
    reason = "the benchmark's boards are small enough"
)]
pub fn narrow(index: usize) -> u32 {
    index as u32
}
