//! The state space of any level, which asks the rules for each turn.
//!
//! Water only ever takes moves away. So once the blocks are gone, waiting is of no use, and a later
//! visit to the same cells with the same keys is on no shortest route. Leaving the turn out of
//! such states makes a flood as cheap as a dry map.

use super::StateSpace;
use crate::base::budget::Metered;
use crate::base::narrow;
use crate::level::Features;
use crate::rules::{Move, Position, Rules, Status};

/// The features among which the turn may be left out.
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

pub struct RulesSpace<'a> {
    rules: &'a Rules<'a>,
    turn: u32,
    /// States tell turns apart up to this one.
    last_distinct_turn: u32,
}

impl<'a> RulesSpace<'a> {
    /// A space with all the shortest routes.
    pub fn new(rules: &'a Rules<'a>) -> Self {
        let mut space = Self::complete(rules);
        if rules.level.has_only(TURN_MAY_BE_DROPPED) {
            space.last_distinct_turn = narrow(rules.level.map().falling_turns());
        }
        space
    }

    /// A space with every position and every move, whose records are those of [`Position::pack`].
    pub fn complete(rules: &'a Rules<'a>) -> Self {
        Self {
            rules,
            turn: 0,
            last_distinct_turn: u32::MAX,
        }
    }

    /// What a record stands for in this turn.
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
        let (from, mut wins) = (self.position(from), 0);
        let can_help = |&&step: &&Move| step != Move::Wait || self.turn < self.last_distinct_turn;
        for &step in self.rules.moves().iter().filter(can_help) {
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
