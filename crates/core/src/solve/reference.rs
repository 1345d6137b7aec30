//! The reference engine: breadth-first search (BFS) over positions, which calls [`Rules::turn`] for
//! each move.
//!
//! It handles every level, and the other engines are tested against it. It shares no search loop
//! with them, so that a bug in one of them cannot also be in the reference, where the tests would
//! miss it.

use super::parents::Parents;
use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::rules::{Position, Route, Rules, Status};

/// The buffers of the reference engine.
#[derive(Debug, Default)]
pub(super) struct Reference {
    /// The visited set. Positions get their ids in the order in which they are found, so this is
    /// also the queue, and each layer of the BFS is a range of ids.
    positions: Interner,
    parents: Parents,
}

impl Reference {
    /// Finds a shortest route of at most `max_moves` moves that wins from `start`.
    pub(super) fn solve(
        &mut self,
        rules: &Rules<'_>,
        start: &Position,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        match rules.status_at_start() {
            Status::Playing => {}
            Status::Won => return Ok(Some(Route::default())),
            Status::Lost(_) => return Ok(None),
        }

        let record = &mut [0; Position::MAX_RECORD_LEN][..Position::record_len(&rules.level)];
        self.positions.reset(record.len());
        start.pack(record, &rules.level);
        self.positions.intern(record, meter)?;
        self.parents.reset(meter)?;

        let mut layer = 0..1;
        for moves in 1..=max_moves {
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
                            let (_, is_new) = self.positions.intern(record, meter)?;
                            if is_new {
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
