//! Tests of what the library does with a player's route: it scores each move, and it replaces
//! detours with waits.
//!
//! A move's score is the fewest moves that still win after it. `for_many_levels(seed, label_count,
//! check)` runs `check` on random levels. `check` returns labels for the situations that it met,
//! and `label_count` different labels must occur.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use talchul::{Game, Level, Move, Route, Solver, Status};

use super::brute_force::{Snapshot, move_limit, moves_to_win_by_snapshot, without_limit};
use super::levels::for_many_levels;

/// Makes a route of six random moves. Most are legal, but a move is `Up`, legal or not, when no
/// legal move was drawn.
fn random_route(level: &Level, rng: &mut Pcg64Mcg) -> Route {
    let mut game = Game::new(level);
    let mut steps = Vec::new();
    for _ in 0..6 {
        let mut candidates: Vec<_> = game.legal_moves().collect();
        candidates.retain(|_| rng.random_ratio(9, 10));
        let step = candidates.choose(rng).copied().unwrap_or(Move::Up);
        // An illegal move changes nothing in the game, but it stays in the route.
        let _ = game.play(step);
        steps.push(step);
    }
    Route::from(steps)
}

/// The fewest moves that win within the limit: at the start, and then after each move of `route`
/// up to its first illegal move.
fn moves_to_win_along(level: &Level, route: &Route) -> Vec<Option<usize>> {
    let by_snapshot = moves_to_win_by_snapshot(&without_limit(level));
    let limit = move_limit(level);
    let moves_to_win = |game: &Game<'_>| match game.status() {
        Status::Playing => {
            by_snapshot[&Snapshot::of(game)].filter(|rest| game.moves() + rest <= limit)
        }
        Status::Won => Some(0),
        Status::Lost(_) => None,
    };

    let mut game = Game::new(level);
    let mut along_route = vec![moves_to_win(&game)];
    for &step in route {
        if game.play(step).is_err() {
            break;
        }
        along_route.push(moves_to_win(&game));
    }
    along_route
}

#[test]
fn each_move_is_scored_as_brute_force_scores_it() {
    let mut rng = Pcg64Mcg::seed_from_u64(9);
    for_many_levels(9, 4, |level| {
        let route = random_route(level, &mut rng);
        let to_win = moves_to_win_along(level, &route);
        let scores = Solver::new().score_moves(level, &route).unwrap();
        assert_eq!(scores.to_win(), to_win, "{route}\n{}", level.to_toml());

        // No move is a mistake in a level that cannot be won.
        let mut lost_time = None;
        let mut lost_game = None;
        if let Some(best) = to_win[0] {
            let is_behind = |played: usize| to_win[played].is_none_or(|rest| played + rest > best);
            lost_time = (1..to_win.len()).find(|&played| is_behind(played));
            lost_game = to_win.iter().position(Option::is_none);
        }
        assert_eq!(scores.lost_time_at(), lost_time);
        assert_eq!(scores.lost_game_at(), lost_game);

        let label = match (lost_time, lost_game) {
            (None, _) => "neither",
            (_, None) => "time",
            _ if lost_time == lost_game => "both at once",
            _ => "time, then the game",
        };
        vec![label]
    });
}

#[test]
fn waits_replace_detours_and_change_nothing_else() {
    let mut rng = Pcg64Mcg::seed_from_u64(10);
    for_many_levels(10, 2, |level| {
        let route = random_route(level, &mut rng);
        let with_waits = route.clone().with_waits(level);

        let ending = |route: &Route| {
            let mut game = Game::new(level);
            let status = game.play_all(route);
            (status, game.moves(), Snapshot::of(&game))
        };
        assert_eq!(
            ending(&with_waits),
            ending(&route),
            "{route}\n{}",
            level.to_toml()
        );
        assert_eq!(
            with_waits.len(),
            route.len(),
            "{route}\n{}",
            level.to_toml()
        );

        let label = if with_waits == route {
            "kept"
        } else {
            "changed"
        };
        vec![label]
    });
}
