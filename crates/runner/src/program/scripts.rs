//! How Python and JavaScript are checked and started. The script is the last word of a command.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use super::build::{Build, Built};
use super::command_line::CommandLine;
use super::source::without_coding_comment;
use super::{pythons, tools};
use talchul_judge::{Hint, Limits, Termination};

/// The most stack that a script is given. It is about all that macOS allows.
const LARGEST_STACK: u64 = 64 << 20;
/// The part of Node's stack that is left for its own code, so that an overflow is a `RangeError`.
const NODE_MARGIN: u64 = 1 << 20;

/// The name and the text of the server for warm runs.
const WARM_PYTHON: (&str, &str) = ("talchul_warm.py", include_str!("harness/warm.py"));
const CHECK_PYTHON: &str = "import sys; sys.tracebacklimit = 0; \
     compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
const LACKS_MODULE: &str =
    "import importlib.util, sys; sys.exit(bool(importlib.util.find_spec(sys.argv[1])))";

impl Build<'_> {
    pub(super) fn python(&self) -> Result<Built> {
        let file = self.save(self.copy, &without_coding_comment(self.source))?;
        let tool = if pythons::asks_for_pypy(self.source) {
            &tools::PYPY
        } else {
            &tools::PYTHON
        };
        let python = CommandLine::new(self.find(tool)?.1).args(["-X", "utf8"]);
        self.compile(&python.clone().args(["-c", CHECK_PYTHON, self.copy]))??;
        // A learner's own queue.py must not stand in for the library's, as it will not on a judge.
        let lacks = |name: &str| {
            self.run(&python.clone().args(["-c", LACKS_MODULE, name]))
                .is_ok_and(|it| it.termination == Termination::Exit(0))
        };
        let imports = |text: &str, name: &str| {
            let modules = |line: &str| match line.trim_start().split_once(' ') {
                Some(("from", rest)) => rest.split_whitespace().next() == Some(name),
                Some(("import", rest)) => rest
                    .split(',')
                    .any(|it| it.split_whitespace().next() == Some(name)),
                _ => false,
            };
            // Of a student's own files, only those that the program uses are there.
            let is_used = self.wishes.own_files.is_some() || text.lines().any(modules);
            is_used && lacks(name)
        };
        let siblings = self.copy_siblings(&["py"], imports)?;
        let server = self.save(WARM_PYTHON.0, WARM_PYTHON.1)?;
        let mut start = python;
        // Elsewhere the first thread's stack is fixed in the interpreter's file, and is small.
        if !cfg!(target_os = "linux") {
            let launcher = self.save("talchul_deep.py", include_str!("harness/deep.py"))?;
            let stack = self.wishes.limits.stack().min(LARGEST_STACK);
            start = start.arg(launcher).arg(stack.to_string());
        }
        Ok(script(start.arg(file), Some(server), &siblings))
    }

    pub(super) fn javascript(&self) -> Result<Built> {
        // Solutions often read `/dev/stdin` on Linux, which judges run from `/`, and a file elsewhere.
        let mut source = self.source.to_owned();
        if !cfg!(target_os = "linux") {
            source = source.replace("process.platform", "'linux'");
        }
        for quote in ['\'', '"', '`'] {
            for name in ["./dev/stdin", "dev/stdin", "/dev/stdin"] {
                let stdin = if cfg!(windows) {
                    "0".into()
                } else {
                    format!("{quote}/dev/stdin{quote}")
                };
                source = source.replace(&format!("{quote}{name}{quote}"), &stdin);
            }
        }
        let file = self.save(self.copy, &source)?;
        let (node, version) = self.find(&tools::NODE)?;
        let node = CommandLine::new(node);
        let limits = self.wishes.limits;
        self.compile(&node.clone().args(["--check", self.copy]))??;
        let requires = |text: &str, name: &str| {
            let openings = ["require(", "from ", "import ", "import("].into_iter();
            let mut paths = openings
                .flat_map(|it| text.split(it).skip(1))
                .filter_map(|it| it.get(1..)?.strip_prefix("./"));
            paths.any(|path| path.split(['.', '\'', '"']).next() == Some(name))
        };
        let siblings = self.copy_siblings(&["js", "cjs", "mjs"], requires)?;
        let stack = node_stack(env::consts::OS, &version, limits);
        let start = node
            .arg(format!(
                "--max-old-space-size={}",
                (limits.memory >> 20).max(16)
            ))
            .args(stack.map(|bytes| format!("--stack-size={}", bytes >> 10)));
        // A module can be run only once in a process.
        let server = self.save("talchul_warm.cjs", include_str!("harness/warm.cjs"))?;
        Ok(script(
            start.arg(file),
            Some(server).filter(|_| self.copy == "main.cjs"),
            &siblings,
        ))
    }
}

/// The warm form of the user's own command `python3 x.py`. The server is saved in `folder`.
pub(super) fn warm_python(cold: &CommandLine, folder: &Path) -> Result<CommandLine> {
    let (name, text) = WARM_PYTHON;
    let server = folder.join(name);
    fs::write(&server, text).with_context(|| format!("cannot write {}", server.display()))?;
    Ok(cold.clone().before_last(server))
}

/// How many bytes of stack Node may use on the system `os`, if more than it takes by itself.
/// `version` is what `node --version` prints.
///
/// Node's flag does not make the stack larger, but tells Node how large it is.
fn node_stack(os: &str, version: &str, limits: Limits) -> Option<u64> {
    if os != "windows" {
        return Some(limits.stack().min(LARGEST_STACK) - NODE_MARGIN);
    }
    // On Windows the size is in node.exe: 8 MiB from version 19 on, and 1 MiB before.
    let major: u32 = version
        .trim_start_matches('v')
        .split('.')
        .next()?
        .parse()
        .ok()?;
    (major >= 19).then_some((8 << 20) - NODE_MARGIN)
}

fn script(cold: CommandLine, server: Option<PathBuf>, siblings: &[String]) -> Built {
    let warm = server.map(|server| cold.clone().before_last(server));
    Built {
        warm,
        hints: siblings
            .first()
            .map(|_| Hint::SeveralFiles)
            .into_iter()
            .collect(),
        ..Built::of(cold)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn node_gets_the_stack_that_each_system_can_give() {
        let mebibytes = |os, version, memory: u64| {
            let limits = Limits {
                time: Duration::from_secs(1),
                memory: memory << 20,
            };
            node_stack(os, version, limits).map(|bytes| bytes >> 20)
        };
        assert_eq!(mebibytes("linux", "v20.1.0\n", 512), Some(63));
        assert_eq!(mebibytes("macos", "v20.1.0\n", 512), Some(63));
        assert_eq!(mebibytes("macos", "v20.1.0\n", 32), Some(27));
        assert_eq!(mebibytes("windows", "v22.3.0\r\n", 512), Some(7));
        assert_eq!(mebibytes("windows", "v16.20.2\r\n", 512), None);
    }
}
