//! Routes, and how they are read from text and written as text.
//!
//! A route is always written in one way, but it is read tolerantly, because people type routes by
//! hand and paste them from the output of their programs.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use super::Move;
use crate::level::Motion;
use crate::level::text::{Span, is_blank};

/// The most characters of a bad move that an error quotes.
const LONGEST_QUOTED_WORD: usize = 20;

/// A sequence of moves, such as the solution of a level.
///
/// A route dereferences to a slice of [`Move`]s. It is displayed as the names of its moves, with
/// spaces between them.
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

/// The error for a text that is not a route, because one of its words is not a move.
///
/// ```
/// assert_eq!("R R X".parse::<talchul::Route>().unwrap_err().offset(), 4);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}; {}", self.message(), Self::SUGGESTION)]
pub struct RouteError {
    /// The number of the bad move in the route, counted from 1.
    number: usize,
    offset: usize,
    /// The bad move as it was written, shortened if it is long.
    word: String,
}

impl RouteError {
    /// The byte offset in the text at which the bad move begins.
    #[must_use]
    pub fn offset(&self) -> usize {
        self.offset
    }
}

// These items serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl RouteError {
    /// The advice on how to write a route, which is the second half of the error's text.
    pub const SUGGESTION: &str = "write U, D, L, R or W (wait), or for a king also UL, UR, DL or \
        DR, or a jump such as U2L, or words such as left, with spaces between them";

    /// Says which move is wrong. This is the first half of the error's text.
    #[must_use]
    pub fn message(&self) -> String {
        let Self { number, word, .. } = self;
        format!("move {number} is {word:?}, which is not a move")
    }
}

impl Route {
    /// Reads a route for a level with this `motion`.
    ///
    /// A move is a short name such as `UL`, or a word such as `up-left`, in upper or lower case.
    /// Spaces or commas separate the moves. Short names may also be written with nothing between
    /// them, unless the motion is [`Motion::King`], for which `DL` is one diagonal step.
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
        let trimmed = text.trim_end_matches(|c| is_separator(c) || ".!".contains(c));
        let mut moves = Vec::new();
        for word in trimmed.split(is_separator).filter(|word| !word.is_empty()) {
            let has_joined_names = is_joined_names(word, motion);
            let mut rest = word;
            while !rest.is_empty() {
                let name = if has_joined_names {
                    first_name(rest)
                } else {
                    rest
                };
                rest = &rest[name.len()..];

                let step = name.parse().map_err(|error| RouteError {
                    number: moves.len() + 1,
                    offset: Span::whole(text).part(name).start,
                    ..error
                })?;
                moves.push(step);
            }
        }
        Ok(Self(moves))
    }
}

/// Whether `c` separates two moves. Brackets and quotes do, so that a printed list can be read.
fn is_separator(c: char) -> bool {
    is_blank(c) || ",;[]\"'".contains(c)
}

/// Whether `word` should be read as short names with nothing between them, as in `LDRU`.
fn is_joined_names(word: &str, motion: Motion) -> bool {
    match motion {
        Motion::King => false,
        Motion::Walk | Motion::Tilt | Motion::Knight => {
            // A lower-case letter that is in no short name shows that this is an English word. It
            // is then read as a whole, or quoted as a whole in the error.
            let has_other_letter =
                word.contains(|c: char| c.is_lowercase() && !"udlrw".contains(c));
            !has_other_letter && move_in_words(word).is_none()
        }
    }
}

/// The first of some joined short names: three characters for a jump such as `U2L`, or else one.
fn first_name(names: &str) -> &str {
    let len = match names.as_bytes() {
        [_, b'2', last, ..] if last.is_ascii() => 3,
        _ => names.chars().next().map_or(0, char::len_utf8),
    };
    &names[..len]
}

/// The move that a word such as `left` or `up-left` stands for.
fn move_in_words(word: &str) -> Option<Move> {
    // Checking the length first saves an allocation for most other words.
    if !("up".len()..="down-right".len()).contains(&word.len()) {
        return None;
    }

    let letters = word.to_lowercase().replace(['-', '_'], "");
    Some(match letters.as_str() {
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

/// Reads a move's [short name](Move::name), or a word such as `left`, in upper or lower case.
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
                word: word.chars().take(LONGEST_QUOTED_WORD).collect(),
            })
    }
}

/// Reads a route as [`Route::parse_for`] does for [`Motion::King`]. So `DL` is one move.
impl FromStr for Route {
    type Err = RouteError;

    fn from_str(text: &str) -> Result<Self, RouteError> {
        Self::parse_for(text, Motion::King)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A route can have millions of moves, so the text is built first and written once.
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
