//! The offline judge: finds an input on which a program fails, shrinks it, and names the mistake.
//!
//! This crate is a part of `talchul`. It has no stable API of its own. It makes no calls to the
//! operating system: a frontend supplies a [`Runner`], which runs the program under test.
//!
//! # How one judging flows
//!
//! A frontend describes the program in a [`Job`], and calls [`Job::run`]. Start reading there, in
//! `pipeline/mod.rs`. Each step takes values and returns values.
//!
//! | Step | Where | From | To |
//! |---|---|---|---|
//! | Make the tests | `suite` | a problem | a [`Suite`] |
//! | Find a failure | `pipeline/find.rs` | the tests | the first failing trial (run of a test) |
//! | Shrink | `pipeline/shrink.rs` | that trial | the smallest that fails in the same way |
//! | Diagnose | `diagnosis` | the smallest trial | evidence of its cause |
//! | Conclude | `pipeline/conclude.rs` | the evidence | a [`Finding`] |
//! | Report | `report` | the finding | a [`JudgeReport`], for people or as JSON |
//!
//! # The two kinds of problem
//!
//! The steps see a problem only through the traits in `problem.rs`: it reads an input, answers it,
//! checks an output, makes random inputs, and offers smaller ones.
//!
//! | Where | Holds |
//! |---|---|
//! | `program` | Languages, online judges, and what this computer may lack. |
//! | `run` | Running the program on tests, verdicts on runs, and limits on work. |
//! | `problem`, `shrinker` | The interface to a problem, and the order in which inputs are cut. |
//! | `levels` | That interface for escapes, with their fixed and random tests. |
//! | `model` | Mutants, which are simulated solutions of escapes with one or two known bugs. |
//! | `grids`, `reference` | That interface for grid problems, and a program that answers them. |
//! | `test`, `suite` | A test and a suite of either kind, for the report and the frontends. |
//! | `pipeline`, `diagnosis`, `report` | The steps above, which use all the others. |

mod diagnosis;
mod finding;
mod grids;
mod hint;
mod job;
mod levels;
mod model;
mod output;
mod pipeline;
mod problem;
mod program;
mod reference;
mod report;
mod run;
mod shrinker;
mod suite;
mod test;

pub use finding::{Counterexample, Finding, Tally};
pub use grids::GridSuite;
pub use hint::Hint;
pub use job::{Job, SearchLength};
pub use levels::suite::LevelSuite;
pub use program::{Lack, Language, Site, function, syntax, usual_limits};
pub use reference::{Reference, answer_of_reference};
pub use report::{Gradebook, GradebookRow, JudgeReport, Pictures};
pub use run::{
    BrowserLimit, Limits, Mode, OUTPUT_LIMIT, Phase, Request, Run, Runner, Termination, Usage,
    Verdict,
};
pub use suite::Suite;
pub use test::Test;

/// The id of every known mistake.
pub fn mistake_ids() -> impl Iterator<Item = &'static str> {
    model::mistake_ids().chain(grids::variants::mistake_ids())
}
