//! `talchul grade`

mod imports;
mod listing;
mod missing;
mod outline;
mod pages;
mod programs;
mod roster;
mod sources;
mod spreadsheet;
mod tokens;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, io, slice};

use anyhow::{Result, ensure};
use clap::Args;

use self::listing::{Kind, Listing};
use self::pages::Pages;
use self::roster::{Entry, Program, Roster};
use self::spreadsheet::Spreadsheet;
use super::options::{Isolation, JudgeOptions};
use crate::exit::Exit;
use crate::host::files::Existing;
use crate::host::{interrupt, print};
use talchul_judge::syntax::{has_word, is_word};
use talchul_judge::{Finding, Gradebook, Job, Report as JudgeReport, Row as GradebookRow, Verdict};
use talchul_report::say;
use talchul_runner::Sandbox;

/// Judge a whole class on the same tests
#[derive(Debug, Args)]
#[command(
    after_help = "Each program is confined, and so is its compiler: it cannot read or change \
your files or a classmate's, or use the network. That needs Linux 5.13 or later; on Windows, use WSL.

Example:
  talchul grade 3055 homework --csv results.csv --replay pages"
)]
pub(crate) struct Grade {
    #[command(flatten)]
    options: JudgeOptions,
    /// Source files, and folders that hold them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write the table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a web page in this folder for each program that fails
    #[arg(long, value_name = "DIR")]
    replay: Option<PathBuf>,
    /// Replace a table or pages that exist
    #[arg(long)]
    force: bool,
    /// Run the programs with your own rights, so that any of them can read or delete your files
    #[arg(long)]
    unconfined: bool,
}

impl Grade {
    pub(crate) fn run(self) -> Result<Exit> {
        self.options.check()?;
        let lang = self.options.lang();
        let existing = Existing::forced(self.force);
        let mut listing = Listing::of(&self.paths)?;
        let spreadsheet = match &self.csv {
            Some(path) => Some(Spreadsheet::new(path, existing, &listing, lang)?),
            None => None,
        };
        self.set_outputs_aside(&mut listing)?;
        let roster = Roster::of(&listing, self.options.problem(), lang);
        ensure!(
            !roster.entries.is_empty(),
            "there is no file whose name ends in .c, .cpp, .java, .kt, .py, .js, .rs or .go"
        );

        // Ctrl-C must wait until the rows so far are saved, and the temporary files are gone.
        let _cleanup = interrupt::defer();
        let sandbox = self.sandbox(&listing)?;
        let pages = match &self.replay {
            Some(folder) => Some(Pages::new(folder, existing, &roster)?),
            None => None,
        };
        self.name_files_without_rows(&roster);

        let names: Vec<_> = roster.entries.iter().map(Entry::name).collect();
        let mut grading = Grading {
            options: &self.options,
            paths: &self.paths,
            sandbox,
            pages,
            book: Gradebook::new(names.iter().map(String::as_str), lang),
            exit: Exit::Good,
            print_error: None,
        };
        grading.judge_all(&roster.entries);
        if let Some(spreadsheet) = spreadsheet {
            grading.save(&spreadsheet, &roster.entries)?;
        }
        interrupt::check()?;
        match grading.print_error {
            // A reader that stops early, as `head` does, must not change the exit code.
            Some(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(grading.exit),
        }
    }

    /// What an earlier run wrote among the students' files is not a student's.
    fn set_outputs_aside(&self, listing: &mut Listing) -> Result<()> {
        let table = self.csv.as_ref().and_then(|path| path.canonicalize().ok());
        if let Some(table) = &table {
            listing.items.retain(|item| item.path != *table);
        }
        match &self.replay {
            Some(folder) => Pages::set_aside(folder, table.as_deref(), listing),
            None => Ok(()),
        }
    }

    fn sandbox(&self, listing: &Listing) -> Result<Option<Arc<Sandbox>>> {
        if self.unconfined {
            return Ok(None);
        }
        let mut private = vec![listing.root.clone()];
        for item in listing.items.iter().filter(|item| item.is_given) {
            let is_folder = item.kind == Kind::Folder;
            let folder = if is_folder {
                &item.path
            } else {
                sources::folder_of(&item.path)
            };
            private.push(folder.to_owned());
        }
        private.extend(self.csv.iter().chain(&self.replay).cloned());
        private.extend(env::current_dir());
        Ok(Some(Arc::new(Sandbox::new(&private)?)))
    }

    fn name_files_without_rows(&self, roster: &Roster) {
        let lang = self.options.lang();
        for (part, program) in &roster.parts {
            let part = part.display();
            let program = program.display();
            print::note(say!(
                lang,
                "{part} is a part of {program}",
                "{part}: {program}의 일부입니다"
            ));
        }
        for path in &roster.skipped {
            let path = path.display();
            print::note(say!(lang, "skipped {path}", "건너뜀: {path}"));
        }
    }
}

/// A class that is being judged.
struct Grading<'a> {
    options: &'a JudgeOptions,
    paths: &'a [PathBuf],
    sandbox: Option<Arc<Sandbox>>,
    pages: Option<Pages>,
    book: Gradebook,
    exit: Exit,
    /// Why nothing more can be printed. The files and the exit code are still wanted.
    print_error: Option<io::Error>,
}

impl Grading<'_> {
    /// Adds and prints a row for each entry, until Ctrl-C.
    fn judge_all(&mut self, entries: &[Entry]) {
        if !self.options.json {
            self.print(&print::rendered(&self.book.heading()));
        }
        for entry in entries {
            let judged = match &entry.program {
                Ok(program) => self
                    .judge(entry, program)
                    .map_err(|error| format!("{error:#}")),
                Err(error) => Err(format!("{error:#}")),
            };
            if interrupt::requested() {
                return;
            }
            let (row, json) = judged.unwrap_or_else(|reason| {
                let row = GradebookRow::failed(entry.name(), reason);
                let json = row.error_json();
                (row, json)
            });
            self.exit = self
                .exit
                .max(row.verdict.map_or(Exit::Error, Exit::of_verdict));
            self.print(&if self.options.json {
                json + "\n"
            } else {
                print::rendered(&self.book.line(&row))
            });
            self.book.rows.push(row);
        }
        if !self.options.json {
            self.print(&print::rendered(&self.book.summary()));
        }
    }

    /// Gives the program's row and its line of JSON, and writes its page.
    fn judge(&mut self, entry: &Entry, program: &Program) -> Result<(GradebookRow, String)> {
        let Program {
            submission,
            files,
            withheld,
            ..
        } = program;
        let job = Job {
            is_graded: true,
            ..self.options.job(submission)?
        };
        let finding = self.options.build_and_judge(
            &job,
            submission,
            Isolation {
                own_files: Some(files),
                sandbox: self.sandbox.as_ref(),
            },
        )?;
        for file in withheld {
            if let Some(complaint) = complaint_about(file, &finding) {
                let file = file.display().to_string();
                let row = GradebookRow::without_file(entry.name(), &file, complaint, job.lang);
                let json = row.error_json();
                return Ok((row, json));
            }
        }
        let command = &self.repeat(entry, program);
        let report = JudgeReport {
            job: &job,
            finding: &finding,
            command,
            saved: None,
        };
        if let Some(pages) = &self.pages
            && let Err(error) = pages.write(&entry.path, report)
        {
            print::warn(format_args!("{error:#}"));
            self.exit = Exit::Error;
        }
        let name = entry.name();
        let json = report.json(Some(&name));
        Ok((GradebookRow::new(name, &job, &finding), json))
    }

    /// The command that gives the row again. It is never `judge`, which does not confine.
    fn repeat(&self, entry: &Entry, program: &Program) -> String {
        let paths = if program.is_same_alone {
            slice::from_ref(&entry.path)
        } else {
            self.paths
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

    /// After Ctrl-C, the entries that were not reached get rows that say so.
    fn save(&self, spreadsheet: &Spreadsheet<'_>, entries: &[Entry]) -> Result<()> {
        let mut rows = self.book.rows.clone();
        if rows.len() == entries.len() {
            return spreadsheet.write(&rows);
        }
        if rows.is_empty() {
            return Ok(());
        }
        let reason = say!(
            self.options.lang(),
            "Not judged: grading was stopped.",
            "채점을 중단해서 채점하지 못했습니다."
        );
        for entry in &entries[rows.len()..] {
            rows.push(GradebookRow::failed(entry.name(), reason.clone()));
        }
        spreadsheet.write_unfinished(&rows)
    }
}

/// The line in which the compiler or the crashed program names `file`, if there is one.
fn complaint_about<'a>(file: &Path, finding: &'a Finding) -> Option<&'a str> {
    let name = file.file_stem()?.to_string_lossy();
    let words: Vec<_> = name.split(|letter| !is_word(letter)).collect();
    let names_it = |line: &&str| words.iter().all(|word| has_word(line, word));
    match (&finding.compiler_output, &finding.counterexample) {
        (Some(output), _) => output.lines().find(names_it),
        // A traceback ends with the error.
        (None, Some(failure)) if finding.verdict() == Verdict::RuntimeError => {
            failure.trial.run.stderr.lines().rfind(names_it)
        }
        _ => None,
    }
}
