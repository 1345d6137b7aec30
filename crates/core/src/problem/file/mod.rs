//! Reads a problem file.
//!
//! The text is parsed as TOML. If it has the table `[grid]`, it is deserialized into a
//! [`GridFile`], and otherwise into an [`EscapeFile`]. That is converted into a problem, and then
//! checked for consistency. An error at any stage points at a line of the file and suggests a
//! change.

mod errors;
mod escape;
mod symbols;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use self::errors::{explain, find_field};
use self::escape::EscapeFile;
pub(super) use self::symbols::check_symbol;
use super::grid::GridFile;
use super::{AnyProblem, Cases, GridError, GridProblem, Problem};
use crate::level::ReadError;
use crate::level::text::toml::{parse, place, with_plain_blanks};
use crate::level::text::{Read, Span, is_control};

/// The newest version of the format of problem files.
const FORMAT: u64 = 1;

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
    /// the line, and suggests a change. A file with the table `[grid]` is a [`GridProblem`].
    pub fn from_toml(text: &str) -> Result<Self, ReadError> {
        match AnyProblem::parse(text, None)? {
            AnyProblem::Escape(problem) => Ok(problem),
            AnyProblem::Grid(_) => Err(error_at(
                text,
                "grid",
                "this is a grid problem, which has no levels",
                "read it with `GridProblem::from_toml`",
            )),
        }
    }
}

impl GridProblem {
    /// Reads a problem from the text of a problem file that has the table `[grid]`.
    ///
    /// ```
    /// let file = r#"
    /// format = 1
    /// name = "lakes"
    /// grid = { symbols = [".", "W"], question = "count-regions" }
    /// "#;
    /// let lakes = talchul::GridProblem::from_toml(file)?;
    /// assert_eq!(lakes.answer("1 4\nW.WW\n")?, "2\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not such a file, or if its fields contradict each other. The error gives the
    /// line, and suggests a change.
    pub fn from_toml(text: &str) -> Result<Self, ReadError> {
        match AnyProblem::parse(text, None)? {
            AnyProblem::Grid(problem) => Ok(problem),
            AnyProblem::Escape(_) => Err(error_at(
                text,
                "grid",
                "the file has no table [grid]",
                "add one, or read the file with `Problem::from_toml`",
            )),
        }
    }
}

impl AnyProblem {
    /// Reads a problem file of either kind. `path` is the path of the file as the user typed it.
    /// Reports use it when they suggest a command.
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

    /// Checks that the problem's example, if it has one, is an input that the judge could give.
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
        let mut input = example.trim_end().replace('\r', "") + "\n";
        let result = match self {
            Self::Escape(problem) => problem.read_strict(&input).map(drop),
            Self::Grid(problem) => {
                if problem.input.blank_after_floor && problem.input.cases != Cases::UntilZeros {
                    input.push('\n');
                }
                match problem.check_strict(&input) {
                    Err(GridError::Invalid(error)) => Err(error),
                    _ => Ok(()),
                }
            }
        };

        result.map_err(|error| {
            let line = error.line();
            let message = format!("in line {line} of the example, {}", error.message());
            let suggestion = format!("{}; or remove the example", error.cure());
            error_at(&self.source, "example", &message, &suggestion)
        })
    }
}

/// An error that points at `field` in the problem file `source`.
fn error_at(source: &str, field: &str, message: &str, suggestion: &str) -> ReadError {
    let file_span = Span::whole(source);
    let at = match parse(file_span) {
        Ok(table) => find_field(file_span, table.get_ref(), field),
        Err(_) => file_span,
    };
    at.fault(message, suggestion).locate(source)
}

/// Does the work of [`AnyProblem::parse`], but returns a [`Fault`](crate::level::text::Fault),
/// which is an error that has byte offsets and no line number yet.
fn read_problem(file_span: Span<'_>, path: Option<String>) -> Read<AnyProblem> {
    let table = parse(file_span)?;
    // The version is checked first, because a newer file may have fields that are unknown here.
    check_format(file_span, table.get_ref())?;
    for value in table.get_ref().values() {
        check_no_control_characters(file_span, value)?;
    }

    let is_grid = table.get_ref().contains_key("grid");
    let fields = Deserializer::from(table);
    let source = file_span.text;
    let deserialized = if is_grid {
        GridFile::deserialize(fields)
            .map(|file| file.into_problem(source, path).map(AnyProblem::Grid))
    } else {
        EscapeFile::deserialize(fields)
            .map(|file| file.into_problem(source, path).map(AnyProblem::Escape))
    };

    match deserialized {
        Ok(Ok(problem)) => Ok(problem),
        Ok(Err(conflict)) => {
            // Deserializing consumed the table, so the text is parsed again to find the field.
            let table = parse(file_span)?;
            let at = find_field(file_span, table.get_ref(), &conflict.field);
            Err(explain(at, &conflict.message))
        }
        Err(error) => {
            let at = place(file_span, error.span().unwrap_or_default());
            Err(explain(at, error.message()))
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
        DeValue::Table(table) => {
            // The names of parameters are keys, and reports show them too.
            if let Some(key) = table.keys().find(|key| key.get_ref().contains(is_control)) {
                let at = place(file_span, key.span());
                return Err(at.fault("a control character in a name", "remove it"));
            }
            table.values().try_for_each(check)
        }
        _ => Ok(()),
    }
}
