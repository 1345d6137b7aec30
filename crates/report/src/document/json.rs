//! A document as a list of spans, each of which is some text in one style. The web app shows the
//! list as preformatted text.

use serde::Serialize;

use super::{Document, Line, Style};

/// Some text in one style. In JSON it is a pair, such as `["good", "Passed"]` or `[null, ": "]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct JsonSpan(Option<JsonStyle>, String);

/// The styles that a web page distinguishes. Each name is a CSS class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum JsonStyle {
    /// A success.
    Good,
    /// A failure, or a hero in a diagram. Both are red.
    Bad,
    /// A warning, or a result that is not known.
    Caution,
    /// A title or a label.
    Bold,
    /// The background of a diagram.
    Faint,
    /// Anything else that stands out in a diagram.
    Mark,
}

impl JsonStyle {
    /// The web page's style for `style`, or `None` for plain text.
    pub(super) fn of(style: Style) -> Option<Self> {
        match style {
            Style::Plain => None,
            Style::Good => Some(Self::Good),
            Style::Bad | Style::Hero => Some(Self::Bad),
            Style::Caution => Some(Self::Caution),
            Style::Bold => Some(Self::Bold),
            Style::Faint => Some(Self::Faint),
            Style::Decoy | Style::Exit | Style::Water | Style::Accent | Style::Region(_) => {
                Some(Self::Mark)
            }
        }
    }
}

impl Document {
    /// The document as spans, in order. The line breaks are in spans that have no style.
    pub fn to_json_spans(&self) -> Vec<JsonSpan> {
        let mut spans = Vec::new();
        self.for_each_span(|style, text| push_span(&mut spans, style, text));
        spans
    }
}

impl Line {
    /// The line as spans, without a line break at its end.
    pub fn to_json_spans(&self) -> Vec<JsonSpan> {
        let mut spans = Vec::new();
        for span in self.spans() {
            push_span(&mut spans, span.style, &span.text);
        }
        spans
    }
}

/// Adds `text` to `spans`. Plain text that follows plain text joins the same span.
fn push_span(spans: &mut Vec<JsonSpan>, style: Style, text: &str) {
    if text.is_empty() {
        return;
    }
    match (spans.last_mut(), JsonStyle::of(style)) {
        (Some(JsonSpan(None, earlier_text)), None) => earlier_text.push_str(text),
        (_, style) => spans.push(JsonSpan(style, text.into())),
    }
}
