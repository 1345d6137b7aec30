//! The state space of any level, which calls [`Rules::turn`] for each move.
//!
//! Water can only forbid moves. So once the blocks are gone, waiting never helps, and a later visit
//! to the same cells with the same keys is not on any shortest route. From then on, the states can
//! leave out the turn. That makes a map with water as cheap to search as a dry map.

use super::StateSpace;
use crate::base::budget::Metered;
use crate::base::narrow;
use crate::level::Features;
use crate::rules::{Move, Position, Rules, Status};

/// If a level has only these features, the search can leave out the turn and the waits after the
/// last block has gone.
const TURN_MAY_BE_DROPPED: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::LIMIT,
    Features::CLIMBS,
    Features::JUMPS,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);

/// A [`StateSpace`] whose states are the packed positions of a level.
pub struct RulesSpace<'a> {
    rules: &'a Rules<'a>,
    /// The turn of the layer that is being expanded.
    turn: u32,
    /// All turns after this one are stored as this turn, and no wait is tried from this turn on.
    last_distinct_turn: u32,
}

impl<'a> RulesSpace<'a> {
    /// Creates a space that contains all the shortest routes, but may leave out longer ones.
    pub fn new(rules: &'a Rules<'a>) -> Self {
        let mut space = Self::complete(rules);
        if rules.level.has_only(TURN_MAY_BE_DROPPED) {
            space.last_distinct_turn = narrow(rules.level.map().falling_turns());
        }
        space
    }

    /// Creates a space that contains every position and every move. Its records are exactly what
    /// `Position::pack` writes.
    pub fn complete(rules: &'a Rules<'a>) -> Self {
        Self {
            rules,
            turn: 0,
            last_distinct_turn: u32::MAX,
        }
    }

    /// Returns the position that `record` stands for in the current turn.
    #[inline]
    pub fn position(&self, record: &[u32]) -> Position {
        Position {
            turn: self.turn,
            ..Position::unpack(record, &self.rules.level)
        }
    }
}

impl StateSpace for RulesSpace<'_> {
    fn start(&self) -> Vec<u32> {
        let mut record = vec![0; Position::record_len(&self.rules.level)];
        Position::start(&self.rules.level).pack(&mut record, &self.rules.level);
        record
    }

    fn expand(
        &mut self,
        from: &[u32],
        mut reach: impl FnMut(Move, &[u32]) -> Metered<()>,
    ) -> Metered<u64> {
        let record = &mut [0; Position::MAX_RECORD_LEN][..from.len()];
        let from = self.position(from);
        let waiting_can_help = self.turn < self.last_distinct_turn;

        let mut wins = 0;
        for &step in self.rules.moves() {
            if step == Move::Wait && !waiting_can_help {
                continue;
            }
            let mut to = from;
            match self.rules.turn(&mut to, step) {
                Ok(Status::Won) => wins |= 1 << step as u8,
                Ok(Status::Playing) => {
                    to.turn = to.turn.min(self.last_distinct_turn);
                    to.pack(record, &self.rules.level);
                    reach(step, record)?;
                }
                Ok(Status::Lost(_)) | Err(_) => {}
            }
        }
        Ok(wins)
    }

    fn next_turn(&mut self) {
        self.turn = self.rules.world.still_after().min(self.turn + 1);
    }

    fn cost(&self) -> usize {
        self.rules.turn_cost()
    }
}
