//! Online judges' problems: levels in other symbols, each with its own format of input and output.
//!
//! Each is a [`file`], whether it is [`built_in`] or a user's.

mod answer;
mod build;
mod built_in;
mod consistency;
mod file;
mod input;
mod promises;
mod read;
mod search;
mod strict;
mod write;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

pub use answer::AnswerError;
pub use answer::{CASE, Measure, Output, ROUTE, RouteForm, Score};
pub use build::Place;
pub use file::{Limits, Noun, Text};
pub use input::{Cases, Cells, Field, Function, Input, Site};
pub use promises::{Bounds, Promises};
pub use read::Boards;
pub use search::InputError;
pub use search::{Search, Unread};
pub use write::WriteError;

use crate::level::{Legend, Settings};

/// A practice problem that is one of talchul's levels in other symbols. A clone is cheap, as it
/// shares the original's data.
///
/// ```
/// use talchul::{Problem, Solver};
///
/// let keys = Problem::named("1194").unwrap();
/// let levels = keys.read("1 5\na0dA1\n")?;
/// assert_eq!(keys.output(&levels, &mut Solver::new())?, "5\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Problem(Arc<Definition>);

/// What a problem's file says. Outside this crate it has no name and no fields.
#[derive(PartialEq, Eq)]
pub struct Definition {
    name: String,
    aliases: Vec<String>,
    pub titles: Vec<String>,
    /// What it asks, in a few words.
    pub summary: Text,
    /// A small input.
    pub example: Option<String>,
    pub legend: Legend,
    /// What the statement calls things.
    pub words: BTreeMap<Noun, Text>,
    /// Without the counts that each board has for itself.
    settings: Settings,
    pub start: Place,
    pub exit: Place,
    /// Whether a wall may stand on the start or the exit.
    pub has_walled_ends: bool,
    pub input: Input,
    /// None if a solution is a whole program.
    pub function: Option<Function>,
    pub promises: Promises,
    pub output: Output,
    /// None if the problem can be solved but not judged.
    pub limits: Option<Limits>,
    /// The text of its file.
    pub source: String,
    /// Where that is, unless it is built in.
    pub(crate) path: Option<String>,
}

#[doc(hidden)]
impl Deref for Problem {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.0
    }
}

impl Problem {
    /// Its own name.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its numbers and names on the judges.
    #[must_use]
    pub fn aliases(&self) -> &[String] {
        &self.aliases
    }

    /// The rules that its levels are played by. Where each board has its own limit, climbs or
    /// jumps, these have none.
    #[must_use]
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The text of its file, which [`Problem::from_toml`] reads.
    #[must_use]
    pub fn source(&self) -> &str {
        &self.source
    }

    /// What a command line calls it.
    pub fn argument(&self) -> &str {
        self.path.as_deref().unwrap_or(&self.name)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Problem").field(&self.name).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_freed_with_its_last_clone() {
        let problem = Problem::from_toml(Problem::named("maze").unwrap().source()).unwrap();
        let data = Arc::downgrade(&problem.0);
        let order = crate::Order::for_problem(&problem)
            .with_rows(4)
            .with_cols(4);
        drop(problem);
        assert_eq!(data.strong_count(), 1);

        let mut batch = crate::generate(&order).unwrap();
        drop(order);
        assert_eq!(batch.next().unwrap().unwrap().rows(), 4);
        drop(batch);
        assert_eq!(data.strong_count(), 0);
    }
}
