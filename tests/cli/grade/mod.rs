//! `talchul grade`.

#[cfg(target_os = "linux")]
mod confinement;
mod outputs;
mod roster;
#[cfg(target_os = "linux")]
mod toolchains;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;

use crate::judge::{Desk, PROGRAMS, finding, text};

/// Only the fixed tests, with time enough for a busy machine.
const QUICK: &str = "--runs 0 --timeout 600";

fn desk_with(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (name, text) in files {
        match name.strip_suffix('/') {
            Some(folder) => fs::create_dir_all(desk.home.path().join(folder)).unwrap(),
            None => desk.write(name, text),
        }
    }
    desk
}

fn program(name: &str) -> String {
    fs::read_to_string(format!("{PROGRAMS}/{name}")).unwrap()
}

/// Confined wherever that is possible.
fn grade(desk: &Desk, args: &str) -> Command {
    let mut command = desk.command(&format!("grade {args}"));
    if !cfg!(target_os = "linux") {
        command.arg("--unconfined");
    }
    command
}

/// With no compiler to be found, so that each program gets its row at once.
fn grade_without_tools(desk: &Desk, args: &str) -> Command {
    let mut command = grade(desk, args);
    command.env("PATH", "").env("HOME", desk.temp.path());
    for name in ["CARGO_HOME", "JAVA_HOME", "KOTLIN_HOME"] {
        command.env_remove(name);
    }
    command
}

fn rows(output: &Output) -> Vec<Value> {
    text(&output.stdout)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Each row as its source and its verdict.
fn verdicts(output: &Output) -> Vec<String> {
    let describe = |row: &Value| {
        let source = row["source"].as_str().unwrap().replace('\\', "/");
        format!("{source} {}", row["verdict"].as_str().unwrap_or("-"))
    };
    rows(output).iter().map(describe).collect()
}

#[test]
fn a_class_is_graded_whatever_one_of_it_does() {
    let desk = Desk::new();
    let right = program("maze.rs");
    let wrong = right.replace("alive << 8 | alive >> 8", "alive >> 8");
    for (name, text) in [
        ("=1+1.rs", &*wrong),
        ("반/김/main.rs", &wrong),
        ("반/박/main.rs", "fn main() { loop {} }"),
        ("반/이/main.rs", &right),
        ("반/최.rs", "nonsense"),
        ("반/.hidden/main.rs", ""),
        ("반/notes.txt", ""),
    ] {
        desk.write(name, text);
    }
    let output = grade(
        &desk,
        "16954 =1+1.rs 반 반/최.rs --search 0 --time-limit 0.3 --csv a.csv --replay pages",
    )
    .output()
    .unwrap();
    let (table, csv) = (text(&output.stdout), desk.read("a.csv"));
    let verdicts: Vec<_> = table
        .lines()
        .skip(1)
        .take(5)
        .filter_map(|row| row.split_whitespace().nth(1))
        .collect();
    assert_eq!(
        (verdicts, output.status.code()),
        (vec!["WA", "WA", "TLE", "AC", "CE"], Some(1)),
        "{table}"
    );
    assert!(
        table.contains("1 of 5 passed") && table.contains("  2  never-moves-down"),
        "{table}"
    );
    let notes = text(&output.stderr);
    assert!(
        notes.contains("notes.txt") && notes.contains(".hidden"),
        "{notes}"
    );
    assert!(
        csv.starts_with("\u{feff}source,")
            && csv.contains("\r\n'=1+1.rs,WA,")
            && csv.contains("최.rs,CE,"),
        "{csv}"
    );
    assert!(
        desk.read("pages/반-김-main.rs.html")
            .contains("never-moves-down")
    );

    let output = grade_without_tools(&desk, "16954 반/최.rs --json")
        .output()
        .unwrap();
    let row = finding(&output);
    assert!(
        row["source"] == "반/최.rs" && row["error"].as_str().unwrap().contains("rustc"),
        "{row}"
    );
    assert_eq!(
        desk.run("grade 16954 반/최.rs --csv 반/최.rs")
            .status
            .code(),
        Some(2)
    );
}

#[test]
fn a_program_that_is_cut_short_is_not_counted_as_a_pass() {
    let sleeps = "fn main() { std::thread::sleep(std::time::Duration::from_millis(200));";
    let slow = program("maze.rs").replace("fn main() {", sleeps);
    let desk = desk_with(&[("class/kim.rs", &slow), ("class/lee.rs", "nonsense")]);
    let output = grade(&desk, "16954 class --timeout 0.1 --csv a.csv")
        .output()
        .unwrap();
    let table = text(&output.stdout);
    assert_eq!(output.status.code(), Some(3), "{table}");
    assert!(
        table.contains("kim.rs  UNDECIDED  ") && table.contains("0 of 2 passed"),
        "{table}"
    );
    assert!(table.contains("1 neither passed nor failed"), "{table}");
    assert!(desk.read("a.csv").contains("kim.rs,UNDECIDED,"));
}
