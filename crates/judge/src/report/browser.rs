//! What a report says differently in a browser. A browser has no command-line flags, cannot measure
//! CPU time, and has limits of its own that an online judge does not have.

use talchul_core::grid::Size;
use talchul_report::document::{Document, Line, Style};
use talchul_report::text::{clipped, safe};
use talchul_report::{Lang, say};

use super::JudgeReport;
use super::evidence::ListingHeadings;
use super::excerpt::{Excerpt, excerpt};
use crate::program::Lack;
use crate::run::{BrowserLimit, Hindrance};
use crate::test::Test;

/// The most columns of a missing library's name that are shown.
const MAX_LIBRARY_WIDTH: usize = 120;

fn no_verdict(lang: Lang) -> Line {
    let sentence = say!(
        lang,
        "This browser cannot judge the program, so there is no verdict.",
        "이 브라우저에서는 프로그램을 채점할 수 없어 판정하지 않습니다."
    );
    Line::styled(Style::Caution, sentence)
}

fn needs_library(library: &str, lang: Lang) -> String {
    let library = clipped(&safe(library), MAX_LIBRARY_WIDTH);
    say!(
        lang,
        "It needs {library}, which the browser lacks.\nWrite it without that, or use the talchul command on a computer that has it.",
        "프로그램에 필요한 것({library})이 브라우저에 없습니다.\n그것을 쓰지 않도록 고치거나, 그것이 있는 컴퓨터에서 talchul 명령을 쓰세요."
    )
}

impl Lack {
    /// What a browser shows instead of a report. It gives no advice on installing things, since
    /// nothing can be installed there.
    pub fn document_for_browser(&self, lang: Lang) -> Document {
        let mut document = Document::new();
        document.paragraph(no_verdict(lang));
        if self.is_library() {
            document.paragraph(needs_library(&self.what, lang));
        } else {
            document.paragraph(self.to_string());
        }
        document
    }
}

impl JudgeReport<'_> {
    /// Explains why there is no verdict: the browser's limitation, the input on which it appeared,
    /// and what the user can do.
    pub(super) fn add_why_no_verdict(&self, document: &mut Document, hindrance: &Hindrance<Test>) {
        let lang = self.job.lang;
        document.paragraph(no_verdict(lang));
        document.paragraph(hindrance_in_words(hindrance, lang));
        // A missing library has nothing to do with the input, so the input is not shown.
        if hindrance.obstacle == BrowserLimit::Library {
            return;
        }
        document.paragraph(say!(
            lang,
            "No wrong answer was found. For a verdict, run the command below on your computer.",
            "틀린 답은 찾지 못했습니다. 판정을 받으려면 내 컴퓨터에서 아래 명령을 실행하세요."
        ));

        let test = &hindrance.trial.test;
        let size = match test.small_size() {
            Some(_) => Excerpt::first(test.input().lines().count()),
            None => Excerpt::LARGE_INPUT,
        };
        let headings = ListingHeadings::of(test, lang);
        document.listing(headings.input, excerpt(test.input(), size, lang));

        if hindrance.obstacle == BrowserLimit::Stack
            && let Some(Size {
                rows,
                cols,
                floors: 1,
            }) = test.small_size()
        {
            document.blank();
            document.paragraph(say!(lang, "This board is only {rows} x {cols}, so the recursion may never end. Check that each position is marked as visited before the call.", "이 판은 {rows} x {cols}밖에 되지 않으니, 재귀가 끝나지 않는 것일 수 있습니다. 호출하기 전에 방문 표시를 하는지 확인하세요."));
        }
    }

    /// How many inputs the program passed, and what a browser could not check.
    pub(super) fn summary_of_pass_in_browser(&self) -> String {
        let tried = self.finding.tried;
        let most = self.usage_in_words(self.finding.peak);
        say!(
            self.job.lang,
            "right on all {tried} inputs tried, taking at most {most}.\nThat is no proof: the real judge has other inputs, and measures CPU time and memory, which a browser cannot. The command below measures both.",
            "테스트 {tried}개를 모두 통과했습니다. 가장 오래 걸린 입력은 {most}입니다.\n실제 채점 데이터는 이와 다르고 브라우저에서는 CPU 시간과 메모리를 잴 수 없으므로, 정답이라는 증명은 아닙니다. 아래 명령은 둘 다 잽니다."
        )
    }

    /// Says that the program had not ended after the time `used`, and why wall-clock time is enough
    /// for a verdict in this case.
    pub(super) fn too_slow_in_browser(&self, used: &str) -> String {
        say!(
            self.job.lang,
            "It had not ended after {used}. A test of this computer's speed ran beside it, and shows that a fast judge would have stopped it too.",
            "{used}가 지나도 끝나지 않았습니다. 그동안 함께 잰 이 컴퓨터의 속도로 보아, 빠른 채점 서버에서도 시간 초과입니다."
        )
    }
}

fn hindrance_in_words(hindrance: &Hindrance<Test>, lang: Lang) -> String {
    let run = &hindrance.trial.run;
    match hindrance.obstacle {
        BrowserLimit::Stack => say!(
            lang,
            "On the input below it needs a deeper stack than the browser has. A judge's stack is deeper.",
            "아래 입력에서 브라우저의 스택이 모자랍니다. 채점 서버의 스택은 이보다 큽니다."
        ),
        BrowserLimit::Speed => {
            let seconds = run.usage.time.as_secs_f64();
            say!(
                lang,
                "On the input below it is right, but took {seconds:.1} s on the clock. A browser cannot measure CPU time, so the cause may be the program, the browser or a busy computer.",
                "아래 입력에서 답은 맞지만 실제 시간으로 {seconds:.1}초가 걸렸습니다. 브라우저에서는 CPU 시간을 잴 수 없어, 프로그램이 느린 것인지 브라우저나 컴퓨터가 느린 것인지 알 수 없습니다."
            )
        }
        BrowserLimit::Memory => say!(
            lang,
            "On the input below it takes much memory, and the browser cannot tell whether that is within the limit.",
            "아래 입력에서 메모리를 많이 쓰는데, 브라우저에서는 그것이 제한 안인지 알 수 없습니다."
        ),
        BrowserLimit::Library => needs_library(&run.stderr, lang),
    }
}
