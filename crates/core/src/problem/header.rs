//! The header of a board: the lines of numbers above its rows.
//!
//! A problem file names each number with a [`Field`], as in `header = ["rows cols limit"]`. Reading
//! the header of one board gives [`HeaderValues`], which has a number for each of those fields.

use std::ops::Range;

use serde::Deserialize;

use super::{Cells, Problem};
use crate::level::Settings;
use crate::level::text::choice::suggest;
use crate::level::text::header::{Header, SizeOrder};
use crate::level::text::{Fault, Read, Span, cited, counted, row};

/// The meaning of one number in a header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// The number of rows.
    Rows,
    /// The number of columns.
    Cols,
    /// The number of rows and of columns of a square board.
    Side,
    /// The most moves that a route may have.
    Limit,
    /// How many times the hero may step onto a wall.
    Climbs,
    /// How many knight's jumps the hero may make.
    Jumps,
    /// The row in which the hero starts.
    StartRow,
    /// The column in which the hero starts.
    StartCol,
    /// The row of the exit.
    ExitRow,
    /// The column of the exit.
    ExitCol,
}

impl Field {
    const ALL: [Self; 10] = [
        Self::Rows,
        Self::Cols,
        Self::Side,
        Self::Limit,
        Self::Climbs,
        Self::Jumps,
        Self::StartRow,
        Self::StartCol,
        Self::ExitRow,
        Self::ExitCol,
    ];

    /// The *counts*, which are the fields that become [`Settings`] of a level.
    pub const COUNTS: [Self; 3] = [Self::Limit, Self::Climbs, Self::Jumps];

    /// The word for this field in a problem file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Rows => "rows",
            Self::Cols => "cols",
            Self::Side => "side",
            Self::Limit => "limit",
            Self::Climbs => "climbs",
            Self::Jumps => "jumps",
            Self::StartRow => "start_row",
            Self::StartCol => "start_col",
            Self::ExitRow => "exit_row",
            Self::ExitCol => "exit_col",
        }
    }

    /// The words for this field in an error message, such as "start column".
    pub(super) fn noun(self) -> String {
        self.name().replace('_', " ").replace("col", "column")
    }

    /// The value of this field in `settings`. The field must be one of the [`Self::COUNTS`].
    pub fn of(self, settings: Settings) -> usize {
        match self {
            Self::Climbs => settings.climbs.into(),
            Self::Jumps => settings.jumps.into(),
            _ => settings.max_moves(),
        }
    }

    /// Returns `settings` with this field set to `number`, or to the nearest value that it can
    /// have. The field must be one of the [`Self::COUNTS`].
    pub fn set_in(self, settings: Settings, number: usize) -> Settings {
        match self {
            Self::Climbs => settings.with_climbs(number.try_into().unwrap_or(u16::MAX)),
            Self::Jumps => settings.with_jumps(number.try_into().unwrap_or(u16::MAX)),
            _ => settings.with_limit(number.try_into().unwrap_or(u32::MAX).max(1)),
        }
    }
}

/// The fields of one line of a header. A problem file writes them as a string like `"rows cols"`.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct HeaderLine(pub(super) Vec<Field>);

impl TryFrom<String> for HeaderLine {
    type Error = String;

    fn try_from(line: String) -> Result<Self, String> {
        let mut fields = Vec::new();
        for word in line.split_whitespace() {
            let Some(field) = Field::ALL.into_iter().find(|field| field.name() == word) else {
                let suggestion = suggest(word, &Field::ALL.map(Field::name));
                return Err(format!("a header has no {}; {suggestion}", cited(word)));
            };
            fields.push(field);
        }

        if fields.is_empty() {
            return Err("an empty line in the header; remove it".into());
        }
        Ok(Self(fields))
    }
}

/// The numbers in the header of one board.
#[derive(Clone, Debug, Default)]
pub(super) struct HeaderValues {
    /// The number for each field, indexed by the field.
    numbers: [usize; Field::ALL.len()],
    /// A bit set of the fields that have a number.
    given: u16,
    /// The bytes of the line that each field was read from, for error messages. The fast path
    /// reports no errors, so it leaves this empty.
    lines: Vec<(Field, Range<usize>)>,
}

impl HeaderValues {
    #[inline]
    pub(super) fn get(&self, field: Field) -> Option<usize> {
        let is_given = (self.given >> field as u8) & 1 == 1;
        if is_given {
            Some(self.numbers[field as usize])
        } else {
            None
        }
    }

    #[inline]
    pub(super) fn set(&mut self, field: Field, number: usize) {
        self.numbers[field as usize] = number;
        self.given |= 1 << field as u8;
    }

    /// The numbers of rows and of columns, if the header gives them.
    #[inline]
    pub(super) fn size(&self) -> Option<(usize, usize)> {
        let side = self.get(Field::Side);
        let rows = self.get(Field::Rows).or(side)?;
        let cols = self.get(Field::Cols).or(side)?;
        Some((rows, cols))
    }

    /// Reads one number for each of the `fields` from `line`. Returns whether the line consists of
    /// exactly that many numbers.
    pub(super) fn read_line(&mut self, fields: &[Field], line: Span<'_>) -> bool {
        let mut words = row::words(line);
        for &field in fields {
            self.lines.push((field, line.range()));
            let Some((_, Some(number))) = words.next() else {
                return false;
            };
            self.set(field, number);
        }
        words.next().is_none()
    }

    /// Makes a fault that points at the line with `field`, or else at the header's first line.
    pub(super) fn fault(&self, field: Field, message: String, suggestion: String) -> Fault {
        let own_line = self.lines.iter().find(|(other, _)| *other == field);
        let line = own_line.or(self.lines.first());
        Fault {
            at: line.map(|(_, bytes)| bytes.clone()).unwrap_or_default(),
            message,
            suggestion,
        }
    }
}

impl Problem {
    /// Whether a pasted board is accepted both with and without a line that gives its size.
    ///
    /// That needs an input of one board whose header has nothing but the size. It also needs rows
    /// that cannot be mistaken for that line, as a row of digits could be.
    pub(super) fn has_optional_header(&self) -> bool {
        let input = &self.input;
        let is_size = |field| matches!(field, Field::Rows | Field::Cols);
        let has_only_size = input.header().len() <= 1 && input.fields().all(is_size);
        has_only_size
            && input.cells() != Cells::None
            && !input.has_cases()
            && !self.rows_can_look_like_numbers()
    }

    /// Whether a row could consist of nothing but numbers, as a header does.
    fn rows_can_look_like_numbers(&self) -> bool {
        let is_number = |symbol: &str| symbol.bytes().all(|byte| byte.is_ascii_digit());
        let mut symbols = self.legend.symbols.iter();
        self.legend.is_numeric()
            || (self.input.cells() == Cells::Spaced && symbols.any(|(symbol, _)| is_number(symbol)))
    }

    /// Reads the header at the start of `rest`, and moves `rest` past it. `case` is the number of
    /// the board, counted from 1.
    ///
    /// Returns the header's numbers, and the size that the rows must then have, if it gives one.
    pub(super) fn take_header<'a>(
        &self,
        rest: &mut Span<'a>,
        case: usize,
    ) -> Read<(HeaderValues, Option<Header<'a>>)> {
        let mut values = HeaderValues::default();
        if self.has_optional_header() && self.input.fields().next() != Some(Field::Cols) {
            // This is the same optional line of rows and columns that a bare map can have.
            return Ok((values, Header::take(rest)?));
        }

        let mut size_line = *rest;
        for fields in self.input.header() {
            let line = rest.first_line().unwrap_or(rest.trim_start());
            if !values.read_line(fields, line) {
                if self.has_optional_header() {
                    return Ok((HeaderValues::default(), None));
                }
                return Err(self.missing_header(line, fields, case));
            }
            if fields.contains(&Field::Rows) || fields.contains(&Field::Side) {
                size_line = line;
            }
            *rest = rest.after(line);
        }

        let Some((rows, cols)) = values.size() else {
            return Ok((values, None));
        };
        let mut size = Header::new(size_line, rows, cols, self.size_order())?;
        size.is_followed = self.input.has_cases();
        Ok((values, Some(size)))
    }

    /// The order in which the header gives the size. The header must have the size.
    fn size_order(&self) -> SizeOrder {
        for field in self.input.fields() {
            match field {
                Field::Rows => return SizeOrder::RowsFirst,
                Field::Cols => return SizeOrder::ColumnsFirst,
                _ => {}
            }
        }
        SizeOrder::Side
    }

    /// The fault for a `line` that should have had one number for each of the `fields`.
    fn missing_header(&self, line: Span<'_>, fields: &[Field], case: usize) -> Fault {
        let numbers = describe_fields(fields);
        if self.input.has_cases() {
            line.fault(
                format!("expected the header of case {case}"),
                format!("each case has a line here with {numbers}"),
            )
        } else {
            line.fault(
                "expected the header",
                format!("an input of {self} has a line here with {numbers}"),
            )
        }
    }
}

/// Describes a line of a header for an error message, as in "2 numbers: rows, then columns".
pub(super) fn describe_fields(fields: &[Field]) -> String {
    let nouns: Vec<_> = fields.iter().map(|field| field.noun()).collect();
    let count = counted(fields.len(), "number");
    format!("{count}: {}", nouns.join(", then "))
}
