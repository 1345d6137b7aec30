//! Reads source files, each once, and finds the files that each one uses.
//!
//! Every path here is absolute and has no link in it. A link is never followed, since a student
//! could point one at a classmate's file or the teacher's.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::imports::{imported_folders, named_files};
use super::outline::{Outline, Role};
use talchul_core::Problem;
use talchul_judge::Language;
use talchul_judge::function::missing_definition;
use talchul_runner::{LARGEST_SOURCE, read_source};

const HEADER_EXTENSIONS: [&str; 6] = ["h", "hh", "hpp", "hxx", "inl", "tpp"];

pub(super) fn language_of(path: &Path) -> Option<Language> {
    Language::of_extension(path.extension()?.to_str()?)
}

/// Whether it is a source file or a header, and not data.
pub(super) fn is_code(path: &Path) -> bool {
    let is_header = |end: &&str| {
        path.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(end))
    };
    language_of(path).is_some() || HEADER_EXTENSIONS.iter().any(is_header)
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

pub(super) struct Source {
    pub(super) text: String,
    pub(super) outline: Outline,
}

/// A file that another one uses.
#[derive(PartialEq, Eq)]
pub(super) struct Use {
    pub(super) path: PathBuf,
    /// Whether it is used without being named, so that the compiler must be given it.
    pub(super) is_unit: bool,
}

pub(super) struct Sources<'a> {
    problem: &'a Problem,
    read: RefCell<HashMap<PathBuf, Option<Rc<Source>>>>,
    programs: RefCell<HashMap<PathBuf, bool>>,
}

impl<'a> Sources<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            read: RefCell::default(),
            programs: RefCell::default(),
        }
    }

    /// None if it is not a plain file of a source's size that can be read.
    pub(super) fn get(&self, path: &Path) -> Option<Rc<Source>> {
        let read = || {
            let metadata = path.symlink_metadata().ok()?;
            if !metadata.is_file() || metadata.len() > LARGEST_SOURCE {
                return None;
            }
            let text = read_source(path).ok()?;
            // Only a header's outline is needed of the files that have no language.
            let outline = Outline::of(&text, language_of(path).unwrap_or(Language::Cpp));
            Some(Rc::new(Source { text, outline }))
        };
        self.read
            .borrow_mut()
            .entry(path.to_owned())
            .or_insert_with(read)
            .clone()
    }

    /// Whether the file is a whole solution, or the start of one, rather than a part.
    pub(super) fn is_program(&self, path: &Path) -> bool {
        let decide = || {
            let Some(language) = language_of(path) else {
                return false;
            };
            let Some(source) = self.get(path) else {
                return false;
            };
            match source.outline.role {
                _ if self.has_function(&source, language) => true,
                Role::Script | Role::Program => true,
                Role::Starter => {
                    !existing(named_files(&source.text, language, path, path)).is_empty()
                }
                Role::Library => false,
            }
        };
        *self
            .programs
            .borrow_mut()
            .entry(path.to_owned())
            .or_insert_with(decide)
    }

    /// Whether a file that only imports this one would be a whole solution too.
    pub(super) fn solves_when_imported(&self, path: &Path) -> bool {
        let (Some(language), Some(source)) = (language_of(path), self.get(path)) else {
            return false;
        };
        source.outline.role == Role::Script || self.has_function(&source, language)
    }

    /// Whether the problem asks for a function, and the source has it.
    fn has_function(&self, source: &Source, language: Language) -> bool {
        self.problem.function.is_some()
            && matches!(
                missing_definition(self.problem, language, &source.text),
                Ok(None)
            )
    }

    pub(super) fn holds_program(&self, folder: &Path) -> bool {
        files_in(folder).iter().any(|file| self.is_program(file))
    }

    /// The folder in which the packages of a file start. Without a package, it is the file's own.
    pub(super) fn source_root<'p>(&self, file: &'p Path) -> &'p Path {
        let folder = folder_of(file);
        let Some(source) = self.get(file) else {
            return folder;
        };
        let package = &source.outline.package;
        if folder.ends_with(package.iter().collect::<PathBuf>()) {
            folder.ancestors().nth(package.len()).unwrap_or(folder)
        } else {
            folder
        }
    }

    /// The files that `file` uses directly, as a part of the program that starts in `main`.
    pub(super) fn used_by(&self, file: &Path, main: &Path) -> Vec<Use> {
        let (Some(language), Some(source)) = (language_of(main), self.get(file)) else {
            return Vec::new();
        };
        let named = existing(named_files(&source.text, language, file, main));
        let mut uses: Vec<_> = named
            .into_iter()
            .map(|path| Use {
                path,
                is_unit: false,
            })
            .collect();

        let mut folders = match language {
            Language::Python | Language::PyPy | Language::JavaScript | Language::Rust => vec![],
            _ => vec![folder_of(file).to_owned(), folder_of(main).to_owned()],
        };
        if matches!(language, Language::Java | Language::Kotlin) {
            folders.extend(imported_folders(
                &source.text,
                language,
                self.source_root(file),
            ));
        }
        folders.sort();
        folders.dedup();
        let mut neighbours: Vec<_> = folders.iter().flat_map(|folder| files_in(folder)).collect();
        neighbours.retain(|other| other != file && language_of(other) == Some(language));
        neighbours.retain(|other| self.needs(file, other, main));
        uses.extend(existing(neighbours).into_iter().map(|path| Use {
            path,
            is_unit: true,
        }));
        uses
    }

    /// Whether `file` needs something that `other` declares, in a language that does not say so.
    fn needs(&self, file: &Path, other: &Path, main: &Path) -> bool {
        let (Some(user), Some(library), Some(start)) =
            (self.get(file), self.get(other), self.get(main))
        else {
            return false;
        };
        let mentions =
            |name: &str| user.outline.words.contains(name) && !user.outline.declared.contains(name);
        if language_of(main) == Some(Language::Java) {
            return other
                .file_stem()
                .is_some_and(|class| mentions(&class.to_string_lossy()));
        }
        // Files that declare the same name cannot be compiled together.
        if !library
            .outline
            .declared
            .is_disjoint(&start.outline.declared)
        {
            return false;
        }
        let is_its_header = language_of(file).is_none() && file.file_stem() == other.file_stem();
        let mut names = library
            .outline
            .declared
            .iter()
            .chain(&library.outline.methods);
        is_its_header || names.any(|name| mentions(name))
    }
}

/// In the order of their names.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
    files.sort();
    files
}

/// Those of the paths that lead to a file through no link, without their `..`.
fn existing(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for path in paths {
        let mut plain = PathBuf::new();
        for component in path.components() {
            match component {
                Component::ParentDir => _ = plain.pop(),
                Component::CurDir => {}
                other => plain.push(other),
            }
        }
        if plain.is_file() && !plain.ancestors().any(Path::is_symlink) {
            files.push(plain);
        }
    }
    files
}
