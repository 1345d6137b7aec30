//! Lists every file and folder under the paths that `grade` is given.
//!
//! Links are listed but not followed, and folders of installed packages are not entered.

use std::collections::HashSet;
use std::io;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::paths::{children_of, folder_of, has_name_among, language_of};

/// The files and folders that systems and tools leave behind. Nobody hands these in on purpose, so
/// they are not even reported as skipped.
pub(super) const IGNORED_NAMES: [&str; 6] = [
    ".DS_Store",
    ".git",
    "Thumbs.db",
    "__MACOSX",
    "__pycache__",
    "desktop.ini",
];

/// The files that have the extension of a source, but are never where a program starts.
const PACKAGE_FILES: [&str; 3] = ["__init__.py", "module-info.java", "package-info.java"];

/// The folders that a Python virtual environment can have.
const VIRTUAL_ENVIRONMENT_FOLDERS: [&str; 8] = [
    "bin", "etc", "include", "lib", "lib64", "man", "scripts", "share",
];
/// The files that a Python virtual environment can have beside those folders.
const VIRTUAL_ENVIRONMENT_FILES: [&str; 3] = [".gitignore", "CACHEDIR.TAG", "pyvenv.cfg"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum ItemKind {
    /// A source file in a language that the judge can build.
    Source,
    Folder,
    /// A symbolic link.
    Link,
    OtherFile,
    /// A hidden file or folder, or a folder of installed packages. Its contents are not listed.
    Excluded,
    /// An item that cannot be read. The text is the system's reason.
    Unreadable(String),
}

/// One file or folder in a [`Listing`].
#[derive(Clone, Debug)]
pub(super) struct Item {
    /// The absolute path, in which no folder is a link.
    pub(super) path: PathBuf,
    /// The path as the user would write it.
    pub(super) shown: PathBuf,
    pub(super) kind: ItemKind,
    /// Whether this path itself is on the command line.
    pub(super) is_given: bool,
}

/// Everything that a class of students has handed in.
pub(super) struct Listing {
    /// The items, without duplicates. They are in the order of the given paths, and below each of
    /// those in the order of their names. A folder comes before its contents.
    pub(super) items: Vec<Item>,
    /// The folder of the class, which is the deepest folder that holds all the given paths.
    pub(super) root: PathBuf,
}

impl Listing {
    /// Lists the `given_paths` and everything below them.
    pub(super) fn of(given_paths: &[PathBuf]) -> Result<Self> {
        let mut items = Vec::new();
        let mut root: Option<PathBuf> = None;
        for given in given_paths {
            let is_folder = given.is_dir() && !is_link_among_siblings(given, given_paths);
            let resolved = if is_folder {
                given.canonicalize()
            } else {
                resolve_all_but_last(given)
            };
            let path = resolved.with_context(|| format!("cannot read {}", given.display()))?;

            let folder = if is_folder { &path } else { folder_of(&path) };
            root = match root {
                Some(root) => Some(common_ancestor(&root, folder)),
                None => Some(folder.to_owned()),
            };
            items.extend(walk(given, &path));
        }

        let mut seen = HashSet::new();
        items.retain(|item| seen.insert(item.path.clone()));
        Ok(Self {
            items,
            root: root.unwrap_or_default(),
        })
    }

    /// The items inside `folder`, at any depth.
    pub(super) fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Item> {
        self.items
            .iter()
            .filter(move |item| item.path != folder && item.path.starts_with(folder))
    }

    /// Returns an absolute `path` as the user would write it.
    pub(super) fn shown<'a>(&'a self, path: &'a Path) -> &'a Path {
        match self.items.iter().find(|item| item.path == path) {
            Some(item) => &item.shown,
            None => path.strip_prefix(&self.root).unwrap_or(path),
        }
    }
}

/// Returns the deepest folder that holds both paths. For paths on different drives of Windows, it
/// returns the drive of the first.
fn common_ancestor(first: &Path, second: &Path) -> PathBuf {
    let mut ancestor = first.to_owned();
    while !second.starts_with(&ancestor) {
        if !ancestor.pop() {
            break;
        }
    }
    ancestor
}

/// Whether `given` is a link, and other paths in the same folder are given too.
///
/// A link that is given alone is the teacher's own, and is followed. But a pattern such as
/// `class/*` also gives any link that a student has handed in, which may lead to a classmate's
/// folder.
fn is_link_among_siblings(given: &Path, given_paths: &[PathBuf]) -> bool {
    // With a final slash, the path would name the link's target.
    let without_final_slash = given.components().as_path();
    let is_sibling = |other: &PathBuf| other != given && other.parent() == given.parent();
    without_final_slash.is_symlink() && given_paths.iter().any(is_sibling)
}

/// Makes a path absolute and resolves the links among its folders. Its last component is kept even
/// if it is a link. Fails if nothing exists at the path.
fn resolve_all_but_last(given: &Path) -> io::Result<PathBuf> {
    given.symlink_metadata()?;
    let absolute = path::absolute(given)?;
    let folder = folder_of(&absolute).canonicalize()?;
    Ok(folder.join(given.file_name().unwrap_or_default()))
}

/// Lists `top` and everything below it. `given` is the path of `top` as the user wrote it.
fn walk(given: &Path, top: &Path) -> Vec<Item> {
    let make_item = |path: &Path, kind| {
        let is_given = path == top;
        let shown = if is_given {
            given.to_owned()
        } else {
            given.join(path.strip_prefix(top).unwrap_or(path))
        };
        Item {
            path: path.to_owned(),
            shown,
            kind,
            is_given,
        }
    };

    let mut items: Vec<Item> = Vec::new();
    let mut walker = WalkDir::new(top)
        .follow_root_links(false)
        .sort_by_file_name()
        .into_iter();
    while let Some(result) = walker.next() {
        let entry = match result {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(top);
                // A folder that cannot be opened has just been listed as an ordinary folder, so
                // replace that item.
                items.pop_if(|previous| previous.path == path);
                items.push(make_item(path, ItemKind::Unreadable(reason_of(&error))));
                continue;
            }
        };

        let is_ignored = IGNORED_NAMES.iter().any(|&name| entry.file_name() == name);
        let kind = kind_of(&entry);
        if entry.file_type().is_dir() && (is_ignored || kind == ItemKind::Excluded) {
            walker.skip_current_dir();
        }
        if !is_ignored {
            items.push(make_item(entry.path(), kind));
        }
    }
    items
}

/// The system's reason for an error, without the path that `walkdir` adds to it.
fn reason_of(error: &walkdir::Error) -> String {
    match error.io_error() {
        Some(cause) => cause.to_string(),
        None => error.to_string(),
    }
}

fn kind_of(entry: &DirEntry) -> ItemKind {
    let name = entry.file_name().to_string_lossy();
    let is_given = entry.depth() == 0;
    let is_hidden = name.starts_with('.');
    let holds_packages = name == "node_modules" || belongs_to_virtual_environment(entry.path());

    if !is_given && (is_hidden || holds_packages) {
        ItemKind::Excluded
    } else if entry.file_type().is_symlink() {
        ItemKind::Link
    } else if entry.file_type().is_dir() {
        ItemKind::Folder
    } else if language_of(entry.path()).is_some() && !PACKAGE_FILES.contains(&name.as_ref()) {
        ItemKind::Source
    } else {
        ItemKind::OtherFile
    }
}

/// Whether `path` is a Python virtual environment and nothing more, or is a folder of one.
///
/// A student may have made the environment directly in the folder that they hand in. Then that
/// folder must still be listed, and only the environment's own subfolders are excluded.
fn belongs_to_virtual_environment(path: &Path) -> bool {
    let is_environment = |folder: &Path| folder.join("pyvenv.cfg").exists();
    if !is_environment(path) {
        return has_name_among(path, &VIRTUAL_ENVIRONMENT_FOLDERS)
            && is_environment(folder_of(path));
    }

    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_named_as_environment = name.to_lowercase().contains("env");
    let holds_nothing_else = children_of(path).iter().all(|child| {
        has_name_among(child, &VIRTUAL_ENVIRONMENT_FOLDERS)
            || has_name_among(child, &VIRTUAL_ENVIRONMENT_FILES)
    });
    is_named_as_environment && holds_nothing_else
}
