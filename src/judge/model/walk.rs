//! One piece the usual way: a search over its cell, its keys, and the climbs and jumps that it has
//! used, after another search has found when each cell floods.

use super::bfs::{self, Discipline, Puzzle, Step, Visited};
use super::flood::{NEVER, cell_at, first_or_last, flood_times};
use super::{Bug, Prediction, Swap};
use crate::level::{Board, Cell, Goal, Letter, Motion, Pos, Settings};
use crate::problem::{Measure, Problem, Score};
use crate::rules::{Move, Route};

/// So many climbs are no budget, and are not counted.
const UNCOUNTED: u16 = u16::MAX;

pub(super) fn predict(
    problem: &Problem,
    board: &Board,
    bug: Option<Bug>,
    moves: &[Move],
) -> Prediction {
    let walk = Walk { key_sets: 1 << problem.letters().count(), ..Walk::new(board, bug) };
    match (problem.output.measure, bug) {
        (Some(Measure::Climbs), _) => walk.least_climbs(moves),
        (Some(Measure::Slack), _) => walk.slack(moves).into(),
        (_, Some(Bug::LastStepUncounted)) => {
            let route = walk.search(moves).map(|route| route[..route.len() - 1].to_vec().into());
            Prediction::of_route(problem, route)
        }
        (_, Some(Bug::SkipsKeys)) => {
            let route = match bfs::shortest(walk, moves, usize::MAX) {
                Some(plain) => {
                    Some(plain).filter(|plain| plain.len() <= board.settings.most_moves())
                }
                None => Walk::new(board, None).search(moves),
            };
            Prediction::of_route(problem, route)
        }
        _ => Prediction::of_route(problem, walk.search(moves)),
    }
}

#[derive(Clone)]
pub(crate) struct Walk<'a> {
    board: &'a Board,
    bug: Option<Bug>,
    /// As the program has them.
    settings: Settings,
    /// The turns that the hero has waited at the start.
    waits: usize,
    floods_at: Vec<usize>,
    /// The one exit that counts, for a program that knows of only one, or where the hero hides it.
    only_exit: Option<Pos>,
    /// A bit for each key on the board.
    all_keys: u32,
    /// The sets of keys that the program has room for.
    key_sets: u32,
    dequeued: usize,
    /// The keys and walls that some path has taken off the map.
    erased: Visited,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct State {
    at: Pos,
    /// A bit for each.
    keys: u32,
    climbs: u16,
    jumps: u16,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(board: &'a Board, bug: Option<Bug>) -> Self {
        let only_exit = match bug {
            _ if !board.has(Cell::Exit) => board.places_of(Cell::Hero).next(),
            Some(Bug::OneExit { last }) => first_or_last(board.places_of(Cell::Exit), last),
            _ => None,
        };
        let bit = |pos| if let Cell::Key(letter) = board[pos] { 1 << letter.index() } else { 0 };
        Self {
            board,
            bug,
            settings: bug.map_or(board.settings, |bug| bug.settings(board.settings)),
            waits: 0,
            floods_at: flood_times(board, bug),
            only_exit,
            all_keys: board.places().map(bit).fold(0, |all, key| all | key),
            key_sets: u32::MAX,
            dequeued: 0,
            erased: Visited::default(),
        }
    }

    fn search(self, moves: &[Move]) -> Option<Route> {
        let limit = self.settings.most_moves();
        bfs::shortest(self, moves, limit)
    }

    fn least_climbs(self, moves: &[Move]) -> Prediction {
        let with = |climbs| Self { settings: self.settings.with_climbs(climbs), ..self.clone() };
        // A search that ignores the climbs gives a route, and so a bound.
        let Some(first) = with(UNCOUNTED).search(moves) else {
            return Score::Lost.into();
        };
        let cells = first.iter().scan(self.start().at, |at, step| {
            *at = step.step_from(*at);
            Some(*at)
        });
        let most = cells.filter(|&at| self.board[at] == Cell::Wall).count();
        let fewer = (0..most).zip(0..).filter(|_| self.bug != Some(Bug::FirstVisitFinal));
        let mut found =
            fewer.filter_map(|(number, climbs)| Some((number, with(climbs).search(moves)?)));
        let (climbs, route) = found.next().unwrap_or((most, first));
        Prediction { score: Score::Won(climbs), route: Some(route) }
    }

    fn slack(self, moves: &[Move]) -> Score {
        let start = self.start().at;
        let wins_after = |waits| {
            let is_alive = waits == 0 || !self.board.contains(start) || !self.drowns(start, waits);
            is_alive && Self { waits, ..self.clone() }.search(moves).is_some()
        };
        let still =
            self.floods_at.iter().filter(|&&turn| turn != NEVER).max().map_or(0, |last| last + 1);
        if wins_after(still) {
            return Score::Endless;
        }
        let waits: Vec<_> = (0..still).collect();
        waits
            .partition_point(|&waits| wins_after(waits))
            .checked_sub(1)
            .map_or(Score::Lost, Score::Won)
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

    fn is_exit(&self, pos: Pos) -> bool {
        self.only_exit.map_or(self.board[pos] == Cell::Exit, |exit| exit == pos)
    }

    fn slide(&self, mut state: State, step: Move) -> Step<State> {
        while let next = step.step_from(state.at)
            && cell_at(self.board, next, self.bug).is_some_and(|cell| cell != Cell::Wall)
        {
            state.at = next;
            if self.bug == Some(Bug::WinsRollingOver) && self.is_exit(next) {
                return Step::Won;
            }
        }
        Step::To(state)
    }

    /// The jumps that are used after `step`, if it can be made.
    fn jump(&self, from: State, step: Move) -> Option<u16> {
        let (down, right) = step.offset();
        let leg = from.at.offset((down / 2, right / 2));
        let is_blocked = || {
            self.bug == Some(Bug::WallBlocksJump)
                && cell_at(self.board, leg, None) == Some(Cell::Wall)
        };
        match self.settings.motion {
            _ if !step.is_jump() => Some(from.jumps),
            _ if is_blocked() => None,
            Motion::Knight => Some(0),
            Motion::Walk | Motion::King | Motion::Tilt => {
                (from.jumps < self.settings.jumps).then(|| from.jumps + 1)
            }
        }
    }

    /// The climbs that are used on entering the wall that `step` has led `to`, if it can be entered.
    fn climb(&mut self, to: State, step: Move) -> Option<u16> {
        let index = self.board.index_of(to.at);
        match self.bug {
            Some(Bug::JumpLandsOnWall) if step.is_jump() => Some(to.climbs),
            Some(Bug::FreeDirection(free)) if free == step => Some(to.climbs),
            Some(Bug::WallErased) if self.erased.contains(index) => Some(to.climbs),
            _ if self.settings.climbs == UNCOUNTED => Some(0),
            _ if to.climbs >= self.settings.climbs => None,
            Some(Bug::WallErased) => self.erased.insert(index).then_some(to.climbs + 1),
            _ => Some(to.climbs + 1),
        }
    }

    fn pick_up(&mut self, keys: u32, letter: Letter, at: Pos) -> Option<u32> {
        let key = 1 << letter.index();
        match self.bug {
            Some(Bug::SecondKeyUndoes { adds: true }) => {
                Some(keys + key).filter(|&sum| sum < self.key_sets)
            }
            Some(Bug::SecondKeyUndoes { adds: false }) => Some(keys ^ key),
            Some(Bug::KeysVanish | Bug::VisitedCountsKeys { keys_vanish: true }) => {
                Some(if self.erased.insert(self.board.index_of(at)) { keys | key } else { keys })
            }
            Some(Bug::OnlyLatestKey) => Some(key),
            Some(Bug::LostKey(lost)) if lost == letter => Some(keys),
            Some(Bug::SkipsKeys) => Some(keys),
            _ => Some(keys | key),
        }
    }

    fn unlock(&self, keys: u32, letter: Letter) -> Option<u32> {
        let key = 1 << letter.index();
        match self.bug {
            Some(Bug::OpenDoor(open)) if open == letter => Some(keys),
            Some(Bug::AnyKeyOpens) => (keys != 0).then_some(keys),
            Some(Bug::KeysUsedUp) => (keys & key != 0).then_some(keys & !key),
            _ => (keys & key != 0).then_some(keys),
        }
    }

    /// The state after a step or a jump onto `cell`, if the program makes it.
    fn enter(&mut self, from: State, turn: usize, step: Move, cell: Cell) -> Option<State> {
        let mut to = State { at: step.step_from(from.at), jumps: self.jump(from, step)?, ..from };
        match cell {
            Cell::Wall => to.climbs = self.climb(to, step)?,
            Cell::Hero if self.bug == Some(Bug::StartIsWall) => return None,
            Cell::Exit if self.bug == Some(Bug::ExitBlocks) && to.keys != self.all_keys => {
                return None;
            }
            Cell::Key(letter) => to.keys = self.pick_up(to.keys, letter, to.at)?,
            Cell::Door(letter) => to.keys = self.unlock(to.keys, letter)?,
            _ => {}
        }
        // A win comes before the water of its turn.
        let is_early = self.settings.goal != Goal::Exit
            && self.is_goal(to)
            && !matches!(self.bug, Some(Bug::TieAtExitLoses | Bug::HeroBeforeWater));
        (!self.drowns(to.at, self.waits + turn + usize::from(!is_early))).then_some(to)
    }
}

impl Puzzle for Walk<'_> {
    type State = State;

    fn start(&self) -> State {
        let hero = self.board.place_of(Cell::Hero);
        let swapped = self.bug == Some(Bug::Swapped(Swap::Start));
        State {
            at: if swapped { Pos::new(hero.col(), hero.row()) } else { hero },
            keys: 0,
            climbs: 0,
            jumps: 0,
        }
    }

    fn discipline(&self) -> Discipline {
        match self.bug {
            Some(Bug::StackForQueue) => Discipline::Stack,
            Some(Bug::NearestFirst { on_push } | Bug::VisitedKept { on_push }) => {
                Discipline::Staged { on_push }
            }
            _ => Discipline::Queue,
        }
    }

    fn stage(state: State) -> u32 {
        state.keys
    }

    fn dequeue(&mut self, _state: State) -> bool {
        self.dequeued += 1;
        true
    }

    fn step(&mut self, from: State, turn: usize, step: Move) -> Step<State> {
        match (self.settings.motion, cell_at(self.board, step.step_from(from.at), self.bug)) {
            (Motion::Tilt, _) => self.slide(from, step),
            (_, Some(cell)) => self.enter(from, turn, step, cell).map_or(Step::Blocked, Step::To),
            (_, None) => {
                let is_missed =
                    step.is_jump() || (turn == 0 && self.bug == Some(Bug::BorderStartMissed));
                if self.settings.goal == Goal::Edge && !is_missed {
                    Step::Won
                } else {
                    Step::Blocked
                }
            }
        }
    }

    fn is_goal(&self, state: State) -> bool {
        match self.settings.goal {
            Goal::Exit => self.is_exit(state.at),
            Goal::Stop => state.keys == self.all_keys && self.is_exit(state.at),
            Goal::Keys => state.keys == self.all_keys,
            Goal::Edge | Goal::Flood => false,
        }
    }

    fn visit(&self, visited: &mut Visited, mut state: State, _by: Option<Move>) -> bool {
        match self.bug {
            Some(Bug::VisitedCountsKeys { .. }) => state.keys = state.keys.count_ones(),
            Some(Bug::VisitedIgnoresKeys | Bug::VisitedKept { .. }) => state.keys = 0,
            Some(Bug::VisitedCapsClimbs(most)) => state.climbs = state.climbs.min(most),
            Some(Bug::VisitedCapsJumps(most)) => state.jumps = state.jumps.min(most),
            _ => {}
        }
        let digits = [
            (state.climbs.into(), u64::from(self.settings.climbs) + 1),
            (state.jumps.into(), u64::from(self.settings.jumps) + 1),
            (self.board.index_of(state.at) as u64, self.board.area() as u64),
        ];
        let number = digits.into_iter().fold(state.keys.into(), |number: u64, (digit, base)| {
            number.wrapping_mul(base).wrapping_add(digit)
        });
        self.board.contains(state.at) && visited.insert_wide(number)
    }
}
