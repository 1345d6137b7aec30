//! The words for a level's mechanics (keys, water, blocks and so on), and for the obstacles that
//! make a level unsolvable.
//!
//! `talchul_core` has English for both, but only with the game's usual nouns. The sentences here
//! use a problem's own nouns, such as "fire" for water.

use talchul_core::analyze::{Mechanic, Obstacle};
use talchul_core::level::Cell;
use talchul_core::level::text::counted;

use crate::{Wording, say, tell};

/// The names of `mechanics`, with commas between them.
pub(super) fn mechanic_names(mechanics: &[Mechanic], words: Wording<'_>) -> String {
    let names: Vec<_> = mechanics
        .iter()
        .map(|&mechanic| mechanic_name(mechanic, words))
        .collect();
    names.join(", ")
}

#[deny(clippy::wildcard_enum_match_arm)]
fn mechanic_name(mechanic: Mechanic, words: Wording<'_>) -> String {
    match mechanic {
        Mechanic::Key(letter) => tell!(words, "{key} {letter}", "{key} {letter}", letter),
        Mechanic::Water => tell!(words, "{water}", "{water}"),
        Mechanic::Blocks => tell!(words, "{blocks}", "{block}"),
        Mechanic::Decoys => tell!(words, "{decoys}", "{decoy}"),
        Mechanic::Climbs => say!(words.lang, "climbs", "벽 넘기"),
        Mechanic::Jumps => say!(words.lang, "jumps", "점프"),
        _ => {
            unreachable!("the enum is non-exhaustive, but clippy checks that no variant is missing")
        }
    }
}

/// A clause that says how `obstacle` makes the level unsolvable.
#[deny(clippy::wildcard_enum_match_arm)]
pub(super) fn obstacle_in_words(obstacle: Obstacle, words: Wording<'_>) -> String {
    let lang = words.lang;
    match obstacle {
        Obstacle::Limit { moves, .. } => say!(
            lang,
            "the limit is too low: it takes {moves} moves",
            "이동 제한이 너무 낮습니다. {moves}번은 움직여야 합니다"
        ),
        Obstacle::Door {
            letter, has_key, ..
        } => {
            let missing = if has_key {
                say!(lang, "out of reach", "주우러 갈 수 없습니다")
            } else {
                say!(lang, "not on the map", "판에 없습니다")
            };
            tell!(
                words,
                "{door} {capital} is in the way, and {key} {letter} is {missing}",
                "{capital} {door:이/가} 길을 막는데, {letter} {key:은/는} {missing}",
                capital = Cell::Door(letter),
                letter,
                missing
            )
        }
        Obstacle::Key { letter, .. } => tell!(
            words,
            "{key} {letter} is out of reach",
            "{letter} {key:을/를} 주우러 갈 수 없습니다",
            letter
        ),
        Obstacle::Mechanic {
            mechanic, moves, ..
        } => {
            let name = mechanic_name(mechanic, words);
            let article = if matches!(mechanic, Mechanic::Key(_)) {
                ""
            } else {
                "the "
            };
            let count = counted(moves, "move");
            say!(
                lang,
                "without {article}{name} it could be won in {count}",
                "{name}만 없으면 {moves}번 만에 깰 수 있습니다"
            )
        }
        Obstacle::Walls => tell!(
            words,
            "the map's shape and {walls} alone leave no way to win",
            "판의 모양과 {wall} 때문에 길이 없습니다"
        ),
        _ => {
            unreachable!("the enum is non-exhaustive, but clippy checks that no variant is missing")
        }
    }
}

#[cfg(test)]
mod tests {
    use talchul_core::level::Level;
    use talchul_core::solve::Solver;

    use super::*;

    #[test]
    fn without_a_problem_the_english_is_the_same_as_the_cores() {
        for map in ["@#>", "@A>", "a#@A>", "@..~>"] {
            let level: Level = map.parse().unwrap();
            let analysis = Solver::new().analyze(&level);
            assert!(!analysis.obstacles().is_empty(), "{map}");
            for &obstacle in analysis.obstacles() {
                assert_eq!(
                    obstacle_in_words(obstacle, Wording::english(None)),
                    obstacle.to_string()
                );
            }
        }
    }
}
