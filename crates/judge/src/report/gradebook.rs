//! The findings of a whole class: a row for each program, and the commonest mistakes.

use std::fmt::{self, Formatter};

use unicode_width::UnicodeWidthStr;

use super::json;
use crate::finding::{Finding, Tally};
use crate::job::Job;
use crate::{Hint, Verdict};
use talchul_report::style::{BAD, BOLD, CAUTION, GOOD};
use talchul_report::text::{clipped, padded, safe};
use talchul_report::{Lang, say};

/// How many of the commonest mistakes are listed.
const COMMONEST: usize = 5;

/// Room for `UNDECIDED` and a gap.
const VERDICT_WIDTH: usize = 11;

/// One program of a class.
#[derive(Clone, Debug)]
pub struct Row {
    pub source: String,
    /// None if it could not be judged.
    pub verdict: Option<Verdict>,
    pub tally: Option<Tally>,
    /// In a few words.
    pub cause: String,
    pub explanation: String,
    /// The names of its mistakes and hints, each with a sentence.
    faults: Vec<(&'static str, String)>,
}

/// What a teacher needs to know to read a row rightly, beyond the cause of its failure.
fn remarks(job: &Job, finding: &Finding) -> Vec<String> {
    let lang = job.lang;
    let mut remarks = Vec::new();
    let passes_fixed_tests = finding.tally.is_some_and(|tally| tally.passed == tally.all);
    if passes_fixed_tests && finding.counterexample.is_some() {
        remarks.push(say!(
            lang,
            "It passes each fixed test alone, so the count does not show this failure.",
            "고정 테스트를 하나씩 돌리면 모두 통과하므로, 통과 개수에는 이 실패가 나타나지 않습니다."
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
    remarks.extend(warnings.map(|hint| job.hint(hint).text));
    remarks
}

impl Row {
    #[must_use]
    pub fn new(source: String, job: &Job, finding: &Finding) -> Self {
        let layers = std::iter::successors(Some(finding), |it| {
            it.behind.as_deref().map(|it| &it.finding)
        });
        let (mut names, mut texts, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for finding in layers {
            let first = job.causes(finding).into_iter().next();
            names.extend(first.iter().flat_map(|cause| cause.names.clone()));
            texts.extend(first.map(|cause| cause.text));
            let mistakes = finding
                .explanation
                .named_mistakes
                .iter()
                .flat_map(|it| &it.mistakes);
            faults.extend(mistakes.map(|it| (it.id, it.text(job.problem, job.lang))));
            let hints = finding.hints.iter().filter(|hint| !hint.is_warning());
            faults.extend(hints.map(|hint| (hint.id(), job.hint(hint).text)));
        }
        names.extend(
            finding
                .hints
                .iter()
                .filter(|hint| hint.is_warning())
                .map(Hint::id)
                .map(String::from),
        );
        names.extend(
            finding
                .is_cut_short
                .then(|| say!(job.lang, "cut short", "시간 부족으로 중단")),
        );
        texts.extend(
            finding
                .compiler_output
                .as_deref()
                .map(|output| clipped(output.trim(), 300)),
        );
        texts.extend(remarks(job, finding));
        faults.dedup_by_key(|fault| fault.0);
        let (verdict, tally) = (Some(finding.verdict()), finding.tally);
        Self {
            source,
            verdict,
            tally,
            cause: names.join(", "),
            explanation: texts.join(" "),
            faults,
        }
    }

    /// That of a program which failed for lack of `file`, as the line `evidence` shows. It has no
    /// verdict, since the file may be a classmate's or the student's own.
    #[must_use]
    pub fn without_file(source: String, file: &str, evidence: &str, lang: Lang) -> Self {
        let evidence = clipped(evidence.trim(), 200);
        let why = say!(
            lang,
            "It uses {file}, which may not be its own.\nThat file is a program by itself, or is in no folder of this student's, so it was left out. If it is this student's, put both in a folder of their own, and take any test or main out of that file.\nThis shows it: {evidence}",
            "자기 것이 아닐 수 있는 파일({file})을 사용합니다.\n따로 실행되는 프로그램이거나 이 학생의 폴더에 없는 파일이라서 빼고 실행했습니다. 이 학생의 파일이 맞다면 둘을 학생의 폴더에 넣고, 그 파일에서 테스트 코드와 main을 지우세요.\n근거: {evidence}"
        );
        Self::failed(source, why)
    }

    /// That of a program which could not be judged.
    #[must_use]
    pub fn failed(source: String, why: String) -> Self {
        let cause = why.lines().next().unwrap_or_default().into();
        Self {
            source,
            verdict: None,
            tally: None,
            cause,
            explanation: why,
            faults: Vec::new(),
        }
    }

    /// The line of JSON of a program which could not be judged.
    #[must_use]
    pub fn error_json(&self) -> String {
        json::escaped(
            &serde_json::json!({ "source": self.source, "verdict": null, "error": self.explanation }),
        )
    }
}

/// The table of a class, which is printed a row at a time. Its parts have colour codes.
#[derive(Debug)]
pub struct Gradebook {
    lang: Lang,
    /// Of the column of sources.
    width: usize,
    pub rows: Vec<Row>,
}

impl Gradebook {
    #[must_use]
    pub fn new<'a>(sources: impl Iterator<Item = &'a str>, lang: Lang) -> Self {
        let width = sources
            .map(|source| safe(source).width())
            .max()
            .unwrap_or(0)
            .clamp(8, 48)
            + 2;
        Self {
            lang,
            width,
            rows: Vec::new(),
        }
    }

    #[must_use]
    pub fn heading(&self) -> String {
        let titles = [
            ["Source", "Verdict", "Passed", "Cause"],
            ["파일", "결과", "통과", "원인"],
        ];
        let [source, verdict, passed, cause] = titles[self.lang as usize];
        let (source, verdict, passed) = (
            padded(source, self.width),
            padded(verdict, VERDICT_WIDTH),
            padded(passed, 10),
        );
        format!("{BOLD}{source}{verdict}{passed}{cause}{BOLD:#}\n")
    }

    #[must_use]
    pub fn line(&self, row: &Row) -> String {
        let style = match row.verdict {
            Some(Verdict::Accepted) => GOOD,
            Some(Verdict::Undecided) | None => CAUTION,
            Some(_) => BAD,
        };
        let verdict = row
            .verdict
            .map_or("-".into(), |verdict| verdict.to_string());
        let passed = row.tally.map_or("-".into(), |Tally { passed, run, all }| {
            format!("{passed}{}/{all}", if run < all { "+" } else { "" })
        });
        let (source, cause) = (padded(&safe(&row.source), self.width), safe(&row.cause));
        format!("{source}{style}{verdict:VERDICT_WIDTH$}{style:#}{passed:10}{cause}")
            .trim_end()
            .to_owned()
            + "\n"
    }
}

/// What follows the table.
impl fmt::Display for Gradebook {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (lang, all) = (self.lang, self.rows.len());
        let count = |verdict| {
            self.rows
                .iter()
                .filter(|row| row.verdict == verdict)
                .count()
        };
        let passed = count(Some(Verdict::Accepted));
        writeln!(
            f,
            "\n{}",
            say!(
                lang,
                "{passed} of {all} passed.",
                "{all}개 중 {passed}개가 통과했습니다."
            )
        )?;
        let undecided = count(Some(Verdict::Undecided));
        if undecided > 0 {
            let text = say!(
                lang,
                "{undecided} neither passed nor failed before the time ran out. Give a longer --timeout.",
                "{undecided}개는 시간이 부족해서 판정을 보류했습니다. --timeout을 늘려 주세요."
            );
            writeln!(f, "{text}")?;
        }
        let unjudged = count(None);
        if unjudged > 0 {
            let text = say!(
                lang,
                "{unjudged} could not be judged.",
                "{unjudged}개는 채점하지 못했습니다."
            );
            writeln!(f, "{text}")?;
        }
        if self
            .rows
            .iter()
            .filter_map(|row| row.tally)
            .any(|tally| tally.run < tally.all)
        {
            let text = say!(
                lang,
                "A + marks a program that was not given every test, because time ran out.",
                "+ 표시는 시간이 모자라 일부 테스트만 돌렸다는 뜻입니다."
            );
            writeln!(f, "{text}")?;
        }
        let mut faults: Vec<_> = self.rows.iter().flat_map(|row| &row.faults).collect();
        faults.sort_by_key(|fault| fault.0);
        let mut groups: Vec<_> = faults.chunk_by(|a, b| a.0 == b.0).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        if !groups.is_empty() {
            writeln!(
                f,
                "\n{BOLD}{}{BOLD:#}",
                say!(lang, "The commonest mistakes", "가장 흔한 실수")
            )?;
        }
        groups.into_iter().take(COMMONEST).try_for_each(|group| {
            let ((name, text), is_one_form) = (group[0], group.iter().all(|it| it.1 == group[0].1));
            let sentence = text
                .split_inclusive(". ")
                .next()
                .filter(|_| is_one_form)
                .unwrap_or_default();
            writeln!(
                f,
                "{}",
                format!("{:3}  {}{sentence}", group.len(), padded(name, 28)).trim_end()
            )
        })
    }
}
