//! Why a level is unsolvable, found by solving copies with a part taken out.

use std::fmt;

use super::{Mechanic, Probe, Survey};
use crate::base::budget::{Metered, Shortage};
use crate::level::text::counted;
use crate::level::{Cell, Goal, KeySet, Letter, Level};

/// A reason why a level cannot be won. It is displayed as a sentence.
///
/// ```
/// let level: talchul::Level = "@A>#a".parse()?;
/// let analysis = talchul::analyze(&level);
/// assert_eq!(analysis.obstacles()[0].to_string(), "door A is in the way, and key a is out of reach");
/// # Ok::<(), talchul::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// The limit is too low.
    #[non_exhaustive]
    Limit {
        /// The fewest moves that win with no limit.
        moves: usize,
    },
    /// The doors of a letter bar the way, and its key is never held.
    #[non_exhaustive]
    Door {
        /// The doors' letter.
        letter: Letter,
        /// Whether the map has such a key at all.
        has_key: bool,
    },
    /// The goal needs a key that cannot be reached.
    #[non_exhaustive]
    Key {
        /// The key's letter.
        letter: Letter,
    },
    /// The level could be won with floor in place of this one mechanic.
    #[non_exhaustive]
    Mechanic {
        /// The mechanic.
        mechanic: Mechanic,
        /// The fewest moves without it.
        moves: usize,
    },
    /// Nothing else is to blame, and it could not be won with only its walls either.
    Walls,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Limit { moves } => write!(f, "the limit is too low: it takes {moves} moves"),
            Self::Door { letter, has_key } => {
                let key = if has_key {
                    "out of reach"
                } else {
                    "not on the map"
                };
                write!(
                    f,
                    "door {} is in the way, and key {letter} is {key}",
                    Cell::Door(letter)
                )
            }
            Self::Walls => f.write_str("the map's shape and walls alone leave no way to win"),
            Self::Key { letter } => write!(f, "key {letter} is out of reach"),
            Self::Mechanic { mechanic, moves } => {
                let (part, moves) = (mechanic.with_article(), counted(moves, "move"));
                write!(f, "without {part} it could be won in {moves}")
            }
        }
    }
}

/// The obstacles that the findings so far prove. Also what cut the search for more short.
pub(super) fn find(
    probe: &mut Probe<'_>,
    level: &Level,
    moves_unlimited: Metered<Option<usize>>,
    moves_without: &[(Mechanic, Metered<Option<usize>>)],
    survey: Option<&Survey<'_>>,
) -> (Vec<Obstacle>, Option<Shortage>) {
    let (map, mut obstacles) = (level.map(), Vec::new());
    let mut shortage = moves_unlimited.err();
    match moves_unlimited {
        Ok(Some(moves)) => obstacles.push(Obstacle::Limit { moves }),
        Ok(None) => {
            // With no survey, only a key that is not on the map is known to be out of reach.
            let (found, held) = survey.map_or((map.keys(), 0), |s| (s.keys_found, s.memory));
            let locked = map
                .doors()
                .letters()
                .filter(|&letter| !found.contains(letter))
                .collect();
            let barring = probe.holding(held, |probe| barring_doors(probe, level, locked));
            shortage = barring.as_ref().err().copied();
            obstacles.extend(barring.into_iter().flatten().map(|letter| Obstacle::Door {
                letter,
                has_key: map.keys().contains(letter),
            }));
            let needed = match level.settings().goal {
                Goal::Keys | Goal::Stop => map.keys(),
                Goal::Exit | Goal::Edge | Goal::Flood => KeySet::default(),
            };
            let missed = needed.letters().filter(|&letter| !found.contains(letter));
            obstacles.extend(missed.map(|letter| Obstacle::Key { letter }));
        }
        Err(_) => {}
    }
    for &(mechanic, moves) in moves_without {
        let is_named = matches!(mechanic, Mechanic::Key(letter) if obstacles.contains(&Obstacle::Key { letter }));
        if let (Ok(Some(moves @ 1..)), false) = (moves, is_named) {
            obstacles.push(Obstacle::Mechanic { mechanic, moves });
        }
    }
    if obstacles.is_empty() && shortage.is_none() {
        let goes = |_, cell| !matches!(cell, Cell::Key(_));
        let held = survey.map_or(0, |survey| survey.memory);
        match probe.holding(held, |probe| {
            probe.ask_edited(level, level.settings().without_limit(), goes, Probe::moves)
        }) {
            Ok(Some(None)) => obstacles.push(Obstacle::Walls),
            found => shortage = found.err(),
        }
    }
    (obstacles, shortage)
}

/// Some of the `locked` letters whose doors would have to go, with none to spare.
fn barring_doors(
    probe: &mut Probe<'_>,
    level: &Level,
    mut locked: Vec<Letter>,
) -> Metered<Vec<Letter>> {
    if locked.is_empty() {
        return Ok(locked);
    }
    // A door that goes lets water through too, so the second try is with nothing but doors.
    for only_doors in [false, true] {
        let mut wins_without = |doors: &[Letter]| {
            let goes = |_, cell| match cell {
                Cell::Door(letter) => doors.contains(&letter),
                Cell::Key(_) => false,
                _ => only_doors,
            };
            probe.check()?;
            probe
                .ask_edited(level, level.settings().without_limit(), goes, Probe::moves)
                .map(|moves| moves.flatten().is_some())
        };
        if wins_without(&locked)? {
            for index in (0..locked.len()).rev() {
                let letter = locked.remove(index);
                if !wins_without(&locked)? {
                    locked.insert(index, letter);
                }
            }
            return Ok(locked);
        }
    }
    Ok(Vec::new())
}
