//! These tests check `talchul judge` and `talchul suite`, and need no compiler but Rust's.
//!
//! Most of them judge `tests/programs/unruly.rs`, a program that misbehaves in the way that its
//! first argument names. For a right program, they use `talchul solve --as`.
//!
//! A suite is the set of a problem's fixed tests.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use talchul::Problem;

use crate::exit;
use crate::workspace::{PROGRAMS, Workspace, finding, text};

const TALCHUL: &str = env!("CARGO_BIN_EXE_talchul");

/// The path of the misbehaving program, which is compiled on first use.
static UNRULY: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("unruly{}", std::env::consts::EXE_SUFFIX);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);

    // The program is built elsewhere and then moved, since a test in another process may be running
    // the old copy.
    let build_folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = build_folder.path().join(program.file_name().unwrap());
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2024", &format!("{PROGRAMS}/unruly.rs"), "-o"])
        .arg(&built);
    assert!(rustc.status().unwrap().success());
    fs::rename(built, &program).unwrap();
    program
});

impl Workspace {
    /// Returns a command that judges the misbehaving program in this `mode`. The program lists the
    /// ids of its child processes in the file `children`.
    fn unruly(&self, flags: &str, mode: &str) -> Command {
        let mut command = self.command(&format!("judge flood {flags} --"));
        command
            .arg(&*UNRULY)
            .arg(mode)
            .arg(self.home.path().join("children"));
        command
    }

    /// Judges the misbehaving program, and returns the JSON report. `flags` must include `--json`.
    fn judge_unruly(&self, flags: &str, mode: &str) -> Value {
        finding(&self.unruly(flags, mode).output().unwrap())
    }

    #[cfg(target_os = "linux")]
    fn assert_no_child_lives(&self) {
        let children = self.read("children");
        assert!(!children.is_empty());

        for id in children.lines() {
            assert!(
                !Path::new("/proc").join(id).exists(),
                "process {id} lives on"
            );
        }
    }
}

#[test]
fn unruly_programs_get_the_right_verdict() {
    // Each row has the misbehaviour, the judge's flags, the verdict, and the first hint if any.
    for (mode, flags, verdict, hint) in [
        ("spin", "--time-limit 0.1", "TLE", None),
        ("sleep", "--time-limit 0.1", "TLE", Some("waits")),
        ("eat", "--memory-limit 32MiB", "MLE", None),
        ("flood-stdout", "--seed 0", "OLE", Some("debug-output")),
        ("flood-stderr", "--time-limit 0.1", "TLE", None),
        ("much-stderr", "--seed 0", "WA", None),
        ("abort", "--seed 0", "RE", None),
        ("exit-3", "--seed 0", "RE", Some("exit-code")),
        ("litter", "--seed 0", "WA", Some("no-output")),
        ("wait-for-eater", "--memory-limit 32MiB", "MLE", None),
    ] {
        let workspace = Workspace::new();
        let output = workspace
            .unruly(&format!("--json {flags}"), mode)
            .output()
            .unwrap();
        let found = finding(&output);
        assert_eq!(output.status.code(), Some(exit::NEGATIVE), "{mode}");
        assert_eq!(found["verdict"], verdict, "{mode}");
        if let Some(hint) = hint {
            assert_eq!(found["hints"][0], hint, "{mode}: {found}");
        }
        assert!(found["mistake"].is_null());
        assert!(!workspace.home.path().join("litter.txt").exists());
        assert_eq!(fs::read_dir(&workspace.temp).unwrap().count(), 0, "{mode}");
    }
}

/// A program that waits for the CPU on a busy machine must not get TLE. The judge continues with
/// the next input, and finds a wrong answer.
#[test]
#[cfg(target_os = "linux")]
fn a_program_that_waits_for_the_cpu_is_not_too_slow() {
    let workspace = Workspace::new();
    workspace.write("slow.in", "1 3\nSXD\n");
    let found = workspace.judge_unruly("--json --time-limit 0.5 --input slow.in", "starve");
    assert_eq!(found["verdict"], "WA", "{found}");
    assert!(found["cases"] != 1, "{found}");
}

/// Under `nohup`, SIGHUP is ignored. The judge must keep ignoring it, and reach its verdict.
#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_is_ignored_stays_so() {
    let workspace = Workspace::new();
    let script = "trap '' HUP; exec \"$0\" judge flood --json -- sh -c 'kill -HUP $PPID; echo 0'";
    let mut shell = Command::new("sh");
    shell
        .args(["-c", script, TALCHUL])
        .current_dir(&workspace.home)
        .env(crate::SUITE_CACHE_VARIABLE, crate::SUITE_CACHE_FOLDER);
    let output = shell.output().unwrap();
    assert_eq!(finding(&output)["verdict"], "WA");
}

#[test]
fn a_right_program_whose_tests_are_cut_short_does_not_pass() {
    let workspace = Workspace::new();
    let judge = |flags: &str| {
        let mut command = workspace.command(&format!("judge flood --timeout 0.001 {flags} --"));
        command
            .args([TALCHUL, "solve", "--as", "flood"])
            .output()
            .unwrap()
    };

    let output = judge("--json");
    let found = finding(&output);
    assert_eq!(output.status.code(), Some(exit::GAVE_UP));
    assert_eq!(found["verdict"], "UNDECIDED", "{found}");
    assert_eq!(found["complete"], false, "{found}");

    let output = judge("--lang en");
    let report = text(&output.stdout);
    assert_eq!(output.status.code(), Some(exit::GAVE_UP));
    assert!(report.contains("(UNDECIDED)"), "{report}");
    assert!(report.contains("raise --timeout"), "{report}");
    assert!(!report.contains("Passed"), "{report}");
}

#[test]
fn the_exit_code_gives_the_verdict_even_if_nobody_reads_the_report() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let workspace = Workspace::new();
    let status = workspace
        .unruly("--json", "exit-3")
        .stdout(writer)
        .status()
        .unwrap();
    assert_eq!(status.code(), Some(exit::NEGATIVE));
}

#[test]
fn a_count_of_runs_gives_exactly_that_many_inputs() {
    let workspace = Workspace::new();
    let mut command = workspace.command("judge knight --json --runs 450 --timeout 600 --");
    command.args([TALCHUL, "solve", "--as", "knight"]);

    let found = finding(&command.output().unwrap());
    assert_eq!(found["verdict"], "AC", "{found}");
    assert_eq!(found["cases"], 450, "{found}");

    let repeat_command = found["command"].as_str().unwrap();
    assert!(repeat_command.contains(" --runs 450 "), "{found}");
}

#[test]
fn a_stored_suite_is_the_same_as_a_new_one_and_a_damaged_one_is_made_again() {
    let workspace = Workspace::new();
    let inputs_written_to = |folder: &str| {
        let mut command = workspace.command(&format!("suite knight -o {folder} --json"));
        command.env("TALCHUL_SUITE_CACHE", "cache");
        let listing = text(&command.output().unwrap().stdout);

        let mut inputs = Vec::new();
        for line in listing.lines() {
            let test: Value = serde_json::from_str(line).unwrap();
            inputs.push(workspace.read(test["input"].as_str().unwrap()));
        }
        inputs
    };
    let made = inputs_written_to("made");
    assert!(made.len() > 150);

    // The second run reads the stored suite, and does not write it again.
    let mut cache = fs::read_dir(workspace.home.path().join("cache")).unwrap();
    let stored = cache.next().unwrap().unwrap();
    let written_at = stored.metadata().unwrap().modified().unwrap();
    assert_eq!(inputs_written_to("restored"), made);
    assert_eq!(stored.metadata().unwrap().modified().unwrap(), written_at);

    // A truncated file is noticed and replaced.
    let whole = fs::read(stored.path()).unwrap();
    fs::write(stored.path(), &whole[..whole.len() / 2]).unwrap();
    assert_eq!(inputs_written_to("made-again"), made);
    assert_eq!(fs::read(stored.path()).unwrap(), whole);
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_the_judge() {
    for (mode, verdict) in [("leave-children", "WA"), ("wait-for-spinner", "TLE")] {
        let workspace = Workspace::new();
        let found = workspace.judge_unruly("--json --time-limit 0.3", mode);
        assert_eq!(found["verdict"], verdict);
        workspace.assert_no_child_lives();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_the_program_and_clears_its_files() {
    let workspace = Workspace::new();
    let mut judge = workspace
        .unruly("--time-limit 60", "wait-for-spinner")
        .spawn()
        .unwrap();

    // Wait until the judged program has started its child.
    let children = workspace.home.path().join("children");
    while fs::read(&children).unwrap_or_default().is_empty() {
        assert!(judge.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    crate::send_signal("INT", judge.id());

    assert_eq!(judge.wait().unwrap().code(), Some(exit::INTERRUPTED));
    workspace.assert_no_child_lives();
    assert_eq!(fs::read_dir(&workspace.temp).unwrap().count(), 0);
}

#[test]
fn a_programs_output_never_reaches_the_terminal_as_control_codes() {
    for flags in ["--json", "--lang en"] {
        let output = Workspace::new().unruly(flags, "bytes").output().unwrap();
        let printed = text(&output.stdout) + &text(&output.stderr);
        assert!(printed.contains("title"), "{printed}");
        assert!(printed.contains("WA"), "{printed}");
        assert!(
            !printed.contains(|c: char| c.is_control() && c != '\n'),
            "{printed:?}"
        );
    }
}

#[test]
fn a_right_program_passes_and_the_report_says_that_is_no_proof() {
    let workspace = Workspace::new();
    let mut command = workspace.command("judge 3055 --search 0.1 --");
    let output = command
        .args([TALCHUL, "solve", "--as", "flood", "--strict"])
        .output()
        .unwrap();
    let report = text(&output.stdout);
    assert!(output.status.success(), "{report}");

    for part in [
        "1 s of CPU time and 128 MiB",
        "Passed (AC): right on all",
        "no proof",
    ] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn a_wrong_source_file_gets_a_small_input_and_its_mistake_in_either_language() {
    let workspace = Workspace::new();
    let source = fs::read_to_string(format!("{PROGRAMS}/maze.rs")).unwrap();
    // With this edit, the hero never moves down.
    let wrong = source.replace("alive << 8 | alive >> 8", "alive >> 8");
    workspace.write("내풀이.rs", &wrong);

    let output = workspace.run("judge 16954 내풀이.rs --save kept");
    let report = text(&output.stdout);
    let input = workspace.read("kept/moving-maze-1.in");
    assert_eq!(output.status.code(), Some(exit::NEGATIVE));
    assert!(input.matches('#').count() <= 6, "{input}");
    assert_eq!(workspace.read("kept/moving-maze-1.out"), "1\n");

    for part in [
        &format!("\nInput\n{input}"),
        "\nExpected output\n1\n\nYour output\n0\n",
        "\nA shortest route (",
        "\nLikely mistake: never-moves-down\n",
        "\ntalchul judge moving-maze 내풀이.rs --seed 0\n",
    ] {
        assert!(report.contains(part), "{report}");
    }

    workspace.write("내풀이.rs", "fn main() { nonsense }");
    let mut in_korean = workspace.command("judge 16954 내풀이.rs");
    in_korean.env("LC_ALL", "ko_KR.UTF-8");
    let report = text(&in_korean.output().unwrap().stdout);
    assert!(report.contains("컴파일 에러 (CE)"), "{report}");
    assert!(report.contains("`nonsense`"), "{report}");
}

#[test]
fn the_users_own_input_comes_first_and_is_shrunk() {
    let workspace = Workspace::new();
    workspace.write("cases/a.in", "3 4\r\nS...\r\n.X.*\r\nD...");
    workspace.write("kept/flood-1.in", "precious");

    let found = workspace.judge_unruly("--json --cases cases --save kept", "exit-3");
    assert_eq!(found["cases"], 1);
    assert_eq!(found["counterexample"]["input"], "2 1\nS\nD\n");
    assert_eq!(workspace.read("kept/flood-1.in"), "precious");
    assert_eq!(workspace.read("kept/flood-2.in"), "2 1\nS\nD\n");
}

#[test]
fn what_cannot_be_judged_is_refused_with_a_suggestion() {
    let workspace = Workspace::new();
    workspace.write("a.cpp", "int main() {}");
    workspace.write("a.rb", "");
    workspace.write("a.go", "");
    workspace.write(
        "free.toml",
        "format = 1\nname = 'free'\nsymbols = { hero = 'S', exit = 'E' }",
    );
    workspace.write("wide.txt", &format!("1 51\nS{}D\n", ".".repeat(49)));
    for (args, suggestion) in [
        ("judge free.toml a.cpp", "solved but not judged"),
        ("suite free.toml -o tests", "give its file [limits]"),
        ("judge lever a.go", "Python, Java, C++ and JavaScript"),
        ("judge flood a.rb", "-- COMMAND"),
        ("judge flood gone.py", "cannot read gone.py"),
        ("judge flood -- no-such-command", "cannot find the command"),
        (
            "judge flood a.cpp --input wide.txt",
            "1 to 50 cells a side\n",
        ),
        ("judge flood a.cpp --cases temp", "cannot read temp"),
        ("judge flood a.cpp --time-limit 0", "more than 0"),
        #[cfg(unix)]
        (
            "judge flood a.cpp",
            "needs `g++`, which was not found\nInstall it with",
        ),
    ] {
        let output = workspace.command(args).env("PATH", "").output().unwrap();
        assert_eq!(output.status.code(), Some(exit::ERROR), "{args}");
        assert_eq!(output.stdout.len(), 0, "{args}");
        assert!(text(&output.stderr).contains(suggestion), "{output:?}");
    }
}

/// Writes a problem's suite, and checks that each input is strictly valid and has the right answer.
fn check_suite(workspace: &Workspace, problem: &Problem) {
    let output = workspace.run(&format!("suite {problem} -o {problem} --ans --json"));
    let listing = text(&output.stdout);
    assert!(listing.lines().count() > 150, "{problem}");

    for line in listing.lines() {
        let test: Value = serde_json::from_str(line).unwrap();
        let input = workspace.read(test["input"].as_str().unwrap());
        let answer = workspace.read(test["answer"].as_str().unwrap());
        let levels = problem.read_strict(&input).unwrap();
        assert_eq!(
            problem.output(&levels, &mut talchul::Solver::new()),
            Ok(answer)
        );
    }
}

#[test]
fn a_suite_is_written_and_is_replaced_only_with_the_force_flag() {
    let workspace = Workspace::new();
    check_suite(&workspace, Problem::named("flood").unwrap());

    let mut files = fs::read_dir(workspace.home.path().join("flood")).unwrap();
    let first = files.next().unwrap().unwrap().path();
    let made = fs::read(&first).unwrap();
    fs::write(&first, "edited").unwrap();

    let refused = workspace.run("suite flood -o flood --ans");
    assert_eq!(refused.status.code(), Some(exit::ERROR));
    assert_eq!(fs::read(&first).unwrap(), b"edited");

    let forced = workspace.run("suite flood -o flood --ans --force");
    assert!(forced.status.success());
    assert_eq!(fs::read(&first).unwrap(), made);
}

#[test]
#[ignore = "needs two minutes"]
fn every_test_of_every_problem_is_strict() {
    for problem in Problem::all() {
        check_suite(&Workspace::new(), problem);
    }
}

#[test]
fn a_replay_holds_the_input_and_keeps_the_output_as_text() {
    let workspace = Workspace::new();
    let found = workspace.judge_unruly("--json --replay out.html", "bytes");
    let input = found["counterexample"]["input"].as_str().unwrap();

    let page = workspace.read("out.html");
    assert!(page.contains(input.trim()));
    assert!(page.contains("The right search, turn by turn"));
    assert!(page.contains(r#"class="board""#));
    assert!(!page.contains('\x1b'));

    for refused in ["--replay out.gif", "--replay missing/out.html"] {
        let output = workspace.unruly(refused, "bytes").output().unwrap();
        assert_eq!(output.status.code(), Some(exit::ERROR));
        assert_eq!(text(&output.stdout).as_str(), "");
    }
}
