//! A plain breadth-first search over the cells of a [`Board`].
//!
//! It knows nothing about keys, water or turns. The caller says which cells may be entered. Code
//! that builds or explains boards uses it to measure distances and to find paths.

use super::Move;
use crate::base::budget::{Meter, Metered};
use crate::level::{Board, Pos};

/// The cells that can be reached from a set of starts, with a shortest path to each.
#[derive(Debug)]
pub struct Distances {
    /// The cells that were reached, nearest first.
    pub order: Vec<Pos>,
    cols: usize,
    /// How each cell was reached, if it was, in reading order.
    visits: Vec<Option<Visit>>,
}

/// How the search first reached a cell.
#[derive(Clone, Copy, Debug)]
struct Visit {
    steps: u32,
    /// The previous cell on the path. A start is its own parent.
    parent: Pos,
}

impl Distances {
    /// Searches from all the `starts` at once, using `moves`. The search enters a cell only if
    /// `can_enter(cell, steps)` is true, where `steps` is the length of the path to that cell.
    ///
    /// # Panics
    ///
    /// If there is not enough memory.
    pub fn new(
        board: &Board,
        starts: impl IntoIterator<Item = Pos>,
        moves: &[Move],
        can_enter: impl Fn(Pos, usize) -> bool,
    ) -> Self {
        let mut meter = Meter::unlimited();
        Self::metered(board, starts, moves, can_enter, &mut meter).expect("out of memory")
    }

    /// Like [`Self::new`], but within a budget.
    ///
    /// # Errors
    ///
    /// If the budget of `meter` runs out.
    pub fn metered(
        board: &Board,
        starts: impl IntoIterator<Item = Pos>,
        moves: &[Move],
        can_enter: impl Fn(Pos, usize) -> bool,
        meter: &mut Meter<'_>,
    ) -> Metered<Self> {
        let mut order = Vec::new();
        let mut visits = meter.filled(board.area(), None)?;
        for start in starts {
            meter.push(&mut order, start)?;
            visits[board.index_of(start)] = Some(Visit {
                steps: 0,
                parent: start,
            });
        }

        // `order` is also the queue. The cells from `expanded` on are still waiting in it.
        let mut expanded = 0;
        while let Some(&from) = order.get(expanded) {
            let steps = visits[board.index_of(from)].map_or(0, |visit| visit.steps + 1);
            for step in moves {
                let to = step.step_from(from);
                if board.contains(to)
                    && visits[board.index_of(to)].is_none()
                    && can_enter(to, steps as usize)
                {
                    visits[board.index_of(to)] = Some(Visit {
                        steps,
                        parent: from,
                    });
                    meter.push(&mut order, to)?;
                }
            }
            expanded += 1;
            meter.work(1)?;
        }

        Ok(Self {
            order,
            cols: board.cols(),
            visits,
        })
    }

    fn visit(&self, pos: Pos) -> Option<Visit> {
        self.visits[pos.row() * self.cols + pos.col()]
    }

    /// The fewest steps from a start to `pos`, or `None` if `pos` was not reached.
    pub fn steps(&self, pos: Pos) -> Option<usize> {
        self.visit(pos).map(|visit| visit.steps as usize)
    }

    /// The cell before `pos` on a shortest path, or `None` if `pos` is a start or was not reached.
    pub(crate) fn before(&self, pos: Pos) -> Option<Pos> {
        let parent = self.visit(pos)?.parent;
        if parent == pos { None } else { Some(parent) }
    }

    /// The cells of a shortest path from a start to `end`, including both ends.
    pub fn path_to(&self, end: Pos) -> Vec<Pos> {
        let mut path: Vec<_> = std::iter::successors(Some(end), |&pos| self.before(pos)).collect();
        path.reverse();
        path
    }
}
