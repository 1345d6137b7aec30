//! These tests check that no command destroys a user's file, and that a command which the program
//! prints can be pasted into a shell.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;

use crate::{Run, command, exit};

/// Runs the program in `folder`, with a small level on its standard input.
fn run_on_level(folder: &Path, args: &str) -> Run {
    let child = command(args).current_dir(folder).spawn().unwrap();
    Run::of(child, b"@.>")
}

#[test]
fn an_input_is_never_replaced_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("x.html");
    fs::write(&path, "S.D").unwrap();
    symlink("x.html", folder.path().join("link.html")).unwrap();
    for args in [
        "show --as flood x.html -o x.html",
        "show --as flood link.html -o ./x.html",
        "show --as flood x.html -o link.html",
        "judge flood --input x.html --replay link.html -- true",
    ] {
        run_on_level(folder.path(), args).assert_refused(&["it is this command's input"]);
    }

    // The input is also recognised when it comes through standard input.
    let mut redirected = command("show --as flood -o x.html");
    redirected
        .current_dir(&folder)
        .stdin(fs::File::open(&path).unwrap());
    assert_eq!(
        redirected.output().unwrap().status.code(),
        Some(exit::ERROR)
    );
    assert_eq!(fs::read_to_string(path).unwrap(), "S.D");
}

#[test]
fn a_read_only_file_is_kept_even_with_the_force_flag() {
    let folder = tempfile::tempdir().unwrap();
    // Each row has a file, and a command that would write it.
    for (name, args) in [
        ("x.svg", "show -o x.svg"),
        ("x.html", "judge flood --replay x.html -- true"),
        ("level-001.toml", "generate -o . --force"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, "mine").unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o444)).unwrap();
        run_on_level(folder.path(), args).assert_refused(&[name, "read-only"]);
        assert_eq!(fs::read_to_string(path).unwrap(), "mine");
    }
}

#[test]
fn a_dangling_link_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    for (link, target) in [
        ("a.svg", "sub/b.svg"),
        ("sub/b.svg", "c.svg"),
        ("loop.svg", "loop.svg"),
        ("d.svg", "no/e"),
    ] {
        symlink(target, path(link)).unwrap();
    }
    assert_eq!(run_on_level(folder.path(), "show -o a.svg").code, 0);
    assert!(path("a.svg").is_symlink());
    assert!(path("sub/b.svg").is_symlink());

    let picture = fs::read_to_string(path("sub/c.svg")).unwrap();
    assert!(picture.contains("<svg"));

    run_on_level(folder.path(), "show -o loop.svg").assert_refused(&["circle"]);
    run_on_level(folder.path(), "show -o d.svg").assert_refused(&["there is no folder"]);
}

/// The printed command must quote any argument exactly, and without raw control characters.
#[test]
fn the_command_to_repeat_a_run_passes_the_same_words() {
    let script = "echo 'a b'\n\techo \"$0\" # \u{1b}[2J \r 탈출\n";
    let judged = command("judge flood --lang en -- sh -c")
        .arg(script)
        .output()
        .unwrap();
    let report = String::from_utf8(judged.stdout).unwrap();
    let (_, repeat) = report.split_once("To repeat this run\n").unwrap();
    assert!(!repeat.contains(['\u{1b}', '\r', '\t']), "{repeat}");

    // A shell function named `talchul` prints the last argument that the command passes to it.
    let last_word = format!("talchul() {{ for word; do :; done; printf %s \"$word\"; }}; {repeat}");
    let echoed = std::process::Command::new("sh")
        .args(["-c", &last_word])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8(echoed.stdout).unwrap(), script);
}
