//! Water the usual way: one search from all the sources finds when each cell floods.

use std::collections::VecDeque;

use super::bug::{Bug, Bugs, Mover};
use super::grid::{Grid, Index};
use talchul_core::level::{Board, Cell, Goal, Pos};
use talchul_core::problem::{Problem, Score};
use talchul_core::rules::Move;

pub(super) const NEVER: usize = usize::MAX;

/// When the last floor floods, for a problem that asks just that.
pub(super) fn score(problem: &Problem, board: &Board, bugs: Bugs, order: &[Move]) -> Score {
    let floods_at = flood_times(board, bugs, order);
    let is_unchecked = |pos| {
        bugs.any(|bug| matches!(bug, Bug::DryCellsUnchecked(side) if side.is_none_or(|it| !board.contains(it.step_from(pos)))))
    };
    let turns = board
        .places_of(Cell::Floor)
        .map(|pos| (pos, floods_at[board.index_of(pos)]));
    match turns
        .filter(|&(pos, turn)| turn != NEVER || !is_unchecked(pos))
        .map(|it| it.1)
        .max()
    {
        Some(NEVER) => Score::Lost,
        last => problem.output.score_of_moves(last.unwrap_or(0)),
    }
}

/// For each cell, the turn in which it floods. The directions are tried as they stand in `order`.
pub(super) fn flood_times(board: &Board, bugs: Bugs, order: &[Move]) -> Vec<usize> {
    let sources: Vec<_> = board.places_of(Cell::Water).collect();
    if !bugs.has(Bug::QueuedInReadingOrder) {
        return spread(board, sources, bugs, order);
    }
    let hero = board.places_of(Cell::Hero).next();
    let (early, late) = sources.into_iter().partition(|&source| Some(source) < hero);
    let [early, late] = [early, late].map(|sources| spread(board, sources, bugs, order));
    early
        .into_iter()
        .zip(late)
        .map(|(early, late)| early.min(late.saturating_add(1)))
        .collect()
}

fn spread(board: &Board, mut sources: Vec<Pos>, bugs: Bugs, order: &[Move]) -> Vec<usize> {
    let mut floods_at = vec![NEVER; board.area()];
    for &source in &sources {
        floods_at[board.index_of(source)] = 0;
    }
    let mut steps = Move::STRAIGHT.to_vec();
    steps.sort_by_key(|step| order.iter().position(|other| other == step));
    for bug in bugs.iter() {
        match bug {
            Bug::WaterStands => sources.clear(),
            Bug::OneSource { last } => {
                sources = first_or_last(sources.into_iter(), last)
                    .into_iter()
                    .collect();
            }
            Bug::OneSourceARow => sources.dedup_by_key(|source| source.row()),
            Bug::LostMove(lost, who) if who.includes(Mover::Water) => {
                steps.retain(|&step| step != lost);
            }
            _ => {}
        }
    }
    let (mut queue, mut later) = (
        sources.into_iter().map(Index::from).collect(),
        VecDeque::new(),
    );
    if bugs.has(Bug::SourcesInTurn) {
        std::mem::swap(&mut queue, &mut later);
    }
    let take = if bugs.has(Bug::WaterDepthFirst) {
        VecDeque::pop_back
    } else {
        VecDeque::pop_front
    };
    let grid = Grid {
        board,
        bugs,
        mover: Mover::Water,
    };
    // For a loop that rereads the length: the turn, and how many cells it has taken.
    let (rereads, mut turn, mut taken) = (bugs.has(Bug::QueueLengthReread), 1, 0);
    while let Some(from) = take(&mut queue).or_else(|| later.pop_front()) {
        (turn, taken) = if taken <= queue.len() {
            (turn, taken + 1)
        } else {
            (turn + 1, 1)
        };
        let arrival = if rereads {
            turn
        } else {
            floods_at[board.index_of(from.pos)] + 1
        };
        for (to, cell) in steps.iter().filter_map(|&step| grid.step(from, step)) {
            let flows = match cell {
                Cell::Door(_) => false,
                Cell::Wall => bugs.has(Bug::WaterCrossesWalls),
                Cell::Exit => {
                    board.settings.goal == Goal::Stop
                        || bugs.any(|bug| matches!(bug, Bug::WaterEntersExit { .. }))
                }
                _ => true,
            };
            if flows && floods_at[board.index_of(to.pos)] == NEVER {
                floods_at[board.index_of(to.pos)] = arrival;
                queue.push_back(to);
            }
        }
    }
    floods_at
}

pub(super) fn first_or_last(mut places: impl Iterator<Item = Pos>, last: bool) -> Option<Pos> {
    if last { places.last() } else { places.next() }
}
