//! A problem on the command line: a built-in one by any of its names, or a file.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;

use super::source::{Limit, Source};
use crate::diagnostics::{self, BadText};
use talchul_core::Problem;
use talchul_core::base::suggest::nearest;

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
        let is_file = Path::new(name)
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("toml"));
        let problem = if is_file {
            load(name.as_ref())
        } else {
            built_in(&name.to_string_lossy())
        };
        problem.map_err(|error| {
            let said = anstream::adapter::strip_str(&diagnostics::render(&error)).to_string();
            // clap puts that word in front again.
            clap::Error::raw(
                ErrorKind::InvalidValue,
                format!("{}\n", said.trim_start_matches("error: ")),
            )
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Problem::all_names().map(PossibleValue::new)))
    }
}

/// A problem, and what the user has called it.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub(crate) problem: &'static Problem,
    pub(crate) name: String,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NamedParser;

impl TypedValueParser for NamedParser {
    type Value = Named;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        name: &OsStr,
    ) -> Result<Named, clap::Error> {
        Ok(Named {
            problem: ProblemParser.parse_ref(command, arg, name)?,
            name: name.to_string_lossy().into(),
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        ProblemParser.possible_values()
    }
}

fn load(path: &Path) -> Result<&'static Problem> {
    let (name, limit) = (path.to_string_lossy().into_owned(), Limit(None));
    let text = Source::open(path).and_then(|source| source.read_all(limit));
    let text = text.map_err(|error| limit.explain(&name, &error))?;
    let problem = Problem::parse(&text, Some(name.clone()));
    let problem = problem.map_err(|error| BadText {
        name,
        error,
        hint: None,
    })?;
    // The command has this one problem until it ends.
    Ok(Box::leak(problem.into()))
}

fn built_in(name: &str) -> Result<&'static Problem> {
    if let Some(problem) = Problem::named(name) {
        return Ok(problem);
    }
    let choice = |it: &&Problem| format!("\n  {it:18}{:12}{}", it.aliases()[0], it.titles[0]);
    if let titled @ [_, _, ..] = &Problem::titled(name)[..] {
        let choices: String = titled.iter().map(choice).collect();
        bail!("{name:?} is the title of several problems; give a name or a number:{choices}");
    }
    // Judges number their problems in a row, so a number that is off at its end, or in more than
    // one digit, is another problem and no slip.
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    let is_slip = |near: &str| {
        let has_prefix = near
            .split_once('-')
            .is_some_and(|(_, number)| number == name);
        has_prefix
            || (strsim::hamming(name, near) == Ok(1)
                && near.ends_with(&name[name.len().max(2) - 2..]))
    };
    let titles = Problem::all()
        .iter()
        .flat_map(|it| &it.titles)
        .map(String::as_str);
    let last_word = name
        .rsplit(' ')
        .next()
        .filter(|word| Problem::named(word).is_some());
    let mut near = match name {
        _ if is_number => Problem::all_names().filter(|near| is_slip(near)).collect(),
        _ if last_word.is_some() => last_word.into_iter().collect(),
        _ if name.is_ascii() => nearest(name, Problem::all_names()),
        _ => titles.filter(|title| title.contains(name.trim())).collect(),
    };
    near.dedup();
    let guess = if Path::new(name).is_file() {
        "; that is a file, and the problem's name or number goes before it".into()
    } else if Path::new(name).with_extension("toml").is_file() {
        "; for a problem file, write its name with .toml".into()
    } else if near.is_empty() {
        String::new()
    } else {
        format!("; did you mean {}?", near.join(" or "))
    };
    bail!(
        "{name:?} is not one of the problems that talchul knows{guess}\n\
         `talchul problems` lists them. To add yours, change the nearest one's file:\n\
         `talchul problems maze --toml > mine.toml`, and see docs/problem-files.md."
    )
}
