//! Groups the source files of a class of students into programs.
//!
//! A folder may belong to one student, or hold one file from each of many students, and nothing
//! says which. So the contents of the files decide:
//!
//! - A file that another file uses is a helper of that program, and gets no row of its own.
//! - But a file that is a program by itself may be a classmate's solution. It keeps its own row,
//!   and the program that uses it is built without it. We say that the file is withheld.
//! - There is one exception to that. In a folder that clearly belongs to one student, a main file
//!   may use the programs beside it, provided that it uses every program in the folder. Even there,
//!   a file that solves the problem as soon as it is imported is withheld.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::slice;

use talchul_runner::{Helper, OwnFiles};

use super::listing::{ItemKind, Listing};
use super::paths::{folder_of, is_code};
use super::sources::{Dependency, SourceCache};

/// The usual names of a main file in submissions where the folder's name identifies the student.
const MAIN_FILE_NAMES: [&str; 8] = [
    "__main__", "app", "index", "main", "program", "run", "solution", "solve",
];

/// The folders that build tools put between a project's folder and its source files.
const SOURCE_FOLDERS: [&str; 6] = ["app", "cmd", "java", "kotlin", "main", "src"];

/// The files of one program, which gets one row in the results.
pub(super) struct FileGroup {
    /// The file in which the program starts.
    pub(super) main: PathBuf,
    /// The folder of the submission. For `kim/src/app/Main.java` with `package app`, it is `kim`.
    pub(super) home: PathBuf,
    /// The other files that the program is built with.
    pub(super) helpers: Vec<Dependency>,
    /// The files that the program uses but does not get, because they may be someone else's.
    pub(super) withheld: Vec<PathBuf>,
}

impl FileGroup {
    pub(super) fn has_helper(&self, path: &Path) -> bool {
        self.helpers.iter().any(|helper| helper.path == path)
    }

    /// Whether the main file or a helper is inside `folder`, at any depth.
    pub(super) fn has_file_in(&self, folder: &Path) -> bool {
        self.main.starts_with(folder)
            || self
                .helpers
                .iter()
                .any(|helper| helper.path.starts_with(folder))
    }

    /// Whether `path` is inside a folder that clearly belongs to this program's student alone.
    /// `root` is the folder of the class, and `groups` are all of its programs.
    pub(super) fn owns(&self, path: &Path, root: &Path, groups: &[Self]) -> bool {
        let folder = self.student_folder();
        if !path.starts_with(folder) || !self.is_named_as_main_of_its_folder(root) {
            return false;
        }
        let is_shared = groups
            .iter()
            .any(|other| other.main != self.main && other.main.starts_with(folder));
        !is_shared
    }

    /// Whether the main file is named like the start of a project, as in `kim/main.py` or
    /// `kim/kim.py`. A file directly in the class's folder `root` never is.
    fn is_named_as_main_of_its_folder(&self, root: &Path) -> bool {
        let stem = self.main.file_stem().unwrap_or_default();
        let has_usual_name = MAIN_FILE_NAMES
            .iter()
            .any(|name| stem.eq_ignore_ascii_case(name));
        let is_named_after_folder = self.home.file_name() == Some(stem);
        self.home != root && (has_usual_name || is_named_after_folder)
    }

    /// The largest folder that can be assumed to hold only this student's work.
    ///
    /// That is usually `home`. But in `section1/kim/Main.java` with `package kim`, the home is
    /// `section1`, while the student's folder is the package `kim`.
    fn student_folder(&self) -> &Path {
        let mut ancestors = folder_of(&self.main).ancestors();
        let child_of_home = ancestors.find(|folder| folder.parent() == Some(&self.home));
        match child_of_home {
            Some(folder) if !is_source_folder(folder) => folder,
            _ => &self.home,
        }
    }

    /// Whether the program gets the same helpers when `grade` is given only its main file.
    pub(super) fn is_same_when_graded_alone(&self, sources: &SourceCache<'_>) -> bool {
        let Ok(listing) = Listing::of(slice::from_ref(&self.main)) else {
            return false;
        };
        let groups = group_files(&listing, sources);
        groups
            .first()
            .is_some_and(|alone| alone.helpers == self.helpers)
    }

    /// Collects the files that the program is built from, with their texts.
    pub(super) fn own_files(&self, sources: &SourceCache<'_>) -> OwnFiles {
        let relative = |path: &Path| path.strip_prefix(&self.home).unwrap_or(path).to_owned();
        let mut helpers = Vec::new();
        for dependency in &self.helpers {
            if let Some(source) = sources.get(&dependency.path) {
                helpers.push(Helper {
                    path: relative(&dependency.path),
                    text: source.text.clone(),
                    is_unit: dependency.is_unit,
                });
            }
        }
        OwnFiles {
            main: relative(&self.main),
            helpers,
        }
    }
}

/// Returns one group for each source file that is to have a row.
pub(super) fn group_files(listing: &Listing, sources: &SourceCache<'_>) -> Vec<FileGroup> {
    let (programs, libraries): (Vec<&Path>, Vec<&Path>) = listing
        .items
        .iter()
        .filter(|item| item.kind == ItemKind::Source)
        .map(|item| item.path.as_path())
        .partition(|path| sources.is_program(path));
    let grouper = Grouper::new(&listing.root, sources, &programs);

    let mut groups: Vec<_> = programs.iter().map(|main| grouper.group(main)).collect();
    remove_groups_of_helpers(&mut groups);

    // A file that is neither a program nor a part of one is still some student's attempt. It gets a
    // row too, unless it is an unused file in the folder of a student who has a program.
    let mut attempts = Vec::new();
    for file in libraries {
        let is_helper = groups.iter().any(|group| group.has_helper(file));
        let is_unused_extra = groups
            .iter()
            .any(|group| group.owns(file, &listing.root, &groups));
        if !is_helper && !is_unused_extra {
            attempts.push(grouper.group(file));
        }
    }
    remove_groups_of_helpers(&mut attempts);

    groups.extend(attempts);
    groups
}

/// Removes each group whose main file is a helper of another group.
///
/// They are removed one at a time, so that of two files that use each other, the first stays.
fn remove_groups_of_helpers(groups: &mut Vec<FileGroup>) {
    for index in (0..groups.len()).rev() {
        let main = &groups[index].main;
        if groups.iter().any(|other| other.has_helper(main)) {
            groups.remove(index);
        }
    }
}

/// Decides which of the files that a program uses are its own.
struct Grouper<'a> {
    /// The folder of the class.
    root: &'a Path,
    sources: &'a SourceCache<'a>,
    /// Every file in the class that is a program by itself.
    programs: Vec<ProgramLocation<'a>>,
}

/// The main file of a program, and the folder of its submission.
struct ProgramLocation<'a> {
    main: &'a Path,
    /// The folder of the submission, as in [`FileGroup::home`].
    home: &'a Path,
}

impl<'a> Grouper<'a> {
    fn new(root: &'a Path, sources: &'a SourceCache<'a>, programs: &[&'a Path]) -> Self {
        let mut grouper = Self {
            root,
            sources,
            programs: Vec::new(),
        };
        for &main in programs {
            let home = grouper.home_of(main);
            grouper.programs.push(ProgramLocation { main, home });
        }
        grouper
    }

    /// Returns the folder of the submission that starts in `main`.
    ///
    /// The search goes up from the file's own folder, past the folders of the file's package and
    /// past folders such as `src`. It never goes up to the folder of the class.
    fn home_of<'p>(&self, main: &'p Path) -> &'p Path {
        let source_root = self.sources.source_root(main);
        let mut home = folder_of(main);
        while let Some(parent) = home.parent()
            && parent != self.root
            && parent.starts_with(self.root)
        {
            let is_package = parent.starts_with(source_root);
            if !is_package && !is_source_folder(home) {
                break;
            }
            home = parent;
        }
        home
    }

    /// Finds the files of the program that starts in `main`.
    fn group(&self, main: &Path) -> FileGroup {
        // First assume that the folder is one student's, so that the programs in it can be helpers.
        let optimistic_group = self.collect(main, |file| {
            let is_beside_main = folder_of(file) == folder_of(main);
            (is_beside_main && !self.sources.solves_when_imported(file)) || self.may_use(main, file)
        });
        if self.has_folder_to_itself(&optimistic_group) {
            return optimistic_group;
        }
        self.collect(main, |file| self.may_use(main, file))
    }

    /// Whether `group` is named like a project, and includes every program in its folder.
    fn has_folder_to_itself(&self, group: &FileGroup) -> bool {
        let folder = group.student_folder();
        let includes_every_program = self
            .programs
            .iter()
            .filter(|program| program.main.starts_with(folder))
            .all(|program| program.main == group.main || group.has_helper(program.main));
        // A file without a `main` of its own must not use the folder's programs: it could pass by
        // including a classmate's `main`.
        let is_program = self.sources.is_program(&group.main);
        is_program && includes_every_program && group.is_named_as_main_of_its_folder(self.root)
    }

    /// Collects the files that `main` uses, directly or through each other, by a depth-first
    /// search.
    ///
    /// A file for which `is_allowed` returns false is withheld, and its own imports are not
    /// followed.
    fn collect(&self, main: &Path, is_allowed: impl Fn(&Path) -> bool) -> FileGroup {
        let mut group = FileGroup {
            main: main.to_owned(),
            home: self.home_of(main).to_owned(),
            helpers: Vec::new(),
            withheld: Vec::new(),
        };
        let mut seen = HashSet::from([main.to_owned()]);
        let mut included_by_name = HashSet::new();
        let mut pending = vec![main.to_owned()];

        while let Some(file) = pending.pop() {
            for dependency in self.sources.dependencies_of(&file, main) {
                if !dependency.is_unit {
                    included_by_name.insert(dependency.path.clone());
                }
                let is_new = seen.insert(dependency.path.clone());
                if !is_new {
                    continue;
                }
                if is_allowed(&dependency.path) {
                    pending.push(dependency.path.clone());
                    group.helpers.push(dependency);
                } else {
                    group.withheld.push(dependency.path);
                }
            }
        }

        // A file that some other file includes must not be compiled a second time by itself.
        for helper in &mut group.helpers {
            if included_by_name.contains(&helper.path) {
                helper.is_unit = false;
            }
        }
        group
    }

    /// Whether `file` can safely be treated as a part of the submission that starts in `main`, even
    /// if several students share the folder of `main`.
    fn may_use(&self, main: &Path, file: &Path) -> bool {
        let home = self.home_of(main);
        if !file.starts_with(home) || self.sources.is_program(file) {
            return false;
        }

        let is_in_class_folder = home == self.root;
        let has_other_programs = self
            .programs
            .iter()
            .any(|other| other.main != main && other.main.starts_with(home));
        // In a folder that students share, a file of data is the teacher's.
        if !is_code(file) && (is_in_class_folder || has_other_programs) {
            return false;
        }
        if folder_of(file) == folder_of(main) {
            return true;
        }
        // The subfolders of the class's own folder belong to other students.
        if is_in_class_folder && has_other_programs {
            return false;
        }

        // The file is in another folder. No folder on the way to it may belong to another program.
        let mut folders_on_the_way = folder_of(file)
            .ancestors()
            .take_while(|folder| !main.starts_with(folder));
        !folders_on_the_way.any(|folder| self.belongs_to_a_program(folder))
    }

    /// Whether `folder` is the home of a program, or directly contains one.
    fn belongs_to_a_program(&self, folder: &Path) -> bool {
        // The second test also finds the programs that are on the disk but are not being graded.
        self.programs.iter().any(|program| program.home == folder)
            || self.sources.holds_program(folder)
    }
}

fn is_source_folder(folder: &Path) -> bool {
    SOURCE_FOLDERS.iter().any(|name| folder.ends_with(name))
}
