//! The rows of a class: one for each program, and one for each student who handed in none.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::listing::{Item, Kind, Listing, has_name_among};
use super::missing::{self, Attempt};
use super::programs::{Group, groups};
use super::sources::{Sources, folder_of};
use talchul_core::Problem;
use talchul_report::Lang;
use talchul_runner::{OwnFiles, Submission};

/// Folders that a submission may have beside its program. They are not taken for students'.
const SIDE_FOLDERS: [&str; 18] = [
    "assets",
    "bin",
    "build",
    "data",
    "debug",
    "doc",
    "docs",
    "images",
    "img",
    "input",
    "lib",
    "obj",
    "out",
    "output",
    "screenshots",
    "target",
    "test",
    "tests",
];

pub(super) struct Program {
    pub(super) submission: Submission,
    pub(super) files: OwnFiles,
    /// The files that it uses, but that are not its own.
    pub(super) withheld: Vec<PathBuf>,
    /// Its first file, from the folder of the class.
    pub(super) path_in_class: PathBuf,
    /// Whether it is built in the same way when it is graded without its class.
    pub(super) is_same_alone: bool,
}

pub(super) struct Entry {
    /// As the user would write it.
    pub(super) path: PathBuf,
    /// Or why there is nothing to judge.
    pub(super) program: Result<Program>,
}

impl Entry {
    pub(super) fn name(&self) -> String {
        self.path.display().to_string()
    }
}

/// Its paths are as the user would write them.
#[derive(Default)]
pub(super) struct Roster {
    pub(super) entries: Vec<Entry>,
    /// Each file that is a part of a program, with that program.
    pub(super) parts: Vec<(PathBuf, PathBuf)>,
    /// The files and folders that are in no row.
    pub(super) skipped: Vec<PathBuf>,
}

impl Roster {
    /// Reads every program now, since one that runs unconfined may damage another's files.
    pub(super) fn of(listing: &Listing, problem: &Problem, lang: Lang) -> Self {
        let sources = Sources::new(problem);
        let class = Class {
            listing,
            groups: groups(listing, &sources),
        };
        let mut roster = Self::default();
        // The folder that was last accounted for as a whole.
        let mut done: Option<&Path> = None;
        for item in &listing.items {
            if done.is_some_and(|folder| item.path.starts_with(folder)) {
                continue;
            }
            let path = item.shown.clone();
            if let Some(group) = class.groups.iter().find(|group| group.main == item.path) {
                roster.add_program(path, group, listing, &sources);
            } else if item.kind == Kind::Folder {
                if class.is_entered(item) {
                    continue;
                }
                done = Some(&item.path);
                if class.is_students_folder(item) {
                    let files = listing
                        .below(&item.path)
                        .filter(|file| file.kind != Kind::Folder);
                    let files: Vec<_> = files.collect();
                    roster.add_missing(path, missing::of_folder(&item.path, &files, lang));
                } else {
                    roster.skipped.push(path);
                }
            } else if class
                .groups
                .iter()
                .any(|group| group.has_helper(&item.path))
            {
                // It is named with its program.
            } else if class.is_students_file(item) {
                roster.add_missing(path, missing::of_file(item, lang));
            } else {
                roster.skipped.push(path);
            }
        }
        roster
    }

    fn add_program(
        &mut self,
        path: PathBuf,
        group: &Group,
        listing: &Listing,
        sources: &Sources<'_>,
    ) {
        for helper in &group.helpers {
            self.parts
                .push((listing.shown(&helper.path).to_owned(), path.clone()));
        }
        let program = Submission::read(&path).map(|submission| Program {
            submission,
            files: group.own_files(sources),
            withheld: group
                .withheld
                .iter()
                .map(|file| listing.shown(file).to_owned())
                .collect(),
            path_in_class: group
                .main
                .strip_prefix(&listing.root)
                .unwrap_or(&path)
                .to_owned(),
            is_same_alone: group.is_same_alone(sources),
        });
        self.entries.push(Entry { path, program });
    }

    fn add_missing(&mut self, path: PathBuf, reason: String) {
        self.entries.push(Entry {
            path,
            program: Err(anyhow::Error::msg(reason)),
        });
    }
}

struct Class<'a> {
    listing: &'a Listing,
    groups: Vec<Group>,
}

impl Class<'_> {
    /// Whether what is in a folder is accounted for item by item.
    fn is_entered(&self, folder: &Item) -> bool {
        let holds_code = self.groups.iter().any(|group| {
            group.main.starts_with(&folder.path)
                || group
                    .helpers
                    .iter()
                    .any(|helper| helper.path.starts_with(&folder.path))
        });
        if holds_code || folder.path == self.listing.root {
            return true;
        }
        // Several folders and nothing else may be a section in which nobody has a program yet.
        let inside = self.listing.below(&folder.path);
        let children: Vec<_> = inside
            .filter(|item| folder_of(&item.path) == folder.path)
            .collect();
        children.len() > 1
            && children
                .iter()
                .all(|child| child.kind == Kind::Folder && !is_side_folder(child))
            && self.is_students_folder(folder)
    }

    /// Whether a folder with no program stands for a student.
    fn is_students_folder(&self, folder: &Item) -> bool {
        let parent = folder_of(&folder.path);
        if folder.is_given || parent == self.listing.root {
            return true;
        }
        if is_side_folder(folder) || self.is_in_submission(parent) {
            return false;
        }
        // Beside a single program, a folder is more likely that student's notes than a classmate.
        let programs: Vec<_> = self
            .groups
            .iter()
            .filter(|group| group.main.starts_with(parent))
            .collect();
        match programs[..] {
            [only] if only.home == parent => self
                .listing
                .below(&folder.path)
                .any(|file| Attempt::of(file).is_some()),
            _ => true,
        }
    }

    /// Whether a file that is no program stands for a student.
    fn is_students_file(&self, file: &Item) -> bool {
        if matches!(file.kind, Kind::Unreadable(_)) {
            return true;
        }
        if file.kind == Kind::Source || self.has_been_converted(file) {
            return false;
        }
        let folder = folder_of(&file.path);
        let programs = self
            .groups
            .iter()
            .filter(|group| group.main.starts_with(folder))
            .count();
        let is_shared =
            folder == self.listing.root || (programs > 1 && !self.is_in_submission(folder));
        file.is_given || (is_shared && Attempt::of(file).is_some())
    }

    /// Whether the program is beside it under the same name, as `kim/` or `kim.py` for `kim.zip`.
    fn has_been_converted(&self, file: &Item) -> bool {
        if matches!(
            Attempt::of(file),
            None | Some(Attempt::Link | Attempt::OtherLanguage)
        ) {
            return false;
        }
        let mut name = file.path.with_extension("");
        if name.extension().is_some_and(|end| end == "tar") {
            name.set_extension("");
        }
        let mut programs = self.groups.iter().map(|group| &group.main);
        programs.any(|main| main.starts_with(&name) || main.with_extension("") == name)
    }

    fn is_in_submission(&self, folder: &Path) -> bool {
        let root = &self.listing.root;
        self.groups
            .iter()
            .any(|group| group.owns(folder, root, &self.groups))
    }
}

fn is_side_folder(folder: &Item) -> bool {
    has_name_among(&folder.path, &SIDE_FOLDERS)
}
