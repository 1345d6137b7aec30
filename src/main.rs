//! The `talchul` program. Its commands are in the crate `talchul-cli`.

use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = std::env::args_os().collect();
    let exit_code = talchul_cli::run(arguments, &talchul::BUILT_IN_LEVELS);
    ExitCode::from(exit_code)
}
