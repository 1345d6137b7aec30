//! These tests run the `talchul` program as a user runs it. They form one binary, because every
//! test binary has to be linked again after each change. This file holds the helpers that the tests
//! share.

#![cfg(feature = "cli")]

mod budgets;
mod docs;
mod exit;
mod files;
mod grade;
mod grids;
mod judge;
mod judge_inputs;
mod judge_programs;
mod judge_sites;
mod loading;
mod packs;
mod pictures;
mod problem_files;
mod reading;
mod reference;
mod solve;
mod staples;
mod streams;
mod suites;
mod terminal;
mod verify;
mod workbench;
mod workspace;

use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// The result of running the program to its end.
#[derive(Debug)]
struct Run {
    /// The exit code.
    code: i32,
    /// The text on standard output.
    out: String,
    /// The text on standard error.
    err: String,
}

impl Run {
    /// Writes `input` to a started program, and waits for the program to end.
    fn of(mut child: Child, input: &[u8]) -> Self {
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The result of writing is ignored, because the program may stop reading early.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });

        Self {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Parses each line of the output as a JSON report.
    fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Returns the value of `field` in each JSON report, as an array.
    fn column(&self, field: &str) -> Value {
        self.json()
            .iter()
            .map(|report| report[field].clone())
            .collect()
    }

    /// Asserts that the command was refused with a message that contains each of `words`.
    #[track_caller]
    fn assert_refused(&self, words: &[&str]) {
        assert_eq!(self.code, exit::ERROR, "{self:?}");
        assert_eq!(self.out, "", "{self:?}");

        for word in words {
            assert!(self.err.contains(word), "{word:?} in {}", self.err);
        }
    }
}

/// The environment variable that names a folder in which the judge stores each problem's tests.
const SUITE_CACHE_VARIABLE: &str = "TALCHUL_SUITE_CACHE";
/// All the tests share this folder, so that a problem's tests are generated only once.
const SUITE_CACHE_FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/suites");

/// Returns a command for the program, with no arguments yet.
fn talchul() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_talchul"));
    command.env(SUITE_CACHE_VARIABLE, SUITE_CACHE_FOLDER);
    #[cfg(unix)]
    restore_default_ctrl_c(&mut command);
    command
}

/// Makes sure that Ctrl-C is not ignored in the child. A shell starts a background job with Ctrl-C
/// ignored, and every child inherits that, but the tests that send the signal must work there too.
#[cfg(unix)]
#[expect(unsafe_code, reason = "what a signal does has no safe interface")]
fn restore_default_ctrl_c(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    let restore_default = || {
        // SAFETY: the default action runs none of our code.
        unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
        Ok(())
    };
    // SAFETY: `signal` is one of the calls that are allowed between `fork` and `exec`.
    unsafe { command.pre_exec(restore_default) };
}

/// Returns a command for the program with the words of `args`, and with all three streams piped.
fn command(args: &str) -> Command {
    let mut command = talchul();
    command
        .args(args.split_whitespace())
        .env_remove("CLICOLOR_FORCE");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// Runs the program with the words of `args`, and with `input` on its standard input.
fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    Run::of(command(args).spawn().unwrap(), input.as_ref())
}

/// Runs the program in `folder`, with nothing on its standard input.
fn run_in(folder: impl AsRef<Path>, args: &str) -> Run {
    let child = command(args).current_dir(folder).spawn().unwrap();
    Run::of(child, b"")
}

/// Runs the program in a new folder that holds `files`, each given as its path and its contents.
fn run_with(args: &[&str], files: &[(&str, &[u8])]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    let child = command("").args(args).current_dir(&folder).spawn().unwrap();
    Run::of(child, b"")
}

/// Sends a signal, such as `INT` for Ctrl-C, to a process that the test has started.
#[cfg(unix)]
#[track_caller]
fn send_signal(signal: &str, process_id: u32) {
    let kill = format!("kill -{signal} {process_id}");
    let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
    assert!(status.success());
}

/// Returns a level that is too hard for any budget of time or memory, as a line of JSON Lines. It
/// has many marbles on a large board with scattered walls.
fn too_hard_level() -> String {
    let cell = |row: usize, col: usize| {
        if (row, col) == (30, 30) {
            return '>';
        }

        let pseudo_random = (row * 7919 + col * 104_729 + row * col * 31) % 211;
        match pseudo_random {
            0 => '@',
            1 => '&',
            2..40 => '#',
            _ => '.',
        }
    };
    let rows: Vec<String> = (0..48)
        .map(|row| (0..48).map(|col| cell(row, col)).collect())
        .collect();
    format!("{}\n", serde_json::json!({"motion": "tilt", "map": rows}))
}
