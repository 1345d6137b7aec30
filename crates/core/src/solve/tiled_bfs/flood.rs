//! The turns that water takes to cover a map.
//!
//! A BFS on half boards starts on one colour, and sources of the other join a step late, which
//! rounds each arrival up to one parity. Starting on the other colour rounds it to the other. So
//! the later of a cell's two arrivals is one more than its true one, and so is the latest of all.

use fearless_simd::{Simd, dispatch};

use super::{HALO, TiledBfs, TiledMap};
use crate::base::budget::{Meter, Metered};
use crate::base::simd;
use crate::level::{Layer, Level, Map};
use crate::rules::{Move, Route, World};
use crate::solve::EarlyStop;
use crate::solve::simd_bfs::{HalfBoard, colour};

/// Past this many visits to each tile, the frontier is so thin that a queue is faster.
const MOST_VISITS: usize = 48;
/// A queue is also faster with fewer cells than this for each source.
const LEAST_CELLS_A_SOURCE: usize = 16;
const ALL_WET: [HalfBoard; 2] = [HalfBoard::EMPTY; 2];

#[derive(Debug, Default)]
pub(in crate::solve) struct Flood {
    tiled: TiledMap,
    bfs: TiledBfs<false>,
    /// Each core's dry cells: of the colour that the BFS starts on, and of the other.
    dry: Vec<[HalfBoard; 2]>,
}

impl Flood {
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let turns = match self.turns(level.map(), meter) {
            Ok(turns) => turns,
            Err(EarlyStop::Budget(shortage)) => return Err(shortage),
            Err(EarlyStop::TooSparse) => {
                let world = World::new(level, meter)?;
                let turns = world.all_wet_after.map(|turns| turns as usize);
                world.free(meter);
                turns
            }
        };
        // Even where nothing is dry, it takes a turn to win.
        let turns = turns.map(|turns| turns.max(1));
        let turns = turns.filter(|&turns| turns <= level.settings().most_moves());
        turns
            .map(|turns| meter.filled(turns, Move::Wait).map(Route::from))
            .transpose()
    }

    fn turns(&mut self, map: &Map, meter: &mut Meter<'_>) -> Result<Option<usize>, EarlyStop> {
        let mut sources = [0; 2];
        for source in map.cells_of(Layer::Water) {
            sources[colour(source)] += 1;
            if sources[0] + sources[1] > map.rows() * map.cols() / LEAST_CELLS_A_SOURCE {
                return Err(EarlyStop::TooSparse);
            }
            meter.work(1)?;
        }
        self.tiled.reset(map, meter)?;
        let mut last = 1;
        for first in (0..2).filter(|&colour| sources[colour] > 0) {
            let arrival =
                dispatch!(simd::level(), simd => self.last_arrival(simd, map, first, meter))?;
            last = last.max(arrival);
            if self.dry.iter().any(|&dry| dry != ALL_WET) {
                return Ok(None);
            }
        }
        // A door never gets wet.
        let is_flooded = sources != [0; 2] && !map.has(Layer::Door);
        Ok(is_flooded.then_some(last - usize::from(!sources.contains(&0))))
    }

    /// Starts a BFS on the colour `first`, and notes what its first step leaves dry.
    #[inline(always)]
    fn start<S: Simd>(
        &mut self,
        simd: S,
        map: &Map,
        first: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let Self { tiled, bfs, dry } = self;
        bfs.start(
            (map, tiled),
            first,
            map.cells_of(Layer::Water),
            |_| false,
            meter,
        )?;
        meter.fill(dry, tiled.tiles(), ALL_WET)?;
        for (tile, [ours, others]) in dry.iter_mut().enumerate() {
            tiled.load(map, tile, meter)?;
            if let Some(open) = tiled.open(tile) {
                open[first].load(simd).core().store(ours);
                open[1 - first]
                    .load(simd)
                    .core()
                    .minus(bfs.core(tile).load(simd))
                    .store(others);
            }
            meter.work(16)?;
        }
        for source in map
            .cells_of(Layer::Water)
            .filter(|&source| colour(source) == first)
        {
            let (tile, at) = tiled.locate(source);
            dry[tile][0].set(at, false);
            meter.work(1)?;
        }
        Ok(())
    }

    /// The last step on which a BFS that starts on the colour `first` wets a cell, and at least 1.
    #[inline(always)]
    fn last_arrival<S: Simd>(
        &mut self,
        simd: S,
        map: &Map,
        first: usize,
        meter: &mut Meter<'_>,
    ) -> Result<usize, EarlyStop> {
        self.start(simd, map, first, meter)?;
        let (Self { tiled, bfs, dry }, mut last, mut visits) = (self, 1, 0);
        while !bfs.is_exhausted() {
            bfs.pending.retain(|&tile| dry[tile as usize] != ALL_WET);
            visits += bfs.pending.len();
            if visits > MOST_VISITS * dry.len() {
                return Err(EarlyStop::TooSparse);
            }
            let before = bfs.steps();
            bfs.visit_pending(
                simd,
                (map, tiled),
                None,
                #[inline(always)]
                |tile, sets| wet(simd, &mut dry[tile], sets, before, &mut last),
                meter,
            )?;
            meter.no_shorter_than(last - 1);
        }
        Ok(last)
    }
}

/// Takes the `sets` that follow step `before` from a `dry` core, and raises `last` to any step that wets a cell.
#[inline(always)]
fn wet<S: Simd>(
    simd: S,
    dry: &mut [HalfBoard; 2],
    sets: &[HalfBoard; HALO],
    before: usize,
    last: &mut usize,
) {
    // Once any tile has grown on the round's last step, only the final two sets matter.
    let skipped = if *last == before + HALO { HALO - 2 } else { 0 };
    for (index, set) in sets.iter().enumerate().skip(skipped) {
        let (old, set) = (dry[index % 2].load(simd), set.load(simd));
        if *last <= before + index && !old.and(set).is_empty() {
            *last = before + index + 1;
        }
        old.minus(set).store(&mut dry[index % 2]);
    }
}
