//! Shrinks a failing input by delta debugging, until no case (board) can be removed, and no board
//! can be made smaller or simpler.
//!
//! A *cut* is one such change. Cuts are tried from coarse to fine: halves, then quarters, down to
//! single items. After a cut that keeps the failure, the next round starts at the same place in the
//! list of cuts, and wraps around. Shrinking ends with a whole round in which no cut works. It
//! always ends, because each cut makes the input strictly smaller.

use std::iter::successors;
use std::ops::Range;

/// A problem that knows how to make one of its boards smaller.
pub(crate) trait Shrinkable: Copy {
    type Board: Clone + 'static;
    /// One way to make a board smaller.
    type Cut;

    /// The cuts of `board` that belong to `stage`. Those that remove the most come first.
    fn cuts(self, board: &Self::Board, stage: Stage) -> Vec<Self::Cut>;

    /// The board after `cut`, if that keeps the problem's promises and is strictly smaller.
    fn apply(self, cut: Self::Cut, board: &Self::Board) -> Option<Self::Board>;
}

/// What a cut changes. The stages are tried in this order.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    /// It removes rows, columns or floors.
    Size,
    /// It clears cells.
    Cells,
    /// It makes any other change, such as lowering a number.
    Details,
}

/// One way to make an input smaller.
enum InputCut<C> {
    /// Removes the cases with these indexes.
    Cases(Range<usize>),
    /// Makes the board of one case smaller.
    InCase { case: usize, cut: C },
}

/// Holds the smallest failing input so far, and proposes smaller ones. The caller tests them.
pub(crate) struct Shrinker<P: Shrinkable> {
    problem: P,
    boards: Vec<P::Board>,
    /// The index of the last cut that worked, where the next round starts.
    resume_at: usize,
}

/// A smaller input that may or may not still fail.
pub(crate) struct SmallerInput<B> {
    /// The index of the cut that made it, for [`Shrinker::accept`].
    pub(crate) cut_index: usize,
    pub(crate) boards: Vec<B>,
}

impl<P: Shrinkable> Shrinker<P> {
    pub(crate) fn new(problem: P, boards: Vec<P::Board>) -> Self {
        Self {
            problem,
            boards,
            resume_at: 0,
        }
    }

    /// One round of valid smaller inputs, in the order in which to try them.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = SmallerInput<P::Board>> {
        let later = self.all_cuts().enumerate().skip(self.resume_at);
        let earlier = self.all_cuts().enumerate().take(self.resume_at);
        later.chain(earlier).filter_map(|(cut_index, cut)| {
            let boards = self.apply(cut)?;
            Some(SmallerInput { cut_index, boards })
        })
    }

    /// Makes a candidate that still fails the new smallest input.
    pub(crate) fn accept(&mut self, cut_index: usize, boards: Vec<P::Board>) {
        self.resume_at = cut_index;
        self.boards = boards;
    }

    /// Shrinks the input as far as possible, while `still_fails` holds for it.
    pub(crate) fn run(mut self, mut still_fails: impl FnMut(&[P::Board]) -> bool) -> Vec<P::Board> {
        loop {
            let next = self.candidates().find(|input| still_fails(&input.boards));
            match next {
                Some(smaller) => self.accept(smaller.cut_index, smaller.boards),
                None => return self.boards,
            }
        }
    }

    /// Every cut of the input. The cuts that remove the most come first.
    fn all_cuts(&self) -> impl Iterator<Item = InputCut<P::Cut>> {
        let cases = halving_ranges(self.boards.len()).map(InputCut::Cases);
        let stages = [Stage::Size, Stage::Cells, Stage::Details];
        cases.chain(
            stages
                .into_iter()
                .flat_map(|stage| self.cuts_in_each_case(stage)),
        )
    }

    fn cuts_in_each_case(&self, stage: Stage) -> impl Iterator<Item = InputCut<P::Cut>> {
        self.boards
            .iter()
            .enumerate()
            .flat_map(move |(case, board)| {
                let cuts = self.problem.cuts(board, stage).into_iter();
                cuts.map(move |cut| InputCut::InCase { case, cut })
            })
    }

    /// The input after `cut`, if that is both valid and smaller.
    fn apply(&self, cut: InputCut<P::Cut>) -> Option<Vec<P::Board>> {
        let boards = &self.boards;
        match cut {
            InputCut::Cases(range) if range.len() == boards.len() => None,
            InputCut::Cases(range) => Some([&boards[..range.start], &boards[range.end..]].concat()),
            InputCut::InCase { case, cut } => {
                let smaller = self.problem.apply(cut, &boards[case])?;
                Some([&boards[..case], &[smaller], &boards[case + 1..]].concat())
            }
        }
    }
}

/// All of `0..length`, then its halves, its quarters and so on, down to single items.
pub(crate) fn halving_ranges(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = successors(Some(length.max(1)), |&size| match size {
        1 => None,
        _ => Some(size.div_ceil(2)),
    });
    sizes.flat_map(move |size| {
        let starts = (0..length).step_by(size);
        starts.map(move |start| start..length.min(start + size))
    })
}
