//! Errors and notes about a text. Each says what is wrong, where it is, and how to fix it.
//!
//! While a text is being read, these are [`Fault`]s, which hold only a range of bytes. Counting
//! lines takes a pass over the text, so that is done once, when a fault is about to reach the user.
//! It then becomes a [`ReadError`] or a [`Note`].

use std::fmt;
use std::ops::Range;

use super::span::BYTE_ORDER_MARK;
use super::{Span, line_ends};

/// The number of characters that the excerpt of a long line shows before the fault.
const EXCERPT_CHARS_BEFORE: usize = 60;
/// The number of characters that the excerpt of a long line shows from the start of the fault.
const EXCERPT_CHARS_FROM: usize = 120;

/// An error or a note about a range of bytes in a text. [`Fault::locate`] turns it into a
/// [`ReadError`], which has a line and a column instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The range of bytes in the whole text.
    pub(crate) at: Range<usize>,
    /// What is wrong, or what was skipped.
    pub(crate) message: String,
    /// A suggestion of how to fix it. It is empty in a note that only reports skipped text.
    pub(crate) suggestion: String,
}

/// The result of reading some text.
pub type Read<T> = Result<T, Fault>;

/// Remarks on a text that did not stop it from being read: what was skipped, or looks doubtful.
pub type Notes = Vec<Fault>;

impl Span<'_> {
    /// Makes a fault that points at this span, with a `suggestion` of how to fix it.
    #[cold]
    pub fn fault(self, message: impl Into<String>, suggestion: impl Into<String>) -> Fault {
        Fault {
            at: self.range(),
            message: message.into(),
            suggestion: suggestion.into(),
        }
    }

    /// Makes a note that points at this span and needs no action from the user.
    pub(crate) fn note(self, message: impl Into<String>) -> Fault {
        self.fault(message, "")
    }
}

impl Fault {
    /// Finds the line and the column of the fault. `text` must be the whole text that was read.
    #[cold]
    pub fn locate(self, text: &str) -> ReadError {
        let mut start = Span::whole(text).char_at(self.at.start).start;
        // A fault between the CR and the LF of a line end is shown at the end of that line.
        if text[..start].ends_with('\r') && text[start..].starts_with('\n') {
            start -= 1;
        }

        let mut line = 1;
        let mut line_start = 0;
        for line_end in line_ends(text.as_bytes()).take_while(|&end| end <= start) {
            line += 1;
            line_start = line_end;
        }

        let before = text[line_start..start].trim_start_matches(BYTE_ORDER_MARK);
        let fault_len = self.at.end.saturating_sub(start);
        ReadError(Box::new(Located {
            message: self.message,
            suggestion: self.suggestion,
            line,
            column: before.chars().count() + 1,
            excerpt: excerpt(before, &text[start..], fault_len),
        }))
    }
}

/// Copies the line of a fault in three parts: before the fault, the fault itself, and after it.
///
/// `before` is the line up to the fault. `rest` is all the remaining text, of which the fault takes
/// the first `fault_len` bytes. Where a long line is cut, `...` is added.
fn excerpt(before: &str, rest: &str, fault_len: usize) -> [String; 3] {
    let mut shown_before = String::new();
    let hidden_chars = before.chars().count().saturating_sub(EXCERPT_CHARS_BEFORE);
    if hidden_chars > 0 {
        shown_before.push_str("...");
    }
    shown_before.extend(before.chars().skip(hidden_chars));

    let mut shown_fault = String::new();
    let mut shown_after = String::new();
    let rest_of_line = rest
        .char_indices()
        .take_while(|&(_, c)| !matches!(c, '\n' | '\r'));
    for (count, (offset, c)) in rest_of_line.enumerate() {
        if count == EXCERPT_CHARS_FROM {
            shown_after.push_str("...");
            break;
        }
        if offset < fault_len {
            shown_fault.push(c);
        } else {
            shown_after.push(c);
        }
    }
    [shown_before, shown_fault, shown_after]
}

/// The error for a text that is not a valid level, or not a valid input of a problem.
///
/// It says what is wrong, at which line and column, and what would fix it. Displaying the error
/// prints all of that on one line.
///
/// ```
/// let error = "@..\n.?>".parse::<talchul::Level>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 2));
/// assert_eq!(error.message(), "unknown symbol `?`");
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct ReadError(Box<Located>);

/// The contents of a [`ReadError`]. They are boxed so that a `Result` with this error stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Located {
    message: String,
    suggestion: String,
    line: usize,
    column: usize,
    excerpt: [String; 3],
}

impl ReadError {
    /// Returns a description of what is wrong. Its wording may change between releases.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Returns the *cure*, which is a suggestion of how to fix the text. Its wording may change
    /// between releases.
    #[must_use]
    pub fn cure(&self) -> &str {
        &self.0.suggestion
    }

    /// Returns the number of the line that has the error. The first line is 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// Returns the column where the error begins, counted in characters. The first column is 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.0.column
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl ReadError {
    /// Returns what is wrong and how to fix it, without the line and the column.
    pub fn without_position(&self) -> String {
        format!("{}; {}", self.message(), self.cure())
    }

    /// Returns the line of the error in three parts: before the error, the error itself, and after
    /// it. A long line is shortened.
    pub fn excerpt(&self) -> &[String; 3] {
        &self.0.excerpt
    }

    /// Corrects the line number, for a text that begins at line `first_line` of a larger file.
    #[must_use]
    pub fn counted_from(mut self, first_line: usize) -> Self {
        self.0.line += first_line - 1;
        self
    }
}

/// Shows the same sentence as `Display`, because this is what a `main` prints when it returns the
/// error.
impl fmt::Debug for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ReadError").field(&self.to_string()).finish()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Located {
            message,
            suggestion,
            line,
            column,
            ..
        } = &*self.0;
        write!(f, "line {line}, column {column}: {message}; {suggestion}")
    }
}

impl std::error::Error for ReadError {}

/// A remark on a text that was read successfully.
///
/// A note reports either some text that was skipped, such as a title, or a setting that is written
/// in a place where it has no effect. Display the note to get its message.
/// [`Level::parse_with_notes`](crate::Level::parse_with_notes) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(ReadError);

impl Note {
    /// Finds the line of each of the `notes` in `text`, the whole text that was read.
    pub(crate) fn all(notes: Notes, text: &str) -> Vec<Self> {
        notes
            .into_iter()
            .map(|note| Self(note.locate(text)))
            .collect()
    }

    /// Returns the number of the line that the note is about. The first line is 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.0.line()
    }

    /// Returns whether the writer of the text may have meant something else.
    ///
    /// An example is a `limit` below `[meta]` in TOML, which does not limit the level. A note that
    /// only reports skipped text is not a warning. Text that could really be read in two ways is
    /// an error, and never just a note.
    #[must_use]
    pub fn is_warning(&self) -> bool {
        !self.0.cure().is_empty()
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line(), self.0.message())?;
        if self.is_warning() {
            write!(f, "; {}", self.0.cure())?;
        }
        Ok(())
    }
}

/// Writes a count with its English noun, as in `1 row` and `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    let plural_ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{plural_ending}")
}

/// Quotes a user's `text` for a message: in backticks, shortened, and without control characters.
pub fn cited(text: &str) -> String {
    const MAX_CHARS: usize = 40;

    let shown: String = text
        .chars()
        .take(MAX_CHARS)
        .map(|c| {
            if c.is_control() {
                char::REPLACEMENT_CHARACTER
            } else {
                c
            }
        })
        .collect();
    let is_shortened = text.chars().nth(MAX_CHARS).is_some();
    let ellipsis = if is_shortened { "..." } else { "" };
    format!("`{shown}{ellipsis}`")
}
