//! The usual solution to the puzzle of two marbles: a search over the cells of both.
//!
//! In a tilt, each marble rolls as if it were alone, until it meets a wall or the hole. If both end
//! in the same cell, the one that rolled further came second, so it steps back by one cell. The
//! tilt wins if red has dropped into the hole and blue has not.
//!
//! The red marble is the hero, the blue one is the decoy, and the hole is the exit.

use talchul_core::level::{Board, Cell, Pos};
use talchul_core::rules::Move;

use super::bug::{Bug, Coordinate};
use super::search::{MoveResult, Puzzle, Visited};
use super::switches::Switches;

/// A program that solves the puzzle of two marbles on one board.
pub(super) struct Marbles<'a> {
    board: &'a Board,
    bugs: Switches,
}

/// The cells of the two marbles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    red: Pos,
    blue: Pos,
}

/// What one marble does in a tilt.
#[derive(Clone, Copy)]
struct Roll {
    end: Pos,
    distance: usize,
    has_dropped: bool,
}

/// What both marbles do in a tilt.
#[derive(Clone, Copy)]
struct Rolls {
    red: Roll,
    blue: Roll,
}

impl Rolls {
    fn ends(self) -> State {
        State {
            red: self.red.end,
            blue: self.blue.end,
        }
    }

    /// Whether red came second, given that both marbles have ended in the same cell.
    fn is_red_behind(self) -> bool {
        self.red.distance > self.blue.distance
    }
}

/// The way in which a program rolls the two marbles.
#[derive(Clone, Copy)]
enum RollOrder {
    /// Each rolls as if it were alone.
    Independent,
    /// Red rolls while blue stands in its way, and then blue rolls.
    RedFirst,
    BlueFirst,
}

impl<'a> Marbles<'a> {
    pub(super) fn new(board: &'a Board, bugs: Switches) -> Self {
        Self { board, bugs }
    }

    /// Rolls one marble until a wall, the hole or the `obstacle` stops it.
    fn roll(&self, from: Pos, tilt: Move, obstacle: Option<Pos>) -> Roll {
        let mut roll = Roll {
            end: from,
            distance: 0,
            has_dropped: false,
        };
        // In a program that plays on after blue has dropped, blue stays where it fell.
        if self.board[from] == Cell::Exit && self.leaves_blue_in_hole() {
            return roll;
        }

        loop {
            let next = tilt.step_from(roll.end);
            // A marble that has stepped back wrongly may stand in the border, so the walls alone
            // do not keep it on the board.
            if !self.board.contains(next)
                || self.board[next] == Cell::Wall
                || obstacle == Some(next)
            {
                return roll;
            }

            roll.end = next;
            roll.distance += 1;
            roll.has_dropped = self.board[next] == Cell::Exit;
            if self.bugs.has(Bug::OneCellPerTilt) {
                return roll;
            }
            if roll.has_dropped && !self.bugs.has(Bug::RollsOverHole) {
                return roll;
            }
        }
    }

    /// Whether the program plays on after blue has dropped, with blue lying in the hole.
    fn leaves_blue_in_hole(&self) -> bool {
        self.bugs.any(|bug| match bug {
            Bug::BlueFallIgnored { rolls_out, .. } => !rolls_out,
            _ => false,
        })
    }

    /// Rolls the second marble, after the first has moved as `first` says.
    fn roll_after(&self, first: Roll, from: Pos, tilt: Move) -> Roll {
        let obstacle = if first.has_dropped {
            None
        } else {
            Some(first.end)
        };
        self.roll(from, tilt, obstacle)
    }

    fn roll_order(&self, from: State, tilt: Move) -> RollOrder {
        // This bug is tested first: in its own directions, it overrides a fixed order.
        let rear_rolls_first = self
            .bugs
            .any(|bug| matches!(bug, Bug::RearRollsFirst(tilts) if tilts.contains(tilt)));
        if rear_rolls_first {
            let follows_reading_order = matches!(tilt, Move::Down | Move::Right);
            let is_red_rear = (from.red < from.blue) == follows_reading_order;
            return if is_red_rear {
                RollOrder::RedFirst
            } else {
                RollOrder::BlueFirst
            };
        }

        let fixed_order = self.bugs.find_map(|bug| match bug {
            Bug::FixedOrder { red_first: true } => Some(RollOrder::RedFirst),
            Bug::FixedOrder { red_first: false } => Some(RollOrder::BlueFirst),
            _ => None,
        });
        fixed_order.unwrap_or(RollOrder::Independent)
    }

    fn roll_both(&self, from: State, tilt: Move) -> Rolls {
        match self.roll_order(from, tilt) {
            RollOrder::Independent => Rolls {
                red: self.roll(from.red, tilt, None),
                blue: self.roll(from.blue, tilt, None),
            },
            RollOrder::RedFirst => {
                let red = self.roll(from.red, tilt, Some(from.blue));
                let blue = self.roll_after(red, from.blue, tilt);
                Rolls { red, blue }
            }
            RollOrder::BlueFirst => {
                let blue = self.roll(from.blue, tilt, Some(from.red));
                let red = self.roll_after(blue, from.red, tilt);
                Rolls { red, blue }
            }
        }
    }

    /// Whether the program skips the tilt because one marble has not moved.
    fn skips(&self, rolls: Rolls) -> bool {
        let is_red_still = rolls.red.distance == 0;
        let is_blue_still = rolls.blue.distance == 0;
        self.bugs.any(|bug| match bug {
            Bug::SkipsStillMarble { red_only: true } => is_red_still,
            Bug::SkipsStillMarble { red_only: false } => is_red_still || is_blue_still,
            _ => false,
        })
    }

    /// What the program does when blue has dropped. A correct program tries the next tilt.
    fn after_blue_drops(&self, rolls: Rolls, tilt: Move) -> MoveResult<State> {
        let counts_as_win = |bug| match bug {
            Bug::FallenRedBlocks => !rolls.is_red_behind(),
            Bug::BothFallWins(tilts) => tilts.contains(tilt),
            Bug::BlueFallIgnored { both_win, .. } => both_win,
            _ => false,
        };
        if rolls.red.has_dropped && self.bugs.any(counts_as_win) {
            return MoveResult::Won;
        }

        let wrong_result = self.bugs.find_map(|bug| match bug {
            Bug::BlueFallIgnored { .. } if !rolls.red.has_dropped => {
                Some(MoveResult::To(rolls.ends()))
            }
            Bug::BlueFallStopsSearch { ends_search: true } => Some(MoveResult::GiveUp),
            Bug::BlueFallStopsSearch { ends_search: false } => Some(MoveResult::SkipTheRest),
            _ => None,
        });
        wrong_result.unwrap_or(MoveResult::Blocked)
    }

    /// Moves one marble back, after both have ended in the same cell.
    fn separate(&self, rolls: Rolls, tilt: Move) -> State {
        let wrong_choice = self.bugs.find_map(|bug| match bug {
            Bug::WrongMarbleBacksOff(tilts) if tilts.contains(tilt) => Some(!rolls.is_red_behind()),
            Bug::WrongMarbleBacksOff(_) => Some(rolls.is_red_behind()),
            Bug::AlwaysBacksOff { red } => Some(red),
            _ => None,
        });
        let red_backs_off = wrong_choice.unwrap_or(rolls.is_red_behind());

        let mut state = rolls.ends();
        if red_backs_off {
            state.red = tilt.step_back(state.red);
        } else {
            state.blue = tilt.step_back(state.blue);
        }
        state
    }
}

impl Puzzle for Marbles<'_> {
    type State = State;

    fn start(&self) -> State {
        State {
            red: self.board.place_of(Cell::Hero),
            blue: self.board.place_of(Cell::Decoy),
        }
    }

    #[inline]
    fn make_move(&mut self, from: State, _turn: usize, tilt: Move) -> MoveResult<State> {
        let rolls = self.roll_both(from, tilt);
        if self.skips(rolls) {
            return MoveResult::Blocked;
        }
        if rolls.blue.has_dropped {
            return self.after_blue_drops(rolls, tilt);
        }
        if rolls.red.has_dropped {
            return MoveResult::Won;
        }

        let mut to = rolls.ends();
        if to.red == to.blue && !self.bugs.has(Bug::PassThrough) {
            to = self.separate(rolls, tilt);
        }
        if self.board.contains(to.red) && self.board.contains(to.blue) {
            MoveResult::To(to)
        } else {
            MoveResult::Blocked
        }
    }

    #[inline]
    fn visit(&self, visited: &mut Visited, state: State, _last_move: Option<Move>) -> bool {
        let State { mut red, mut blue } = state;
        for bug in self.bugs.iter() {
            let Bug::VisitedDropsCoordinate(coordinate) = bug else {
                continue;
            };
            match coordinate {
                Coordinate::RedRow => red = Pos::new(0, red.col()),
                Coordinate::RedColumn => red = Pos::new(red.row(), 0),
                Coordinate::BlueRow => blue = Pos::new(0, blue.col()),
                Coordinate::BlueColumn => blue = Pos::new(blue.row(), 0),
            }
        }

        let area = self.board.area();
        let red = self.board.index_of(red);
        let blue = self.board.index_of(blue);

        // Two visited sets, one for each marble, are stored in one: red's cells get the numbers
        // below `area`, and blue's cells the numbers from `area` up.
        let is_new_by_wrong_set = self.bugs.find_map(|bug| match bug {
            Bug::VisitedRedOnly => Some(visited.insert(red)),
            Bug::VisitedPerMarble { needs_both: false } => {
                let is_red_new = visited.insert(red);
                let is_blue_new = visited.insert(area + blue);
                Some(is_red_new || is_blue_new)
            }
            Bug::VisitedPerMarble { needs_both: true } => {
                let are_both_new = !visited.contains(red) && !visited.contains(area + blue);
                if are_both_new {
                    visited.insert(red);
                    visited.insert(area + blue);
                }
                Some(are_both_new)
            }
            _ => None,
        });
        is_new_by_wrong_set.unwrap_or_else(|| visited.insert(red * area + blue))
    }
}
