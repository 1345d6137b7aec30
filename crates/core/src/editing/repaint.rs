//! Writes a new map over an old one, touching only the cells, rows and columns that differ.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::comma_list::CommaList;
use super::layout::{Layout, WrittenRow};
use super::splice::{Splices, indentation, line_break_of};
use super::unquote::Quoting;
use crate::level::Cell;

/// What to do about cells that are written as a space, or as nothing between two commas.
///
/// At the edge of a map the reader may take those for no cell at all. The variants are in rising
/// order of how much of the file they change, and the first that reads back right is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Blanks {
    Kept,
    /// Rows that have been trimmed get their spaces back.
    Padded,
    /// Also, new cells get a symbol that can be seen.
    NewOnesVisible,
    /// All cells get a symbol that can be seen.
    AllVisible,
}

impl Blanks {
    /// Whether a new cell may be written as `symbol`.
    pub(super) fn allows(self, symbol: &str) -> bool {
        self < Self::NewOnesVisible || !symbol.is_empty()
    }

    pub(super) const ALL: [Self; 4] = [
        Self::Kept,
        Self::Padded,
        Self::NewOnesVisible,
        Self::AllVisible,
    ];
}

/// How the rows or the columns of the new map continue those of the old.
#[derive(Clone, Copy, Debug)]
struct Alignment {
    old_count: usize,
    new_count: usize,
    /// Whether the last stays the last, as a wall round a map does when the map is resized.
    keeps_last: bool,
}

impl Alignment {
    fn candidates(old_count: usize, new_count: usize) -> Vec<Self> {
        let mut candidates = vec![Self {
            old_count,
            new_count,
            keeps_last: false,
        }];
        if old_count != new_count && old_count.min(new_count) > 1 {
            candidates.insert(
                0,
                Self {
                    old_count,
                    new_count,
                    keeps_last: true,
                },
            );
        }
        candidates
    }

    /// How many keep their index. It is at least one, and the others come or go right after them.
    fn unmoved(self) -> usize {
        self.old_count.min(self.new_count) - usize::from(self.keeps_last)
    }

    /// The old index of the one at `index`, unless it is new.
    fn old_index(self, index: usize) -> Option<usize> {
        if index < self.unmoved() {
            Some(index)
        } else if self.keeps_last && index + 1 == self.new_count {
            Some(self.old_count - 1)
        } else {
            None
        }
    }
}

/// The alignments of rows and of columns under which the fewest cells change.
fn align(layout: &Layout, map: &[Vec<Cell>]) -> Option<(Alignment, Alignment)> {
    let mut candidates = Vec::new();
    for rows in Alignment::candidates(layout.rows.len(), map.len()) {
        for cols in Alignment::candidates(layout.cols, map.first()?.len()) {
            candidates.push((rows, cols));
        }
    }
    candidates.into_iter().min_by_key(|&(rows, cols)| {
        let mut changes = 0;
        for (row, cells) in map.iter().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                if let Some(old_row) = rows.old_index(row)
                    && let Some(old_col) = cols.old_index(col)
                    && layout.cell(old_row, old_col) != cell
                {
                    changes += 1;
                }
            }
        }
        changes
    })
}

/// The symbols that stand for `cell` in a file, best first: those that the map uses most, then
/// the others of its legend, and then talchul's own unless the legend has taken it.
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

struct Painter<'a> {
    text: &'a str,
    layout: &'a Layout,
    cols: Alignment,
    blanks: Blanks,
    /// What to write for each kind of cell of the new map.
    symbols: BTreeMap<Cell, String>,
}

/// The changes that turn the map of `layout` into `map`, which must be a rectangle.
/// None if the file has no symbol for one of its cells.
pub(super) fn repaint(
    text: &str,
    layout: &Layout,
    map: &[Vec<Cell>],
    blanks: Blanks,
) -> Option<Splices> {
    let (rows, cols) = align(layout, map)?;
    let mut symbols = BTreeMap::new();
    for &cell in map.iter().flatten() {
        if let Entry::Vacant(entry) = symbols.entry(cell) {
            let is_allowed = |symbol: &String| blanks.allows(symbol);
            entry.insert(symbols_for(layout, cell).into_iter().find(is_allowed)?);
        }
    }
    let painter = Painter {
        text,
        layout,
        cols,
        blanks,
        symbols,
    };

    let mut splices = Splices::default();
    let mut new_rows = Vec::new();
    let last_unmoved = rows.unmoved() - 1;
    for (index, cells) in map.iter().enumerate() {
        match rows.old_index(index) {
            Some(old) => {
                let row = &layout.rows[old];
                match painter.lone_cell_as_string(row, cells) {
                    Some(string) => splices.replace(row.place.clone(), string),
                    None => {
                        splices.replace(row.content.clone(), painter.content(row, cells, false));
                    }
                }
            }
            None => new_rows.push(painter.new_row(&layout.rows[last_unmoved], cells)),
        }
    }
    if !new_rows.is_empty() {
        painter.insert_rows(last_unmoved, &new_rows, &mut splices);
    }
    if rows.new_count < rows.old_count {
        painter.remove_rows(last_unmoved, rows.old_count - rows.new_count, &mut splices);
    }
    Some(splices)
}

impl Painter<'_> {
    /// The string to write in place of a list of one cell, whose quotes a level file would take for
    /// blank cells.
    fn lone_cell_as_string(&self, row: &WrittenRow, cells: &[Cell]) -> Option<String> {
        let &[cell] = cells else { return None };
        if row.quoting != Quoting::Cells || self.layout.legend.blank().is_none() {
            return None;
        }
        Some(Quoting::Cells.spell(self.symbol(cell), "\""))
    }

    /// A row that is written like `model`.
    fn new_row(&self, model: &WrittenRow, cells: &[Cell]) -> String {
        if let Some(string) = self.lone_cell_as_string(model, cells) {
            return string;
        }
        let opening = &self.text[model.place.start..model.content.start];
        let closing = &self.text[model.content.end..model.place.end];
        [opening, &self.content(model, cells, true), closing].concat()
    }

    /// The `cells` of a row, with what stands between those of `row`.
    fn content(&self, row: &WrittenRow, cells: &[Cell], is_new_row: bool) -> String {
        let mut content = String::new();
        for (col, &cell) in cells
            .iter()
            .enumerate()
            .take(self.written_count(row, cells))
        {
            let old_col = self
                .cols
                .old_index(col)
                .filter(|&old| old < row.cells.len());
            if col > 0 {
                content.push_str(self.gap_before(row, old_col));
            }
            match old_col.map(|old| &row.cells[old]) {
                Some(old) if !is_new_row && old.cell == cell && self.may_stay(&old.symbol) => {
                    content.push_str(&self.text[old.place.clone()]);
                }
                old => {
                    let model = old.or(row.cells.first());
                    let model = model.map_or("", |model| &self.text[model.place.clone()]);
                    content.push_str(&row.quoting.spell(self.symbol(cell), model));
                }
            }
        }
        content
    }

    /// How many of `cells` to write. Spaces that were trimmed from the end stay trimmed.
    fn written_count(&self, row: &WrittenRow, cells: &[Cell]) -> usize {
        let was_trimmed = row.cells.len() < self.layout.cols;
        if self.blanks != Blanks::Kept || !was_trimmed {
            return cells.len();
        }
        let blank = self.layout.legend.cell("");
        let visible = cells
            .iter()
            .rposition(|&cell| Some(cell) != blank)
            .map_or(0, |col| col + 1);
        visible.max(row.cells.len())
    }

    fn may_stay(&self, symbol: &str) -> bool {
        self.blanks < Blanks::AllVisible || !symbol.is_empty()
    }

    fn symbol(&self, cell: Cell) -> &str {
        match self.symbols[&cell].as_str() {
            "" => &self.layout.blank,
            symbol => symbol,
        }
    }

    /// What goes before the cell that was in `old_col`, or before a new one.
    fn gap_before(&self, row: &WrittenRow, old_col: Option<usize>) -> &str {
        let col = old_col.unwrap_or(1);
        if let Some(cell) = row.cells.get(col) {
            return &self.text[row.cells[col - 1].place.end..cell.place.start];
        }
        // The row has one cell, and so shows no gap.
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
        if row.quoting
            == (Quoting::Literal {
                is_multiline: false,
            })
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
        // A longer one has a blank line or stray spaces in it.
        if let Some(gap) = gaps.min_by_key(|gap| gap.len()) {
            return gap.into();
        }
        let line_break = line_break_of(self.text);
        let start = rows[0].place.start;
        if rows[0].quoting
            == (Quoting::Escaped {
                is_multiline: false,
            })
        {
            r"\n".into()
        } else if self.layout.legend.cell("").is_some() {
            line_break.into()
        } else {
            [line_break, indentation(self.text, start)].concat()
        }
    }

    fn remove_rows(&self, after: usize, count: usize, splices: &mut Splices) {
        let rows = &self.layout.rows;
        if self.layout.is_list {
            self.as_list().remove(after + 1..after + 1 + count, splices);
        } else {
            splices.remove(rows[after].place.end..rows[after + count].place.end);
        }
    }
}
