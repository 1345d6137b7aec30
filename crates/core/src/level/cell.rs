//! What a cell of a map can hold.

use std::fmt;

use crate::base::bits::ones;

/// What a map shows in one cell. Heroes, decoys, water and blocks start on floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// `.`
    #[default]
    Floor,
    /// `#`
    Wall,
    /// `@`: must get out.
    Hero,
    /// `&`: a marble that must stay in.
    Decoy,
    /// `>`
    Exit,
    /// `a` to `z`: never used up.
    Key(Letter),
    /// `A` to `Z`: lets through whoever holds its key.
    Door(Letter),
    /// `~`: spreads one cell a turn.
    Water,
    /// `*`: falls one row a turn.
    Block,
}

impl Cell {
    /// How a level file writes this cell.
    #[must_use]
    pub const fn symbol(self) -> char {
        match self {
            Self::Floor => '.',
            Self::Wall => '#',
            Self::Hero => '@',
            Self::Decoy => '&',
            Self::Exit => '>',
            Self::Key(letter) => letter.key_symbol(),
            Self::Door(letter) => letter.door_symbol(),
            Self::Water => '~',
            Self::Block => '*',
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}

/// One of the 26 letters that pair keys with doors. It is displayed in lower case.
///
/// ```
/// use talchul::{Cell, Letter};
///
/// let letter = Letter::new('B').unwrap();
/// assert_eq!((Cell::Key(letter).symbol(), Cell::Door(letter).symbol()), ('b', 'B'));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Letter(u8);

impl Letter {
    pub const COUNT: usize = 26;
    pub const FIRST: Self = Self(0);

    /// The letter `a` to `z`, in either case.
    #[must_use]
    pub const fn new(letter: char) -> Option<Self> {
        let lower = letter.to_ascii_lowercase();
        if lower.is_ascii_lowercase() {
            Some(Self(lower as u8 - b'a'))
        } else {
            None
        }
    }

    /// The letter so far into the alphabet, from 0.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the index is below 26")]
    pub const fn from_index(index: usize) -> Self {
        assert!(index < Self::COUNT);
        Self(index as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) const fn to_bits(self) -> u8 {
        self.0
    }

    pub const fn key_symbol(self) -> char {
        (b'a' + self.0) as char
    }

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

/// In lower case.
impl From<Letter> for char {
    fn from(letter: Letter) -> Self {
        letter.key_symbol()
    }
}

/// A set of key letters. It is displayed as its letters in order, as in `abf`.
///
/// ```
/// use talchul::{KeySet, Letter};
///
/// let keys: KeySet = "fab".chars().filter_map(Letter::new).collect();
/// assert_eq!((keys.len(), keys.to_string().as_str()), (3, "abf"));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct KeySet(u32);

impl KeySet {
    /// Whether `letter` is in the set.
    #[must_use]
    #[inline]
    pub const fn contains(self, letter: Letter) -> bool {
        self.0 >> letter.0 & 1 == 1
    }

    /// The number of letters in the set.
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no letter.
    #[must_use]
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The letters, in alphabetical order.
    pub fn letters(self) -> impl Iterator<Item = Letter> {
        ones(u64::from(self.0)).map(Letter::from_index)
    }

    #[inline]
    #[must_use]
    pub(crate) const fn with(self, letter: Letter) -> Self {
        Self(self.0 | 1 << letter.0)
    }

    #[inline]
    #[must_use]
    pub(crate) const fn without(self, letter: Letter) -> Self {
        Self(self.0 & !(1 << letter.0))
    }

    #[inline]
    #[must_use]
    pub(crate) const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    #[must_use]
    pub(crate) const fn minus(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub(crate) const fn to_bits(self) -> u32 {
        self.0
    }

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
