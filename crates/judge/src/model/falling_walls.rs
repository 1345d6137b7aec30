//! The usual solution to the puzzle of falling walls: a search over the hero's cell and the time.
//!
//! In talchul's rules, a falling wall is called a *block*. In each turn all blocks *drop* by one
//! row. The board is never changed: after `n` drops, a cell holds a block if the cell `n` rows
//! above it held one at the start. The hero may step to any cell that holds no block now. If a
//! block then lands there, the state is discarded as it leaves the queue.

use talchul_core::level::{Board, Cell, Pos};
use talchul_core::rules::Move;

use super::bug::{Bug, Waiting};
use super::grid::is_on_side;
use super::search::{MoveResult, Puzzle, Visited};
use super::switches::Switches;

/// A program that solves the puzzle of falling walls on one board.
pub(super) struct FallingWalls<'a> {
    board: &'a Board,
    bugs: Switches,
    /// The number of rows by which a block falls in one drop.
    rows_per_drop: usize,
    /// How the visited set treats standing still, if it leaves out the time.
    waiting_without_time: Option<Waiting>,
    /// Whether the program avoids a cell that a block is about to land on, and so never marks it.
    looks_ahead: bool,
    /// The drops so far, in a program that drops the blocks once for each entry of the queue.
    drops_by_entries: Option<usize>,
    /// The drops that have happened, as seen from the state that is being expanded.
    current_drops: usize,
}

/// A state of the search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    hero: Pos,
    /// The turns that have passed. The count stops once every block has left the board.
    time: usize,
}

impl<'a> FallingWalls<'a> {
    pub(super) fn new(board: &'a Board, bugs: Switches) -> Self {
        let mut program = Self {
            board,
            bugs,
            rows_per_drop: 1,
            waiting_without_time: None,
            looks_ahead: false,
            drops_by_entries: None,
            current_drops: 0,
        };
        for bug in bugs.iter() {
            match bug {
                Bug::BlockSpeed(rows) => program.rows_per_drop = rows.into(),
                Bug::BlocksDropPerEntry { .. } => program.drops_by_entries = Some(0),
                Bug::VisitedIgnoresTime {
                    waiting,
                    marks_crushed,
                } => {
                    program.waiting_without_time = Some(waiting);
                    program.looks_ahead = !marks_crushed;
                }
                _ => {}
            }
        }
        program
    }

    /// Whether the program sees a block on `pos` after this number of `drops`.
    #[inline]
    fn has_block(&self, pos: Pos, drops: usize) -> bool {
        let fallen = self.rows_per_drop * drops;
        let began_in = |row| self.board[Pos::new(row, pos.col())] == Cell::Block;

        if self.bugs.has(Bug::BottomRowStays) && pos.row() + 1 == self.board.rows() {
            return (pos.row().saturating_sub(fallen)..=pos.row()).any(began_in);
        }
        if fallen <= pos.row() {
            return began_in(pos.row() - fallen);
        }

        // A block on `pos` would have come from above the board, so there should be none.
        if self.bugs.has(Bug::TopRowStays) {
            return began_in(0);
        }
        // Even a program with this bug stops looking for blocks after as many drops as there are
        // rows.
        if self.bugs.has(Bug::BlocksWrap) && fallen < self.board.rows() {
            return began_in(pos.row() + self.board.rows() - fallen);
        }
        false
    }

    /// Whether the program treats `pos` as inside the board.
    #[inline]
    fn is_inside(&self, pos: Pos) -> bool {
        let fails_wrong_bound =
            |bug| matches!(bug, Bug::LostSide(side, _) if is_on_side(self.board, pos, side));
        self.board.contains(pos) && !self.bugs.any(fails_wrong_bound)
    }
}

impl Puzzle for FallingWalls<'_> {
    type State = State;

    fn start(&self) -> State {
        State {
            hero: Pos::new(self.board.rows() - 1, 0),
            time: 0,
        }
    }

    fn begin_expanding(&mut self, state: State) -> bool {
        self.current_drops = self.drops_by_entries.unwrap_or(state.time);
        if self.bugs.has(Bug::BlocksFirst) {
            self.current_drops += 1;
        }

        let is_alive =
            self.bugs.has(Bug::NeverCrushed) || !self.has_block(state.hero, self.current_drops);
        if let Some(drops) = &mut self.drops_by_entries
            && (is_alive || self.bugs.has(Bug::BlocksDropPerEntry { for_crushed: true }))
        {
            *drops += 1;
        }
        is_alive
    }

    #[inline]
    fn make_move(&mut self, from: State, _turn: usize, step: Move) -> MoveResult<State> {
        let hero = step.step_from(from.hero);
        if !self.is_inside(hero) {
            return MoveResult::Blocked;
        }
        if self.looks_ahead && self.has_block(hero, self.current_drops + 1) {
            return MoveResult::Blocked;
        }
        if self.has_block(hero, self.current_drops) && !self.bugs.has(Bug::EntersBlocks) {
            return MoveResult::Blocked;
        }

        if hero == Pos::new(0, self.board.cols() - 1) {
            return MoveResult::Won;
        }
        // This tests `time < rows` without the division that `Board::rows` needs.
        let blocks_may_remain = self.board.contains(Pos::new(from.time, 0));
        let time = if blocks_may_remain {
            from.time + 1
        } else {
            from.time
        };
        MoveResult::To(State { hero, time })
    }

    #[inline]
    fn visit(&self, visited: &mut Visited, state: State, last_move: Option<Move>) -> bool {
        let cell = self.board.index_of(state.hero);
        let cell_and_time = state.time * self.board.area() + cell;

        match self.waiting_without_time {
            None => visited.insert(cell_and_time),
            // Marking a wait together with its time keeps the hero from waiting for ever.
            Some(Waiting::Allowed) if last_move == Some(Move::Wait) => {
                visited.insert(cell_and_time)
            }
            Some(Waiting::Once) if last_move.is_none() => true,
            Some(_) => visited.insert(cell),
        }
    }
}
