//! One piece the usual way: a search over its cell, its keys, and the climbs and jumps that it has
//! used, after another search has found when each cell floods.

use super::Prediction;
use super::bfs::{self, Discipline, Puzzle, Step, Visited};
use super::bug::{Bug, Bugs, Mover, Swap};
use super::flood::{NEVER, first_or_last, flood_times};
use super::grid::{Grid, Index};
use talchul_core::level::{Board, Cell, Goal, Letter, Motion, Pos, Settings};
use talchul_core::problem::{Measure, Problem, Score};
use talchul_core::rules::{Move, Route};

/// So many climbs are no budget, and are not counted.
const UNCOUNTED: u16 = u16::MAX;

pub(super) fn predict(problem: &Problem, board: &Board, bugs: Bugs, moves: &[Move]) -> Prediction {
    let walk = Walk {
        key_sets: 1 << problem.letters().count(),
        ..Walk::new(board, bugs, moves)
    };
    let route = match problem.output.measure {
        Some(Measure::Climbs) => return walk.least_climbs(moves),
        Some(Measure::Slack) => return walk.slack(moves).into(),
        _ if bugs.has(Bug::SkipsKeys) => {
            let limit = walk.settings.most_moves();
            let without_keys = Walk {
                picks_up_keys: false,
                ..walk.clone()
            };
            match bfs::shortest(without_keys, moves, usize::MAX) {
                Some(plain) => Some(plain).filter(|plain| plain.len() <= limit),
                None => walk.search(moves),
            }
        }
        _ => walk.search(moves),
    };
    let uncounted = usize::from(bugs.has(Bug::LastStepUncounted));
    Prediction::of_route(
        problem,
        route.map(|route| route[..route.len() - uncounted].to_vec().into()),
    )
}

#[derive(Clone)]
pub(crate) struct Walk<'a> {
    board: &'a Board,
    bugs: Bugs,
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
    picks_up_keys: bool,
    dequeued: usize,
    /// The state that is being expanded, and its last neighbour if that leaks.
    expanded: Option<State>,
    neighbour: Option<State>,
    /// The keys and walls that some path has taken off the map.
    erased: Visited,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct State {
    at: Index,
    /// A bit for each.
    keys: u32,
    climbs: u16,
    jumps: u16,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(board: &'a Board, bugs: Bugs, order: &[Move]) -> Self {
        let only_exit = bugs.find(|bug| match bug {
            Bug::OneExit { last } => first_or_last(board.places_of(Cell::Exit), last),
            _ => None,
        });
        let hidden_exit = board
            .places_of(Cell::Hero)
            .next()
            .filter(|_| !board.has(Cell::Exit));
        let bit = |pos| {
            if let Cell::Key(letter) = board[pos] {
                1 << letter.index()
            } else {
                0
            }
        };
        Self {
            board,
            bugs,
            settings: bugs.settings(board.settings),
            waits: 0,
            floods_at: flood_times(board, bugs, order),
            only_exit: only_exit.or(hidden_exit),
            all_keys: board.places().map(bit).fold(0, |all, key| all | key),
            key_sets: u32::MAX,
            picks_up_keys: true,
            dequeued: 0,
            expanded: None,
            neighbour: None,
            erased: Visited::default(),
        }
    }

    fn search(self, moves: &[Move]) -> Option<Route> {
        let limit = self.settings.most_moves();
        bfs::shortest(self, moves, limit)
    }

    fn least_climbs(self, moves: &[Move]) -> Prediction {
        let with = |climbs| Self {
            settings: self.settings.with_climbs(climbs),
            ..self.clone()
        };
        // A search that ignores the climbs gives a route, and so a bound.
        let Some(first) = with(UNCOUNTED).search(moves) else {
            return Score::Lost.into();
        };
        let cells = first.iter().scan(self.start().at, |at, &step| {
            let cell;
            (*at, cell) = self.grid().step(*at, step)?;
            Some(cell)
        });
        let most = cells.filter(|&cell| cell == Cell::Wall).count();
        let fewer = (0..most)
            .zip(0..)
            .filter(|_| !self.bugs.has(Bug::FirstVisitFinal));
        let mut found =
            fewer.filter_map(|(number, climbs)| Some((number, with(climbs).search(moves)?)));
        let (climbs, route) = found.next().unwrap_or((most, first));
        Prediction {
            score: Score::Won(climbs),
            route: Some(route),
        }
    }

    fn slack(self, moves: &[Move]) -> Score {
        let start = self.start().at.pos;
        let wins_after = |waits| {
            let is_alive = waits == 0 || !self.board.contains(start) || !self.drowns(start, waits);
            is_alive
                && Self {
                    waits,
                    ..self.clone()
                }
                .search(moves)
                .is_some()
        };
        let still = self
            .floods_at
            .iter()
            .filter(|&&turn| turn != NEVER)
            .max()
            .map_or(0, |last| last + 1);
        if wins_after(still) {
            return Score::Endless;
        }
        let waits: Vec<_> = (0..still).collect();
        waits
            .partition_point(|&waits| wins_after(waits))
            .checked_sub(1)
            .map_or(Score::Lost, Score::Won)
    }

    fn grid(&self) -> Grid<'a> {
        Grid {
            board: self.board,
            bugs: self.bugs,
            mover: Mover::Hero,
        }
    }

    /// Whether the hero drowns on reaching `pos` in this turn.
    fn drowns(&self, pos: Pos, turn: usize) -> bool {
        let (floods_at, has) = (self.floods_at[self.board.index_of(pos)], |bug| {
            self.bugs.has(bug)
        });
        if self.board[pos] == Cell::Exit && has(Bug::WaterEntersExit { closes_it: false }) {
            return false;
        } else if floods_at == NEVER {
            return has(Bug::DryReadAsFlooded { spares_exit: false })
                || (has(Bug::DryReadAsFlooded { spares_exit: true })
                    && self.board[pos] != Cell::Exit);
        } else if has(Bug::BorderIgnoresWater) && self.board.is_on_border(pos) {
            return floods_at == 0;
        }
        let spreads = if has(Bug::WaterPerEntry) {
            self.dequeued
        } else {
            turn
        };
        floods_at + usize::from(has(Bug::HeroBeforeWater))
            <= spreads + usize::from(has(Bug::WaterAhead))
    }

    fn is_exit(&self, pos: Pos) -> bool {
        let is_exit = |pos| {
            self.only_exit
                .map_or(self.board[pos] == Cell::Exit, |exit| exit == pos)
        };
        if self.bugs.has(Bug::AliasedRows { holds_answer: true }) {
            (0..self.board.rows()).any(|row| is_exit(Pos::new(row, pos.col())))
        } else {
            is_exit(pos)
        }
    }

    fn slide(&self, mut state: State, step: Move) -> Step<State> {
        while let Some((next, _)) = self
            .grid()
            .step(state.at, step)
            .filter(|it| it.1 != Cell::Wall)
        {
            state.at = next;
            if self.bugs.has(Bug::WinsRollingOver) && self.is_exit(next.pos) {
                return Step::Won;
            }
        }
        Step::To(state)
    }

    /// The jumps that are used after `step`, if it can be made.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn jump(&self, from: State, step: Move) -> Option<u16> {
        let (down, right) = step.offset();
        let leg = from.at.pos.offset((down / 2, right / 2));
        let is_blocked = || {
            self.bugs.has(Bug::WallBlocksJump)
                && self.board.contains(leg)
                && self.board[leg] == Cell::Wall
        };
        match self.settings.motion {
            _ if !step.is_jump() => Some(from.jumps),
            _ if is_blocked() => None,
            Motion::Knight => Some(0),
            Motion::Walk | Motion::King | Motion::Tilt => {
                (from.jumps < self.settings.jumps).then(|| from.jumps + 1)
            }
            _ => unreachable!("every variant has an arm above"),
        }
    }

    /// The climbs that are used on entering the wall that `step` has led `to`, if it can be entered.
    fn climb(&mut self, to: State, step: Move) -> Option<u16> {
        let index = self.board.index_of(to.at.pos);
        let is_free = (self.bugs.has(Bug::JumpLandsOnWall) && step.is_jump())
            || self.bugs.has(Bug::FreeDirection(step))
            || self.erased.contains(index);
        if is_free || self.settings.climbs == UNCOUNTED {
            return Some(to.climbs);
        }
        let can_climb = to.climbs < self.settings.climbs;
        if can_climb && self.bugs.has(Bug::WallErased) {
            self.erased.insert(index);
        }
        can_climb.then(|| to.climbs + 1)
    }

    fn pick_up(&mut self, keys: u32, letter: Letter, at: Pos) -> Option<u32> {
        let (key, has) = (1 << letter.index(), |bug| self.bugs.has(bug));
        let vanishes = has(Bug::KeysVanish) || has(Bug::VisitedCountsKeys { keys_vanish: true });
        if !self.picks_up_keys
            || has(Bug::LostKey(letter))
            || (vanishes && !self.erased.insert(self.board.index_of(at)))
        {
            return Some(keys);
        }
        let wrong = self.bugs.find(|bug| match bug {
            Bug::SecondKeyUndoes { adds } => Some(if adds { keys + key } else { keys ^ key }),
            Bug::OnlyLatestKey => Some(key),
            _ => None,
        });
        Some(wrong.unwrap_or(keys | key)).filter(|&keys| keys < self.key_sets)
    }

    fn unlock(&self, keys: u32, letter: Letter) -> Option<u32> {
        let (key, has) = (1 << letter.index(), |bug| self.bugs.has(bug));
        let opens =
            keys & key != 0 || has(Bug::OpenDoor(letter)) || (has(Bug::AnyKeyOpens) && keys != 0);
        let stuck = self.bugs.find(|bug| {
            if let Bug::DoorsStuck { open } = bug {
                Some(open)
            } else {
                None
            }
        });
        stuck.unwrap_or(opens).then_some(if has(Bug::KeysUsedUp) {
            keys & !key
        } else {
            keys
        })
    }

    /// The state after a step or a jump onto `cell`, if the program makes it.
    fn enter(
        &mut self,
        from: State,
        turn: usize,
        step: Move,
        (at, cell): (Index, Cell),
    ) -> Option<State> {
        let from = self.neighbour.map_or(from, |last| State {
            at: from.at,
            ..last
        });
        let mut to = State {
            at,
            jumps: self.jump(from, step)?,
            ..from
        };
        match cell {
            Cell::Wall => to.climbs = self.climb(to, step)?,
            Cell::Hero if self.bugs.has(Bug::StartIsWall) => return None,
            Cell::Exit if self.bugs.has(Bug::ExitBlocks) && to.keys != self.all_keys => {
                return None;
            }
            Cell::Key(letter) => to.keys = self.pick_up(to.keys, letter, at.pos)?,
            Cell::Door(letter) => to.keys = self.unlock(to.keys, letter)?,
            _ => {}
        }
        self.neighbour = self.bugs.has(Bug::LeaksToNextNeighbour).then_some(to);
        // A win comes before the water of its turn.
        let is_early = self.settings.goal != Goal::Exit
            && self.is_goal(to)
            && !self.bugs.has(Bug::TieAtExitLoses)
            && !self.bugs.has(Bug::HeroBeforeWater);
        (!self.drowns(at.pos, self.waits + turn + usize::from(!is_early))).then_some(to)
    }

    /// A number for each state that the program tells apart.
    fn number(&self, state: State) -> u64 {
        let digits = [
            (state.climbs.into(), u64::from(self.settings.climbs) + 1),
            (state.jumps.into(), u64::from(self.settings.jumps) + 1),
            (
                self.board.index_of(state.at.pos) as u64,
                self.board.area() as u64,
            ),
        ];
        digits
            .into_iter()
            .fold(state.keys.into(), |number: u64, (digit, base)| {
                number.wrapping_mul(base).wrapping_add(digit)
            })
    }
}

impl Puzzle for Walk<'_> {
    type State = State;

    fn start(&self) -> State {
        let hero = self.board.place_of(Cell::Hero);
        let swapped = self.bugs.has(Bug::Swapped(Swap::Start));
        let at = if swapped {
            Pos::new(hero.col(), hero.row())
        } else {
            hero
        };
        State {
            at: at.into(),
            keys: 0,
            climbs: 0,
            jumps: 0,
        }
    }

    fn discipline(&self) -> Discipline {
        self.bugs.discipline()
    }

    fn stage(state: State) -> u32 {
        state.keys
    }

    fn dequeue(&mut self, state: State) -> bool {
        (self.dequeued, self.expanded, self.neighbour) = (self.dequeued + 1, Some(state), None);
        true
    }

    fn step(&mut self, from: State, turn: usize, step: Move) -> Step<State> {
        match (self.settings.motion, self.grid().step(from.at, step)) {
            (Motion::Tilt, _) => self.slide(from, step),
            (_, Some(to)) => self
                .enter(from, turn, step, to)
                .map_or(Step::Blocked, Step::To),
            (_, None) => {
                let is_missed = step.is_jump()
                    || self.bugs.has(Bug::ClosedSide(step))
                    || (turn == 0 && self.bugs.has(Bug::BorderStartMissed));
                if self.settings.goal == Goal::Edge && !is_missed {
                    Step::Won
                } else {
                    Step::Blocked
                }
            }
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn is_goal(&self, state: State) -> bool {
        match self.settings.goal {
            Goal::Exit => self.is_exit(state.at.pos),
            Goal::Stop => state.keys == self.all_keys && self.is_exit(state.at.pos),
            Goal::Keys => state.keys == self.all_keys,
            Goal::Edge | Goal::Flood => false,
            _ => unreachable!("every variant has an arm above"),
        }
    }

    fn visit(&self, visited: &mut Visited, mut state: State, _by: Option<Move>) -> bool {
        if !self.board.contains(state.at.pos) {
            return false;
        }
        for bug in self.bugs.iter() {
            match bug {
                Bug::VisitedCountsKeys { .. } => state.keys = state.keys.count_ones(),
                Bug::VisitedWantsMoreKeys => {
                    state.keys = state.keys.count_ones();
                    for keys in 0..state.keys {
                        visited.insert_wide(self.number(State { keys, ..state }));
                    }
                }
                Bug::VisitedIgnoresKeys | Bug::VisitedKept { .. } => state.keys = 0,
                Bug::VisitedCapsClimbs(most) => state.climbs = state.climbs.min(most),
                Bug::VisitedCapsJumps(most) => state.jumps = state.jumps.min(most),
                Bug::VisitedLags => {
                    state = State {
                        at: state.at,
                        keys: state.keys,
                        ..self.expanded.unwrap_or(state)
                    }
                }
                Bug::AliasedRows { .. } => state.at = Pos::new(0, state.at.pos.col()).into(),
                Bug::AliasedCells => state.at = Pos::new(state.at.pos.row(), 0).into(),
                _ => {}
            }
        }
        visited.insert_wide(self.number(state))
    }
}
