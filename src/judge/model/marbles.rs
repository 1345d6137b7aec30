//! Marbles the usual way: each rolls alone, and if they meet, the one that came further backs off.

use super::Bug;
use super::bfs::{Puzzle, Step, Visited};
use crate::level::Board;
use crate::level::{Cell, Pos};
use crate::rules::Move;

pub(crate) struct Marbles<'a> {
    board: &'a Board,
    bug: Option<Bug>,
}

struct Roll {
    to: Pos,
    cells: usize,
    fell: bool,
}

impl<'a> Marbles<'a> {
    pub(crate) fn new(board: &'a Board, bug: Option<Bug>) -> Self {
        Self { board, bug }
    }

    fn roll(&self, from: Pos, step: Move, obstacle: Option<Pos>) -> Roll {
        let mut roll = Roll { to: from, cells: 0, fell: false };
        let stays_in_hole = matches!(self.bug, Some(Bug::BlueFallIgnored { rolls_out: false, .. }));
        if stays_in_hole && self.board[from] == Cell::Exit {
            return roll;
        }
        loop {
            let next = step.step_from(roll.to);
            if self.board[next] == Cell::Wall || obstacle == Some(next) {
                return roll;
            }
            roll = Roll { to: next, cells: roll.cells + 1, fell: self.board[next] == Cell::Exit };
            match self.bug {
                Some(Bug::RollsOverHole) => {}
                Some(Bug::OneCellATilt) => return roll,
                _ if roll.fell => return roll,
                _ => {}
            }
        }
    }

    /// Rolls one marble against the other as it stands, and then that other.
    fn roll_in_turn(&self, first: Pos, second: Pos, step: Move) -> (Roll, Roll) {
        let first = self.roll(first, step, Some(second));
        let second = self.roll(second, step, (!first.fell).then_some(first.to));
        (first, second)
    }
}

impl Puzzle for Marbles<'_> {
    /// Red, then blue.
    type State = (Pos, Pos);

    fn start(&self) -> Self::State {
        (self.board.place_of(Cell::Hero), self.board.place_of(Cell::Decoy))
    }

    fn step(&mut self, (red, blue): Self::State, _turn: usize, step: Move) -> Step<Self::State> {
        let (mut red, mut blue) = match self.bug {
            Some(Bug::FixedOrder { red_first: true }) => self.roll_in_turn(red, blue, step),
            Some(Bug::FixedOrder { red_first: false }) => {
                let (blue, red) = self.roll_in_turn(blue, red, step);
                (red, blue)
            }
            _ => (self.roll(red, step, None), self.roll(blue, step, None)),
        };
        let red_is_behind = red.cells > blue.cells;
        match (red.fell, blue.fell, self.bug) {
            (true, true, Some(Bug::FallenRedBlocks)) if !red_is_behind => return Step::Won,
            (true, false, _)
            | (true, _, Some(Bug::BothFallWins | Bug::BlueFallIgnored { both_win: true, .. })) => {
                return Step::Won;
            }
            (false, false, _) | (false, _, Some(Bug::BlueFallIgnored { .. })) => {}
            (.., Some(Bug::BlueFallStopsSearch { for_good: true })) => return Step::GiveUp,
            (.., Some(Bug::BlueFallStopsSearch { for_good: false })) => return Step::SkipTheRest,
            _ => return Step::Blocked,
        }
        if red.to == blue.to && self.bug != Some(Bug::PassThrough) {
            let mixed_up = self.bug == Some(Bug::WrongMarbleBacksOff);
            let late = if red_is_behind == mixed_up { &mut blue } else { &mut red };
            late.to = step.step_back(late.to);
        }
        Step::To((red.to, blue.to))
    }

    fn visit(&self, visited: &mut Visited, (red, blue): Self::State, _by: Option<Move>) -> bool {
        let (red, blue, area) =
            (self.board.index_of(red), self.board.index_of(blue), self.board.area());
        match self.bug {
            Some(Bug::VisitedRedOnly) => visited.insert(red),
            Some(Bug::VisitedPerMarble { needs_both: false }) => {
                visited.insert(red) | visited.insert(area + blue)
            }
            Some(Bug::VisitedPerMarble { needs_both: true }) => {
                !visited.contains(area + blue) && visited.insert(red) && visited.insert(area + blue)
            }
            _ => visited.insert(red * area + blue),
        }
    }
}
