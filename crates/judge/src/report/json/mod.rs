//! The report as one line of JSON, for `judge --json` and `grade --json`. The fields are written in
//! the order of the structs. Times are in seconds, and memory is in bytes.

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

/// The most bytes of a program's output, and of its errors, that are repeated: 64 KiB.
const MAX_QUOTED_BYTES: usize = 64 << 10;

#[derive(Serialize)]
struct ReportJson<'a> {
    /// The path of the program, if it is one of several.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
    verdict: String,
    /// The number of inputs that were tried.
    cases: usize,
    /// The id of the mistake that predicts every answer, if there is one.
    mistake: Option<&'static str>,
    counterexample: Option<CounterexampleJson<'a>>,
    /// The text of `mistake`.
    explanation: Option<String>,
    hints: Vec<&'static str>,
    compiler_output: Option<&'a str>,
    problem: &'static str,
    language: Option<&'static str>,
    seed: u64,
    time_limit: f64,
    memory_limit: u64,
    /// The time of the failing run, or else of the slowest.
    time: f64,
    /// The memory of the failing run, or else the most of any run.
    memory: u64,
    command: &'a str,
    site: Option<&'static str>,
    /// False if the time ran out before all the fixed tests were tried.
    complete: bool,
    /// Whether warm runs were used to the end.
    warm: bool,
    /// How many of the fixed tests passed, if the program is one of a class.
    #[serde(skip_serializing_if = "Option::is_none")]
    tests: Option<Tally>,
    suspects: Vec<SuspectJson>,
    patterns: Vec<PatternJson<'a>>,
    line: Option<SourceLineJson<'a>>,
    first_wrong_cell: Option<WrongCellJson>,
    growth: Option<GrowthJson<'a>>,
    /// What was found once the judge had worked around this failure.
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
    /// The route that the program's mistake leads to.
    believed_route: Option<String>,
}

impl<'a> CounterexampleJson<'a> {
    fn new(failure: &'a Counterexample, named: Option<&NamedMistakes>) -> Self {
        let test = &failure.trial.test;
        let stdout = &failure.trial.run.stdout;
        let stderr = failure.trial.run.stderr.as_bytes();
        let start_of_stdout = &stdout[..stdout.len().min(MAX_QUOTED_BYTES)];
        let end_of_stderr = &stderr[stderr.len().saturating_sub(MAX_QUOTED_BYTES)..];
        let mistaken_route = named.and_then(|named| named.mistaken_route.as_ref());
        Self {
            input: &test.input,
            expected: &test.expected,
            got: String::from_utf8_lossy(start_of_stdout).into(),
            stderr: String::from_utf8_lossy(end_of_stderr).into(),
            route: test.cases[0].route.as_ref().map(ToString::to_string),
            believed_route: mistaken_route.map(ToString::to_string),
        }
    }
}

impl<'a> JudgeReport<'a> {
    /// The report as one line of JSON. `source` is the program's path, if it is one of several.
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
        let behind = finding.behind.as_deref();

        ReportJson {
            source: None,
            verdict: finding.verdict().to_string(),
            cases: finding.tried,
            mistake: certain_mistake.map(|mistake| mistake.id),
            counterexample: failure.map(|failure| CounterexampleJson::new(failure, named)),
            explanation: certain_mistake.map(|mistake| mistake.text(job.problem, job.lang)),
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
            first_wrong_cell: explanation.table.as_ref().map(WrongCellJson::new),
            growth: explanation.growth.as_ref().map(GrowthJson::new),
            behind: behind.map(|behind| Box::new(self.report_on(behind).json_fields())),
        }
    }
}

/// `value` as one line of JSON that is safe to print. JSON itself escapes only the control codes
/// below the space, but a terminal obeys others too, so all are escaped here.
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
