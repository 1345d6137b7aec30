//! The engine `tilt`: an A* search for any number of marbles, on a board of any size that has only
//! walls and exits.
//!
//! Marbles of the same kind are interchangeable. So a *record* (a packed position) keeps them
//! sorted, and swapping two of them does not make a new position.
//!
//! Building the [heuristic](TiltHeuristic) takes a pass over the whole board, which is more work
//! than many searches need. So the search first runs without it. When the search has done about as
//! much work as that pass, it builds the heuristic and starts again.

use super::heuristic::TiltHeuristic;
use super::lines::{Lines, falls_into_exit};
use crate::base::budget::{Meter, Metered};
use crate::level::{Level, MAX_PIECES, Map, Pos};
use crate::rules::{Move, Route};
use crate::solve::a_star::AStar;

/// The word in a record for a hero that has left the board. It sorts after every position.
const GONE: u32 = u32::MAX;
/// The heuristic handles about this many cells in the time that the search needs for one position.
const CELLS_PER_POSITION: usize = 4;
/// The search may find this many additional positions without the heuristic, even on a tiny board.
const BASE_POSITIONS: usize = 32;

/// The tilt that led to a position.
#[derive(Clone, Copy, Debug)]
struct LastTilt {
    step: Move,
    /// Whether another tilt along the same axis can lead to a new position. That is true at the
    /// start, and after a hero has left the board.
    allows_same_axis: bool,
}

impl LastTilt {
    /// The value for the starting position, which no tilt has led to.
    const NONE: Self = Self {
        step: Move::Wait,
        allows_same_axis: true,
    };

    /// Returns the moves that are worth trying after this tilt.
    #[inline]
    fn next_moves(self) -> &'static [Move] {
        if self.allows_same_axis {
            &Move::STRAIGHT
        } else if matches!(self.step, Move::Up | Move::Down) {
            &[Move::Left, Move::Right]
        } else {
            &[Move::Up, Move::Down]
        }
    }
}

/// Says which marbles left the board during a tilt.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Departure {
    Nobody,
    /// At least one hero left, and no decoy did.
    Hero,
    /// A decoy left, which loses the game.
    Decoy,
}

/// The reason why one run of the search ended.
enum SearchEnd {
    /// Making `step` from the state with the id `from` wins.
    Won { from: u32, step: Move },
    /// No route wins within the limit.
    Exhausted,
    /// The search has grown so large that building the heuristic is worth its cost.
    NeedsHeuristic,
}

/// The buffers of the engine `tilt`.
#[derive(Debug, Default)]
pub(in crate::solve) struct ManyMarbles {
    lines: Lines,
    heuristic: TiltHeuristic,
    /// A record holds the sorted positions of the heroes, and then those of the decoys.
    search: AStar<LastTilt>,
}

impl ManyMarbles {
    /// Finds a shortest route, or returns `None` if the level is unsolvable.
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        self.lines.load(level.map(), meter)?;
        let mut end = self.search::<false>(level, meter)?;
        if matches!(end, SearchEnd::NeedsHeuristic) {
            self.heuristic.load(level.map(), &self.lines, meter)?;
            end = self.search::<true>(level, meter)?;
        }

        let SearchEnd::Won { from, step } = end else {
            return Ok(None);
        };
        let mut moves = vec![step];
        moves.extend(self.search.steps_back(from).map(|tilt| tilt.step));
        moves.reverse();
        Ok(Some(moves.into()))
    }

    /// Runs A* from the start. Without the heuristic, every position counts as one tilt from a win.
    fn search<const HAS_HEURISTIC: bool>(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<SearchEnd> {
        let map = level.map();
        let marble_count = map.pieces().all().len();
        let hero_count = map.pieces().heroes().len();
        let max_moves = level.settings().limit.unwrap_or(u32::MAX);
        let max_positions = map.rows() * map.cols() / CELLS_PER_POSITION + BASE_POSITIONS;
        // On a very large map, one bit scan has to read many words.
        let work_per_position = marble_count * (1 + (map.rows() + map.cols()) / 1024);

        let from = &mut [0; MAX_PIECES][..marble_count];
        let to = &mut [0; MAX_PIECES][..marble_count];
        for (word, pos) in from.iter_mut().zip(map.pieces().all()) {
            *word = pos.to_bits();
        }
        self.search.reset(marble_count);
        self.search
            .relax(from, (0, LastTilt::NONE), 0, || Some(1), meter)?;

        while let Some(state) = self.search.pop() {
            if !HAS_HEURISTIC && self.search.len() > max_positions {
                return Ok(SearchEnd::NeedsHeuristic);
            }
            meter.no_shorter_than(state.bound as usize);
            meter.work(work_per_position)?;
            from.copy_from_slice(self.search.record(state.id));

            for &step in state.step.next_moves() {
                let departure = tilt(map, &self.lines, from, step, to);
                if departure == Departure::Decoy {
                    continue;
                }
                // The heroes are sorted, so the first one is gone only if all of them are.
                if to[0] == GONE {
                    return Ok(SearchEnd::Won {
                        from: state.id,
                        step,
                    });
                }

                let moves = state.moves + 1;
                let estimate = if HAS_HEURISTIC {
                    self.estimate(map, &to[..hero_count])
                } else {
                    Some(1)
                };
                if estimate.is_some_and(|estimate| moves + estimate <= max_moves) {
                    let last_tilt = LastTilt {
                        step,
                        allows_same_axis: departure == Departure::Hero,
                    };
                    self.search
                        .relax(to, (state.id, last_tilt), moves, || estimate, meter)?;
                }
            }
        }
        Ok(SearchEnd::Exhausted)
    }

    /// Returns the highest bound of any hero that is still on the board, or `None` if one of them
    /// can never leave.
    #[inline]
    fn estimate(&self, map: &Map, heroes: &[u32]) -> Option<u32> {
        let mut highest = 1;
        for &hero in heroes {
            if hero == GONE {
                break;
            }
            highest = highest.max(self.heuristic.bound(map, Pos::from_bits(hero))?);
        }
        Some(highest)
    }
}

/// Tilts the marbles of the record `from`, and writes the new record to `to`. If a decoy leaves the
/// board, `to` is not written.
#[inline]
fn tilt(map: &Map, lines: &Lines, from: &[u32], direction: Move, to: &mut [u32]) -> Departure {
    let hero_count = map.pieces().heroes().len();

    // First find where each marble would stop if it were alone.
    let stops = &mut [GONE; MAX_PIECES][..from.len()];
    let mut departure = Departure::Nobody;
    for (index, &marble) in from.iter().enumerate() {
        if marble == GONE {
            continue;
        }
        let pos = Pos::from_bits(marble);
        let stop = direction.repeat(pos, lines.free_run(map, pos, direction));
        if !falls_into_exit(map, stop, direction) {
            stops[index] = stop.to_bits();
        } else if index < hero_count {
            departure = Departure::Hero;
        } else {
            return Departure::Decoy;
        }
    }

    // Then move each marble back by one cell for each marble ahead of it that has the same stop.
    let is_forward = matches!(direction, Move::Down | Move::Right);
    for ((word, &marble), &stop) in to.iter_mut().zip(from).zip(&*stops) {
        let is_ahead = |other: u32| other != marble && (other > marble) == is_forward;
        let marbles_ahead = from
            .iter()
            .zip(&*stops)
            .filter(|&(&other, &other_stop)| other_stop == stop && is_ahead(other))
            .count();
        let lined_up = direction
            .opposite()
            .repeat(Pos::from_bits(stop), marbles_ahead);
        *word = if stop == GONE {
            GONE
        } else {
            lined_up.to_bits()
        };
    }

    let (heroes, decoys) = to.split_at_mut(hero_count);
    heroes.sort_unstable();
    decoys.sort_unstable();
    departure
}
