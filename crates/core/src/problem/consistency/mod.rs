//! Checks that the fields of a problem file agree with each other.
//!
//! Deserializing checks each field alone. The checks here refuse combinations that have no meaning,
//! such as a flood with a hero, or that talchul cannot answer, such as the fewest climbs in a maze
//! with water.
//!
//! Each error has one cause. It points at a field that is a part of that cause, and it suggests a
//! change that removes the cause. `docs/problem-files.md` lists all the conditions.

mod conflict;
mod extras;
mod function;
mod input;
mod limits;
mod output;
mod rules;

pub(super) use conflict::{Checked, Conflict, refuse, require};
pub(super) use input::{check_first_index, check_no_word_twice, is_integer};
pub(super) use limits::MAX_JUDGED_CELLS;

use super::Problem;

impl Problem {
    /// Runs all the checks, and returns the first conflict.
    pub(super) fn check_consistency(&self) -> Checked {
        self.check_name()?;
        self.check_words()?;
        self.check_header()?;
        self.check_cells()?;
        // The rules depend on what `win` asks for, so the templates must be well formed first.
        self.output.check_templates()?;
        self.check_rules()?;
        self.check_ends()?;
        self.check_question()?;
        self.check_function()?;
        self.check_limits()
    }

    fn check_words(&self) -> Checked {
        for (noun, text) in &self.words {
            let field = format!("{noun:?}").to_lowercase();
            for word in [&text.en, &text.ko].into_iter().flatten() {
                require!(
                    !word.trim().is_empty(),
                    "words.{field}",
                    "a word is empty; write it, or remove it"
                );
            }
        }
        Ok(())
    }
}
