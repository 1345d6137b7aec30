//! The tests of `judge`, `suite` and `grade` run in a workspace: a scratch folder for the user's
//! files, and another for the program's temporary files.

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// The folder of the programs that imitate learners' solutions.
pub(crate) const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs");

/// The two scratch folders of one test. Both are deleted when the workspace is dropped.
pub(crate) struct Workspace {
    /// The user's folder, in which commands run.
    pub(crate) home: TempDir,
    /// The folder for the program's temporary files. Tests check that it is left empty.
    pub(crate) temp: TempDir,
}

impl Workspace {
    pub(crate) fn new() -> Self {
        Self {
            home: TempDir::new().unwrap(),
            temp: TempDir::new().unwrap(),
        }
    }

    /// Writes a file in the user's folder, and creates the folders on its path.
    pub(crate) fn write(&self, name: &str, text: &str) {
        let path = self.home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap()
    }

    /// Returns a command that runs the program in this workspace, with messages in English.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = crate::talchul();
        command
            .args(args.split(' '))
            .current_dir(&self.home)
            .env("LC_ALL", "C");
        command
            .env("TMPDIR", self.temp.path())
            .env("TMP", self.temp.path());
        command
    }

    pub(crate) fn run(&self, args: &str) -> Output {
        self.command(args).output().unwrap()
    }
}

/// Parses the whole of the output as the JSON report of `judge`.
pub(crate) fn finding(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

/// Converts a program's output to a string. The output must be valid UTF-8.
pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}
