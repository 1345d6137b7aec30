//! Decides which rows and columns of a resized map correspond to which rows and columns of the old
//! map.
//!
//! An editor resizes a map in one of two ways. It adds or removes rows at the end, or it does so
//! just before the last row, which keeps a wall around the map. The same holds for columns. That
//! makes at most four combinations, and the one under which the fewest cells change is chosen.

use super::layout::Layout;
use crate::level::Cell;

/// How the rows of the new map correspond to the old rows. The same type is used for columns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Alignment {
    old_count: usize,
    new_count: usize,
    /// Whether the old last row is also the new last row.
    keeps_last: bool,
}

impl Alignment {
    /// The possible alignments. The first is preferred if they change equally many cells.
    fn candidates(old_count: usize, new_count: usize) -> Vec<Self> {
        let resized_at_end = Self {
            old_count,
            new_count,
            keeps_last: false,
        };
        if old_count == new_count || old_count.min(new_count) <= 1 {
            return vec![resized_at_end];
        }

        let resized_before_last = Self {
            keeps_last: true,
            ..resized_at_end
        };
        vec![resized_before_last, resized_at_end]
    }

    /// The number of rows that keep their index, which is at least one. Rows are added or removed
    /// directly after these.
    pub(super) fn unmoved(self) -> usize {
        let shared = self.old_count.min(self.new_count);
        if self.keeps_last { shared - 1 } else { shared }
    }

    /// The number of old rows that are removed.
    pub(super) fn removed(self) -> usize {
        self.old_count.saturating_sub(self.new_count)
    }

    /// The old index of the row that is at `index` in the new map, or `None` if the row is new.
    pub(super) fn old_index(self, index: usize) -> Option<usize> {
        if index < self.unmoved() {
            Some(index)
        } else if self.keeps_last && index + 1 == self.new_count {
            Some(self.old_count - 1)
        } else {
            None
        }
    }
}

/// The alignments of rows and of columns under which the fewest cells differ between `layout` and
/// `map`. Returns `None` if `map` has no rows.
pub(super) fn align(layout: &Layout, map: &[Vec<Cell>]) -> Option<(Alignment, Alignment)> {
    let new_cols = map.first()?.len();
    let mut candidates = Vec::new();
    for rows in Alignment::candidates(layout.rows.len(), map.len()) {
        for cols in Alignment::candidates(layout.cols, new_cols) {
            candidates.push((rows, cols));
        }
    }
    candidates
        .into_iter()
        .min_by_key(|&(rows, cols)| count_changes(layout, map, rows, cols))
}

/// Counts the cells of `map` that differ from their corresponding old cells.
fn count_changes(layout: &Layout, map: &[Vec<Cell>], rows: Alignment, cols: Alignment) -> usize {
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
}
