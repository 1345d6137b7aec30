//! The practice problems of online judges.
//!
//! There are two kinds of problem, and [`AnyProblem`] is either. A [`GridProblem`] asks a question
//! about a plain grid, and the module `grid` has all of its code. The rest of this page is about an
//! *escape*, which is a [`Problem`]. [`ProblemInfo`] holds what the two kinds have in common.
//!
//! An escape is data, not code. It is one of talchul's games with its own symbols, its own
//! layout of the input and its own form of the answer. A TOML file describes all of that, and no
//! problem has a reader or a solver of its own. The built-in problems and the users' problems have
//! the same kind of file, which `docs/problem-files.md` describes.
//!
//! # From a file to a [`Problem`]
//!
//! 1. `file` parses the TOML and deserializes it. Most tables of the file become one
//!    type each: `[input]` becomes [`Input`], `[promises]` becomes [`Promises`], and `[output]`
//!    becomes [`Output`]. `[symbols]` becomes a [`Legend`].
//! 2. `consistency` checks that the fields agree with each other. For example, a hero must be
//!    placed in exactly one way. All other code relies on these checks, and does not repeat them.
//! 3. The result is a [`Definition`]. A `Problem` is a shared pointer to one.
//!
//! `built_in` embeds the files of the built-in problems, and finds them by name.
//!
//! # From an input to levels
//!
//! `read` has the entry points. An input holds one board or several, and `boards` goes through
//! them. For each board it takes these steps:
//!
//! 1. Read the numbers that come with the board. They are in a `header` above the rows, or they
//!    are the other `arguments` of a function.
//! 2. Read the rows into a map, using the problem's legend. The tolerant readers in `level::text`
//!    do this. If the board is perfectly tidy, `fast_path` does steps 1 and 2 instead.
//! 3. `build` a level from the map. This adds what the rows do not show, such as a start in the
//!    top left corner, or a limit from the header.
//! 4. If the reading is `strict`, `write` the level back and compare the two texts.
//!    Also look for a `breach` of the statement's `promises`.
//! 5. Run a `search` if the problem needs one in order to complete or check the level.
//!
//! # From levels to an answer
//!
//! The levels are ordinary, so the ordinary solver finds a shortest route for each. `answer`
//! turns the route into a [`Score`], which is the number that the problem asks for. It then fills
//! that number into a template of [`Output`].
//!
//! # From a board to an input
//!
//! The generator and the judge go in the other direction. `sizes` tells them which sizes the
//! statement allows, `fit` turns a board that they made into a level of the problem, and
//! `write` lays that level out as an input.
//!
//! # Adding a built-in problem
//!
//! 1. Write its file in `crates/core/problems`, and list it in `built_in.rs`.
//! 2. List it under an idea in `crates/report/src/problems.rs`.
//! 3. Add it to the tables in `docs/problems.md`. A test compares those with the file.

mod answer;
mod any;
mod arguments;
mod boards;
mod breach;
mod build;
mod built_in;
mod consistency;
mod fast_path;
mod file;
mod fit;
pub mod grid;
mod header;
mod info;
mod input;
mod limits;
mod place;
mod promises;
mod read;
mod search;
mod sizes;
mod strict;
mod words;
mod write;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

pub use answer::{AnswerError, CASE, Measure, Output, ROUTE, RouteForm, Score};
pub use any::AnyProblem;
pub use boards::Boards;
pub use breach::Breach;
pub use grid::{GridError, GridProblem};
pub use header::Field;
pub use info::ProblemInfo;
pub use input::{ArgumentType, Cases, Cells, Function, FunctionSite, Input, ReturnType};
pub use limits::StatedLimits;
pub use place::Place;
pub use promises::{Bounds, Promises};
pub use search::{InputError, ReadFailure, SearchBudget};
pub use words::{BilingualText, Noun};
pub use write::WriteError;

use crate::level::{Cell, Features, Legend, Letter, Settings};

/// A practice problem of an online judge, such as Baekjoon or LeetCode.
///
/// A problem follows talchul's rules, but it has its own symbols, layout of the input and form of
/// the answer. It can [read](Self::read) an input into [`Level`](crate::Level)s,
/// [write](Self::write) levels as an input, and give the [output](Self::output) that the judge
/// expects.
///
/// Get a built-in problem with [`Problem::named`], or read a problem file of your own with
/// [`Problem::from_toml`]. Cloning a problem is cheap, because the clones share their data.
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

/// The checked contents of a problem file.
///
/// A [`Problem`] dereferences to this type, so the other crates of the workspace can read its
/// fields. They are not part of the API. Each is hidden, so that editors do not offer it to users.
#[doc(hidden)]
#[derive(PartialEq, Eq)]
pub struct Definition {
    info: ProblemInfo,
    /// The symbol for each kind of cell.
    #[doc(hidden)]
    pub legend: Legend,
    /// The statement's own words for things, such as "fire" for water.
    #[doc(hidden)]
    pub words: BTreeMap<Noun, BilingualText>,
    /// The settings that all the boards share. They lack the limit, the climbs or the jumps if each
    /// board's header gives that number.
    settings: Settings,
    /// Where the hero starts.
    #[doc(hidden)]
    pub start: Place,
    /// Where the exit is.
    #[doc(hidden)]
    pub exit: Place,
    /// Whether a wall may stand on the start or the exit.
    #[doc(hidden)]
    pub has_walled_ends: bool,
    /// The layout of the input.
    #[doc(hidden)]
    pub input: Input,
    /// What the statement guarantees about every input.
    #[doc(hidden)]
    pub promises: Promises,
    /// The form of the answer.
    #[doc(hidden)]
    pub output: Output,
}

#[doc(hidden)]
impl Deref for Definition {
    type Target = ProblemInfo;

    fn deref(&self) -> &ProblemInfo {
        &self.info
    }
}

#[doc(hidden)]
impl Deref for Problem {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        &self.0
    }
}

impl Problem {
    /// The name that talchul gives the problem, such as `maze`.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The problem's other names. These are its numbers and names on the judges, such as `2178`.
    #[must_use]
    pub fn aliases(&self) -> &[String] {
        &self.aliases
    }

    /// The settings that all the levels of the problem share.
    ///
    /// In some problems, each board has its own limit, or its own number of climbs or jumps. These
    /// settings then have none. The levels that [`Problem::read`] returns do have them.
    #[must_use]
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// The text of the problem's file. To make a variant of the problem, change this text and give
    /// it to [`Problem::from_toml`].
    #[must_use]
    pub fn source(&self) -> &str {
        &self.source
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Problem {
    /// The problem's settings, with 1 for the limit, the climbs or the jumps if that number differs
    /// from board to board. So the result has every feature that the settings of any board can
    /// have.
    pub fn widest_settings(&self) -> Settings {
        let mut settings = self.settings;
        if self.input.has(Field::Limit) {
            settings.limit.get_or_insert(1);
        }
        if self.input.has(Field::Climbs) || self.asks_for_climbs() {
            settings.climbs = settings.climbs.max(1);
        }
        if self.input.has(Field::Jumps) {
            settings.jumps = settings.jumps.max(1);
        }
        settings
    }

    /// Every feature that a board of the problem can have.
    pub fn features(&self) -> Features {
        let mut features = self.widest_settings().features();
        for (cell, feature) in [
            (Cell::Key(Letter::FIRST), Features::KEYS),
            (Cell::Water, Features::WATER),
            (Cell::Block, Features::BLOCKS),
            (Cell::Decoy, Features::DECOYS),
        ] {
            if self.legend.has(cell) {
                features |= feature;
            }
        }
        features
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
