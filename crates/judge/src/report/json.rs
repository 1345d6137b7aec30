//! The report as one line of JSON.

use serde::Serialize;
use serde_json::{Value, json};

use super::Report;
use crate::diagnosis::{
    DistanceTable, Explanation, Growth, Pattern, PatternKind, Share, TableEntry, TableProbe,
};
use crate::levels::Quantity;
use crate::{Hint, Language, Site, Tally};
use talchul_core::problem::Score;
use talchul_report::to_json;

/// The most bytes of a program's output that are repeated.
const QUOTED: usize = 64 << 10;

#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
    verdict: String,
    cases: usize,
    mistake: Option<&'static str>,
    counterexample: Option<Counterexample<'a>>,
    explanation: Option<String>,
    hints: Vec<&'static str>,
    compiler_output: Option<&'a str>,
    problem: &'static str,
    language: Option<&'static str>,
    seed: u64,
    time_limit: f64,
    memory_limit: u64,
    time: f64,
    memory: u64,
    command: &'a str,
    site: Option<&'static str>,
    complete: bool,
    warm: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    tests: Option<Tally>,
    suspects: Vec<Value>,
    patterns: Vec<Value>,
    line: Option<Value>,
    first_wrong_cell: Option<Value>,
    growth: Option<Value>,
    behind: Option<Box<Self>>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: &'a str,
    expected: &'a str,
    got: String,
    stderr: String,
    route: Option<String>,
    believed_route: Option<String>,
}

impl<'a> Report<'a> {
    /// With the path of the `source`, if it is one of several.
    #[must_use]
    pub fn json(&self, source: Option<&str>) -> String {
        escaped(&Json {
            source,
            ..self.fields()
        })
    }

    fn fields(&self) -> Json<'a> {
        let (job, finding) = (self.job, self.finding);
        let Explanation {
            named_mistakes: diagnosis,
            patterns,
            line,
            table,
            growth,
            ..
        } = &finding.explanation;
        let failure = finding.counterexample.as_ref();
        let diagnosis = diagnosis.as_ref();
        let mistake = diagnosis
            .filter(|it| it.is_certain())
            .map(|it| &it.mistakes[0]);
        let suspects = diagnosis
            .and_then(|it| Some((&it.mistakes, it.share?)))
            .into_iter();
        let suspects = suspects.flat_map(
            |(
                mistakes,
                Share {
                    count: explained,
                    of: failures,
                },
            )| {
                mistakes.iter().map(move |it| {
                let text = it.text(job.problem, job.lang);
                json!({ "mistake": it.id, "explanation": text, "count": explained, "of": failures })
            })
            },
        );
        let usage = failure.map_or(finding.peak, |failure| failure.trial.run.usage);
        let counterexample = failure.map(|failure| {
            let (test, run) = (&failure.trial.test, &failure.trial.run);
            Counterexample {
                input: &test.input,
                expected: &test.expected,
                got: String::from_utf8_lossy(&run.stdout[..run.stdout.len().min(QUOTED)]).into(),
                stderr: String::from_utf8_lossy(
                    &run.stderr.as_bytes()[run.stderr.len().saturating_sub(QUOTED)..],
                )
                .into(),
                route: test.cases[0].route.as_ref().map(ToString::to_string),
                believed_route: diagnosis
                    .and_then(|it| it.mistaken_route.as_ref())
                    .map(ToString::to_string),
            }
        });
        Json {
 source: None,
            verdict: finding.verdict().to_string(),
            cases: finding.tried,
            mistake: mistake.map(|mistake| mistake.id),
            counterexample,
            explanation: mistake.map(|mistake| mistake.text(job.problem, job.lang)),
            hints: finding.hints.iter().map(Hint::id).collect(),
            compiler_output: finding.compiler_output.as_deref(),
            problem: job.problem.name(),
            language: job.language.map(Language::name),
            seed: job.seed,
            time_limit: job.limits.time.as_secs_f64(),
            memory_limit: job.limits.memory,
            time: usage.time.as_secs_f64(),
            memory: usage.memory,
            command: self.command,
            site: job.site.map(Site::name),
            complete: !finding.is_cut_short,
            warm: finding.was_warm,
            tests: finding.tally,
            suspects: suspects.collect(),
            patterns: patterns.iter().map(of_pattern).collect(),
            line: line.as_ref().map(|it| {
                json!({ "number": it.number, "code": it.code, "undefined": it.undefined, "count": it.count })
            }),
            first_wrong_cell: table.as_ref().map(of_table),
            growth: growth.as_ref().map(of_growth),
            behind: finding.behind.as_deref().map(|behind| Self { finding: &behind.finding, ..*self }.fields().into()),
        }
    }
}

/// JSON escapes only the control codes below a space, and a terminal obeys others too.
pub(super) fn escaped(value: &impl Serialize) -> String {
    let escape = |c: char| {
        if c.is_control() {
            format!("\\u{:04x}", u32::from(c))
        } else {
            c.into()
        }
    };
    to_json(value).chars().map(escape).collect()
}

fn of_pattern(
    Pattern {
        kind,
        share: Share { count, of },
    }: &Pattern,
) -> Value {
    let mut object = match kind {
        PatternKind::Constant(printed) => json!({ "got": printed }),
        PatternKind::Spelling { right, printed } => json!({ "expected": right, "got": printed }),
        PatternKind::Offset(by) => json!({ "by": by }),
        PatternKind::Threshold {
            count,
            least,
            below,
        } => {
            let what = match count {
                Quantity::Cases => "cases",
                Quantity::Answer => "answer",
                Quantity::Area => "cells",
                Quantity::Header(field) => field.name(),
                Quantity::Cells(cell) => cell.noun(),
            };
            json!({ "what": what, "from": least, "passed_below": below })
        }
        PatternKind::OnlyWithoutRoute
        | PatternKind::FindsNoRoute
        | PatternKind::TooHigh
        | PatternKind::TooLow => json!({}),
    };
    (object["pattern"], object["count"], object["of"]) =
        (kind.id().into(), (*count).into(), (*of).into());
    object
}

fn of_table(table: &DistanceTable) -> Value {
    let number = |score| match score {
        Some(Score::Won(number)) => json!(number),
        Some(Score::Lost | Score::Endless) => json!(-1),
        None => Value::Null,
    };
    let of_entry = |it: &TableEntry| {
        let (expected, got) = (number(Some(it.right)), number(it.said));
        json!({ "row": it.pos.row() + 1, "col": it.pos.col() + 1, "expected": expected, "got": got })
    };
    let mut object = of_entry(&table.entries[table.first_wrong]);
    object["probe"] = match table.probe {
        TableProbe::MoveExit => "move-exit",
        TableProbe::CutBoard => "cut-board",
        TableProbe::PlayOn(_) => "play-on",
    }
    .into();
    object["count"] = table
        .entries
        .iter()
        .filter(|entry| entry.is_wrong())
        .count()
        .into();
    object["table"] = table.entries.iter().map(of_entry).collect();
    object
}

fn of_growth(growth: &Growth) -> Value {
    let size = if growth.counts_paths {
        "paths"
    } else {
        "positions"
    };
    let rungs = growth.rungs.map(|it| json!({ "rows": it.rows, "cols": it.cols, size: it.size, "time": it.time.as_secs_f64() }));
    json!({ "rate": growth.rate, "count": growth.count, "rungs": rungs, "input": growth.input })
}
