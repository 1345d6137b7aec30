//! Sentences in English or Korean that use a problem's own words.
//!
//! A problem may rename the things of the game: it may call the water "fire", and the exit "den".
//! So a sentence that mentions such a thing is a [`Template`] with a placeholder for the noun, and
//! [`tell!`](crate::tell) fills it in from a [`Wording`]. A sentence without such nouns needs only
//! the language, and is written with [`say!`](crate::say).

mod clauses;
mod commentary;
mod grammar;
mod nouns;
mod template;

use talchul_core::level::Cell;
use talchul_core::problem::{Noun, Problem, RouteForm};

use crate::Lang;
use crate::text::safe;
use nouns::{GameNoun, NounForm};
pub use template::Template;

/// A language, and the problem whose words to use.
#[derive(Clone, Copy, Debug)]
pub struct Wording<'a> {
    /// The language of the sentences.
    pub lang: Lang,
    /// The problem that may rename the game's nouns. Without one, they keep their usual names.
    pub problem: Option<&'a Problem>,
}

impl<'a> Wording<'a> {
    /// English, in the words of `problem` if there is one.
    pub fn english(problem: Option<&'a Problem>) -> Self {
        Self {
            lang: Lang::En,
            problem,
        }
    }

    /// The words of `problem` in the language `lang`.
    pub fn of(problem: &'a Problem, lang: Lang) -> Self {
        Self {
            lang,
            problem: Some(problem),
        }
    }

    /// Whether the problem's routes end on the border, one step before the game is won.
    pub fn ends_on_border(self) -> bool {
        self.problem
            .is_some_and(|problem| problem.output.route == RouteForm::ToBorder)
    }

    /// The problem's own word for `noun` in this language, if it has one.
    pub fn own_word(self, noun: Noun) -> Option<String> {
        let translations = self.problem?.words.get(&noun)?;
        let word = translations.get(self.lang)?;
        Some(safe(word).into())
    }

    /// The word for a kind of cell: the problem's own, or else the usual one.
    pub fn name_of(self, cell: Cell) -> String {
        GameNoun::of_cell(cell).spell(NounForm::Singular, self)
    }
}
