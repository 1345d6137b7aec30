//! An observation is the program's answer for one small board, beside the right answer.

use talchul_core::level::Board;

use crate::levels::Test;
use crate::model::Mutant;
use crate::run::Trial;

/// What the program answered for one small board. Both answers are claims.
pub(crate) struct Observation {
    pub(crate) board: Board,
    pub(crate) right: String,
    /// The program's answer. It is `None` if the output did not have the form of an answer.
    pub(crate) said: Option<String>,
}

impl Observation {
    /// The observations in these trials. Large inputs are left out, and so are crashes and exceeded
    /// limits, which no mutant predicts.
    pub(crate) fn all_in(trials: &[Trial<Test>]) -> Vec<Self> {
        trials.iter().filter_map(Self::of).collect()
    }

    fn of(trial: &Trial<Test>) -> Option<Self> {
        if !trial.verdict.has_answer() {
            return None;
        }
        Some(Self {
            board: trial.test.small_board()?.clone(),
            right: trial.test.right_claims().pop()?,
            said: trial.test.last_claim(&trial.run.stdout),
        })
    }

    pub(crate) fn is_wrong(&self) -> bool {
        self.said.as_ref() != Some(&self.right)
    }

    /// Whether `mutant` would give the same answer as the program.
    pub(crate) fn fits(&self, mutant: Mutant) -> bool {
        let said = self.said.as_ref();
        said.is_some_and(|said| mutant.often_answers(&self.board, said))
    }
}
