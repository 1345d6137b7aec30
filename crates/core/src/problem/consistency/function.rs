//! The checks of `[function]`.
//!
//! The judge writes source code that calls the function in each language. So the names must be
//! identifiers in all of those languages, and the result must have one simple type.

use super::conflict::{Checked, require};
use super::input::is_integer;
use crate::level::text::cited;
use crate::problem::{Function, Problem};

impl Function {
    /// Checks the names of the function and its arguments, for a header with `header_lines`.
    pub(in crate::problem) fn check_names(&self, header_lines: usize) -> Checked {
        check_identifier("name", &self.name)?;
        for argument in &self.arguments {
            check_identifier("arguments", argument)?;
        }

        let wanted = 1 + header_lines;
        require!(
            self.arguments.len() == wanted,
            "function.arguments",
            "the function gets the board and each item of `header` under [input], which makes {wanted} in all; give just that many names, or change the header"
        );
        Ok(())
    }
}

impl Problem {
    pub(super) fn check_function(&self) -> Checked {
        let Some(function) = &self.function else {
            return Ok(());
        };
        function.check_names(self.input.header().len())?;
        self.check_returned_value()
    }

    /// Checks that all the answers are 32-bit integers, or that all are booleans.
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
            // If two types differ, point at the boolean. The number may be a default, which has no
            // line in the file.
            let boolean_field = if is_boolean(template) { name } else { "win" };
            require!(
                is_boolean(template) == is_boolean(&output.win),
                "output.{boolean_field}",
                r#"a function has one type, but `win` is {} and `{name}` is {template}; make them both numbers, or "true" and "false""#,
                output.win
            );
        }
        Ok(())
    }
}

/// Checks a `name` that is written in this `field` of `[function]`.
fn check_identifier(field: &str, name: &str) -> Checked {
    let starts_with_letter = name.starts_with(|c: char| c.is_ascii_alphabetic());
    require!(
        starts_with_letter && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'),
        "function.{field}",
        "{} cannot be a name in a program; begin with an English letter, and use only those, digits and `_`",
        cited(name)
    );
    Ok(())
}
