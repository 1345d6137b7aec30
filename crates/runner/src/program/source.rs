//! Reads source files in any encoding, and writes their copies in UTF-8.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::system::decode;

/// The size of the largest source file, in bytes. It is far more than any online judge accepts, so
/// a larger file cannot be a solution.
pub const LARGEST_SOURCE: u64 = 16 << 20;

/// Reads a source file as text, without any byte order mark.
///
/// # Errors
///
/// Fails if the file cannot be read.
pub fn read_source(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(decode(bytes).trim_start_matches('\u{feff}').into())
}

/// Writes `text` to a file, and creates the file's folder if it is missing.
pub(super) fn write_source(path: &Path, text: &str) -> Result<()> {
    let cannot_write = || format!("cannot write {}", path.display());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(cannot_write)?;
    }
    fs::write(path, text).with_context(cannot_write)
}

/// Returns the text to save as a UTF-8 copy of the file `path`, whose decoded text is `source`.
pub(super) fn text_for_copy(path: &Path, source: &str) -> String {
    if path.extension().is_some_and(|extension| extension == "py") {
        without_coding_comment(source)
    } else {
        source.to_owned()
    }
}

/// Blanks a Python comment such as `# coding: cp949`, which would be false in a UTF-8 copy.
pub(super) fn without_coding_comment(source: &str) -> String {
    /// Python looks for the comment only at the top of a file, within this number of lines.
    const SEARCHED_LINES: usize = 2;

    let mut text = String::new();
    for (index, line) in source.split_inclusive('\n').enumerate() {
        let names_coding = line.trim_start().starts_with('#') && line.contains("coding");
        if index < SEARCHED_LINES && names_coding {
            text.push('\n');
        } else {
            text.push_str(line);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_coding_comment_goes_and_line_numbers_stay() {
        let source = "#!/bin/python\n# -*- coding: cp949 -*-\n# coding test\n";
        assert_eq!(
            without_coding_comment(source),
            "#!/bin/python\n\n# coding test\n"
        );
    }
}
