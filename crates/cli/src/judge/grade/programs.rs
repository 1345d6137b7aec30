//! Groups the source files of a class into programs.
//!
//! A folder may be one student's, or hold a file from each of many, and nothing says which. So the
//! files themselves decide. One that another uses is a part of that one, unless it is a program by
//! itself: then it may be a classmate's, so it keeps its row and the other is built without it.
//! Only a folder that is plainly one student's, with a `main` that uses all the programs in it, is
//! an exception, and not for a file that solves the problem as soon as it is imported.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::slice;

use super::listing::{Kind, Listing};
use super::sources::{Sources, Use, folder_of, is_code};
use talchul_runner::{Helper, OwnFiles};

/// What a program's first file is called when its folder already says whose it is.
const MAIN_NAMES: [&str; 8] = [
    "__main__", "app", "index", "main", "program", "run", "solution", "solve",
];

/// The folders that tools put between a project's folder and its source files.
const SOURCE_FOLDERS: [&str; 6] = ["app", "cmd", "java", "kotlin", "main", "src"];

pub(super) struct Group {
    pub(super) main: PathBuf,
    /// The folder of the submission.
    pub(super) home: PathBuf,
    pub(super) helpers: Vec<Use>,
    /// The files that it uses, but may not.
    pub(super) withheld: Vec<PathBuf>,
}

impl Group {
    /// Whether it has the name of the first file in one student's folder.
    fn is_named_as_first(&self, root: &Path) -> bool {
        let stem = self.main.file_stem().unwrap_or_default();
        let has_main_name = MAIN_NAMES
            .iter()
            .any(|name| stem.eq_ignore_ascii_case(name));
        self.home != root && (has_main_name || self.home.file_name() == Some(stem))
    }

    /// Whether `path` is in a folder that is plainly this student's, among all the `groups`.
    pub(super) fn owns(&self, path: &Path, root: &Path, groups: &[Self]) -> bool {
        let folder = self.own_folder();
        let is_rival = |other: &Self| other.main != self.main && other.main.starts_with(folder);
        path.starts_with(folder) && self.is_named_as_first(root) && !groups.iter().any(is_rival)
    }

    /// A package right in `home` may be a student's folder in a section, as with `package kim;`.
    fn own_folder(&self) -> &Path {
        let mut folders = folder_of(&self.main).ancestors();
        match folders.find(|folder| folder.parent() == Some(&self.home)) {
            Some(top) if !SOURCE_FOLDERS.iter().any(|name| top.ends_with(name)) => top,
            _ => &self.home,
        }
    }

    /// Whether it has the same parts when `grade` is given its first file and nothing else.
    pub(super) fn is_same_alone(&self, sources: &Sources<'_>) -> bool {
        let Ok(listing) = Listing::of(slice::from_ref(&self.main)) else {
            return false;
        };
        groups(&listing, sources)
            .first()
            .is_some_and(|alone| alone.helpers == self.helpers)
    }

    pub(super) fn has_helper(&self, path: &Path) -> bool {
        self.helpers.iter().any(|helper| helper.path == path)
    }

    pub(super) fn own_files(&self, sources: &Sources<'_>) -> OwnFiles {
        let from_home = |path: &Path| path.strip_prefix(&self.home).unwrap_or(path).to_owned();
        let mut helpers = Vec::new();
        for Use { path, is_unit } in &self.helpers {
            if let Some(source) = sources.get(path) {
                let text = source.text.clone();
                helpers.push(Helper {
                    path: from_home(path),
                    text,
                    is_unit: *is_unit,
                });
            }
        }
        OwnFiles {
            main: from_home(&self.main),
            helpers,
        }
    }
}

/// A group for each source file that is to have a row.
pub(super) fn groups(listing: &Listing, sources: &Sources<'_>) -> Vec<Group> {
    let files = listing
        .items
        .iter()
        .filter(|item| item.kind == Kind::Source);
    let (programs, others): (Vec<_>, Vec<_>) = files
        .map(|item| item.path.as_path())
        .partition(|path| sources.is_program(path));
    let class = Class::new(&listing.root, sources, &programs);

    let mut groups = without_parts(programs.iter().map(|main| class.group(main)).collect());
    // A file that is no program and no part of one is still somebody's attempt.
    let mut attempts = Vec::new();
    for file in others {
        let is_part = groups.iter().any(|group| group.has_helper(file));
        let is_spare = groups
            .iter()
            .any(|group| group.owns(file, &listing.root, &groups));
        if !is_part && !is_spare {
            attempts.push(class.group(file));
        }
    }
    groups.extend(without_parts(attempts));
    groups
}

/// Drops each group that starts in a part of another. Of two that use each other, one stays.
fn without_parts(mut groups: Vec<Group>) -> Vec<Group> {
    for index in (0..groups.len()).rev() {
        if groups
            .iter()
            .any(|other| other.has_helper(&groups[index].main))
        {
            groups.remove(index);
        }
    }
    groups
}

struct Class<'a> {
    root: &'a Path,
    sources: &'a Sources<'a>,
    /// Each file that is a program by itself, with the folder of its submission.
    programs: Vec<(&'a Path, &'a Path)>,
}

impl<'a> Class<'a> {
    fn new(root: &'a Path, sources: &'a Sources<'a>, programs: &[&'a Path]) -> Self {
        let mut class = Self {
            root,
            sources,
            programs: Vec::new(),
        };
        class.programs = programs
            .iter()
            .map(|&main| (main, class.home_of(main)))
            .collect();
        class
    }

    /// The folder of a submission is that of its first file, less packages and the likes of `src`.
    fn home_of<'p>(&self, main: &'p Path) -> &'p Path {
        let source_root = self.sources.source_root(main);
        let mut home = folder_of(main);
        while let Some(parent) = home.parent()
            && parent != self.root
            && parent.starts_with(self.root)
        {
            let is_package = parent.starts_with(source_root);
            if !is_package && !SOURCE_FOLDERS.iter().any(|name| home.ends_with(name)) {
                break;
            }
            home = parent;
        }
        home
    }

    fn group(&self, main: &Path) -> Group {
        let folder = folder_of(main);
        let whole = self.follow(main, |file| {
            let is_beside = folder_of(file) == folder && !self.sources.solves_when_imported(file);
            is_beside || self.may_use(main, file)
        });
        let mut at_home = self
            .programs
            .iter()
            .filter(|(other, _)| other.starts_with(whole.own_folder()));
        // A file with no `main` of its own would take that of a file that it includes.
        if whole.is_named_as_first(self.root)
            && self.sources.is_program(main)
            && at_home.all(|&(other, _)| other == main || whole.has_helper(other))
        {
            return whole;
        }
        self.follow(main, |file| self.may_use(main, file))
    }

    /// Collects the files that `main` uses, and those that they use, as far as they are allowed.
    fn follow(&self, main: &Path, is_allowed: impl Fn(&Path) -> bool) -> Group {
        let home = self.home_of(main).to_owned();
        let mut group = Group {
            main: main.to_owned(),
            home,
            helpers: Vec::new(),
            withheld: Vec::new(),
        };
        let mut seen = HashSet::from([main.to_owned()]);
        let mut included = HashSet::new();
        let mut pending = vec![main.to_owned()];
        while let Some(file) = pending.pop() {
            for used in self.sources.used_by(&file, main) {
                if !used.is_unit {
                    included.insert(used.path.clone());
                }
                if !seen.insert(used.path.clone()) {
                    continue;
                }
                if is_allowed(&used.path) {
                    pending.push(used.path.clone());
                    group.helpers.push(used);
                } else {
                    group.withheld.push(used.path);
                }
            }
        }
        // A file that is included must not be compiled a second time.
        for helper in &mut group.helpers {
            helper.is_unit &= !included.contains(&helper.path);
        }
        group
    }

    /// Whether `file` can be taken for a part of the submission that starts in `main`.
    fn may_use(&self, main: &Path, file: &Path) -> bool {
        let home = self.home_of(main);
        if !file.starts_with(home) || self.sources.is_program(file) {
            return false;
        }
        let has_others = self
            .programs
            .iter()
            .any(|&(other, _)| other != main && other.starts_with(home));
        // In a folder that students share, a file of data is the teacher's.
        if !is_code(file) && (home == self.root || has_others) {
            return false;
        }
        if folder_of(file) == folder_of(main) {
            return true;
        }
        // The folders in a class's own folder are students'.
        if home == self.root && has_others {
            return false;
        }
        let mut folders = folder_of(file)
            .ancestors()
            .take_while(|above| !main.starts_with(above));
        !folders.any(|folder| {
            self.programs
                .iter()
                .any(|&(_, other_home)| other_home == folder)
                || self.sources.holds_program(folder)
        })
    }
}
