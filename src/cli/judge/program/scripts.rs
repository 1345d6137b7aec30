//! How Python and JavaScript are checked and started. The script is the last word of a command.

use anyhow::Result;

use super::build::{Build, Built};
use super::command_line::CommandLine;
use super::source::without_coding_comment;
use super::tools;
use crate::judge::{Hint, Termination};

const CHECK_PYTHON: &str = "import sys; sys.tracebacklimit = 0; \
     compile(open('main.py', 'rb').read(), 'main.py', 'exec')";
const LACKS_MODULE: &str =
    "import importlib.util, sys; sys.exit(bool(importlib.util.find_spec(sys.argv[1])))";

impl Build<'_> {
    pub(super) fn python(&self) -> Result<Built> {
        let file = self.save(self.copy, &without_coding_comment(self.source))?;
        let python = CommandLine::new(self.find(&tools::PYTHON)?.1).args(["-X", "utf8"]);
        self.compile(&python.clone().args(["-c", CHECK_PYTHON]))??;
        // A learner's own queue.py must not stand in for the library's, as it will not on a judge.
        let lacks = |name: &str| {
            self.run(&python.clone().args(["-c", LACKS_MODULE, name]))
                .is_ok_and(|it| it.termination == Termination::Exit(0))
        };
        let imports = |text: &str, name: &str| {
            let modules = |line: &str| match line.trim_start().split_once(' ') {
                Some(("from", rest)) => rest.split_whitespace().next() == Some(name),
                Some(("import", rest)) => {
                    rest.split(',').any(|it| it.split_whitespace().next() == Some(name))
                }
                _ => false,
            };
            text.lines().any(modules) && lacks(name)
        };
        let siblings = self.copy_siblings(&["py"], imports)?;
        let server = self.save("talchul_warm.py", include_str!("harness/warm.py"))?;
        Ok(script(python.arg(file), Some(server), &siblings))
    }

    pub(super) fn javascript(&self) -> Result<Built> {
        // Solutions often read `/dev/stdin` on Linux, which judges run from `/`, and a file elsewhere.
        let mut source = self.source.to_owned();
        if !cfg!(target_os = "linux") {
            source = source.replace("process.platform", "'linux'");
        }
        for quote in ['\'', '"', '`'] {
            for name in ["./dev/stdin", "dev/stdin", "/dev/stdin"] {
                let stdin =
                    if cfg!(windows) { "0".into() } else { format!("{quote}/dev/stdin{quote}") };
                source = source.replace(&format!("{quote}{name}{quote}"), &stdin);
            }
        }
        let file = self.save(self.copy, &source)?;
        let (node, limits) = (CommandLine::new(self.find(&tools::NODE)?.0), self.wishes.limits);
        self.compile(&node.clone().args(["--check", self.copy]))??;
        let requires = |text: &str, name: &str| {
            let openings = ["require(", "from ", "import ", "import("].into_iter();
            let mut paths = openings
                .flat_map(|it| text.split(it).skip(1))
                .filter_map(|it| it.get(1..)?.strip_prefix("./"));
            paths.any(|path| path.split(['.', '\'', '"']).next() == Some(name))
        };
        let siblings = self.copy_siblings(&["js", "cjs", "mjs"], requires)?;
        let stack = format!("--stack-size={}", limits.stack().min(128 << 20) >> 11);
        let start = node
            .arg(format!("--max-old-space-size={}", (limits.memory >> 20).max(16)))
            .args(cfg!(target_os = "linux").then_some(stack));
        // A module can be run only once in a process.
        let server = self.save("talchul_warm.cjs", include_str!("harness/warm.cjs"))?;
        Ok(script(start.arg(file), Some(server).filter(|_| self.copy == "main.cjs"), &siblings))
    }
}

fn script(cold: CommandLine, server: Option<std::path::PathBuf>, siblings: &[String]) -> Built {
    let warm = server.map(|server| cold.clone().before_last(server));
    Built {
        warm,
        hints: siblings.first().map(|_| Hint::SeveralFiles).into_iter().collect(),
        ..Built::of(cold)
    }
}
