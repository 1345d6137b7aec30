//! Why a level of an order was not made.

use std::fmt;

use crate::base::budget::Shortage;
use crate::level::Level;

/// The generator gave up on a level. That is no proof that none meets the order.
///
/// ```
/// let order = talchul::Order::new().with_decoys(1).with_moves(90..=99).with_effort(50);
/// let unmet = talchul::generate(&order)?.next().unwrap().unwrap_err();
/// assert!(unmet.nearest().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unmet {
    pub cause: UnmetReason,
    pub(super) nearest: Option<Box<Level>>,
    /// How the nearest level falls short.
    pub shortfalls: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnmetReason {
    /// So many boards were tried.
    Effort(usize),
    Repeats,
    Stopped(Shortage),
}

impl Unmet {
    /// The board that came nearest to the order, unless that was too large to look at again.
    #[must_use]
    pub fn nearest(&self) -> Option<&Level> {
        self.nearest.as_deref()
    }

    /// What ran short, if it was not the effort.
    #[must_use]
    pub fn shortage(&self) -> Option<Shortage> {
        if let UnmetReason::Stopped(shortage) = self.cause {
            Some(shortage)
        } else {
            None
        }
    }
}

impl From<UnmetReason> for Unmet {
    fn from(cause: UnmetReason) -> Self {
        Self {
            cause,
            nearest: None,
            shortfalls: Vec::new(),
        }
    }
}

impl fmt::Display for Unmet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause {
            UnmetReason::Effort(boards) => write!(f, "none of {boards} boards met the order"),
            UnmetReason::Repeats => {
                f.write_str("every level found was one that had been made already or is excluded")
            }
            UnmetReason::Stopped(shortage) => shortage.fmt(f),
        }
    }
}

impl std::error::Error for Unmet {}
