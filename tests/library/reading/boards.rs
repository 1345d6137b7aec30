//! Tests of the boards of problems: how they are written and answered, and how reading them stays
//! within a budget when it needs a search.
//!
//! In the tables, a *place* is the `line:column` of the error, and *phrases* are pieces of its
//! text, separated by `|`. The problem "level" means a level file.

use std::ops::ControlFlow::{Break, Continue};

use talchul::{InputError, Level, Problem, Shortage, Solver};

use super::{assert_refused, read};

fn named(name: &str) -> &'static Problem {
    Problem::named(name).unwrap()
}

/// Problems allow boards that an ordinary level cannot express, such as one with no hero, or with
/// the hero on the exit.
#[test]
fn every_board_is_written_as_a_level_file_that_reads_back() {
    // Columns: problem, input.
    let cases = [
        ("tomatoes", "3 1\n1 0 0\n"),
        ("tomatoes", "2 1\n1 -1\n"),
        ("oranges", "[[1]]"),
        ("maze", "1 1\n1\n"),
        ("knight", "1\n4\n1 1\n1 1\n"),
        ("clear-path", "[[1,0],[0,0]]"),
        ("clear-path", "[[0,0],[0,1]]"),
        ("clear-path", "[[1]]"),
        ("cleaner", "2 1\no.\n0 0\n"),
        ("nearest-exit", r#"[[".","+"]], [0,0]"#),
        ("fewest-walls", "3 1\n010\n"),
    ];
    for (problem, input) in cases {
        let level = read(problem, input).unwrap().remove(0);
        for file in [level.to_toml(), level.to_json()] {
            assert_eq!(file.parse().as_ref(), Ok(&level), "{file}");
        }
    }
}

/// A level is "decided" if its game is over before any move. In a file that does not say
/// `decided = true`, such a level is treated as a mistake.
#[test]
fn a_level_file_is_decided_only_if_it_says_so() {
    // Columns: text, place, phrases.
    let cases = [
        (
            "hero = [1, 1]\nmap = '>.'",
            "1:8",
            "over before any move|`decided`",
        ),
        (
            "hero = [1, 2]\nmap = '>.'",
            "1:8",
            "not on an exit or a wall",
        ),
        (
            "hero = [9, 9]\nmap = 'E.'\nlegend.E = '>'",
            "1:8",
            "not on an exit or a wall",
        ),
        ("hero = [1, 1]\nmap = '>@'", "1:8", "has a hero too"),
        ("decided = false\nmap = '@.'", "2:8", "no exit"),
        ("goal = 'flood'\nmap = '@~'", "2:8", "flood"),
    ];
    for (text, place, phrases) in cases {
        assert_refused(read("level", text), text, place, phrases);
    }

    // This hero starts on the exit, but must fetch the key first, so the level is not decided.
    let round_trip: Level = "goal = 'stop'\nhero = [1, 1]\nmap = '>.a'".parse().unwrap();
    assert_eq!(
        talchul::solve(&round_trip).route().unwrap().to_string(),
        "R R L L"
    );
    assert_eq!(round_trip.to_toml().parse(), Ok(round_trip));
}

#[test]
fn a_flood_has_only_water_floor_and_walls() {
    // Columns: the fields other than the goal, place, phrases.
    let cases = [
        ("map = '~*'", "2:9", "a flood has only|blocks"),
        ("map = '~.A'", "2:10", "a flood has only|doors"),
        ("map = '~a'", "2:9", "a flood has only|keys"),
        (
            "map = '~.'\nblocks = [[1, 2]]",
            "3:10",
            "a flood has only|remove `blocks`",
        ),
        ("map = '~#.'\nclimbs = 1", "2:8", "a flood has only|climbs"),
        ("map = '~#.'\njumps = 1", "2:8", "a flood has only|jumps"),
        (
            "map = '~*'\ndecided = true",
            "2:9",
            "a flood has only|blocks",
        ),
    ];
    for (fields, place, phrases) in cases {
        let text = format!("goal = 'flood'\n{fields}");
        assert_refused(read("level", &text), &text, place, phrases);
    }
}

/// `Problem::answer` is given only a route. Where the answer depends on more than the route, the
/// method must return an error instead of a wrong answer.
#[test]
fn the_answer_from_a_route_is_right_or_an_error() {
    let mut refused = Vec::new();
    for problem in Problem::all() {
        let file: toml::Table = problem.source().parse().unwrap();
        let levels = problem.read(file["example"].as_str().unwrap()).unwrap();
        match problem.answer(talchul::solve(&levels[0]).route()) {
            Ok(answer) => assert_eq!(Ok(answer), problem.output(&levels[..1], &mut Solver::new())),
            Err(_) => refused.push(problem.name()),
        }
    }
    refused.sort_unstable();
    assert_eq!(refused, ["dark-rooms", "fewest-walls", "head-start"]);

    // A route does not say which case of the input it belongs to.
    let numbered = named("fire-cases")
        .source()
        .replace("[output]", "[output]\nprefix = '#{case} '");
    let error = Problem::from_toml(&numbered)
        .unwrap()
        .answer(None)
        .unwrap_err();
    assert!(
        error.to_string().contains("the number of the case"),
        "{error}"
    );
}

#[test]
fn every_problem_refuses_a_second_hero() {
    for problem in [
        "marbles",
        "marbles-possible",
        "marbles-route",
        "marbles-uncapped",
    ] {
        for (text, place) in [("1 4\nRORB\n", "2:3"), ("r . o\nr b .", "2:1")] {
            assert_refused(
                read(problem, text),
                text,
                place,
                "a second hero|keep one `R`",
            );
        }
    }
    assert_refused(
        read("ricochet", r#"["R.G", "R.."]"#),
        "",
        "1:10",
        "a second hero",
    );
}

/// Reading a board of `fewest-walls` runs a search, to find how many climbs the level needs.
#[test]
fn counting_the_climbs_stays_within_the_budget() {
    let walls = named("fewest-walls");
    let text = format!(
        "300 300\n{}",
        format!("0{}0\n", "1".repeat(298)).repeat(300)
    );

    // The second argument of `read_watched` says whether to read strictly.
    let cancelled = walls.read_watched(&text, false, &mut Solver::new(), |_| Break(()));
    assert_eq!(cancelled, Err(InputError::GaveUp(Shortage::Cancelled)));

    let mut small = Solver::new().with_max_memory(1000);
    let out_of_memory = walls.read_watched(&text, false, &mut small, |_| Continue(()));
    assert_eq!(out_of_memory, Err(InputError::GaveUp(Shortage::Memory)));

    let (levels, _) = walls
        .read_watched(&text, false, &mut Solver::new(), |_| Continue(()))
        .unwrap();
    assert_eq!(levels[0].settings().climbs, 298);
    assert_eq!(walls.read(&text), Ok(levels));

    // A strict reading refuses the board for its size, before any search.
    let too_large = walls.read_watched(&text, true, &mut small, |_| Break(()));
    assert!(
        matches!(too_large, Err(InputError::Invalid(_))),
        "{too_large:?}"
    );
}

/// The statement of `maze` promises that every board can be won. A strict reading needs a search to
/// check that, and a row of walls cuts this board in two.
#[test]
fn strict_reading_gives_up_if_checking_a_promise_exceeds_the_budget() {
    let maze = named("maze");
    let open = format!("{}\n", "1".repeat(100));
    let text = format!("100 100\n{}{}\n{open}", open.repeat(98), "0".repeat(100));
    let mut small = Solver::new().with_max_memory(10);
    let out_of_memory = maze.read_watched(&text, true, &mut small, |_| Continue(()));
    assert_eq!(out_of_memory, Err(InputError::GaveUp(Shortage::Memory)));
    assert_refused(
        maze.read_strict(&text),
        "",
        "1:1",
        "only boards that can be won",
    );
}
