//! BFS distances over the cells of a [`Board`], with no keys and no time.

use super::Move;
use crate::base::budget::{Meter, Metered};
use crate::level::{Board, Pos};

/// The cells that can be reached from some starts.
#[derive(Debug)]
pub struct Distances {
    /// Nearest first.
    pub order: Vec<Pos>,
    cols: usize,
    /// For each cell in reading order, the steps to it and the cell before it.
    found: Vec<Option<(u32, Pos)>>,
}

impl Distances {
    /// Searches from `starts` by `moves`. `admits` is asked about a cell and the steps to it.
    pub fn new(
        board: &Board,
        starts: impl IntoIterator<Item = Pos>,
        moves: &[Move],
        admits: impl Fn(Pos, usize) -> bool,
    ) -> Self {
        Self::metered(board, starts, moves, admits, &mut Meter::unlimited()).expect("out of memory")
    }

    /// As [`Self::new`], within a budget.
    pub fn metered(
        board: &Board,
        starts: impl IntoIterator<Item = Pos>,
        moves: &[Move],
        admits: impl Fn(Pos, usize) -> bool,
        meter: &mut Meter<'_>,
    ) -> Metered<Self> {
        let (mut order, mut found) = (Vec::new(), meter.filled(board.area(), None)?);
        for start in starts {
            meter.push(&mut order, start)?;
            found[board.index_of(start)] = Some((0, start));
        }
        let mut done = 0;
        while let Some(&from) = order.get(done) {
            let steps = found[board.index_of(from)].map_or(0, |(steps, _)| steps + 1);
            for to in moves
                .iter()
                .map(|step| step.step_from(from))
                .filter(|&to| board.contains(to))
            {
                if found[board.index_of(to)].is_none() && admits(to, steps as usize) {
                    found[board.index_of(to)] = Some((steps, from));
                    meter.push(&mut order, to)?;
                }
            }
            done += 1;
            meter.work(1)?;
        }
        Ok(Self {
            order,
            cols: board.cols(),
            found,
        })
    }

    fn found(&self, pos: Pos) -> Option<(u32, Pos)> {
        self.found[pos.row() * self.cols + pos.col()]
    }

    /// The fewest steps to `pos`, if it is reached.
    pub fn steps(&self, pos: Pos) -> Option<usize> {
        self.found(pos).map(|(steps, _)| steps as usize)
    }

    /// The cell before `pos` on a shortest path, unless it is a start or is not reached.
    pub(crate) fn before(&self, pos: Pos) -> Option<Pos> {
        self.found(pos)
            .map(|(_, before)| before)
            .filter(|&before| before != pos)
    }

    /// A shortest path from a start to `end`, with both.
    pub fn path_to(&self, end: Pos) -> Vec<Pos> {
        let mut path: Vec<_> = std::iter::successors(Some(end), |&pos| self.before(pos)).collect();
        path.reverse();
        path
    }
}
