//! Collects the rows of a map, and then builds the level or explains why they do not make one.
//!
//! Every slow reader ends here. [`Rows::push`] reduces each row to one byte for each cell, so the
//! collected bytes are clean input for the scanner. The original lines are kept too, so that an
//! error about a cell can point at the place where that cell is written.

use super::header::Header;
use super::{Fault, Read, Span, counted, line_ends, row};
use crate::level::scan::scan_rows;
use crate::level::{
    Cell, Legend, Letter, Level, LevelError, MAX_CELLS, MAX_PIECES, MAX_SIDE, Map, Pos,
};

/// A function that makes a level of a map.
///
/// The readers of rows do not know the settings, or the extra rules of a problem. Their caller
/// supplies those in this function.
pub(crate) trait Build: FnOnce(Map) -> Result<Level, BadMap> {}
impl<F: FnOnce(Map) -> Result<Level, BadMap>> Build for F {}

/// The reason why a [`Build`] function rejects a map.
#[derive(Debug)]
pub(crate) enum BadMap {
    /// The map does not suit the settings.
    Invalid(LevelError),
    /// A problem does not allow what is in the cell `at`.
    Refused {
        at: Pos,
        message: String,
        suggestion: String,
    },
    /// The map contradicts something outside it, such as a header. The fault points at that text.
    Elsewhere(Fault),
}

impl From<LevelError> for BadMap {
    fn from(error: LevelError) -> Self {
        Self::Invalid(error)
    }
}

/// The rows of one map that have been read so far.
pub(super) struct Rows<'a> {
    /// Where the map should begin. An error points here if there is no row to point at.
    start: Span<'a>,
    legend: &'a Legend,
    /// The text of each row.
    lines: Vec<Span<'a>>,
    /// The number of cells in each row.
    widths: Vec<usize>,
    /// The legend's code for each cell of all the rows, with nothing between the rows.
    codes: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(start: Span<'a>, legend: &'a Legend) -> Self {
        Self {
            start,
            legend,
            lines: Vec::new(),
            widths: Vec::new(),
            codes: Vec::new(),
        }
    }

    /// Returns the text of each row.
    pub(super) fn lines(&self) -> &[Span<'a>] {
        &self.lines
    }

    /// Returns the number of cells in the last row, if there is a row.
    pub(super) fn last_width(&self) -> Option<usize> {
        self.widths.last().copied()
    }

    /// Reads the trimmed `line` as the next row.
    pub(super) fn push(&mut self, line: Span<'a>) -> Read<()> {
        if self.lines.len() == MAX_SIDE {
            return Err(too_many_rows(line));
        }

        // A map may take hundreds of megabytes here, so running out of memory is a normal error.
        let max_width = line.text.len().min(MAX_SIDE);
        if self.codes.try_reserve(max_width).is_err() {
            return Err(line.fault(
                "the system has no memory left to tidy this map in",
                "free some, or write the rows with nothing between or around them",
            ));
        }

        let row_start = self.codes.len();
        row::read(line, self.legend, &mut self.codes)?;
        if self.codes.len() > MAX_CELLS {
            return Err(too_many_cells(line));
        }

        self.lines.push(line);
        self.widths.push(self.codes.len() - row_start);
        Ok(())
    }

    /// Reads each of the trimmed `lines` as a row, and stops at the first error.
    pub(super) fn push_all(&mut self, lines: impl Iterator<Item = Span<'a>>) -> Read<()> {
        for line in lines {
            self.push(line)?;
        }
        Ok(())
    }

    /// Checks that the rows form a rectangle that agrees with the `header`, and builds the level.
    pub(super) fn finish(&self, header: Option<Header<'_>>, build: impl Build) -> Read<Level> {
        let rows = self.lines.len();
        let cols = self.common_width(header)?;
        if let Some(header) = header {
            header.check(rows, cols)?;
        }

        let Some(map) = scan_rows(&self.codes, self.legend, rows, cols, cols) else {
            return Err(self.explain(&self.why_scan_failed(cols)));
        };
        build(map).map_err(|error| match error {
            BadMap::Invalid(error) => self.explain(&error),
            BadMap::Refused {
                at,
                message,
                suggestion,
            } => self.span_of_cell(at).fault(message, suggestion),
            BadMap::Elsewhere(fault) => fault,
        })
    }

    /// Returns the width that all the rows have.
    ///
    /// If they differ, the error must name one row as wrong. The header decides which width is
    /// right, if some row agrees with it. Otherwise the more common of the first two different
    /// widths is right.
    fn common_width(&self, header: Option<Header<'_>>) -> Read<usize> {
        let first_width = self.widths.first().copied().unwrap_or(0);
        let Some(&other_width) = self.widths.iter().find(|&&width| width != first_width) else {
            return Ok(first_width);
        };

        let rows_with = |wanted| self.widths.iter().filter(|&&width| width == wanted).count();
        let (expected, evidence) = match header {
            Some(header) if rows_with(header.cols) > 0 => (header.cols, "the header says"),
            _ if rows_with(other_width) > rows_with(first_width) => {
                (other_width, "the rows below have")
            }
            _ => (first_width, "the first row has"),
        };

        let wrong_row = self
            .widths
            .iter()
            .position(|&width| width != expected)
            .unwrap_or(0);
        let line = self.lines[wrong_row];
        let width = self.widths[wrong_row];

        let message = format!(
            "this row has {}, but {evidence} {expected}",
            counted(width, "cell")
        );
        let may_be_title =
            wrong_row == 0 && header.is_none() && line.text.chars().all(char::is_alphabetic);
        let suggestion = if may_be_title {
            "a line of nothing but symbols is a row: if this is a title, remove it".into()
        } else {
            self.suggestion_for_width(line, width, expected)
        };

        // Point at the extra cells, or at the place where cells are missing.
        let at = match row::cells(line, self.legend).nth(expected) {
            Some(first_extra) => line.starting_at(first_extra),
            None => line.end(),
        };
        Err(at.fault(message, suggestion))
    }

    /// Suggests how to fix the row `line`, which has `width` cells and should have `expected`.
    fn suggestion_for_width(&self, line: Span<'_>, width: usize, expected: usize) -> String {
        if width > expected {
            let extra = counted(width - expected, "cell");
            format!("a map is a rectangle: remove {extra}")
        } else if line.text.contains(' ') && !self.legend.is_numeric() {
            // `# #` has been read as two cells with a separator, but three cells were meant.
            let floor = self.legend.floor();
            format!("a space is never floor: write `{floor}` for floor")
        } else {
            let missing = counted(expected - width, "cell");
            format!("a map is a rectangle: add {missing}")
        }
    }

    /// Finds out why the scanner refused rows that are each valid. Either they hold too many
    /// pieces, or there are no cells at all.
    fn why_scan_failed(&self, cols: usize) -> LevelError {
        let is_piece = |code| matches!(self.legend.cell(code), Some(Cell::Hero | Cell::Decoy));
        let mut piece_indices = (0..self.codes.len()).filter(|&index| is_piece(self.codes[index]));
        match piece_indices.nth(MAX_PIECES) {
            Some(index) => LevelError::TooManyPieces {
                at: Pos::new(index / cols, index % cols),
            },
            None => LevelError::Empty,
        }
    }

    /// Returns the text of the cell at `pos`. If no such cell is written, it points at the map.
    fn span_of_cell(&self, pos: Pos) -> Span<'a> {
        if let Some(&line) = self.lines.get(pos.row())
            && let Some(cell) = row::cells(line, self.legend).nth(pos.col())
        {
            return cell;
        }
        self.span_of_map()
    }

    /// Returns the text to point at for an error about the whole map, which is its first row.
    fn span_of_map(&self) -> Span<'a> {
        self.lines.first().copied().unwrap_or(self.start)
    }

    /// Returns whether the rows are a level, whose settings the user can change. In a problem's
    /// input the rules are fixed, so only the board can be corrected.
    fn can_change_settings(&self) -> bool {
        self.legend == Legend::LEVEL
    }

    /// Turns a validation error into a fault, which has a place in the text and a suggestion.
    fn explain(&self, error: &LevelError) -> Fault {
        let at = match error.pos() {
            Some(pos) => self.span_of_cell(pos),
            None => self.span_of_map(),
        };

        match error {
            // A problem that puts the hero and the exit in two corners has no room for them.
            LevelError::Empty if !self.lines.is_empty() => at.fault(
                "the board has one cell",
                "the hero and the exit need one each",
            ),
            // The usual message mentions the motion, which a problem does not let the user set.
            LevelError::SecondHero { .. } if !self.can_change_settings() => {
                at.fault("a second hero", self.suggestion_for(error))
            }
            _ => at.fault(error.to_string(), self.suggestion_for(error)),
        }
    }

    /// Suggests how to fix `error`, in the symbols of the legend.
    fn suggestion_for(&self, error: &LevelError) -> String {
        let symbol = |cell| self.legend.symbol(cell).unwrap_or("?");
        let hero = symbol(Cell::Hero);
        let is_level = self.can_change_settings();

        match error {
            LevelError::NoHero if is_level => {
                "mark where it starts with `@`; letters are keys and doors".into()
            }
            LevelError::NoHero => format!("mark where it starts with `{hero}`"),
            LevelError::SecondHero { .. } if is_level => {
                "keep one `@`, or set motion to tilt".into()
            }
            LevelError::SecondHero { .. } | LevelError::SecondHeroToStop { .. } => {
                format!("keep one `{hero}`")
            }
            LevelError::DecoyWithoutTilt { .. } => "remove it, or set motion to tilt".into(),
            LevelError::TooManyPieces { .. } => "remove some".into(),
            LevelError::NoExit if is_level => {
                "mark one with `>` (letters are keys and doors), or set goal to edge or keys".into()
            }
            LevelError::NoExit => format!("mark one with `{}`", symbol(Cell::Exit)),
            LevelError::UnusedExit { .. } => "remove it, or set goal to exit".into(),
            LevelError::NoKey => format!("add one, such as `{}`", symbol(Cell::Key(Letter::FIRST))),
            LevelError::TiltWithoutExit { .. } => "change the motion or the goal".into(),
            LevelError::Conflict { other, .. } => {
                format!("change the motion, or leave out {other}")
            }
            LevelError::NotInFlood { other, .. } => format!("leave out the {other}"),
            LevelError::ZeroLimit => "raise it, or leave it out".into(),
            // Rows can put a block on a piece only if a problem starts its hero in a corner.
            LevelError::BlockOnPiece { .. } => {
                let floor = self.legend.floor();
                format!("the hero starts in this corner: write `{floor}`")
            }
            _ => "write a row of symbols for each row of the map".into(),
        }
    }
}

/// Returns the first of the `rows` of `board` that follows a blank line.
///
/// If there is a blank line between every two rows, the text is just double-spaced, and the result
/// is `None`.
pub(super) fn row_after_blank_line<'a>(rows: &[Span<'a>], board: Span<'_>) -> Option<Span<'a>> {
    let has_blank_line = |pair: &[Span<'_>]| {
        let between = board.after(pair[0]).before(pair[1]);
        line_ends(between.text.as_bytes()).nth(1).is_some()
    };
    if rows.windows(2).all(has_blank_line) {
        return None;
    }

    let pair = rows.windows(2).find(|pair| has_blank_line(pair))?;
    Some(pair[1])
}

/// Fails if a blank line splits the `rows` of a bare `board`, because it may separate two boards.
pub(crate) fn check_no_second_board(rows: &[Span<'_>], board: Span<'_>) -> Read<()> {
    let Some(row) = row_after_blank_line(rows, board) else {
        return Ok(());
    };
    Err(row.fault(
        "this row follows a blank line, so it may begin a second board",
        "give each board its own file; if this is one board, remove the blank line",
    ))
}

pub(super) fn too_many_rows(at: Span<'_>) -> Fault {
    let message = format!("the map has more than {MAX_SIDE} rows");
    at.fault(message, "no side of a map may be longer")
}

pub(super) fn too_many_cells(at: Span<'_>) -> Fault {
    let message = format!("the map has more than {MAX_CELLS} cells");
    at.fault(message, "no map may be larger")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_may_fill_the_largest_map_and_no_more() {
        let line = Span::whole("..");
        let mut rows = Rows::new(line, Legend::LEVEL);
        rows.codes = vec![0; MAX_CELLS - 2];
        assert_eq!(rows.push(line), Ok(()));

        let error = rows.push(line).unwrap_err().locate("..");
        assert!(error.message().contains("more than"));
    }
}
