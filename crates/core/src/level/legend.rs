//! A legend says which symbol stands for which cell.
//!
//! All level files share one legend, [`Legend::LEVEL`], and each online judge's problem has its
//! own.
//!
//! The scanner compares single bytes, so every symbol has a one-byte *code*. The code of a symbol
//! of one byte is that byte. A longer symbol, such as `-1`, gets a code from `0x80` up. Those are
//! continuation bytes of UTF-8, and no row of text can begin with one. So text that is scanned
//! directly is never mistaken for a row of codes.

use std::borrow::Cow;
use std::fmt;

use super::{Cell, Letter};

const KEYS: &str = "abcdefghijklmnopqrstuvwxyz";
const DOORS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The code of a long symbol is this number plus the index of the symbol in the legend.
const FIRST_LONG_CODE: u8 = 0x80;
/// The bit in which an ASCII letter differs between upper case and lower case.
const CASE_BIT: u8 = 0x20;

/// A symbol and its cell. The symbols of level files are constants, but those of a problem are
/// read from its file.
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

/// The symbols of level files or of one problem, with tables for looking them up quickly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Legend {
    /// The symbols other than the [`letters`](Self::letters). The first is the symbol of floor.
    pub symbols: Cow<'static, [Entry]>,
    /// The number of letters, starting from `a`, that are keys. Their capitals are the doors.
    pub letters: usize,
    /// Whether all keys are written with the same symbol, but each must be collected separately.
    pub has_distinct_keys: bool,
    /// Whether some symbol has more than one byte.
    pub(super) has_long_symbols: bool,
    /// The cell for each code.
    cells: [Option<Cell>; 256],
    // The codes of the cells that may fill most of a map. The scanner finds these with SIMD.
    pub(super) floor: Option<u8>,
    pub(super) wall: Option<u8>,
    pub(super) water: Option<u8>,
    pub(super) block: Option<u8>,
}

impl Legend {
    /// The legend of level files.
    pub const LEVEL: &'static Self = &Self::new(Cow::Borrowed(LEVEL_SYMBOLS), Letter::COUNT);

    /// Builds a legend and its tables.
    ///
    /// The `symbols` must differ from each other and from the letters, and none may be empty.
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

        // These are `while` loops because a `const fn` cannot use `for`.
        let mut index = 0;
        while index < letters {
            let letter = Letter::from_index(index);
            legend.cells[letter.key_symbol() as usize] = Some(Cell::Key(letter));
            legend.cells[letter.door_symbol() as usize] = Some(Cell::Door(letter));
            index += 1;
        }

        index = 0;
        while index < legend.entries().len() {
            let (_, cell) = legend.entries()[index];
            let code = legend.code_at(index);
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

    /// Returns the symbols as a slice. A `const fn` cannot dereference a `Cow` in the usual way.
    const fn entries(&self) -> &[Entry] {
        match &self.symbols {
            Cow::Borrowed(entries) => entries,
            Cow::Owned(entries) => entries.as_slice(),
        }
    }

    /// Returns the code of the symbol at `index` in [`Self::symbols`].
    #[expect(
        clippy::cast_possible_truncation,
        reason = "a legend has at most 100 symbols"
    )]
    const fn code_at(&self, index: usize) -> u8 {
        let (symbol, _) = &self.entries()[index];
        let bytes = match symbol {
            Cow::Borrowed(symbol) => symbol.as_bytes(),
            Cow::Owned(symbol) => symbol.as_bytes(),
        };
        match bytes {
            &[byte] => byte,
            _ => FIRST_LONG_CODE + index as u8,
        }
    }

    /// Returns the cell that `code` stands for, if the legend has that code.
    #[inline]
    pub(crate) fn cell(&self, code: u8) -> Option<Cell> {
        self.cells[usize::from(code)]
    }

    /// Returns the code of `symbol`, if the legend has that symbol.
    ///
    /// In a legend without doors the case of a letter does not matter, so `s` is accepted for `S`.
    #[inline]
    pub(super) fn code(&self, symbol: &str) -> Option<u8> {
        let &[byte] = symbol.as_bytes() else {
            let index = self.symbols.iter().position(|(known, _)| known == symbol)?;
            return Some(self.code_at(index));
        };
        if self.cell(byte).is_some() {
            return Some(byte);
        }

        let ignores_case = byte.is_ascii_alphabetic() && !self.has(Cell::Door(Letter::FIRST));
        let other_case = byte ^ CASE_BIT;
        if ignores_case && self.cell(other_case).is_some() {
            return Some(other_case);
        }
        None
    }

    /// Returns the symbol of `cell`, or `None` if the legend cannot express that cell.
    pub fn symbol(&self, cell: Cell) -> Option<&str> {
        let pick =
            |alphabet: &'static str, letter: Letter| &alphabet[letter.index()..=letter.index()];
        match cell {
            Cell::Key(letter) if letter.index() < self.letters => Some(pick(KEYS, letter)),
            Cell::Door(letter) if letter.index() < self.letters => Some(pick(DOORS, letter)),
            Cell::Key(_) if self.has_distinct_keys => self.listed_symbol(Cell::Key(Letter::FIRST)),
            _ => self.listed_symbol(cell),
        }
    }

    /// Looks up the symbol of `cell` in [`Self::symbols`].
    fn listed_symbol(&self, cell: Cell) -> Option<&str> {
        let (symbol, _) = self.symbols.iter().find(|&&(_, listed)| listed == cell)?;
        Some(symbol)
    }

    /// Returns whether the legend has a symbol for `cell`.
    pub fn has(&self, cell: Cell) -> bool {
        self.symbol(cell).is_some()
    }

    /// Returns the symbol of floor, which every legend has.
    pub fn floor(&self) -> &str {
        let (symbol, _) = &self.symbols[0];
        symbol
    }

    /// Returns whether floor is written as a number, so that a row can look like a header.
    pub fn is_numeric(&self) -> bool {
        self.floor().bytes().all(|byte| byte.is_ascii_digit())
    }

    /// Returns the letters whose keys the legend can express, starting from `a`.
    pub fn keys(&self) -> impl Iterator<Item = Letter> {
        (0..Letter::COUNT)
            .map(Letter::from_index)
            .take_while(|&letter| self.has(Cell::Key(letter)))
    }

    /// Returns the cell that blocks the way: a wall if the legend has one, or else a door, or else
    /// a block.
    pub fn obstacle(&self) -> Option<Cell> {
        [Cell::Wall, Cell::Door(Letter::FIRST), Cell::Block]
            .into_iter()
            .find(|&cell| self.has(cell))
    }

    /// Lists the symbols for a reader, as in `` `.` floor, `#` wall, `a-f` key, `A-F` door ``.
    ///
    /// `noun` gives the word for each cell. If there are several keys, a door with a symbol of its
    /// own is followed by the symbol of its key.
    pub(crate) fn describe(&self, noun: impl Fn(Cell) -> String) -> String {
        let mut entries = Vec::new();
        for (symbol, cell) in self.entries() {
            let entry = format!("`{symbol}` {}", noun(*cell));
            if let Cell::Door(letter) = *cell
                && self.keys().count() > 1
            {
                let key = self.symbol(Cell::Key(letter)).unwrap_or_default();
                entries.push(format!("{entry} (`{key}`)"));
            } else {
                entries.push(entry);
            }
        }

        if self.letters > 0 {
            let last_letter = Letter::from_index(self.letters - 1);
            for (first, last) in [
                ('a', Cell::Key(last_letter)),
                ('A', Cell::Door(last_letter)),
            ] {
                let range = if self.letters > 1 {
                    format!("{first}-{last}")
                } else {
                    first.to_string()
                };
                entries.push(format!("`{range}` {}", noun(last)));
            }
        }
        entries.join(", ")
    }

    /// Returns the character that shows `cell` in a diagram.
    ///
    /// That is the legend's own symbol if it is easy to read. Floor, long symbols and maps of
    /// digits are hard to read, so they are drawn in the symbols of level files. In those symbols,
    /// a door that is the legend's only kind of obstacle is drawn as a wall.
    pub fn drawn(&self, cell: Cell) -> char {
        if let Some(&[byte]) = self.symbol(cell).map(str::as_bytes)
            && cell != Cell::Floor
            && !self.is_numeric()
        {
            return char::from(byte);
        }

        if matches!(cell, Cell::Door(_)) && self.obstacle() == Some(cell) {
            Cell::Wall.symbol()
        } else {
            cell.symbol()
        }
    }
}

/// Lists the symbols with their English nouns.
impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|cell| cell.noun().into()))
    }
}
