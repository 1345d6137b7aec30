//! Why the fields of a file make no problem.

/// Fields that are each well formed, but make no problem together.
pub(in crate::problem) struct Conflict {
    /// The field to point at, as in `rules.goal`.
    pub(in crate::problem) path: String,
    /// What is wrong, a semicolon, and the cure.
    pub(in crate::problem) text: String,
}

/// Returns a [`Conflict`].
macro_rules! refuse {
    ($path:literal, $($text:tt)+) => {
        return Err($crate::problem::consistency::Conflict {
            path: format!($path),
            text: format!($($text)+),
        })
    };
}
pub(super) use refuse;

/// Returns a [`Conflict`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $path:literal, $($text:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::problem::consistency::Conflict {
                path: format!($path),
                text: format!($($text)+),
            });
        }
    };
}
pub(in crate::problem) use require;

pub(super) type Checked = Result<(), Conflict>;
