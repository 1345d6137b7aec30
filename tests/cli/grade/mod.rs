//! These tests check `talchul grade`, which judges the programs of a whole class of students and
//! gives each student a row of a table. This file holds the shared helpers, and the tests of a
//! whole run.

#[cfg(target_os = "linux")]
mod confinement;
#[cfg(unix)]
mod interrupted;
mod outputs;
mod roster;
#[cfg(target_os = "linux")]
mod toolchains;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;

use crate::exit;
use crate::workspace::{PROGRAMS, Workspace, finding, text};

/// The flags that run only the fixed tests, with enough time for a busy machine.
const ONLY_FIXED_TESTS: &str = "--runs 0 --timeout 600";

/// Makes a workspace with `files`, each given as its path and its text. A path that ends in `/`
/// makes an empty folder.
fn workspace_with(files: &[(&str, &str)]) -> Workspace {
    let workspace = Workspace::new();
    for (name, text) in files {
        match name.strip_suffix('/') {
            Some(folder) => fs::create_dir_all(workspace.home.path().join(folder)).unwrap(),
            None => workspace.write(name, text),
        }
    }
    workspace
}

/// Returns the source of a file in `tests/programs`.
fn program(name: &str) -> String {
    fs::read_to_string(format!("{PROGRAMS}/{name}")).unwrap()
}

/// Returns a `grade` command. The command confines (sandboxes) the programs on Linux, which is the
/// only system that supports confinement.
fn grade(workspace: &Workspace, args: &str) -> Command {
    let mut command = workspace.command(&format!("grade {args}"));
    if !cfg!(target_os = "linux") {
        command.arg("--unconfined");
    }
    command
}

/// Returns a `grade` command that can find no compiler, so that each program gets its row at once.
fn grade_without_tools(workspace: &Workspace, args: &str) -> Command {
    let mut command = grade(workspace, args);
    command.env("PATH", "").env("HOME", workspace.temp.path());
    for name in ["CARGO_HOME", "JAVA_HOME", "KOTLIN_HOME"] {
        command.env_remove(name);
    }
    command
}

/// Runs a `grade` command to its end.
fn run_grade(workspace: &Workspace, args: &str) -> Output {
    grade(workspace, args).output().unwrap()
}

/// Parses the rows that `grade --json` printed.
fn rows(output: &Output) -> Vec<Value> {
    text(&output.stdout)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Describes each row as its source and its verdict, with `-` for a row that has no verdict.
fn verdicts(output: &Output) -> Vec<String> {
    let describe = |row: &Value| {
        let source = row["source"].as_str().unwrap().replace('\\', "/");
        format!("{source} {}", row["verdict"].as_str().unwrap_or("-"))
    };
    rows(output).iter().map(describe).collect()
}

#[test]
fn a_class_is_graded_whatever_one_program_does() {
    let workspace = Workspace::new();
    let right = program("maze.rs");
    let wrong = right.replace("alive << 8 | alive >> 8", "alive >> 8");
    for (name, text) in [
        // A spreadsheet would treat this name as a formula, so the CSV file must escape it.
        ("=1+1.rs", &*wrong),
        ("반/김/main.rs", &wrong),
        ("반/박/main.rs", "fn main() { loop {} }"),
        ("반/이/main.rs", &right),
        ("반/최.rs", "nonsense"),
        ("반/.hidden/main.rs", ""),
        ("반/notes.txt", ""),
    ] {
        workspace.write(name, text);
    }

    let output = run_grade(
        &workspace,
        "16954 =1+1.rs 반 반/최.rs --search 0 --time-limit 0.3 --csv a.csv --replay pages",
    );
    let table = text(&output.stdout);
    let csv = workspace.read("a.csv");
    let verdicts: Vec<_> = table
        .lines()
        .skip(1)
        .take(5)
        .filter_map(|row| row.split_whitespace().nth(1))
        .collect();
    assert_eq!(verdicts, ["WA", "WA", "TLE", "AC", "CE"], "{table}");
    assert_eq!(output.status.code(), Some(exit::NEGATIVE), "{table}");
    assert!(table.contains("1 of 5 passed"), "{table}");
    assert!(table.contains("  2  never-moves-down"), "{table}");

    let notes = text(&output.stderr);
    assert!(notes.contains("notes.txt"), "{notes}");
    assert!(notes.contains(".hidden"), "{notes}");
    assert!(csv.starts_with("\u{feff}source,"), "{csv}");
    assert!(csv.contains("\r\n'=1+1.rs,WA,"), "{csv}");
    assert!(csv.contains("최.rs,CE,"), "{csv}");

    let page = workspace.read("pages/반-김-main.rs.html");
    assert!(page.contains("never-moves-down"));

    // A missing compiler is an error in the row, and not a verdict.
    let output = grade_without_tools(&workspace, "16954 반/최.rs --json")
        .output()
        .unwrap();
    let row = finding(&output);
    assert_eq!(row["source"], "반/최.rs", "{row}");
    assert!(row["error"].as_str().unwrap().contains("rustc"), "{row}");

    let over_a_source = workspace.run("grade 16954 반/최.rs --csv 반/최.rs");
    assert_eq!(over_a_source.status.code(), Some(exit::ERROR));
}

#[test]
fn a_program_whose_judging_timed_out_is_not_counted_as_a_pass() {
    let sleeps = "fn main() { std::thread::sleep(std::time::Duration::from_millis(200));";
    let slow = program("maze.rs").replace("fn main() {", sleeps);
    let workspace = workspace_with(&[("class/kim.rs", &slow), ("class/lee.rs", "nonsense")]);
    let output = run_grade(&workspace, "16954 class --timeout 0.1 --csv a.csv");
    let table = text(&output.stdout);
    assert_eq!(output.status.code(), Some(exit::GAVE_UP), "{table}");
    assert!(table.contains("kim.rs  UNDECIDED  "), "{table}");
    assert!(table.contains("0 of 2 passed"), "{table}");
    assert!(table.contains("1 neither passed nor failed"), "{table}");
    assert!(workspace.read("a.csv").contains("kim.rs,UNDECIDED,"));
}
