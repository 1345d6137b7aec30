//! A command that is about to start.

use std::io;
use std::process::{Child, Command};

use crate::confine::Restriction;

pub(crate) struct Launch {
    pub(crate) command: Command,
    /// None if it runs with the user's rights.
    pub(crate) restriction: Option<Restriction>,
}

impl Launch {
    /// The restriction comes last, since it forbids the other steps that prepare a process.
    pub(super) fn spawn(mut self) -> io::Result<Child> {
        if let Some(restriction) = self.restriction {
            restriction.impose_on(&mut self.command);
        }
        self.command.spawn()
    }
}
