//! The offline judge: finds an input on which a program fails, shrinks it, and names the mistake.
//!
//! This crate is a part of `talchul`. It has no stable API of its own.
//!
//! | Step | Module |
//! |---|---|
//! | all of it, in order | `job` |
//! | make inputs | `suite` |
//! | have the program run on them, and give a verdict on each | `runner`, `tester`, `check` |
//! | call a function on many of them in one process | `calls` |
//! | see whether this computer is to blame for a failure | `lack` |
//! | cut the first failing one down | `shrink` |
//! | look for the cause | `explain` |
//! | compare the program with solutions that have known bugs | `diagnose`, `suspects`, `model` |
//! | gather what no model shows | `experiments`, `hints`, `patterns`, `line`, `table`, `growth` |
//! | tell the learner, or a teacher | `report` |

mod diagnosis;
mod finding;
mod hint;
mod job;
mod levels;
mod model;
mod program;
mod report;
mod run;
mod suite;

pub use finding::{Counterexample, Finding, Tally};
pub use hint::Hint;
pub use job::{Job, SearchLength};
pub use levels::Test;
pub use program::{Lack, Language, Site, function, syntax, usual_limits};
pub use report::{Gradebook, Report, Row};
pub use run::{
    BrowserLimit, Limits, Mode, OUTPUT_LIMIT, Phase, Request, Run, Runner, Termination, Usage,
    Verdict,
};
pub use suite::Suite;
