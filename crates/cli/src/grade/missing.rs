//! Writes the explanation in the row of a student who handed in no program: what is there instead,
//! and what to do.

use std::path::Path;

use talchul_report::{Lang, say};

use super::listing::{Item, ItemKind};
use super::paths::{has_extension_among, language_of};

const ARCHIVE_EXTENSIONS: [&str; 10] = [
    "7z", "alz", "bz2", "egg", "gz", "jar", "rar", "tar", "tgz", "zip",
];

/// The extensions of programming languages that the judge cannot build.
const OTHER_LANGUAGE_EXTENSIONS: [&str; 10] = [
    "cs", "dart", "hs", "kts", "lua", "php", "rb", "scala", "swift", "ts",
];

/// The most files that the row of a folder names.
const MAX_FILES_NAMED: usize = 5;

/// The kinds of file that were probably meant as a solution, but cannot be judged as they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UnusableSolution {
    /// A source with an extra extension, such as `solution.py.txt`.
    Misnamed,
    /// A Jupyter notebook.
    Notebook,
    Archive,
    OtherLanguage,
    /// A symbolic link to a folder, or one that has the name of a source.
    Link,
}

impl UnusableSolution {
    /// Classifies an item. Returns `None` for a usable source, and for a file that is no solution.
    pub(super) fn of(item: &Item) -> Option<Self> {
        match item.kind {
            ItemKind::Link if item.path.is_dir() || language_of(&item.path).is_some() => {
                Some(Self::Link)
            }
            ItemKind::OtherFile => Self::of_name(&item.path),
            _ => None,
        }
    }

    /// Classifies a file by its name alone.
    pub(super) fn of_name(path: &Path) -> Option<Self> {
        let is_source_if_extension_removed = language_of(&path.with_extension("")).is_some();
        if has_extension_among(path, &["ipynb"]) {
            Some(Self::Notebook)
        } else if has_extension_among(path, &ARCHIVE_EXTENSIONS) {
            Some(Self::Archive)
        } else if has_extension_among(path, &OTHER_LANGUAGE_EXTENSIONS) {
            Some(Self::OtherLanguage)
        } else if has_extension_among(path, &["txt"]) && is_source_if_extension_removed {
            Some(Self::Misnamed)
        } else {
            None
        }
    }
}

/// Explains a student's `folder` that has no program. `files` are all the files in it.
pub(super) fn explain_folder(folder: &Path, files: &[&Item], lang: Lang) -> String {
    let first_unusable = files.iter().find_map(|file| UnusableSolution::of(file));
    let advice = advice(first_unusable, lang);
    if files.is_empty() {
        return say!(
            lang,
            "No program: the folder is empty. {advice}",
            "프로그램 없음: 빈 폴더입니다. {advice}"
        );
    }

    let names = list_of_names(folder, files, lang);
    say!(
        lang,
        "No program: it holds only {names}. {advice}",
        "프로그램 없음: {names}만 들어 있습니다. {advice}"
    )
}

/// Explains a student's file that is not a source.
pub(super) fn explain_file(file: &Item, lang: Lang) -> String {
    if let ItemKind::Unreadable(reason) = &file.kind {
        return say!(
            lang,
            "It cannot be read: {reason}",
            "읽을 수 없습니다: {reason}"
        );
    }
    let advice = advice(UnusableSolution::of(file), lang);
    say!(
        lang,
        "No program: it is not a source file. {advice}",
        "프로그램 없음: 소스 파일이 아닙니다. {advice}"
    )
}

/// Names the first few of a folder's files. The files that the advice is about come first.
fn list_of_names(folder: &Path, files: &[&Item], lang: Lang) -> String {
    let (unusable, others): (Vec<&Item>, Vec<&Item>) = files
        .iter()
        .partition(|file| UnusableSolution::of(file).is_some());

    let mut names = Vec::new();
    for file in unusable.iter().chain(&others).take(MAX_FILES_NAMED) {
        let relative = file.path.strip_prefix(folder).unwrap_or(&file.path);
        names.push(relative.display().to_string());
    }

    let mut list = names.join(", ");
    if files.len() > MAX_FILES_NAMED {
        let more = files.len() - MAX_FILES_NAMED;
        list += &say!(lang, " and {more} more", " 외 {more}개");
    }
    list
}

/// Says what the teacher can do to get a program that can be judged.
fn advice(handed_in: Option<UnusableSolution>, lang: Lang) -> String {
    match handed_in {
        Some(UnusableSolution::Misnamed) => say!(
            lang,
            "Take .txt off the name.",
            "이름 끝의 .txt를 지우세요."
        ),
        Some(UnusableSolution::Notebook) => say!(
            lang,
            "Export the notebook as a .py file.",
            "노트북을 .py 파일로 내보내세요."
        ),
        Some(UnusableSolution::Archive) => say!(lang, "Unpack the archive.", "압축을 푸세요."),
        Some(UnusableSolution::Link) => say!(
            lang,
            "A link is not followed; put a copy in its place, or give the path that it leads to.",
            "링크는 따라가지 않으니 그 자리에 복사본을 두거나 링크가 가리키는 경로를 주세요."
        ),
        Some(UnusableSolution::OtherLanguage) | None => say!(
            lang,
            "Ask for a .c, .cpp, .java, .kt, .py, .js, .rs or .go file.",
            ".c, .cpp, .java, .kt, .py, .js, .rs, .go 파일 중 하나로 다시 받으세요."
        ),
    }
}
