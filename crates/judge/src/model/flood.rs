//! The usual way to spread water: one breadth-first search from all the sources at once.
//!
//! The search gives the turn in which each cell floods. Some problems ask only for the last of
//! those turns. In the other problems, the hero's search in [`walk`](super::walk) reads the table.

use std::collections::VecDeque;

use talchul_core::level::{Board, Cell, Goal, Pos};
use talchul_core::problem::{Problem, Score};
use talchul_core::rules::Move;

use super::bug::{Bug, Mover};
use super::grid::{Index, ProgramGrid, is_on_side};
use super::switches::Switches;

/// The flood time of a cell that stays dry.
pub(super) const NEVER: usize = usize::MAX;

/// The answer to a problem that asks when the last cell of floor floods.
pub(super) fn score(problem: &Problem, board: &Board, bugs: Switches, order: &[Move]) -> Score {
    let times = flood_times(board, bugs, order);

    let mut last_turn = 0;
    for pos in board.places_of(Cell::Floor) {
        let turn = times[board.index_of(pos)];
        if turn != NEVER {
            last_turn = last_turn.max(turn);
        } else if !overlooks_dry_cell(board, bugs, pos) {
            return Score::Lost;
        }
    }
    problem.output.score_of_moves(last_turn)
}

/// Whether the program's final check for floor that stayed dry misses `pos`.
fn overlooks_dry_cell(board: &Board, bugs: Switches, pos: Pos) -> bool {
    bugs.any(|bug| match bug {
        Bug::DryCellsUnchecked(None) => true,
        Bug::DryCellsUnchecked(Some(side)) => is_on_side(board, pos, side),
        _ => false,
    })
}

/// The turn in which each cell floods, in reading order. The water tries its four directions in
/// the order that they have in `order`.
pub(super) fn flood_times(board: &Board, bugs: Switches, order: &[Move]) -> Vec<usize> {
    let sources: Vec<Pos> = board.places_of(Cell::Water).collect();
    if !bugs.has(Bug::QueuedInReadingOrder) {
        return spread(board, sources, bugs, order);
    }

    // The sources that are queued after the hero spread after it, which has the same effect as
    // starting one turn late.
    let hero = board.places_of(Cell::Hero).next();
    let (before_hero, after_hero) = sources
        .into_iter()
        .partition(|&source| hero.is_some_and(|hero| source < hero));
    let mut times = spread(board, before_hero, bugs, order);
    let late_times = spread(board, after_hero, bugs, order);
    for (time, late_time) in times.iter_mut().zip(late_times) {
        *time = (*time).min(late_time.saturating_add(1));
    }
    times
}

/// The turn in which the water from `sources` reaches each cell.
fn spread(board: &Board, sources: Vec<Pos>, bugs: Switches, order: &[Move]) -> Vec<usize> {
    let mut times = vec![NEVER; board.area()];
    for &source in &sources {
        times[board.index_of(source)] = 0;
    }

    let directions = directions(bugs, order);
    let grid = ProgramGrid {
        board,
        bugs,
        mover: Mover::Water,
    };
    let mut queue = WaterQueue::new(queued_sources(sources, bugs), bugs);
    let mut rereading_loop = RereadingLoop::new();

    while let Some(from) = queue.pop() {
        let arrival = if bugs.has(Bug::QueueLengthReread) {
            rereading_loop.take_cell(queue.cells.len())
        } else {
            times[board.index_of(from.pos)] + 1
        };
        for &direction in &directions {
            let Some((to, cell)) = grid.step(from, direction) else {
                continue;
            };
            let time = &mut times[board.index_of(to.pos)];
            if *time == NEVER && flows_into(cell, board, bugs) {
                *time = arrival;
                queue.cells.push_back(to);
            }
        }
    }
    times
}

/// The directions in which the program spreads the water, in the order in which it tries them.
fn directions(bugs: Switches, order: &[Move]) -> Vec<Move> {
    let mut directions = Move::STRAIGHT.to_vec();
    directions.sort_by_key(|direction| order.iter().position(|step| step == direction));
    for bug in bugs.iter() {
        if let Bug::LostMove(lost, mover) = bug
            && mover.includes(Mover::Water)
        {
            directions.retain(|&direction| direction != lost);
        }
    }
    directions
}

/// The sources that the program puts into its queue.
fn queued_sources(mut sources: Vec<Pos>, bugs: Switches) -> Vec<Pos> {
    for bug in bugs.iter() {
        match bug {
            Bug::WaterNeverSpreads => sources.clear(),
            Bug::OneSource { last: false } => sources.truncate(1),
            Bug::OneSource { last: true } => {
                sources = sources.split_off(sources.len().saturating_sub(1));
            }
            Bug::OneSourcePerRow => sources.dedup_by_key(|source| source.row()),
            _ => {}
        }
    }
    sources
}

fn flows_into(cell: Cell, board: &Board, bugs: Switches) -> bool {
    match cell {
        Cell::Door(_) => false,
        Cell::Wall => bugs.has(Bug::WaterCrossesWalls),
        // An exit on which the hero has to stop floods like ordinary floor.
        Cell::Exit => {
            board.settings.goal == Goal::Stop
                || bugs.any(|bug| matches!(bug, Bug::WaterEntersExit { .. }))
        }
        _ => true,
    }
}

/// The flooded cells that have yet to spread.
struct WaterQueue {
    cells: VecDeque<Index>,
    /// The sources that wait until `cells` is empty, in a program that finishes one source before
    /// it starts the next.
    waiting_sources: VecDeque<Index>,
    /// Whether the program takes the newest cell first, which is a bug.
    is_stack: bool,
}

impl WaterQueue {
    fn new(sources: Vec<Pos>, bugs: Switches) -> Self {
        let mut queue = Self {
            cells: VecDeque::new(),
            waiting_sources: VecDeque::new(),
            is_stack: bugs.has(Bug::WaterDepthFirst),
        };
        let sources = sources.into_iter().map(Index::from).collect();
        if bugs.has(Bug::SourcesOneByOne) {
            queue.waiting_sources = sources;
        } else {
            queue.cells = sources;
        }
        queue
    }

    fn pop(&mut self) -> Option<Index> {
        if self.cells.is_empty() {
            self.waiting_sources.pop_front()
        } else if self.is_stack {
            self.cells.pop_back()
        } else {
            self.cells.pop_front()
        }
    }
}

/// The counters of a program that spreads one turn's water with
/// `for (int i = 0; i < queue.size(); i++)`, though the loop changes the queue.
struct RereadingLoop {
    turn: usize,
    /// The loop's `i`: the number of cells that were taken in this turn.
    taken: usize,
}

impl RereadingLoop {
    fn new() -> Self {
        Self { turn: 1, taken: 0 }
    }

    /// Counts a cell that was just taken from the queue, which leaves `cells_left` in it. Returns
    /// the turn in which the program spreads that cell.
    fn take_cell(&mut self, cells_left: usize) -> usize {
        let size_before_taking = cells_left + 1;
        if self.taken >= size_before_taking {
            self.turn += 1;
            self.taken = 0;
        }
        self.taken += 1;
        self.turn
    }
}
