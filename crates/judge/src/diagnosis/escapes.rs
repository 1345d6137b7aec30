//! What is particular to escapes in a diagnosis.

use anyhow::Result;
use talchul_core::level::Board;
use talchul_core::problem::{Cells, Problem, Score};

use super::growth::{Ladder, shrinking_sides};
use super::kinds::{distances, known_mistake, many_sources, search_per_wall, suspects};
use super::rate::SizeMeasure;
use super::{Diagnosable, Evidence, Inquiry};
use crate::levels::suite::positions;
use crate::levels::{LevelTest, scaled_down};
use crate::model::{self, Model};
use crate::output::{first_token, tokens};
use crate::problem::{FixedTest, JudgedProblem};
use crate::run::{Runner, Tester};

impl Diagnosable for &'static Problem {
    async fn explain_slowness(
        inquiry: &Inquiry<'_>,
        known: &mut Evidence,
        tester: &mut Tester<'_, impl Runner, LevelTest>,
    ) -> Result<()> {
        known.add(search_per_wall::diagnose(inquiry, known, tester).await?);
        known.add(many_sources::diagnose(inquiry, known, tester).await?);
        Ok(())
    }

    async fn explain_wrong_answer(
        inquiry: &Inquiry<'_>,
        known: &mut Evidence,
        tester: &mut Tester<'_, impl Runner, LevelTest>,
    ) -> Result<()> {
        known.add(known_mistake::diagnose(inquiry, known, tester).await?);
        known.add(suspects::diagnose(inquiry, known, tester).await?);
        known.add(distances::diagnose(inquiry, known, tester).await?);
        Ok(())
    }

    fn first_prefix(self) -> String {
        self.output.prefix_of(1)
    }

    fn is_more_than_an_answer(_inquiry: &Inquiry<'_>, test: &LevelTest, printed: &[u8]) -> bool {
        let output = &test.problem.output;
        let mut most_per_case = 0;
        for (_field, template) in output.templates() {
            let answer = output.prefix_of(1) + template;
            most_per_case = most_per_case.max(tokens(answer.as_bytes()).len());
        }
        tokens(printed).len() > test.cases.len() * most_per_case
    }

    fn only_route_is_wrong(test: &LevelTest, printed: &[u8]) -> bool {
        let can_be_won = test.cases.iter().any(|case| case.route.is_some());
        if !test.problem.output.has_route() || !can_be_won {
            return false;
        }
        match test.claims(printed) {
            Some(claims) => claims == test.right_claims(),
            None => first_token(printed) == first_token(test.expected.as_bytes()),
        }
    }

    fn has_one_board_of_packed_digits(self) -> bool {
        self.input.cells() == Cells::Packed && self.legend.is_numeric() && !self.input.has_cases()
    }

    fn spaced_test(self, board: &Board) -> Result<LevelTest> {
        let mut test = self.test_of_board(board)?;
        test.input.clear();
        self.write_board_as(Cells::Spaced, &test.cases[0].level, &mut test.input)?;
        Ok(test)
    }

    fn needs_one_search(self) -> bool {
        true
    }

    /// The boards of marbles and of falling walls are all small, so there the rungs are fixed tests
    /// with more and more sequences of moves. Elsewhere they are copies of the slow board.
    fn ladder(self, slow: &LevelTest, tests: &[FixedTest]) -> Option<Ladder<Self>> {
        let cases = slow.boards.iter().zip(&slow.cases);
        let (slow_board, slow_case) = cases.max_by_key(|(board, _)| board.area())?;
        Some(match Model::of(self) {
            Some(Model::Marbles | Model::FallingWalls) => ladder_of_tests(self, slow_board, tests),
            _ => ladder_of_copies(self, slow_board, slow_case.score),
        })
    }
}

/// A ladder of small fixed tests, each with about twice the move sequences of the one before.
fn ladder_of_tests(
    problem: &'static Problem,
    slow_board: &Board,
    tests: &[FixedTest],
) -> Ladder<&'static Problem> {
    let measure = SizeMeasure::Paths;
    let small = tests.iter().filter_map(FixedTest::small_board).cloned();
    let mut boards = sorted_by_size(problem, measure, small);
    boards.dedup_by_key(|(_, size)| size.ilog2());
    Ladder {
        problem,
        measure,
        boards,
        slow_size: size_of_board(problem, measure, slow_board),
        can_be_won: None,
    }
}

/// A ladder of scaled-down copies of `slow_board`.
fn ladder_of_copies(
    problem: &'static Problem,
    slow_board: &Board,
    slow_score: Score,
) -> Ladder<&'static Problem> {
    let measure = SizeMeasure::Positions;
    let sides = shrinking_sides(slow_board.rows().max(slow_board.cols()));
    let copies = sides.filter_map(|side| scaled_down(problem, slow_board, side));
    let mut boards = sorted_by_size(problem, measure, copies);
    boards.dedup_by_key(|(_, size)| *size);
    Ladder {
        problem,
        measure,
        boards,
        slow_size: size_of_board(problem, measure, slow_board),
        can_be_won: Some(slow_score != Score::Lost),
    }
}

fn size_of_board(problem: &Problem, measure: SizeMeasure, board: &Board) -> u32 {
    let size = match measure {
        SizeMeasure::Paths => model::measure_search(problem, board).paths,
        SizeMeasure::Positions => positions(board) as u64,
    };
    u32::try_from(size).unwrap_or(u32::MAX).max(1)
}

/// The `boards` with their sizes, from the smallest up.
fn sorted_by_size(
    problem: &Problem,
    measure: SizeMeasure,
    boards: impl Iterator<Item = Board>,
) -> Vec<(Board, u32)> {
    let mut sized = Vec::new();
    for board in boards {
        let size = size_of_board(problem, measure, &board);
        sized.push((board, size));
    }
    sized.sort_by_key(|&(_, size)| size);
    sized
}
