//! `talchul judge` and `talchul suite`, with no tools but Rust's own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use serde_json::Value;
use talchul::Problem;
use tempfile::TempDir;

const TALCHUL: &str = env!("CARGO_BIN_EXE_talchul");
pub(crate) const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs");

static UNRULY: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("unruly{}", std::env::consts::EXE_SUFFIX);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    // Built under another name first, since a test in another process may be running it.
    let draft = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = draft.path().join(program.file_name().unwrap());
    let mut rustc = Command::new("rustc");
    rustc
        .args(["--edition=2024", &format!("{PROGRAMS}/unruly.rs"), "-o"])
        .arg(&built);
    assert!(rustc.status().unwrap().success());
    fs::rename(built, &program).unwrap();
    program
});

/// A user's folder, with a folder for temporary files beside it.
pub(crate) struct Desk {
    pub(crate) home: TempDir,
    pub(crate) temp: TempDir,
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self {
            home: TempDir::new().unwrap(),
            temp: TempDir::new().unwrap(),
        }
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        let path = self.home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap()
    }

    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = crate::talchul();
        command
            .args(args.split(' '))
            .current_dir(&self.home)
            .env("LC_ALL", "C");
        command
            .env("TMPDIR", self.temp.path())
            .env("TMP", self.temp.path());
        command
    }

    pub(crate) fn run(&self, args: &str) -> Output {
        self.command(args).output().unwrap()
    }

    fn unruly(&self, flags: &str, mode: &str) -> Command {
        let mut command = self.command(&format!("judge flood {flags} --"));
        command
            .arg(&*UNRULY)
            .arg(mode)
            .arg(self.home.path().join("children"));
        command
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

pub(crate) fn finding(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

#[test]
fn unruly_programs_get_the_right_verdict() {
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
        let desk = Desk::new();
        let output = desk
            .unruly(&format!("--json {flags}"), mode)
            .output()
            .unwrap();
        let found = finding(&output);
        assert_eq!(
            (output.status.code(), &found["verdict"]),
            (Some(1), &verdict.into()),
            "{mode}"
        );
        assert!(
            hint.is_none_or(|hint| found["hints"][0] == hint),
            "{mode}: {found}"
        );
        assert!(found["mistake"].is_null() && !desk.home.path().join("litter.txt").exists());
        assert_eq!(fs::read_dir(&desk.temp).unwrap().count(), 0, "{mode}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_starved_program_is_not_too_slow() {
    let desk = Desk::new();
    desk.write("slow.in", "1 3\nSXD\n");
    let found = finding(
        &desk
            .unruly("--json --time-limit 0.5 --input slow.in", "starve")
            .output()
            .unwrap(),
    );
    assert!(found["verdict"] == "WA" && found["cases"] != 1, "{found}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_is_ignored_stays_so() {
    let desk = Desk::new();
    let script = "trap '' HUP; exec \"$0\" judge flood --json -- sh -c 'kill -HUP $PPID; echo 0'";
    let mut shell = Command::new("sh");
    shell
        .args(["-c", script, TALCHUL])
        .current_dir(&desk.home)
        .envs([crate::SUITE_CACHE]);
    let output = shell.output().unwrap();
    assert_eq!(finding(&output)["verdict"], "WA");
}

#[test]
fn a_right_program_whose_tests_are_cut_short_does_not_pass() {
    let desk = Desk::new();
    let judge = |flags: &str| {
        let mut command = desk.command(&format!("judge flood --timeout 0.001 {flags} --"));
        command
            .args([TALCHUL, "solve", "--as", "flood"])
            .output()
            .unwrap()
    };

    let output = judge("--json");
    let found = finding(&output);
    assert_eq!(output.status.code(), Some(3));
    assert!(
        found["verdict"] == "UNDECIDED" && found["complete"] == false,
        "{found}"
    );

    let output = judge("--lang en");
    let report = text(&output.stdout);
    assert_eq!(output.status.code(), Some(3));
    assert!(
        report.contains("(UNDECIDED)") && report.contains("raise --timeout"),
        "{report}"
    );
    assert!(!report.contains("Passed"), "{report}");
}

#[test]
fn the_exit_code_gives_the_verdict_even_if_nobody_reads_the_report() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let desk = Desk::new();
    let status = desk
        .unruly("--json", "exit-3")
        .stdout(writer)
        .status()
        .unwrap();
    assert_eq!(status.code(), Some(1));
}

#[test]
fn a_count_of_runs_gives_exactly_that_many_inputs() {
    let desk = Desk::new();
    let mut command = desk.command("judge knight --json --runs 450 --timeout 600 --");
    let found = finding(
        &command
            .args([TALCHUL, "solve", "--as", "knight"])
            .output()
            .unwrap(),
    );
    assert!(found["verdict"] == "AC" && found["cases"] == 450, "{found}");
    assert!(
        found["command"].as_str().unwrap().contains(" --runs 450 "),
        "{found}"
    );
}

#[test]
fn a_stored_suite_is_the_same_as_a_new_one_and_a_damaged_one_is_made_again() {
    let desk = Desk::new();
    let inputs_written_to = |folder: &str| {
        let mut command = desk.command(&format!("suite knight -o {folder} --json"));
        let listing = text(
            &command
                .env("TALCHUL_SUITE_CACHE", "cache")
                .output()
                .unwrap()
                .stdout,
        );
        let tests = listing
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        tests
            .map(|test| desk.read(test["input"].as_str().unwrap()))
            .collect::<Vec<_>>()
    };
    let made = inputs_written_to("made");
    assert!(made.len() > 150);

    let stored = fs::read_dir(desk.home.path().join("cache"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let written_at = stored.metadata().unwrap().modified().unwrap();
    assert_eq!(inputs_written_to("restored"), made);
    assert_eq!(stored.metadata().unwrap().modified().unwrap(), written_at);

    let whole = fs::read(stored.path()).unwrap();
    fs::write(stored.path(), &whole[..whole.len() / 2]).unwrap();
    assert_eq!(inputs_written_to("made-again"), made);
    assert_eq!(fs::read(stored.path()).unwrap(), whole);
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_outlives_the_judge() {
    for (mode, verdict) in [("leave-children", "WA"), ("wait-for-spinner", "TLE")] {
        let desk = Desk::new();
        let found = finding(
            &desk
                .unruly("--json --time-limit 0.3", mode)
                .output()
                .unwrap(),
        );
        assert_eq!(found["verdict"], verdict);
        desk.assert_no_child_lives();
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_the_program_and_clears_its_files() {
    let desk = Desk::new();
    let mut judge = desk
        .unruly("--time-limit 60", "wait-for-spinner")
        .spawn()
        .unwrap();
    while fs::read(desk.home.path().join("children"))
        .unwrap_or_default()
        .is_empty()
    {
        assert!(judge.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", judge.id())])
        .status()
        .unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    desk.assert_no_child_lives();
    assert_eq!(fs::read_dir(&desk.temp).unwrap().count(), 0);
}

#[test]
fn a_programs_output_never_reaches_the_terminal_as_control_codes() {
    for flags in ["--json", "--lang en"] {
        let output = Desk::new().unruly(flags, "bytes").output().unwrap();
        let printed = text(&output.stdout) + &text(&output.stderr);
        assert!(
            printed.contains("title") && printed.contains("WA"),
            "{printed}"
        );
        assert!(
            !printed.contains(|c: char| c.is_control() && c != '\n'),
            "{printed:?}"
        );
    }
}

#[test]
fn a_right_program_passes_and_the_report_says_that_is_no_proof() {
    let desk = Desk::new();
    let mut command = desk.command("judge 3055 --search 0.1 --");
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
    let desk = Desk::new();
    let source = fs::read_to_string(format!("{PROGRAMS}/maze.rs")).unwrap();
    desk.write(
        "내풀이.rs",
        &source.replace("alive << 8 | alive >> 8", "alive >> 8"),
    );
    let output = desk.run("judge 16954 내풀이.rs --save kept");
    let (report, input) = (text(&output.stdout), desk.read("kept/moving-maze-1.in"));
    assert_eq!(output.status.code(), Some(1));
    assert!(input.matches('#').count() <= 6, "{input}");
    assert_eq!(desk.read("kept/moving-maze-1.out"), "1\n");
    for part in [
        &format!("\nInput\n{input}"),
        "\nExpected output\n1\n\nYour output\n0\n",
        "\nA shortest route (",
        "\nLikely mistake: never-moves-down\n",
        "\ntalchul judge moving-maze 내풀이.rs --seed 0\n",
    ] {
        assert!(report.contains(part), "{report}");
    }

    desk.write("내풀이.rs", "fn main() { nonsense }");
    let mut in_korea = desk.command("judge 16954 내풀이.rs");
    let report = text(
        &in_korea
            .env("LC_ALL", "ko_KR.UTF-8")
            .output()
            .unwrap()
            .stdout,
    );
    assert!(
        report.contains("컴파일 에러 (CE)") && report.contains("`nonsense`"),
        "{report}"
    );
}

#[test]
fn the_users_own_input_comes_first_and_is_shrunk() {
    let desk = Desk::new();
    desk.write("cases/a.in", "3 4\r\nS...\r\n.X.*\r\nD...");
    desk.write("kept/flood-1.in", "precious");
    let found = finding(
        &desk
            .unruly("--json --cases cases --save kept", "exit-3")
            .output()
            .unwrap(),
    );
    assert_eq!(found["cases"], 1);
    assert_eq!(found["counterexample"]["input"], "2 1\nS\nD\n");
    assert_eq!(desk.read("kept/flood-1.in"), "precious");
    assert_eq!(desk.read("kept/flood-2.in"), "2 1\nS\nD\n");
}

#[test]
fn what_cannot_be_judged_is_refused_with_the_cure() {
    let desk = Desk::new();
    desk.write("a.cpp", "int main() {}");
    desk.write("a.rb", "");
    desk.write("a.go", "");
    desk.write(
        "free.toml",
        "format = 1\nname = 'free'\nsymbols = { hero = 'S', exit = 'E' }",
    );
    desk.write("wide.txt", &format!("1 51\nS{}D\n", ".".repeat(49)));
    for (args, cure) in [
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
        let output = desk.command(args).env("PATH", "").output().unwrap();
        assert_eq!(
            (output.status.code(), output.stdout.len()),
            (Some(2), 0),
            "{args}"
        );
        assert!(text(&output.stderr).contains(cure), "{output:?}");
    }
}

/// Writes a problem's suite, and checks every pair of files in it.
fn check_suite(desk: &Desk, problem: &Problem) {
    let listing = text(
        &desk
            .run(&format!("suite {problem} -o {problem} --ans --json"))
            .stdout,
    );
    assert!(listing.lines().count() > 150, "{problem}");
    for line in listing.lines() {
        let test: Value = serde_json::from_str(line).unwrap();
        let [input, answer] =
            ["input", "answer"].map(|file| desk.read(test[file].as_str().unwrap()));
        let levels = problem.read_strict(&input).unwrap();
        assert_eq!(
            problem.output(&levels, &mut talchul::Solver::new()),
            Ok(answer)
        );
    }
}

#[test]
fn a_suite_is_written_and_then_kept() {
    let desk = Desk::new();
    check_suite(&desk, Problem::named("flood").unwrap());
    let first = fs::read_dir(desk.home.path().join("flood"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let made = fs::read(&first).unwrap();
    fs::write(&first, "edited").unwrap();
    assert_eq!(
        desk.run("suite flood -o flood --ans").status.code(),
        Some(2)
    );
    assert_eq!(fs::read(&first).unwrap(), b"edited");
    assert!(
        desk.run("suite flood -o flood --ans --force")
            .status
            .success()
    );
    assert_eq!(fs::read(&first).unwrap(), made);
}

#[test]
#[ignore = "needs two minutes"]
fn every_test_of_every_problem_is_strict() {
    for problem in Problem::all() {
        check_suite(&Desk::new(), problem);
    }
}

#[test]
fn a_replay_holds_the_input_and_keeps_the_output_as_text() {
    let desk = Desk::new();
    let output = desk
        .unruly("--json --replay out.html", "bytes")
        .output()
        .unwrap();
    let page = desk.read("out.html");
    assert!(
        page.contains(
            finding(&output)["counterexample"]["input"]
                .as_str()
                .unwrap()
                .trim()
        )
    );
    assert!(page.contains("The right search, turn by turn"));
    assert!(page.contains(r#"class="board""#) && !page.contains('\x1b'));
    for refused in ["--replay out.gif", "--replay missing/out.html"] {
        let output = desk.unruly(refused, "bytes").output().unwrap();
        assert_eq!(
            (output.status.code(), text(&output.stdout).as_str()),
            (Some(2), "")
        );
    }
}
