//! Shows the progress of a judging on the terminal, and passes Ctrl-C on to the runner.

use std::sync::Mutex;
use std::time::Duration;

use talchul_judge::Phase;
use talchul_report::Lang;
use talchul_runner::Supervisor;

use crate::host::progress::ProgressLine;
use crate::host::{interrupt, lock};

/// The progress of judging one program. The threads that run the program update this value.
pub(super) struct JudgeProgress {
    lang: Lang,
    state: Mutex<State>,
}

struct State {
    line: ProgressLine,
    phase: Phase,
    /// The number of runs that the judge has made so far.
    runs: usize,
}

impl JudgeProgress {
    /// Starts the clock, in the phase of compiling.
    pub(super) fn start(lang: Lang) -> Self {
        let state = State {
            line: ProgressLine::start(),
            phase: Phase::Compiling,
            runs: 0,
        };
        Self {
            lang,
            state: Mutex::new(state),
        }
    }
}

impl Supervisor for JudgeProgress {
    fn elapsed(&self) -> Duration {
        lock(&self.state).line.elapsed()
    }

    fn set_phase(&self, phase: Phase, runs: usize) {
        let mut state = lock(&self.state);
        state.phase = phase;
        state.runs = runs;
    }

    fn redraw(&self) {
        let State { line, phase, runs } = &mut *lock(&self.state);
        line.update(|| phase.describe(*runs, self.lang));
    }

    fn is_cancelled(&self) -> bool {
        interrupt::requested()
    }
}
