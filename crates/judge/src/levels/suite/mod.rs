//! The fixed tests of an escape, and the random ones that follow them.
//!
//! No board is stored. Each is generated from a fixed seed, and belongs to a group that is named
//! after its purpose. The tests take one board from each group in turn, the smallest first, so that
//! the first few dozen already try everything once.
//!
//! Each group may take only a fixed amount of [`work`]. Where boards are slow to make or to solve,
//! the groups are smaller.
//!
//! All the groups draw from one stream of random numbers. So a change to the number or the order
//! of the draws in one group changes the boards of all the groups after it.
//!
//! | Module | Job |
//! |---|---|
//! | `fixed` | Lists the groups, and orders their boards into tests. |
//! | `extremes`, `scenarios`, `counts`, `twice`, `blow_ups` | Edge cases and stress tests. |
//! | `witnesses` | A group for each known bug. |
//! | `several_cases` | Inputs that hold more than one board. |
//! | `random_tests` | The random inputs. |
//! | `generator`, `base_board` | Make single boards. |
//! | `oracle`, `positions`, `work` | Check and solve boards, within a budget. |
//! | `stored` | Saves a suite as text. |

mod base_board;
mod blow_ups;
mod counts;
mod extremes;
mod fixed;
mod generator;
mod oracle;
mod positions;
mod random_tests;
mod scenarios;
mod several_cases;
mod stored;
mod twice;
mod witnesses;
mod work;

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use talchul_core::base::budget::Shortage;
use talchul_core::generate::random;
use talchul_core::level::Board;
use talchul_core::problem::Problem;

use crate::problem::FixedTest;
use oracle::Rejection;

pub(crate) use generator::BoardGenerator;
pub(crate) use positions::positions;
pub(crate) use random_tests::random_inputs;
pub(crate) use scenarios::open_and_winding;

/// Boards with one purpose, the most valuable first.
struct Group {
    name: String,
    boards: Vec<Board>,
}

impl Group {
    fn new(name: impl Into<String>, boards: impl IntoIterator<Item = Board>) -> Self {
        Self {
            name: name.into(),
            boards: boards.into_iter().collect(),
        }
    }
}

/// The fixed tests of an escape, in the order in which to try them. Making them takes a while.
#[derive(Debug)]
pub struct LevelSuite {
    pub(crate) problem: &'static Problem,
    tests: Vec<FixedTest>,
    /// The main reason why boards were rejected. It is reported if there are no tests.
    rejection: Option<Rejection>,
}

impl LevelSuite {
    /// Makes the fixed tests of `problem`. They are the same every time.
    #[must_use]
    pub fn new(problem: &'static Problem) -> Self {
        Self::made_by(&mut BoardGenerator::new(problem, random(0, 0)))
    }

    /// Works like [`LevelSuite::new`], and reports the number of boards tried to `watch` every few
    /// milliseconds.
    ///
    /// # Errors
    ///
    /// Returns [`Shortage::Cancelled`] if `watch` returns `Break`.
    pub fn watched(
        problem: &'static Problem,
        watch: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Result<Self, Shortage> {
        let mut generator = BoardGenerator::new(problem, random(0, 0)).watched(watch);
        let suite = Self::made_by(&mut generator);
        if generator.oracle.work.is_cancelled() {
            return Err(Shortage::Cancelled);
        }
        Ok(suite)
    }

    fn made_by(generator: &mut BoardGenerator<'_>) -> Self {
        let tests = fixed::tests(generator);
        Self {
            problem: generator.problem,
            tests,
            rejection: generator.oracle.main_rejection(),
        }
    }

    /// The tests. If there are none, the error says what to change in the problem's file.
    pub(crate) fn tests(&self) -> Result<&[FixedTest]> {
        if !self.tests.is_empty() {
            return Ok(&self.tests);
        }

        let problem = self.problem;
        match &self.rejection {
            Some(Rejection::TooHard) => bail!(
                "the boards of {problem} take too long to solve; under [promises], lower the least \
                 size, or the least number of keys or decoys"
            ),
            Some(Rejection::BrokenPromise(promise)) => bail!(
                "no board was found that keeps all the promises of {problem}; loosen them. The one \
                 that was broken most often: {promise}"
            ),
            None => bail!(
                "no board of {problem} has room for all that it must hold; under [promises], raise \
                 the size or lower the counts"
            ),
        }
    }
}

#[cfg(test)]
mod tests;
