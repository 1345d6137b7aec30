//! A range of moves or of turns, and the parser for the way that users write one.

use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::Deserialize;

/// A range that includes both of its ends. It is written `30..40` in text, and `[30, 40]` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "(usize, usize)")]
pub struct MoveRange {
    /// The smallest number in the range.
    pub low: usize,
    /// The largest number in the range.
    pub high: usize,
}

impl MoveRange {
    /// Reads one number, or a range such as `30..40` or `30..=40`.
    ///
    /// Unlike [`FromStr`], this accepts an empty range, whose first end is the larger.
    pub fn read(text: &str) -> Option<Self> {
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        let high = high.strip_prefix('=').unwrap_or(high);
        Some(Self {
            low: low.trim().parse().ok()?,
            high: high.trim().parse().ok()?,
        })
    }

    /// Returns the same range as the standard library's type.
    pub fn inclusive(self) -> RangeInclusive<usize> {
        self.low..=self.high
    }
}

impl FromStr for MoveRange {
    /// Advice on how to write the range.
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Self::read(text) {
            Some(range) if range.low <= range.high => Ok(range),
            Some(_) => Err("write the smaller number first"),
            None => Err("write a number such as 10, or a range such as 30..40"),
        }
    }
}

impl From<(usize, usize)> for MoveRange {
    fn from((low, high): (usize, usize)) -> Self {
        Self { low, high }
    }
}

impl From<RangeInclusive<usize>> for MoveRange {
    fn from(range: RangeInclusive<usize>) -> Self {
        range.into_inner().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_one_number_or_two_in_order() {
        let parse = |text: &str| text.parse().map(MoveRange::inclusive);
        assert_eq!(parse("7"), Ok(7..=7));
        assert_eq!(parse("30..40"), Ok(30..=40));
        assert_eq!(parse(" 30 ..= 40 "), Ok(30..=40));
        assert_eq!(parse("5..3"), Err("write the smaller number first"));
        for text in ["", "many", "3..", "..3", "-1..3", "1..2..3"] {
            assert_eq!(MoveRange::read(text), None, "{text}");
        }
    }
}
