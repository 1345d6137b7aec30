//! The results of `talchul grade` for a class of students: a table with a row for each program, the
//! totals, and the commonest mistakes.

mod row;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use talchul_report::document::{Document, Line, Style};
use talchul_report::text::{padded, safe};
use talchul_report::{Lang, say};
use unicode_width::UnicodeWidthStr;

use super::style_of;
use crate::finding::Tally;
use crate::run::Verdict;
pub use row::GradebookRow;

/// How many of the commonest mistakes are listed.
const LISTED_MISTAKES: usize = 5;

/// The column of file names is as wide as the longest name, but within these bounds.
const MIN_SOURCE_WIDTH: usize = 8;
const MAX_SOURCE_WIDTH: usize = 48;
/// The number of spaces after the longest file name.
const COLUMN_GAP: usize = 2;
/// The column of verdicts has room for `UNDECIDED` and a gap.
const VERDICT_WIDTH: usize = 11;
/// The width of the column that counts the tests passed.
const PASSED_WIDTH: usize = 10;
/// The width of the column of ids in the list of the commonest mistakes.
const MISTAKE_WIDTH: usize = 28;

/// The table of all students' results. Its layout is fixed before the first program is judged, so
/// that each row can be printed as soon as it is known.
#[derive(Debug)]
pub struct Gradebook {
    lang: Lang,
    source_width: usize,
    /// The programs that have been judged so far.
    pub rows: Vec<GradebookRow>,
}

impl Gradebook {
    /// An empty gradebook with room for the file names `sources`.
    pub fn new<'a>(sources: impl Iterator<Item = &'a str>, lang: Lang) -> Self {
        let longest = sources
            .map(|source| safe(source).width())
            .max()
            .unwrap_or(0);
        Self {
            lang,
            source_width: longest.clamp(MIN_SOURCE_WIDTH, MAX_SOURCE_WIDTH) + COLUMN_GAP,
            rows: Vec::new(),
        }
    }

    /// The table's row of headings.
    pub fn heading(&self) -> Document {
        let lang = self.lang;
        let headings = [
            padded(&say!(lang, "Source", "파일"), self.source_width),
            padded(&say!(lang, "Verdict", "결과"), VERDICT_WIDTH),
            padded(&say!(lang, "Passed", "통과"), PASSED_WIDTH),
            say!(lang, "Cause", "원인"),
        ];
        let mut document = Document::new();
        document.row(Line::styled(Style::Bold, headings.concat()));
        document
    }

    /// The table's line for `row`. A `+` after the number of passed tests means that some tests
    /// were not run.
    pub fn line(&self, row: &GradebookRow) -> Document {
        let (style, verdict) = match row.verdict {
            Some(verdict) => (style_of(verdict), verdict.to_string()),
            None => (Style::Caution, "-".into()),
        };
        let passed = match row.tally {
            Some(Tally { passed, run, all }) if run < all => format!("{passed}+/{all}"),
            Some(Tally { passed, all, .. }) => format!("{passed}/{all}"),
            None => "-".into(),
        };
        let line = Line::from(padded(&safe(&row.source), self.source_width))
            .then_styled(style, format!("{verdict:VERDICT_WIDTH$}"))
            .then(format!("{passed:PASSED_WIDTH$}"))
            .then(safe(&row.cause));

        let mut document = Document::new();
        document.row(line.trim_end());
        document
    }

    /// What follows the table: the totals, and the commonest mistakes.
    pub fn summary(&self) -> Document {
        let mut document = Document::new();
        document.blank();
        self.add_totals(&mut document);
        self.add_commonest_mistakes(&mut document);
        document
    }

    fn add_totals(&self, document: &mut Document) {
        let lang = self.lang;
        let count = |verdict| {
            self.rows
                .iter()
                .filter(|row| row.verdict == verdict)
                .count()
        };

        let all = self.rows.len();
        let passed = count(Some(Verdict::Accepted));
        document.paragraph(say!(
            lang,
            "{passed} of {all} passed.",
            "{all}개 중 {passed}개가 통과했습니다."
        ));

        let undecided = count(Some(Verdict::Undecided));
        if undecided > 0 {
            document.paragraph(say!(lang, "{undecided} neither passed nor failed before the time ran out. Give a longer --timeout.", "{undecided}개는 시간이 부족해서 판정을 보류했습니다. --timeout을 늘려 주세요."));
        }
        let unjudged = count(None);
        if unjudged > 0 {
            document.paragraph(say!(
                lang,
                "{unjudged} could not be judged.",
                "{unjudged}개는 채점하지 못했습니다."
            ));
        }
        let mut tallies = self.rows.iter().filter_map(|row| row.tally);
        if tallies.any(|tally| tally.run < tally.all) {
            document.paragraph(say!(
                lang,
                "A + marks a program that was not given every test, because time ran out.",
                "+ 표시는 시간이 모자라 일부 테스트만 돌렸다는 뜻입니다."
            ));
        }
    }

    /// Adds the commonest mistakes, each with its count and its first sentence.
    fn add_commonest_mistakes(&self, document: &mut Document) {
        let mut texts_by_id: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for fault in self.rows.iter().flat_map(|row| &row.faults) {
            texts_by_id.entry(fault.id).or_default().push(&fault.text);
        }
        if texts_by_id.is_empty() {
            return;
        }
        // The sort is stable, so mistakes that are equally common stay in alphabetical order.
        let mut mistakes = Vec::from_iter(texts_by_id);
        mistakes.sort_by_key(|(_, texts)| Reverse(texts.len()));

        document.blank();
        document.heading(say!(self.lang, "The commonest mistakes", "가장 흔한 실수"));
        for (id, texts) in mistakes.into_iter().take(LISTED_MISTAKES) {
            // One mistake can have several texts, such as one for each direction that a program can
            // forget. Then no single sentence is true of all the programs.
            let has_one_text = texts.iter().all(|text| *text == texts[0]);
            let sentence = if has_one_text {
                first_sentence(texts[0])
            } else {
                ""
            };
            let row = format!("{:3}  {}{sentence}", texts.len(), padded(id, MISTAKE_WIDTH));
            document.row(row.trim_end());
        }
    }
}

fn first_sentence(text: &str) -> &str {
    text.split_inclusive(". ").next().unwrap_or_default()
}
