//! The web pages that replay the failures of a class, one for each program.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use super::listing::{LITTER, Listing, has_name_among};
use super::roster::Roster;
use super::sources::language_of;
use crate::host::files::{self, Existing};
use talchul_judge::{Report as JudgeReport, Verdict};

pub(super) struct Pages {
    /// The page of each source.
    paths: HashMap<PathBuf, PathBuf>,
    existing: Existing,
}

impl Pages {
    /// Takes an existing `folder` for pages out of the class, where it would pass for a student's.
    /// Fails if it is a student's, as it is when a pattern follows `--replay`.
    /// It may hold the `table`.
    pub(super) fn set_aside(
        folder: &Path,
        table: Option<&Path>,
        listing: &mut Listing,
    ) -> Result<()> {
        let Ok(real) = folder.canonicalize() else {
            return Ok(());
        };
        if listing.root.starts_with(&real) && listing.below(&real).next().is_some() {
            return Ok(());
        }
        let is_work = |path: &Path| {
            let is_output = is_page(path) || Some(path) == table || (path == real && path.is_dir());
            !is_output && !has_name_among(path, &LITTER)
        };
        let is_among_students = real.parent() == Some(&listing.root)
            || real.parent() == listing.root.parent()
            || real.starts_with(&listing.root);
        let mut contents = WalkDir::new(&real).max_depth(1).into_iter().flatten();
        if is_among_students && contents.any(|entry| is_work(entry.path())) {
            bail!(
                "--replay needs a folder for the pages, but {} looks like a student's work\n\
                 Write the name of a new folder, or of one with only pages, right after \
                 the flag, as in --replay pages",
                folder.display()
            );
        }
        listing.items.retain(|item| !item.path.starts_with(&real));
        Ok(())
    }

    /// Fails now if a page could not be written later.
    pub(super) fn new(folder: &Path, existing: Existing, roster: &Roster) -> Result<Self> {
        files::create_folder(folder)?;
        let sources: Vec<_> = roster
            .entries
            .iter()
            .map(|entry| entry.path.as_path())
            .collect();
        let mut paths = HashMap::new();
        // Some file systems ignore case.
        let mut taken = HashSet::new();
        for entry in &roster.entries {
            let Ok(program) = &entry.program else {
                continue;
            };
            let stem = stem_of_page(&program.path_in_class);
            let mut name = format!("{stem}.html");
            let mut nth = 1;
            while !taken.insert(name.to_lowercase()) {
                nth += 1;
                name = format!("{stem}-{nth}.html");
            }
            let page = folder.join(name);
            files::check_not_input(&page, sources.iter().copied())?;
            files::check_writable(&page, existing)?;
            paths.insert(entry.path.clone(), page);
        }
        Ok(Self { paths, existing })
    }

    /// Writes the page of a program that fails on an input.
    pub(super) fn write(&self, source: &Path, report: JudgeReport<'_>) -> Result<()> {
        let page = &self.paths[source];
        if let Some(failure) = &report.finding.counterexample {
            return files::write(page, report.replay(failure)?, self.existing);
        }
        // An earlier page would show a fault that the program does not have.
        let passes = report.finding.verdict() == Verdict::Accepted;
        if passes && self.existing == Existing::Replace && page.is_file() {
            fs::remove_file(page).with_context(|| format!("cannot remove {}", page.display()))?;
        }
        Ok(())
    }
}

/// A page is named after the source's path in the class, which says whose it is.
fn stem_of_page(path_in_class: &Path) -> String {
    let name = path_in_class.to_string_lossy();
    name.replace(|c: char| !c.is_alphanumeric() && !"._ ".contains(c), "-")
}

/// Whether it is named as a page is, such as `kim.py.html` or `kim.py-2.html`.
fn is_page(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let Some(stem) = name.strip_suffix(".html") else {
        return false;
    };
    let source = stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    language_of(Path::new(source)).is_some()
}
