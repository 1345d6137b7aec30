//! The words on the line of progress while a program is judged.

use talchul_report::{Lang, say};

use crate::run::Phase;

impl Phase {
    /// What the judge is doing, when it has made `runs` runs in this phase.
    pub fn describe(self, runs: usize, lang: Lang) -> String {
        match self {
            Self::Compiling => say!(lang, "compiling", "컴파일하는 중"),
            Self::MakingTests => say!(lang, "making the tests", "테스트를 만드는 중"),
            Self::Testing(all) => {
                say!(
                    lang,
                    "{runs} of {all} tests",
                    "테스트 {all}개 중 {runs}개 완료"
                )
            }
            Self::Searching => say!(
                lang,
                "the fixed tests pass; searching on, {runs} more so far",
                "고정 테스트 통과, 반례를 더 찾는 중 ({runs}개 시도)"
            ),
            Self::Shrinking => {
                say!(
                    lang,
                    "found a failing input; shrinking it",
                    "반례를 찾아 작게 줄이는 중"
                )
            }
            Self::Explaining => say!(lang, "looking for the cause", "원인을 찾는 중"),
        }
    }
}
