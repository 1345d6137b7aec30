//! Reads a map that is written in a user's own symbols.
//!
//! [`Grid::of`] finds the rows, and works out how they are cut into cells. It refuses a text that
//! could be cut in two different ways: those checks are in [`ambiguity`]. Then [`Grid::read`]
//! translates every cell into the symbols of level files, and reads that translation like any other
//! map. An error in the translation is moved back to the cell that the user wrote.

mod ambiguity;

use unicode_width::UnicodeWidthStr;

use super::cutter::{Cutter, Origin};
use super::rows::{BadMap, Build, Rows, too_many_cells, too_many_rows};
use super::{CustomLegend, Fault, Notes, Read, Span, cited, line_ends};
use crate::level::{Legend, Level, MAX_CELLS, MAX_SIDE};

/// The suggestion for making empty cells stand for floor.
const HOW_TO_ALLOW_BLANKS: &str = r#"add `=.` to --legend (in a level file, `" " = "."`)"#;

/// The rows of a map in a user's own symbols, and the rules for cutting them into cells.
#[derive(Debug)]
pub(crate) struct Grid<'a, 'l> {
    pub(crate) cutter: Cutter<'l>,
    /// The text of each row. It is not trimmed, because a space may be a cell.
    pub(crate) lines: Vec<Span<'a>>,
}

impl<'a, 'l> Grid<'a, 'l> {
    /// Finds the rows of a map. `texts` is either one text with all the rows, or one text a row.
    ///
    /// If no `delimiter` is given, it is detected.
    pub(crate) fn of(
        legend: &'l CustomLegend,
        texts: &[Span<'a>],
        delimiter: Option<char>,
        origin: Origin,
    ) -> Read<Self> {
        let cutter = Cutter::of(legend, texts, delimiter, origin);
        let lines = match texts {
            &[text] => split_into_rows(text, cutter)?,
            rows => rows.to_vec(),
        };

        let mut grid = Self { cutter, lines };
        match origin {
            Origin::LevelFile => grid.trim_level_file_delimiters(),
            Origin::Separate => {
                grid.trim_ldtk_delimiters();
                grid.cutter.blank_width = grid.detect_blank_width()?;
                grid.check_spaces_are_cells()?;
                grid.check_last_column()?;
            }
        }
        Ok(grid)
    }

    /// Removes the delimiters that end the rows in a level file, where they do not begin a cell.
    ///
    /// They are removed if every row has one, or if every row but the last has one:
    ///
    /// ```text
    /// 1,2,      1,2,
    /// 3,4,      3,4
    /// ```
    fn trim_level_file_delimiters(&mut self) {
        let Some(delimiter) = self.cutter.delimiter else {
            return;
        };
        let Some((last, others)) = self.lines.split_last() else {
            return;
        };

        let count = |line: &Span<'_>| line.text.matches(delimiter).count();
        let max_count = self.lines.iter().map(count).max().unwrap_or(0);
        let has_extra =
            |line: &Span<'_>| count(line) == max_count && line.text.ends_with(delimiter);
        let last_agrees = has_extra(last) || count(last) + 1 == max_count;
        if !last_agrees || !others.iter().all(has_extra) {
            return;
        }

        for line in &mut self.lines {
            if has_extra(line) {
                *line = line.slice(..line.text.len() - delimiter.len_utf8());
            }
        }
    }

    /// Removes the comma that the level editor LDtk writes after every row but the last.
    ///
    /// A spreadsheet gives all rows the same number of commas. There a comma at the end of a row
    /// begins an empty cell, so it stays.
    ///
    /// ```text
    /// LDtk      a spreadsheet
    /// 1,2,      1,2,
    /// 3,4       3,4,5
    /// ```
    fn trim_ldtk_delimiters(&mut self) {
        let Some(delimiter) = self.cutter.delimiter else {
            return;
        };
        let Some((last, others)) = self.lines.split_last_mut() else {
            return;
        };

        let count = |line: Span<'_>| line.text.matches(delimiter).count();
        let has_extra = |&line: &Span<'_>| {
            ends_with_delimiter(line, delimiter) && count(line) == count(*last) + 1
        };
        if !others.iter().all(has_extra) {
            return;
        }

        for line in others {
            *line = line.slice(..line.text.rfind(delimiter).unwrap_or(0));
        }
    }

    /// Detects a last column that is empty in every row, while the legend gives empty cells no
    /// meaning. Such a column is skipped. The result is its place in the first row.
    fn skipped_last_column(&self) -> Option<Span<'a>> {
        let delimiter = self.cutter.delimiter?;
        if self.cutter.legend.blank().is_some() {
            return None;
        }
        if !self
            .lines
            .iter()
            .all(|&line| ends_with_delimiter(line, delimiter))
        {
            return None;
        }
        self.lines.first().map(|line| line.end())
    }

    /// Builds the level. If there is no row, the error points at `start`.
    pub(super) fn read(
        &self,
        start: Span<'_>,
        build: impl Build,
        notes: &mut Notes,
    ) -> Read<Level> {
        let translation = self.translate()?;
        if let Some(column) = self.skipped_last_column() {
            notes.push(column.note("skipped the empty cells at the end of each row"));
        }

        // Most faults point into the translation. But `build` may return a fault about some text
        // outside the map, and that one already points into the input.
        // `watched_build` records which of the two cases applies.
        let mut points_into_input = false;
        let watched_build = |map| {
            let level = build(map);
            points_into_input = matches!(level, Err(BadMap::Elsewhere(_)));
            level
        };

        match read_translation(&translation, watched_build) {
            Err(fault) if !points_into_input => {
                Err(self.move_to_source(fault, &translation, start))
            }
            level => level,
        }
    }

    /// Moves a fault from its place in the `translation` to the cell that the user wrote.
    fn move_to_source(&self, mut fault: Fault, translation: &str, start: Span<'_>) -> Fault {
        // The translation has one byte for each cell and one line for each row.
        let before_fault = &translation[..fault.at.start];
        let row = before_fault.matches('\n').count();
        let row_start = before_fault.rfind('\n').map_or(0, |newline| newline + 1);
        let col = before_fault.len() - row_start;

        let cell = match self.lines.get(row) {
            Some(&line) => self.cutter.cells(line).nth(col).unwrap_or(line.end()),
            None => start,
        };
        fault.at = cell.range();
        fault
    }

    /// Writes the map in the symbols of level files, with a newline after each row.
    fn translate(&self) -> Read<String> {
        let cutter = self.cutter;

        // If spaces are cells, an editor may have trimmed some rows, so short rows are padded with
        // blank cells.
        let padded_width = if cutter.has_space_cells() {
            max_width(&self.lines, cutter)
        } else {
            0
        };
        let padding = cutter.legend.blank().unwrap_or_default().symbol();

        let mut translation = String::new();
        for &line in &self.lines {
            let row_start = translation.len();
            for symbol in cutter.cells(line) {
                let Some(cell) = cutter.legend.cell(symbol.text) else {
                    return Err(unknown_symbol(symbol));
                };
                translation.push(cell.symbol());
            }

            // A line such as `,,,` has nothing but empty cells, which mean nothing in this legend.
            let width = translation.len() - row_start;
            if width == 0 && !line.is_all_blank() {
                return Err(empty_cell(line.slice(..0)));
            }

            translation.extend(std::iter::repeat_n(
                padding,
                padded_width.saturating_sub(width),
            ));
            translation.push('\n');

            // The largest map has `MAX_CELLS` cells, and at most `MAX_SIDE` newlines.
            if translation.len() > MAX_CELLS + MAX_SIDE {
                return Err(too_many_cells(line));
            }
        }
        Ok(translation)
    }
}

/// Reads the result of [`Grid::translate`].
fn read_translation(translation: &str, build: impl Build) -> Read<Level> {
    let text = Span::whole(translation);
    let mut rows = Rows::new(text.char_at(0), Legend::LEVEL);
    rows.push_all(text.lines())?;
    rows.finish(None, build)
}

/// Returns the lines of `text` that are rows, without their line ends.
fn split_into_rows<'a>(text: Span<'a>, cutter: Cutter<'_>) -> Read<Vec<Span<'a>>> {
    let mut lines = Vec::new();
    let mut start = 0;
    for end in line_ends(text.text.as_bytes()).chain([text.text.len()]) {
        let line = text.part(text.text[start..end].trim_end_matches(['\n', '\r']));
        start = end;
        if lines.len() > MAX_SIDE {
            return Err(too_many_rows(line));
        }

        // A line of spaces or tabs may be a row, if the legend gives blanks a meaning.
        let may_have_blank_cells = cutter.legend.blank().is_some()
            && cutter
                .delimiter
                .is_none_or(|delimiter| line.text.contains(delimiter));
        if may_have_blank_cells || !line.is_all_blank() {
            lines.push(line);
        }
    }
    Ok(without_margins(lines, cutter))
}

/// Removes the blank lines above and below a map, except those that are rows of blank cells.
///
/// A blank line there counts as a row only if it is as wide as the map. That is measured in cells,
/// and outside level files also in columns on the screen.
fn without_margins<'a>(mut lines: Vec<Span<'a>>, cutter: Cutter<'_>) -> Vec<Span<'a>> {
    let map_width = max_width(&lines, cutter);
    let screen_width = lines
        .iter()
        .map(|line| line.text.width())
        .max()
        .unwrap_or(0);
    let is_row = |&line: &Span<'_>| {
        let width = cutter.width(line);
        let is_as_wide_on_screen =
            || cutter.origin == Origin::Separate && line.text.width() == screen_width;
        width > 0 && (width == map_width || !line.is_all_blank() || is_as_wide_on_screen())
    };

    let end = lines.iter().rposition(is_row).map_or(0, |last| last + 1);
    lines.truncate(end);
    let start = lines.iter().position(is_row).unwrap_or(0);
    lines.split_off(start)
}

/// Returns the number of cells in the widest of the `lines`.
fn max_width(lines: &[Span<'_>], cutter: Cutter<'_>) -> usize {
    let widths = lines.iter().map(|&line| cutter.width(line));
    widths.max().unwrap_or(0)
}

/// Returns whether `line` ends with `delimiter`, perhaps followed by spaces.
fn ends_with_delimiter(line: Span<'_>, delimiter: char) -> bool {
    line.text.trim_end_matches(' ').ends_with(delimiter)
}

fn empty_cell(at: Span<'_>) -> Fault {
    at.fault(
        "an empty cell",
        format!("fill it, or {HOW_TO_ALLOW_BLANKS}"),
    )
}

fn unknown_symbol(symbol: Span<'_>) -> Fault {
    if symbol.is_all_blank() {
        return empty_cell(symbol);
    }

    // For a flipped tile, name the plain number, because that is what the legend must list.
    let tile = CustomLegend::unflipped_tile(symbol.text);
    let shown = cited(tile.as_deref().unwrap_or(symbol.text));
    symbol.fault(
        format!("unknown symbol {shown}"),
        format!("add it to the legend, as one of {}", Legend::LEVEL),
    )
}
