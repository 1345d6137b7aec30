//! Falling blocks the usual way: a search over cell and time, which drops the crushed as they
//! leave the queue.

use super::bfs::{Puzzle, Step, Visited};
use super::{Bug, Waiting};
use crate::level::Board;
use crate::level::{Cell, Pos};
use crate::rules::Move;

pub(crate) struct FallingWalls<'a> {
    board: &'a Board,
    bug: Option<Bug>,
    /// How often the blocks have dropped, for a program that drops them once a queue entry.
    drops: usize,
}

impl<'a> FallingWalls<'a> {
    pub(crate) fn new(board: &'a Board, bug: Option<Bug>) -> Self {
        Self { board, bug, drops: 0 }
    }

    fn has_block(&self, pos: Pos, time: usize) -> bool {
        let fallen = match self.bug {
            Some(Bug::BlockSpeed(rows)) => rows * time,
            _ => time,
        };
        pos.row() >= fallen && self.board[Pos::new(pos.row() - fallen, pos.col())] == Cell::Block
    }
}

impl Puzzle for FallingWalls<'_> {
    /// The hero's cell, and the time, which stops once the last block has gone.
    type State = (Pos, usize);

    fn start(&self) -> Self::State {
        (Pos::new(self.board.rows() - 1, 0), 0)
    }

    fn dequeue(&mut self, (hero, time): Self::State) -> bool {
        match self.bug {
            Some(Bug::NeverCrushed) => true,
            Some(Bug::BlocksFirst) => !self.has_block(hero, time + 1),
            Some(Bug::BlocksDropPerEntry { for_crushed }) => {
                let alive = !self.has_block(hero, self.drops);
                self.drops += usize::from(alive || for_crushed);
                alive
            }
            _ => !self.has_block(hero, time),
        }
    }

    fn step(&mut self, (hero, time): Self::State, _turn: usize, step: Move) -> Step<Self::State> {
        let to = step.step_from(hero);
        let is_blocked = !self.board.contains(to)
            || match self.bug {
                Some(Bug::EntersBlocks) => false,
                Some(Bug::BlocksFirst) => self.has_block(to, time + 1),
                Some(Bug::BlocksDropPerEntry { .. }) => self.has_block(to, self.drops - 1),
                Some(Bug::LostSide(side)) if !self.board.contains(side.step_from(to)) => true,
                Some(Bug::VisitedIgnoresTime { marks_crushed: false, .. })
                    if self.has_block(to, time + 1) =>
                {
                    true
                }
                _ => self.has_block(to, time),
            };
        if is_blocked {
            Step::Blocked
        } else if to == Pos::new(0, self.board.cols() - 1) {
            Step::Won
        } else {
            Step::To((to, (time + 1).min(self.board.rows())))
        }
    }

    fn visit(&self, visited: &mut Visited, (hero, time): Self::State, by: Option<Move>) -> bool {
        let cell = self.board.index_of(hero);
        let Some(Bug::VisitedIgnoresTime { waiting, .. }) = self.bug else {
            return visited.insert(time * self.board.area() + cell);
        };
        match (waiting, by) {
            (Waiting::Allowed, Some(Move::Wait)) => visited.insert(time * self.board.area() + cell),
            (Waiting::Once, None) => true,
            _ => visited.insert(cell),
        }
    }
}
