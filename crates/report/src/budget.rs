//! The memory and the time that a search may use, and the words for what ran out.
//!
//! The command line, the Python package and the web app all limit their searches with a [`Budget`].
//! Each of these frontends measures the time and detects interrupts in its own way, and passes both
//! to [`Budget::check`]. A frontend's [`Advice`] names the settings with which a user can raise a
//! limit.

use std::ops::ControlFlow;
use std::time::Duration;

use talchul_core::base::budget::Shortage;
use talchul_core::base::lang::Lang;
use talchul_core::solve::{DEFAULT_MAX_MEMORY, Solver};

use crate::Size;

/// The limits on one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// The most memory that the search may hold, in bytes.
    pub max_memory: usize,
    /// The longest time that the search may take. `None` means no limit.
    pub timeout: Option<Duration>,
    /// What to tell the user when a limit is reached.
    pub advice: Advice,
}

/// What the users of a frontend can do when a limit is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The user can raise one of the frontend's settings. This advice is always in English.
    Raise {
        /// The name of the setting for memory, such as `--max-memory`.
        max_memory: &'static str,
        /// The name of the setting for time, such as `--timeout`.
        timeout: &'static str,
        /// What the user can do when the system refuses memory, since no setting helps then.
        if_system_refuses: Option<&'static str>,
    },
    /// The limits are fixed, so the user must use the command line instead.
    UseTheCommand(Lang),
}

impl Budget {
    /// Returns the budget of a user who has set no limits: the default memory, and no timeout.
    pub const fn new(advice: Advice) -> Self {
        Self {
            max_memory: DEFAULT_MAX_MEMORY,
            timeout: None,
            advice,
        }
    }

    /// Returns a new solver that stays within the memory limit.
    pub fn solver(self) -> Solver {
        self.limit(Solver::new())
    }

    /// Sets the memory limit of an existing solver.
    pub fn limit(self, solver: Solver) -> Solver {
        solver.with_max_memory(self.max_memory)
    }

    /// Returns whether a search that has run for `elapsed` has reached the timeout.
    pub fn is_time_up(self, elapsed: Duration) -> bool {
        self.timeout.is_some_and(|timeout| elapsed >= timeout)
    }

    /// Decides whether a search that has run for `elapsed` may continue.
    pub fn check(self, elapsed: Duration, is_interrupted: bool) -> ControlFlow<()> {
        if is_interrupted || self.is_time_up(elapsed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Says what ran out, and what the user can do about it.
    ///
    /// If the budget has a timeout, a cancelled search is reported as having reached it. To
    /// describe a search that the user interrupted, remove the timeout first.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn cause(self, shortage: Shortage) -> String {
        let limit = match shortage {
            Shortage::Cancelled => match self.timeout {
                Some(timeout) => Limit::Time(timeout),
                None => return "the search was interrupted".into(),
            },
            Shortage::Memory | Shortage::SystemMemory => Limit::Memory(self.max_memory),
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        };

        match self.advice {
            Advice::Raise {
                if_system_refuses, ..
            } if shortage == Shortage::SystemMemory => match if_system_refuses {
                Some(advice) => format!("{shortage}; {advice}"),
                None => shortage.to_string(),
            },
            Advice::Raise {
                max_memory,
                timeout,
                ..
            } => {
                let setting = match limit {
                    Limit::Memory(_) => max_memory,
                    Limit::Time(_) => timeout,
                };
                let limit = limit.describe(Lang::En);
                format!("{limit} was not enough; raise {setting}")
            }
            Advice::UseTheCommand(lang) => {
                let limit = limit.describe(lang);
                match lang {
                    Lang::En => format!("{limit} was not enough; the command can be given more"),
                    Lang::Ko => format!(
                        "{limit}로는 부족했습니다. 명령줄 도구에서는 한도를 늘릴 수 있습니다"
                    ),
                }
            }
        }
    }
}

/// The limit that a search reached.
#[derive(Clone, Copy)]
enum Limit {
    /// A number of bytes.
    Memory(usize),
    Time(Duration),
}

impl Limit {
    fn describe(self, lang: Lang) -> String {
        match (self, lang) {
            (Self::Memory(bytes), Lang::En) => format!("{} of memory", Size(bytes)),
            (Self::Memory(bytes), Lang::Ko) => format!("메모리 {}", Size(bytes)),
            (Self::Time(time), Lang::En) => format!("{} s", time.as_secs_f64()),
            (Self::Time(time), Lang::Ko) => format!("{}초", time.as_secs_f64()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RAISE: Advice = Advice::Raise {
        max_memory: "--max-memory",
        timeout: "--timeout",
        if_system_refuses: Some("free some"),
    };

    fn half_a_second(advice: Advice) -> Budget {
        Budget {
            timeout: Some(Duration::from_millis(500)),
            ..Budget::new(advice)
        }
    }

    #[test]
    fn a_search_stops_at_the_timeout_or_at_an_interrupt() {
        let budget = half_a_second(RAISE);
        assert!(!budget.is_time_up(Duration::from_millis(499)));
        assert!(budget.check(Duration::from_millis(500), false).is_break());
        assert!(budget.check(Duration::ZERO, true).is_break());
        assert!(Budget::new(RAISE).check(Duration::MAX, false).is_continue());
    }

    #[test]
    fn the_cause_names_the_limit_and_what_to_do() {
        let cases = [
            (
                half_a_second(RAISE),
                Shortage::Memory,
                "2 GiB of memory was not enough; raise --max-memory",
            ),
            (
                half_a_second(RAISE),
                Shortage::Cancelled,
                "0.5 s was not enough; raise --timeout",
            ),
            (
                half_a_second(RAISE),
                Shortage::SystemMemory,
                "the system refused more memory; free some",
            ),
            (
                Budget::new(RAISE),
                Shortage::Cancelled,
                "the search was interrupted",
            ),
            (
                half_a_second(Advice::UseTheCommand(Lang::En)),
                Shortage::SystemMemory,
                "2 GiB of memory was not enough; the command can be given more",
            ),
            (
                half_a_second(Advice::UseTheCommand(Lang::Ko)),
                Shortage::Cancelled,
                "0.5초로는 부족했습니다. 명령줄 도구에서는 한도를 늘릴 수 있습니다",
            ),
        ];
        for (budget, shortage, expected) in cases {
            assert_eq!(budget.cause(shortage), expected);
        }
    }
}
