//! Collects the rows of a map one by one, and builds the level or explains why there is none.

use super::header::Header;
use super::{Fault, Read, Span, counted, line_ends, row};
use crate::level::scan::scan_rows;
use crate::level::{
    Cell, Legend, Letter, Level, LevelError, MAX_CELLS, MAX_PIECES, MAX_SIDE, Map, Pos,
};

/// Turns a map into a level, by the rules in force.
pub(crate) trait Build: FnOnce(Map) -> Result<Level, BadMap> {}
impl<F: FnOnce(Map) -> Result<Level, BadMap>> Build for F {}

/// Why a map makes no level.
#[derive(Debug)]
pub(crate) enum BadMap {
    Invalid(LevelError),
    /// A problem does not allow what is in this cell.
    Refused {
        at: Pos,
        message: String,
        cure: String,
    },
    /// It does not agree with what is written outside it.
    Elsewhere(Fault),
}

impl From<LevelError> for BadMap {
    fn from(error: LevelError) -> Self {
        Self::Invalid(error)
    }
}

pub(super) struct Rows<'a> {
    /// What to point at for a fault of the whole, while there is no row.
    place: Span<'a>,
    legend: &'a Legend,
    lines: Vec<Span<'a>>,
    widths: Vec<usize>,
    /// Of all the rows, with nothing between them.
    symbols: Vec<u8>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(place: Span<'a>, legend: &'a Legend) -> Self {
        Self {
            place,
            legend,
            lines: Vec::new(),
            widths: Vec::new(),
            symbols: Vec::new(),
        }
    }

    pub(super) fn lines(&self) -> &[Span<'a>] {
        &self.lines
    }

    pub(super) fn last_width(&self) -> Option<usize> {
        self.widths.last().copied()
    }

    pub(super) fn push(&mut self, line: Span<'a>) -> Read<()> {
        let before = self.symbols.len();
        if self.lines.len() == MAX_SIDE {
            return Err(too_many_rows(line));
        }
        if self
            .symbols
            .try_reserve(line.text.len().min(MAX_SIDE))
            .is_err()
        {
            let cure = "free some, or write the rows with nothing between or around them";
            return Err(line.fault("the system has no memory left to tidy this map in", cure));
        }
        row::read(line, self.legend, &mut self.symbols)?;
        if self.symbols.len() > MAX_CELLS {
            let message = format!("the map has more than {MAX_CELLS} cells");
            return Err(line.fault(message, "no map may be larger"));
        }
        self.lines.push(line);
        self.widths.push(self.symbols.len() - before);
        Ok(())
    }

    pub(super) fn finish(&self, header: Option<Header<'_>>, build: impl Build) -> Read<Level> {
        let (rows, cols) = (self.lines.len(), self.common_width(header)?);
        header.map_or(Ok(()), |header| header.check(rows, cols))?;
        let map = scan_rows(&self.symbols, self.legend, rows, cols, cols);
        let level = map
            .ok_or_else(|| self.why_no_map(cols).into())
            .and_then(build);
        level.map_err(|error| match error {
            BadMap::Invalid(error) => self.explain(&error),
            BadMap::Elsewhere(fault) => fault,
            BadMap::Refused { at, message, cure } => self.place_of(Some(at)).fault(message, cure),
        })
    }

    /// The width of all the rows. Where they differ, the header or else the majority is right.
    fn common_width(&self, header: Option<Header<'_>>) -> Read<usize> {
        let first = self.widths.first().copied().unwrap_or(0);
        let Some(&other) = self.widths.iter().find(|&&width| width != first) else {
            return Ok(first);
        };
        let share = |wanted| self.widths.iter().filter(|&&width| width == wanted).count();
        let (right, witness) = match header {
            Some(header) if share(header.cols) > 0 => (header.cols, "the header says"),
            _ if share(other) > share(first) => (other, "the rows below have"),
            _ => (first, "the first row has"),
        };
        let odd = self
            .widths
            .iter()
            .position(|&width| width != right)
            .unwrap_or(0);
        let (line, width) = (self.lines[odd], self.widths[odd]);
        let message = format!(
            "this row has {}, but {witness} {right}",
            counted(width, "cell")
        );
        let cure = if odd == 0 && header.is_none() && line.text.chars().all(char::is_alphabetic) {
            "a line of nothing but symbols is a row: if this is a title, remove it".into()
        } else if width > right {
            format!(
                "a map is a rectangle: remove {}",
                counted(width - right, "cell")
            )
        } else if line.text.contains(' ') && !self.legend.is_numeric() {
            format!(
                "a space is never floor: write `{}` for floor",
                self.legend.floor()
            )
        } else {
            format!(
                "a map is a rectangle: add {}",
                counted(right - width, "cell")
            )
        };
        let at = match row::cells(line, self.legend).nth(right) {
            Some(extra) => line.slice(extra.start - line.start..),
            None => line.end(),
        };
        Err(at.fault(message, cure))
    }

    /// Valid rows fail to scan only if there are none, or they hold too many pieces.
    fn why_no_map(&self, cols: usize) -> LevelError {
        let is_piece = |&index: &usize| {
            matches!(
                self.legend.cell(self.symbols[index]),
                Some(Cell::Hero | Cell::Decoy)
            )
        };
        match (0..self.symbols.len()).filter(is_piece).nth(MAX_PIECES) {
            Some(index) => LevelError::TooManyPieces {
                at: Pos::new(index / cols, index % cols),
            },
            None => LevelError::Empty,
        }
    }

    /// Where a cell is written, or else where the map is.
    fn place_of(&self, pos: Option<Pos>) -> Span<'a> {
        let cell =
            pos.and_then(|at| row::cells(*self.lines.get(at.row())?, self.legend).nth(at.col()));
        cell.or(self.lines.first().copied()).unwrap_or(self.place)
    }

    fn explain(&self, error: &LevelError) -> Fault {
        let at = self.place_of(error.pos());
        let symbol = |cell| self.legend.symbol(cell).unwrap_or("?");
        let (hero, exit) = (symbol(Cell::Hero), symbol(Cell::Exit));
        // A problem's rules are fixed, so there only the board can be mended.
        let is_level = self.legend == Legend::LEVEL;
        let cure = match error {
            LevelError::NoHero if is_level => {
                "mark where it starts with `@`; letters are keys and doors".into()
            }
            LevelError::NoHero => format!("mark where it starts with `{hero}`"),
            LevelError::SecondHero { .. } if !is_level => {
                return at.fault("a second hero", format!("keep one `{hero}`"));
            }
            LevelError::SecondHero { .. } => "keep one `@`, or set motion to tilt".into(),
            LevelError::DecoyWithoutTilt { .. } => "remove it, or set motion to tilt".into(),
            LevelError::TooManyPieces { .. } => "remove some".into(),
            LevelError::NoExit if is_level => {
                "mark one with `>` (letters are keys and doors), or set goal to edge or keys".into()
            }
            LevelError::NoExit => format!("mark one with `{exit}`"),
            LevelError::UnusedExit { .. } => "remove it, or set goal to exit".into(),
            LevelError::NoKey => format!("add one, such as `{}`", symbol(Cell::Key(Letter::FIRST))),
            LevelError::TiltWithoutExit { .. } => "change the motion or the goal".into(),
            LevelError::Conflict { other, .. } => {
                format!("change the motion, or leave out {other}")
            }
            LevelError::NotInFlood { other, .. } => format!("leave out the {other}"),
            LevelError::SecondHeroToStop { .. } => format!("keep one `{hero}`"),
            LevelError::ZeroLimit => "raise it, or leave it out".into(),
            LevelError::BlockOnPiece { .. } => {
                format!(
                    "the hero starts in this corner: write `{}`",
                    self.legend.floor()
                )
            }
            // A problem that has the hero and the exit in two corners finds no room for them.
            LevelError::Empty if !self.lines.is_empty() => {
                return at.fault(
                    "the board has one cell",
                    "the hero and the exit need one each",
                );
            }
            _ => "write a row of symbols for each row of the map".into(),
        };
        at.fault(error.to_string(), cure)
    }
}

/// The first of the `rows` of `board` that follows a blank line, unless all of them do.
pub(super) fn after_a_gap<'a>(rows: &[Span<'a>], board: Span<'_>) -> Option<Span<'a>> {
    let has_gap = |pair: &[Span<'_>]| {
        line_ends(board.after(pair[0]).before(pair[1]).text.as_bytes())
            .nth(1)
            .is_some()
    };
    if rows.windows(2).all(has_gap) {
        return None;
    }
    rows.windows(2)
        .find(|pair| has_gap(pair))
        .map(|pair| pair[1])
}

/// The error for a bare `board` that may be two.
pub(super) fn second_board(rows: &[Span<'_>], board: Span<'_>) -> Option<Fault> {
    let cure = "give each board its own file; if this is one board, remove the blank line";
    let row = after_a_gap(rows, board)?;
    Some(row.fault(
        "this row follows a blank line, so it may begin a second board",
        cure,
    ))
}

pub(super) fn too_many_rows(at: Span<'_>) -> Fault {
    let message = format!("the map has more than {MAX_SIDE} rows");
    at.fault(message, "no side of a map may be longer")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_may_fill_the_largest_map_and_no_more() {
        let line = Span::whole("..");
        let mut rows = Rows {
            symbols: vec![0; MAX_CELLS - 2],
            ..Rows::new(line, Legend::LEVEL)
        };
        assert_eq!(rows.push(line), Ok(()));
        assert!(
            rows.push(line)
                .unwrap_err()
                .locate("..")
                .message()
                .contains("more than")
        );
    }
}
