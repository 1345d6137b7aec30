//! `talchul grade`, which judges the programs of a whole class of students on the same tests.
//!
//! Students hand in their work in many layouts, so most of the code here finds out which files make
//! up each student's program. The steps are:
//!
//! 1. `listing` lists every file and folder under the given paths.
//! 2. `grouping` sorts the source files into programs. It learns what each file holds and uses from
//!    `sources`, which builds on `outline`, `imports` and `tokens`.
//! 3. `roster` makes an entry for each program, and for each student who has none. `missing`
//!    writes the explanation for such a student.
//! 4. `grader` judges each entry in a sandbox, and prints its row.
//! 5. `pages` and `spreadsheet` write the files that the teacher has asked for.

mod grader;
mod grouping;
mod imports;
mod listing;
mod missing;
mod outline;
mod pages;
mod paths;
mod roster;
mod sources;
mod spreadsheet;
mod tokens;

use std::env;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::Args;
use talchul_report::{Lang, say};
use talchul_runner::Sandbox;

use self::grader::Grader;
use self::listing::{ItemKind, Listing};
use self::pages::Pages;
use self::paths::folder_of;
use self::roster::Roster;
use self::spreadsheet::Spreadsheet;
use crate::exit::Exit;
use crate::host::files::Existing;
use crate::host::{interrupt, print};
use crate::judge::JudgeOptions;
use crate::reference::LateFailure;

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
    pub(crate) fn run(mut self) -> Result<Exit> {
        self.options.check()?;
        let lang = self.options.lang();
        let existing = Existing::from_force_flag(self.force);

        let mut listing = Listing::of(&self.paths)?;
        let spreadsheet = match &self.csv {
            Some(path) => Some(Spreadsheet::new(path, existing, &listing, lang)?),
            None => None,
        };
        self.remove_teachers_files_from(&mut listing)?;
        let roster = Roster::of(&listing, self.options.problem(), lang);
        ensure!(
            !roster.entries.is_empty(),
            "there is no file whose name ends in .c, .cpp, .java, .kt, .py, .js, .rs or .go"
        );

        // Ctrl-C must wait until the rows so far are saved, and the temporary files are removed.
        let _cleanup = interrupt::defer();
        let sandbox = self.sandbox(&listing)?;
        let pages = match &self.replay {
            Some(folder) => Some(Pages::new(folder, existing, &roster)?),
            None => None,
        };
        let reference_failure = LateFailure::default();
        self.options
            .run_reference(Some(reference_failure.clone()))?;
        report_files_without_rows(&roster, lang);

        let mut grader = Grader::new(&self.options, &self.paths, &roster.entries, sandbox, pages);
        grader.grade_all();
        if let Some(spreadsheet) = spreadsheet {
            grader.save(&spreadsheet)?;
        }
        interrupt::check()?;
        let exit = grader.finish()?;
        if let Some(failure) = reference_failure.get() {
            bail!(
                "{failure}\nThe verdicts above stand, but their failing inputs may not be the smallest."
            );
        }
        Ok(exit)
    }

    /// Takes the reference, the table and the pages out of the listing. They may lie among the
    /// students' files, where they would be mistaken for a student's.
    fn remove_teachers_files_from(&self, listing: &mut Listing) -> Result<()> {
        let table = self.csv.as_ref().and_then(|path| path.canonicalize().ok());
        let reference = self
            .options
            .reference
            .path()
            .and_then(|path| path.canonicalize().ok());
        for file in [&table, &reference].into_iter().flatten() {
            listing.items.retain(|item| item.path != *file);
        }
        if let Some(folder) = &self.replay {
            pages::remove_folder_from_listing(folder, table.as_deref(), listing)?;
        }
        Ok(())
    }

    /// Makes the sandbox for the class, unless `--unconfined` was given.
    fn sandbox(&self, listing: &Listing) -> Result<Option<Arc<Sandbox>>> {
        if self.unconfined {
            return Ok(None);
        }
        let sandbox = Sandbox::new(&self.private_paths(listing))?;
        Ok(Some(Arc::new(sandbox)))
    }

    /// Lists the paths that no program may read, even if they lie inside a compiler's folder, which
    /// the sandbox otherwise allows: the folders of the class, the outputs, the reference, and the
    /// current folder.
    fn private_paths(&self, listing: &Listing) -> Vec<PathBuf> {
        let mut private = vec![listing.root.clone()];
        for item in listing.items.iter().filter(|item| item.is_given) {
            let folder = if item.kind == ItemKind::Folder {
                &item.path
            } else {
                folder_of(&item.path)
            };
            private.push(folder.to_owned());
        }

        let others = [
            self.csv.clone(),
            self.replay.clone(),
            self.options.reference.path().map(PathBuf::from),
            env::current_dir().ok(),
        ];
        private.extend(others.into_iter().flatten());
        private
    }
}

/// Prints on standard error the name of each file that gets no row, so that the teacher can notice
/// a wrong guess.
fn report_files_without_rows(roster: &Roster, lang: Lang) {
    for note in &roster.helpers {
        let helper = note.helper.display();
        let program = note.program.display();
        print::note(say!(
            lang,
            "{helper} is a part of {program}",
            "{helper}: {program}의 일부입니다"
        ));
    }
    for path in &roster.skipped {
        let path = path.display();
        print::note(say!(lang, "skipped {path}", "건너뜀: {path}"));
    }
}
