//! Parses a problem on the command line, which is a problem file or any name of a built-in problem.
//!
//! For an unknown name, the error suggests what the user may have meant.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use talchul_core::base::suggest::nearest;
use talchul_core::problem::Problem;

use super::reader::read_file;
use super::size_limit::SizeLimit;
use crate::diagnostics::{self, BadText};

/// The parser that clap uses for an argument that is a problem.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = &'static Problem;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        name: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let path = Path::new(name);
        let extension = path.extension().unwrap_or_default();
        let problem = if extension.eq_ignore_ascii_case("toml") {
            load_file(path)
        } else {
            find_built_in(&name.to_string_lossy())
        };

        problem.map_err(|error| {
            let message = diagnostics::render_for_clap(&error);
            clap::Error::raw(ErrorKind::InvalidValue, message + "\n")
        })
    }

    /// Lists the names that shell completion offers.
    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Problem::all_names().map(PossibleValue::new)))
    }
}

/// A problem, with the name that the user gave for it.
#[derive(Clone, Debug)]
pub(crate) struct NamedProblem {
    pub(crate) problem: &'static Problem,
    pub(crate) name: String,
}

/// A [`ProblemParser`] that also keeps the name that the user gave.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedProblemParser;

impl TypedValueParser for NamedProblemParser {
    type Value = NamedProblem;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        name: &OsStr,
    ) -> Result<NamedProblem, clap::Error> {
        Ok(NamedProblem {
            problem: ProblemParser.parse_ref(command, arg, name)?,
            name: name.to_string_lossy().into(),
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        ProblemParser.possible_values()
    }
}

fn load_file(path: &Path) -> Result<&'static Problem> {
    let text = read_file(path, SizeLimit::NO_BUDGET)?;
    let name = path.to_string_lossy();
    match Problem::parse(&text, Some(name.to_string())) {
        // A command has one problem, and needs it until the program ends.
        Ok(problem) => Ok(Box::leak(Box::new(problem))),
        Err(error) => Err(BadText::new(&name, error).into()),
    }
}

fn find_built_in(name: &str) -> Result<&'static Problem> {
    if let Some(problem) = Problem::named(name) {
        return Ok(problem);
    }

    let with_this_title = Problem::titled(name);
    if with_this_title.len() > 1 {
        let choices: String = with_this_title.into_iter().map(choice_line).collect();
        bail!("{name:?} is the title of several problems; give a name or a number:{choices}");
    }

    let advice = advice_for_unknown(name);
    bail!(
        "{name:?} is not one of the problems that talchul knows{advice}\n\
         `talchul problems` lists them. To add yours, change the nearest one's file:\n\
         `talchul problems maze --toml > mine.toml`, and see docs/problem-files.md."
    )
}

/// Returns a line break, and then a problem's name, number and title in columns.
fn choice_line(problem: &Problem) -> String {
    let number = &problem.aliases()[0];
    let title = &problem.titles[0];
    format!("\n  {problem:18}{number:12}{title}")
}

/// Returns the end of the sentence that rejects `name`. It is empty if there is no good guess.
fn advice_for_unknown(name: &str) -> String {
    let path = Path::new(name);
    if path.is_file() {
        return "; that is a file, and the problem's name or number goes before it".into();
    }
    if path.with_extension("toml").is_file() {
        return "; for a problem file, write its name with .toml".into();
    }

    let mut similar = similar_names(name);
    similar.dedup();
    if similar.is_empty() {
        String::new()
    } else {
        format!("; did you mean {}?", similar.join(" or "))
    }
}

/// Returns the names or titles of problems that the user may have meant by `name`.
fn similar_names(name: &str) -> Vec<&str> {
    if name.bytes().all(|byte| byte.is_ascii_digit()) {
        return Problem::all_names()
            .filter(|known| is_mistyped_number(name, known))
            .collect();
    }

    // The user may have put the name of an online judge before the number.
    if let Some((_, last_word)) = name.rsplit_once(' ')
        && Problem::named(last_word).is_some()
    {
        return vec![last_word];
    }

    if name.is_ascii() {
        return nearest(name, Problem::all_names());
    }

    // The name may be a part of a Korean title.
    let titles = Problem::all().iter().flat_map(|problem| &problem.titles);
    titles
        .map(String::as_str)
        .filter(|title| title.contains(name.trim()))
        .collect()
}

/// Returns whether `number`, which has only digits, is probably a mistake for the name `known`.
///
/// That is assumed if `number` lacks only a prefix such as `lc-`, or if one digit before the last
/// two is wrong. Online judges number their problems consecutively, so a number with another
/// ending, or with several other digits, is more likely a different problem.
fn is_mistyped_number(number: &str, known: &str) -> bool {
    if let Some((_prefix, known_number)) = known.split_once('-')
        && known_number == number
    {
        return true;
    }

    let last_two_digits = &number[number.len().saturating_sub(2)..];
    let differs_in_one_digit = strsim::hamming(number, known) == Ok(1);
    differs_in_one_digit && known.ends_with(last_two_digits)
}
