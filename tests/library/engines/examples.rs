//! Tests of the engines on fixed levels whose answers are known. In these maps, `/` separates the
//! rows.

use talchul::Goal::{Edge, Exit, Keys};
use talchul::Motion::{King, Tilt, Walk};
use talchul::{Level, Problem, Settings};
use talchul_core::solve::Engine;

use super::Harness;

fn level(map: &str, settings: Settings) -> Level {
    Level::from_map(&map.replace('/', "\n"), settings).unwrap()
}

#[test]
fn each_rule_decides_its_example() {
    // Columns: map, motion, goal, the fewest moves.
    let examples = [
        ("a.@A>", Walk, Exit, Some(6)),
        ("@.>/#~#", Walk, Exit, None),
        ("@.>~", Walk, Exit, Some(2)),
        ("@aA.>/##~##", Walk, Exit, Some(4)),
        ("@a~", Walk, Keys, Some(1)),
        ("@.a~", Walk, Keys, None),
        ("~#/#~", Walk, talchul::Goal::Flood, Some(0)),
        ("@", Walk, Edge, Some(1)),
        ("##a##/#...#/#.@A#/#####", Walk, Edge, Some(3)),
        ("@#/#>", King, Exit, Some(1)),
        ("#*/@>", Walk, Exit, Some(1)),
        ("##*#/####/@..>", Walk, Exit, Some(5)),
        ("#*#/@.>", Walk, Exit, Some(4)),
        ("&@>", Tilt, Exit, None),
        ("@>&", Tilt, Exit, Some(1)),
        ("@@.>", Tilt, Exit, Some(1)),
        ("@aA>", Tilt, Exit, Some(2)),
        // Tilting back is useful once a hero has left.
        (">@#.@>", Tilt, Exit, Some(2)),
        // A decoy picks up no key, but passes an open door.
        ("@A>#&a", Tilt, Exit, None),
        ("a@A>#/###.#/&A..#", Tilt, Exit, Some(2)),
    ];
    let mut harness = Harness::new();
    for (map, motion, goal, moves) in examples {
        let level = level(map, Settings::new(motion, goal));
        assert_eq!(harness.agreed_moves(&level), moves, "{map}");
    }

    let limited = level("@>./...", Settings::new(Tilt, Exit).with_limit(1));
    assert_eq!(harness.agreed_moves(&limited), Some(1));
}

/// A board of `moving-maze` that ends in `rows`, with empty rows above them to make eight.
fn moving_maze_board(rows: &str) -> String {
    let missing_rows = 8 - rows.split('/').count();
    "......../".repeat(missing_rows) + rows
}

/// The input of the problem called `name` that holds the board `map`.
fn input(name: &str, map: &str) -> String {
    let rows: Vec<&str> = map.split('/').collect();
    let board = rows.join("\n");
    // The boards of `moving-maze` are always 8 x 8, so its input has no header.
    if name == "moving-maze" {
        return board;
    }
    format!("{} {}\n{board}", rows.len(), rows[0].len())
}

#[test]
fn boards_that_break_learners_programs_are_solved_rightly() {
    let open_ten = format!("S........./{}.........D", "........../".repeat(8));
    let sources = format!("S........D/XXXXXXXXXX{}", "/**********".repeat(6));
    let open_twenty = format!(
        "0abcdef............./{}..................##/..................#1",
        "..................../".repeat(17)
    );

    // Columns: problem, board, the answer that the problem's online judge expects.
    let boards = [
        (
            "marbles",
            "#####/##R.#/#.B##/#.#.#/#...#/##O.#/#####".into(),
            "-1",
        ),
        (
            "marbles-uncapped",
            "#####/##R.#/#.B##/#.#.#/#...#/##O.#/#####".into(),
            "11",
        ),
        ("marbles", "#####/#BRO#/#####".into(), "-1"),
        ("marbles", "####/#O.#/#BR#/####".into(), "-1"),
        ("marbles", "####/#.R#/#OB#/####".into(), "-1"),
        ("marbles", "#####/#RBO#/#####".into(), "-1"),
        (
            "marbles",
            "#######/#.....#/#.#...#/##.#.R#/#.OB..#/#######".into(),
            "8",
        ),
        (
            "moving-maze",
            moving_maze_board(
                ".#####../.#....../.....#../......../.##...../##....../......../........",
            ),
            "1",
        ),
        (
            "moving-maze",
            moving_maze_board(".#....../#......./.#....../........"),
            "0",
        ),
        (
            "moving-maze",
            moving_maze_board("#......./.#....../........"),
            "1",
        ),
        (
            "moving-maze",
            moving_maze_board("###...../......../......../.#......"),
            "1",
        ),
        (
            "moving-maze",
            format!("...##...{}", "/........".repeat(7)),
            "1",
        ),
        ("flood", "./D/S".into(), "1"),
        ("flood", "S..XD".into(), "KAKTUS"),
        ("flood", open_ten, "18"),
        ("flood", sources, "9"),
        ("keys", "a0dA1".into(), "5"),
        ("keys", "0aaA1".into(), "4"),
        ("keys", open_twenty, "-1"),
    ];
    let mut harness = Harness::new();
    for (name, map, expected) in boards {
        let problem = Problem::named(name).unwrap();
        let level = problem.read(&input(name, &map)).unwrap().remove(0);
        harness.agreed_moves(&level);

        let answer = problem.answer(talchul::solve(&level).route()).unwrap();
        assert_eq!(answer.trim(), expected, "{level}");
        assert_ne!(Engine::choose(&level), Engine::Reference);
    }
}

#[test]
fn each_kind_of_level_gets_the_engine_that_the_manual_names() {
    let manual = include_str!("../../../docs/engines.md");
    let floor = |rows: usize, cols: usize| format!("/{}", ".".repeat(cols)).repeat(rows);
    let wide = |start: &str, cols: usize| format!("{start:.<cols$}");
    let comb = format!("/{}", ".#".repeat(50)).repeat(20);
    // Columns: map, motion, the name of the engine that must be chosen.
    let cases = [
        ("@&>".into(), Tilt, "tilt-pair"),
        ("@a>B".into(), Tilt, "tilt"),
        ("@aA>".into(), Tilt, "tiny-tilt"),
        (wide("@aA>", 9), Tilt, "tilt-bitboard"),
        (wide("@>~", 64), Tilt, "intervals"),
        ("@a>B*".into(), King, "tiny"),
        (wide("@>*", 9), Walk, "blocks"),
        (wide("@>~", 64), Walk, "small-water"),
        (wide("@>~", 100) + &comb, Walk, "corridors"),
        (wide("@>~", 100) + &floor(20, 100), Walk, "water"),
        ("@aA>".into(), Walk, "keys"),
        (format!("@{}>", "abcdefgABCDEFG".repeat(19)), Walk, "keys"),
        (format!("@{}>", "abAB".repeat(19)), Walk, "queue"),
        (format!("@aA{}", ">".repeat(20_000)), Walk, "queue"),
        (wide("@>", 9), King, "queue"),
        (wide("@>", 100) + &floor(20, 100), King, "stencil"),
        ("@abcABC>".into(), King, "keys"),
        (wide("@>*", 300) + &floor(300, 300), Walk, "relaxed"),
    ];
    for (map, motion, engine) in cases {
        let level = level(&map, Settings::new(motion, Exit));
        assert_eq!(Engine::choose(&level).name(), engine, "{map:.40}");
        assert!(manual.contains(&format!("| `{engine}` |")));
    }
}
