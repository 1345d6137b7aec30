//! The error of a consistency check, and the two macros that return it.

/// An error in a file whose fields are each well formed, but do not make a problem together.
pub(in crate::problem) struct Conflict {
    /// The field that the error points at, such as `rules.goal`.
    pub(in crate::problem) field: String,
    /// The message, in the form "what is wrong; what to do about it".
    pub(in crate::problem) message: String,
}

/// The result of a consistency check.
pub(in crate::problem) type Checked = Result<(), Conflict>;

/// `refuse!(field, message, arguments...)` returns a [`Conflict`] from the current function.
///
/// `field` and `message` are both format strings. So `{name}` in them is a Rust variable, and a
/// placeholder of a problem file must be written with double braces, as in `{{moves}}`.
macro_rules! refuse {
    ($field:literal, $($message:tt)+) => {
        return Err($crate::problem::consistency::Conflict {
            field: format!($field),
            message: format!($($message)+),
        })
    };
}
pub(in crate::problem) use refuse;

/// `require!(condition, field, message, arguments...)` is like [`refuse!`], but it does nothing if
/// the condition holds.
macro_rules! require {
    ($condition:expr, $($conflict:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            $crate::problem::consistency::refuse!($($conflict)+);
        }
    };
}
pub(in crate::problem) use require;
