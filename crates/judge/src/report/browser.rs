//! What a report says differently in a browser, which has no flags, measures no CPU time, and has
//! limits of its own.

use std::fmt::{self, Formatter};

use super::excerpt::excerpt;
use super::{Report, heading, wording};
use crate::Lack;
use crate::levels::Test;
use crate::run::{BrowserLimit, Hindrance};
use talchul_report::style::CAUTION;
use talchul_report::text::{clipped, safe};
use talchul_report::{Lang, say};

/// The most lines that are shown of a large input that could not be judged.
const LISTED_LINES: usize = 4;

fn no_verdict(lang: Lang) -> String {
    let title = say!(
        lang,
        "This browser cannot judge the program, so there is no verdict.",
        "이 브라우저에서는 프로그램을 채점할 수 없어 판정하지 않습니다."
    );
    format!("{CAUTION}{title}{CAUTION:#}")
}

fn needs(library: &str, lang: Lang) -> String {
    let library = clipped(&safe(library), 120);
    say!(
        lang,
        "It needs {library}, which the browser lacks.\nWrite it without that, or use the talchul command on a computer that has it.",
        "프로그램에 필요한 것({library})이 브라우저에 없습니다.\n그것을 쓰지 않도록 고치거나, 그것이 있는 컴퓨터에서 talchul 명령을 쓰세요."
    )
}

impl Lack {
    /// What stands in place of a report in a browser, where nothing can be installed.
    #[must_use]
    pub fn in_browser(&self, lang: Lang) -> String {
        let reason = if self.is_library() {
            needs(&self.what, lang)
        } else {
            self.to_string()
        };
        format!("{}\n{reason}\n", no_verdict(lang))
    }
}

impl Report<'_> {
    /// Says why there is no verdict, and what to do.
    pub(super) fn hindered(
        &self,
        f: &mut Formatter<'_>,
        hindrance: &Hindrance<Test>,
    ) -> fmt::Result {
        let lang = self.job.lang;
        writeln!(f, "\n{}\n{}", no_verdict(lang), self.reason(hindrance))?;
        if hindrance.obstacle == BrowserLimit::Library {
            return Ok(());
        }
        let advice = say!(
            lang,
            "No wrong answer was found. For a verdict, run the command below on your computer.",
            "틀린 답은 찾지 못했습니다. 판정을 받으려면 내 컴퓨터에서 아래 명령을 실행하세요."
        );
        writeln!(f, "{advice}")?;

        let test = &hindrance.trial.test;
        let [input, ..] = wording::listings(test.problem, lang);
        heading(f, &input)?;
        let lines = test
            .small_board()
            .map_or(LISTED_LINES, |_| test.input.lines().count());
        f.write_str(&excerpt(&test.input, lines, 0, lang))?;
        if hindrance.obstacle == BrowserLimit::Stack
            && let Some(board) = test.small_board()
        {
            let rows = board.rows();
            let cols = board.cols();
            let doubt = say!(
                lang,
                "This board is only {rows} x {cols}, so the recursion may never end. Check that each position is marked as visited before the call.",
                "이 판은 {rows} x {cols}밖에 되지 않으니, 재귀가 끝나지 않는 것일 수 있습니다. 호출하기 전에 방문 표시를 하는지 확인하세요."
            );
            writeln!(f, "\n{doubt}")?;
        }
        Ok(())
    }

    fn reason(&self, hindrance: &Hindrance<Test>) -> String {
        let lang = self.job.lang;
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
            BrowserLimit::Library => needs(&run.stderr, lang),
        }
    }

    pub(super) fn pass_in_browser(&self) -> String {
        let tried = self.finding.tried;
        let most = self.figures(self.finding.peak);
        say!(
            self.job.lang,
            "right on all {tried} inputs tried, taking at most {most}.\nThat is no proof: the real judge has other inputs, and measures CPU time and memory, which a browser cannot. The command below measures both.",
            "테스트 {tried}개를 모두 통과했습니다. 가장 오래 걸린 입력은 {most}입니다.\n실제 채점 데이터는 이와 다르고 브라우저에서는 CPU 시간과 메모리를 잴 수 없으므로, 정답이라는 증명은 아닙니다. 아래 명령은 둘 다 잽니다."
        )
    }

    /// Why a time on the clock is enough for a verdict.
    pub(super) fn too_slow_in_browser(&self, used: &str) -> String {
        say!(
            self.job.lang,
            "It had not ended after {used}. A test of this computer's speed ran beside it, and shows that a fast judge would have stopped it too.",
            "{used}가 지나도 끝나지 않았습니다. 그동안 함께 잰 이 컴퓨터의 속도로 보아, 빠른 채점 서버에서도 시간 초과입니다."
        )
    }
}
