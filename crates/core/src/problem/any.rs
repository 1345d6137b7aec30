//! A problem of either kind, for the frontends and the judge, which accept both.

use std::fmt;
use std::ops::Deref;

use super::{GridProblem, Problem, ProblemInfo};

/// An escape or a grid problem. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyProblem {
    /// A problem whose boards are levels.
    Escape(Problem),
    /// A problem whose boards are plain grids.
    Grid(GridProblem),
}

impl AnyProblem {
    /// The name of the problem's kind, as reports give it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Escape(_) => "escape",
            Self::Grid(_) => "grid",
        }
    }

    /// The problem, if it is an escape.
    pub fn as_escape(&self) -> Option<&Problem> {
        match self {
            Self::Escape(problem) => Some(problem),
            Self::Grid(_) => None,
        }
    }

    /// The problem, if it is a grid problem.
    pub fn as_grid(&self) -> Option<&GridProblem> {
        match self {
            Self::Escape(_) => None,
            Self::Grid(problem) => Some(problem),
        }
    }
}

impl Deref for AnyProblem {
    type Target = ProblemInfo;

    fn deref(&self) -> &ProblemInfo {
        match self {
            Self::Escape(problem) => problem,
            Self::Grid(problem) => problem,
        }
    }
}

impl fmt::Display for AnyProblem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
