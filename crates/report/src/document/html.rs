//! A document as a fragment of an HTML page.

use super::{Block, Document, JsonStyle, Line};
use crate::text::safe;

impl Document {
    /// The document as HTML elements, one for each block. Styles become the same CSS classes as in
    /// the web app.
    pub fn to_html(&self) -> String {
        self.blocks.iter().map(block_to_html).collect()
    }
}

fn block_to_html(block: &Block) -> String {
    match block {
        Block::Heading(text) => format!("<h2>{}</h2>\n", escape_markup(text)),
        Block::Paragraph(line) => format!("<p>{}</p>\n", line_to_html(line)),
        Block::Row(line) => format!("<pre>{}</pre>\n", line_to_html(line)),
        Block::Preformatted(text) => preformatted_to_html(text) + "\n",
        Block::Listing { heading, text } => {
            let heading = escape_markup(heading);
            let text = preformatted_to_html(text);
            format!("<section><h2>{heading}</h2>{text}</section>\n")
        }
        // A page separates its elements with margins.
        Block::Blank => String::new(),
    }
}

fn line_to_html(line: &Line) -> String {
    let mut html = String::new();
    for span in line.spans() {
        let lines: Vec<_> = span.text.split('\n').map(escape_markup).collect();
        let text = lines.join("<br>");
        let element = match JsonStyle::of(span.style) {
            Some(style) => format!(r#"<span class="{}">{text}</span>"#, css_class(style)),
            None => text,
        };
        html += &element;
    }
    html
}

/// A `<pre>` element. Its `tabindex` lets a keyboard scroll it. A browser drops a line break that
/// directly follows the opening tag. So an extra one is written there, and a blank line at the
/// start of `text` is not lost.
fn preformatted_to_html(text: &str) -> String {
    let lines: Vec<_> = text.lines().map(escape_markup).collect();
    format!("<pre tabindex=\"0\">\n{}</pre>", lines.join("\n"))
}

fn css_class(style: JsonStyle) -> &'static str {
    match style {
        JsonStyle::Good => "good",
        JsonStyle::Bad => "bad",
        JsonStyle::Caution => "caution",
        JsonStyle::Bold => "bold",
        JsonStyle::Faint => "faint",
        JsonStyle::Mark => "mark",
    }
}

/// One line of a user's text, escaped for an element or a double-quoted attribute of HTML or SVG.
pub fn escape_markup(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in safe(text).chars() {
        match symbol {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            // XML has no way to write these two.
            '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(symbol),
        }
    }
    escaped
}
