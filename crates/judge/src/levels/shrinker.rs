//! Shrinks a failing input by delta debugging, until no case (board), row, column or symbol can be
//! removed, and no number in a header can be lowered.
//!
//! A *cut* is one such change. Cuts are tried from coarse to fine: halves, then quarters, down to
//! single items. After a cut that keeps the failure, the next round starts at the same place in the
//! list of cuts, and wraps around. Shrinking ends with a whole round in which no cut works. It
//! always ends, because each cut makes the input strictly smaller.

use std::cmp::Reverse;
use std::iter::successors;
use std::ops::Range;

use talchul_core::level::Board;
use talchul_core::problem::{Field, Problem};

use super::cut::{Axis, Band, BoardCut, Cut, Relocation, spare_symbols};

/// Holds the smallest failing input so far, and proposes smaller ones. The caller tests them.
pub(crate) struct Shrinker<'a> {
    problem: &'a Problem,
    boards: Vec<Board>,
    /// The index of the last cut that worked, where the next round starts.
    resume_at: usize,
}

/// A smaller input that may or may not still fail.
pub(crate) struct SmallerInput {
    /// The index of the cut that made it, for [`Shrinker::accept`].
    pub(crate) cut_index: usize,
    pub(crate) boards: Vec<Board>,
}

impl<'a> Shrinker<'a> {
    pub(crate) fn new(problem: &'a Problem, boards: Vec<Board>) -> Self {
        Self {
            problem,
            boards,
            resume_at: 0,
        }
    }

    /// One round of valid smaller inputs, in the order in which to try them.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = SmallerInput> {
        let numbered_cuts = || all_cuts(self.problem, &self.boards).enumerate();
        let later = numbered_cuts().skip(self.resume_at);
        let earlier = numbered_cuts().take(self.resume_at);
        later.chain(earlier).filter_map(|(cut_index, cut)| {
            let boards = cut.apply(self.problem, &self.boards)?;
            Some(SmallerInput { cut_index, boards })
        })
    }

    /// Makes a candidate that still fails the new smallest input.
    pub(crate) fn accept(&mut self, cut_index: usize, boards: Vec<Board>) {
        self.resume_at = cut_index;
        self.boards = boards;
    }

    /// Shrinks the input as far as possible, while `still_fails` holds for it.
    fn run(mut self, mut still_fails: impl FnMut(&[Board]) -> bool) -> Vec<Board> {
        loop {
            let next = self.candidates().find(|input| still_fails(&input.boards));
            match next {
                Some(smaller) => self.accept(smaller.cut_index, smaller.boards),
                None => return self.boards,
            }
        }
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

/// Every cut of an input. The cuts that remove the most come first.
fn all_cuts<'a>(problem: &'a Problem, boards: &'a [Board]) -> impl Iterator<Item = Cut> {
    let cases = halving_ranges(boards.len()).map(Cut::Cases);
    let bands = in_each_case(boards, band_cuts);
    let symbols = in_each_case(boards, move |board| {
        halving_ranges(spare_symbols(problem, board).len()).map(BoardCut::Symbols)
    });
    let others = in_each_case(boards, move |board| key_and_header_cuts(problem, board));
    cases.chain(bands).chain(symbols).chain(others)
}

/// The cuts that `cuts_of` gives for each board in turn.
fn in_each_case<'a, Cuts: IntoIterator<Item = BoardCut>>(
    boards: &'a [Board],
    cuts_of: impl Fn(&'a Board) -> Cuts,
) -> impl Iterator<Item = Cut> {
    boards.iter().enumerate().flat_map(move |(case, board)| {
        let cuts = cuts_of(board).into_iter();
        cuts.map(move |cut| Cut::InCase { case, cut })
    })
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

/// All of `0..length`, then its halves, its quarters and so on, down to single items.
fn halving_ranges(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = successors(Some(length.max(1)), |&size| match size {
        1 => None,
        _ => Some(size.div_ceil(2)),
    });
    sizes.flat_map(move |size| {
        let starts = (0..length).step_by(size);
        starts.map(move |start| start..length.min(start + size))
    })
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
