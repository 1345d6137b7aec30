//! Stopping `judge` and `suite` while they make the fixed tests.

use std::fs;
use std::process::{Command, Stdio};

use crate::judge::Desk;
use crate::{Run, SUITE_CACHE};

/// Its tests take many seconds to make: each board is large, and has many sets of keys.
const SLOW: &str = "format = 1
name = 'slow'
symbols = { wall = '#', hero = 'S', keys = '$', water = '~' }
rules = { goal = 'keys', distinct_keys = true }
promises = { rows = [900, 2000], cols = [900, 2000], keys = [24, 24] }
limits = { seconds = 1, megabytes = 256 }
";

/// The command with these `args`, in a folder that holds the problem and no stored tests.
fn command(desk: &Desk, args: &str) -> Command {
    desk.write("slow.toml", SLOW);
    let mut command = desk.command(args);
    command.env_remove(SUITE_CACHE.0);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn judge(desk: &Desk, flags: &str) -> Command {
    let mut command = command(desk, &format!("judge slow.toml {flags} --"));
    command.args([env!("CARGO_BIN_EXE_talchul"), "solve", "--as", "slow.toml"]);
    command
}

#[test]
fn a_timeout_before_the_tests_exist_leaves_the_verdict_undecided() {
    let desk = Desk::new();
    let judged = Run::of(
        judge(&desk, "--timeout 0.05 --lang en").spawn().unwrap(),
        b"",
    );
    assert_eq!(judged.code, 3, "{judged:?}");
    for words in ["UNDECIDED", "before any test was tried"] {
        assert!(judged.out.contains(words), "{judged:?}");
    }
    assert_eq!(fs::read_dir(&desk.temp).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn ctrl_c_before_the_tests_exist_leaves_nothing_behind() {
    let desk = Desk::new();
    for mut command in [
        judge(&desk, "--timeout 600"),
        command(&desk, "suite slow.toml -o tests"),
    ] {
        let child = command.spawn().unwrap();
        // The signal is caught once the work has begun. Before that, it ends the program untidily.
        std::thread::sleep(std::time::Duration::from_secs(1));
        let kill = format!("kill -INT {}", child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        let output = child.wait_with_output().unwrap();
        assert!(
            matches!(output.status.code(), Some(130) | None),
            "{output:?}"
        );
        assert!(
            output.stdout.is_empty() && output.stderr.is_empty(),
            "{output:?}"
        );
    }
    assert!(!desk.home.path().join("tests").exists());
    assert_eq!(fs::read_dir(&desk.temp).unwrap().count(), 0);
}
