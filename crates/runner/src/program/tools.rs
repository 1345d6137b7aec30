//! Finds compilers and interpreters: on the `PATH`, then where their installers put them.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, anyhow};

use super::command_line::CommandLine;
use crate::system::decode;
use talchul_judge::{Run, Termination};

/// Tools of one family are installed in the same way.
#[derive(Clone, Copy, Debug)]
pub(super) enum Family {
    C,
    Jdk,
    Kotlin,
    Python,
    Node,
    Rust,
    Go,
}

/// A compiler or an interpreter.
pub(crate) struct Tool {
    /// The names that it goes by, the best first.
    names: &'static [&'static str],
    pub(super) family: Family,
    /// Arguments with which it does next to nothing. Without any, it is taken to work.
    pub(super) probe: &'static [&'static str],
    /// The variable that names its home folder, if it has one.
    home: Option<&'static str>,
    /// Folders that hold it in `bin`. `~` is the user's home, and a last `*` is any name.
    homes: &'static [&'static str],
    /// How to get it on Debian or Ubuntu, on macOS and on Windows.
    install: [&'static str; 3],
}

const MINGW_HOMES: &[&str] = &[
    "C:/msys64/ucrt64",
    "C:/msys64/mingw64",
    "C:/mingw64",
    "C:/MinGW",
    "C:/Program Files/CodeBlocks/MinGW",
    "C:/Program Files (x86)/Dev-Cpp/MinGW64",
];
const INSTALL_MINGW: &str = "winget install BrechtSanders.WinLibs.POSIX.UCRT";

pub(crate) const C: Tool = Tool {
    names: &["gcc", "clang", "cc"],
    family: Family::C,
    probe: &["-dumpmachine"],
    home: None,
    homes: MINGW_HOMES,
    install: [
        "sudo apt install gcc",
        "xcode-select --install",
        INSTALL_MINGW,
    ],
};
pub(crate) const CPP: Tool = Tool {
    names: &["g++", "clang++", "c++"],
    family: Family::C,
    probe: &["-dumpmachine"],
    home: None,
    homes: MINGW_HOMES,
    install: [
        "sudo apt install g++",
        "xcode-select --install",
        INSTALL_MINGW,
    ],
};
pub(crate) const JAVAC: Tool = Tool {
    names: &["javac"],
    family: Family::Jdk,
    probe: &["-J-XX:TieredStopAtLevel=1", "-version"],
    home: Some("JAVA_HOME"),
    homes: &[
        "~/.jdks/*",
        "~/.sdkman/candidates/java/current",
        "C:/Program Files/Java/*",
        "C:/Program Files/Eclipse Adoptium/*",
        "C:/Program Files/Zulu/*",
        "C:/Program Files/Microsoft/*",
    ],
    install: [
        "sudo apt install default-jdk",
        "brew install --cask temurin",
        "winget install EclipseAdoptium.Temurin.21.JDK",
    ],
};
pub(crate) const JAVA: Tool = Tool {
    names: &["java"],
    probe: &["-version"],
    ..JAVAC
};
pub(crate) const KOTLIN: Tool = Tool {
    names: &["kotlinc"],
    family: Family::Kotlin,
    probe: &[],
    home: Some("KOTLIN_HOME"),
    homes: &["~/.sdkman/candidates/kotlin/current"],
    install: [
        "sudo apt install kotlin",
        "brew install kotlin",
        "scoop install kotlin",
    ],
};
pub(crate) const PYTHON: Tool = Tool {
    names: if cfg!(windows) {
        &["py", "python", "python3", "pypy3", "pypy"]
    } else {
        &["python3", "python", "pypy3", "pypy"]
    },
    family: Family::Python,
    // It prints where the interpreter itself is. That gets past launchers, which would slow every
    // run, and fails on Python 2.
    probe: &[
        "-c",
        "import sys; sys.stdout.buffer.write(sys.executable.encode())",
    ],
    home: None,
    homes: &[],
    install: [
        "sudo apt install python3",
        "brew install python",
        "winget install Python.Python.3.13",
    ],
};
pub(crate) const PYPY: Tool = Tool {
    names: &["pypy3", "pypy"],
    ..PYTHON
};
pub(crate) const NODE: Tool = Tool {
    names: &["node", "nodejs"],
    family: Family::Node,
    probe: &["--version"],
    home: None,
    homes: &["~/.nvm/versions/node/*"],
    install: [
        "sudo apt install nodejs",
        "brew install node",
        "winget install OpenJS.NodeJS.LTS",
    ],
};
pub(crate) const RUST: Tool = Tool {
    names: &["rustc"],
    family: Family::Rust,
    probe: &["--version"],
    home: Some("CARGO_HOME"),
    homes: &["~/.cargo"],
    install: [
        "sudo apt install rustc",
        "brew install rust",
        "winget install Rustlang.Rustup",
    ],
};
pub(crate) const GO: Tool = Tool {
    names: &["go"],
    family: Family::Go,
    probe: &["version"],
    home: Some("GOROOT"),
    homes: &["/usr/local/go", "C:/Program Files/Go"],
    install: [
        "sudo apt install golang-go",
        "brew install go",
        "winget install GoLang.Go",
    ],
};

impl Tool {
    pub(super) fn name(&self) -> &'static str {
        self.names[0]
    }

    /// The first that works when `run` runs its probe, with what it printed.
    pub(super) fn find(
        &self,
        run: impl Fn(&CommandLine) -> Result<Run>,
    ) -> Result<(PathBuf, String)> {
        for path in self.candidates() {
            if self.probe.is_empty() {
                return Ok((path, String::new()));
            }
            if let Ok(probed) = run(&CommandLine::new(&path).args(self.probe))
                && probed.termination == Termination::Exit(0)
            {
                return Ok((path, decode(probed.stdout)));
            }
        }
        Err(self.missing())
    }

    /// Every file that may be this tool, the best first.
    pub(crate) fn candidates(&self) -> impl Iterator<Item = PathBuf> {
        let on_path = self
            .names
            .iter()
            .filter_map(|name| which::which_all_global(name).ok());
        let named_home = self.home.and_then(env::var_os).map(PathBuf::from);
        let homes = named_home
            .into_iter()
            .chain(self.homes.iter().flat_map(|home| expand(home)));
        let at_home =
            homes.filter_map(|home| which::which(home.join("bin").join(self.names[0])).ok());
        on_path
            .flatten()
            .chain(at_home)
            .filter_map(|path| std::path::absolute(path).ok())
    }

    /// The error that names this tool and says how to get it.
    pub(crate) fn missing(&self) -> Error {
        let [debian, mac, windows] = self.install;
        let install = match env::consts::OS {
            "windows" => format!("`{windows}`"),
            "macos" => format!("`{mac}`"),
            _ => format!("`{debian}` (on Debian or Ubuntu)"),
        };
        let or_home = self
            .home
            .map(|name| format!(", or set {name}"))
            .unwrap_or_default();
        anyhow!(
            "this program needs `{}`, which was not found\n\
             Install it with {install}. If you have it, add its folder to PATH{or_home}.\n\
             A program that you built yourself can be judged too: talchul judge PROBLEM -- COMMAND",
            self.names[0]
        )
    }
}

/// The folders that a pattern in [`Tool::homes`] stands for, the last by name first.
fn expand(pattern: &str) -> Vec<PathBuf> {
    let path = match pattern.strip_prefix("~/") {
        Some(rest) => env::home_dir().unwrap_or_default().join(rest),
        None => PathBuf::from(pattern),
    };
    if !path.is_absolute() {
        return Vec::new();
    }
    if !path.ends_with("*") {
        return vec![path];
    }
    let entries = fs::read_dir(path.parent().unwrap_or(Path::new("")))
        .into_iter()
        .flatten();
    let mut homes: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    homes.sort_by(|a, b| b.cmp(a));
    homes
}
