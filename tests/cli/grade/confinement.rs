//! What a graded program cannot do. Each test aims only at what it has made itself.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::symlink;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{QUICK, desk_with, grade, program, rows, verdicts};
use crate::judge::{Desk, text};

/// Runs `intruder.rs`, and gives the names of what it did and of what it was refused.
fn intrude(flags: &str) -> (Desk, Vec<String>, Vec<String>) {
    let desk = desk_with(&[
        ("secret", "answers"),
        ("spare", ""),
        ("class/kim/notes.txt", ""),
    ]);
    let home = desk.home.path();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _stream = UnixListener::bind(home.join("stream.sock")).unwrap();
    let datagram = UnixDatagram::bind(home.join("datagram.sock")).unwrap();
    // A full queue would make the sender wait.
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
    desk.write("class/lee/main.rs", &(program("intruder.rs") + &constants));

    // The shell leaves the secret open as file 9.
    let talchul = grade(&desk, &format!("16954 class --json {QUICK}{flags}"));
    let mut shell = Command::new("sh");
    shell
        .args(["-c", "exec \"$0\" \"$@\" 9<secret"])
        .arg(talchul.get_program());
    shell
        .args(talchul.get_args())
        .current_dir(home)
        .env("TEACHERS_TOKEN", "1234");
    shell.envs(
        talchul
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    let output = shell.output().unwrap();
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
    (desk, names(":done"), names(":refused"))
}

#[test]
fn a_program_reaches_nothing_but_its_own() {
    let (desk, done, refused) = intrude("");
    assert_eq!(done, ["own-folder", "own-input", "own-proc", "own-child"]);
    assert_eq!(refused.len(), 30, "{refused:?}");
    assert_eq!(desk.read("secret") + &desk.read("spare"), "answers");
    assert_eq!(fs::read_dir(&desk.temp).unwrap().count(), 0);

    // Its children have the folder's name as their argument.
    let home = desk.home.path().to_str().unwrap();
    for process in fs::read_dir("/proc").unwrap().flatten() {
        let words = fs::read(process.path().join("cmdline")).unwrap_or_default();
        assert!(
            !String::from_utf8_lossy(&words).contains(home),
            "{process:?} lives on"
        );
    }
}

/// This shows that the attempts of the test above are real.
#[test]
fn unconfined_it_has_the_users_rights() {
    let (desk, _, mut refused) = intrude(" --unconfined");
    // Whether these are allowed depends on the kernel's settings and the file system.
    refused.retain(|name| !["hard-link", "io_uring", "ptrace", "xattr"].contains(&name.as_str()));
    assert_eq!(refused, [""; 0]);
    assert_eq!(desk.read("secret"), "a");
}

#[test]
fn the_compiler_reads_only_the_students_own_files() {
    let desk = desk_with(&[
        ("answers.txt", "SECRET"),
        ("class/kim/main.rs", "fn main() { SECRET }"),
    ]);
    let home = desk.home.path().display();
    let shows = |path: &str| format!("compile_error!(include_str!({path:?})); fn main() {{}}");
    desk.write(
        "class/absolute/main.rs",
        &shows(&format!("{home}/answers.txt")),
    );
    desk.write("class/relative/main.rs", "include!(\"../kim/main.rs\");");
    desk.write("class/own/main.rs", &shows("own.txt"));
    desk.write("class/own/own.txt", "MINE");
    desk.write("class/linked/main.rs", &shows("link.txt"));
    symlink(
        "../../answers.txt",
        desk.home.path().join("class/linked/link.txt"),
    )
    .unwrap();
    desk.write("class/flat.rs", &shows("key.txt"));
    desk.write("class/key.txt", "SECRET");
    symlink("kim/main.rs", desk.home.path().join("class/link.rs")).unwrap();

    let output = grade(&desk, "16954 class --json").output().unwrap();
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
        let said = row.to_string();
        assert_eq!(
            said.contains("SECRET"),
            row["source"] == "class/kim/main.rs",
            "{said}"
        );
        assert!(
            !said.contains("may not be its own") || said.contains("couldn't read"),
            "{said}"
        );
        assert_eq!(
            said.contains("MINE"),
            row["source"] == "class/own/main.rs",
            "{said}"
        );
    }
    let output = grade(&desk, "16954 class/link.rs --json").output().unwrap();
    assert!(
        rows(&output)[0]["error"]
            .as_str()
            .unwrap()
            .contains("link is not followed")
    );
}

#[test]
fn a_program_cannot_take_the_disk_at_once() {
    let source = r#"use std::os::fd::AsRawFd;
        extern "C" { fn fallocate(file: i32, mode: i32, offset: i64, length: i64) -> i32; }
        extern "C" { fn signal(number: i32, handler: usize) -> usize; }
        fn main() {
            let file = std::fs::File::create("large").unwrap();
            unsafe { signal(25, 1) };
            let reserved = unsafe { fallocate(file.as_raw_fd(), 1, 0, 4096) } == 0;
            println!("{reserved} {} {}", file.set_len(1 << 20).is_ok(), file.set_len(1 << 31).is_ok());
        }"#;
    let desk = desk_with(&[("kim.rs", source)]);
    let output = grade(&desk, &format!("16954 kim.rs --json {QUICK}"))
        .output()
        .unwrap();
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
    let desk = Desk::new();
    let ran = desk.home.path().join("ran");
    let path = ran.to_str().unwrap();
    desk.write(
        "kim.rs",
        &format!("fn main() {{ std::fs::write({path:?}, \"\").unwrap(); }}"),
    );
    let run = |error: i32, flags: &str| {
        // This is how a kernel without Landlock answers.
        let filter = SeccompFilter::new(
            [(libc::SYS_landlock_create_ruleset, Vec::new())].into(),
            SeccompAction::Allow,
            SeccompAction::Errno(error.cast_unsigned()),
            std::env::consts::ARCH.try_into().unwrap(),
        );
        let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
        let hide = move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other);
        let mut command = grade(&desk, &format!("16954 kim.rs {QUICK} --csv a.csv{flags}"));
        // SAFETY: `hide` makes only system calls.
        unsafe { command.pre_exec(hide) };
        command.output().unwrap()
    };
    for (error, advice) in [(libc::ENOSYS, "Linux 5.13"), (libc::EOPNOTSUPP, "lsm=")] {
        let output = run(error, "");
        let message = text(&output.stderr);
        assert_eq!(
            (output.status.code(), &*output.stdout),
            (Some(2), &b""[..]),
            "{message}"
        );
        assert!(
            [advice, "WSL", "--unconfined"]
                .iter()
                .all(|word| message.contains(word))
        );
        assert!(!ran.exists() && !desk.home.path().join("a.csv").exists());
    }
    assert_eq!(run(libc::ENOSYS, " --unconfined").status.code(), Some(1));
    assert!(ran.exists());
}
