//! The parts of the JSON report that say what is known about the cause of a failure. The fields of
//! each struct are in alphabetical order, which is the order in which they are written.

use serde::Serialize;
use talchul_core::problem::Score;

use crate::diagnosis::{
    DistanceTable, Growth, NamedMistakes, Pattern, PatternKind, Rate, SourceLine, TableEntry,
    TableMethod, WrongTable,
};
use crate::job::Job;
use crate::levels::Quantity;

/// A known mistake that explains many of the failures, but not every answer.
#[derive(Serialize)]
pub(super) struct SuspectJson {
    /// How many failures the suspects explain together.
    count: usize,
    /// A description of the mistake, for people.
    explanation: String,
    /// The mistake's id.
    mistake: &'static str,
    /// How many small tests the program failed in total.
    of: usize,
}

impl SuspectJson {
    /// The suspects among the `named` mistakes. A mistake that is certain is not a suspect.
    pub(super) fn all_of(named: &NamedMistakes, job: &Job) -> Vec<Self> {
        let Some(share) = named.share else {
            return Vec::new();
        };
        let suspects = named.mistakes.iter().map(|mistake| Self {
            count: share.count,
            explanation: mistake.text(job.words()),
            mistake: mistake.id,
            of: share.of,
        });
        suspects.collect()
    }
}

/// A pattern in the wrong answers. Which of the optional fields it has depends on `pattern`.
#[derive(Default, Serialize)]
pub(super) struct PatternJson<'a> {
    /// The program's answer minus the right one.
    #[serde(skip_serializing_if = "Option::is_none")]
    by: Option<i64>,
    /// On how many inputs the pattern holds.
    count: usize,
    /// The right answer that the program misspells.
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<&'a str>,
    /// The lowest value of the quantity `what` at which the program fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<usize>,
    /// What the program prints.
    #[serde(skip_serializing_if = "Option::is_none")]
    got: Option<&'a str>,
    /// On how many inputs the pattern was checked.
    of: usize,
    /// How many inputs below `from` were tried. All of them passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    passed_below: Option<usize>,
    /// The pattern's id.
    pattern: &'static str,
    /// The name of the quantity that the failures depend on.
    #[serde(skip_serializing_if = "Option::is_none")]
    what: Option<&'static str>,
}

impl<'a> PatternJson<'a> {
    pub(super) fn new(pattern: &'a Pattern) -> Self {
        let mut json = Self {
            pattern: pattern.kind.id(),
            count: pattern.share.count,
            of: pattern.share.of,
            ..Self::default()
        };
        match &pattern.kind {
            PatternKind::Constant(printed) => json.got = Some(printed),
            PatternKind::Spelling { right, printed } => {
                json.expected = Some(right);
                json.got = Some(printed);
            }
            PatternKind::Offset(by) => json.by = Some(*by),
            PatternKind::Threshold {
                quantity,
                lowest_failing,
                passes_below,
            } => {
                json.what = Some(name_of_quantity(*quantity));
                json.from = Some(*lowest_failing);
                json.passed_below = Some(*passes_below);
            }
            PatternKind::OnlyWithoutRoute
            | PatternKind::FindsNoRoute
            | PatternKind::TooHigh
            | PatternKind::TooLow => {}
        }
        json
    }
}

fn name_of_quantity(quantity: Quantity) -> &'static str {
    match quantity {
        Quantity::Cases => "cases",
        Quantity::Answer => "answer",
        Quantity::Area => "cells",
        Quantity::Header(field) => field.name(),
        Quantity::Cells(cell) => cell.noun(),
    }
}

/// The line of the program that crashes, or that a sanitizer reports.
#[derive(Serialize)]
pub(super) struct SourceLineJson<'a> {
    /// The text of the line.
    code: &'a str,
    /// On how many inputs the program went wrong at this line.
    count: usize,
    /// The line's number, counted from 1.
    number: usize,
    /// The undefined behaviour that a sanitizer reported, or `None` for an ordinary crash.
    undefined: Option<&'a str>,
}

impl<'a> SourceLineJson<'a> {
    pub(super) fn new(line: &'a SourceLine) -> Self {
        Self {
            code: &line.code,
            count: line.count,
            number: line.number,
            undefined: line.undefined.as_deref(),
        }
    }
}

/// The first cell for which the program's answer is wrong, with the answers for all the cells. The
/// answer for a cell is the answer that the program gives when that cell is the exit, or
/// else the cell's entry in the table that the problem asks for.
#[derive(Serialize)]
pub(super) struct WrongCellJson {
    col: usize,
    /// How many of the answers are wrong.
    count: usize,
    expected: i128,
    got: Option<i128>,
    /// How the board was changed to get an answer for each cell.
    probe: &'static str,
    row: usize,
    table: Vec<CellAnswersJson>,
}

/// The right answer and the program's for one cell. Rows and columns are counted from 1.
#[derive(Serialize)]
struct CellAnswersJson {
    col: usize,
    expected: i128,
    /// `None` if the program gave no answer.
    got: Option<i128>,
    row: usize,
}

impl WrongCellJson {
    /// The part of a printed table that the report shows. It is `None` unless the right entries are
    /// whole numbers.
    pub(super) fn of_output(table: &WrongTable) -> Option<Self> {
        let mut cells = Vec::new();
        for (index, place) in table.size.places().enumerate() {
            cells.push(CellAnswersJson {
                col: table.left + place.col + 1,
                expected: table.right[index].parse().ok()?,
                got: table.printed[index].parse().ok(),
                row: table.top + place.row + 1,
            });
        }
        let first_wrong = &cells[table.wrong[0]];
        Some(Self {
            col: first_wrong.col,
            count: table.wrong_in_all,
            expected: first_wrong.expected,
            got: first_wrong.got,
            probe: "output",
            row: first_wrong.row,
            table: cells,
        })
    }

    pub(super) fn new(table: &DistanceTable) -> Self {
        let first_wrong = CellAnswersJson::new(&table.entries[table.first_wrong]);
        Self {
            col: first_wrong.col,
            count: table
                .entries
                .iter()
                .filter(|entry| entry.is_wrong())
                .count(),
            expected: first_wrong.expected,
            got: first_wrong.got,
            probe: match table.method {
                TableMethod::MoveExit => "move-exit",
                TableMethod::CutBoard => "cut-board",
                TableMethod::StartAlongRoute(_) => "play-on",
            },
            row: first_wrong.row,
            table: table.entries.iter().map(CellAnswersJson::new).collect(),
        }
    }
}

impl CellAnswersJson {
    fn new(entry: &TableEntry) -> Self {
        Self {
            col: entry.pos.col() + 1,
            expected: score_as_number(entry.right),
            got: entry.printed.map(score_as_number),
            row: entry.pos.row() + 1,
        }
    }
}

/// The number in a winning score, or else -1. An `i128` holds both -1 and any `usize` that a
/// program prints.
fn score_as_number(score: Score) -> i128 {
    match score {
        Score::Won(number) => number as i128,
        Score::Lost | Score::Endless => -1,
    }
}

/// How the program's time grows with the board.
#[derive(Serialize)]
pub(super) struct GrowthJson<'a> {
    /// How many boards were timed.
    count: usize,
    /// The smallest input that shows the growth.
    input: &'a str,
    rate: Rate,
    /// The two measurements that the rate was computed from.
    rungs: [MeasurementJson; 2],
}

/// The time on one board. The board's size is given either in `paths` or in `positions`.
#[derive(Serialize)]
struct MeasurementJson {
    cols: usize,
    /// The number of move sequences on the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    paths: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<u32>,
    rows: usize,
    time: f64,
}

impl<'a> GrowthJson<'a> {
    pub(super) fn new(growth: &'a Growth) -> Self {
        let rungs = growth.rungs.map(|rung| {
            let (paths, positions) = if growth.counts_paths {
                (Some(rung.size), None)
            } else {
                (None, Some(rung.size))
            };
            MeasurementJson {
                cols: rung.cols,
                paths,
                positions,
                rows: rung.rows,
                time: rung.time.as_secs_f64(),
            }
        });
        Self {
            count: growth.count,
            input: &growth.input,
            rate: growth.rate,
            rungs,
        }
    }
}
