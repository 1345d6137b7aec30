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
    /// [`check_format`] has already read this field. It is listed only so that serde does not
    /// refuse it as an unknown field.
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
    /// Like [`Self::from_toml`], but the problem also stores `path`, which is the path of the file
    /// as the user typed it. Reports use it when they suggest a command (see [`Self::argument`]).
    ///
    /// # Errors
    ///
    /// If the text is not a valid problem file.
    pub fn parse(source: &str, path: Option<String>) -> Result<Self, ReadError> {
        // A file that was pasted from a web page may have no-break spaces, which TOML refuses.
        let plain = with_plain_blanks(Span::whole(source));
        let file_span = Span::whole(plain.as_deref().unwrap_or(source));
        read_problem(file_span, path).map_err(|fault| fault.locate(source))
    }

    /// Checks that the problem's example, if it has one, is an input that [`Self::read_strict`]
    /// accepts.
    ///
    /// # Errors
    ///
    /// If the example is not valid. The error points at the field `example` in the problem's file.
    pub fn check_example(&self) -> Result<(), ReadError> {
        let Some(example) = &self.example else {
            return Ok(());
        };
        // A strict input has LF line endings and one final line feed. The example's line endings
        // depend on how the problem file was saved, so they are normalized before the check.
        let input = example.trim_end().replace('\r', "") + "\n";
        let Err(error) = self.read_strict(&input) else {
            return Ok(());
        };

        let file_span = Span::whole(&self.source);
        let field = match parse(file_span) {
            Ok(table) => find_field(file_span, table.get_ref(), "example"),
            Err(_) => file_span,
        };
        let message = format!(
            "in line {} of the example, {}",
            error.line(),
            error.message()
        );
        let reader_suggestion = error.cure();
        let suggestion = format!("{reader_suggestion}; or remove the example");
        Err(field.fault(message, suggestion).locate(file_span.text))
    }
}

/// Does the work of [`Problem::parse`], but returns a [`Fault`](crate::level::text::Fault), which
/// is an error that has byte offsets and no line number yet.
fn read_problem(file_span: Span<'_>, path: Option<String>) -> Read<Problem> {
    let table = parse(file_span)?;
    // The version is checked first, because a newer file may have fields that are unknown here.
    check_format(file_span, table.get_ref())?;
    for value in table.get_ref().values() {
        check_no_control_characters(file_span, value)?;
    }

    let file = ProblemFile::deserialize(Deserializer::from(table)).map_err(|error| {
        let at = place(file_span, error.span().unwrap_or_default());
        explain(at, error.message())
    })?;

    match file.into_problem(file_span.text, path) {
        Ok(problem) => Ok(problem),
        Err(conflict) => {
            // Deserializing consumed the table, so the text is parsed again to find the field.
            let table = parse(file_span)?;
            let at = find_field(file_span, table.get_ref(), &conflict.field);
            Err(explain(at, &conflict.message))
        }
    }
}

/// Checks that the file is a problem file, in a version of the format that this program knows.
fn check_format(file_span: Span<'_>, table: &DeTable<'_>) -> Read<()> {
    if table.contains_key("map") {
        let at = find_field(file_span, table, "map");
        return Err(at.fault(
            "this is a level, not a problem",
            "give it as the input file",
        ));
    }
    let Some(format) = table.get("format") else {
        let suggestion = format!("begin it with `format = {FORMAT}`");
        return Err(file_span
            .char_at(0)
            .fault("the file has no `format`", suggestion));
    };

    let at = find_field(file_span, table, "format");
    let number = format.get_ref().as_integer();
    match number.and_then(|number| number.as_str().parse().ok()) {
        Some(1..=FORMAT) => Ok(()),
        // The arm above has taken the known versions, so this number is larger.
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
fn check_no_control_characters(file_span: Span<'_>, value: &Spanned<DeValue<'_>>) -> Read<()> {
    let is_forbidden = |c| is_control(c) && !"\n\r\t".contains(c);
    let check = |item| check_no_control_characters(file_span, item);
    match value.get_ref() {
        DeValue::String(string) if string.contains(is_forbidden) => {
            Err(place(file_span, value.span()).fault("a control character in a text", "remove it"))
        }
        DeValue::Array(items) => items.iter().try_for_each(check),
        DeValue::Table(table) => table.values().try_for_each(check),
        _ => Ok(()),
    }
}

impl ProblemFile {
    /// Converts the file into a problem, and checks that its fields agree with each other. `source`
    /// is the text of the file.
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
            output: self.output.with_inferred_measure(),
            limits: self.limits,
            source: source.into(),
            path,
        }));
        problem.check_consistency()?;
        Ok(problem)
    }
}

/// Decides where the start or the exit is. `name` is its field in `[rules]`, and `in_rules` is the
/// value of that field. `is_in_header` says whether each board's header gives the coordinates.
fn resolve_place(name: &str, in_rules: Place, is_in_header: bool) -> Result<Place, Conflict> {
    if !is_in_header {
        return Ok(in_rules);
    }
    // `Marked` is the default, and no file can write it. So it means that the field was left out.
    require!(
        in_rules == Place::Marked,
        "rules.{name}",
        "the header gives the {name} too; leave out one of them"
    );
    Ok(Place::Given)
}
