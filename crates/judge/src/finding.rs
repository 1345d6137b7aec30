//! The result of one judging, as data. The module `report` puts it into words.

use std::cmp::Ordering;

use crate::diagnosis::Explanation;
use crate::hint::Hint;
use crate::run::{Hindrance, Trial, Usage, Verdict, Workarounds};
use crate::test::Test;

/// Everything that the judge found out about a program. The default value means that the program
/// passed, with no input tried.
#[derive(Debug, Default)]
pub struct Finding {
    /// The number of inputs tried, up to and including the first that failed.
    pub tried: usize,
    /// Whether the time ran out before all the fixed tests were tried, though none had failed.
    pub is_cut_short: bool,
    /// Whether warm runs (runs in a runtime that has already started) were still in use when the
    /// search for a failure ended.
    pub was_warm: bool,
    /// How many of the fixed tests the program passes, if the job comes from `talchul grade`.
    pub tally: Option<Tally>,
    /// The most time and the most memory that any cold run (a run in a new process) used in the
    /// search for a failure.
    pub peak: Usage,
    /// What the compiler printed, if it refused the source.
    pub compiler_output: Option<String>,
    /// An input on which the program fails, if one was found.
    pub counterexample: Option<Counterexample>,
    /// The reason why a browser gives no verdict, though no input failed.
    pub hindrance: Option<Hindrance<Test>>,
    /// Whether the program ran in a browser, so that its times are wall-clock times.
    pub(crate) is_from_browser: bool,
    /// Likely causes of the failure, and warnings about the program.
    pub hints: Vec<Hint>,
    /// What the diagnosis found about the cause of the failure, apart from the hints.
    pub(crate) explanation: Explanation,
    /// The result of judging the program again with a workaround. Only a fault in reading the input
    /// or in printing the answer can be worked around.
    pub(crate) behind: Option<Box<Behind>>,
}

impl Finding {
    /// The finding for a source that the compiler refused.
    pub(crate) fn refused(compiler_output: String) -> Self {
        Self {
            compiler_output: Some(compiler_output),
            ..Self::default()
        }
    }

    /// The finding for a program whose time ran out before the fixed tests were ready.
    #[must_use]
    pub fn untried() -> Self {
        Self {
            is_cut_short: true,
            ..Self::default()
        }
    }

    /// The verdict on the program. It is accepted only if it was right on every fixed test.
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        if self.compiler_output.is_some() {
            Verdict::CompileError
        } else if let Some(counterexample) = &self.counterexample {
            counterexample.trial.verdict
        } else if self.is_cut_short || self.hindrance.is_some() {
            Verdict::Undecided
        } else {
            Verdict::Accepted
        }
    }
}

/// An input on which the program fails.
#[derive(Debug)]
pub struct Counterexample {
    /// The input, and what the program did on it.
    pub trial: Trial<Test>,
    /// The name of the user's own input, if the failure was first found on one.
    pub(crate) own_input: Option<String>,
    /// How the size of this input compares with the size of the input that failed first. It is
    /// `None` if they are the same input.
    pub(crate) size_change: Option<Ordering>,
}

/// What was hidden *behind* a fault in how the program reads or prints. The judge finds it by
/// working around that fault and judging the program again.
#[derive(Debug)]
pub(crate) struct Behind {
    pub(crate) workarounds: Workarounds,
    pub(crate) finding: Finding,
}

/// A graded program's score on the fixed tests.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Tally {
    /// The number of tests that the program passed.
    pub passed: usize,
    /// The number of tests that were run. This is less than `all` if the program was too slow.
    pub run: usize,
    /// The number of fixed tests that the problem has.
    pub all: usize,
}
