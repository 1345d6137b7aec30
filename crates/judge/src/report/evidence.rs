//! The evidence of a failure: the input, the right output, the program's output, and how its run
//! ended. None of it is indented, so the reader can copy it from a terminal.

use talchul_report::document::Document;
use talchul_report::text::safe;
use talchul_report::{Lang, Size, say};

use super::JudgeReport;
use super::excerpt::{Excerpt, excerpt};
use crate::run::{OUTPUT_LIMIT, Termination, Trial, Usage, Verdict};
use crate::test::Test;

/// The most lines of an input that is printed whole. A board of 100 rows fits, with its header.
const MAX_PRINTED_LINES: usize = 104;
/// The most bytes in a line of an input that is printed whole.
const MAX_PRINTED_LINE_LENGTH: usize = 104;
/// The most bytes in a line if the input is a function's argument, which has a whole board on one
/// line.
const MAX_PRINTED_ARGUMENT_LENGTH: usize = 1000;

impl Test {
    /// Whether the input is small enough to be printed whole, and copied from a terminal.
    pub fn is_printable(&self) -> bool {
        let max_length = if self.function().is_some() {
            MAX_PRINTED_ARGUMENT_LENGTH
        } else {
            MAX_PRINTED_LINE_LENGTH
        };
        self.input().lines().count() <= MAX_PRINTED_LINES
            && self.input().lines().all(|line| line.len() <= max_length)
    }

    /// The whole input, or only its first lines if it is too large.
    pub(super) fn printed_input(&self, lang: Lang) -> String {
        if self.is_printable() {
            self.input().to_owned()
        } else {
            excerpt(self.input(), Excerpt::LARGE_INPUT, lang)
        }
    }
}

/// The headings of the three listings that show a failure.
pub(super) struct ListingHeadings {
    pub(super) input: String,
    /// The heading of the right output.
    pub(super) expected: String,
    /// The heading of the program's output.
    pub(super) actual: String,
}

impl ListingHeadings {
    pub(super) fn of(test: &Test, lang: Lang) -> Self {
        let Some(function) = test.function() else {
            return Self {
                input: say!(lang, "Input", "입력"),
                expected: say!(lang, "Expected output", "올바른 출력"),
                actual: say!(lang, "Your output", "내 프로그램의 출력"),
            };
        };
        let site = function.site.name();
        let names = function.arguments.join(", ");
        Self {
            input: say!(
                lang,
                "Input ({names}), to paste into a test case on {site}",
                "입력({names}): {site}의 테스트 케이스에 그대로 붙여 넣으세요"
            ),
            expected: say!(lang, "Expected value", "올바른 반환값"),
            actual: say!(lang, "Your value", "내 함수의 반환값"),
        }
    }
}

impl JudgeReport<'_> {
    /// Adds the input of `trial`, both outputs, what else the program printed, and how it ended.
    pub(super) fn add_evidence(&self, document: &mut Document, trial: &Trial<Test>) {
        let lang = self.job.lang;
        let Trial { test, run, .. } = trial;
        let headings = ListingHeadings::of(test, lang);

        document.listing(headings.input, test.printed_input(lang));
        if let Some(path) = self.saved {
            let path = safe(path);
            document.blank();
            document.paragraph(say!(
                lang,
                "The input is saved in {path}",
                "입력을 저장한 파일: {path}"
            ));
        }
        document.listing(
            headings.expected,
            excerpt(test.expected(), Excerpt::OUTPUT, lang),
        );

        let mut output = excerpt(&String::from_utf8_lossy(&run.stdout), Excerpt::OUTPUT, lang);
        if output.is_empty() {
            output = say!(lang, "(nothing)", "(없음)") + "\n";
        }
        document.listing(headings.actual, output);

        let errors = excerpt(&run.stderr, Excerpt::ERRORS, lang);
        if !errors.is_empty() {
            // A function's answer is its value, so everything that it prints is sent to standard
            // error.
            let heading = match test.function() {
                Some(_) => say!(lang, "What it printed", "내 함수가 출력한 내용"),
                None => say!(lang, "Standard error", "표준 에러"),
            };
            document.listing(heading, errors);
        }

        if let Some(ending) = self.abnormal_ending(trial) {
            document.blank();
            document.paragraph(ending);
        }
    }

    /// A sentence on how the run ended, unless it ended normally.
    fn abnormal_ending(&self, trial: &Trial<Test>) -> Option<String> {
        let lang = self.job.lang;
        let is_in_browser = self.finding.is_from_browser;
        let used = self.usage_in_words(trial.run.usage);
        let sentence = match trial.run.termination {
            Termination::OutOfWallTime => {
                let wall = self.job.limits.wall().as_secs_f64();
                say!(
                    lang,
                    "It had not ended after {wall} s on the clock, having used {used}.",
                    "실제 시간으로 {wall}초가 지나도 끝나지 않았습니다. 그때까지의 사용량은 {used}입니다."
                )
            }
            Termination::OutOfTime if is_in_browser => self.too_slow_in_browser(&used),
            _ if is_in_browser && trial.verdict == Verdict::MemoryLimit => say!(
                lang,
                "It used more memory than the limit.",
                "메모리를 제한보다 많이 썼습니다."
            ),
            _ if trial.verdict.is_resource_limit() => say!(
                lang,
                "It was stopped after using {used}.",
                "중단될 때까지의 사용량은 {used}입니다."
            ),
            Termination::OutOfOutput => {
                let most = Size(OUTPUT_LIMIT);
                say!(
                    lang,
                    "It was stopped after printing {most}.",
                    "출력이 {most}를 넘어 중단했습니다."
                )
            }
            Termination::Crash(cause) => say!(
                lang,
                "It crashed with {cause}.",
                "비정상 종료했습니다({cause})."
            ),
            Termination::StackOverflow => {
                say!(lang, "It ran out of stack.", "스택이 부족해 종료했습니다.")
            }
            Termination::Exit(code) if code != 0 => say!(
                lang,
                "It exited with code {code}.",
                "비정상 종료했습니다(종료 코드 {code})."
            ),
            _ => return None,
        };
        Some(sentence)
    }

    /// The time and memory of a run, as far as they were measured.
    pub(super) fn usage_in_words(&self, usage: Usage) -> String {
        let lang = self.job.lang;
        let time = usage.time.as_secs_f64();
        let memory = Size::from(usage.memory);
        if self.finding.is_from_browser {
            say!(lang, "{time:.2} s on the clock", "실제 시간 {time:.2}초")
        } else if usage.memory == 0 {
            // A run can be too short for its memory to be measured.
            say!(lang, "{time:.2} s of CPU time", "CPU 시간 {time:.2}초")
        } else {
            say!(
                lang,
                "{time:.2} s of CPU time and {memory}",
                "CPU 시간 {time:.2}초, 메모리 {memory}"
            )
        }
    }
}
