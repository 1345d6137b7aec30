//! What the judge found.

pub use crate::job::{Counterexample, Finding, Tally};
use crate::run::Workarounds;

/// What the judge finds once it has worked around a fault in the input or the output.
#[derive(Debug)]
pub(crate) struct Behind {
    pub(crate) workarounds: Workarounds,
    pub(crate) finding: Finding,
}
