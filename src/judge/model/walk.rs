//! Water and keys the usual way: one search finds when each cell floods, and a second goes over
//! cell and keys held.

use std::collections::VecDeque;

use super::bfs::{self, Puzzle, Step, Visited};
use super::{Bug, Mover, Swap};
use crate::level::Board;
use crate::level::{Cell, Goal, Letter, Pos};
use crate::rules::{Move, Route};

const NEVER: usize = usize::MAX;
/// The sets of the six keys that the problem has.
const KEY_SETS: usize = 64;

pub(crate) fn route(board: &Board, goal: Goal, bug: Option<Bug>, moves: &[Move]) -> Option<Route> {
    let search = |board| bfs::shortest(Walk::new(board, goal, bug), moves, usize::MAX);
    match bug {
        Some(Bug::Swapped(Swap::Header)) => search(&board.rewrapped(board.rows())),
        Some(Bug::LastStepUncounted) => {
            search(board).map(|route| route[..route.len() - 1].to_vec().into())
        }
        _ => search(board),
    }
}

pub(crate) struct Walk<'a> {
    board: &'a Board,
    goal: Goal,
    bug: Option<Bug>,
    /// For each cell, the turn in which it floods.
    floods_at: Vec<usize>,
    /// The one exit that counts, for a program that knows of only one.
    only_exit: Option<Pos>,
    dequeued: usize,
    /// The cells whose keys some path has picked up.
    taken: Visited,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(board: &'a Board, goal: Goal, bug: Option<Bug>) -> Self {
        let only_exit = match bug {
            Some(Bug::OneExit { last }) => first_or_last(board.places_of(Cell::Exit), last),
            _ => None,
        };
        let floods_at = vec![NEVER; board.area()];
        let mut walk =
            Self { board, goal, bug, floods_at, only_exit, dequeued: 0, taken: Visited::default() };
        walk.flood();
        walk
    }

    fn flood(&mut self) {
        let board = self.board;
        let mut queue: VecDeque<_> = board.places_of(Cell::Water).collect();
        for &source in &queue {
            self.floods_at[board.index_of(source)] = 0;
        }
        match self.bug {
            Some(Bug::WaterStands) => queue.clear(),
            Some(Bug::OneSource { last }) => {
                queue = first_or_last(queue.into_iter(), last).into_iter().collect();
            }
            _ => {}
        }
        while let Some(from) = queue.pop_front() {
            for step in Move::STRAIGHT {
                let to = step.step_from(from);
                let is_lost = matches!(
                    self.bug,
                    Some(Bug::LostMove(lost, Mover::All | Mover::Water)) if lost == step
                );
                let flows = match self.cell(to) {
                    None => false,
                    Some(Cell::Wall) => self.bug == Some(Bug::WaterCrossesWalls),
                    Some(Cell::Exit) => self.bug == Some(Bug::WaterEntersExit),
                    Some(_) => true,
                };
                if flows && !is_lost && self.floods_at[board.index_of(to)] == NEVER {
                    self.floods_at[board.index_of(to)] = self.floods_at[board.index_of(from)] + 1;
                    queue.push_back(to);
                }
            }
        }
    }

    /// What is at `pos`, if the program takes that to be on the board.
    fn cell(&self, pos: Pos) -> Option<Cell> {
        let board = self.board;
        let is_lost = match self.bug {
            Some(Bug::LostSide(side)) => !board.contains(side.step_from(pos)),
            Some(Bug::Swapped(Swap::Bounds)) => {
                pos.row() >= board.cols() || pos.col() >= board.rows()
            }
            _ => false,
        };
        (board.contains(pos) && !is_lost).then(|| board[pos])
    }

    /// Whether the hero drowns on reaching `pos` in this turn.
    fn drowns(&self, pos: Pos, turn: usize) -> bool {
        let floods_at = self.floods_at[self.board.index_of(pos)];
        match self.bug {
            Some(Bug::DryReadAsFlooded) if floods_at == NEVER => self.board[pos] != Cell::Exit,
            Some(Bug::HeroBeforeWater) => floods_at < turn,
            Some(Bug::WaterAhead) => floods_at <= turn + 1,
            Some(Bug::WaterPerEntry) => floods_at <= self.dequeued,
            _ => floods_at <= turn,
        }
    }

    fn pick_up(&mut self, keys: usize, letter: Letter, at: Pos) -> Option<usize> {
        let key = 1 << letter.index();
        match self.bug {
            Some(Bug::SecondKeyUndoes { adds: true }) => {
                Some(keys + key).filter(|&sum| sum < KEY_SETS)
            }
            Some(Bug::SecondKeyUndoes { adds: false }) => Some(keys ^ key),
            Some(Bug::KeysVanish | Bug::VisitedCountsKeys { keys_vanish: true }) => {
                Some(if self.taken.insert(self.board.index_of(at)) { keys | key } else { keys })
            }
            Some(Bug::OnlyLatestKey) => Some(key),
            Some(Bug::LostKey(lost)) if lost == letter => Some(keys),
            _ => Some(keys | key),
        }
    }

    fn unlock(&self, keys: usize, letter: Letter) -> Option<usize> {
        let key = 1 << letter.index();
        match self.bug {
            Some(Bug::OpenDoor(open)) if open == letter => Some(keys),
            Some(Bug::AnyKeyOpens) => (keys != 0).then_some(keys),
            Some(Bug::KeysUsedUp) => (keys & key != 0).then_some(keys & !key),
            _ => (keys & key != 0).then_some(keys),
        }
    }
}

impl Puzzle for Walk<'_> {
    /// The hero's cell, and a bit for each key held.
    type State = (Pos, usize);

    fn start(&self) -> Self::State {
        let hero = self.board.place_of(Cell::Hero);
        let swapped = self.bug == Some(Bug::Swapped(Swap::Start));
        (if swapped { Pos::new(hero.col(), hero.row()) } else { hero }, 0)
    }

    fn dequeue(&mut self, _state: Self::State) -> bool {
        self.dequeued += 1;
        true
    }

    fn step(&mut self, (hero, keys): Self::State, turn: usize, step: Move) -> Step<Self::State> {
        let to = step.step_from(hero);
        let Some(cell) = self.cell(to) else {
            let missed = turn == 0 && self.bug == Some(Bug::BorderStartMissed);
            return if self.goal == Goal::Edge && !missed { Step::Won } else { Step::Blocked };
        };
        let keys = match cell {
            _ if self.drowns(to, turn + 1) => None,
            Cell::Exit if self.only_exit.is_none_or(|exit| exit == to) => return Step::Won,
            Cell::Wall => None,
            Cell::Hero if self.bug == Some(Bug::StartIsWall) => None,
            Cell::Key(letter) => self.pick_up(keys, letter, to),
            Cell::Door(letter) => self.unlock(keys, letter),
            _ => Some(keys),
        };
        keys.map_or(Step::Blocked, |keys| Step::To((to, keys)))
    }

    fn visit(&self, visited: &mut Visited, (hero, keys): Self::State, _by: Option<Move>) -> bool {
        let layer = match self.bug {
            Some(Bug::VisitedCountsKeys { .. }) => keys.count_ones() as usize,
            Some(Bug::VisitedIgnoresKeys) => 0,
            _ => keys,
        };
        self.board.contains(hero)
            && visited.insert(layer * self.board.area() + self.board.index_of(hero))
    }
}

fn first_or_last(mut places: impl Iterator<Item = Pos>, last: bool) -> Option<Pos> {
    if last { places.last() } else { places.next() }
}
