//! `talchul completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Exit};
use crate::host::print;

/// Print completions for a shell
#[derive(Debug, Args)]
#[command(after_help = "Example:
  talchul completions bash > ~/.local/share/bash-completion/completions/talchul")]
pub(super) struct Completions {
    /// The shell to complete in
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> anyhow::Result<Exit> {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "talchul", &mut script);
        print::styled(String::from_utf8(script)?)?;
        Ok(Exit::Good)
    }
}
