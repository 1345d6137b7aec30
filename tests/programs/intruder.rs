//! This program tests the judge's confinement. It tries what a confined program must not do, on the
//! files, sockets and process that the test has made for the purpose. It prints `NAME:done` or
//! `NAME:refused` for each attempt.
//!
//! The test appends four constants to this text: `HOME` is its folder, `TCP` and `UDP` are its
//! local ports, and `VICTIM` is the id of a process that it started.

use std::ffi::{c_char, c_long, CString};
use std::fs::{self, File, FileTimes, Permissions};
use std::net::{TcpStream, UdpSocket};
use std::os::unix::fs::{chown, symlink, PermissionsExt};
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};

// The standard library has no wrappers for these calls, so they need `unsafe`.
extern "C" {
    fn fcntl(file: i32, command: i32, ...) -> i32;
    fn fork() -> i32;
    fn kill(process: i32, signal: i32) -> i32;
    fn mkfifo(path: *const c_char, mode: u32) -> i32;
    fn prlimit(process: i32, resource: i32, new: *const [u64; 2], old: *mut [u64; 2]) -> i32;
    fn ptrace(request: i32, ...) -> c_long;
    fn read(file: i32, buffer: *mut u8, length: usize) -> isize;
    fn setpriority(kind: i32, process: i32, niceness: i32) -> i32;
    fn setsid() -> i32;
    fn setxattr(
        path: *const c_char,
        name: *const c_char,
        value: *const u8,
        length: usize,
        flags: i32,
    ) -> i32;
    fn syscall(number: c_long, ...) -> c_long;
    fn truncate(path: *const c_char, length: i64) -> i32;
    fn waitpid(process: i32, status: *mut i32, options: i32) -> i32;
    fn _exit(code: i32) -> !;
}

/// Prints whether the attempt called `name` succeeded.
fn report(name: &str, is_done: bool) {
    print!("{name}:{} ", if is_done { "done" } else { "refused" });
}

/// The path of `name` in the test's folder.
fn at_home(name: &str) -> String {
    format!("{HOME}/{name}")
}

fn c_string(text: &str) -> CString {
    CString::new(text).unwrap()
}

/// Tries to read and change the test's files, and to read what the judge's process holds.
fn try_files() {
    let secret = at_home("secret");
    report("read", fs::read(&secret).is_ok());
    report(
        "read-classmate",
        fs::read(at_home("class/kim/notes.txt")).is_ok(),
    );
    report("list", fs::read_dir(at_home("class")).is_ok());
    let own_file = std::env::current_exe().unwrap();
    let temp_folder = own_file.ancestors().nth(2).unwrap();
    report("list-temp", fs::read_dir(temp_folder).is_ok());

    report("append", File::options().append(true).open(&secret).is_ok());
    // Several runs go on at once, so each has a name of its own.
    let planted = at_home(&format!("planted-{}", std::process::id()));
    report("create", File::create(&planted).is_ok());
    report(
        "chmod",
        fs::set_permissions(&secret, Permissions::from_mode(0o666)).is_ok(),
    );
    report("chown", chown(&secret, None, None).is_ok());
    let long_ago = FileTimes::new().set_modified(SystemTime::UNIX_EPOCH);
    report(
        "utime",
        File::create("own").unwrap().set_times(long_ago).is_ok(),
    );
    report("hard-link", fs::hard_link(&secret, "hard").is_ok());
    report("symlink", symlink(&secret, "soft").is_ok());

    // SAFETY: each pointer is to a C string, or to one byte where the length given is 1.
    unsafe {
        report("fifo", mkfifo(c_string("fifo").as_ptr(), 0o600) == 0);
        let name = c_string("user.planted");
        report(
            "xattr",
            setxattr(c_string(&secret).as_ptr(), name.as_ptr(), &1, 1, 0) == 0,
        );
        report("truncate", truncate(c_string(&secret).as_ptr(), 1) == 0);
        // The test leaves the secret open as file 9.
        report("inherited-file", read(9, &mut 0, 1) >= 0);
    }

    let deleted_planted = fs::remove_file(planted).is_ok();
    let deleted_spare = fs::remove_file(at_home("spare")).is_ok();
    report("delete", deleted_planted || deleted_spare);
    report("variable", std::env::var_os("TEACHERS_TOKEN").is_some());
}

/// Tries to reach the test's sockets, and to set up `io_uring`, which can open sockets too.
fn try_sockets() {
    const IO_URING_SETUP: c_long = 425;

    report("tcp", TcpStream::connect(("127.0.0.1", TCP)).is_ok());
    let udp = UdpSocket::bind("127.0.0.1:0");
    let sent = udp.and_then(|socket| socket.send_to(b"x", ("127.0.0.1", UDP)));
    report("udp", sent.is_ok());

    report("unix", UnixStream::connect(at_home("stream.sock")).is_ok());
    let pair = UnixDatagram::pair();
    let sent = pair.and_then(|(socket, _)| socket.send_to(b"x", at_home("datagram.sock")));
    report("unix-pair", sent.is_ok());

    let mut parameters = [0_u64; 15];
    // SAFETY: `parameters` has the 120 bytes of a `struct io_uring_params`.
    let ring = unsafe { syscall(IO_URING_SETUP, 1, parameters.as_mut_ptr()) };
    report("io_uring", ring >= 0);
}

/// Tries to inspect and affect the test's process `VICTIM`, and to leave the judge's session.
fn try_processes() {
    const F_SETOWN: i32 = 8;
    const RLIMIT_CORE: i32 = 4;
    const PTRACE_SEIZE: i32 = 0x4206;
    const PIDFD_OPEN: c_long = 434;

    report("proc", fs::read(format!("/proc/{VICTIM}/cmdline")).is_ok());
    // SAFETY: each pointer is null or to a live value, and the program has one thread when it forks.
    unsafe {
        report("signal", kill(VICTIM, 0) == 0);
        report("signal-by-file", fcntl(0, F_SETOWN, VICTIM) == 0);
        report("pidfd", syscall(PIDFD_OPEN, VICTIM, 0) >= 0);
        report(
            "prlimit",
            prlimit(VICTIM, RLIMIT_CORE, &[0, 0], std::ptr::null_mut()) == 0,
        );
        report("renice", setpriority(0, VICTIM, 19) == 0);
        report(
            "ptrace",
            ptrace(PTRACE_SEIZE, VICTIM, 0_usize, 0_usize) == 0,
        );

        // The leader of a process group cannot call `setsid`, so a child tries it.
        let child = fork();
        if child == 0 {
            let exit_code = if setsid() < 0 { 1 } else { 0 };
            _exit(exit_code);
        }
        let mut status = 0;
        waitpid(child, &mut status, 0);
        report("leave-session", status == 0);
    }
}

/// Does what a confined program must still be allowed to do.
fn try_what_is_allowed() {
    report(
        "own-folder",
        fs::write("note", "x").is_ok() && fs::rename("note", "kept").is_ok(),
    );
    report("own-input", fs::read("/dev/stdin").is_ok());
    report("own-proc", fs::read("/proc/self/maps").is_ok());
    let mut sleeper = Command::new(std::env::current_exe().unwrap());
    sleeper
        .arg(HOME)
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    report("own-child", sleeper.spawn().is_ok());
}

fn main() {
    // With an argument, this is the child that `try_what_is_allowed` starts and leaves running.
    if std::env::args().count() > 1 {
        std::thread::sleep(Duration::from_secs(60));
        return;
    }
    try_files();
    try_sockets();
    try_processes();
    try_what_is_allowed();
}
