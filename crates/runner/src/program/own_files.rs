//! The files of one student's program, and their copy in the scratch folder.
//!
//! `grade` builds from this copy, so neither the compiler nor the judge's own search for imported
//! files comes near a classmate's.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::source::as_utf8_file;
use talchul_judge::Language;

/// The folder for the copy, in the scratch folder.
const FOLDER: &str = "talchul-own";

/// A file that a program uses.
#[derive(Clone, Debug)]
pub struct Helper {
    /// From the folder of the submission.
    pub path: PathBuf,
    pub text: String,
    /// Whether the compiler must be given it, since no other file names it.
    pub is_unit: bool,
}

#[derive(Clone, Debug)]
pub struct OwnFiles {
    /// The file that the program starts in, from the folder of the submission.
    pub main: PathBuf,
    pub helpers: Vec<Helper>,
}

/// Where the copy is.
pub(super) struct Copied {
    pub(super) main: PathBuf,
    /// The files to compile with the main one, from the scratch folder.
    pub(super) units: Vec<String>,
}

impl OwnFiles {
    /// What the copy puts in front of the files' names, which messages should leave out.
    pub(super) fn prefixes() -> [String; 2] {
        [
            Path::new(FOLDER).join("").display().to_string(),
            format!("{FOLDER}-"),
        ]
    }

    /// `source` is the text of the main file.
    pub(super) fn copy_to(
        &self,
        scratch: &Path,
        language: Language,
        source: &str,
    ) -> Result<Copied> {
        let main = scratch.join(FOLDER).join(&self.main);
        write(&main, source)?;
        let main_folder = self.main.parent().unwrap_or(Path::new(""));
        let is_beside_main = |helper: &Helper| helper.path.parent() == Some(main_folder);

        let mut units = Vec::new();
        for helper in &self.helpers {
            let copy = Path::new(FOLDER).join(&helper.path);
            write(&scratch.join(&copy), &helper.text)?;
            match language {
                // Go takes only files of one folder, where a name may clash with the main file's.
                Language::Go => {
                    let name = helper.path.file_name().unwrap_or_default().display();
                    let name = format!("{FOLDER}-{name}");
                    write(&scratch.join(&name), &helper.text)?;
                    units.push(name);
                }
                // A file beside the main one may have the name of a part of the library, so the
                // builds of these languages fetch such files themselves.
                Language::Java if self.helpers.iter().all(is_beside_main) => {}
                Language::Python | Language::PyPy if is_beside_main(helper) => {}
                // These find a file by its path from the main one, which is built in `scratch`.
                Language::Python | Language::PyPy | Language::JavaScript | Language::Rust => {
                    if let Ok(below) = helper.path.strip_prefix(main_folder) {
                        write(&scratch.join(below), &as_utf8_file(below, &helper.text))?;
                    }
                }
                Language::C | Language::Cpp | Language::Java | Language::Kotlin => {
                    if helper.is_unit {
                        units.push(copy.display().to_string());
                    }
                }
            }
        }
        Ok(Copied { main, units })
    }
}

fn write(path: &Path, text: &str) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}
