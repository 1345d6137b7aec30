//! Writes a new map over an old one, and touches only the cells, rows and columns that differ.
//!
//! The two maps are first [aligned](align), to decide which new rows and columns correspond to
//! which old ones. A cell that is unchanged keeps its text. A new cell or row copies the quotes and
//! the spacing of its neighbours, so the file keeps its style.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::alignment::{Alignment, align};
use super::comma_list::CommaList;
use super::layout::{Layout, WrittenRow};
use super::splices::{Splices, indentation, line_break_of};
use super::unquote::Quoting;
use crate::level::Cell;

/// How to write blank cells, which are written as a space or as nothing between two commas.
///
/// At the edge of a map, the reader may not count a blank as a cell. Each variant changes more of
/// the file than the one before, and the first whose result is read back correctly is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum BlankPolicy {
    /// Blank cells stay as they are written.
    Kept,
    /// Rows that have been trimmed get their spaces back.
    Padded,
    /// Rows are padded, and new cells get a visible symbol instead of a blank.
    NewOnesVisible,
    /// Rows are padded, and all cells get a visible symbol instead of a blank.
    AllVisible,
}

impl BlankPolicy {
    /// Whether a new cell may be written as `symbol`.
    pub(super) fn allows(self, symbol: &str) -> bool {
        self < Self::NewOnesVisible || !symbol.is_empty()
    }

    /// The policies, in the order in which they are tried.
    pub(super) const ALL: [Self; 4] = [
        Self::Kept,
        Self::Padded,
        Self::NewOnesVisible,
        Self::AllVisible,
    ];
}

/// The symbols that stand for `cell` in a file, best first.
///
/// The symbols in the map come first, in order of frequency. The other symbols in the legend
/// follow. Talchul's own symbol comes last, unless the legend gives it another meaning.
pub(super) fn symbols_for(layout: &Layout, cell: Cell) -> Vec<String> {
    let mut counts = BTreeMap::<&str, usize>::new();
    for written in layout.rows.iter().flat_map(|row| &row.cells) {
        if written.cell == cell {
            *counts.entry(&written.symbol).or_default() += 1;
        }
    }
    let mut used: Vec<_> = counts.into_iter().collect();
    used.sort_by_key(|&(_, count)| Reverse(count));

    let mut symbols: Vec<String> = used.into_iter().map(|(symbol, _)| symbol.into()).collect();
    let listed = layout
        .legend
        .symbols()
        .filter(|&(_, meaning)| meaning == cell);
    symbols.extend(listed.map(|(symbol, _)| symbol.to_owned()));
    let usual = cell.symbol().to_string();
    if layout.legend.cell(&usual) == Some(cell) {
        symbols.push(usual);
    }
    symbols
}

/// Writes rows of the new map in the style of the old one.
struct MapWriter<'a> {
    text: &'a str,
    layout: &'a Layout,
    /// Which old column each new column corresponds to.
    cols: Alignment,
    blanks: BlankPolicy,
    /// What to write for each kind of cell of the new map.
    symbols: BTreeMap<Cell, String>,
}

/// The changes that turn the map of `layout` into `map`, which must be a rectangle.
/// Returns `None` if the file has no symbol for one of the new cells.
pub(super) fn repaint(
    text: &str,
    layout: &Layout,
    map: &[Vec<Cell>],
    blanks: BlankPolicy,
) -> Option<Splices> {
    let (rows, cols) = align(layout, map)?;
    let writer = MapWriter {
        text,
        layout,
        cols,
        blanks,
        symbols: choose_symbols(layout, map, blanks)?,
    };

    let mut splices = Splices::default();
    let mut new_rows = Vec::new();
    let last_unmoved = rows.unmoved() - 1;
    for (index, cells) in map.iter().enumerate() {
        match rows.old_index(index) {
            Some(old) => writer.update_row(&layout.rows[old], cells, &mut splices),
            None => new_rows.push(writer.new_row(&layout.rows[last_unmoved], cells)),
        }
    }

    if !new_rows.is_empty() {
        writer.insert_rows(last_unmoved, &new_rows, &mut splices);
    }
    if rows.removed() > 0 {
        writer.remove_rows(last_unmoved, rows.removed(), &mut splices);
    }
    Some(splices)
}

/// Picks the best allowed symbol for each kind of cell in `map`. Returns `None` if a kind has none.
fn choose_symbols(
    layout: &Layout,
    map: &[Vec<Cell>],
    blanks: BlankPolicy,
) -> Option<BTreeMap<Cell, String>> {
    let mut symbols = BTreeMap::new();
    for &cell in map.iter().flatten() {
        if let Entry::Vacant(entry) = symbols.entry(cell) {
            let mut candidates = symbols_for(layout, cell).into_iter();
            entry.insert(candidates.find(|symbol| blanks.allows(symbol))?);
        }
    }
    Some(symbols)
}

/// Whether a row is in the file already, in which case its unchanged cells keep their text.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RowOrigin {
    Existing,
    New,
}

impl MapWriter<'_> {
    /// For a row that is a list of one cell, the plain string to write instead of the list.
    ///
    /// If the legend has a blank symbol, the reader would mistake the quotes in such a list for
    /// blank cells. Returns `None` for every other row.
    fn lone_cell_as_string(&self, row: &WrittenRow, cells: &[Cell]) -> Option<String> {
        let &[cell] = cells else { return None };
        if row.quoting != Quoting::Cells || self.layout.legend.blank().is_none() {
            return None;
        }
        Some(Quoting::Cells.spell(self.symbol(cell), "\""))
    }

    /// Rewrites the existing `row` so that it has these `cells`.
    fn update_row(&self, row: &WrittenRow, cells: &[Cell], splices: &mut Splices) {
        if let Some(string) = self.lone_cell_as_string(row, cells) {
            splices.replace(row.place.clone(), string);
        } else {
            let content = self.content(row, cells, RowOrigin::Existing);
            splices.replace(row.content.clone(), content);
        }
    }

    /// The text of a new row with these `cells`, in the style of the row `model`.
    fn new_row(&self, model: &WrittenRow, cells: &[Cell]) -> String {
        if let Some(string) = self.lone_cell_as_string(model, cells) {
            return string;
        }
        let opening = &self.text[model.place.start..model.content.start];
        let closing = &self.text[model.content.end..model.place.end];
        [
            opening,
            &self.content(model, cells, RowOrigin::New),
            closing,
        ]
        .concat()
    }

    /// The text of `cells`, with the same quotes and separators as the cells of `row`.
    fn content(&self, row: &WrittenRow, cells: &[Cell], origin: RowOrigin) -> String {
        let mut content = String::new();
        let count = self.written_count(row, cells);
        for (col, &cell) in cells.iter().enumerate().take(count) {
            let old_col = self
                .cols
                .old_index(col)
                .filter(|&old| old < row.cells.len());
            if col > 0 {
                content.push_str(self.gap_before(row, old_col));
            }

            let old_cell = old_col.map(|old| &row.cells[old]);
            if origin == RowOrigin::Existing
                && let Some(old) = old_cell
                && old.cell == cell
                && self.may_stay(&old.symbol)
            {
                content.push_str(&self.text[old.place.clone()]);
            } else {
                let model = old_cell.or(row.cells.first());
                let model_text = model.map_or("", |model| &self.text[model.place.clone()]);
                content.push_str(&row.quoting.spell(self.symbol(cell), model_text));
            }
        }
        content
    }

    /// How many of `cells` to write. Spaces that were trimmed from the end stay trimmed.
    fn written_count(&self, row: &WrittenRow, cells: &[Cell]) -> usize {
        let was_trimmed = row.cells.len() < self.layout.cols;
        if self.blanks != BlankPolicy::Kept || !was_trimmed {
            return cells.len();
        }
        let blank = self.layout.legend.cell("");
        let visible = cells
            .iter()
            .rposition(|&cell| Some(cell) != blank)
            .map_or(0, |col| col + 1);
        visible.max(row.cells.len())
    }

    /// Whether an unchanged cell may keep its `symbol`.
    fn may_stay(&self, symbol: &str) -> bool {
        self.blanks < BlankPolicy::AllVisible || !symbol.is_empty()
    }

    /// The symbol to write for `cell`. A blank has the width that is usual in this file.
    fn symbol(&self, cell: Cell) -> &str {
        match self.symbols[&cell].as_str() {
            "" => &self.layout.blank,
            symbol => symbol,
        }
    }

    /// The separator before the cell that was in `old_col`. A new cell gets the row's first
    /// separator.
    fn gap_before(&self, row: &WrittenRow, old_col: Option<usize>) -> &str {
        let col = old_col.unwrap_or(1);
        if let Some(cell) = row.cells.get(col) {
            return &self.text[row.cells[col - 1].place.end..cell.place.start];
        }

        // The row has only one cell, so there is no separator to copy.
        let has_long_numbers = self
            .layout
            .legend
            .symbols()
            .any(|(symbol, _)| symbol.len() > 1 && symbol.is_ascii());
        if row.quoting == Quoting::Cells {
            ", "
        } else if self.layout.cols == 1 && has_long_numbers {
            ","
        } else {
            ""
        }
    }

    /// The rows as the items of a list.
    fn as_list(&self) -> CommaList<'_> {
        let items = self
            .layout
            .rows
            .iter()
            .map(|row| row.place.clone())
            .collect();
        CommaList {
            text: self.text,
            items,
            usual_separator: ", ",
        }
    }

    /// Inserts `new_rows` below the row with the index `after`.
    fn insert_rows(&self, after: usize, new_rows: &[String], splices: &mut Splices) {
        if self.layout.is_list {
            self.as_list().insert_after(after, new_rows, splices);
            return;
        }
        let row = &self.layout.rows[after];
        let gap = self.gap_between_lines();
        for new_row in new_rows {
            splices.insert(row.place.end, [gap.as_str(), new_row].concat());
        }
        if let Quoting::Literal { is_multiline } = row.quoting
            && !is_multiline
        {
            // Only triple quotes can hold a second line.
            splices.insert(self.layout.place.start, "''");
            splices.insert(self.layout.place.end, "''");
        }
    }

    /// What stands between the last cell of a row and the first of the next.
    fn gap_between_lines(&self) -> String {
        let rows = &self.layout.rows;
        let gaps = rows
            .windows(2)
            .map(|pair| &self.text[pair[0].place.end..pair[1].place.start]);
        // The shortest gap is the usual one. A longer gap has a blank line or stray spaces in it.
        if let Some(gap) = gaps.min_by_key(|gap| gap.len()) {
            return gap.into();
        }

        // The map has only one row, so there is no gap to copy.
        let line_break = line_break_of(self.text);
        let start = rows[0].place.start;
        if let Quoting::Escaped { is_multiline } = rows[0].quoting
            && !is_multiline
        {
            r"\n".into()
        } else if self.layout.legend.cell("").is_some() {
            // Indentation would be read as blank cells.
            line_break.into()
        } else {
            [line_break, indentation(self.text, start)].concat()
        }
    }

    /// Removes `count` rows below the row with the index `after`.
    fn remove_rows(&self, after: usize, count: usize, splices: &mut Splices) {
        let rows = &self.layout.rows;
        if self.layout.is_list {
            self.as_list().remove(after + 1..after + 1 + count, splices);
        } else {
            splices.remove(rows[after].place.end..rows[after + count].place.end);
        }
    }
}
