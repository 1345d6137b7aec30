//! What every call needs besides its arguments: the user's language, and a budget.

use js_sys::Function;
use talchul_report::{Lang, Wording};

use crate::budget::Monitor;

/// The surroundings of one call from JavaScript.
#[derive(Debug)]
pub(crate) struct CallContext<'a> {
    /// The game's usual words, in the user's language.
    pub(crate) words: Wording<'static>,
    pub(crate) monitor: Monitor<'a>,
}

impl<'a> CallContext<'a> {
    /// Starts the clock for a call, which reports its progress to `on_progress`.
    pub(crate) fn start(lang: Lang, on_progress: &'a Function) -> Self {
        Self {
            words: Wording {
                lang,
                problem: None,
            },
            monitor: Monitor::start(lang, on_progress),
        }
    }

    pub(crate) fn lang(&self) -> Lang {
        self.words.lang
    }
}

/// Converts the flag with which the page names its language.
pub(crate) fn language(is_korean: bool) -> Lang {
    if is_korean { Lang::Ko } else { Lang::En }
}
