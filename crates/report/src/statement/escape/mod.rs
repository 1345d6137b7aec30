//! The sections of an escape's statement. Its rules come from the `rulebook`.

mod input;
mod output;
mod promises;

use talchul_core::problem::Problem;

use super::Sections;
use crate::rulebook::Rulebook;
use crate::{Lang, Wording};

/// An escape, and the language in which to describe it.
#[derive(Clone, Copy)]
pub(super) struct EscapeStatement<'a> {
    pub(super) problem: &'a Problem,
    pub(super) lang: Lang,
}

impl<'a> EscapeStatement<'a> {
    pub(super) fn sections(self) -> Sections {
        Sections {
            rules: self.rulebook().rules(),
            goal: vec![self.rulebook().goal()],
            input: [self.layout(), self.start_and_exit(), self.promises()].concat(),
            symbols: self.symbols(),
            output: self.output(),
        }
    }

    fn words(self) -> Wording<'a> {
        Wording::of(self.problem, self.lang)
    }

    fn rulebook(self) -> Rulebook<'a> {
        Rulebook::of_problem(self.problem, self.lang)
    }
}
