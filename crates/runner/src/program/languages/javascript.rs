//! Checks the syntax of a JavaScript program, and prepares the commands that start it under Node.
//!
//! In each command the script is the last argument, so that a harness (a script of ours that runs
//! the user's script) can be inserted before it.

use std::env;
use std::path::Path;

use anyhow::Result;
use talchul_judge::{Hint, Limits};

use super::{LARGEST_SCRIPT_STACK, MEBIBYTE};
use crate::program::build::{Build, Runnable};
use crate::toolchain::{CommandLine, tools};

/// The name of the copy of a script that uses `require`.
const COMMON_JS_COPY: &str = "main.cjs";
/// The name of the copy of an ES module, which is a script that uses `import`.
const ES_MODULE_COPY: &str = "main.mjs";

/// The part of the stack that is kept for Node's own code, in bytes. Because of this margin, an
/// overflow throws a `RangeError` instead of crashing Node.
const STACK_MARGIN: u64 = MEBIBYTE;

/// The smallest heap that is asked of Node, in bytes.
const SMALLEST_HEAP: u64 = 16 * MEBIBYTE;

impl Build<'_> {
    pub(in crate::program) fn javascript(&self) -> Result<Runnable> {
        let script = self.save(self.copy_name, &with_portable_stdin(self.source))?;
        let node = self.find(&tools::NODE)?;
        self.compile(&CommandLine::new(&node.path).args(["--check", self.copy_name]))?;
        let siblings = self.copy_siblings(&["js", "cjs", "mjs"], imports_sibling)?;

        let limits = self.options.limits;
        let heap = limits.memory.max(SMALLEST_HEAP);
        let mut command =
            CommandLine::new(&node.path).arg(format!("--max-old-space-size={}", heap / MEBIBYTE));
        if let Some(stack) = node_stack(env::consts::OS, &node.probe_output, limits) {
            command = command.arg(format!("--stack-size={}", stack / 1024));
        }

        let mut runnable = Runnable::new(command.arg(script));
        // An ES module can be run only once in a process, so it cannot use warm runs, which run a
        // program many times in one process.
        if self.copy_name == COMMON_JS_COPY {
            let server = self.save("talchul_warm.cjs", include_str!("../harness/warm.cjs"))?;
            runnable.warm = Some(runnable.cold.clone().wrap_script(server));
        }
        if !siblings.is_empty() {
            runnable.add_hint(Hint::SeveralFiles);
        }
        Ok(runnable)
    }
}

/// Chooses the name for the copy of a source. Its extension makes Node run it in the right way.
pub(super) fn copy_name(path: &Path, text: &str) -> &'static str {
    let is_named_as_module = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("mjs"));
    let has_import = text
        .lines()
        .any(|line| line.starts_with("import ") || line.starts_with("import{"));
    if is_named_as_module || has_import {
        ES_MODULE_COPY
    } else {
        COMMON_JS_COPY
    }
}

/// Rewrites a source so that it reads standard input here, as it would on an online judge.
///
/// Many solutions read `/dev/stdin` on Linux, and a file of test data on any other system. Some
/// write the path as `./dev/stdin`, which works because the online judges run a program from `/`.
fn with_portable_stdin(source: &str) -> String {
    let mut source = source.to_owned();
    if !cfg!(target_os = "linux") {
        source = source.replace("process.platform", "'linux'");
    }

    for quote in ['\'', '"', '`'] {
        // Windows has no `/dev/stdin`, but Node can read the file descriptor 0.
        let stdin = if cfg!(windows) {
            "0".to_owned()
        } else {
            format!("{quote}/dev/stdin{quote}")
        };
        for path in ["./dev/stdin", "dev/stdin", "/dev/stdin"] {
            source = source.replace(&format!("{quote}{path}{quote}"), &stdin);
        }
    }
    source
}

/// Whether `text` requires or imports `./stem`, with or without an extension.
fn imports_sibling(text: &str, stem: &str) -> bool {
    for keyword in ["require(", "from ", "import ", "import("] {
        for after_keyword in text.split(keyword).skip(1) {
            // The path follows the keyword and one quotation mark.
            let after_quote = after_keyword.get(1..).unwrap_or_default();
            if let Some(path) = after_quote.strip_prefix("./")
                && path.split(['.', '\'', '"']).next() == Some(stem)
            {
                return true;
            }
        }
    }
    false
}

/// Returns how many bytes of stack Node may use on the system `os`, or `None` to leave its default.
/// `version` is what `node --version` prints.
///
/// Node's flag does not enlarge the stack. It only informs Node of the size that the stack has.
fn node_stack(os: &str, version: &str, limits: Limits) -> Option<u64> {
    if os != "windows" {
        return Some(limits.stack().min(LARGEST_SCRIPT_STACK) - STACK_MARGIN);
    }

    // On Windows node.exe stores the size: 8 MiB from version 19 on, and only 1 MiB before that.
    let major_version = version.trim_start_matches('v').split('.').next()?;
    if major_version.parse::<u32>().ok()? < 19 {
        return None;
    }
    Some(8 * MEBIBYTE - STACK_MARGIN)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn stack_in_mebibytes(os: &str, version: &str, memory_in_mebibytes: u64) -> Option<u64> {
        let limits = Limits {
            time: Duration::from_secs(1),
            memory: memory_in_mebibytes * MEBIBYTE,
        };
        node_stack(os, version, limits).map(|bytes| bytes / MEBIBYTE)
    }

    #[test]
    fn node_gets_the_stack_that_each_system_can_give() {
        assert_eq!(stack_in_mebibytes("linux", "v20.1.0\n", 512), Some(63));
        assert_eq!(stack_in_mebibytes("macos", "v20.1.0\n", 512), Some(63));
        assert_eq!(stack_in_mebibytes("macos", "v20.1.0\n", 32), Some(27));
        assert_eq!(stack_in_mebibytes("windows", "v22.3.0\r\n", 512), Some(7));
        assert_eq!(stack_in_mebibytes("windows", "v16.20.2\r\n", 512), None);
    }
}
