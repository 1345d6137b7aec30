//! The checks of `[input]`, of the symbols that it must spell, and of a function's arguments.

use super::conflict::{Checked, require};
use crate::level::text::cited;
use crate::level::{Cell, Settings};
use crate::problem::{Cases, Cells, Field, Problem};

impl Problem {
    pub(super) fn check_header(&self) -> Checked {
        let input = &self.input;
        for field in input.fields() {
            let times = input.fields().filter(|&other| other == field).count();
            require!(
                times == 1,
                "input.header",
                "`{}` stands twice; remove one",
                field.name()
            );
        }
        self.check_size_in_header()?;
        for pair in [
            [Field::Rows, Field::Cols],
            [Field::StartRow, Field::StartCol],
            [Field::ExitRow, Field::ExitCol],
        ] {
            let [given, lacking] = if input.has(pair[0]) {
                pair
            } else {
                [pair[1], pair[0]]
            };
            require!(
                input.has(given) == input.has(lacking),
                "input.header",
                "the header has `{}` without `{1}`; add `{1}`",
                given.name(),
                lacking.name()
            );
        }
        self.check_counts_in_header()?;
        require!(
            input.first_index <= 1,
            "input.first_index",
            "rows are counted from 0 or 1; write one of those"
        );
        Ok(())
    }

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
        let why_needed = if input.cells() == Cells::None {
            Some("a board whose rows are not given")
        } else if input.has_cases() {
            Some("an input of several cases")
        } else if input.header().len() > 0 {
            Some("an input that has a header")
        } else {
            None
        };
        if let Some(what) = why_needed {
            require!(
                has_size,
                "input.header",
                "{what} needs the size in its header; add `rows cols`, or `side` for a square"
            );
        }
        require!(
            input.cases != Cases::UntilZeros || input.header().take(1).flatten().any(is_size),
            "input.header",
            "a case could begin with zeros, which end the input; put the size on the first line"
        );
        Ok(())
    }

    fn check_counts_in_header(&self) -> Checked {
        let Settings {
            limit,
            climbs,
            jumps,
            ..
        } = self.settings;
        let are_fixed = [limit.is_some(), climbs > 0, jumps > 0];
        for (field, is_fixed) in Field::COUNTS.into_iter().zip(are_fixed) {
            let name = field.name();
            require!(
                !(is_fixed && self.input.has(field)),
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

        let symbols = self
            .legend
            .symbols
            .iter()
            .map(|(symbol, cell)| (&**symbol, field_of(*cell)));
        let mut symbols: Vec<_> = symbols.collect();
        if self.legend.letters > 0 {
            symbols.push(("a", "keys"));
        }
        for (symbol, name) in symbols {
            match cells {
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
                    let wider = if is_argument { "numbers" } else { "spaced" };
                    require!(
                        symbol.chars().count() == 1,
                        "symbols.{name}",
                        r#"`{symbol}` is not one character; shorten it, or set cells = "{wider}" under [input]"#
                    );
                }
                Cells::Spaced => {}
            }
        }
        Ok(())
    }

    pub(super) fn check_function(&self) -> Checked {
        let Some(function) = &self.function else {
            return Ok(());
        };
        let arguments = function.arguments.iter().map(|name| ("arguments", name));
        for (field, name) in [("name", &function.name)].into_iter().chain(arguments) {
            // They go into source code.
            require!(
                name.starts_with(|c: char| c.is_ascii_alphabetic())
                    && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'),
                "function.{field}",
                "{} cannot be a name in a program; begin with an English letter, and use only those, digits and `_`",
                cited(name)
            );
        }
        let wanted = 1 + self.input.header().len();
        require!(
            function.arguments.len() == wanted,
            "function.arguments",
            "the function gets the board and each item of `header` under [input], which makes {wanted} in all; give just that many names, or change the header"
        );
        self.check_returned_value()
    }

    fn check_returned_value(&self) -> Checked {
        let output = &self.output;
        require!(
            output.prefix.is_empty(),
            "output.prefix",
            "a function returns its value and prints nothing; remove `prefix`"
        );
        let is_boolean = |template: &str| matches!(template, "true" | "false");
        for (name, template) in output.templates() {
            let is_measure = output
                .measure
                .is_some_and(|measure| measure.word() == template);
            require!(
                is_boolean(template) || is_integer(template) || is_measure,
                "output.{name}",
                r#"a function can return only a whole number of 32 bits, or true or false; write just such a value, as in "{{moves}}", "-1", "true" or "false""#
            );
        }
        for (name, template) in output.templates() {
            // The other may be a default, which has no line to point at.
            let boolean_one = if is_boolean(template) { name } else { "win" };
            require!(
                is_boolean(template) == is_boolean(&output.win),
                "output.{boolean_one}",
                r#"a function has one type, but `win` is {} and `{name}` is {template}; make them both numbers, or "true" and "false""#,
                output.win
            );
        }
        Ok(())
    }
}

fn is_integer(text: &str) -> bool {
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
