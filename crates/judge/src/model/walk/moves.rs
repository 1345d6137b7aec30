//! The rules of one move of a single piece: the body of a learner's loop over the directions.
//!
//! A method that returns an `Option` returns `None` where the learner's code says `continue`.

use talchul_core::level::{Cell, Goal, Letter, Motion, Pos};
use talchul_core::rules::Move;

use super::{State, UNCOUNTED_CLIMBS, Walk};
use crate::model::bug::Bug;
use crate::model::flood::NEVER;
use crate::model::grid::Index;
use crate::model::search::{MoveResult, Puzzle};

impl Walk<'_> {
    /// Slides the piece until a wall or the edge of the board stops it.
    pub(super) fn slide(&self, mut state: State, step: Move) -> MoveResult<State> {
        while let Some((next, cell)) = self.grid().step(state.at, step) {
            if cell == Cell::Wall {
                break;
            }
            state.at = next;
            if self.bugs.has(Bug::WinsRollingOver) && self.is_exit(next.pos) {
                return MoveResult::Won;
            }
        }
        MoveResult::To(state)
    }

    /// The result of a move that leads off the board, after `turn` earlier moves.
    pub(super) fn leave_board(&self, turn: usize, step: Move) -> MoveResult<State> {
        let wins = self.settings.goal == Goal::Edge && !step.is_jump();
        let overlooks_win = self.bugs.has(Bug::ClosedSide(step))
            || (turn == 0 && self.bugs.has(Bug::BorderStartMissed));
        if wins && !overlooks_win {
            MoveResult::Won
        } else {
            MoveResult::Blocked
        }
    }

    /// The state after `step` has led to the index `at`, which holds `cell`. Water is not tested.
    #[inline]
    pub(super) fn enter(
        &mut self,
        from: State,
        step: Move,
        at: Index,
        cell: Cell,
    ) -> Option<State> {
        let mut to = self.leaked.unwrap_or(from);
        to.at = at;
        if step.is_jump() {
            to.jumps = self.jump(from.at.pos, step, to.jumps)?;
        }

        match cell {
            Cell::Wall => to.climbs = self.climb(at.pos, step, to.climbs)?,
            Cell::Key(letter) => to.keys = self.pick_up(letter, at.pos, to.keys)?,
            Cell::Door(letter) => to.keys = self.unlock(letter, to.keys)?,
            Cell::Hero if self.bugs.has(Bug::StartIsWall) => return None,
            Cell::Exit if self.bugs.has(Bug::ExitBlocks) && to.keys != self.all_keys => {
                return None;
            }
            _ => {}
        }

        if self.bugs.has(Bug::LeaksToNextNeighbour) {
            self.leaked = Some(to);
        }
        Some(to)
    }

    /// The number of jumps that are used after the jump `step`, given those `used` before it.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn jump(&self, from: Pos, step: Move, used: u16) -> Option<u16> {
        if self.bugs.has(Bug::WallBlocksJump) {
            let (down, right) = step.offset();
            let passed = from.offset((down / 2, right / 2));
            if self.board.contains(passed) && self.board[passed] == Cell::Wall {
                return None;
            }
        }

        match self.settings.motion {
            // A knight's jumps are its ordinary moves, and are not counted.
            Motion::Knight => Some(0),
            Motion::Walk | Motion::King | Motion::Tilt if used < self.settings.jumps => {
                Some(used + 1)
            }
            Motion::Walk | Motion::King | Motion::Tilt => None,
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }
    }

    /// The number of climbs that are used after `step` onto a `wall`, given those `used` before it.
    fn climb(&mut self, wall: Pos, step: Move, used: u16) -> Option<u16> {
        let index = self.board.index_of(wall);
        let is_free = self.settings.climbs == UNCOUNTED_CLIMBS
            || (self.bugs.has(Bug::JumpLandsOnWall) && step.is_jump())
            || self.bugs.has(Bug::FreeDirection(step))
            || self.erased.contains(index);
        if is_free {
            return Some(used);
        }
        if used >= self.settings.climbs {
            return None;
        }

        if self.bugs.has(Bug::WallErased) {
            self.erased.insert(index);
        }
        Some(used + 1)
    }

    /// The keys that are held after stepping on the key at `pos`, given those `held` before.
    fn pick_up(&mut self, letter: Letter, pos: Pos, held: u32) -> Option<u32> {
        if !self.picks_up_keys || self.bugs.has(Bug::LostKey(letter)) {
            return Some(held);
        }
        if self.bugs.has(Bug::KeysVanish)
            || self.bugs.has(Bug::VisitedCountsKeys { keys_vanish: true })
        {
            let was_still_there = self.erased.insert(self.board.index_of(pos));
            if !was_still_there {
                return Some(held);
            }
        }

        let key = 1 << letter.index();
        let wrong_keys = self.bugs.find_map(|bug| match bug {
            Bug::SecondKeyUndoes { adds: true } => Some(held + key),
            Bug::SecondKeyUndoes { adds: false } => Some(held ^ key),
            Bug::OnlyLatestKey => Some(key),
            _ => None,
        });
        let keys = wrong_keys.unwrap_or(held | key);

        // A program that adds keys with `+` can get a mask that is too large for its visited set.
        if keys >= self.key_masks {
            return None;
        }
        Some(keys)
    }

    /// The keys that are held after passing through a door, given those `held` before.
    fn unlock(&self, letter: Letter, held: u32) -> Option<u32> {
        let key = 1 << letter.index();
        let opens = held & key != 0
            || self.bugs.has(Bug::OpenDoor(letter))
            || (self.bugs.has(Bug::AnyKeyOpens) && held != 0);
        let stuck_open = self.bugs.find_map(|bug| match bug {
            Bug::DoorsStuck { open } => Some(open),
            _ => None,
        });
        if !stuck_open.unwrap_or(opens) {
            return None;
        }

        if self.bugs.has(Bug::KeysUsedUp) {
            Some(held & !key)
        } else {
            Some(held)
        }
    }

    /// Whether the hero survives reaching the state `to`, after `turn` earlier moves.
    #[inline]
    pub(super) fn escapes_water(&self, to: State, turn: usize) -> bool {
        // A winning move counts before the water of its turn spreads, so the hero gains one turn.
        // With `Goal::Exit` that makes no difference, since water never enters such an exit.
        // `HeroBeforeWater` already gives every move that extra turn, and `TieAtExitLoses` is the
        // bug of not giving it.
        let wins_before_water = self.settings.goal != Goal::Exit
            && self.is_goal(to)
            && !self.bugs.has(Bug::TieAtExitLoses)
            && !self.bugs.has(Bug::HeroBeforeWater);

        let spreads = if wins_before_water { turn } else { turn + 1 };
        !self.is_flooded(to.at.pos, self.waits + spreads)
    }

    /// Whether the program sees water on `pos` after it has spread this number of times.
    pub(super) fn is_flooded(&self, pos: Pos, mut spreads: usize) -> bool {
        let is_exit = self.board[pos] == Cell::Exit;
        if is_exit && self.bugs.has(Bug::WaterEntersExit { blocks_hero: false }) {
            return false;
        }

        let mut flood_time = self.flood_times[self.board.index_of(pos)];
        if flood_time == NEVER {
            return self.bugs.any(|bug| match bug {
                Bug::DryReadAsFlooded { except_exit } => !(except_exit && is_exit),
                _ => false,
            });
        }
        if self.bugs.has(Bug::BorderIgnoresWater) && self.board.is_on_border(pos) {
            // The program still sees the sources, which are written on the map.
            return flood_time == 0;
        }

        if self.bugs.has(Bug::WaterPerEntry) {
            spreads = self.expanded_count;
        }
        if self.bugs.has(Bug::WaterAhead) {
            spreads += 1;
        }
        if self.bugs.has(Bug::HeroBeforeWater) {
            flood_time += 1;
        }
        flood_time <= spreads
    }
}
