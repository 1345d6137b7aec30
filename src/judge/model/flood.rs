//! Water the usual way: one search from all the sources finds when each cell floods.

use std::collections::VecDeque;

use super::{Bug, Mover, Swap};
use crate::level::{Board, Cell, Goal, Pos};
use crate::problem::{Problem, Score};
use crate::rules::Move;

pub(super) const NEVER: usize = usize::MAX;

/// When the last floor floods, for a problem that asks just that.
pub(super) fn score(problem: &Problem, board: &Board, bug: Option<Bug>) -> Score {
    let floods_at = flood_times(board, bug);
    let turns = board.places_of(Cell::Floor).map(|pos| floods_at[board.index_of(pos)]);
    match turns.filter(|&turn| turn != NEVER || bug != Some(Bug::DryCellsUnchecked)).max() {
        Some(NEVER) => Score::Lost,
        last => problem.output.score_of_moves(last.unwrap_or(0)),
    }
}

/// For each cell, the turn in which it floods.
pub(super) fn flood_times(board: &Board, bug: Option<Bug>) -> Vec<usize> {
    let mut floods_at = vec![NEVER; board.area()];
    let mut queue: VecDeque<_> = board.places_of(Cell::Water).collect();
    for &source in &queue {
        floods_at[board.index_of(source)] = 0;
    }
    let mut later = VecDeque::new();
    match bug {
        Some(Bug::WaterStands) => queue.clear(),
        Some(Bug::OneSource { last }) => {
            queue = first_or_last(queue.into_iter(), last).into_iter().collect();
        }
        Some(Bug::SourcesInTurn) => std::mem::swap(&mut queue, &mut later),
        _ => {}
    }
    while let Some(from) = queue.pop_front().or_else(|| later.pop_front()) {
        for step in Move::STRAIGHT {
            let to = step.step_from(from);
            let is_lost =
                matches!(bug, Some(Bug::LostMove(lost, Mover::All | Mover::Water)) if lost == step);
            let flows = match cell_at(board, to, bug) {
                None | Some(Cell::Door(_)) => false,
                Some(Cell::Wall) => bug == Some(Bug::WaterCrossesWalls),
                Some(Cell::Exit) => {
                    board.settings.goal == Goal::Stop || bug == Some(Bug::WaterEntersExit)
                }
                Some(_) => true,
            };
            if flows && !is_lost && floods_at[board.index_of(to)] == NEVER {
                floods_at[board.index_of(to)] = floods_at[board.index_of(from)] + 1;
                queue.push_back(to);
            }
        }
    }
    floods_at
}

/// What is at `pos`, if the program takes that to be on the board.
pub(super) fn cell_at(board: &Board, pos: Pos, bug: Option<Bug>) -> Option<Cell> {
    let is_lost = match bug {
        Some(Bug::LostSide(side)) => !board.contains(side.step_from(pos)),
        Some(Bug::Swapped(Swap::Bounds)) => pos.row() >= board.cols() || pos.col() >= board.rows(),
        _ => false,
    };
    (board.contains(pos) && !is_lost).then(|| board[pos])
}

pub(super) fn first_or_last(mut places: impl Iterator<Item = Pos>, last: bool) -> Option<Pos> {
    if last { places.last() } else { places.next() }
}
