//! Recognises a failure that is caused by something this computer, or talchul, does not have.
//!
//! A solution may be right on its online judge and still fail here, because it needs a library that
//! is not installed, Python 2, or a newer compiler. That is a *lack*, and the program then gets no
//! verdict.
//!
//! Each language has a file of rules, which match the error messages of its compiler or runtime.
//! The rules list the missing names one by one, so a misspelled name is still the program's fault.

mod cpp;
mod java;
mod javascript;
mod message;
mod python;
#[cfg(test)]
mod tests;

use talchul_core::problem::{self, Function};
use talchul_report::Lang;

use super::{Language, Site};

/// The reason why a program cannot be judged here. It displays as a whole message, with advice.
#[derive(Debug)]
pub struct Lack {
    /// The name of what is missing, such as `numpy` or `Java 21`.
    pub what: String,
    kind: LackKind,
    /// The line of the output or of the source that shows the lack. It may be empty.
    evidence: String,
    lang: Lang,
}

impl Lack {
    /// Whether installing a package would solve the problem.
    #[must_use]
    pub fn is_library(&self) -> bool {
        matches!(self.kind, LackKind::PythonPackage | LackKind::NodePackage)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LackKind {
    PythonPackage,
    NodePackage,
    /// A module that Python has on Linux and not on Windows.
    LinuxModule,
    /// Shared memory, which `multiprocessing` needs for its locks, and which the sandbox of `grade`
    /// forbids.
    SharedMemory,
    Python2,
    /// A later version of the language or of its compiler.
    NewerVersion,
    /// A feature of a site that talchul does not imitate.
    Unsupported,
}

/// What a rule has found to be missing. It becomes a [`Lack`] once the human language of the
/// message is added.
struct Missing {
    kind: LackKind,
    what: String,
    evidence: String,
}

impl Missing {
    fn new(kind: LackKind, what: &str, evidence: &str) -> Self {
        Self {
            kind,
            what: what.to_owned(),
            evidence: evidence.trim().to_owned(),
        }
    }
}

/// A program that has failed to compile or to run, and the site that it is meant for.
pub(crate) struct FailedProgram<'a> {
    /// The function that the problem asks for, if it does not ask for a whole program.
    pub(crate) function: Option<&'a Function>,
    pub(crate) site: Option<Site>,
    pub(crate) language: Option<Language>,
    pub(crate) source: &'a str,
}

impl FailedProgram<'_> {
    /// Returns an error if `output`, which a compiler or a failing run has printed, shows a lack.
    pub(crate) fn check_for_lack(&self, output: &str, lang: Lang) -> Result<(), Lack> {
        let missing = match self.language {
            Some(Language::Python | Language::PyPy) => python::find(self, output),
            Some(Language::JavaScript) => javascript::find(self, output),
            Some(Language::Java) => java::find(self, output),
            Some(Language::Cpp) => cpp::find(self, output),
            _ => None,
        };
        let Some(missing) = missing else {
            return Ok(());
        };
        Err(Lack {
            what: missing.what,
            kind: missing.kind,
            evidence: missing.evidence,
            lang,
        })
    }

    fn is_for_leetcode(&self) -> bool {
        self.function
            .is_some_and(|function| function.site == problem::FunctionSite::Leetcode)
    }
}
