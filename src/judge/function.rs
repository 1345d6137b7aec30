//! Solutions that are one function, as some sites take them.

use anyhow::{Result, bail};

use super::language::Language;
use crate::problem::{Function, Problem, Site};

/// The name of the site and of the function, if a solution of `problem` is one.
#[must_use]
pub fn names(problem: &Problem) -> Option<[&str; 2]> {
    problem.function.as_ref().map(|function| [function.site.name(), &function.name])
}

/// What a compiler would say, if `source` plainly lacks the function that `problem` asks for.
///
/// # Errors
///
/// If the language has no harness.
pub fn lack(problem: &Problem, language: Language, source: &str) -> Result<Option<String>> {
    problem.function.as_ref().map_or(Ok(None), |function| check(function, language, source))
}

fn check(function: &Function, language: Language, source: &str) -> Result<Option<String>> {
    let (site, name, arguments) =
        (function.site.name(), &function.name, function.arguments.join(", "));
    let is_method = match language {
        Language::Python | Language::PyPy | Language::Cpp => function.site == Site::Leetcode,
        Language::Java => true,
        Language::JavaScript => false,
        Language::C | Language::Kotlin | Language::Rust | Language::Go => bail!(
            "a function for {site} can be judged in Python, Java, C++ and JavaScript, but not {}\n\
             A whole program can read the arguments as JSON, one to a line, and print the value: \
             talchul judge PROBLEM -- COMMAND",
            language.name()
        ),
    };
    let has = |word| has_word(source, word);
    let place = if is_method { "as a method of `class Solution`" } else { "outside any class" };
    Ok((!has(name) || (is_method && !has("Solution")))
        .then(|| format!("The file must define {name}({arguments}) {place}, as {site} has it.\n")))
}

/// Whether `word` stands in `text` as a whole name.
pub(crate) fn has_word(text: &str, word: &str) -> bool {
    text.split(|letter| !is_word(letter)).any(|other| other == word)
}

pub(crate) fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '$')
}
