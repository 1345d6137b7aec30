//! Parses a word from a fixed set, and suggests the nearest to a mistyped one.

use std::str::FromStr;

use super::{Read, ReadError, Span, cited};
use crate::base::suggest::nearest;
use crate::level::{Goal, Motion};

/// The one of `all` whose `word` is `given`, which stands `at` some place as the value of `name`.
pub(super) fn choose<T: Copy>(
    given: &str,
    at: Span<'_>,
    name: &str,
    all: &[T],
    word: fn(T) -> &'static str,
) -> Read<T> {
    all.iter()
        .copied()
        .find(|&choice| word(choice) == given)
        .ok_or_else(|| {
            let known: Vec<_> = all.iter().copied().map(word).collect();
            at.fault(
                format!("unknown {name} {}", cited(given)),
                suggest(given, &known),
            )
        })
}

/// The cure for a word that is not among the `known`.
pub(crate) fn suggest(given: &str, known: &[&str]) -> String {
    match nearest(given, known.iter().copied()).first() {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the choices are `{}`", known.join("`, `")),
    }
}

/// Reads its [name](Motion::name).
impl FromStr for Motion {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        choose(text, Span::whole(text), "motion", &Self::ALL, Self::name)
            .map_err(|fault| fault.locate(text))
    }
}

/// Reads its [name](Goal::name).
impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        choose(text, Span::whole(text), "goal", &Self::ALL, Self::name)
            .map_err(|fault| fault.locate(text))
    }
}
