//! Tests of the models as a whole. The example of each mistake is tested in `mistakes`.

use std::collections::HashSet;

use talchul_core::generate::random;
use talchul_core::problem::{Measure, Problem, Score};
use talchul_core::rules::{Game, Status};
use talchul_core::solve::Solver;

use super::prediction::predict;
use super::switches::Switches;
use super::{Model, Mutant, move_orders};
use crate::levels::claim;
use crate::levels::suite::BoardGenerator;

/// A problem that combines more mechanics than any built-in one.
const MIXED_PROBLEM: &str = "
    format = 1
    name = 'mix'
    input.header = ['rows cols limit jumps']
    promises = { limit = [1, 99], jumps = [0, 2] }
    symbols = { hero = 'S', exit = 'E', wall = '#', water = '~', keys = 'kq', doors = 'KQ' }
    rules = { motion = 'king', goal = 'stop', climbs = 1 }";

#[test]
fn a_model_without_bugs_agrees_with_the_solver() {
    for problem in Problem::all() {
        assert_model_agrees_with_solver(problem);
    }
    let mixed = Box::leak(Box::new(Problem::from_toml(MIXED_PROBLEM).unwrap()));
    assert_model_agrees_with_solver(mixed);
}

fn assert_model_agrees_with_solver(problem: &'static Problem) {
    let model = Model::of(problem).unwrap();
    let orders = move_orders::all(problem, model);
    let mut generator = BoardGenerator::new(problem, random(7, 0));
    let mut answers = HashSet::new();

    for (index, order) in orders.iter().cycle().take(200).enumerate() {
        let board = if index % 50 == 0 {
            generator.large().unwrap()
        } else {
            generator.small().unwrap()
        };
        let level = problem.level_of(&board).unwrap();
        let (_, score) = problem.solve(&level, &mut Solver::new()).unwrap();

        let prediction = predict(problem, model, Switches::default(), &board, order);
        assert_eq!(prediction.score, score, "{problem}:\n{level}");
        if let Some(route) = prediction.route {
            let status = Game::new(&level).play_all(&route);
            assert_eq!(status, Ok(Status::Won), "{level}");
        }
        answers.insert(claim(problem, score));
    }

    // The comparison means little unless the boards have had different answers.
    assert!(answers.len() > 1, "{problem}: {answers:?}");
    let can_be_lost = !problem.promises.solvable
        && problem.legend.obstacle().is_some()
        && problem.output.measure != Some(Measure::Climbs);
    if can_be_lost {
        assert!(answers.contains(&claim(problem, Score::Lost)), "{problem}");
    }
}

#[test]
fn any_two_bugs_give_an_answer_and_the_same_in_either_order() {
    let names = [
        "marbles",
        "moving-maze",
        "flood",
        "fire",
        "keys",
        "monkey",
        "ricochet",
        "oranges",
    ];
    for name in names {
        let problem = Problem::named(name).unwrap();
        let mut generator = BoardGenerator::new(problem, random(3, 0));
        let mutants = Mutant::with_variants(problem, None);

        for (index, &first) in mutants.iter().enumerate() {
            let board = generator.small().unwrap();
            for &second in &mutants[..index] {
                let forwards = first.and(second).answer(&board);
                let backwards = second.and(first).answer(&board);

                // If both bugs change the same rule, only one of them takes effect.
                let alone = [first.answer(&board), second.answer(&board)];
                let one_takes_effect = alone.contains(&forwards) && alone.contains(&backwards);
                assert!(
                    forwards == backwards || one_takes_effect,
                    "{:?} {:?} {board:?}",
                    first.bug(),
                    second.bug()
                );
            }
        }
    }
}
