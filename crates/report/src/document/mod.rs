//! A report for people as data, before it is written in any format.
//!
//! A [`Document`] is a list of [`Block`]s, such as headings and paragraphs. Most blocks hold a
//! [`Line`], which is text in spans that each have a [`Style`]. Each format is one file:
//!
//! | Method | For | File |
//! |---|---|---|
//! | [`Document::to_ansi`] | a terminal that shows colour | `ansi.rs` |
//! | [`Document::to_plain_text`] | pipes, files and Python | `plain.rs` |
//! | [`Document::to_html`] | the pages that replay a route | `html.rs` |
//! | [`Document::to_json_spans`] | the web app | `json.rs` |
//!
//! The text in a document is only text. It has no colour codes and no markup, so it can be
//! measured, padded and wrapped as it is. Each format escapes the characters that have a special
//! meaning in it, so a user's text can never turn into a colour code or an HTML element.

mod ansi;
mod html;
mod json;
mod line;
mod plain;

pub use html::escape_markup;
pub use json::{JsonSpan, JsonStyle};
pub use line::{Line, Style};

/// A report for people: blocks of styled text, from top to bottom.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    blocks: Vec<Block>,
}

/// A part of a [`Document`] that takes up whole lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// The title of what follows.
    Heading(String),
    /// Ordinary sentences, which may have line breaks in them.
    Paragraph(Line),
    /// One row of a table or a diagram. Its columns are aligned with spaces.
    Row(Line),
    /// Text that must keep its layout. Each of its lines ends in a line break.
    Preformatted(String),
    /// Preformatted text under a heading of its own, such as an input for the reader to copy. An
    /// empty line separates it from the block before it.
    Listing {
        /// What the text is.
        heading: String,
        /// The text. Each of its lines ends in a line break.
        text: String,
    },
    /// An empty line.
    Blank,
}

impl Document {
    /// An empty document.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a [`Block::Heading`].
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    /// Adds a [`Block::Paragraph`].
    pub fn paragraph(&mut self, text: impl Into<Line>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    /// Adds a [`Block::Row`].
    pub fn row(&mut self, text: impl Into<Line>) {
        self.blocks.push(Block::Row(text.into()));
    }

    /// Adds a [`Block::Preformatted`].
    pub fn preformatted(&mut self, text: String) {
        self.blocks.push(Block::Preformatted(text));
    }

    /// Adds a [`Block::Listing`].
    pub fn listing(&mut self, heading: String, text: String) {
        self.blocks.push(Block::Listing { heading, text });
    }

    /// Adds an empty line.
    pub fn blank(&mut self) {
        self.blocks.push(Block::Blank);
    }

    /// Lays the document out as lines of text, and passes each span to `visit` in order. The line
    /// breaks are plain spans. All formats except HTML share this layout.
    fn for_each_span(&self, mut visit: impl FnMut(Style, &str)) {
        for block in &self.blocks {
            match block {
                Block::Heading(text) => {
                    visit(Style::Bold, text);
                    visit(Style::Plain, "\n");
                }
                Block::Paragraph(line) | Block::Row(line) => {
                    for span in line.spans() {
                        visit(span.style, &span.text);
                    }
                    visit(Style::Plain, "\n");
                }
                Block::Preformatted(text) => visit(Style::Plain, text),
                Block::Listing { heading, text } => {
                    visit(Style::Plain, "\n");
                    visit(Style::Bold, heading);
                    visit(Style::Plain, "\n");
                    visit(Style::Plain, text);
                }
                Block::Blank => visit(Style::Plain, "\n"),
            }
        }
    }
}

impl From<Block> for Document {
    fn from(block: Block) -> Self {
        Self {
            blocks: vec![block],
        }
    }
}

impl FromIterator<Block> for Document {
    fn from_iter<I: IntoIterator<Item = Block>>(blocks: I) -> Self {
        Self {
            blocks: Vec::from_iter(blocks),
        }
    }
}

impl Extend<Block> for Document {
    fn extend<I: IntoIterator<Item = Block>>(&mut self, blocks: I) {
        self.blocks.extend(blocks);
    }
}

impl IntoIterator for Document {
    type Item = Block;
    type IntoIter = std::vec::IntoIter<Block>;

    fn into_iter(self) -> Self::IntoIter {
        self.blocks.into_iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::to_json;

    fn sample() -> Document {
        let mut document = Document::new();
        document.paragraph(Line::styled(Style::Bad, "fails").then(" at move 2"));
        document.listing("Input".into(), "1 2\n@>\n".into());
        document
    }

    #[test]
    fn one_document_is_rendered_in_every_format() {
        let document = sample();
        assert_eq!(
            document.to_plain_text(),
            "fails at move 2\n\nInput\n1 2\n@>\n"
        );
        assert_eq!(
            document.to_ansi(),
            "\x1b[1m\x1b[31mfails\x1b[0m at move 2\n\n\x1b[1mInput\x1b[0m\n1 2\n@>\n"
        );
        assert_eq!(
            to_json(&document.to_json_spans()),
            r#"[["bad","fails"],[null," at move 2\n\n"],["bold","Input"],[null,"\n1 2\n@>\n"]]"#
        );
        assert_eq!(
            document.to_html(),
            "<p><span class=\"bad\">fails</span> at move 2</p>\n\
             <section><h2>Input</h2><pre tabindex=\"0\">\n1 2\n@&gt;</pre></section>\n"
        );
    }

    #[test]
    fn a_users_text_stays_text_in_every_format() {
        let mut document = Document::new();
        document.paragraph("\x1b[31m<b>");
        assert_eq!(document.to_plain_text(), "\\u{1b}[31m<b>\n");
        assert_eq!(document.to_ansi(), "\\u{1b}[31m<b>\n");
        assert_eq!(document.to_html(), "<p>\\u{1b}[31m&lt;b&gt;</p>\n");
        assert_eq!(
            to_json(&document.to_json_spans()),
            r#"[[null,"\u001b[31m<b>\n"]]"#
        );
    }
}
