//! Runs the `console` examples in the manual.
//!
//! Each `$ ` line goes to `sh`, in a scratch folder for its page that holds `levels/` and `examples/`,
//! and must print the lines below it. `...` stands for any text within a line, or alone on a line
//! for any lines. `$ cat FILE` creates the file from the lines shown, if there is none.

#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

struct Example<'a> {
    command: &'a str,
    shown: Vec<&'a str>,
    needs_tools: bool,
}

/// A copy of the project, and how to check the examples in its pages.
struct Manual<'a> {
    root: &'a Path,
    /// Whether to run the pages that need other tools, or else the examples that need none.
    with_tools: bool,
    /// Whether an example may print these lines.
    accepts: fn(&Example<'_>, &[&str]) -> bool,
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let (mut examples, mut lines) = (Vec::<Example<'_>>::new(), page.lines());
    while let Some(opening) = lines.find(|line| line.starts_with("```")) {
        let kind = opening.trim_start_matches('`');
        let fence = &opening[..opening.len() - kind.len()];
        for line in lines.by_ref().take_while(|&line| line != fence) {
            match line.strip_prefix("$ ") {
                _ if !kind.starts_with("console") => {}
                Some(command) => {
                    examples.push(Example {
                        command,
                        shown: Vec::new(),
                        needs_tools: kind != "console",
                    });
                }
                None => examples
                    .last_mut()
                    .expect("a block begins with `$ `")
                    .shown
                    .push(line),
            }
        }
    }
    examples
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else {
        return pattern == line;
    };
    line.strip_prefix(start).is_some_and(|line| {
        (0..=line.len())
            .filter_map(|skip| line.get(skip..))
            .any(|line| line_matches(rest, line))
    })
}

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

/// What a script reads must stay as it was. Words for people may change, but not into an error.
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

/// The examples of one page that went wrong, and how many were run.
fn run_page(path: &Path, manual: &Manual<'_>) -> (Vec<String>, usize) {
    let &Manual {
        root,
        with_tools,
        accepts,
    } = manual;
    let page = fs::read_to_string(path).unwrap();
    let mut examples = examples(&page);
    if with_tools && !examples.iter().any(|example| example.needs_tools) {
        examples.clear();
    }
    examples.retain(|example| with_tools || !example.needs_tools);

    let home = tempfile::tempdir().unwrap();
    for folder in ["levels", "examples"] {
        fs::create_dir(home.path().join(folder)).unwrap();
        for file in files_in(&root.join(folder)).filter(|file| file.is_file()) {
            fs::copy(&file, home.path().join(file.strip_prefix(root).unwrap())).unwrap();
        }
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_talchul")).parent().unwrap();
    let (mut failures, mut code) = (Vec::new(), 0);
    for example in &examples {
        let Example { command, shown, .. } = example;
        let file = command
            .strip_prefix("cat ")
            .filter(|name| !name.contains([' ', '*']));
        if let Some(file) = file
            .map(|name| home.path().join(name))
            .filter(|file| !file.exists())
        {
            fs::write(file, shown.join("\n") + "\n").unwrap();
        }
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; (exit {code}); {command}")])
            .current_dir(&home)
            .env(
                "PATH",
                format!("{}:{}", programs.display(), env::var("PATH").unwrap()),
            )
            .envs([("LC_ALL", "C.UTF-8"), ("LANGUAGE", "en"), ("NO_COLOR", "1")])
            .envs([crate::SUITE_CACHE])
            .stdin(Stdio::null())
            .output()
            .unwrap();
        code = output.status.code().unwrap();
        let printed = String::from_utf8_lossy(&output.stdout);
        if !accepts(example, &printed.lines().collect::<Vec<_>>()) {
            failures.push(format!("{}: $ {command}\n{printed}", path.display()));
        }
    }
    (failures, examples.len())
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

fn run_manual(manual: &Manual<'_>) -> usize {
    let pages = pages_of(manual.root).into_iter();
    let (failures, counts): (Vec<_>, Vec<_>) = pages.map(|page| run_page(&page, manual)).unzip();
    let failures = failures.concat();
    assert!(
        failures.is_empty(),
        "these print something else:\n\n{}",
        failures.join("\n")
    );
    counts.iter().sum()
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    let manual = Manual {
        root: Path::new(ROOT),
        with_tools: false,
        accepts: is_as_shown,
    };
    assert!(run_manual(&manual) > 0);
}

#[test]
#[ignore = "needs the compilers and interpreters that the examples judge with"]
fn so_do_the_examples_that_need_other_tools() {
    let manual = Manual {
        root: Path::new(ROOT),
        with_tools: true,
        accepts: is_as_shown,
    };
    assert!(run_manual(&manual) > 0);
}

#[test]
#[ignore = "needs a copy of the last release, which scripts/released.sh makes"]
fn the_released_examples_still_work() {
    let root = PathBuf::from(env::var_os("TALCHUL_RELEASE").expect("run scripts/released.sh"));
    for with_tools in [false, true] {
        assert!(
            run_manual(&Manual {
                root: &root,
                with_tools,
                accepts: still_works
            }) > 0
        );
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
