//! What each judge expects to be printed.

use super::Problem;
use crate::rules::Route;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    /// The fewest moves, or this word.
    Moves { none: &'static str },
    /// One word or the other.
    Verdict { win: &'static str, lose: &'static str },
    /// The fewest moves and any route of that length, or `-1`.
    ShortestRoute,
    /// `YES`, a length and any route that stops on the border, or `NO`.
    AnyRouteToBorder,
}

impl Problem {
    /// What the judge expects for one board, given its shortest route or that it has none. It
    /// ends with a newline.
    #[must_use]
    pub fn answer(&self, route: Option<&Route>) -> String {
        match (self.answer, route) {
            (Answer::Moves { .. }, Some(route)) => format!("{}\n", route.len()),
            (Answer::Moves { none: word } | Answer::Verdict { lose: word, .. }, None)
            | (Answer::Verdict { win: word, .. }, Some(_)) => format!("{word}\n"),
            (Answer::ShortestRoute, Some(route)) => {
                format!("{}\n{}\n", route.len(), route.compact())
            }
            (Answer::ShortestRoute, None) => "-1\n".into(),
            (Answer::AnyRouteToBorder, Some(route)) => {
                let mut to_border = route.compact();
                to_border.pop();
                format!("YES\n{}\n{to_border}\n", to_border.len())
            }
            (Answer::AnyRouteToBorder, None) => "NO\n".into(),
        }
    }
}
