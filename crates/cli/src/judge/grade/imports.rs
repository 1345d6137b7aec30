//! The files that a source names, as paths that may or may not exist.

use std::path::{Path, PathBuf};

use super::outline::dotted_names_after;
use super::tokens::{Token, tokens};
use talchul_judge::Language;

/// The paths that the text of `file` may mean by its imports. `main` is the program's first file.
pub(super) fn named_files(
    text: &str,
    language: Language,
    file: &Path,
    main: &Path,
) -> Vec<PathBuf> {
    let folder = file.parent().unwrap_or(file);
    let main_folder = main.parent().unwrap_or(main);
    let tokens = tokens(text, language);
    match language {
        Language::C | Language::Cpp => {
            let included = strings_after(&[&["#", "include"]], &tokens).into_iter();
            included
                .flat_map(|name| [folder.join(name), main_folder.join(name)])
                .collect()
        }
        Language::Python | Language::PyPy => python_modules(text, folder, main_folder),
        Language::JavaScript => javascript_modules(&tokens, folder),
        Language::Rust => rust_modules(&tokens, file),
        // These use the files of a package without naming them.
        Language::Java | Language::Kotlin | Language::Go => Vec::new(),
    }
}

/// The folders that may hold the packages which a file of Java or Kotlin imports.
pub(super) fn imported_folders(text: &str, language: Language, source_root: &Path) -> Vec<PathBuf> {
    let mut folders = Vec::new();
    for name in dotted_names_after("import", &tokens(text, language)) {
        let mut folder = source_root.to_owned();
        for part in name {
            folder.push(part);
            folders.push(folder.clone());
        }
    }
    folders
}

/// Each string that comes right after one of the `openings`.
fn strings_after<'a>(openings: &[&[&str]], tokens: &[Token<'a>]) -> Vec<&'a str> {
    let texts: Vec<_> = tokens.iter().map(|token| token.text).collect();
    let mut strings = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if openings
            .iter()
            .any(|opening| texts[..index].ends_with(opening))
        {
            strings.extend(token.string());
        }
    }
    strings
}

fn python_modules(text: &str, folder: &Path, main_folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for module in text.split(['\n', ';']).flat_map(python_imports) {
        let name = module.trim_start_matches('.');
        // One dot is the file's own folder, and each further one goes up.
        let mut path = match module.len() - name.len() {
            0 => main_folder.to_owned(),
            dots => folder.join("../".repeat(dots - 1)),
        };
        for part in name.split('.') {
            path.push(part);
            paths.push(path.with_extension("py"));
            paths.push(path.join("__init__.py"));
        }
    }
    paths
}

/// The dotted names that one statement imports. `from a import b` gives `a` and `a.b`.
fn python_imports(statement: &str) -> Vec<String> {
    let first_words = |list: &str| -> Vec<String> {
        let items = list
            .split([',', '(', ')'])
            .filter_map(|item| item.split_whitespace().next());
        items.map(String::from).collect()
    };
    let statement = statement.split('#').next().unwrap_or_default().trim();
    if let Some(list) = statement.strip_prefix("import ") {
        return first_words(list);
    }
    let from = statement
        .strip_prefix("from ")
        .and_then(|rest| rest.split_once(" import"));
    let Some((module, list)) = from else {
        return Vec::new();
    };
    let module = module.trim();
    let dot = if module.ends_with('.') { "" } else { "." };
    let mut names = vec![module.to_owned()];
    names.extend(
        first_words(list)
            .iter()
            .map(|name| format!("{module}{dot}{name}")),
    );
    names
}

fn javascript_modules(tokens: &[Token<'_>], folder: &Path) -> Vec<PathBuf> {
    let openings: [&[&str]; 4] = [&["require", "("], &["import", "("], &["import"], &["from"]];
    let mut paths = Vec::new();
    for name in strings_after(&openings, tokens) {
        if name.starts_with('.') {
            let endings = ["", ".js", ".cjs", ".mjs", ".json", "/index.js"];
            paths.extend(endings.map(|ending| folder.join(format!("{name}{ending}"))));
        }
    }
    paths
}

fn rust_modules(tokens: &[Token<'_>], file: &Path) -> Vec<PathBuf> {
    let folder = file.parent().unwrap_or(file);
    let openings: [&[&str]; 4] = [
        &["[", "path", "="],
        &["include", "!", "("],
        &["include_str", "!", "("],
        &["include_bytes", "!", "("],
    ];
    let named = strings_after(&openings, tokens).into_iter();
    let mut paths: Vec<_> = named.map(|name| folder.join(name)).collect();
    for three in tokens.windows(3) {
        if three[0].text == "mod" && three[2].text == ";" {
            // The modules of `a.rs` are in the folder `a`, unless the program starts there.
            for parent in [folder, &file.with_extension("")] {
                let module = parent.join(three[1].text);
                paths.push(module.with_extension("rs"));
                paths.push(module.join("mod.rs"));
            }
        }
    }
    paths
}
