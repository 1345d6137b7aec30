//! What else a text that was refused might be. It is only ever said, never acted on.

use crate::level::text::Notes;
use crate::{Level, Problem};

/// A longer text is not worth reading a dozen times more.
const LONGEST: usize = 1 << 20;

/// If `text` reads as another problem than `asked`, or as a level file, says so and how.
pub(super) fn other_reading(text: &str, asked: Option<&Problem>) -> Option<String> {
    if text.len() > LONGEST {
        return None;
    }
    let is_alike = |a: &Problem, b: &Problem| a.layout == b.layout && a.spelling == b.spelling;
    let others =
        Problem::all().iter().filter(|&other| asked.is_none_or(|asked| !is_alike(asked, other)));
    let readings: Vec<_> = others.filter_map(|other| Some((doubts(other, text)?, other))).collect();
    let Some(&(fewest, best)) = readings.iter().min_by_key(|(doubts, _)| *doubts) else {
        let is_level = asked.is_some() && text.parse::<Level>().is_ok();
        return is_level.then(|| format!("it reads as a level file: {}", command(None)));
    };
    let likely = readings.iter().filter(|(doubts, _)| *doubts == fewest);
    let names: Vec<_> = likely.map(|(_, problem)| problem.name()).collect();
    Some(format!("it reads as an input of {}: {}", names.join(" or "), command(Some(best))))
}

/// How much is odd about `text` as an input of `problem`, if it is one at all.
fn doubts(problem: &Problem, text: &str) -> Option<usize> {
    let (mut notes, mut breached, mut any) = (Notes::new(), false, false);
    let mut boards = problem.boards(text, false, &mut notes).ok()?;
    while let Some(level) = boards.next(text, &mut notes).ok()? {
        (breached, any) = (breached || problem.breach(&level).is_some(), true);
    }
    // With nothing but `.` and `#` to go by, only the size tells a maze from an unfinished level.
    (any && !(breached && problem.implies_corners())).then(|| notes.len() + usize::from(breached))
}

/// The command that is running, changed to read its input as `problem`.
fn command(problem: Option<&Problem>) -> String {
    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = vec!["talchul".to_owned()];
    words.extend(given.next());

    words.extend(problem.map(|problem| format!("--as {problem}")));
    while let Some(word) = given.next() {
        let (flag, value) = word.split_once('=').map_or((&*word, false), |(flag, _)| (flag, true));
        if ["--as", "--motion", "--goal", "--limit"].contains(&flag) {
            given.by_ref().take(usize::from(!value)).for_each(drop);
        } else if word != "--strict" || problem.is_some() {
            words.push(quoted(word));
        }
    }
    words.join(" ")
}

fn quoted(word: String) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:=,".contains(c) || cfg!(windows) && c == '\\';
    if word.chars().all(is_plain) && !word.is_empty() {
        word
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
