//! `talchul judge`

mod grade;
mod options;
mod pending_suite;
mod progress;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

pub(super) use self::grade::Grade;
use self::options::{Isolation, JudgeOptions};
use super::Exit;
use super::input::LevelFlags;
use crate::host::files::{self, Existing};
use crate::host::print;
use crate::host::shell::quote;
use talchul_core::Level;
use talchul_judge::{Job, Report as JudgeReport, Test};
use talchul_render::Picture;
use talchul_runner::{LARGEST_SOURCE, Submission, read_source};

/// Find a small input on which a program is wrong, and name the mistake
#[derive(Debug, Args)]
#[command(
    after_help = "This is not a sandbox: the program runs with your rights.

Examples:
  talchul judge 13460 Main.java
  talchul judge flood --input mine.txt --lang ko solution.py
  talchul judge 1194 -- ./a.out"
)]
pub(super) struct Judge {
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
    pub(super) fn run(self) -> Result<Exit> {
        let submission = match &self.source {
            Some(path) => Submission::read(path)?,
            None => Submission::Command {
                program: self.command[0].clone(),
                args: self.command[1..].to_vec(),
            },
        };
        let own = self.own_inputs()?;
        self.options.check()?;
        let mut inputs = Vec::new();
        for path in &own {
            let parts = match self.read_calls(path) {
                Some(calls) => calls,
                None => vec![self.read(path)?],
            };
            inputs.extend(
                parts
                    .into_iter()
                    .map(|levels| (path.display().to_string(), levels)),
            );
        }
        let job = Job {
            own: inputs,
            ..self.options.job(&submission)?
        };
        if let Some(folder) = &self.save {
            files::create_folder(folder)?;
        }
        if let Some(path) = &self.replay {
            let is_page = path
                .extension()
                .and_then(|end| Picture::from_extension(end.to_str()?))
                == Some(Picture::Html);
            ensure!(is_page, "--replay writes a web page; end its name in .html");
            files::check_not_input(path, own.iter().chain(&self.source).map(PathBuf::as_path))?;
            files::check_writable(path, Existing::forced(self.force))?;
        }
        let finding = self
            .options
            .build_and_judge(&job, &submission, Isolation::NONE)?;
        let failure = finding.counterexample.as_ref();
        // A file that cannot be saved must not cost the user the report.
        let saved = failure.map_or(Ok(None), |failure| self.keep(&failure.trial.test, &own));
        let path = saved
            .iter()
            .flatten()
            .next()
            .map(|path| path.to_string_lossy());
        let report = JudgeReport {
            job: &job,
            finding: &finding,
            command: &self.repeat(),
            saved: path.as_deref(),
        };
        let text = if self.options.json {
            report.json(None) + "\n"
        } else {
            print::rendered(&report.document())
        };
        // A reader that stops early, as `head` does, must not turn the exit code into that of a pass.
        if let Err(error) = print::styled(text)
            && error.kind() != io::ErrorKind::BrokenPipe
        {
            return Err(error.into());
        }
        match (&self.replay, failure) {
            (Some(path), Some(failure)) => {
                files::write(path, report.replay(failure)?, Existing::forced(self.force))?;
                print::note(format_args!("wrote {}", path.display()));
            }
            (Some(_), None) => print::note("no input failed, so no replay was written"),
            (None, _) => {}
        }
        saved?;
        Ok(Exit::of_verdict(finding.verdict()))
    }

    fn own_inputs(&self) -> Result<Vec<PathBuf>> {
        let in_folders = self.cases.iter().map(|folder| inputs_in(folder));
        Ok([Ok(self.input.clone())]
            .into_iter()
            .chain(in_folders)
            .collect::<Result<Vec<_>>>()?
            .concat())
    }

    /// The input of each call, if the file has a function's arguments for several calls. That is
    /// how the judge saves a series that fails, and how LeetCode shows its test cases.
    fn read_calls(&self, path: &Path) -> Option<Vec<Vec<Level>>> {
        let problem = self.options.problem();
        let lines_per_call = problem.function.as_ref()?.arguments.len();
        // A pipe can be read only once, so it is left to the usual reader.
        let is_small_file = path
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() <= LARGEST_SOURCE);
        if !is_small_file {
            return None;
        }
        let text = read_source(path).ok()?;
        let lines: Vec<&str> = text
            .lines()
            .filter(|line| !line.trim().is_empty())
            .collect();
        if lines.len() <= lines_per_call {
            return None;
        }
        let read_call = |call: &[&str]| problem.read_strict(&(call.join("\n") + "\n")).ok();
        lines.chunks(lines_per_call).map(read_call).collect()
    }

    /// Reads an input in any form that `solve` takes. The program gets it as the judge lays it out.
    fn read(&self, path: &Path) -> Result<Vec<Level>> {
        let flags = LevelFlags::of(self.options.problem()).within(self.options.reading_budget());
        let loaded = flags.load_all(&[path.to_owned()]);
        let levels: Vec<_> = loaded.map(|loaded| loaded.level).collect::<Result<_>>()?;
        let refused = || {
            format!(
                "{} is not an input that the judge of {} could give",
                path.display(),
                self.options.problem()
            )
        };
        ensure!(!levels.is_empty(), refused());
        let text = self
            .options
            .problem()
            .write(&levels)
            .with_context(refused)?;
        self.options
            .problem()
            .read_strict(&text)
            .map_err(|error| anyhow::anyhow!("{}", error.message()))
            .with_context(refused)
    }

    /// Saves a failing test if that was asked for, or if it is too large to print.
    fn keep(&self, test: &Test, own: &[PathBuf]) -> Result<Option<PathBuf>> {
        let folder = match &self.save {
            Some(folder) => folder.clone(),
            None if self.options.json || test.is_printable() => return Ok(None),
            None => tempfile::Builder::new()
                .prefix("talchul-input-")
                .tempdir()?
                .keep(),
        };
        let contents = [("in", &test.input), ("out", &test.expected)];
        let is_usable = |stem: &PathBuf| {
            contents.iter().all(|(end, text)| {
                let path = stem.with_extension(end);
                path.symlink_metadata().is_err()
                    || fs::read(&path).is_ok_and(|old| old == text.as_bytes())
            })
        };
        let is_own = |stem: &PathBuf| {
            files::check_not_input(&stem.with_extension("in"), own.iter().map(PathBuf::as_path))
                .is_err()
        };
        let stem = (1..usize::MAX)
            .map(|number| folder.join(format!("{}-{number}", self.options.problem())))
            .find(|stem| is_usable(stem) || (self.force && !is_own(stem)))
            .context("no name is free")?;
        for (end, text) in contents {
            files::write(&stem.with_extension(end), text, Existing::Replace)?;
        }
        Ok(Some(stem.with_extension("in")))
    }

    /// The command that tries the same inputs under the same limits.
    fn repeat(&self) -> String {
        let mut words = self.options.repeat_command("judge", self.source.as_slice());
        words.extend(
            self.input
                .iter()
                .map(|path| format!("--input {}", quote(path.as_os_str()))),
        );
        words.extend(
            self.cases
                .iter()
                .map(|path| format!("--cases {}", quote(path.as_os_str()))),
        );
        words.extend(self.source.is_none().then(|| "--".to_owned()));
        words.extend(self.command.iter().map(|word| quote(word)));
        words.join(" ")
    }
}

/// The inputs in a folder, by name: its `.in` files, or if it has none its `.txt` files.
fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let ends_in = |path: &Path, end| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(end))
    };
    let Some(end) = ["in", "txt"]
        .into_iter()
        .find(|end| paths.iter().any(|path| ends_in(path, *end)))
    else {
        bail!("{} holds no file named *.in or *.txt", folder.display());
    };
    paths.retain(|path| ends_in(path, end));
    paths.sort();
    Ok(paths)
}
