//! The program, run as a user runs it. These tests are one binary, since each binary is linked
//! anew after every change.

#![cfg(feature = "cli")]

mod budgets;
mod docs;
mod files;
mod grade;
mod judge;
mod judge_inputs;
mod judge_programs;
mod judge_sites;
mod loading;
mod packs;
mod pictures;
mod problem_files;
mod reading;
mod solve;
mod staples;
mod streams;
mod suites;
mod terminal;
mod verify;
mod workbench;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn of(mut child: Child, input: &[u8]) -> Self {
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The program may rightly stop reading.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            code: output.status.code().unwrap(),
            out,
            err,
        }
    }

    fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// One field of every JSON report.
    fn column(&self, field: &str) -> Value {
        self.json()
            .iter()
            .map(|report| report[field].clone())
            .collect()
    }

    #[track_caller]
    fn assert_refused(&self, words: &[&str]) {
        assert_eq!((self.code, &*self.out), (2, ""), "{self:?}");
        assert!(
            words.iter().all(|word| self.err.contains(word)),
            "{words:?} in {}",
            self.err
        );
    }
}

/// The environment variable and the folder by which all the tests share each problem's suite.
const SUITE_CACHE: (&str, &str) = (
    "TALCHUL_SUITE_CACHE",
    concat!(env!("CARGO_TARGET_TMPDIR"), "/suites"),
);

/// The program, with no arguments yet.
fn talchul() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_talchul"));
    command.envs([SUITE_CACHE]);
    #[cfg(unix)]
    heed_ctrl_c(&mut command);
    command
}

/// A shell starts a background job with Ctrl-C ignored, and every child inherits that. The tests
/// that send the signal must work there too.
#[cfg(unix)]
#[expect(unsafe_code, reason = "what a signal does has no safe interface")]
fn heed_ctrl_c(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    let restore_default = || {
        // SAFETY: the default action runs none of our code.
        unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
        Ok(())
    };
    // SAFETY: `signal` is one of the calls that are allowed between `fork` and `exec`.
    unsafe { command.pre_exec(restore_default) };
}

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

fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    Run::of(command(args).spawn().unwrap(), input.as_ref())
}

/// Runs in a folder that holds `files`.
fn run_with(args: &[&str], files: &[(&str, &[u8])]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    Run::of(
        command("").args(args).current_dir(&folder).spawn().unwrap(),
        b"",
    )
}

/// A line of JSON Lines that no budget is enough for: many marbles on a large rough board.
fn hopeless_level() -> String {
    let cell = |row: usize, col: usize| match (row * 7919 + col * 104_729 + row * col * 31) % 211 {
        _ if (row, col) == (30, 30) => '>',
        0 => '@',
        1 => '&',
        2..40 => '#',
        _ => '.',
    };
    let rows: Vec<String> = (0..48)
        .map(|row| (0..48).map(|col| cell(row, col)).collect())
        .collect();
    format!("{}\n", serde_json::json!({"motion": "tilt", "map": rows}))
}
