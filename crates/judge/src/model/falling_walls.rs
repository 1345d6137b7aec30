//! Falling blocks the usual way: a search over cell and time, which drops the crushed as they
//! leave the queue.

use super::bfs::{Puzzle, Step, Visited};
use super::bug::{Bug, Bugs, Waiting};
use talchul_core::level::{Board, Cell, Pos};
use talchul_core::rules::Move;

pub(crate) struct FallingWalls<'a> {
    board: &'a Board,
    bugs: Bugs,
    /// The rows that a block drops at once.
    speed: usize,
    /// What a visited set without time does to standing still.
    timeless: Option<Waiting>,
    /// Whether a cell that a block is about to land on is left alone.
    looks_ahead: bool,
    /// How often the blocks have dropped, for a program that drops them once a queue entry.
    drops: Option<usize>,
    /// How often they have, for the entry that is being expanded.
    now: usize,
}

impl<'a> FallingWalls<'a> {
    pub(crate) fn new(board: &'a Board, bugs: Bugs) -> Self {
        let mut walls = Self {
            board,
            bugs,
            speed: 1,
            timeless: None,
            looks_ahead: false,
            drops: None,
            now: 0,
        };
        for bug in bugs.iter() {
            match bug {
                Bug::BlockSpeed(rows) => walls.speed = rows.into(),
                Bug::BlocksDropPerEntry { .. } => walls.drops = Some(0),
                Bug::VisitedIgnoresTime {
                    waiting,
                    marks_crushed,
                } => {
                    (walls.timeless, walls.looks_ahead) = (Some(waiting), !marks_crushed);
                }
                _ => {}
            }
        }
        walls
    }

    #[inline]
    fn has_block(&self, pos: Pos, drops: usize) -> bool {
        if self.bugs.has(Bug::BottomRowStays) && pos.row() + 1 == self.board.rows() {
            let mut rows = pos.row().saturating_sub(self.speed * drops)..=pos.row();
            return rows.any(|row| self.board[Pos::new(row, pos.col())] == Cell::Block);
        }
        let row = pos.row().checked_sub(self.speed * drops);
        // Such a program stops looking at the blocks once all should have gone.
        let wrapped =
            || Some(pos.row() + self.board.rows().checked_sub(self.speed * drops + 1)? + 1);
        let row = row.or_else(|| self.bugs.has(Bug::TopRowStays).then_some(0));
        let row = row.or_else(|| self.bugs.has(Bug::BlocksWrap).then(wrapped)?);
        row.is_some_and(|row| self.board[Pos::new(row, pos.col())] == Cell::Block)
    }
}

impl Puzzle for FallingWalls<'_> {
    /// The hero's cell, and the time, which stops once the last block has gone.
    type State = (Pos, usize);

    fn start(&self) -> Self::State {
        (Pos::new(self.board.rows() - 1, 0), 0)
    }

    fn dequeue(&mut self, (hero, time): Self::State) -> bool {
        self.now = self.drops.unwrap_or(time) + usize::from(self.bugs.has(Bug::BlocksFirst));
        let is_alive = self.bugs.has(Bug::NeverCrushed) || !self.has_block(hero, self.now);
        if let Some(drops) = &mut self.drops {
            *drops += usize::from(
                is_alive || self.bugs.has(Bug::BlocksDropPerEntry { for_crushed: true }),
            );
        }
        is_alive
    }

    #[inline]
    fn step(&mut self, (hero, time): Self::State, _turn: usize, step: Move) -> Step<Self::State> {
        let (board, to) = (self.board, step.step_from(hero));
        let is_lost =
            |bug| matches!(bug, Bug::LostSide(side, _) if !board.contains(side.step_from(to)));
        if !board.contains(to)
            || self.bugs.any(is_lost)
            || (self.looks_ahead && self.has_block(to, self.now + 1))
            || (self.has_block(to, self.now) && !self.bugs.has(Bug::EntersBlocks))
        {
            Step::Blocked
        } else if to == Pos::new(0, board.cols() - 1) {
            Step::Won
        } else {
            Step::To((to, time + usize::from(board.contains(Pos::new(time, 0)))))
        }
    }

    #[inline]
    fn visit(&self, visited: &mut Visited, (hero, time): Self::State, by: Option<Move>) -> bool {
        let cell = self.board.index_of(hero);
        match (self.timeless, by) {
            (None, _) | (Some(Waiting::Allowed), Some(Move::Wait)) => {
                visited.insert(time * self.board.area() + cell)
            }
            (Some(Waiting::Once), None) => true,
            _ => visited.insert(cell),
        }
    }
}
