//! Parses a problem on the command line, which is a problem file or any name of a built-in problem.
//!
//! For an unknown name, the error suggests what the user may have meant.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use talchul_core::base::suggest::nearest;
use talchul_core::problem::{AnyProblem, GridProblem, Problem};

use super::reader::read_file;
use super::size_limit::SizeLimit;
use crate::diagnostics::{self, BadText};

/// The parser that clap uses for an argument that is a problem.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = &'static AnyProblem;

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
        Some(Box::new(AnyProblem::all_names().map(PossibleValue::new)))
    }
}

/// The parser for an argument that must be an escape, because the command makes levels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EscapeParser;

impl TypedValueParser for EscapeParser {
    type Value = &'static Problem;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        name: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        match ProblemParser.parse_ref(command, arg, name)? {
            AnyProblem::Escape(problem) => Ok(problem),
            AnyProblem::Grid(problem) => {
                let message = no_routes(problem) + "\n";
                Err(clap::Error::raw(ErrorKind::InvalidValue, message))
            }
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let is_escape = |name: &&str| Problem::named(name).is_some();
        Some(Box::new(
            AnyProblem::all_names()
                .filter(is_escape)
                .map(PossibleValue::new),
        ))
    }
}

/// The error message for a command that needs levels or routes, and is given a grid problem.
pub(crate) fn no_routes(problem: &GridProblem) -> String {
    format!(
        "{problem} has no route and no level, since it asks a question about a grid\n\
         `solve --as` prints its answer, `show --as` draws it, and `suite` writes inputs for it."
    )
}

/// A problem, with the name that the user gave for it.
#[derive(Clone, Debug)]
pub(crate) struct NamedProblem {
    pub(crate) problem: &'static AnyProblem,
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

fn load_file(path: &Path) -> Result<&'static AnyProblem> {
    let text = read_file(path, SizeLimit::NO_BUDGET)?;
    let name = path.to_string_lossy();
    match AnyProblem::parse(&text, Some(name.to_string())) {
        // A command has one problem, and needs it until the program ends.
        Ok(problem) => Ok(Box::leak(Box::new(problem))),
        Err(error) => Err(BadText::new(&name, error).into()),
    }
}

fn find_built_in(name: &str) -> Result<&'static AnyProblem> {
    if let Some(problem) = AnyProblem::named(name) {
        return Ok(problem);
    }

    let with_this_title = AnyProblem::titled(name);
    if with_this_title.len() > 1 {
        let choices: String = with_this_title.into_iter().map(choice_line).collect();
        bail!("{name:?} is the title of several problems; give a name or a number:{choices}");
    }

    let advice = advice_for_unknown(name);
    bail!(
        "{name:?} is not one of the problems that talchul knows{advice}\n\
         `talchul problems` lists them. You can judge any other grid problem if you have one right\n\
         program: describe its input in a file, and add --reference SOURCE. See docs/grid-files.md.\n\
         For a variant of a known problem, change its file: `talchul problems maze --toml > mine.toml`."
    )
}

/// Returns a line break, and then a problem's name, number and title in columns.
fn choice_line(problem: &AnyProblem) -> String {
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
        return AnyProblem::all_names()
            .filter(|known| is_mistyped_number(name, known))
            .collect();
    }

    // The user may have put the name of an online judge before the number.
    if let Some((_, last_word)) = name.rsplit_once(' ')
        && AnyProblem::named(last_word).is_some()
    {
        return vec![last_word];
    }

    if name.is_ascii() {
        return nearest(name, AnyProblem::all_names());
    }

    // The name may be a part of a Korean title.
    let titles = AnyProblem::all().flat_map(|problem| &problem.titles);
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
