//! The interface through which the judge sees a problem.
//!
//! The pipeline and most kinds of diagnosis are written against these traits. `levels` implements
//! them for escapes, and `grids` for grid problems. A *board* is one case of an input, of either
//! kind.

use std::hash::Hash;

use anyhow::Result;
use talchul_core::grid::Size;

use crate::reference::is_rejection;
use crate::run::Checkable;
use crate::shrinker::Shrinkable;
use crate::test::Test;

/// The most cells of a *small* board: one that every program answers at once, and that a person can
/// understand at a glance.
pub(crate) const MAX_SMALL_CELLS: usize = 144;
/// A stream of tests ends once the reference has rejected this many inputs in a row.
const MAX_REJECTIONS_IN_A_ROW: usize = 200;

/// A problem that can read, answer, invent and shrink inputs.
pub(crate) trait JudgedProblem: Shrinkable<Board: TestBoard> {
    /// An input of this problem, with its right answer.
    type Test: BoardTest<Board = Self::Board>;

    /// Reads the boards of an input that keeps the problem's promises.
    fn read_boards(self, input: &str) -> Result<Vec<Self::Board>>;

    /// Writes the `boards` as one input, and finds its answer.
    fn test(self, boards: &[Self::Board]) -> Result<Self::Test>;

    /// A stream of inputs, which is the same for the same `seed`. With `one_small`, each input is a
    /// single small board.
    fn random_inputs(
        self,
        seed: u64,
        one_small: bool,
        is_cancelled: &dyn Fn() -> bool,
    ) -> impl Iterator<Item = Vec<Self::Board>>;

    /// Whether the answers come from the user's reference program, which makes them slow to get.
    fn has_reference(self) -> bool {
        false
    }

    /// Makes a test whose input has just one board.
    fn test_of_board(self, board: &Self::Board) -> Result<Self::Test> {
        self.test(std::slice::from_ref(board))
    }

    /// Makes a separate test of each board. A board is solved only when its test is asked for.
    fn tests_of_each<'a>(
        self,
        boards: impl IntoIterator<Item = &'a Self::Board>,
    ) -> impl Iterator<Item = Result<Self::Test>> {
        let boards = boards.into_iter();
        without_rejected(boards.map(move |board| self.test_of_board(board)))
    }
}

/// Skips those of the `tests` whose input the reference has rejected.
pub(crate) fn without_rejected<T>(
    mut tests: impl Iterator<Item = Result<T>>,
) -> impl Iterator<Item = Result<T>> {
    std::iter::from_fn(move || {
        let mut attempts = tests.by_ref().take(MAX_REJECTIONS_IN_A_ROW);
        attempts.find(|test| !test.as_ref().is_err_and(is_rejection))
    })
}

/// What the judge needs to know about one board.
pub(crate) trait TestBoard: Clone + Eq + Hash {
    fn dimensions(&self) -> Size;

    /// How complicated the board is. The numbers are compared in order, and the first is the area.
    fn complexity(&self) -> [usize; 4];

    fn is_small(&self) -> bool {
        self.dimensions().area() <= MAX_SMALL_CELLS
    }
}

/// A test whose input consists of boards.
pub(crate) trait BoardTest: Checkable + Into<Test> {
    type Board: TestBoard;

    /// The boards of the input. There is at least one.
    fn boards(&self) -> &[Self::Board];

    /// The right answer beside the one in `printed`, if the input has one board.
    fn compare(&self, printed: &[u8]) -> Option<Comparison>;
}

/// The right answer and a program's answer for one board, each on one line. They are in the same
/// form, so that they are equal if the program is right.
pub(crate) struct Comparison {
    pub(crate) right: String,
    pub(crate) printed: String,
    /// Whether the right answer ends in a number that counts something. A word does not, nor do the
    /// 1 and 0 that some problems use for yes and no.
    pub(crate) is_number: bool,
    /// Whether the board can be won. A grid problem has no routes, so there this is always true.
    pub(crate) can_be_won: bool,
    /// Whether the program says that there is no route.
    pub(crate) claims_no_route: bool,
}

/// The input of a fixed test, which is not yet solved.
#[derive(Clone, Debug)]
pub(crate) struct FixedTest<B = talchul_core::level::Board> {
    /// The name of its group, which says what the test is for.
    pub(crate) name: String,
    pub(crate) boards: Vec<B>,
}

impl<B: TestBoard> FixedTest<B> {
    pub(crate) fn new(name: impl Into<String>, boards: Vec<B>) -> Self {
        Self {
            name: name.into(),
            boards,
        }
    }

    /// The test's board, if it has only one and that is small.
    pub(crate) fn small_board(&self) -> Option<&B> {
        only_small_board(&self.boards)
    }
}

/// The only one of the `boards`, if there is no other and it is small.
pub(crate) fn only_small_board<B: TestBoard>(boards: &[B]) -> Option<&B> {
    match boards {
        [board] if board.is_small() => Some(board),
        _ => None,
    }
}
