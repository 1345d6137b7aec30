//! Atomic writes: a file is written whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use same_file::Handle;

use super::interrupt;

/// What to do about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Existing {
    Keep,
    Replace,
}

impl Existing {
    /// As `--force` asks.
    pub(crate) fn forced(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }
}

/// Fails as writing to `path` would, so that a command can find out before its long work.
pub(crate) fn check_writable(path: &Path, existing: Existing) -> Result<()> {
    let target = target_of(path)?;
    let (name, folder) = (path.display(), folder_of(&target));
    if path.is_dir() {
        bail!("cannot write {name}: it is a folder");
    } else if path
        .metadata()
        .is_ok_and(|old| old.permissions().readonly())
    {
        // Renaming over it would work, since that needs only the folder's permission.
        bail!("cannot write {name}: it is read-only; make it writable, or give another name");
    } else if existing == Existing::Keep && path.is_file() {
        // Nothing is lost by writing to a device, a pipe, or a link that leads to no file.
        bail!("{name} exists; give --force to replace it");
    } else if !folder.is_dir() {
        bail!(
            "cannot write {name}: there is no folder {}",
            folder.display()
        );
    }
    Ok(())
}

/// Fails if `output` is one of the `inputs` under any name. `-` is standard input.
pub(crate) fn check_not_input<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<()> {
    // Opening anything but a plain file may wait for ever.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let Some(target) = open(output) else {
        return Ok(());
    };
    let input = |path: &Path| {
        if path.as_os_str() == "-" {
            Handle::stdin().ok()
        } else {
            open(path)
        }
    };
    if inputs
        .into_iter()
        .filter_map(input)
        .any(|input| input == target)
    {
        bail!(
            "cannot write {}: it is this command's input; give another name",
            output.display()
        );
    }
    Ok(())
}

/// The file that writing to `path` changes: a link is written through, even to no file.
fn target_of(path: &Path) -> Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
        match target.read_link() {
            // A link to a pipe or a device, such as `/dev/stdout`, may name no path.
            Ok(next) if !target.exists() || target.is_file() => {
                target = folder_of(&target).join(next);
            }
            _ => return Ok(target),
        }
    }
    bail!(
        "cannot write {}: its links go round in a circle",
        path.display()
    )
}

pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>, existing: Existing) -> Result<()> {
    write_with(
        path,
        existing,
        |file| Ok(file.write_all(contents.as_ref())?),
    )
}

/// Lets `fill` write a temporary file, which takes the name `path` only if all goes well.
pub(crate) fn write_with(
    path: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    check_writable(path, existing)?;
    let _cleanup = interrupt::defer();
    write_beside(&target_of(path)?, existing, fill)
        .with_context(|| format!("cannot write {}", path.display()))
}

fn write_beside(
    path: &Path,
    existing: Existing,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Renaming over a device or a pipe would destroy it.
        return fill_buffered(&std::fs::File::options().write(true).open(path)?, fill);
    }
    let temporary = tempfile::Builder::new()
        .prefix(".talchul-")
        .make_in(folder_of(path), |temporary| {
            std::fs::File::create_new(temporary)
        })?;
    fill_buffered(temporary.as_file(), fill)?;
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    match existing {
        Existing::Keep => temporary.persist_noclobber(path),
        Existing::Replace => temporary.persist(path),
    }
    .map_err(io::Error::from)?;
    Ok(())
}

fn fill_buffered(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(out);
    fill(&mut out)?;
    Ok(out.flush()?)
}

/// Makes a folder and its parents, unless it is there.
pub(crate) fn create_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_is_kept_unless_forced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("탈출 1.toml");
        write(&path, "old", Existing::Keep).unwrap();
        assert!(
            write(&path, "new", Existing::Keep)
                .unwrap_err()
                .to_string()
                .contains("--force")
        );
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
