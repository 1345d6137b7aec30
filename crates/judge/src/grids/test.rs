//! A test of a grid problem: the text of an input, the cases in it, and the right output.

use talchul_core::grid::{Case, Question, Size};
use talchul_core::problem::{Field, GridProblem};

use crate::levels::Quantity;
use crate::output::{on_one_line, tokens};
use crate::problem::{BoardTest, Comparison, TestBoard};
use crate::run::Checkable;

/// An input for a grid problem, with its right output.
#[derive(Clone, Debug)]
pub struct GridTest {
    pub(crate) problem: &'static GridProblem,
    /// The cases of the input. There is at least one.
    pub(crate) boards: Vec<Case>,
    pub(crate) input: String,
    pub(crate) expected: String,
    /// The question that gave the output, or `None` if a reference gave it.
    pub(crate) question: Option<&'static Question>,
}

impl GridTest {
    /// Whether two outputs are the same, apart from their white space.
    pub(crate) fn are_same_output(&self, first: &[u8], second: &[u8]) -> bool {
        if self.calls_a_function() {
            tokens(&with_spaced_punctuation(first)) == tokens(&with_spaced_punctuation(second))
        } else {
            tokens(first) == tokens(second)
        }
    }

    /// The index of the first case with a wrong answer, if each case has one line of output.
    pub(crate) fn first_failed_case(&self, printed: &[u8]) -> Option<usize> {
        if self.expected.lines().count() != self.boards.len() {
            return None;
        }
        let mut printed_lines = printed.trim_ascii().split(|&byte| byte == b'\n');
        self.expected.lines().position(|right| {
            let printed = printed_lines.next().unwrap_or_default();
            !self.are_same_output(right.as_bytes(), printed)
        })
    }

    /// The right answer, if it is just one whole number.
    fn number(&self) -> Option<i64> {
        let prefix = self.problem.output.prefix_of(1);
        self.expected.strip_prefix(&prefix)?.trim().parse().ok()
    }
}

/// Puts spaces around the brackets and commas of a function's value, so that `[1,2]` and `[1, 2]`
/// have the same tokens.
fn with_spaced_punctuation(value: &[u8]) -> Vec<u8> {
    let mut spaced = Vec::new();
    for &byte in value {
        if b"[],".contains(&byte) {
            spaced.extend([b' ', byte, b' ']);
        } else {
            spaced.push(byte);
        }
    }
    spaced
}

impl Checkable for GridTest {
    fn input(&self) -> &str {
        &self.input
    }

    fn expected(&self) -> &str {
        &self.expected
    }

    fn accepts(&self, printed: &[u8]) -> bool {
        self.are_same_output(self.expected.as_bytes(), printed)
    }

    fn calls_a_function(&self) -> bool {
        self.problem.function.is_some()
    }

    fn positions(&self) -> usize {
        self.boards.iter().map(|case| case.grid.area()).sum()
    }

    fn quantities(&self) -> Vec<usize> {
        let largest = |measure: fn(Size) -> usize| {
            let sizes = self.boards.iter().map(|case| case.grid.size());
            sizes.map(measure).max().unwrap_or(0)
        };
        let value_of = |quantity| match quantity {
            Quantity::Cases => self.boards.len(),
            Quantity::Answer => self
                .number()
                .and_then(|number| number.try_into().ok())
                .unwrap_or(0),
            Quantity::Area => largest(Size::area),
            Quantity::Header(Field::Rows) => largest(|size| size.rows),
            Quantity::Header(Field::Cols) => largest(|size| size.cols),
            Quantity::Header(_) | Quantity::Cells(_) => 0,
        };
        Quantity::ALL.map(value_of).to_vec()
    }
}

impl BoardTest for GridTest {
    type Board = Case;

    fn boards(&self) -> &[Case] {
        &self.boards
    }

    fn compare(&self, printed: &[u8]) -> Option<Comparison> {
        if self.boards.len() > 1 {
            return None;
        }
        Some(Comparison {
            right: on_one_line(self.expected.as_bytes()),
            printed: on_one_line(printed),
            // A negative answer, such as -1, says that there is no answer.
            is_number: self.number().is_some_and(|number| number >= 0),
            can_be_won: true,
            claims_no_route: false,
        })
    }
}

impl TestBoard for Case {
    fn dimensions(&self) -> Size {
        self.grid.size()
    }

    fn complexity(&self) -> [usize; 4] {
        let lowest = self.grid.values().iter().min();
        let others = self
            .grid
            .values()
            .iter()
            .filter(|&value| Some(value) != lowest);
        [self.grid.area(), self.listed.len(), others.count(), 0]
    }
}
