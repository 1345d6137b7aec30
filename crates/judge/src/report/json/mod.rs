//! The report as one line of JSON, for `judge --json` and `grade --json`. The fields are written in
//! the order in which the structs declare them. Times are in seconds, and memory is in bytes.

mod diagnosis;

use std::fmt::Write;

use serde::Serialize;
use talchul_report::to_json;

use super::JudgeReport;
use crate::diagnosis::NamedMistakes;
use crate::finding::{Counterexample, Tally};
use crate::hint::Hint;
use crate::program::{Language, Site};
use diagnosis::{GrowthJson, PatternJson, SourceLineJson, SuspectJson, WrongCellJson};

/// The most bytes that are copied from a program's output, and from its standard error: 64 KiB.
const MAX_QUOTED_BYTES: usize = 64 << 10;

#[derive(Serialize)]
struct ReportJson<'a> {
    /// The path of the program. Only `grade` writes this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
    verdict: String,
    /// The number of inputs that were tried. Despite its name, this field does not count boards.
    cases: usize,
    /// The id of the known mistake that explains every answer of the program, if there is one.
    mistake: Option<&'static str>,
    counterexample: Option<CounterexampleJson<'a>>,
    /// A description of `mistake`, for people.
    explanation: Option<String>,
    /// The ids of the hints.
    hints: Vec<&'static str>,
    compiler_output: Option<&'a str>,
    problem: &'static str,
    language: Option<&'static str>,
    seed: u64,
    time_limit: f64,
    memory_limit: u64,
    /// The time of the failing run, or of the slowest run if none failed.
    time: f64,
    /// The memory of the failing run, or the highest of any run if none failed.
    memory: u64,
    /// The command line that repeats this judging.
    command: &'a str,
    /// The name of the online judge that the program is meant for.
    site: Option<&'static str>,
    /// False if the time ran out before all the fixed tests were tried.
    complete: bool,
    /// Whether warm runs (runs in a runtime that has already started) were still in use when the
    /// search for a failure ended.
    warm: bool,
    /// How many of the fixed tests passed. Only `grade` writes this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    tests: Option<Tally>,
    suspects: Vec<SuspectJson>,
    patterns: Vec<PatternJson<'a>>,
    /// The source line at which the program crashes, or does something undefined.
    line: Option<SourceLineJson<'a>>,
    first_wrong_cell: Option<WrongCellJson>,
    /// How the time of a slow program grows with the size of the board.
    growth: Option<GrowthJson<'a>>,
    /// The report from judging the program again with a workaround. It exists only if this failure
    /// is a fault in reading the input or in printing the answer.
    behind: Option<Box<Self>>,
}

#[derive(Serialize)]
struct CounterexampleJson<'a> {
    input: &'a str,
    expected: &'a str,
    /// The start of the program's output.
    got: String,
    /// The end of the program's standard error.
    stderr: String,
    /// A right route on the first board.
    route: Option<String>,
    /// The route that the program's mistake leads to. The rest of the code calls it
    /// `mistaken_route`.
    believed_route: Option<String>,
}

impl<'a> CounterexampleJson<'a> {
    fn new(failure: &'a Counterexample, named: Option<&NamedMistakes>) -> Self {
        let test = &failure.trial.test;
        let stdout = &failure.trial.run.stdout;
        let stderr = failure.trial.run.stderr.as_bytes();
        let start_of_stdout = &stdout[..stdout.len().min(MAX_QUOTED_BYTES)];
        let end_of_stderr = &stderr[stderr.len().saturating_sub(MAX_QUOTED_BYTES)..];
        let right_route = test
            .as_escape()
            .and_then(|test| test.cases[0].route.as_ref());
        let mistaken_route = named.and_then(|named| named.mistaken_route.as_ref());
        Self {
            input: test.input(),
            expected: test.expected(),
            got: String::from_utf8_lossy(start_of_stdout).into(),
            stderr: String::from_utf8_lossy(end_of_stderr).into(),
            route: right_route.map(ToString::to_string),
            believed_route: mistaken_route.map(ToString::to_string),
        }
    }
}

impl<'a> JudgeReport<'a> {
    /// The report as one line of JSON. `source` is the program's path, which only `grade` gives.
    pub fn json(&self, source: Option<&str>) -> String {
        to_json_line(&ReportJson {
            source,
            ..self.json_fields()
        })
    }

    fn json_fields(&self) -> ReportJson<'a> {
        let Self { job, finding, .. } = *self;
        let explanation = &finding.explanation;
        let failure = finding.counterexample.as_ref();
        let usage = failure.map_or(finding.peak, |failure| failure.trial.run.usage);
        let named = explanation.named_mistakes.as_ref();
        let certain_mistake = match named {
            Some(named) if named.is_certain() => named.mistakes.first(),
            _ => None,
        };
        let first_wrong_cell = match &explanation.wrong_table {
            Some(table) => WrongCellJson::of_output(table),
            None => explanation.table.as_ref().map(WrongCellJson::new),
        };
        let behind = finding.behind.as_deref();

        ReportJson {
            source: None,
            verdict: finding.verdict().to_string(),
            cases: finding.tried,
            mistake: certain_mistake.map(|mistake| mistake.id),
            counterexample: failure.map(|failure| CounterexampleJson::new(failure, named)),
            explanation: certain_mistake.map(|mistake| mistake.text(job.words())),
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
            suspects: named.map_or(Vec::new(), |named| SuspectJson::all_of(named, job)),
            patterns: explanation.patterns.iter().map(PatternJson::new).collect(),
            line: explanation.line.as_ref().map(SourceLineJson::new),
            first_wrong_cell,
            growth: explanation.growth.as_ref().map(GrowthJson::new),
            behind: behind.map(|behind| Box::new(self.report_on(behind).json_fields())),
        }
    }
}

/// `value` as one line of JSON that is safe to print. JSON itself escapes only the control codes
/// below the space, but a terminal also acts on other control codes, so all of them are escaped
/// here.
pub(super) fn to_json_line(value: &impl Serialize) -> String {
    let mut line = String::new();
    for symbol in to_json(value).chars() {
        if symbol.is_control() {
            // Writing to a `String` cannot fail.
            let _ = write!(line, "\\u{:04x}", u32::from(symbol));
        } else {
            line.push(symbol);
        }
    }
    line
}
