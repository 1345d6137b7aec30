//! Judging a grid problem of the user's own against a reference program.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{Run, exit, run_in};

/// The problem: print the grid with `k` added to each cell.
const PROBLEM: &str = "format = 1
name = 'plus'
grid = { numbers = [0, 9] }
input = { header = ['rows cols k'] }
promises = { rows = [1, 6], cols = [1, 6], parameters = { k = [0, 3] } }
limits = { seconds = 2, megabytes = 256 }
";

const RIGHT: &str = "rows, cols, k = map(int, input().split())
for row in range(rows):
    print(*[int(word) + k for word in input().split()])
";

/// A folder with the problem, its reference `right.py`, and the further `files`.
fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("plus.toml", PROBLEM), ("right.py", RIGHT)]
        .iter()
        .chain(files)
    {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The right program, with the lines `extra` after it has read the header.
fn right_with(extra: &str) -> String {
    RIGHT.replacen('\n', &format!("\n{extra}\n"), 1)
}

fn judge_against(reference: &str) -> Run {
    let folder = folder_with(&[("reference.py", reference)]);
    run_in(
        &folder,
        "judge plus.toml right.py --reference reference.py --runs 0 --json",
    )
}

#[test]
fn a_reference_is_needed_only_where_talchul_does_not_know_the_answers() {
    let folder = folder_with(&[("a.in", "1 1 0\n5\n")]);
    for command in [
        "judge plus.toml right.py",
        "suite plus.toml -o tests",
        "solve --as plus.toml a.in",
    ] {
        run_in(&folder, command)
            .assert_refused(&["describes only the input", "--reference SOURCE"]);
    }
    run_in(&folder, "judge maze right.py --reference right.py")
        .assert_refused(&["remove --reference"]);
    run_in(&folder, "judge plus.toml right.py --reference gone.py")
        .assert_refused(&["the reference", "gone.py"]);
}

#[test]
#[ignore = "needs Python"]
fn a_wrong_table_is_shrunk_to_inputs_that_the_reference_accepts() {
    let reference = right_with("if cols < 2: raise SystemExit(43)");
    let wrong = RIGHT.replace("int(word) + k", "min(int(word) + k, 9)");
    let folder = folder_with(&[("reference.py", &reference), ("wrong.py", &wrong)]);
    let run = run_in(
        &folder,
        "judge plus.toml wrong.py --reference reference.py --runs 0 --json",
    );
    assert_eq!(run.code, exit::NEGATIVE, "{run:?}");

    let report = &run.json()[0];
    let input = report["counterexample"]["input"].as_str().unwrap();
    assert!(input.starts_with("1 2 "), "{input}");
    assert_eq!(report["first_wrong_cell"]["expected"], 10);
    assert_eq!(report["first_wrong_cell"]["got"], 9);
    assert!(
        report["command"]
            .as_str()
            .unwrap()
            .contains("--reference reference.py")
    );
}

#[test]
#[ignore = "needs Python"]
fn a_failure_of_the_reference_is_reported_as_its_own() {
    for (fault, words) in [
        (
            "if rows == 2: 1 / 0",
            ["exits with code 1", "ZeroDivisionError"],
        ),
        ("raise SystemExit(0)", ["prints nothing", "code 43"]),
        ("raise SystemExit(43)", ["such as this one", "code 43"]),
        ("def (", ["does not compile", "SyntaxError"]),
    ] {
        let run = judge_against(&right_with(fault));
        run.assert_refused(&words);
        run.assert_refused(&["the reference"]);
    }
}

#[test]
#[ignore = "needs Python"]
fn suite_writes_the_answers_of_the_reference_for_the_inputs_that_it_accepts() {
    let folder = folder_with(&[(
        "reference.py",
        &right_with("if k != 1: raise SystemExit(43)"),
    )]);
    let run = run_in(
        &folder,
        "suite plus.toml --reference reference.py -o tests --json",
    );
    assert!(run.err.contains("the reference rejects"), "{run:?}");
    assert!(run.json().len() > 10, "{run:?}");

    for test in run.json() {
        let numbers_in = |field: &str| -> Vec<u32> {
            let text =
                fs::read_to_string(folder.path().join(test[field].as_str().unwrap())).unwrap();
            text.split_whitespace()
                .map(|word| word.parse().unwrap())
                .collect()
        };
        let cells_plus_one: Vec<u32> = numbers_in("input")[3..]
            .iter()
            .map(|cell| cell + 1)
            .collect();
        assert_eq!(numbers_in("answer"), cells_plus_one);
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python"]
fn a_class_is_graded_against_a_reference_that_no_student_can_read() {
    let folder = folder_with(&[
        ("class/ann.py", RIGHT),
        ("class/bob.py", &RIGHT.replace("+ k", "+ 1")),
    ]);
    let reference = folder.path().join("right.py");
    let cheat = format!("exec(open({:?}).read())\n", reference.to_str().unwrap());
    fs::write(folder.path().join("class/cat.py"), cheat).unwrap();

    let run = run_in(&folder, "grade plus.toml class --reference right.py --json");
    assert_eq!(run.column("verdict"), json!(["AC", "WA", "RE"]), "{run:?}");
}

/// The report on a program that prints `wrong`, if the reference prints `right`. Both are Python
/// expressions about the `grid`, and give the lines of the output.
fn report_on(right: &str, wrong: &str) -> serde_json::Value {
    let program = |lines: &str| {
        let grid = "grid = [line.split() for line in open(0)][1:]";
        format!("{grid}\nprint(*{lines}, sep='\\n')\n")
    };
    let folder = folder_with(&[
        ("reference.py", &program(right)),
        ("wrong.py", &program(wrong)),
    ]);
    let run = run_in(
        &folder,
        "judge plus.toml wrong.py --reference reference.py --runs 0 --json",
    );
    assert_eq!(run.code, exit::NEGATIVE, "{run:?}");
    run.json().remove(0)
}

#[test]
#[ignore = "needs Python"]
fn no_form_is_assumed_of_the_answers_of_a_reference() {
    let other_word = report_on(
        "['POSSIBLE' if len(grid) > 1 else 'IMPOSSIBLE']",
        "['POSSIBLE']",
    );
    assert_eq!(other_word["hints"], json!([]));

    let longer_list = report_on(
        "['9 9 9'] * str(grid).count('9') + [0]",
        "['9 9 9'] * len(grid) + [0]",
    );
    assert_eq!(longer_list["hints"], json!([]));

    let turned = "[''.join(column) for column in zip(*grid)]";
    let wrong_third_row = report_on(
        turned,
        &format!(
            "[row.replace('0', '7') if number == 2 else row for number, row in enumerate({turned})]"
        ),
    );
    let cell = &wrong_third_row["first_wrong_cell"];
    assert_eq!([&cell["row"], &cell["col"]], [3, 1]);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Python"]
fn a_late_failure_of_the_reference_costs_no_student_a_verdict() {
    let folder = folder_with(&[("class/bob.py", &RIGHT.replace("+ k", "+ k + (rows > 4)"))]);
    run_in(&folder, "suite plus.toml --reference right.py -o tests");

    // This reference knows only the fixed tests, so it fails as soon as an input is shrunk.
    let tests = folder.path().join("tests");
    let reference = format!(
        "import pathlib\nknown = {{path.read_text(): path for path in pathlib.Path({:?}).glob('*.in')}}\n\
         secret = known[open(0).read()]\nprint(secret.with_suffix('.out').read_text())\n",
        tests.to_str().unwrap()
    );
    fs::write(folder.path().join("class/answers.py"), reference).unwrap();

    let run = run_in(
        &folder,
        "grade plus.toml class --reference class/answers.py --json",
    );
    assert_eq!(
        (run.code, run.column("verdict")),
        (exit::ERROR, json!(["WA"])),
        "{run:?}"
    );
    assert!(
        run.err.contains("KeyError") && !run.out.contains("secret"),
        "{run:?}"
    );
}

#[test]
#[ignore = "needs Python, Node, Java and a C++ compiler"]
fn a_table_of_characters_is_the_same_value_in_every_language() {
    let problem = "format = 1
        name = 'same'
        grid = { symbols = ['X', 'O'] }
        input = { cells = 'characters' }
        function = { site = 'programmers', name = 'solution', arguments = ['grid'] }
        promises = { rows = [1, 2], cols = [1, 2] }
        limits = { seconds = 2, megabytes = 256 }";
    let solutions = [
        ("same.js", "function solution(grid) { return grid; }"),
        (
            "same.java",
            "class Solution { char[][] solution(char[][] grid) { return grid; } }",
        ),
        (
            "same.cpp",
            "#include <vector>\nauto solution(std::vector<std::vector<char>> grid) { return grid; }",
        ),
    ];
    for (name, source) in solutions {
        let folder = folder_with(&[
            ("same.toml", problem),
            ("same.py", "def solution(grid): return grid"),
            (name, source),
        ]);
        let run = run_in(
            &folder,
            &format!("judge same.toml {name} --reference same.py --runs 0"),
        );
        assert_eq!(run.code, 0, "{run:?}");
    }
}
