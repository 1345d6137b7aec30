//! What `problems` reports: the list, and each problem's statement.

use serde_json::json;

use super::style::BOLD;
use super::text::wrapped;
use crate::level::{Cell, Goal, Motion};
use crate::problem::{Answer, Layout, Problem};

const WIDTH: usize = 80;
const INDENT: usize = 9;
const DISCLAIMER: &str =
    "Bare numbers are Baekjoon's, but for 128A (Codeforces), 11624 (UVa) and 864
(LeetCode); slikar, fire2 and fire3 are Kattis's. talchul is unaffiliated with
any judge.";

/// A table of all the problems.
#[must_use]
pub fn list() -> String {
    let row = |name: &str, aliases: &str, about: &str| format!("{name:18}{aliases:18}{about}\n");
    let rows = Problem::all().iter().map(|p| row(p.name(), &p.aliases().join(", "), p.summary));
    let (head, rows) = (row("name", "aliases", "what it asks"), rows.collect::<String>());
    format!(
        "{BOLD}{}{BOLD:#}\n{rows}\n{DISCLAIMER}\n`talchul problems NAME` states one.\n",
        head.trim_end()
    )
}

#[must_use]
pub fn json_line(problem: &Problem) -> String {
    let settings = problem.settings();
    let object = json!({
        "name": problem.name(),
        "aliases": problem.aliases(),
        "summary": problem.summary,
        "motion": settings.motion.name(),
        "goal": settings.goal.name(),
        "limit": settings.limit,
        "seconds": problem.limits.map(|limits| limits.seconds),
        "megabytes": problem.limits.map(|limits| limits.megabytes),
        "example": { "input": problem.example, "output": example_output(problem) },
    });
    format!("{object}\n")
}

/// A problem's rules, formats and limits, with an example.
#[must_use]
pub fn statement(problem: &Problem) -> String {
    let limits = problem.limits.map_or_else(
        || "None: it can be solved, but not judged.".into(),
        |limits| format!("{} s and {} MB, for C++.", limits.seconds, limits.megabytes),
    );
    let sections = [
        ("Rules", rules(problem)),
        ("Input", input(problem)),
        ("Symbols", problem.legend.to_string()),
        ("Output", output(problem)),
        ("Limits", limits),
    ];
    let sections = sections.map(|(name, text)| {
        let text = wrapped(&text, WIDTH - INDENT).join(&format!("\n{:INDENT$}", ""));
        format!("{BOLD}{name:INDENT$}{BOLD:#}{text}\n")
    });
    format!(
        "{BOLD}{problem}{BOLD:#} ({}): {}\n\n{}\n{BOLD}Example input{BOLD:#}\n{}\n{BOLD}Example output{BOLD:#}\n{}",
        problem.aliases().join(", "),
        problem.summary,
        sections.concat(),
        problem.example,
        example_output(problem),
    )
}

fn example_output(problem: &Problem) -> String {
    let levels = problem.read(problem.example).expect("the examples are tested");
    levels.iter().map(|level| problem.answer(crate::solve(level).route())).collect()
}

/// The sentences that hold, joined.
fn sentences(all: &[(bool, &str)]) -> String {
    all.iter().filter(|(holds, _)| *holds).map(|(_, text)| *text).collect::<Vec<_>>().join(" ")
}

fn rules(problem: &Problem) -> String {
    let (settings, has) = (problem.settings(), |cell| problem.legend.symbol(cell).is_some());
    let limit = settings.limit.map(|limit| format!("At most {limit} moves are allowed."));
    let goal = match settings.goal {
        Goal::Exit => "The hero wins on reaching an exit.",
        Goal::Edge => "The hero wins by stepping off the map.",
        Goal::Keys => "The hero wins on holding every key.",
        Goal::Stop => "The hero wins by ending a move on an exit, holding every key.",
    };
    let (motion, goal) = match settings.motion {
        Motion::Walk => {
            ("Each move, the hero steps up, down, left or right, never into a wall.", goal)
        }
        Motion::King => (
            "Each move, the hero steps to one of its eight neighbours or stands still, never into a block.",
            goal,
        ),
        Motion::Knight => ("Each move, the hero jumps as a knight does in chess.", goal),
        Motion::Tilt => (
            "Each move tilts the board up, down, left or right, and both marbles roll until a wall or the other stops them. A marble that reaches the exit drops out and blocks nothing.",
            "The hero must drop, and the decoy must not, even in the same tilt.",
        ),
    };
    let hazard = problem.hazard.map(|name| {
        format!(
            "Then the {} spreads to its four neighbours, but not into a wall or an exit. The hero may not be where it is, nor where it is about to be.",
            name.en
        )
    });
    sentences(&[
        (true, motion),
        (
            has(Cell::Block),
            "Then every block drops a row, and one that lands on the hero loses the game. Blocks vanish below the last row.",
        ),
        (hazard.is_some(), hazard.as_deref().unwrap_or_default()),
        (
            problem.legend.letters > 0,
            "Stepping on a key picks it up for good, and a door lets through whoever holds the key of its letter.",
        ),
        (true, goal),
        (limit.is_some(), limit.as_deref().unwrap_or_default()),
    ])
}

fn input(problem: &Problem) -> String {
    let layout = match problem.layout {
        Layout::Rows if problem.sides.is_none() => "The rows, bare or as a JSON array.".into(),
        Layout::Rows => "The rows, with no header.".into(),
        Layout::Header => "A line with the number of rows and of columns, then the rows.".into(),
        Layout::Cases { columns_first, most } => format!(
            "A line with the number of cases{}. Each is a line with the number of {}, then the rows.",
            most.map(|most| format!(", at most {most}")).unwrap_or_default(),
            if columns_first {
                "columns and of rows (columns first)"
            } else {
                "rows and of columns"
            },
        ),
    };
    let size = match problem.sides {
        Some((least, most)) if least == most => format!("The board is {most} x {most}."),
        Some((least, most)) => format!("A side is {least} to {most} cells."),
        None => "Any size will do.".into(),
    };
    let promised = problem.guarantees;
    sentences(&[
        (true, &layout),
        (true, &size),
        (promised.border, "It has walls all round."),
        (
            promised.corners,
            "The hero starts bottom left, on a free cell, and the exit is top right.",
        ),
        (promised.decoys > 0, "It has one hero, one decoy and one exit."),
        (
            promised.decoys == 0 && promised.one_exit && !promised.corners,
            "It has one hero and one exit.",
        ),
        (!promised.one_exit, "It has one hero."),
    ])
}

fn output(problem: &Problem) -> String {
    let answer = match problem.answer {
        Answer::Moves { none } => format!("The fewest moves, or `{none}` if the hero cannot win."),
        Answer::Verdict { win, lose } => format!("`{win}` if the hero can win, or `{lose}`."),
        Answer::ShortestRoute => "The fewest moves, then a line with any route of that length, as in `LDRDL`; or `-1`.".into(),
        Answer::AnyRouteToBorder => "`NO`; or `YES`, a length, and a route of that length to a cell on the border, as in `RRDDR`, a line each. Any route of at most rows x columns steps will do.".into(),
    };
    sentences(&[(true, &answer), (problem.has_cases(), "A line for each case.")])
}
