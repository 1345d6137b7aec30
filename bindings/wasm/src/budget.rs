//! What one call may use, and its line of progress.

use std::cell::Cell;
use std::ops::ControlFlow::{self, Break, Continue};

use js_sys::{Date, Function};
use talchul::{Progress, Shortage, Solver};
use talchul_report::{Lang, Size};
use wasm_bindgen::JsValue;

/// A phone ends a tab that takes much more.
const MEMORY: usize = 256 << 20;
const SECONDS: f64 = 30.0;
const PROGRESS_MILLIS: f64 = 200.0;

#[derive(Debug)]
pub(crate) struct Budget<'a> {
    lang: Lang,
    progress: &'a Function,
    start: f64,
    last_told: Cell<f64>,
}

impl<'a> Budget<'a> {
    pub(crate) fn start(lang: Lang, progress: &'a Function) -> Self {
        let start = Date::now();
        Self {
            lang,
            progress,
            start,
            last_told: start.into(),
        }
    }

    pub(crate) fn solver() -> Solver {
        Solver::new().with_max_memory(MEMORY)
    }

    /// For a solver's watcher.
    pub(crate) fn check(&self, progress: Progress) -> ControlFlow<()> {
        let (moves, memory) = (progress.no_shorter_than, Size(progress.memory));
        self.check_with(|| match self.lang {
            Lang::En => format!("No route is shorter than {moves}; {memory} in use"),
            Lang::Ko => format!("적어도 {moves}번은 움직여야 합니다 ({memory} 사용 중)"),
        })
    }

    pub(crate) fn check_with(&self, line: impl FnOnce() -> String) -> ControlFlow<()> {
        let now = Date::now();
        if now - self.last_told.get() >= PROGRESS_MILLIS {
            self.last_told.set(now);
            let _ = self.progress.call1(&JsValue::NULL, &line().into());
        }
        if now - self.start < SECONDS * 1000.0 {
            Continue(())
        } else {
            Break(())
        }
    }

    pub(crate) fn cause(&self, shortage: Shortage) -> String {
        let [en, ko] = match shortage {
            Shortage::Cancelled => [format!("{SECONDS} s"), format!("{SECONDS}초")],
            _ => [
                format!("{} of memory", Size(MEMORY)),
                format!("메모리 {}", Size(MEMORY)),
            ],
        };
        match self.lang {
            Lang::En => format!("{en} was not enough; the command can be given more"),
            Lang::Ko => format!("{ko}로는 부족했습니다. 명령줄 도구에서는 한도를 늘릴 수 있습니다"),
        }
    }

    pub(crate) fn gave_up(&self, shortage: Shortage) -> anyhow::Error {
        anyhow::anyhow!(
            "{}: {}.",
            ["Gave up", "탐색 포기"][self.lang as usize],
            self.cause(shortage)
        )
    }
}
