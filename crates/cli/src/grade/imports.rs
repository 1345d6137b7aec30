//! Finds the files that a source names in its imports and includes.
//!
//! An import can often mean one of several files. The functions here return every path that it
//! could mean, without looking at the disk. The caller keeps the paths that exist.

use std::path::{Path, PathBuf};

use talchul_judge::Language;

use super::paths::folder_of;
use super::tokens::{Token, dotted_names_after, texts_of, tokenize};

/// Returns the paths that the imports of `file` may mean. `text` is the text of that file, and
/// `main` is the file in which the program starts.
pub(super) fn imported_files(
    text: &str,
    language: Language,
    file: &Path,
    main: &Path,
) -> Vec<PathBuf> {
    let folder = folder_of(file);
    let main_folder = folder_of(main);
    match language {
        Language::C | Language::Cpp => c_includes(&tokenize(text, language), folder, main_folder),
        Language::Python | Language::PyPy => python_modules(text, folder, main_folder),
        Language::JavaScript => javascript_modules(&tokenize(text, language), folder),
        Language::Rust => rust_modules(&tokenize(text, language), file),
        // These languages import whole packages, and never name a file.
        Language::Java | Language::Kotlin | Language::Go => Vec::new(),
    }
}

/// Returns the folders that may hold the packages which a Java or Kotlin file imports.
///
/// `import a.b.C` gives `a`, `a/b` and `a/b/C` under `source_root`, since any of the names may be a
/// class rather than a package.
pub(super) fn imported_folders(text: &str, language: Language, source_root: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for dotted_name in dotted_names_after("import", &tokenize(text, language)) {
        let mut folder = source_root.to_owned();
        for name in dotted_name {
            folder.push(name);
            folders.push(folder.clone());
        }
    }
    folders
}

/// Returns the contents of each string that directly follows one of the `prefixes`. A prefix is a
/// sequence of tokens.
fn strings_after<'a>(prefixes: &[&[&str]], tokens: &[Token<'a>]) -> Vec<&'a str> {
    let texts = texts_of(tokens);
    let mut strings = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if let Some(contents) = token.string_contents()
            && prefixes
                .iter()
                .any(|prefix| texts[..index].ends_with(prefix))
        {
            strings.push(contents);
        }
    }
    strings
}

/// Returns the paths that the `#include "..."` lines may mean. The compiler looks for such a file
/// beside the including file, and beside the main file.
fn c_includes(tokens: &[Token<'_>], folder: &Path, main_folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for name in strings_after(&[&["#", "include"]], tokens) {
        paths.push(folder.join(name));
        paths.push(main_folder.join(name));
    }
    paths
}

/// Returns the paths that the imports of a Python file may mean. Importing `a.b` runs both `a` and
/// `a.b`, and each of them is either a file or a package.
fn python_modules(text: &str, folder: &Path, main_folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for module in text.split(['\n', ';']).flat_map(python_imports) {
        let dotted_name = module.trim_start_matches('.');
        let leading_dots = module.len() - dotted_name.len();
        // One leading dot means the file's own folder, and each further dot goes up one folder.
        let mut path = if leading_dots == 0 {
            main_folder.to_owned()
        } else {
            folder.join("../".repeat(leading_dots - 1))
        };

        for name in dotted_name.split('.') {
            path.push(name);
            paths.push(path.with_extension("py"));
            paths.push(path.join("__init__.py"));
        }
    }
    paths
}

/// Returns the dotted names that one statement imports.
///
/// `from a import b` gives both `a` and `a.b`, since `b` may itself be a module.
fn python_imports(statement: &str) -> Vec<String> {
    let without_comment = statement.split('#').next().unwrap_or_default().trim();
    if let Some(list) = without_comment.strip_prefix("import ") {
        return names_in_import_list(list).map(String::from).collect();
    }

    let Some(after_from) = without_comment.strip_prefix("from ") else {
        return Vec::new();
    };
    let Some((module, list)) = after_from.split_once(" import") else {
        return Vec::new();
    };
    let module = module.trim();
    // In `from . import b`, the module already ends in a dot.
    let separator = if module.ends_with('.') { "" } else { "." };

    let mut names = vec![module.to_owned()];
    for name in names_in_import_list(list) {
        names.push(format!("{module}{separator}{name}"));
    }
    names
}

/// Returns `a` and `c` for the list `(a as b, c)`.
fn names_in_import_list(list: &str) -> impl Iterator<Item = &str> {
    let items = list.split([',', '(', ')']);
    items.filter_map(|item| item.split_whitespace().next())
}

fn javascript_modules(tokens: &[Token<'_>], folder: &Path) -> Vec<PathBuf> {
    const PREFIXES: [&[&str]; 4] = [&["require", "("], &["import", "("], &["import"], &["from"]];
    const IMPLIED_ENDINGS: [&str; 6] = ["", ".js", ".cjs", ".mjs", ".json", "/index.js"];

    let mut paths = Vec::new();
    for name in strings_after(&PREFIXES, tokens) {
        // A name without a leading dot is an installed package.
        if !name.starts_with('.') {
            continue;
        }
        for ending in IMPLIED_ENDINGS {
            paths.push(folder.join(format!("{name}{ending}")));
        }
    }
    paths
}

fn rust_modules(tokens: &[Token<'_>], file: &Path) -> Vec<PathBuf> {
    const PREFIXES: [&[&str]; 4] = [
        &["[", "path", "="],
        &["include", "!", "("],
        &["include_str", "!", "("],
        &["include_bytes", "!", "("],
    ];

    let folder = folder_of(file);
    let mut paths = Vec::new();
    for name in strings_after(&PREFIXES, tokens) {
        paths.push(folder.join(name));
    }

    for window in texts_of(tokens).windows(3) {
        let ["mod", name, ";"] = *window else {
            continue;
        };
        // The modules of `a.rs` are beside it if the program starts there, and otherwise in `a/`.
        for parent in [folder, &file.with_extension("")] {
            let module = parent.join(name);
            paths.push(module.with_extension("rs"));
            paths.push(module.join("mod.rs"));
        }
    }
    paths
}
