//! Reads the input of a problem whose solution is a function.
//!
//! The input is the function's arguments, as a statement shows them: `grid = [[0,1],[1,0]], k = 2`.
//! The names and the commas between the arguments are optional. The board comes first, and the
//! readers of maps handle it. This file reads the other arguments, each of which is a number or a
//! list of numbers.

use super::header::{HeaderValues, describe_fields};
use super::{Cells, Function, Problem};
use crate::level::text::{Fault, Notes, Read, Span, list};

impl Problem {
    /// Whether the function's only argument is a list of rows. Such a board may also be given as
    /// plain lines, and is then read like the input of a whole program.
    #[inline]
    pub(super) fn accepts_plain_rows(&self) -> bool {
        self.input.cells() == Cells::Strings
            && !self.input.has_header()
            && !self.legend.is_numeric()
    }

    /// Reads the arguments that follow the board with which `text` begins.
    ///
    /// Returns their numbers, and the text after the last of them. That text is `None` if the
    /// board is the only argument.
    pub(super) fn read_arguments<'a>(
        &self,
        function: &Function,
        text: Span<'a>,
    ) -> Read<(HeaderValues, Option<Span<'a>>)> {
        let board = text.trim_start();
        let other_names = &function.arguments[1..];

        // Without brackets, other numbers could not be distinguished from the rows.
        let needs_list = !other_names.is_empty() || self.legend.is_numeric();
        if needs_list && !board.text.starts_with('[') {
            return Err(function.expected_a_list(board));
        }

        let mut values = HeaderValues::default();
        if other_names.is_empty() {
            return Ok((values, None));
        }

        let mut rest = list::after(board)?;
        for (fields, name) in self.input.header().zip(other_names) {
            rest = skip_label(rest, name);
            let argument = first_value(rest);
            let numbers = argument.text.trim_start_matches('[').trim_end_matches(']');
            if !values.read_line(fields, argument.part(numbers)) {
                let suggestion =
                    format!("it follows the board, and is {}", describe_fields(fields));
                return Err(argument.fault(format!("expected the argument `{name}`"), suggestion));
            }
            rest = rest.after(argument);
        }
        Ok((values, Some(rest)))
    }
}

impl Function {
    /// The fault for a `board` that is written as plain lines, where a list is needed.
    pub(super) fn expected_a_list(&self, board: Span<'_>) -> Fault {
        let name = &self.arguments[0];
        let suggestion = format!("write the arguments as the statement does: {name} = [...]");
        let line = board.first_line().unwrap_or(board);
        line.fault("expected a list", suggestion)
    }

    /// Removes the note which says that the name of the first argument was skipped in `text`. That
    /// name is a part of the input.
    pub(super) fn drop_note_on_first_argument(&self, text: &str, notes: &mut Notes) {
        let name = &self.arguments[0];
        notes.retain(|note| text[note.at.clone()].trim_end_matches(['=', ' ']) != name);
    }
}

/// Skips `, name =` at the start of `text`. Each of the three parts may be missing.
pub(super) fn skip_label<'a>(text: Span<'a>, name: &str) -> Span<'a> {
    let mut rest = text.trim_start();
    for optional in [",", name, "="] {
        if let Some(after) = rest.text.strip_prefix(optional) {
            rest = rest.part(after).trim_start();
        }
    }
    rest
}

/// The value at the start of `text`: a list with its brackets, or else everything up to the next
/// comma or the end of the line.
pub(super) fn first_value(text: Span<'_>) -> Span<'_> {
    let end = if text.text.starts_with('[') {
        text.text.find(']').map(|bracket| bracket + 1)
    } else {
        text.text.find([',', '\n', '\r'])
    };
    text.slice(..end.unwrap_or(text.text.len()))
}
