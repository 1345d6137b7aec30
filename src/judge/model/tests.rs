use super::*;
use crate::generate::random;
use crate::judge::suite::BoardGenerator;
use crate::rules::{Game, Status};

#[test]
fn with_no_bug_the_model_is_the_game() {
    for problem in Problem::all().iter().filter(|problem| problem.model.is_some()) {
        let mut generator = BoardGenerator::new(problem, random(7, 0));
        let mut solved = 0;
        for (nth, order) in orders(problem).iter().cycle().take(200).enumerate() {
            let board = if nth % 20 == 0 { generator.large() } else { generator.small() };
            let level = problem.level_of(&board).unwrap();
            let found = route(problem, None, &board, order);
            let shortest = crate::solve(&level).into_result().unwrap();
            assert_eq!(found.as_ref().map(|it| it.len()), shortest.map(|it| it.len()), "{level}");
            if let Some(found) = found {
                assert_eq!(Game::new(&level).play_all(&found), Ok(Status::Won), "{level}");
                solved += 1;
            }
        }
        assert!((20..195).contains(&solved), "{problem}: {solved} of 200 can be won");
    }
}

#[test]
fn bugs_give_the_known_wrong_answers() {
    let empty = |rows| "......../".repeat(rows);
    let timeless = ".#####../.#....../.....#../......../.##...../##....../......../........";
    let per_entry = empty(4) + ".#....../#......./.#....../........";
    let never_still = empty(5) + "#......./.#....../........";
    let never_down = empty(4) + "###...../......../......../.#......";
    for (problem, id, input, right, wrong) in [
        ("marbles", "eleventh-move", "7 5/#####/##R.#/#.B##/#.#.#/#...#/##O.#/#####", "-1", "11"),
        ("marbles", "fallen-red-blocks-blue", "3 5/#####/#BRO#/#####", "-1", "1"),
        ("marbles", "plays-on-after-blue-falls", "4 4/####/#O.#/#BR#/####", "-1", "2"),
        ("marbles", "wrong-marble-backs-off", "4 4/####/#.R#/#OB#/####", "-1", "2"),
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
    ] {
        let problem = Problem::named(problem).unwrap();
        let board = Board::of(&problem.read(&(input.replace('/', "\n") + "\n")).unwrap()[0]);
        assert_eq!(
            BoardGenerator::new(problem, random(0, 0)).claim(&board).unwrap(),
            right,
            "{id}"
        );
        let mut mutants =
            Mutant::all(problem).into_iter().filter(|it| Mistake::of(it.bug).id == id);
        assert!(mutants.any(|mutant| mutant.prediction(&board, wrong).is_some()), "{id}");
    }
}
