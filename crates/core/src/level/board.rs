//! A map as a plain array of cells, for code that builds or edits one cell by cell.
//!
//! The generator and the judge work on a [`Board`], and turn it into a [`Level`] when they want to
//! solve it. Unlike a level, a board does not have to be valid.

use std::ops::{Index, IndexMut};

use super::symmetry::Symmetry;
use super::{Cell, Layer, Level, LevelError, Map, Pos, Settings};

/// A rectangle of cells with its settings, which can be indexed by [`Pos`].
///
/// Each position holds one cell, so where a level has two things in one place, one of them is
/// hidden. In a problem whose input does not show the exit, a block or the hero may hide the exit.
/// A wall hides a hero that starts in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    cols: usize,
    /// The cells in reading order.
    cells: Vec<Cell>,
    /// The settings of the level that the board was made from, or else the default settings.
    pub settings: Settings,
}

impl Board {
    fn new(cols: usize, cells: Vec<Cell>) -> Self {
        Self {
            cols,
            cells,
            settings: Settings::default(),
        }
    }

    /// Makes a board by calling `cell` for each position, in reading order.
    pub fn from_fn(rows: usize, cols: usize, cell: impl FnMut(Pos) -> Cell) -> Self {
        Self::new(cols, Pos::all(rows, cols).map(cell).collect())
    }

    /// Makes a board that has the same cell everywhere.
    pub fn filled(rows: usize, cols: usize, cell: Cell) -> Self {
        Self::new(cols, vec![cell; rows * cols])
    }

    /// Copies the cells and the settings of a level.
    pub fn of(level: &Level) -> Self {
        let map = level.map();
        let mut board = Self::filled(map.rows(), map.cols(), Cell::Floor).with(level.settings());

        // The order matters, because each kind of cell hides the kinds that were placed before it.
        board.set_all(map.cells_of(Layer::Water), Cell::Water);
        for (pos, cell) in map.keys_and_doors() {
            board[pos] = cell;
        }
        board.set_all(map.cells_of(Layer::Exit), Cell::Exit);
        board.set_all(map.pieces().decoys().iter().copied(), Cell::Decoy);
        board.set_all(map.pieces().heroes().iter().copied(), Cell::Hero);
        board.set_all(map.cells_of(Layer::Wall), Cell::Wall);
        board.set_all(level.blocks(), Cell::Block);
        board
    }

    fn set_all(&mut self, positions: impl Iterator<Item = Pos>, cell: Cell) {
        for pos in positions {
            self[pos] = cell;
        }
    }

    /// Reads a board in the symbols of level files, with `/` between its rows, as in `@.#/..>`.
    ///
    /// This is for boards that are written in the source code, so it checks nothing.
    pub fn parse(rows: &str) -> Self {
        let cols = rows.find('/').unwrap_or(rows.len());
        let cells = rows.chars().filter_map(Cell::from_symbol).collect();
        Self::new(cols, cells)
    }

    /// Returns the board with these settings.
    #[must_use]
    pub fn with(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Returns a copy of the board in which `change` has been applied to each cell.
    #[must_use]
    pub fn mapped(&self, change: impl FnMut(Cell) -> Cell) -> Self {
        Self {
            cells: self.cells.iter().copied().map(change).collect(),
            ..*self
        }
    }

    /// Converts the cells to bitboards.
    pub(crate) fn to_map(&self) -> Result<Map, LevelError> {
        Map::from_cells(self.cols, &self.cells)
    }

    /// Returns the level with these cells and `settings`, or `None` if that is not a valid level.
    pub(crate) fn level_with(&self, settings: Settings) -> Option<Level> {
        Level::from_cells(self.cols, &self.cells, settings).ok()
    }

    /// Returns the number of rows.
    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    /// Returns the number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Returns the cells in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Returns the number of cells.
    pub fn area(&self) -> usize {
        self.cells.len()
    }

    /// Returns whether `pos` is on the board.
    pub fn contains(&self, pos: Pos) -> bool {
        pos.col() < self.cols && self.index_of(pos) < self.area()
    }

    /// Returns the index of `pos` in [`Self::cells`].
    pub fn index_of(&self, pos: Pos) -> usize {
        pos.row() * self.cols + pos.col()
    }

    /// Returns the cell at `pos`, or `None` if `pos` is off the board.
    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut Cell> {
        if self.contains(pos) {
            Some(&mut self[pos])
        } else {
            None
        }
    }

    /// Returns whether `pos` is in the first or the last row or column.
    pub fn is_on_border(&self, pos: Pos) -> bool {
        pos.neighbours()
            .into_iter()
            .any(|next| !self.contains(next))
    }

    /// Returns the positions above, below, left and right of `pos` that are on the board.
    pub fn neighbours(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        pos.neighbours()
            .into_iter()
            .filter(|&next| self.contains(next))
    }

    /// Returns every position, in reading order.
    pub fn places(&self) -> impl Iterator<Item = Pos> + use<> {
        Pos::all(self.rows(), self.cols)
    }

    /// Returns the positions that hold `cell`, in reading order.
    pub fn places_of(&self, cell: Cell) -> impl Iterator<Item = Pos> {
        self.cells
            .iter()
            .enumerate()
            .filter(move |&(_, &other)| other == cell)
            .map(|(index, _)| Pos::new(index / self.cols, index % self.cols))
    }

    /// Returns the first position that holds `piece`.
    ///
    /// # Panics
    ///
    /// Panics if the board has no such cell.
    pub fn place_of(&self, piece: Cell) -> Pos {
        self.places_of(piece)
            .next()
            .expect("the board has the piece")
    }

    /// Returns whether some position holds `cell`.
    pub fn has(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    /// Measures how complicated the board is, so that shrinking can prefer the simpler of two.
    ///
    /// The four numbers are compared in order. They are the area, the number of cells other than
    /// floor and exits, the number of exits, and the sum of the limit, the climbs and the jumps.
    pub fn size(&self) -> [usize; 4] {
        let count = |wanted| self.cells.iter().filter(|&&cell| cell == wanted).count();

        // Exits are counted separately. In some problems every open cell of the border is an exit,
        // so removing a wall from the border adds an exit, and that must still count as simpler.
        let exits = count(Cell::Exit);
        let other_cells = self.area() - count(Cell::Floor) - exits;

        let limit = self.settings.limit.unwrap_or(0) as usize;
        let climbs_and_jumps = usize::from(self.settings.climbs) + usize::from(self.settings.jumps);
        let settings_total = limit.saturating_add(climbs_and_jumps);

        [self.area(), other_cells, exits, settings_total]
    }

    /// Replaces each floor cell with what `paint` returns for its position.
    pub fn paint_floor(&mut self, mut paint: impl FnMut(Pos) -> Cell) {
        for (pos, cell) in self.places().zip(&mut self.cells) {
            if *cell == Cell::Floor {
                *cell = paint(pos);
            }
        }
    }

    /// Returns the board with its rows and columns exchanged.
    #[must_use]
    pub fn transposed(&self) -> Self {
        self.transformed(Symmetry::TRANSPOSE)
    }

    /// Returns one of the eight rotations and reflections of the board.
    ///
    /// `number` is from 0 to 7, and is a sum of these steps: 1 swaps top and bottom, 2 swaps left
    /// and right, and 4 then transposes.
    #[must_use]
    pub fn image(&self, number: usize) -> Self {
        self.transformed(Symmetry::from_number(number))
    }

    fn transformed(&self, symmetry: Symmetry) -> Self {
        let size = (self.rows(), self.cols);
        let (height, width) = symmetry.image_size(self.rows(), self.cols);
        let cell_at = |pos: Pos| self.cells[symmetry.original_index((pos.row(), pos.col()), size)];
        Self::from_fn(height, width, cell_at).with(self.settings)
    }

    /// Returns a board with the same cells in reading order, but with `cols` cells in each row.
    #[must_use]
    pub fn rewrapped(&self, cols: usize) -> Self {
        Self {
            cols,
            ..self.clone()
        }
    }
}

impl Index<Pos> for Board {
    type Output = Cell;

    fn index(&self, pos: Pos) -> &Cell {
        &self.cells[self.index_of(pos)]
    }
}

impl IndexMut<Pos> for Board {
    fn index_mut(&mut self, pos: Pos) -> &mut Cell {
        let index = self.index_of(pos);
        &mut self.cells[index]
    }
}
