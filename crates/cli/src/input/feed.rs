//! Hands out the levels of several files in order, in batches.
//!
//! Folders are listed at the start, but a file is opened only when the previous file has been read
//! to its end.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::file::OpenFile;
use super::folder::{self, FileKind};
use super::{LevelBatch, LevelFlags, LoadedLevel, STDIN};

/// The `target_bytes` that gives a batch of a single line.
pub(super) const SMALLEST_BATCH: usize = 0;

/// The levels of all the files that a command was given.
pub(crate) struct Feed {
    flags: LevelFlags,
    unopened: std::vec::IntoIter<UnopenedFile>,
    /// Whether the command was given several paths, or a folder.
    has_several_files: bool,
    /// The levels that [`Self::peek_if_several`] has read, and that are still to be handed out.
    peeked: VecDeque<LoadedLevel>,
    /// The file that is being read.
    current: Option<OpenFile>,
}

/// A file that is waiting for its turn.
pub(crate) struct UnopenedFile {
    pub(crate) path: PathBuf,
    /// If `path` is a folder that gave no files, this says why. The error is reported when the feed
    /// reaches the folder.
    pub(crate) folder_error: Option<anyhow::Error>,
}

fn is_folder(path: &Path) -> bool {
    path.as_os_str() != STDIN && path.is_dir()
}

impl UnopenedFile {
    /// The files that `paths` stand for. A folder stands for its files of this `kind`, and no path
    /// at all for standard input.
    pub(crate) fn list(paths: &[PathBuf], kind: FileKind) -> Vec<Self> {
        let mut unopened = Vec::new();
        for path in paths {
            if !is_folder(path) {
                unopened.push(Self::new(path.clone()));
                continue;
            }
            match folder::files_in(path, kind) {
                Ok(files) => unopened.extend(files.into_iter().map(Self::new)),
                Err(error) => unopened.push(Self {
                    path: path.clone(),
                    folder_error: Some(error),
                }),
            }
        }
        if paths.is_empty() {
            unopened.push(Self::new(STDIN.into()));
        }
        unopened
    }

    fn new(path: PathBuf) -> Self {
        Self {
            path,
            folder_error: None,
        }
    }
}

impl Feed {
    /// Creates a feed of the files and folders in `paths`, or of standard input if there are none.
    pub(crate) fn new(flags: LevelFlags, paths: &[PathBuf]) -> Self {
        let kind = match flags.problem {
            Some(_) => FileKind::ProblemInput,
            None => FileKind::Level,
        };

        let unopened = UnopenedFile::list(paths, kind);
        let has_folder = paths.iter().any(|path| is_folder(path));

        Self {
            flags,
            unopened: unopened.into_iter(),
            has_several_files: has_folder || paths.len() > 1,
            peeked: VecDeque::new(),
            current: None,
        }
    }

    /// Returns the files that have not been opened yet.
    pub(crate) fn unopened_files(&self) -> impl Iterator<Item = &Path> {
        let files = self.unopened.as_slice();
        files.iter().map(|file| file.path.as_path())
    }

    /// Returns the first level without taking it, if the feed has several levels or a folder.
    /// Otherwise this returns `None`. It may have to wait for a second level to arrive.
    pub(crate) fn peek_if_several(&mut self) -> Option<&LoadedLevel> {
        let levels_needed = if self.has_several_files { 1 } else { 2 };
        while self.peeked.len() < levels_needed {
            let batch = self.read_batch(SMALLEST_BATCH)?;
            self.peeked.extend(batch);
        }
        self.peeked.front()
    }

    /// Returns whether more input is known to be ready. This never waits.
    pub(crate) fn has_more(&self) -> bool {
        self.unopened.len() > 0
            || !self.peeked.is_empty()
            || self.current.as_ref().is_some_and(OpenFile::has_more)
    }

    /// Takes the next level, or about `target_bytes` of lines if the file is JSON Lines.
    pub(crate) fn next_batch(&mut self, target_bytes: usize) -> Option<LevelBatch> {
        match self.peeked.pop_front() {
            Some(loaded) => Some(LevelBatch::single(loaded)),
            None => self.read_batch(target_bytes),
        }
    }

    /// Reads a batch from the current file, or from the next file that has one.
    fn read_batch(&mut self, target_bytes: usize) -> Option<LevelBatch> {
        loop {
            if let Some(file) = &mut self.current
                && let Some(batch) = file.next_batch(target_bytes)
            {
                return Some(batch);
            }

            // Free the text of the old file before the next one is read.
            self.current = None;
            let UnopenedFile { path, folder_error } = self.unopened.next()?;
            let mut file = match folder_error {
                None => OpenFile::open(&path, self.flags),
                Some(error) => OpenFile::failed(&path, self.flags, error),
            };
            file.is_among_several_files = self.has_several_files;
            self.current = Some(file);
        }
    }
}
