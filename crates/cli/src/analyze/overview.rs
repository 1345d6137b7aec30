//! The table that `talchul analyze` prints for several levels, with a line of totals under it.
//!
//! Each row is printed as soon as its level is done. So the widths of the columns are chosen in
//! advance, from the names of the files and from the first level.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use talchul_core::level::text::counted;
use talchul_core::solve::Outcome;
use talchul_report::analysis::{AnalysisReport, AnalysisTable};

use crate::host::{lock, print};
use crate::input::{Feed, LoadedLevel, display_name};
use crate::stream::Worker;

/// Extra digits that widen the column of names, so that later line or case numbers fit in it too.
const ROOM_FOR_DIGITS: &str = "000";

/// A table with one row for each level.
pub(super) struct Overview {
    table: AnalysisTable,
    /// The folder that all the files are in, which the rows leave out. It is empty if there is
    /// none.
    folder: PathBuf,
    totals: Mutex<Totals>,
}

/// How many levels of each kind have been seen so far. One level may count in several of the
/// fields.
#[derive(Default)]
struct Totals {
    all: usize,
    unreadable: usize,
    unsolvable: usize,
    breaking_a_check: usize,
    given_up_on: usize,
}

impl Overview {
    /// Lays out a table for a `feed` that has not been read yet, if it has several levels.
    pub(super) fn if_several(feed: &mut Feed) -> Option<Self> {
        let files: Vec<_> = feed.unopened_files().map(Path::to_owned).collect();
        let first = feed.peek_if_several()?;
        let folder = common_folder(&files).unwrap_or_default();

        let sample_names = files.iter().map(|file| {
            let label = first.label_as(&name_within(&folder, file));
            if first.is_part_of_file() {
                label + ROOM_FOR_DIGITS
            } else {
                label
            }
        });
        let has_titles = matches!(&first.level, Ok(level) if level.title().is_some());
        Some(Self {
            table: AnalysisTable::new(sample_names, has_titles),
            folder,
            totals: Mutex::default(),
        })
    }

    pub(super) fn print_headings(&self) -> io::Result<()> {
        print::styled(print::rendered(&self.table.headings()))
    }

    /// Counts a level that could not be read. It has no row.
    pub(super) fn count_unreadable(&self) {
        let mut totals = lock(&self.totals);
        totals.all += 1;
        totals.unreadable += 1;
    }

    /// Counts a level, and writes its row.
    pub(super) fn add_row(
        &self,
        loaded: &LoadedLevel,
        report: &AnalysisReport<'_>,
        worker: &mut Worker<'_>,
    ) {
        lock(&self.totals).count(report);

        let file_name = name_within(&self.folder, Path::new(&*loaded.source));
        let label = loaded.label_as(&file_name);
        print::report_to(worker, self.table.row(&label, report));
    }

    pub(super) fn print_totals(&self) -> io::Result<()> {
        let totals = lock(&self.totals).describe();
        print::styled(format!("\n{totals}. --details reports on each.\n"))
    }
}

impl Totals {
    fn count(&mut self, report: &AnalysisReport<'_>) {
        self.all += 1;
        if *report.analysis.outcome() == Outcome::Unsolvable {
            self.unsolvable += 1;
        }
        if !report.broken.is_empty() {
            self.breaking_a_check += 1;
        }
        if report.analysis.shortage().is_some() {
            self.given_up_on += 1;
        }
    }

    /// Lists the numbers, as in `12 levels, 1 unsolvable`. Kinds that did not occur are left out.
    fn describe(&self) -> String {
        let mut parts = vec![counted(self.all, "level")];
        for (count, kind) in [
            (self.unreadable, "unreadable"),
            (self.unsolvable, "unsolvable"),
            (self.breaking_a_check, "breaking a check"),
            (self.given_up_on, "given up on"),
        ] {
            if count > 0 {
                parts.push(format!("{count} {kind}"));
            }
        }
        parts.join(", ")
    }
}

/// Returns the folder that directly holds all of `files`, if there is one.
fn common_folder(files: &[PathBuf]) -> Option<PathBuf> {
    let folder = files.first()?.parent()?;
    if files.iter().all(|file| file.parent() == Some(folder)) {
        Some(folder.to_owned())
    } else {
        None
    }
}

/// Returns the name to show for `file`, without the `folder` at its start.
fn name_within(folder: &Path, file: &Path) -> String {
    let relative = file.strip_prefix(folder).unwrap_or(file);
    display_name(&relative.to_string_lossy()).into()
}
