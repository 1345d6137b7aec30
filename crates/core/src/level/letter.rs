//! The letters that pair keys with doors, and sets of those letters.

use std::fmt;

use crate::base::bits::ones;

/// One of the 26 letters that pair keys with doors.
///
/// A map shows a key in lower case and its doors in upper case. The letter itself has no case, and
/// is displayed in lower case.
///
/// ```
/// use talchul::{Cell, Letter};
///
/// let letter = Letter::new('B').unwrap();
/// assert_eq!(Cell::Key(letter).symbol(), 'b');
/// assert_eq!(Cell::Door(letter).symbol(), 'B');
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(u8);

impl Letter {
    /// Returns the letter for `a` to `z` or `A` to `Z`, and `None` for any other character.
    #[must_use]
    pub const fn new(letter: char) -> Option<Self> {
        let lower = letter.to_ascii_lowercase();
        if lower.is_ascii_lowercase() {
            Some(Self(lower as u8 - b'a'))
        } else {
            None
        }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Letter {
    /// The number of letters.
    pub const COUNT: usize = 26;
    /// The letter `a`.
    pub const FIRST: Self = Self(0);

    /// Returns the letter at `index` in the alphabet, where `a` is 0.
    ///
    /// # Panics
    ///
    /// Panics if `index` is 26 or more.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the index is below 26")]
    pub const fn from_index(index: usize) -> Self {
        assert!(index < Self::COUNT);
        Self(index as u8)
    }

    /// Returns the index of the letter in the alphabet, where `a` is 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Returns the [index](Self::index) as a byte.
    #[inline]
    pub(crate) const fn to_bits(self) -> u8 {
        self.0
    }

    /// Returns the symbol of the key, which is the letter in lower case.
    pub const fn key_symbol(self) -> char {
        (b'a' + self.0) as char
    }

    /// Returns the symbol of the door, which is the letter in upper case.
    pub const fn door_symbol(self) -> char {
        (b'A' + self.0) as char
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.key_symbol().fmt(f)
    }
}

impl fmt::Debug for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.key_symbol())
    }
}

/// Gives the letter in lower case.
impl From<Letter> for char {
    fn from(letter: Letter) -> Self {
        letter.key_symbol()
    }
}

/// A set of letters, such as those of the keys that the hero holds.
///
/// It is displayed as its letters in alphabetical order, as in `abf`.
///
/// ```
/// use talchul::{KeySet, Letter};
///
/// let keys: KeySet = "fab".chars().filter_map(Letter::new).collect();
/// assert_eq!(keys.len(), 3);
/// assert_eq!(keys.to_string(), "abf");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct KeySet(u32);

impl KeySet {
    /// Returns whether `letter` is in the set.
    #[must_use]
    #[inline]
    pub const fn contains(self, letter: Letter) -> bool {
        (self.0 >> letter.0) & 1 == 1
    }

    /// Returns the number of letters in the set.
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Returns whether the set has no letter.
    #[must_use]
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns the letters of the set, in alphabetical order.
    pub fn letters(self) -> impl Iterator<Item = Letter> {
        ones(u64::from(self.0)).map(Letter::from_index)
    }

    /// Returns the set with `letter` added.
    #[inline]
    #[must_use]
    pub(crate) const fn with(self, letter: Letter) -> Self {
        Self(self.0 | (1 << letter.0))
    }

    /// Returns the set with `letter` removed.
    #[inline]
    #[must_use]
    pub(crate) const fn without(self, letter: Letter) -> Self {
        Self(self.0 & !(1 << letter.0))
    }

    /// Returns the letters that are in either set.
    #[inline]
    #[must_use]
    pub(crate) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Returns the letters that are in this set and not in `other`.
    #[inline]
    #[must_use]
    pub(crate) const fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Returns the set as a bit mask, in which bit 0 stands for `a`.
    #[inline]
    pub(crate) const fn to_bits(self) -> u32 {
        self.0
    }

    /// Returns the set for a bit mask, in which bit 0 stands for `a`.
    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

impl fmt::Display for KeySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letters().try_for_each(|letter| write!(f, "{letter}"))
    }
}

impl fmt::Debug for KeySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.letters()).finish()
    }
}

impl FromIterator<Letter> for KeySet {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        letters.into_iter().fold(Self::default(), Self::with)
    }
}
