//! A* over any number of marbles, on a board of any size.
//!
//! The heuristic costs a pass over the whole board, which is more than many searches take. So the
//! search starts without it, and starts again with it once it has taken about as long.

use super::heuristic::Heuristic;
use super::lines::{Lines, drops};
use crate::base::budget::{Meter, Metered};
use crate::level::{Level, MAX_PIECES, Map, Pos};
use crate::rules::{Move, Route};
use crate::solve::a_star::AStar;

/// Stands in a record for a hero that has left, and sorts after every place.
const GONE: u32 = u32::MAX;
/// The cells that the heuristic covers in the time that the search takes to find a position.
const CELLS_PER_POSITION: usize = 4;

/// A tilt, and whether tilting back can lead anywhere new.
#[derive(Clone, Copy, Debug)]
struct Tilt {
    step: Move,
    hero_left: bool,
}

#[derive(Debug, Default)]
pub(in crate::solve) struct ManyMarbles {
    lines: Lines,
    heuristic: Heuristic,
    /// A record is the places of the heroes in order, and then of the decoys in order.
    search: AStar<Tilt>,
}

enum SearchEnd {
    Won { from: u32, step: Move },
    Exhausted,
    NeedsHeuristic,
}

impl ManyMarbles {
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

    fn search<const INFORMED: bool>(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<SearchEnd> {
        let map = level.map();
        let (marbles, heroes) = (map.pieces().all().len(), map.pieces().heroes().len());
        let most_moves = level.settings().limit.unwrap_or(u32::MAX);
        let (from, to) = (
            &mut [0; MAX_PIECES][..marbles],
            &mut [0; MAX_PIECES][..marbles],
        );
        for (word, pos) in from.iter_mut().zip(map.pieces().all()) {
            *word = pos.to_bits();
        }
        self.search.reset(marbles);
        self.search.relax(
            from,
            (
                0,
                Tilt {
                    step: Move::Wait,
                    hero_left: true,
                },
            ),
            0,
            || Some(1),
            meter,
        )?;

        while let Some(popped) = self.search.pop() {
            if !INFORMED && self.search.len() > map.rows() * map.cols() / CELLS_PER_POSITION + 32 {
                return Ok(SearchEnd::NeedsHeuristic);
            }
            meter.no_shorter_than(popped.bound as usize);
            meter.work(marbles * (1 + (map.rows() + map.cols()) / 1024))?;
            from.copy_from_slice(self.search.record(popped.id));
            let steps: &[Move] = match popped.step {
                Tilt {
                    hero_left: true, ..
                } => &Move::STRAIGHT,
                Tilt {
                    step: Move::Up | Move::Down,
                    ..
                } => &[Move::Left, Move::Right],
                Tilt { .. } => &[Move::Up, Move::Down],
            };
            for &step in steps {
                let Some(hero_left) = tilt(map, &self.lines, from, step, to) else {
                    continue;
                };
                if to[0] == GONE {
                    return Ok(SearchEnd::Won {
                        from: popped.id,
                        step,
                    });
                }
                let estimate = if INFORMED {
                    self.estimate(map, &to[..heroes])
                } else {
                    Some(1)
                };
                let moves = popped.moves + 1;
                if let Some(estimate) = estimate.filter(|estimate| moves + estimate <= most_moves) {
                    let way = (popped.id, Tilt { step, hero_left });
                    self.search
                        .relax(to, way, moves, || Some(estimate), meter)?;
                }
            }
        }
        Ok(SearchEnd::Exhausted)
    }

    /// The heuristic of the hero that is furthest from leaving. None if one never can.
    #[inline]
    fn estimate(&self, map: &Map, heroes: &[u32]) -> Option<u32> {
        let mut present = heroes.iter().take_while(|&&hero| hero != GONE);
        present.try_fold(1, |most, &hero| {
            Some(self.heuristic.at(map, Pos::from_bits(hero))?.max(most))
        })
    }
}

/// Writes the record after a tilt, and returns whether a hero left. None if a decoy did.
#[inline]
fn tilt(map: &Map, lines: &Lines, from: &[u32], step: Move, to: &mut [u32]) -> Option<bool> {
    let heroes = map.pieces().heroes().len();
    let rests = &mut [GONE; MAX_PIECES][..from.len()];
    let mut hero_left = false;
    for (index, &marble) in from
        .iter()
        .enumerate()
        .filter(|(_, marble)| **marble != GONE)
    {
        let marble = Pos::from_bits(marble);
        let rest = step.repeat(marble, lines.free_run(map, marble, step));
        if !drops(map, rest, step) {
            rests[index] = rest.to_bits();
        } else if index < heroes {
            hero_left = true;
        } else {
            return None;
        }
    }
    let forward = matches!(step, Move::Down | Move::Right);
    for ((place, &marble), &rest) in to.iter_mut().zip(from).zip(&*rests) {
        let is_ahead = |other: u32| other != marble && (other > marble) == forward;
        let ahead = from
            .iter()
            .zip(&*rests)
            .filter(|&(&m, &s)| s == rest && is_ahead(m))
            .count();
        let lined_up = step.opposite().repeat(Pos::from_bits(rest), ahead);
        *place = if rest == GONE {
            GONE
        } else {
            lined_up.to_bits()
        };
    }
    let (heroes, decoys) = to.split_at_mut(heroes);
    heroes.sort_unstable();
    decoys.sort_unstable();
    Some(hero_left)
}
