//! Formats errors and warnings for standard error.
//!
//! An error at a known place in a text (a fault) is shown as a compiler shows it: the message, the
//! place, the line with a mark under the fault, and advice. Any other error is one plain message.
//! Everything that comes from the user is escaped first, so that a control code in a file cannot
//! act on the terminal.

use std::fmt;

use annotate_snippets::renderer::DEFAULT_LINE_NUM_STYLE;
use annotate_snippets::{AnnotationKind, Group, Level as Severity, Renderer, Snippet};
use anstyle::Style;
use talchul_core::level::ReadError;
use talchul_core::level::text::Notes;
use talchul_report::style::{BAD, CAUTION};
use talchul_report::text::{safe, safe_lines};

use crate::budget::OverBudget;
use crate::host::print;

/// A fault in a text, with the name of the text's file.
#[derive(Debug)]
pub(crate) struct BadText {
    name: String,
    error: ReadError,
    /// A guess at what else the text might be, such as the input of another problem.
    hint: Option<String>,
}

/// Whether a diagnostic is written with colour codes.
#[derive(Clone, Copy, Debug)]
enum Colouring {
    Styled,
    Plain,
}

impl BadText {
    pub(crate) fn new(name: &str, error: ReadError) -> Self {
        Self {
            name: name.into(),
            error,
            hint: None,
        }
    }

    pub(crate) fn with_hint(self, hint: Option<String>) -> Self {
        Self { hint, ..self }
    }

    /// Shows the fault on several lines, with an excerpt of the text.
    fn render(&self, severity: Severity<'_>, colouring: Colouring) -> String {
        let (renderer, arrow_style) = match colouring {
            Colouring::Styled => (Renderer::styled(), DEFAULT_LINE_NUM_STYLE),
            Colouring::Plain => (Renderer::plain(), Style::new()),
        };

        let title = severity.clone().primary_title(safe(self.error.message()));
        let title = renderer.render(&[Group::with_title(title)]);
        let place = self.place_line(arrow_style);
        let excerpt = renderer.render(&[self.excerpt_and_advice(severity)]);
        format!("{title}\n{place}\n{excerpt}")
    }

    /// Returns the line that names the place of the fault, such as ` --> level.toml:3:7`.
    ///
    /// The renderer could write this line, but it would count the column in the excerpt. That gives
    /// a wrong number if the start of a long line has been cut off, or if the line has escapes.
    fn place_line(&self, arrow_style: Style) -> String {
        let name = safe(&self.name);
        let line = self.error.line().to_string();
        let column = self.error.column();
        // The arrow must line up with the bar after the excerpt's line number.
        let indent = " ".repeat(line.len());
        format!("{indent}{arrow_style}--> {arrow_style:#}{name}:{line}:{column}")
    }

    /// Returns the line with a mark under the fault, followed by the advice and the hint.
    fn excerpt_and_advice<'a>(&'a self, severity: Severity<'a>) -> Group<'a> {
        let parts = self.error.excerpt().each_ref();
        let [before, fault, after] = parts.map(|part| safe_lines(part));
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
        let excerpt = Snippet::source(format!("{before}{fault}{after}"))
            .line_start(self.error.line())
            .annotation(mark);

        let group = Group::with_level(severity)
            .element(excerpt)
            .element(Severity::HELP.message(safe(self.error.cure())));
        match &self.hint {
            Some(hint) => group.element(Severity::NOTE.message(safe_lines(hint))),
            None => group,
        }
    }
}

/// Shows the fault on one line, as JSON reports need it.
impl fmt::Display for BadText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, error, hint } = self;
        write!(f, "{name}:{}:{}: ", error.line(), error.column())?;
        f.write_str(&error.without_position())?;
        if let Some(hint) = hint {
            write!(f, " ({hint})")?;
        }
        Ok(())
    }
}

impl std::error::Error for BadText {}

/// Formats an error for [`print::error_line`].
pub(crate) fn render(error: &anyhow::Error) -> String {
    if let Some(bad_text) = error.downcast_ref::<BadText>() {
        return bad_text.render(Severity::ERROR, Colouring::Styled);
    }

    let message = format!("{error:#}");
    if error.is::<OverBudget>() {
        // Giving up is not the user's error, so it is not labelled as one.
        format!("{CAUTION}{}{CAUTION:#}", safe(&message))
    } else {
        format!("{BAD}error{BAD:#}: {}", safe_lines(&message))
    }
}

/// Formats an error as plain text without the label `error:`, because clap adds that label itself.
pub(crate) fn render_for_clap(error: &anyhow::Error) -> String {
    match error.downcast_ref::<BadText>() {
        Some(bad_text) => bad_text.render(Severity::ERROR.no_name(), Colouring::Plain),
        None => safe_lines(&format!("{error:#}")).into_owned(),
    }
}

/// Prints the parser's notes on what it skipped or found suspicious in `text`. The text begins at
/// line `first_line` of the file `name`. A note that has advice is shown as a warning, with an
/// excerpt.
pub(crate) fn print_notes(notes: Notes, text: &str, name: &str, first_line: usize) {
    for note in notes {
        let note = note.locate(text).counted_from(first_line);
        if note.cure().is_empty() {
            let name = safe(name);
            print::note(format_args!("{name}:{}: {}", note.line(), note.message()));
        } else {
            let warning = BadText::new(name, note);
            print::error_line(warning.render(Severity::WARNING, Colouring::Styled));
        }
    }
}
