//! The files and folders that every confined process may read: the system's, and the toolchains'.

use std::path::{Path, PathBuf};
use std::{env, fs};

/// Where systems install programs.
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];

/// What else of the system the runtimes read. A `*` in the last name stands for any text.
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

/// The parts of an installation that hold a toolchain. The rest, such as the credentials in
/// `~/.cargo` or a teacher's files beside a virtual environment, stays closed.
const INSTALLED_PARTS: &[&str] = &[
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

/// The parts that hold a toolchain in the home folder itself or in `~/.local`, where `bin` and
/// `lib` hold the user's own work too.
const PARTS_AT_HOME: &[&str] = &[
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

/// Every path in it is canonical.
pub(super) struct Readable {
    paths: Vec<PathBuf>,
    private: Vec<PathBuf>,
    home: Option<PathBuf>,
}

impl Readable {
    pub(super) fn of_system(private: &[PathBuf]) -> Self {
        let home = env::home_dir().and_then(|home| home.canonicalize().ok());
        let mut private: Vec<_> = private
            .iter()
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        private.extend(home.clone());
        private.extend(env::temp_dir().canonicalize());

        let mut readable = Self {
            paths: Vec::new(),
            private,
            home,
        };
        for prefix in SYSTEM_PREFIXES {
            readable.add_parts(Path::new(prefix), INSTALLED_PARTS);
        }
        readable.add_parts(Path::new("/"), SYSTEM_PATHS);
        for folder in env::split_paths(&env::var_os("LD_LIBRARY_PATH").unwrap_or_default()) {
            if folder.is_absolute() {
                readable.add_parts(&folder, &["lib*.so", "lib*.so.*"]);
            }
        }
        readable
    }

    pub(super) fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub(super) fn contains(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        self.paths.iter().any(|readable| path.starts_with(readable))
    }

    pub(super) fn add_installation(&mut self, prefix: &Path) {
        let Ok(prefix) = prefix.canonicalize() else {
            return;
        };
        let is_at_home = self
            .home
            .as_ref()
            .is_some_and(|home| prefix == *home || prefix == home.join(".local"));
        self.add_parts(
            &prefix,
            if is_at_home {
                PARTS_AT_HOME
            } else {
                INSTALLED_PARTS
            },
        );
    }

    fn add_parts(&mut self, prefix: &Path, patterns: &[&str]) {
        for pattern in patterns {
            let (folder, name) = pattern.rsplit_once('/').unwrap_or(("", pattern));
            let folder = prefix.join(folder);
            if !name.contains('*') {
                self.add(&folder.join(name));
                continue;
            }
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                if matches(name, &entry.file_name().to_string_lossy()) {
                    self.add(&entry.path());
                }
            }
        }
    }

    /// Adds `path`, less anything private in it.
    pub(super) fn add(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else {
            return;
        };
        if self.private.contains(&path) || self.contains(&path) {
            return;
        }
        if !self
            .private
            .iter()
            .any(|private| private.starts_with(&path))
        {
            self.paths.push(path);
            return;
        }
        // Landlock cannot take a part out of a folder, so the other parts are added one by one.
        // A link is left out, since what it leads to is readable or not on its own account.
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                self.add(&entry.path());
            }
        }
    }
}

/// Whether `name` fits a pattern in which `*` stands for any text.
fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest_of_pattern)) = pattern.split_once('*') else {
        return pattern == name;
    };
    let Some(rest) = name.strip_prefix(start) else {
        return false;
    };
    let mut endings = (0..=rest.len()).filter_map(|skipped| rest.get(skipped..));
    endings.any(|ending| matches(rest_of_pattern, ending))
}
