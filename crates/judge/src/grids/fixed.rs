//! Chooses the fixed tests of a grid problem.
//!
//! They come in order of size: the small ones, then inputs with several cases, then medium and
//! large grids. So a wrong program usually fails early, and on an input that is easy to read. All
//! of them are generated from one fixed seed.

use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;
use talchul_core::generate::random;
use talchul_core::grid::{Case, Question, Size};
use talchul_core::problem::GridProblem;
use talchul_core::problem::grid::ParameterKind;

use super::generator::{CaseGenerator, Palette};
use super::mend::mended;
use super::patterns::Pattern;
use crate::problem::FixedTest;

/// The patterns that are drawn at every size. Those that tell most at the largest size come first.
const PATTERNS: [Pattern; 12] = [
    Pattern::Full,
    Pattern::Snake,
    Pattern::Checkerboard,
    Pattern::Noise(0.65),
    Pattern::Spiral,
    Pattern::TwoCorners,
    Pattern::Dots,
    Pattern::UprightSnake,
    Pattern::Rings,
    Pattern::Stripes,
    Pattern::Diagonals,
    Pattern::Dot,
];
/// The number of small random tests.
const RANDOM_TESTS: usize = 130;
/// The number of random mazes of medium size.
const MAZES: usize = 20;
/// The number of random grids that are nearly empty.
const SCATTERED_TESTS: usize = 12;
/// A grid with more cells than this takes a right program about a second.
const COSTLY_CELLS: usize = 100_000;
/// A group of tests ends once it has this many cells. Only a problem whose smallest grid is large
/// comes to that, and its suite would otherwise take gigabytes.
const CELLS_OF_GROUP: usize = 1_000_000;
/// The same for the tests of the largest size.
const CELLS_OF_LARGEST: usize = 16_000_000;
/// The length of a side that stands for "as long as the problem allows".
const LONGEST: usize = usize::MAX;

/// Makes the fixed tests of `problem`. If there are none, the error is a promise that got in the way.
pub(super) fn fixed_tests(problem: &'static GridProblem) -> Result<Vec<FixedTest<Case>>, String> {
    let mut maker = SuiteMaker {
        generator: CaseGenerator::new(problem, random(0, 0)),
        tests: Vec::new(),
        room: 0,
    };
    maker.add_all();
    if maker.tests.is_empty() {
        return Err(maker.generator.last_breach.unwrap_or_default());
    }

    let mut seen = FxHashSet::default();
    let is_first: Vec<bool> = maker
        .tests
        .iter()
        .map(|test| seen.insert(&test.boards))
        .collect();
    let tests = maker.tests.into_iter().zip(is_first);
    Ok(tests
        .filter_map(|(test, is_first)| is_first.then_some(test))
        .collect())
}

/// Collects the tests. A case that cannot keep the problem's promises is left out.
struct SuiteMaker {
    generator: CaseGenerator,
    tests: Vec<FixedTest<Case>>,
    /// How many more cells the current group of tests may have.
    room: usize,
}

impl SuiteMaker {
    fn add_all(&mut self) {
        let short_line = self.generator.modest(7);
        self.group(Self::add_smallest);
        self.group(|maker| maker.add_lines(short_line));
        self.group(Self::add_small_patterns);
        self.group(Self::add_small_random);
        self.group(Self::add_parameter_extremes);
        self.tests.sort_by_key(|test| test.boards[0].grid.area());

        self.add_example();
        self.add_tests_of_file();
        self.group(Self::add_several_cases);
        self.group(Self::add_medium);
        self.group(Self::add_mazes);
        self.group(Self::add_scattered);
        self.group(|maker| maker.add_lines(LONGEST));
        self.room = CELLS_OF_LARGEST;
        self.add_largest();
        self.group(Self::add_long_trips);
        self.group(Self::add_large_cases);
    }

    fn group(&mut self, add_tests: impl FnOnce(&mut Self)) {
        self.room = CELLS_OF_GROUP;
        add_tests(self);
    }

    /// Adds a test with the cases that `make` returns, unless the group is full or there are none.
    fn add<C>(&mut self, name: &str, make: impl FnOnce(&mut CaseGenerator) -> C)
    where
        C: IntoIterator<Item = Case>,
    {
        if self.room == 0 {
            return;
        }
        let cases: Vec<Case> = make(&mut self.generator).into_iter().collect();
        let cells = cases.iter().map(|case| case.grid.area()).sum();
        self.room = self.room.saturating_sub(cells);
        if !cases.is_empty() {
            self.tests.push(FixedTest::new(name, cases));
        }
    }

    fn add_pattern(&mut self, name: &str, pattern: Pattern, size: Size, palette: &Palette) {
        self.add(name, |generator| generator.case(pattern, size, palette));
    }

    /// The ways to paint a pattern, the most telling first. The first symbol of a problem is usually
    /// its wall or its sea, and the second is its ordinary cell.
    ///
    /// The first palette is the *plain* one, which draws ordinary cells on the background. The
    /// second is its *inverse*. Every problem has those two.
    fn palettes(&mut self) -> Vec<Palette> {
        let common = self.generator.common.clone();
        let background = common[0];
        let ordinary = *common.get(1).unwrap_or(&background);
        let mut palettes = vec![
            Palette::new(background, ordinary),
            Palette::new(ordinary, background),
        ];

        if let [_, _, .., last] = common[..] {
            if !self.generator.has_rare_values() {
                palettes[0].source = Some(last);
            }
            palettes.push(Palette {
                ink: self.generator.assorted_values().split_off(1),
                ..Palette::new(background, ordinary)
            });
            palettes.push(Palette::new(ordinary, last));
            palettes.push(Palette::new(background, last));
        }
        palettes
    }

    /// The smallest size, filled with each value alone, and then at random. One cell may be too few
    /// to keep the promises, for example to hold a start and an exit. Then the next sizes are tried.
    fn add_smallest(&mut self) {
        for [rows, cols] in [[1, 1], [1, 2], [2, 1], [2, 2], [3, 3]] {
            let size = self.generator.size(1, rows, cols);
            for value in self.generator.common.clone() {
                self.add_pattern("smallest", Pattern::Full, size, &Palette::new(value, value));
            }
            for _ in 0..8 {
                self.add("smallest", |generator| generator.random_case(size));
            }
            if !self.tests.is_empty() {
                return;
            }
        }
    }

    /// Grids of one row, one column and one tower of floors, or as near to those as is allowed.
    fn add_lines(&mut self, length: usize) {
        let palettes = self.palettes();
        let plain = &palettes[0];
        let inverse = &palettes[1];
        for (name, [floors, rows, cols]) in [
            ("one-row", [1, 1, length]),
            ("one-column", [1, length, 1]),
            ("one-tower", [length, 1, 1]),
        ] {
            let size = self.generator.size(floors, rows, cols);
            let has_no_such_shape = size == self.generator.size(1, 1, 1)
                || (floors == 1 && self.generator.problem.is_square());
            if has_no_such_shape {
                continue;
            }
            self.add_pattern(name, Pattern::Full, size, plain);
            self.add_pattern(name, Pattern::Dot, size, inverse);
            self.add(name, |generator| generator.random_case(size));
        }
    }

    /// Every pattern in every palette. On sides of 5 and 9, a snake ends in the far corner.
    fn add_small_patterns(&mut self) {
        let has_floors = self.generator.problem.input.has("floors");
        let border = if self.generator.problem.promises.border {
            2
        } else {
            0
        };
        let [short, long] = if has_floors { [3, 5] } else { [5, 9] };
        let [short, long] = [short, long].map(|side| self.generator.modest(side + border));

        let square = self.generator.size(3, short, short);
        let oblong = self.generator.size(3, short, long);

        for (index, palette) in self.palettes().iter().enumerate() {
            let is_plain_or_inverse = index < 2;
            for pattern in PATTERNS {
                self.add_pattern(pattern.name(), pattern, square, palette);
                if is_plain_or_inverse {
                    self.add_pattern(pattern.name(), pattern, oblong, palette);
                }
            }
        }
    }

    fn add_small_random(&mut self) {
        for _ in 0..RANDOM_TESTS {
            let count_before = self.tests.len();
            self.add("random", CaseGenerator::small_case);
            // If no case can be found once, further attempts would only waste time.
            if self.tests.len() == count_before {
                return;
            }
        }
    }

    /// Small cases with each parameter at each of its extremes.
    fn add_parameter_extremes(&mut self) {
        let problem = self.generator.problem;
        for parameter in &problem.parameters {
            let ParameterKind::Number(bounds) = parameter.kind else {
                continue;
            };
            for value in [bounds.least, bounds.most].repeat(2) {
                self.add("extreme-parameter", |generator| {
                    let mut case = generator.small_case()?;
                    case.parameters.insert(parameter.name.clone(), value);
                    mended(problem, case.grid, case.parameters, &mut generator.random).ok()
                });
            }
        }
    }

    /// The example of the problem's file goes first, if it keeps the promises.
    fn add_example(&mut self) {
        let problem = self.generator.problem;
        let example = problem.example.as_deref().unwrap_or_default();
        if let Ok(cases) = problem.read_test(example) {
            self.tests.insert(0, FixedTest::new("example", cases));
        }
    }

    fn add_tests_of_file(&mut self) {
        let problem = self.generator.problem;
        // The file was refused if any of its tests cannot be read.
        for cases in problem
            .tests
            .iter()
            .flat_map(|test| problem.read_test(test))
        {
            self.tests.push(FixedTest::new("chosen", cases));
        }
    }

    /// Inputs made of the small cases, which catch what one case leaves behind for the next.
    fn add_several_cases(&mut self) {
        let most = self.generator.most_cases();
        if most == 1 {
            return;
        }
        let pool: Vec<Case> = self
            .tests
            .iter()
            .map(|test| test.boards[0].clone())
            .collect();
        let Some(last) = pool.last() else {
            return;
        };
        let most = most.min((CELLS_OF_GROUP / last.grid.area()).max(2));
        self.add("same-case-twice", |_| [last.clone(), last.clone()]);
        for count in [2, 2, 3, 5, 10, most, most] {
            self.add("several-cases", |generator| {
                pool.sample(&mut generator.random, count.min(most)).cloned()
            });
        }
    }

    /// Grids on which a search that repeats itself is already too slow.
    fn add_medium(&mut self) {
        let size = self
            .generator
            .size(4, self.generator.modest(24), self.generator.modest(31));
        for palette in self.palettes().iter().take(3) {
            for pattern in [Pattern::Full, Pattern::Noise(0.4), Pattern::Blocks] {
                self.add_pattern("medium", pattern, size, palette);
            }
        }
    }

    /// Random grids in which about a third of the cells block the way. Routes in them are long and
    /// winding, and there are several to choose from. That is where a greedy search goes wrong.
    fn add_mazes(&mut self) {
        let length = self.generator.modest(20);
        let size = self.generator.size(2, length, length);
        for palette in self.palettes().iter().cycle().take(MAZES) {
            self.add_pattern("maze", Pattern::Noise(0.68), size, palette);
        }
    }

    /// Random grids with only a few cells of ink, which are far from each other.
    fn add_scattered(&mut self) {
        let length = self.generator.modest(12);
        let size = self.generator.size(2, length, length);
        for palette in self.palettes().iter().cycle().take(SCATTERED_TESTS) {
            self.add_pattern("scattered", Pattern::Noise(0.05), size, palette);
        }
    }

    /// The largest size, in as many patterns as a right program has time for.
    fn add_largest(&mut self) {
        let problem = self.generator.problem;
        let size = problem.largest_size();
        let is_cheap =
            problem.question.is_some_and(Question::is_linear) && size.area() <= COSTLY_CELLS;
        let (pattern_count, palette_count) = if is_cheap {
            (PATTERNS.len(), 3)
        } else {
            (4, 2)
        };

        let palettes = self.palettes();
        for (index, &pattern) in PATTERNS.iter().enumerate() {
            let name = format!("largest-{}", pattern.name());
            let count = match pattern {
                // These two give each value's extremes, and a mix of all values.
                Pattern::Full | Pattern::Noise(_) => palette_count.max(3),
                _ if index < pattern_count => palette_count,
                Pattern::Spiral | Pattern::TwoCorners => 1,
                _ => 0,
            };
            for palette in palettes.iter().take(count) {
                self.add_pattern(&name, pattern, size, palette);
            }
        }
    }

    /// One corridor through the largest grid, with a start at one end and a single cell of a third
    /// value at the other. Either that value or the corridor's walls have the last symbol.
    fn add_long_trips(&mut self) {
        let [background, ordinary, .., last] = self.generator.common[..] else {
            return;
        };
        if !self.generator.has_rare_values() {
            return;
        }
        let size = self.generator.problem.largest_size();
        for [wall, corridor, target] in [[background, ordinary, last], [last, background, ordinary]]
        {
            let palette = Palette {
                target: Some(target),
                ..Palette::new(wall, corridor)
            };
            self.add_pattern("long-trip", Pattern::Snake, size, &palette);
        }
    }

    /// Several large cases in one input, which overflow a queue that is never emptied. Together they
    /// are at most a little more work than one costly grid.
    fn add_large_cases(&mut self) {
        let largest = self.generator.problem.largest_size();
        let count = (COSTLY_CELLS / largest.area())
            .clamp(2, 5)
            .min(self.generator.most_cases());
        if count < 2 {
            return;
        }
        let size = if count * largest.area() <= COSTLY_CELLS {
            largest
        } else {
            self.generator
                .size(largest.floors, largest.rows * 3 / 4, largest.cols * 3 / 4)
        };

        let plain = &self.palettes()[0];
        let patterns = [Pattern::Full, Pattern::Noise(0.8), Pattern::Snake];
        self.add("large-cases", |generator| {
            let mut cases = Vec::new();
            for pattern in patterns.into_iter().cycle().take(count) {
                cases.extend(generator.case(pattern, size, plain));
            }
            cases
        });
    }
}
