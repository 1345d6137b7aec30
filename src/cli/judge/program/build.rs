//! How each language is compiled and started, with the flags that online judges use.
//!
//! Everything happens on a UTF-8 copy of the source in a scratch folder.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};

use super::source::{self, JavaNames};
use super::{CommandLine, tools};
use crate::Problem;
use crate::cli::judge::process::run;
use crate::judge::{Language, Limits, Run, Termination};

/// What a compiler may use: only a guard against one that never ends.
const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(180), memory: 4 << 30 };

/// Prints where the interpreter itself is. That gets past launchers, which would slow every run,
/// and fails on Python 2 and on the stub that Windows has in place of Python.
const FIND_PYTHON: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
const CHECK_PYTHON: &str = "import sys; sys.tracebacklimit = 0; \
     compile(open('main.py', 'rb').read(), 'main.py', 'exec')";

/// A source file on its way to being a program.
pub(crate) struct Build<'a> {
    pub(crate) source: &'a str,
    /// Where the user's file is, for the headers beside it.
    pub(crate) origin: &'a Path,
    pub(crate) folder: &'a Path,
    pub(crate) limits: Limits,
    pub(crate) cancelled: &'a dyn Fn() -> bool,
}

/// A command that compiles or checks the source, and one that starts the result.
pub(super) type Steps = (CommandLine, CommandLine);

impl Build<'_> {
    /// Gives the way to start the program, or the run of the compiler that refused it.
    pub(crate) fn compile(
        &self,
        problem: &Problem,
        language: Language,
    ) -> Result<Result<CommandLine, Run>> {
        let (compile, start) = match &problem.function {
            Some(function) => self.function(problem, function, language)?,
            None => self.program(language)?,
        };
        let run = self.run(&compile)?;
        Ok(if run.termination == Termination::Exit(0) { Ok(start) } else { Err(run) })
    }

    fn program(&self, language: Language) -> Result<Steps> {
        Ok(match language {
            Language::C => self.gcc(&tools::C, "main.c", "-std=gnu11")?,
            Language::Cpp => self.cpp("main.cpp")?,
            Language::Java => self.java()?,
            Language::Kotlin => self.kotlin()?,
            Language::Python => self.python()?,
            Language::JavaScript => self.javascript()?,
            Language::Rust => {
                let flags = ["--edition=2021", "-O", "-Awarnings", "--cfg=ONLINE_JUDGE"];
                self.native(CommandLine::new(tools::RUST.find()?).args(flags), "main.rs")?
            }
            Language::Go => {
                self.native(CommandLine::new(tools::GO.find()?).arg("build"), "main.go")?
            }
        })
    }

    pub(super) fn cpp(&self, file: &str) -> Result<Steps> {
        self.gcc(&tools::CPP, file, "-std=gnu++17")
    }

    fn native(&self, compiler: CommandLine, file: &str) -> Result<Steps> {
        self.save(file, self.source)?;
        let program = format!("main{}", std::env::consts::EXE_SUFFIX);
        Ok((compiler.args(["-o", &program, file]), CommandLine::new(self.folder.join(program))))
    }

    fn gcc(&self, tool: &tools::Tool, file: &str, standard: &str) -> Result<Steps> {
        let flags = [standard, "-O2", "-DONLINE_JUDGE", "-w", "-fmax-errors=5", "-iquote"];
        let mut compiler = CommandLine::new(tool.find()?).args(flags).arg(self.origin);
        if cfg!(windows) {
            // Static, because the compiler's libraries may be off the PATH.
            compiler = compiler.arg("-static").arg(format!("-Wl,--stack,{}", self.limits.stack()));
        }
        let (compile, start) = self.native(compiler, file)?;
        Ok((compile.arg("-lm"), start))
    }

    fn java(&self) -> Result<Steps> {
        let names = JavaNames::of(self.source);
        let file = format!("{}.java", names.public.as_deref().unwrap_or("Main"));
        self.javac(&[(file, self.source.into())], &names.main)
    }

    /// `files` has the name and the text of each.
    pub(super) fn javac(&self, files: &[(String, String)], main: &str) -> Result<Steps> {
        files.iter().try_for_each(|(name, text)| self.save(name, text).map(drop))?;
        let javac = tools::JAVAC.find()?;
        // Another `java` on the PATH may be too old for what this `javac` writes.
        let java = which::which(javac.with_file_name("java")).or_else(|_| tools::JAVA.find())?;
        let flags = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-d", "."];
        let compile = CommandLine::new(javac)
            .args(flags)
            .args(["-encoding", "UTF-8", "-cp", "."])
            .args(files.iter().map(|it| &it.0));
        let start = self.jvm(java).arg("-cp").arg(self.folder).arg(main);
        Ok((with_unicode_file_names(compile), start))
    }

    fn kotlin(&self) -> Result<Steps> {
        self.save("main.kt", self.source)?;
        let flags = ["main.kt", "-nowarn", "-include-runtime", "-d", "main.jar"];
        let compile = CommandLine::new(tools::KOTLIN.find()?).args(flags);
        let start = self.jvm(tools::JAVA.find()?).arg("-jar").arg(self.folder.join("main.jar"));
        Ok((with_unicode_file_names(compile), start))
    }

    fn jvm(&self, java: PathBuf) -> CommandLine {
        // Unwinding a larger stack takes so long that an overflow would pass for a timeout.
        let stack = self.limits.stack().min(64 << 20);
        let line = CommandLine::new(java)
            .arg(format!("-Xmx{}m", (self.limits.memory >> 20).max(8)))
            .arg(format!("-Xss{}m", stack >> 20))
            .args(["-XX:+UseSerialGC", "-XX:-UsePerfData"])
            .args(["-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1"]);
        with_unicode_file_names(line)
    }

    pub(super) fn python(&self) -> Result<Steps> {
        let file = self.save("main.py", &source::without_coding_comment(self.source))?;
        let mut interpreters = tools::PYTHON.candidates().filter_map(|candidate| {
            let run = self.run(&CommandLine::new(candidate).args(["-c", FIND_PYTHON])).ok()?;
            String::from_utf8(run.stdout).ok().filter(|path| Path::new(path).is_file())
        });
        let python = interpreters.next().ok_or_else(|| tools::PYTHON.missing())?;
        let python = CommandLine::new(python).args(["-X", "utf8"]);
        Ok((python.clone().args(["-c", CHECK_PYTHON]), python.arg(file)))
    }

    pub(super) fn javascript(&self) -> Result<Steps> {
        // Solutions often read `/dev/stdin` on Linux, which judges run, and a file elsewhere.
        let mut source = self.source.to_owned();
        if !cfg!(target_os = "linux") {
            source = source.replace("process.platform", "'linux'");
        }
        if cfg!(windows) {
            for quote in ['\'', '"', '`'] {
                source = source.replace(&format!("{quote}/dev/stdin{quote}"), "0");
            }
        }
        let is_module = source.lines().any(|line| line.starts_with("import "));
        let name = if is_module { "main.mjs" } else { "main.cjs" };
        let file = self.save(name, &source)?;
        let node = CommandLine::new(tools::NODE.find()?);
        let heap = format!("--max-old-space-size={}", (self.limits.memory >> 20).max(16));
        let mut start = node.clone().arg(heap);
        if cfg!(target_os = "linux") {
            start = start.arg(format!("--stack-size={}", self.limits.stack().min(128 << 20) >> 11));
        }
        Ok((node.args(["--check", name]), start.arg(file)))
    }

    pub(super) fn save(&self, name: &str, source: &str) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder))
            .and_then(|()| fs::write(&path, source))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    fn run(&self, line: &CommandLine) -> Result<Run> {
        let mut command = line.command(self.folder);
        command.stdin(Stdio::null());
        run(command, COMPILER_LIMITS, self.cancelled).with_context(|| line.cannot_start())
    }
}

/// Under the C locale, Java cannot open the file of a class with a Hangul name.
fn with_unicode_file_names(line: CommandLine) -> CommandLine {
    if cfg!(target_os = "linux") { line.env("LC_ALL", OsString::from("C.UTF-8")) } else { line }
}
