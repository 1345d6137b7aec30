//! The sizes of an environment's observations and actions.
//!
//! Gymnasium fixes both when the environment is made, so every later level must fit them.

use std::sync::Arc;

use pyo3::prelude::*;
use talchul::{Level, Move};

use super::observation::{Layout, MAX_VALUE, letters_of};
use crate::errors::bad_input;

const MAX_CELLS: usize = 1 << 20;
const MAX_LETTERS: usize = 26;

/// The observation space and the action space of an environment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spaces {
    pub(super) layout: Layout,
    /// The actions are the first this many moves of [`Move::ALL`].
    pub(super) action_count: usize,
}

impl Spaces {
    /// Returns the smallest spaces that all the `levels` fit.
    pub(super) fn smallest_for(levels: &[Arc<Level>]) -> Self {
        let mut layout = Layout::default();
        let mut action_count = 0;
        for level in levels {
            layout.rows = layout.rows.max(level.rows());
            layout.cols = layout.cols.max(level.cols());
            layout.letters = layout.letters.max(letters_of(level).len());
            action_count = action_count.max(actions_needed(level));
        }
        Self {
            layout,
            action_count,
        }
    }

    /// Refuses an observation that would be unreasonably large.
    pub(super) fn check_size(self) -> PyResult<()> {
        let cells = self.layout.rows.saturating_mul(self.layout.cols);
        if cells > MAX_CELLS || self.layout.letters > MAX_LETTERS {
            return Err(bad_input(
                "an observation has at most 2^20 cells and 26 letters",
            ));
        }
        Ok(())
    }

    /// Refuses a level that the observations cannot show, or that the actions cannot play.
    pub(super) fn check_fit(self, level: &Level) -> PyResult<()> {
        let Layout {
            rows,
            cols,
            letters,
        } = self.layout;
        let level_letters = letters_of(level).len();
        if level.rows() > rows || level.cols() > cols || level_letters > letters {
            let size = format!(
                "{} x {} with letters={level_letters}",
                level.rows(),
                level.cols()
            );
            return Err(bad_input(format!(
                "a level of {size} does not fit shape=({rows}, {cols}), letters={letters}"
            )));
        }

        if largest_limit(level) > MAX_VALUE || actions_needed(level) > self.action_count {
            return Err(bad_input(
                "the level has more moves, climbs or jumps than this environment was made for",
            ));
        }
        Ok(())
    }

    /// Returns the move that an action's number stands for.
    pub(super) fn move_of(self, action: i64) -> PyResult<Move> {
        match usize::try_from(action) {
            Ok(index) if index < self.action_count => Ok(Move::ALL[index]),
            _ => {
                let last = self.action_count - 1;
                Err(bad_input(format!(
                    "an action is from 0 to {last}, not {action}"
                )))
            }
        }
    }
}

/// Returns the length of the shortest prefix of [`Move::ALL`] that has all the moves of `level`.
fn actions_needed(level: &Level) -> usize {
    let moves = Move::all_in(level.settings());
    let last = moves.iter().map(|&step| step as usize).max();
    last.map_or(0, |index| index + 1)
}

/// Returns the largest of a level's move limit, climbs and jumps.
fn largest_limit(level: &Level) -> u32 {
    let settings = level.settings();
    let climbs_or_jumps = u32::from(settings.climbs.max(settings.jumps));
    settings.limit.unwrap_or(0).max(climbs_or_jumps)
}
