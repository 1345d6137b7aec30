//! Finds where each cell of a map is written in a file.
//!
//! The map's strings are first decoded by [`Unquoted`]. The level reader's own code then splits
//! them into cells, so that the editor and the reader always agree. Finally each cell is traced
//! back to its bytes in the file. A `place` in this module is such a range of bytes.

use std::ops::Range;

use super::unquote::{Quoting, Unquoted};
use crate::level::text::cutter::Origin;
use crate::level::text::grid::Grid;
use crate::level::text::list::{self, Decode};
use crate::level::text::quotes::Quoted;
use crate::level::text::{Span, row};
use crate::level::{Cell, CustomLegend, Legend};

/// The size of the largest map that can be edited. Its layout takes many times as much memory.
const MAX_MAP_BYTES: usize = 1 << 20;

/// A user's legend, with the other facts that the reader needs to split a map into cells.
#[derive(Debug)]
pub(super) struct UserLegend {
    pub(super) legend: CustomLegend,
    /// Whether the legend comes from the level file or from outside it.
    pub(super) origin: Origin,
    /// The character between cells, if the text declares one.
    pub(super) delimiter: Option<char>,
}

/// One cell of the map, as it is written in the file.
#[derive(Debug)]
pub(super) struct WrittenCell {
    pub(super) place: Range<usize>,
    /// The cell's symbol, without quotes or escapes. It is empty for a blank cell.
    pub(super) symbol: String,
    pub(super) cell: Cell,
}

/// One row of the map, as it is written in the file.
#[derive(Debug)]
pub(super) struct WrittenRow {
    /// The whole row. In a list, this includes the row's quotes or brackets. Otherwise it is the
    /// same as `content`.
    pub(super) place: Range<usize>,
    /// The range from the row's first cell to its last.
    pub(super) content: Range<usize>,
    /// The cells. There are fewer than the map has columns if trailing spaces were trimmed.
    pub(super) cells: Vec<WrittenCell>,
    pub(super) quoting: Quoting,
}

/// A whole map, as it is written in the file.
#[derive(Debug)]
pub(super) struct Layout {
    /// The rows, of which there is at least one.
    pub(super) rows: Vec<WrittenRow>,
    pub(super) cols: usize,
    /// All of the map, with its quotes or brackets.
    pub(super) place: Range<usize>,
    /// Whether each row is an item of a list, and not a line.
    pub(super) is_list: bool,
    /// The user's legend, or an empty legend if the map uses talchul's own symbols.
    pub(super) legend: CustomLegend,
    /// How a blank cell is written.
    pub(super) blank: String,
}

impl Layout {
    /// Lays out `rows`, which are plain lines of `text` outside any string.
    pub(super) fn of_lines(
        text: &str,
        rows: Span<'_>,
        user_legend: Option<&UserLegend>,
    ) -> Option<Self> {
        if rows.text.len() > MAX_MAP_BYTES {
            return None;
        }
        Self::new(text, rows.range(), &Unquoted::bare(rows), user_legend)
    }

    /// Lays out the string, or the list of strings, with which `value` begins.
    pub(super) fn of_value(
        text: &str,
        value: Span<'_>,
        decode: Decode,
        user_legend: Option<&UserLegend>,
    ) -> Option<Self> {
        let mut rest = value;
        let mut strings = if value.text.starts_with('[') {
            list::take(&mut rest).ok()?
        } else {
            let string = Quoted::first(value)?;
            rest = value.after(string.outer);
            vec![string]
        };
        if rest.start - value.start > MAX_MAP_BYTES {
            return None;
        }
        if let Some(user_legend) = user_legend {
            strings = list::for_legend(&strings, user_legend.origin);
        }
        let unquoted = Unquoted::from_strings(&strings, decode)?;
        Self::new(text, value.start..rest.start, &unquoted, user_legend)
    }

    /// Lays out the map that is written at `place` in `text`, and that decodes to `unquoted`.
    /// Returns `None` unless it is a rectangle of known symbols.
    fn new(
        text: &str,
        place: Range<usize>,
        unquoted: &Unquoted,
        user_legend: Option<&UserLegend>,
    ) -> Option<Self> {
        let split = match user_legend {
            Some(user_legend) => SplitMap::by_user_legend(unquoted, user_legend)?,
            None => SplitMap::by_usual_symbols(unquoted),
        };
        let no_legend = CustomLegend::default();
        let legend = user_legend.map_or(&no_legend, |user| &user.legend);

        // A string in a list may hold several lines. Its rows are then edited as lines.
        let is_in_brackets = !unquoted.is_bare() && text[place.clone()].starts_with('[');
        let is_list = is_in_brackets && split.lines.len() == unquoted.strings.len();
        let mut rows = Vec::new();
        for (line, symbols) in split.lines {
            let mut row = written_row(text, unquoted, line, &symbols, legend)?;
            if is_list {
                row.place = unquoted.string_containing(line).outer.clone();
            }
            rows.push(row);
        }

        let cols = rows.iter().map(|row| row.cells.len()).max()?;
        let may_be_trimmed = split.delimiter.is_none() && legend.cell("").is_some();
        let is_rectangle = may_be_trimmed || rows.iter().all(|row| row.cells.len() == cols);
        if cols == 0 || !is_rectangle {
            return None;
        }
        Some(Self {
            rows,
            cols,
            place,
            is_list,
            legend: legend.clone(),
            blank: " ".repeat(split.blank_width),
        })
    }

    /// The cell at `row` and `col`, even if it was trimmed from the end of its row.
    pub(super) fn cell(&self, row: usize, col: usize) -> Cell {
        match self.rows[row].cells.get(col) {
            Some(written) => written.cell,
            None => self.legend.cell("").unwrap_or_default(),
        }
    }

    /// The rows in talchul's symbols.
    pub(super) fn map(&self) -> Vec<String> {
        let symbols = |row| {
            (0..self.cols)
                .map(|col| self.cell(row, col).symbol())
                .collect()
        };
        (0..self.rows.len()).map(symbols).collect()
    }
}

/// The decoded text of a map, split into lines and symbols.
struct SplitMap<'a> {
    /// Each line, with the symbols in it.
    lines: Vec<(Span<'a>, Vec<Span<'a>>)>,
    /// The character between cells, if there is one.
    delimiter: Option<char>,
    /// The number of spaces with which a blank cell is written.
    blank_width: usize,
}

impl<'a> SplitMap<'a> {
    fn by_usual_symbols(unquoted: &'a Unquoted) -> Self {
        let mut lines = Vec::new();
        for line in unquoted.texts().into_iter().flat_map(Span::lines) {
            lines.push((line, row::cells(line, Legend::LEVEL).collect()));
        }
        Self {
            lines,
            delimiter: None,
            blank_width: 1,
        }
    }

    fn by_user_legend(unquoted: &'a Unquoted, user: &'a UserLegend) -> Option<Self> {
        let texts = unquoted.texts();
        let grid = Grid::of(&user.legend, &texts, user.delimiter, user.origin).ok()?;
        let mut lines = Vec::new();
        for &line in &grid.lines {
            lines.push((line, grid.cutter.cells(line).collect()));
        }

        let delimiter = grid.cutter.delimiter;
        let rows_are_lists = unquoted
            .strings
            .iter()
            .all(|string| string.quoting == Quoting::Cells);
        let blank_width = if rows_are_lists {
            1
        } else if delimiter.is_some() {
            0
        } else {
            grid.cutter.blank_width
        };
        Some(Self {
            lines,
            delimiter,
            blank_width,
        })
    }
}

/// Traces one decoded `line` and its `symbols` back to `text`. Returns `None` if a symbol is not
/// in the legend.
fn written_row(
    text: &str,
    unquoted: &Unquoted,
    line: Span<'_>,
    symbols: &[Span<'_>],
    legend: &CustomLegend,
) -> Option<WrittenRow> {
    let mut cells = Vec::new();
    for &written in symbols {
        let symbol = written.trim().text;
        let cell = legend.cell(symbol)?;
        cells.push(WrittenCell {
            place: unquoted.place(written),
            symbol: symbol.into(),
            cell,
        });
    }

    let string = unquoted.string_containing(line);
    let mut quoting = string.quoting;
    if quoting == Quoting::Cells {
        // In a list of cells, a cell's place includes its quotes.
        let inside_brackets = string.outer.start + 1..string.outer.end - 1;
        let items = items_of(Span::whole(text).slice(inside_brackets));
        if items.len() == cells.len() {
            for (cell, item) in cells.iter_mut().zip(items) {
                cell.place = item.range();
            }
        } else {
            // The list holds the whole row as one string.
            quoting = Quoting::Escaped {
                is_multiline: false,
            };
        }
    }

    let content = match (cells.first(), cells.last()) {
        (Some(first), Some(last)) => first.place.start..last.place.end,
        _ => unquoted.place(line.end()),
    };
    Some(WrittenRow {
        place: content.clone(),
        content,
        cells,
        quoting,
    })
}

/// The items between the brackets of a list of cells, with their quotes.
fn items_of(inside: Span<'_>) -> Vec<Span<'_>> {
    let items = inside.text.split(',').map(|item| inside.part(item).trim());
    items.filter(|item| !item.text.is_empty()).collect()
}
