//! `talchul judge`, which looks for a small input on which one program is wrong.
//!
//! The judging itself is done by the crates `talchul_judge` and `talchul_runner`. This module reads
//! the command line and the user's own inputs, prints the report, and saves the files that were
//! asked for. `talchul grade` uses the same [`JudgeOptions`].

mod failing_test;
mod options;
mod own_inputs;
mod pending_suite;
mod progress;

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use talchul_judge::{Job, JudgeReport, Test};
use talchul_render::Picture;
use talchul_runner::Submission;

pub(crate) use self::options::{Isolation, JudgeOptions};
use crate::exit::Exit;
use crate::host::files::{self, Existing};
use crate::host::print;
use crate::host::shell::quote;

/// Find a small input on which a program is wrong, and name the mistake
#[derive(Debug, Args)]
#[command(
    after_help = "This is not a sandbox: the program runs with your rights.

Examples:
  talchul judge 13460 Main.java
  talchul judge flood --input mine.txt --lang ko solution.py
  talchul judge 1194 -- ./a.out"
)]
pub(crate) struct Judge {
    #[command(flatten)]
    options: JudgeOptions,
    /// A solution in C, C++, Java, Kotlin, Python, JavaScript, Rust or Go
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// Or the command that runs a solution
    #[arg(last = true)]
    command: Vec<OsString>,
    /// An input of your own, to try first
    #[arg(long, value_name = "FILE")]
    input: Vec<PathBuf>,
    /// A folder of your own inputs, named *.in or *.txt, to try first
    #[arg(long, value_name = "DIR")]
    cases: Vec<PathBuf>,
    /// Save the failing input and its answer in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Replace a page that exists, and a saved input instead of taking the next free name
    #[arg(long)]
    force: bool,
    /// Write a web page that replays the failing input
    #[arg(long, value_name = "OUT.html")]
    replay: Option<PathBuf>,
}

impl Judge {
    pub(crate) fn run(mut self) -> Result<Exit> {
        let submission = self.submission()?;
        let input_paths = own_inputs::list(&self.input, &self.cases)?;
        self.options.check()?;
        let job = Job {
            own_inputs: own_inputs::read_all(&input_paths, &self.options)?,
            ..self.options.job(&submission)?
        };
        self.prepare_outputs(&input_paths)?;
        self.options.run_reference(None)?;

        let finding = self
            .options
            .build_and_judge(&job, &submission, Isolation::NONE)?;

        // An error in saving is reported only at the end, so that the user still gets the report.
        let saved = match &finding.counterexample {
            Some(failure) => self.save_failing_test(&failure.trial.test, &input_paths),
            None => Ok(None),
        };
        let saved_path = match &saved {
            Ok(Some(path)) => Some(path.to_string_lossy()),
            _ => None,
        };
        let report = JudgeReport {
            job: &job,
            finding: &finding,
            command: &self.repeat_command(),
            saved: saved_path.as_deref(),
        };
        self.print_report(report)?;
        self.write_replay(report)?;

        saved?;
        Ok(Exit::of_verdict(finding.verdict()))
    }

    fn submission(&self) -> Result<Submission> {
        match &self.source {
            Some(path) => Submission::read(path),
            // Without a source, clap has made sure that there is a command.
            None => Ok(Submission::Command {
                program: self.command[0].clone(),
                args: self.command[1..].to_vec(),
            }),
        }
    }

    /// Checks before the judging that the output files can be written, and creates their folder.
    fn prepare_outputs(&self, input_paths: &[PathBuf]) -> Result<()> {
        if let Some(folder) = &self.save {
            files::create_folder(folder)?;
        }
        if let Some(page) = &self.replay {
            ensure!(
                is_web_page(page),
                "--replay writes a web page; end its name in .html"
            );
            let files_read = input_paths.iter().chain(&self.source).map(PathBuf::as_path);
            files::check_not_input(page, files_read.chain(self.options.reference.path()))?;
            files::check_writable(page, Existing::from_force_flag(self.force))?;
        }
        Ok(())
    }

    /// Saves a failing test if `--save` asks for that, or if the test is too large for the report.
    /// Returns the path of the saved input.
    fn save_failing_test(&self, test: &Test, input_paths: &[PathBuf]) -> Result<Option<PathBuf>> {
        let folder = match &self.save {
            Some(folder) => folder.clone(),
            None if self.options.json || test.is_printable() => return Ok(None),
            None => tempfile::Builder::new()
                .prefix("talchul-input-")
                .tempdir()?
                .keep(),
        };
        let existing = Existing::from_force_flag(self.force);
        let problem = self.options.problem();
        let path = failing_test::save(test, problem, &folder, existing, input_paths)?;
        Ok(Some(path))
    }

    fn print_report(&self, report: JudgeReport<'_>) -> Result<()> {
        let text = if self.options.json {
            report.json(None) + "\n"
        } else {
            print::rendered(&report.document())
        };
        match print::styled(text) {
            // A reader that stops early, as `head` does, must not change the exit code. If the
            // broken pipe were returned as an error, talchul would exit as if it had succeeded.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// Writes the page that `--replay` asks for, if it asks for one.
    fn write_replay(&self, report: JudgeReport<'_>) -> Result<()> {
        let Some(page) = &self.replay else {
            return Ok(());
        };
        let Some(failure) = &report.finding.counterexample else {
            print::note("no input failed, so no replay was written");
            return Ok(());
        };
        files::write(
            page,
            report.replay(failure)?,
            Existing::from_force_flag(self.force),
        )?;
        print::note(format_args!("wrote {}", page.display()));
        Ok(())
    }

    /// Returns the shell command that tries the same inputs under the same limits.
    fn repeat_command(&self) -> String {
        let mut words = self.options.repeat_command("judge", self.source.as_slice());
        for path in &self.input {
            words.push(format!("--input {}", quote(path.as_os_str())));
        }
        for folder in &self.cases {
            words.push(format!("--cases {}", quote(folder.as_os_str())));
        }
        if self.source.is_none() {
            words.push("--".to_owned());
            words.extend(self.command.iter().map(|word| quote(word)));
        }
        words.join(" ")
    }
}

fn is_web_page(path: &Path) -> bool {
    let extension = path.extension().and_then(OsStr::to_str);
    extension.and_then(Picture::from_extension) == Some(Picture::Html)
}
