//! The table and the pages replace nothing unasked, and are not lost.

use super::{QUICK, desk_with, grade, grade_without_tools, rows};
use crate::judge::{Desk, text};

const WRONG: &str = "fn main() { println!(\"7\"); }";

#[track_caller]
fn assert_refused(desk: &Desk, args: &str, words: &str) {
    let output = grade(desk, args).output().unwrap();
    let message = text(&output.stderr);
    assert_eq!(
        (output.status.code(), &*output.stdout),
        (Some(2), &b""[..]),
        "{message}"
    );
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_forgotten_name_costs_no_student_a_file_or_a_row() {
    let names = [
        "hw/ahn.py",
        "hw/bae.zip",
        "hw/cho.txt",
        "hw/han/main.py",
        "hw/kim.py",
        "hw/lee.py",
    ];
    let desk = desk_with(&names.map(|name| (name, "print(1)")));
    for first in ["hw/ahn.py", "hw/bae.zip", "hw/cho.txt", "hw/han"] {
        for force in ["", " --force"] {
            let args = format!("3055 --csv {first} hw/kim.py hw/lee.py{force}");
            assert_refused(&desk, &args, "--csv needs a name");
        }
    }
    for first in ["hw/ahn.py", "hw/han"] {
        assert_refused(
            &desk,
            &format!("3055 --replay {first} hw/kim.py"),
            "--replay needs a folder",
        );
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("hw/kim.py", desk.home.path().join("link.csv")).unwrap();
        assert_refused(&desk, "3055 hw --csv link.csv --force", "never replaced");
    }
    assert!(names.iter().all(|name| desk.read(name) == "print(1)"));
}

#[test]
fn a_folder_for_pages_holds_nothing_else() {
    let desk = desk_with(&[
        ("hw/ahn/hw.hwp", ""),
        ("hw/bae/hw.html", ""),
        ("hw/cho/week 1/", ""),
        ("hw/kim/hw.zip", ""),
        ("hw/out/kim.py-2.html", ""),
        ("hw/out/.DS_Store", ""),
        ("hw/out/a.csv", ""),
    ]);
    for first in ["hw/ahn", "hw/bae", "hw/cho"] {
        assert_refused(
            &desk,
            &format!("3055 --replay {first} hw/kim"),
            "--replay needs a folder",
        );
    }
    let args = "3055 hw --json --replay hw/out --csv hw/out/a.csv --force";
    assert_eq!(rows(&grade(&desk, args).output().unwrap()).len(), 4);
}

#[test]
fn a_page_says_whose_it_is_and_a_command_repeats_the_row() {
    let desk = desk_with(&[
        ("hw/kim/main.rs", WRONG),
        ("hw/lee/main.rs", "mod bfs;\nfn main() { bfs::main() }"),
        ("hw/lee/bfs.rs", &format!("pub {WRONG}")),
    ]);
    let args = format!("16954 hw/kim hw/lee --json {QUICK} --replay pages");
    let output = grade(&desk, &args).output().unwrap();
    for name in ["kim", "lee"] {
        assert!(
            desk.read(&format!("pages/{name}-main.rs.html"))
                .contains("<html")
        );
    }
    // Without the class, nothing shows that the second one's folder is one student's.
    for (row, names_the_class) in rows(&output).iter().zip([false, true]) {
        let command = row["command"].as_str().unwrap();
        assert!(command.starts_with("talchul grade "), "{command}");
        assert_eq!(
            command.contains("hw/kim hw/lee"),
            names_the_class,
            "{command}"
        );
    }
}

#[test]
fn a_table_and_pages_are_replaced_only_by_force() {
    let desk = desk_with(&[
        ("hw/kim.rs", WRONG),
        ("hw/a.csv", "marks"),
        ("hw/pages/kim.rs.html", "notes"),
    ]);
    assert_refused(
        &desk,
        "16954 hw --csv hw/a.csv",
        "a.csv exists; give --force",
    );
    assert_refused(
        &desk,
        "16954 hw --replay hw/pages",
        "kim.rs.html exists; give --force",
    );
    assert_eq!(
        desk.read("hw/a.csv") + &desk.read("hw/pages/kim.rs.html"),
        "marksnotes"
    );

    let args = format!("16954 hw {QUICK} --csv hw/a.csv --replay hw/pages --force");
    assert_eq!(grade(&desk, &args).output().unwrap().status.code(), Some(1));
    assert_eq!(desk.read("hw/a.csv").lines().count(), 2);
    assert!(desk.read("hw/pages/kim.rs.html").contains("<html"));

    desk.write("hw/kim.rs", &super::program("maze.rs"));
    assert_eq!(grade(&desk, &args).output().unwrap().status.code(), Some(0));
    assert!(!desk.home.path().join("hw/pages/kim.rs.html").exists());
}

#[test]
fn a_closed_pipe_loses_neither_the_table_nor_the_exit_code() {
    let desk = desk_with(&[("hw/kim.rs", WRONG), ("hw/lee.rs", WRONG)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = grade_without_tools(&desk, "16954 hw --csv a.csv")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(desk.read("a.csv").contains("lee.rs"));
}

#[cfg(unix)]
mod halfway {
    use std::fs::{self, Permissions};
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::PermissionsExt;
    use std::path::PathBuf;
    use std::process::{Child, Command, Stdio};

    use super::*;

    /// Starts to grade a class, and returns after its first row. The compiler of the second
    /// waits until the file that is returned exists.
    fn start(desk: &Desk, flags: &str) -> (Child, PathBuf) {
        let go_on = desk.home.path().join("go-on");
        let script = format!(
            "#!/bin/sh\nuntil [ -e {} ]; do /bin/sleep 0.05; done\nexit 1\n",
            go_on.display()
        );
        desk.write("tools/rustc", &script);
        let tools = desk.home.path().join("tools");
        fs::set_permissions(tools.join("rustc"), Permissions::from_mode(0o755)).unwrap();
        desk.write("hw/kim.zip", "");
        desk.write("hw/lee.rs", WRONG);

        let mut command = grade_without_tools(desk, &format!("16954 hw --json --csv a.csv{flags}"));
        command
            .env("PATH", tools)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut first_row = String::new();
        BufReader::new(child.stdout.as_mut().unwrap())
            .read_line(&mut first_row)
            .unwrap();
        assert!(first_row.contains("kim.zip"), "{first_row}");
        (child, go_on)
    }

    #[test]
    fn a_table_that_cannot_be_written_goes_beside_it() {
        let desk = Desk::new();
        let (child, go_on) = start(&desk, "");
        desk.write("a.csv", "made meanwhile");
        fs::write(go_on, "").unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(
            text(&output.stderr).contains("the table is in a-2.csv"),
            "{output:?}"
        );
        assert_eq!(desk.read("a.csv"), "made meanwhile");
        assert!(desk.read("a-2.csv").contains("lee.rs"));
    }

    #[test]
    fn ctrl_c_keeps_the_rows_so_far_and_an_older_table() {
        let desk = desk_with(&[("a.csv", "last week")]);
        let (child, _) = start(&desk, " --force");
        let signal = Command::new("sh")
            .args(["-c", &format!("kill -TERM {}", child.id())])
            .status();
        assert!(signal.unwrap().success());
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
        assert_eq!(desk.read("a.csv"), "last week");
        let table = desk.read("a-2.csv");
        assert!(
            table.contains("Unpack") && table.contains("lee.rs,,,,,Not judged"),
            "{table}"
        );
        assert_eq!(fs::read_dir(&desk.temp).unwrap().count(), 0);
    }
}

#[test]
fn other_commands_keep_to_the_same_rule() {
    let desk = desk_with(&[("level.txt", "@.>"), ("kim.rs", WRONG)]);
    let judge = format!("judge 16954 kim.rs {QUICK} --replay mine.html");
    for args in ["show level.txt -o mine.html", &judge] {
        desk.write("mine.html", "mine");
        let output = desk.run(args);
        assert_eq!(output.status.code(), Some(2));
        assert!(
            text(&output.stderr).contains("mine.html exists; give --force"),
            "{output:?}"
        );
        assert_eq!(desk.read("mine.html"), "mine");
        desk.run(&format!("{args} --force"));
        assert!(desk.read("mine.html").contains("<html"));
    }
}
