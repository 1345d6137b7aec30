//! Turns a promising board into a level: tidies it, and checks it against the order.

use serde::Serialize;

use super::recipe::Recipe;
use crate::analyze::{Probe, edit};
use crate::base::budget::Metered;
use crate::level::Board;
use crate::level::text::counted;
use crate::level::{Cell, Level, Pos};
use crate::rules::Distances;
use crate::rules::Move;

/// What the solver says of a level, as its `meta` records it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Findings {
    moves: Option<usize>,
    shortest_routes: u64,
    slack: Option<usize>,
}

impl Findings {
    pub(super) fn of(level: &Level, probe: &mut Probe<'_>) -> Metered<Self> {
        let (moves, shortest_routes) = (probe.moves(level)?, probe.routes(level)?);
        Ok(Self { moves, shortest_routes, slack: probe.slack(level)? })
    }

    fn hold_for(self, level: &Level, probe: &mut Probe<'_>) -> Metered<bool> {
        Ok(probe.moves(level)? == self.moves
            && probe.routes(level)? == self.shortest_routes
            && probe.slack(level)? == self.slack)
    }

    /// How `level`, of which these are the findings, falls short of the recipe.
    pub(super) fn shortfalls(
        self,
        level: &Level,
        recipe: &Recipe,
        probe: &mut Probe<'_>,
    ) -> Metered<Vec<String>> {
        let Some(moves) = self.moves else { return Ok(vec!["it cannot be won".into()]) };
        let mut shortfalls = Vec::new();
        if !recipe.moves.contains(&moves) {
            shortfalls.push(format!("it takes {}", counted(moves, "move")));
        }
        if recipe.unique && self.shortest_routes > 1 {
            shortfalls.push(format!("it has {} shortest routes", self.shortest_routes));
        }
        for &mechanic in recipe.mechanics.iter().filter(|_| recipe.named) {
            if !probe.matters(level, moves, mechanic)? {
                shortfalls.push(format!("{} would not be missed", mechanic.with_article()));
            }
        }
        Ok(shortfalls)
    }
}

/// Takes away each key, door, block and source of water that the `findings` do not depend on,
/// until none is left, and walls up the floor that nothing can get to.
pub(super) fn tidy(
    mut level: Level,
    findings: Findings,
    recipe: &Recipe,
    probe: &mut Probe<'_>,
) -> Metered<Level> {
    // Taking one thing away can leave another with nothing to do, so they are asked in a circle.
    let mut things: std::collections::VecDeque<_> =
        edit::things(&level).filter(|&(_, cell)| cell != Cell::Decoy).collect();
    let mut needed = 0;
    while needed < things.len()
        && let Some(thing) = things.pop_front()
    {
        probe.check()?;
        match edit::without(&level, |at, cell| (at, cell) == thing) {
            Some(plainer) if findings.hold_for(&plainer, probe)? => (level, needed) = (plainer, 0),
            _ => {
                things.push_back(thing);
                needed += 1;
            }
        }
    }
    Ok(if recipe.shape.count(Cell::Wall).is_some() {
        wall_up(&level).unwrap_or(level)
    } else {
        level
    })
}

fn wall_up(level: &Level) -> Option<Level> {
    let mut board = Board::of(level);
    let moves_about = |&at: &Pos| matches!(board[at], Cell::Hero | Cell::Decoy | Cell::Water);
    let (starts, moves) =
        (board.places().filter(moves_about), Move::all_for(level.settings().motion));
    let reach = Distances::new(&board, starts, moves, |at, _| board[at] != Cell::Wall);
    board.fill(|at| if reach.steps(at).is_some() { Cell::Floor } else { Cell::Wall });
    board.level_with(level.settings())
}
