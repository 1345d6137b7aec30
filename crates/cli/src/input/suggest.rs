//! Suggests another way to read an input that was rejected.
//!
//! A user often forgets `--as`, or names the wrong problem. So the text is tried as an input of
//! every built-in problem, and the hint names the problems that fit best, with a corrected command.
//! This is only a guess, so the program never acts on it.

use std::path::Path;

use talchul_core::level::text::Notes;
use talchul_core::level::{Cell, Level};
use talchul_core::problem::{AnyProblem, Problem};

use crate::host::ARGUMENTS;
use crate::host::shell::quote;

/// A text that is longer than this is not worth reading once more for each problem.
const MAX_TEXT_BYTES: usize = 1 << 20;

/// The flags that a corrected command must not keep. Each of them takes a value.
const REPLACED_FLAGS: [&str; 6] = [
    "--as", "--motion", "--goal", "--limit", "--climbs", "--jumps",
];

/// Returns a hint if the `text` of the file `source` can be read as a level file, or as an input
/// of another problem than the one that was `asked` for.
pub(super) fn other_reading(source: &str, text: &str, asked: Option<&Problem>) -> Option<String> {
    if text.len() > MAX_TEXT_BYTES {
        return None;
    }

    let candidates = best_fitting_problems(text, asked);
    if let Some(&best) = candidates.first() {
        let groups = candidates.chunk_by(|a, b| have_same_format(a, b));
        let names: Vec<_> = groups.map(group_name).collect();
        let names = names.join(" or ");
        let command = corrected_command(source, Some(best));
        return Some(format!("it reads as an input of {names}: {command}"));
    }

    if asked.is_some() && text.parse::<Level>().is_ok() {
        let command = corrected_command(source, None);
        return Some(format!("it reads as a level file: {command}"));
    }
    None
}

/// Returns the problems that can read `text` with the fewest oddities (see [`count_oddities`]).
/// Problems with the same input format as `asked` are left out.
fn best_fitting_problems(text: &str, asked: Option<&Problem>) -> Vec<&'static Problem> {
    let mut best = Vec::new();
    let mut fewest_oddities = usize::MAX;
    for problem in Problem::all() {
        if asked.is_some_and(|asked| have_same_format(asked, problem)) {
            continue;
        }
        let Some(oddities) = count_oddities(problem, text) else {
            continue;
        };

        if oddities < fewest_oddities {
            fewest_oddities = oddities;
            best.clear();
        }
        if oddities == fewest_oddities {
            best.push(problem);
        }
    }
    best
}

fn have_same_format(a: &Problem, b: &Problem) -> bool {
    a.input == b.input && a.legend == b.legend
}

/// Returns one name for a group of problems with the same input format, based on the first problem.
fn group_name(group: &[&Problem]) -> String {
    let first = group[0];
    let others = if group.len() > 1 { " or its kin" } else { "" };
    format!("{first} ({}){others}", first.aliases()[0])
}

/// Counts what is odd about `text` as an input of `problem`, or returns `None` if it is no such
/// input. Each note from the parser counts as one oddity. Breaking any guarantees of the problem's
/// statement counts as one more.
fn count_oddities(problem: &Problem, text: &str) -> Option<usize> {
    let is_strict = false;
    let mut notes = Notes::new();
    let mut boards = problem.boards(text, is_strict, &mut notes).ok()?;

    let mut has_board = false;
    let mut breaks_guarantee = false;
    while let Some(level) = boards.next_without_search(text, &mut notes).ok()? {
        has_board = true;
        breaks_guarantee = breaks_guarantee || problem.visible_breach(&level).is_some();
    }

    if !has_board {
        None
    } else if !breaks_guarantee {
        Some(notes.len())
    } else if problem.legend.has(Cell::Hero) {
        Some(notes.len() + 1)
    } else {
        // If a problem's maps show no hero, only its guarantees distinguish such a map from an
        // unfinished level.
        None
    }
}

/// Returns the command that is running, changed to read the file `source` as an input of `problem`,
/// or as a level file if `problem` is `None`.
fn corrected_command(source: &str, problem: Option<&Problem>) -> String {
    let arguments = ARGUMENTS.get().map(Vec::as_slice).unwrap_or_default();
    let mut given = arguments.iter().skip(1).map(|word| quote(word));
    let subcommand = given.next().unwrap_or_default();
    let as_flag = match problem {
        Some(problem) => format!(" --as {problem}"),
        None => String::new(),
    };

    // For `judge`, another problem would not suit the user's program. So suggest only to solve.
    if subcommand == "judge" {
        return format!("talchul solve{as_flag} {}", quote(source.as_ref()));
    }

    let mut words = vec![format!("talchul {subcommand}{as_flag}")];
    while let Some(word) = given.next() {
        let (flag, attached_value) = word.split_once('=').unwrap_or((&word, ""));
        if REPLACED_FLAGS.contains(&flag) {
            if attached_value.is_empty() {
                // The value is the next word.
                given.next();
            }
            continue;
        }

        let is_strict_without_problem = word == "--strict" && problem.is_none();
        if !is_strict_without_problem && !is_misplaced_problem(&word) {
            words.push(word);
        }
    }
    words.join(" ")
}

/// Returns whether `word` names a problem and no file. A user who knows `talchul judge 13460` may
/// write `talchul solve 13460`, where `--as` is needed.
pub(super) fn is_misplaced_problem(word: &str) -> bool {
    AnyProblem::named(word).is_some() && !Path::new(word).exists()
}

/// Suggests `--legend` for a CSV file with numbers, which is what map editors export.
pub(super) fn legend_flag(source: &str, text: &str) -> Option<String> {
    let extension = Path::new(source).extension()?;
    if extension.eq_ignore_ascii_case("csv") && text.contains(|c: char| c.is_ascii_digit()) {
        Some("say what each number stands for, as in --legend '-1=. 12=# 3=@ 4=>'".into())
    } else {
        None
    }
}
