//! The error for a level that the generator gave up on.

use std::fmt;

use crate::base::budget::Shortage;
use crate::level::Level;

/// The generator gave up on a level. This does not prove that no level meets the order.
///
/// ```
/// let order = talchul::Order::new().with_decoys(1).with_moves(90..=99).with_effort(50);
/// let unmet = talchul::generate(&order)?.next().unwrap().unwrap_err();
/// assert!(unmet.nearest().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unmet {
    pub(super) reason: UnmetReason,
    pub(super) nearest: Option<Box<Level>>,
    pub(super) shortfalls: Vec<String>,
}

/// The reason why the generator gave up on a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnmetReason {
    /// The generator tried this many boards, which is the limit that the order's effort sets.
    Effort(usize),
    /// Every level that the generator found had been made before, or was excluded.
    Repeats,
    /// The generator ran out of memory, or was cancelled.
    Stopped(Shortage),
}

impl Unmet {
    /// Returns the board that came nearest to the order, unless it was too large to examine again.
    #[must_use]
    pub fn nearest(&self) -> Option<&Level> {
        self.nearest.as_deref()
    }

    /// Returns what ran out, if the generator stopped for lack of memory or was cancelled.
    #[must_use]
    pub fn shortage(&self) -> Option<Shortage> {
        match self.reason {
            UnmetReason::Stopped(shortage) => Some(shortage),
            UnmetReason::Effort(_) | UnmetReason::Repeats => None,
        }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Unmet {
    /// Returns an error that has no nearest board.
    pub fn new(reason: UnmetReason) -> Self {
        Self {
            reason,
            nearest: None,
            shortfalls: Vec::new(),
        }
    }

    /// Returns why the generator gave up.
    pub fn reason(&self) -> UnmetReason {
        self.reason
    }

    /// Returns the ways in which the nearest board misses the order, such as "it takes 10 moves".
    pub fn shortfalls(&self) -> &[String] {
        &self.shortfalls
    }
}

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reason {
            UnmetReason::Effort(boards) => write!(f, "none of {boards} boards met the order"),
            UnmetReason::Repeats => {
                f.write_str("every level found was one that had been made already or is excluded")
            }
            UnmetReason::Stopped(shortage) => shortage.fmt(f),
        }
    }
}

impl std::error::Error for Unmet {}
