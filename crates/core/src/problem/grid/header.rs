//! Reads the numbers that come with a grid: the lines above it, or a function's other arguments.

use std::collections::BTreeMap;

use super::{GridProblem, ParameterKind};
use crate::grid::Size;
use crate::level::text::{Fault, Read, Span, counted, is_blank, row};
use crate::problem::arguments::{first_value, skip_label};
use crate::problem::{Cells, Function};

/// The numbers in the header of one case, each with the text that it was read from.
#[derive(Default)]
pub(super) struct GridHeader<'a> {
    numbers: BTreeMap<String, (i32, Span<'a>)>,
    /// The line that gives the size, for errors to point at.
    pub(super) size_line: Option<Span<'a>>,
}

impl<'a> GridHeader<'a> {
    /// Reads one number for each of the `words` from `line`. Returns whether the line consists of
    /// exactly that many numbers.
    fn read_line(&mut self, words: &[&str], line: Span<'a>) -> bool {
        let mut written = row::words(line);
        for &word in words {
            let Some((text, _)) = written.next() else {
                return false;
            };
            let Ok(number) = text.text.trim_matches(is_blank).parse() else {
                return false;
            };
            self.numbers.insert(word.into(), (number, text));
        }
        if words.contains(&"rows") || words.contains(&"side") {
            self.size_line = Some(line);
        }
        written.next().is_none()
    }

    /// The number for `word`, which must be `least` or more, if the header has that word.
    pub(super) fn amount(&self, word: &str, least: usize) -> Read<Option<usize>> {
        let Some(&(number, text)) = self.numbers.get(word) else {
            return Ok(None);
        };
        match usize::try_from(number) {
            Ok(amount) if amount >= least => Ok(Some(amount)),
            _ => Err(text.fault(
                format!("the header gives {number} for `{word}`"),
                format!("write {least} or more"),
            )),
        }
    }
}

impl GridProblem {
    /// Reads the header of case `number` from the start of `rest`, and moves `rest` past it.
    pub(super) fn take_header<'a>(
        &self,
        rest: &mut Span<'a>,
        number: usize,
    ) -> Read<GridHeader<'a>> {
        let mut header = GridHeader::default();
        for words in self.input.header() {
            let line = rest.first_line().unwrap_or(rest.trim_start());
            if header.read_line(&words, line) {
                *rest = rest.after(line);
            } else if self.can_do_without_header() && !line.text.contains(char::is_numeric) {
                return Ok(GridHeader::default());
            } else {
                return Err(self.missing_header(line, &words, number));
            }
        }
        Ok(header)
    }

    /// Whether a pasted grid is accepted without its header. The header must have nothing but the
    /// size of one flat grid, and no row may look like a header.
    fn can_do_without_header(&self) -> bool {
        let input = &self.input;
        input.header().len() == 1
            && input
                .words()
                .all(|word| matches!(word, "rows" | "cols" | "side"))
            && input.cells().rows() != Cells::None
            && !input.has_cases()
            && !self.values.are_numbers()
    }

    /// The fault for a `line` that should have had one number for each of the `words`.
    fn missing_header(&self, line: Span<'_>, words: &[&str], number: usize) -> Fault {
        let numbers = describe(words);
        if self.input.has_cases() {
            line.fault(
                format!("expected the header of case {number}"),
                format!("each case has a line here with {numbers}"),
            )
        } else {
            line.fault(
                "expected the header",
                format!("an input of {self} has a line here with {numbers}"),
            )
        }
    }

    /// Reads the arguments of `function` that follow the grid, and moves `rest` past them.
    pub(super) fn take_arguments<'a>(
        &self,
        function: &Function,
        rest: &mut Span<'a>,
    ) -> Read<GridHeader<'a>> {
        let mut header = GridHeader::default();
        for (words, name) in self.input.header().zip(&function.arguments[1..]) {
            *rest = skip_label(*rest, name);
            let argument = first_value(*rest);
            let numbers = argument.text.trim_start_matches('[').trim_end_matches(']');
            if !header.read_line(&words, argument.part(numbers)) {
                let suggestion = format!("it follows the grid, and is {}", describe(&words));
                return Err(argument.fault(format!("expected the argument `{name}`"), suggestion));
            }
            *rest = rest.after(argument);
        }
        Ok(header)
    }

    /// The size that `header` gives, if it gives one.
    pub(super) fn size_in(&self, header: &GridHeader<'_>) -> Read<Option<Size>> {
        let square_side = header.amount("side", 1)?;
        let rows = header.amount("rows", 1)?.or(square_side);
        let cols = header.amount("cols", 1)?.or(square_side);
        let floors = header.amount("floors", 1)?.unwrap_or(1);
        let (Some(rows), Some(cols), Some(line)) = (rows, cols, header.size_line) else {
            return Ok(None);
        };

        let size = Size { floors, rows, cols };
        if size.area() > self.most_cells() {
            return Err(self.too_large(line));
        }
        Ok(Some(size))
    }

    /// The fault for a grid that has more cells than the problem can answer.
    pub(super) fn too_large(&self, at: Span<'_>) -> Fault {
        let suggestion = format!("a grid of {self} has at most {} cells", self.most_cells());
        at.fault("the grid is too large", suggestion)
    }

    /// The value of each parameter in the `header` of a grid of this `size`.
    pub(super) fn parameters_in(
        &self,
        header: &GridHeader<'_>,
        size: Size,
    ) -> Read<BTreeMap<String, i32>> {
        let mut parameters = BTreeMap::new();
        for parameter in &self.parameters {
            let (number, text) = header.numbers[&parameter.name];
            let value = match parameter.kind {
                ParameterKind::Number(_) => number,
                ParameterKind::Row => self.coordinate(number, size.rows, "row", text)?,
                ParameterKind::Column => self.coordinate(number, size.cols, "column", text)?,
            };
            parameters.insert(parameter.name.clone(), value);
        }
        Ok(parameters)
    }

    /// Converts the `number` of a row or a column so that it counts from 0. It must be one of the
    /// first `len` numbers.
    fn coordinate(&self, number: i32, len: usize, noun: &str, text: Span<'_>) -> Read<i32> {
        let index = number.saturating_sub(i32::from(self.input.first_index == 1));
        if usize::try_from(index).is_ok_and(|index| index < len) {
            return Ok(index);
        }
        Err(self.off_the_grid(noun, len, text))
    }

    /// The fault for a row or a column, written at `text`, that is not among the first `len`.
    pub(super) fn off_the_grid(&self, noun: &str, len: usize, text: Span<'_>) -> Fault {
        let first = self.input.first_index;
        let last = first + len - 1;
        text.fault(
            format!("the grid has no {noun} with this number"),
            format!("it counts from {first}, so write {first} to {last}"),
        )
    }
}

/// Describes a line of a header for an error message, as in "2 numbers: rows, then cols".
fn describe(words: &[&str]) -> String {
    let count = counted(words.len(), "number");
    format!("{count}: {}", words.join(", then "))
}
