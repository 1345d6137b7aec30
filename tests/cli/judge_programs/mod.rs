//! These tests run the judge on the programs in `tests/programs`, which imitate learners'
//! solutions. The lists (TOML files) in that folder say what the judge must find for each program.
//!
//! `JUDGE_SEEDS="1 2 3"` picks the seeds. `JUDGE_ONLY="java warm.toml"` picks the programs whose
//! list, title or source contains one of those words. With `--nocapture`, each verdict is printed
//! with the time that it took.

mod program;

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::Mutex;
use std::time::Instant;
use std::{env, fs, thread};

use serde_json::Value;

use self::program::Program;

/// These lists skip the search, which tries random inputs. Most are about how a program is built
/// and run. `grids.toml` shows that the fixed tests alone catch each mistake.
const LISTS_WITHOUT_SEARCH: [&str; 5] = [
    "evidence.toml",
    "grids.toml",
    "sites.toml",
    "toolchains.toml",
    "warm.toml",
];

/// Returns the programs whose labels contain one of `words`, or all programs if there are no words.
fn picked_by(words: &str) -> Vec<Program> {
    let mut programs = Program::all();
    for word in words.split_whitespace() {
        let is_used = programs
            .iter()
            .any(|program| program.label().contains(word));
        assert!(is_used, "JUDGE_ONLY has {word:?}, which picks no program");
    }
    if !words.trim().is_empty() {
        programs.retain(|program| {
            words
                .split_whitespace()
                .any(|word| program.label().contains(word))
        });
    }
    programs
}

/// Returns the program's own flags, and further flags that keep the result from depending on the
/// clock.
fn flags_for(program: &Program) -> Vec<&str> {
    let mut flags: Vec<&str> = program.flags.split_whitespace().collect();
    if !flags.contains(&"--runs") && !flags.contains(&"--search") {
        let skips_search = LISTS_WITHOUT_SEARCH
            .iter()
            .any(|list| program.list == Path::new(list));
        flags.extend(["--runs", if skips_search { "0" } else { "1000" }]);
    }
    if !flags.contains(&"--timeout") {
        flags.extend(["--timeout", "600"]);
    }
    flags
}

/// Writes the scripts that replace tools for this program into `folder`, and returns a `PATH` that
/// begins with that folder.
fn path_with_scripts(program: &Program, folder: &Path) -> OsString {
    for (name, script) in &program.path {
        let file = folder.join(name);
        fs::write(&file, format!("#!/bin/sh\n{script}\n")).unwrap();
        let status = Command::new("chmod").arg("+x").arg(&file).status().unwrap();
        assert!(status.success());
    }

    let mut folders = vec![folder.to_owned()];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    env::join_paths(folders).unwrap()
}

/// Judges one program, and describes how the result differs from the expected one, if it does.
fn failure_of(program: &Program, seed: &str) -> Option<String> {
    // The folder's name has Korean letters and spaces, as a learner's often does.
    let home = tempfile::Builder::new()
        .prefix("내 코드 ")
        .tempdir()
        .unwrap();
    fs::write(home.path().join(program.file_name()), program.bytes()).unwrap();
    for (name, text) in &program.beside {
        fs::write(home.path().join(name), text).unwrap();
    }

    let tools = tempfile::tempdir().unwrap();

    let start = Instant::now();
    let output = crate::talchul()
        .args([
            "judge",
            &program.problem,
            program.file_name(),
            "--json",
            "--seed",
            seed,
        ])
        .args(flags_for(program))
        .env("PATH", path_with_scripts(program, tools.path()))
        .current_dir(&home)
        .output()
        .unwrap();
    let seconds = start.elapsed().as_secs_f32();
    let finding: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    let label = program.label();
    println!(
        "{seconds:5.1} s  {} after {} inputs: {label}",
        finding["verdict"], finding["cases"]
    );

    let mut wrong = program.misjudged_fields(&finding);
    if program.list == Path::new("warm.toml") && finding["warm"] != true {
        wrong.push("warm");
    }
    if fs::read_dir(&home).unwrap().count() != 1 + program.beside.len() {
        wrong.push("the files in its folder");
    }
    if wrong.is_empty() {
        return None;
    }

    let errors = String::from_utf8_lossy(&output.stderr);
    let finding: String = finding.to_string().chars().take(4000).collect();
    Some(format!(
        "{label}, seed {seed}: wrong in {wrong:?}\n{finding}\n{errors}"
    ))
}

/// Judges the programs that `JUDGE_ONLY` picks and `wanted` accepts, on `threads` threads.
fn judge_all(wanted: impl Fn(&Program) -> bool, threads: usize) {
    let programs = picked_by(&env::var("JUDGE_ONLY").unwrap_or_default());
    let seeds = env::var("JUDGE_SEEDS").unwrap_or_else(|_| "0".into());
    let waiting: Vec<&Program> = programs.iter().filter(|program| wanted(program)).collect();
    let waiting = Mutex::new(waiting.into_iter());
    let take_next = || waiting.lock().unwrap().next();

    let failures = Mutex::new(Vec::new());
    let work = || {
        while let Some(program) = take_next() {
            for seed in seeds.split(' ') {
                if let Some(failure) = failure_of(program, seed) {
                    failures.lock().unwrap().push(failure);
                }
            }
        }
    };
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(work);
        }
    });
    let failures = failures.into_inner().unwrap();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
#[ignore = "needs gcc, g++, clang with libc++, Java, Kotlin, Python, PyPy, Node and Go"]
fn right_programs_pass_and_faulty_ones_get_their_cause() {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    judge_all(|program| !program.is_measured(), cores);
}

#[test]
#[ignore = "needs gcc, g++, Java, Python and Node, and a machine that does nothing else"]
fn programs_that_pass_a_limit_are_measured_alone() {
    judge_all(Program::is_measured, 1);
}

#[test]
fn every_listed_program_has_a_source_that_its_edits_fit() {
    let programs = Program::all();
    assert!(programs.len() > 250);

    for program in programs {
        assert!(!program.bytes().is_empty(), "{}", program.label());
    }
}

#[test]
#[should_panic = "picks no program"]
fn a_word_that_picks_no_program_fails() {
    picked_by("java no-such-program");
}
