//! The things that can be counted in a test, for faults that appear only above some number.

use talchul_core::level::{Board, Cell, Letter};
use talchul_core::problem::{Field, Score};

use super::LevelTest;

/// Something that can be counted in a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    /// The number of boards in the input.
    Cases,
    /// The right answer, if that is a number.
    Answer,
    /// The number of cells of a board.
    Area,
    /// The rows, the columns, or another number in a board's header.
    Header(Field),
    /// The number of cells of one kind. All keys are one kind, and so are all doors.
    Cells(Cell),
}

impl Quantity {
    /// All quantities. If several explain a program's failures equally well, the earliest is named.
    pub(crate) const ALL: [Self; 13] = [
        Self::Cases,
        Self::Cells(Cell::Water),
        Self::Cells(Cell::Key(Letter::FIRST)),
        Self::Cells(Cell::Door(Letter::FIRST)),
        Self::Cells(Cell::Exit),
        Self::Cells(Cell::Block),
        Self::Cells(Cell::Wall),
        Self::Header(Field::Climbs),
        Self::Header(Field::Jumps),
        Self::Answer,
        Self::Header(Field::Rows),
        Self::Header(Field::Cols),
        Self::Area,
    ];

    /// The largest value on any board of `test`. It is 0 if the problem has no such quantity.
    pub(crate) fn of(self, test: &LevelTest) -> usize {
        let cases = test.boards.iter().zip(&test.cases);
        let values = cases.map(|(board, case)| self.of_case(test, board, case.score));
        values.max().unwrap_or(0)
    }

    fn of_case(self, test: &LevelTest, board: &Board, score: Score) -> usize {
        let problem = test.problem;
        match self {
            Self::Cases => test.boards.len(),
            Self::Answer => match score {
                Score::Won(number) if problem.output.measure.is_some() => number,
                _ => 0,
            },
            Self::Area => board.area(),
            Self::Header(Field::Rows) => board.rows(),
            Self::Header(Field::Cols) => board.cols(),
            Self::Header(field) if problem.input.has(field) => field.of(board.settings),
            Self::Cells(kind) if problem.legend.has(kind) => {
                let cells = board.cells().iter();
                cells.filter(|&&cell| kind_of(cell) == kind).count()
            }
            Self::Header(_) | Self::Cells(_) => 0,
        }
    }
}

/// The cell that represents all cells of the same kind as `cell`.
fn kind_of(cell: Cell) -> Cell {
    match cell {
        Cell::Key(_) => Cell::Key(Letter::FIRST),
        Cell::Door(_) => Cell::Door(Letter::FIRST),
        other => other,
    }
}
