//! The description of one judging: which program, for which problem, and how thoroughly.
//!
//! The methods that run a job are in `pipeline`.

use std::time::Duration;

use talchul_core::problem::AnyProblem;
use talchul_report::{Lang, Wording};

use crate::program::{Language, Site};
use crate::run::Limits;

/// A program to judge, with the settings for judging it.
#[derive(Debug)]
pub struct Job {
    /// The problem that the program is meant to solve.
    pub problem: &'static AnyProblem,
    /// The online judge that the program is meant for, if one is known.
    pub site: Option<Site>,
    /// What the report calls the program.
    pub program: String,
    /// The programming language, if it is known.
    pub language: Option<Language>,
    /// The name of the program's file, as its error messages spell it. It is empty if the user gave
    /// a command to run instead of a source file.
    pub file: String,
    /// The text of that file. It is also empty if the user gave a command.
    pub source: String,
    /// The time and memory that the program may use on each input.
    pub limits: Limits,
    /// The seed of the random inputs that follow the fixed tests.
    pub seed: u64,
    /// How long to try random inputs.
    pub search: SearchLength,
    /// No more fixed tests are started after this time, counted from the start of the judging.
    pub timeout: Duration,
    /// Whether the job comes from `talchul grade`, which judges the programs of many students.
    /// Graded programs all get the same inputs, and each gets a [`Tally`](crate::Tally).
    pub is_graded: bool,
    /// The user's own inputs, each as its name and its text. They must meet the constraints in
    /// the problem's statement.
    pub own_inputs: Vec<(String, String)>,
    /// The human language of the report.
    pub lang: Lang,
}

impl Job {
    /// The report's language, and the problem's own names for its pieces and cells.
    pub(crate) fn words(&self) -> Wording<'static> {
        Wording {
            lang: self.lang,
            problem: self.problem.as_escape(),
        }
    }
}

/// How long to search for a failure among random inputs, once the fixed tests have passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchLength {
    /// For a few seconds, depending on the programming language.
    Usual,
    /// For this long.
    Time(Duration),
    /// Until this many inputs have been tried, the fixed tests included. The clock then limits the
    /// judging only through [`Job::timeout`], so the finding is the same on every computer.
    Inputs(usize),
}
