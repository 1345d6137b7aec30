//! One turn of the model: the pieces move, a win is tested, and then the world moves.
//!
//! `self.has(change)` says whether this model has that changed rule instead of the real one.

use talchul::{Goal, Motion};

use super::{Cells, Change, JUMPS, Model, State, Step, TurnResult, WAIT};

/// A hero or a decoy that is about to roll.
#[derive(Clone, Copy)]
struct Marble {
    cell: usize,
    is_hero: bool,
}

impl Model<'_> {
    pub(super) fn turn(&self, state: State, step: Step) -> TurnResult {
        if step == WAIT {
            return self.wait(state);
        }
        let result = if self.puzzle.motion == Motion::Tilt {
            self.tilt(state, step)
        } else {
            self.walk(state, step)
        };
        let TurnResult::Next(moved) = result else {
            return result;
        };
        if !self.has_won(moved) {
            return self.move_world(moved);
        }

        let pieces = moved.heroes | moved.decoys;
        let is_flooded = self.has(Change::WaterSpreadsBeforeAWin)
            && self.water_after_spreading(moved).intersects(pieces);
        let is_crushed = self.has(Change::BlocksDropBeforeAWin)
            && self.blocks_after_falling(moved).intersects(pieces);
        if is_flooded || is_crushed {
            TurnResult::Lost
        } else {
            TurnResult::Won
        }
    }

    fn wait(&self, mut state: State) -> TurnResult {
        if self.has(Change::WaitingOnAWallCosts) && state.heroes.intersects(self.walls) {
            if state.climbs_left == 0 {
                return TurnResult::Lost;
            }
            state.climbs_left -= 1;
        }
        self.move_world(state)
    }

    /// Moves the only hero by one step or jump.
    fn walk(&self, mut state: State, step: Step) -> TurnResult {
        let from = state.heroes.iter().next().expect("there is a hero");
        let is_jump = JUMPS.contains(&step);
        if is_jump && self.puzzle.motion != Motion::Knight {
            if state.jumps_left == 0 {
                return TurnResult::Lost;
            }
            state.jumps_left -= 1;
        }

        let Some(to) = self.destination(from, step) else {
            let may_leave = !is_jump || self.has(Change::JumpsLeaveTheBoard);
            let is_won = self.puzzle.goal == Goal::Edge && may_leave;
            return if is_won {
                TurnResult::Won
            } else {
                TurnResult::Lost
            };
        };
        if self.lacks_room(from, step, state) || self.is_block(to, state) {
            return TurnResult::Lost;
        }

        let is_closed_door = self.is_closed_door(to, state.held_keys);
        if is_closed_door && !self.has(Change::DoorsCanBeClimbed) {
            return TurnResult::Lost;
        }
        let is_free = self.has(Change::WallToWallIsFree) && self.is_wall(from, state);
        if is_closed_door || (self.is_wall(to, state) && !is_free) {
            let is_forbidden =
                self.has(Change::JumpsCannotClimb) && is_jump && self.puzzle.jumps > 0;
            if state.climbs_left == 0 || is_forbidden {
                return TurnResult::Lost;
            }
            state.climbs_left -= 1;
            if self.has(Change::ClimbedWallsAreGone) {
                state.broken_walls |= Cells::only(to);
            }
        }
        self.arrive(to, state)
    }

    /// Puts a walking hero in `cell`, which the hero is allowed to enter.
    fn arrive(&self, cell: usize, mut state: State) -> TurnResult {
        state.heroes = Cells::only(cell);
        self.update_keys(cell, &mut state);

        let is_won = self.has_won(state);
        let drowns = state.water.contains(cell) && !(is_won && self.has(Change::AWetMoveCanWin));
        let is_shut_exit =
            self.has(Change::ExitIsSolidUntilTheEnd) && self.exits.contains(cell) && !is_won;
        if drowns || is_shut_exit {
            TurnResult::Lost
        } else {
            TurnResult::Next(state)
        }
    }

    /// The cell that a piece in `cell` gets to with `step`, unless it leaves the board.
    fn destination(&self, cell: usize, step: Step) -> Option<usize> {
        if !self.has(Change::EdgesWrapRound) || self.puzzle.goal == Goal::Edge {
            return self.neighbour(cell, step);
        }
        // A step goes back by at most 2, so adding twice the length keeps the sum positive.
        let wrap = |at: usize, by: isize, length: usize| {
            (at + 2 * length).wrapping_add_signed(by) % length
        };
        let (down, right) = step;
        let row = wrap(cell / self.cols, down, self.rows);
        let col = wrap(cell % self.cols, right, self.cols);
        Some(row * self.cols + col)
    }

    /// Whether a changed rule forbids a diagonal step or a jump because of a cell that it passes.
    fn lacks_room(&self, from: usize, (down, right): Step, state: State) -> bool {
        let obstacles = self.walls | self.doors | state.blocks | state.water;
        let is_taken = |step| {
            self.neighbour(from, step)
                .is_some_and(|cell| obstacles.contains(cell))
        };
        match (down.abs(), right.abs()) {
            (1, 1) => {
                self.has(Change::DiagonalsNeedRoom) && (is_taken((down, 0)) || is_taken((0, right)))
            }
            // The cell that matters is the first one along the long side of the jump.
            (1, 2) | (2, 1) => self.has(Change::JumpsNeedRoom) && is_taken((down / 2, right / 2)),
            _ => false,
        }
    }

    fn is_wall(&self, cell: usize, state: State) -> bool {
        (self.walls - state.broken_walls).contains(cell) && !self.has(Change::WallsAreFloor)
    }

    fn is_block(&self, cell: usize, state: State) -> bool {
        state.blocks.contains(cell) && !self.has(Change::BlocksAreNotSolid)
    }

    /// Picks up the key in `cell`, or uses keys up on its door if a changed rule says so.
    fn update_keys(&self, cell: usize, state: &mut State) {
        if (self.keys - state.visited_keys).contains(cell) {
            state.visited_keys |= Cells::only(cell);
            state.held_keys |= Cells::only(cell);
        }
        if self.has(Change::KeysAreUsedUp) && self.doors.contains(cell) {
            state.held_keys = state.held_keys - self.keys_for(cell);
        }
    }

    /// Rolls every marble, the one in front first.
    fn tilt(&self, before: State, step: Step) -> TurnResult {
        // The marbles are put back one by one, where they stop.
        let mut state = State {
            heroes: Cells::NONE,
            decoys: Cells::NONE,
            ..before
        };
        let mut has_decoy_dropped = false;
        let mut has_touched_water = false;
        for marble in marbles_from_the_front(before, step) {
            let path = self.roll(marble, step, before, state.heroes | state.decoys);
            let end = path.last().copied().unwrap_or(marble.cell);
            let takes_keys = marble.is_hero || self.has(Change::DecoysTakeKeys);
            for &cell in &path {
                if takes_keys && (cell == end || !self.has(Change::KeysOnlyWhereARollEnds)) {
                    self.update_keys(cell, &mut state);
                }
                let is_spared = (!marble.is_hero && self.has(Change::WaterSparesDecoys))
                    || (cell != end && self.has(Change::MarblesRollThroughWater));
                has_touched_water |= before.water.contains(cell) && !is_spared;
                if marble.is_hero && self.wins_by_passing(cell, state) {
                    return TurnResult::Won;
                }
            }

            if self.puzzle.goal == Goal::Exit && self.exits.contains(end) {
                has_decoy_dropped |= !marble.is_hero;
            } else if marble.is_hero {
                state.heroes |= Cells::only(end);
            } else {
                state.decoys |= Cells::only(end);
            }
        }

        let is_forgiven = |change| self.has(change) && self.has_won(state);
        // A lone hero that touches water and then drops out is a case of `MarblesRollThroughWater`,
        // so `AWetMoveCanWin` does not cover it.
        let has_other_piece = !(state.heroes | state.decoys).is_empty() || has_decoy_dropped;
        let drowns = has_touched_water && !(has_other_piece && is_forgiven(Change::AWetMoveCanWin));
        let loses_decoy = has_decoy_dropped && !is_forgiven(Change::DecoyMayDropLast);
        if drowns || loses_decoy {
            TurnResult::Lost
        } else {
            TurnResult::Next(state)
        }
    }

    /// Whether a changed rule lets a hero win by rolling over `cell`, where the real rules need the
    /// hero to stop.
    fn wins_by_passing(&self, cell: usize, state: State) -> bool {
        self.has(Change::PassingTheExitIsEnough)
            && self.puzzle.goal == Goal::Stop
            && self.exits.contains(cell)
            && self.has_enough_keys(state)
    }

    /// The cells that `marble` enters, when the marbles in front of it have stopped in the cells
    /// `stopped`.
    fn roll(&self, marble: Marble, step: Step, before: State, stopped: Cells) -> Vec<usize> {
        let must_stop_on_exit = self.puzzle.goal == Goal::Stop;
        let mut held_keys = before.held_keys;
        if self.has(Change::DoorsAreShutToDecoys) && !marble.is_hero {
            held_keys = Cells::NONE;
        }

        let mut path = Vec::new();
        let mut at = marble.cell;
        // Where the edges wrap round, a marble stops before it comes back to its own cell.
        while let Some(next) = self.destination(at, step)
            && next != marble.cell
        {
            let is_exit = self.exits.contains(next);
            let is_shut_exit = is_exit
                && must_stop_on_exit
                && !marble.is_hero
                && self.has(Change::ExitIsSolidUntilTheEnd);
            let is_solid = self.is_wall(next, before)
                || self.is_block(next, before)
                || self.is_closed_door(next, held_keys);
            let is_occupied = stopped.contains(next) && !self.has(Change::MarblesOverlap);
            if is_solid || is_shut_exit || is_occupied {
                break;
            }

            path.push(next);
            at = next;
            if marble.is_hero && self.has(Change::DoorsOpenAtOnce) {
                held_keys |= self.keys & Cells::only(next);
            }
            if is_exit && !must_stop_on_exit && !self.has(Change::ExitsOnlyWhereARollEnds) {
                break;
            }
        }
        path
    }
}

/// The marbles of `state` in the order in which a tilt rolls them.
fn marbles_from_the_front(state: State, (down, right): Step) -> Vec<Marble> {
    let mut marbles: Vec<_> = (state.heroes | state.decoys)
        .iter()
        .map(|cell| Marble {
            cell,
            is_hero: state.heroes.contains(cell),
        })
        .collect();
    if down > 0 || right > 0 {
        marbles.reverse();
    }
    marbles
}
