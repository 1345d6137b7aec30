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

mod budget;
mod calls;
mod check;
mod counts;
mod diagnose;
mod experiments;
mod explain;
pub mod function;
mod growth;
mod hints;
mod job;
mod lack;
mod language;
mod line;
mod model;
mod patterns;
mod report;
mod runner;
mod shrink;
mod site;
mod suite;
mod suspects;
mod table;
mod tester;
mod variations;

pub use check::{Test, Verdict};
pub use hints::Hint;
pub use job::{Counterexample, Finding, Job, Search, Tally};
pub use lack::Lack;
pub use language::Language;
pub use report::{Gradebook, Report, Row};
pub use runner::{
    Limits, Mode, OUTPUT_LIMIT, Obstacle, Phase, Request, Run, Runner, Termination, Usage,
};
pub use site::{Site, usual_limits};
pub use suite::Suite;
