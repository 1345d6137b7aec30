//! Reads the students' source files, each only once, and finds the files that each one uses.
//!
//! Every path here is absolute and contains no symbolic link. A link is never followed, because a
//! student could point one at a classmate's file or at the teacher's.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use talchul_core::problem::ProblemInfo;
use talchul_judge::Language;
use talchul_judge::function::missing_definition;
use talchul_runner::{LARGEST_SOURCE, read_source};

use super::imports::{imported_files, imported_folders};
use super::outline::{Outline, Role};
use super::paths::{children_of, folder_of, language_of};

/// A file that has been read, with its [`Outline`]: a summary of its role and its names.
pub(super) struct ParsedSource {
    pub(super) text: String,
    outline: Outline,
}

impl ParsedSource {
    /// Returns `None` unless `path` is a plain, readable file that is small enough to be a source.
    fn read(path: &Path) -> Option<Self> {
        let metadata = path.symlink_metadata().ok()?;
        if !metadata.is_file() || metadata.len() > LARGEST_SOURCE {
            return None;
        }
        let text = read_source(path).ok()?;
        // Of the files without a language, only C and C++ headers need an outline, so C++ is the
        // default.
        let outline = Outline::of(&text, language_of(path).unwrap_or(Language::Cpp));
        Some(Self { text, outline })
    }
}

/// A file that another file uses.
#[derive(PartialEq, Eq)]
pub(super) struct Dependency {
    pub(super) path: PathBuf,
    /// Whether it is a compilation unit: a file that is used without being named in an import or an
    /// include, and so must be given to the compiler.
    pub(super) is_unit: bool,
}

/// A cache of the source files that have been read, which answers questions about them.
pub(super) struct SourceCache<'a> {
    problem: &'a ProblemInfo,
    /// The result of [`Self::get`] for each path so far.
    sources: RefCell<HashMap<PathBuf, Option<Rc<ParsedSource>>>>,
    /// The result of [`Self::is_program`] for each path so far.
    is_program_by_path: RefCell<HashMap<PathBuf, bool>>,
}

impl<'a> SourceCache<'a> {
    pub(super) fn new(problem: &'a ProblemInfo) -> Self {
        Self {
            problem,
            sources: RefCell::default(),
            is_program_by_path: RefCell::default(),
        }
    }

    /// Returns the contents of a file, or `None` if it cannot be read as a source.
    pub(super) fn get(&self, path: &Path) -> Option<Rc<ParsedSource>> {
        self.sources
            .borrow_mut()
            .entry(path.to_owned())
            .or_insert_with(|| ParsedSource::read(path).map(Rc::new))
            .clone()
    }

    /// Whether a file is a whole solution or the start of one, as opposed to a helper.
    pub(super) fn is_program(&self, path: &Path) -> bool {
        let mut known = self.is_program_by_path.borrow_mut();
        *known
            .entry(path.to_owned())
            .or_insert_with(|| self.looks_like_program(path))
    }

    /// Computes the answer of [`Self::is_program`], without the cache.
    fn looks_like_program(&self, path: &Path) -> bool {
        let Some(language) = language_of(path) else {
            return false;
        };
        let Some(source) = self.get(path) else {
            return false;
        };
        if self.defines_the_function(&source, language) {
            return true;
        }
        match source.outline.role {
            Role::Script | Role::Program => true,
            Role::Starter => {
                let imported = imported_files(&source.text, language, path, path);
                !existing_files(imported).is_empty()
            }
            Role::Library => false,
        }
    }

    /// Whether a file that did nothing but import this one would be a whole solution too.
    pub(super) fn solves_when_imported(&self, path: &Path) -> bool {
        let Some(language) = language_of(path) else {
            return false;
        };
        let Some(source) = self.get(path) else {
            return false;
        };
        source.outline.role == Role::Script || self.defines_the_function(&source, language)
    }

    /// Whether the problem asks for a function, and `source` defines it.
    fn defines_the_function(&self, source: &ParsedSource, language: Language) -> bool {
        if self.problem.function.is_none() {
            return false;
        }
        let missing = missing_definition(self.problem, language, &source.text);
        matches!(missing, Ok(None))
    }

    /// Whether a program is directly inside `folder`.
    pub(super) fn holds_program(&self, folder: &Path) -> bool {
        children_of(folder).iter().any(|file| self.is_program(file))
    }

    /// Returns the folder in which the packages of a file begin.
    ///
    /// For `src/a/b/C.java` with `package a.b`, that is `src`. If the file has no package, or is
    /// not in the folders of its package, it is the file's own folder.
    pub(super) fn source_root<'p>(&self, file: &'p Path) -> &'p Path {
        let folder = folder_of(file);
        let Some(source) = self.get(file) else {
            return folder;
        };
        let package = &source.outline.package;
        let package_path: PathBuf = package.iter().collect();
        if folder.ends_with(package_path) {
            folder.ancestors().nth(package.len()).unwrap_or(folder)
        } else {
            folder
        }
    }

    /// Returns the files that `file` uses directly, when it is part of the program that starts in
    /// `main`.
    pub(super) fn dependencies_of(&self, file: &Path, main: &Path) -> Vec<Dependency> {
        let Some(language) = language_of(main) else {
            return Vec::new();
        };
        let Some(source) = self.get(file) else {
            return Vec::new();
        };

        let mut dependencies = Vec::new();
        for path in existing_files(imported_files(&source.text, language, file, main)) {
            dependencies.push(Dependency {
                path,
                is_unit: false,
            });
        }

        let folders = self.folders_of_units(file, &source, language, main);
        let mut units: Vec<_> = folders
            .iter()
            .flat_map(|folder| children_of(folder))
            .collect();
        units.retain(|other| other != file && language_of(other) == Some(language));
        units.retain(|other| self.needs_unit(file, other, main));
        for path in existing_files(units) {
            dependencies.push(Dependency {
                path,
                is_unit: true,
            });
        }
        dependencies
    }

    /// Returns the folders whose files `file` can use without naming them.
    fn folders_of_units(
        &self,
        file: &Path,
        source: &ParsedSource,
        language: Language,
        main: &Path,
    ) -> Vec<PathBuf> {
        let mut folders = match language {
            Language::Python | Language::PyPy | Language::JavaScript | Language::Rust => {
                return Vec::new();
            }
            Language::C | Language::Cpp | Language::Go => Vec::new(),
            Language::Java | Language::Kotlin => {
                imported_folders(&source.text, language, self.source_root(file))
            }
        };
        folders.push(folder_of(file).to_owned());
        folders.push(folder_of(main).to_owned());
        folders.sort();
        folders.dedup();
        folders
    }

    /// Whether `file` needs something that `unit` declares, in the program that starts in `main`.
    fn needs_unit(&self, file: &Path, unit: &Path, main: &Path) -> bool {
        let [Some(file_source), Some(unit_source), Some(main_source)] =
            [file, unit, main].map(|path| self.get(path))
        else {
            return false;
        };
        let user = &file_source.outline;
        let provider = &unit_source.outline;

        // A Java class that other files use is in a file of the same name.
        if language_of(main) == Some(Language::Java) {
            let class = unit.file_stem().unwrap_or_default();
            return user.needs_name(&class.to_string_lossy());
        }
        // Two files that declare the same name cannot be compiled together.
        if !provider.declared.is_disjoint(&main_source.outline.declared) {
            return false;
        }

        // A header such as `queue.h` needs the `queue.c` that implements it.
        let implements_header = language_of(file).is_none() && file.file_stem() == unit.file_stem();
        let mut offered_names = provider.declared.iter().chain(&provider.methods);
        implements_header || offered_names.any(|name| user.needs_name(name))
    }
}

/// Keeps the paths that lead to a file without passing through a link, and removes their `..`.
fn existing_files(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    paths
        .into_iter()
        .map(|path| normalize(&path))
        .filter(|path| path.is_file() && !path.ancestors().any(Path::is_symlink))
        .collect()
}

/// Resolves `.` and `..` in the text of a path. Unlike `canonicalize`, it follows no link.
fn normalize(path: &Path) -> PathBuf {
    let mut normalized = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => {
                normalized.pop();
            }
            other => normalized.push(other),
        }
    }
    normalized
}
