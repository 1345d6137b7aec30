//! The files that belong to one student's program, and their copy in the scratch folder.
//!
//! The scratch folder is the temporary folder of one build. The command `grade` builds a program
//! from the copy there. So neither the compiler nor the judge's own search for imported files can
//! reach a classmate's files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use talchul_judge::Language;

use super::source::{text_for_copy, write_source};

/// The subfolder of the scratch folder that holds the copy.
const COPY_FOLDER: &str = "talchul-own";

/// The complete list of the files of one program. Its paths are relative to the submission's
/// folder.
#[derive(Clone, Debug)]
pub struct OwnFiles {
    /// The file in which the program starts.
    pub main: PathBuf,
    /// The other files that the program uses.
    pub helpers: Vec<Helper>,
}

/// A file that a program uses, other than its main file.
#[derive(Clone, Debug)]
pub struct Helper {
    /// The path relative to the submission's folder.
    pub path: PathBuf,
    /// The decoded contents of the file.
    pub text: String,
    /// Whether it is a compilation unit, which must be given to the compiler because no other file
    /// includes or imports it.
    pub is_unit: bool,
}

/// The places to which the files have been copied.
pub(super) struct Copied {
    /// The absolute path of the main file's copy.
    pub(super) main: PathBuf,
    /// The files to compile together with the main file, relative to the scratch folder.
    pub(super) units: Vec<String>,
}

impl OwnFiles {
    /// The prefixes that copying adds to the names of the files. Messages should not show them.
    pub(super) fn prefixes() -> [String; 2] {
        [
            Path::new(COPY_FOLDER).join("").display().to_string(),
            format!("{COPY_FOLDER}-"),
        ]
    }

    pub(super) fn has_helper_named(&self, file_name: &str) -> bool {
        self.helpers
            .iter()
            .any(|helper| helper.path.ends_with(file_name))
    }

    /// Copies all the files into `scratch`. `main_text` is the text of the main file.
    ///
    /// Every file goes into [`COPY_FOLDER`], under its own path. Some languages also need a second
    /// copy in the scratch folder itself, because the main file is built there.
    pub(super) fn copy_to(
        &self,
        scratch: &Path,
        language: Language,
        main_text: &str,
    ) -> Result<Copied> {
        let main = scratch.join(COPY_FOLDER).join(&self.main);
        write_source(&main, main_text)?;

        let main_folder = self.main.parent().unwrap_or(Path::new(""));
        let is_beside_main = |helper: &Helper| helper.path.parent() == Some(main_folder);
        let mut units = Vec::new();
        for helper in &self.helpers {
            let copy = Path::new(COPY_FOLDER).join(&helper.path);
            write_source(&scratch.join(&copy), &helper.text)?;

            match language {
                // Go can compile files together only if they are in one folder. The prefix keeps a
                // helper's name from clashing with the name of the main file's copy.
                Language::Go => {
                    let name = helper.path.file_name().unwrap_or_default().display();
                    let prefixed_name = format!("{COPY_FOLDER}-{name}");
                    write_source(&scratch.join(&prefixed_name), &helper.text)?;
                    units.push(prefixed_name);
                }
                // A file beside the main file may have the same name as a part of the standard
                // library. So the builds of these languages decide for themselves whether to use
                // that file (see `Build::copy_siblings`).
                Language::Java if self.helpers.iter().all(is_beside_main) => {}
                Language::Python | Language::PyPy if is_beside_main(helper) => {}
                // These languages find a file by its path relative to the main file.
                Language::Python | Language::PyPy | Language::JavaScript | Language::Rust => {
                    if let Ok(relative) = helper.path.strip_prefix(main_folder) {
                        let text = text_for_copy(relative, &helper.text);
                        write_source(&scratch.join(relative), &text)?;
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
