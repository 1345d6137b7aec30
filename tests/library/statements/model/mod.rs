//! The game written a second time, from its statements, so that one rule at a time can be changed.
//!
//! A [`Model`] is one board with at most one [`Change`] to its rules. Without a change it must give
//! the same answers as talchul. This file sets a model up and searches it breadth first. `turn.rs`
//! has the player's part of a turn, and `world.rs` moves the blocks and the water.

mod cells;
mod turn;
mod world;

use std::collections::HashSet;

use talchul::{Goal, Motion};

use super::changes::Change;
use super::puzzle::{Ends, Puzzle, Question};
use cells::Cells;

/// A move, as the number of rows down and the number of columns to the right.
type Step = (isize, isize);

const STRAIGHT: [Step; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
const DIAGONAL: [Step; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
const JUMPS: [Step; 8] = [
    (-2, -1),
    (-2, 1),
    (2, -1),
    (2, 1),
    (-1, -2),
    (1, -2),
    (-1, 2),
    (1, 2),
];
const WAIT: Step = (0, 0);
/// After this many turns, water and blocks have stopped moving on any board of these tests. So a
/// hero who can wait this long can wait for ever.
const HORIZON: u32 = 21;

/// All that changes during a game.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    heroes: Cells,
    decoys: Cells,
    /// The cells of the keys that have been visited.
    visited_keys: Cells,
    /// The cells of the visited keys that can still open doors.
    held_keys: Cells,
    water: Cells,
    blocks: Cells,
    /// The walls that are gone, under the change that removes a wall once it is climbed.
    broken_walls: Cells,
    climbs_left: u32,
    jumps_left: u32,
}

/// What a move, or a part of one, leads to.
enum TurnResult {
    Won,
    /// The move loses, or cannot be made.
    Lost,
    Next(State),
}

/// One board of a puzzle, under the real rules or with one of them changed.
#[derive(Clone)]
pub struct Model<'a> {
    puzzle: &'a Puzzle,
    change: Option<Change>,
    rows: usize,
    cols: usize,
    /// The symbol of each cell.
    symbols: Vec<u8>,
    walls: Cells,
    doors: Cells,
    keys: Cells,
    exits: Cells,
    start: State,
}

impl<'a> Model<'a> {
    /// The board whose rows are `map`, under the real rules of `puzzle`.
    pub fn new(puzzle: &'a Puzzle, map: &[String]) -> Self {
        let rows = map.len();
        let cols = map[0].len();
        let symbols = map.concat().into_bytes();
        let cells_with = |wanted: &[u8]| -> Cells {
            (0..symbols.len())
                .filter(|&cell| wanted.contains(&symbols[cell]))
                .collect()
        };
        let is_on_border = |cell: &usize| {
            [0, rows - 1].contains(&(cell / cols)) || [0, cols - 1].contains(&(cell % cols))
        };

        let heroes = match puzzle.ends {
            Ends::Marked | Ends::Border => cells_with(b"@"),
            Ends::Corners { .. } => Cells::only(0),
        };
        let exits = match puzzle.ends {
            Ends::Marked => cells_with(b">"),
            Ends::Corners { .. } => Cells::only(cols - 1),
            Ends::Border => cells_with(b".*").iter().filter(is_on_border).collect(),
        };
        let start = State {
            heroes,
            decoys: cells_with(b"&"),
            water: cells_with(b"~"),
            blocks: cells_with(b"*"),
            climbs_left: puzzle.climbs,
            jumps_left: puzzle.jumps,
            ..State::default()
        };
        Self {
            puzzle,
            change: None,
            rows,
            cols,
            walls: cells_with(b"#"),
            doors: cells_with(b"AB"),
            keys: cells_with(b"ab"),
            exits,
            start,
            symbols,
        }
    }

    /// The same board with one rule changed.
    pub fn with(&self, change: Change) -> Self {
        let mut changed = Self {
            change: Some(change),
            ..self.clone()
        };
        match change {
            Change::OneMoreClimb if self.puzzle.climbs > 0 => changed.start.climbs_left += 1,
            Change::OneMoreJump if self.puzzle.jumps > 0 => changed.start.jumps_left += 1,
            Change::WalledEndsAreFloor => {
                changed.walls = self.walls - self.start.heroes - self.exits;
            }
            _ => {}
        }
        changed
    }

    /// Whether `change` is the rule that this model has changed.
    fn has(&self, change: Change) -> bool {
        self.change == Some(change)
    }

    /// What a solution to the puzzle prints for this board.
    pub fn answer(&self) -> String {
        let number = match self.puzzle.question {
            Question::Moves if self.puzzle.goal == Goal::Flood => self.turns_to_flood(),
            Question::Moves => self.fewest_moves(self.start),
            Question::Climbs => self.fewest_climbs(),
            Question::Slack => match self.slack() {
                Some(HORIZON) => return "endless".into(),
                slack => slack,
            },
        };
        number.map_or("-1".into(), |number| number.to_string())
    }

    /// How many turns the water takes to cover all the floor, if it ever does.
    fn turns_to_flood(&self) -> Option<u32> {
        let whole_board: Cells = (0..self.symbols.len()).collect();
        let mut state = self.start;
        for turn in 0..HORIZON {
            if state.water | self.walls == whole_board {
                if turn == 0 && self.has(Change::NoFloorIsNoWin) {
                    return None;
                }
                return Some(turn);
            }
            state.water = self.water_after_spreading(state);
        }
        None
    }

    fn fewest_climbs(&self) -> Option<u32> {
        (0..=self.walls.len()).find(|&climbs_left| {
            let start = State {
                climbs_left,
                ..self.start
            };
            self.fewest_moves(start).is_some()
        })
    }

    /// How many turns the hero can wait at the start and still win. [`HORIZON`] means any number.
    fn slack(&self) -> Option<u32> {
        if self.fewest_moves(self.start)? == 0 {
            return Some(HORIZON);
        }
        let mut state = self.start;
        for waits in 0..HORIZON {
            match self.move_world(state) {
                TurnResult::Next(next) if next == state => break,
                TurnResult::Next(next) if self.fewest_moves(next).is_some() => state = next,
                _ => return Some(waits),
            }
        }
        Some(HORIZON)
    }

    /// The fewest moves that win from `start`, by breadth-first search.
    fn fewest_moves(&self, start: State) -> Option<u32> {
        // A board with a wall on its start or its exit cannot be won.
        if self.walls.intersects(start.heroes | self.exits) {
            return None;
        }
        if self.has_won(start) {
            let change_that_denies_win = match self.puzzle.goal {
                Goal::Keys => Change::NoKeyIsNoWin,
                _ => Change::StartOnExitIsNoWin,
            };
            return if self.has(change_that_denies_win) {
                None
            } else {
                Some(0)
            };
        }

        let is_last_move_free = self.puzzle.goal == Goal::Edge && self.has(Change::LeavingIsFree);
        let steps = self.steps();
        let mut seen = HashSet::from([start]);
        let mut layer = vec![start];
        for moves in 1..=self.move_limit() {
            for state in std::mem::take(&mut layer) {
                for &step in &steps {
                    match self.turn(state, step) {
                        TurnResult::Won if is_last_move_free => return Some(moves - 1),
                        TurnResult::Won => return Some(moves),
                        TurnResult::Next(next) if seen.insert(next) => layer.push(next),
                        _ => {}
                    }
                }
            }
            if layer.is_empty() {
                break;
            }
        }
        None
    }

    fn move_limit(&self) -> u32 {
        match self.puzzle.limit {
            Some(limit) if self.has(Change::OneMoreMove) => limit + 1,
            Some(limit) => limit,
            None => u32::MAX,
        }
    }

    /// The moves that the player can try.
    fn steps(&self) -> Vec<Step> {
        let mut steps = match self.puzzle.motion {
            Motion::Knight => JUMPS.to_vec(),
            Motion::King => [STRAIGHT, DIAGONAL].concat(),
            _ => STRAIGHT.to_vec(),
        };
        if self.puzzle.jumps > 0 {
            steps.extend(JUMPS);
        }
        if !self.has(Change::NoWaiting) {
            steps.push(WAIT);
        }
        steps
    }

    /// The cell that is one step away from `cell`, if that cell is on the board.
    fn neighbour(&self, cell: usize, (down, right): Step) -> Option<usize> {
        let row = (cell / self.cols).checked_add_signed(down)?;
        let col = (cell % self.cols).checked_add_signed(right)?;
        if row < self.rows && col < self.cols {
            Some(row * self.cols + col)
        } else {
            None
        }
    }

    /// The cells of the keys that open the door in the cell `door`.
    fn keys_for(&self, door: usize) -> Cells {
        if self.has(Change::AnyKeyOpens) {
            return self.keys;
        }
        let has_same_letter =
            |&key: &usize| self.symbols[key].eq_ignore_ascii_case(&self.symbols[door]);
        self.keys.iter().filter(has_same_letter).collect()
    }

    fn is_closed_door(&self, cell: usize, held_keys: Cells) -> bool {
        self.doors.contains(cell)
            && !held_keys.intersects(self.keys_for(cell))
            && !self.has(Change::DoorsAreFloor)
    }

    /// Whether the keys that have been visited are enough for the goal.
    fn has_enough_keys(&self, state: State) -> bool {
        let visited = state.visited_keys;
        if self.has(Change::OneKeyIsEnough) {
            return !visited.is_empty() || self.keys.is_empty();
        }
        if self.puzzle.has_distinct_keys || self.has(Change::EveryKeyCellIsNeeded) {
            return visited == self.keys;
        }
        let is_letter_visited = |key| {
            visited
                .iter()
                .any(|other| self.symbols[other] == self.symbols[key])
        };
        self.keys.iter().all(is_letter_visited)
    }

    /// Whether `state` meets the goal of the puzzle.
    fn has_won(&self, state: State) -> bool {
        let is_on_exit = state.heroes.intersects(self.exits);
        match self.puzzle.goal {
            Goal::Keys => self.has_enough_keys(state),
            Goal::Stop => is_on_exit && self.has_enough_keys(state),
            // In a tilt, a hero that drops into an exit leaves the board.
            _ if self.has(Change::OneHeroIsEnough) => {
                is_on_exit || state.heroes.len() < self.start.heroes.len()
            }
            _ => is_on_exit || state.heroes.is_empty(),
        }
    }
}
