//! A program that misbehaves in the way that its first argument names.

use std::io::{self, Write, stderr, stdout};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, hint, process, thread};

/// Starts this program again, and notes the child's id in the file named by the second argument.
fn child(mode: &str, in_own_session: bool) -> process::Child {
    let mut command = Command::new(env::current_exe().unwrap());
    #[cfg(unix)]
    if in_own_session {
        unsafe extern "C" {
            fn setsid() -> i32;
        }
        let leave = || if unsafe { setsid() } < 0 { Err(io::Error::last_os_error()) } else { Ok(()) };
        unsafe { std::os::unix::process::CommandExt::pre_exec(&mut command, leave) };
    }
    let child = command.arg(mode).spawn().unwrap();
    let log = fs::File::options().create(true).append(true).open(env::args().nth(2).unwrap());
    log.unwrap().write_all(format!("{}\n", child.id()).as_bytes()).unwrap();
    child
}

fn main() {
    match env::args().nth(1).unwrap().as_str() {
        "spin" => loop {
            hint::black_box(0);
        },
        "sleep" => thread::sleep(Duration::from_secs(60)),
        "starve" => {
            // A tenth of a core, as on a busy machine, on the one input that has a wall.
            let has_wall = io::read_to_string(io::stdin()).unwrap() == "1 3\nSXD\n";
            for _ in 0..if has_wall { 25 } else { 0 } {
                let start = std::time::Instant::now();
                while start.elapsed() < Duration::from_millis(10) {}
                thread::sleep(Duration::from_millis(90));
            }
            println!("KAKTUS");
        }
        "eat" => {
            let meals: Vec<_> = (0..256).map(|_| hint::black_box(vec![1_u8; 1 << 20])).collect();
            println!("{}", meals.len());
        }
        "flood-stdout" => while stdout().write_all(&[b'x'; 4096]).is_ok() {},
        "flood-stderr" => while stderr().write_all(&[b'x'; 4096]).is_ok() {},
        "much-stderr" => {
            stderr().write_all(&vec![b'x'; 20 << 20]).unwrap();
            println!("0");
        }
        "bytes" => {
            let bytes = b"\x1b[2J\x1b]0;title\x07\xc2\x9b31m\xff\xfe\0\x7f\r\x08";
            stdout().write_all(bytes).unwrap();
            stderr().write_all(bytes).unwrap();
        }
        "litter" => fs::write("litter.txt", "").unwrap(),
        "abort" => process::abort(),
        "exit-3" => process::exit(3),
        "leave-children" => drop([child("sleep", false), child("sleep", true)]),
        "wait-for-spinner" => drop(child("spin", false).wait()),
        "wait-for-eater" => drop(child("eat", false).wait()),
        mode => panic!("no mode {mode}"),
    }
}
