//! Where each cell of a map is written. The reader's own code cuts the rows into cells.

use std::ops::Range;

use super::unquote::{Quoting, Unquoted};
use crate::level::text::cutter::Origin;
use crate::level::text::grid::Grid;
use crate::level::text::list::{self, Decode};
use crate::level::text::quotes::Quoted;
use crate::level::text::{Span, row};
use crate::level::{Cell, CustomLegend, Legend};

/// The most bytes of a map that is edited. Its layout takes many times as much memory.
const LONGEST: usize = 1 << 20;

/// A user's legend, with what the reader needs to cut a map by it.
#[derive(Debug)]
pub(super) struct OwnSymbols {
    pub(super) legend: CustomLegend,
    pub(super) origin: Origin,
    /// The one that the text names, if it does.
    pub(super) delimiter: Option<char>,
}

#[derive(Debug)]
pub(super) struct WrittenCell {
    pub(super) place: Range<usize>,
    /// With no quotes or escapes. A blank one is empty.
    pub(super) symbol: String,
    pub(super) cell: Cell,
}

#[derive(Debug)]
pub(super) struct WrittenRow {
    /// In a list, the row's item. Otherwise from its first cell to its last.
    pub(super) place: Range<usize>,
    /// From its first cell to its last.
    pub(super) content: Range<usize>,
    /// Fewer than the map has columns, if spaces have been trimmed from the end of the row.
    pub(super) cells: Vec<WrittenCell>,
    pub(super) quoting: Quoting,
}

#[derive(Debug)]
pub(super) struct Layout {
    /// There is at least one.
    pub(super) rows: Vec<WrittenRow>,
    pub(super) cols: usize,
    /// All of the map, with its quotes or brackets.
    pub(super) place: Range<usize>,
    /// Whether each row is an item of a list, and not a line.
    pub(super) is_list: bool,
    /// Without a legend in the file, one that lists nothing.
    pub(super) legend: CustomLegend,
    /// How a blank cell is written.
    pub(super) blank: String,
}

impl Layout {
    /// Of rows that stand outside any string.
    pub(super) fn of_lines(text: &str, rows: Span<'_>, own: Option<OwnSymbols>) -> Option<Self> {
        if rows.text.len() > LONGEST {
            return None;
        }
        let mut layout = Self::cut(text, &Unquoted::bare(rows), false, own)?;
        layout.place = rows.range();
        Some(layout)
    }

    /// Of the string or the list that `value` begins with.
    pub(super) fn of_value(
        text: &str,
        value: Span<'_>,
        decode: Decode,
        own: Option<OwnSymbols>,
    ) -> Option<Self> {
        let is_list = value.text.starts_with('[');
        let mut rest = value;
        let mut strings = if is_list {
            list::take(&mut rest).ok()?
        } else {
            let string = Quoted::first(value)?;
            rest = value.after(string.outer);
            vec![string]
        };
        if rest.start - value.start > LONGEST {
            return None;
        }
        if let Some(own) = &own {
            strings = list::for_legend(&strings, own.origin);
        }
        let mut layout = Self::cut(text, &Unquoted::strings(&strings, decode)?, is_list, own)?;
        layout.place = value.start..rest.start;
        Some(layout)
    }

    fn cut(
        text: &str,
        unquoted: &Unquoted,
        is_list: bool,
        own: Option<OwnSymbols>,
    ) -> Option<Self> {
        let texts = unquoted.texts();
        let mut lines = Vec::new();
        let mut delimiter = None;
        let mut blank = " ".to_owned();
        if let Some(own) = &own {
            let has_lists = unquoted
                .pieces
                .iter()
                .all(|piece| piece.quoting == Quoting::Cells);
            let grid = Grid::of(&own.legend, &texts, own.delimiter, own.origin).ok()?;
            for &line in &grid.lines {
                lines.push((line, grid.cutter.cells(line).collect::<Vec<_>>()));
            }
            delimiter = grid.cutter.delimiter;
            if !has_lists {
                blank = " ".repeat(if delimiter.is_some() {
                    0
                } else {
                    grid.cutter.blank_width
                });
            }
        } else {
            for line in texts.into_iter().flat_map(Span::lines) {
                lines.push((line, row::cells(line, Legend::LEVEL).collect()));
            }
        }

        let legend = own.map(|own| own.legend).unwrap_or_default();
        let is_list = is_list && lines.len() == unquoted.pieces.len();
        let mut rows = Vec::new();
        for (line, symbols) in lines {
            let mut row = written_row(text, unquoted, line, &symbols, &legend)?;
            if is_list {
                row.place = unquoted.piece_of(line).outer.clone();
            }
            rows.push(row);
        }

        let cols = rows.iter().map(|row| row.cells.len()).max()?;
        let may_be_trimmed = delimiter.is_none() && legend.cell("").is_some();
        let is_rectangle = may_be_trimmed || rows.iter().all(|row| row.cells.len() == cols);
        if cols == 0 || !is_rectangle {
            return None;
        }
        Some(Self {
            rows,
            cols,
            place: 0..0,
            is_list,
            legend,
            blank,
        })
    }

    /// What a cell is, even if it has been trimmed from the end of its row.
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

    let piece = unquoted.piece_of(line);
    let mut quoting = piece.quoting;
    if quoting == Quoting::Cells {
        let items = items_of(Span::whole(text).slice(piece.outer.start + 1..piece.outer.end - 1));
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
