//! The languages of the report. Both wordings of a sentence stand side by side where it is used.

/// A language that the report is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Lang {
    /// English
    En,
    /// 한국어
    Ko,
}

impl Lang {
    /// Korean on a system that is set to it, and otherwise English.
    pub(crate) fn of_system() -> Self {
        // A variable that is set speaks for the user, also where the system has a setting.
        let variables = ["LC_ALL", "LC_MESSAGES", "LANG"].map(|name| std::env::var(name).ok());
        let variable = variables.into_iter().flatten().find(|value| !value.is_empty());
        let locale = variable.or_else(sys_locale::get_locale).unwrap_or_default();
        if locale.split(['_', '-', '.']).next() == Some("ko") { Self::Ko } else { Self::En }
    }
}

/// Formats the English or the Korean sentence.
macro_rules! say {
    ($lang:expr, $en:literal, $ko:literal $(,)?) => {
        match $lang {
            Lang::En => format!($en),
            Lang::Ko => format!($ko),
        }
    };
}
pub(crate) use say;
