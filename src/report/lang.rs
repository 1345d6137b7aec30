//! The languages of reports. Both wordings of a sentence stand side by side where it is used.

/// A language that a report is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Lang {
    /// English
    En,
    /// 한국어
    Ko,
}

/// Formats the English or the Korean sentence.
macro_rules! say {
    ($lang:expr, $en:literal, $ko:literal $(,)?) => {
        match $lang {
            $crate::report::Lang::En => format!($en),
            $crate::report::Lang::Ko => format!($ko),
        }
    };
}
pub(crate) use say;
