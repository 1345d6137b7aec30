//! The replacement for the `linux` module on systems where programs cannot be confined.
//!
//! [`check_support`] always fails here, so the other items are never reached.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

/// This type has no values, since no restriction can be made on this system.
pub(crate) enum Restriction {}

impl Restriction {
    pub(super) fn new(_readable: &[PathBuf], _writable: &Path) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(crate) fn impose_on(self, _command: &mut Command) {
        match self {}
    }
}

/// Fails with a message that says why programs cannot be confined, and what to do.
pub(super) fn check_support() -> Result<(), String> {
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
