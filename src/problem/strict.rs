//! Validates an input against its problem's statement.

use super::write::corners;
use super::{Layout, Problem};
use crate::level::text::{Notes, Read, Span, cited};
use crate::level::{Board, Cell, Layer, Level, Pos, ReadError};

const OFF_LAYOUT: &str = "the layout is not the statement's";

/// A promise of the statement that a board breaks, and the cell that shows it.
type Breach = (String, Option<Pos>);

impl Problem {
    /// As [`Problem::read`], but only for an input that the judge could give: within the
    /// statement's sizes and guarantees, and laid out byte for byte as [`Problem::write`] does.
    ///
    /// ```
    /// let keys = talchul::Problem::named("keys").unwrap();
    /// assert!(keys.read_strict("1 2\n01\n").is_ok());
    /// assert!(keys.read_strict("1 2\n01").is_err());
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not such an input.
    pub fn read_strict(&self, text: &str) -> Result<Vec<Level>, ReadError> {
        self.read_all(text, true, &mut Notes::new())
    }

    /// The level that `board` makes, if the statement allows it.
    pub(crate) fn level_of(&self, board: &Board) -> Option<Level> {
        let corner = Pos::new(0, board.cols() - 1);
        let level = if self.implies_corners() && board[corner] == Cell::Block {
            board.level_with_corner_exit(self.settings)
        } else {
            board.level_with(self.settings)
        };
        level.filter(|level| self.breach(level).is_none())
    }

    /// Checks the count of cases, if there is one. Returns the offset of the first board.
    pub(super) fn check_count(&self, text: &str, count: usize, at: Span<'_>) -> Read<usize> {
        let Layout::Cases { most, .. } = self.layout else { return Ok(0) };
        if count == 0 {
            return Err(at.fault("the statement has at least one case", "add one"));
        }
        if let Some(most) = most.filter(|&most| count > most) {
            return Err(at.fault(format!("the statement has at most {most} cases"), "remove some"));
        }
        check_layout(Span::whole(text), &format!("{count}\n"))
    }

    /// Checks `level`, which was read from the front of `text`. Returns the offset after it.
    pub(super) fn check_board(&self, text: Span<'_>, level: &Level) -> Read<usize> {
        let mut clean = String::new();
        self.write_board(level, &mut clean).expect("a problem can spell what it has read");
        // The problem with no sizes is also posed as a function of a JSON array.
        let list = self.sides.is_none().then(|| serde_json::from_str::<Vec<&str>>(text.text).ok());
        if list.flatten().is_some_and(|rows| rows.into_iter().eq(clean.lines())) {
            return Ok(text.range().end);
        }
        let end = check_layout(text, &clean)?;
        self.breach(level).map_or(Ok(end), |(message, pos)| {
            let pitch = level.cols() + 1;
            let top = clean.len() - level.rows() * pitch;
            let cell = pos.map(|pos| text.char_at(top + pos.row() * pitch + pos.col()));
            let cure = "mend the board, or read it without being strict";
            Err(cell.or(text.first_line()).unwrap_or(text).fault(message, cure))
        })
    }

    /// The first of the statement's sizes and guarantees that `level` breaks.
    pub(crate) fn breach(&self, level: &Level) -> Option<Breach> {
        let (map, rows, cols) = (level.map(), level.rows(), level.cols());
        if let Some((least, most)) = self.sides
            && (rows.min(cols) < least || rows.max(cols) > most)
        {
            let sides =
                if least == most { format!("{most}") } else { format!("{least} to {most}") };
            let size = format!("the board is {rows} x {cols}");
            return Some((format!("{size}, but the statement has {sides} cells a side"), None));
        }
        let promised = self.guarantees;
        let on_border =
            |at: &Pos| [0, rows - 1].contains(&at.row()) || [0, cols - 1].contains(&at.col());
        if promised.border
            && let Some(at) = map.places().filter(on_border).find(|&at| map.cell(at) != Cell::Wall)
        {
            return Some(("the statement has walls all round the board".into(), Some(at)));
        }
        let symbol = |cell| self.legend.symbol(cell).unwrap_or('?');
        let exits: Vec<_> = map.plane(Layer::Exit).cells().take(2).collect();
        let counted = [
            (Cell::Hero, map.pieces().heroes(), Some(1)),
            (Cell::Decoy, map.pieces().decoys(), Some(promised.decoys)),
            (Cell::Exit, &exits, promised.one_exit.then_some(1)),
        ];
        for (cell, found, wanted) in counted {
            if let Some(wanted) = wanted.filter(|&wanted| wanted != found.len()) {
                let message = format!("the statement has exactly {wanted} `{}`", symbol(cell));
                return Some((message, found.get(wanted).copied()));
            }
        }
        let misplaced = |&(at, cell): &(Pos, Cell)| promised.corners && map.cell(at) != cell;
        let (at, cell) = corners(rows, cols).into_iter().find(misplaced)?;
        Some((format!("the statement has `{}` in this corner", symbol(cell)), Some(at)))
    }
}

/// Checks that `text` begins with `clean`. Returns the offset after that.
fn check_layout(text: Span<'_>, clean: &str) -> Read<usize> {
    let same = text.text.bytes().zip(clean.bytes()).take_while(|(found, due)| found == due).count();
    let Some(due) = clean[same..].chars().next() else { return Ok(text.start + same) };
    let at = text.char_at(same);
    let is_line_start = same == 0 || clean[..same].ends_with('\n');
    let (found, cure) = match (at.text, due) {
        ("", _) => ("no newline at the end", "add one"),
        ("\r", _) => ("a carriage return", "end each line with LF alone"),
        ("\u{feff}", _) => ("a byte order mark", "save the file as UTF-8 with none"),
        ("\n", _) if is_line_start => ("a blank line", "remove it"),
        (" " | "\t", '\n') => ("a space at the end of a line", "remove it"),
        (" " | "\t", _) if due != ' ' => ("a space", "remove it"),
        _ => {
            let line_start = clean[..same].rfind('\n').map_or(0, |end| end + 1);
            let line = clean[line_start..].lines().next().unwrap_or_default();
            let message = format!("{OFF_LAYOUT}, which has {} here", cited(line));
            return Err(at.fault(message, "write just that on this line"));
        }
    };
    Err(at.fault(format!("{OFF_LAYOUT}: {found}"), cure))
}

pub(super) fn check_end(rest: Span<'_>) -> Read<()> {
    if rest.text.is_empty() {
        return Ok(());
    }
    Err(rest.fault(format!("{OFF_LAYOUT}: more after the last row's newline"), "remove it"))
}
