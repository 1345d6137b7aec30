use super::*;
use crate::suite::BoardGenerator;
use talchul_core::generate::random;
use talchul_core::problem::Measure;
use talchul_core::rules::{Game, Status};

#[test]
fn with_no_bug_the_model_is_the_game() {
    let mix = "format = 1\nname = 'mix'\ninput.header = ['rows cols limit jumps']\npromises = { limit = [1, 99], jumps = [0, 2] }
        symbols = { hero = 'S', exit = 'E', wall = '#', water = '~', keys = 'kq', doors = 'KQ' }
        rules = { motion = 'king', goal = 'stop', climbs = 1 }";
    let problems = Problem::all().iter();
    let mix: &Problem = Box::leak(Problem::from_toml(mix).unwrap().into());
    for problem in problems.chain([mix]) {
        let (model, mut generator) = (
            Model::of(problem).unwrap(),
            BoardGenerator::new(problem, random(7, 0)),
        );
        let mut answers = std::collections::HashSet::new();
        for (nth, order) in orders(problem, model).iter().cycle().take(200).enumerate() {
            let board = if nth % 50 == 0 {
                generator.large()
            } else {
                generator.small()
            }
            .unwrap();
            let level = problem.level_of(&board).unwrap();
            let found = predict(problem, model, Bugs::default(), &board, order);
            let (_, score) = problem
                .solve(&level, &mut talchul_core::Solver::new())
                .unwrap();
            assert_eq!(found.score, score, "{problem}:\n{level}");
            if let Some(route) = found.route {
                assert_eq!(
                    Game::new(&level).play_all(&route),
                    Ok(Status::Won),
                    "{level}"
                );
            }
            answers.insert(claim(problem, score));
        }
        assert!(answers.len() > 1, "{problem}: {answers:?}");
        let may_be_lost = !problem.promises.solvable && problem.legend.obstacle().is_some();
        let is_lost = answers.contains(&claim(problem, Score::Lost));
        assert!(
            is_lost || !may_be_lost || problem.output.measure == Some(Measure::Climbs),
            "{problem}"
        );
    }
}

#[test]
fn bugs_give_the_known_wrong_answers() {
    let empty = |rows| "......../".repeat(rows);
    let timeless = ".#####../.#....../.....#../......../.##...../##....../......../........";
    let per_entry = empty(4) + ".#....../#......./.#....../........";
    let never_still = empty(5) + "#......./.#....../........";
    let never_down = empty(4) + "###...../......../......../.#......";
    let lever = String::from("SELXX") + &"/XXXXX".repeat(4);
    for (problem, id, input, right, wrong) in [
        (
            "marbles",
            "eleventh-move",
            "7 5/#####/##R.#/#.B##/#.#.#/#...#/##O.#/#####",
            "-1",
            "11",
        ),
        (
            "marbles",
            "fallen-red-blocks-blue",
            "3 5/#####/#BRO#/#####",
            "-1",
            "1",
        ),
        (
            "marbles",
            "plays-on-after-blue-falls",
            "4 4/####/#O.#/#BR#/####",
            "-1",
            "2",
        ),
        (
            "marbles",
            "wrong-marble-backs-off",
            "4 4/####/#.R#/#OB#/####",
            "-1",
            "2",
        ),
        (
            "marbles",
            "visited-per-marble",
            "6 7/#######/#.....#/#.#...#/##.#.R#/#.OB..#/#######",
            "8",
            "-1",
        ),
        ("moving-maze", "visited-ignores-time", timeless, "1", "0"),
        ("moving-maze", "walls-drop-per-entry", &per_entry, "0", "1"),
        ("moving-maze", "never-stands-still", &never_still, "1", "0"),
        ("moving-maze", "never-moves-down", &never_down, "1", "0"),
        ("flood", "row-column-swapped", "3 1/./D/S", "1", "KAKTUS"),
        ("keys", "visited-counts-keys", "1 5/a0dA1", "5", "-1"),
        ("keys", "second-key-undoes-first", "1 5/0aaA1", "4", "6"),
        ("flood", "stack-for-queue", "5 2/S./../../../.D", "5", "7"),
        ("flood", "negative-index", "1 3/SXD", "KAKTUS", "1"),
        ("maze", "aliased-rows", "2 2/11/11", "3", "2"),
        ("keys", "aliased-rows", "1 3/0.1", "2", "-1"),
        ("tomatoes", "queue-length-reread", "2 2/1 0/0 0", "2", "1"),
        (
            "marbles",
            "skips-still-marble",
            "4 5/#####/#RBO#/##.##/#####",
            "2",
            "-1",
        ),
        ("keys", "leaks-to-next-neighbour", "1 4/a0A1", "4", "2"),
        ("tomatoes", "one-source-a-row", "2 2/1 1/0 0", "1", "2"),
        ("maze", "counts-moves-not-cells", "2 2/11/11", "3", "2"),
        ("maze", "stack-for-queue", "2 5/11111/11101", "6", "8"),
        (
            "sword",
            "limit-too-strict",
            "3 3 4/0 2 1/1 1 1/1 1 0",
            "4",
            "Fail",
        ),
        (
            "sword",
            "skips-the-key",
            "3 5 99/0 1 0 0 0/0 1 0 1 0/2 0 0 1 0",
            "6",
            "10",
        ),
        (
            "sword",
            "insists-on-the-key",
            "3 3 99/0 0 0/1 1 0/2 1 0",
            "4",
            "Fail",
        ),
        ("cleaner", "nearest-first", "8 1/*.o*...*", "9", "11"),
        ("cleaner", "nothing-to-collect", "2 1/o.", "0", "-1"),
        (
            "one-wall",
            "visited-ignores-climbs",
            "2 5/00101/10010",
            "6",
            "-1",
        ),
        ("one-wall", "wall-erased", "2 4/0011/0110", "-1", "5"),
        ("one-wall", "one-climb-too-many", "1 4/0110", "-1", "4"),
        ("one-wall", "start-is-goal", "1 1/0", "1", "-1"),
        (
            "k-walls",
            "visited-flags-climbs",
            "2 5 2/00111/10110",
            "6",
            "-1",
        ),
        ("fewest-walls", "first-visit-final", "3 2/001/100", "0", "1"),
        (
            "monkey",
            "visited-ignores-jumps",
            "1/5 2/0 0 1 1 0/0 0 0 1 0",
            "5",
            "-1",
        ),
        ("monkey", "wall-blocks-jump", "1/3 2/0 1 0/0 0 0", "1", "3"),
        (
            "monkey",
            "jump-lands-on-wall",
            "1/4 2/0 1 0 0/0 0 1 0",
            "4",
            "2",
        ),
        (
            "monkey",
            "one-jump-too-many",
            "1/5 2/0 0 1 0 0/0 0 0 1 0",
            "5",
            "3",
        ),
        ("lever", "exit-blocks-the-way", &lever, "3", "-1"),
        ("lever", "visited-ignores-keys", &lever, "3", "-1"),
        ("ricochet", "wins-rolling-over", "RG./.../...", "-1", "1"),
        ("tomatoes", "sources-in-turn", "3 2/1 0 1/0 0 0", "2", "3"),
        ("tomatoes", "counts-empty-round", "2 2/1 1/1 1", "0", "1"),
    ] {
        let problem = Problem::named(problem).unwrap();
        let board = Board::of(&problem.read(&(input.replace('/', "\n") + "\n")).unwrap()[0]);
        assert_eq!(
            BoardGenerator::new(problem, random(0, 0))
                .claim(&board)
                .unwrap(),
            right,
            "{id}"
        );
        let mut mutants = Mutant::with_variants(problem, None)
            .into_iter()
            .filter(|it| it.mistake().id == id);
        assert!(
            mutants.any(|mutant| mutant.prediction(&board, wrong).is_some()),
            "{id}"
        );
    }
}

#[test]
fn any_two_bugs_give_an_answer_and_the_same_in_either_order() {
    for name in [
        "marbles",
        "moving-maze",
        "flood",
        "fire",
        "keys",
        "monkey",
        "ricochet",
        "oranges",
    ] {
        let problem = Problem::named(name).unwrap();
        let (mut generator, mutants) = (
            BoardGenerator::new(problem, random(3, 0)),
            Mutant::with_variants(problem, None),
        );
        for (nth, &first) in mutants.iter().enumerate() {
            let board = generator.small().unwrap();
            for &second in &mutants[..nth] {
                let answers = [first.and(second), second.and(first)].map(|it| it.answer(&board));
                // Where two bugs change one rule, one of them has its way.
                let alone = [first, second].map(|it| it.answer(&board));
                let is_one_rule = answers.iter().all(|answer| alone.contains(answer));
                assert!(
                    answers[0] == answers[1] || is_one_rule,
                    "{first:?} {second:?} {board:?}"
                );
            }
        }
    }
}
