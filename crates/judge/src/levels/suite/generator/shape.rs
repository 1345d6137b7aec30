//! Chooses at random what an annealed board must hold: its size, its counts and its symbols.
//!
//! Simulated annealing would remove any symbol that does not lower its cost. So the [`Shape`] (the
//! set of boards that it may try) requires a few sources of water, exits, keys and doors, which the
//! search can move but cannot remove.

use rand::RngExt;
use rand::seq::SliceRandom;
use talchul_core::generate::Shape;
use talchul_core::level::{Cell, Letter};
use talchul_core::problem::Field;

use super::BoardGenerator;
use crate::levels::suite::base_board::settings_with_counts;

/// The most symbols that the promises can require and still leave room on a board of 7 x 7.
const FEW_SYMBOLS: usize = 16;

// Each of these lists is a distribution: one entry is drawn, so a repeated number is likelier.
/// The number of sources of water.
const SOURCE_COUNTS: &[usize] = &[0, 1, 1, 1, 1, 2, 2, 3];
/// The number of exits.
const EXIT_COUNTS: &[usize] = &[1, 1, 2, 3];
/// The least number of copies of one key, or of one door.
const MIN_COPIES: &[usize] = &[0, 1, 1, 1, 1, 2];

/// The most copies of one key, or of one door, if the problem sets no bound.
const MAX_COPIES: usize = 3;

impl BoardGenerator<'_> {
    /// A shape for the problem's boards of about this size, with no limit on moves.
    pub(super) fn random_shape(&mut self, (rows, cols): (usize, usize)) -> Shape {
        let problem = self.problem;
        let (rows, cols) = self.size_with_room(rows, cols);

        let input_has_counts = problem.input.has(Field::Climbs) || problem.input.has(Field::Jumps);
        let count = if input_has_counts {
            self.random.random_range(..4)
        } else {
            0
        };
        let settings = settings_with_counts(problem, count).without_limit();

        let shape = Shape::of_problem(problem, rows, cols).with_settings(settings);
        let shape = self.with_fixed_count(shape, Cell::Water, SOURCE_COUNTS);
        let shape = self.with_fixed_count(shape, Cell::Exit, EXIT_COUNTS);
        self.with_keys_and_doors(shape, rows * cols)
    }

    /// The nearest size that the problem allows. If its promises require many symbols, the size is
    /// also large enough for them to cover at most a third of the board.
    pub(super) fn size_with_room(&self, rows: usize, cols: usize) -> (usize, usize) {
        let symbols = self.problem.least_symbols();
        if symbols <= FEW_SYMBOLS {
            return self.problem.nearest_size(rows, cols);
        }
        self.problem.size_for(rows, cols, symbols.saturating_mul(3))
    }

    /// The problem's letters. They are shuffled, unless a board has to use the first ones.
    pub(super) fn shuffled_letters(&mut self) -> Vec<Letter> {
        let mut letters: Vec<Letter> = self.problem.letters().collect();
        if !self.must_use_first_letters() {
            letters.shuffle(&mut self.random);
        }
        letters
    }

    /// A random entry of `choices`.
    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(..choices.len())]
    }

    /// Whether the problem has an upper bound on the number of keys.
    pub(super) fn has_bounded_keys(&self) -> bool {
        self.problem.count_of(Cell::Key(Letter::FIRST)).most < usize::MAX
    }

    /// Whether the keys of a board must be the first few letters, one of each.
    fn must_use_first_letters(&self) -> bool {
        self.problem.promises.paired_keys || self.problem.legend.has_distinct_keys
    }

    /// Fixes the number of `symbol` to one of the `counts`, if the shape allows more than one
    /// number.
    fn with_fixed_count(&mut self, shape: Shape, symbol: Cell, counts: &[usize]) -> Shape {
        let is_open = shape
            .count(symbol)
            .is_some_and(|range| range.start() < range.end());
        if !is_open {
            return shape;
        }
        let count = self.problem.count_of(symbol).clamp(self.pick(counts));
        shape.with(symbol, count..=count)
    }

    /// Chooses the letters that a board with this number of `cells` uses, and the number of keys
    /// and doors of each.
    fn with_keys_and_doors(&mut self, mut shape: Shape, cells: usize) -> Shape {
        const CELLS_PER_EXTRA_KEY: usize = 6;
        const MAX_EXTRA_KEYS: usize = 9;

        let letters = self.shuffled_letters();
        if letters.len() < 2 {
            return shape;
        }

        let promised_keys = self.problem.count_of(Cell::Key(Letter::FIRST));
        let room_for_keys = 1 + (cells / CELLS_PER_EXTRA_KEY).min(MAX_EXTRA_KEYS);
        let keys = promised_keys.clamp(self.random.random_range(1..=room_for_keys));
        let has_exact_counts = self.must_use_first_letters() || self.has_bounded_keys();

        for (index, &letter) in letters.iter().enumerate() {
            let key = Cell::Key(letter);
            let door = Cell::Door(letter);
            let least_keys = self.pick(MIN_COPIES);
            let least_doors = self.pick(MIN_COPIES);

            shape = if index >= keys {
                shape.without(key).without(door)
            } else if has_exact_counts {
                // If there are more keys than letters, a letter has several keys.
                let copies = (keys - index).div_ceil(letters.len());
                shape.with(key, copies..=copies).with(door, 1..=1)
            } else if index < promised_keys.least {
                shape
                    .with(key, least_keys.max(1)..=MAX_COPIES)
                    .with(door, least_doors.max(1)..=MAX_COPIES)
            } else {
                shape
                    .with(key, least_keys..=MAX_COPIES)
                    .with(door, least_doors..=MAX_COPIES)
            };
        }
        shape
    }
}
