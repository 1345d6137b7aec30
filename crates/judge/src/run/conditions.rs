//! The conditions under which the program runs: its limits, and any workarounds for its faults.

use super::{Checkable, Limits, Mode};

/// The settings of a [`Tester`](super::Tester). They never change while the tester exists.
#[derive(Clone, Debug)]
pub(crate) struct Conditions {
    /// The limits of a cold run.
    pub(crate) limits: Limits,
    pub(crate) workarounds: Workarounds,
    /// Whether warm runs (see [`Mode::Warm`]) may be used, if the runner offers them.
    pub(crate) allows_warm_runs: bool,
    /// Whether a [`WorkAllowance`](super::WorkAllowance) is limited by its time as well as by its
    /// runs. If not, the result does not depend on the speed of the computer.
    pub(crate) obeys_clock: bool,
}

impl Conditions {
    /// The limits of a run in `mode`.
    pub(super) fn limits_in(&self, mode: Mode) -> Limits {
        let Limits { time, memory } = self.limits;
        match mode {
            Mode::Cold => self.limits,
            // A warm run that takes longer is repeated cold, where its time is measured properly.
            Mode::Warm => Limits {
                time: time / 4,
                memory,
            },
            // Sanitizers make a program slower and larger.
            Mode::Sanitized => Limits {
                time: 2 * time,
                memory: 4 * memory,
            },
        }
    }
}

/// Ways to compensate for a fault in how a program reads or prints, so that its search can be
/// judged.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Workarounds {
    /// For a program that reads a file: the name of that file. The runner copies the input into it.
    pub(crate) file: Option<String>,
    /// For a program with debug output: whether the answer is read from the first or the last lines
    /// of the output.
    pub(crate) answer_at: Option<OutputEnd>,
}

/// The first or the last lines of an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutputEnd {
    First,
    Last,
}

impl OutputEnd {
    /// Takes as many lines from this end of `printed` as the right answer to `test` has.
    pub(crate) fn extract(self, printed: &[u8], test: &impl Checkable) -> Vec<u8> {
        let lines: Vec<&[u8]> = printed
            .trim_ascii()
            .split_inclusive(|&byte| byte == b'\n')
            .collect();
        let count = test.expected().lines().count().min(lines.len());
        match self {
            Self::First => lines[..count].concat(),
            Self::Last => lines[lines.len() - count..].concat(),
        }
    }
}
