//! Online judges' problems: levels in other symbols, each with its own format of input and output.

mod answer;
mod read;
mod strict;
mod table;
mod write;

use std::fmt;

pub(crate) use answer::Answer;
pub(crate) use read::Boards;
pub use write::WriteError;

use crate::level::{Cell, Legend, Settings};

/// A practice problem that is one of talchul's levels in other symbols.
///
/// ```
/// use talchul::Problem;
///
/// let keys = Problem::named("1194").unwrap();
/// let levels = keys.read("1 5\na0dA1\n")?;
/// let route = talchul::solve(&levels[0]).into_result()?;
/// assert_eq!(keys.answer(route.as_ref()), "5\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Problem {
    name: &'static str,
    aliases: &'static [&'static str],
    /// What it asks, in a few words.
    pub(crate) summary: &'static str,
    /// A small input.
    pub(crate) example: &'static str,
    pub(crate) layout: Layout,
    pub(crate) legend: Legend,
    settings: Settings,
    pub(crate) answer: Answer,
    /// The least and the most rows, and columns, that the statement allows.
    pub(crate) sides: Option<(usize, usize)>,
    pub(crate) guarantees: Guarantees,
    /// None if the problem can be solved but not judged.
    pub(crate) limits: Option<Limits>,
    /// None if the judge knows no usual solution, and so names no mistakes.
    pub(crate) model: Option<Model>,
    /// What the statement calls the water, if it has any.
    pub(crate) hazard: Option<Name>,
    /// What to add when a board is refused for its second hero.
    several_heroes: Option<&'static str>,
}

/// The judge's model of how a problem is usually solved, and got wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Model {
    Marbles,
    FallingWalls,
    Water,
    Keys,
}

/// A noun in both languages of the reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    pub(crate) en: &'static str,
    /// It must end in a consonant, to suit the particles that follow it.
    pub(crate) ko: &'static str,
}

/// What stands around the rows of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Nothing.
    Rows,
    /// A line with the number of rows, then of columns.
    Header,
    /// A count, then that many boards with a header each.
    Cases { columns_first: bool, most: Option<usize> },
}

/// What a statement promises beyond a valid level with one hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Guarantees {
    /// Walls all round.
    pub(crate) border: bool,
    pub(crate) one_exit: bool,
    pub(crate) decoys: usize,
    /// The hero is bottom left and the exit top right.
    pub(crate) corners: bool,
}

impl Guarantees {
    const NONE: Self = Self { border: false, one_exit: false, decoys: 0, corners: false };
}

/// What the judge gives a C++ program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) seconds: u32,
    pub(crate) megabytes: u32,
}

impl Problem {
    /// Every problem.
    #[must_use]
    pub fn all() -> &'static [Self] {
        &table::PROBLEMS
    }

    /// The problem with this name or alias, in any letter case.
    #[must_use]
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|problem| problem.names().any(|n| n.eq_ignore_ascii_case(name)))
    }

    /// Its own name.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its numbers and names on the judges.
    #[must_use]
    pub fn aliases(&self) -> &'static [&'static str] {
        self.aliases
    }

    /// The rules that its levels are played by.
    #[must_use]
    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// Whether the hero and the exit have no symbols, and stand in the corners unwritten.
    pub(crate) fn implies_corners(&self) -> bool {
        self.guarantees.corners && self.legend.symbol(Cell::Hero).is_none()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
