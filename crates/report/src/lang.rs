//! The languages of reports. Both wordings of a sentence stand side by side where it is used.

pub use talchul_core::base::lang::Lang;

/// Formats the English or the Korean sentence.
#[macro_export]
macro_rules! say {
    ($lang:expr, $en:literal, $ko:literal $(,)?) => {
        match $lang {
            $crate::Lang::En => format!($en),
            $crate::Lang::Ko => format!($ko),
        }
    };
}
