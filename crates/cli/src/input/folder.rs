//! Lists the files of a folder that is given in place of a level.
//!
//! A file is chosen by its extension, and subfolders are not searched. A note names what was
//! skipped, so that a level with a wrong extension is not silently ignored.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;
use talchul_report::text::safe;

use crate::host::print;

/// The most names that the note on skipped files lists.
const MAX_SKIPPED_NAMES: usize = 5;

/// The kind of file to look for in a folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    /// Levels in talchul's own formats.
    Level,
    /// Inputs of a problem, in the format of its online judge.
    ProblemInput,
}

impl FileKind {
    fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Level => &["toml", "json", "jsonl", "txt", "csv"],
            Self::ProblemInput => &["in", "txt"],
        }
    }

    /// Returns whether `path` is a file of this kind.
    fn matches(self, path: &Path) -> bool {
        let extension = path.extension().unwrap_or_default();
        let mut known = self.extensions().iter();
        known.any(|known| extension.eq_ignore_ascii_case(known))
            && !path.is_dir()
            && file_name(path).to_lowercase() != "readme.txt"
    }
}

/// Returns the files of this `kind` in `folder`, in the order of their names. There is at least
/// one.
pub(super) fn files_in(folder: &Path, kind: FileKind) -> Result<Vec<PathBuf>> {
    let folder_name = folder.to_string_lossy();
    let folder_name = safe(&folder_name);
    let entries =
        sorted_entries(folder).with_context(|| format!("cannot read the folder {folder_name}"))?;

    let (files, mut skipped): (Vec<_>, Vec<_>) =
        entries.into_iter().partition(|path| kind.matches(path));
    if files.is_empty() {
        let extensions = kind.extensions().join(", .");
        bail!("the folder {folder_name} holds no level: no name in it ends in .{extensions}");
    }

    if kind == FileKind::ProblemInput {
        // Inputs usually have their answers beside them, so those are not worth a note.
        skipped.retain(|path| !is_answer_file(path));
    }
    if !skipped.is_empty() {
        print_skipped(&folder_name, &skipped);
    }
    Ok(files)
}

/// Lists a folder as a file manager does: without hidden files, and with `2` before `10`.
///
/// It also leaves out the file that standard output goes to. Otherwise the command
/// `talchul pack . > pack.jsonl` would keep reading its own output.
fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let stdout = Handle::stdout().ok();

    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        let is_hidden = file_name(&path).starts_with('.');
        if !is_hidden && !is_same_file(&path, stdout.as_ref()) {
            paths.push(path);
        }
    }

    paths.sort_by(|a, b| {
        natord::compare_ignore_case(&file_name(a), &file_name(b)).then_with(|| a.cmp(b))
    });
    Ok(paths)
}

/// Returns whether `path` is a regular file, and the same file as `other`.
fn is_same_file(path: &Path, other: Option<&Handle>) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| Some(&file) == other)
}

fn is_answer_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "out" || extension == "ans")
}

fn print_skipped(folder_name: &str, skipped: &[PathBuf]) {
    let listed = skipped.iter().take(MAX_SKIPPED_NAMES);
    let names: Vec<_> = listed.map(|path| file_name(path)).collect();

    let mut list = names.join(", ");
    if skipped.len() > MAX_SKIPPED_NAMES {
        list.push_str(" and more");
    }
    print::note(format_args!("in {folder_name}, skipped {}", safe(&list)));
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
