//! Runs the program under test on inputs, and gives a verdict on each run.
//!
//! Nothing in this folder knows what an input means. It sees a test only through the trait
//! [`Checkable`], and the outside world only through the trait [`Runner`].
//!
//! | File | Holds |
//! |---|---|
//! | `runner` | The [`Runner`] that a frontend supplies, with its requests and results. |
//! | `trial` | What a test must offer, and the result of one run of one test. |
//! | `verdict` | How a run becomes `AC`, `WA`, `TLE` and so on. |
//! | `conditions` | The limits and workarounds under which the program runs. |
//! | `allowance` | How much work a step of the judging may do. |
//! | `history` | What the runs so far have shown. |
//! | `tester` | The [`Tester`], through which every step runs the program. |
//! | `queue` | Running many tests at once, with the results of running them one by one. |
//! | `calls` | Calling a function many times in one process. |

mod allowance;
pub(crate) mod calls;
mod conditions;
mod history;
mod queue;
mod runner;
mod tester;
mod trial;
mod verdict;

pub(crate) use allowance::{Cutoff, LimitHits, WorkAllowance};
pub(crate) use conditions::{Conditions, OutputEnd, Workarounds};
pub(crate) use history::RunHistory;
pub(crate) use queue::TestQueue;
pub use runner::{
    BrowserLimit, Limits, Mode, OUTPUT_LIMIT, Phase, Request, Run, Runner, Termination, Usage,
};
pub(crate) use tester::Tester;
pub(crate) use trial::{Checkable, Hindrance, Trial};
pub use verdict::Verdict;
