//! Tests of the survey, which lists every position of a level with its distance from a win, and
//! of the findings that come from it: the dead end and the danger map.
//!
//! A position is doomed if no moves win from it. `for_many_levels(seed, label_count,
//! check)` runs `check` on random levels. `check` returns labels for the situations that it met,
//! and `label_count` different labels must occur.

use std::collections::HashMap;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;
use talchul::{Fate, Game, Goal, Level, Motion, Move, Pos, Settings, Status, analyze};

use super::brute_force::{
    Snapshot, moves_to_win_by_snapshot, places, positions, successors, unfinished_successors,
    without_limit,
};
use super::levels::{for_many_levels, shuffled_cells};

#[test]
fn the_survey_and_the_dead_end_match_brute_force() {
    for_many_levels(2, 3, |level| {
        let unlimited = without_limit(level);
        let all = positions(&unlimited);
        let doomed: Vec<_> = all.iter().filter(|position| position.is_doomed()).collect();

        let analysis = analyze(level);
        let survey = analysis.survey().unwrap();
        assert_eq!(survey.reachable(), all.len(), "{}", level.to_toml());
        assert_eq!(survey.doomed(), doomed.len());
        for (found, expected) in survey.positions().zip(&all) {
            assert_eq!(found.heroes(), expected.game.heroes());
            assert_eq!(found.decoys(), expected.game.decoys());
            assert_eq!(found.keys(), expected.game.keys());
            assert_eq!(found.moves_to_win(), expected.moves_to_win);
            assert!(found.turn() <= expected.game.moves());
        }

        // The dead end is a shortest route to a doomed position.
        let dead_end = analysis.dead_end().unwrap();
        let moves_to_doom = doomed.first().map(|nearest| nearest.game.moves());
        assert_eq!(dead_end.map(|route| route.len()), moves_to_doom);
        let Some(route) = dead_end else {
            return vec!["none"];
        };
        let mut game = Game::new(&unlimited);
        assert_eq!(game.play_all(route), Ok(Status::Playing));
        let end = Snapshot::of(&game);
        assert!(
            doomed
                .iter()
                .any(|position| Snapshot::of(&position.game) == end)
        );

        let label = if route.is_empty() {
            "at the start"
        } else {
            "further on"
        };
        vec![label]
    });
}

#[test]
fn a_survey_knows_the_distance_of_every_game() {
    for_many_levels(5, 3, |level| {
        let analysis = analyze(level);
        let survey = analysis.survey().unwrap();
        let unlimited = without_limit(level);
        let mut labels = Vec::new();

        for position in positions(&unlimited) {
            let game = &position.game;
            assert_eq!(
                survey.moves_to_win(game),
                position.moves_to_win,
                "{game:?}\n{}",
                level.to_toml()
            );
            labels.push(if position.is_doomed() {
                "doomed"
            } else {
                "winnable"
            });

            for next in successors(game) {
                let expected = match next.status() {
                    Status::Playing => continue,
                    Status::Won => Some(0),
                    Status::Lost(_) => None,
                };
                assert_eq!(survey.moves_to_win(&next), expected);
                labels.push("over");
            }
        }
        labels
    });
}

#[test]
#[should_panic = "not of the surveyed level"]
fn a_survey_refuses_a_game_of_another_level() {
    let level: Level = "@.>".parse().unwrap();
    let other_game = Game::owning("@#>".parse().unwrap());
    let _ = analyze(&level).survey().unwrap().moves_to_win(&other_game);
}

#[test]
fn legal_moves_are_those_that_play_accepts() {
    for_many_levels(6, 2, |level| {
        let mut labels = Vec::new();
        for position in positions(level) {
            for game in successors(&position.game) {
                let steps = Move::all_for(Motion::King).iter().copied();
                let accepted = steps.filter(|&step| game.clone().play(step).is_ok());
                assert!(game.legal_moves().eq(accepted));

                let has_moves = game.legal_moves().next().is_some();
                labels.push(if has_moves { "some" } else { "none" });
            }
        }
        labels
    });
}

/// For each cell, the last turn on which a hero can be there and still win. A cell has no entry if
/// there is no such turn, or if every turn is early enough.
fn deadlines(
    level: &Level,
    moves_to_win: &HashMap<Snapshot, Option<usize>>,
) -> HashMap<Pos, usize> {
    const LONGER_THAN_ANY_FLOOD: usize = 30;

    let mut last_turns = HashMap::new();
    let mut games = vec![Game::new(level)];
    for turn in 0..=LONGER_THAN_ANY_FLOOD {
        games.retain(|game| {
            game.status() == Status::Playing && moves_to_win[&Snapshot::of(game)].is_some()
        });
        for &at in games.iter().flat_map(Game::heroes) {
            last_turns.insert(at, turn);
        }

        let next_games: HashMap<_, _> = games
            .iter()
            .flat_map(unfinished_successors)
            .map(|next| (Snapshot::of(&next), next))
            .collect();
        games = next_games.into_values().collect();
    }

    last_turns.retain(|_, turn| *turn < LONGER_THAN_ANY_FLOOD);
    last_turns
}

/// The fate of the cell `at`, which sums up the positions that have a hero there, and its label.
fn fate(at: Pos, moves_to_win: &HashMap<Snapshot, Option<usize>>) -> (Fate, &'static str) {
    let mut some_can_win = false;
    let mut some_are_doomed = false;
    for (snapshot, moves) in moves_to_win {
        if snapshot.heroes.contains(&at) {
            some_can_win |= moves.is_some();
            some_are_doomed |= moves.is_none();
        }
    }
    match (some_can_win, some_are_doomed) {
        (false, false) => (Fate::Unreached, "unreached"),
        (true, false) => (Fate::Safe, "safe"),
        (true, true) => (Fate::Risky, "risky"),
        (false, true) => (Fate::Doomed, "doomed"),
    }
}

#[test]
fn the_danger_map_and_its_deadlines_match_brute_force() {
    for_many_levels(7, 6, |level| {
        let danger = analyze(level).survey().unwrap().danger();
        let unlimited = without_limit(level);
        let moves_to_win = moves_to_win_by_snapshot(&unlimited);
        let deadlines = deadlines(&unlimited, &moves_to_win);

        let mut labels = Vec::new();
        for at in places(level) {
            let (fate, fate_label) = fate(at, &moves_to_win);
            let deadline = deadlines.get(&at).copied();
            assert_eq!(danger.fate(at), fate, "{at}\n{}", level.to_toml());
            assert_eq!(danger.deadline(at), deadline, "{at}\n{}", level.to_toml());

            labels.push(fate_label);
            labels.push(if deadline.is_some() {
                "deadline"
            } else {
                "no deadline"
            });
        }
        labels
    });
}

/// Makes a maze of 6 x 7 cells with two exits, a key, its door and one source of water.
fn random_flooded_maze(rng: &mut Pcg64Mcg) -> Level {
    let cells = shuffled_cells("@>>aA~", 6 * 7, rng);
    let motion = *[Motion::Walk, Motion::Walk, Motion::Knight]
        .choose(rng)
        .unwrap();
    let goal = *[Goal::Exit, Goal::Stop].choose(rng).unwrap();
    Level::from_cells(7, &cells, Settings::new(motion, goal)).unwrap()
}

/// The survey stores a span of turns as one entry. That is hardest to get right in mazes with loops
/// and floods, where leaving a cell later forces a longer way.
#[test]
fn spans_of_turns_count_what_single_turns_do() {
    let mut rng = Pcg64Mcg::seed_from_u64(8);
    let mut detours = 0;
    for _ in 0..150 {
        let level = random_flooded_maze(&mut rng);
        let all = positions(&level);
        let doomed = all.iter().filter(|position| position.is_doomed()).count();

        let analysis = analyze(&level);
        let survey = analysis.survey().unwrap();
        assert_eq!(survey.reachable(), all.len(), "{}", level.to_toml());
        assert_eq!(survey.doomed(), doomed, "{}", level.to_toml());

        // For each cell and set of keys, the moves to win on the earliest turn.
        let mut earliest = HashMap::new();
        for position in &all {
            let game = &position.game;
            let moves_to_win = position.moves_to_win;
            assert_eq!(
                survey.moves_to_win(game),
                moves_to_win,
                "{game:?}\n{}",
                level.to_toml()
            );

            let cell_and_keys = (game.heroes()[0], game.keys());
            let when_earliest = *earliest.entry(cell_and_keys).or_insert(moves_to_win);
            if moves_to_win.is_some() && when_earliest < moves_to_win {
                detours += 1;
            }
        }
    }
    assert!(detours >= 20, "{detours}");
}
