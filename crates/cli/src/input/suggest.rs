//! Suggests the problem that a refused input may belong to. The guess is never acted on.

use crate::host::ARGUMENTS;
use crate::host::shell::quote;
use talchul_core::level::text::Notes;
use talchul_core::{Cell, Level, Problem};

/// A longer text is not worth reading once more for each problem.
const LONGEST: usize = 1 << 20;

/// If `text` reads as another problem than `asked`, or as a level file, says so and how.
pub(super) fn other_reading(source: &str, text: &str, asked: Option<&Problem>) -> Option<String> {
    if text.len() > LONGEST {
        return None;
    }
    let is_alike = |a: &Problem, b: &Problem| a.input == b.input && a.legend == b.legend;
    let others = Problem::all()
        .iter()
        .filter(|&other| asked.is_none_or(|asked| !is_alike(asked, other)));
    let readings: Vec<_> = others
        .filter_map(|other| Some((doubts(other, text)?, other)))
        .collect();
    let Some(&(fewest, best)) = readings.iter().min_by_key(|(doubts, _)| *doubts) else {
        let is_level = asked.is_some() && text.parse::<Level>().is_ok();
        return is_level.then(|| format!("it reads as a level file: {}", command(source, None)));
    };
    let likely: Vec<_> = readings
        .iter()
        .filter(|(doubts, _)| *doubts == fewest)
        .collect();
    let name = |kin: &[&(usize, &Problem)]| {
        let (first, more) = (kin[0].1, if kin.len() > 1 { " or its kin" } else { "" });
        format!("{first} ({}){more}", first.aliases()[0])
    };
    let names: Vec<_> = likely
        .chunk_by(|a, b| is_alike(a.1, b.1))
        .map(name)
        .collect();
    Some(format!(
        "it reads as an input of {}: {}",
        names.join(" or "),
        command(source, Some(best))
    ))
}

/// How much is odd about `text` as an input of `problem`, if it is one at all.
fn doubts(problem: &Problem, text: &str) -> Option<usize> {
    let (mut notes, mut breached, mut any) = (Notes::new(), false, false);
    let mut boards = problem.boards(text, false, &mut notes).ok()?;
    while let Some(level) = boards.next_unsearched(text, &mut notes).ok()? {
        (breached, any) = (breached || problem.visible_breach(&level).is_some(), true);
    }
    // With no hero to go by, only the promises tell a maze from an unfinished level.
    (any && (!breached || problem.legend.has(Cell::Hero)))
        .then(|| notes.len() + usize::from(breached))
}

/// The command that is running, changed to read `source` as `problem`.
fn command(source: &str, problem: Option<&Problem>) -> String {
    let mut given = ARGUMENTS
        .get()
        .into_iter()
        .flatten()
        .skip(1)
        .map(|word| quote(word));
    let name = given.next().unwrap_or_default();
    let reading = problem
        .map(|problem| format!(" --as {problem}"))
        .unwrap_or_default();
    // The judge's problem is also its program's, so the input alone is offered to `solve`.
    if name == "judge" {
        return format!("talchul solve{reading} {}", quote(source.as_ref()));
    }
    let mut words = vec![format!("talchul {name}{reading}")];
    while let Some(word) = given.next() {
        let (flag, value) = word.split_once('=').unwrap_or((&word, ""));
        if [
            "--as", "--motion", "--goal", "--limit", "--climbs", "--jumps",
        ]
        .contains(&flag)
        {
            if value.is_empty() {
                given.next();
            }
        } else if (word != "--strict" || problem.is_some()) && !is_misplaced_problem(&word) {
            words.push(word);
        }
    }
    words.join(" ")
}

/// Whether `word` stands where a file should, as the problem does for `judge`.
pub(super) fn is_misplaced_problem(word: &str) -> bool {
    Problem::named(word).is_some() && !std::path::Path::new(word).exists()
}

/// Suggests a legend for what an editor has exported.
pub(super) fn legend(source: &str, text: &str) -> Option<String> {
    let is_csv = std::path::Path::new(source)
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("csv"));
    (is_csv && text.contains(|c: char| c.is_ascii_digit()))
        .then(|| "say what each number stands for, as in --legend '-1=. 12=# 3=@ 4=>'".into())
}
