//! What the cells of a grid can hold, and how each value is written.
//!
//! A question sees only numbers. If every symbol of a problem is a whole number, a symbol's value
//! is that number. Otherwise its value is its position in the list of symbols, counted from 0.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::level::{Cell, Legend};
use crate::problem::consistency::is_integer;

/// A range of 32-bit numbers that includes both of its ends. A file writes it as `[-1, 100]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<i32>")]
pub struct Interval {
    /// The smallest number in the range.
    pub least: i32,
    /// The largest number in the range.
    pub most: i32,
}

impl Interval {
    /// The interval as a standard range.
    pub fn range(self) -> RangeInclusive<i32> {
        self.least..=self.most
    }
}

impl TryFrom<Vec<i32>> for Interval {
    type Error = &'static str;

    fn try_from(numbers: Vec<i32>) -> Result<Self, &'static str> {
        match numbers[..] {
            [least, most] if least <= most => Ok(Self { least, most }),
            _ => Err("this is not a range; write the least and then the most, as in [0, 100]"),
        }
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most {
            write!(f, "{}", self.least)
        } else {
            write!(f, "{} to {}", self.least, self.most)
        }
    }
}

/// The values that a cell can have.
#[derive(Clone, Debug)]
pub enum Values {
    /// Each symbol with its value, in the order of the file. There is at least one.
    Symbols(Vec<(String, i32)>),
    /// Any number in a range.
    Numbers(Interval),
}

impl Values {
    pub(super) fn of_symbols(symbols: Vec<String>) -> Self {
        let are_numbers = symbols.iter().all(|symbol| is_integer(symbol));
        let mut with_values = Vec::new();
        for (position, symbol) in (0..).zip(symbols) {
            let value = match symbol.parse() {
                Ok(number) if are_numbers => number,
                _ => position,
            };
            with_values.push((symbol, value));
        }
        Self::Symbols(with_values)
    }

    /// The *background*: the value of the first symbol, or the lowest number. A cell with any other
    /// value is *filled*.
    pub fn background(&self) -> i32 {
        match self {
            Self::Symbols(symbols) => symbols[0].1,
            Self::Numbers(interval) => interval.least,
        }
    }

    /// The value that a listed point or rectangle gives its cells: the one after the background.
    pub fn foreground(&self) -> i32 {
        match self {
            Self::Symbols(symbols) => symbols.get(1).unwrap_or(&symbols[0]).1,
            Self::Numbers(interval) => interval.most.min(interval.least.saturating_add(1)),
        }
    }

    /// The lowest and the highest value.
    pub fn interval(&self) -> Interval {
        match self {
            Self::Symbols(symbols) => {
                let values = || symbols.iter().map(|&(_, value)| value);
                Interval {
                    least: values().min().unwrap_or(0),
                    most: values().max().unwrap_or(0),
                }
            }
            Self::Numbers(interval) => *interval,
        }
    }

    /// The value that `text` stands for. A symbol may be in the wrong case, if that is unambiguous.
    #[inline]
    pub(super) fn parse(&self, text: &str) -> Option<i32> {
        match self {
            Self::Symbols(symbols) => {
                let exact = symbols.iter().find(|(symbol, _)| symbol == text);
                let in_any_case = || {
                    let mut all = symbols.iter();
                    all.find(|(symbol, _)| symbol.eq_ignore_ascii_case(text))
                };
                let &(_, value) = exact.or_else(in_any_case)?;
                Some(value)
            }
            Self::Numbers(interval) => {
                let number = text.parse().ok()?;
                interval.range().contains(&number).then_some(number)
            }
        }
    }

    /// Adds the symbol or the number for `value` to `text`.
    pub(super) fn write(&self, value: i32, text: &mut String) {
        if let Self::Symbols(symbols) = self
            && let Some((symbol, _)) = symbols.iter().find(|&&(_, own)| own == value)
        {
            text.push_str(symbol);
        } else {
            // Writing to a `String` cannot fail.
            let _ = write!(text, "{value}");
        }
    }

    /// The symbol or the number for `value`.
    pub fn text_of(&self, value: i32) -> String {
        let mut text = String::new();
        self.write(value, &mut text);
        text
    }

    /// Whether every value is written as one character, so that a row needs no spaces.
    pub(super) fn are_single_characters(&self) -> bool {
        match self {
            Self::Symbols(symbols) => symbols.iter().all(|(text, _)| text.chars().count() == 1),
            Self::Numbers(interval) => interval.least >= 0 && interval.most <= 9,
        }
    }

    /// Whether every value is written as a whole number.
    pub fn are_numbers(&self) -> bool {
        match self {
            Self::Symbols(symbols) => symbols.iter().all(|(symbol, _)| is_integer(symbol)),
            Self::Numbers(_) => true,
        }
    }

    /// The symbols as a legend, for the code that tells a title from a row. That code asks only
    /// which characters are symbols, so every cell of the legend is floor.
    pub(super) fn legend(&self) -> Legend {
        let symbols: Vec<String> = match self {
            Self::Symbols(symbols) => symbols.iter().map(|(symbol, _)| symbol.clone()).collect(),
            Self::Numbers(_) => "0123456789-".chars().map(String::from).collect(),
        };
        let entries = symbols.into_iter().map(|text| (text.into(), Cell::Floor));
        Legend::new(entries.collect(), 0)
    }
}

/// Lists the values for an error message, as in "`0`, `1`" or "0 to 9".
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbols(symbols) => {
                let texts: Vec<&str> = symbols.iter().map(|(text, _)| text.as_str()).collect();
                write!(f, "`{}`", texts.join("`, `"))
            }
            Self::Numbers(interval) => interval.fmt(f),
        }
    }
}
