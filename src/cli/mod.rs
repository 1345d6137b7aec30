//! The command line: one file a command, and the parts that they share.

mod analyze;
mod budget;
mod completions;
mod exit;
mod generate;
mod input;
mod json;
mod judge;
mod play;
mod problems;
mod report;
mod show;
mod solve;
mod stream;
mod suite;
mod verify;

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
    Solve(solve::Solve),
    Verify(verify::Verify),
    Show(show::Show),
    Play(play::Play),
    Analyze(analyze::Analyze),
    Generate(generate::Generate),
    Problems(problems::Problems),
    Judge(judge::Judge),
    Suite(suite::Suite),
    Completions(completions::Completions),
}

impl Command {
    fn run(self) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(command) => Ok(command.run()),
            Self::Verify(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Analyze(command) => Ok(command.run()),
            Self::Generate(command) => command.run(),
            Self::Problems(command) => command.run(),
            Self::Judge(command) => command.run(),
            Self::Suite(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

/// Runs the program.
#[must_use]
pub fn main() -> ExitCode {
    exit::code(Cli::parse().command.run()).into()
}
