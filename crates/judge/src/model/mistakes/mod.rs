//! The known mistakes: what they are called, where they apply, and what the judge says about them.
//!
//! Each mistake has one [`Definition`], in one of the topic files of `catalog`. The definition
//! lists the bugs that simulate the mistake, and this module collects the bugs that apply to a
//! problem.
//!
//! There are two kinds of bug. A *main* bug gets tests of its own in the problem's suite. A
//! *variant* is only tried when the judge explains a failure, because other tests expose it
//! already. Some variants are a main bug that is limited to one direction, and the rotated and
//! mirrored tests of that main bug expose them. Other variants, such as a negative index in Python,
//! give a wrong answer on nearly any board.
//!
//! # Adding a mistake
//!
//! 1. Add a variant to [`Bug`], and test for it in the model where a learner would make it.
//! 2. Add a [`Definition`] to the catalog, with its texts and an example.
//! 3. Add its id to the table in `docs/causes.md`.

mod catalog;
mod context;
mod definition;
mod detail;
mod order;

use talchul_report::{Template, Wording};

use super::Bug;
use definition::{Definition, Kind};
use detail::Detail;

pub(super) use context::Context;

/// A mistake as the judge reports it. Two bugs have equal mistakes if their reports are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// The name of the mistake. Users' scripts rely on it, so it never changes.
    pub(crate) id: &'static str,
    text: &'static Template,
    detail: Option<Detail>,
}

impl Mistake {
    /// The mistake of reading a row of digits as if there were spaces between them.
    pub(crate) fn rows_read_as_numbers() -> Self {
        Self::without_detail(&catalog::experiments::ROWS_READ_AS_NUMBERS)
    }

    /// The mistake of running a new search for each wall that could be broken.
    pub(crate) fn search_for_each_wall() -> Self {
        Self::without_detail(&catalog::experiments::SEARCH_FOR_EACH_WALL)
    }

    fn without_detail(definition: &'static Definition) -> Self {
        Self::new(definition.id, &definition.text)
    }

    /// A mistake whose `text` has no variables.
    pub(crate) const fn new(id: &'static str, text: &'static Template) -> Self {
        Self {
            id,
            text,
            detail: None,
        }
    }

    /// Two sentences: what the program does, and how to correct it.
    pub(crate) fn text(&self, words: Wording<'_>) -> String {
        match (self.detail, words.problem) {
            (Some(detail), Some(problem)) => detail.fill(self.text, words, &problem.legend),
            _ => self.text.fill(words, &[]),
        }
    }

    /// Whether the same mistake also exists for other directions, sides or letters.
    pub(crate) fn has_variants(&self) -> bool {
        self.detail.is_some()
    }
}

/// The id of every known mistake in a solution of an escape.
pub(crate) fn mistake_ids() -> impl Iterator<Item = &'static str> {
    let definitions = catalog::definitions().chain(catalog::experiments::ALL);
    definitions.map(|definition| definition.id)
}

/// A bug, with what its definition says about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct KnownBug {
    pub(super) bug: Bug,
    pub(super) mistake: Mistake,
    /// Whether the answer of a program with this bug can depend on the order of its moves.
    pub(super) depends_on_move_order: bool,
}

/// The main bugs that a program can have, in the order in which to try them.
pub(super) fn main_bugs(context: &Context) -> Vec<KnownBug> {
    bugs_of_kind(Kind::Main, context)
}

/// The main bugs that a program can have, followed by the variants.
pub(super) fn main_bugs_and_variants(context: &Context) -> Vec<KnownBug> {
    let mut bugs = main_bugs(context);
    for variant in bugs_of_kind(Kind::Variant, context) {
        // One form may list a bug as a variant, while another lists it as a main bug for this
        // problem.
        if !bugs.iter().any(|known| known.bug == variant.bug) {
            bugs.push(variant);
        }
    }
    bugs
}

fn bugs_of_kind(kind: Kind, context: &Context) -> Vec<KnownBug> {
    let bugs = catalog::definitions().flat_map(|definition| definition.bugs(kind, context));
    order::sorted(bugs.collect(), kind, context)
}

#[cfg(test)]
mod tests;
