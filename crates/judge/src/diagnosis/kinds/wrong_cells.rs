//! Finds the wrong cells, if the answer is a table with an entry for each cell of the grid.
//!
//! A reference does not say what its output is. So an answer counts as a table if it has the shape
//! of its grid, or that shape turned, on the failing input and on all the surveyed ones.

use anyhow::Result;
use talchul_core::grid::{Place, Size};

use crate::diagnosis::{Clue, Evidence, Inquiry, WrongTable};
use crate::grids::{GridJudge, GridTest};
use crate::run::{Runner, Tester, Verdict};

/// The most rows and the most columns that are shown.
const MAX_SIDE: usize = 10;

#[expect(clippy::unused_async, reason = "all kinds have the same signature")]
pub(in crate::diagnosis) async fn diagnose(
    _inquiry: &Inquiry<'_, GridJudge<'_>>,
    known: &Evidence<GridTest>,
    _tester: &mut Tester<'_, impl Runner, GridTest>,
) -> Result<Vec<Clue<GridTest>>> {
    let failure = &known.failure;
    let surveyed = known.surveyed_trials().iter().map(|trial| &trial.test);
    let others: Vec<&GridTest> = surveyed.filter(|test| test.boards.len() == 1).collect();
    if failure.verdict != Verdict::WrongAnswer || others.is_empty() {
        return Ok(Vec::new());
    }

    for layout in [Layout::Separated, Layout::Packed] {
        if let Some(size) = layout.size_of_table(&failure.test)
            && others
                .iter()
                .all(|test| layout.size_of_table(test).is_some())
        {
            let right = layout.rows(failure.test.expected.as_bytes()).concat();
            let printed = layout.rows(&failure.run.stdout).concat();
            let table = compare(size, &right, &printed);
            return Ok(Vec::from_iter(table.map(Clue::WrongTable)));
        }
    }
    Ok(Vec::new())
}

/// How the entries in a row of a table are written.
#[derive(Clone, Copy)]
enum Layout {
    /// Spaces or commas stand between them.
    Separated,
    /// Each entry is one character.
    Packed,
}

impl Layout {
    /// The size of the right answer, if `test` has one flat grid and its answer has the same shape.
    fn size_of_table(self, test: &GridTest) -> Option<Size> {
        let [case] = &test.boards[..] else {
            return None;
        };
        let rows = self.rows(test.expected.as_bytes());
        let width = rows.first()?.len();
        let is_rectangle = rows.iter().all(|row| row.len() == width);

        let size = Size::flat(rows.len(), width);
        let turned = Size::flat(width, rows.len());
        (is_rectangle && [size, turned].contains(&case.grid.size())).then_some(size)
    }

    /// The entries of each row, whether the table is printed in lines or is a function's list.
    fn rows(self, output: &[u8]) -> Vec<Vec<&[u8]>> {
        // A list of strings has no inner lists, so there each string is a row.
        let is_list_of_strings = output.starts_with(b"[\"");
        let row_end = if is_list_of_strings { b',' } else { b']' };
        let is_separator = |byte: &u8| byte.is_ascii_whitespace() || b"[],\"".contains(byte);

        let mut rows = Vec::new();
        for row in output.split(|&byte| byte == b'\n' || byte == row_end) {
            let words = row.split(is_separator).filter(|word| !word.is_empty());
            let entries: Vec<&[u8]> = match self {
                Self::Separated => words.collect(),
                Self::Packed => words.flat_map(|word| word.chunks(1)).collect(),
            };
            if !entries.is_empty() {
                rows.push(entries);
            }
        }
        rows
    }
}

/// Compares two tables of this `size`. Returns `None` if the program printed another number of
/// entries, or if all its entries are right and only their layout is wrong.
fn compare(size: Size, right: &[&[u8]], printed: &[&[u8]]) -> Option<WrongTable> {
    if printed.len() != right.len() {
        return None;
    }
    let is_wrong = |&cell: &usize| printed[cell] != right[cell];
    let first_wrong = (0..right.len()).find(is_wrong)?;

    // The first wrong cell is in the middle of the part, unless it is near an edge.
    let part = Size::flat(size.rows.min(MAX_SIDE), size.cols.min(MAX_SIDE));
    let start_of_part = |index: usize, length: usize, part_length: usize| {
        index
            .saturating_sub(part_length / 2)
            .min(length - part_length)
    };
    let top = start_of_part(first_wrong / size.cols, size.rows, part.rows);
    let left = start_of_part(first_wrong % size.cols, size.cols, part.cols);
    let cell_at = |Place { row, col, .. }| (top + row) * size.cols + left + col;
    let cells: Vec<usize> = part.places().map(cell_at).collect();

    let texts_of = |table: &[&[u8]]| {
        let text_of = |&cell: &usize| String::from_utf8_lossy(table[cell]).into_owned();
        cells.iter().map(text_of).collect()
    };
    Some(WrongTable {
        size: part,
        top,
        left,
        is_whole: part == size,
        right: texts_of(right),
        printed: texts_of(printed),
        wrong: (0..cells.len())
            .filter(|&index| is_wrong(&cells[index]))
            .collect(),
        wrong_in_all: (0..right.len()).filter(is_wrong).count(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_table_is_cut_down_to_the_part_around_its_first_wrong_cell() {
        let right = vec![&b"0"[..]; 30 * 40];
        let mut printed = right.clone();
        printed[20 * 40 + 39] = b"7";
        printed[29 * 40] = b"8";

        let table = compare(Size::flat(30, 40), &right, &printed).unwrap();
        assert_eq!((table.top, table.left, table.is_whole), (15, 30, false));
        assert_eq!(table.wrong, [5 * 10 + 9]);
        assert_eq!(table.printed[table.wrong[0]], "7");
        assert_eq!(table.wrong_in_all, 2);
    }

    #[test]
    fn tables_of_different_sizes_are_not_compared() {
        let entries = |output: &'static str| Layout::Separated.rows(output.as_bytes()).concat();
        let right = entries("[[0,1],[1,2]]");
        assert!(compare(Size::flat(2, 2), &right, &entries("0 1 1")).is_none());
        assert!(compare(Size::flat(2, 2), &right, &entries("0 1\n1 2")).is_none());
    }

    #[test]
    fn rows_are_found_in_every_form_of_table() {
        for (layout, output) in [
            (Layout::Separated, "a b\r\nc d\r\n"),
            (Layout::Separated, r#"[["a","b"],["c","d"]]"#),
            (Layout::Packed, "ab\ncd\n"),
            (Layout::Packed, r#"["ab","cd"]"#),
        ] {
            let rows = layout.rows(output.as_bytes());
            assert_eq!(rows, [[b"a", b"b"], [b"c", b"d"]], "{output}");
        }
    }
}
