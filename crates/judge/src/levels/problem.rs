//! An escape as a [`JudgedProblem`].

use anyhow::Result;
use talchul_core::grid::Size;
use talchul_core::level::Board;
use talchul_core::problem::Problem;

use super::LevelTest;
use crate::levels::suite::random_inputs;
use crate::problem::{JudgedProblem, TestBoard};

impl JudgedProblem for &'static Problem {
    type Test = LevelTest;

    fn read_boards(self, input: &str) -> Result<Vec<Board>> {
        Ok(self.read(input)?.iter().map(Board::of).collect())
    }

    fn test(self, boards: &[Board]) -> Result<LevelTest> {
        LevelTest::new(self, boards)
    }

    fn random_inputs(
        self,
        seed: u64,
        one_small: bool,
        is_cancelled: &dyn Fn() -> bool,
    ) -> impl Iterator<Item = Vec<Board>> {
        random_inputs(self, seed, one_small, is_cancelled)
    }
}

impl TestBoard for Board {
    fn dimensions(&self) -> Size {
        Size::flat(self.rows(), self.cols())
    }

    fn complexity(&self) -> [usize; 4] {
        self.size()
    }
}
