//! Puts what the judge found about the cause of a failure into words, and picks what to show.
//!
//! Each piece of evidence becomes a [`CauseNote`]. The notes are ordered from the most specific to
//! the least, and only the first two are shown.

mod growth;
mod pattern;
mod table;

use talchul_report::document::{Document, Line, Style};
use talchul_report::say;
use talchul_report::text::{clipped, safe};

use super::excerpt::{Excerpt, excerpt};
use super::hints;
use crate::diagnosis::{NamedMistakes, SourceLine};
use crate::finding::Finding;
use crate::hint::Hint;
use crate::job::Job;
use crate::run::Verdict;

/// The most causes that are shown. More would be noise.
const MAX_CAUSES: usize = 2;
/// The most columns of a sanitizer's message that are shown.
const MAX_SANITIZER_WIDTH: usize = 120;

/// One section of a report that says something about the cause of a failure.
#[derive(Clone, Debug)]
pub(super) struct CauseNote {
    pub(super) title: String,
    /// The short names that a gradebook shows: ids of mistakes, hints or patterns, or a source line
    /// or a cell.
    pub(super) names: Vec<String>,
    /// A few sentences.
    pub(super) text: String,
    /// Lines that must keep their layout, such as source code or a table. It may be empty.
    pub(super) listing: String,
}

/// The one or two causes of `finding` that help most.
pub(super) fn of_finding(job: &Job, finding: &Finding) -> Vec<CauseNote> {
    let explanation = &finding.explanation;
    let mut causes = Vec::new();
    if let Some(mistakes) = &explanation.named_mistakes {
        causes.push(CauseNote::of_mistakes(job, mistakes));
    }
    if let Some(line) = &explanation.line {
        causes.push(CauseNote::of_source_line(job, line));
    }
    // Once a mistake has a name, descriptions of its symptoms add nothing.
    if explanation.named_mistakes.is_none() {
        causes.extend(symptoms(job, finding));
    }
    causes.truncate(MAX_CAUSES);
    causes
}

/// The notes that describe how the program fails without naming a mistake, the most specific first.
fn symptoms(job: &Job, finding: &Finding) -> Vec<CauseNote> {
    let explanation = &finding.explanation;
    // An index out of bounds is only a symptom, so a specific pattern says more than that hint.
    let (vague_hints, specific_hints): (Vec<_>, Vec<_>) = finding
        .hints
        .iter()
        .filter(|hint| !hint.is_warning())
        .partition(|hint| **hint == Hint::OutOfBounds);
    let (specific_patterns, vague_patterns): (Vec<_>, Vec<_>) = explanation
        .patterns
        .iter()
        .partition(|pattern| pattern.kind.is_specific());
    let note_of_hint = |hint| CauseNote::of_hint(job, hint);
    let note_of_pattern = |pattern| CauseNote::of_pattern(job, pattern);

    let mut notes = Vec::new();
    if let Some(growth) = &explanation.growth {
        notes.push(CauseNote::of_growth(job, growth, finding));
    }
    notes.extend(specific_hints.into_iter().map(note_of_hint));
    notes.extend(specific_patterns.into_iter().map(note_of_pattern));
    notes.extend(vague_hints.into_iter().map(note_of_hint));
    if let Some(table) = &explanation.table
        && let Some(failure) = &finding.counterexample
        && let Some(test) = failure.trial.test.as_escape()
    {
        notes.push(CauseNote::of_table(job, table, test));
    }
    notes.extend(vague_patterns.into_iter().map(note_of_pattern));
    notes
}

impl CauseNote {
    /// A note with one short name and no listing.
    fn new(title: String, name: &str, text: String) -> Self {
        Self {
            title,
            names: vec![name.into()],
            text,
            listing: String::new(),
        }
    }

    pub(super) fn of_hint(job: &Job, hint: &Hint) -> Self {
        let title = if hint.is_warning() {
            say!(job.lang, "Note", "참고")
        } else {
            say!(job.lang, "Hint", "힌트")
        };
        Self::new(title, hint.id(), hints::text_of(hint, job.words()))
    }

    /// The note for one known mistake or a pair. A mistake that does not explain every answer of
    /// the program is called a suspect, and the note says how many failures it explains.
    fn of_mistakes(job: &Job, named: &NamedMistakes) -> Self {
        let lang = job.lang;
        let mistakes = &named.mistakes;
        let is_single = mistakes.len() == 1;
        let kind = match named.share {
            None => say!(lang, "Likely mistake", "의심되는 실수"),
            Some(_) if is_single => say!(lang, "Suspect", "원인 후보"),
            Some(_) => say!(lang, "Suspects", "원인 후보"),
        };

        let mut sentences: Vec<_> = mistakes
            .iter()
            .map(|mistake| mistake.text(job.words()))
            .collect();
        if let Some(share) = named.share {
            let explained = share.count;
            let all = share.of;
            let subject = if is_single {
                say!(lang, "This explains", "이 실수로")
            } else {
                say!(lang, "Together they explain", "두 실수로")
            };
            sentences.push(say!(
                lang,
                "{subject} {explained} of your {all} failures on small tests.",
                "작은 테스트에서 틀린 {all}개 중 {explained}개가 {subject} 설명됩니다."
            ));
        }

        let ids: Vec<_> = mistakes
            .iter()
            .map(|mistake| mistake.id.to_owned())
            .collect();
        Self {
            title: format!("{kind}: {}", ids.join(", ")),
            names: ids,
            text: sentences.join(" "),
            listing: String::new(),
        }
    }

    /// The note for the line of the program that crashes, or that a sanitizer reports.
    fn of_source_line(job: &Job, line: &SourceLine) -> Self {
        let lang = job.lang;
        let SourceLine { number, count, .. } = *line;
        let text = match &line.undefined {
            Some(message) => {
                let what = clipped(message, MAX_SANITIZER_WIDTH);
                say!(
                    lang,
                    "On this input, a build with sanitizers reports: {what}. After that, the program may do anything.",
                    "새니타이저를 켜고 빌드해 이 입력을 넣으면 다음 오류가 나옵니다: {what}. 이때부터는 프로그램이 어떻게 동작할지 알 수 없습니다."
                )
            }
            None if count == 1 => say!(
                lang,
                "The program crashes here.",
                "이 줄에서 오류가 납니다."
            ),
            None => say!(
                lang,
                "The program crashes here, on {count} inputs.",
                "입력 {count}개에서 이 줄이 오류를 냅니다."
            ),
        };

        let file = safe(&job.file);
        let title = say!(lang, "Line {number} of {file}", "{file}의 {number}번째 줄");
        let name = say!(lang, "line {number}", "{number}번째 줄");
        Self {
            listing: excerpt(&line.code, Excerpt::first(1), lang),
            ..Self::new(title, &name, text)
        }
    }

    /// The note that admits that no cause was found, or `None` if `verdict` is not the failure of a
    /// run.
    pub(super) fn unknown(job: &Job, verdict: Verdict) -> Option<Self> {
        let lang = job.lang;
        let text = match verdict {
            Verdict::Accepted | Verdict::CompileError | Verdict::Undecided => return None,
            _ if verdict.is_resource_limit() && job.problem.as_grid().is_some() => say!(
                lang,
                "Check that every loop ends on this input. Then work out how many steps and how much memory your method needs on an input of this size, and look for work that is repeated.",
                "이 입력에서 모든 반복문이 끝나는지 확인하세요. 그런 다음 이 크기의 입력에서 내 방법에 연산과 메모리가 얼마나 드는지 따져 보고, 되풀이하는 일이 없는지 살펴보세요."
            ),
            _ if job.problem.as_grid().is_some() => say!(
                lang,
                "Follow your program on this input, and compare each step with the statement.",
                "위 입력으로 내 프로그램을 한 단계씩 따라가며 문제의 조건과 비교해 보세요."
            ),
            _ if verdict.is_resource_limit() => say!(
                lang,
                "Smaller boards of this kind showed no clear rate of growth.",
                "같은 종류의 더 작은 판에서는 뚜렷한 증가 양상이 보이지 않았습니다."
            ),
            _ => say!(
                lang,
                "The program does not answer as any known mistake would. Trace it on this input, and compare each step with the rules.",
                "알려진 실수 가운데 이 프로그램처럼 답하는 것이 없습니다. 위 입력으로 한 단계씩 따라가며 규칙과 비교해 보세요."
            ),
        };
        Some(Self {
            title: say!(lang, "The cause is unknown", "원인은 알아내지 못했습니다"),
            names: Vec::new(),
            text,
            listing: String::new(),
        })
    }

    /// Adds the title, the listing, and then the text with each sentence on a line of its own.
    pub(super) fn add_to(&self, document: &mut Document) {
        document.blank();
        document.paragraph(Line::styled(Style::Caution, &self.title));
        document.preformatted(self.listing.clone());
        for sentence in self.text.split_inclusive(". ") {
            document.paragraph(sentence.trim_end());
        }
    }
}
