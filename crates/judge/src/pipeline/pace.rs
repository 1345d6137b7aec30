//! How much work the steps may spend on a program, given how long it takes to start.
//!
//! A program that starts slowly gets more time and fewer inputs than one that starts at once.

use std::time::Duration;

use crate::job::Job;
use crate::program::Language;
use crate::run::{Checkable, Runner, Tester};

/// The amounts of work that suit one kind of program.
pub(super) struct Pace {
    /// How long the judging of a right program should take in all.
    pub(super) time_to_pass: Duration,
    /// How long shrinking may take.
    pub(super) time_to_shrink: Duration,
    /// How many small tests the diagnosis runs, to see where else the program fails.
    pub(super) survey_size: usize,
}

impl Pace {
    const QUICK_START: Self = Self {
        time_to_pass: Duration::from_secs(4),
        time_to_shrink: Duration::from_secs(4),
        survey_size: 300,
    };
    const INTERPRETER: Self = Self {
        time_to_pass: Duration::from_secs(20),
        time_to_shrink: Duration::from_secs(6),
        survey_size: 100,
    };
    const JVM: Self = Self {
        time_to_pass: Duration::from_secs(45),
        time_to_shrink: Duration::from_secs(10),
        survey_size: 80,
    };

    /// The pace for the job's program. The pace changes if warm runs, which reuse a runtime and so
    /// start at once, turn out to be unreliable.
    pub(super) fn for_program(job: &Job, tester: &Tester<'_, impl Runner, impl Checkable>) -> Self {
        // A browser keeps its runtime from one run to the next, just as warm runs do.
        if tester.history().trusts_warm_runs() || tester.runner().is_in_browser() {
            return Self::QUICK_START;
        }
        match job.language {
            Some(Language::Java | Language::Kotlin) => Self::JVM,
            Some(Language::Python | Language::PyPy | Language::JavaScript) => Self::INTERPRETER,
            Some(Language::C | Language::Cpp | Language::Rust | Language::Go) | None => {
                Self::QUICK_START
            }
        }
    }
}
