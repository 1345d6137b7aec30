//! A document as text without styles.

use super::Document;
use crate::text::safe_for_terminal;

impl Document {
    /// The document without its styles. Plain text may be printed in a terminal too, so control
    /// codes in it are written as escape sequences, such as `\u{1b}`.
    pub fn to_plain_text(&self) -> String {
        let mut out = String::new();
        self.for_each_span(|_style, text| out += &safe_for_terminal(text));
        out
    }
}
