//! Writes cases as an input, laid out exactly as the judge would give it.

use super::layout::COUNT_WORD;
use super::{GridCells, GridProblem, ParameterKind};
use crate::grid::{Case, Grid, Rectangle};
use crate::problem::write::Punctuation;
use crate::problem::{Cases, Cells};

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl GridProblem {
    /// Writes `cases` as one input. For a function, each case is one call, and each argument is
    /// JSON on a line of its own.
    pub fn write(&self, cases: &[Case]) -> String {
        self.write_as(self.input.cells().rows(), cases)
    }

    /// Like [`Self::write`], but the rows are written as `cells`, which may differ from the
    /// problem's own form.
    pub fn write_as(&self, cells: Cells, cases: &[Case]) -> String {
        let mut text = String::new();
        if self.input.cases == Cases::Count {
            text = format!("{}\n", cases.len());
        }

        for case in cases {
            if self.function.is_some() {
                self.write_rows(&case.grid, cells, &mut text);
                text += &self.header_text(case);
            } else {
                text += &self.header_text(case);
                self.write_rows(&case.grid, cells, &mut text);
            }
            for rectangle in &case.listed {
                text += &self.listed_line(rectangle);
            }
        }

        if self.input.cases == Cases::UntilZeros {
            let first_line = self.input.header().next().unwrap_or_default();
            text += &vec!["0"; first_line.len()].join(" ");
            text.push('\n');
        }
        text
    }
}

impl GridProblem {
    /// The lines of the header. For a function, a line with several numbers is a list.
    fn header_text(&self, case: &Case) -> String {
        let mut header = String::new();
        for words in self.input.header() {
            let numbers: Vec<String> = words.iter().map(|word| self.number(word, case)).collect();
            if self.function.is_some() && numbers.len() > 1 {
                header.extend(["[", &numbers.join(","), "]\n"]);
            } else {
                header.extend([&numbers.join(" "), "\n"]);
            }
        }
        header
    }

    /// The number that the header of `case` has for `word`.
    fn number(&self, word: &str, case: &Case) -> String {
        if let Some(parameter) = self.parameters.iter().find(|own| own.name == word) {
            let is_coordinate = !matches!(parameter.kind, ParameterKind::Number(_));
            let offset = i32::from(is_coordinate && self.input.first_index == 1);
            return (case.parameter(word) + offset).to_string();
        }

        let size = case.grid.size();
        match word {
            "floors" => size.floors.to_string(),
            "cols" => size.cols.to_string(),
            COUNT_WORD => case.listed.len().to_string(),
            _ => size.rows.to_string(),
        }
    }

    fn write_rows(&self, grid: &Grid, cells: Cells, text: &mut String) {
        let Some(punctuation) = Punctuation::of(cells) else {
            return;
        };
        let size = grid.size();
        for floor in grid.values().chunks(size.rows * size.cols) {
            let mut before_row = punctuation.open;
            for row in floor.chunks(size.cols) {
                let mut before_cell = before_row;
                for &value in row {
                    text.push_str(before_cell);
                    self.values.write(value, text);
                    before_cell = punctuation.between_cells;
                }
                before_row = punctuation.between_rows;
            }
            text.push_str(punctuation.close);
            if self.input.blank_after_floor {
                text.push('\n');
            }
        }
    }

    /// The line for a listed point or rectangle.
    fn listed_line(&self, Rectangle { rows, cols }: &Rectangle) -> String {
        let corner = |row: usize, col: usize| {
            let numbers = [row, col].map(|index| index + self.input.first_index);
            let [first, second] = self.input.point.arrange(numbers);
            format!("{first} {second}")
        };
        let first_corner = corner(rows.start, cols.start);
        if self.input.cells() == GridCells::Points {
            format!("{first_corner}\n")
        } else {
            format!("{first_corner} {}\n", corner(rows.end, cols.end))
        }
    }
}
