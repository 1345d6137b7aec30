//! The colours of a terminal. Documents are rendered in them, and the command line uses them for
//! its own messages too.

use anstyle::{AnsiColor, Style};

/// For headings and titles.
pub const BOLD: Style = Style::new().bold();
/// For a success.
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
/// For a failure.
pub const BAD: Style = AnsiColor::Red.on_default().bold();
/// For a warning, or a result that is not known.
pub const CAUTION: Style = AnsiColor::Yellow.on_default().bold();
