//! The systems on which programs cannot be confined. The others are in `linux`.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

/// There is no such value on this system.
pub(crate) enum Restriction {}

impl Restriction {
    pub(super) fn new(_readable: &[PathBuf], _writable: &Path) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn impose_on(self, _command: &mut Command) {
        match self {}
    }
}

/// Says why programs cannot be confined, and what to do.
pub(super) fn check() -> Result<(), String> {
    let advice = if cfg!(windows) {
        "Install WSL with `wsl --install`, and run talchul there."
    } else {
        "Run talchul on such a system, for example in a virtual machine."
    };
    Err(format!("that needs Linux on x86-64 or ARM64\n{advice}"))
}

pub(crate) fn mark_executables(_folder: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
