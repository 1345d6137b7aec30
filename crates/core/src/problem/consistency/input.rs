//! The checks of `[input]`: that the header gives each number once and has all that a reader needs,
//! and that every symbol can be written in the chosen form of the rows.

use super::conflict::{Checked, refuse, require};
use crate::level::Cell;
use crate::problem::{Cases, Cells, Field, Problem};

impl Problem {
    /// Runs all the checks of the header, which is the lines of numbers above a board's rows.
    pub(super) fn check_header(&self) -> Checked {
        let input = &self.input;
        let words: Vec<&str> = input.fields().map(Field::name).collect();
        check_no_word_twice(&words)?;
        self.check_size_in_header()?;
        self.check_pairs_in_header()?;
        self.check_counts_in_header()?;
        check_first_index(input.first_index)
    }

    /// Checks that the header gives the size of the board once wherever a reader needs it, and
    /// never for a function.
    fn check_size_in_header(&self) -> Checked {
        let input = &self.input;
        let is_size = |field: &Field| matches!(field, Field::Rows | Field::Cols | Field::Side);
        let has_size = input.fields().any(|field| is_size(&field));
        if self.function.is_some() {
            require!(
                !has_size,
                "input.header",
                "a function's board is a list, which has its own size; remove `rows`, `cols` and `side` from the header"
            );
            require!(
                !input.has_cases(),
                "input.cases",
                "a function gets one board; remove `cases`"
            );
            return Ok(());
        }

        require!(
            !(input.has(Field::Side) && (input.has(Field::Rows) || input.has(Field::Cols))),
            "input.header",
            "the size stands twice; keep either `side`, or `rows` and `cols`"
        );

        // The size can be left out only if the input is nothing but the rows of one board.
        let what_needs_size = if input.cells() == Cells::None {
            Some("a board whose rows are not given")
        } else if input.has_cases() {
            Some("an input of several cases")
        } else if input.has_header() {
            Some("an input that has a header")
        } else {
            None
        };
        if let Some(what) = what_needs_size {
            require!(
                has_size,
                "input.header",
                "{what} needs the size in its header; add `rows cols`, or `side` for a square"
            );
        }

        let first_line = input.header().next().unwrap_or_default();
        require!(
            input.cases != Cases::UntilZeros || first_line.iter().any(is_size),
            "input.header",
            "a case could begin with zeros, which end the input; put the size on the first line"
        );
        Ok(())
    }

    /// Checks that the header never has a number for the rows without one for the columns, or the
    /// reverse.
    fn check_pairs_in_header(&self) -> Checked {
        for (row, col) in [
            (Field::Rows, Field::Cols),
            (Field::StartRow, Field::StartCol),
            (Field::ExitRow, Field::ExitCol),
        ] {
            let (given, missing) = match (self.input.has(row), self.input.has(col)) {
                (true, false) => (row.name(), col.name()),
                (false, true) => (col.name(), row.name()),
                (true, true) | (false, false) => continue,
            };
            refuse!(
                "input.header",
                "the header has `{given}` without `{missing}`; add `{missing}`"
            );
        }
        Ok(())
    }

    /// Checks that no count (the limit, the climbs or the jumps) is both in the header and in
    /// `[rules]`, and that only the counts in the header have bounds.
    fn check_counts_in_header(&self) -> Checked {
        for (field, is_in_rules) in [
            (Field::Limit, self.settings.limit.is_some()),
            (Field::Climbs, self.settings.climbs > 0),
            (Field::Jumps, self.settings.jumps > 0),
        ] {
            let name = field.name();
            require!(
                !(is_in_rules && self.input.has(field)),
                "rules.{name}",
                "the header gives `{name}` too; leave out one of them"
            );
            require!(
                self.input.has(field) || self.promises.stated(field).is_none(),
                "promises.{name}",
                "these bounds are for a `{name}` in the header, which has none; remove them, or add `{name}` to the header and not under [rules]"
            );
        }
        Ok(())
    }

    /// Checks that the form of the rows suits the kind of solution, and suits every symbol.
    pub(super) fn check_cells(&self) -> Checked {
        let cells = self.input.cells();
        let is_argument = matches!(cells, Cells::Numbers | Cells::Strings | Cells::Characters);
        if self.function.is_some() {
            require!(
                is_argument,
                "input.cells",
                "this is for a problem without a [function]; choose numbers, strings or characters"
            );
        } else {
            require!(
                !is_argument,
                "input.cells",
                "this is for a problem with a [function]; choose packed, spaced or none"
            );
        }

        for (symbol, cell) in self.legend.symbols.iter() {
            self.check_symbol(symbol, field_of(*cell))?;
        }
        // The legend does not list keys and doors that follow the alphabet. They are all single
        // letters, so checking `a` is enough.
        if self.legend.letters > 0 {
            self.check_symbol("a", "keys")?;
        }
        Ok(())
    }

    /// Checks that a row can have `symbol`, which is written in the field `name` of `[symbols]`.
    fn check_symbol(&self, symbol: &str, name: &str) -> Checked {
        match self.input.cells() {
            Cells::None => {
                require!(
                    name == "floor",
                    "symbols.{name}",
                    r#"with cells = "none" a board is all floor; remove `{name}`, or set cells = "packed" under [input]"#
                );
                require!(
                    symbol.chars().count() == 1,
                    "symbols.floor",
                    r#"with cells = "none" no symbol is ever written; remove `floor`"#
                );
            }
            Cells::Numbers => {
                require!(
                    is_integer(symbol),
                    "symbols.{name}",
                    r#"the cells are numbers, but `{symbol}` of `{name}` is not one; give `{name}` a number under [symbols], or set cells = "strings" under [input]"#
                );
            }
            Cells::Packed | Cells::Strings | Cells::Characters => {
                let wider_form = if self.function.is_some() {
                    "numbers"
                } else {
                    "spaced"
                };
                require!(
                    symbol.chars().count() == 1,
                    "symbols.{name}",
                    r#"`{symbol}` is not one character; shorten it, or set cells = "{wider_form}" under [input]"#
                );
            }
            Cells::Spaced => {}
        }
        Ok(())
    }
}

/// Checks that the `words` of a header are all different.
pub(in crate::problem) fn check_no_word_twice(words: &[&str]) -> Checked {
    for word in words {
        let times = words.iter().filter(|&other| other == word).count();
        require!(
            times == 1,
            "input.header",
            "`{word}` stands twice; remove one"
        );
    }
    Ok(())
}

pub(in crate::problem) fn check_first_index(first_index: usize) -> Checked {
    require!(
        first_index <= 1,
        "input.first_index",
        "rows are counted from 0 or 1; write one of those"
    );
    Ok(())
}

/// Whether `text` is a 32-bit integer in its usual form, with no `+` and no leading zero.
pub(in crate::problem) fn is_integer(text: &str) -> bool {
    text.parse::<i32>()
        .is_ok_and(|number| number.to_string() == text)
}

/// The field of `[symbols]` that has the symbol of `cell`.
fn field_of(cell: Cell) -> &'static str {
    match cell {
        Cell::Key(_) => "keys",
        Cell::Door(_) => "doors",
        _ => cell.noun(),
    }
}
