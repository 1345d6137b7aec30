//! The cuts of an escape's board, in the order in which the [`Shrinker`] tries them.

use std::cmp::Reverse;

use talchul_core::level::Board;
use talchul_core::problem::{Field, Problem};

use super::cut::{Axis, Band, BoardCut, Relocation, spare_symbols};
use crate::shrinker::{Shrinkable, Shrinker, Stage, halving_ranges};

impl Shrinkable for &Problem {
    type Board = Board;
    type Cut = BoardCut;

    fn cuts(self, board: &Board, stage: Stage) -> Vec<BoardCut> {
        match stage {
            Stage::Size => band_cuts(board),
            Stage::Cells => {
                let ranges = halving_ranges(spare_symbols(self, board).len());
                ranges.map(BoardCut::Symbols).collect()
            }
            Stage::Details => key_and_header_cuts(self, board),
        }
    }

    fn apply(self, cut: BoardCut, board: &Board) -> Option<Board> {
        let smaller = self.fit(&cut.apply(self, board)?)?;
        (smaller.size() < board.size()).then_some(smaller)
    }
}

/// Shrinks one board as far as possible, while `condition` holds for it.
pub(crate) fn shrink_while(
    problem: &Problem,
    board: Board,
    mut condition: impl FnMut(&Board) -> bool,
) -> Board {
    let shrinker = Shrinker::new(problem, vec![board]);
    shrinker.run(|boards| condition(&boards[0])).remove(0)
}

/// The cuts that remove rows or columns, the widest bands first.
fn band_cuts(board: &Board) -> Vec<BoardCut> {
    let mut bands = Vec::new();
    for (axis, length) in [(Axis::Rows, board.rows()), (Axis::Columns, board.cols())] {
        bands.extend(halving_ranges(length).map(|range| Band { axis, range }));
    }
    bands.sort_by_key(|band| Reverse(band.range.len()));

    let mut cuts = Vec::new();
    for band in bands {
        cuts.push(BoardCut::Band(band.clone(), Relocation::Before));
        cuts.push(BoardCut::Band(band, Relocation::After));
    }
    cuts
}

/// The cuts that remove a key with its door, and those that lower a number in the header.
fn key_and_header_cuts(problem: &Problem, board: &Board) -> Vec<BoardCut> {
    let mut cuts = Vec::new();
    if problem.promises.paired_keys {
        cuts.extend(problem.letters().map(BoardCut::KeyAndDoor));
    }

    for field in Field::COUNTS {
        if !problem.input.has(field) {
            continue;
        }
        // Subtract the whole number, then half of it, then a quarter, and so on down to 1.
        let current = field.of(board.settings);
        let mut step = current;
        loop {
            let value = current - step;
            cuts.push(BoardCut::Header { field, value });
            if step <= 1 {
                break;
            }
            step /= 2;
        }
    }
    cuts
}

#[cfg(test)]
mod tests {
    use talchul_core::level::Cell;

    use super::*;

    fn shrunk(problem: &str, rows: &str, condition: impl FnMut(&Board) -> bool) -> Board {
        let problem = Problem::named(problem).unwrap();
        shrink_while(problem, Board::parse(rows), condition)
    }

    #[test]
    fn only_what_the_failure_needs_is_left() {
        let has_two_sources = |board: &Board| board.places_of(Cell::Water).count() >= 2;
        let board = shrunk("flood", "@.#~./..#../~~~.#/#...>", has_two_sources);
        assert_eq!(board.area(), 4, "{board:?}");
        assert!(!board.has(Cell::Wall), "{board:?}");
    }

    #[test]
    fn a_shrunk_input_keeps_the_statements_promises() {
        let board = shrunk("marbles", "######/#@...#/#.#&.#/#...>#/######", |_| true);
        assert_eq!(board.rows().min(board.cols()), 3);
        assert_eq!(board.area(), 15);

        let maze = format!("*******>/{}@*******", "********/".repeat(6));
        let board = shrunk("statues", &maze, |_| true);
        assert_eq!(board.area(), 64);
        assert!(!board.has(Cell::Block));
    }

    #[test]
    fn cases_that_do_not_matter_are_removed() {
        let boards = ["@", "@~", "@#", "@.", "#@"].map(Board::parse).to_vec();
        let problem = Problem::named("building").unwrap();
        let fails = |boards: &[Board]| {
            boards.len() > 1 && boards.iter().any(|board| board.has(Cell::Water))
        };
        let left = Shrinker::new(problem, boards).run(fails);
        assert_eq!(left.iter().map(Board::area).sum::<usize>(), 3);
    }
}
