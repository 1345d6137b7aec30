//! The offline judge: finds an input on which a program fails, shrinks it, and names the mistake.
//!
//! It is for talchul's own fronts. It is no part of the API, and may change.
//!
//! | Step | Module |
//! |---|---|
//! | all of it, in order | `job` |
//! | make inputs | `suite` |
//! | have the program run on them, and give a verdict on each | `runner`, `tester`, `check` |
//! | cut the first failing one down | `shrink` |
//! | compare the program with solutions that have known bugs | `diagnose`, `model` |
//! | try it on other inputs, for what no model shows | `experiments`, `hints` |
//! | tell the learner | `report` |

mod check;
mod diagnose;
mod experiments;
mod hints;
mod job;
mod language;
mod model;
mod report;
mod runner;
mod shrink;
mod suite;
mod tester;

pub use check::{Test, Verdict};
pub use hints::Hint;
pub use job::{Counterexample, Finding, Job, usual_limits};
pub use language::Language;
pub use report::Report;
pub use runner::{Limits, OUTPUT_LIMIT, Phase, Request, Run, Runner, Termination, Usage};
pub use suite::Suite;
