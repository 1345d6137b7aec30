//! The engine `flood`, which counts the turns that the water needs to cover a map.
//!
//! It runs the tiled breadth-first search (BFS) from all the sources of water. That BFS starts on
//! one chessboard colour, and the sources of the other colour join one step late. This rounds the
//! arrival at each cell up to an even or to an odd turn, which could change the answer.
//!
//! So if there are sources on both colours, the BFS runs twice, starting once on each colour. For
//! each cell, one run gives the true turn and the other gives the turn after it. The answer is
//! therefore one less than the latest arrival in either run.

use fearless_simd::{Simd, dispatch};

use super::{ROUND_STEPS, RoundSets, TiledBfs, TiledMap, WORK_PER_VISIT};
use crate::base::budget::{Meter, Metered};
use crate::base::simd;
use crate::level::{Layer, Level, Map};
use crate::rules::{Move, Route, World};
use crate::solve::EarlyStop;
use crate::solve::simd_bfs::{HalfBoard, colour};

/// If tiles are visited more often than this on average, the frontier is so thin that a plain BFS
/// with a queue is faster.
const MAX_VISITS_PER_TILE: usize = 48;
/// A plain BFS is also faster if the map has fewer cells than this for each source of water.
const MIN_CELLS_PER_SOURCE: usize = 16;

/// The dry cells in the core of a tile. The first set has the colour that the BFS starts on, and
/// the second set has the other colour.
type DryCells = [HalfBoard; 2];
const ALL_WET: DryCells = [HalfBoard::EMPTY; 2];

/// The buffers of the engine `flood`.
#[derive(Debug, Default)]
pub(in crate::solve) struct Flood {
    tiled: TiledMap,
    bfs: TiledBfs<false>,
    /// The dry cells of each tile.
    dry: Vec<DryCells>,
}

impl Flood {
    /// Returns a route that waits until the map is flooded, or `None` if that does not happen
    /// within the limit.
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let turns = match self.count_turns(level.map(), meter) {
            Ok(turns) => turns,
            Err(EarlyStop::Budget(shortage)) => return Err(shortage),
            Err(EarlyStop::TooSparse) => count_turns_with_queue(level, meter)?,
        };
        let Some(turns) = turns else {
            return Ok(None);
        };

        // Even if no cell is dry at the start, winning takes one turn.
        let turns = turns.max(1);
        if turns > level.settings().max_moves() {
            return Ok(None);
        }
        let waits = meter.filled(turns, Move::Wait)?;
        Ok(Some(waits.into()))
    }

    /// Returns the number of turns after which every cell is wet, or `None` if one stays dry.
    fn count_turns(
        &mut self,
        map: &Map,
        meter: &mut Meter<'_>,
    ) -> Result<Option<usize>, EarlyStop> {
        let max_sources = map.rows() * map.cols() / MIN_CELLS_PER_SOURCE;
        let mut sources_of_colour = [0; 2];
        for source in map.cells_of(Layer::Water) {
            sources_of_colour[colour(source)] += 1;
            if sources_of_colour[0] + sources_of_colour[1] > max_sources {
                return Err(EarlyStop::TooSparse);
            }
            meter.work(1)?;
        }

        self.tiled.reset(map, meter)?;
        let mut runs = 0;
        let mut last_arrival = 1;
        for start_colour in (0..2).filter(|&colour| sources_of_colour[colour] > 0) {
            let arrival =
                dispatch!(simd::level(), simd => self.run(simd, map, start_colour, meter))?;
            runs += 1;
            last_arrival = last_arrival.max(arrival);
            if self.dry.iter().any(|&dry| dry != ALL_WET) {
                return Ok(None);
            }
        }

        // The BFS treats a door as a wall, but it is a cell that never gets wet.
        if map.has(Layer::Door) {
            return Ok(None);
        }
        Ok(match runs {
            0 => None,
            1 => Some(last_arrival),
            _ => Some(last_arrival - 1),
        })
    }

    /// Runs a BFS that starts on `start_colour`. It returns the last step that makes a cell wet,
    /// and at least 1.
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        map: &Map,
        start_colour: usize,
        meter: &mut Meter<'_>,
    ) -> Result<usize, EarlyStop> {
        self.start(simd, map, start_colour, meter)?;

        let Self { tiled, bfs, dry } = self;
        let mut last_arrival = 1;
        let mut visits = 0;
        while !bfs.is_exhausted() {
            bfs.pending.retain(|&tile| dry[tile as usize] != ALL_WET);
            visits += bfs.pending.len();
            if visits > MAX_VISITS_PER_TILE * dry.len() {
                return Err(EarlyStop::TooSparse);
            }

            let steps_before = bfs.steps();
            bfs.run_round(
                simd,
                map,
                tiled,
                None,
                #[inline(always)]
                |tile, sets| make_wet(simd, &mut dry[tile], sets, steps_before, &mut last_arrival),
                meter,
            )?;
            meter.no_shorter_than(last_arrival - 1);
        }
        Ok(last_arrival)
    }

    /// Starts a BFS on `start_colour`, and finds the cells that are still dry after its first step.
    #[inline(always)]
    fn start<S: Simd>(
        &mut self,
        simd: S,
        map: &Map,
        start_colour: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let Self { tiled, bfs, dry } = self;
        let sources = map.cells_of(Layer::Water);
        // The map has no targets, so the BFS never asks whether a cell is a source.
        bfs.start(map, tiled, start_colour, sources, |_| false, meter)?;

        meter.fill(dry, tiled.tile_count(), ALL_WET)?;
        for (tile, [of_start_colour, of_other_colour]) in dry.iter_mut().enumerate() {
            tiled.load(map, tile, meter)?;
            if let Some(open) = tiled.open(tile) {
                open[start_colour].load(simd).core().store(of_start_colour);

                let others = open[1 - start_colour].load(simd).core();
                let wet_in_first_step = bfs.core(tile).load(simd);
                others.minus(wet_in_first_step).store(of_other_colour);
            }
            meter.work(WORK_PER_VISIT)?;
        }

        // The sources of the start colour are wet before the first step.
        for source in map.cells_of(Layer::Water) {
            if colour(source) == start_colour {
                let cell = tiled.locate(source);
                let [of_start_colour, _] = &mut dry[cell.tile];
                of_start_colour.remove(cell.pos);
                meter.work(1)?;
            }
        }
        Ok(())
    }
}

/// Works like [`Flood::count_turns`], but uses the plain BFS that the rules use.
fn count_turns_with_queue(level: &Level, meter: &mut Meter<'_>) -> Metered<Option<usize>> {
    let world = World::new(level, meter)?;
    let turns = world.all_wet_after.map(|turns| turns as usize);
    world.free(meter);
    Ok(turns)
}

/// Removes the `sets` of one round from a tile's `dry` cells, and raises `last_arrival` to each
/// step that makes a cell wet. The BFS took `steps_before` steps before this round.
#[inline(always)]
fn make_wet<S: Simd>(
    simd: S,
    dry: &mut DryCells,
    sets: &RoundSets,
    steps_before: usize,
    last_arrival: &mut usize,
) {
    // If another tile has already grown in the last step of this round, `last_arrival` cannot rise.
    // Then the last set of each colour is enough, because it includes the earlier ones.
    let skipped_sets = if *last_arrival == steps_before + ROUND_STEPS {
        ROUND_STEPS - 2
    } else {
        0
    };

    for (index, set) in sets.iter().enumerate().skip(skipped_sets) {
        let was_dry = dry[index % 2].load(simd);
        let reached = set.load(simd);
        let step = steps_before + index + 1;
        if *last_arrival < step && !was_dry.and(reached).is_empty() {
            *last_arrival = step;
        }
        was_dry.minus(reached).store(&mut dry[index % 2]);
    }
}
