//! These tests check the files that `grade` writes: the CSV table and the replay pages. These files
//! must replace nothing without `--force`, and must not be lost.

use super::{ONLY_FIXED_TESTS, grade_without_tools, rows, run_grade, workspace_with};
use crate::exit;
use crate::workspace::{Workspace, text};

/// A program that gives a wrong answer.
pub(super) const WRONG_PROGRAM: &str = "fn main() { println!(\"7\"); }";

/// Asserts that `grade` refuses `args` with a message that contains `words`.
#[track_caller]
fn assert_refused(workspace: &Workspace, args: &str, words: &str) {
    let output = run_grade(workspace, args);
    let message = text(&output.stderr);
    assert_eq!(output.status.code(), Some(exit::ERROR), "{message}");
    assert_eq!(output.stdout, &b""[..], "{message}");
    assert!(message.contains(words), "{message}");
}

/// In `grade 3055 --csv hw/*`, the name of the table is missing, so the first student's file would
/// be treated as the table.
#[test]
fn a_forgotten_output_name_overwrites_no_file_and_drops_no_row() {
    let names = [
        "hw/ahn.py",
        "hw/bae.zip",
        "hw/cho.txt",
        "hw/han/main.py",
        "hw/kim.py",
        "hw/lee.py",
    ];
    let workspace = workspace_with(&names.map(|name| (name, "print(1)")));
    for first in ["hw/ahn.py", "hw/bae.zip", "hw/cho.txt", "hw/han"] {
        for force in ["", " --force"] {
            let args = format!("3055 --csv {first} hw/kim.py hw/lee.py{force}");
            assert_refused(&workspace, &args, "--csv needs a name");
        }
    }

    for first in ["hw/ahn.py", "hw/han"] {
        assert_refused(
            &workspace,
            &format!("3055 --replay {first} hw/kim.py"),
            "--replay needs a folder",
        );
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("hw/kim.py", workspace.home.path().join("link.csv")).unwrap();
        assert_refused(
            &workspace,
            "3055 hw --csv link.csv --force",
            "never replaced",
        );
    }
    assert!(names.iter().all(|name| workspace.read(name) == "print(1)"));
}

/// A student's folder must not be treated as the folder for replay pages. A folder that holds only
/// earlier output is accepted.
#[test]
fn a_folder_for_pages_holds_nothing_else() {
    let workspace = workspace_with(&[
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
            &workspace,
            &format!("3055 --replay {first} hw/kim"),
            "--replay needs a folder",
        );
    }

    let args = "3055 hw --json --replay hw/out --csv hw/out/a.csv --force";
    assert_eq!(rows(&run_grade(&workspace, args)).len(), 4);
}

#[test]
fn a_page_says_whose_it_is_and_a_command_repeats_the_row() {
    let workspace = workspace_with(&[
        ("hw/kim/main.rs", WRONG_PROGRAM),
        ("hw/lee/main.rs", "mod bfs;\nfn main() { bfs::main() }"),
        ("hw/lee/bfs.rs", &format!("pub {WRONG_PROGRAM}")),
    ]);
    let args = format!("16954 hw/kim hw/lee --json {ONLY_FIXED_TESTS} --replay pages");
    let output = run_grade(&workspace, &args);
    for name in ["kim", "lee"] {
        let page = workspace.read(&format!("pages/{name}-main.rs.html"));
        assert!(page.contains("<html"));
    }

    // The second program has two files. Its command must name the whole class, since otherwise
    // nothing shows that its folder belongs to one student.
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
    let workspace = workspace_with(&[
        ("hw/kim.rs", WRONG_PROGRAM),
        ("hw/a.csv", "marks"),
        ("hw/pages/kim.rs.html", "notes"),
    ]);
    assert_refused(
        &workspace,
        "16954 hw --csv hw/a.csv",
        "a.csv exists; give --force",
    );
    assert_refused(
        &workspace,
        "16954 hw --replay hw/pages",
        "kim.rs.html exists; give --force",
    );
    assert_eq!(
        workspace.read("hw/a.csv") + &workspace.read("hw/pages/kim.rs.html"),
        "marksnotes"
    );

    let args = format!("16954 hw {ONLY_FIXED_TESTS} --csv hw/a.csv --replay hw/pages --force");
    assert_eq!(
        run_grade(&workspace, &args).status.code(),
        Some(exit::NEGATIVE)
    );
    assert_eq!(workspace.read("hw/a.csv").lines().count(), 2);
    assert!(workspace.read("hw/pages/kim.rs.html").contains("<html"));

    // When the program has been corrected, its old page is removed.
    workspace.write("hw/kim.rs", &super::program("maze.rs"));
    assert_eq!(run_grade(&workspace, &args).status.code(), Some(0));
    assert!(!workspace.home.path().join("hw/pages/kim.rs.html").exists());
}

#[test]
fn a_closed_pipe_loses_neither_the_table_nor_the_exit_code() {
    let workspace = workspace_with(&[("hw/kim.rs", WRONG_PROGRAM), ("hw/lee.rs", WRONG_PROGRAM)]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = grade_without_tools(&workspace, "16954 hw --csv a.csv")
        .stdout(writer)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(exit::ERROR));
    assert!(workspace.read("a.csv").contains("lee.rs"));
}

#[test]
fn show_and_judge_also_replace_a_file_only_by_force() {
    let workspace = workspace_with(&[("level.txt", "@.>"), ("kim.rs", WRONG_PROGRAM)]);
    let judge = format!("judge 16954 kim.rs {ONLY_FIXED_TESTS} --replay mine.html");
    for args in ["show level.txt -o mine.html", &judge] {
        workspace.write("mine.html", "mine");
        let output = workspace.run(args);
        assert_eq!(output.status.code(), Some(exit::ERROR));
        assert!(
            text(&output.stderr).contains("mine.html exists; give --force"),
            "{output:?}"
        );
        assert_eq!(workspace.read("mine.html"), "mine");
        workspace.run(&format!("{args} --force"));
        assert!(workspace.read("mine.html").contains("<html"));
    }
}
