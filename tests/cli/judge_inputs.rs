//! `solve --as` stands in for an accepted solution.

use std::fs;
use std::path::{Path, PathBuf};

use talchul::Problem;

use crate::run;

/// Inputs that catch known mistakes, with rows joined by `/`, and their right answers.
const TELLING: &[(&str, &str, &str)] = &[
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

#[track_caller]
fn assert_answer(problem: &str, rows: &str, answer: &str) {
    let rows: Vec<_> = rows.split('/').collect();
    let header = format!("{} {}\n", rows.len(), rows[0].len());
    let input = if problem == "moving-maze" {
        String::new()
    } else {
        header
    } + &rows.join("\n")
        + "\n";
    for engine in ["auto", "reference"] {
        let run = run(
            &format!("solve --as {problem} --strict --engine {engine}"),
            &input,
        );
        assert_eq!(
            (run.code, run.out, &*run.err),
            (0, format!("{answer}\n"), ""),
            "{input}"
        );
    }
}

#[test]
fn inputs_that_catch_known_mistakes_get_the_right_answers() {
    for (problem, rows, answer) in TELLING {
        assert_answer(problem, rows, answer);
    }
    let open = |side: usize, rows: usize| format!("{}/", ".".repeat(side)).repeat(rows);
    assert_answer(
        "flood",
        &format!("S........./{}.........D", open(10, 8)),
        "18",
    );
    assert_answer(
        "flood",
        &format!("{}{}S.D.......", "**********/".repeat(6), open(10, 2)),
        "2",
    );
    let (keys, exit) = (
        "0..a..b..c..d..e..f.",
        "..................##/..................#1",
    );
    assert_answer("keys", &format!("{keys}/{}{exit}", open(20, 17)), "-1");
}

#[test]
fn each_judge_gets_its_own_form_of_answer() {
    let marbles = ["3 5\n#####\n#ROB#\n#####\n", "3 5\n#####\n#BRO#\n#####\n"];
    for (problem, [won, lost], answers) in [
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
        let runs = [won, lost].map(|input| run(&format!("solve --as {problem}"), input));
        assert_eq!(
            runs.map(|run| (run.code, run.out)),
            answers.map(|out| (0, out.into())),
            "{problem}"
        );
    }
}

#[test]
fn every_problem_is_listed_and_stated_with_an_example_that_is_strictly_valid() {
    let (list, objects) = (run("problems", "").out, run("problems --json", "").json());
    assert_eq!(objects.len(), 33);
    for (problem, object) in Problem::all().iter().zip(objects) {
        let [input, output] =
            ["input", "output"].map(|part| object["example"][part].as_str().unwrap());
        assert_eq!(
            run(&format!("solve --strict --as {problem}"), input).out,
            output
        );
        assert!(list.contains(&problem.aliases().join(", ")));
        let statement = run(&format!("problems {}", problem.aliases()[0]), "").out;
        assert!(
            statement.starts_with(problem.name()) && statement.contains(input),
            "{statement}"
        );
    }
}

#[test]
fn another_problems_number_is_not_taken_for_a_slip() {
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

/// Each folder holds one for each problem, of `NAME.in` and `NAME.out`, and `levels`, of
/// `NAME.toml` and `NAME.out`.
#[test]
#[ignore = "needs the published cases, in the folders that TALCHUL_CASES names"]
fn the_published_cases_get_their_published_answers() {
    let roots = std::env::var_os("TALCHUL_CASES").expect("TALCHUL_CASES is set");
    let folders = std::env::split_paths(&roots).flat_map(|root| paths_in(&root));
    let files = folders
        .filter(|path| path.is_dir())
        .flat_map(|folder| paths_in(&folder));
    let inputs: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|it| it != "out"))
        .collect();
    for path in &inputs {
        let problem = path
            .parent()
            .unwrap()
            .file_name()
            .unwrap()
            .to_str()
            .unwrap();
        let input = fs::read(path).unwrap();
        let published = fs::read_to_string(path.with_extension("out")).unwrap();
        let answer = if problem == "levels" {
            let report = run("solve --json", &input).json().remove(0);
            report["outcome"]
                .as_str()
                .filter(|&it| it != "solved")
                .map_or(report["moves"].to_string(), Into::into)
        } else {
            run(&format!("solve --as {problem}"), &input).out
        };
        let [mut answer, mut published] =
            [&answer, &published].map(|it| it.split_whitespace().collect::<Vec<_>>());
        if matches!(problem, "marbles-route" | "monsters" | "cses-1193") && answer.len() > 1 {
            let route = answer
                .get(if problem == "marbles-route" { 1 } else { 2 })
                .unwrap_or(&"");
            let route_file = tempfile::NamedTempFile::new().unwrap();
            fs::write(&route_file, route).unwrap();
            let mut verify = crate::command(&format!("verify --as {problem} --route-file"));
            let played = crate::Run::of(verify.arg(route_file.path()).spawn().unwrap(), &input);
            assert_eq!(played.code, 0, "{}: {played:?}", path.display());
            assert!(
                answer.contains(&&*route.len().to_string()),
                "{}",
                path.display()
            );
            let fixed = if problem == "cses-1193" { 2 } else { 1 };
            answer.truncate(fixed);
            published.truncate(fixed);
        }
        assert_eq!(answer, published, "{}", path.display());
    }
    assert!(
        !inputs.is_empty(),
        "TALCHUL_CASES names a folder with no inputs"
    );
}
