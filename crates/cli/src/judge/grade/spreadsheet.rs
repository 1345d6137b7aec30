//! The table of a class as a CSV file.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::listing::Listing;
use super::missing::Attempt;
use super::sources::is_code;
use crate::host::files::{self, Existing};
use crate::host::print;
use talchul_judge::Row as GradebookRow;
use talchul_report::Lang;
use talchul_report::text::safe;

pub(super) struct Spreadsheet<'a> {
    path: &'a Path,
    existing: Existing,
    lang: Lang,
}

impl<'a> Spreadsheet<'a> {
    /// Fails now if the file could not be written later, or may be a student's.
    pub(super) fn new(
        path: &'a Path,
        existing: Existing,
        listing: &Listing,
        lang: Lang,
    ) -> Result<Self> {
        // A pattern after `--csv` gives it the first student's file or folder.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let is_table = real
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("csv"));
        let is_stored = real.is_file() || real.is_dir();
        let is_in_class = is_stored && real.starts_with(&listing.root) && !is_table;
        let is_submission = |path: &Path| is_code(path) || Attempt::of_name(path).is_some();
        if is_submission(path) || is_submission(&real) || is_in_class {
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

    /// If the file cannot be written after all, the rows are saved under another name.
    pub(super) fn write(&self, rows: &[GradebookRow]) -> Result<()> {
        let Err(error) = self.write_to(self.path, self.existing, rows) else {
            return Ok(());
        };
        print::warn(format_args!("{error:#}"));
        let other = self.write_elsewhere(rows)?;
        bail!(
            "the table is in {} instead of {}",
            other.display(),
            self.path.display()
        )
    }

    /// For a class that was stopped halfway, whose table must not replace a whole one.
    pub(super) fn write_unfinished(&self, rows: &[GradebookRow]) -> Result<()> {
        if self.write_to(self.path, Existing::Keep, rows).is_err() {
            self.write_elsewhere(rows)?;
        }
        Ok(())
    }

    /// Takes the next free name beside the file, or else a temporary folder.
    fn write_elsewhere(&self, rows: &[GradebookRow]) -> Result<PathBuf> {
        let stem = self.path.file_stem().unwrap_or_default().display();
        let mut names =
            (2..u32::MAX).map(|nth| self.path.with_file_name(format!("{stem}-{nth}.csv")));
        if let Some(free) = names.find(|name| name.symlink_metadata().is_err())
            && !self.path.starts_with("/dev")
            && self.write_to(&free, Existing::Keep, rows).is_ok()
        {
            return Ok(free);
        }
        let folder = tempfile::Builder::new()
            .prefix("talchul-results-")
            .tempdir();
        let path = folder
            .context("cannot save the table anywhere")?
            .keep()
            .join("results.csv");
        self.write_to(&path, Existing::Keep, rows)?;
        Ok(path)
    }

    fn write_to(&self, path: &Path, existing: Existing, rows: &[GradebookRow]) -> Result<()> {
        files::write_with(path, existing, |out| write_csv(out, rows, self.lang))?;
        print::note(format_args!("wrote {}", path.display()));
        Ok(())
    }
}

fn write_csv(out: &mut dyn Write, rows: &[GradebookRow], lang: Lang) -> Result<()> {
    // Without this mark, Excel takes the file to be in the system's code page.
    out.write_all("\u{feff}".as_bytes())?;
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(out);
    csv.write_record(match lang {
        Lang::En => [
            "source",
            "verdict",
            "passed",
            "run",
            "tests",
            "cause",
            "explanation",
        ],
        Lang::Ko => ["파일", "결과", "통과", "실행", "전체", "원인", "설명"],
    })?;
    for row in rows {
        let counts = row.tally.map(|tally| [tally.passed, tally.run, tally.all]);
        let [passed, run, all] = counts
            .map(|counts| counts.map(|count| count.to_string()))
            .unwrap_or_default();
        let verdict = row
            .verdict
            .map(|verdict| verdict.to_string())
            .unwrap_or_default();
        csv.write_record([
            as_text(&row.source),
            verdict,
            passed,
            run,
            all,
            as_text(&row.cause),
            as_text(&row.explanation),
        ])?;
    }
    Ok(csv.flush()?)
}

/// A cell that a spreadsheet will not take for a formula.
fn as_text(text: &str) -> String {
    let is_formula = text
        .trim_start()
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, safe(text))
}
