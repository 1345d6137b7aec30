//! The checks that make a map and its settings a valid level.

use super::{Goal, Layer, LevelError, Map, Motion, Settings};

#[inline]
pub(super) fn validate(map: &Map, settings: Settings) -> Result<(), LevelError> {
    let Settings { motion, goal, limit } = settings;
    let pieces = map.pieces();
    if limit == Some(0) {
        return Err(LevelError::ZeroLimit);
    }
    match (motion, pieces.heroes(), pieces.decoys()) {
        (_, [], _) => return Err(LevelError::NoHero),
        (Motion::Tilt, ..) if goal != Goal::Exit => {
            return Err(LevelError::TiltWithoutExit { goal });
        }
        (Motion::Walk | Motion::King, &[_, at, ..], _) => {
            return Err(LevelError::SecondHero { at });
        }
        (Motion::Walk | Motion::King, _, &[at, ..]) => {
            return Err(LevelError::DecoyWithoutTilt { at });
        }
        (Motion::Walk | Motion::King | Motion::Tilt, ..) => {}
    }
    if let Some(&at) = pieces.all().iter().find(|&&at| map.has_block(at, 0)) {
        return Err(LevelError::BlockOnPiece { at });
    }
    match (goal, map.has(Layer::Exit)) {
        (Goal::Exit, false) => Err(LevelError::NoExit),
        (Goal::Edge | Goal::Keys, true) => {
            let at = map.cells_of(Layer::Exit).next().unwrap_or_default();
            Err(LevelError::UnusedExit { at, goal })
        }
        (Goal::Keys, false) if map.keys().is_empty() => Err(LevelError::NoKey),
        (Goal::Exit, true) | (Goal::Edge | Goal::Keys, false) => Ok(()),
    }
}
