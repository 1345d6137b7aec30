//! How Java and Kotlin are compiled and started.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::build::{Build, Built};
use super::command_line::CommandLine;
use super::tools;
use talchul_judge::Hint;
use talchul_judge::syntax::has_word;

const WARM: &str = "talchul/Warm.java";

impl Build<'_> {
    /// Compiles the copy with the `others`. The program starts from the class `main`.
    pub(super) fn java(&self, main: &str, others: &[&str]) -> Result<Built> {
        let (javac, java) = self.jdk()?;
        let (compile, mut hints) = (javac.arg(self.copy).args(others), Vec::new());
        if let Err(refused) = self.compile(&compile)? {
            // Only now, since a file beside it may have the name of a class of the library.
            let siblings = self.copy_siblings(&["java"], has_word)?;
            if siblings.is_empty() || self.compile(&compile.args(siblings))?.is_err() {
                return Err(refused.into());
            }
            hints.push(Hint::SeveralFiles);
        }
        let cold = self.jvm(&java).arg("-cp").arg(self.folder).arg(main);
        Ok(Built {
            warm: Some(self.warm(&java, self.folder)?.arg(main)),
            hints,
            ..Built::of(cold)
        })
    }

    pub(super) fn kotlin(&self) -> Result<Built> {
        let (kotlinc, jar) = (self.find(&tools::KOTLIN)?.0, self.folder.join("main.jar"));
        let compile = CommandLine::new(kotlinc).args([
            self.copy,
            "-nowarn",
            "-include-runtime",
            "-d",
            "main.jar",
        ]);
        let compile = compile.args(self.helpers);
        // The compiler runs too briefly to repay the JVM's optimising compiler or a concurrent collector.
        let compile = compile.env("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        self.compile(&with_unicode_file_names(compile))??;
        // Kotlin itself needs no JDK, so there may be none for the warm runner.
        let (java, warm) = match self.jdk() {
            Ok((javac, java)) if self.compile(&javac)?.is_ok() => {
                (java.clone(), Some(self.warm(&java, &jar)?))
            }
            _ => (self.find(&tools::JAVA)?.0, None),
        };
        Ok(Built {
            warm,
            ..Built::of(self.jvm(&java).arg("-jar").arg(jar))
        })
    }

    /// A command that compiles the warm runner and any files that are added, and the `java` for them.
    fn jdk(&self) -> Result<(CommandLine, PathBuf)> {
        let (javac, _) = self.find(&tools::JAVAC)?;
        // Another `java` on the PATH may be too old for what this `javac` writes.
        let java = which::which(javac.with_file_name("java"))
            .or_else(|_| self.find(&tools::JAVA).map(|it| it.0))?;
        self.save(WARM, include_str!("harness/Warm.java"))?;
        let compile = CommandLine::new(javac)
            .args([
                "-J-XX:TieredStopAtLevel=1",
                "-J-XX:+UseSerialGC",
                "-nowarn",
                "-d",
                ".",
            ])
            .args(["-encoding", "UTF-8", "-cp", ".", WARM]);
        Ok((with_unicode_file_names(compile), java))
    }

    fn warm(&self, java: &Path, program: &Path) -> Result<CommandLine> {
        // Classes live for one run, which never repays the optimising compiler.
        let line = self.jvm(java).arg("-XX:TieredStopAtLevel=1");
        Ok(line
            .arg("-cp")
            .arg(env::join_paths([self.folder, program])?)
            .arg("talchul.Warm")
            .arg(program))
    }

    fn jvm(&self, java: &Path) -> CommandLine {
        let limits = self.wishes.limits;
        // Unwinding a larger stack takes so long that an overflow would pass for a timeout.
        let stack = limits.stack().min(64 << 20);
        let line = CommandLine::new(java)
            .arg(format!("-Xmx{}m", (limits.memory >> 20).max(8)))
            .arg(format!("-Xss{}m", stack >> 20))
            .args([
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Dfile.encoding=UTF-8",
                "-DONLINE_JUDGE=1",
            ])
            .args(self.wishes.is_for_baekjoon.then_some("-DBOJ=1"));
        with_unicode_file_names(line)
    }
}

/// Under the C locale, Java cannot open the file of a class with a Hangul name.
fn with_unicode_file_names(line: CommandLine) -> CommandLine {
    if cfg!(target_os = "linux") {
        line.env("LC_ALL", "C.UTF-8")
    } else {
        line
    }
}
