//! The last step for a board: removes what does not matter, and checks it against the order.

use std::ops::ControlFlow;

use serde::Serialize;

use super::cost::doomed;
use super::resolved::ResolvedOrder;
use crate::analyze::{Probe, edit};
use crate::base::budget::{Meter, Metered};
use crate::level::text::counted;
use crate::level::{Board, Cell, Features, Level, Motion, Pos};
use crate::rules::{Distances, Move};

/// What never puts a piece or water on a wall, so that floor which no move leads to cannot matter.
const STOPPED_BY_WALLS: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::LIMIT,
    Features::JUMPS,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);

/// What the solver says of a level, as its `meta` records it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Findings {
    pub(super) moves: Option<usize>,
    shortest_routes: u64,
    slack: Option<usize>,
}

impl Findings {
    pub(super) fn of(level: &Level, probe: &mut Probe<'_>) -> Metered<Self> {
        let (moves, shortest_routes) = (probe.moves(level)?, probe.routes(level)?);
        Ok(Self {
            moves,
            shortest_routes,
            slack: probe.slack(level)?,
        })
    }

    fn hold_for(self, level: &Level, probe: &mut Probe<'_>) -> Metered<bool> {
        Ok(probe.moves(level)? == self.moves
            && probe.routes(level)? == self.shortest_routes
            && probe.slack(level)? == self.slack)
    }

    /// How `level`, of which these are the findings, falls short of the order.
    pub(super) fn shortfalls(
        self,
        level: &Level,
        order: &ResolvedOrder,
        probe: &mut Probe<'_>,
    ) -> Metered<Vec<String>> {
        let Some(moves) = self.moves else {
            return Ok(vec!["it cannot be won".into()]);
        };
        let mut shortfalls = Vec::from_iter(order.breach(level));
        if !order.moves.contains(&moves) {
            shortfalls.push(format!("it takes {}", counted(moves, "move")));
        }
        if order.unique && self.shortest_routes > 1 {
            shortfalls.push(format!("it has {} shortest routes", self.shortest_routes));
        }
        if order
            .slack
            .as_ref()
            .is_some_and(|all| self.slack.is_none_or(|it| !all.contains(&it)))
        {
            shortfalls.push(
                self.slack
                    .map_or("the player may wait for ever".into(), |it| {
                        format!("its slack is {it}")
                    }),
            );
        }
        if order.has_no_dead_ends && doomed(level, probe)? > 0 {
            shortfalls.push("it has a dead end".into());
        }
        for &mechanic in order.mechanics.iter().filter(|_| order.named) {
            if !probe.matters(level, moves, mechanic)? {
                shortfalls.push(format!("{} would not be missed", mechanic.with_article()));
            }
        }
        Ok(shortfalls)
    }
}

/// Takes away each key, door, block and source of water that the `findings` do not depend on,
/// until none is left, and walls up the floor that nothing can get to.
pub(super) fn simplify(
    mut level: Level,
    findings: Findings,
    order: &ResolvedOrder,
    probe: &mut Probe<'_>,
) -> Metered<Level> {
    let wall = Some(order.shape.filler()).filter(|&filler| filler != Cell::Block);
    // Taking one thing away can leave another with nothing to do, so they are tried round-robin.
    let mut things: std::collections::VecDeque<_> = edit::things(&level)
        .filter(|&(_, cell)| cell != Cell::Decoy && Some(cell) != wall)
        .collect();
    let mut needed = 0;
    while needed < things.len()
        && let Some(thing) = things.pop_front()
    {
        probe.check()?;
        match edit::without(&level, |at, cell| (at, cell) == thing) {
            Some(simpler)
                if order.breach(&simpler).is_none()
                    && findings.hold_for(&simpler, probe)?
                    && !(order.has_no_dead_ends && doomed(&simpler, probe)? > 0) =>
            {
                (level, needed) = (simpler, 0);
            }
            _ => {
                things.push_back(thing);
                needed += 1;
            }
        }
    }
    let mut board = Board::of(&level);
    if order.shape.count(Cell::Wall).is_none()
        || !level.has_only(STOPPED_BY_WALLS)
        || order.counts_climbs()
    {
        // A problem may letter the keys that are left anew.
        return Ok(order
            .shape
            .problem
            .as_ref()
            .and_then(|_| order.shape.level(&board))
            .unwrap_or(level));
    }
    let moves_about = |&at: &Pos| matches!(board[at], Cell::Hero | Cell::Decoy | Cell::Water);
    let starts = board.places().filter(moves_about);
    let moves = match level.settings().motion {
        // Water takes the steps that a knight lacks.
        Motion::Knight if board.has(Cell::Water) => &Move::ALL,
        Motion::Walk | Motion::King | Motion::Tilt | Motion::Knight => {
            Move::all_in(level.settings())
        }
    };
    let reach = cancellable(probe, |meter| {
        Distances::metered(
            &board,
            starts,
            moves,
            |at, _| board[at] != Cell::Wall,
            meter,
        )
    })??;
    board.fill(|at| {
        if reach.steps(at).is_some() {
            Cell::Floor
        } else {
            Cell::Wall
        }
    });
    Ok(order.shape.level(&board).unwrap_or(level))
}

/// Runs `work`, which is not a solve and costs no effort, with a meter that asks the probe's
/// watcher whether to go on. Its memory is part of the plan's fixed share.
pub(super) fn cancellable<T>(
    probe: &mut Probe<'_>,
    work: impl FnOnce(&mut Meter<'_>) -> T,
) -> Metered<T> {
    let mut checked = Ok(());
    let mut watch = |_| {
        checked = checked.and_then(|()| probe.check());
        if checked.is_ok() {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let result = work(&mut Meter::new(usize::MAX, Some(&mut watch)));
    checked.map(|()| result)
}
