//! The game written a second time, from its statements, so that one rule at a time can be changed.
//! A set of cells is a bit mask, and a cell is its index in reading order.

use std::collections::HashSet;

use talchul::{Goal, Motion};

use super::changes::Change;
use super::puzzle::{Ends, Puzzle, Question};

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
/// After this many turns the world is still on any board of the tests.
const HORIZON: u32 = 21;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State {
    heroes: u32,
    decoys: u32,
    /// The key cells that have been visited.
    visited: u32,
    /// Those of them whose keys can open doors.
    held: u32,
    water: u32,
    blocks: u32,
    broken: u32,
    climbs: u32,
    jumps: u32,
}

enum Outcome {
    Won,
    /// The move loses, or cannot be made.
    Lost,
    Next(State),
}

#[derive(Clone)]
pub struct Model<'a> {
    puzzle: &'a Puzzle,
    change: Option<Change>,
    rows: usize,
    cols: usize,
    cells: Vec<u8>,
    walls: u32,
    doors: u32,
    keys: u32,
    exits: u32,
    start: State,
}

fn members(set: u32) -> impl Iterator<Item = usize> {
    (0..32 - set.leading_zeros() as usize).filter(move |cell| set >> cell & 1 == 1)
}

impl<'a> Model<'a> {
    pub fn new(puzzle: &'a Puzzle, rows: &[String]) -> Self {
        let cols = rows[0].len();
        let cells = rows.concat().into_bytes();
        let mask = |symbols: &[u8]| {
            (0..cells.len())
                .filter(|&cell| symbols.contains(&cells[cell]))
                .map(|cell| 1 << cell)
                .sum()
        };
        let mut heroes = mask(b"@");
        let mut exits = mask(b">");
        match puzzle.ends {
            Ends::Marked => {}
            Ends::Corners { .. } => {
                heroes = 1;
                exits = 1 << (cols - 1);
            }
            Ends::Border => {
                let is_on_border = |cell: &usize| {
                    [0, rows.len() - 1].contains(&(cell / cols))
                        || [0, cols - 1].contains(&(cell % cols))
                };
                exits = members(mask(b".*"))
                    .filter(is_on_border)
                    .map(|cell| 1 << cell)
                    .sum();
            }
        }
        let start = State {
            heroes,
            decoys: mask(b"&"),
            water: mask(b"~"),
            blocks: mask(b"*"),
            climbs: puzzle.climbs,
            jumps: puzzle.jumps,
            ..State::default()
        };
        let [walls, doors, keys] = [mask(b"#"), mask(b"AB"), mask(b"ab")];
        Self {
            puzzle,
            change: None,
            rows: rows.len(),
            cols,
            cells,
            walls,
            doors,
            keys,
            exits,
            start,
        }
    }

    pub fn with(&self, change: Change) -> Self {
        let mut changed = Self {
            change: Some(change),
            ..self.clone()
        };
        match change {
            Change::OneMoreClimb if self.puzzle.climbs > 0 => changed.start.climbs += 1,
            Change::OneMoreJump if self.puzzle.jumps > 0 => changed.start.jumps += 1,
            Change::WalledEndsAreFloor => changed.walls &= !(self.start.heroes | self.exits),
            _ => {}
        }
        changed
    }

    fn is(&self, change: Change) -> bool {
        self.change == Some(change)
    }

    /// What the problem's solution prints.
    pub fn answer(&self) -> String {
        let number = match self.puzzle.question {
            Question::Moves if self.puzzle.goal == Goal::Flood => self.flood(),
            Question::Moves => self.fewest_moves(self.start),
            Question::Climbs => (0..=self.walls.count_ones()).find(|&climbs| {
                self.fewest_moves(State {
                    climbs,
                    ..self.start
                })
                .is_some()
            }),
            Question::Slack => match self.slack() {
                Some(HORIZON) => return "endless".into(),
                slack => slack,
            },
        };
        number.map_or("-1".into(), |number| number.to_string())
    }

    fn flood(&self) -> Option<u32> {
        let all = (1 << self.cells.len()) - 1;
        let mut state = self.start;
        for turn in 0..HORIZON {
            if state.water | self.walls == all {
                return if turn == 0 && self.is(Change::NoFloorIsNoWin) {
                    None
                } else {
                    Some(turn)
                };
            }
            state.water = self.spread(state);
        }
        None
    }

    fn slack(&self) -> Option<u32> {
        if self.fewest_moves(self.start)? == 0 {
            return Some(HORIZON);
        }
        let mut state = self.start;
        for waits in 0..HORIZON {
            match self.move_world(state) {
                Outcome::Next(next) if next == state => break,
                Outcome::Next(next) if self.fewest_moves(next).is_some() => state = next,
                _ => return Some(waits),
            }
        }
        Some(HORIZON)
    }

    fn fewest_moves(&self, start: State) -> Option<u32> {
        if (start.heroes | self.exits) & self.walls != 0 {
            return None;
        }
        if self.has_won(start) {
            let denial = match self.puzzle.goal {
                Goal::Keys => Change::NoKeyIsNoWin,
                _ => Change::StartOnExitIsNoWin,
            };
            return if self.is(denial) { None } else { Some(0) };
        }
        let extra = u32::from(self.is(Change::OneMoreMove));
        let limit = self.puzzle.limit.map_or(u32::MAX, |limit| limit + extra);
        let is_last_free = self.puzzle.goal == Goal::Edge && self.is(Change::LeavingIsFree);
        let steps = self.steps();
        let mut seen = HashSet::from([start]);
        let mut layer = vec![start];
        for moves in 1..=limit {
            for state in std::mem::take(&mut layer) {
                for &step in &steps {
                    match self.turn(state, step) {
                        Outcome::Won => return Some(moves - u32::from(is_last_free)),
                        Outcome::Next(next) if seen.insert(next) => layer.push(next),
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

    fn steps(&self) -> Vec<Step> {
        let mut steps = match self.puzzle.motion {
            Motion::Knight => JUMPS.to_vec(),
            Motion::King => [STRAIGHT, DIAGONAL].concat(),
            _ => STRAIGHT.to_vec(),
        };
        if self.puzzle.jumps > 0 {
            steps.extend(JUMPS);
        }
        if !self.is(Change::NoWaiting) {
            steps.push(WAIT);
        }
        steps
    }

    fn beside(&self, cell: usize, (down, right): Step) -> Option<usize> {
        let row = (cell / self.cols)
            .checked_add_signed(down)
            .filter(|&row| row < self.rows)?;
        let col = (cell % self.cols)
            .checked_add_signed(right)
            .filter(|&col| col < self.cols)?;
        Some(row * self.cols + col)
    }

    /// As [`Self::beside`], for a piece.
    fn destination(&self, cell: usize, step: Step) -> Option<usize> {
        if !self.is(Change::EdgesWrapRound) || self.puzzle.goal == Goal::Edge {
            return self.beside(cell, step);
        }
        let wrap = |at: usize, by: isize, len: usize| (at + 2 * len).wrapping_add_signed(by) % len;
        let row = wrap(cell / self.cols, step.0, self.rows);
        Some(row * self.cols + wrap(cell % self.cols, step.1, self.cols))
    }

    /// The cells of the keys that open the `door`.
    fn keys_of(&self, door: usize) -> u32 {
        let fits = |&key: &usize| {
            self.is(Change::AnyKeyOpens) || self.cells[key].eq_ignore_ascii_case(&self.cells[door])
        };
        members(self.keys).filter(fits).map(|key| 1 << key).sum()
    }

    fn is_closed_door(&self, cell: usize, held: u32) -> bool {
        self.doors >> cell & 1 == 1
            && held & self.keys_of(cell) == 0
            && !self.is(Change::DoorsAreFloor)
    }

    fn is_wall(&self, cell: usize, state: State) -> bool {
        (self.walls & !state.broken) >> cell & 1 == 1 && !self.is(Change::WallsAreFloor)
    }

    fn is_block(&self, cell: usize, state: State) -> bool {
        state.blocks >> cell & 1 == 1 && !self.is(Change::BlocksAreNotSolid)
    }

    fn has_keys(&self, state: State) -> bool {
        if self.is(Change::OneKeyIsEnough) {
            return state.visited != 0 || self.keys == 0;
        }
        if self.puzzle.has_distinct_keys || self.is(Change::EveryKeyCellIsNeeded) {
            return state.visited == self.keys;
        }
        let is_had = |key| members(state.visited).any(|own| self.cells[own] == self.cells[key]);
        members(self.keys).all(is_had)
    }

    fn has_won(&self, state: State) -> bool {
        let is_on_exit = state.heroes & self.exits != 0;
        match self.puzzle.goal {
            Goal::Keys => self.has_keys(state),
            Goal::Stop => is_on_exit && self.has_keys(state),
            _ if self.is(Change::OneHeroIsEnough) => {
                is_on_exit || state.heroes.count_ones() < self.start.heroes.count_ones()
            }
            _ => is_on_exit || state.heroes == 0,
        }
    }

    fn turn(&self, mut state: State, step: Step) -> Outcome {
        if step == WAIT {
            if self.is(Change::WaitingOnAWallCosts) && state.heroes & self.walls != 0 {
                let Some(left) = state.climbs.checked_sub(1) else {
                    return Outcome::Lost;
                };
                state.climbs = left;
            }
            return self.move_world(state);
        }
        let is_tilt = self.puzzle.motion == Motion::Tilt;
        let moved = if is_tilt {
            self.tilt(state, step)
        } else {
            self.walk(state, step)
        };
        let Outcome::Next(moved) = moved else {
            return moved;
        };
        if !self.has_won(moved) {
            return self.move_world(moved);
        }
        let pieces = moved.heroes | moved.decoys;
        let is_flooded =
            self.is(Change::WaterSpreadsBeforeAWin) && self.spread(moved) & pieces != 0;
        let is_crushed = self.is(Change::BlocksDropBeforeAWin) && self.fall(moved) & pieces != 0;
        if is_flooded || is_crushed {
            Outcome::Lost
        } else {
            Outcome::Won
        }
    }

    fn walk(&self, before: State, step: Step) -> Outcome {
        let mut state = before;
        let from = state.heroes.trailing_zeros() as usize;
        let is_jump = JUMPS.contains(&step);
        if is_jump && self.puzzle.motion != Motion::Knight {
            let Some(left) = state.jumps.checked_sub(1) else {
                return Outcome::Lost;
            };
            state.jumps = left;
        }
        let Some(to) = self.destination(from, step) else {
            let may_leave = !is_jump || self.is(Change::JumpsLeaveTheBoard);
            let is_won = self.puzzle.goal == Goal::Edge && may_leave;
            return if is_won { Outcome::Won } else { Outcome::Lost };
        };
        if self.lacks_room(from, step, state) || self.is_block(to, state) {
            return Outcome::Lost;
        }

        let is_closed = self.is_closed_door(to, state.held);
        if is_closed && !self.is(Change::DoorsCanBeClimbed) {
            return Outcome::Lost;
        }
        let is_free = self.is(Change::WallToWallIsFree) && self.is_wall(from, state);
        if is_closed || (self.is_wall(to, state) && !is_free) {
            let is_barred = self.is(Change::JumpsCannotClimb) && is_jump && self.puzzle.jumps > 0;
            if state.climbs == 0 || is_barred {
                return Outcome::Lost;
            }
            state.climbs -= 1;
            if self.is(Change::ClimbedWallsAreGone) {
                state.broken |= 1 << to;
            }
        }
        state.heroes = 1 << to;
        self.enter(to, &mut state);

        let is_won = self.has_won(state);
        let is_wet = state.water >> to & 1 == 1 && !(is_won && self.is(Change::AWetMoveCanWin));
        let is_shut =
            self.is(Change::ExitIsSolidUntilTheEnd) && self.exits >> to & 1 == 1 && !is_won;
        if is_wet || is_shut {
            Outcome::Lost
        } else {
            Outcome::Next(state)
        }
    }

    /// Whether a changed rule forbids a step for what it passes.
    fn lacks_room(&self, from: usize, (down, right): Step, state: State) -> bool {
        let obstacles = self.walls | self.doors | state.blocks | state.water;
        let is_taken = |step| {
            self.beside(from, step)
                .is_some_and(|cell| obstacles >> cell & 1 == 1)
        };
        match down.abs() * right.abs() {
            1 => {
                self.is(Change::DiagonalsNeedRoom) && (is_taken((down, 0)) || is_taken((0, right)))
            }
            2 => self.is(Change::JumpsNeedRoom) && is_taken((down / 2, right / 2)),
            _ => false,
        }
    }

    /// Picks up the key in `cell`, or passes its door.
    fn enter(&self, cell: usize, state: &mut State) {
        let new_key = self.keys & !state.visited & 1 << cell;
        state.visited |= new_key;
        state.held |= new_key;
        if self.is(Change::KeysAreUsedUp) && self.doors >> cell & 1 == 1 {
            state.held &= !self.keys_of(cell);
        }
    }

    fn tilt(&self, before: State, step: Step) -> Outcome {
        let mut state = State {
            heroes: 0,
            decoys: 0,
            ..before
        };
        let mut marbles: Vec<_> = members(before.heroes | before.decoys).collect();
        if step.0 + step.1 > 0 {
            marbles.reverse();
        }
        let mut has_decoy_left = false;
        let mut is_wet = false;
        for from in marbles {
            let is_hero = before.heroes >> from & 1 == 1;
            let takes_keys = is_hero || self.is(Change::DecoysTakeKeys);
            let path = self.roll(from, step, is_hero, before, state);
            let to = path.last().copied().unwrap_or(from);
            for &cell in &path {
                let is_end = cell == to;
                if takes_keys && (is_end || !self.is(Change::KeysOnlyWhereARollEnds)) {
                    self.enter(cell, &mut state);
                }
                let is_spared = (!is_hero && self.is(Change::WaterSparesDecoys))
                    || (!is_end && self.is(Change::MarblesRollThroughWater));
                is_wet |= before.water >> cell & 1 == 1 && !is_spared;
                let is_passing = is_hero && self.exits >> cell & 1 == 1 && self.has_keys(state);
                if is_passing
                    && self.puzzle.goal == Goal::Stop
                    && self.is(Change::PassingTheExitIsEnough)
                {
                    return Outcome::Won;
                }
            }
            if self.puzzle.goal == Goal::Exit && self.exits >> to & 1 == 1 {
                has_decoy_left |= !is_hero;
            } else if is_hero {
                state.heroes |= 1 << to;
            } else {
                state.decoys |= 1 << to;
            }
        }
        let is_forgiven = |change| self.is(change) && self.has_won(state);
        // A hero that drops out after it has touched the water is `MarblesRollThroughWater`.
        let is_piece_left = state.heroes | state.decoys != 0 || has_decoy_left;
        let is_lost = (is_wet && !(is_piece_left && is_forgiven(Change::AWetMoveCanWin)))
            || (has_decoy_left && !is_forgiven(Change::DecoyMayDropLast));
        if is_lost {
            Outcome::Lost
        } else {
            Outcome::Next(state)
        }
    }

    /// The cells that one marble enters, when those in front of it are where `now` has them.
    fn roll(
        &self,
        from: usize,
        step: Step,
        is_hero: bool,
        before: State,
        now: State,
    ) -> Vec<usize> {
        let others = if self.is(Change::MarblesOverlap) {
            0
        } else {
            now.heroes | now.decoys
        };
        let is_stop = self.puzzle.goal == Goal::Stop;
        let mut held = before.held;
        if self.is(Change::DoorsAreShutToDecoys) && !is_hero {
            held = 0;
        }
        let mut path = Vec::new();
        let mut at = from;
        while let Some(next) = self.destination(at, step).filter(|&next| next != from) {
            let is_exit = self.exits >> next & 1 == 1;
            let is_shut = is_exit && is_stop && !is_hero && self.is(Change::ExitIsSolidUntilTheEnd);
            let is_solid = self.is_wall(next, before)
                || self.is_block(next, before)
                || self.is_closed_door(next, held);
            if is_solid || is_shut || others >> next & 1 == 1 {
                break;
            }
            path.push(next);
            at = next;
            if is_hero && self.is(Change::DoorsOpenAtOnce) {
                held |= self.keys & 1 << next;
            }
            if is_exit && !is_stop && !self.is(Change::ExitsOnlyWhereARollEnds) {
                break;
            }
        }
        path
    }

    fn move_world(&self, before: State) -> Outcome {
        let state = State {
            blocks: self.fall(before),
            water: self.spread(before),
            ..before
        };
        let pieces_unless = |change| state.heroes | if self.is(change) { 0 } else { state.decoys };
        let mut crushed = state.blocks & pieces_unless(Change::BlocksSpareDecoys);
        if self.is(Change::BlocksSpareWalls) && self.puzzle.climbs > 0 {
            crushed &= !self.walls;
        }
        let is_crushed = crushed != 0 && !self.is(Change::BlocksDoNotCrush);
        let deadly = if self.is(Change::WaterLosesTies) {
            before.water
        } else {
            state.water
        };
        let is_flooded = deadly & pieces_unless(Change::WaterSparesDecoys) != 0;
        if is_crushed || is_flooded {
            Outcome::Lost
        } else {
            Outcome::Next(state)
        }
    }

    fn fall(&self, state: State) -> u32 {
        if self.is(Change::BlocksStand) {
            return state.blocks;
        }
        let fallen = state.blocks << self.cols & ((1 << self.cells.len()) - 1);
        if self.is(Change::BlocksBreakOnThings) {
            return fallen & !(self.walls | self.doors | self.keys | state.water);
        }
        fallen
    }

    fn spread(&self, state: State) -> u32 {
        let is_exit_dry = match self.puzzle.goal {
            Goal::Stop => self.is(Change::WaterStopsAtExits),
            _ => !self.is(Change::WaterEntersExits),
        };
        let mut dry = 0;
        for (cells, is_dry) in [
            (
                self.walls & !state.broken,
                !self.is(Change::WaterEntersWalls),
            ),
            (self.doors, !self.is(Change::WaterEntersDoors)),
            (self.exits, is_exit_dry),
            (self.keys, self.is(Change::WaterStopsAtKeys)),
            (state.blocks, self.is(Change::WaterStopsAtBlocks)),
        ] {
            if is_dry {
                dry |= cells;
            }
        }
        if self.is(Change::WaterEntersOpenDoors) {
            for door in members(self.doors).filter(|&door| !self.is_closed_door(door, state.held)) {
                dry &= !(1 << door);
            }
        }
        let diagonals: &[Step] = if self.is(Change::WaterSpreadsDiagonally) {
            &DIAGONAL
        } else {
            &[]
        };
        let mut water = state.water;
        for from in members(state.water) {
            for to in STRAIGHT
                .iter()
                .chain(diagonals)
                .filter_map(|&step| self.beside(from, step))
            {
                water |= 1 << to & !dry;
            }
        }
        water
    }
}
