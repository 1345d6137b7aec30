//! Sentences with named placeholders, which are checked when the program is compiled.
//!
//! | Placeholder | Becomes |
//! |---|---|
//! | `{wall}` | The problem's word for a wall, such as "obstacle" or "장애물" |
//! | `{walls}` | Its plural: "obstacles" |
//! | `{a_wall}`, `{an_exit}` | The word with the article that suits it: "an obstacle", "a den" |
//! | `{Wall}`, `{Walls}`, `{A_wall}` | The same with a capital letter |
//! | `{count}` | The value of the variable `count`, exactly as it is |
//! | `{wall:이/가}`, `{count:을/를}` | The word or value, then the form of the particle that suits it |
//!
//! The nouns are listed in `nouns.rs`, and the particles in `grammar.rs`.
//!
//! A template is filled in one pass from left to right, and what has been inserted is never read
//! again for placeholders. So a user's text, or a problem's word that happens to be another noun
//! of the game, always stays as it is.
//!
//! The checks are `const fn`s, which cannot use iterators. That is why they have `while` loops.

use std::fmt::Display;

use super::nouns::GameNoun;
use super::{Wording, grammar};
use crate::Lang;

/// Fills in the English or the Korean [`Template`], depending on the language of a [`Wording`].
///
/// The variables follow the two texts, each as `name` or as `name = value`:
///
/// ```text
/// tell!(words, "It takes {count} {keys}.", "{key:이/가} {count}개 필요합니다.", count)
/// ```
///
/// A placeholder that is neither a noun nor one of the variables is a compile error.
#[macro_export]
macro_rules! tell {
    (@value $name:ident) => { $name };
    (@value $name:ident = $value:expr) => { $value };
    ($words:expr, $en:literal, $ko:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        const TEMPLATE: $crate::Template =
            $crate::Template::new($en, $ko, &[$(stringify!($name)),*]);
        TEMPLATE.fill($words, &[$(&$crate::tell!(@value $name $(= $value)?)),*])
    }};
}

/// A sentence in English and in Korean, with placeholders for the game's nouns and for variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Template {
    en: &'static str,
    ko: &'static str,
    /// The names of the variables, in the order in which [`Self::fill`] takes their values.
    variables: &'static [&'static str],
}

impl Template {
    /// A template whose placeholders are the game's nouns and the given `variables`.
    ///
    /// # Panics
    ///
    /// If a placeholder is malformed or unknown, or a variable is named like a noun. In the value
    /// of a `const` or a `static`, that panic is a compile error.
    pub const fn new(
        en: &'static str,
        ko: &'static str,
        variables: &'static [&'static str],
    ) -> Self {
        check_placeholders(en, variables);
        check_placeholders(ko, variables);
        Self { en, ko, variables }
    }

    /// The sentence in the language and the nouns of `words`, with a value for each variable.
    ///
    /// # Panics
    ///
    /// If there are fewer `values` than the sentence has variables.
    pub fn fill(&self, words: Wording<'_>, values: &[&dyn Display]) -> String {
        let mut rest = match words.lang {
            Lang::En => self.en,
            Lang::Ko => self.ko,
        };
        let mut sentence = String::new();
        while let Some(placeholder) = Placeholder::first_in(rest) {
            let word = match position(self.variables, placeholder.name) {
                Some(index) => values[index].to_string(),
                None => spell_noun(placeholder.name, words),
            };
            sentence += placeholder.before;
            sentence += &word;
            if let Some(particle) = placeholder.particle {
                sentence += grammar::particle_after(&word, particle);
            }
            rest = placeholder.after;
        }
        sentence + rest
    }
}

/// A `{name}` or `{name:particle}` in a text, with the text on both sides of it.
struct Placeholder<'a> {
    before: &'a str,
    name: &'a str,
    particle: Option<&'a str>,
    after: &'a str,
}

impl<'a> Placeholder<'a> {
    const fn first_in(text: &'a str) -> Option<Self> {
        let Some((before, rest)) = split_once(text, b'{') else {
            return None;
        };
        let Some((inside, after)) = split_once(rest, b'}') else {
            panic!("a placeholder has no closing brace");
        };
        let (name, particle) = match split_once(inside, b':') {
            Some((name, particle)) => (name, Some(particle)),
            None => (inside, None),
        };
        Some(Self {
            before,
            name,
            particle,
            after,
        })
    }
}

/// The word for the noun placeholder `name`, with a capital letter if `name` has one.
fn spell_noun(name: &str, words: Wording<'_>) -> String {
    let (noun, form) = GameNoun::of_placeholder(name).expect("the template has been checked");
    let word = noun.spell(form, words);
    if name.starts_with(char::is_uppercase) {
        grammar::capitalized(&word)
    } else {
        word
    }
}

/// Panics unless each placeholder of `text` is either a noun or one of the `variables`.
const fn check_placeholders(mut text: &str, variables: &[&str]) {
    while let Some(placeholder) = Placeholder::first_in(text) {
        let is_noun = GameNoun::of_placeholder(placeholder.name).is_some();
        let is_variable = position(variables, placeholder.name).is_some();
        assert!(
            is_noun || is_variable,
            "a placeholder is neither a noun nor a listed variable"
        );
        assert!(!(is_noun && is_variable), "a variable is named like a noun");

        if let Some(particle) = placeholder.particle {
            let is_known = position(&grammar::PARTICLES, particle).is_some();
            assert!(is_known, "a placeholder has an unknown particle");
        }
        text = placeholder.after;
    }
}

/// The index of `name` in `names`, ignoring upper and lower case.
const fn position(names: &[&str], name: &str) -> Option<usize> {
    let mut index = 0;
    while index < names.len() {
        if names[index].eq_ignore_ascii_case(name) {
            return Some(index);
        }
        index += 1;
    }
    None
}

/// The same as [`str::split_once`], which is not a `const fn`, for an ASCII `separator`.
const fn split_once(text: &str, separator: u8) -> Option<(&str, &str)> {
    let mut index = 0;
    while index < text.len() {
        if text.as_bytes()[index] == separator {
            let (before, rest) = text.split_at(index);
            let (_separator, after) = rest.split_at(1);
            return Some((before, after));
        }
        index += 1;
    }
    None
}

#[cfg(test)]
mod tests {
    use talchul_core::problem::Problem;

    use super::*;

    /// Fills in `text`, which has no variables, with the words of a built-in problem.
    fn filled(problem: &str, lang: Lang, text: &'static str) -> String {
        let words = Wording::of(Problem::named(problem).unwrap(), lang);
        Template::new(text, text, &[]).fill(words, &[])
    }

    #[test]
    fn english_keeps_its_capitals_plurals_and_articles() {
        assert_eq!(
            filled("fire", Lang::En, "{Water}, not waterfalls."),
            "Fire, not waterfalls."
        );
        assert_eq!(
            filled("obstacles", Lang::En, "{A_wall}, 2 {walls}"),
            "An obstacle, 2 obstacles"
        );
        assert_eq!(filled("flood", Lang::En, "into {an_exit}"), "into a den");
        assert_eq!(
            filled("sword", Lang::En, "{a_door} is no {wall}"),
            "a wall is no wall"
        );
        assert_eq!(
            filled("maze", Lang::En, "{Heroes} at {an_exit}"),
            "Heroes at an exit"
        );
    }

    #[test]
    fn korean_particles_follow_the_word() {
        assert_eq!(
            filled("oranges", Lang::Ko, "{water:이/가} {water:을/를} i < 3"),
            "부패가 부패를 i < 3"
        );
        assert_eq!(
            filled(
                "sword",
                Lang::Ko,
                "{key:으로/로} {key:은/는} {water:으로/로}"
            ),
            "검으로 검은 물로"
        );
    }

    #[test]
    fn the_value_of_a_variable_is_inserted_as_it_is() {
        let words = Wording::of(Problem::named("fire").unwrap(), Lang::En);
        let file = "water {water}.txt";
        let sentence = tell!(words, "{water} in {file}:{line}", "", file, line = 3);
        assert_eq!(sentence, "fire in water {water}.txt:3");
    }

    #[test]
    #[should_panic(expected = "neither a noun nor a listed variable")]
    fn a_misspelt_placeholder_is_refused() {
        Template::new("{wal}", "{wall}", &[]);
    }

    #[test]
    #[should_panic(expected = "unknown particle")]
    fn a_misspelt_particle_is_refused() {
        Template::new("{wall}", "{wall:이/는}", &[]);
    }

    #[test]
    #[should_panic(expected = "named like a noun")]
    fn a_variable_cannot_hide_a_noun() {
        Template::new("{key}", "{key}", &["key"]);
    }
}
