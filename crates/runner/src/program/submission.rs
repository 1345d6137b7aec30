//! What the user submits to be judged, and the steps that turn it into a [`Program`].

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use talchul_core::problem::ProblemInfo;
use talchul_judge::function::missing_definition;
use talchul_judge::{Hint, Language};

use super::build::{Build, BuildOptions, CompileError, Runnable};
use super::file_names::FileNames;
use super::languages;
use super::own_files::OwnFiles;
use super::run::{AnswerFrom, Program};
use super::source::{LARGEST_SOURCE, read_source};
use crate::toolchain::{CommandLine, create_scratch_folder, python};

/// A solution as the user submits it.
#[derive(Clone, Debug)]
pub enum Submission {
    /// A source file, which talchul builds.
    Source {
        /// The path as the user wrote it.
        path: PathBuf,
        /// The language that the file is written in.
        language: Language,
        /// The decoded contents of the file.
        text: String,
    },
    /// A command that runs a solution.
    Command {
        /// The first word of the command.
        program: OsString,
        /// The remaining words.
        args: Vec<OsString>,
    },
}

/// The result of a build in which talchul itself met no error.
pub enum BuildOutcome {
    /// The program can be run.
    Ready(Box<Program>),
    /// The source does not compile.
    Rejected {
        /// What the compiler printed.
        compiler_output: String,
    },
}

impl Submission {
    /// Reads a source file. Its extension gives its language.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, has an unknown extension, or is too large.
    pub fn read(path: &Path) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", path.display());
        let metadata = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Err(anyhow!("there is no such file").context(cannot_read()));
            }
            result => result.with_context(cannot_read)?,
        };

        let extension = path.extension().and_then(OsStr::to_str);
        let Some(mut language) = extension.and_then(Language::of_extension) else {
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
        if language == Language::Python {
            language = python::language_of_source(&text);
        }
        Ok(Self::Source {
            path: path.to_owned(),
            language,
            text,
        })
    }

    /// The language of the solution. For a command, it is known only if an interpreter is named.
    pub fn language(&self) -> Option<Language> {
        match self {
            Self::Source { language, .. } => Some(*language),
            Self::Command { program, .. } => match language_by_command_name(program)? {
                Language::Python => Some(python::language_of_interpreter(program)),
                other => Some(other),
            },
        }
    }

    /// The name of the solution in a report, such as `src/Main.java (Java)`.
    pub fn name(&self) -> String {
        match self {
            Self::Source { path, language, .. } => {
                format!("{} ({})", path.display(), language.name())
            }
            Self::Command { program, .. } => program.display().to_string(),
        }
    }

    /// The name of the source file without its folder. It is empty for a command.
    pub fn file_name(&self) -> String {
        match self {
            Self::Source { path, .. } => file_name_of(path),
            Self::Command { .. } => String::new(),
        }
    }

    /// The text of the source file. It is empty for a command.
    pub fn source(&self) -> &str {
        match self {
            Self::Source { text, .. } => text,
            Self::Command { .. } => "",
        }
    }

    /// Builds the solution of `problem` in a new temporary folder, called the scratch folder.
    ///
    /// # Errors
    ///
    /// Fails if a compiler or the command is missing, or if a temporary file cannot be written. A
    /// source that does not compile is not an error, but [`BuildOutcome::Rejected`].
    pub fn build(&self, problem: &ProblemInfo, options: BuildOptions<'_>) -> Result<BuildOutcome> {
        let scratch = create_scratch_folder()?;
        let mut names = FileNames::default();
        // Joining an empty name adds the final separator.
        names.hide_prefix(scratch.path().join("").display().to_string());

        let mut answer_from = AnswerFrom::Stdout;
        let result = match self {
            Self::Command { program, args } => prepare_command(program, args, scratch.path()),
            Self::Source {
                path,
                language,
                text,
            } => {
                if let Some(compiler_output) = missing_definition(problem, *language, text)? {
                    return Ok(BuildOutcome::Rejected { compiler_output });
                }
                if problem.function.is_some() {
                    answer_from = AnswerFrom::ValueFile;
                }
                let file = SourceFile {
                    path,
                    language: *language,
                    text,
                };
                file.build(problem, options, scratch.path(), &mut names)
            }
        };

        match result {
            Ok(runnable) => {
                let sandbox = options.sandbox.cloned();
                let program = Program::new(runnable, names, answer_from, scratch, sandbox);
                Ok(BuildOutcome::Ready(Box::new(program)))
            }
            Err(error) => {
                // Any other kind of error is not the fault of the source, so it is passed on.
                let rejection = error.downcast::<CompileError>()?;
                let compiler_output = names.restore(rejection.output);
                Ok(BuildOutcome::Rejected { compiler_output })
            }
        }
    }
}

/// The fields of [`Submission::Source`].
struct SourceFile<'a> {
    path: &'a Path,
    language: Language,
    text: &'a str,
}

impl SourceFile<'_> {
    /// Copies the source into `scratch` and builds it. Adds the names of the copies to `names`.
    fn build(
        &self,
        problem: &ProblemInfo,
        options: BuildOptions<'_>,
        scratch: &Path,
        names: &mut FileNames,
    ) -> Result<Runnable> {
        let mut original = path::absolute(self.path)?;
        let mut copy_name = languages::copy_name(problem, self.language, self.path, self.text);
        let mut extra_units = Vec::new();

        if let Some(own_files) = options.own_files {
            // From here on, the private copy is used instead of the student's folder.
            let copied = own_files.copy_to(scratch, self.language, self.text)?;
            original = copied.main;
            extra_units = copied.units;
            for prefix in OwnFiles::prefixes() {
                names.hide_prefix(prefix);
            }
            // A script may import another file called `main.py`. Then the script's copy needs a
            // different name.
            if copy_name == "main.py" && own_files.has_helper_named("main.py") {
                copy_name.insert_str(0, "talchul_");
            }
        }
        names.rename(copy_name.clone(), file_name_of(self.path));

        let build = Build {
            source: self.text,
            copy_name: &copy_name,
            original: &original,
            extra_units: &extra_units,
            scratch,
            options,
        };
        build.save(&copy_name, self.text)?;
        let mut runnable = match &problem.function {
            Some(function) => build.function(problem, function, self.language)?,
            None => build.whole_program(self.language)?,
        };

        // The builds of C and C++ add this hint themselves, since they know which files they used.
        let is_c_family = matches!(self.language, Language::C | Language::Cpp);
        let has_helpers = options.own_files.is_some_and(|own| !own.helpers.is_empty());
        if has_helpers && !is_c_family {
            runnable.add_hint(Hint::SeveralFiles);
        }
        Ok(runnable)
    }
}

/// Prepares the user's own command. Only one of the form `python3 x.py` also gets warm runs, which
/// run the script many times in one process.
fn prepare_command(program: &OsStr, args: &[OsString], scratch: &Path) -> Result<Runnable> {
    let mut runnable = Runnable::new(CommandLine::from_user(program, args)?);

    let language = language_by_command_name(program);
    let is_python = matches!(language, Some(Language::Python | Language::PyPy));
    let has_only_a_script = matches!(args, [script] if Path::new(script).is_file());
    if is_python && has_only_a_script {
        runnable.warm = Some(languages::warm_python(&runnable.cold, scratch)?);
    }
    Ok(runnable)
}

/// The language that a command's name suggests, such as JavaScript for `/usr/bin/node`.
fn language_by_command_name(program: &OsStr) -> Option<Language> {
    let name = Path::new(program).file_stem()?.to_str()?;
    Language::of_interpreter(name)
}

fn file_name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
