//! The value of one field of a level file, and its conversion to a Rust type.

use std::borrow::Cow;
use std::str::FromStr;

use serde::Deserialize;

use crate::level::text::choice::choose;
use crate::level::text::{Fault, Read, Span};

/// The value of a field, before it has been interpreted.
///
/// The methods below take the `name` of the field, and words that describe a correct value. They
/// use those only for the error message.
#[derive(Clone, Copy, Debug)]
pub(in crate::level::text) struct Value<'a> {
    /// The value as it is written in the file.
    pub source: Span<'a>,
    /// The value as JSON text. In a JSON file, this is the same text as `source`.
    pub json: &'a str,
}

impl<'a> Value<'a> {
    /// Deserialises the value as a `T`.
    pub(super) fn read<T: Deserialize<'a>>(self, name: &str, kind: &str, example: &str) -> Read<T> {
        serde_json::from_str(self.json).map_err(|_| self.wrong_type(name, kind, example))
    }

    /// Reads the value as a whole number of the type `T`.
    pub(super) fn number<T: FromStr>(self, name: &str, range: &str, example: &str) -> Read<T> {
        // Data frames write 40.0 for 40 in a column that has gaps.
        let digits = self.json.strip_suffix(".0").unwrap_or(self.json);
        digits.parse().map_err(|_| {
            let kind = format!("a whole number from {range}");
            self.wrong_type(name, &kind, example)
        })
    }

    /// Reads the value as the name of one of the `choices`.
    pub(super) fn choice<T: Copy>(
        self,
        name: &str,
        choices: &[T],
        name_of: fn(T) -> &'static str,
    ) -> Read<T> {
        // A value that is not a string matches no choice, and the error shows it as it is written.
        let given = json_string(self.json).unwrap_or(self.source.text.into());
        choose(&given, self.source, name, choices, name_of)
    }

    /// Makes the error for a value that is not of the right `kind`.
    pub(super) fn wrong_type(self, name: &str, kind: &str, example: &str) -> Fault {
        self.source.fault(
            format!("`{name}` must be {kind}"),
            format!("write, say, {example}"),
        )
    }
}

/// Decodes `json` if it is a string. It allocates only if the string has an escape.
pub(in crate::level::text) fn json_string(json: &str) -> Option<Cow<'_, str>> {
    let inner = json.strip_prefix('"')?.strip_suffix('"')?;
    if inner.contains('\\') {
        serde_json::from_str(json).ok()
    } else {
        Some(inner.into())
    }
}
