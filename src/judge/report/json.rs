//! The report as one line of JSON.

use serde::Serialize;

use super::Report;
use crate::judge::{Hint, Language};
use crate::report::to_json;

/// The most bytes of a program's output that are repeated.
const QUOTED: usize = 64 << 10;

#[derive(Serialize)]
struct Json<'a> {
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

impl Report<'_> {
    #[must_use]
    pub fn json(&self) -> String {
        let (job, finding) = (self.job, self.finding);
        let failure = finding.counterexample.as_ref();
        let diagnosis = failure.and_then(|failure| failure.diagnosis.as_ref());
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
        let line = to_json(&Json {
            verdict: finding.verdict().to_string(),
            cases: finding.tried,
            mistake: diagnosis.map(|diagnosis| diagnosis.mistake.id),
            counterexample,
            explanation: diagnosis.map(|diagnosis| diagnosis.mistake.text(job.problem, job.lang)),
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
        });
        // JSON escapes only the control codes below a space, and a terminal obeys others too.
        let escape =
            |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
        line.chars().map(escape).collect()
    }
}
