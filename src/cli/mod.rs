//! The command line: one file a command, and the parts that they share.

mod budget;
mod completions;
mod exit;
mod input;
mod play;
mod report;
mod show;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use exit::Exit;

/// An exact solver, level workbench and offline judge for grid escape puzzles
#[derive(Debug, Parser)]
#[command(name = "talchul", version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Show(show::Show),
    Play(play::Play),
    Completions(completions::Completions),
}

impl Command {
    fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Show(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

/// Runs the program.
#[must_use]
pub fn main() -> ExitCode {
    exit::code(Cli::parse().command.run())
}
