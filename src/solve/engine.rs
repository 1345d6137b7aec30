//! The engines, and the choice among them.

use super::reference::Reference;
use crate::base::budget::{Meter, Metered};
use crate::level::Level;
use crate::rules::Route;

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Engine {
    /// The plain search, for any level.
    #[default]
    Reference,
}

impl Engine {
    /// The engine that is likely to be the fastest for `level`.
    #[must_use]
    pub fn choose(_level: &Level) -> Self {
        Self::Reference
    }

    /// The name that reports give it.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
        }
    }
}

/// Every engine's buffers.
#[derive(Debug, Default)]
pub(super) struct Engines {
    pub(super) reference: Reference,
}

impl Engines {
    pub(super) fn run(
        &mut self,
        engine: Engine,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        match engine {
            Engine::Reference => self.reference.solve(level, meter),
        }
    }
}
