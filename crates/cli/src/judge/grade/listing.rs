//! Everything under the paths that `grade` is given.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::sources::{files_in, folder_of, language_of};

/// What systems and tools leave behind. Nobody hands these in, so they are not even named.
pub(super) const LITTER: [&str; 6] = [
    ".DS_Store",
    ".git",
    "Thumbs.db",
    "__MACOSX",
    "__pycache__",
    "desktop.ini",
];

/// Files that have a source's name, but are never where a program starts.
const PACKAGE_FILES: [&str; 3] = ["__init__.py", "module-info.java", "package-info.java"];

/// The folders that a virtual environment of Python has.
const ENVIRONMENT_FOLDERS: [&str; 8] = [
    "bin", "etc", "include", "lib", "lib64", "man", "scripts", "share",
];
const ENVIRONMENT_FILES: [&str; 3] = [".gitignore", "CACHEDIR.TAG", "pyvenv.cfg"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Source,
    Folder,
    Link,
    OtherFile,
    /// A hidden file or folder, or a folder of installed packages. It is not entered.
    PassedOver,
    /// With the system's reason.
    Unreadable(String),
}

#[derive(Clone, Debug)]
pub(super) struct Item {
    /// Absolute, and with no link among its folders.
    pub(super) path: PathBuf,
    /// As the user would write it.
    pub(super) shown: PathBuf,
    pub(super) kind: Kind,
    /// Whether the user gave this very path.
    pub(super) is_given: bool,
}

pub(super) struct Listing {
    /// Each once, in the order of the paths and then of their names. A folder is before its items.
    pub(super) items: Vec<Item>,
    /// The class's folder: the deepest one that holds all the paths.
    pub(super) root: PathBuf,
}

impl Listing {
    pub(super) fn of(paths: &[PathBuf]) -> Result<Self> {
        let mut items = Vec::new();
        let mut root: Option<PathBuf> = None;
        for given in paths {
            let is_entered = given.is_dir() && !is_link_among(given, paths);
            let path = resolve(given, is_entered)
                .with_context(|| format!("cannot read {}", given.display()))?;
            let folder = if is_entered { &path } else { folder_of(&path) };
            let common = root.get_or_insert_with(|| folder.to_owned());
            while !folder.starts_with(&common) && common.pop() {}
            walk(given, &path, &mut items);
        }
        let mut seen = HashSet::new();
        items.retain(|item| seen.insert(item.path.clone()));
        Ok(Self {
            items,
            root: root.unwrap_or_default(),
        })
    }

    /// All that is in `folder`, at any depth.
    pub(super) fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Item> {
        self.items
            .iter()
            .filter(move |item| item.path != folder && item.path.starts_with(folder))
    }

    /// What the user calls `path`.
    pub(super) fn shown<'a>(&'a self, path: &'a Path) -> &'a Path {
        match self.items.iter().find(|item| item.path == path) {
            Some(item) => &item.shown,
            None => path.strip_prefix(&self.root).unwrap_or(path),
        }
    }
}

/// Whether `given` is a link that has other paths beside it. A pattern such as `class/*` gives a
/// student's link too, which may lead to a classmate's folder.
fn is_link_among(given: &Path, paths: &[PathBuf]) -> bool {
    let without_last_slash = given.components().as_path();
    let is_beside = |other: &PathBuf| other != given && other.parent() == given.parent();
    without_last_slash.is_symlink() && paths.iter().any(is_beside)
}

/// The absolute path with no link among its folders. Only a folder that is entered is followed.
fn resolve(given: &Path, is_entered: bool) -> io::Result<PathBuf> {
    given.symlink_metadata()?;
    if is_entered {
        return given.canonicalize();
    }
    let absolute = std::path::absolute(given)?;
    Ok(folder_of(&absolute)
        .canonicalize()?
        .join(given.file_name().unwrap_or_default()))
}

/// Lists `path`, which the user calls `given`.
fn walk(given: &Path, path: &Path, items: &mut Vec<Item>) {
    let item = |found: &Path, kind| {
        let below = found.strip_prefix(path).unwrap_or(found);
        let is_given = found == path;
        let shown = if is_given {
            given.to_owned()
        } else {
            given.join(below)
        };
        Item {
            path: found.to_owned(),
            shown,
            kind,
            is_given,
        }
    };
    let mut entries = WalkDir::new(path)
        .follow_root_links(false)
        .sort_by_file_name()
        .into_iter();
    while let Some(entry) = entries.next() {
        match entry {
            Ok(entry) => {
                let is_litter = LITTER.iter().any(|&name| entry.file_name() == name);
                let kind = if is_litter {
                    Kind::PassedOver
                } else {
                    kind_of(&entry)
                };
                if kind == Kind::PassedOver && entry.file_type().is_dir() {
                    entries.skip_current_dir();
                }
                if !is_litter {
                    items.push(item(entry.path(), kind));
                }
            }
            Err(error) => {
                let found = error.path().unwrap_or(path);
                let reason = error
                    .io_error()
                    .map_or_else(|| error.to_string(), io::Error::to_string);
                items.pop_if(|folder| folder.path == found);
                items.push(item(found, Kind::Unreadable(reason)));
            }
        }
    }
}

fn kind_of(entry: &DirEntry) -> Kind {
    let name = entry.file_name().to_string_lossy();
    let holds_packages = name == "node_modules" || is_of_virtual_environment(entry.path());
    if entry.depth() > 0 && (name.starts_with('.') || holds_packages) {
        Kind::PassedOver
    } else if entry.file_type().is_symlink() {
        Kind::Link
    } else if entry.file_type().is_dir() {
        Kind::Folder
    } else if language_of(entry.path()).is_some() && !PACKAGE_FILES.contains(&&*name) {
        Kind::Source
    } else {
        Kind::OtherFile
    }
}

/// A student may have made the environment in the folder that is handed in. Then only the
/// environment's own folders count.
fn is_of_virtual_environment(path: &Path) -> bool {
    let is_environment = |folder: &Path| folder.join("pyvenv.cfg").exists();
    if !is_environment(path) {
        return has_name_among(path, &ENVIRONMENT_FOLDERS) && is_environment(folder_of(path));
    }
    let is_its_own = |part: &PathBuf| {
        has_name_among(part, &ENVIRONMENT_FOLDERS) || has_name_among(part, &ENVIRONMENT_FILES)
    };
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    name.contains("env") && files_in(path).iter().all(is_its_own)
}

pub(super) fn has_name_among(path: &Path, names: &[&str]) -> bool {
    let own = path.file_name().unwrap_or_default();
    names.iter().any(|name| own.eq_ignore_ascii_case(name))
}
