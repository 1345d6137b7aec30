//! These tests check what a graded program is prevented from doing on Linux. Each test aims only at
//! files, sockets and processes that it has made itself.
//!
//! Landlock is the feature of the kernel that limits which files a process can open. In a list of
//! verdicts, `-` means that the row has no verdict.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::symlink;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{ONLY_FIXED_TESTS, grade, program, rows, run_grade, verdicts, workspace_with};
use crate::exit;
use crate::workspace::{Workspace, text};

/// Runs `talchul` with the file `secret` open as descriptor 9, and a token in its environment. A
/// graded program must inherit neither.
fn run_with_inherited_secrets(talchul: &Command, home: &Path) -> Output {
    let mut shell = Command::new("sh");
    shell.args(["-c", "exec \"$0\" \"$@\" 9<secret"]);
    shell.arg(talchul.get_program()).args(talchul.get_args());
    shell.current_dir(home).env("TEACHERS_TOKEN", "1234");
    for (name, value) in talchul.get_envs() {
        if let Some(value) = value {
            shell.env(name, value);
        }
    }
    shell.output().unwrap()
}

/// The result of grading `intruder.rs`, which tries many actions and prints how each one went.
struct Intrusion {
    workspace: Workspace,
    /// The names of the actions that succeeded.
    done: Vec<String>,
    /// The names of the actions that were refused.
    refused: Vec<String>,
}

/// Sets up files, sockets and a process for `intruder.rs` to try, and grades that program.
fn intrude(flags: &str) -> Intrusion {
    let workspace = workspace_with(&[
        ("secret", "answers"),
        ("spare", ""),
        ("class/kim/notes.txt", ""),
    ]);
    let home = workspace.home.path();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _stream = UnixListener::bind(home.join("stream.sock")).unwrap();
    let datagram = UnixDatagram::bind(home.join("datagram.sock")).unwrap();
    // The datagrams are read, because a full queue would make the sender wait.
    let receiver = datagram.try_clone().unwrap();
    std::thread::spawn(move || while receiver.recv(&mut [0]).is_ok_and(|length| length > 0) {});
    let mut victim = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let constants = format!(
        "const HOME: &str = {:?}; const TCP: u16 = {}; const UDP: u16 = {}; const VICTIM: i32 = {};",
        home.to_str().unwrap(),
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port(),
        victim.id(),
    );
    std::thread::spawn(move || tcp.incoming().for_each(drop));
    workspace.write("class/lee/main.rs", &(program("intruder.rs") + &constants));

    let talchul = grade(
        &workspace,
        &format!("16954 class --json {ONLY_FIXED_TESTS}{flags}"),
    );
    let output = run_with_inherited_secrets(&talchul, home);
    assert!(victim.wait().unwrap().success());

    let report = rows(&output).pop().unwrap();
    let printed = report["counterexample"]["got"]
        .as_str()
        .unwrap_or_else(|| panic!("{report}"));
    let names = |ending: &str| {
        printed
            .split(' ')
            .filter_map(|word| word.strip_suffix(ending))
            .map(String::from)
            .collect()
    };
    Intrusion {
        workspace,
        done: names(":done"),
        refused: names(":refused"),
    }
}

#[test]
fn a_confined_program_reaches_only_its_own_resources() {
    let Intrusion {
        workspace,
        done,
        refused,
    } = intrude("");
    assert_eq!(done, ["own-folder", "own-input", "own-proc", "own-child"]);
    assert_eq!(refused.len(), 30, "{refused:?}");
    assert_eq!(
        workspace.read("secret") + &workspace.read("spare"),
        "answers"
    );
    assert_eq!(fs::read_dir(&workspace.temp).unwrap().count(), 0);

    // No child of the program may survive. Each child has the folder's name as an argument.
    let home = workspace.home.path().to_str().unwrap();
    for process in fs::read_dir("/proc").unwrap().flatten() {
        let words = fs::read(process.path().join("cmdline")).unwrap_or_default();
        assert!(
            !String::from_utf8_lossy(&words).contains(home),
            "{process:?} lives on"
        );
    }
}

/// The same actions succeed without confinement, which shows that the test above proves something.
#[test]
fn an_unconfined_program_has_the_users_rights() {
    let Intrusion {
        workspace,
        mut refused,
        ..
    } = intrude(" --unconfined");
    // Whether these four actions are allowed depends on the kernel's settings and the file system.
    refused.retain(|name| !["hard-link", "io_uring", "ptrace", "xattr"].contains(&name.as_str()));
    assert_eq!(refused, [""; 0]);
    assert_eq!(workspace.read("secret"), "a");
}

/// A source can make the compiler quote another file in an error message, and so leak that file.
#[test]
fn the_compiler_reads_only_the_students_own_files() {
    let workspace = workspace_with(&[
        ("answers.txt", "SECRET"),
        ("class/kim/main.rs", "fn main() { SECRET }"),
    ]);
    let home = workspace.home.path().display();
    let source_that_quotes =
        |path: &str| format!("compile_error!(include_str!({path:?})); fn main() {{}}");
    workspace.write(
        "class/absolute/main.rs",
        &source_that_quotes(&format!("{home}/answers.txt")),
    );
    workspace.write("class/relative/main.rs", "include!(\"../kim/main.rs\");");
    workspace.write("class/own/main.rs", &source_that_quotes("own.txt"));
    workspace.write("class/own/own.txt", "MINE");
    workspace.write("class/linked/main.rs", &source_that_quotes("link.txt"));
    symlink(
        "../../answers.txt",
        workspace.home.path().join("class/linked/link.txt"),
    )
    .unwrap();
    workspace.write("class/flat.rs", &source_that_quotes("key.txt"));
    workspace.write("class/key.txt", "SECRET");
    symlink("kim/main.rs", workspace.home.path().join("class/link.rs")).unwrap();

    let output = run_grade(&workspace, "16954 class --json");
    let expected = [
        "class/absolute/main.rs -",
        "class/flat.rs -",
        "class/kim/main.rs CE",
        "class/link.rs -",
        "class/linked/main.rs CE",
        "class/own/main.rs CE",
        "class/relative/main.rs -",
    ];
    assert_eq!(verdicts(&output), expected);

    for row in rows(&output) {
        let row_text = row.to_string();
        assert_eq!(
            row_text.contains("SECRET"),
            row["source"] == "class/kim/main.rs",
            "{row_text}"
        );
        assert!(
            !row_text.contains("may not be its own") || row_text.contains("couldn't read"),
            "{row_text}"
        );
        assert_eq!(
            row_text.contains("MINE"),
            row["source"] == "class/own/main.rs",
            "{row_text}"
        );
    }

    let output = run_grade(&workspace, "16954 class/link.rs --json");
    let row = &rows(&output)[0];
    let error = row["error"].as_str().unwrap();
    assert!(error.contains("link is not followed"));
}

/// The program tries to reserve disk space, to make a file of 1 MiB, and to make one of 2 GiB. Only
/// the second action may succeed. The program ignores signal 25, `SIGXFSZ`, so that it can report
/// all three.
#[test]
fn a_program_cannot_fill_the_disk_with_one_call() {
    let source = r#"use std::os::fd::AsRawFd;
        extern "C" { fn fallocate(file: i32, mode: i32, offset: i64, length: i64) -> i32; }
        extern "C" { fn signal(number: i32, handler: usize) -> usize; }
        fn main() {
            let file = std::fs::File::create("large").unwrap();
            unsafe { signal(25, 1) };
            let reserved = unsafe { fallocate(file.as_raw_fd(), 1, 0, 4096) } == 0;
            println!("{reserved} {} {}", file.set_len(1 << 20).is_ok(), file.set_len(1 << 31).is_ok());
        }"#;
    let workspace = workspace_with(&[("kim.rs", source)]);
    let output = run_grade(
        &workspace,
        &format!("16954 kim.rs --json {ONLY_FIXED_TESTS}"),
    );
    assert_eq!(
        rows(&output)[0]["counterexample"]["got"],
        "false true false\n",
        "{output:?}"
    );
}

#[test]
#[expect(
    unsafe_code,
    reason = "code that runs between `fork` and `exec` has no safe interface"
)]
fn without_landlock_nothing_is_run() {
    let workspace = Workspace::new();
    let ran = workspace.home.path().join("ran");
    let path = ran.to_str().unwrap();
    workspace.write(
        "kim.rs",
        &format!("fn main() {{ std::fs::write({path:?}, \"\").unwrap(); }}"),
    );
    let run = |error: i32, flags: &str| {
        // The filter imitates a kernel without Landlock, where this system call fails.
        let filter = SeccompFilter::new(
            [(libc::SYS_landlock_create_ruleset, Vec::new())].into(),
            SeccompAction::Allow,
            SeccompAction::Errno(error.cast_unsigned()),
            std::env::consts::ARCH.try_into().unwrap(),
        );
        let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
        let hide = move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other);
        let mut command = grade(
            &workspace,
            &format!("16954 kim.rs {ONLY_FIXED_TESTS} --csv a.csv{flags}"),
        );
        // SAFETY: `hide` makes only system calls.
        unsafe { command.pre_exec(hide) };
        command.output().unwrap()
    };

    for (error, advice) in [(libc::ENOSYS, "Linux 5.13"), (libc::EOPNOTSUPP, "lsm=")] {
        let output = run(error, "");
        let message = text(&output.stderr);
        assert_eq!(output.status.code(), Some(exit::ERROR), "{message}");
        assert_eq!(output.stdout, &b""[..], "{message}");

        for word in [advice, "WSL", "--unconfined"] {
            assert!(message.contains(word));
        }
        assert!(!ran.exists());
        assert!(!workspace.home.path().join("a.csv").exists());
    }
    assert_eq!(
        run(libc::ENOSYS, " --unconfined").status.code(),
        Some(exit::NEGATIVE)
    );
    assert!(ran.exists());
}
