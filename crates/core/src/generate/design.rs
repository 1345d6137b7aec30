//! Designs a walker's level: anneals the doorways and the things in a [`FloorPlan`] until the order
//! is met and the level is worth playing, or the tries are spent.

use std::ops::RangeInclusive;

use super::Random;
use super::cost::{Cost, MOVE, cost_at, outside};
use super::floor_plan::{FloorPlan, Style};
use super::resolved::ResolvedOrder;
use super::search::accepted_rise;
use crate::analyze::{Mechanic, Probe};
use crate::base::budget::{Metered, Shortage};
use crate::level::{Board, Cell, Goal, KeySet, Level, Pos};
use crate::rules::{Distances, Game, Move};

/// The rise in cost, in hundredths, that is accepted half of the time.
const TEMPERATURE: usize = 112 * MOVE;
/// How much more a requirement of the order weighs than a preference.
const REQUIRED: usize = 5;
/// The floor plans that are annealed, or up to three times as many until one meets the order; and those that are furnished to find each.
const PLANS: usize = 10;
const DRAFTS: usize = 120;
/// The cost of a level that is good enough to try no more plans, in the first.
const GOOD: usize = 3 * MOVE;

pub(super) struct Designer<'a, 'p> {
    pub(super) order: &'a ResolvedOrder,
    pub(super) band: &'a RangeInclusive<usize>,
    pub(super) probe: &'a mut Probe<'p>,
    pub(super) random: &'a mut Random,
}

impl Designer<'_, '_> {
    /// The best level that meets the order, if one is found within `effort` boards, and the boards tried.
    pub(super) fn design(&mut self, effort: usize) -> Metered<(Option<Level>, usize)> {
        let cells = self.order.shape.rows * self.order.shape.cols;
        let (most_boards, mut best, mut tried) =
            ((5 * cells).min(4000).min(effort / PLANS), None, 0);
        for plan in 1..=3 * PLANS {
            tried += self.anneal(most_boards, &mut best)?;
            let is_enough = |best: &(usize, _)| plan >= PLANS || best.0 <= GOOD * plan;
            if best.as_ref().is_some_and(is_enough) || tried + most_boards > effort {
                break;
            }
        }
        Ok((best.map(|best| best.1), tried))
    }

    /// Tries to better `best` on a new floor plan. Returns the boards tried.
    fn anneal(&mut self, most_boards: usize, best: &mut Option<(usize, Level)>) -> Metered<usize> {
        let Some((plan, mut board)) = self.draft(DRAFTS.min(most_boards / 8 + 1))? else {
            return Ok(1);
        };
        let (mut current, mut tried) = (usize::MAX, 0);
        // The longer it takes, the more is forgiven.
        while tried < most_boards
            && best
                .as_ref()
                .is_none_or(|best| best.0 > GOOD * tried / most_boards)
        {
            tried += 1;
            if tried % 32 == 1 {
                self.probe.check()?;
            }
            let (mut next, has_blocks) = (board.clone(), self.order.has(Mechanic::Blocks));
            (0..16).find_map(|_| plan.vary(&mut next, has_blocks, self.random));
            let most = current.saturating_add(accepted_rise(TEMPERATURE, self.random));
            let Some(level) = self.order.shape.level(&next) else {
                continue;
            };
            let (total, meets_order) = self.cost(&plan, &next, &level, most)?;
            if total <= most {
                (board, current) = (next, total);
                if meets_order && best.as_ref().is_none_or(|best| total < best.0) {
                    *best = Some((total, level));
                }
            }
        }
        Ok(tried)
    }

    /// A floor plan with one of each thing, in which every door is in the way.
    fn furnish(&mut self) -> Option<(FloorPlan, Board)> {
        let (order, goal) = (self.order, self.order.settings.goal);
        let (rows, cols) = (order.shape.rows, order.shape.cols);
        let largest = match order.has(Mechanic::Blocks) {
            _ if order.is_open_ground() => 2 * rows * cols,
            true => rows * cols / 5,
            false => (rows * cols / (2 * order.keys).max(8)).clamp(6, 40),
        };
        let has_gaps = goal == Goal::Edge;
        let is_framed = has_gaps || (rows.min(cols) > 8 && !order.is_open_ground());
        let (plan, mut board) = FloorPlan::new(
            rows,
            cols,
            Style {
                largest,
                is_framed,
                has_gaps,
            },
            self.random,
        );
        let quotas = order
            .shape
            .quotas
            .iter()
            .filter(|quota| *quota.count.start() > 0);
        let (mut doors, mut others) = (Vec::new(), Vec::new());
        for quota in quotas {
            match quota.cell {
                Cell::Door(letter) => doors.push(letter),
                cell => others.push(cell),
            }
        }
        others.retain(|&cell| !matches!(cell, Cell::Key(letter) if doors.contains(&letter)));
        for &cell in others.iter().filter(|&&cell| cell != Cell::Water) {
            plan.place(&mut board, cell, None, self.random)?;
        }
        plan.lock(&mut board, &doors, self.random)?;
        if others.contains(&Cell::Water) {
            plan.place(&mut board, Cell::Water, None, self.random)?;
        }
        Some((plan, board))
    }

    /// The best of some furnished plans.
    fn draft(&mut self, drafts: usize) -> Metered<Option<(FloorPlan, Board)>> {
        let (mut best, mut least) = (None, usize::MAX);
        for _ in 0..drafts {
            self.probe.check()?;
            let Some((plan, board)) = self.furnish() else {
                continue;
            };
            let Some(level) = self.order.shape.level(&board) else {
                continue;
            };
            let (total, _) = self.cost(&plan, &board, &level, least)?;
            if total < least {
                (best, least) = (Some((plan, board)), total);
            }
        }
        Ok(best)
    }

    /// The cost of the order and of dullness, or any figure above `most`; and whether the order is met.
    fn cost(
        &mut self,
        plan: &FloorPlan,
        board: &Board,
        level: &Level,
        most: usize,
    ) -> Metered<(usize, bool)> {
        match self.sum_costs(plan, board, level, most) {
            Err(Shortage::Memory) => Ok((Cost::UNSOLVABLE.total, false)),
            cost => cost,
        }
    }

    fn sum_costs(
        &mut self,
        plan: &FloorPlan,
        board: &Board,
        level: &Level,
        most: usize,
    ) -> Metered<(usize, bool)> {
        let order = self.order;
        let Some(route) = self.probe.route(level)? else {
            return Ok((Cost::UNSOLVABLE.total, false));
        };
        let (moves, start) = (route.len(), board.place_of(Cell::Hero));
        let after = route.iter().scan(start, |at, step| {
            *at = step.step_from(*at);
            Some(*at)
        });
        let path: Vec<_> = [start]
            .into_iter()
            .chain(after)
            .filter(|&at| board.contains(at))
            .collect();

        // The cheap terms come first, as most boards are turned down.
        let off = outside(moves, self.band);
        let mut total = off.saturating_mul(if order.has_length { MOVE } else { MOVE / 2 });
        total += 2 * MOVE * (plan.rooms / 4).saturating_sub(plan.loops(board));
        if total <= most && order.has(Mechanic::Water) && !order.has_no_dead_ends {
            let wanted = order.slack.clone().unwrap_or(2..=4);
            total += 3 * MOVE * outside(lead(level, &path), &wanted).min(16);
        }
        if total <= most {
            total += idle_cells(board, &path);
        }
        if total <= most && order.keys > 1 {
            total += 3 * MOVE * lack_of_choice(board, &path, Move::all_for(order.settings.motion));
        }
        let Some(left) = most.checked_sub(total) else {
            return Ok((total, false));
        };
        let of_order = cost_at(self.probe, order, level, moves, left / REQUIRED)?;
        total = total.saturating_add(of_order.total.saturating_mul(REQUIRED));
        if total <= most && order.has(Mechanic::Blocks) {
            // They are gone after as many turns as there are rows.
            let wanted = (board.rows() * 2 / 3).min(moves / 2);
            let without = self
                .probe
                .moves_without(level, Mechanic::Blocks)?
                .unwrap_or(0);
            let lacking = wanted.saturating_sub(moves.saturating_sub(without));
            total = total.saturating_add(3 * MOVE * lacking);
        }
        let is_near = if order.has_length {
            off == 0
        } else {
            off <= moves / 2 && order.moves.contains(&moves)
        };
        Ok((total, of_order.total == 0 && is_near))
    }
}

/// How many turns later the hero could take this `path`, and stay ahead of the water.
fn lead(level: &Level, path: &[Pos]) -> usize {
    let game = Game::new(level);
    let lead =
        |(turn, &at)| Some((game.rules().world.wet_after(at)? as usize).saturating_sub(turn + 1));
    path.iter()
        .enumerate()
        .filter_map(lead)
        .min()
        .unwrap_or(usize::MAX)
}

/// The cells that are far from the hero's `path`, beyond a tenth of those that are no wall.
fn idle_cells(board: &Board, path: &[Pos]) -> usize {
    let near = (board.area().isqrt() / 5).max(3);
    let admits = |at, steps| steps <= near && board[at] != Cell::Wall;
    let mut starts = path.to_vec();
    starts.sort_unstable();
    starts.dedup();
    let used = Distances::new(board, starts, &Move::STRAIGHT, admits)
        .order
        .len();
    let open = board.area() - board.places_of(Cell::Wall).count();
    (open - open / 10).saturating_sub(used)
}

/// 0 if the `path` passes over a key in reach for one that is farther, 1 if it always takes the
/// nearest of several, and 2 if there is never more than one.
fn lack_of_choice(board: &Board, path: &[Pos], moves: &[Move]) -> usize {
    let (mut held, mut from, mut lack) = (KeySet::default(), path[0], 2);
    for &at in path {
        let Cell::Key(letter) = board[at] else {
            continue;
        };
        if held.contains(letter) {
            continue;
        }
        let is_open = |at, _| match board[at] {
            Cell::Door(letter) => held.contains(letter),
            cell => cell != Cell::Wall,
        };
        let reach = Distances::new(board, [from], moves, is_open);
        let is_other =
            |&&it: &&Pos| it != at && matches!(board[it], Cell::Key(it) if !held.contains(it));
        if let Some(&other) = reach.order.iter().find(is_other) {
            lack = lack.min(usize::from(reach.steps(other) >= reach.steps(at)));
        }
        (held, from) = (held.with(letter), at);
    }
    lack
}
