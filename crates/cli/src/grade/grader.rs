//! Judges the entries of a roster (the list of the students' submissions) one after another, and
//! prints each row as soon as it is known.
//!
//! A failure on one student's program never stops the grading of the other students. The failure is
//! reported in that student's row.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{io, slice};

use anyhow::{Error, Result};
use talchul_judge::syntax::{has_word, is_word_char};
use talchul_judge::{Finding, Gradebook, GradebookRow, Job, JudgeReport, Verdict};
use talchul_report::say;
use talchul_runner::Sandbox;

use super::pages::Pages;
use super::roster::{RosterEntry, StudentProgram};
use super::spreadsheet::Spreadsheet;
use crate::exit::Exit;
use crate::host::{interrupt, print};
use crate::judge::{Isolation, JudgeOptions};

/// The state of grading one class.
pub(super) struct Grader<'a> {
    options: &'a JudgeOptions,
    /// The paths on the command line.
    given_paths: &'a [PathBuf],
    entries: &'a [RosterEntry],
    /// The sandbox, or `None` if the programs run unconfined.
    sandbox: Option<Arc<Sandbox>>,
    /// The replay pages, if the teacher has asked for them.
    pages: Option<Pages>,
    /// The rows of the entries that have been graded so far.
    gradebook: Gradebook,
    /// The worst outcome so far.
    exit: Exit,
    /// The first error in writing to standard output. After it nothing more is printed, but the
    /// grading goes on, because the files and the exit code are still wanted.
    print_error: Option<io::Error>,
}

/// The result for one entry, in both of the forms in which it can be printed.
struct GradedEntry {
    row: GradebookRow,
    /// The line for `--json`, without its line break.
    json: String,
}

impl GradedEntry {
    /// Makes the result of an entry that has no verdict. Its `row` gives the reason.
    fn without_verdict(row: GradebookRow) -> Self {
        let json = row.error_json();
        Self { row, json }
    }

    fn failed(entry: &RosterEntry, error: &Error) -> Self {
        Self::without_verdict(GradebookRow::unjudged(entry.name(), format!("{error:#}")))
    }
}

impl<'a> Grader<'a> {
    pub(super) fn new(
        options: &'a JudgeOptions,
        given_paths: &'a [PathBuf],
        entries: &'a [RosterEntry],
        sandbox: Option<Arc<Sandbox>>,
        pages: Option<Pages>,
    ) -> Self {
        let names: Vec<_> = entries.iter().map(RosterEntry::name).collect();
        Self {
            options,
            given_paths,
            entries,
            sandbox,
            pages,
            gradebook: Gradebook::new(names.iter().map(String::as_str), options.lang()),
            exit: Exit::Good,
            print_error: None,
        }
    }

    /// Grades every entry and prints its row. It stops early after Ctrl-C.
    pub(super) fn grade_all(&mut self) {
        if !self.options.json {
            self.print(&print::rendered(&self.gradebook.heading()));
        }
        for entry in self.entries {
            let graded = self.grade(entry);
            if interrupt::requested() {
                return;
            }
            self.record(graded);
        }
        if !self.options.json {
            self.print(&print::rendered(&self.gradebook.summary()));
        }
    }

    fn grade(&mut self, entry: &RosterEntry) -> GradedEntry {
        let program = match &entry.program {
            Ok(program) => program,
            Err(error) => return GradedEntry::failed(entry, error),
        };
        match self.judge(entry, program) {
            Ok(graded) => graded,
            Err(error) => GradedEntry::failed(entry, &error),
        }
    }

    /// Prints the result of an entry, and adds it to the gradebook and to the exit code.
    fn record(&mut self, graded: GradedEntry) {
        let outcome = match graded.row.verdict {
            Some(verdict) => Exit::of_verdict(verdict),
            None => Exit::Error,
        };
        self.exit = self.exit.max(outcome);

        let line = if self.options.json {
            graded.json + "\n"
        } else {
            print::rendered(&self.gradebook.line(&graded.row))
        };
        self.print(&line);
        self.gradebook.rows.push(graded.row);
    }

    /// Builds and judges one program, and writes its page.
    fn judge(&mut self, entry: &RosterEntry, program: &StudentProgram) -> Result<GradedEntry> {
        let job = Job {
            is_graded: true,
            ..self.options.job(&program.submission)?
        };
        let isolation = Isolation {
            own_files: Some(&program.files),
            sandbox: self.sandbox.as_ref(),
        };
        let finding = self
            .options
            .build_and_judge(&job, &program.submission, isolation)?;

        // If the program failed because we withheld a file that may be a classmate's, a verdict
        // might be unfair. So the row names the file and has no verdict.
        for file in &program.withheld {
            if let Some(line) = error_line_naming(file, &finding) {
                let file = file.display().to_string();
                let row = GradebookRow::without_file(entry.name(), &file, line, job.lang);
                return Ok(GradedEntry::without_verdict(row));
            }
        }

        let report = JudgeReport {
            job: &job,
            finding: &finding,
            command: &self.repeat_command(entry, program),
            saved: None,
        };
        if let Some(pages) = &self.pages
            && let Err(error) = pages.write(&entry.path, report)
        {
            print::warn(format_args!("{error:#}"));
            self.exit = Exit::Error;
        }
        Ok(GradedEntry {
            json: report.json(Some(&entry.name())),
            row: GradebookRow::new(entry.name(), &job, &finding),
        })
    }

    /// Returns the command that reproduces a row. The command is always `grade`, because `judge`
    /// would run the student's program without a sandbox.
    fn repeat_command(&self, entry: &RosterEntry, program: &StudentProgram) -> String {
        let paths = if program.is_same_when_graded_alone {
            slice::from_ref(&entry.path)
        } else {
            self.given_paths
        };
        let mut words = self.options.repeat_command("grade", paths);
        if self.sandbox.is_none() {
            words.push("--unconfined".to_owned());
        }
        words.join(" ")
    }

    fn print(&mut self, text: &str) {
        if self.print_error.is_none() {
            self.print_error = print::styled(text).err();
        }
    }

    /// Writes the table. After Ctrl-C, each entry that was not reached gets a row that says so.
    pub(super) fn save(&self, spreadsheet: &Spreadsheet<'_>) -> Result<()> {
        let graded_rows = &self.gradebook.rows;
        let unreached_entries = &self.entries[graded_rows.len()..];
        if unreached_entries.is_empty() {
            return spreadsheet.write(graded_rows);
        }
        if graded_rows.is_empty() {
            return Ok(());
        }

        let reason = say!(
            self.options.lang(),
            "Not judged: grading was stopped.",
            "채점을 중단해서 채점하지 못했습니다."
        );
        let mut rows = graded_rows.clone();
        for entry in unreached_entries {
            rows.push(GradebookRow::unjudged(entry.name(), reason.clone()));
        }
        spreadsheet.write_unfinished(&rows)
    }

    /// Returns the exit code for all the students together, or the error that prevented printing
    /// the rows.
    pub(super) fn finish(self) -> Result<Exit> {
        match self.print_error {
            // A reader that stops early, as `head` does, must not change the exit code.
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(self.exit),
        }
    }
}

/// Returns the line in which the compiler or the crashed program names `file`, if there is one.
fn error_line_naming<'a>(file: &Path, finding: &'a Finding) -> Option<&'a str> {
    let stem = file.file_stem()?.to_string_lossy();
    let names_file = |line: &&str| {
        let mut words_of_stem = stem.split(|letter| !is_word_char(letter));
        words_of_stem.all(|word| has_word(line, word))
    };

    if let Some(output) = &finding.compiler_output {
        return output.lines().find(names_file);
    }
    if finding.verdict() != Verdict::RuntimeError {
        return None;
    }
    // A traceback ends with the error itself, so the last such line is the most useful.
    let failure = finding.counterexample.as_ref()?;
    failure.trial.run.stderr.lines().rfind(names_file)
}
