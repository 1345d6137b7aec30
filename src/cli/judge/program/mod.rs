//! The program under test: from a source file or a command to something that answers inputs.

mod build;
mod function;
mod source;
mod tools;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, bail};
use tempfile::TempDir;

use super::process::run;
use crate::Problem;
use crate::cli::host::encoding::decode;
use crate::judge::{Language, Limits, Request, Run};
use build::Build;

/// Far more than any judge accepts, so a larger file is not a solution.
const LARGEST_SOURCE: u64 = 16 << 20;

/// What the user handed in.
#[derive(Clone, Debug)]
pub(crate) enum Submission {
    Source { path: PathBuf, language: Language, text: String },
    Command { program: OsString, args: Vec<OsString> },
}

impl Submission {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", path.display());
        let metadata = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Err(anyhow!("there is no such file"))
            }
            found => found.map_err(Into::into),
        };
        let metadata = metadata.with_context(cannot_read)?;
        let Some(language) = path.extension().and_then(|end| Language::of_extension(end.to_str()?))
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
        let text =
            decode(fs::read(path).with_context(cannot_read)?).trim_start_matches('\u{feff}').into();
        Ok(Self::Source { path: path.to_owned(), language, text })
    }

    pub(crate) fn language(&self) -> Option<Language> {
        match self {
            Self::Source { language, .. } => Some(*language),
            Self::Command { program, .. } => {
                Language::of_interpreter(Path::new(program).file_stem()?.to_str()?)
            }
        }
    }

    /// What the report calls it.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Source { path, language, .. } => {
                format!("{} ({})", path.display(), language.name())
            }
            Self::Command { program, .. } => program.display().to_string(),
        }
    }

    /// The source text, or nothing for a command.
    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Source { text, .. } => text,
            Self::Command { .. } => "",
        }
    }

    /// Whether this is Java that does not start from a class `Main` outside any package.
    pub(crate) fn has_unusual_java_name(&self) -> bool {
        matches!(self, Self::Source { language: Language::Java, text, .. }
            if source::JavaNames::of(text).main != "Main")
    }

    /// Gives the program, or the output of the compiler that refused it.
    pub(crate) fn build(
        &self,
        problem: &Problem,
        limits: Limits,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Result<Program, String>> {
        let scratch = tempfile::Builder::new().prefix("talchul-").tempdir();
        let scratch = scratch.context("cannot make a folder for temporary files")?;
        let line = match self {
            Self::Source { path, language, text } => {
                if let Some(function) = &problem.function
                    && let Some(complaint) = function::check(function, *language, text)?
                {
                    return Ok(Err(complaint));
                }
                let path = path::absolute(path)?;
                let origin = path.parent().unwrap_or(&path);
                let build =
                    Build { source: text, origin, folder: scratch.path(), limits, cancelled };
                build.compile(problem, *language)?
            }
            Self::Command { program, args } => Ok(CommandLine::from_user(program, args)?),
        };
        let names = FileNames::new(scratch.path(), self);
        let is_function = problem.function.is_some() && matches!(self, Self::Source { .. });
        Ok(match line {
            Ok(line) => Ok(Program { line, names, is_function, scratch }),
            Err(run) => Err(decode(run.stdout) + &names.restore(run.stderr)),
        })
    }
}

/// A program that is ready to run. Its files go when it is dropped.
pub(crate) struct Program {
    line: CommandLine,
    names: FileNames,
    is_function: bool,
    scratch: TempDir,
}

impl Program {
    /// Runs the program in a folder of its own.
    pub(crate) fn run(&self, request: &Request, cancelled: &dyn Fn() -> bool) -> Result<Run> {
        let Request { input, copy_to, limits } = request;
        // Standard input is a file, as on a judge: it can be mapped, reopened or left unread.
        let prepare = || -> std::io::Result<_> {
            let folder = tempfile::tempdir_in(&self.scratch)?;
            let file = tempfile::NamedTempFile::new_in(&self.scratch)?.into_temp_path();
            fs::write(&file, input)?;
            if let Some(name) = copy_to {
                fs::write(folder.path().join(name), input)?;
            }
            Ok((File::open(&file)?, file, folder))
        };
        let (stdin, _file, folder) = prepare().context("cannot write a temporary file")?;
        let mut command = self.line.command(folder.path());
        command.stdin(stdin);
        let mut run = run(command, *limits, cancelled).with_context(|| self.line.cannot_start())?;
        if self.is_function {
            let value = fs::read(folder.path().join(function::VALUE_FILE)).unwrap_or_default();
            run.stderr.insert_str(0, &decode(std::mem::replace(&mut run.stdout, value)));
        }
        Ok(Run { stderr: self.names.restore(run.stderr), ..run })
    }
}

/// What messages call the copy of the source, and what the user calls it.
struct FileNames(Vec<(String, String)>);

impl FileNames {
    fn new(scratch: &Path, submission: &Submission) -> Self {
        let mut names = vec![(scratch.join("").display().to_string(), String::new())];
        if let Submission::Source { path, .. } = submission {
            let copies = ["cpp", "cjs", "mjs", "c", "kt", "py", "rs", "go"];
            let own = path.file_name().unwrap_or_default().display().to_string();
            let copy = copies.map(|end| format!("main.{end}")).into_iter();
            names.extend(
                copy.filter(|copy| scratch.join(copy).exists()).map(|copy| (copy, own.clone())),
            );
        }
        Self(names)
    }

    fn restore(&self, message: String) -> String {
        self.0.iter().fold(message, |text, (copy, own)| text.replace(copy, own))
    }
}

/// A command line that can be started many times.
#[derive(Clone, Debug)]
struct CommandLine {
    program: OsString,
    args: Vec<OsString>,
    env: Vec<(&'static str, OsString)>,
}

impl CommandLine {
    fn new(program: impl Into<OsString>) -> Self {
        Self { program: program.into(), args: Vec::new(), env: Vec::new() }
    }

    /// The user's own command, made to work from the scratch folder.
    fn from_user(program: &OsString, args: &[OsString]) -> Result<Self> {
        let found = which::which(program).map_err(|_| {
            let name = program.display();
            if Path::new(program).is_file() {
                anyhow!("cannot run {name}: write it as ./{name}, and make sure it is executable")
            } else {
                anyhow!("cannot find the command {name}")
            }
        })?;
        let anchored = args.iter().map(|arg| match path::absolute(arg) {
            Ok(path) if path.exists() => path.into(),
            _ => arg.clone(),
        });
        let line = Self::new(path::absolute(found)?).args(anchored);
        // `java Main` looks for its class in the working folder unless told otherwise.
        let classes = std::env::var_os("CLASSPATH").unwrap_or(path::absolute(".")?.into());
        Ok(line.env("CLASSPATH", classes).env("PYTHONDONTWRITEBYTECODE", "1".into()))
    }

    fn arg(self, arg: impl Into<OsString>) -> Self {
        self.args([arg])
    }

    fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    fn env(mut self, name: &'static str, value: OsString) -> Self {
        self.env.push((name, value));
        self
    }

    fn command(&self, folder: &Path) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.args).envs(self.env.iter().cloned()).current_dir(folder);
        command
    }

    fn cannot_start(&self) -> String {
        format!("cannot start {}", self.program.display())
    }
}
