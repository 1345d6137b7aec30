//! Works out how many moves the levels of an order (the user's request) can take, and how many they
//! should aim for.
//!
//! The lower and the upper bound are proven, so an order outside them can be refused at once. The
//! usual number of moves is only an estimate, for orders that give no range.

use std::ops::RangeInclusive;

use super::{ResolvedOrder, shortcuts};
use crate::analyze::Mechanic;
use crate::generate::order::require;
use crate::generate::{MoveRange, OrderError, Shape};
use crate::level::text::counted;
use crate::level::{Cell, Features, Goal, MAX_PIECES, Motion};

/// No level aims at more moves than this, which keeps costs within 32 bits.
const MAX_AIMED_MOVES: usize = 1 << 26;

/// The features for which the bounds in this file are proven.
const HAS_PROVEN_BOUNDS: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::LIMIT,
    Features::CLIMBS,
    Features::JUMPS,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);

/// Whether a bound may assume that every mechanic of the order matters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Assume {
    MechanicsMatter,
    Nothing,
}

impl ResolvedOrder {
    /// Sets `moves`, the range that is allowed, and `spread`, the part of it that the batch aims
    /// for. It refuses a range that no level can be in.
    pub(super) fn set_moves(&mut self, requested: Option<MoveRange>) -> Result<(), OrderError> {
        let Shape { rows, cols, .. } = self.shape;
        let MoveRange { low, high } = requested.unwrap_or(MoveRange::from(1..=usize::MAX));
        require!(low <= high, "the range of moves, {low} to {high}, is empty");

        let fewest = if self.requires_mechanics {
            self.lower_bound(Assume::MechanicsMatter)
        } else {
            self.lower_bound(Assume::Nothing)
        };
        require!(
            high >= fewest,
            "such a level of {rows} x {cols} takes at least {}, not {high}",
            counted(fewest, "move")
        );

        let low = low.max(fewest);
        let most = self.upper_bound().min(self.settings_for(None).max_moves());
        require!(
            low <= most,
            "such a level of {rows} x {cols} takes at most {}, not {low}",
            counted(most, "move")
        );

        let high = high.min(most);
        self.moves = low..=high;
        self.spread = if requested.is_some() {
            self.widest_band()
        } else {
            let usual = self.usual_moves();
            (usual * 4 / 5).clamp(low, high)..=(usual * 5 / 4).clamp(low, high)
        };
        Ok(())
    }

    /// Returns the widest *band*, which is the range of moves that one level aims for.
    pub(crate) fn widest_band(&self) -> RangeInclusive<usize> {
        MAX_AIMED_MOVES.min(*self.moves.start())..=MAX_AIMED_MOVES.min(*self.moves.end())
    }

    /// Returns whether a level of this many `moves` may be long enough for all mechanics to matter.
    pub(crate) fn mechanics_can_matter_in(&self, moves: usize) -> bool {
        moves >= self.lower_bound(Assume::MechanicsMatter)
    }

    /// Returns a number of moves that every level of this order needs.
    fn lower_bound(&self, assume: Assume) -> usize {
        if !HAS_PROVEN_BOUNDS.contains(self.shape.features()) {
            return 1;
        }
        let for_keys = match (self.settings.motion, self.settings.goal) {
            // One tilt can gather every key, and end against a block or a decoy.
            (Motion::Tilt, Goal::Stop) => return 1,
            (_, Goal::Stop) => self.keys + 1,
            (_, Goal::Keys) => self.keys,
            _ if assume == Assume::Nothing => 1,
            (Motion::Tilt, _) => self.keys.min(1) + 1,
            // The hero steps onto each key, each door and the exit.
            (Motion::Walk | Motion::King | Motion::Knight, _) => 2 * self.keys + 1,
        };
        let for_distance = match self.steps_between_corners() {
            Some(steps) if self.can_jump() => steps.div_ceil(2),
            Some(steps) => steps,
            None => 1,
        };
        if assume == Assume::Nothing {
            return for_keys.max(for_distance);
        }

        // Blocks and decoys matter only if they cost at least one move.
        let is_hindered = self.has(Mechanic::Blocks) || self.has(Mechanic::Decoys);
        let for_distance = if is_hindered {
            for_distance + 1
        } else {
            for_distance
        };
        // If the last climb or jump matters, then all of them are used. A jump may land on a key,
        // but a climb cannot.
        let for_keys_and_climbs = for_keys + usize::from(self.settings.climbs);
        let for_jumps = usize::from(self.settings.jumps);
        for_keys_and_climbs.max(for_jumps).max(for_distance)
    }

    /// Returns a number of moves that no shortest route of this order exceeds.
    ///
    /// The blocks are gone after as many turns as the map has rows. After that, a shortest route
    /// never has the pieces in the same cells twice between two keys. Climbs and jumps do not
    /// change this, because their numbers only go down.
    fn upper_bound(&self) -> usize {
        if !HAS_PROVEN_BOUNDS.contains(self.shape.features()) {
            return self.settings.max_moves();
        }
        let while_blocks_fall = if self.has(Mechanic::Blocks) {
            self.shape.rows
        } else {
            0
        };

        // If blocks are the only obstacle, the hero can go straight to the exit once they are gone.
        let has_only_blocks = self
            .mechanics
            .iter()
            .all(|&mechanic| mechanic == Mechanic::Blocks);
        let goes_straight = self.shape.only_dodges_blocks() && has_only_blocks && !self.can_jump();
        let afterwards = match self.steps_between_corners() {
            Some(steps) if goes_straight => steps,
            _ => self.piece_placements().saturating_mul(self.keys + 1),
        };

        let bound = afterwards.saturating_add(while_blocks_fall);
        bound.min(self.settings.max_moves())
    }

    /// Returns an upper bound on the number of ways to place all the heroes and decoys.
    fn piece_placements(&self) -> usize {
        let max_of = |cell| self.shape.count(cell).map_or(0, |count| *count.end());
        let pieces = max_of(Cell::Hero).max(1) + max_of(Cell::Decoy).min(MAX_PIECES);

        let can_stand_on_fixed_cells = self.settings.climbs > 0 || self.shape.start.is_some();
        let cells = if can_stand_on_fixed_cells {
            self.shape.area()
        } else {
            self.shape.free_cells()
        };
        cells.saturating_pow(u32::try_from(pieces).unwrap_or(u32::MAX))
    }

    /// Returns the steps from the start to the exit on an empty map, if both are fixed. A diagonal
    /// step counts as one for a hero who can move diagonally or jump.
    fn steps_between_corners(&self) -> Option<usize> {
        let start = self.shape.start?;
        let exit = self.shape.exit?;
        match self.settings.motion {
            Motion::Walk if !self.can_jump() => Some(start.distance(exit)),
            Motion::Walk | Motion::King | Motion::Knight => {
                let rows_apart = start.row().abs_diff(exit.row());
                let cols_apart = start.col().abs_diff(exit.col());
                Some(rows_apart.max(cols_apart))
            }
            Motion::Tilt => None,
        }
    }

    fn can_jump(&self) -> bool {
        let features = self.settings.features();
        features.intersects(Features::KNIGHT | Features::JUMPS)
    }

    /// Returns a number of moves that makes good use of the map. The factors are rough estimates.
    fn usual_moves(&self) -> usize {
        let Shape { rows, cols, .. } = self.shape;
        if self.shape.only_dodges_blocks() {
            return rows.max(cols) * 5 / 4;
        }
        if self.is_open_ground() {
            return if self.settings.motion == Motion::King {
                rows * 4 / 3
            } else {
                rows * 3 / 2 + cols / 3
            };
        }
        if self.counts_climbs() {
            return (rows + cols) * 5 / 4;
        }
        let has_obstacles = self.shape.allows(self.shape.main_obstacle());
        if !has_obstacles {
            return (rows + cols) / 4;
        }

        let through_maze = (rows * cols / 5).min(3 * (rows + cols));
        let detours_for_keys = self.keys * (rows + cols) / 6;
        let walked = through_maze + detours_for_keys;
        let moves = match self.settings.motion {
            Motion::Tilt => ((rows + cols) * 2 / 3).min(20),
            Motion::Knight => walked / 2,
            Motion::King => walked * 3 / 4,
            // Rooms and loops give shorter routes than a maze does.
            Motion::Walk if self.is_designed() => walked * 4 / 5,
            Motion::Walk => walked,
        };
        match shortcuts(self.settings) {
            0 => moves,
            1 => moves * 2 / 3,
            _ => moves / 2,
        }
    }
}
