//! Marbles the usual way: each rolls alone, and if they meet, the one that came further backs off.

use super::bfs::{Discipline, Puzzle, Step, Visited};
use super::bug::{Bug, Bugs, directions};
use talchul_core::level::{Board, Cell, Pos};
use talchul_core::rules::Move;

pub(crate) struct Marbles<'a> {
    board: &'a Board,
    bugs: Bugs,
}

struct Roll {
    to: Pos,
    cells: usize,
    fell: bool,
}

impl<'a> Marbles<'a> {
    pub(crate) fn new(board: &'a Board, bugs: Bugs) -> Self {
        Self { board, bugs }
    }

    fn roll(&self, from: Pos, step: Move, obstacle: Option<Pos>) -> Roll {
        let mut roll = Roll {
            to: from,
            cells: 0,
            fell: false,
        };
        let stays_in_hole = |bug| {
            matches!(
                bug,
                Bug::BlueFallIgnored {
                    rolls_out: false,
                    ..
                }
            )
        };
        if self.board[from] == Cell::Exit && self.bugs.any(stays_in_hole) {
            return roll;
        }
        loop {
            let next = step.step_from(roll.to);
            // A marble that backs off wrongly may stand in the border.
            if !self.board.contains(next)
                || self.board[next] == Cell::Wall
                || obstacle == Some(next)
            {
                return roll;
            }
            roll = Roll {
                to: next,
                cells: roll.cells + 1,
                fell: self.board[next] == Cell::Exit,
            };
            if self.bugs.has(Bug::OneCellATilt) || (roll.fell && !self.bugs.has(Bug::RollsOverHole))
            {
                return roll;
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
        (
            self.board.place_of(Cell::Hero),
            self.board.place_of(Cell::Decoy),
        )
    }

    fn discipline(&self) -> Discipline {
        self.bugs.discipline()
    }

    fn step(&mut self, (red, blue): Self::State, _turn: usize, step: Move) -> Step<Self::State> {
        let is_among = |sides| directions(sides).any(|it| it == step);
        // Of two bugs in one rule, that of some directions has its way in those.
        let red_first = if self
            .bugs
            .any(|bug| matches!(bug, Bug::RearRollsFirst(sides) if is_among(sides)))
        {
            Some((red < blue) == matches!(step, Move::Down | Move::Right))
        } else {
            self.bugs.find(|bug| {
                if let Bug::FixedOrder { red_first } = bug {
                    Some(red_first)
                } else {
                    None
                }
            })
        };
        let (mut red, mut blue) = match red_first {
            Some(true) => self.roll_in_turn(red, blue, step),
            Some(false) => {
                let (blue, red) = self.roll_in_turn(blue, red, step);
                (red, blue)
            }
            None => (self.roll(red, step, None), self.roll(blue, step, None)),
        };
        let is_skipped = |bug| matches!(bug, Bug::SkipsStillMarble { red_only } if red.cells == 0 || (!red_only && blue.cells == 0));
        if self.bugs.any(is_skipped) {
            return Step::Blocked;
        }
        let red_is_behind = red.cells > blue.cells;
        let wins_anyway = |bug| match bug {
            Bug::FallenRedBlocks => !red_is_behind,
            Bug::BothFallWins(sides) => is_among(sides),
            Bug::BlueFallIgnored { both_win, .. } => both_win,
            _ => false,
        };
        if red.fell && (!blue.fell || self.bugs.any(wins_anyway)) {
            return Step::Won;
        } else if blue.fell {
            let outcome = self.bugs.find(|bug| match bug {
                Bug::BlueFallIgnored { .. } if !red.fell => Some(Step::To((red.to, blue.to))),
                Bug::BlueFallStopsSearch { for_good: true } => Some(Step::GiveUp),
                Bug::BlueFallStopsSearch { for_good: false } => Some(Step::SkipTheRest),
                _ => None,
            });
            return outcome.unwrap_or(Step::Blocked);
        }
        if red.to == blue.to && !self.bugs.has(Bug::PassThrough) {
            let red_backs_off = self.bugs.find(|bug| match bug {
                Bug::WrongMarbleBacksOff(sides) => Some(red_is_behind != is_among(sides)),
                Bug::AlwaysBacksOff { red } => Some(red),
                _ => None,
            });
            let late = if red_backs_off.unwrap_or(red_is_behind) {
                &mut red
            } else {
                &mut blue
            };
            late.to = step.step_back(late.to);
        }
        let is_on_board = self.board.contains(red.to) && self.board.contains(blue.to);
        if is_on_board {
            Step::To((red.to, blue.to))
        } else {
            Step::Blocked
        }
    }

    fn visit(
        &self,
        visited: &mut Visited,
        (mut red, mut blue): Self::State,
        _by: Option<Move>,
    ) -> bool {
        for bug in self.bugs.iter() {
            if let Bug::VisitedDropsCoordinate(nth) = bug {
                let marble = if nth < 2 { &mut red } else { &mut blue };
                *marble = if nth % 2 == 0 {
                    Pos::new(0, marble.col())
                } else {
                    Pos::new(marble.row(), 0)
                };
            }
        }
        let (red, blue, area) = (
            self.board.index_of(red),
            self.board.index_of(blue),
            self.board.area(),
        );
        let is_new = self.bugs.find(|bug| match bug {
            Bug::VisitedRedOnly => Some(visited.insert(red)),
            Bug::VisitedPerMarble { needs_both: false } => {
                Some(visited.insert(red) | visited.insert(area + blue))
            }
            Bug::VisitedPerMarble { needs_both: true } => Some(
                !visited.contains(area + blue)
                    && visited.insert(red)
                    && visited.insert(area + blue),
            ),
            _ => None,
        });
        is_new.unwrap_or_else(|| visited.insert(red * area + blue))
    }
}
