//! The command `talchul completions`, which prints a script that clap makes from all the flags.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::exit::Exit;
use crate::host::print;

/// Print completions for a shell
#[derive(Debug, Args)]
#[command(after_help = "Example:
  talchul completions bash > ~/.local/share/bash-completion/completions/talchul")]
pub(crate) struct Completions {
    /// The shell to complete in
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> anyhow::Result<Exit> {
        // clap's generator would panic on a closed pipe, so let it write to memory first.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "talchul", &mut script);
        print::styled(String::from_utf8(script)?)?;
        Ok(Exit::Good)
    }
}
