//! Drafts a level for a walker or a knight by planning its solution through a maze.
//!
//! The hero goes from key to key and then to the goal, each leg about as long as the moves allow.
//! Each key lies in a dead end, and its door on the new part of the next leg, so the order is
//! forced. Water starts wherever the tour can outrun it, and is then brought up close. A draft is
//! only a good guess: the solver checks it.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use super::Random;
use super::maze::{knights_maze, maze, open_jumps};
use super::resolved::{ResolvedOrder, shortcuts};
use crate::analyze::Mechanic;
use crate::base::budget::Meter;
use crate::level::{Board, Cell, Features, Goal, Letter, Level, Motion, Pos};
use crate::rules::{Distances, Move};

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

struct Tour<'a, 'm> {
    meter: &'a mut Meter<'m>,
    order: &'a ResolvedOrder,
    random: &'a mut Random,
    board: Board,
    /// The hero's cell after each turn, from the start.
    route: Vec<Pos>,
    visited: FxHashSet<Pos>,
    source: Option<Pos>,
    neat: bool,
}

pub(super) fn supports(order: &ResolvedOrder) -> bool {
    let shape = &order.shape;
    // It places the hero and the exit itself, among walls.
    let is_free =
        shape.start.or(shape.exit).is_none() && !shape.has_unwritten_exits() && !shape.border;
    let is_spelled = shape.problem.as_ref().is_none_or(|problem| {
        // The first key of a tour has no door.
        problem.legend.has(Cell::Wall)
            && !problem.promises.paired_keys
            && problem
                .letters()
                .all(|it| problem.legend.has(Cell::Door(it)))
    });
    SUPPORTED.contains(shape.features()) && is_free && is_spelled
}

/// A level that may well take about `moves` moves. `None` if the tour got stuck or the meter
/// stopped it. A `neat` one would rather be some moves off than end halfway along a corridor.
pub(super) fn draft(
    order: &ResolvedOrder,
    moves: usize,
    neat: bool,
    random: &mut Random,
    meter: &mut Meter<'_>,
) -> Option<Level> {
    let (rows, cols, goal) = (order.shape.rows, order.shape.cols, order.settings.goal);
    let framed = match goal {
        Goal::Edge => rows.min(cols) >= 3,
        _ => rows.min(cols) >= 7 && moves < (rows - 2) * (cols - 2) / 2,
    };
    let board = match order.settings.motion {
        Motion::Knight => knights_maze((rows, cols), random, meter),
        Motion::Walk | Motion::King | Motion::Tilt => {
            maze((rows, cols), usize::from(framed), random, meter)
        }
    };
    let board = board.ok()?;
    // The tour takes no shortcuts, so it must be longer by what they will save.
    let moves = match shortcuts(order.settings) {
        0 => moves,
        shortcuts => random.random_range(moves..=moves.saturating_mul(2 + shortcuts)),
    };
    let visited = FxHashSet::default();
    let mut tour = Tour {
        meter,
        order,
        random,
        board,
        route: Vec::new(),
        visited,
        source: None,
        neat,
    };

    // The gap in the frame and the step beyond it come after the tour.
    let moves = if goal == Goal::Edge {
        moves.saturating_sub(2)
    } else {
        moves
    };
    let legs = order.keys + usize::from(goal != Goal::Keys);
    tour.start(moves / legs)?;
    for leg in 0..legs {
        let share = moves.saturating_sub(tour.route.len() - 1) / (legs - leg);
        let is_last = leg + 1 == legs;
        let wanted = if is_last {
            share
        } else {
            tour.random.random_range(share / 2..=share * 3 / 2)
        };
        let end = tour.walk(wanted, leg.checked_sub(1).map(Letter::from_index), is_last)?;
        match goal {
            Goal::Exit | Goal::Stop if is_last => tour.board[end] = Cell::Exit,
            Goal::Edge if is_last => {
                let gap = tour.gap_beside(end)?;
                tour.board[gap] = Cell::Floor;
                tour.route.push(gap);
            }
            _ => tour.board[end] = Cell::Key(Letter::from_index(leg)),
        }
    }
    tour.bring_water_close()?;
    if order.has(Mechanic::Blocks) {
        tour.drop_blocks()?;
    }
    order.shape.level(&tour.board)
}

impl Tour<'_, '_> {
    fn pick(&mut self, suits: impl Fn(&Self, Pos) -> bool) -> Option<Pos> {
        let is_free = |&at: &Pos| self.board[at] == Cell::Floor && suits(self, at);
        let places: Vec<_> = self.board.places().filter(is_free).collect();
        self.meter.work(self.board.area()).ok()?;
        places.choose(self.random).copied()
    }

    /// Searches the maze from `start`. `admits` is asked about a cell and the steps to it.
    fn reach(&mut self, start: Pos, admits: impl Fn(Pos, usize) -> bool) -> Option<Distances> {
        let admits = |at, steps| self.board[at] != Cell::Wall && admits(at, steps);
        let moves = Move::all_for(self.order.settings.motion);
        Distances::metered(&self.board, [start], moves, admits, self.meter).ok()
    }

    /// For up, down, left and right, whether the cell there is on the map and no wall.
    fn ways_out(&self, at: Pos) -> [bool; 4] {
        at.neighbours()
            .map(|to| self.board.contains(to) && self.board[to] != Cell::Wall)
    }

    fn is_dead_end(&self, at: Pos) -> bool {
        match self.order.settings.motion {
            Motion::Knight => open_jumps(&self.board, at) == 1,
            Motion::Walk | Motion::King | Motion::Tilt => {
                self.ways_out(at).iter().filter(|&&open| open).count() == 1
            }
        }
    }

    /// Whether a door would look right at `at`.
    fn is_corridor(&self, at: Pos) -> bool {
        match self.order.settings.motion {
            Motion::Knight => true,
            Motion::Walk | Motion::King | Motion::Tilt => {
                matches!(
                    self.ways_out(at),
                    [true, true, false, false] | [false, false, true, true]
                )
            }
        }
    }

    /// The cell of the frame next to `at`, if there is one.
    fn gap_beside(&self, at: Pos) -> Option<Pos> {
        Move::STRAIGHT.into_iter().find_map(|step| {
            let gap = step.step_from(at);
            (self.board.contains(gap) && !self.board.contains(step.step_from(gap))).then_some(gap)
        })
    }

    /// Places the hero and the water. To leave by the edge, the hero starts a `leg` or so from it.
    fn start(&mut self, leg: usize) -> Option<()> {
        let hero = if self.order.settings.goal == Goal::Edge {
            let rim = self.pick(|tour, at| tour.gap_beside(at).is_some())?;
            *self.reach(rim, |_, steps| steps <= leg)?.order.last()?
        } else {
            // Blocks need some rows to fall through.
            let top = if self.order.has(Mechanic::Blocks) {
                (self.board.rows() - 1) * 2 / 3
            } else {
                0
            };
            self.pick(|_, at| at.row() >= top)?
        };
        self.board[hero] = Cell::Hero;
        self.route.push(hero);
        self.visited.insert(hero);
        if self.order.has(Mechanic::Water) {
            self.source = Some(self.pick(Self::is_dead_end)?);
        }
        Some(())
    }

    /// When the water gets to each cell.
    fn flood(&mut self, source: Pos) -> Option<Distances> {
        let admits = |at, _| match self.board[at] {
            Cell::Exit => self.order.settings.goal == Goal::Stop,
            cell => !matches!(cell, Cell::Wall | Cell::Door(_)),
        };
        Distances::metered(&self.board, [source], &Move::STRAIGHT, admits, self.meter).ok()
    }

    /// Goes on by about `wanted` steps to a new cell, through a new `door`, and returns that cell.
    fn walk(&mut self, wanted: usize, door: Option<Letter>, is_last: bool) -> Option<Pos> {
        let (now, flood) = (
            self.route.len() - 1,
            self.source.and_then(|at| self.flood(at)),
        );
        let wet_after = |at: Pos| flood.as_ref()?.steps(at);
        let is_dry = |at: Pos, steps| wet_after(at).is_none_or(|wet| wet > now + steps);
        let reach = self.reach(self.route[now], is_dry)?;

        // For each cell, how many steps at the end of the way to it are on new ground.
        let (mut new_steps, index) = (vec![0; self.board.area()], |at| self.board.index_of(at));
        for &at in reach.order.iter().filter(|at| !self.visited.contains(at)) {
            new_steps[index(at)] = reach
                .before(at)
                .map_or(0, |before| new_steps[index(before)])
                + 1;
        }
        let (steps, new_steps) = (|at| reach.steps(at).unwrap_or(0), |at| new_steps[index(at)]);
        let needs_gap = is_last && self.order.settings.goal == Goal::Edge;
        let suits = |&at: &Pos| match door {
            // Unless the hero has to turn back, the key was on the way anyhow.
            Some(_) => (2..steps(at)).contains(&new_steps(at)),
            None => new_steps(at) > 0,
        } && (!needs_gap || self.gap_beside(at).is_some());
        let misfit = |&at: &Pos| {
            let open_end = if is_last && (needs_gap || !self.neat) {
                1
            } else {
                3 + wanted / 2
            };
            2 * steps(at).abs_diff(wanted) + if self.is_dead_end(at) { 0 } else { open_end }
        };
        let end = reach
            .order
            .iter()
            .copied()
            .filter(suits)
            .min_by_key(misfit)?;
        self.meter.work(reach.order.len()).ok()?;

        let path = reach.path_to(end).split_off(1);
        if let Some(letter) = door {
            let is_corridor = |&&at: &&Pos| self.is_corridor(at);
            let new = &path[path.len() - new_steps(end)..path.len() - 1];
            let &&at = new
                .iter()
                .filter(is_corridor)
                .collect::<Vec<_>>()
                .choose(self.random)?;
            self.board[at] = Cell::Door(letter);
        }
        self.visited.extend(&path);
        self.route.extend(path);
        Some(end)
    }

    /// Moves the source towards the place where the hero has the least time to spare.
    fn bring_water_close(&mut self) -> Option<()> {
        let Some(source) = self.source else {
            return Some(());
        };
        let flood = self.flood(source)?;
        let lead = |(turn, &at): (usize, &Pos)| Some((flood.steps(at)?.saturating_sub(turn), at));
        let tightest = self.route.iter().enumerate().filter_map(lead).min();
        // Blocks will hold the hero up.
        let most_lead = if self.order.has(Mechanic::Blocks) {
            8
        } else {
            4
        };
        let leads = match &self.order.slack {
            Some(slack) => slack.start().saturating_add(2)..=slack.end().saturating_add(2),
            None => 2..=most_lead,
        };
        let closer = tightest.and_then(|(lead, at)| {
            let steps = lead.checked_sub(self.random.random_range(leads))?;
            flood.path_to(at).get(steps + 1).copied()
        });
        let source = closer
            .filter(|at| !self.visited.contains(at))
            .unwrap_or(source);
        self.board[source] = Cell::Water;
        Some(())
    }

    /// Starts blocks where they would come down on the tour, or just ahead of it.
    fn drop_blocks(&mut self) -> Option<()> {
        let most = *self.order.shape.count(Cell::Block)?.end();
        let mut starts = Vec::new();
        for (turn, &at) in self
            .route
            .iter()
            .enumerate()
            .take(self.board.rows())
            .skip(1)
        {
            let above = |rows: usize| Some(Pos::new(at.row().checked_sub(rows)?, at.col()));
            starts.extend((turn - 1..turn + 3).filter_map(above));
        }
        starts.retain(|&at| self.board[at] == Cell::Floor);
        let count = self.random.random_range(1..=most);
        for &at in starts.sample(self.random, count) {
            self.board[at] = Cell::Block;
        }
        (!starts.is_empty()).then_some(())
    }
}
