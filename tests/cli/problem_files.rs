//! These tests check the files in which teachers define their own problems: that every command
//! accepts such a file, and that a faulty one gets a useful error.
//!
//! A problem's promises are the constraints that its statement puts on an input, such as the size
//! of a board.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use talchul::{Problem, Solver};

use crate::{run, run_in, run_with};

/// A problem file in format 1, with every kind of table. Every later release must be able to read
/// this file.
const CASTLE: &str = r##"format = 1
name = "castle"
summary.ko = "성 탈출"

[symbols]
floor = "_"
wall = "W"
hero = "P"
exit = "G"
keys = "rb"
doors = "12"

[words]
door = { en = "gate", ko = "성문" }

[rules]
climbs = 1

[input]
header = ["cols rows"]
cases = "count"

[promises]
rows = [1, 12]
cols = [2, 12]
exits = [1, 1]

[output]
prefix = "#{case} "
lose = "no way"

[limits]
seconds = 0.5
megabytes = 64
"##;

#[test]
fn a_file_is_solved_in_its_own_format() {
    let input = b"2\n6 1\nrWP1_G\n5 1\nrP1WG\n";
    let args = ["solve", "--strict", "--as", "성.toml", "in"];
    let saved_on_windows = format!("\u{feff}{}", CASTLE.replace('\n', "\r\n"));
    for text in [CASTLE, &saved_on_windows] {
        let solved = run_with(&args, &[("성.toml", text.as_bytes()), ("in", input)]);
        assert_eq!(solved.out, "#1 no way\n#2 5\n", "{solved:?}");
    }
}

/// A symbol means only what the problem file says, even where level files give it another meaning.
#[test]
fn a_symbol_means_only_what_the_problem_file_says() {
    let solve = |problem: &str, input: &str| {
        let files = [("p.toml", problem.as_bytes()), ("in", input.as_bytes())];
        run_with(&["solve", "--as", "p.toml", "in"], &files)
    };
    solve(CASTLE, "1\n3 1\nPBG\n").assert_refused(&["in:3:2"]);
    let digits = "format = 1\nname = 'p'\nsymbols = { hero = '2', exit = '3' }
        input = { header = [], cells = 'spaced' }";
    assert_eq!(solve(digits, "2 3\n. .\n").out, "1\n");
}

#[test]
fn a_built_in_problem_is_the_same_from_its_printed_file() {
    for problem in Problem::all() {
        let printed = run(&format!("problems {problem} --toml"), "").out;
        assert_eq!(Problem::from_toml(&printed), Ok(problem.clone()));
    }
}

#[test]
fn variants_are_generated_and_tested_within_their_promises() {
    let marbles = run("problems marbles --toml", "").out;
    let variants = [
        CASTLE.into(),
        // The judge has no model of learners' mistakes for the rules of the next two variants.
        CASTLE.replace("keys =", "block = '*'\nwater = '~'\nkeys ="),
        CASTLE
            .replace("climbs = 1", "motion = 'tilt'")
            .replace("keys =", "decoy = 'Q'\nkeys ="),
        // A board this small may lack the first key.
        CASTLE
            .replace("exit = \"G\"", "")
            .replace("exits = [1, 1]", "")
            .replace("climbs = 1", "goal = 'keys'")
            .replace("12]", "2]"),
        // A number in the header may be huge.
        CASTLE
            .replace("cols rows", "cols rows limit")
            .replace("exits =", "limit = [1, 1000000000]\nexits =")
            .replace("12]", "4]"),
        marbles
            .replace("limit = 10", "limit = 4")
            .replace("[3, 10]", "[4, 6]"),
    ];

    for text in variants {
        check_generated_inputs(&text);
    }
}

/// Generates a suite and two more inputs for the problem file `text`. Each input must keep the
/// problem's promises, and each answer must be that of the reference engine.
fn check_generated_inputs(text: &str) {
    let problem = Problem::from_toml(text).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.toml"), text).unwrap();
    for args in [
        "suite p.toml -o made",
        "generate --as p.toml --seed 1 --count 2 -o made",
    ] {
        let made = run_in(&folder, args);
        assert_eq!(made.code, 0, "{text}{made:?}");
    }

    let inputs = inputs_in(&folder.path().join("made"));
    assert!(inputs.len() > 50, "{text}");

    for path in inputs {
        let input = fs::read_to_string(&path).unwrap();
        let levels = problem.read_strict(&input).unwrap();
        let reference = problem.output(&levels, &mut Solver::new().with_reference_engine());
        if let Ok(written) = fs::read_to_string(path.with_extension("out")) {
            assert_eq!(Some(written), reference.ok(), "{}", path.display());
        }
    }
}

/// Lists the `.in` files of a folder.
fn inputs_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.extension().unwrap() == "in")
        .collect()
}

#[test]
fn a_faulty_file_gets_its_line_and_a_suggestion() {
    // Each row has a text in `CASTLE`, its replacement, and the line and words of the error.
    for (old, new, line, words) in [
        ("format = 1", "format = 2\nnew = 1", 1, "update talchul"),
        ("format = 1", "", 1, "`format = 1`"),
        ("\"castle\"", "\"../x\"", 2, "letters, digits"),
        ("\"castle\"", "castle", 2, "in quotes"),
        ("wall =", "wal =", 7, "did you mean `wall`?"),
        ("\"W\"", "1", 7, "text in quotes"),
        ("\"W\"", "\"P\"", 7, "also in `hero`"),
        ("\"W\"", "\"##\"", 7, "spaced"),
        ("hero = \"P\"", "", 5, "add `hero`"),
        ("\"12\"", "\"123\"", 11, "a door has no key"),
        ("\"gate\"", "\"\\u001b[2J\"", 14, "control character"),
        ("climbs = 1", "climbs = 70000", 17, "0 to 65535"),
        (
            "climbs = 1",
            "motion = \"wlak\"",
            17,
            "did you mean `walk`?",
        ),
        (
            "climbs = 1",
            "climbs = 1\nmotion = \"tilt\"",
            17,
            "does not go with climbs",
        ),
        ("cols rows", "cols row", 20, "did you mean `rows`?"),
        ("cols rows", "cols rows climbs", 17, "leave out one"),
        ("[1, 12]", "[12, 1]", 24, "the least and then the most"),
        ("rows = [1, 12]", "", 23, "rows = [1, 50]"),
        ("[1, 12]", "[1, 900000]", 24, "at most"),
        ("no way", "{turns}", 30, "{moves}"),
        ("\"gate\"", "\"\"", 14, "a word is empty"),
        (
            "[\"cols rows\"]\ncases = \"count",
            "['jumps', 'side']\ncases = \"until-zeros",
            20,
            "zeros",
        ),
        ("lose =", "win = \"\\n{route}\"\nlose =", 30, "after a word"),
        ("{case} ", "{case}", 29, "add a space"),
        ("0.5", "0", 33, "0.001 to 3600"),
        ("megabytes = 64", "", 32, "add it"),
    ] {
        let text = CASTLE.replacen(old, new, 1);
        let refused = run_with(&["problems", "p.toml"], &[("p.toml", text.as_bytes())]);
        refused.assert_refused(&[&format!("p.toml:{line}:"), words]);
    }
    run_with(&["problems", "p.toml"], &[("p.toml", b"map = '@>'")]).assert_refused(&["a level"]);
    run("problems gone.toml", "").assert_refused(&["no such file"]);
}

/// Each line of some built-in problem files is replaced in turn by every line of those files. The
/// result must be refused, or else be a problem whose statement can be written.
#[test]
fn no_change_to_a_built_in_file_causes_a_panic() {
    let files: Vec<_> = [
        "sword",
        "knight",
        "nearest-exit",
        "head-start",
        "marbles-route",
        "cleaner",
    ]
    .map(|name| run(&format!("problems {name} --toml"), "").out)
    .into();
    let all_lines: Vec<&str> = files.iter().flat_map(|file| file.lines()).collect();

    let mut accepted = 0;
    for file in &files {
        let lines: Vec<&str> = file.lines().collect();
        for index in 0..lines.len() {
            for &replacement in &all_lines {
                let mut changed = lines.clone();
                changed[index] = replacement;
                let Ok(problem) = Problem::from_toml(&changed.join("\n")) else {
                    continue;
                };

                let statement = talchul_report::statement::Statement {
                    problem: &talchul_core::problem::AnyProblem::Escape(problem),
                    lang: talchul_report::Lang::En,
                };
                assert!(statement.document().to_plain_text().contains("Rules"));
                accepted += 1;
            }
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

/// The problem promises exactly seven cells, so its boards can only be 1 x 7 or 7 x 1.
#[test]
fn narrow_bounds_on_the_cells_get_the_sizes_that_fit_them() {
    let problem = "format = 1
name = 'seven'
symbols = { hero = 'S', exit = 'E', wall = '#' }
promises = { rows = [1, 10], cols = [1, 10], cells = [7, 7] }
limits = { seconds = 1, megabytes = 64 }";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("p.toml"), problem).unwrap();
    let made = run_in(&folder, "suite p.toml -o made");
    assert_eq!(made.code, 0, "{made:?}");

    let mut headers = BTreeSet::new();
    for path in inputs_in(&folder.path().join("made")) {
        let input = fs::read_to_string(path).unwrap();
        headers.insert(input[..3].to_string());
    }
    assert_eq!(Vec::from_iter(headers), ["1 7", "7 1"]);
}

/// A problem whose answer is a boolean: a corridor can be crossed unless one of its cells is a
/// wall.
const CORRIDOR: &str = "format = 1
name = 'corridor'
symbols = { floor = '0', wall = '1' }
rules = { start = 'top-left', exit = 'top-right' }
function = { site = 'programmers', name = 'solution', arguments = ['grid'] }
promises = { rows = [1, 1], cols = [1, 4] }
output = { win = 'true', lose = 'false' }
limits = { seconds = 10, megabytes = 512 }";

#[test]
#[ignore = "needs Python, Node, Java and a C++ compiler"]
fn a_function_that_returns_a_boolean_is_judged() {
    let python = "def solution(grid):\n    return 1 not in grid[0]\n";
    let cpp = "#include <vector>\nbool solution(std::vector<std::vector<int>> grid) {
        for (int cell : grid[0]) if (cell) return false;\n return true; }";
    let java = "class Solution { boolean solution(int[][] grid) {
        for (int cell : grid[0]) if (cell == 1) return false;\n return true; } }";
    for (name, source, verdict) in [
        ("a.py", python, "AC"),
        ("a.py", &python.replace("not in", "in"), "WA"),
        (
            "a.py",
            "def solution(grid):\n    return str(1 not in grid[0]).lower()\n",
            "WA",
        ),
        (
            "a.js",
            "function solution(grid) { return !grid[0].includes(1); }",
            "AC",
        ),
        ("a.cpp", cpp, "AC"),
        ("Solution.java", java, "AC"),
    ] {
        let args = [
            "judge",
            "p.toml",
            name,
            "--runs",
            "0",
            "--timeout",
            "600",
            "--json",
        ];
        let run = run_with(
            &args,
            &[("p.toml", CORRIDOR.as_bytes()), (name, source.as_bytes())],
        );
        assert_eq!(run.column("verdict")[0], verdict, "{source}: {run:?}");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_bool_of_cpp_counts_as_a_number_where_a_number_is_asked_for() {
    let problem = CORRIDOR.replace("'true'", "'1'").replace("'false'", "'0'");
    let cpp = "#include <vector>\nbool solution(std::vector<std::vector<int>> grid) {
        for (int cell : grid[0]) if (cell) return false;\n return true; }";
    let files = [("p.toml", problem.as_bytes()), ("a.cpp", cpp.as_bytes())];
    let run = run_with(&["judge", "p.toml", "a.cpp", "--runs", "0"], &files);
    assert_eq!(run.code, 0, "{run:?}");
}
