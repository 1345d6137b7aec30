//! Writes files atomically: a file is written whole or not at all.
//!
//! The contents go into a temporary file in the same folder, which is then renamed. So a full disk
//! or Ctrl-C never leaves half a file, and never damages the file that was there before. A symbolic
//! link is followed and not replaced. A device or a pipe is written to directly.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::interrupt;

/// A chain of more symbolic links than this is treated as a loop. Linux has the same limit.
const MAX_LINKS: usize = 40;

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Existing {
    /// Leave the file as it is, and fail.
    Keep,
    Replace,
}

impl Existing {
    /// Returns the choice for this value of the flag `--force`.
    pub(crate) fn from_force_flag(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }
}

/// Fails as writing to `path` would, so that a command can find out before it starts long work.
pub(crate) fn check_writable(path: &Path, existing: Existing) -> Result<()> {
    let target = follow_links(path)?;
    let name = path.display();

    if path.is_dir() {
        bail!("cannot write {name}: it is a folder");
    }
    // Renaming over a read-only file would work, since that needs only the folder's permission.
    if let Ok(old) = path.metadata()
        && old.permissions().readonly()
    {
        bail!("cannot write {name}: it is read-only; make it writable, or give another name");
    }
    // Nothing is lost by writing to a device, a pipe, or a link that leads to no file.
    if existing == Existing::Keep && path.is_file() {
        bail!("{name} exists; give --force to replace it");
    }

    let folder = folder_of(&target);
    if !folder.is_dir() {
        let folder = folder.display();
        bail!("cannot write {name}: there is no folder {folder}");
    }
    Ok(())
}

/// Fails if `output` is the same file as one of the `inputs`, even under another name. The input
/// `-` is standard input.
pub(crate) fn check_not_input<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    let Some(output_file) = identify(output) else {
        return Ok(());
    };

    for input in inputs {
        let input_file = if input.as_os_str() == "-" {
            Handle::stdin().ok()
        } else {
            identify(input)
        };
        if input_file.as_ref() == Some(&output_file) {
            let name = output.display();
            bail!("cannot write {name}: it is this command's input; give another name");
        }
    }
    Ok(())
}

/// Returns the identity of a regular file. For anything else, such as a pipe, this returns `None`,
/// because opening it may block forever.
fn identify(path: &Path) -> Option<Handle> {
    if path.is_file() {
        Handle::from_path(path).ok()
    } else {
        None
    }
}

/// Returns the file that writing to `path` changes. That file need not exist.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(next) = target.read_link() else {
            return Ok(target);
        };
        // A link to a pipe or a device, such as `/dev/stdout`, may not hold a real path.
        if target.exists() && !target.is_file() {
            return Ok(target);
        }
        target = folder_of(&target).join(next);
    }

    let name = path.display();
    bail!("cannot write {name}: its links go round in a circle")
}

/// Writes `contents` to `path` atomically.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>, existing: Existing) -> Result<()> {
    write_with(path, existing, |file| {
        file.write_all(contents.as_ref())?;
        Ok(())
    })
}

/// Lets `fill` write a temporary file, which takes the name `path` only if all goes well.
pub(crate) fn write_with(
    path: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    check_writable(path, existing)?;

    // Ctrl-C must not leave the temporary file behind.
    let _cleanup = interrupt::defer();
    let target = follow_links(path)?;
    write_and_rename(&target, existing, fill)
        .with_context(|| format!("cannot write {}", path.display()))
}

/// Does the work of [`write_with`], for a `target` whose links have been followed.
fn write_and_rename(
    target: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let old = target.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Renaming over a device or a pipe would destroy it.
        let device = File::options().write(true).open(target)?;
        return fill_buffered(&device, fill);
    }

    // `File::create_new` gives the usual permissions, where `tempfile` would make the file private.
    let temporary = tempfile::Builder::new()
        .prefix(".talchul-")
        .make_in(folder_of(target), |path| File::create_new(path))?;
    fill_buffered(temporary.as_file(), fill)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }

    let renamed = match existing {
        Existing::Keep => temporary.persist_noclobber(target),
        Existing::Replace => temporary.persist(target),
    };
    renamed.map_err(io::Error::from)?;
    Ok(())
}

fn fill_buffered(target: &File, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(target);
    fill(&mut out)?;
    Ok(out.flush()?)
}

/// Creates a folder and its parents, unless it exists.
pub(crate) fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// Returns the folder that holds `path`, which is `.` for a bare file name.
fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_kept_unless_forced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("탈출 1.toml");
        write(&path, "old", Existing::Keep).unwrap();

        let error = write(&path, "new", Existing::Keep).unwrap_err();
        assert!(error.to_string().contains("--force"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");

        write(&path, "new", Existing::Replace).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }

    #[test]
    fn a_write_that_fails_halfway_leaves_the_folder_as_it_was() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.toml");
        fs::write(&path, "old").unwrap();
        let error = write_with(&path, Existing::Replace, |file| {
            file.write_all(&vec![0; 100_000])?;
            Err(io::Error::from(io::ErrorKind::StorageFull).into())
        });
        assert!(error.unwrap_err().to_string().contains("level.toml"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_missing_folder_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let error = write(&folder.path().join("gone/a.toml"), "", Existing::Keep).unwrap_err();
        assert!(error.to_string().contains("there is no folder"));
    }
}
