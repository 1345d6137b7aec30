//! The tables `[input]` and `[function]` of a problem file, which describe the layout of an input.
//!
//! For a whole program, each board is a header of numbers followed by rows. For a function, the
//! board is the first argument, and each line of the "header" is one more argument.

use std::time::Duration;

use serde::Deserialize;

use super::Field;
use super::header::HeaderLine;

/// The layout of a problem's input: the table `[input]`.
#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Input {
    /// The lines of numbers above the rows, or a function's arguments after the first. It is `None`
    /// only until [`Self::with_defaults`] has run.
    header: Option<Vec<HeaderLine>>,
    /// How the cells are written. It too is `None` only until [`Self::with_defaults`] has run.
    cells: Option<Cells>,
    /// How many boards an input holds.
    pub cases: Cases,
    /// The number that a header uses for the first row and the first column: 0 or 1.
    pub first_index: usize,
    /// A remark to add to the error when a board is refused because it has a second hero.
    pub(super) second_hero: Option<String>,
}

impl Input {
    /// Fills in the fields whose defaults depend on whether a solution is a `function`.
    pub(super) fn with_defaults(mut self, function: Option<&Function>) -> Self {
        if function.is_some() {
            self.header.get_or_insert_default();
            self.cells.get_or_insert(Cells::Numbers);
        } else {
            let size = HeaderLine(vec![Field::Rows, Field::Cols]);
            self.header.get_or_insert(vec![size]);
            self.cells.get_or_insert(Cells::Packed);
        }
        self
    }

    /// The lines of the header, each as a list of its fields.
    #[inline]
    pub fn header(&self) -> impl ExactSizeIterator<Item = &[Field]> {
        let lines = self.header.as_deref().unwrap_or_default();
        lines.iter().map(|HeaderLine(fields)| fields.as_slice())
    }

    /// Whether a board comes with any numbers.
    #[inline]
    pub(super) fn has_header(&self) -> bool {
        self.header().len() > 0
    }

    /// All the fields of the header, in order.
    pub(super) fn fields(&self) -> impl Iterator<Item = Field> {
        self.header().flatten().copied()
    }

    /// The fields among the limit, the climbs and the jumps that the header has.
    pub(super) fn counts(&self) -> impl Iterator<Item = Field> {
        Field::COUNTS.into_iter().filter(|&field| self.has(field))
    }

    /// Whether the header has `field`.
    pub fn has(&self, field: Field) -> bool {
        self.fields().any(|own| own == field)
    }

    /// How the cells of a board are written.
    #[inline]
    pub fn cells(&self) -> Cells {
        self.cells.unwrap_or(Cells::Packed)
    }

    /// Whether an input can hold several boards.
    #[inline]
    pub fn has_cases(&self) -> bool {
        self.cases != Cases::One
    }
}

/// How the cells of a board are written. The last three forms are for the argument of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cells {
    /// Each row is a line, with nothing between its cells: `101`.
    Packed,
    /// Each row is a line, with a space between its cells: `1 0 1`.
    Spaced,
    /// The rows are not written, because the board is all floor.
    None,
    /// A list of lists of numbers: `[[1,0],[0,1]]`.
    Numbers,
    /// A list with one string for each row: `["S.",".E"]`.
    Strings,
    /// A list of lists of characters: `[["+","."],[".","+"]]`.
    Characters,
}

/// How many boards an input holds, and how a reader knows that number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cases {
    /// An input holds exactly one board.
    #[default]
    One,
    /// The first line gives the number of boards.
    Count,
    /// The boards are followed by the first line of a header, with zero for every number.
    UntilZeros,
}

/// The function that a solution must define, if it is not a whole program: the table `[function]`.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Function {
    /// The site whose style of solution is used.
    pub site: FunctionSite,
    /// The name of the function.
    pub name: String,
    /// The names of the arguments: first the board, and then one for each line of the header.
    pub arguments: Vec<String>,
    /// The type of each argument. It follows from the table `[input]`.
    #[serde(skip)]
    pub argument_types: Vec<ArgumentType>,
    /// What the function returns. It follows from the table `[output]`.
    #[serde(skip)]
    pub returns: ReturnType,
}

/// The type of a function's value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReturnType {
    /// A whole number.
    Number,
    /// `true` or `false`.
    Boolean,
    /// Any value. The file of a grid problem does not say what its reference returns.
    #[default]
    Any,
}

impl Function {
    /// Fills in the types of the arguments: a board that is written as `cells`, and then one
    /// argument for each line of the header. `header_lengths` has the count of numbers on each.
    pub(super) fn with_argument_types(
        mut self,
        cells: Cells,
        header_lengths: impl Iterator<Item = usize>,
    ) -> Self {
        self.argument_types = vec![match cells {
            Cells::Strings => ArgumentType::Strings,
            Cells::Characters => ArgumentType::CharacterRows,
            _ => ArgumentType::NumberRows,
        }];
        for length in header_lengths {
            self.argument_types.push(if length > 1 {
                ArgumentType::Numbers
            } else {
                ArgumentType::Number
            });
        }
        self
    }
}

/// The type of one argument of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentType {
    /// A whole number.
    Number,
    /// A list of whole numbers.
    Numbers,
    /// A list of lists of whole numbers.
    NumberRows,
    /// A list of strings.
    Strings,
    /// A list of lists of characters.
    CharacterRows,
}

/// An online judge on which a solution is one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FunctionSite {
    /// The Korean site Programmers.
    Programmers,
    /// LeetCode.
    Leetcode,
}

impl FunctionSite {
    /// The name of the site, as reports show it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Programmers => "Programmers",
            Self::Leetcode => "LeetCode",
        }
    }

    /// The time limit that the site states for every test and every language, if it states one.
    pub fn stated_time(self) -> Option<Duration> {
        match self {
            Self::Programmers => Some(Duration::from_secs(10)),
            Self::Leetcode => None,
        }
    }
}
