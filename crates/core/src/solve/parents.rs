//! The parent pointers of a BFS, from which a route is read backwards.

use crate::base::budget::{Meter, Metered};
use crate::rules::{Move, Route};

/// Position 0 is the start.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parents {
    parents: Vec<u32>,
    steps: Vec<Move>,
}

impl Parents {
    /// Forgets all but the start.
    pub(crate) fn reset(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        self.parents.clear();
        self.steps.clear();
        self.push(0, Move::Wait, meter)
    }

    /// Records that the next position comes from `parent` by `step`.
    #[inline]
    pub(crate) fn push(&mut self, parent: u32, step: Move, meter: &mut Meter<'_>) -> Metered<()> {
        meter.push(&mut self.parents, parent)?;
        meter.push(&mut self.steps, step)
    }

    /// The route to position `id`, and then any `last` move.
    pub(crate) fn route(
        &self,
        mut id: u32,
        last: Option<Move>,
        meter: &mut Meter<'_>,
    ) -> Metered<Route> {
        let mut moves = Vec::new();
        last.into_iter()
            .try_for_each(|last| meter.push(&mut moves, last))?;
        while id != 0 {
            meter.push(&mut moves, self.steps[id as usize])?;
            id = self.parents[id as usize];
        }
        moves.reverse();
        Ok(moves.into())
    }
}
