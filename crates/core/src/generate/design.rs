//! Designs a level of rooms for a hero who walks.
//!
//! A *draft* is a random [floor plan](FloorPlan) with the objects placed on it. The designer builds
//! many drafts, picks the best, and anneals its doorways and objects. It repeats this on several
//! plans, and keeps the best level.
//!
//! Its cost function has the [cost](super::cost) of missing the order (the user's description of
//! the level), and also terms that make a level worth playing. It prefers a level with loops, with
//! water close behind the hero, with no area far from the route, with a key that is best fetched
//! before a nearer one, and with blocks that cost moves.
//!
//! Costs are written in terms of [`MOVE`], which is the cost of being one move too long or too
//! short. The weights and the fractions in this file are heuristics.

use std::ops::RangeInclusive;

use super::Random;
use super::annealer::BOARDS_PER_CHECK;
use super::cost::{self, Cost, MOVE, distance_to};
use super::floor_plan::{FloorPlan, Style};
use super::resolved::ResolvedOrder;
use super::rng::accepted_rise;
use super::search::Found;
use crate::analyze::{Mechanic, Probe};
use crate::base::budget::{Metered, Shortage};
use crate::level::{Board, Cell, Goal, KeySet, Level, Pos};
use crate::rules::{Distances, Game, Move};

/// A change that raises the cost by 1.12 times [`MOVE`] is kept half of the time. A temperature is
/// 100 times that rise.
const TEMPERATURE: usize = 112 * MOVE;
/// After this many floor plans, any level that meets the order ends the work, whatever its cost.
const USUAL_PLANS: usize = 10;
/// The number of floor plans that are annealed before the designer gives up.
const MAX_PLANS: usize = 3 * USUAL_PLANS;
/// The most drafts that are built in order to pick one plan for annealing.
const DRAFTS_PER_PLAN: usize = 120;
/// About one draft is built for every this many boards that annealing may try on the plan.
const BOARDS_PER_DRAFT: usize = 8;
/// The most boards that are tried on one floor plan, for each cell of the map.
const BOARDS_PER_CELL: usize = 5;
/// The most boards that are tried on one floor plan, however large the map is.
const MAX_BOARDS_PER_PLAN: usize = 4000;
/// The most attempts at a change in one step of annealing.
const CHANGE_ATTEMPTS: usize = 16;
/// A level of this cost is good enough to stop after one plan. After two plans, twice this cost is
/// good enough, and so on.
const GOOD_ENOUGH: usize = 3 * MOVE;

/// The order's own cost weighs this many times as much as the designer's preferences.
const ORDER_WEIGHT: usize = 5;
/// The cost of being one move off, if the user gave no range of moves.
const UNREQUESTED_MOVE: usize = MOVE / 2;
/// A level should have one loop for every this many rooms.
const ROOMS_PER_LOOP: usize = 4;
/// The cost of each loop that is missing.
const MISSING_LOOP: usize = 2 * MOVE;
/// The cost of each open cell that is far from the route.
const FAR_CELL: usize = 1;
/// The cost of each turn by which the hero's lead over the water is outside the wanted range.
const WRONG_LEAD: usize = 3 * MOVE;
/// The lead over the water that we prefer, unless the order asks for some slack.
const USUAL_LEAD: RangeInclusive<usize> = 2..=4;
/// The error in the lead is counted only up to this number of turns.
const MAX_LEAD_ERROR: usize = 16;
/// The cost of each move that the blocks should add to the route and do not.
const MISSING_DELAY: usize = 3 * MOVE;

/// The state of the design of one level.
pub(super) struct Designer<'a, 'p> {
    order: &'a ResolvedOrder,
    /// The range of moves that this level aims for. It is a part of `order.moves`, the range that
    /// every level of the batch must be in.
    band: &'a RangeInclusive<usize>,
    /// The access to the solver, which also reports when the user cancels.
    probe: &'a mut Probe<'p>,
    random: &'a mut Random,
    boards_tried: usize,
    /// The cheapest level so far that meets the order.
    best: Option<Found>,
}

/// The designer's cost for a board.
#[derive(Clone, Copy)]
struct Rating {
    cost: usize,
    meets_order: bool,
}

impl Rating {
    const UNSOLVABLE: Self = Self::rejected(Cost::UNSOLVABLE.total);

    const fn rejected(cost: usize) -> Self {
        Self {
            cost,
            meets_order: false,
        }
    }
}

impl<'a, 'p> Designer<'a, 'p> {
    pub(super) fn new(
        order: &'a ResolvedOrder,
        band: &'a RangeInclusive<usize>,
        probe: &'a mut Probe<'p>,
        random: &'a mut Random,
    ) -> Self {
        Self {
            order,
            band,
            probe,
            random,
            boards_tried: 0,
            best: None,
        }
    }

    pub(super) fn boards_tried(&self) -> usize {
        self.boards_tried
    }

    /// Returns the best level that meets the order, if one is found within `effort` boards.
    pub(super) fn design(&mut self, effort: usize) -> Metered<Option<Level>> {
        let boards_per_plan = (BOARDS_PER_CELL * self.order.shape.area())
            .min(MAX_BOARDS_PER_PLAN)
            .min(effort / USUAL_PLANS);

        for plans_tried in 1..=MAX_PLANS {
            self.boards_tried += self.anneal_new_plan(boards_per_plan)?;

            let cost_to_stop_at = if plans_tried < USUAL_PLANS {
                GOOD_ENOUGH * plans_tried
            } else {
                // From here on, any level that meets the order will do.
                usize::MAX
            };
            let can_afford_another = self.boards_tried + boards_per_plan <= effort;
            if self.has_level_within(cost_to_stop_at) || !can_afford_another {
                break;
            }
        }
        Ok(self.best.take().map(|best| best.level))
    }

    fn has_level_within(&self, cost: usize) -> bool {
        self.best.as_ref().is_some_and(|best| best.cost <= cost)
    }

    /// Tries to beat the best level so far on a new floor plan.
    ///
    /// Returns the number of boards that annealing tried, which does not include the drafts. If no
    /// draft is usable, the failure counts as one board.
    fn anneal_new_plan(&mut self, max_boards: usize) -> Metered<usize> {
        let drafts = DRAFTS_PER_PLAN.min(max_boards / BOARDS_PER_DRAFT + 1);
        let Some((plan, mut board)) = self.best_draft(drafts)? else {
            return Ok(1);
        };

        let mut current_cost = usize::MAX;
        let mut tried = 0;
        while tried < max_boards {
            // At first only a perfect level ends the work on this plan. The cost that is low enough
            // to stop then rises evenly towards `GOOD_ENOUGH`.
            let cost_to_stop_at = GOOD_ENOUGH * tried / max_boards;
            if self.has_level_within(cost_to_stop_at) {
                break;
            }
            tried += 1;
            // The remainder is 1, so that the first board is checked too.
            if tried % BOARDS_PER_CHECK == 1 {
                self.probe.check_cancelled()?;
            }

            let next = self.varied(&plan, &board);
            let rise = accepted_rise(TEMPERATURE, self.random);
            let max_cost_to_keep = current_cost.saturating_add(rise);
            let Some(level) = self.order.shape.level(&next) else {
                continue;
            };
            let Rating { cost, meets_order } = self.rate(&plan, &next, &level, max_cost_to_keep)?;
            if cost > max_cost_to_keep {
                continue;
            }

            board = next;
            current_cost = cost;
            if meets_order && !self.has_level_within(cost) {
                self.best = Some(Found { level, cost });
            }
        }
        Ok(tried)
    }

    /// Returns a copy of `board` with one small change.
    fn varied(&mut self, plan: &FloorPlan, board: &Board) -> Board {
        let mut next = board.clone();
        for _ in 0..CHANGE_ATTEMPTS {
            if plan.vary(&mut next, self.random).is_some() {
                break;
            }
        }
        next
    }

    /// Builds this many drafts, and returns the cheapest.
    fn best_draft(&mut self, drafts: usize) -> Metered<Option<(FloorPlan, Board)>> {
        let mut best = None;
        let mut best_cost = usize::MAX;
        for _ in 0..drafts {
            self.probe.check_cancelled()?;
            let Some((plan, board)) = self.furnish_new_plan() else {
                continue;
            };
            let Some(level) = self.order.shape.level(&board) else {
                continue;
            };
            let cost = self.rate(&plan, &board, &level, best_cost)?.cost;
            if cost < best_cost {
                best = Some((plan, board));
                best_cost = cost;
            }
        }
        Ok(best)
    }

    /// Returns a random floor plan, and a board with one of each object that the order requires.
    /// Every door on it is in the hero's way.
    fn furnish_new_plan(&mut self) -> Option<(FloorPlan, Board)> {
        let shape = &self.order.shape;
        let style = style_for(self.order);
        let (plan, mut board) = FloorPlan::new(shape.rows, shape.cols, style, self.random);

        let mut door_letters = Vec::new();
        let mut objects = Vec::new();
        for quota in shape.quotas.iter().filter(|quota| quota.min() > 0) {
            match quota.cell {
                Cell::Door(letter) => door_letters.push(letter),
                cell => objects.push(cell),
            }
        }

        // A key that has a door is placed together with that door, and the water comes last.
        for &cell in &objects {
            match cell {
                Cell::Key(letter) if door_letters.contains(&letter) => {}
                Cell::Water => {}
                _ => plan.add(&mut board, cell, self.random)?,
            }
        }
        plan.add_keys_and_doors(&mut board, &door_letters, self.random)?;
        if objects.contains(&Cell::Water) {
            plan.add(&mut board, Cell::Water, self.random)?;
        }
        Some((plan, board))
    }

    /// Rates a board. If the board costs more than `max_cost`, this may stop early and return some
    /// other cost above `max_cost`. A board that needs too much memory to solve counts as
    /// unsolvable.
    fn rate(
        &mut self,
        plan: &FloorPlan,
        board: &Board,
        level: &Level,
        max_cost: usize,
    ) -> Metered<Rating> {
        match self.sum_costs(plan, board, level, max_cost) {
            Err(Shortage::Memory) => Ok(Rating::UNSOLVABLE),
            result => result,
        }
    }

    /// Solves the board, and then adds up the terms of the cost. The quick terms come first,
    /// because most boards exceed `max_cost` and the remaining terms are then skipped.
    fn sum_costs(
        &mut self,
        plan: &FloorPlan,
        board: &Board,
        level: &Level,
        max_cost: usize,
    ) -> Metered<Rating> {
        let order = self.order;
        let Some(route) = self.probe.route(level)? else {
            return Ok(Rating::UNSOLVABLE);
        };
        let moves = route.len();
        let path = path_of(board, &route);

        let moves_off = distance_to(self.band, moves);
        let cost_per_move = if order.has_requested_moves {
            MOVE
        } else {
            UNREQUESTED_MOVE
        };
        let mut cost = moves_off.saturating_mul(cost_per_move);
        let wanted_loops = plan.rooms / ROOMS_PER_LOOP;
        cost += MISSING_LOOP * wanted_loops.saturating_sub(plan.loops(board));

        // Water close behind the hero makes dead ends, so it is not preferred if they are
        // forbidden.
        if cost <= max_cost && order.has(Mechanic::Water) && !order.forbids_dead_ends {
            let wanted = order.slack.clone().unwrap_or(USUAL_LEAD);
            let turns_off = distance_to(&wanted, lead_over_water(level, &path));
            cost += WRONG_LEAD * turns_off.min(MAX_LEAD_ERROR);
        }
        if cost <= max_cost {
            cost += FAR_CELL * cells_far_from_path(board, &path);
        }
        if cost <= max_cost && order.keys > 1 {
            cost += key_choice(board, &path, Move::all_for(order.settings.motion)).cost();
        }
        if cost > max_cost {
            return Ok(Rating::rejected(cost));
        }

        // The order's term for the number of moves is left out, because `moves_off` has covered it.
        let max_order_cost = (max_cost - cost) / ORDER_WEIGHT;
        let order_cost =
            cost::without_length_term(self.probe, order, level, moves, max_order_cost)?;
        cost = cost.saturating_add(order_cost.total.saturating_mul(ORDER_WEIGHT));
        if cost <= max_cost && order.has(Mechanic::Blocks) {
            cost = cost.saturating_add(MISSING_DELAY * self.missing_delay(level, moves)?);
        }

        Ok(Rating {
            cost,
            meets_order: order_cost.total == 0 && self.accepts_moves(moves),
        })
    }

    /// Returns how many more moves the blocks should add to a level that takes this many `moves`.
    fn missing_delay(&mut self, level: &Level, moves: usize) -> Metered<usize> {
        // The blocks are gone after as many turns as there are rows, so they cannot add more moves
        // than that. We want two thirds of that bound, but at most half of the route.
        let wanted = (level.rows() * 2 / 3).min(moves / 2);
        let without_blocks = self.probe.moves_without(level, Mechanic::Blocks)?;
        let delay = moves.saturating_sub(without_blocks.unwrap_or(0));
        Ok(wanted.saturating_sub(delay))
    }

    /// Returns whether a level may take this many `moves`.
    ///
    /// If the user gave a range of moves, the level must be in `band`. Otherwise `band` is only an
    /// estimate, which the level may miss by half of its own moves. It must still be in
    /// `order.moves`, which then has only the proven bounds on the moves of such a level.
    fn accepts_moves(&self, moves: usize) -> bool {
        let moves_off = distance_to(self.band, moves);
        if self.order.has_requested_moves {
            moves_off == 0
        } else {
            moves_off <= moves / 2 && self.order.moves.contains(&moves)
        }
    }
}

fn style_for(order: &ResolvedOrder) -> Style {
    /// With blocks, one room may cover the map's area divided by this.
    const ROOMS_WITH_BLOCKS: usize = 5;
    /// Without blocks, the limit on the cells of a room is kept between these two numbers.
    const SMALL_ROOM_CELLS: usize = 6;
    const LARGE_ROOM_CELLS: usize = 40;

    let shape = &order.shape;
    let has_blocks = order.has(Mechanic::Blocks);
    let max_room_cells = if order.is_open_ground() {
        // This is so large that the map is never divided.
        2 * shape.area()
    } else if has_blocks {
        shape.area() / ROOMS_WITH_BLOCKS
    } else {
        // We aim for two rooms for each key, and for at least eight rooms.
        let rooms = (2 * order.keys).max(8);
        (shape.area() / rooms).clamp(SMALL_ROOM_CELLS, LARGE_ROOM_CELLS)
    };

    // On a small map, a frame would take up too many of the cells.
    let has_space_for_frame = shape.rows.min(shape.cols) > 8;
    let leaves_by_edge = order.settings.goal == Goal::Edge;
    Style {
        max_room_cells,
        is_framed: leaves_by_edge || (has_space_for_frame && !order.is_open_ground()),
        has_gaps_in_frame: leaves_by_edge,
        has_blocks,
    }
}

/// Returns the hero's cell at the start and after each move, as long as it is on the map.
fn path_of(board: &Board, route: &[Move]) -> Vec<Pos> {
    let mut pos = board.place_of(Cell::Hero);
    let mut path = Vec::with_capacity(route.len() + 1);
    path.push(pos);
    for step in route {
        pos = step.step_from(pos);
        if board.contains(pos) {
            path.push(pos);
        }
    }
    path
}

/// Returns how many turns later the hero could follow this `path` and still stay ahead of the
/// water.
fn lead_over_water(level: &Level, path: &[Pos]) -> usize {
    let game = Game::new(level);
    let mut lead = usize::MAX;
    for (turn, &pos) in path.iter().enumerate() {
        if let Some(wet_after) = game.rules().world.wet_after(pos) {
            lead = lead.min((wet_after as usize).saturating_sub(turn + 1));
        }
    }
    lead
}

/// Counts the open cells that are far from the hero's `path`. A tenth of the open cells may be far
/// without being counted.
fn cells_far_from_path(board: &Board, path: &[Pos]) -> usize {
    let mut starts = path.to_vec();
    starts.sort_unstable();
    starts.dedup();

    // A cell is near if it is within a fifth of the map's average side, or within three steps.
    let max_steps = (board.area().isqrt() / 5).max(3);
    let is_near = |pos, steps| steps <= max_steps && board[pos] != Cell::Wall;
    let near = Distances::new(board, starts, &Move::STRAIGHT, is_near);

    let open = board.area() - board.places_of(Cell::Wall).count();
    (open - open / 10).saturating_sub(near.order.len())
}

/// The most interesting decision about keys that a route involves. The best comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum KeyChoice {
    /// The hero leaves a key that is within reach for later, and fetches a farther one first.
    FartherFirst,
    /// Several keys are within reach at some point, but the hero always takes the nearest.
    NearestFirst,
    /// There is never more than one key within reach.
    Forced,
}

impl KeyChoice {
    fn cost(self) -> usize {
        match self {
            Self::FartherFirst => 0,
            Self::NearestFirst => 3 * MOVE,
            Self::Forced => 6 * MOVE,
        }
    }
}

/// Follows the hero's `path` from key to key, and looks at the other keys that it could reach.
fn key_choice(board: &Board, path: &[Pos], moves: &[Move]) -> KeyChoice {
    let mut best = KeyChoice::Forced;
    let mut held = KeySet::default();
    let mut leg_start = path[0];

    for &key in path {
        let Cell::Key(letter) = board[key] else {
            continue;
        };
        if held.contains(letter) {
            continue;
        }

        let is_open = |pos, _| match board[pos] {
            Cell::Door(door) => held.contains(door),
            cell => cell != Cell::Wall,
        };
        let is_new_key = |pos| matches!(board[pos], Cell::Key(other) if !held.contains(other));
        let reach = Distances::new(board, [leg_start], moves, is_open);
        let mut nearest_first = reach.order.iter().copied();
        if let Some(other_key) = nearest_first.find(|&pos| pos != key && is_new_key(pos)) {
            if reach.steps(other_key) < reach.steps(key) {
                best = KeyChoice::FartherFirst;
            } else {
                best = best.min(KeyChoice::NearestFirst);
            }
        }

        held = held.with(letter);
        leg_start = key;
    }
    best
}
