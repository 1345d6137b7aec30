//! These tests disturb `grade` halfway through a class. The rows that it has finished must be
//! saved.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Child, Stdio};

use super::outputs::WRONG_PROGRAM;
use super::{grade_without_tools, workspace_with};
use crate::exit;
use crate::workspace::{Workspace, text};

/// Starts to grade a class of two students, and returns after the first row. The second student's
/// compiler is a script that waits until the returned file exists.
fn start_grading(workspace: &Workspace, flags: &str) -> (Child, PathBuf) {
    let resume_file = workspace.home.path().join("go-on");
    let script = format!(
        "#!/bin/sh\nuntil [ -e {} ]; do /bin/sleep 0.05; done\nexit 1\n",
        resume_file.display()
    );
    workspace.write("tools/rustc", &script);
    let tools = workspace.home.path().join("tools");
    fs::set_permissions(tools.join("rustc"), Permissions::from_mode(0o755)).unwrap();
    workspace.write("hw/kim.zip", "");
    workspace.write("hw/lee.rs", WRONG_PROGRAM);

    let mut command =
        grade_without_tools(workspace, &format!("16954 hw --json --csv a.csv{flags}"));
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
    (child, resume_file)
}

#[test]
fn a_table_whose_name_is_taken_is_saved_under_another_name() {
    let workspace = Workspace::new();
    let (child, resume_file) = start_grading(&workspace, "");
    workspace.write("a.csv", "made meanwhile");
    fs::write(resume_file, "").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(exit::ERROR));
    assert!(
        text(&output.stderr).contains("the table is in a-2.csv"),
        "{output:?}"
    );
    assert_eq!(workspace.read("a.csv"), "made meanwhile");
    assert!(workspace.read("a-2.csv").contains("lee.rs"));
}

#[test]
fn ctrl_c_keeps_the_rows_so_far_and_an_older_table() {
    let workspace = workspace_with(&[("a.csv", "last week")]);
    let (child, _) = start_grading(&workspace, " --force");
    crate::send_signal("TERM", child.id());

    assert_eq!(
        child.wait_with_output().unwrap().status.code(),
        Some(exit::INTERRUPTED)
    );
    assert_eq!(workspace.read("a.csv"), "last week");

    let table = workspace.read("a-2.csv");
    assert!(table.contains("Unpack"), "{table}");
    assert!(table.contains("lee.rs,,,,,Not judged"), "{table}");
    assert_eq!(fs::read_dir(&workspace.temp).unwrap().count(), 0);
}
