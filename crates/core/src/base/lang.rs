//! The human languages in which talchul can write its reports.

/// A language that a report is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Lang {
    /// English
    En,
    /// 한국어
    Ko,
}
