//! Finds the *slack* of a level, which is the most waits that a winning route can begin with.
//!
//! The search first plays waits, until the hero would lose or the world stops changing. It then
//! asks the solver whether the game can still be won after various numbers of those waits. A player
//! who can win after some waits can also win after fewer, so a binary search finds the largest such
//! number.

use super::{Probe, has_choices, route_of};
use crate::base::budget::Metered;
use crate::level::{Cell, Features, Level};
use crate::rules::{Move, Position, Rules, Status};

/// The water can count as chasing the hero only if the slack is at most this.
const MAX_CHASE_SLACK: usize = 2;

/// If a level has only these features, a wait changes nothing, so the slack is unlimited.
const WAIT_CHANGES_NOTHING: Features = Features::of(&[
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
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);

/// If a level has only these features, the binary search is known to be exact. On any other level,
/// each number of waits is tried in turn.
const BISECTABLE: Features =
    Features::of(&[WAIT_CHANGES_NOTHING, Features::WATER, Features::BLOCKS]);

impl Probe<'_> {
    /// Returns the slack, ignoring the level's limit. It is `None` if the player can wait for ever,
    /// or cannot win at all.
    pub(crate) fn slack(&mut self, level: &Level) -> Metered<Option<usize>> {
        self.slack_up_to(level, usize::MAX)
    }

    /// Works like [`Self::slack`], but tries at most `enough` waits. So a result of `enough` means
    /// that the slack is at least that high.
    pub(crate) fn slack_up_to(&mut self, level: &Level, enough: usize) -> Metered<Option<usize>> {
        if level.has_only(WAIT_CHANGES_NOTHING) || !has_choices(level) {
            return Ok(None);
        }
        self.check_cancelled_if_large(level)?;
        let mut meter = self.meter();
        let rules = Rules::new(level, &mut meter)?;

        let still_after = rules.world.still_after();
        let mut position = Position::start(level);
        let mut survived_waits = 0;
        while survived_waits < still_after
            && (survived_waits as usize) < enough
            && rules.turn(&mut position, Move::Wait) == Ok(Status::Playing)
        {
            survived_waits += 1;
            meter.work(1)?;
        }

        let rules_bytes = meter.memory();
        self.with_memory_reserved(rules_bytes, |probe| {
            if !probe.wins_after_waiting(&rules, survived_waits)? {
                probe.most_winning_waits(&rules, survived_waits)
            } else if survived_waits < still_after {
                Ok(Some(survived_waits as usize))
            } else {
                // The world no longer changes, so any further waits are harmless.
                Ok(None)
            }
        })
    }

    /// Returns the most waits after which the game can be won, given that it cannot be won after
    /// `too_many` waits. It is `None` if the game cannot be won even without waiting.
    fn most_winning_waits(&mut self, rules: &Rules<'_>, too_many: u32) -> Metered<Option<usize>> {
        let can_bisect = rules.level.has_only(BISECTABLE);

        // The game can be won after any number of waits below `low`, but not after `high` waits.
        let mut low = 0;
        let mut high = too_many;
        while low < high {
            let waits = if can_bisect {
                // The slack is usually small, so the guesses start low and at most double.
                low.midpoint(high).min(2 * low + 1)
            } else {
                low
            };
            if self.wins_after_waiting(rules, waits)? {
                low = waits + 1;
            } else {
                high = waits;
            }
        }
        Ok((low as usize).checked_sub(1))
    }

    /// Returns whether the game can be won after `waits` waits, which the hero must survive.
    fn wins_after_waiting(&mut self, rules: &Rules<'_>, waits: u32) -> Metered<bool> {
        self.check_cancelled_if_large(&rules.level)?;
        let mut position = Position::start(&rules.level);
        let mut meter = self.meter();
        for _ in 0..waits {
            // These waits have been played before, so the result of the turn is known.
            let _ = rules.turn(&mut position, Move::Wait);
            meter.work(1)?;
        }

        let outcome = self
            .solver
            .solve_position(rules, &position, None, self.watcher);
        Ok(route_of(outcome)?.is_some())
    }

    /// Returns whether the water *chases* the hero. That means that the level has little slack, and
    /// would have more without the water.
    pub(in crate::analyze) fn is_chased_by_water(&mut self, level: &Level) -> Metered<bool> {
        let slack = match self.slack_up_to(level, MAX_CHASE_SLACK + 1)? {
            Some(slack) if slack <= MAX_CHASE_SLACK => slack,
            _ => return Ok(false),
        };

        let is_water = |_, cell| cell == Cell::Water;
        let has_more_slack = |probe: &mut Self, dry_level: &Level| {
            let dry_slack = probe.slack_up_to(dry_level, slack + 1)?;
            Ok(dry_slack.is_none_or(|dry_slack| dry_slack > slack))
        };
        let settings = level.settings().without_limit();
        let answer = self.ask_edited(level, settings, is_water, has_more_slack)?;
        Ok(answer == Some(true))
    }
}
