//! Compiles and starts Java and Kotlin, which both run on the Java virtual machine (JVM).
//!
//! The warm server, `harness/Warm.java`, runs a program many times in one JVM to save the start-up
//! time. It is compiled along with each program.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;
use talchul_judge::Hint;
use talchul_judge::syntax::has_word;

use super::{JavaNames, MEBIBYTE};
use crate::program::build::{Build, Runnable};
use crate::toolchain::{CommandLine, tools};

/// The place of the warm server's source in the scratch folder.
const WARM_SERVER_SOURCE: &str = "talchul/Warm.java";

/// The largest stack, in bytes. Unwinding a larger one takes so long that a stack overflow would
/// look like a timeout.
const LARGEST_STACK: u64 = 64 * MEBIBYTE;

/// The smallest heap that is asked of the JVM, in bytes.
const SMALLEST_HEAP: u64 = 8 * MEBIBYTE;

/// The two commands of a Java development kit.
struct Jdk {
    /// The command that compiles the warm server, and any files that are added as further
    /// arguments.
    javac: CommandLine,
    /// The `java` that can run what `javac` writes.
    java: PathBuf,
}

impl Build<'_> {
    /// Builds a whole program in Java.
    pub(super) fn java_program(&self) -> Result<Runnable> {
        let main_class = JavaNames::of(self.source).main_class;
        let other_files: Vec<_> = self.extra_units.iter().map(String::as_str).collect();
        let mut runnable = self.java(&main_class, &other_files)?;
        // The online judges start a class called `Main`.
        if main_class != "Main" {
            runnable.add_hint(Hint::JavaName);
        }
        Ok(runnable)
    }

    /// Compiles the source together with `other_files`, for a program that starts in `main_class`.
    pub(in crate::program) fn java(
        &self,
        main_class: &str,
        other_files: &[&str],
    ) -> Result<Runnable> {
        let Jdk { javac, java } = self.jdk()?;
        let command = javac.arg(self.copy_name).args(other_files);
        let mut runnable =
            Runnable::new(self.jvm(&java).arg("-cp").arg(self.scratch).arg(main_class));

        if let Err(rejection) = self.try_compile(&command)? {
            // The files beside the source are added only after a failure, because one of them may
            // have the same name as a class of the standard library.
            let siblings = self.copy_siblings(&["java"], has_word)?;
            if siblings.is_empty() || self.try_compile(&command.args(siblings))?.is_err() {
                return Err(rejection.into());
            }
            runnable.add_hint(Hint::SeveralFiles);
        }

        runnable.warm = Some(self.warm_jvm(&java, self.scratch)?.arg(main_class));
        Ok(runnable)
    }

    pub(super) fn kotlin(&self) -> Result<Runnable> {
        let kotlinc = self.find(&tools::KOTLIN)?.path;
        let command = CommandLine::new(kotlinc)
            .arg(self.copy_name)
            .args(["-nowarn", "-include-runtime", "-d", "main.jar"])
            .args(self.extra_units)
            // The compiler runs too briefly to gain from the JVM's optimising compiler, or from a
            // concurrent garbage collector.
            .env("JAVA_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
        self.compile(&with_unicode_file_names(command))?;

        let jar = self.scratch.join("main.jar");
        let run_jar = |java: &Path| self.jvm(java).arg("-jar").arg(&jar);
        // Kotlin itself needs no JDK, so a JDK may be missing. Then the warm server cannot be
        // compiled, and the program runs without it.
        if let Ok(Jdk { javac, java }) = self.jdk()
            && self.try_compile(&javac)?.is_ok()
        {
            let mut runnable = Runnable::new(run_jar(&java));
            runnable.warm = Some(self.warm_jvm(&java, &jar)?);
            return Ok(runnable);
        }
        let java = self.find(&tools::JAVA)?.path;
        Ok(Runnable::new(run_jar(&java)))
    }

    /// Finds the JDK, and saves the source of the warm server for it to compile.
    fn jdk(&self) -> Result<Jdk> {
        let javac = self.find(&tools::JAVAC)?.path;
        // Another `java` on the PATH may be too old for the classes that this `javac` writes.
        let java = match which::which(javac.with_file_name("java")) {
            Ok(beside_javac) => beside_javac,
            Err(_) => self.find(&tools::JAVA)?.path,
        };

        self.save(WARM_SERVER_SOURCE, include_str!("../harness/Warm.java"))?;
        let javac = CommandLine::new(javac)
            .args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"])
            .args(["-nowarn", "-d", ".", "-encoding", "UTF-8", "-cp", "."])
            .arg(WARM_SERVER_SOURCE);
        Ok(Jdk {
            javac: with_unicode_file_names(javac),
            java,
        })
    }

    /// Returns the command that starts the warm server. `classes` is the program's folder or jar.
    fn warm_jvm(&self, java: &Path, classes: &Path) -> Result<CommandLine> {
        let class_path = env::join_paths([self.scratch, classes])?;
        Ok(self
            .jvm(java)
            // A class lives for only one run, which is too short to gain from the optimising
            // compiler.
            .arg("-XX:TieredStopAtLevel=1")
            .arg("-cp")
            .arg(class_path)
            .arg("talchul.Warm")
            .arg(classes))
    }

    /// Returns the `java` command with the flags that every run has.
    fn jvm(&self, java: &Path) -> CommandLine {
        let heap = self.options.limits.memory.max(SMALLEST_HEAP);
        let stack = self.options.limits.stack().min(LARGEST_STACK);
        let mut command = CommandLine::new(java)
            .arg(format!("-Xmx{}m", heap / MEBIBYTE))
            .arg(format!("-Xss{}m", stack / MEBIBYTE))
            .args(["-XX:+UseSerialGC", "-XX:-UsePerfData"])
            .args(["-Dfile.encoding=UTF-8", "-DONLINE_JUDGE=1"]);
        if self.options.is_for_baekjoon {
            command = command.arg("-DBOJ=1");
        }
        with_unicode_file_names(command)
    }
}

/// Sets a UTF-8 locale on Linux. Under the C locale, Java cannot open the file of a class whose
/// name is in Hangul.
fn with_unicode_file_names(command: CommandLine) -> CommandLine {
    if cfg!(target_os = "linux") {
        command.env("LC_ALL", "C.UTF-8")
    } else {
        command
    }
}
