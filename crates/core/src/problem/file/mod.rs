//! Reads a problem file into a [`Problem`].
//!
//! The text is parsed as TOML, deserialized into a [`ProblemFile`], converted into a
//! [`Definition`], and then checked for consistency. An error at any stage points at a line of the
//! file and suggests a change.

mod errors;
mod symbols;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use self::errors::{explain, find_field};
use self::symbols::SymbolsTable;
use super::consistency::{Conflict, require};
use super::{
    BilingualText, Definition, Field, Function, Input, Noun, Output, Place, Problem, Promises,
    StatedLimits,
};
use crate::level::text::toml::{parse, place, with_plain_blanks};
use crate::level::text::{Read, Span, is_control};
use crate::level::{Goal, Motion, ReadError, Settings};

/// The newest version of the format of problem files.
const FORMAT: u64 = 1;

/// A problem file, as it is written. [`Definition`] describes the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ProblemFile {
    /// [`check_format`] has already read this field. It is listed so that it is not unknown.
    #[serde(rename = "format")]
    _format: u64,
    name: String,
    #[serde(default)]
    aliases: Vec<String>,
    #[serde(default)]
    titles: Vec<String>,
    #[serde(default)]
    summary: BilingualText,
    example: Option<String>,
    #[serde(default)]
    symbols: SymbolsTable,
    #[serde(default)]
    words: BTreeMap<Noun, BilingualText>,
    #[serde(default)]
    rules: RulesTable,
    #[serde(default)]
    input: Input,
    function: Option<Function>,
    #[serde(default)]
    promises: Promises,
    #[serde(default)]
    output: Output,
    limits: Option<StatedLimits>,
}

/// The table `[rules]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct RulesTable {
    #[serde(with = "MotionName")]
    motion: Motion,
    #[serde(with = "GoalName")]
    goal: Goal,
    limit: Option<u32>,
    climbs: u16,
    jumps: u16,
    start: Place,
    exit: Place,
    /// Whether a wall may stand on the start or the exit.
    walled_ends: bool,
    /// Whether all keys have one symbol, but each counts as a different key.
    distinct_keys: bool,
}

/// A copy of [`Motion`] for serde. If `Motion` itself implemented `Deserialize`, serde would become
/// a part of the library's API.
#[derive(Deserialize)]
#[serde(remote = "Motion", rename_all = "lowercase")]
enum MotionName {
    Walk,
    King,
    Tilt,
    Knight,
}

/// A copy of [`Goal`] for serde, for the same reason as [`MotionName`].
#[derive(Deserialize)]
#[serde(remote = "Goal", rename_all = "lowercase")]
enum GoalName {
    Exit,
    Edge,
    Keys,
    Stop,
    Flood,
}

impl Problem {
    /// Reads a problem from the text of a problem file.
    ///
    /// The manual's page on problem files lists the fields. For a complete example, print the
    /// [`source`](Self::source) of a built-in problem.
    ///
    /// ```
    /// let file = r#"
    /// format = 1
    /// name = "hedges"
    /// symbols = { hero = "S", exit = "G", wall = "H" }
    /// rules = { climbs = 1 }
    /// "#;
    /// let hedges = talchul::Problem::from_toml(file)?;
    /// let levels = hedges.read("1 3\nSHG\n")?;
    /// assert_eq!(hedges.output(&levels, &mut talchul::Solver::new())?, "2\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a problem file, or if its fields contradict each other. The error gives
    /// the line, and suggests a change.
    pub fn from_toml(text: &str) -> Result<Self, ReadError> {
        Self::parse(text, None)
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Problem {
    /// Like [`Self::from_toml`], but the problem remembers the `path` by which a command line named
    /// its file.
    ///
    /// # Errors
    ///
    /// If the text is not a valid problem file.
    pub fn parse(source: &str, path: Option<String>) -> Result<Self, ReadError> {
        // A file that was pasted from a web page may have no-break spaces, which TOML refuses.
        let plain = with_plain_blanks(Span::whole(source));
        let text = Span::whole(plain.as_deref().unwrap_or(source));
        read_problem(text, path).map_err(|fault| fault.locate(source))
    }

    /// Checks that the problem's example, if it has one, is a strictly valid input.
    ///
    /// # Errors
    ///
    /// If the example is not valid. The error points at the field `example` in the problem's file.
    pub fn check_example(&self) -> Result<(), ReadError> {
        let Some(example) = &self.example else {
            return Ok(());
        };
        // The line endings of the example are those of the file, so they are not held against it.
        let input = example.trim_end().replace('\r', "") + "\n";
        let Err(error) = self.read_strict(&input) else {
            return Ok(());
        };

        let text = Span::whole(&self.source);
        let field = match parse(text) {
            Ok(table) => find_field(text, table.get_ref(), "example"),
            Err(_) => text,
        };
        let message = format!(
            "in line {} of the example, {}",
            error.line(),
            error.message()
        );
        let suggestion = format!("{}; or remove the example", error.cure());
        Err(field.fault(message, suggestion).locate(text.text))
    }
}

fn read_problem(text: Span<'_>, path: Option<String>) -> Read<Problem> {
    let table = parse(text)?;
    // The version is checked first, because a newer file may have fields that are unknown here.
    check_format(text, table.get_ref())?;
    for value in table.get_ref().values() {
        check_no_control_characters(text, value)?;
    }

    let file = ProblemFile::deserialize(Deserializer::from(table)).map_err(|error| {
        let at = place(text, error.span().unwrap_or_default());
        explain(at, error.message())
    })?;

    match file.into_problem(text.text, path) {
        Ok(problem) => Ok(problem),
        Err(conflict) => {
            // Deserializing consumed the table, so the text is parsed again to find the field.
            let table = parse(text)?;
            let at = find_field(text, table.get_ref(), &conflict.path);
            Err(explain(at, &conflict.text))
        }
    }
}

/// Checks that the file is a problem file, in a version of the format that this program knows.
fn check_format(text: Span<'_>, table: &DeTable<'_>) -> Read<()> {
    if table.contains_key("map") {
        let at = find_field(text, table, "map");
        return Err(at.fault(
            "this is a level, not a problem",
            "give it as the input file",
        ));
    }
    let Some(format) = table.get("format") else {
        let suggestion = format!("begin it with `format = {FORMAT}`");
        return Err(text
            .char_at(0)
            .fault("the file has no `format`", suggestion));
    };

    let at = find_field(text, table, "format");
    let number = format.get_ref().as_integer();
    match number.and_then(|number| number.as_str().parse().ok()) {
        Some(1..=FORMAT) => Ok(()),
        Some(newer @ 1..) => {
            let message = format!("format {newer} is newer than this talchul");
            Err(at.fault(message, "update talchul"))
        }
        _ => Err(at.fault(
            "there is no such format",
            format!("write `format = {FORMAT}`"),
        )),
    }
}

/// Refuses control characters in any string within `value`. The strings of a problem file end up in
/// reports and on terminals, where such characters could hide or fake text.
fn check_no_control_characters(text: Span<'_>, value: &Spanned<DeValue<'_>>) -> Read<()> {
    let is_forbidden = |c| is_control(c) && !"\n\r\t".contains(c);
    let check = |item| check_no_control_characters(text, item);
    match value.get_ref() {
        DeValue::String(string) if string.contains(is_forbidden) => {
            Err(place(text, value.span()).fault("a control character in a text", "remove it"))
        }
        DeValue::Array(items) => items.iter().try_for_each(check),
        DeValue::Table(table) => table.values().try_for_each(check),
        _ => Ok(()),
    }
}

impl ProblemFile {
    fn into_problem(self, source: &str, path: Option<String>) -> Result<Problem, Conflict> {
        let rules = self.rules;
        let mut legend = self.symbols.into_legend()?;
        legend.has_distinct_keys = rules.distinct_keys;

        let start = resolve_place("start", rules.start, self.input.has(Field::StartRow))?;
        let exit = resolve_place("exit", rules.exit, self.input.has(Field::ExitRow))?;
        let input = self.input.with_defaults(self.function.as_ref());

        let problem = Problem(Arc::new(Definition {
            name: self.name,
            aliases: self.aliases,
            titles: self.titles,
            summary: self.summary,
            example: self.example.map(|example| example.replace("\r\n", "\n")),
            legend,
            words: self.words,
            settings: Settings {
                motion: rules.motion,
                goal: rules.goal,
                limit: rules.limit,
                climbs: rules.climbs,
                jumps: rules.jumps,
            },
            start,
            exit,
            has_walled_ends: rules.walled_ends,
            input,
            function: self.function,
            promises: self.promises,
            output: self.output.with_measure(),
            limits: self.limits,
            source: source.into(),
            path,
        }));
        problem.check_consistency()?;
        Ok(problem)
    }
}

/// Decides where the start or the exit is. `name` is its field in `[rules]`, and `in_rules` is the
/// value of that field.
fn resolve_place(name: &str, in_rules: Place, is_in_header: bool) -> Result<Place, Conflict> {
    if !is_in_header {
        return Ok(in_rules);
    }
    require!(
        in_rules == Place::Marked,
        "rules.{name}",
        "the header gives the {name} too; leave out one of them"
    );
    Ok(Place::Given)
}
