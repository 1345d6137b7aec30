//! Small functions on paths, which the other files of `grade` share.

use std::path::{Path, PathBuf};

use talchul_judge::Language;
use talchul_runner::system::entries_in;

/// The extensions of the files that C and C++ programs include.
const HEADER_EXTENSIONS: [&str; 6] = ["h", "hh", "hpp", "hxx", "inl", "tpp"];

/// The programming language of a file, according to its extension. A header has none.
pub(super) fn language_of(path: &Path) -> Option<Language> {
    Language::of_extension(path.extension()?.to_str()?)
}

/// Whether a file is a source file or a header, as opposed to data.
pub(super) fn is_code(path: &Path) -> bool {
    language_of(path).is_some() || has_extension_among(path, &HEADER_EXTENSIONS)
}

/// The folder that holds a file or another folder. The root of the file system is its own folder.
pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The paths of everything directly inside `folder`, sorted by name.
pub(super) fn children_of(folder: &Path) -> Vec<PathBuf> {
    let mut children: Vec<_> = entries_in(folder).map(|entry| entry.path()).collect();
    children.sort();
    children
}

/// Whether the last component of `path` is one of `names`, in upper or lower case.
pub(super) fn has_name_among(path: &Path, names: &[&str]) -> bool {
    let own_name = path.file_name().unwrap_or_default();
    names.iter().any(|name| own_name.eq_ignore_ascii_case(name))
}

/// Whether the extension of `path` is one of `extensions`, in upper or lower case.
pub(super) fn has_extension_among(path: &Path, extensions: &[&str]) -> bool {
    let own_extension = path.extension().unwrap_or_default();
    extensions
        .iter()
        .any(|extension| own_extension.eq_ignore_ascii_case(extension))
}
