//! The languages of reports. There is no separate file of translations: the English and the Korean
//! of each sentence stand side by side where it is used.

pub use talchul_core::base::lang::Lang;

/// Formats the English or the Korean sentence, as `format!` does. If the sentence mentions a thing
/// that a problem may rename, such as a wall, use [`tell!`](crate::tell) instead.
#[macro_export]
macro_rules! say {
    ($lang:expr, $en:literal, $ko:literal $(,)?) => {
        match $lang {
            $crate::Lang::En => format!($en),
            $crate::Lang::Ko => format!($ko),
        }
    };
}
