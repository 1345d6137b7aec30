//! The confinement of a class, with the toolchains that have been admitted to it.
//!
//! What is on the `PATH` is often only a launcher, such as rustup's or pyenv's, that reads the
//! user's settings to choose a toolchain. So each tool is asked once, unconfined and away from any
//! submission, where it really is. From then on that file is run directly.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::command_line::CommandLine;
use super::tools::{self, Family, Tool};
use crate::confine::Confinement;
use crate::system::decode;
use crate::system::lock;
use talchul_judge::Termination;

/// Prints the interpreter, the user's base folder and packages, and the two installations that a
/// virtual environment has.
const LOCATE_PYTHON: &str = "import os, site, sys; \
     paths = sys.executable, site.getuserbase(), site.getusersitepackages(), sys.prefix, sys.base_prefix; \
     sys.stdout.buffer.write(b'\\n'.join(map(os.fsencode, paths)))";

/// What Go keeps in its root folder, beside `bin` and `lib`.
const GO_PARTS: [&str; 4] = ["src", "pkg", "VERSION", "go.env"];

pub struct Sandbox {
    pub(super) confinement: Confinement,
    /// Each tool that has been admitted, by its name: its file, and what its probe printed.
    admitted: Mutex<HashMap<&'static str, (PathBuf, String)>>,
    /// Where the judge's own commands run. No program can write there.
    pub(super) folder: TempDir,
}

impl Sandbox {
    /// Fails, and says what to do, if this system cannot confine a program.
    pub fn new(private: &[PathBuf]) -> Result<Self> {
        let confinement = Confinement::new(private)?;
        let folder = tempfile::Builder::new().prefix("talchul-").tempdir();
        let folder = folder.context("cannot make a folder for temporary files")?;
        Ok(Self {
            confinement,
            admitted: Mutex::default(),
            folder,
        })
    }

    /// Finds a tool, and lets programs use it. Gives its file, and what its probe printed.
    pub(super) fn find(
        &self,
        tool: &Tool,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(PathBuf, String)> {
        if let Some(known) = lock(&self.admitted).get(tool.name()) {
            return Ok(known.clone());
        }
        let folder = self.folder.path();
        let (launcher, _) = tool.find(|line| line.run_tool(folder, None, cancelled))?;
        let file = self
            .admit(tool.family, &launcher, cancelled)
            .with_context(|| {
                format!("cannot find out where {} is installed", launcher.display())
            })?;
        for path in [&launcher, &file, &file.canonicalize()?] {
            self.admit_with_installation(path);
        }

        // A tool that does not work confined must not pass for a student's mistake.
        let probe = if tool.probe.is_empty() {
            &["-version"]
        } else {
            tool.probe
        };
        let line = CommandLine::new(&file).args(probe);
        let complaint = match line.run_tool(folder, Some(&self.confinement), cancelled) {
            Ok(run) if run.termination == Termination::Exit(0) => {
                let found = (file, decode(run.stdout));
                lock(&self.admitted).insert(tool.name(), found.clone());
                return Ok(found);
            }
            Ok(run) => run.stderr,
            Err(error) => format!("{error:#}"),
        };
        bail!(
            "{} does not work when it is confined\n{}\n\
             If it only starts the real `{}`, put that one's folder first in PATH. \
             If you trust every program, give --unconfined.",
            file.display(),
            complaint.trim_end(),
            tool.name()
        )
    }

    /// Admits what is special to a family of tools. Gives the file that `launcher` starts.
    fn admit(
        &self,
        family: Family,
        launcher: &Path,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<PathBuf> {
        let ask = |arguments: &[&str]| {
            let line = CommandLine::new(launcher).args(arguments);
            let run = line.run_tool(self.folder.path(), None, cancelled)?;
            if run.termination != Termination::Exit(0) {
                bail!("{}", run.stderr.trim_end());
            }
            Ok((decode(run.stdout).trim_end().to_owned(), run.stderr))
        };
        match family {
            Family::C => {
                // ccache would write in the user's home folder.
                self.confinement.set_variable("CCACHE_DISABLE", "1");
                let (library, _) = ask(&["-print-libgcc-file-name"])?;
                self.admit_installation_above(Path::new(&library));
                Ok(launcher.to_owned())
            }
            Family::Jdk => {
                let name = launcher.file_name().unwrap_or_default();
                let flag = if name == "javac" {
                    "-J-XshowSettings"
                } else {
                    "-XshowSettings"
                };
                let (_, settings) = ask(&[flag, "-version"])?;
                let home = java_home(&settings)?;
                self.confinement.set_variable("JAVA_HOME", &home);
                Ok(home.join("bin").join(name))
            }
            Family::Kotlin => {
                self.find(&tools::JAVA, cancelled)?;
                Ok(launcher.canonicalize()?)
            }
            Family::Python => self.admit_python(&ask(&["-c", LOCATE_PYTHON])?.0),
            Family::Node => Ok(ask(&["-p", "process.execPath"])?.0.into()),
            Family::Rust => {
                // It links with the C compiler.
                self.find(&tools::C, cancelled)?;
                let (root, _) = ask(&["--print", "sysroot"])?;
                Ok(Path::new(&root).join("bin/rustc"))
            }
            Family::Go => {
                let root = PathBuf::from(ask(&["env", "GOROOT"])?.0);
                for part in GO_PARTS {
                    self.confinement.admit(&root.join(part));
                }
                self.confinement.set_variable("GOROOT", &root);
                self.confinement.set_variable("GOTOOLCHAIN", "local");
                // This keeps Go from starting its telemetry, which would fail with a message.
                self.confinement.set_variable("GO_TELEMETRY_CHILD", "2");
                Ok(root.join("bin/go"))
            }
        }
    }

    /// `answer` is what [`LOCATE_PYTHON`] printed. Gives the interpreter.
    fn admit_python(&self, answer: &str) -> Result<PathBuf> {
        let paths: Vec<_> = answer.lines().map(Path::new).collect();
        let [interpreter, user_base, user_packages, prefix, base_prefix] = paths[..] else {
            bail!("it printed {answer:?}");
        };
        self.confinement.set_variable("PYTHONUSERBASE", user_base);
        self.confinement.admit(user_packages);
        self.confinement.admit_installation(prefix);
        self.confinement.admit_installation(base_prefix);
        Ok(interpreter.to_owned())
    }

    /// Admits a tool, and if it is in a folder named `bin`, what is installed with it.
    fn admit_with_installation(&self, tool: &Path) {
        if let Some(folder) = tool.parent()
            && folder.ends_with("bin")
            && let Some(prefix) = folder.parent()
        {
            self.confinement.admit_installation(prefix);
        }
        self.confinement.admit(tool);
    }

    /// Admits the installation whose `lib` folder holds `library`.
    fn admit_installation_above(&self, library: &Path) {
        let Ok(library) = fs::canonicalize(library) else {
            return;
        };
        let is_lib = |folder: &&Path| folder.ends_with("lib") || folder.ends_with("lib64");
        if let Some(prefix) = library.ancestors().find(is_lib).and_then(Path::parent) {
            self.confinement.admit_installation(prefix);
        }
    }
}

/// The folder of the JDK, from the settings that Java shows.
fn java_home(settings: &str) -> Result<PathBuf> {
    let home = settings
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "));
    let home = Path::new(home.context("it did not show `java.home`")?);
    // Java 8 names the runtime inside the JDK.
    match home.parent() {
        Some(jdk) if home.ends_with("jre") && jdk.join("bin/javac").exists() => Ok(jdk.to_owned()),
        _ => Ok(home.to_owned()),
    }
}
