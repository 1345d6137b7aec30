//! Errors and warnings about a text, each with its place and its cure.

use std::fmt;
use std::ops::Range;

use super::{Span, line_ends};

/// An error or a warning about some bytes of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(crate) at: Range<usize>,
    pub(crate) message: String,
    /// Empty for a note of something skipped.
    pub(crate) cure: String,
}

pub type Read<T> = Result<T, Fault>;

/// What was skipped or looks doubtful in a text that was read all the same.
pub type Notes = Vec<Fault>;

impl Span<'_> {
    #[cold]
    pub fn fault(self, message: impl Into<String>, cure: impl Into<String>) -> Fault {
        Fault {
            at: self.range(),
            message: message.into(),
            cure: cure.into(),
        }
    }
}

impl Fault {
    /// Finds its line and column in `text`, the whole that was read.
    #[cold]
    pub fn locate(self, text: &str) -> ReadError {
        /// The characters kept of a long line: before the fault, in it and after it.
        const KEPT: usize = 60;
        let start = Span::whole(text).char_at(self.at.start).start;
        let start =
            start - usize::from(text[start..].starts_with('\n') && text[..start].ends_with('\r'));
        let ends = line_ends(text.as_bytes()).take_while(|&end| end <= start);
        let (line, line_start) = ends.fold((1, 0), |(line, _), end| (line + 1, end));
        let before = text[line_start..start].trim_start_matches('\u{feff}');
        let column = before.chars().count() + 1;

        let rest = text[start..]
            .char_indices()
            .take_while(|&(_, c)| !matches!(c, '\n' | '\r'));
        let mut excerpt = [const { String::new() }; 3];
        excerpt[0].extend((column > KEPT + 1).then_some("..."));
        excerpt[0].extend(before.chars().skip(column.saturating_sub(KEPT + 1)));
        for (count, (offset, c)) in rest.enumerate() {
            if count == 2 * KEPT {
                excerpt[2].push_str("...");
                break;
            }
            excerpt[if start + offset < self.at.end { 1 } else { 2 }].push(c);
        }
        let Self { message, cure, .. } = self;
        ReadError(Box::new(Located {
            message,
            cure,
            line,
            column,
            excerpt,
        }))
    }
}

/// Why text is not a level or a judge's input: what is wrong, where, and what would fix it.
///
/// ```
/// let error = "@..\n.?>".parse::<talchul::Level>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 2));
/// assert_eq!(error.message(), "unknown symbol `?`");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct ReadError(Box<Located>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Located {
    message: String,
    cure: String,
    line: usize,
    column: usize,
    excerpt: [String; 3],
}

impl ReadError {
    /// What is wrong. The wording may change between releases.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What would fix it. The wording may change between releases.
    #[must_use]
    pub fn cure(&self) -> &str {
        &self.0.cure
    }

    /// The line, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column, in characters from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The line before the fault, at it and after it, cut short if it is long.
    pub fn excerpt(&self) -> &[String; 3] {
        &self.0.excerpt
    }

    /// The same error, in a text that begins at line `first` of its file.
    pub fn counted_from(mut self, first: usize) -> Self {
        self.0.line += first - 1;
        self
    }
}

/// Readable, since this is what `?` in `main` prints.
impl fmt::Debug for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ReadError").field(&self.to_string()).finish()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Located {
            message,
            cure,
            line,
            column,
            ..
        } = &*self.0;
        write!(f, "line {line}, column {column}: {message}; {cure}")
    }
}

impl std::error::Error for ReadError {}

/// Something that a reader skipped, or a setting that stands where it has no effect.
/// [`Level::parse_with_notes`](crate::Level::parse_with_notes) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(ReadError);

impl Note {
    pub(crate) fn all(notes: Notes, text: &str) -> Vec<Self> {
        notes
            .into_iter()
            .map(|note| Self(note.locate(text)))
            .collect()
    }

    /// The line that it is about, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.0.line()
    }

    /// Whether the writer may have meant something else, as with a `limit` below `[meta]`. Text
    /// that could be read in two ways is an error, and not a note.
    #[must_use]
    pub fn is_warning(&self) -> bool {
        !self.0.cure().is_empty()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line(), self.0.message())?;
        if self.is_warning() {
            write!(f, "; {}", self.0.cure())
        } else {
            Ok(())
        }
    }
}

/// A count with its noun, as in `1 row` and `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of a user's text, fit to stand in a message.
pub fn cited(text: &str) -> String {
    let shown = text
        .chars()
        .take(40)
        .map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let more = if text.chars().nth(40).is_some() {
        "..."
    } else {
        ""
    };
    format!("`{}{more}`", shown.collect::<String>())
}
