//! Parses a word that must be one of a few choices, and suggests the nearest for a mistyped one.

use std::str::FromStr;

use super::{Read, ReadError, Span, cited};
use crate::base::suggest::nearest;
use crate::level::{Goal, Motion};

/// Returns the one of `choices` whose name is `given`.
///
/// If there is none, the error points at `at`. It calls the word a `kind`, as in "unknown motion".
pub(super) fn choose<T: Copy>(
    given: &str,
    at: Span<'_>,
    kind: &str,
    choices: &[T],
    name_of: fn(T) -> &'static str,
) -> Read<T> {
    if let Some(&choice) = choices.iter().find(|&&choice| name_of(choice) == given) {
        return Ok(choice);
    }

    let names: Vec<_> = choices.iter().copied().map(name_of).collect();
    let message = format!("unknown {kind} {}", cited(given));
    Err(at.fault(message, suggest(given, &names)))
}

/// Words a suggestion for a `given` word that is not among the `known` ones.
///
/// It names the most similar word, or lists all the words if none is similar.
pub(crate) fn suggest(given: &str, known: &[&str]) -> String {
    match nearest(given, known.iter().copied()).first() {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the choices are `{}`", known.join("`, `")),
    }
}

/// Parses the [name](Motion::name) of a motion, such as `tilt`.
impl FromStr for Motion {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        choose(text, Span::whole(text), "motion", &Self::ALL, Self::name)
            .map_err(|fault| fault.locate(text))
    }
}

/// Parses the [name](Goal::name) of a goal, such as `edge`. It does not accept `flood`.
impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        choose(text, Span::whole(text), "goal", &Self::ALL, Self::name)
            .map_err(|fault| fault.locate(text))
    }
}
