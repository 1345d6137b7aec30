//! Tells a program's own fault from something that this computer, or talchul, does not have.
//!
//! A solution may be right on its site and still fail here, because it uses a library that is not
//! installed, an old Python or a new compiler. It then gets no verdict. Each rule rests on the
//! words of a compiler or a runtime, and knows its names one by one, so that a misspelled name is
//! still the program's fault.

mod compiled;
mod python;
#[cfg(test)]
mod tests;

use std::fmt;

use crate::program::language::Language;
use crate::program::site::Site;
use talchul_core::problem::{self, Problem};
use talchul_report::text::{clipped, safe};
use talchul_report::{Lang, say};

/// Why a program cannot be judged here. It is displayed as a whole message, with what to do.
#[derive(Debug)]
pub struct Lack {
    /// The name of what is missing, such as `numpy` or `Java 21`.
    pub what: String,
    kind: Kind,
    /// The line of the compiler's or the runtime's output that shows it.
    evidence: String,
    lang: Lang,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    PythonPackage,
    NodePackage,
    /// A module that Python has on Linux and not on Windows.
    LinuxModule,
    /// What confinement forbids, and `multiprocessing` needs for its locks.
    SharedMemory,
    Python2,
    /// A later version of the language.
    Newer,
    /// A part of a site that talchul does not imitate.
    Unsupported,
}

/// What one of the rules has found.
struct Found {
    kind: Kind,
    what: String,
    evidence: String,
}

impl Found {
    fn new(kind: Kind, what: &str, evidence: &str) -> Self {
        Self {
            kind,
            what: what.to_owned(),
            evidence: evidence.trim().to_owned(),
        }
    }
}

/// The program that has failed, and where it is meant for.
pub(crate) struct Subject<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) site: Option<Site>,
    pub(crate) language: Option<Language>,
    pub(crate) source: &'a str,
    pub(crate) lang: Lang,
}

impl Subject<'_> {
    /// Fails if `output` shows a lack. That is what a compiler or a failing run has printed.
    pub(crate) fn check(&self, output: &str) -> Result<(), Lack> {
        let found = match self.language {
            Some(Language::Python | Language::PyPy) => python::find(self, output),
            Some(Language::JavaScript) => output.lines().find_map(|line| self.in_node(line)),
            Some(Language::Java) => compiled::in_java(self, output),
            Some(Language::Cpp) => compiled::in_cpp(self, output),
            _ => None,
        };
        match found {
            Some(Found {
                kind,
                what,
                evidence,
            }) => Err(Lack {
                what,
                kind,
                evidence,
                lang: self.lang,
            }),
            None => Ok(()),
        }
    }

    fn is_for_leetcode(&self) -> bool {
        let function = self.problem.function.as_ref();
        function.is_some_and(|function| function.site == problem::Site::Leetcode)
    }

    fn in_node(&self, line: &str) -> Option<Found> {
        // The harness for functions says this itself.
        if let Some(what) = line.strip_prefix("Error: talchul lacks ") {
            let kind = if what.starts_with("Node") {
                Kind::Newer
            } else {
                Kind::Unsupported
            };
            return Some(Found::new(kind, what, ""));
        }
        if line == "ReferenceError: structuredClone is not defined" {
            return Some(Found::new(Kind::Newer, "Node 17", line));
        }
        let (_, rest) = line.split_once("Error: Cannot find module '")?;
        let (path, _) = rest.split_once('\'')?;
        let package = if path.starts_with("lodash/") {
            "lodash"
        } else {
            path
        };
        let is_known = package == "lodash" || package.starts_with("@datastructures-js/");
        if is_known && self.is_for_leetcode() {
            return Some(Found::new(Kind::NodePackage, package, line));
        }
        None
    }
}

impl Lack {
    /// Whether installing a package would mend it.
    #[must_use]
    pub fn is_library(&self) -> bool {
        matches!(self.kind, Kind::PythonPackage | Kind::NodePackage)
    }
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lang = self.lang;
        let what = safe(&self.what);
        let message = match self.kind {
            Kind::PythonPackage => say!(
                lang,
                "this program cannot be judged: it needs {what}, which this Python lacks\nIf your site has it, install it with `python -m pip install {what}`. Baekjoon has only the standard library.",
                "채점할 수 없습니다: 이 프로그램에 필요한 패키지({what})가 이 컴퓨터의 Python에 없습니다\n제출할 사이트에 있는 패키지라면 `python -m pip install {what}` 명령으로 설치하세요. 백준에는 표준 라이브러리만 있습니다."
            ),
            Kind::NodePackage => say!(
                lang,
                "this program cannot be judged: it needs {what}, which LeetCode has and talchul lacks\nInstall it with `npm install {what}`, in the folder where you run talchul.",
                "채점할 수 없습니다: 이 프로그램에 필요한 패키지({what})가 LeetCode에는 있지만 talchul에는 없습니다\ntalchul을 실행하는 폴더에서 `npm install {what}` 명령으로 설치하세요."
            ),
            Kind::LinuxModule => say!(
                lang,
                "this program cannot be judged: it needs the module {what}, which Python has on Linux but lacks here\nTake that part out, or judge it on Linux or under WSL.",
                "채점할 수 없습니다: 이 프로그램에 필요한 모듈({what})은 Linux의 Python에는 있지만 여기에는 없습니다\n그 부분을 지우거나, Linux 또는 WSL에서 채점하세요."
            ),
            Kind::SharedMemory => say!(
                lang,
                "this program cannot be judged: {what} needs shared memory, which a confined program lacks\nRead the program, and if you trust it, grade it alone with --unconfined.",
                "채점할 수 없습니다: {what}에 필요한 공유 메모리를 격리된 프로그램은 쓸 수 없습니다\n코드를 읽어 보고 믿을 수 있다면 이 프로그램만 --unconfined로 채점하세요."
            ),
            Kind::Python2 => say!(
                lang,
                "this program cannot be judged: it seems to be written in Python 2, which talchul lacks\nChange it to Python 3: range for xrange, // to divide whole numbers, print(...), and list(...) around map and zip.",
                "채점할 수 없습니다: Python 2로 작성한 프로그램으로 보이지만 talchul은 Python 2를 지원하지 않습니다\nPython 3에 맞게 고치세요. xrange는 range로, 정수 나눗셈은 //로, print는 print(...)로 바꾸고, map과 zip은 list(...)로 감싸세요."
            ),
            Kind::Newer => say!(
                lang,
                "this program cannot be judged: it needs {what} or later, which this computer lacks\nInstall that, and put it first on the PATH.",
                "채점할 수 없습니다: {what} 이상이 필요하지만 이 컴퓨터에는 없습니다\n새 버전을 설치하고 PATH의 맨 앞에 두세요."
            ),
            Kind::Unsupported => say!(
                lang,
                "this program cannot be judged: it needs {what}, which talchul lacks\nWrite it without that.",
                "채점할 수 없습니다: 이 프로그램에 필요한 기능({what})이 talchul에 없습니다\n그 기능을 쓰지 않도록 고치세요."
            ),
        };
        f.write_str(&message)?;
        if !self.evidence.is_empty() {
            let evidence = clipped(&safe(&self.evidence), 200);
            f.write_str(&say!(
                lang,
                "\nThis shows it: {evidence}",
                "\n근거: {evidence}"
            ))?;
        }
        Ok(())
    }
}

impl std::error::Error for Lack {}
