//! Which symbol stands for which cell. Level files have one legend, and each problem its own.

use std::borrow::Cow;
use std::fmt;

use super::{Cell, Letter};

const KEYS: &str = "abcdefghijklmnopqrstuvwxyz";
const DOORS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A symbol and its cell. The symbols of level files are constants, and a problem owns its own.
type Entry = (Cow<'static, str>, Cell);

const LEVEL_SYMBOLS: &[Entry] = &[
    (Cow::Borrowed("."), Cell::Floor),
    (Cow::Borrowed("#"), Cell::Wall),
    (Cow::Borrowed("@"), Cell::Hero),
    (Cow::Borrowed("&"), Cell::Decoy),
    (Cow::Borrowed(">"), Cell::Exit),
    (Cow::Borrowed("~"), Cell::Water),
    (Cow::Borrowed("*"), Cell::Block),
];

/// Each symbol has a byte as its code: itself, or for a longer one such as `-1` a continuation
/// byte of UTF-8, with which no row of text can begin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    /// The symbols other than the `letters`. The floor's is first.
    pub symbols: Cow<'static, [Entry]>,
    /// How many letters, from `a`, are keys, with their capitals as doors.
    pub letters: usize,
    /// Whether all keys have one symbol, and each is a key of its own.
    pub has_distinct_keys: bool,
    pub(super) has_long_symbols: bool,
    cells: [Option<Cell>; 256],
    // The codes of what can fill a map, which are read a word at a time.
    pub(super) floor: Option<u8>,
    pub(super) wall: Option<u8>,
    pub(super) water: Option<u8>,
    pub(super) block: Option<u8>,
}

impl Legend {
    /// The legend of level files.
    pub const LEVEL: &'static Self = &Self::new(Cow::Borrowed(LEVEL_SYMBOLS), Letter::COUNT);

    /// `symbols` must differ from each other and from the letters, and none may be empty.
    pub(crate) const fn new(symbols: Cow<'static, [Entry]>, letters: usize) -> Self {
        let mut legend = Self {
            symbols,
            letters,
            has_distinct_keys: false,
            has_long_symbols: false,
            cells: [None; 256],
            floor: None,
            wall: None,
            water: None,
            block: None,
        };
        let mut index = 0;
        while index < letters {
            let letter = Letter::from_index(index);
            legend.cells[letter.key_symbol() as usize] = Some(Cell::Key(letter));
            legend.cells[letter.door_symbol() as usize] = Some(Cell::Door(letter));
            index += 1;
        }
        index = 0;
        while index < legend.entries().len() {
            let (code, cell) = (legend.code_at(index), legend.entries()[index].1);
            legend.cells[code as usize] = Some(cell);
            legend.has_long_symbols |= !code.is_ascii();
            match cell {
                Cell::Floor => legend.floor = Some(code),
                Cell::Wall => legend.wall = Some(code),
                Cell::Water => legend.water = Some(code),
                Cell::Block => legend.block = Some(code),
                _ => {}
            }
            index += 1;
        }
        legend
    }

    /// The symbols as a slice, since a `const fn` cannot dereference a `Cow`.
    const fn entries(&self) -> &[Entry] {
        match &self.symbols {
            Cow::Borrowed(entries) => entries,
            Cow::Owned(entries) => entries.as_slice(),
        }
    }

    #[expect(
        clippy::cast_possible_truncation,
        reason = "there are fewer than 64 kinds of cell"
    )]
    const fn code_at(&self, index: usize) -> u8 {
        let symbol = match &self.entries()[index].0 {
            Cow::Borrowed(symbol) => symbol.as_bytes(),
            Cow::Owned(symbol) => symbol.as_bytes(),
        };
        match symbol {
            &[byte] => byte,
            _ => 0x80 + index as u8,
        }
    }

    #[inline]
    pub(crate) fn cell(&self, code: u8) -> Option<Cell> {
        self.cells[usize::from(code)]
    }

    /// The code of `symbol`. Letter case counts only where there are doors.
    #[inline]
    pub(super) fn code(&self, symbol: &str) -> Option<u8> {
        let &[byte] = symbol.as_bytes() else {
            return Some(self.code_at(self.symbols.iter().position(|it| it.0 == symbol)?));
        };
        let flips = || byte.is_ascii_alphabetic() && !self.has(Cell::Door(Letter::FIRST));
        let is_known = |&code: &u8| self.cell(code).is_some();
        Some(byte)
            .filter(is_known)
            .or_else(|| Some(byte ^ 0x20).filter(|it| flips() && is_known(it)))
    }

    pub fn symbol(&self, cell: Cell) -> Option<&str> {
        let letter = |all: &'static str, letter: Letter| &all[letter.index()..=letter.index()];
        let cell = match cell {
            Cell::Key(it) if it.index() < self.letters => return Some(letter(KEYS, it)),
            Cell::Door(it) if it.index() < self.letters => return Some(letter(DOORS, it)),
            Cell::Key(_) if self.has_distinct_keys => Cell::Key(Letter::FIRST),
            _ => cell,
        };
        self.symbols
            .iter()
            .find(|entry| entry.1 == cell)
            .map(|entry| &*entry.0)
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.symbol(cell).is_some()
    }

    pub fn floor(&self) -> &str {
        &self.symbols[0].0
    }

    /// Whether a row may be taken for a line of numbers.
    pub fn is_numeric(&self) -> bool {
        self.floor().bytes().all(|byte| byte.is_ascii_digit())
    }

    /// The keys that it can spell.
    pub fn keys(&self) -> impl Iterator<Item = Letter> {
        (0..Letter::COUNT)
            .map(Letter::from_index)
            .take_while(|&it| self.has(Cell::Key(it)))
    }

    /// What stands in the way: a wall, or else a door or a block.
    pub fn obstacle(&self) -> Option<Cell> {
        [Cell::Wall, Cell::Door(Letter::FIRST), Cell::Block]
            .into_iter()
            .find(|&it| self.has(it))
    }

    /// Each symbol or range of them, with its `noun`. A door comes with its key, if there are several.
    pub(crate) fn describe(&self, noun: impl Fn(Cell) -> String) -> String {
        let entry = |(symbol, cell): &Entry| match *cell {
            Cell::Door(it) if self.keys().count() > 1 => {
                format!(
                    "`{symbol}` {} (`{}`)",
                    noun(*cell),
                    self.symbol(Cell::Key(it)).unwrap_or_default()
                )
            }
            _ => format!("`{symbol}` {}", noun(*cell)),
        };
        let mut entries: Vec<_> = self.symbols.iter().map(entry).collect();
        if let Some(last) = self.letters.checked_sub(1).map(Letter::from_index) {
            for (first, cell) in [('a', Cell::Key(last)), ('A', Cell::Door(last))] {
                let range = if self.letters > 1 {
                    format!("{first}-{cell}")
                } else {
                    first.into()
                };
                entries.push(format!("`{range}` {}", noun(cell)));
            }
        }
        entries.join(", ")
    }

    /// The character that shows `cell` in a diagram, where a map of digits would be unreadable.
    pub fn drawn(&self, cell: Cell) -> char {
        match self.symbol(cell).map(str::as_bytes) {
            Some(&[byte]) if cell != Cell::Floor && !self.is_numeric() => byte.into(),
            _ if matches!(cell, Cell::Door(_)) && self.obstacle() == Some(cell) => '#',
            _ => cell.symbol(),
        }
    }
}

impl Cell {
    /// The cell that a level file writes as `symbol`.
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
        Legend::LEVEL.cell(u8::try_from(symbol).ok()?)
    }

    /// The word for its kind.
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

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|cell| cell.noun().into()))
    }
}
