//! The list of compilers and interpreters: their names, where they may be, and how to install them.

/// A group of tools that are laid out on disk in the same way.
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

/// A description of a compiler or an interpreter.
pub(crate) struct Tool {
    /// The names of the commands that can be used as this tool, in order of preference.
    pub(super) names: &'static [&'static str],
    pub(super) family: Family,
    /// The arguments of a quick command that shows whether the tool works. If there are none, the
    /// tool is assumed to work.
    pub(super) probe: &'static [&'static str],
    /// The environment variable that names the folder in which the tool is installed.
    pub(super) home_variable: Option<&'static str>,
    /// The folders in which installers put the tool. The command itself is in their subfolder
    /// `bin`.
    ///
    /// A leading `~` is the user's home folder, and a final `*` stands for any name.
    pub(super) usual_homes: &'static [&'static str],
    pub(super) install: InstallCommands,
}

/// The command that installs a tool on each system.
pub(super) struct InstallCommands {
    pub(super) debian: &'static str,
    pub(super) macos: &'static str,
    pub(super) windows: &'static str,
}

impl Tool {
    /// The name that identifies the tool, for example in messages.
    pub(super) fn name(&self) -> &'static str {
        self.names[0]
    }
}

/// The folders in which GCC is usually installed on Windows.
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
    home_variable: None,
    usual_homes: MINGW_HOMES,
    install: InstallCommands {
        debian: "sudo apt install gcc",
        macos: "xcode-select --install",
        windows: INSTALL_MINGW,
    },
};

pub(crate) const CPP: Tool = Tool {
    names: &["g++", "clang++", "c++"],
    family: Family::C,
    probe: &["-dumpmachine"],
    home_variable: None,
    usual_homes: MINGW_HOMES,
    install: InstallCommands {
        debian: "sudo apt install g++",
        macos: "xcode-select --install",
        windows: INSTALL_MINGW,
    },
};

pub(crate) const JAVAC: Tool = Tool {
    names: &["javac"],
    family: Family::Jdk,
    probe: &["-J-XX:TieredStopAtLevel=1", "-version"],
    home_variable: Some("JAVA_HOME"),
    usual_homes: &[
        "~/.jdks/*",
        "~/.sdkman/candidates/java/current",
        "C:/Program Files/Java/*",
        "C:/Program Files/Eclipse Adoptium/*",
        "C:/Program Files/Zulu/*",
        "C:/Program Files/Microsoft/*",
    ],
    install: InstallCommands {
        debian: "sudo apt install default-jdk",
        macos: "brew install --cask temurin",
        windows: "winget install EclipseAdoptium.Temurin.21.JDK",
    },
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
    home_variable: Some("KOTLIN_HOME"),
    usual_homes: &["~/.sdkman/candidates/kotlin/current"],
    install: InstallCommands {
        debian: "sudo apt install kotlin",
        macos: "brew install kotlin",
        windows: "scoop install kotlin",
    },
};

pub(crate) const PYTHON: Tool = Tool {
    names: if cfg!(windows) {
        &["py", "python", "python3", "pypy3", "pypy"]
    } else {
        &["python3", "python", "pypy3", "pypy"]
    },
    family: Family::Python,
    // The probe prints the path of the real interpreter. Using that path avoids launchers, which
    // would slow down every run. The probe also fails on Python 2.
    probe: &[
        "-c",
        "import sys; sys.stdout.buffer.write(sys.executable.encode())",
    ],
    home_variable: None,
    usual_homes: &[],
    install: InstallCommands {
        debian: "sudo apt install python3",
        macos: "brew install python",
        windows: "winget install Python.Python.3.13",
    },
};

pub(crate) const PYPY: Tool = Tool {
    names: &["pypy3", "pypy"],
    ..PYTHON
};

pub(crate) const NODE: Tool = Tool {
    names: &["node", "nodejs"],
    family: Family::Node,
    probe: &["--version"],
    home_variable: None,
    usual_homes: &["~/.nvm/versions/node/*"],
    install: InstallCommands {
        debian: "sudo apt install nodejs",
        macos: "brew install node",
        windows: "winget install OpenJS.NodeJS.LTS",
    },
};

pub(crate) const RUST: Tool = Tool {
    names: &["rustc"],
    family: Family::Rust,
    probe: &["--version"],
    home_variable: Some("CARGO_HOME"),
    usual_homes: &["~/.cargo"],
    install: InstallCommands {
        debian: "sudo apt install rustc",
        macos: "brew install rust",
        windows: "winget install Rustlang.Rustup",
    },
};

pub(crate) const GO: Tool = Tool {
    names: &["go"],
    family: Family::Go,
    probe: &["version"],
    home_variable: Some("GOROOT"),
    usual_homes: &["/usr/local/go", "C:/Program Files/Go"],
    install: InstallCommands {
        debian: "sudo apt install golang-go",
        macos: "brew install go",
        windows: "winget install GoLang.Go",
    },
};
