//! Finds out why a level is unsolvable.
//!
//! The method is to remove one part of the level, and to solve the copy. If the copy can be won,
//! that part is an obstacle. The [`Survey`] of all reachable positions shows which keys the hero
//! can never pick up.

use std::fmt;

use super::{FewestMoves, Mechanic, Probe, Survey};
use crate::base::budget::{Metered, Shortage};
use crate::level::text::counted;
use crate::level::{Cell, Goal, KeySet, Letter, Level};

/// A reason why a level cannot be won. It is displayed as a sentence.
///
/// ```
/// let level: talchul::Level = "@A>#a".parse()?;
/// let analysis = talchul::analyze(&level);
/// let sentence = analysis.obstacles()[0].to_string();
/// assert_eq!(sentence, "door A is in the way, and key a is out of reach");
/// # Ok::<(), talchul::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The limit is too low.
    #[non_exhaustive]
    Limit {
        /// The fewest moves that win if there is no limit.
        moves: usize,
    },
    /// The doors of one letter block the way, and the player can never get their key.
    #[non_exhaustive]
    Door {
        /// The letter of the doors.
        letter: Letter,
        /// Whether the map has a key of that letter at all.
        has_key: bool,
    },
    /// The goal needs a key that cannot be reached.
    #[non_exhaustive]
    Key {
        /// The letter of the key.
        letter: Letter,
    },
    /// The level could be won with floor in place of this one mechanic.
    #[non_exhaustive]
    Mechanic {
        /// The mechanic that is in the way.
        mechanic: Mechanic,
        /// The fewest moves that win without it.
        moves: usize,
    },
    /// No other obstacle was found, and the level could not be won even if its walls were the only
    /// thing in the way.
    Walls,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Limit { moves } => write!(f, "the limit is too low: it takes {moves} moves"),
            Self::Door { letter, has_key } => {
                let door = Cell::Door(letter);
                let problem = if has_key {
                    "out of reach"
                } else {
                    "not on the map"
                };
                write!(
                    f,
                    "door {door} is in the way, and key {letter} is {problem}"
                )
            }
            Self::Key { letter } => write!(f, "key {letter} is out of reach"),
            Self::Mechanic { mechanic, moves } => {
                let mechanic = mechanic.with_article();
                let moves = counted(moves, "move");
                write!(f, "without {mechanic} it could be won in {moves}")
            }
            Self::Walls => f.write_str("the map's shape and walls alone leave no way to win"),
        }
    }
}

/// The result of the search for obstacles.
#[derive(Default)]
pub(super) struct Obstacles {
    /// The obstacles that are proven.
    pub(super) found: Vec<Obstacle>,
    /// The reason why the search stopped early, if it did. There may then be more obstacles.
    pub(super) shortage: Option<Shortage>,
}

/// Finds the obstacles of an unsolvable level. `moves_unlimited` is the result of solving it
/// without its limit, and `moves_without` holds the results of solving it without each mechanic.
pub(super) fn find(
    probe: &mut Probe<'_>,
    level: &Level,
    moves_unlimited: FewestMoves,
    moves_without: &[(Mechanic, FewestMoves)],
    survey: Option<&Survey<'_>>,
) -> Obstacles {
    let survey_bytes = survey.map_or(0, |survey| survey.memory);
    probe.with_memory_reserved(survey_bytes, |probe| {
        let mut obstacles = Obstacles::default();
        match moves_unlimited {
            Ok(Some(moves)) => obstacles.found.push(Obstacle::Limit { moves }),
            Ok(None) => {
                // Without a survey, every key on the map must be assumed to be reachable.
                let reachable_keys = survey.map_or(level.map().keys(), |survey| survey.keys_found);
                obstacles.add_doors(probe, level, reachable_keys);
                obstacles.add_keys(level, reachable_keys);
            }
            Err(shortage) => obstacles.shortage = Some(shortage),
        }

        obstacles.add_mechanics(moves_without);
        if obstacles.found.is_empty() && obstacles.shortage.is_none() {
            obstacles.add_walls(probe, level);
        }
        obstacles
    })
}

impl Obstacles {
    /// Adds the doors that block the way, among those that the `reachable_keys` cannot open.
    fn add_doors(&mut self, probe: &mut Probe<'_>, level: &Level, reachable_keys: KeySet) {
        let map = level.map();
        let locked = map.doors().minus(reachable_keys).letters().collect();
        match blocking_doors(probe, level, locked) {
            Ok(letters) => {
                for letter in letters {
                    let has_key = map.keys().contains(letter);
                    self.found.push(Obstacle::Door { letter, has_key });
                }
            }
            Err(shortage) => self.shortage = Some(shortage),
        }
    }

    /// Adds the keys that the goal needs, but that are not among the `reachable_keys`.
    fn add_keys(&mut self, level: &Level, reachable_keys: KeySet) {
        let needed = match level.settings().goal {
            Goal::Keys | Goal::Stop => level.map().keys(),
            Goal::Exit | Goal::Edge | Goal::Flood => KeySet::default(),
        };
        for letter in needed.minus(reachable_keys).letters() {
            self.found.push(Obstacle::Key { letter });
        }
    }

    /// Adds each mechanic without which the level can be won.
    fn add_mechanics(&mut self, moves_without: &[(Mechanic, FewestMoves)]) {
        for &(mechanic, result) in moves_without {
            let is_already_reported = match mechanic {
                Mechanic::Key(letter) => self.found.contains(&Obstacle::Key { letter }),
                _ => false,
            };
            // A result of 0 moves only means that the goal has no key left to collect.
            if let Ok(Some(moves)) = result
                && moves > 0
                && !is_already_reported
            {
                self.found.push(Obstacle::Mechanic { mechanic, moves });
            }
        }
    }

    /// Adds the walls, if the level is unsolvable even without its limit, doors, water, blocks and
    /// decoys.
    fn add_walls(&mut self, probe: &mut Probe<'_>, level: &Level) {
        let settings = level.settings().without_limit();
        let is_removed = |_, cell| !matches!(cell, Cell::Key(_));
        match probe.ask_edited(level, settings, is_removed, Probe::moves) {
            Ok(Some(None)) => self.found.push(Obstacle::Walls),
            Ok(_) => {}
            Err(shortage) => self.shortage = Some(shortage),
        }
    }
}

/// Says what happens to the water, the blocks and the decoys when doors are removed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OtherHazards {
    Kept,
    Removed,
}

/// Returns a subset of the `locked` letters, such that the level can be won without their doors. No
/// letter can be left out of the subset. It is empty if removing all those doors does not help.
fn blocking_doors(
    probe: &mut Probe<'_>,
    level: &Level,
    mut locked: Vec<Letter>,
) -> Metered<Vec<Letter>> {
    if locked.is_empty() {
        return Ok(locked);
    }

    // Removing a door also lets the water through. So the second attempt removes the other hazards.
    for hazards in [OtherHazards::Kept, OtherHazards::Removed] {
        if !wins_without_doors(probe, level, &locked, hazards)? {
            continue;
        }
        // Remove each letter from the list in turn, and put the letter back if the level then
        // cannot be won.
        for index in (0..locked.len()).rev() {
            let letter = locked.remove(index);
            if !wins_without_doors(probe, level, &locked, hazards)? {
                locked.insert(index, letter);
            }
        }
        return Ok(locked);
    }
    Ok(Vec::new())
}

/// Returns whether the level can be won with no limit, and with floor in place of the doors of
/// these `letters`.
fn wins_without_doors(
    probe: &mut Probe<'_>,
    level: &Level,
    letters: &[Letter],
    hazards: OtherHazards,
) -> Metered<bool> {
    let is_removed = |_, cell| match cell {
        Cell::Door(letter) => letters.contains(&letter),
        Cell::Key(_) => false,
        _ => hazards == OtherHazards::Removed,
    };
    probe.check_cancelled()?;
    let settings = level.settings().without_limit();
    let moves = probe.ask_edited(level, settings, is_removed, Probe::moves)?;
    Ok(moves.flatten().is_some())
}
