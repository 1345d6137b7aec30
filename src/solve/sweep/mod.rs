//! Walking distances from one cell, a row of 62 cells at a time.
//!
//! A walk from the centre takes as many steps as it would across open country, plus two for each
//! step that it takes back *towards* the centre. Call that number of steps back a cell's *round*.
//!
//! ```text
//! @ . . . .     0 0 0 0 0     Round 0 is all that steps away from the centre reach.
//! . # # # .     0 # # # 0     Round 1 begins one step back from that, and again goes
//! # . . . .     # 3 2 1 0     as far as steps away can take it.
//! ```
//!
//! Steps away are free within a round, so a round is one pass of a flood fill, outwards. Along a
//! row, one addition carries the fill through a whole run of open cells. A breadth-first search
//! needs a pass for every step of the distance; this needs one for every detour.
//!
//! The map is cut into tiles, mirrored so that outwards is always down and towards the high bits.
//! A tile is loaded when the fill first touches it, and only rows that can change are visited.
//!
//! Water is a second wave over the same ground. Comparing rounds at a cell is comparing
//! distances, so each cell goes to whichever wave would be there first, and to the water on a tie.

mod axis;
mod ground;
mod pass;
mod walk_back;

use fearless_simd::dispatch;
pub(super) use ground::Ground;

use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Layer, Level, Map, Pos};
use axis::Axis;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wave {
    Water,
    Hero,
}

/// Is told of each marked cell that a wave reaches.
pub(super) trait Listener {
    /// `steps` is exact if it is at most [`Self::horizon`], except that the water's is rounded up
    /// to the parity that a walk from the centre has at `pos`.
    fn reached(&mut self, wave: Wave, pos: Pos, steps: usize);

    /// The most steps that are still of interest. It may shrink, and never grows.
    fn horizon(&self) -> usize;

    /// Whether to go on, when every cell with fewer steps back than `round` is settled.
    fn wants(&mut self, round: usize, meter: &mut Meter<'_>) -> bool;
}

/// Rising limits on moves, all below the level's own, within which to look first.
///
/// A round runs to the far side of the map however near the goal is. So a goal that looks near,
/// `least_steps` away across open country, is first sought near by.
pub(super) fn near_limits(
    level: &Level,
    least_steps: usize,
) -> impl Iterator<Item = usize> + use<> {
    let far = level.settings().most_moves().min((level.rows() + level.cols()) / 4);
    std::iter::successors(Some(2 * least_steps + 32), |near| Some(4 * near))
        .take_while(move |&near| near < far)
}

/// One row of a tile.
#[derive(Clone, Copy, Debug, Default)]
struct Row {
    /// Open, and taken by neither wave.
    free: u64,
    marks: u64,
    /// Taken by each wave, with ghosts.
    taken: [u64; 2],
    /// Taken by the hero in an odd round, which is all that finding the way back needs.
    odd: u64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tile {
    /// One more than where its rows begin, or 0 until it is loaded.
    rows_after: u32,
    /// For each wave, the rows in which it may be able to take a cell.
    stirred: [u64; 2],
}

/// Where and when a wave begins, in the order in which passes come to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Source {
    round: i32,
    wave: Wave,
    tile: u32,
    row: u8,
    bit: u8,
}

/// A sweep's buffers, which afterwards hold the way back from every cell that the hero took.
#[derive(Debug, Default)]
pub(super) struct Sweep {
    centre: Pos,
    down: Axis,
    across: Axis,
    tiles: Vec<Tile>,
    rows: Vec<Row>,
    /// For each wave, a bit for each tile with stirred rows.
    stirred: [Vec<u64>; 2],
    /// Those yet to begin, the next last.
    sources: Vec<Source>,
}

impl Sweep {
    /// Forgets the last sweep, and puts the centre of the next at `centre`.
    #[inline]
    pub(super) fn reset(
        &mut self,
        ground: &Ground,
        centre: Pos,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.centre = centre;
        self.down = Axis::new(centre.row(), ground.rows);
        self.across = Axis::new(centre.col(), ground.cols);
        let tiles = self.down.tiles * self.across.tiles;
        meter.fill(&mut self.tiles, tiles, Tile::default())?;
        for stirred in &mut self.stirred {
            meter.fill(stirred, tiles.div_ceil(64), 0)?;
        }
        self.rows.clear();
        self.sources.clear();
        Ok(())
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "offsets are below 64")]
    fn add_source(&mut self, wave: Wave, pos: Pos, meter: &mut Meter<'_>) -> Metered<()> {
        let ((down, row), (across, bit)) =
            (self.down.locate(pos.row()), self.across.locate(pos.col()));
        // It is no steps from itself, which for its distance from the centre is an early round.
        let round = -narrow(pos.distance(self.centre) / 2).cast_signed();
        let tile = narrow(down * self.across.tiles + across);
        meter.push(&mut self.sources, Source { round, wave, tile, row: row as u8, bit: bit as u8 })
    }

    /// Starts the water at each of its cells that is near enough to matter within `horizon` steps.
    pub(super) fn add_water(
        &mut self,
        map: &Map,
        horizon: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        for source in map.cells_of(Layer::Water) {
            if source.distance(self.centre) / 2 <= horizon {
                self.add_source(Wave::Water, source, meter)?;
            }
            meter.work(1)?;
        }
        Ok(())
    }

    /// Starts the hero at the centre, even if that is solid.
    pub(super) fn add_hero(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        self.add_source(Wave::Hero, self.centre, meter)
    }

    /// Runs the waves until `until` has died out, or the listener has heard enough.
    pub(super) fn run(
        &mut self,
        ground: &Ground,
        until: Wave,
        listener: &mut impl Listener,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        self.sources.sort_unstable_by(|a, b| b.cmp(a));
        dispatch!(simd::level(), _simd => self.rounds(ground, until, listener, meter))
    }

    #[inline(always)]
    fn rounds(
        &mut self,
        ground: &Ground,
        until: Wave,
        listener: &mut impl Listener,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let Some(mut round) = self.sources.last().map(|first| first.round) else { return Ok(()) };
        let mut seeds = [0; 64];
        loop {
            for wave in [Wave::Water, Wave::Hero] {
                self.round(ground, (round, wave), &mut seeds, listener, meter)?;
            }
            round += 1;
            let is_alive = |wave: Wave| self.stirred[wave as usize].iter().any(|&word| word != 0);
            match self.sources.last() {
                Some(next) if !is_alive(Wave::Water) => round = next.round,
                None if !is_alive(until) => return Ok(()),
                _ => {}
            }
            if !listener.wants(usize::try_from(round).unwrap_or(0), meter) {
                return Ok(());
            }
        }
    }

    /// One round of one wave: a pass over each stirred tile, in order. A pass may stir later
    /// tiles, which is a step away and is taken up in this round, or earlier ones, for the next.
    #[inline(always)]
    fn round(
        &mut self,
        ground: &Ground,
        (round, wave): (i32, Wave),
        seeds: &mut [u64; 64],
        listener: &mut impl Listener,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let is_due = |source: &Source| (source.round, source.wave) == (round, wave);
        for source in self.sources.iter().rev().take_while(|source| is_due(source)) {
            self.tiles[source.tile as usize].stirred[wave as usize] |= 1 << source.row;
            self.stirred[wave as usize][source.tile as usize / 64] |= 1 << (source.tile % 64);
        }
        for word in 0..self.stirred[wave as usize].len() {
            let mut ahead = u64::MAX;
            while let due @ 1.. = self.stirred[wave as usize][word] & ahead {
                let bit = due.trailing_zeros();
                ahead = !1 << bit;
                self.stirred[wave as usize][word] ^= 1 << bit;
                let tile = word * 64 + bit as usize;
                let first_row = self.load(ground, tile, meter)?;
                let mut is_seeded = false;
                while let Some(source) =
                    self.sources.pop_if(|s| is_due(s) && s.tile as usize == tile)
                {
                    seeds[usize::from(source.row)] |= 1 << source.bit;
                    self.rows[first_row + usize::from(source.row)].free |= 1 << source.bit;
                    is_seeded = true;
                }
                self.pass(ground, tile, (round, wave), seeds, listener, meter)?;
                if is_seeded {
                    *seeds = [0; 64];
                }
            }
        }
        meter.work(1 + self.tiles.len() / 512)
    }

    /// Loads a tile if it is not loaded yet, and returns where its rows begin.
    #[inline(always)]
    fn load(&mut self, ground: &Ground, tile: usize, meter: &mut Meter<'_>) -> Metered<usize> {
        if let Some(first_row) = self.tiles[tile].rows_after.checked_sub(1) {
            return Ok(first_row as usize);
        }
        let (down, across) = self.split(tile);
        let (first_row, height) = (self.rows.len(), self.down.extent(down));
        meter.reserve(&mut self.rows, height + 2)?;
        let (read, axis) = (ground.strip(self.across, across), self.down);
        self.rows.resize(first_row + height + 2, Row::default());
        for (offset, row) in (1..).zip(&mut self.rows[first_row + 1..][..height]) {
            (row.free, row.marks) = read(axis.at(down, offset));
        }
        self.tiles[tile].rows_after = narrow(first_row + 1);
        Ok(first_row)
    }

    /// A tile's place along each axis.
    #[inline(always)]
    fn split(&self, tile: usize) -> (usize, usize) {
        let (tile, tiles_across) = (narrow(tile), narrow(self.across.tiles));
        ((tile / tiles_across) as usize, (tile % tiles_across) as usize)
    }
}
