//! Runs the program on inputs.

pub(crate) mod budget;
pub(crate) mod calls;
pub(crate) mod runner;
pub(crate) mod tester;

pub use crate::levels::check::Verdict;
pub use runner::{
    BrowserLimit, Limits, Mode, OUTPUT_LIMIT, Phase, Request, Run, Runner, Termination, Usage,
};
pub(crate) use tester::{Hindrance, OutputEnd, Trial, Workarounds};
