//! The usual solution to a puzzle with one piece: a search over its cell and what it carries.
//!
//! A state holds the hero's cell, the keys that it has, and the climbs and jumps that it has used.
//! If the board has water, an earlier search has found when each cell floods, and the hero may
//! enter a cell only before that turn.
//!
//! This file has the state, the goal and the visited set. `moves` has the rules of one move, and
//! `answers` turns one or more searches into the answer that the problem asks for.

mod answers;
mod moves;

use talchul_core::level::{Board, Cell, Goal, Motion, Pos, Settings};
use talchul_core::rules::Move;

use super::bug::{Bug, Mover, Swap};
use super::flood::flood_times;
use super::grid::{Index, ProgramGrid};
use super::search::{MoveResult, Puzzle, Visited};
use super::switches::Switches;

pub(super) use answers::predict;

/// A number of allowed climbs which means that walls are free to enter, and are not counted.
const UNCOUNTED_CLIMBS: u16 = u16::MAX;

/// A program that searches for the route of one piece on one board.
#[derive(Clone)]
pub(super) struct Walk<'a> {
    board: &'a Board,
    bugs: Switches,
    /// The board's settings, as the program understands them.
    settings: Settings,
    /// The number of turns that the hero waits before its first move.
    waits: usize,
    /// The turn in which each cell floods, in reading order.
    flood_times: Vec<usize>,
    /// The one cell that counts as an exit, if the program does not look for the exit's symbol.
    only_exit: Option<Pos>,
    /// The bit mask of all the keys on the board.
    all_keys: u32,
    /// The number of key masks that the program's visited set has room for.
    key_masks: u32,
    /// This is false only in the first search of a program with [`Bug::SkipsKeys`].
    picks_up_keys: bool,

    // The remaining fields change during a search. Only bugs depend on them.
    /// The number of states that have left the queue.
    expanded_count: usize,
    /// The state whose neighbours are being tried.
    expanding: Option<State>,
    /// The neighbour that was tried last, if its keys and counts leak into the next one.
    leaked: Option<State>,
    /// The cells whose key or wall some path has taken off the map.
    erased: Visited,
}

/// A state of the search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    /// The hero's cell.
    at: Index,
    /// The bit mask of the keys that are held.
    keys: u32,
    /// The number of climbs that are used.
    climbs: u16,
    /// The number of jumps that are used.
    jumps: u16,
}

impl<'a> Walk<'a> {
    /// Spreads the water, with its directions in `order`, and prepares the hero's search.
    pub(super) fn new(board: &'a Board, bugs: Switches, order: &[Move]) -> Self {
        let mut all_keys = 0;
        for cell in board.cells() {
            if let Cell::Key(letter) = cell {
                all_keys |= 1 << letter.index();
            }
        }

        Self {
            board,
            bugs,
            settings: bugs.effective_settings(board.settings),
            waits: 0,
            flood_times: flood_times(board, bugs, order),
            only_exit: only_exit(board, bugs),
            all_keys,
            key_masks: u32::MAX,
            picks_up_keys: true,
            expanded_count: 0,
            expanding: None,
            leaked: None,
            erased: Visited::default(),
        }
    }

    fn grid(&self) -> ProgramGrid<'a> {
        ProgramGrid {
            board: self.board,
            bugs: self.bugs,
            mover: Mover::Hero,
        }
    }

    fn is_exit(&self, pos: Pos) -> bool {
        let holds_exit = |pos| match self.only_exit {
            Some(exit) => pos == exit,
            None => self.board[pos] == Cell::Exit,
        };
        if self.bugs.has(Bug::AliasedRows { holds_answer: true }) {
            // Writing the distance of any cell in the exit's column writes that of the exit.
            (0..self.board.rows()).any(|row| holds_exit(Pos::new(row, pos.col())))
        } else {
            holds_exit(pos)
        }
    }

    /// The index of `state` in a flattened table `visited[keys][climbs][jumps][cell]`.
    fn table_index(&self, state: State) -> u64 {
        let dimensions = [
            (state.climbs.into(), u64::from(self.settings.climbs) + 1),
            (state.jumps.into(), u64::from(self.settings.jumps) + 1),
            (
                self.board.index_of(state.at.pos) as u64,
                self.board.area() as u64,
            ),
        ];
        let mut flat_index = u64::from(state.keys);
        for (index, len) in dimensions {
            flat_index = flat_index.wrapping_mul(len).wrapping_add(index);
        }
        flat_index
    }
}

/// The one cell that counts as an exit, if the program does not look for the exit's symbol.
fn only_exit(board: &Board, bugs: Switches) -> Option<Pos> {
    if !board.has(Cell::Exit) {
        // A cell holds one symbol. So if the problem has an exit but the board shows none, the exit
        // is under the hero.
        return board.places_of(Cell::Hero).next();
    }
    bugs.find_map(|bug| match bug {
        Bug::OneExit { last: false } => board.places_of(Cell::Exit).next(),
        Bug::OneExit { last: true } => board.places_of(Cell::Exit).last(),
        _ => None,
    })
}

impl Puzzle for Walk<'_> {
    type State = State;

    fn start(&self) -> State {
        let mut hero = self.board.place_of(Cell::Hero);
        if self.bugs.has(Bug::Swapped(Swap::Start)) {
            hero = Pos::new(hero.col(), hero.row());
        }
        State {
            at: hero.into(),
            keys: 0,
            climbs: 0,
            jumps: 0,
        }
    }

    fn begin_expanding(&mut self, state: State) -> bool {
        self.expanded_count += 1;
        self.expanding = Some(state);
        self.leaked = None;
        true
    }

    #[inline]
    fn make_move(&mut self, from: State, turn: usize, step: Move) -> MoveResult<State> {
        if self.settings.motion == Motion::Tilt {
            return self.slide(from, step);
        }
        let Some((at, cell)) = self.grid().step(from.at, step) else {
            return self.leave_board(turn, step);
        };
        match self.enter(from, step, at, cell) {
            Some(to) if self.escapes_water(to, turn) => MoveResult::To(to),
            _ => MoveResult::Blocked,
        }
    }

    /// Each bug of the visited set erases a part of the state before it is marked.
    #[inline]
    fn visit(&self, visited: &mut Visited, mut state: State, _last_move: Option<Move>) -> bool {
        // A start whose row and column are swapped may be off the board.
        if !self.board.contains(state.at.pos) {
            return false;
        }

        for bug in self.bugs.iter() {
            match bug {
                Bug::VisitedCountsKeys { .. } => state.keys = state.keys.count_ones(),
                Bug::VisitedWantsMoreKeys => {
                    state.keys = state.keys.count_ones();
                    for keys in 0..state.keys {
                        visited.insert_any_size(self.table_index(State { keys, ..state }));
                    }
                }
                Bug::VisitedIgnoresKeys | Bug::VisitedNotCleared { .. } => state.keys = 0,
                Bug::VisitedCapsClimbs(most) => state.climbs = state.climbs.min(most),
                Bug::VisitedCapsJumps(most) => state.jumps = state.jumps.min(most),
                Bug::VisitedUsesOldCount => {
                    if let Some(parent) = self.expanding {
                        state.climbs = parent.climbs;
                        state.jumps = parent.jumps;
                    }
                }
                Bug::AliasedRows { .. } => state.at = Pos::new(0, state.at.pos.col()).into(),
                Bug::AliasedCells => state.at = Pos::new(state.at.pos.row(), 0).into(),
                _ => {}
            }
        }
        visited.insert_any_size(self.table_index(state))
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn is_goal(&self, state: State) -> bool {
        match self.settings.goal {
            Goal::Exit => self.is_exit(state.at.pos),
            Goal::Stop => state.keys == self.all_keys && self.is_exit(state.at.pos),
            Goal::Keys => state.keys == self.all_keys,
            Goal::Edge | Goal::Flood => false,
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }
    }

    fn keys(state: State) -> u32 {
        state.keys
    }
}
