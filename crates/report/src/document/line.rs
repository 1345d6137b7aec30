//! Text with styles.

use unicode_width::UnicodeWidthStr;

/// What a piece of text means to the reader. Each format decides how that looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Ordinary text.
    Plain,
    /// A title or a label.
    Bold,
    /// The background of a diagram, such as its floor and walls.
    Faint,
    /// A success.
    Good,
    /// A failure.
    Bad,
    /// A warning, or a result that is not known.
    Caution,
    /// A hero and its path in a diagram.
    Hero,
    /// A decoy and its path in a diagram.
    Decoy,
    /// An exit in a diagram.
    Exit,
    /// Water in a diagram.
    Water,
    /// Anything else that a diagram points out: keys, doors, and the brackets around a cell.
    Accent,
    /// A region of a grid, in the colour with this index. The colours repeat after
    /// [`Style::REGION_COLOURS`].
    Region(usize),
}

impl Style {
    /// The number of different colours that a terminal has for regions.
    pub const REGION_COLOURS: usize = 5;
}

/// Some text in one style.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) style: Style,
    pub(super) text: String,
}

/// The text of a paragraph or a row, in spans that each have a [`Style`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    spans: Vec<Span>,
}

impl Line {
    /// A line with no text.
    pub fn new() -> Self {
        Self::default()
    }

    /// A line that begins with `text` in `style`.
    pub fn styled(style: Style, text: impl Into<String>) -> Self {
        Self::new().then_styled(style, text)
    }

    /// This line followed by plain `text`.
    #[must_use]
    pub fn then(self, text: impl Into<String>) -> Self {
        self.then_styled(Style::Plain, text)
    }

    /// This line followed by `text` in `style`.
    #[must_use]
    pub fn then_styled(mut self, style: Style, text: impl Into<String>) -> Self {
        self.push(style, text);
        self
    }

    /// This line followed by `other`.
    #[must_use]
    pub fn then_line(mut self, other: Self) -> Self {
        self.spans.extend(other.spans);
        self
    }

    /// Adds `text` in `style` to the end of the line.
    pub fn push(&mut self, style: Style, text: impl Into<String>) {
        let text = text.into();
        self.spans.push(Span { style, text });
    }

    /// This line without the white space at its end.
    #[must_use]
    pub fn trim_end(mut self) -> Self {
        while let Some(last) = self.spans.last_mut() {
            last.text.truncate(last.text.trim_end().len());
            if !last.text.is_empty() {
                break;
            }
            self.spans.pop();
        }
        self
    }

    /// The number of columns that the line takes in a terminal. Any control codes in its text must
    /// have been [spelled out](crate::text::safe) already.
    pub fn width(&self) -> usize {
        self.spans.iter().map(|span| span.text.width()).sum()
    }

    pub(super) fn spans(&self) -> &[Span] {
        &self.spans
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self::styled(Style::Plain, text)
    }
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        Self::styled(Style::Plain, text)
    }
}
