//! These tests check that `solve --as PROBLEM` prints exactly what an accepted solution would, and
//! that problems are listed and found by name.

use std::fs;
use std::path::{Path, PathBuf};

use talchul_core::problem::AnyProblem;

use crate::run;

/// Boards that catch known mistakes. Each row has the problem, the board with its rows joined by
/// `/`, and the right answer.
const TRICKY_INPUTS: &[(&str, &str, &str)] = &[
    ("marbles", "#####/##R.#/#.B##/#.#.#/#...#/##O.#/#####", "-1"),
    (
        "marbles-uncapped",
        "#####/##R.#/#.B##/#.#.#/#...#/##O.#/#####",
        "11",
    ),
    ("marbles", "#####/#BRO#/#####", "-1"),
    ("marbles", "####/#O.#/#BR#/####", "-1"),
    ("marbles", "####/#.R#/#OB#/####", "-1"),
    ("marbles", "#####/#RBO#/#####", "-1"),
    (
        "marbles",
        "#######/#.....#/#.#...#/##.#.R#/#.OB..#/#######",
        "8",
    ),
    (
        "moving-maze",
        ".#####../.#....../.....#../......../.##...../##....../......../........",
        "1",
    ),
    (
        "moving-maze",
        "......../......../......../......../.#....../#......./.#....../........",
        "0",
    ),
    (
        "moving-maze",
        "......../......../......../......../......../#......./.#....../........",
        "1",
    ),
    (
        "moving-maze",
        "......../......../......../......../###...../......../......../.#......",
        "1",
    ),
    (
        "moving-maze",
        "...##.../......../......../......../......../......../......../........",
        "1",
    ),
    ("flood", "./D/S", "1"),
    ("flood", "S..XD", "KAKTUS"),
    ("keys", "a0dA1", "5"),
    ("keys", "0aaA1", "4"),
];

/// Asserts that both the chosen engine and the reference engine give `answer` for a board, whose
/// `rows` are joined by `/`.
#[track_caller]
fn assert_answer(problem: &str, rows: &str, answer: &str) {
    let rows: Vec<_> = rows.split('/').collect();
    // The boards of `moving-maze` are always 8 x 8, so its input has no header.
    let header = if problem == "moving-maze" {
        String::new()
    } else {
        format!("{} {}\n", rows.len(), rows[0].len())
    };
    let input = format!("{header}{}\n", rows.join("\n"));

    for engine in ["auto", "reference"] {
        let run = run(
            &format!("solve --as {problem} --strict --engine {engine}"),
            &input,
        );
        assert_eq!(run.code, 0, "{input}");
        assert_eq!(run.out, format!("{answer}\n"), "{input}");
        assert_eq!(run.err, "", "{input}");
    }
}

#[test]
fn inputs_that_catch_known_mistakes_get_the_right_answers() {
    for (problem, rows, answer) in TRICKY_INPUTS {
        assert_answer(problem, rows, answer);
    }

    let open_rows = |width: usize, count: usize| format!("{}/", ".".repeat(width)).repeat(count);

    let no_water = format!("S........./{}.........D", open_rows(10, 8));
    assert_answer("flood", &no_water, "18");

    let water_rows = "**********/".repeat(6);
    let much_water = format!("{water_rows}{}S.D.......", open_rows(10, 2));
    assert_answer("flood", &much_water, "2");

    let keys = "0..a..b..c..d..e..f.";
    let exit = "..................##/..................#1";
    let sealed_exit = format!("{keys}/{}{exit}", open_rows(20, 17));
    assert_answer("keys", &sealed_exit, "-1");
}

#[test]
fn each_problem_gets_its_own_form_of_answer() {
    let marbles = ["3 5\n#####\n#ROB#\n#####\n", "3 5\n#####\n#BRO#\n#####\n"];

    // Each row has the problem, an input that is won and one that is lost, and their two answers.
    for (problem, inputs, answers) in [
        ("13459", marbles, ["1\n", "0\n"]),
        ("15644", marbles, ["1\nR\n", "-1\n"]),
        ("128a", [".A\nM.\n", "SSA\nSS.\nM..\n"], ["WIN\n", "LOSE\n"]),
        (
            "FIRE3",
            ["1 1\nJ\n", "3 3\n###\n#JF\n###\n"],
            ["1\n", "IMPOSSIBLE\n"],
        ),
        (
            "11624",
            ["2\n1 1\nJ\n1 2\nJF\n", "1\n3 3\n###\n#J#\n###\n"],
            ["1\n1\n", "IMPOSSIBLE\n"],
        ),
        (
            "5427",
            ["1\n4 3\n####\n#@..\n####\n", "1\n3 3\n###\n#@*\n###\n"],
            ["3\n", "IMPOSSIBLE\n"],
        ),
        (
            "cses-1194",
            ["3 3\n###\n#A.\n###\n", "3 3\n###\n#AM\n###\n"],
            ["YES\n1\nR\n", "NO\n"],
        ),
        (
            "monsters",
            ["1 2\nAM\n", "3 3\n###\n#A#\n###\n"],
            ["YES\n0\n\n", "NO\n"],
        ),
        ("864", [r#"["@.a","b##"]"#, r#"["@Aa"]"#], ["4\n", "-1\n"]),
    ] {
        for (input, answer) in inputs.into_iter().zip(answers) {
            let run = run(&format!("solve --as {problem}"), input);
            assert_eq!(run.code, 0, "{problem}");
            assert_eq!(run.out, answer, "{problem}");
        }
    }
}

#[test]
fn every_problem_is_listed_and_stated_with_an_example_that_is_strictly_valid() {
    let list = run("problems", "").out;
    let objects = run("problems --json", "").json();
    assert_eq!(objects.len(), 60);

    for (problem, object) in AnyProblem::all().zip(objects) {
        let input = object["example"]["input"].as_str().unwrap();
        let output = object["example"]["output"].as_str().unwrap();
        let solved = run(&format!("solve --strict --as {problem}"), input);
        assert_eq!(solved.out, output);
        assert!(list.contains(&problem.aliases().join(", ")));

        let statement = run(&format!("problems {}", problem.aliases()[0]), "").out;
        assert!(statement.starts_with(problem.name()), "{statement}");
        assert!(statement.contains(input), "{statement}");
    }
}

/// These numbers are close to those of built-in problems, but a suggestion would mislead: the user
/// most likely means a different problem.
#[test]
fn another_problems_number_is_not_treated_as_a_typo() {
    for number in ["13549", "3056", "1197", "1349", "7"] {
        let run = run(&format!("problems {number}"), "");
        run.assert_refused(&["not one of the problems", "--toml > mine.toml"]);
        assert!(!run.err.contains("did you mean"), "{run:?}");
    }
}

#[test]
fn a_mistyped_problem_gets_the_nearest_names() {
    run("solve --as 12460", "").assert_refused(&["did you mean 13460?"]);
    run("problems marbels", "").assert_refused(&["did you mean marbles?"]);
}

fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

/// Returns the fewest moves of a level file, or the outcome if the level is not solved.
fn answer_for_level(input: &[u8]) -> String {
    let report = run("solve --json", input).json().remove(0);
    match report["outcome"].as_str() {
        Some("solved") | None => report["moves"].to_string(),
        Some(outcome) => outcome.to_owned(),
    }
}

/// Asserts that `route` wins the board in `input`, which was read from `path`.
fn assert_route_wins(problem: &str, route: &str, input: &[u8], path: &Path) {
    let route_file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&route_file, route).unwrap();

    let mut verify = crate::command(&format!("verify --as {problem} --route-file"));
    let played = crate::Run::of(verify.arg(route_file.path()).spawn().unwrap(), input);
    assert_eq!(played.code, 0, "{}: {played:?}", path.display());
}

/// Checks the answer for the input at `path` against the `.out` file beside it.
fn check_published_case(path: &Path) {
    let folder = path.parent().unwrap();
    let problem = folder.file_name().unwrap().to_str().unwrap();
    let input = fs::read(path).unwrap();
    let published = fs::read_to_string(path.with_extension("out")).unwrap();
    let answer = if problem == "levels" {
        answer_for_level(&input)
    } else {
        run(&format!("solve --as {problem}"), &input).out
    };
    // A function's list is one value, wherever its text has spaces.
    if published.starts_with('[') {
        let value_of = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
        assert_eq!(
            value_of(&answer),
            value_of(&published),
            "{}",
            path.display()
        );
        return;
    }
    let mut answer: Vec<&str> = answer.split_whitespace().collect();
    let mut published: Vec<&str> = published.split_whitespace().collect();

    // More than one route can be right, so a route is played instead of compared.
    let prints_route = matches!(problem, "marbles-route" | "monsters" | "cses-1193");
    if prints_route && answer.len() > 1 {
        let route_index = if problem == "marbles-route" { 1 } else { 2 };
        let route = answer.get(route_index).copied().unwrap_or_default();
        assert_route_wins(problem, route, &input, path);

        let length = route.len().to_string();
        assert!(answer.contains(&length.as_str()), "{}", path.display());

        // Only the words before the route are compared: the first word, or `YES` and the length.
        let compared_words = if problem == "cses-1193" { 2 } else { 1 };
        answer.truncate(compared_words);
        published.truncate(compared_words);
    }
    assert_eq!(answer, published, "{}", path.display());
}

/// Each folder in `TALCHUL_CASES` has a subfolder for each problem, with files `NAME.in` and
/// `NAME.out`. The subfolder `levels` has files `NAME.toml` and `NAME.out`.
#[test]
#[ignore = "needs the published cases, in the folders that TALCHUL_CASES names"]
fn the_published_cases_get_their_published_answers() {
    let roots = std::env::var_os("TALCHUL_CASES").expect("TALCHUL_CASES is set");
    let folders = std::env::split_paths(&roots).flat_map(|root| paths_in(&root));
    let files = folders
        .filter(|path| path.is_dir())
        .flat_map(|folder| paths_in(&folder));
    let inputs: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|extension| extension != "out"))
        .collect();

    for path in &inputs {
        check_published_case(path);
    }
    assert!(
        !inputs.is_empty(),
        "TALCHUL_CASES names a folder with no inputs"
    );
}
