//! The reference engine: breadth-first search (BFS) over positions, which asks the rules for each turn.
//!
//! It handles every level, and the other engines are tested against it. So it shares no loop with them.

use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::rules::{Position, Route, Rules, Status};

use super::parents::Parents;

#[derive(Debug, Default)]
pub(super) struct Reference {
    /// Numbered in the order found, so they are their own queue.
    positions: Interner,
    parents: Parents,
}

impl Reference {
    pub(super) fn solve(
        &mut self,
        rules: &Rules<'_>,
        start: &Position,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        match rules.status_at_start() {
            Status::Playing => {}
            status => return Ok((status == Status::Won).then(Route::default)),
        }
        let record = &mut [0; Position::MAX_RECORD_LEN][..Position::record_len(&rules.level)];
        self.positions.reset(record.len());
        start.pack(record, &rules.level);
        self.positions.intern(record, meter)?;
        self.parents.reset(meter)?;

        let mut layer = 0..1;
        for moves in 1..=most_moves {
            meter.no_shorter_than(moves);
            for id in layer.clone() {
                let from = Position::unpack(self.positions.get(id), &rules.level);
                for &step in rules.moves() {
                    let mut to = from;
                    match rules.turn(&mut to, step) {
                        Ok(Status::Won) => {
                            return self.parents.route(id, Some(step), meter).map(Some);
                        }
                        Ok(Status::Playing) => {
                            to.pack(record, &rules.level);
                            if self.positions.intern(record, meter)?.1 {
                                self.parents.push(id, step, meter)?;
                            }
                        }
                        Ok(Status::Lost(_)) | Err(_) => {}
                    }
                }
                meter.work(rules.turn_cost())?;
            }
            layer = layer.end..narrow(self.positions.len());
            if layer.is_empty() {
                break;
            }
        }
        Ok(None)
    }
}
