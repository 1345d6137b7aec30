//! What the judge is doing, on a terminal.

use std::sync::Mutex;
use std::time::Duration;

use super::report::{Lang, say};
use crate::cli::host::progress::ProgressLine;
use crate::cli::host::{interrupt, lock};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stage {
    Compiling,
    /// With the number of tests.
    Testing(usize),
    Searching,
    Shrinking,
    Explaining,
}

/// Shared by all the threads that run the program.
pub(crate) struct Progress(Mutex<State>);

struct State {
    line: ProgressLine,
    lang: Lang,
    stage: Stage,
    runs: usize,
}

impl Progress {
    pub(crate) fn new(lang: Lang) -> Self {
        let line = ProgressLine::start();
        Self(Mutex::new(State { line, lang, stage: Stage::Compiling, runs: 0 }))
    }

    pub(crate) fn enter(&self, stage: Stage) {
        let mut now = lock(&self.0);
        (now.stage, now.runs) = (stage, 0);
    }

    pub(crate) fn elapsed(&self) -> Duration {
        lock(&self.0).line.elapsed()
    }

    pub(crate) fn count_run(&self) {
        lock(&self.0).runs += 1;
        self.pulse();
    }

    /// Keeps the line alive, and tells whether the user has pressed Ctrl-C.
    pub(crate) fn pulse(&self) -> bool {
        let State { ref mut line, lang, stage, runs } = *lock(&self.0);
        line.update(|| match stage {
            Stage::Compiling => say!(lang, "compiling", "컴파일하는 중"),
            Stage::Testing(all) => {
                say!(lang, "{runs} of {all} tests", "테스트 {all}개 중 {runs}개 완료")
            }
            Stage::Searching => say!(
                lang,
                "the fixed tests pass; searching on, {runs} more so far",
                "고정 테스트 통과, 반례를 더 찾는 중 ({runs}개 시도)"
            ),
            Stage::Shrinking => {
                say!(lang, "found a failing input; shrinking it", "반례를 찾아 작게 줄이는 중")
            }
            Stage::Explaining => say!(lang, "looking for the cause", "원인을 찾는 중"),
        });
        interrupt::requested()
    }
}
