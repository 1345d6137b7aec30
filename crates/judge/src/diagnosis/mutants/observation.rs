//! An observation is the program's answer for one small board, beside the right answer.

use talchul_core::level::Board;

use crate::levels::LevelTest;
use crate::model::Mutant;
use crate::run::Trial;

/// What the program answered for one small board. Both answers are *claims*: answers without a
/// prefix or a route, such as `7` or `YES`.
pub(crate) struct Observation {
    pub(crate) board: Board,
    pub(crate) right: String,
    /// The program's answer. It is `None` if the output did not have the form of an answer.
    pub(crate) printed: Option<String>,
}

impl Observation {
    /// The observations in these trials. Large inputs are left out, and so are crashes and exceeded
    /// limits, which no mutant (a simulated solution with a known bug) predicts.
    pub(crate) fn all_in(trials: &[Trial<LevelTest>]) -> Vec<Self> {
        trials.iter().filter_map(Self::of).collect()
    }

    fn of(trial: &Trial<LevelTest>) -> Option<Self> {
        if !trial.verdict.has_answer() {
            return None;
        }
        Some(Self {
            board: trial.test.small_board()?.clone(),
            right: trial.test.right_claims().pop()?,
            printed: trial.test.last_claim(&trial.run.stdout),
        })
    }

    pub(crate) fn is_wrong(&self) -> bool {
        self.printed.as_ref() != Some(&self.right)
    }

    /// Whether `mutant` would give the same answer as the program.
    pub(crate) fn fits(&self, mutant: Mutant) -> bool {
        let printed = self.printed.as_ref();
        printed.is_some_and(|printed| mutant.often_answers(&self.board, printed))
    }
}
