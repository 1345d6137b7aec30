//! How C and C++ are compiled: as online judges do, and again with sanitizers.

use std::path::Path;
use std::str::FromStr;
use std::{env, fmt};

use anyhow::Result;

use super::build::{Build, Built, Refused, Standard};
use super::command_line::CommandLine;
use super::tools;
use talchul_judge::syntax::has_word;
use talchul_judge::{Hint, Language, Termination};

/// The standards of each, in the order in which they are tried.
const YEARS: [(Language, &[u8]); 2] = [
    (Language::Cpp, &[17, 14, 20, 11, 23]),
    (Language::C, &[11, 23, 17, 99]),
];

const SANITIZERS: [&str; 5] = [
    "-O0",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

/// LeetCode's help page names the address sanitizer, and its messages show the other.
const LEETCODE_SANITIZERS: &[&str] = &[
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-DTALCHUL_SANITIZED",
];
/// Without sanitizers, GCC's and Clang's libraries can still check each index of a container.
const LIBRARY_ASSERTIONS: &[&str] = &[
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST",
];
/// The checks for undefined behaviour in a form that needs no library.
const TRAPS: &[&str] = &[
    "-fsanitize=undefined",
    "-fsanitize-undefined-trap-on-error",
    "-DTALCHUL_TRAPPING",
];

impl Standard {
    fn cpp(year: u8) -> Self {
        Self {
            language: Language::Cpp,
            year,
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        YEARS
            .into_iter()
            .flat_map(|(language, years)| years.iter().map(move |&year| Self { language, year }))
    }

    /// With the names of the drafts, which older compilers know too.
    fn flag(self) -> String {
        match (self.language, self.year) {
            (Language::Cpp, 20) => "-std=gnu++2a".into(),
            (Language::Cpp, 23) => "-std=gnu++2b".into(),
            (Language::Cpp, year) => format!("-std=gnu++{year}"),
            (_, 23) => "-std=gnu2x".into(),
            (_, year) => format!("-std=gnu{year}"),
        }
    }
}

impl fmt::Display for Standard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.language.name(), self.year)
    }
}

impl FromStr for Standard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_uppercase().replace("GNU", "C");
        let is_meant = |it: &Self| text == it.to_string() || text == it.year.to_string();
        Self::all()
            .find(is_meant)
            .ok_or("write c++11, c++14, c++17, c++20, c++23, c99, c11, c17 or c23")
    }
}

impl Build<'_> {
    /// `inputs` is the file to compile, after any flags of its own.
    pub(super) fn c_family(&self, language: Language, inputs: &[&str]) -> Result<Built> {
        let mut line = self.c_compiler(language)?.args(inputs);
        if !cfg!(windows) {
            line = line.arg("-lm");
        }
        // Each try costs a compilation, and only `gets` needs C++11 rather than 14.
        let may_help =
            |standard: &Standard| *standard != Standard::cpp(11) || has_word(self.source, "gets");
        let usual = Standard::all().filter(|standard| standard.language == language);
        let standards = self.standards(language, usual.filter(may_help).collect());
        let (standard, is_usual) = self.first_standard(&standards, &line)?;

        let checked = self.executable("checked");
        let compile = line
            .arg(standard.flag())
            .args(SANITIZERS)
            .arg("-o")
            .arg(&checked);
        let mut built = Built::of(CommandLine::new(self.executable("main")));
        built.sanitized = Some([compile, under_sanitizers(&checked)]);
        if !is_usual {
            built.hints.push(Hint::Standard(standard.to_string()));
        }
        if self.includes_a_sibling() {
            built.hints.push(Hint::SeveralFiles);
        }
        Ok(built)
    }

    /// Compiles as LeetCode does: as C++23, and with sanitizers in the build that is judged.
    pub(super) fn leetcode_cpp(&self, inputs: &[&str]) -> Result<Built> {
        let compiler = self.c_compiler(Language::Cpp)?;
        let has_sanitizers = self.can_build_with(&compiler, LEETCODE_SANITIZERS)?;
        let mut line = compiler.clone();
        if has_sanitizers {
            line = line.args(LEETCODE_SANITIZERS);
        } else {
            line = line.args(LIBRARY_ASSERTIONS);
            if self.can_build_with(&compiler, TRAPS)? {
                line = line.args(TRAPS);
            }
        }
        let line = line.args(inputs);

        // A compiler may know C++23 only in part, so C++20 is tried too. The older standards take
        // code that LeetCode refuses, and are only for a compiler that knows neither.
        let standards = self.standards(Language::Cpp, [23, 20].map(Standard::cpp).into());
        if let Err(error) = self.first_standard(&standards, &line) {
            if !error.is::<UnknownStandard>() {
                return Err(error);
            }
            let older = self.standards(Language::Cpp, [17, 14, 11].map(Standard::cpp).into());
            self.first_standard(&older, &line)?;
        }

        let mut built = Built::of(under_sanitizers(&self.executable("main")));
        if !has_sanitizers {
            built.hints.push(Hint::NoSanitizers);
        }
        if self.includes_a_sibling() {
            built.hints.push(Hint::SeveralFiles);
        }
        Ok(built)
    }

    /// The compiler with the flags that every build has.
    fn c_compiler(&self, language: Language) -> Result<CommandLine> {
        let (compiler, target) = self.find(if language == Language::C {
            &tools::C
        } else {
            &tools::CPP
        })?;
        self.save("fallback/bits/stdc++.h", include_str!("harness/stdc++.h"))?;
        // MSYS2's compiler finds its own libraries only on the PATH.
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(
            compiler
                .parent()
                .map(Path::to_owned)
                .into_iter()
                .chain(env::split_paths(&path)),
        )?;
        let line = CommandLine::new(compiler)
            .env("PATH", path)
            .args(["-O2", "-w", "-fmax-errors=5", "-DONLINE_JUDGE"])
            .args(self.wishes.is_for_baekjoon.then_some("-DBOJ"))
            // GCC, which the judges use, only warns of this.
            .args(["-Wno-c++11-narrowing", "-idirafter", "fallback", "-iquote"])
            .arg(self.path.with_file_name("."));
        let stack = self.wishes.limits.stack();
        Ok(match (cfg!(windows), target.contains("msvc")) {
            (true, true) => line.arg(format!("-Wl,/STACK:{stack}")),
            (true, false) => line.arg("-static").arg(format!("-Wl,--stack,{stack}")),
            (false, _) => line,
        })
    }

    /// Whether a program that is built with `flags` runs. A compiler may take them, and lack
    /// their library.
    fn can_build_with(&self, compiler: &CommandLine, flags: &[&str]) -> Result<bool> {
        self.save("talchul_probe.cpp", "int main() {}\n")?;
        let probe = self.executable("talchul_probe");
        let build = compiler
            .clone()
            .args(flags)
            .args(["talchul_probe.cpp", "-o"])
            .arg(&probe);
        if self.compile(&build)?.is_err() {
            return Ok(false);
        }
        let run = self.run(&under_sanitizers(&probe));
        Ok(run.is_ok_and(|run| run.termination == Termination::Exit(0)))
    }

    fn includes_a_sibling(&self) -> bool {
        let lines = self.source.lines();
        let mut included =
            lines.filter_map(|line| line.trim().strip_prefix("#include")?.split('"').nth(1));
        included.any(|name| self.path.with_file_name(name).is_file())
    }

    /// The standard that the user has asked for, or else the `usual` ones.
    fn standards(&self, language: Language, usual: Vec<Standard>) -> Vec<Standard> {
        match self.wishes.standard {
            Some(wanted) if wanted.language == language => vec![wanted],
            _ => usual,
        }
    }

    /// Compiles under the first of `standards` that will do. Tells whether that is the first that
    /// the compiler knows.
    fn first_standard(
        &self,
        standards: &[Standard],
        line: &CommandLine,
    ) -> Result<(Standard, bool)> {
        let mut first_refusal = None;
        let mut unknown = String::new();
        for &standard in standards {
            let build = line
                .clone()
                .arg(standard.flag())
                .arg("-o")
                .arg(self.executable("main"));
            match self.compile(&build)? {
                Ok(()) => return Ok((standard, first_refusal.is_none())),
                Err(
                    refused @ Refused {
                        was_stopped: true, ..
                    },
                ) => return Err(refused.into()),
                Err(refused) if is_unknown(standard, &refused) => unknown = refused.output,
                Err(refused) => first_refusal = first_refusal.or(Some(refused)),
            }
        }
        Err(match first_refusal {
            Some(refused) => refused.into(),
            None => UnknownStandard(unknown).into(),
        })
    }
}

/// With what the compiler printed.
#[derive(Debug, thiserror::Error)]
#[error("this compiler lacks that standard; install a newer one\n{0}")]
struct UnknownStandard(String);

/// Starts a program with the options that its sanitizers need, if it has any.
fn under_sanitizers(program: &Path) -> CommandLine {
    // No judge looks for leaks. The memory that is held back after `free` counts against the limit,
    // so it is kept small.
    let address = "detect_leaks=0:handle_abort=1:print_legend=0:quarantine_size_mb=16";
    CommandLine::new(program)
        .env("ASAN_OPTIONS", address)
        .env("UBSAN_OPTIONS", "print_stacktrace=1")
}

/// Whether it is the flag that was refused, and not the source.
fn is_unknown(standard: Standard, refused: &Refused) -> bool {
    refused
        .output
        .lines()
        .next()
        .is_some_and(|line| line.contains(&standard.flag()))
}
