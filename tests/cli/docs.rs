//! These tests run the `console` examples in the manual.
//!
//! Each line that begins with `$ ` is run by `sh`, and must print the lines below it. The examples
//! of a page share a scratch folder with copies of `levels/` and `examples/`. In the expected
//! output, `...` matches any text within a line, or, alone on a line, for any number of lines.
//! `$ cat FILE` first creates the file from the lines shown, if the file does not exist.

#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use tempfile::TempDir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// One command of the manual.
struct Example<'a> {
    command: &'a str,
    /// The output that the manual shows for the command.
    shown: Vec<&'a str>,
    /// Whether the command needs a compiler or an interpreter. Such a block has more words after
    /// `console`.
    needs_tools: bool,
}

/// Which examples to run.
#[derive(Clone, Copy)]
enum Selection {
    /// The examples that need only talchul.
    WithoutTools,
    /// Every example of each page that needs other tools, since an example may use files that an
    /// earlier one made.
    PagesWithTools,
}

/// A copy of the project, and the way to check the examples in its pages.
struct Manual<'a> {
    root: &'a Path,
    selection: Selection,
    /// Decides whether an example passes, given the lines that it printed.
    accepts: fn(&Example<'_>, &[&str]) -> bool,
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

/// Collects the examples in the `console` blocks of a page.
fn examples(page: &str) -> Vec<Example<'_>> {
    let mut examples: Vec<Example<'_>> = Vec::new();
    let mut lines = page.lines();
    while let Some(opening) = lines.find(|line| line.starts_with("```")) {
        let kind = opening.trim_start_matches('`');
        let fence = &opening[..opening.len() - kind.len()];
        let block: Vec<&str> = lines.by_ref().take_while(|&line| line != fence).collect();
        if !kind.starts_with("console") {
            continue;
        }

        for line in block {
            if let Some(command) = line.strip_prefix("$ ") {
                examples.push(Example {
                    command,
                    shown: Vec::new(),
                    needs_tools: kind != "console",
                });
            } else {
                let example = examples.last_mut().expect("a block begins with `$ `");
                example.shown.push(line);
            }
        }
    }
    examples
}

/// Returns whether `line` fits `pattern`, in which `...` matches any text.
fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((prefix, rest_of_pattern)) = pattern.split_once("...") else {
        return pattern == line;
    };
    let Some(rest_of_line) = line.strip_prefix(prefix) else {
        return false;
    };
    let mut suffixes = (0..=rest_of_line.len()).filter_map(|skip| rest_of_line.get(skip..));
    suffixes.any(|suffix| line_matches(rest_of_pattern, suffix))
}

/// Returns whether the `printed` lines fit the `shown` ones, where a line `...` matches any lines.
fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        ([pattern, shown @ ..], [line, printed @ ..]) => {
            line_matches(pattern.trim_end(), line.trim_end()) && matches(shown, printed)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

fn is_as_shown(example: &Example<'_>, printed: &[&str]) -> bool {
    matches(&example.shown, printed)
}

/// Checks an example of the last release. Output that scripts read (JSON and exit codes) must be
/// the same as it was. Output for people may change, but an error may neither appear nor disappear.
fn still_works(example: &Example<'_>, printed: &[&str]) -> bool {
    let is_read_by_scripts = ["--json", "$?"]
        .iter()
        .any(|sign| example.command.contains(sign));
    if is_read_by_scripts {
        return is_as_shown(example, printed);
    }

    let has_error = |lines: &[&str]| {
        lines
            .iter()
            .any(|line| line.starts_with("error") || line.contains("panicked"))
    };
    has_error(printed) == has_error(&example.shown)
}

/// Reads the examples of a page that are to be run.
fn selected_examples(page: &str, selection: Selection) -> Vec<Example<'_>> {
    let mut examples = examples(page);
    match selection {
        Selection::WithoutTools => examples.retain(|example| !example.needs_tools),
        Selection::PagesWithTools => {
            if !examples.iter().any(|example| example.needs_tools) {
                examples.clear();
            }
        }
    }
    examples
}

/// Makes a scratch folder with copies of the project's `levels` and `examples`.
fn scratch_folder(root: &Path) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    for folder in ["levels", "examples"] {
        fs::create_dir(home.path().join(folder)).unwrap();
        for file in files_in(&root.join(folder)).filter(|file| file.is_file()) {
            let copy = home.path().join(file.strip_prefix(root).unwrap());
            fs::copy(&file, copy).unwrap();
        }
    }
    home
}

/// Creates the file that an example `cat FILE` shows, unless that file exists.
fn create_shown_file(example: &Example<'_>, home: &Path) {
    let Some(name) = example.command.strip_prefix("cat ") else {
        return;
    };
    let is_one_file = !name.contains([' ', '*']);
    let file = home.join(name);
    if is_one_file && !file.exists() {
        fs::write(file, example.shown.join("\n") + "\n").unwrap();
    }
}

/// Runs a command with its errors merged into its output, and with `$?` set to `previous_code`.
fn run_in_shell(command: &str, previous_code: i32, home: &Path) -> Output {
    let programs = Path::new(env!("CARGO_BIN_EXE_talchul")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let script = format!("exec 2>&1; (exit {previous_code}); {command}");
    Command::new("sh")
        .args(["-c", &script])
        .current_dir(home)
        .env("PATH", path)
        .envs([("LC_ALL", "C.UTF-8"), ("LANGUAGE", "en"), ("NO_COLOR", "1")])
        .env(crate::SUITE_CACHE_VARIABLE, crate::SUITE_CACHE_FOLDER)
        .stdin(Stdio::null())
        .output()
        .unwrap()
}

/// Runs the examples of one page in order, and describes each one that fails.
fn failures_of(examples: &[Example<'_>], page: &Path, manual: &Manual<'_>) -> Vec<String> {
    let home = scratch_folder(manual.root);
    let mut failures = Vec::new();
    let mut previous_code = 0;
    for example in examples {
        create_shown_file(example, home.path());
        let output = run_in_shell(example.command, previous_code, home.path());
        previous_code = output.status.code().unwrap();

        let printed = String::from_utf8_lossy(&output.stdout);
        let lines: Vec<&str> = printed.lines().collect();
        if !(manual.accepts)(example, &lines) {
            failures.push(format!(
                "{}: $ {}\n{printed}",
                page.display(),
                example.command
            ));
        }
    }
    failures
}

/// Lists the Markdown files at the top of the project, in `docs` and in the folders below `docs`.
fn pages_of(root: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = files_in(root).collect();

    let mut folders = vec![root.join("docs")];
    while let Some(folder) = folders.pop() {
        for path in files_in(&folder) {
            if path.is_dir() {
                folders.push(path);
            } else {
                files.push(path);
            }
        }
    }

    files.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    files
}

/// Asserts that every selected example passes, and returns the number of examples.
fn run_manual(manual: &Manual<'_>) -> usize {
    let mut failures = Vec::new();
    let mut count = 0;
    for page in pages_of(manual.root) {
        let text = fs::read_to_string(&page).unwrap();
        let examples = selected_examples(&text, manual.selection);
        failures.extend(failures_of(&examples, &page, manual));
        count += examples.len();
    }

    assert!(
        failures.is_empty(),
        "these print something else:\n\n{}",
        failures.join("\n")
    );
    count
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    let manual = Manual {
        root: Path::new(ROOT),
        selection: Selection::WithoutTools,
        accepts: is_as_shown,
    };
    assert!(run_manual(&manual) > 0);
}

#[test]
#[ignore = "needs the compilers and interpreters that the examples judge with"]
fn so_do_the_examples_that_need_other_tools() {
    let manual = Manual {
        root: Path::new(ROOT),
        selection: Selection::PagesWithTools,
        accepts: is_as_shown,
    };
    assert!(run_manual(&manual) > 0);
}

#[test]
#[ignore = "needs a copy of the last release, which scripts/released.sh makes"]
fn the_released_examples_still_work() {
    let root = PathBuf::from(env::var_os("TALCHUL_RELEASE").expect("run scripts/released.sh"));
    for selection in [Selection::WithoutTools, Selection::PagesWithTools] {
        let manual = Manual {
            root: &root,
            selection,
            accepts: still_works,
        };
        assert!(run_manual(&manual) > 0);
    }
}

#[test]
fn dots_stand_for_any_text_and_nothing_else_does() {
    assert!(matches(
        &["6 moves: ...", "...", "end"],
        &["6 moves: L L", "", "a", "end"]
    ));
    assert!(!matches(&["6 moves: ..."], &["7 moves: L L"]));
    assert!(!matches(&["a"], &["a", "b"]));
    assert!(!matches(&["...", "b"], &["a"]));
}
