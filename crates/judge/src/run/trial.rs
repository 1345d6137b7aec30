//! A *test* is an input with a way to check an output. A *trial* is one run of one test.

use super::{BrowserLimit, Mode, Run, Verdict};

/// What the code that runs a program needs to know about a test.
///
/// Because of this trait, the code in this folder needs to know nothing about boards.
pub(crate) trait Checkable: Clone {
    /// The text that the program reads.
    fn input(&self) -> &str;

    /// One right output.
    fn expected(&self) -> &str;

    /// Whether `printed` is a right output. There may be others than [`Self::expected`].
    fn accepts(&self, printed: &[u8]) -> bool;

    /// Whether the program is a function that a harness calls, and not a whole program.
    fn calls_a_function(&self) -> bool;

    /// About how many positions a search of this input visits, as a measure of its cost.
    fn positions(&self) -> usize;

    /// Measurements of the input, such as its number of rows, always in the same order.
    ///
    /// They are recorded for every run, to find faults that appear only above some size.
    fn quantities(&self) -> Vec<usize>;
}

/// One run of one test, with its verdict.
#[derive(Clone, Debug)]
pub struct Trial<T> {
    pub test: T,
    pub run: Run,
    pub verdict: Verdict,
    pub(super) mode: Mode,
}

impl<T> Trial<T> {
    /// The same trial, with its test converted to a more general type.
    pub(crate) fn generalised<U>(self) -> Trial<U>
    where
        T: Into<U>,
    {
        Trial {
            test: self.test.into(),
            run: self.run,
            verdict: self.verdict,
            mode: self.mode,
        }
    }

    /// Whether the verdict is anything but [`Verdict::Accepted`].
    pub(crate) fn fails(&self) -> bool {
        self.verdict != Verdict::Accepted
    }

    /// Whether the program ended in the same way in both trials, and printed the same output.
    pub(crate) fn ends_like(&self, other: &Self) -> bool {
        self.run.termination == other.run.termination && self.run.stdout == other.run.stdout
    }
}

/// A trial that a browser could not judge.
#[derive(Clone, Debug)]
pub struct Hindrance<T> {
    /// The limitation of the browser that prevented a verdict.
    pub obstacle: BrowserLimit,
    pub trial: Trial<T>,
}
