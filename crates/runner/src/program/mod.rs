//! The program under test: from a source file or a command to something that answers inputs.

mod build;
mod c_family;
mod command_line;
mod function;
mod go;
mod jvm;
mod own_files;
mod pythons;
mod runs;
mod sandbox;
mod scripts;
mod source;
mod tools;

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use build::{Build, Built, Refused};
pub use build::{LARGEST_SOURCE, Standard, Wishes, read_source};
use command_line::CommandLine;
pub use own_files::{Helper, OwnFiles};
use runs::FileNames;
pub use runs::Program;
pub use sandbox::Sandbox;
use source::JavaNames;
use talchul_core::Problem;
use talchul_judge::function::missing_definition;
use talchul_judge::{Hint, Language};

/// What the user handed in.
#[derive(Clone, Debug)]
pub enum Submission {
    Source {
        path: PathBuf,
        language: Language,
        text: String,
    },
    Command {
        program: OsString,
        args: Vec<OsString>,
    },
}

impl Submission {
    pub fn read(path: &Path) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", path.display());
        let metadata = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(anyhow!("there is no such file"))
            }
            found => found.map_err(Into::into),
        };
        let metadata = metadata.with_context(cannot_read)?;
        let Some(language) = path
            .extension()
            .and_then(|end| Language::of_extension(end.to_str()?))
        else {
            bail!(
                "cannot tell the language of {}: its name should end in .c, .cpp, .java, .kt, .py, \
                 .js, .rs or .go\n\
                 For any other program, give the command that runs it: \
                 talchul judge PROBLEM -- COMMAND",
                path.display()
            );
        };
        if !metadata.is_file() || metadata.len() > LARGEST_SOURCE {
            bail!("{} is not a source file of at most 16 MiB", path.display());
        }
        let text = read_source(path)?;
        let language = match language {
            Language::Python => pythons::of_source(&text),
            other => other,
        };
        Ok(Self::Source {
            path: path.to_owned(),
            language,
            text,
        })
    }

    pub fn language(&self) -> Option<Language> {
        match self {
            Self::Source { language, .. } => Some(*language),
            Self::Command { program, .. } => {
                match Language::of_interpreter(Path::new(program).file_stem()?.to_str()?)? {
                    Language::Python => Some(pythons::of_interpreter(program)),
                    other => Some(other),
                }
            }
        }
    }

    /// What the report calls it.
    pub fn name(&self) -> String {
        match self {
            Self::Source { path, language, .. } => {
                format!("{} ({})", path.display(), language.name())
            }
            Self::Command { program, .. } => program.display().to_string(),
        }
    }

    /// The name of the source file and its text, or nothing for a command.
    pub fn file(&self) -> (String, &str) {
        match self {
            Self::Source { path, text, .. } => (
                path.file_name().unwrap_or_default().display().to_string(),
                text,
            ),
            Self::Command { .. } => Default::default(),
        }
    }

    /// Gives the program, or the output of the compiler that refused it.
    pub fn build(&self, problem: &Problem, wishes: Wishes<'_>) -> Result<Result<Program, String>> {
        let scratch = tempfile::Builder::new().prefix("talchul-").tempdir();
        let scratch = scratch.context("cannot make a folder for temporary files")?;
        let mut names = FileNames(vec![(
            scratch.path().join("").display().to_string(),
            String::new(),
        )]);
        let sandbox = wishes.sandbox.cloned();
        let (mut path, language, text) = match self {
            Self::Source {
                path,
                language,
                text,
            } => (path::absolute(path)?, *language, text),
            Self::Command { program, args } => {
                let mut built = Built::of(CommandLine::from_user(program, args)?);
                if is_python_with_a_script(program, args) {
                    built.warm = Some(scripts::warm_python(&built.cold, scratch.path())?);
                }
                return Ok(Ok(Program::new(built, names, false, scratch, sandbox)));
            }
        };
        if let Some(complaint) = missing_definition(problem, language, text)? {
            return Ok(Err(complaint));
        }
        let mut copy = name_of_copy(&path, language, text, problem.function.is_some());
        let mut helpers = Vec::new();
        if let Some(own_files) = wishes.own_files {
            let copied = own_files.copy_to(scratch.path(), language, text)?;
            // A script may import a `main.py`, whose place its own copy must not take.
            if copy == "main.py"
                && own_files
                    .helpers
                    .iter()
                    .any(|part| part.path.ends_with(&copy))
            {
                copy.insert_str(0, "talchul_");
            }
            path = copied.main;
            helpers = copied.units;
            names
                .0
                .extend(OwnFiles::prefixes().map(|prefix| (prefix, String::new())));
        }
        names.0.push((copy.clone(), self.file().0));
        let build = Build {
            source: text,
            copy: &copy,
            path: &path,
            helpers: &helpers,
            folder: scratch.path(),
            wishes,
        };
        build.save(&copy, text)?;
        let outcome = match &problem.function {
            Some(function) => build.function(problem, function, language),
            None => whole_program(&build, language),
        };
        match outcome.map_err(anyhow::Error::downcast::<Refused>) {
            Ok(mut ways) => {
                let has_helpers = wishes.own_files.is_some_and(|own| !own.helpers.is_empty());
                // The builds of C and C++ know better which files they have used.
                let is_c_family = matches!(language, Language::C | Language::Cpp);
                if has_helpers && !is_c_family && !ways.hints.contains(&Hint::SeveralFiles) {
                    ways.hints.push(Hint::SeveralFiles);
                }
                Ok(Ok(Program::new(
                    ways,
                    names,
                    problem.function.is_some(),
                    scratch,
                    sandbox,
                )))
            }
            Err(refused) => Ok(Err(names.restore(refused?.output))),
        }
    }
}

/// Whether a command has the form `python3 x.py`, and nothing more.
fn is_python_with_a_script(program: &OsStr, args: &[OsString]) -> bool {
    let name = Path::new(program)
        .file_stem()
        .and_then(OsStr::to_str)
        .unwrap_or_default();
    let is_python = matches!(
        Language::of_interpreter(name),
        Some(Language::Python | Language::PyPy)
    );
    is_python && matches!(args, [script] if Path::new(script).is_file())
}

fn name_of_copy(path: &Path, language: Language, text: &str, is_function: bool) -> String {
    let is_import = |line: &str| line.starts_with("import ") || line.starts_with("import{");
    let is_module = || {
        path.extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("mjs"))
            || text.lines().any(is_import)
    };
    let extension = match language {
        Language::Java => {
            let usual = if is_function { "Solution" } else { "Main" };
            return format!(
                "{}.java",
                JavaNames::of(text).public.as_deref().unwrap_or(usual)
            );
        }
        Language::C => "c",
        Language::Cpp => "cpp",
        Language::Kotlin => "kt",
        Language::Python | Language::PyPy => "py",
        Language::JavaScript if is_module() => "mjs",
        Language::JavaScript => "cjs",
        Language::Rust => "rs",
        Language::Go => "go",
    };
    format!("main.{extension}")
}

fn whole_program(build: &Build<'_>, language: Language) -> Result<Built> {
    let helpers: Vec<_> = build.helpers.iter().map(String::as_str).collect();
    match language {
        Language::C | Language::Cpp => c_program(build, language, &helpers),
        Language::Java => {
            let main = JavaNames::of(build.source).main;
            let mut ways = build.java(&main, &helpers)?;
            ways.hints
                .extend((main != "Main").then_some(Hint::JavaName));
            Ok(ways)
        }
        Language::Kotlin => build.kotlin(),
        Language::Python | Language::PyPy => build.python(),
        Language::JavaScript => build.javascript(),
        Language::Rust => {
            let flags = ["--edition=2021", "-O", "-Awarnings", "--cfg=ONLINE_JUDGE"];
            let rustc = CommandLine::new(build.find(&tools::RUST)?.0);
            let stack = if cfg!(windows) {
                Some(rust_stack_flag(build, &rustc)?)
            } else {
                None
            };
            build.native(rustc.args(flags).args(stack))
        }
        Language::Go => build.go(),
    }
}

/// The `units` are added only if it cannot be built alone, since a leftover file may clash with it.
fn c_program(build: &Build<'_>, language: Language, units: &[&str]) -> Result<Built> {
    let alone = build.c_family(language, &[build.copy]);
    let refusal = alone
        .as_ref()
        .err()
        .and_then(anyhow::Error::downcast_ref::<Refused>);
    if units.is_empty() || refusal.is_none_or(|refused| refused.was_stopped) {
        return alone;
    }
    let mut together = build.c_family(language, &[&[build.copy], units].concat())?;
    if !together.hints.contains(&Hint::SeveralFiles) {
        together.hints.push(Hint::SeveralFiles);
    }
    Ok(together)
}

/// On Windows the size of the stack is in the program's file, and each linker has its own flag.
fn rust_stack_flag(build: &Build<'_>, rustc: &CommandLine) -> Result<String> {
    let version = build.run(&rustc.clone().arg("-vV"))?.stdout;
    let stack = build.wishes.limits.stack();
    Ok(if String::from_utf8_lossy(&version).contains("-msvc") {
        format!("-Clink-arg=/STACK:{stack}")
    } else {
        format!("-Clink-arg=-Wl,--stack,{stack}")
    })
}
