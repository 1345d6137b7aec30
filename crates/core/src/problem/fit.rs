//! Turns a generated or edited board into a level of a problem.
//!
//! The generator and the judge draw and edit boards freely, without regard to what a problem can
//! express. The methods here remove whatever the problem has no symbol for, and put the start and
//! the exit where the problem has them. The result can then be written as an input.
//!
//! A *count* is the limit on moves, the number of climbs or the number of jumps. The *promises* are
//! the constraints that the statement gives for every input.

use super::Problem;
use crate::base::budget::Meter;
use crate::level::{Board, Cell, Level, Settings};
use crate::solve::DEFAULT_MAX_MEMORY;

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Problem {
    /// The level of this problem that is most like `board`, or `None` if that is not a valid level.
    /// The level may still break the statement's promises.
    ///
    /// Walls become the problem's own kind of obstacle, and any other cell that has no symbol
    /// becomes floor. The level takes its limit, climbs and jumps from `counts`.
    pub fn complete(&self, board: &Board, counts: Settings) -> Option<Level> {
        let obstacle = self.legend.obstacle().unwrap_or_default();
        let mut written = board.mapped(|cell| match cell {
            Cell::Floor => cell,
            Cell::Wall => obstacle,
            _ if self.legend.has(cell) => cell,
            _ => Cell::Floor,
        });

        // If the board shows no exit, the hero is standing on it.
        let find = |cell| board.places_of(cell).next();
        let given = |cell| find(cell).or_else(|| find(Cell::Hero));
        let ends = self.ends(board.rows(), board.cols(), given);
        // The cells of the start and the exit become floor. A wall stays if the problem allows one
        // there. A block may cover the exit, but never the hero.
        for end in [ends.start, ends.exit].into_iter().flatten() {
            match written[end] {
                Cell::Wall if self.has_walled_ends => {}
                Cell::Block if Some(end) != ends.start => {}
                _ => written[end] = Cell::Floor,
            }
        }

        let settings = Settings {
            motion: self.settings.motion,
            goal: self.settings.goal,
            ..counts
        };
        let map = written.to_map().ok()?;
        let level = self.assemble(map, ends, settings).ok()?;
        let mut meter = Meter::new(DEFAULT_MAX_MEMORY, None);
        self.with_least_climbs(level, &mut meter).ok()?
    }

    /// The settings for a board with this many `cells`. Each count that the header gives is as near
    /// to its `wanted` value as the statement allows.
    pub fn nearest_settings(&self, wanted: Settings, cells: usize) -> Settings {
        let mut settings = self.settings;
        for field in self.input.counts() {
            let number = self.bounds_of(field, cells).clamp(field.of(wanted));
            settings = field.set_in(settings, number);
        }
        settings
    }

    /// Like [`Self::complete`], but the level keeps all the statement's promises. Its counts are
    /// those of the board, clamped to the statement's bounds. Returns `None` if any other promise
    /// is broken.
    pub fn level_of(&self, board: &Board) -> Option<Level> {
        let settings = self.nearest_settings(board.settings, board.area());
        let level = self.complete(board, settings);
        level.filter(|level| self.keeps_promises(level))
    }

    /// Like [`Self::level_of`], but returns the level as a board.
    pub fn fit(&self, board: &Board) -> Option<Board> {
        let level = self.level_of(board)?;
        Some(Board::of(&level))
    }
}
