//! One program's row in a gradebook: its verdict, and the cause in short and in full.
//!
//! A row is made from these parts of a [`Finding`]:
//!
//! - A *mistake* is a known bug in the search, such as `hero-before-water`.
//! - A *hint* is any other likely cause of the failure, such as debug output.
//! - A *warning* is a hint that can appear even if the program passes, such as `near-limit`.
//!
//! A row shows only the main cause of each failure, but every warning. The gradebook's summary
//! counts the *faults*, which are the mistakes and those hints that are not warnings.

use std::collections::HashSet;

use serde::Serialize;
use talchul_report::text::clipped;
use talchul_report::{Lang, say};

use crate::finding::{Finding, Tally};
use crate::job::Job;
use crate::report::json::to_json_line;
use crate::report::{causes, hints};
use crate::run::Verdict;

/// The most columns of a compiler's output that an explanation repeats.
const MAX_COMPILER_OUTPUT_WIDTH: usize = 300;
/// The most columns of a line of evidence that an explanation repeats.
const MAX_EVIDENCE_WIDTH: usize = 200;

/// The result of one student's program.
#[derive(Clone, Debug)]
pub struct GradebookRow {
    /// The name of the program's file.
    pub source: String,
    /// The verdict, or `None` if the program could not be judged.
    pub verdict: Option<Verdict>,
    /// How many of the fixed tests it passed.
    pub tally: Option<Tally>,
    /// The cause of its failure in a few words, for the table.
    pub cause: String,
    /// The cause in full sentences, for the spreadsheet.
    pub explanation: String,
    /// The program's faults. The gradebook counts them to find the commonest ones.
    pub(super) faults: Vec<Fault>,
}

/// A known mistake of a program, or a hint that is not a warning.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) id: &'static str,
    pub(super) text: String,
}

/// The JSON of a program that could not be judged.
#[derive(Serialize)]
struct UnjudgedJson<'a> {
    error: &'a str,
    source: &'a str,
    /// It is always `null`.
    verdict: Option<&'a str>,
}

impl GradebookRow {
    /// The row of the program `source`, which was judged.
    pub fn new(source: String, job: &Job, finding: &Finding) -> Self {
        let mut names = Vec::new();
        let mut sentences = Vec::new();
        let mut faults = Vec::new();
        for attempt in finding_and_retries(finding) {
            if let Some(main_cause) = causes::of_finding(job, attempt).into_iter().next() {
                names.extend(main_cause.names);
                sentences.push(main_cause.text);
            }
            faults.extend(faults_of(job, attempt));
        }
        remove_repeats(&mut faults);

        for hint in &finding.hints {
            if hint.is_warning() {
                names.push(hint.id().into());
            }
        }
        if finding.is_cut_short {
            names.push(say!(job.lang, "cut short", "시간 부족으로 중단"));
        }
        if let Some(output) = &finding.compiler_output {
            sentences.push(clipped(output.trim(), MAX_COMPILER_OUTPUT_WIDTH));
        }
        sentences.extend(remarks(job, finding));

        Self {
            source,
            verdict: Some(finding.verdict()),
            tally: finding.tally,
            cause: names.join(", "),
            explanation: sentences.join(" "),
            faults,
        }
    }

    /// The row of a program that failed because it uses `file`, which the grader did not give to
    /// it. `evidence` is the line of output that shows this. The program gets no verdict, because
    /// the file may be a classmate's or the student's own.
    pub fn without_file(source: String, file: &str, evidence: &str, lang: Lang) -> Self {
        let evidence = clipped(evidence.trim(), MAX_EVIDENCE_WIDTH);
        let why = say!(
            lang,
            "It uses {file}, which may not be its own.\ntalchul left that file out, because it may be another student's: it is a complete program, or it is outside this student's folder. If the file is this student's, put it and the program in a folder that holds only this student's work, and remove main and any tests from the file.\nEvidence: {evidence}",
            "자기 것이 아닐 수 있는 파일({file})을 사용합니다.\n따로 실행되는 프로그램이거나 이 학생의 폴더 밖에 있어서 다른 학생의 것일 수 있으므로, 그 파일을 빼고 실행했습니다. 이 학생의 파일이 맞다면 그 파일과 프로그램을 이 학생만의 폴더에 넣고, 그 파일에서 테스트 코드와 main을 지우세요.\n근거: {evidence}"
        );
        Self::unjudged(source, why)
    }

    /// The row of a program that could not be judged, and so has no verdict. The first line of
    /// `why` is its short cause.
    pub fn unjudged(source: String, why: String) -> Self {
        Self {
            source,
            verdict: None,
            tally: None,
            cause: why.lines().next().unwrap_or_default().into(),
            explanation: why,
            faults: Vec::new(),
        }
    }

    /// The line of JSON for this row. Call this only for a program that could not be judged.
    pub fn error_json(&self) -> String {
        to_json_line(&UnjudgedJson {
            error: &self.explanation,
            source: &self.source,
            verdict: None,
        })
    }
}

/// `finding`, followed by the finding of each retry. A retry judges the program again, with a
/// workaround for a fault in reading or printing.
fn finding_and_retries(finding: &Finding) -> impl Iterator<Item = &Finding> {
    std::iter::successors(Some(finding), |finding| {
        let behind = finding.behind.as_deref()?;
        Some(&behind.finding)
    })
}

/// The named mistakes of `finding`, and its hints, except those that are only warnings.
fn faults_of(job: &Job, finding: &Finding) -> Vec<Fault> {
    let mut faults = Vec::new();
    if let Some(named) = &finding.explanation.named_mistakes {
        faults.extend(named.mistakes.iter().map(|mistake| Fault {
            id: mistake.id,
            text: mistake.text(job.words()),
        }));
    }
    for hint in &finding.hints {
        if !hint.is_warning() {
            faults.push(Fault {
                id: hint.id(),
                text: hints::text_of(hint, job.words()),
            });
        }
    }
    faults
}

/// The sentences that follow the cause in a row's explanation: what the number of tests passed
/// does not show, and the text of each warning.
fn remarks(job: &Job, finding: &Finding) -> Vec<String> {
    let lang = job.lang;
    let mut remarks = Vec::new();
    let passes_fixed_tests = finding.tally.is_some_and(|tally| tally.passed == tally.all);
    if passes_fixed_tests && finding.counterexample.is_some() {
        remarks.push(say!(
            lang,
            "The program passes every fixed test when each is run separately. The number of tests passed counts only those runs, so it does not show this failure.",
            "고정 테스트를 하나씩 따로 돌리면 모두 통과합니다. 통과 개수는 그 결과만 세므로, 이 실패는 통과 개수에 나타나지 않습니다."
        ));
    }
    if finding.is_cut_short {
        remarks.push(say!(
            lang,
            "The time ran out before all the tests were tried. Raise --timeout.",
            "테스트를 모두 실행하기 전에 시간이 다 되었습니다. --timeout을 늘리세요."
        ));
    }
    let warnings = finding.hints.iter().filter(|hint| hint.is_warning());
    remarks.extend(warnings.map(|hint| hints::text_of(hint, job.words())));
    remarks
}

/// Keeps only the first of each fault. Several attempts can find the same fault, but the gradebook
/// must count it once for each student.
fn remove_repeats(faults: &mut Vec<Fault>) {
    let mut seen = HashSet::new();
    faults.retain(|fault| seen.insert(fault.id));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_that_returns_after_another_counts_once() {
        let found = ["file-not-found", "debug-output", "file-not-found"];
        let mut faults = Vec::from(found.map(|id| Fault {
            id,
            text: String::new(),
        }));
        remove_repeats(&mut faults);

        let ids: Vec<_> = faults.iter().map(|fault| fault.id).collect();
        assert_eq!(ids, ["file-not-found", "debug-output"]);
    }
}
