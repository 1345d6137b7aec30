//! The checks that a map and its settings must pass to make a level.
//!
//! Only the first error is reported, so the order of the checks matters. A missing exit or key is
//! checked last: some problems allow that error, and everything else must be valid in that case.

use super::{Goal, Layer, LevelError, Map, Motion, Settings};

impl Settings {
    /// Checks that the settings agree with each other, whatever the map is.
    #[inline]
    pub(crate) fn validate(self) -> Result<(), LevelError> {
        let Self {
            motion,
            goal,
            limit,
            climbs,
            jumps,
        } = self;
        if limit == Some(0) {
            return Err(LevelError::ZeroLimit);
        }

        let conflict_with = |other| Err(LevelError::Conflict { motion, other });
        match (motion, goal) {
            (Motion::Tilt, Goal::Edge | Goal::Keys | Goal::Flood) => {
                Err(LevelError::TiltWithoutExit { goal })
            }
            (Motion::Tilt, _) if climbs > 0 => conflict_with("climbs"),
            (Motion::Tilt | Motion::Knight, _) if jumps > 0 => conflict_with("jumps"),
            (Motion::Knight, Goal::Edge) => conflict_with("goal edge"),
            (Motion::Walk | Motion::King | Motion::Tilt | Motion::Knight, _) => Ok(()),
        }
    }
}

/// Checks that `map` and `settings` make a valid level.
#[inline]
pub(super) fn validate(map: &Map, settings: Settings) -> Result<(), LevelError> {
    let has_hero = !map.pieces().heroes().is_empty();
    let is_flood = settings.goal == Goal::Flood;

    // If the limit is 0 too, that error is reported instead of the missing hero.
    if !has_hero && !is_flood && settings.limit != Some(0) {
        return Err(LevelError::NoHero);
    }
    if has_hero && is_flood {
        return Err(LevelError::Conflict {
            motion: settings.motion,
            other: "goal flood",
        });
    }

    settings.validate()?;
    if is_flood {
        validate_flood(map, settings)?;
    }
    validate_pieces(map, settings)?;
    validate_goal(map, settings.goal)
}

/// Checks that a flood, which has no hero, has nothing that only matters to a hero.
fn validate_flood(map: &Map, settings: Settings) -> Result<(), LevelError> {
    for (layer, other) in [
        (Layer::Key, "keys"),
        (Layer::Door, "doors"),
        (Layer::Block, "blocks"),
    ] {
        if map.has(layer) {
            let at = map.cells_of(layer).next();
            return Err(LevelError::NotInFlood { other, at });
        }
    }

    for (count, other) in [(settings.climbs, "climbs"), (settings.jumps, "jumps")] {
        if count > 0 {
            return Err(LevelError::NotInFlood { other, at: None });
        }
    }
    Ok(())
}

/// Checks that the settings allow the map's heroes and decoys, and that no block starts on one.
#[inline]
fn validate_pieces(map: &Map, settings: Settings) -> Result<(), LevelError> {
    let pieces = map.pieces();
    let moves_several_pieces = match settings.motion {
        Motion::Tilt => true,
        Motion::Walk | Motion::King | Motion::Knight => false,
    };

    if let Some(&at) = pieces.heroes().get(1) {
        if settings.goal == Goal::Stop {
            return Err(LevelError::SecondHeroToStop { at });
        }
        if !moves_several_pieces {
            return Err(LevelError::SecondHero { at });
        }
    }
    if let Some(&at) = pieces.decoys().first()
        && !moves_several_pieces
    {
        return Err(LevelError::DecoyWithoutTilt { at });
    }

    for &at in pieces.all() {
        if map.has_block(at, 0) {
            return Err(LevelError::BlockOnPiece { at });
        }
    }
    Ok(())
}

/// Checks that the map has the exit or the key that `goal` needs, and no exit that it ignores.
#[inline]
fn validate_goal(map: &Map, goal: Goal) -> Result<(), LevelError> {
    let needs_exit = match goal {
        Goal::Exit | Goal::Stop => true,
        Goal::Edge | Goal::Keys | Goal::Flood => false,
    };
    let has_exit = map.has(Layer::Exit);

    if needs_exit && !has_exit {
        return Err(LevelError::NoExit);
    }
    if has_exit && !needs_exit {
        let at = map.cells_of(Layer::Exit).next().unwrap_or_default();
        return Err(LevelError::UnusedExit { at, goal });
    }
    if goal == Goal::Keys && map.keys().is_empty() {
        return Err(LevelError::NoKey);
    }
    Ok(())
}
