//! A level as a plain array of cells, for code that edits it. It need not be a valid level.

use std::ops::{Index, IndexMut};

use super::{Cell, Layer, Level, LevelError, Map, Pos, Settings};

/// Where a problem leaves its exit unwritten, a block or the hero may hide it. A wall hides the hero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    cols: usize,
    cells: Vec<Cell>,
    /// Those of the level that it was made of, or else the default.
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

    pub fn from_fn(rows: usize, cols: usize, cell: impl FnMut(Pos) -> Cell) -> Self {
        Self::new(cols, Pos::all(rows, cols).map(cell).collect())
    }

    pub fn filled(rows: usize, cols: usize, cell: Cell) -> Self {
        Self::new(cols, vec![cell; rows * cols])
    }

    pub fn of(level: &Level) -> Self {
        let map = level.map();
        let mut board = Self::filled(map.rows(), map.cols(), Cell::Floor).with(level.settings());
        // Each hides those before it.
        let of_layer = |layer, cell| map.cells_of(layer).map(move |pos| (pos, cell));
        let pieces = map.pieces().decoys().iter().map(|&pos| (pos, Cell::Decoy));
        let pieces = pieces.chain(map.pieces().heroes().iter().map(|&pos| (pos, Cell::Hero)));
        let things = of_layer(Layer::Water, Cell::Water).chain(map.keys_and_doors());
        let things = things
            .chain(of_layer(Layer::Exit, Cell::Exit))
            .chain(pieces);
        things
            .chain(of_layer(Layer::Wall, Cell::Wall))
            .for_each(|(pos, cell)| board[pos] = cell);
        for block in level.blocks() {
            board[block] = Cell::Block;
        }
        board
    }

    /// From a level file's symbols, with `/` between the rows.
    pub fn parse(rows: &str) -> Self {
        let cells = rows.chars().filter_map(Cell::from_symbol).collect();
        Self::new(rows.find('/').unwrap_or(rows.len()), cells)
    }

    #[must_use]
    pub fn with(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// The same board with each cell changed.
    #[must_use]
    pub fn mapped(&self, change: impl FnMut(Cell) -> Cell) -> Self {
        Self {
            cells: self.cells.iter().copied().map(change).collect(),
            ..*self
        }
    }

    pub(crate) fn to_map(&self) -> Result<Map, LevelError> {
        Map::from_cells(self.cols, &self.cells)
    }

    /// The level, if the board is a valid one.
    pub(crate) fn level_with(&self, settings: Settings) -> Option<Level> {
        Level::from_cells(self.cols, &self.cells, settings).ok()
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.cols
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    /// In reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn area(&self) -> usize {
        self.cells.len()
    }

    pub fn contains(&self, pos: Pos) -> bool {
        pos.col() < self.cols && self.index_of(pos) < self.area()
    }

    /// A cell's number in reading order.
    pub fn index_of(&self, pos: Pos) -> usize {
        pos.row() * self.cols + pos.col()
    }

    pub fn get_mut(&mut self, pos: Pos) -> Option<&mut Cell> {
        self.contains(pos).then(|| &mut self[pos])
    }

    pub fn is_on_border(&self, pos: Pos) -> bool {
        pos.neighbours()
            .into_iter()
            .any(|next| !self.contains(next))
    }

    pub fn neighbours(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        pos.neighbours()
            .into_iter()
            .filter(|&next| self.contains(next))
    }

    pub fn places(&self) -> impl Iterator<Item = Pos> + use<> {
        Pos::all(self.rows(), self.cols)
    }

    pub fn places_of(&self, cell: Cell) -> impl Iterator<Item = Pos> {
        let found = self
            .cells
            .iter()
            .enumerate()
            .filter(move |&(_, &other)| other == cell);
        found.map(|(index, _)| Pos::new(index / self.cols, index % self.cols))
    }

    /// Where a piece stands that the board must have.
    pub fn place_of(&self, piece: Cell) -> Pos {
        self.places_of(piece)
            .next()
            .expect("the board has the piece")
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    /// Size of a board for shrinking: its cells, then its symbols, then its counts.
    pub fn size(&self) -> [usize; 4] {
        let count = |wanted| self.cells.iter().filter(|&&cell| cell == wanted).count();
        let (
            exits,
            Settings {
                limit,
                climbs,
                jumps,
                ..
            },
        ) = (count(Cell::Exit), self.settings);
        let counts =
            (limit.unwrap_or(0) as usize).saturating_add(usize::from(climbs) + usize::from(jumps));
        // Where the border is all exits, taking a wall from it adds one.
        [
            self.area(),
            self.area() - count(Cell::Floor) - exits,
            exits,
            counts,
        ]
    }

    /// Puts what `paint` gives on every cell of floor.
    pub fn fill(&mut self, mut paint: impl FnMut(Pos) -> Cell) {
        for (pos, cell) in self.places().zip(&mut self.cells) {
            if *cell == Cell::Floor {
                *cell = paint(pos);
            }
        }
    }

    pub fn transposed(&self) -> Self {
        self.image(4)
    }

    /// One of the eight rotations and reflections. In `number`, 1 swaps top and bottom, 2 swaps
    /// left and right, and 4 then transposes.
    pub fn image(&self, number: usize) -> Self {
        let (rows, cols) = (self.rows(), self.cols);
        let flip = |bit, at, len| if number & bit == 0 { at } else { len - 1 - at };
        let turn = |a, b| if number & 4 == 0 { (a, b) } else { (b, a) };
        let (height, width) = turn(rows, cols);
        let cell = |pos: Pos| {
            let (row, col) = turn(pos.row(), pos.col());
            self.cells[flip(1, row, rows) * cols + flip(2, col, cols)]
        };
        Self::from_fn(height, width, cell).with(self.settings)
    }

    /// The same cells in reading order, `cols` to a row.
    pub fn rewrapped(&self, cols: usize) -> Self {
        Self {
            cols,
            ..self.clone()
        }
    }
}

impl Level {
    /// About the bytes that a level of this size takes: a bit plane for each layer and one more,
    /// its pieces, and a little text.
    pub fn memory_for(rows: usize, cols: usize) -> usize {
        (Layer::ALL.len() + 1) * rows * cols.div_ceil(64) * size_of::<u64>() + 1024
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
