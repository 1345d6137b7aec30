//! Checks the syntax of a Python program, and prepares the commands that start it.
//!
//! In each command the script is the last argument, so that a harness (a script of ours that runs
//! the user's script) can be inserted before it.

use std::path::Path;

use anyhow::Result;
use talchul_judge::Hint;

use super::LARGEST_SCRIPT_STACK;
use crate::program::build::{Build, Runnable};
use crate::program::source::{without_coding_comment, write_source};
use crate::toolchain::{CommandLine, python};

/// A script that compiles the file named by its argument, and prints only the error if there is
/// one.
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
     compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// A script that exits with code 0 if Python cannot find the module named by its argument.
const LACKS_MODULE: &str =
    "import importlib.util, sys; sys.exit(bool(importlib.util.find_spec(sys.argv[1])))";

impl Build<'_> {
    pub(in crate::program) fn python(&self) -> Result<Runnable> {
        let script = self.save(self.copy_name, &without_coding_comment(self.source))?;
        let interpreter = self.python_interpreter()?;
        self.compile(
            &interpreter
                .clone()
                .args(["-c", CHECK_SYNTAX, self.copy_name]),
        )?;
        let siblings = self.copy_imported_modules(&interpreter)?;

        let mut command = interpreter;
        // Outside Linux the stack of the main thread is small, and is fixed in the interpreter's
        // executable file. There, `deep.py` runs the script in a thread with a larger stack.
        if !cfg!(target_os = "linux") {
            let launcher = self.save("talchul_deep.py", include_str!("../harness/deep.py"))?;
            let stack = self.options.limits.stack().min(LARGEST_SCRIPT_STACK);
            command = command.arg(launcher).arg(stack.to_string());
        }

        let mut runnable = Runnable::new(command.arg(script));
        runnable.warm = Some(warm_python(&runnable.cold, self.scratch)?);
        if !siblings.is_empty() {
            runnable.add_hint(Hint::SeveralFiles);
        }
        Ok(runnable)
    }

    /// Returns the command of the interpreter for this source, in UTF-8 mode.
    fn python_interpreter(&self) -> Result<CommandLine> {
        // A sandbox makes its own search, because it must also make the installation readable.
        let found = match self.options.sandbox {
            Some(_) => self.find(python::tool_for(self.source))?,
            None => python::interpreter_for(self.source)?,
        };
        // During the search, the interpreter printed the path of its real executable. That file
        // starts faster than a launcher such as pyenv's.
        Ok(CommandLine::new(found.probe_output).args(["-X", "utf8"]))
    }

    /// Copies the modules beside the source that the program imports, and returns their names.
    fn copy_imported_modules(&self, interpreter: &CommandLine) -> Result<Vec<String>> {
        self.copy_siblings(&["py"], |text, module| {
            // With `own_files`, the folder holds only files that the program is known to use.
            let is_imported = self.options.own_files.is_some()
                || text.lines().any(|line| imports_module(line, module));
            // A learner's own `queue.py` must not hide the library's module, because an online
            // judge would not have the learner's file.
            is_imported && self.succeeds(&interpreter.clone().args(["-c", LACKS_MODULE, module]))
        })
    }
}

/// Saves in `scratch` the server for warm runs, which runs a script many times in one process.
/// Returns the command that starts the server. `cold` is the command that runs the script once, and
/// its last argument must be the script.
pub(in crate::program) fn warm_python(cold: &CommandLine, scratch: &Path) -> Result<CommandLine> {
    let server = scratch.join("talchul_warm.py");
    write_source(&server, include_str!("../harness/warm.py"))?;
    Ok(cold.clone().wrap_script(server))
}

/// Whether `line` is an `import` or a `from` statement that names `module`.
fn imports_module(line: &str, module: &str) -> bool {
    let starts_with_module = |text: &str| text.split_whitespace().next() == Some(module);
    match line.trim_start().split_once(' ') {
        Some(("from", rest)) => starts_with_module(rest),
        Some(("import", list)) => list.split(',').any(starts_with_module),
        _ => false,
    }
}
