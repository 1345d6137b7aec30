//! Tips for the slips on the command line that clap cannot explain by itself.

use std::path::Path;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use crate::host::shell::quote;
use talchul_core::{Motion, Problem};

/// The same error, with a tip if it is a known slip.
pub(super) fn with_tip(mut error: Error) -> Error {
    let word = |kind: ContextKind| error.get(kind).map(ToString::to_string);
    let tip = match (word(ContextKind::InvalidSubcommand), word(ContextKind::InvalidArg)) {
        (Some(command), _) => for_command(&command),
        (_, Some(flag)) if flag == "--lang" && error.kind() == ErrorKind::UnknownArgument => Some(
            "`judge`, `grade`, `problems`, `show` and `play` take --lang; the other commands write English"
                .into(),
        ),
        (_, Some(flag)) if flag.starts_with("--with ") => {
            let motion =
                word(ContextKind::InvalidValue).and_then(|word| word.parse::<Motion>().ok());
            motion.map(|motion| format!("that is a motion: write --motion {motion}"))
        }
        _ => None,
    };
    if let Some(tip) = tip {
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![tip.into()]),
        );
    }
    error
}

fn for_command(word: &str) -> Option<String> {
    if ["check", "test", "validate", "lint"].contains(&word) {
        Some("`analyze` checks a level, `verify` a route, and `judge` a program".into())
    } else if let Some(problem) = Problem::named(word) {
        Some(format!(
            "the command comes first, as in `talchul judge {problem} Main.java`"
        ))
    } else {
        let file = quote(word.as_ref());
        let tip = format!("the command comes first, as in `talchul solve {file}`");
        Path::new(word).is_file().then_some(tip)
    }
}
