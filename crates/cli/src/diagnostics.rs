//! Showing errors and warnings, with the line that they are about.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level as Severity, Renderer, Snippet};

use super::budget::OverBudget;
use crate::host::print::{self, error_line};
use talchul_core::ReadError;
use talchul_core::level::text::Notes;
use talchul_report::style::{BAD, CAUTION};
use talchul_report::text::{safe, safe_lines};

/// A fault in a named text.
#[derive(Debug)]
pub(super) struct BadText {
    pub(super) name: String,
    pub(super) error: ReadError,
    /// What else the text might be.
    pub(super) hint: Option<String>,
}

impl fmt::Display for BadText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, error, hint } = self;
        let (line, column) = (error.line(), error.column());
        write!(
            f,
            "{name}:{line}:{column}: {}; {}",
            error.message(),
            error.cure()
        )?;
        hint.as_ref().map_or(Ok(()), |hint| write!(f, " ({hint})"))
    }
}

impl std::error::Error for BadText {}

impl BadText {
    fn render(&self, severity: Severity<'_>) -> String {
        let (error, name) = (&self.error, safe(&self.name));
        let [before, at, after] = error.excerpt().each_ref().map(|part| safe_lines(part));
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + at.len());
        let excerpt = Snippet::source(format!("{before}{at}{after}")).line_start(error.line());
        let report = severity
            .primary_title(safe(error.message()))
            .element(excerpt.path(&*name).annotation(mark))
            .element(Severity::HELP.message(safe(error.cure())))
            .elements(
                self.hint
                    .iter()
                    .map(|hint| Severity::NOTE.message(safe_lines(hint))),
            );
        // The renderer counts columns in the excerpt, which may be cut short or have escapes.
        let place = |column| format!("{name}:{}:{column}", error.line());
        let rendered = Renderer::styled().render(&[report]);
        rendered.replacen(
            &place(before.chars().count() + 1),
            &place(error.column()),
            1,
        )
    }
}

/// An error as standard error shows it.
pub(super) fn render(error: &anyhow::Error) -> String {
    let said = format!("{error:#}");
    match error.downcast_ref::<BadText>() {
        Some(bad) => bad.render(Severity::ERROR),
        None if error.is::<OverBudget>() => format!("{CAUTION}{}{CAUTION:#}", safe(&said)),
        None => format!("{BAD}error{BAD:#}: {}", safe_lines(&said)),
    }
}

/// Shows an error on standard error.
pub(super) fn error(error: &anyhow::Error) {
    error_line(render(error));
}

/// Shows what was skipped or doubtful in `text`, which begins at `first_line` of file `name`.
pub(super) fn notes(notes: Notes, text: &str, name: &str, first_line: usize) {
    for note in notes {
        let error = note.locate(text).counted_from(first_line);
        if error.cure().is_empty() {
            print::note(format_args!(
                "{}:{}: {}",
                safe(name),
                error.line(),
                error.message()
            ));
        } else {
            error_line(
                BadText {
                    name: name.into(),
                    error,
                    hint: None,
                }
                .render(Severity::WARNING),
            );
        }
    }
}
