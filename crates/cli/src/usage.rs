//! Adds tips to clap's errors, for common mistakes on the command line that clap cannot explain.

use std::path::Path;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};
use talchul_core::level::Motion;
use talchul_core::problem::AnyProblem;

use crate::host::shell::quote;

/// Names that users try as a command when they want something checked.
const WORDS_FOR_CHECKING: [&str; 4] = ["check", "test", "validate", "lint"];

/// Returns `error` with a tip, if it is one of the known mistakes. The tip replaces clap's own.
pub(crate) fn with_tip(mut error: Error) -> Error {
    if let Some(tip) = tip_for(&error) {
        error.remove(ContextKind::SuggestedSubcommand);
        let tips = ContextValue::StyledStrs(vec![tip.into()]);
        error.insert(ContextKind::Suggested, tips);
    }
    error
}

fn tip_for(error: &Error) -> Option<String> {
    let detail = |kind: ContextKind| error.get(kind).map(ToString::to_string);

    if let Some(command) = detail(ContextKind::InvalidSubcommand) {
        return tip_for_unknown_command(&command);
    }

    let flag = detail(ContextKind::InvalidArg)?;
    if flag == "--lang" && error.kind() == ErrorKind::UnknownArgument {
        let tip = "`judge`, `grade`, `problems`, `show` and `play` take --lang; \
                   the other commands write English";
        return Some(tip.into());
    }
    // clap names a known flag together with its placeholder, as in `--with <MECHANICS>`.
    if flag.starts_with("--with ") {
        let motion: Motion = detail(ContextKind::InvalidValue)?.parse().ok()?;
        return Some(format!("that is a motion: write --motion {motion}"));
    }
    None
}

/// Returns a tip for a `word` that stands where the command should be.
fn tip_for_unknown_command(word: &str) -> Option<String> {
    if WORDS_FOR_CHECKING.contains(&word) {
        return Some("`analyze` checks a level, `verify` a route, and `judge` a program".into());
    }

    let example = if let Some(problem) = AnyProblem::named(word) {
        format!("talchul judge {problem} Main.java")
    } else if Path::new(word).is_file() {
        format!("talchul solve {}", quote(word.as_ref()))
    } else {
        return None;
    };
    Some(format!("the command comes first, as in `{example}`"))
}
