//! The parent pointers of a search. Following them from a position back to the start gives the
//! route to that position in reverse.

use crate::base::budget::{Meter, Metered};
use crate::rules::{Move, Route};

/// The id of the starting position.
const START: u32 = 0;

/// Records how the search first reached each position. Ids count up from 0, which is the start.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parents {
    /// For each position, the id of the position before it.
    parents: Vec<u32>,
    /// For each position, the move that led to it.
    steps: Vec<Move>,
}

impl Parents {
    /// Forgets all positions except the start.
    pub(crate) fn reset(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        self.parents.clear();
        self.steps.clear();
        // The start has no parent. This entry only takes up its id.
        self.push(START, Move::Wait, meter)
    }

    /// Records that the position with the next id is reached by making `step` from `parent`.
    #[inline]
    pub(crate) fn push(&mut self, parent: u32, step: Move, meter: &mut Meter<'_>) -> Metered<()> {
        meter.push(&mut self.parents, parent)?;
        meter.push(&mut self.steps, step)
    }

    /// Returns the route from the start to the position `id`, followed by `last_move` if there is
    /// one.
    pub(crate) fn route(
        &self,
        mut id: u32,
        last_move: Option<Move>,
        meter: &mut Meter<'_>,
    ) -> Metered<Route> {
        let mut moves = Vec::new();
        if let Some(step) = last_move {
            meter.push(&mut moves, step)?;
        }
        while id != START {
            meter.push(&mut moves, self.steps[id as usize])?;
            id = self.parents[id as usize];
        }
        moves.reverse();
        Ok(moves.into())
    }
}
