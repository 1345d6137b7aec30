//! Makes toolchains (installed compilers and interpreters) usable under confinement.
//!
//! A confined process can read only the files that have been allowed, so we must know where each
//! toolchain is installed. The command on the `PATH` is often only a launcher, such as rustup's or
//! pyenv's, which reads the user's settings to choose a toolchain. So each tool is asked once where
//! it really is. The command that asks this runs unconfined, in a folder that holds no submission.
//! From then on the real file is run directly.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail};
use talchul_judge::{Run, Termination};
use tempfile::TempDir;

use super::tools::{self, Family, Tool};
use super::{CommandLine, FoundTool, create_scratch_folder};
use crate::confine::Confinement;
use crate::system::{decode, lock};

/// A script that prints five lines: the interpreter, the user's base folder, the user's packages,
/// the installation in use, and the installation that it is based on. The last two differ only in a
/// virtual environment.
const LOCATE_PYTHON: &str = "import os, site, sys; \
     paths = sys.executable, site.getuserbase(), site.getusersitepackages(), sys.prefix, sys.base_prefix; \
     sys.stdout.buffer.write(b'\\n'.join(map(os.fsencode, paths)))";

/// The entries that Go needs in its root folder, besides `bin` and `lib`.
const GO_ROOT_ENTRIES: [&str; 4] = ["src", "pkg", "VERSION", "go.env"];

/// The confinement that the programs of all the students are built and run under.
///
/// A toolchain becomes readable when a program first needs it.
pub struct Sandbox {
    pub(crate) confinement: Confinement,
    /// The tools that have been found and allowed, by name.
    allowed_tools: Mutex<HashMap<&'static str, FoundTool>>,
    /// The folder in which the judge's own commands run. No submitted program can write there.
    folder: TempDir,
}

impl Sandbox {
    /// Makes a sandbox in which the `private` paths cannot be read, even inside a toolchain.
    ///
    /// # Errors
    ///
    /// Fails if this system cannot confine a program. The message says what to do.
    pub fn new(private: &[PathBuf]) -> Result<Self> {
        Ok(Self {
            confinement: Confinement::new(private)?,
            allowed_tools: Mutex::default(),
            folder: create_scratch_folder()?,
        })
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Finds a tool, and lets confined processes use it.
    pub(crate) fn find(&self, tool: &Tool, is_cancelled: &dyn Fn() -> bool) -> Result<FoundTool> {
        if let Some(known) = lock(&self.allowed_tools).get(tool.name()) {
            return Ok(known.clone());
        }

        let on_path = tool.find(|probe| probe.run_tool(self.folder(), None, is_cancelled))?;
        let launcher = Launcher {
            path: &on_path.path,
            folder: self.folder(),
            is_cancelled,
        };
        let real_file = self.allow_family(tool.family, &launcher).with_context(|| {
            format!(
                "cannot find out where {} is installed",
                launcher.path.display()
            )
        })?;
        for command in [launcher.path, &real_file, &real_file.canonicalize()?] {
            self.allow_command(command);
        }

        let found = self.probe_confined(tool, real_file, is_cancelled)?;
        lock(&self.allowed_tools).insert(tool.name(), found.clone());
        Ok(found)
    }

    /// Checks that a tool works when confined. Without this check, a failure of the tool would look
    /// like an error in a student's program.
    fn probe_confined(
        &self,
        tool: &Tool,
        path: PathBuf,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<FoundTool> {
        // The search does not test Kotlin, which has no `probe` arguments. Here every tool is
        // tested.
        let arguments = if tool.probe.is_empty() {
            &["-version"]
        } else {
            tool.probe
        };
        let probe = CommandLine::new(&path).args(arguments);
        let message = match probe.run_tool(self.folder(), Some(&self.confinement), is_cancelled) {
            Ok(run) if run.termination == Termination::Exit(0) => {
                let probe_output = decode(run.stdout);
                return Ok(FoundTool { path, probe_output });
            }
            Ok(run) => run.stderr,
            Err(error) => format!("{error:#}"),
        };
        bail!(
            "{} does not work when it is confined\n{}\n\
             If it only starts the real `{}`, put that one's folder first in PATH. \
             If you trust every program, give --unconfined.",
            path.display(),
            message.trim_end(),
            tool.name()
        )
    }

    /// Allows the files and sets the variables that a family of tools needs. Returns the real file
    /// that `launcher` starts.
    fn allow_family(&self, family: Family, launcher: &Launcher<'_>) -> Result<PathBuf> {
        match family {
            Family::C => {
                // ccache would try to write in the user's home folder.
                self.confinement.set_variable("CCACHE_DISABLE", "1");
                let library = launcher.output_of(&["-print-libgcc-file-name"])?;
                self.allow_installation_of_library(Path::new(&library));
                Ok(launcher.path.to_owned())
            }
            Family::Jdk => self.allow_jdk(launcher),
            Family::Kotlin => {
                self.find(&tools::JAVA, launcher.is_cancelled)?;
                Ok(launcher.path.canonicalize()?)
            }
            Family::Python => self.allow_python(launcher),
            Family::Node => Ok(launcher.output_of(&["-p", "process.execPath"])?.into()),
            Family::Rust => {
                // rustc uses the C compiler as its linker.
                self.find(&tools::C, launcher.is_cancelled)?;
                let root = launcher.output_of(&["--print", "sysroot"])?;
                Ok(Path::new(&root).join("bin/rustc"))
            }
            Family::Go => self.allow_go(launcher),
        }
    }

    /// Sets `JAVA_HOME`, and returns the real `java` or `javac` that `launcher` starts.
    fn allow_jdk(&self, launcher: &Launcher<'_>) -> Result<PathBuf> {
        let name = launcher.path.file_name().unwrap_or_default();
        // `javac` passes on to the virtual machine only the flags that begin with `-J`.
        let show_settings = if name == "javac" {
            "-J-XshowSettings"
        } else {
            "-XshowSettings"
        };
        let settings = launcher.run(&[show_settings, "-version"])?.stderr;
        let home = java_home(&settings)?;
        self.confinement.set_variable("JAVA_HOME", &home);
        Ok(home.join("bin").join(name))
    }

    /// Allows Python's installation and the user's packages, and returns the real interpreter.
    fn allow_python(&self, launcher: &Launcher<'_>) -> Result<PathBuf> {
        let output = launcher.output_of(&["-c", LOCATE_PYTHON])?;
        let paths: Vec<_> = output.lines().map(Path::new).collect();
        let [interpreter, user_base, user_packages, prefix, base_prefix] = paths[..] else {
            bail!("it printed {output:?}");
        };

        self.confinement.set_variable("PYTHONUSERBASE", user_base);
        self.confinement.allow(user_packages);
        self.confinement.allow_installation(prefix);
        self.confinement.allow_installation(base_prefix);
        Ok(interpreter.to_owned())
    }

    /// Allows Go's standard library and tools, and returns the real `go` command.
    fn allow_go(&self, launcher: &Launcher<'_>) -> Result<PathBuf> {
        let root = PathBuf::from(launcher.output_of(&["env", "GOROOT"])?);
        for entry in GO_ROOT_ENTRIES {
            self.confinement.allow(&root.join(entry));
        }

        self.confinement.set_variable("GOROOT", &root);
        // This stops Go from downloading another version of itself.
        self.confinement.set_variable("GOTOOLCHAIN", "local");
        // This keeps Go from starting its telemetry, which would fail and print a message.
        self.confinement.set_variable("GO_TELEMETRY_CHILD", "2");
        Ok(root.join("bin/go"))
    }

    /// Allows a command. If it is in a folder named `bin`, the installation around it is allowed
    /// too.
    fn allow_command(&self, command: &Path) {
        if let Some(folder) = command.parent()
            && folder.ends_with("bin")
            && let Some(prefix) = folder.parent()
        {
            self.confinement.allow_installation(prefix);
        }
        self.confinement.allow(command);
    }

    /// Allows the installation that has `library` somewhere in its folder `lib` or `lib64`.
    fn allow_installation_of_library(&self, library: &Path) {
        let Ok(library) = library.canonicalize() else {
            return;
        };
        let lib_folder = library
            .ancestors()
            .find(|folder| folder.ends_with("lib") || folder.ends_with("lib64"));
        if let Some(prefix) = lib_folder.and_then(Path::parent) {
            self.confinement.allow_installation(prefix);
        }
    }
}

/// A tool's command as the search found it. It is run unconfined, to ask where the tool really is.
struct Launcher<'a> {
    path: &'a Path,
    /// The folder to run it in.
    folder: &'a Path,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Launcher<'_> {
    /// Runs the command with these arguments, and fails unless it succeeds.
    fn run(&self, arguments: &[&str]) -> Result<Run> {
        let command = CommandLine::new(self.path).args(arguments);
        let run = command.run_tool(self.folder, None, self.is_cancelled)?;
        if run.termination != Termination::Exit(0) {
            bail!("{}", run.stderr.trim_end());
        }
        Ok(run)
    }

    /// Returns what the command prints on standard output, without the final line break.
    fn output_of(&self, arguments: &[&str]) -> Result<String> {
        let run = self.run(arguments)?;
        Ok(decode(run.stdout).trim_end().to_owned())
    }
}

/// Finds the folder of the JDK in the settings that Java has printed.
fn java_home(settings: &str) -> Result<PathBuf> {
    let home = settings
        .lines()
        .find_map(|line| line.trim().strip_prefix("java.home = "))
        .context("it did not show `java.home`")?;
    let home = Path::new(home);

    // Java 8 names the folder `jre` inside the JDK instead.
    match home.parent() {
        Some(jdk) if home.ends_with("jre") && jdk.join("bin/javac").exists() => Ok(jdk.to_owned()),
        _ => Ok(home.to_owned()),
    }
}
