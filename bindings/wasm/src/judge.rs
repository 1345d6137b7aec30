//! Judges a program for the Debug page, with the same judge as the command's.
//!
//! A [`Submission`] becomes a [`Job`], a [`PageRunner`] makes the job's runs, and the job's finding
//! goes back to the page as a [`Judgement`].

use std::time::Duration;

use anyhow::Result;
use js_sys::Function;
use serde::{Deserialize, Serialize};
use talchul_judge::{
    BrowserLimit, Finding, Job, JudgeReport, Lack, Language, SearchLength, Site, Suite, function,
    usual_limits,
};
use talchul_report::Lang;
use talchul_report::document::JsonSpan;

use crate::debug::{Drawings, find_problem};
use crate::runner::PageRunner;

/// The time spent on random inputs. A run in a browser starts no process, so this is enough for as
/// many inputs as the command tries in its longer search.
const SEARCH_TIME: Duration = Duration::from_secs(2);

/// A program to be judged.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Submission {
    /// The name by which the user chose the problem. It also decides the online judge.
    problem: String,
    /// The name of the program's file. Its extension decides the language.
    file: String,
    source: String,
    /// The message of the program's syntax error, if it has one.
    refusal: Option<String>,
    /// No fixed test is started after this many seconds. Without a timeout, all the fixed tests
    /// are run, and no step is limited by the clock.
    timeout: Option<u64>,
}

/// The result of judging a program.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Judgement {
    /// The verdict, unless the program cannot be judged in a browser.
    verdict: Option<String>,
    /// Whether the timeout has left fixed tests untried.
    is_cut_short: bool,
    report: Vec<JsonSpan>,
    /// The input on which the program failed, or on which the browser stopped it.
    input: Option<String>,
    /// The pictures of the failure.
    pictures: Drawings,
}

/// Judges a program. `run` and `on_progress` are the page's functions for a [`PageRunner`].
pub(crate) async fn judge(
    submission: Submission,
    lang: Lang,
    run: Function,
    on_progress: Function,
) -> Result<Judgement> {
    let job = job_for(&submission, lang)?;
    let missing_definition = match job.language {
        Some(language) => function::missing_definition(job.problem, language, &job.source)?,
        None => None,
    };

    let result = if let Some(refusal) = submission.refusal.or(missing_definition) {
        job.refused(refusal)
    } else {
        let suite = Suite::new(job.problem);
        let runner = PageRunner::new(run, on_progress, lang);
        job.run(&runner, &suite).await
    };

    match result {
        Ok(finding) => {
            let command = format!("talchul judge {} {}", submission.problem, job.file);
            Judgement::of_finding(&job, &finding, &command)
        }
        Err(error) => {
            let lack = error.downcast::<Lack>()?;
            Ok(Judgement::of_lack(&lack, lang))
        }
    }
}

fn job_for(submission: &Submission, lang: Lang) -> Result<Job> {
    let problem = find_problem(&submission.problem)?;
    let site = Site::of(problem, &submission.problem);
    let extension = submission.file.rsplit('.').next().unwrap_or_default();
    let language = Language::of_extension(extension);
    let (search, timeout) = match submission.timeout {
        Some(seconds) => (
            SearchLength::Time(SEARCH_TIME),
            Duration::from_secs(seconds),
        ),
        None => (SearchLength::Inputs(0), Duration::MAX),
    };

    Ok(Job {
        problem,
        site,
        program: submission.file.clone(),
        language,
        limits: usual_limits(problem, site, language)?,
        file: submission.file.clone(),
        source: submission.source.clone(),
        seed: 0,
        search,
        timeout,
        is_graded: false,
        own_inputs: Vec::new(),
        lang,
    })
}

impl Judgement {
    /// Reports a finished job. `command` is the command line that would judge the same program.
    fn of_finding(job: &Job, finding: &Finding, command: &str) -> Result<Self> {
        let report = JudgeReport {
            job,
            finding,
            command,
            saved: None,
        };
        let verdict = match finding.hindrance {
            Some(_) => None,
            None => Some(finding.verdict().to_string()),
        };

        let pictures = match &finding.counterexample {
            Some(failure) => Drawings::of(&report.pictures(failure), "replay")?,
            None => Drawings::default(),
        };

        Ok(Self {
            verdict,
            is_cut_short: finding.is_cut_short,
            report: report.document().to_json_spans(),
            input: input_to_show(finding).map(String::from),
            pictures,
        })
    }

    /// Reports that the program needs something that the judge does not provide.
    fn of_lack(lack: &Lack, lang: Lang) -> Self {
        Self {
            verdict: None,
            is_cut_short: false,
            report: lack.document_for_browser(lang).to_json_spans(),
            input: None,
            pictures: Drawings::default(),
        }
    }
}

/// Returns the input on which the program failed, or else the one on which the browser stopped it.
fn input_to_show(finding: &Finding) -> Option<&str> {
    if let Some(failure) = &finding.counterexample {
        return Some(failure.trial.test.input());
    }

    let hindrance = finding.hindrance.as_ref()?;
    // A missing library has nothing to do with the input.
    if hindrance.obstacle == BrowserLimit::Library {
        return None;
    }
    Some(hindrance.trial.test.input())
}
