//! The fixed tests of a grid problem.
//!
//! They come in order of size: the small ones, then inputs with several cases, then medium and
//! large grids. So a wrong program usually fails early, and on an input that is easy to read. All
//! of them are generated from one fixed seed.

use std::sync::Arc;

use anyhow::{Result, bail};
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;
use talchul_core::generate::random;
use talchul_core::grid::{Case, Question, Size};
use talchul_core::problem::GridProblem;
use talchul_core::problem::grid::ParameterKind;

use super::GridJudge;
use super::generator::{CaseGenerator, Palette};
use super::mend::mended;
use super::patterns::Pattern;
use crate::problem::{FixedTest, JudgedProblem};
use crate::reference::{Reference, is_rejection};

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
/// A grid with more cells than this takes a right program about a second.
const COSTLY_CELLS: usize = 100_000;
/// The length of a side that stands for "as long as the problem allows".
const LONGEST: usize = usize::MAX;

/// The fixed tests of a grid problem, in the order in which to try them.
#[derive(Debug)]
pub struct GridSuite {
    problem: &'static GridProblem,
    tests: Vec<FixedTest<Case>>,
    reference: Option<Arc<dyn Reference>>,
    /// The promise that kept a case from being made. It is reported if there are no tests.
    breach: Option<String>,
}

impl GridSuite {
    /// Makes the fixed tests of `problem`. They are the same every time.
    pub fn new(problem: &'static GridProblem) -> Self {
        let mut maker = SuiteMaker {
            generator: CaseGenerator::new(problem, random(0, 0)),
            tests: Vec::new(),
        };
        maker.add_all();

        let mut seen = FxHashSet::default();
        maker
            .tests
            .retain(|test| seen.insert(problem.write(&test.boards)));
        Self {
            problem,
            tests: maker.tests,
            reference: None,
            breach: maker.generator.last_breach,
        }
    }

    /// The text of each test's input.
    pub fn inputs(&self) -> Vec<String> {
        let tests = self.tests.iter();
        tests.map(|test| self.problem.write(&test.boards)).collect()
    }

    /// Makes `reference` the source of the answers, and drops the tests that it rejects.
    ///
    /// # Errors
    ///
    /// Returns an error if the reference fails on a test, or rejects them all.
    pub fn answered_by(self, reference: Arc<dyn Reference>) -> Result<Self> {
        self.tests()?;
        let judge = GridJudge::new(self.problem, Some(&*reference));
        let mut tests = Vec::new();
        for test in self.tests {
            match judge.test(&test.boards) {
                Ok(_) => tests.push(test),
                Err(error) if is_rejection(&error) => {}
                Err(error) => return Err(error),
            }
        }
        if tests.is_empty() {
            bail!(
                "the reference rejects every test with exit code 43; check that the file of {} \
                 describes its input, and state more of the promises there",
                self.problem
            );
        }
        Ok(Self {
            tests,
            reference: Some(reference),
            ..self
        })
    }

    pub(crate) fn judge(&self) -> GridJudge<'_> {
        GridJudge::new(self.problem, self.reference.as_deref())
    }

    /// The tests. If there are none, the error says what to change in the problem's file.
    pub(crate) fn tests(&self) -> Result<&[FixedTest<Case>]> {
        if self.tests.is_empty() {
            bail!(
                "no grid was found that keeps all the promises of {}; loosen them. The last one \
                 that was broken: {}",
                self.problem,
                self.breach.as_deref().unwrap_or_default()
            );
        }
        Ok(&self.tests)
    }
}

/// Collects the tests. A case that cannot keep the problem's promises is left out.
struct SuiteMaker {
    generator: CaseGenerator,
    tests: Vec<FixedTest<Case>>,
}

impl SuiteMaker {
    fn add_all(&mut self) {
        self.add_smallest();
        self.add_lines(self.generator.modest(7));
        self.add_small_patterns();
        for _ in 0..RANDOM_TESTS {
            // If no case can be found once, further attempts would only waste time.
            let Some(case) = self.generator.small_case() else {
                break;
            };
            self.add("random", Some(case));
        }
        self.add_parameter_extremes();
        self.tests.sort_by_key(|test| test.boards[0].grid.area());

        self.add_example();
        self.add_tests_of_file();
        self.add_several_cases();
        self.add_medium();
        self.add_mazes();
        self.add_lines(LONGEST);
        self.add_largest();
        self.add_large_cases();
    }

    fn add(&mut self, name: &str, case: Option<Case>) {
        self.tests
            .extend(case.map(|case| FixedTest::new(name, vec![case])));
    }

    fn add_pattern(&mut self, name: &str, pattern: Pattern, size: Size, palette: &Palette) {
        let case = self.generator.case(pattern, size, palette);
        self.add(name, case);
    }

    /// The ways to paint a pattern, the most telling first. The first symbol of a problem is usually
    /// its wall or its sea, and the second is its ordinary cell.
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
                let case = self.generator.random_case(size);
                self.add("smallest", case);
            }
            if !self.tests.is_empty() {
                return;
            }
        }
    }

    /// Grids of one row, one column and one tower of floors, or as near to those as is allowed.
    fn add_lines(&mut self, length: usize) {
        let palettes = self.palettes();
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
            self.add_pattern(name, Pattern::Full, size, &palettes[0]);
            self.add_pattern(name, Pattern::Dot, size, &palettes[1]);
            let case = self.generator.random_case(size);
            self.add(name, case);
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

        for (index, palette) in self.palettes().iter().enumerate() {
            for pattern in PATTERNS {
                self.add_pattern(
                    pattern.name(),
                    pattern,
                    self.generator.size(3, short, short),
                    palette,
                );
                if index < 2 {
                    self.add_pattern(
                        pattern.name(),
                        pattern,
                        self.generator.size(3, short, long),
                        palette,
                    );
                }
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
                let Some(mut case) = self.generator.small_case() else {
                    return;
                };
                case.parameters.insert(parameter.name.clone(), value);
                let case = mended(
                    problem,
                    case.grid,
                    case.parameters,
                    &mut self.generator.random,
                );
                self.add("extreme-parameter", case.ok());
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
        if let Some(last) = pool.last() {
            self.tests
                .push(FixedTest::new("same-case-twice", vec![last.clone(); 2]));
        }
        for count in [2, 2, 3, 5, 10, most, most] {
            let sample = pool.sample(&mut self.generator.random, count.min(most));
            let cases: Vec<Case> = sample.cloned().collect();
            if !cases.is_empty() {
                self.tests.push(FixedTest::new("several-cases", cases));
            }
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
        let side = self.generator.modest(20);
        let size = self.generator.size(2, side, side);
        for palette in self.palettes().iter().cycle().take(MAZES) {
            self.add_pattern("maze", Pattern::Noise(0.68), size, palette);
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

        let palettes = self.palettes();
        let patterns = [Pattern::Full, Pattern::Noise(0.8), Pattern::Snake];
        let mut cases = Vec::new();
        for pattern in patterns.into_iter().cycle().take(count) {
            cases.extend(self.generator.case(pattern, size, &palettes[0]));
        }
        if cases.len() > 1 {
            self.tests.push(FixedTest::new("large-cases", cases));
        }
    }
}
