//! Compiles Rust, with `rustc` alone and no Cargo project.

use anyhow::Result;

use crate::program::build::{Build, Runnable};
use crate::toolchain::{CommandLine, tools};

const FLAGS: [&str; 4] = ["--edition=2021", "-O", "-Awarnings", "--cfg=ONLINE_JUDGE"];

impl Build<'_> {
    pub(super) fn rust(&self) -> Result<Runnable> {
        let rustc = CommandLine::new(self.find(&tools::RUST)?.path);
        let mut command = rustc.clone().args(FLAGS);
        if cfg!(windows) {
            command = command.arg(self.windows_stack_flag(rustc)?);
        }

        let executable = self.executable("main");
        self.compile(&command.arg("-o").arg(&executable).arg(self.copy_name))?;
        Ok(Runnable::new(CommandLine::new(executable)))
    }

    /// Returns the flag that sets the size of the stack on Windows, where the executable file
    /// stores that size. Microsoft's linker and GNU's spell the flag differently.
    fn windows_stack_flag(&self, rustc: CommandLine) -> Result<String> {
        let version = self.run(&rustc.arg("-vV"))?.stdout;
        let stack = self.options.limits.stack();
        if String::from_utf8_lossy(&version).contains("-msvc") {
            Ok(format!("-Clink-arg=/STACK:{stack}"))
        } else {
            Ok(format!("-Clink-arg=-Wl,--stack,{stack}"))
        }
    }
}
