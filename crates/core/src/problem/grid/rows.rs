//! Reads the rows of a grid, which are either plain lines or a list such as `[[0,1],[1,0]]`.
//!
//! If every value is one character, a row may be written with or without separators, whichever the
//! statement has. A row that mixes the two is refused.

use super::header::GridHeader;
use super::{GridProblem, Values};
use crate::grid::{Grid, Size};
use crate::level::text::{
    Fault, Read, Span, check_no_second_board, cited, counted, is_blank, is_invisible, list, row,
};

/// The rows that have been read so far. All of them have the same length.
#[derive(Default)]
struct Rows<'a> {
    values: Vec<i32>,
    lines: Vec<Span<'a>>,
}

impl Rows<'_> {
    fn count(&self) -> usize {
        self.lines.len()
    }

    fn width(&self) -> usize {
        self.values.len().checked_div(self.count()).unwrap_or(0)
    }
}

impl GridProblem {
    /// Reads the rows at the start of `rest`, and moves `rest` past them. `size` is the size that
    /// the `header` gives, if it gives one.
    pub(super) fn take_rows(
        &self,
        rest: &mut Span<'_>,
        header: &GridHeader<'_>,
        size: Option<Size>,
    ) -> Read<Grid> {
        *rest = rest.trim_start();
        let start = rest.first_line().unwrap_or(*rest);
        let rows = if rest.text.starts_with('[') {
            self.take_list(rest)?
        } else if let Some(size) = size {
            self.take_lines_below_header(rest, size)?
        } else {
            self.take_all_lines(rest)?
        };

        let found = Size::flat(rows.count(), rows.width());
        let Some(size) = size else {
            if found.area() == 0 {
                return Err(start.fault("the grid has no cells", "write at least one"));
            }
            return Ok(Grid::new(found, rows.values));
        };
        if found != Size::flat(size.floors * size.rows, size.cols) {
            return Err(self.wrong_size(header.size_line.unwrap_or(start), size, found));
        }
        Ok(Grid::new(size, rows.values))
    }

    fn take_list<'a>(&self, rest: &mut Span<'a>) -> Read<Rows<'a>> {
        let mut rows = Rows::default();
        for quoted in list::take(rest)? {
            // In `[10, 1]`, the `10` is one cell, even if 0 and 1 are the only values.
            let can_be_packed = !quoted.is_list_of_cells();
            self.add_row(&mut rows, quoted.inner, can_be_packed)?;
        }
        Ok(rows)
    }

    /// Reads lines until the grid has the rows of `size`. A further line that is a row of the same
    /// length is read too, so that the error can say that the header is wrong.
    fn take_lines_below_header<'a>(&self, rest: &mut Span<'a>, size: Size) -> Read<Rows<'a>> {
        let mut rows = Rows::default();
        while let Some(line) = rest.first_line() {
            if rows.count() >= size.floors * size.rows && !self.is_extra_row(line, rows.width()) {
                break;
            }
            self.add_row(&mut rows, line, true)?;
            *rest = rest.after(line);
        }
        Ok(rows)
    }

    /// Whether `line`, which follows a complete grid, is a row of `width` cells that cannot be the
    /// header of the next case.
    fn is_extra_row(&self, line: Span<'_>, width: usize) -> bool {
        if self.input.has_cases() && row::words(line).all(|(_, number)| number.is_some()) {
            return false;
        }
        let mut values = Vec::new();
        self.read_row(line, true, &mut values).is_ok() && values.len() == width
    }

    /// Reads rows that have no header, so that they must fill the rest of the text.
    fn take_all_lines<'a>(&self, rest: &mut Span<'a>) -> Read<Rows<'a>> {
        // Without brackets, a function's other numbers could not be told from its rows.
        if let Some(function) = &self.function
            && (function.arguments.len() > 1 || self.values.are_numbers())
        {
            return Err(function.expected_a_list(*rest));
        }

        let mut rows = Rows::default();
        for line in rest.lines() {
            self.add_row(&mut rows, line, true)?;
        }
        check_no_second_board(&rows.lines, *rest)?;
        *rest = rest.end();
        Ok(rows)
    }

    /// Reads `line` as one more row, which must be as long as the earlier ones.
    fn add_row<'a>(&self, rows: &mut Rows<'a>, line: Span<'a>, can_be_packed: bool) -> Read<()> {
        let width = rows.width();
        let cells_before = rows.values.len();
        self.read_row(line, can_be_packed, &mut rows.values)?;

        let length = rows.values.len() - cells_before;
        if rows.count() > 0 && length != width {
            let length = counted(length, "cell");
            return Err(line.fault(
                format!("this row has {length}, but the rows above have {width}"),
                "give every row the same length, or check the size in the header",
            ));
        }
        rows.lines.push(line);
        Ok(())
    }

    /// Adds the value of each cell on `line` to `values`.
    fn read_row(&self, line: Span<'_>, can_be_packed: bool, values: &mut Vec<i32>) -> Read<()> {
        let words = self.words_of(line);
        if let Some(empty) = line.text.find(",,").or_else(|| line.text.find("\t\t")) {
            let at = line.char_at(empty + 1);
            return Err(at.fault("an empty cell", "write its value, or remove a separator"));
        }

        let is_packed =
            can_be_packed && self.values.are_single_characters() && words.clone().nth(1).is_none();
        for word in words {
            if is_packed {
                for symbol in word.matches(|c| !is_invisible(c)) {
                    self.add_cell(line.part(symbol), values)?;
                }
            } else {
                self.add_cell(line.part(word), values)?;
            }
        }
        Ok(())
    }

    /// Splits `line` at white space, commas, quotes, and semicolons that are not symbols.
    fn words_of<'a>(&self, line: Span<'a>) -> impl Iterator<Item = &'a str> + Clone {
        let has_semicolon = self.values.parse(";").is_some();
        let is_separator = move |c: char| {
            c.is_whitespace() || matches!(c, ',' | '"' | '\'') || (c == ';' && !has_semicolon)
        };
        let words = line.text.split(is_separator);
        let trimmed = words.map(|word| word.trim_matches(is_blank));
        trimmed.filter(|word| !word.is_empty())
    }

    #[inline]
    fn add_cell(&self, cell: Span<'_>, values: &mut Vec<i32>) -> Read<()> {
        if values.len() == self.most_cells() {
            return Err(self.too_large(cell));
        }
        let Some(value) = self.values.parse(cell.text) else {
            return Err(self.unknown_value(cell));
        };
        values.push(value);
        Ok(())
    }

    /// The fault for a `cell` that holds none of the problem's values.
    #[cold]
    fn unknown_value(&self, cell: Span<'_>) -> Fault {
        let values = &self.values;
        let allowed = match values {
            Values::Symbols(_) => format!("the symbols are {values}"),
            Values::Numbers(_) => format!("a cell holds a number from {values}"),
        };
        let is_value = |symbol| values.parse(symbol).is_some();
        let mut symbols = cell.text.matches(|_| true);

        if cell.text.chars().count() == 1 && !cell.text.starts_with(|c: char| c.is_ascii_digit()) {
            row::unknown_symbol(cell, &values.legend(), allowed)
        } else if values.are_single_characters() && symbols.all(is_value) {
            let message = format!("{} is not one cell", cited(cell.text));
            let suggestion = format!("separate all the cells of a row, or none; {allowed}");
            cell.fault(message, suggestion)
        } else {
            cell.fault(format!("no cell can hold {}", cited(cell.text)), allowed)
        }
    }

    /// The fault for rows of the size `found`, below a header `line` that gives the size `stated`.
    fn wrong_size(&self, line: Span<'_>, stated: Size, found: Size) -> Fault {
        let rows_of = |size: Size| {
            let rows = counted(size.rows, "row");
            format!("{rows} of {}", counted(size.cols, "cell"))
        };
        let mut promised = rows_of(stated);
        if self.input.has("floors") {
            promised = format!("{} of {promised}", counted(stated.floors, "floor"));
        }
        let message = format!(
            "the header says {promised}, but the grid has {}",
            rows_of(found)
        );

        let words: Vec<&str> = self.input.words().collect();
        let order = format!("the header gives {}", words.join(", then "));
        let is_swapped = Size::flat(stated.floors * stated.cols, stated.rows) == found;
        if is_swapped {
            line.fault(message, format!("the two numbers are swapped: {order}"))
        } else {
            line.fault(message, format!("mend the grid or the header; {order}"))
        }
    }
}
