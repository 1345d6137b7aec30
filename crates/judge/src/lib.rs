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
//! # What knows about levels
//!
//! | Folder | Holds | Knows about levels |
//! |---|---|---|
//! | `program` | Languages, online judges, and what this computer may lack. | no |
//! | `run` | Running the program on tests, verdicts on runs, and limits on work. | no |
//! | `levels` | Tests made of boards: checking their answers, and making them smaller. | yes |
//! | `model` | Mutants, which are simulated solutions with one or two known bugs. | yes |
//! | `suite` | The fixed tests of each problem, and random ones. | yes |
//! | `pipeline`, `diagnosis`, `report` | The steps above, which use all the others. | yes |

mod diagnosis;
mod finding;
mod hint;
mod job;
mod levels;
mod model;
mod pipeline;
mod program;
mod report;
mod run;
mod suite;

pub use finding::{Counterexample, Finding, Tally};
pub use hint::Hint;
pub use job::{Job, SearchLength};
pub use levels::Test;
pub use model::mistake_ids;
pub use program::{Lack, Language, Site, function, syntax, usual_limits};
pub use report::{Gradebook, GradebookRow, JudgeReport};
pub use run::{
    BrowserLimit, Limits, Mode, OUTPUT_LIMIT, Phase, Request, Run, Runner, Termination, Usage,
    Verdict,
};
pub use suite::Suite;
