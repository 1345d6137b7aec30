//! Writes the results of a class of students as a CSV file, in a form that Excel opens correctly.
//!
//! Grading a class takes long, so the results must not be lost. If the file cannot be written, for
//! example because Excel has it open, they are saved under another name.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use talchul_judge::GradebookRow;
use talchul_report::Lang;
use talchul_report::text::safe;

use super::listing::Listing;
use super::missing::UnusableSolution;
use super::paths::{has_extension_among, is_code};
use crate::host::files::{self, Existing};
use crate::host::print;

const ENGLISH_HEADINGS: [&str; 7] = [
    "source",
    "verdict",
    "passed",
    "run",
    "tests",
    "cause",
    "explanation",
];
const KOREAN_HEADINGS: [&str; 7] = ["파일", "결과", "통과", "실행", "전체", "원인", "설명"];

/// Without this mark at its start, Excel reads a file in the system's code page and not as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The characters with which a formula can begin, including their full-width forms.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The file that `--csv` names, which is written at the end of the grading.
pub(super) struct Spreadsheet<'a> {
    path: &'a Path,
    /// What to do if the file exists already.
    existing: Existing,
    lang: Lang,
}

impl<'a> Spreadsheet<'a> {
    /// Checks the path. It fails at once if the file could not be written, or may be a student's.
    pub(super) fn new(
        path: &'a Path,
        existing: Existing,
        listing: &Listing,
        lang: Lang,
    ) -> Result<Self> {
        if looks_like_student_work(path, listing) {
            bail!(
                "--csv needs a name for the table, but {} looks like a student's work, which is \
                 never replaced\nWrite the name right after the flag, as in --csv results.csv",
                path.display()
            );
        }
        files::check_writable(path, existing)?;
        Ok(Self {
            path,
            existing,
            lang,
        })
    }

    /// Writes the table. If that fails, it saves the table elsewhere, and the error says where.
    pub(super) fn write(&self, rows: &[GradebookRow]) -> Result<()> {
        let Err(error) = self.write_to(self.path, self.existing, rows) else {
            return Ok(());
        };
        print::warn(format_args!("{error:#}"));

        let other_path = self.write_elsewhere(rows)?;
        bail!(
            "the table is in {} instead of {}",
            other_path.display(),
            self.path.display()
        )
    }

    /// Writes the table of a grading that was stopped. It never replaces a file, even with
    /// `--force`, because that file may be a complete table.
    pub(super) fn write_unfinished(&self, rows: &[GradebookRow]) -> Result<()> {
        if self.write_to(self.path, Existing::Keep, rows).is_err() {
            self.write_elsewhere(rows)?;
        }
        Ok(())
    }

    /// Writes the table beside the intended file, or else in a temporary folder. Returns its path.
    fn write_elsewhere(&self, rows: &[GradebookRow]) -> Result<PathBuf> {
        // No file should be created beside a device such as `/dev/stdout`.
        if !self.path.starts_with("/dev")
            && let Some(free_path) = self.next_free_path()
            && self.write_to(&free_path, Existing::Keep, rows).is_ok()
        {
            return Ok(free_path);
        }

        let folder = tempfile::Builder::new()
            .prefix("talchul-results-")
            .tempdir()
            .context("cannot save the table anywhere")?;
        let path = folder.keep().join("results.csv");
        self.write_to(&path, Existing::Keep, rows)?;
        Ok(path)
    }

    /// Returns the first path such as `results-2.csv` or `results-3.csv` at which nothing exists.
    fn next_free_path(&self) -> Option<PathBuf> {
        let stem = self.path.file_stem().unwrap_or_default().display();
        (2..u32::MAX)
            .map(|number| self.path.with_file_name(format!("{stem}-{number}.csv")))
            .find(|path| path.symlink_metadata().is_err())
    }

    fn write_to(&self, path: &Path, existing: Existing, rows: &[GradebookRow]) -> Result<()> {
        files::write_with(path, existing, |out| write_csv(out, rows, self.lang))?;
        print::note(format_args!("wrote {}", path.display()));
        Ok(())
    }
}

/// Whether the path for the table seems to be a student's file or folder.
///
/// That happens when the teacher forgets the table's name, and writes `--csv class/*`.
fn looks_like_student_work(path: &Path, listing: &Listing) -> bool {
    let real_path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let is_named_as_solution =
        |path: &Path| is_code(path) || UnusableSolution::of_name(path).is_some();
    if is_named_as_solution(path) || is_named_as_solution(&real_path) {
        return true;
    }

    let is_file_or_folder = real_path.is_file() || real_path.is_dir();
    is_file_or_folder
        && real_path.starts_with(&listing.root)
        && !has_extension_among(&real_path, &["csv"])
}

fn write_csv(out: &mut dyn Write, rows: &[GradebookRow], lang: Lang) -> Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(out);

    csv.write_record(match lang {
        Lang::En => ENGLISH_HEADINGS,
        Lang::Ko => KOREAN_HEADINGS,
    })?;
    for row in rows {
        csv.write_record(cells_of(row))?;
    }
    Ok(csv.flush()?)
}

/// Returns the cells of a row, in the order of the headings. What the row lacks is left empty.
fn cells_of(row: &GradebookRow) -> [String; 7] {
    let verdict = match row.verdict {
        Some(verdict) => verdict.to_string(),
        None => String::new(),
    };
    let [passed, run, all] = match row.tally {
        Some(tally) => [tally.passed, tally.run, tally.all].map(|count| count.to_string()),
        None => [String::new(), String::new(), String::new()],
    };
    [
        text_cell(&row.source),
        verdict,
        passed,
        run,
        all,
        text_cell(&row.cause),
        text_cell(&row.explanation),
    ]
}

/// Makes a cell from text that a student can influence, such as a file's name. A spreadsheet must
/// not run that text as a formula.
fn text_cell(text: &str) -> String {
    let printable = safe(text);
    if text.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{printable}")
    } else {
        printable.to_string()
    }
}
