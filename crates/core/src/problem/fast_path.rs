//! The fast path for reading a *clean* board, which is one that is laid out exactly as in an online
//! judge's input.
//!
//! Reading can take longer than solving, so a clean board is scanned as bytes in one pass. The fast
//! path never explains an error. If it meets anything unusual, it returns `None`, and the tolerant
//! reader (the slower one, which accepts untidy text) starts again at the same place. Both give the
//! same level for any board that the fast path accepts.

use super::header::HeaderValues;
use super::{Cells, Problem};
use crate::level::Level;
use crate::level::scan::{scan, scan_spaced};
use crate::level::text::{Read, Span, Symbols};

/// The most digits of a number in a clean header. A longer number is left to the tolerant reader,
/// so nothing can overflow here.
const MAX_DIGITS: usize = 5;

impl Problem {
    /// Reads a clean board with its header from the start of `text`, and moves `text` past it.
    /// Returns `None` if the board is not clean or not valid. `text` may then have moved.
    #[inline]
    pub(super) fn take_clean(&self, text: &mut &[u8]) -> Option<Level> {
        let cells = self.input.cells();
        if !matches!(cells, Cells::Packed | Cells::Spaced) && !self.accepts_plain_rows() {
            return None;
        }

        let mut values = HeaderValues::default();
        for line in self.input.header() {
            for (index, &field) in line.iter().enumerate() {
                let terminator = if index + 1 == line.len() { b'\n' } else { b' ' };
                values.set(field, take_number(text, terminator)?);
            }
        }

        let (map, rest) = if cells == Cells::Spaced {
            scan_spaced(text, &self.legend, values.size()?)?
        } else {
            scan(text, &self.legend, values.size())?
        };
        *text = rest;
        self.build(map, &values).ok()
    }

    /// Fails if the first or the last row of a clean `board` could be a word, such as a title.
    ///
    /// This can happen only if letters are keys and doors, and no header fixes the number of rows.
    #[inline]
    pub(super) fn check_no_row_is_a_word(&self, board: Span<'_>) -> Read<()> {
        if self.input.has_header() || self.legend.letters == 0 {
            return Ok(());
        }
        Symbols::Fixed(&self.legend).check_ends(board)
    }
}

/// Reads a number and the `terminator` after it from the start of `text`, and moves `text` past
/// them. If the terminator is a line feed, a carriage return may come before it.
#[inline]
fn take_number(text: &mut &[u8], terminator: u8) -> Option<usize> {
    let mut first_bytes = text.iter().take(MAX_DIGITS + 1);
    let len = first_bytes.position(|byte| !byte.is_ascii_digit())?;
    let (digits, mut rest) = text.split_at(len);
    if terminator == b'\n' {
        rest = rest.strip_prefix(b"\r").unwrap_or(rest);
    }
    *text = rest.strip_prefix(&[terminator])?;

    let mut number = 0;
    for digit in digits {
        number = number * 10 + usize::from(digit - b'0');
    }
    Some(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clean_board_takes_the_fast_path() {
        let tall = format!("123 2\nSD\n{}", "..\n".repeat(122));
        for (name, board, next_board) in [
            ("flood", tall.as_str(), ""),
            ("building", "2 1\r\n@.\r\n", "1 1\r\n@\r\n"),
            ("vault", "@a\n", ""),
        ] {
            let problem = Problem::named(name).unwrap();
            let text = [board, next_board].concat();
            let mut rest = text.as_bytes();
            assert!(problem.take_clean(&mut rest).is_some(), "{name}");
            assert_eq!(rest, next_board.as_bytes());
        }
    }
}
