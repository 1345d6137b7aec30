//! The part of a game that the player cannot influence: the water and the falling blocks.
//!
//! Both depend only on the turn number, so they are not stored in a position. The place of a block
//! follows directly from the turn number. For the water, one breadth-first search from all of its
//! sources gives the turn in which each cell gets wet.

use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Goal, Layer, Level, Pos};

/// The entry in [`World::wet_after`] for a cell that stays dry.
const NEVER: u32 = u32::MAX;

/// Filling this many entries of a table counts as one unit of work.
const ENTRIES_PER_WORK_UNIT: usize = 16;

/// The timetable of a level: when each cell gets wet, and when everything has stopped moving.
#[derive(Clone, Debug)]
pub struct World {
    cols: usize,
    /// For each cell in reading order, the number of turns after which it is wet. The list is empty
    /// if the map has no water.
    wet_after: Vec<u32>,
    /// The number of turns after which neither the water nor the blocks change any more.
    still_after: u32,
    /// The number of turns after which all the floor is wet. It is `None` if some floor stays dry,
    /// or if the goal is not a flood.
    pub(crate) all_wet_after: Option<u32>,
}

impl World {
    /// Computes the world of `level`. Its memory counts against the budget of `meter` until
    /// [`Self::free`]. If the budget runs out, that memory is returned to the budget at once.
    pub(crate) fn new(level: &Level, meter: &mut Meter<'_>) -> Metered<Self> {
        let mut world = Self::dry(level);
        if level.map().has(Layer::Water) {
            let memory_before = meter.memory();
            if let Err(shortage) = world.spread_water(level, meter) {
                meter.refund(meter.memory() - memory_before);
                return Err(shortage);
            }
        }
        Ok(world)
    }

    /// The world that `level` would have without its water.
    pub(crate) fn dry(level: &Level) -> Self {
        Self {
            cols: level.cols(),
            wet_after: Vec::new(),
            still_after: narrow(level.map().falling_turns()),
            all_wet_after: None,
        }
    }

    /// Drops the world, and returns its memory to the budget of `meter`.
    pub(crate) fn free(self, meter: &mut Meter<'_>) {
        meter.free(self.wet_after);
    }

    /// Fills in the timetable of the water, by a breadth-first search with one round for each turn.
    fn spread_water(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        let map = level.map();
        let can_flood = |pos| match map.ground(pos) {
            // An exit stays dry, except with the goal `stop`, where it acts as floor.
            Cell::Exit => level.settings().goal == Goal::Stop,
            ground => matches!(ground, Cell::Floor | Cell::Key(_)),
        };

        let area = map.rows() * map.cols();
        meter.work(area / ENTRIES_PER_WORK_UNIT)?;
        meter.fill(&mut self.wet_after, area, NEVER)?;

        let mut frontier = Vec::new();
        for source in map.plane(Layer::Water).cells() {
            self.wet_after[map.index(source)] = 0;
            meter.push(&mut frontier, source)?;
            meter.work(1)?;
        }

        // At the top of the loop, `frontier` holds the cells that got wet in turn number `turn`.
        let mut next = Vec::new();
        let mut turn = 0;
        let mut wet_cells = 0;
        while !frontier.is_empty() {
            self.still_after = self.still_after.max(turn);
            turn += 1;
            wet_cells += frontier.len();
            for from in frontier.drain(..) {
                for to in from.neighbours() {
                    if map.contains(to) && self.wet_after[map.index(to)] == NEVER && can_flood(to) {
                        self.wet_after[map.index(to)] = turn;
                        meter.push(&mut next, to)?;
                    }
                }
                meter.work(1)?;
            }
            std::mem::swap(&mut frontier, &mut next);
        }

        if level.settings().goal == Goal::Flood
            && wet_cells + map.plane(Layer::Wall).count() == area
        {
            // The last round of the loop found no new cell.
            self.all_wet_after = Some(turn - 1);
        }
        meter.free(frontier);
        meter.free(next);
        Ok(())
    }

    /// The number of turns after which neither the water nor the blocks change any more.
    #[inline]
    pub(crate) fn still_after(&self) -> u32 {
        self.still_after
    }

    /// The number of turns after which `pos` is wet, or `None` if it stays dry.
    #[inline]
    pub fn wet_after(&self, pos: Pos) -> Option<u32> {
        let index = pos.row() * self.cols + pos.col();
        let turn = self.wet_after.get(index).copied();
        turn.filter(|&turn| turn != NEVER)
    }

    /// Whether `pos` is wet after `turn` turns.
    #[inline]
    pub(crate) fn is_wet(&self, pos: Pos, turn: u32) -> bool {
        self.wet_after(pos)
            .is_some_and(|wet_after| wet_after <= turn)
    }

    /// The cells that are wet after `turn` turns, as word number `word` of a row in a bit plane.
    /// The lowest bit is the leftmost cell. The map must have water.
    pub(super) fn wet_word(&self, row: usize, word: usize, turn: u32) -> u64 {
        const CELLS_PER_WORD: usize = u64::BITS as usize;

        let whole_row = &self.wet_after[row * self.cols..][..self.cols];
        let cells = whole_row[CELLS_PER_WORD * word..]
            .iter()
            .take(CELLS_PER_WORD);
        // This runs for every cell of a map, so it shifts each bit in without a branch.
        cells.rfold(0, |wet, &wet_after| wet << 1 | u64::from(wet_after <= turn))
    }
}
