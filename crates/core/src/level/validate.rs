//! The checks that make a map and its settings a valid level.

use super::{Goal, Layer, LevelError, Map, Motion, Settings};

impl Settings {
    /// Refuses what no map could suit.
    #[inline]
    pub(crate) fn validate(self) -> Result<(), LevelError> {
        let Self {
            motion,
            goal,
            limit,
            climbs,
            jumps,
        } = self;
        let conflict = |other| Err(LevelError::Conflict { motion, other });
        match (motion, goal) {
            _ if limit == Some(0) => Err(LevelError::ZeroLimit),
            (Motion::Tilt, Goal::Edge | Goal::Keys | Goal::Flood) => {
                Err(LevelError::TiltWithoutExit { goal })
            }
            (Motion::Tilt, _) if climbs > 0 => conflict("climbs"),
            (Motion::Tilt | Motion::Knight, _) if jumps > 0 => conflict("jumps"),
            (Motion::Knight, Goal::Edge) => conflict("goal edge"),
            (Motion::Walk | Motion::King | Motion::Tilt | Motion::Knight, _) => Ok(()),
        }
    }
}

#[inline]
pub(super) fn validate(map: &Map, settings: Settings) -> Result<(), LevelError> {
    let (Settings { motion, goal, .. }, pieces) = (settings, map.pieces());
    match (pieces.heroes().is_empty(), goal == Goal::Flood) {
        (true, false) if settings.limit != Some(0) => return Err(LevelError::NoHero),
        (false, true) => {
            return Err(LevelError::Conflict {
                motion,
                other: "goal flood",
            });
        }
        _ => {}
    }
    settings.validate()?;
    if goal == Goal::Flood {
        validate_flood(map, settings)?;
    }
    let has_marbles = match motion {
        Motion::Tilt => true,
        Motion::Walk | Motion::King | Motion::Knight => false,
    };
    match (pieces.heroes(), pieces.decoys()) {
        (&[_, at, ..], _) if goal == Goal::Stop => return Err(LevelError::SecondHeroToStop { at }),
        (&[_, at, ..], _) if !has_marbles => return Err(LevelError::SecondHero { at }),
        (_, &[at, ..]) if !has_marbles => return Err(LevelError::DecoyWithoutTilt { at }),
        _ => {}
    }
    if let Some(&at) = pieces.all().iter().find(|&&at| map.has_block(at, 0)) {
        return Err(LevelError::BlockOnPiece { at });
    }
    match (goal, map.has(Layer::Exit)) {
        (Goal::Exit | Goal::Stop, false) => Err(LevelError::NoExit),
        (Goal::Edge | Goal::Keys | Goal::Flood, true) => {
            let at = map.cells_of(Layer::Exit).next().unwrap_or_default();
            Err(LevelError::UnusedExit { at, goal })
        }
        (Goal::Keys, false) if map.keys().is_empty() => Err(LevelError::NoKey),
        (Goal::Exit | Goal::Stop, true) | (Goal::Edge | Goal::Keys | Goal::Flood, false) => Ok(()),
    }
}

/// Refuses what only a hero could use or meet.
fn validate_flood(map: &Map, settings: Settings) -> Result<(), LevelError> {
    for (layer, other) in [
        (Layer::Key, "keys"),
        (Layer::Door, "doors"),
        (Layer::Block, "blocks"),
    ] {
        if map.has(layer) {
            return Err(LevelError::NotInFlood {
                other,
                at: map.cells_of(layer).next(),
            });
        }
    }
    for (count, other) in [(settings.climbs, "climbs"), (settings.jumps, "jumps")] {
        if count > 0 {
            return Err(LevelError::NotInFlood { other, at: None });
        }
    }
    Ok(())
}
