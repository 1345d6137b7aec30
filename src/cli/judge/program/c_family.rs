//! How C and C++ are compiled: as online judges do, and again with sanitizers.

use std::path::Path;
use std::str::FromStr;
use std::{env, fmt};

use anyhow::Result;

use super::build::{Build, Built, Refused, Standard};
use super::command_line::CommandLine;
use super::tools;
use crate::judge::function::has_word;
use crate::judge::{Hint, Language};

/// The standards of each, in the order in which they are tried.
const YEARS: [(Language, &[u8]); 2] =
    [(Language::Cpp, &[17, 14, 20, 11, 23]), (Language::C, &[11, 23, 17, 99])];

const SANITIZERS: [&str; 5] = [
    "-O0",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

impl Standard {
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
        let (compiler, target) =
            self.find(if language == Language::C { &tools::C } else { &tools::CPP })?;
        self.save("fallback/bits/stdc++.h", include_str!("harness/stdc++.h"))?;
        // MSYS2's compiler finds its own libraries only on the PATH.
        let path = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(
            compiler.parent().map(Path::to_owned).into_iter().chain(env::split_paths(&path)),
        )?;
        let line = CommandLine::new(compiler)
            .env("PATH", path)
            .args(["-O2", "-w", "-fmax-errors=5", "-DONLINE_JUDGE"])
            .args(self.wishes.is_for_baekjoon.then_some("-DBOJ"))
            // GCC, which the judges use, only warns of this.
            .args(["-Wno-c++11-narrowing", "-idirafter", "fallback", "-iquote"])
            .arg(self.path.with_file_name("."))
            .args(inputs);
        let stack = self.wishes.limits.stack();
        let line = match (cfg!(windows), target.contains("msvc")) {
            (true, true) => line.arg(format!("-Wl,/STACK:{stack}")),
            (true, false) => line.arg("-static").arg(format!("-Wl,--stack,{stack}")),
            (false, _) => line.arg("-lm"),
        };
        let (standard, is_usual) = self.first_standard(language, &line)?;
        let checked = self.executable("checked");
        let build = line.arg(standard.flag()).args(SANITIZERS).arg("-o").arg(&checked);
        let start = CommandLine::new(checked)
            .env("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1")
            .env("UBSAN_OPTIONS", "print_stacktrace=1");
        let included = self
            .source
            .lines()
            .filter_map(|line| line.trim().strip_prefix("#include")?.split('"').nth(1));
        let has_others =
            included.map(|name| self.path.with_file_name(name)).any(|path| path.is_file());
        let hints = [
            (!is_usual).then(|| Hint::Standard(standard.to_string())),
            has_others.then_some(Hint::SeveralFiles),
        ];
        Ok(Built {
            sanitized: Some([build, start]),
            hints: hints.into_iter().flatten().collect(),
            ..Built::of(CommandLine::new(self.executable("main")))
        })
    }

    /// Compiles under the first standard that will do. Tells whether that is the first that the
    /// compiler knows.
    fn first_standard(&self, language: Language, line: &CommandLine) -> Result<(Standard, bool)> {
        let wanted = self.wishes.standard.filter(|it| it.language == language);
        let (mut first, mut unknown) = (None, None);
        // Each try costs a compilation, and only `gets` needs C++11 rather than 14.
        let may_help = |it: Standard| {
            (it.language, it.year) != (Language::Cpp, 11) || has_word(self.source, "gets")
        };
        let is_tried = |&it: &Standard| {
            it.language == language && wanted.map_or_else(|| may_help(it), |wanted| it == wanted)
        };
        for standard in Standard::all().filter(is_tried) {
            match self.compile(
                &line.clone().arg(standard.flag()).arg("-o").arg(self.executable("main")),
            )? {
                Ok(()) => return Ok((standard, first.is_none())),
                Err(refused @ Refused { was_stopped: true, .. }) => return Err(refused.into()),
                Err(refused) if is_unknown(standard, &refused) => unknown = Some(refused),
                Err(refused) => first = first.or(Some(refused)),
            }
        }
        Err(match (first, unknown) {
            (Some(refused), _) => refused.into(),
            (None, refused) => anyhow::anyhow!(
                "this compiler lacks that standard; install a newer one\n{}",
                refused.map(|it| it.output).unwrap_or_default()
            ),
        })
    }
}

/// Whether it is the flag that was refused, and not the source.
fn is_unknown(standard: Standard, refused: &Refused) -> bool {
    refused.output.lines().next().is_some_and(|line| line.contains(&standard.flag()))
}
