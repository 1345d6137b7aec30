//! How a problem lays out its input.

use std::ops::Range;
use std::time::Duration;

use serde::Deserialize;

use crate::level::text::choice::suggest;
use crate::level::text::{Fault, cited};

#[derive(Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Input {
    /// The lines above the rows, or a function's arguments after the first.
    header: Option<Vec<Line>>,
    cells: Option<Cells>,
    pub cases: Cases,
    /// The number of the first row and column, where the header gives a place.
    pub first_index: usize,
    /// What to add when a board is refused for its second hero.
    pub(super) second_hero: Option<String>,
}

impl Input {
    /// Fills in the defaults, which differ for a function.
    pub(super) fn for_function(mut self, is_function: bool) -> Self {
        let size = (!is_function).then(|| Line(vec![Field::Rows, Field::Cols]));
        self.header
            .get_or_insert_with(|| size.into_iter().collect());
        self.cells.get_or_insert(if is_function {
            Cells::Numbers
        } else {
            Cells::Packed
        });
        self
    }

    #[inline]
    pub fn header(&self) -> impl ExactSizeIterator<Item = &[Field]> {
        self.header
            .as_deref()
            .unwrap_or_default()
            .iter()
            .map(|line| &line.0[..])
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = Field> {
        self.header().flatten().copied()
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields().any(|own| own == field)
    }

    #[inline]
    pub fn cells(&self) -> Cells {
        self.cells.unwrap_or(Cells::Packed)
    }

    #[inline]
    pub fn has_cases(&self) -> bool {
        self.cases != Cases::One
    }
}

/// A number in a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Rows,
    Cols,
    Side,
    Limit,
    Climbs,
    Jumps,
    StartRow,
    StartCol,
    ExitRow,
    ExitCol,
}

impl Field {
    const ALL: [(Self, &str); 10] = [
        (Self::Rows, "rows"),
        (Self::Cols, "cols"),
        (Self::Side, "side"),
        (Self::Limit, "limit"),
        (Self::Climbs, "climbs"),
        (Self::Jumps, "jumps"),
        (Self::StartRow, "start_row"),
        (Self::StartCol, "start_col"),
        (Self::ExitRow, "exit_row"),
        (Self::ExitCol, "exit_col"),
    ];
    /// Those that are settings of a level.
    pub const COUNTS: [Self; 3] = [Self::Limit, Self::Climbs, Self::Jumps];

    /// The word for it in a problem file.
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// The words for it in a sentence.
    pub(crate) fn noun(self) -> String {
        self.name().replace('_', " ").replace("col", "column")
    }
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
struct Line(Vec<Field>);

impl TryFrom<String> for Line {
    type Error = String;

    fn try_from(line: String) -> Result<Self, String> {
        let field = |word| {
            Field::ALL
                .iter()
                .find(|it| it.1 == word)
                .map(|it| it.0)
                .ok_or_else(|| {
                    format!(
                        "a header has no {}; {}",
                        cited(word),
                        suggest(word, &Field::ALL.map(|it| it.1))
                    )
                })
        };
        match line
            .split_whitespace()
            .map(field)
            .collect::<Result<Vec<_>, _>>()?
        {
            fields if fields.is_empty() => Err("an empty line in the header; remove it".into()),
            fields => Ok(Self(fields)),
        }
    }
}

/// How a row is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cells {
    Packed,
    Spaced,
    /// The board is all floor.
    None,
    // A function's first argument.
    Numbers,
    Strings,
    Characters,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cases {
    #[default]
    One,
    /// Their number comes first.
    Count,
    /// They end with a header's first line, all zeros.
    UntilZeros,
}

/// What a solution must define, where it is not a whole program.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table")]
pub struct Function {
    pub site: Site,
    pub name: String,
    /// The board's name, then one for each line of the header.
    pub arguments: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Programmers,
    Leetcode,
}

impl Site {
    pub fn name(self) -> &'static str {
        match self {
            Self::Programmers => "Programmers",
            Self::Leetcode => "LeetCode",
        }
    }

    /// The time after which the site says that it stops a test, in any language.
    pub fn stated_time(self) -> Option<Duration> {
        match self {
            Self::Programmers => Some(Duration::from_secs(10)),
            Self::Leetcode => None,
        }
    }
}

/// The numbers of one board's header.
#[derive(Clone, Debug, Default)]
pub(super) struct Values {
    numbers: [usize; Field::ALL.len()],
    /// A bit for each field that is set.
    given: u16,
    /// Where they are written, if that is known.
    pub(super) places: Vec<(Field, Range<usize>)>,
}

impl Values {
    #[inline]
    pub(super) fn get(&self, field: Field) -> Option<usize> {
        (self.given >> field as u8 & 1 == 1).then(|| self.numbers[field as usize])
    }

    #[inline]
    pub(super) fn set(&mut self, field: Field, number: usize) {
        self.numbers[field as usize] = number;
        self.given |= 1 << field as u8;
    }

    /// The rows and the columns.
    #[inline]
    pub(super) fn size(&self) -> Option<(usize, usize)> {
        let side = self.get(Field::Side);
        self.get(Field::Rows)
            .or(side)
            .zip(self.get(Field::Cols).or(side))
    }

    pub(super) fn fault(&self, field: Field, message: String, cure: String) -> Fault {
        let place = self
            .places
            .iter()
            .find(|it| it.0 == field)
            .or(self.places.first());
        Fault {
            at: place.map(|it| it.1.clone()).unwrap_or_default(),
            message,
            cure,
        }
    }
}
