//! Compiles C and C++.
//!
//! The online judges let the user choose a standard, and a source does not say which one it was
//! written for. So the standards are tried in turn until one compiles. A second build with
//! sanitizers is prepared too, with which the judge can find undefined behaviour.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use talchul_judge::syntax::has_word;
use talchul_judge::{Hint, Language};

use super::Standard;
use crate::program::build::{Build, CompileError, Runnable, SanitizedBuild};
use crate::toolchain::{CommandLine, tools};

/// The flags of the second build, which reports undefined behaviour with its line.
const SANITIZER_FLAGS: &[&str] = &[
    "-O0",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

/// The sanitizers under which LeetCode runs every solution. Its help page names the address
/// sanitizer, and its error messages show that it uses the one for undefined behaviour too.
const LEETCODE_SANITIZER_FLAGS: &[&str] = &[
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-DTALCHUL_SANITIZED",
];

/// The flags with which the standard libraries of GCC and Clang check each index into a container.
/// They work without sanitizers.
const LIBRARY_ASSERTION_FLAGS: &[&str] = &[
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
];

/// The flags that check for undefined behaviour without the sanitizer's library. A failed check
/// executes an illegal instruction instead of printing a message.
const TRAP_FLAGS: &[&str] = &[
    "-fsanitize=undefined",
    "-fsanitize-undefined-trap-on-error",
    "-DTALCHUL_TRAPPING",
];

/// The compiler knows none of the standards that were tried.
#[derive(Debug, thiserror::Error)]
#[error("this compiler lacks that standard; install a newer one\n{compiler_output}")]
struct UnknownStandard {
    compiler_output: String,
}

/// The standard under which a source has compiled.
struct WorkingStandard {
    standard: Standard,
    /// Whether the source was first rejected under a standard that is preferred to this one.
    is_fallback: bool,
}

impl Build<'_> {
    /// Builds a whole program in C or C++.
    ///
    /// The student's other source files (`extra_units`) are added only if the main file cannot be
    /// built alone, because an unrelated file in the student's folder may define the same names.
    pub(super) fn c_program(&self, language: Language) -> Result<Runnable> {
        let error = match self.c_family(language, &[self.copy_name]) {
            Ok(runnable) => return Ok(runnable),
            Err(error) => error,
        };
        let may_need_units = error
            .downcast_ref::<CompileError>()
            .is_some_and(|rejection| !rejection.was_stopped);
        if !may_need_units || self.extra_units.is_empty() {
            return Err(error);
        }

        let mut files = vec![self.copy_name];
        files.extend(self.extra_units.iter().map(String::as_str));
        let mut runnable = self.c_family(language, &files)?;
        runnable.add_hint(Hint::SeveralFiles);
        Ok(runnable)
    }

    /// Compiles as most online judges do. `inputs` are the files to compile, and any flags for
    /// them.
    pub(in crate::program) fn c_family(
        &self,
        language: Language,
        inputs: &[&str],
    ) -> Result<Runnable> {
        let mut command = self.c_compiler(language)?.args(inputs);
        if !cfg!(windows) {
            command = command.arg("-lm");
        }

        let mut usual_standards = Standard::all_of(language);
        // Each attempt costs a compilation, so C++11 is tried only for a source that uses `gets`,
        // which C++14 removed.
        if !has_word(self.source, "gets") {
            usual_standards.retain(|&standard| standard != Standard::cpp(11));
        }
        let working = self.compile_under_any(language, &usual_standards, &command)?;

        let mut runnable = Runnable::new(CommandLine::new(self.executable("main")));
        let sanitized_executable = self.executable("checked");
        runnable.sanitized = Some(SanitizedBuild {
            compile: command
                .arg(working.standard.flag())
                .args(SANITIZER_FLAGS)
                .arg("-o")
                .arg(&sanitized_executable),
            start: with_sanitizer_options(&sanitized_executable),
        });
        if working.is_fallback {
            runnable.add_hint(Hint::Standard(working.standard.to_string()));
        }
        if self.includes_a_sibling() {
            runnable.add_hint(Hint::SeveralFiles);
        }
        Ok(runnable)
    }

    /// Compiles as LeetCode does: as C++23, and with sanitizers in the build that is judged.
    pub(in crate::program) fn leetcode_cpp(&self, inputs: &[&str]) -> Result<Runnable> {
        let compiler = self.c_compiler(Language::Cpp)?;
        let has_sanitizers = self.supports_flags(&compiler, LEETCODE_SANITIZER_FLAGS)?;
        let checks = if has_sanitizers {
            LEETCODE_SANITIZER_FLAGS.to_vec()
        } else if self.supports_flags(&compiler, TRAP_FLAGS)? {
            [LIBRARY_ASSERTION_FLAGS, TRAP_FLAGS].concat()
        } else {
            LIBRARY_ASSERTION_FLAGS.to_vec()
        };
        let command = compiler.args(checks).args(inputs);

        // A compiler may know C++23 only in part, so C++20 is tried too. The older standards accept
        // code that LeetCode rejects, so they are tried only if the compiler knows neither C++23
        // nor C++20.
        let recent = [23, 20].map(Standard::cpp);
        let older = [17, 14, 11].map(Standard::cpp);
        match self.compile_under_any(Language::Cpp, &recent, &command) {
            Err(error) if error.is::<UnknownStandard>() => {
                self.compile_under_any(Language::Cpp, &older, &command)?
            }
            result => result?,
        };

        let mut runnable = Runnable::new(with_sanitizer_options(&self.executable("main")));
        if !has_sanitizers {
            runnable.add_hint(Hint::NoSanitizers);
        }
        if self.includes_a_sibling() {
            runnable.add_hint(Hint::SeveralFiles);
        }
        Ok(runnable)
    }

    /// Returns the compiler's command with the flags that every build has.
    fn c_compiler(&self, language: Language) -> Result<CommandLine> {
        let compiler = match language {
            Language::C => self.find(&tools::C)?,
            _ => self.find(&tools::CPP)?,
        };
        self.save(
            "fallback/bits/stdc++.h",
            include_str!("../harness/stdc++.h"),
        )?;

        // The compiler of MSYS2 finds its own libraries only on the PATH.
        let mut command = CommandLine::new(&compiler.path)
            .env("PATH", path_with_folder_of(&compiler.path)?)
            .args(["-O2", "-w", "-fmax-errors=5", "-DONLINE_JUDGE"]);
        if self.options.is_for_baekjoon {
            command = command.arg("-DBOJ");
        }
        command = command
            // Clang makes narrowing an error. GCC, which the online judges use, only warns of it.
            .arg("-Wno-c++11-narrowing")
            // Our `<bits/stdc++.h>` is searched last, so it is used only if the compiler has no
            // such header.
            .args(["-idirafter", "fallback"])
            // `#include "name"` finds the files beside the original source.
            .arg("-iquote")
            .arg(self.original.with_file_name("."));

        if cfg!(windows) {
            // On Windows the executable file stores the size of the stack.
            let stack = self.options.limits.stack();
            // The search for the compiler ran `-dumpmachine`, which printed the target platform.
            let target = &compiler.probe_output;
            command = if target.contains("msvc") {
                command.arg(format!("-Wl,/STACK:{stack}"))
            } else {
                command.arg("-static").arg(format!("-Wl,--stack,{stack}"))
            };
        }
        Ok(command)
    }

    /// Whether an empty program can be built with `flags` and then runs. A compiler may accept the
    /// flags and still lack the library that those flags need.
    fn supports_flags(&self, compiler: &CommandLine, flags: &[&str]) -> Result<bool> {
        self.save("talchul_probe.cpp", "int main() {}\n")?;
        let executable = self.executable("talchul_probe");
        let command = compiler
            .clone()
            .args(flags)
            .args(["talchul_probe.cpp", "-o"])
            .arg(&executable);

        let is_accepted = self.try_compile(&command)?.is_ok();
        Ok(is_accepted && self.succeeds(&with_sanitizer_options(&executable)))
    }

    /// Whether the source has an `#include "name"` of a file beside it.
    fn includes_a_sibling(&self) -> bool {
        self.source
            .lines()
            .filter_map(quoted_include)
            .any(|name| self.original.with_file_name(name).is_file())
    }

    /// Runs the compiler's `command` under each of the `usual` standards until the source compiles.
    ///
    /// If the user has asked for a standard of this `language`, only that one is tried. If none
    /// works, the error is the first rejection of the source, or else [`UnknownStandard`].
    fn compile_under_any(
        &self,
        language: Language,
        usual: &[Standard],
        command: &CommandLine,
    ) -> Result<WorkingStandard> {
        let standards = match self.options.standard {
            Some(wanted) if wanted.language == language => &[wanted],
            _ => usual,
        };

        let mut first_rejection = None;
        let mut unknown_flag_message = String::new();
        for &standard in standards {
            let attempt = command
                .clone()
                .arg(standard.flag())
                .arg("-o")
                .arg(self.executable("main"));
            let Err(rejection) = self.try_compile(&attempt)? else {
                return Ok(WorkingStandard {
                    standard,
                    is_fallback: first_rejection.is_some(),
                });
            };

            if rejection.was_stopped {
                return Err(rejection.into());
            }
            if rejects_the_flag(&rejection, standard) {
                unknown_flag_message = rejection.output;
            } else if first_rejection.is_none() {
                first_rejection = Some(rejection);
            }
        }

        if let Some(rejection) = first_rejection {
            return Err(rejection.into());
        }
        let compiler_output = unknown_flag_message;
        Err(UnknownStandard { compiler_output }.into())
    }
}

/// Returns the value of `PATH`, with the folder of `command` added at the front.
fn path_with_folder_of(command: &Path) -> Result<OsString> {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let mut folders: Vec<_> = env::split_paths(&inherited).collect();
    if let Some(folder) = command.parent() {
        folders.insert(0, folder.to_owned());
    }
    Ok(env::join_paths(folders)?)
}

/// Returns the command that starts `executable`, with the settings for any sanitizers in it.
fn with_sanitizer_options(executable: &Path) -> CommandLine {
    // No online judge looks for leaks. The quarantine is memory that the sanitizer holds back after
    // `free`. That memory counts toward the program's memory limit, so the quarantine is kept
    // small.
    let address_options = "detect_leaks=0:handle_abort=1:print_legend=0:quarantine_size_mb=16";
    CommandLine::new(executable)
        .env("ASAN_OPTIONS", address_options)
        .env("UBSAN_OPTIONS", "print_stacktrace=1")
}

/// Returns the name in a line of the form `#include "name"`.
fn quoted_include(line: &str) -> Option<&str> {
    let rest = line.trim().strip_prefix("#include")?;
    rest.split('"').nth(1)
}

/// Whether the compiler has rejected the flag of `standard`, and not the source.
fn rejects_the_flag(rejection: &CompileError, standard: Standard) -> bool {
    let first_line = rejection.output.lines().next().unwrap_or_default();
    first_line.contains(&standard.flag())
}
