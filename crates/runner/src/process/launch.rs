//! A command that is about to start, together with the confinement that it will run under.

use std::io;
use std::process::{Child, Command};

use crate::confine::Restriction;

/// Everything that is needed to start one process.
pub(crate) struct Launch {
    pub(crate) command: Command,
    /// The confinement of the process, or `None` if it runs with the user's own rights.
    pub(crate) restriction: Option<Restriction>,
}

impl Launch {
    /// Starts the process.
    ///
    /// The restriction is added to the command only here, so that it takes effect last. Otherwise
    /// it would block the other steps that prepare a process, such as `setsid`.
    pub(super) fn spawn(mut self) -> io::Result<Child> {
        if let Some(restriction) = self.restriction {
            restriction.impose_on(&mut self.command);
        }
        self.command.spawn()
    }
}
