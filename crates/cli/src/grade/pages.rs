//! Writes the web pages of `--replay`, each of which replays the input on which one program fails.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use talchul_judge::{JudgeReport, Verdict};
use walkdir::WalkDir;

use super::listing::{IGNORED_NAMES, Listing};
use super::paths::{has_name_among, language_of};
use super::roster::Roster;
use crate::host::files::{self, Existing};

/// The paths of the replay pages, one for each student's program.
pub(super) struct Pages {
    /// Maps the main file of each program to the path of its page.
    page_by_source: HashMap<PathBuf, PathBuf>,
    /// What to do about a page that exists already.
    existing: Existing,
}

impl Pages {
    /// Creates `folder`, and chooses the name of each program's page.
    ///
    /// This fails at once if a page's path is not writable, so that no grading is wasted.
    pub(super) fn new(folder: &Path, existing: Existing, roster: &Roster) -> Result<Self> {
        files::create_folder(folder)?;

        let mut page_by_source = HashMap::new();
        let mut taken_names = HashSet::new();
        for entry in &roster.entries {
            let Ok(program) = &entry.program else {
                continue;
            };
            let page = folder.join(claim_page_name(&program.path_in_class, &mut taken_names));

            let sources = roster.entries.iter().map(|other| other.path.as_path());
            files::check_not_input(&page, sources)?;
            files::check_writable(&page, existing)?;
            page_by_source.insert(entry.path.clone(), page);
        }
        Ok(Self {
            page_by_source,
            existing,
        })
    }

    /// Writes the page of the program that starts in `source`, if it has failed on an input.
    pub(super) fn write(&self, source: &Path, report: JudgeReport<'_>) -> Result<()> {
        let page = &self.page_by_source[source];
        if let Some(failure) = &report.finding.counterexample {
            return files::write(page, report.replay(failure)?, self.existing);
        }

        // A page from an earlier run would show a bug that has since been fixed.
        let passes = report.finding.verdict() == Verdict::Accepted;
        if passes && self.existing == Existing::Replace && page.is_file() {
            fs::remove_file(page).with_context(|| format!("cannot remove {}", page.display()))?;
        }
        Ok(())
    }
}

/// Takes an existing `folder` for pages out of the listing, where it would look like a student's.
/// `table` is the canonical path of the CSV file, which may be in that folder too.
///
/// It fails if the folder really is a student's. That happens when the teacher forgets the folder's
/// name, and writes `--replay class/*`.
pub(super) fn remove_folder_from_listing(
    folder: &Path,
    table: Option<&Path>,
    listing: &mut Listing,
) -> Result<()> {
    let Ok(real_folder) = folder.canonicalize() else {
        return Ok(());
    };
    let holds_all_students =
        listing.root.starts_with(&real_folder) && listing.below(&real_folder).next().is_some();
    // Removing this folder would remove every student from the listing.
    if holds_all_students {
        return Ok(());
    }

    // With one student left on the command line, the folder of the class is that student's own
    // folder, and the classmates are beside it.
    let is_among_students =
        real_folder.starts_with(&listing.root) || real_folder.parent() == listing.root.parent();
    if is_among_students && holds_other_work(&real_folder, table) {
        bail!(
            "--replay needs a folder for the pages, but {} looks like a student's work\n\
             Write the name of a new folder, or of one with only pages, right after \
             the flag, as in --replay pages",
            folder.display()
        );
    }
    listing
        .items
        .retain(|item| !item.path.starts_with(&real_folder));
    Ok(())
}

/// Whether `target` is or holds anything that `grade` has not written. It may be a file.
fn holds_other_work(target: &Path, table: Option<&Path>) -> bool {
    let mut target_and_children = WalkDir::new(target).max_depth(1).into_iter().flatten();
    target_and_children.any(|entry| {
        let path = entry.path();
        let is_the_folder_itself = path == target && path.is_dir();
        let is_output = is_page(path) || Some(path) == table;
        !is_the_folder_itself && !is_output && !has_name_among(path, &IGNORED_NAMES)
    })
}

/// Chooses a page's file name that is not among the `taken` ones, and adds it to them.
///
/// The name is made from the source's path in the class, so that it says whose page it is.
fn claim_page_name(path_in_class: &Path, taken: &mut HashSet<String>) -> String {
    let is_unsafe = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '.' | '_' | ' ');
    let stem = path_in_class.to_string_lossy().replace(is_unsafe, "-");

    let mut name = format!("{stem}.html");
    let mut number = 1;
    // The names are compared in lower case, because some file systems ignore case.
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{stem}-{number}.html");
    }
    name
}

/// Whether a file has a name that [`claim_page_name`] gives, such as `kim.py.html` or
/// `kim.py-2.html`.
fn is_page(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let Some(stem) = name.strip_suffix(".html") else {
        return false;
    };
    let source_name =
        stem.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-');
    language_of(Path::new(source_name)).is_some()
}
