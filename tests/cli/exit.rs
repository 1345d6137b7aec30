//! The exit codes of the program, apart from 0 for success.

/// The answer is negative: for example, a level is unsolvable or a judged program is wrong.
pub(crate) const NEGATIVE: i32 = 1;
/// The command or its input was refused, or a part of the work could not be done.
pub(crate) const ERROR: i32 = 2;
/// A budget ran out before the program had the answer.
pub(crate) const GAVE_UP: i32 = 3;
/// The program was interrupted, as by Ctrl-C.
#[cfg(unix)]
pub(crate) const INTERRUPTED: i32 = 130;
