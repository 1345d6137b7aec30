//! The name of a verdict, and the sentences that follow it on the same line.

use std::cmp::Ordering;

use talchul_report::text::safe;
use talchul_report::{Lang, say};

use super::JudgeReport;
use crate::finding::Counterexample;
use crate::hint::Hint;
use crate::run::{OutputEnd, Verdict, Workarounds};

/// The full name of a verdict.
pub(super) fn name_of(verdict: Verdict, lang: Lang) -> String {
    match verdict {
        Verdict::Accepted => say!(lang, "Passed", "통과"),
        Verdict::WrongAnswer => say!(lang, "Wrong answer", "틀렸습니다"),
        Verdict::TimeLimit => say!(lang, "Time limit exceeded", "시간 초과"),
        Verdict::MemoryLimit => say!(lang, "Memory limit exceeded", "메모리 초과"),
        Verdict::OutputLimit => say!(lang, "Output limit exceeded", "출력 초과"),
        Verdict::RuntimeError => say!(lang, "Runtime error", "런타임 에러"),
        Verdict::CompileError => say!(lang, "Compile error", "컴파일 에러"),
        Verdict::Undecided => say!(lang, "Not decided", "판정 보류"),
    }
}

impl JudgeReport<'_> {
    /// Says how many inputs the program passed, and warns that passing is no proof.
    pub(super) fn summary_of_pass(&self) -> String {
        if self.finding.is_from_browser {
            return self.summary_of_pass_in_browser();
        }
        let tried = self.finding.tried;
        let most = self.usage_in_words(self.finding.peak);
        say!(
            self.job.lang,
            "right on all {tried} inputs tried, using at most {most}.\nThat is no proof: the real judge has other inputs. To search further, raise --search or change --seed.",
            "테스트 {tried}개를 모두 통과했습니다. 최대 사용량은 {most}입니다.\n실제 채점 데이터는 이와 다르므로 정답이라는 증명은 아닙니다. 더 찾아보려면 --search를 늘리거나 --seed를 바꿔 보세요."
        )
    }

    /// How far the judge got before its time ran out, and how to give it more time.
    pub(super) fn summary_of_timeout(&self) -> String {
        let lang = self.job.lang;
        let seconds = self.job.timeout.as_secs_f64();
        let progress = match self.finding.tried {
            0 => say!(
                lang,
                "the time ran out after {seconds} s, before any test was tried.",
                "테스트를 하나도 실행하기 전에 {seconds}초가 지나 중단했습니다."
            ),
            tried => say!(
                lang,
                "the time ran out after {seconds} s, at test {tried}. No test has failed so far.",
                "{seconds}초가 지나 {tried}번째 테스트에서 중단했습니다. 여기까지 틀린 테스트는 없습니다."
            ),
        };
        let advice = if self.finding.is_from_browser {
            say!(
                lang,
                "To try them all, press the button below.",
                "모두 실행하려면 아래 버튼을 누르세요."
            )
        } else {
            say!(
                lang,
                "To try them all, raise --timeout.",
                "모두 실행하려면 --timeout을 늘리세요."
            )
        };
        say!(
            lang,
            "{progress}\nThis is not a pass, since tests remain. {advice}",
            "{progress}\n남은 테스트가 있으므로 통과가 아닙니다. {advice}"
        )
    }

    /// Which test failed, and how the counterexample that is shown relates to that test.
    pub(super) fn origin_of(&self, failure: &Counterexample) -> String {
        let lang = self.job.lang;
        if self.finding.hints.contains(&Hint::StateBetweenCalls) {
            let calls = failure.trial.test.board_count();
            return say!(
                lang,
                "when it is called on these {calls} inputs in one process, the last call fails.",
                "한 프로세스에서 아래 입력 {calls}개로 차례로 호출하면 마지막 호출이 실패합니다."
            );
        }

        let failed_test = if let Some(name) = &failure.own_input {
            let name = safe(name);
            say!(
                lang,
                "your input {name} fails",
                "직접 주신 입력({name})에서 실패했습니다"
            )
        } else {
            let number = self.finding.tried;
            say!(
                lang,
                "test {number} fails",
                "{number}번째 테스트에서 실패했습니다"
            )
        };
        let relation = match failure.size_change {
            None => String::new(),
            Some(Ordering::Less) => say!(
                lang,
                ", and so does this simpler one",
                ". 아래는 더 간단하게 줄인 반례입니다"
            ),
            Some(_) => say!(
                lang,
                ", and so does this one",
                ". 아래는 원인이 더 잘 드러나는 다른 반례입니다"
            ),
        };
        format!("{failed_test}{relation}.")
    }

    /// The heading for what the judge found when it judged the program again, with `workarounds`
    /// for a fault in reading or printing.
    pub(super) fn heading_of_behind(&self, workarounds: &Workarounds) -> String {
        let lang = self.job.lang;
        match workarounds.answer_at {
            Some(OutputEnd::First) => say!(
                lang,
                "Behind that, on small boards and by the start of the output alone:",
                "작은 판에서 출력의 앞부분만 보고 채점하면:"
            ),
            Some(OutputEnd::Last) => say!(
                lang,
                "Behind that, on small boards and by the end of the output alone:",
                "작은 판에서 출력의 끝부분만 보고 채점하면:"
            ),
            None => {
                let file = safe(workarounds.file.as_deref().unwrap_or_default());
                say!(
                    lang,
                    "Behind that, with the input in {file}:",
                    "입력을 {file}에 넣어 주고 채점하면:"
                )
            }
        }
    }
}
