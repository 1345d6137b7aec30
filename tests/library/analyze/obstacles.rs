//! Tests of the obstacles, which are the reasons that `analyze` gives for an unsolvable level.
//!
//! `for_many_levels(seed, label_count, check)` runs `check` on random levels. `check` returns
//! labels for the situations that it met, and `label_count` different labels must occur.

use talchul::{Cell, Goal, Letter, Level, Mechanic, Obstacle, analyze};

use super::brute_force::{cell_of, fewest_moves, positions, without_cells, without_limit};
use super::levels::for_many_levels;

/// What the obstacles of one level blame, sorted by kind.
#[derive(Default)]
struct Blamed {
    doors: Vec<Cell>,
    mechanics: Vec<Mechanic>,
    /// If the limit is blamed, this is the number of moves that the level needs.
    moves_without_limit: Option<usize>,
}

/// Whether the hero holds the key of `letter` in any position of `level`.
fn can_get_key(level: &Level, letter: Letter) -> bool {
    positions(level)
        .iter()
        .any(|position| position.game.keys().contains(letter))
}

/// Whether `level` is valid and can be won once the `removed` cells are floor.
fn wins_without(level: &Level, removed: &[Cell]) -> bool {
    without_cells(level, removed).is_some_and(|edited| fewest_moves(&edited).is_some())
}

/// Checks what each obstacle claims. Returns what they blame, and a label for each obstacle.
fn check_each_is_real(level: &Level, obstacles: &[Obstacle]) -> (Blamed, Vec<&'static str>) {
    let unlimited = without_limit(level);
    let mut blamed = Blamed::default();
    let mut labels = Vec::new();

    for obstacle in obstacles {
        match *obstacle {
            Obstacle::Limit { moves, .. } => {
                blamed.moves_without_limit = Some(moves);
                labels.push("limit");
            }
            Obstacle::Door {
                letter, has_key, ..
            } => {
                assert!(!can_get_key(&unlimited, letter));
                assert_eq!(has_key, level.cells().any(|cell| cell == Cell::Key(letter)));
                blamed.doors.push(Cell::Door(letter));
                labels.push("door");
            }
            Obstacle::Walls => {
                // The level stays unsolvable with only its heroes, walls, exits and keys.
                let is_removed = |cell: &Cell| !"@#>ab".contains(cell.symbol());
                let mut removed: Vec<_> = level.cells().filter(is_removed).collect();
                removed.push(Cell::Block);
                let bare = without_cells(&unlimited, &removed).unwrap();
                assert_eq!(obstacles.len(), 1);
                assert_eq!(fewest_moves(&bare), None);
                labels.push("walls");
            }
            Obstacle::Key { letter, .. } => {
                assert!(!can_get_key(&unlimited, letter));
                assert_eq!(level.settings().goal, Goal::Keys);
                blamed.mechanics.push(Mechanic::Key(letter));
                labels.push("key");
            }
            Obstacle::Mechanic {
                mechanic, moves, ..
            } => {
                let edited = without_cells(level, &[cell_of(mechanic)]).unwrap();
                assert_eq!(fewest_moves(&edited), Some(moves));
                blamed.mechanics.push(mechanic);
                labels.push("mechanic");
            }
            _ => unreachable!(),
        }
    }
    (blamed, labels)
}

/// Checks that doors are blamed if removing them makes the level solvable, and that removing the
/// blamed doors does so. Removing a door can let a hazard through, so the hazards may be removed
/// too.
fn check_doors(level: &Level, blamed: &Blamed) {
    let unlimited = without_limit(level);

    if blamed.doors.is_empty() {
        let never_opens =
            |cell: &Cell| matches!(*cell, Cell::Door(letter) if !can_get_key(&unlimited, letter));
        let locked: Vec<_> = level.cells().filter(never_opens).collect();
        let is_limit_blamed = blamed.moves_without_limit.is_some();
        assert!(
            is_limit_blamed || !wins_without(&unlimited, &locked),
            "{}",
            level.to_toml()
        );
    } else {
        let hazards = [Cell::Water, Cell::Block, Cell::Decoy];
        let doors_and_hazards = [&blamed.doors[..], &hazards].concat();
        assert!(
            wins_without(&unlimited, &blamed.doors) || wins_without(&unlimited, &doors_and_hazards)
        );
    }
}

#[test]
fn obstacles_are_real_and_none_is_missed() {
    for_many_levels(4, 5, |level| {
        let analysis = analyze(level);
        let obstacles = analysis.obstacles();
        if fewest_moves(level).is_some() {
            assert_eq!(obstacles, []);
            return Vec::new();
        }

        let (blamed, labels) = check_each_is_real(level, obstacles);

        assert_eq!(
            blamed.moves_without_limit,
            fewest_moves(&without_limit(level))
        );
        for (mechanic, _) in analysis.mechanics() {
            if wins_without(level, &[cell_of(mechanic)]) {
                assert!(blamed.mechanics.contains(&mechanic));
            }
        }
        check_doors(level, &blamed);
        labels
    });
}

/// Removing this door would let the water in, so that edit alone does not make the level solvable.
#[test]
fn a_door_is_named_though_it_also_holds_water_back() {
    let level: Level = "@...A.>\n#####~#".parse().unwrap();
    assert!(matches!(
        analyze(&level).obstacles(),
        [Obstacle::Door { has_key: false, .. }]
    ));
}
