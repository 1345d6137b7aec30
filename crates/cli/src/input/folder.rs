//! A folder as a pack of levels.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::host::print;
use talchul_report::text::safe;

/// The most skipped names that a note lists.
const MOST_LISTED: usize = 5;

/// The files in `folder` that hold levels, or a problem's inputs, in the order of their names.
pub(super) fn files_in(folder: &Path, is_problem: bool) -> Result<Vec<PathBuf>> {
    let endings: &[_] = if is_problem {
        &["in", "txt"]
    } else {
        &["toml", "json", "jsonl", "txt", "csv"]
    };
    let place = folder.to_string_lossy();
    let place = safe(&place);
    let paths = folder.read_dir().and_then(|entries| {
        entries
            .map(|entry| Ok(entry?.path()))
            .collect::<io::Result<Vec<_>>>()
    });
    let mut paths = paths.with_context(|| format!("cannot read the folder {place}"))?;
    let name = |path: &Path| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    // As in `talchul pack . > pack.jsonl`, which would go on reading what it writes.
    let output = Handle::stdout().ok();
    let is_output = |path: &Path| {
        path.is_file() && Handle::from_path(path).is_ok_and(|it| output.as_ref() == Some(&it))
    };
    paths.retain(|path| !name(path).starts_with('.') && !is_output(path));
    // As a file manager does, with 2 before 10.
    paths.sort_by(|a, b| natord::compare_ignore_case(&name(a), &name(b)).then(a.cmp(b)));
    let (levels, mut others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| {
        let (name, end) = (
            name(path).to_lowercase(),
            path.extension().unwrap_or_default(),
        );
        let is_level = endings.iter().any(|known| end.eq_ignore_ascii_case(known));
        is_level && !path.is_dir() && name != "readme.txt"
    });
    let endings = endings.join(", .");
    ensure!(
        !levels.is_empty(),
        "the folder {place} holds no level: no name in it ends in .{endings}"
    );
    if is_problem {
        // Beside inputs, the expected outputs are no surprise.
        others.retain(|path| {
            path.extension()
                .is_none_or(|end| end != "out" && end != "ans")
        });
    }
    if !others.is_empty() {
        let names: Vec<_> = others
            .iter()
            .take(MOST_LISTED)
            .map(|path| name(path))
            .collect();
        let more = if others.len() > MOST_LISTED {
            " and more"
        } else {
            ""
        };
        print::note(format_args!(
            "in {place}, skipped {}{more}",
            safe(&names.join(", "))
        ));
    }
    Ok(levels)
}
