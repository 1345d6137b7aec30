//! What to say of a student who handed in no program.

use std::path::Path;

use super::listing::{Item, Kind};
use super::sources::language_of;
use talchul_report::{Lang, say};

const ARCHIVES: [&str; 10] = [
    "7z", "alz", "bz2", "egg", "gz", "jar", "rar", "tar", "tgz", "zip",
];
const OTHER_LANGUAGES: [&str; 10] = [
    "cs", "dart", "hs", "kts", "lua", "php", "rb", "scala", "swift", "ts",
];

/// How many of a folder's files are named in its row.
const MOST_NAMED: usize = 5;

/// A file that was meant as a solution, but cannot be judged as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Attempt {
    /// Such as `solution.py.txt`.
    Misnamed,
    Notebook,
    Archive,
    OtherLanguage,
    Link,
}

impl Attempt {
    pub(super) fn of(item: &Item) -> Option<Self> {
        match item.kind {
            Kind::Link if item.path.is_dir() || language_of(&item.path).is_some() => {
                Some(Self::Link)
            }
            Kind::OtherFile => Self::of_name(&item.path),
            _ => None,
        }
    }

    pub(super) fn of_name(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_ascii_lowercase();
        if extension == "ipynb" {
            Some(Self::Notebook)
        } else if ARCHIVES.contains(&&*extension) {
            Some(Self::Archive)
        } else if OTHER_LANGUAGES.contains(&&*extension) {
            Some(Self::OtherLanguage)
        } else if extension == "txt" && language_of(&path.with_extension("")).is_some() {
            Some(Self::Misnamed)
        } else {
            None
        }
    }
}

fn advice(attempt: Option<Attempt>, lang: Lang) -> String {
    match attempt {
        Some(Attempt::Misnamed) => {
            say!(
                lang,
                "Take .txt off the name.",
                "이름 끝의 .txt를 지우세요."
            )
        }
        Some(Attempt::Notebook) => {
            say!(
                lang,
                "Export the notebook as a .py file.",
                "노트북을 .py 파일로 내보내세요."
            )
        }
        Some(Attempt::Archive) => say!(lang, "Unpack the archive.", "압축을 푸세요."),
        Some(Attempt::Link) => say!(
            lang,
            "A link is not followed; put a copy in its place, or give the path that it leads to.",
            "링크는 따라가지 않으니 그 자리에 복사본을 두거나 링크가 가리키는 경로를 주세요."
        ),
        Some(Attempt::OtherLanguage) | None => say!(
            lang,
            "Ask for a .c, .cpp, .java, .kt, .py, .js, .rs or .go file.",
            ".c, .cpp, .java, .kt, .py, .js, .rs, .go 파일 중 하나로 다시 받으세요."
        ),
    }
}

/// Says what `folder` holds, which is `files`, and what to do.
pub(super) fn of_folder(folder: &Path, files: &[&Item], lang: Lang) -> String {
    let advice = advice(files.iter().find_map(|file| Attempt::of(file)), lang);
    if files.is_empty() {
        return say!(
            lang,
            "No program: the folder is empty. {advice}",
            "프로그램 없음: 빈 폴더입니다. {advice}"
        );
    }
    // The files that the advice is about come first.
    let mut files = files.to_vec();
    files.sort_by_key(|file| Attempt::of(file).is_none());
    let name = |file: &&Item| {
        file.path
            .strip_prefix(folder)
            .unwrap_or(&file.path)
            .display()
            .to_string()
    };
    let mut names = files
        .iter()
        .take(MOST_NAMED)
        .map(name)
        .collect::<Vec<_>>()
        .join(", ");
    if files.len() > MOST_NAMED {
        let more = files.len() - MOST_NAMED;
        names += &say!(lang, " and {more} more", " 외 {more}개");
    }
    say!(
        lang,
        "No program: it holds only {names}. {advice}",
        "프로그램 없음: {names}만 들어 있습니다. {advice}"
    )
}

/// Says what to do about a file that is no source.
pub(super) fn of_file(file: &Item, lang: Lang) -> String {
    if let Kind::Unreadable(reason) = &file.kind {
        return say!(
            lang,
            "It cannot be read: {reason}",
            "읽을 수 없습니다: {reason}"
        );
    }
    let advice = advice(Attempt::of(file), lang);
    say!(
        lang,
        "No program: it is not a source file. {advice}",
        "프로그램 없음: 소스 파일이 아닙니다. {advice}"
    )
}
