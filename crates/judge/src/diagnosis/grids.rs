//! What is particular to grid problems in a diagnosis.

use anyhow::Result;
use talchul_core::grid::{Case, Question};
use talchul_core::problem::Cells;
use talchul_core::problem::grid::GridCells;

use super::growth::{Ladder, shrinking_sides};
use super::kinds::{variant, wrong_cells};
use super::rate::SizeMeasure;
use super::{Diagnosable, Evidence, Inquiry};
use crate::grids::{GridJudge, GridTest, cropped};
use crate::output::tokens;
use crate::problem::{FixedTest, JudgedProblem};
use crate::run::{Runner, Tester};

/// An answer is taken to have a fixed length if the small tests have at most this many different
/// lengths. One is for a case that has an answer, and one for a case that has none.
const MAX_FIXED_LENGTHS: usize = 2;

impl Diagnosable for GridJudge<'_> {
    async fn explain_slowness(
        _inquiry: &Inquiry<'_, Self>,
        _known: &mut Evidence<GridTest>,
        _tester: &mut Tester<'_, impl Runner, GridTest>,
    ) -> Result<()> {
        Ok(())
    }

    async fn explain_wrong_answer(
        inquiry: &Inquiry<'_, Self>,
        known: &mut Evidence<GridTest>,
        tester: &mut Tester<'_, impl Runner, GridTest>,
    ) -> Result<()> {
        known.add(variant::diagnose(inquiry, known, tester).await?);
        known.add(wrong_cells::diagnose(inquiry, known, tester).await?);
        Ok(())
    }

    fn first_prefix(self) -> String {
        self.problem.output.prefix_of(1)
    }

    /// The answers of a reference can have any form, so the form is learnt from the small tests.
    fn is_more_than_an_answer(
        inquiry: &Inquiry<'_, Self>,
        test: &GridTest,
        printed: &[u8],
    ) -> bool {
        let small = inquiry.problem.tests_of_each(inquiry.small_boards());
        let mut lengths: Vec<usize> = small
            .flatten()
            .map(|test| tokens(test.expected.as_bytes()).len())
            .collect();
        lengths.sort_unstable();
        lengths.dedup();

        let most = match lengths.last() {
            Some(longest) if lengths.len() <= MAX_FIXED_LENGTHS => test.boards.len() * longest,
            // A reference's list can have any length.
            _ if inquiry.problem.has_reference() => return false,
            // A question's list or table has at most a number for each cell, and a count.
            _ => test.boards.iter().map(|case| case.grid.area() + 1).sum(),
        };
        tokens(printed).len() > most.max(tokens(test.expected.as_bytes()).len())
    }

    fn only_route_is_wrong(_test: &GridTest, _printed: &[u8]) -> bool {
        false
    }

    fn has_one_board_of_packed_digits(self) -> bool {
        let input = &self.problem.input;
        input.cells() == GridCells::Packed
            && self.problem.values.are_numbers()
            && !input.has_cases()
    }

    fn spaced_test(self, board: &Case) -> Result<GridTest> {
        let mut test = self.test_of_board(board)?;
        test.input = self.problem.write_as(Cells::Spaced, &test.boards);
        Ok(test)
    }

    fn needs_one_search(self) -> bool {
        self.question().is_some_and(Question::is_linear)
    }

    fn ladder(self, slow: &GridTest, _tests: &[FixedTest<Case>]) -> Option<Ladder<Self>> {
        if !self.needs_one_search() {
            return None;
        }
        let size_of = |case: &Case| u32::try_from(case.grid.area()).unwrap_or(u32::MAX);
        let slow_case = slow.boards.iter().max_by_key(|case| case.grid.area())?;
        let size = slow_case.grid.size();

        let mut boards = Vec::new();
        for side in shrinking_sides(size.rows.max(size.cols).max(size.floors)) {
            if let Some(copy) = cropped(self.problem, slow_case, side) {
                let size = size_of(&copy);
                boards.push((copy, size));
            }
        }
        boards.reverse();
        Some(Ladder {
            problem: self,
            measure: SizeMeasure::Positions,
            boards,
            slow_size: size_of(slow_case),
            can_be_won: None,
        })
    }
}
