//! What can be counted in an input, for faults that show only past some count.

use crate::levels::check::Test;
use talchul_core::level::{Board, Cell, Letter};
use talchul_core::problem::{Field, Score};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    Cases,
    Answer,
    Area,
    /// A side, or a count in the header.
    Header(Field),
    /// The cells of one kind. All keys are one kind, and so are all doors.
    Cells(Cell),
}

impl Quantity {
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

    /// The most in any case of `test`.
    pub(crate) fn of(self, test: &Test) -> usize {
        let kind = |cell| match cell {
            Cell::Key(_) => Cell::Key(Letter::FIRST),
            Cell::Door(_) => Cell::Door(Letter::FIRST),
            other => other,
        };
        let of_case = |board: &Board, score| match (self, score) {
            (Self::Cases, _) => test.boards.len(),
            (Self::Answer, Score::Won(number)) if test.problem.output.measure.is_some() => number,
            (Self::Area, _) => board.area(),
            (Self::Header(Field::Rows), _) => board.rows(),
            (Self::Header(Field::Cols), _) => board.cols(),
            (Self::Header(field), _) if test.problem.input.has(field) => field.of(board.settings),
            (Self::Cells(cell), _) if test.problem.legend.has(cell) => board
                .cells()
                .iter()
                .filter(|&&other| kind(other) == cell)
                .count(),
            _ => 0,
        };
        let cases = test.boards.iter().zip(&test.cases);
        cases
            .map(|(board, case)| of_case(board, case.score))
            .max()
            .unwrap_or(0)
    }
}
