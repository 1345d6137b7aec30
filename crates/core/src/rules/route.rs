//! A sequence of moves, and how it is read and written.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use super::Move;
use crate::level::Motion;
use crate::level::text::{Span, is_blank};

/// Moves in order, written with spaces between them. It derefs to a slice.
///
/// ```
/// use talchul::{Move, Route};
///
/// let route: Route = "R R UL W".parse()?;
/// assert_eq!(route.len(), 4);
/// assert_eq!(route[2], Move::UpLeft);
/// # Ok::<(), talchul::RouteError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Route(Vec<Move>);

/// Why text is not a route.
///
/// ```
/// assert_eq!("R R X".parse::<talchul::Route>().unwrap_err().offset(), 4);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "move {number} is {word:?}, which is not a move; write U, D, L, R or W (wait), or for a king \
     also UL, UR, DL or DR, or a jump such as U2L, or words such as left, with spaces between them"
)]
pub struct RouteError {
    number: usize,
    offset: usize,
    word: String,
}

impl RouteError {
    /// The byte of the text at which the bad move begins.
    #[must_use]
    pub fn offset(&self) -> usize {
        self.offset
    }
}

impl Route {
    /// Reads a route for a level with this `motion`. Moves are names such as `UL` or words such as
    /// `up-left`, in either letter case, with spaces or commas between them. Where there are no
    /// diagonals, names may also run together.
    ///
    /// ```
    /// use talchul::{Motion, Route};
    ///
    /// assert_eq!(Route::parse_for("DL", Motion::Tilt)?.len(), 2);
    /// assert_eq!(Route::parse_for("DL", Motion::King)?.len(), 1);
    /// # Ok::<(), talchul::RouteError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a word is not a move.
    pub fn parse_for(text: &str, motion: Motion) -> Result<Self, RouteError> {
        let is_gap = |c: char| is_blank(c) || ",;[]\"'".contains(c);
        let words = text
            .trim_end_matches(|c| is_gap(c) || ".!".contains(c))
            .split(is_gap);
        let mut moves = Vec::new();
        for word in words.filter(|word| !word.is_empty()) {
            let runs_together = match motion {
                Motion::King => false,
                Motion::Walk | Motion::Tilt | Motion::Knight => {
                    // Any other letter in lower case makes it a word, to be read or blamed whole.
                    !word.contains(|c: char| c.is_lowercase() && !"udlrw".contains(c))
                        && move_in_words(word).is_none()
                }
            };
            let mut rest = word;
            while let Some(first) = rest.chars().next() {
                let len = match rest.as_bytes() {
                    _ if !runs_together => rest.len(),
                    [_, b'2', last, ..] if last.is_ascii() => 3,
                    _ => first.len_utf8(),
                };
                let name;
                (name, rest) = rest.split_at(len);
                let (number, offset) = (moves.len() + 1, Span::whole(text).part(name).start);
                moves.push(name.parse().map_err(|bad| RouteError {
                    number,
                    offset,
                    ..bad
                })?);
            }
        }
        Ok(Self(moves))
    }
}

/// The move that a word such as `left` or `up-left` stands for.
fn move_in_words(word: &str) -> Option<Move> {
    // `up` is the shortest, and `down-right` the longest.
    let word = (2..=10)
        .contains(&word.len())
        .then(|| word.to_lowercase().replace(['-', '_'], ""));
    Some(match word?.as_str() {
        "up" => Move::Up,
        "down" => Move::Down,
        "left" => Move::Left,
        "right" => Move::Right,
        "wait" => Move::Wait,
        "upleft" => Move::UpLeft,
        "upright" => Move::UpRight,
        "downleft" => Move::DownLeft,
        "downright" => Move::DownRight,
        _ => return None,
    })
}

/// Reads its [name](Move::name) or its word, such as `left`, in either letter case.
impl FromStr for Move {
    type Err = RouteError;

    fn from_str(word: &str) -> Result<Self, RouteError> {
        let known = Self::ALL
            .into_iter()
            .find(|step| step.name().eq_ignore_ascii_case(word));
        known
            .or_else(|| move_in_words(word))
            .ok_or_else(|| RouteError {
                number: 1,
                offset: 0,
                word: word.chars().take(20).collect(),
            })
    }
}

/// As [`Route::parse_for`] a king: `DL` is one move.
impl FromStr for Route {
    type Err = RouteError;

    fn from_str(text: &str) -> Result<Self, RouteError> {
        Self::parse_for(text, Motion::King)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // One write, since a route can have millions of moves.
        let mut text = String::with_capacity(2 * self.len());
        for step in self {
            text.push_str(step.name());
            text.push(' ');
        }
        f.pad(text.trim_end())
    }
}

impl Deref for Route {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl AsRef<[Move]> for Route {
    fn as_ref(&self) -> &[Move] {
        self
    }
}

impl From<Vec<Move>> for Route {
    fn from(moves: Vec<Move>) -> Self {
        Self(moves)
    }
}

impl From<Route> for Vec<Move> {
    fn from(route: Route) -> Self {
        route.0
    }
}

impl FromIterator<Move> for Route {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl Extend<Move> for Route {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        self.0.extend(moves);
    }
}

impl IntoIterator for Route {
    type Item = Move;
    type IntoIter = std::vec::IntoIter<Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Route {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
