//! Generated inputs for the problems of online judges.

use talchul::{Level, Order, Problem, analyze};

use super::{first_level, levels, moves, problem};

#[test]
fn every_problem_gets_inputs_that_its_judge_could_give() {
    for problem in Problem::all() {
        for level in levels(&Order::for_problem(problem).with_count(3)) {
            let input = problem.write(std::slice::from_ref(&level)).unwrap();
            let read = &problem.read_strict(&input).unwrap()[0];
            assert!(moves(read).is_some(), "{input}");
            assert_eq!(moves(read), moves(&level), "{input}");
            assert_eq!(analyze(read).unused(), Ok(vec![]), "{problem}\n{input}");
        }
    }
}

#[test]
fn a_problem_does_without_mechanics_that_cannot_matter() {
    for (name, fewest) in [("marbles", 1), ("moving-maze", 7), ("keys", 2)] {
        let level = first_level(&problem(name).with_moves(fewest..=fewest));
        assert_eq!(moves(&level), Some(fewest));
    }
}

#[test]
fn the_longest_marble_board_takes_101_tilts_and_is_a_judges_input() {
    let text = include_str!("../../../levels/longest-marbles.toml");
    let level: Level = text.parse().unwrap();
    let problem = Problem::named("marbles-uncapped").unwrap();
    let input = problem.write(&[level]).unwrap();
    assert_eq!(moves(&problem.read_strict(&input).unwrap()[0]), Some(101));
}
