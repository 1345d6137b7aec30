//! Builds a draft (a rough board for annealing to improve) for a walker or a knight, by planning
//! its solution through a maze. The *order* is the user's description of the level.
//!
//! The planned route is called the *tour*. It goes from key to key and then to the goal, and each
//! of those *legs* gets a share of the moves. Each key lies in a dead end. Its door stands on the
//! part of the next leg that the hero has not walked before, so the keys must be taken one after
//! another.
//!
//! Water starts somewhere that the tour can outrun, and is then moved up close behind the hero.
//! Blocks start where they will fall on the tour. A draft is only a good guess, which the solver
//! checks later.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use super::Random;
use super::maze::{knights_maze, maze, open_jumps};
use super::resolved::{ResolvedOrder, shortcuts};
use crate::analyze::Mechanic;
use crate::base::budget::{Meter, Metered};
use crate::level::{Board, Cell, Features, Goal, Letter, Level, Motion, Pos};
use crate::rules::{Distances, Move};

/// The features of the levels that this module can draft.
const SUPPORTED: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::CLIMBS,
    Features::JUMPS,
]);

/// The place where the last leg of a tour should end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// In a dead end, which looks better, even if the tour is then a few moves too long or too
    /// short.
    InDeadEnd,
    /// Wherever the number of moves is right, even halfway along a corridor.
    Anywhere,
}

/// Returns whether this module can draft levels for the order.
pub(super) fn supports(order: &ResolvedOrder) -> bool {
    let shape = &order.shape;
    // A tour chooses the start, the exit and the frame itself.
    let has_fixed_parts = shape.start.is_some()
        || shape.exit.is_some()
        || shape.has_unwritten_exits()
        || shape.border;
    let suits_problem = shape.problem.as_ref().is_none_or(|problem| {
        let has_door = |letter| problem.legend.has(Cell::Door(letter));
        // The keys cannot be paired with doors, because a tour may leave one key without a door.
        problem.legend.has(Cell::Wall)
            && !problem.promises.paired_keys
            && problem.letters().all(has_door)
    });
    SUPPORTED.contains(shape.features()) && !has_fixed_parts && suits_problem
}

/// Returns a level that probably takes about this many `moves`. Returns `None` if the tour got
/// stuck, or if `meter` reported that the user has cancelled.
pub(super) fn draft(
    order: &ResolvedOrder,
    moves: usize,
    ending: Ending,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Option<Level> {
    let board = carve_maze(order, moves, random, meter).ok()?;

    // The tour uses no climbs or jumps, so it must be longer by the moves that they will save.
    let mut steps = match shortcuts(order.settings) {
        0 => moves,
        shortcuts => random.random_range(moves..=moves.saturating_mul(2 + shortcuts)),
    };
    if order.settings.goal == Goal::Edge {
        // The step into the gap in the frame, and the step off the map, come after the last leg.
        steps = steps.saturating_sub(2);
    }

    let mut tour = Tour {
        order,
        ending,
        random,
        meter,
        board,
        path: Vec::new(),
        visited: FxHashSet::default(),
        water_source: None,
    };
    tour.plan(steps)?;
    if let Some(source) = tour.water_source {
        tour.place_water(source)?;
    }
    if order.has(Mechanic::Blocks) {
        tour.place_blocks()?;
    }
    order.shape.level(&tour.board)
}

fn carve_maze(
    order: &ResolvedOrder,
    moves: usize,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Metered<Board> {
    let rows = order.shape.rows;
    let cols = order.shape.cols;
    // A frame of walls looks good, if the route needs less than half of the cells inside it. If the
    // goal is to step off the map, the frame is required, or there would be a way out everywhere.
    let is_framed = if order.settings.goal == Goal::Edge {
        rows.min(cols) >= 3
    } else {
        rows.min(cols) >= 7 && moves < (rows - 2) * (cols - 2) / 2
    };
    match order.settings.motion {
        Motion::Knight => knights_maze(rows, cols, random, meter),
        Motion::Walk | Motion::King | Motion::Tilt => {
            maze(rows, cols, usize::from(is_framed), random, meter)
        }
    }
}

/// A maze, and the part of the tour that has been planned so far.
///
/// Its methods return `None` if the tour gets stuck, or if the user cancels.
struct Tour<'a, 'm> {
    order: &'a ResolvedOrder,
    ending: Ending,
    random: &'a mut Random,
    meter: &'a mut Meter<'m>,
    board: Board,
    /// The hero's cell at the start and after each turn.
    path: Vec<Pos>,
    /// The cells of `path`.
    visited: FxHashSet<Pos>,
    /// The place from which the water is assumed to spread while the legs are planned.
    water_source: Option<Pos>,
}

/// What one leg of the tour should be like.
#[derive(Clone, Copy)]
struct Leg {
    /// The number of steps to aim for.
    steps: usize,
    /// The door to put on this leg. It is for the key at the end of the previous leg.
    door: Option<Letter>,
    is_last: bool,
}

impl Tour<'_, '_> {
    /// Plans a tour of about this many `steps`, and places the hero, the keys, the doors and the
    /// goal.
    fn plan(&mut self, steps: usize) -> Option<()> {
        let goal = self.order.settings.goal;
        let legs = if goal == Goal::Keys {
            self.order.keys
        } else {
            self.order.keys + 1
        };
        self.place_hero(steps / legs)?;
        if self.order.has(Mechanic::Water) {
            self.water_source = Some(self.pick_floor(Self::is_dead_end)?);
        }

        for index in 0..legs {
            let is_last = index + 1 == legs;
            let share = steps.saturating_sub(self.turns()) / (legs - index);
            let leg = Leg {
                steps: if is_last {
                    share
                } else {
                    self.random.random_range(share / 2..=share * 3 / 2)
                },
                door: index.checked_sub(1).map(Letter::from_index),
                is_last,
            };
            let end = self.walk(leg)?;

            match goal {
                Goal::Exit | Goal::Stop if is_last => self.board[end] = Cell::Exit,
                Goal::Edge if is_last => {
                    let gap = self.frame_beside(end)?;
                    self.board[gap] = Cell::Floor;
                    self.path.push(gap);
                }
                _ => self.board[end] = Cell::Key(Letter::from_index(index)),
            }
        }
        Some(())
    }

    /// Returns the number of turns that the tour takes so far.
    fn turns(&self) -> usize {
        self.path.len() - 1
    }

    /// Chooses the start. A hero who must leave by the edge starts about one leg away from it.
    fn place_hero(&mut self, leg_steps: usize) -> Option<()> {
        let hero = if self.order.settings.goal == Goal::Edge {
            let near_edge = self.pick_floor(|tour, pos| tour.frame_beside(pos).is_some())?;
            let reach = self.reach(near_edge, |_, steps| steps <= leg_steps)?;
            *reach.order.last()?
        } else if self.order.has(Mechanic::Blocks) {
            // The blocks need some rows above the hero to fall through.
            let top_row = (self.board.rows() - 1) * 2 / 3;
            self.pick_floor(|_, pos| pos.row() >= top_row)?
        } else {
            self.pick_floor(|_, _| true)?
        };

        self.board[hero] = Cell::Hero;
        self.path.push(hero);
        self.visited.insert(hero);
        Some(())
    }

    /// Adds a leg that stays ahead of the water, and puts its door on it. Returns where it ends.
    fn walk(&mut self, leg: Leg) -> Option<Pos> {
        let turn = self.turns();
        let flood = self.water_source.and_then(|source| self.flood(source));
        let is_dry = |pos: Pos, steps| {
            let wet_after = flood.as_ref().and_then(|flood| flood.steps(pos));
            wet_after.is_none_or(|wet_after| wet_after > turn + steps)
        };
        let reach = self.reach(self.path[turn], is_dry)?;

        let new_steps = self.count_new_steps(&reach);
        let end = self.best_end(leg, &reach, &new_steps)?;
        self.meter.work(reach.order.len()).ok()?;

        // The first cell is where the previous leg ended.
        let cells = reach.path_to(end).split_off(1);
        if let Some(letter) = leg.door {
            let first_new = cells.len() - new_steps[self.board.index_of(end)];
            self.place_door(letter, &cells[first_new..cells.len() - 1])?;
        }
        self.visited.extend(&cells);
        self.path.extend(cells);
        Some(end)
    }

    /// Counts, for each cell, how many of the last steps on the way there are onto unvisited cells.
    fn count_new_steps(&self, reach: &Distances) -> Vec<usize> {
        let mut new_steps = vec![0; self.board.area()];
        for &pos in &reach.order {
            if self.visited.contains(&pos) {
                continue;
            }
            let before = match reach.before(pos) {
                Some(previous) => new_steps[self.board.index_of(previous)],
                None => 0,
            };
            new_steps[self.board.index_of(pos)] = before + 1;
        }
        new_steps
    }

    /// Chooses the end of a leg: a new cell at about the right distance, and if possible a dead
    /// end.
    fn best_end(&self, leg: Leg, reach: &Distances, new_steps: &[usize]) -> Option<Pos> {
        let steps_to = |pos| reach.steps(pos).unwrap_or(0);
        let must_touch_frame = leg.is_last && self.order.settings.goal == Goal::Edge;

        let is_allowed = |&pos: &Pos| {
            let new_steps = new_steps[self.board.index_of(pos)];
            let is_new_enough = match leg.door {
                // The door and the end need a new cell each. And the hero must first go back over
                // old cells, or else the key was on the way anyhow.
                Some(_) => new_steps >= 2 && new_steps < steps_to(pos),
                None => new_steps > 0,
            };
            is_new_enough && (!must_touch_frame || self.frame_beside(pos).is_some())
        };

        // Each step too many or too few costs 2, so a cost of 1 only breaks ties. The higher
        // cost makes a dead end worth missing the distance by about a quarter of the leg.
        let may_end_anywhere = must_touch_frame || (leg.is_last && self.ending == Ending::Anywhere);
        let open_end_cost = if may_end_anywhere {
            1
        } else {
            3 + leg.steps / 2
        };
        let cost = |&pos: &Pos| {
            let length_cost = 2 * steps_to(pos).abs_diff(leg.steps);
            if self.is_dead_end(pos) {
                length_cost
            } else {
                length_cost + open_end_cost
            }
        };

        let cells = reach.order.iter().copied();
        cells.filter(is_allowed).min_by_key(cost)
    }

    /// Puts a door on one of these `cells`, where it looks right.
    fn place_door(&mut self, letter: Letter, cells: &[Pos]) -> Option<()> {
        let mut corridors = cells.to_vec();
        corridors.retain(|&pos| self.is_corridor(pos));
        let &door = corridors.choose(self.random)?;
        self.board[door] = Cell::Door(letter);
        Some(())
    }

    /// Places the water at `source`, or nearer to the tour if the hero has time to spare.
    fn place_water(&mut self, source: Pos) -> Option<()> {
        let flood = self.flood(source)?;
        let place = match self.nearer_source(&flood) {
            Some(nearer) if !self.visited.contains(&nearer) => nearer,
            _ => source,
        };
        self.board[place] = Cell::Water;
        Some(())
    }

    /// Finds the cell of the tour at which the hero's lead over the water is smallest. Then follows
    /// the water towards that cell, until only the wanted slack is left.
    fn nearer_source(&mut self, flood: &Distances) -> Option<Pos> {
        let lead_at = |(turn, &pos): (usize, &Pos)| {
            let lead = flood.steps(pos)?.saturating_sub(turn);
            Some((lead, pos))
        };
        let (lead, tightest) = self.path.iter().enumerate().filter_map(lead_at).min()?;

        // These numbers are the wanted slack plus 2. The hero must reach a cell one turn before the
        // water does, and the source moves one cell farther than `spare`.
        let wanted_leads = match &self.order.slack {
            Some(slack) => slack.start().saturating_add(2)..=slack.end().saturating_add(2),
            // The blocks will delay the hero.
            None if self.order.has(Mechanic::Blocks) => 2..=8,
            None => 2..=4,
        };
        let spare = lead.checked_sub(self.random.random_range(wanted_leads))?;
        flood.path_to(tightest).get(spare + 1).copied()
    }

    /// Starts blocks where they will come down on the tour, or just ahead of the hero.
    fn place_blocks(&mut self) -> Option<()> {
        let max_blocks = *self.order.shape.count(Cell::Block)?.end();

        // A block falls one row in each turn, so none is left after as many turns as there are
        // rows.
        let mut starts = Vec::new();
        for turn in 1..self.path.len().min(self.board.rows()) {
            let hero = self.path[turn];
            // A block that starts `height` rows above this cell reaches it in turn `height`. That
            // is from one turn before the hero arrives until two turns after.
            for height in turn - 1..turn + 3 {
                if let Some(row) = hero.row().checked_sub(height) {
                    starts.push(Pos::new(row, hero.col()));
                }
            }
        }
        starts.retain(|&pos| self.board[pos] == Cell::Floor);

        let count = self.random.random_range(1..=max_blocks);
        for &pos in starts.sample(self.random, count) {
            self.board[pos] = Cell::Block;
        }
        if starts.is_empty() { None } else { Some(()) }
    }

    /// Picks a random floor cell for which `suits` is true.
    fn pick_floor(&mut self, suits: impl Fn(&Self, Pos) -> bool) -> Option<Pos> {
        let floor = self.board.places_of(Cell::Floor);
        let places: Vec<_> = floor.filter(|&pos| suits(self, pos)).collect();
        self.meter.work(self.board.area()).ok()?;
        places.choose(self.random).copied()
    }

    /// Searches the maze from `start` with the hero's moves. `may_enter` is given a cell and the
    /// number of steps to it.
    fn reach(&mut self, start: Pos, may_enter: impl Fn(Pos, usize) -> bool) -> Option<Distances> {
        let is_open = |pos, steps| self.board[pos] != Cell::Wall && may_enter(pos, steps);
        let moves = Move::all_for(self.order.settings.motion);
        Distances::metered(&self.board, [start], moves, is_open, self.meter).ok()
    }

    /// Works out the turn in which water from `source` reaches each cell.
    fn flood(&mut self, source: Pos) -> Option<Distances> {
        let can_get_wet = |pos, _| match self.board[pos] {
            Cell::Exit => self.order.settings.goal == Goal::Stop,
            Cell::Wall | Cell::Door(_) => false,
            _ => true,
        };
        Distances::metered(
            &self.board,
            [source],
            &Move::STRAIGHT,
            can_get_wet,
            self.meter,
        )
        .ok()
    }

    /// Returns whether the cells above, below, left and right of `pos` are on the map and not
    /// walls.
    fn open_sides(&self, pos: Pos) -> [bool; 4] {
        pos.neighbours()
            .map(|side| self.board.contains(side) && self.board[side] != Cell::Wall)
    }

    fn is_dead_end(&self, pos: Pos) -> bool {
        let ways_out = match self.order.settings.motion {
            Motion::Knight => open_jumps(&self.board, pos),
            Motion::Walk | Motion::King | Motion::Tilt => {
                let sides = self.open_sides(pos).into_iter();
                sides.filter(|&is_open| is_open).count()
            }
        };
        ways_out == 1
    }

    /// Returns whether `pos` is in a straight corridor. For a knight, any cell counts as one.
    fn is_corridor(&self, pos: Pos) -> bool {
        const VERTICAL: [bool; 4] = [true, true, false, false];
        const HORIZONTAL: [bool; 4] = [false, false, true, true];
        match self.order.settings.motion {
            Motion::Knight => true,
            Motion::Walk | Motion::King | Motion::Tilt => {
                matches!(self.open_sides(pos), VERTICAL | HORIZONTAL)
            }
        }
    }

    /// Returns a neighbour of `pos` from which one more step in the same direction leaves the map.
    fn frame_beside(&self, pos: Pos) -> Option<Pos> {
        for step in Move::STRAIGHT {
            let neighbour = step.step_from(pos);
            if self.board.contains(neighbour) && !self.board.contains(step.step_from(neighbour)) {
                return Some(neighbour);
            }
        }
        None
    }
}
