//! The files and folders that every confined process may read: the system's and the toolchains'.
//!
//! This is an allow-list. A toolchain is an installed compiler or interpreter, with its libraries.
//! The folder in which it is installed is never allowed as a whole, since that folder may hold
//! other things too. Only the subfolders in which toolchains keep their files are allowed.

use std::env;
use std::path::{Path, PathBuf};

use crate::system::entries_in;

/// The folders in which operating systems install programs.
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];

/// The other system files that runtimes read. A `*` in the last component stands for any text.
const SYSTEM_PATHS: &[&str] = &[
    "/usr/share",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew/Cellar",
    "/home/linuxbrew/.linuxbrew/lib",
    "/etc/ld.so.*",
    "/etc/ld-musl-*",
    "/etc/localtime",
    "/etc/locale.alias",
    "/etc/*-release",
    "/etc/debian_version",
    "/etc/clang*",
    "/etc/java*",
    "/etc/python*",
    "/etc/pypy*",
    "/etc/ssl/openssl.*",
    "/etc/pki/tls/openssl.*",
    "/etc/crypto-policies",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm/transparent_hugepage",
];

/// The paths inside an installation that hold a toolchain. Everything else there stays unreadable,
/// such as the credentials in `~/.cargo`, or a teacher's files beside a virtual environment.
const TOOLCHAIN_PATHS: &[&str] = &[
    "bin",
    "sbin",
    "include",
    "lib",
    "lib32",
    "lib64",
    "libexec",
    "*-linux-*",
    "ssl/openssl.cnf",
    // Python and PyPy
    "pyvenv.cfg",
    "lib-python",
    "lib_pypy",
    // Java and Kotlin
    "conf",
    "jre",
    "release",
    "build.txt",
];

/// The paths that hold a toolchain that is installed directly in the home folder or in `~/.local`.
/// This list is narrower, because `bin` and `lib` there also hold the user's own work.
const TOOLCHAIN_PATHS_AT_HOME: &[&str] = &[
    "include/c++",
    "lib/clang",
    "lib/gcc",
    "lib/lib*",
    "lib/pypy*",
    "lib/python3*",
    "lib/rustlib",
    "lib64/lib*",
    "libexec/gcc",
];

/// The list of readable files and folders.
///
/// Every path in it is canonical. No readable folder contains a private path.
pub(super) struct ReadablePaths {
    paths: Vec<PathBuf>,
    /// The paths that must not become readable as a part of a folder that contains them.
    private: Vec<PathBuf>,
    /// The user's home folder.
    home: Option<PathBuf>,
}

impl ReadablePaths {
    /// Lists the system's programs and libraries.
    ///
    /// The home folder and the folder for temporary files are private in addition to `private`.
    pub(super) fn of_system(private: &[PathBuf]) -> Self {
        let home = env::home_dir().and_then(|home| home.canonicalize().ok());
        let mut private = private.to_vec();
        private.push(env::temp_dir());
        if let Some(home) = &home {
            private.push(home.clone());
        }
        let mut readable = Self {
            paths: Vec::new(),
            private: private
                .iter()
                .flat_map(|path| path.canonicalize())
                .collect(),
            home,
        };

        for prefix in SYSTEM_PREFIXES {
            readable.add_matching(Path::new(prefix), TOOLCHAIN_PATHS);
        }
        readable.add_matching(Path::new("/"), SYSTEM_PATHS);
        let library_path = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        for folder in env::split_paths(&library_path) {
            // A relative folder is skipped, because a program runs in another working folder.
            if folder.is_absolute() {
                readable.add_matching(&folder, &["lib*.so", "lib*.so.*"]);
            }
        }
        readable
    }

    pub(super) fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// Whether `path` exists and is readable, by itself or as a part of a readable folder.
    pub(super) fn contains(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        self.paths.iter().any(|readable| path.starts_with(readable))
    }

    /// Adds the files of the toolchain that is installed in `prefix`.
    pub(super) fn add_installation(&mut self, prefix: &Path) {
        let Ok(prefix) = prefix.canonicalize() else {
            return;
        };
        let patterns = match &self.home {
            Some(home) if prefix == *home || prefix == home.join(".local") => {
                TOOLCHAIN_PATHS_AT_HOME
            }
            _ => TOOLCHAIN_PATHS,
        };
        self.add_matching(&prefix, patterns);
    }

    /// Adds every path that matches one of the `patterns`, which are relative to `prefix`.
    fn add_matching(&mut self, prefix: &Path, patterns: &[&str]) {
        for pattern in patterns {
            let (folder, name) = pattern.rsplit_once('/').unwrap_or(("", pattern));
            let folder = prefix.join(folder);
            if !name.contains('*') {
                self.add(&folder.join(name));
                continue;
            }
            for entry in entries_in(&folder) {
                if matches_wildcard(name, &entry.file_name().to_string_lossy()) {
                    self.add(&entry.path());
                }
            }
        }
    }

    /// Adds a file or a folder, except for any private path inside it.
    pub(super) fn add(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else {
            return;
        };
        if self.private.contains(&path) || self.contains(&path) {
            return;
        }
        let holds_private = self
            .private
            .iter()
            .any(|private| private.starts_with(&path));
        if !holds_private {
            self.paths.push(path);
            return;
        }

        // Landlock cannot exclude a part of a folder, so the other entries are added one by one. A
        // symbolic link is skipped, because adding it would allow its target, which may be
        // anywhere.
        for entry in entries_in(&path) {
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                self.add(&entry.path());
            }
        }
    }
}

/// Whether `name` matches a pattern in which each `*` stands for any text.
fn matches_wildcard(pattern: &str, name: &str) -> bool {
    let Some((before_star, after_star)) = pattern.split_once('*') else {
        return pattern == name;
    };
    let Some(rest) = name.strip_prefix(before_star) else {
        return false;
    };
    // Try every length for the text that the star stands for.
    let mut suffixes = (0..=rest.len()).filter_map(|length| rest.get(length..));
    suffixes.any(|suffix| matches_wildcard(after_star, suffix))
}
