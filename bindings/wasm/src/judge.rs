//! The judge, with a [`Runner`] that hands each run to the page.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::{Result, anyhow};
use js_sys::{Date, Function, Promise};
use serde::Deserialize;
use serde_json::{Value, json};
use talchul_judge::{
    BrowserLimit, Finding, Job, JudgeReport, Lack, Language, OUTPUT_LIMIT, Phase, Request, Run,
    Runner, SearchLength, Site, Suite, Termination, Usage, function, usual_limits,
};
use talchul_report::Lang;

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::debug::{named, panels};

/// No run has a process to start, so this meets as many inputs as the command's longer search.
const SEARCH: Duration = Duration::from_secs(2);

/// After this many costly runs that the browser has stopped, no input as large as one of them is
/// tried. Such an input would most likely be stopped too.
const MOST_HINDERED: usize = 2;

#[derive(Debug, Deserialize)]
pub(crate) struct Submission {
    /// The name that the user chose, which tells the site.
    problem: String,
    /// Its ending tells the language.
    file: String,
    source: String,
    /// What the language said, if it refused the source.
    refusal: Option<String>,
    /// In seconds. Without it, all the fixed tests are run, and no step is limited by the clock.
    timeout: Option<u64>,
}

#[derive(Debug, Deserialize)]
struct Reply {
    ending: Ending,
    millis: u64,
    stdout: String,
    stderr: String,
    /// Whether the runtime has to start again.
    is_spent: bool,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ending {
    Exit(i32),
    Hindered(BrowserLimit),
    Doubtful(BrowserLimit),
    Time,
    Memory,
    Output,
}

struct PageRunner {
    run: Function,
    progress: Function,
    lang: Lang,
    start: f64,
    /// The costly runs that the browser has stopped, each with the length of its input.
    hindered: RefCell<Vec<(usize, Run)>>,
}

impl PageRunner {
    /// The stopped run that stands in for one on an input of this `length`, if any does.
    fn foregone(&self, length: usize) -> Option<Run> {
        let hindered = self.hindered.borrow();
        if hindered.len() < MOST_HINDERED {
            return None;
        }
        hindered
            .iter()
            .find(|(other, _)| *other <= length)
            .map(|(_, run)| run.clone())
    }

    async fn ask_page(&self, request: &Request) -> Result<Run> {
        let message = json!({
            "input": request.input,
            "copy_to": request.copy_to,
            "millis": request.limits.time.as_secs_f64() * 1000.0,
            "memory": request.limits.memory,
            "output": OUTPUT_LIMIT,
        });
        let promise = self
            .run
            .call1(&JsValue::NULL, &message.to_string().into())
            .map_err(failed)?;
        let reply = JsFuture::from(Promise::resolve(&promise))
            .await
            .map_err(failed)?;
        let Reply {
            ending,
            millis,
            stdout,
            stderr,
            is_spent,
        } = serde_json::from_str(&reply.as_string().unwrap_or_default())?;
        let termination = match ending {
            Ending::Exit(code) => Termination::Exit(code),
            Ending::Hindered(obstacle) => Termination::Hindered(obstacle),
            Ending::Doubtful(obstacle) => Termination::Doubtful(obstacle),
            Ending::Time => Termination::OutOfTime,
            Ending::Memory => Termination::OutOfMemory,
            Ending::Output => Termination::OutOfOutput,
        };
        let usage = Usage {
            time: Duration::from_millis(millis),
            memory: 0,
        };
        let run = Run {
            termination,
            usage,
            stdout: stdout.into(),
            stderr,
        };
        // Only JavaScript's stack runs out quickly, and leaves the runtime whole.
        if let Termination::Hindered(obstacle) = termination
            && (is_spent || obstacle != BrowserLimit::Stack)
        {
            self.hindered
                .borrow_mut()
                .push((request.input.len(), run.clone()));
        }
        Ok(run)
    }
}

fn failed(error: JsValue) -> anyhow::Error {
    anyhow!(
        error
            .dyn_into::<js_sys::Error>()
            .map_or("the program could not be run".into(), |it| String::from(
                it.message()
            ))
    )
}

impl Runner for PageRunner {
    /// The page has one sandbox, so a run starts only when it is awaited.
    async fn start(&self, request: Request) -> Result<Run> {
        match self.foregone(request.input.len()) {
            Some(run) => Ok(run),
            None => self.ask_page(&request).await,
        }
    }

    fn is_in_browser(&self) -> bool {
        true
    }

    fn elapsed(&self) -> Option<Duration> {
        Some(Duration::try_from_secs_f64((Date::now() - self.start) / 1000.0).unwrap_or_default())
    }

    fn progress(&self, phase: Phase, runs: usize) {
        if runs.is_multiple_of(10) {
            let _ = self
                .progress
                .call1(&JsValue::NULL, &phase.describe(runs, self.lang).into());
        }
    }
}

/// The part of a solution that reaches the site, which is what the page must run.
#[wasm_bindgen]
pub fn submitted(problem: &str, source: &str) -> Result<String, JsError> {
    let problem = named(problem).map_err(crate::thrown)?;
    Ok(function::submitted(problem, source))
}

pub(crate) async fn judge(
    submission: Submission,
    lang: Lang,
    run: Function,
    progress: Function,
) -> Result<Value> {
    let Submission {
        problem: name,
        file,
        source,
        refusal,
        timeout,
    } = submission;
    let (problem, ending) = (named(&name)?, file.rsplit('.').next().unwrap_or_default());
    let (site, language) = (Site::of(problem, &name), Language::of_extension(ending));
    let lack = language.map_or(Ok(None), |language| {
        function::missing_definition(problem, language, &source)
    })?;
    let job = Job {
        problem,
        site,
        program: file.clone(),
        language,
        limits: usual_limits(problem, site, language)?,
        file,
        source,
        seed: 0,
        search: if timeout.is_some() {
            SearchLength::Time(SEARCH)
        } else {
            SearchLength::Inputs(0)
        },
        timeout: timeout.map_or(Duration::MAX, Duration::from_secs),
        is_graded: false,
        own: Vec::new(),
        lang,
    };
    let found = if let Some(refusal) = refusal.or(lack) {
        job.refused(refusal)
    } else {
        let tests = Suite::new(problem);
        let hindered = RefCell::default();
        job.run(
            &PageRunner {
                run,
                progress,
                lang,
                start: Date::now(),
                hindered,
            },
            &tests,
        )
        .await
    };
    match found {
        Ok(finding) => describe(
            &job,
            &finding,
            &format!("talchul judge {name} {}", job.file),
        ),
        Err(error) => Ok(json!({
            "verdict": null,
            "is_cut_short": false,
            "report": error.downcast::<Lack>()?.document_for_browser(lang).to_json_spans(),
            "input": null,
            "panels": [],
        })),
    }
}

fn describe(job: &Job, finding: &Finding, command: &str) -> Result<Value> {
    let failure = finding.counterexample.as_ref();
    let hindered = finding
        .hindrance
        .as_ref()
        .filter(|found| found.obstacle != BrowserLimit::Library);
    let shown = failure
        .map(|failure| &failure.trial)
        .or(hindered.map(|found| &found.trial));
    let verdict = match finding.hindrance {
        Some(_) => None,
        None => Some(finding.verdict().to_string()),
    };
    let report = JudgeReport {
        job,
        finding,
        command,
        saved: None,
    };
    Ok(json!({
        "verdict": verdict,
        "is_cut_short": finding.is_cut_short,
        "report": report.document().to_json_spans(),
        "input": shown.map(|trial| &trial.test.input),
        "panels": panels(&failure.map(|failure| report.panels(failure).0).unwrap_or_default(), "replay")?,
    }))
}
