//! What every problem has, whether it is an escape or a grid problem.

use std::fmt;

use super::consistency::{Checked, require};
use super::{BilingualText, Function, StatedLimits};

/// The most characters in the name of a problem.
const LONGEST_NAME: usize = 40;

/// A problem's names and limits, and the form of its solutions.
///
/// Both kinds of problem dereference to this type, so code that builds and runs programs needs to
/// know neither of them. It is not part of the API.
#[doc(hidden)]
#[derive(PartialEq, Eq)]
pub struct ProblemInfo {
    pub(super) name: String,
    pub(super) aliases: Vec<String>,
    /// The titles that the problem has on the judges.
    #[doc(hidden)]
    pub titles: Vec<String>,
    /// What the problem asks, in a few words.
    #[doc(hidden)]
    pub summary: BilingualText,
    /// A small example of an input.
    #[doc(hidden)]
    pub example: Option<String>,
    /// The function that a solution defines, or `None` if a solution is a whole program.
    #[doc(hidden)]
    pub function: Option<Function>,
    /// The limits of time and memory. Without limits, the problem cannot be judged.
    #[doc(hidden)]
    pub limits: Option<StatedLimits>,
    /// The text of the problem's file.
    #[doc(hidden)]
    pub source: String,
    /// The path of that file, if the user gave a path on the command line and not a built-in name.
    pub(super) path: Option<String>,
}

#[doc(hidden)]
impl ProblemInfo {
    /// The name that talchul gives the problem.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The problem's numbers and names on the judges.
    pub fn aliases(&self) -> &[String] {
        &self.aliases
    }

    /// How to refer to the problem on a command line: by the path of its file, or else by its name.
    pub fn argument(&self) -> &str {
        self.path.as_deref().unwrap_or(&self.name)
    }

    pub(super) fn check_name(&self) -> Checked {
        // The name becomes a part of the names of files.
        let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        let len = self.name.chars().count();
        require!(
            (1..=LONGEST_NAME).contains(&len) && self.name.chars().all(is_plain),
            "name",
            "this cannot be a name; use 1 to {LONGEST_NAME} letters, digits, `-` and `_`"
        );
        Ok(())
    }
}

impl fmt::Display for ProblemInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
