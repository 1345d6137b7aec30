//! Which symbol stands for which cell. Level files have one legend, and each problem its own.

use std::fmt;

use super::{Cell, Letter};

/// The floor's symbol in every legend.
pub(crate) const FLOOR: u8 = b'.';

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Legend {
    /// The symbols other than floor, keys and doors.
    pub(crate) symbols: &'static [(u8, Cell)],
    /// How many letters, from `a`, are keys, with their capitals as doors.
    pub(crate) letters: usize,
    cells: [Option<Cell>; 128],
    // The symbols that can fill a map, which are read a word at a time.
    pub(super) wall: Option<u8>,
    pub(super) water: Option<u8>,
    pub(super) block: Option<u8>,
}

impl Legend {
    /// The legend of level files.
    pub(crate) const LEVEL: &'static Self = &Self::new(
        &[
            (b'#', Cell::Wall),
            (b'@', Cell::Hero),
            (b'&', Cell::Decoy),
            (b'>', Cell::Exit),
            (b'~', Cell::Water),
            (b'*', Cell::Block),
        ],
        Letter::COUNT,
    );

    pub(crate) const fn new(symbols: &'static [(u8, Cell)], letters: usize) -> Self {
        let mut legend =
            Self { symbols, letters, cells: [None; 128], wall: None, water: None, block: None };
        legend.cells[FLOOR as usize] = Some(Cell::Floor);
        let mut index = 0;
        while index < letters {
            let letter = Letter::from_index(index);
            legend.cells[letter.key_symbol() as usize] = Some(Cell::Key(letter));
            legend.cells[letter.door_symbol() as usize] = Some(Cell::Door(letter));
            index += 1;
        }
        index = 0;
        while index < symbols.len() {
            let (symbol, cell) = symbols[index];
            legend.cells[symbol as usize] = Some(cell);
            match cell {
                Cell::Wall => legend.wall = Some(symbol),
                Cell::Water => legend.water = Some(symbol),
                Cell::Block => legend.block = Some(symbol),
                _ => {}
            }
            index += 1;
        }
        legend
    }

    #[inline]
    pub(crate) fn cell(&self, symbol: u8) -> Option<Cell> {
        *self.cells.get(usize::from(symbol))?
    }

    pub(crate) fn symbol(&self, cell: Cell) -> Option<char> {
        match cell {
            Cell::Floor => Some(FLOOR.into()),
            Cell::Key(letter) | Cell::Door(letter) => {
                (letter.index() < self.letters).then_some(cell.symbol())
            }
            _ => self.symbols.iter().find(|entry| entry.1 == cell).map(|entry| entry.0.into()),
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
}

/// Each symbol or range of them, and what it means.
impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`.` floor")?;
        for &(symbol, cell) in self.symbols {
            let meaning = match cell {
                Cell::Floor => "floor",
                Cell::Wall => "wall",
                Cell::Hero => "hero",
                Cell::Decoy => "decoy",
                Cell::Exit => "exit",
                Cell::Key(_) => "key",
                Cell::Door(_) => "door",
                Cell::Water => "water",
                Cell::Block => "block",
            };
            write!(f, ", `{}` {meaning}", char::from(symbol))?;
        }
        match self.letters.checked_sub(1).map(Letter::from_index) {
            Some(last) => write!(f, ", `a-{last}` key, `A-{}` door", last.door_symbol()),
            None => Ok(()),
        }
    }
}
