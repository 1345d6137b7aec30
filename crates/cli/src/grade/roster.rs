//! Decides the rows of the results: one for each program, and one for each student without any.
//!
//! There is no list of students, so a student without a program can only be inferred from a folder
//! or a file that looks like a submission. Whatever gets no row is reported as skipped, so that no
//! student can go missing unnoticed.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result};
use talchul_core::problem::ProblemInfo;
use talchul_report::Lang;
use talchul_runner::{OwnFiles, Submission};

use super::grouping::{FileGroup, group_files};
use super::listing::{Item, ItemKind, Listing};
use super::missing::{self, UnusableSolution};
use super::paths::{folder_of, has_name_among};
use super::sources::SourceCache;

/// The folders that a submission may have beside its program. They are not treated as students'
/// folders.
const SUPPORT_FOLDERS: [&str; 18] = [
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

/// All that is known about a class of students before any program runs. Its paths are as the user
/// would write them.
#[derive(Default)]
pub(super) struct Roster {
    /// One entry for each row of the results, in order.
    pub(super) entries: Vec<RosterEntry>,
    /// The files that have no row because they are a part of a program.
    pub(super) helpers: Vec<HelperNote>,
    /// The files and folders that are in no row at all.
    pub(super) skipped: Vec<PathBuf>,
}

/// The program, or the student without a program, that one row of the results is about.
pub(super) struct RosterEntry {
    /// The main file of the program, or else the student's folder or file.
    pub(super) path: PathBuf,
    /// The program to judge, or the reason why there is none.
    pub(super) program: Result<StudentProgram>,
}

impl RosterEntry {
    /// The text in the first column of the row.
    pub(super) fn name(&self) -> String {
        self.path.display().to_string()
    }
}

/// A program that has been read into memory, with all the files that it is built from.
pub(super) struct StudentProgram {
    pub(super) submission: Submission,
    pub(super) files: OwnFiles,
    /// The files that the program uses but does not get, because they may be someone else's.
    pub(super) withheld: Vec<PathBuf>,
    /// The path of the main file, relative to the folder of the class.
    pub(super) path_in_class: PathBuf,
    /// Whether the program is built from the same files when `grade` is given only its main file.
    pub(super) is_same_when_graded_alone: bool,
}

/// Records which program a helper file belongs to.
pub(super) struct HelperNote {
    pub(super) helper: PathBuf,
    /// The main file of the program.
    pub(super) program: PathBuf,
}

impl Roster {
    /// Makes the roster. Each item of the listing gets a row, is a part of a program, or is
    /// skipped.
    ///
    /// Every program is read here, before any is run, because a program that runs unconfined could
    /// damage another student's files.
    pub(super) fn of(listing: &Listing, problem: &ProblemInfo, lang: Lang) -> Self {
        let sources = SourceCache::new(problem);
        let groups = group_files(listing, &sources);
        let classifier = ItemClassifier {
            listing,
            groups: &groups,
        };

        let mut roster = Self::default();
        // The latest folder that was handled as a whole. Its contents follow it in the listing.
        let mut finished_folder: Option<&Path> = None;
        for item in &listing.items {
            if finished_folder.is_some_and(|folder| item.path.starts_with(folder)) {
                continue;
            }
            match classifier.classify(item) {
                Treatment::Program(group) => roster.add_program(item, group, listing, &sources),
                Treatment::StudentWithoutProgram => roster.add_missing(item, listing, lang),
                Treatment::Skip => roster.skipped.push(item.shown.clone()),
                Treatment::Helper | Treatment::OpenFolder => continue,
            }
            if item.kind == ItemKind::Folder {
                finished_folder = Some(&item.path);
            }
        }
        roster
    }

    /// Adds the entry of the program whose main file is `item`.
    fn add_program(
        &mut self,
        item: &Item,
        group: &FileGroup,
        listing: &Listing,
        sources: &SourceCache<'_>,
    ) {
        let path = item.shown.clone();
        for helper in &group.helpers {
            self.helpers.push(HelperNote {
                helper: listing.shown(&helper.path).to_owned(),
                program: path.clone(),
            });
        }

        let withheld = group
            .withheld
            .iter()
            .map(|file| listing.shown(file).to_owned());
        let path_in_class = group.main.strip_prefix(&listing.root).unwrap_or(&path);
        let program = Submission::read(&path).map(|submission| StudentProgram {
            submission,
            files: group.own_files(sources),
            withheld: withheld.collect(),
            path_in_class: path_in_class.to_owned(),
            is_same_when_graded_alone: group.is_same_when_graded_alone(sources),
        });
        self.entries.push(RosterEntry { path, program });
    }

    /// Adds the entry of a student whose folder or file `item` holds no program.
    fn add_missing(&mut self, item: &Item, listing: &Listing, lang: Lang) {
        let reason = if item.kind == ItemKind::Folder {
            let contents = listing.below(&item.path);
            let files: Vec<_> = contents
                .filter(|inner| inner.kind != ItemKind::Folder)
                .collect();
            missing::explain_folder(&item.path, &files, lang)
        } else {
            missing::explain_file(item, lang)
        };
        self.entries.push(RosterEntry {
            path: item.shown.clone(),
            program: Err(Error::msg(reason)),
        });
    }
}

/// What the roster does with one item of the listing.
enum Treatment<'a> {
    /// The item is the main file of a program, which gets a row.
    Program(&'a FileGroup),
    /// The item is a part of a program, and is reported together with that program.
    Helper,
    /// The item is a folder whose contents are treated one by one.
    OpenFolder,
    /// The item gets a row that says what is missing.
    StudentWithoutProgram,
    /// The item gets no row, and is only named.
    Skip,
}

/// Decides the [`Treatment`] of each item, once the programs of the class are known.
struct ItemClassifier<'a> {
    listing: &'a Listing,
    groups: &'a [FileGroup],
}

impl<'a> ItemClassifier<'a> {
    fn classify(&self, item: &Item) -> Treatment<'a> {
        if let Some(group) = self.groups.iter().find(|group| group.main == item.path) {
            return Treatment::Program(group);
        }

        let is_submission = if item.kind == ItemKind::Folder {
            if self.must_open(item) {
                return Treatment::OpenFolder;
            }
            self.is_student_folder(item)
        } else {
            if self.groups.iter().any(|group| group.has_helper(&item.path)) {
                return Treatment::Helper;
            }
            self.is_student_file(item)
        };

        if is_submission {
            Treatment::StudentWithoutProgram
        } else {
            Treatment::Skip
        }
    }

    /// Whether the contents of a folder must be treated one by one, and not as a whole.
    fn must_open(&self, folder: &Item) -> bool {
        let holds_code = self
            .groups
            .iter()
            .any(|group| group.has_file_in(&folder.path));
        if holds_code || folder.path == self.listing.root {
            return true;
        }

        // A folder with several subfolders and nothing else may be a section of the class, in which
        // no student has a program yet.
        let children: Vec<_> = self
            .listing
            .below(&folder.path)
            .filter(|item| folder_of(&item.path) == folder.path)
            .collect();
        let all_could_be_students = children
            .iter()
            .all(|child| child.kind == ItemKind::Folder && !is_support_folder(child));
        children.len() > 1 && all_could_be_students && self.is_student_folder(folder)
    }

    /// Whether a folder that holds no program is a student's submission.
    fn is_student_folder(&self, folder: &Item) -> bool {
        let parent = folder_of(&folder.path);
        if folder.is_given || parent == self.listing.root {
            return true;
        }
        if is_support_folder(folder) || self.is_inside_a_submission(parent) {
            return false;
        }

        // Beside a single program, a folder is more likely that student's notes than a classmate's
        // work. So such a folder counts only if it holds something that was meant as a solution.
        match self.programs_in(parent)[..] {
            [only] if only.home == parent => {
                let mut contents = self.listing.below(&folder.path);
                contents.any(|file| UnusableSolution::of(file).is_some())
            }
            _ => true,
        }
    }

    /// Whether a file that is not a part of any program is a student's submission.
    fn is_student_file(&self, file: &Item) -> bool {
        // An unreadable item may be a student's work, so the teacher must see it.
        if matches!(file.kind, ItemKind::Unreadable(_)) {
            return true;
        }
        // A source without a group is an unused file in the folder of a student who has a program.
        if file.kind == ItemKind::Source || self.has_been_converted(file) {
            return false;
        }
        if file.is_given {
            return true;
        }

        let folder = folder_of(&file.path);
        let has_several_programs = self.programs_in(folder).len() > 1;
        let is_shared_by_students = folder == self.listing.root
            || (has_several_programs && !self.is_inside_a_submission(folder));
        is_shared_by_students && UnusableSolution::of(file).is_some()
    }

    /// Whether the teacher has already turned an unusable file into a program of the same name. For
    /// example, `kim.zip` has been converted if `kim.py`, or a folder `kim` with a program, is
    /// beside it.
    fn has_been_converted(&self, file: &Item) -> bool {
        use UnusableSolution::{Archive, Misnamed, Notebook};
        if !matches!(
            UnusableSolution::of(file),
            Some(Archive | Misnamed | Notebook)
        ) {
            return false;
        }

        let mut bare_path = file.path.with_extension("");
        // An archive such as `kim.tar.gz` has two extensions.
        if bare_path
            .extension()
            .is_some_and(|extension| extension == "tar")
        {
            bare_path.set_extension("");
        }
        self.groups.iter().any(|group| {
            group.main.starts_with(&bare_path) || group.main.with_extension("") == bare_path
        })
    }

    /// The programs whose main files are inside `folder`, at any depth.
    fn programs_in(&self, folder: &Path) -> Vec<&FileGroup> {
        self.groups
            .iter()
            .filter(|group| group.main.starts_with(folder))
            .collect()
    }

    /// Whether `folder` is, or is inside, a folder that clearly belongs to one student.
    fn is_inside_a_submission(&self, folder: &Path) -> bool {
        let root = &self.listing.root;
        self.groups
            .iter()
            .any(|group| group.owns(folder, root, self.groups))
    }
}

fn is_support_folder(folder: &Item) -> bool {
    has_name_among(&folder.path, &SUPPORT_FOLDERS)
}
