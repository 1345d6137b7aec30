//! These tests stop `judge` and `suite` while they are still generating a problem's fixed tests.

use std::fs;
use std::process::{Command, Stdio};

use crate::workspace::Workspace;
use crate::{Run, SUITE_CACHE_VARIABLE, exit};

/// A problem whose tests take many seconds to generate: each board is large, with many sets of
/// keys.
const SLOW: &str = "format = 1
name = 'slow'
symbols = { wall = '#', hero = 'S', keys = '$', water = '~' }
rules = { goal = 'keys', distinct_keys = true }
promises = { rows = [900, 2000], cols = [900, 2000], keys = [24, 24] }
limits = { seconds = 1, megabytes = 256 }
";

/// Writes the slow problem into the workspace, and returns a command that uses no stored tests.
fn command(workspace: &Workspace, args: &str) -> Command {
    workspace.write("slow.toml", SLOW);
    let mut command = workspace.command(args);
    command.env_remove(SUITE_CACHE_VARIABLE);
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// Returns a command that judges `talchul solve`, a right program, on the slow problem.
fn judge(workspace: &Workspace, flags: &str) -> Command {
    let mut command = command(workspace, &format!("judge slow.toml {flags} --"));
    command.args([env!("CARGO_BIN_EXE_talchul"), "solve", "--as", "slow.toml"]);
    command
}

#[test]
fn a_timeout_before_the_tests_exist_leaves_the_verdict_undecided() {
    let workspace = Workspace::new();
    let child = judge(&workspace, "--timeout 0.05 --lang en")
        .spawn()
        .unwrap();
    let judged = Run::of(child, b"");
    assert_eq!(judged.code, exit::GAVE_UP, "{judged:?}");

    for words in ["UNDECIDED", "before any test was tried"] {
        assert!(judged.out.contains(words), "{judged:?}");
    }
    assert_eq!(fs::read_dir(&workspace.temp).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn ctrl_c_before_the_tests_exist_leaves_nothing_behind() {
    let workspace = Workspace::new();
    for mut command in [
        judge(&workspace, "--timeout 600"),
        command(&workspace, "suite slow.toml -o tests"),
    ] {
        let child = command.spawn().unwrap();
        // The signal is caught once the work has begun. Before that, the signal ends the program
        // with no clean-up.
        std::thread::sleep(std::time::Duration::from_secs(1));
        crate::send_signal("INT", child.id());

        let output = child.wait_with_output().unwrap();
        assert!(
            matches!(output.status.code(), Some(exit::INTERRUPTED) | None),
            "{output:?}"
        );
        assert!(output.stdout.is_empty(), "{output:?}");
        assert!(output.stderr.is_empty(), "{output:?}");
    }
    assert!(!workspace.home.path().join("tests").exists());
    assert_eq!(fs::read_dir(&workspace.temp).unwrap().count(), 0);
}
