//! What a cell of a map can hold.

use std::fmt;

use super::{Legend, Letter};

/// What a map shows in one cell before the first move.
///
/// Heroes, decoys, water and blocks start on floor, so the cell under them is floor. Each variant
/// below names its symbol in level files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cell {
    /// `.` is an empty cell.
    #[default]
    Floor,
    /// `#` is a wall, which stops pieces and water.
    Wall,
    /// `@` is the hero, the piece that must reach the goal.
    Hero,
    /// `&` is a decoy, a marble that must not fall into an exit.
    Decoy,
    /// `>` is an exit.
    Exit,
    /// `a` to `z` are keys. A key opens every door with its letter, and is never used up.
    Key(Letter),
    /// `A` to `Z` are doors. A door is closed until the key with its letter has been picked up.
    Door(Letter),
    /// `~` is water, which spreads one cell each turn.
    Water,
    /// `*` is a block, which falls one row each turn.
    Block,
}

impl Cell {
    /// Returns the character that stands for this cell in a level file.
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

    /// Returns the cell that `symbol` stands for in a level file, or `None` if it is no symbol.
    ///
    /// ```
    /// use talchul::Cell;
    ///
    /// assert_eq!(Cell::from_symbol('~'), Some(Cell::Water));
    /// assert_eq!(Cell::from_symbol('B').map(Cell::symbol), Some('B'));
    /// assert_eq!(Cell::from_symbol('?'), None);
    /// ```
    #[must_use]
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let code = u8::try_from(symbol).ok()?;
        Legend::LEVEL.cell(code)
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Cell {
    /// Returns the English word for this kind of cell, such as `wall`.
    pub const fn noun(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Hero => "hero",
            Self::Decoy => "decoy",
            Self::Exit => "exit",
            Self::Key(_) => "key",
            Self::Door(_) => "door",
            Self::Water => "water",
            Self::Block => "block",
        }
    }
}

/// Prints the cell's [symbol](Cell::symbol).
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbol().fmt(f)
    }
}
