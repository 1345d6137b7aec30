//! These tests check that the judge treats a program as the problem's online judge (its site, such
//! as LeetCode) would. They cover what the lists in `tests/programs` cannot express: programs that
//! get no verdict, and the wording of a report.

use std::process::Command;

use serde_json::json;

use crate::{Run, exit, run_with};

/// A right solution to LeetCode's rotting oranges, in Python.
const PYTHON: &str = include_str!("../programs/sites/lc_oranges.py");
/// A right solution to the same problem, which uses the site's `Queue`.
const JAVASCRIPT: &str = include_str!("../programs/sites/oranges_queue.js");

/// Replaces `old` with `new` in a source, where `old` must occur exactly once.
fn edited(source: &str, old: &str, new: &str) -> String {
    assert_eq!(source.matches(old).count(), 1, "{old}");
    source.replace(old, new)
}

/// Judges the first of `files` on the fixed tests of LeetCode's rotting oranges.
fn judge(flags: &[&str], files: &[(&str, &str)]) -> Run {
    let (source_name, _) = files[0];
    let usual = [
        "judge",
        "lc-994",
        source_name,
        "--runs",
        "0",
        "--timeout",
        "600",
        "--lang",
        "en",
    ];
    let files: Vec<_> = files
        .iter()
        .map(|(name, text)| (*name, text.as_bytes()))
        .collect();
    run_with(&[&usual, flags].concat(), &files)
}

/// The site would run a Python 2 program, so the judge must not blame the program for failing.
#[test]
#[ignore = "needs Python"]
fn python_2_gets_no_verdict_and_a_typo_does() {
    for line in [
        "minutes = xrange(1)[0]",
        "print fresh",
        "minutes = sys.maxint * 0",
    ] {
        let source = edited(PYTHON, "minutes = 0", line);
        judge(&[], &[("a.py", &source)]).assert_refused(&["Python 2, which talchul lacks"]);
    }

    let typo = edited(PYTHON, "minutes = 0", "import collection");
    let run = judge(&["--json"], &[("a.py", &typo)]);
    assert_eq!(run.code, exit::NEGATIVE);
    assert_eq!(run.column("verdict"), json!(["RE"]));
}

#[test]
#[ignore = "needs Python"]
fn a_package_that_is_not_installed_gets_no_verdict() {
    // The package may be installed where the tests run, so the program empties its own search path.
    let lines = "sys.path[:] = []\n        import networkx";
    let source = edited(PYTHON, "minutes = 0", lines);
    judge(&[], &[("a.py", &source)]).assert_refused(&["pip install networkx"]);
}

#[test]
#[ignore = "needs Node"]
fn a_package_for_javascript_is_asked_for_and_then_used() {
    let source = edited(
        JAVASCRIPT,
        "let minutes = 0;",
        "let minutes = new Trie().wordsCount();",
    );
    judge(&[], &[("a.js", &source)]).assert_refused(&["npm install @datastructures-js/trie"]);

    let package = "exports.Trie = class { wordsCount() { return 0; } };";
    let files = [
        ("a.js", &*source),
        ("node_modules/@datastructures-js/trie/index.js", package),
    ];
    assert_eq!(judge(&["--json"], &files).column("verdict"), json!(["AC"]));

    // This constructor belongs to an older version of the site's package.
    let old = edited(
        JAVASCRIPT,
        "new Queue()",
        "new MinPriorityQueue({ priority: (x) => x[0] })",
    );
    judge(&[], &[("a.js", &old)]).assert_refused(&["version 5", "talchul lacks"]);
}

/// The site calls a function many times in one process, so state that is kept between calls can
/// cause a wrong answer. The report must show the whole series of inputs.
#[test]
#[ignore = "needs Python"]
fn the_inputs_that_show_kept_state_can_be_given_back() {
    // The program goes wrong only after the two inputs that the user gives.
    let stateful_lines = "kept.append(grid)\n        minutes = 0\n        \
                   if kept[:2] == [[[2, 0, 0, 2, 2]], [[0, 2, 2, 2, 0]]]:\n            return 7";
    let source = format!(
        "kept = []\n{}",
        edited(PYTHON, "minutes = 0", stateful_lines)
    );
    let inputs = "[[2,0,0,2,2]]\n[[0,2,2,2,0]]\n";
    let run = judge(
        &["--input", "mine.txt"],
        &[("a.py", &source), ("mine.txt", inputs)],
    );
    assert_eq!(run.code, exit::NEGATIVE, "{run:?}");

    for words in [
        "these 2 inputs in one process",
        inputs,
        "state is kept between calls",
    ] {
        assert!(run.out.contains(words), "{words} in {}", run.out);
    }
}

/// Programmers is a Korean online judge.
#[test]
#[ignore = "needs Node"]
fn programmers_gives_the_time_that_it_states() {
    let args = ["judge", "pg-1844", "a.js", "--lang", "en"];
    let run = run_with(&args, &[("a.js", b"function solution(maps) {")]);
    assert!(run.out.contains("with 10 s of CPU time"), "{}", run.out);
    assert!(
        run.out.contains("the time that Programmers gives a test"),
        "{}",
        run.out
    );
}

/// A warm run reuses a running interpreter, instead of starting a new process.
#[test]
#[ignore = "needs PyPy"]
fn a_command_that_is_pypy_and_a_script_gets_warm_runs() {
    let source = include_str!("../programs/flood.py");
    let args = "judge flood --runs 0 --timeout 600 --json -- pypy3 a.py";
    let args: Vec<_> = args.split(' ').collect();
    let finding = &run_with(&args, &[("a.py", source.as_bytes())]).json()[0];
    let found = json!([finding["verdict"], finding["language"], finding["warm"]]);
    assert_eq!(found, json!(["AC", "PyPy", true]));
}

/// The judge uses this launcher on macOS and Windows. A small `ulimit` imitates their small stacks.
#[test]
#[cfg(unix)]
#[ignore = "needs Python"]
fn the_launcher_for_python_gives_a_large_stack() {
    let folder = tempfile::tempdir().unwrap();
    // Each recursive call goes through C code, and so uses the real stack.
    let script = "import sys\nsys.setrecursionlimit(10**6)\n\
                  def depth(n): return n and sum(map(depth, [n - 1])) + 1\n\
                  print(depth(700), __name__)\nsys.exit(3)\n";
    std::fs::write(folder.path().join("a.py"), script).unwrap();
    let python = |arguments: &[&str]| {
        let mut shell = Command::new("sh");
        let line = "python=$(python3 -c 'import sys; print(sys.executable)'); \
                    ulimit -c 0; ulimit -s 128; exec \"$python\" \"$@\"";
        shell
            .args(["-c", line, "sh"])
            .args(arguments)
            .current_dir(&folder)
            .output()
            .unwrap()
    };

    // Without the launcher, the script crashes before it reaches `sys.exit(3)`.
    assert_ne!(python(&["a.py"]).status.code(), Some(3));

    let launcher = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/crates/runner/src/program/harness/deep.py"
    );
    let output = python(&[launcher, "67108864", "a.py"]);
    assert_eq!(output.status.code(), Some(3));
    assert_eq!(output.stdout, &b"700 __main__\n"[..]);
}

#[test]
#[cfg(unix)]
#[ignore = "needs PyPy"]
fn pypy_is_used_under_its_own_name_where_it_is_the_only_python() {
    use crate::workspace::{PROGRAMS, Workspace, finding};

    let workspace = Workspace::new();
    let tools = tempfile::tempdir().unwrap();
    let pypy = which::which("pypy3").unwrap();
    std::os::unix::fs::symlink(pypy, tools.path().join("pypy3")).unwrap();

    let mut command = workspace.command("judge lc-994 --json --runs 0 --timeout 600");
    command
        .arg(format!("{PROGRAMS}/sites/lc_oranges.py"))
        .env("PATH", tools.path());
    let found = finding(&command.output().unwrap());
    assert_eq!(found["verdict"], "AC", "{found}");
    assert_eq!(found["warm"], true, "{found}");
    assert_eq!(found["language"], "PyPy");
}
