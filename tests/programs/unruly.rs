//! A program that misbehaves in the way that its first argument names. The tests of the judge run
//! it to check their verdicts, and to check that no process is left behind.
//!
//! The second argument names a file, to which the id of each child process is appended.

use std::fs::{self, File};
use std::io::{self, Write, stderr, stdout};
use std::process::{self, Child, Command};
use std::time::{Duration, Instant};
use std::{env, hint, thread};

/// A command that runs this program again, in `mode`.
fn run_again(mode: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg(mode);
    command
}

/// Makes `command` start in a session of its own, and so outside its parent's process group.
#[cfg(unix)]
fn in_own_session(mut command: Command) -> Command {
    use std::os::unix::process::CommandExt;

    unsafe extern "C" {
        fn setsid() -> i32;
    }
    let leave_session = || {
        // SAFETY: `setsid` takes no arguments and touches no memory.
        if unsafe { setsid() } < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(())
    };
    // SAFETY: the closure neither allocates nor locks, so it may run between `fork` and `exec`.
    unsafe { command.pre_exec(leave_session) };
    command
}

/// Other systems have no sessions, so there the command stays as it is.
#[cfg(not(unix))]
fn in_own_session(command: Command) -> Command {
    command
}

/// Starts `command`, and appends the child's id to the file that the second argument names.
fn spawn_and_log(mut command: Command) -> Child {
    let child = command.spawn().unwrap();
    let path = env::args().nth(2).unwrap();
    let mut log = File::options()
        .create(true)
        .append(true)
        .open(path)
        .unwrap();
    // The line is written in one call, so that lines of several processes do not mix.
    let line = format!("{}\n", child.id());
    log.write_all(line.as_bytes()).unwrap();
    child
}

/// Runs on a tenth of a core for 2.5 seconds, as on a busy machine, but only on the one input that
/// has a wall.
fn starve() {
    let has_wall = io::read_to_string(io::stdin()).unwrap() == "1 3\nSXD\n";
    if has_wall {
        for _ in 0..25 {
            let start = Instant::now();
            while start.elapsed() < Duration::from_millis(10) {}
            thread::sleep(Duration::from_millis(90));
        }
    }
    println!("KAKTUS");
}

/// Fills 256 MiB of memory.
fn eat_memory() {
    let chunks: Vec<_> = (0..256)
        .map(|_| hint::black_box(vec![1_u8; 1 << 20]))
        .collect();
    println!("{}", chunks.len());
}

/// Prints escape sequences of terminals, control characters and invalid UTF-8.
fn print_raw_bytes() {
    let bytes = b"\x1b[2J\x1b]0;title\x07\xc2\x9b31m\xff\xfe\0\x7f\r\x08";
    stdout().write_all(bytes).unwrap();
    stderr().write_all(bytes).unwrap();
}

fn main() {
    match env::args().nth(1).unwrap().as_str() {
        "spin" => loop {
            hint::black_box(0);
        },
        "sleep" => thread::sleep(Duration::from_secs(60)),
        "starve" => starve(),
        "eat" => eat_memory(),
        "flood-stdout" => while stdout().write_all(&[b'x'; 4096]).is_ok() {},
        "flood-stderr" => while stderr().write_all(&[b'x'; 4096]).is_ok() {},
        "much-stderr" => {
            stderr().write_all(&vec![b'x'; 20 << 20]).unwrap();
            println!("0");
        }
        "bytes" => print_raw_bytes(),
        "litter" => fs::write("litter.txt", "").unwrap(),
        "abort" => process::abort(),
        "exit-3" => process::exit(3),
        "leave-children" => {
            spawn_and_log(run_again("sleep"));
            spawn_and_log(in_own_session(run_again("sleep")));
        }
        "wait-for-spinner" => {
            let _ = spawn_and_log(run_again("spin")).wait();
        }
        "wait-for-eater" => {
            let _ = spawn_and_log(run_again("eat")).wait();
        }
        mode => panic!("no mode {mode}"),
    }
}
