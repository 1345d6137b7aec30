//! The commands of the `talchul` program.
//!
//! Each command has a module of its own name, with a struct that clap fills in from the arguments
//! and a method `run`. The doc comments on those structs and their fields are the text of `--help`.
//!
//! The other modules are shared by the commands:
//!
//! - `input` loads levels and problems from files.
//! - `stream` answers many levels on the threads of a [`pool`], and prints the answers in order.
//! - `budget` limits a search by `--max-memory` and `--timeout`.
//! - `terminal` has the game and the animation.
//! - `reference` runs the user's program that gives the answers of a grid problem.
//! - `suite_cache` keeps the judge's fixed tests from one run to the next.
//! - `diagnostics`, `usage` and `exit` turn errors into messages and exit codes.
//! - `host` deals with the operating system: files, printing, memory and Ctrl-C.

mod analyze;
mod budget;
mod completions;
mod diagnostics;
mod exit;
mod generate;
mod grade;
mod host;
mod input;
mod judge;
mod pack;
mod play;
pub mod pool;
mod problems;
mod reference;
mod show;
mod solve;
mod stream;
mod suite;
mod suite_cache;
mod terminal;
mod usage;
mod verify;

use std::ffi::OsString;
use std::io::Write;

use clap::{Parser, Subcommand};

use exit::Exit;
pub use input::level_texts;

/// An exact solver, level workbench and offline judge for grid escape puzzles
#[derive(Debug, Parser)]
#[command(name = "talchul", version, max_term_width = 100)]
#[command(after_help = "Examples:
  talchul play
  talchul solve level.toml
  talchul judge 13460 Main.java")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// With `defer`, clap builds the flags of only the command that is run.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    /// Find the fewest moves, and a route
    Solve(solve::Solve),
    /// Check a route
    Verify(verify::Verify),
    /// Animate or draw a solution
    Show(show::Show),
    /// Play in the terminal
    Play(play::Play),
    /// Survey a level for its designer
    Analyze(analyze::Analyze),
    /// Gather levels into JSON Lines
    Pack(pack::Pack),
    /// Make levels to order
    Generate(generate::Generate),
    /// Find an input that breaks your program
    Judge(judge::Judge),
    /// Judge a whole class on the same tests
    Grade(grade::Grade),
    /// Write out the judge's tests
    Suite(suite::SuiteCommand),
    /// List or state the judges' problems
    Problems(problems::Problems),
    /// Print shell completions
    Completions(completions::Completions),
}

impl Command {
    fn run(self, built_in_levels: &[&str]) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Play(command) => command.run(built_in_levels),
            Self::Analyze(command) => command.run(),
            Self::Pack(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Judge(command) => command.run(),
            Self::Grade(command) => command.run(),
            Self::Suite(command) => command.run(),
            Self::Problems(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

/// Runs the program on `arguments`, the first of which is its name, and returns its exit code.
/// Call it only once in a process, because it may end the process.
///
/// `built_in_levels` holds the level files that `play` offers when it is given no file.
#[must_use]
pub fn run(arguments: Vec<OsString>, built_in_levels: &[&str]) -> u8 {
    host::memory::release_large_buffers_promptly();

    let arguments = host::ARGUMENTS.get_or_init(|| arguments);
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => usage::with_tip(error).exit(),
    };
    let code = exit::code(cli.command.run(built_in_levels));

    // Rust flushes after its own `main`, and ignores a failure too. When Python calls this function
    // there is no such `main`, so flush here.
    let _ = std::io::stdout().flush();
    code
}
