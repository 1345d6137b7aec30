//! Steps through any level, by the rules themselves.

use super::Stepper;
use crate::base::budget::Metered;
use crate::base::narrow;
use crate::level::MAX_PIECES;
use crate::rules::{Move, Position, Rules, Status};

pub(crate) struct ByRules<'a> {
    rules: &'a Rules<'a>,
    turn: u32,
    blocks_gone: u32,
}

impl<'a> ByRules<'a> {
    pub(crate) fn new(rules: &'a Rules<'a>) -> Self {
        Self { rules, turn: 0, blocks_gone: narrow(rules.level.map().falling_turns()) }
    }

    /// What a record stands for in this turn.
    #[inline]
    pub(crate) fn position(&self, record: &[u32]) -> Position {
        Position { turn: self.turn, ..Position::unpack(record, self.rules.level) }
    }
}

impl Stepper for ByRules<'_> {
    fn start(&self) -> Vec<u32> {
        let mut record = vec![0; Position::record_len(self.rules.level)];
        Position::start(self.rules.level).pack(&mut record);
        record
    }

    fn expand(
        &mut self,
        from: &[u32],
        mut reach: impl FnMut(Move, &[u32]) -> Metered<()>,
    ) -> Metered<u64> {
        let record = &mut [0; MAX_PIECES + 2][..from.len()];
        let (from, mut wins) = (self.position(from), 0);
        let can_help = |&&step: &&Move| step != Move::Wait || self.turn < self.blocks_gone;
        for &step in self.rules.moves().iter().filter(can_help) {
            let mut to = from;
            match self.rules.turn(&mut to, step) {
                Ok(Status::Won) => wins |= 1 << step as u8,
                Ok(Status::Playing) => {
                    to.turn = to.turn.min(self.blocks_gone);
                    to.pack(record);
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
