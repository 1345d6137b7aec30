//! Cuts a route into parts, called legs, so that the line of each leg never enters a cell twice.

use std::ops::Range;

use rustc_hash::FxHashSet;
use talchul_core::level::{Level, Pos};
use talchul_core::rules::{Game, Move, Travel};

/// Some consecutive moves of a route, which are drawn on one copy of the board.
pub(super) struct Leg<'a> {
    /// The game before the first of the moves.
    pub(super) start: Game<'a>,
    /// The indices of the moves in the route.
    pub(super) moves: Range<usize>,
    pub(super) segments: Vec<Segment>,
}

/// The path of one piece in one move. A tilt has a segment for each piece.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) step: Move,
    /// The number of the move in the route, from 1.
    pub(super) move_number: usize,
    pub(super) travel: Travel,
}

impl Segment {
    /// The cells that the piece enters, in order.
    pub(super) fn entered_cells(&self) -> impl Iterator<Item = Pos> {
        self.travel.cells(self.step)
    }

    /// Whether `next` starts where this segment ends, and moves in the same direction.
    pub(super) fn is_continued_by(&self, next: &Self) -> bool {
        let next_moves_on = next.travel.from != next.travel.to;
        next.step == self.step && next.travel.from == self.travel.to && next_moves_on
    }
}

impl<'a> Leg<'a> {
    fn starting_at(start: Game<'a>, first_move: usize) -> Self {
        Self {
            start,
            moves: first_move..first_move,
            segments: Vec::new(),
        }
    }

    /// Adds the moves of `next`, which must directly follow this leg.
    pub(super) fn append(&mut self, next: Self) {
        self.moves.end = next.moves.end;
        self.segments.extend(next.segments);
    }
}

/// Plays `route` up to its first illegal move, and starts a new leg whenever a move would enter a
/// cell that the current leg has drawn on. Each of the first `single_moves` moves starts a new leg
/// in any case. There is always at least one leg.
pub(super) fn cut_into_legs<'a>(
    level: &'a Level,
    route: &[Move],
    single_moves: usize,
) -> Vec<Leg<'a>> {
    let mut game = Game::new(level);
    let mut legs = Vec::new();
    let mut leg = Leg::starting_at(game.clone(), 0);
    let mut drawn_cells = FxHashSet::default();

    for (index, &step) in route.iter().enumerate() {
        let before = game.clone();
        let move_number = index + 1;
        let mut segments = Vec::new();
        let result = game.play_watched(step, |travel| {
            segments.push(Segment {
                step,
                move_number,
                travel,
            });
        });
        if result.is_err() {
            break;
        }

        let crosses_leg = segments
            .iter()
            .flat_map(Segment::entered_cells)
            .any(|pos| drawn_cells.contains(&pos));
        if index > 0 && (index < single_moves || crosses_leg) {
            legs.push(leg);
            leg = Leg::starting_at(before, index);
            drawn_cells.clear();
        }

        for segment in &segments {
            drawn_cells.insert(segment.travel.from);
            drawn_cells.extend(segment.entered_cells());
        }
        leg.moves.end = move_number;
        leg.segments.extend(segments);
    }
    legs.push(leg);
    legs
}
