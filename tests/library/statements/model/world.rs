//! The world's part of a turn in the model: blocks fall, and water spreads.
//!
//! `self.has(change)` says whether this model has that changed rule instead of the real one. A
//! piece is a hero or a decoy.

use talchul::Goal;

use super::{Cells, Change, DIAGONAL, Model, STRAIGHT, State, Step, TurnResult};

const DOWN: Step = (1, 0);

impl Model<'_> {
    /// Moves the blocks and the water, and loses the game if either reaches a piece.
    pub(super) fn move_world(&self, before: State) -> TurnResult {
        let state = State {
            blocks: self.blocks_after_falling(before),
            water: self.water_after_spreading(before),
            ..before
        };
        let pieces_at_risk = |spares_decoys: Change| {
            if self.has(spares_decoys) {
                state.heroes
            } else {
                state.heroes | state.decoys
            }
        };

        let mut crushed = state.blocks & pieces_at_risk(Change::BlocksSpareDecoys);
        if self.has(Change::BlocksSpareWalls) && self.puzzle.climbs > 0 {
            crushed = crushed - self.walls;
        }
        let is_crushed = !crushed.is_empty() && !self.has(Change::BlocksDoNotCrush);

        let deadly_water = if self.has(Change::WaterLosesTies) {
            before.water
        } else {
            state.water
        };
        let is_flooded = deadly_water.intersects(pieces_at_risk(Change::WaterSparesDecoys));

        if is_crushed || is_flooded {
            TurnResult::Lost
        } else {
            TurnResult::Next(state)
        }
    }

    pub(super) fn blocks_after_falling(&self, state: State) -> Cells {
        if self.has(Change::BlocksStand) {
            return state.blocks;
        }
        let fallen: Cells = state
            .blocks
            .iter()
            .filter_map(|cell| self.neighbour(cell, DOWN))
            .collect();
        if self.has(Change::BlocksBreakOnThings) {
            return fallen - (self.walls | self.doors | self.keys | state.water);
        }
        fallen
    }

    pub(super) fn water_after_spreading(&self, state: State) -> Cells {
        let dry = self.cells_that_stay_dry(state);
        let diagonals: &[Step] = if self.has(Change::WaterSpreadsDiagonally) {
            &DIAGONAL
        } else {
            &[]
        };

        let mut water = state.water;
        for from in state.water.iter() {
            for &step in STRAIGHT.iter().chain(diagonals) {
                if let Some(to) = self.neighbour(from, step)
                    && !dry.contains(to)
                {
                    water |= Cells::only(to);
                }
            }
        }
        water
    }

    /// The cells that water cannot enter in this turn.
    fn cells_that_stay_dry(&self, state: State) -> Cells {
        let are_exits_dry = match self.puzzle.goal {
            Goal::Stop => self.has(Change::WaterStopsAtExits),
            _ => !self.has(Change::WaterEntersExits),
        };
        let mut dry = Cells::NONE;
        for (cells, are_dry) in [
            (
                self.walls - state.broken_walls,
                !self.has(Change::WaterEntersWalls),
            ),
            (self.doors, !self.has(Change::WaterEntersDoors)),
            (self.exits, are_exits_dry),
            (self.keys, self.has(Change::WaterStopsAtKeys)),
            (state.blocks, self.has(Change::WaterStopsAtBlocks)),
        ] {
            if are_dry {
                dry |= cells;
            }
        }

        if self.has(Change::WaterEntersOpenDoors) {
            let is_open = |&door: &usize| !self.is_closed_door(door, state.held_keys);
            dry = dry - self.doors.iter().filter(is_open).collect();
        }
        dry
    }
}
