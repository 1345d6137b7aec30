//! `talchul grade`

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use walkdir::{DirEntry, WalkDir};

use super::options::Options;
use super::program::Submission;
use crate::cli::exit::Exit;
use crate::cli::host::files::{self, Existing};
use crate::cli::host::{interrupt, print};
use crate::judge::{Finding, Gradebook, Job, Language, Report, Row, Verdict};
use crate::report::Lang;

/// Judge a whole class on the same tests
#[derive(Debug, Args)]
#[command(after_help = "This is not a sandbox: every program runs with your rights.

Example:
  talchul grade 3055 homework --csv results.csv --replay pages")]
pub(in crate::cli) struct Grade {
    #[command(flatten)]
    options: Options,
    /// Source files, and folders that hold them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write the table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a web page in this folder for each program that fails
    #[arg(long, value_name = "DIR")]
    replay: Option<PathBuf>,
}

impl Grade {
    pub(in crate::cli) fn run(self) -> Result<Exit> {
        self.options.check()?;
        let (sources, lang) = (self.sources()?, self.options.lang());
        if let Some(path) = &self.csv {
            files::check_writable(path, Existing::Replace)?;
            files::check_not_input(path, sources.iter().map(PathBuf::as_path))?;
        }
        self.replay.as_deref().map_or(Ok(()), files::create_folder)?;
        print::note("this is not a sandbox: every program runs with your rights");
        // All are read first, as one program may damage another's file.
        let submissions: Vec<_> = sources.iter().map(|path| Submission::read(path)).collect();
        let names: Vec<_> = sources.iter().map(|path| path.display().to_string()).collect();
        let mut book = Gradebook::new(names.iter().map(String::as_str), lang);
        if !self.options.json {
            print::styled(book.heading())?;
        }
        let (mut exit, mut pages) = (Exit::Good, HashSet::new());
        for ((path, name), submission) in sources.iter().zip(names).zip(submissions) {
            let judged = submission.and_then(|submission| self.judge(&submission));
            interrupt::check()?;
            let (row, json) = match judged {
                Ok((job, finding)) => {
                    let command = &self.options.repeat(Some(path)).join(" ");
                    let report = Report { job: &job, finding: &finding, command, saved: None };
                    if let Err(error) = self.write_page(path, report, &mut pages) {
                        print::warn(format_args!("{error:#}"));
                        exit = Exit::Error;
                    }
                    (Row::new(name.clone(), &job, &finding), report.json(Some(&name)))
                }
                Err(error) => {
                    let row = Row::failed(name, format!("{error:#}"));
                    (row.clone(), row.error_json())
                }
            };
            exit = exit.max(row.verdict.map_or(Exit::Error, |it| {
                if it == Verdict::Accepted { Exit::Good } else { Exit::Bad }
            }));
            print::styled(if self.options.json { json + "\n" } else { book.line(&row) })?;
            book.rows.push(row);
        }
        if !self.options.json {
            print::styled(&book)?;
        }
        if let Some(path) = &self.csv {
            files::write_with(path, Existing::Replace, |out| write_csv(out, &book.rows, lang))?;
            print::note(format_args!("wrote {}", path.display()));
        }
        Ok(exit)
    }

    /// The files that are named, and the sources in the folders but for hidden ones, each once.
    fn sources(&self) -> Result<Vec<PathBuf>> {
        let is_shown = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            entry.depth() == 0
                || !(name.starts_with('.') || ["__MACOSX", "node_modules"].contains(&&*name))
        };
        let is_source = |path: &Path| {
            path.extension().and_then(|end| Language::of_extension(end.to_str()?)).is_some()
        };
        let (mut sources, mut seen) = (Vec::new(), HashSet::new());
        for path in &self.paths {
            path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
            for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_shown) {
                match entry {
                    Ok(entry)
                        if entry.path().is_dir()
                            || (entry.depth() > 0 && !is_source(entry.path())) => {}
                    Ok(entry) => {
                        let is_new = seen.insert(std::path::absolute(entry.path())?);
                        sources.extend(is_new.then(|| entry.into_path()));
                    }
                    Err(error) => print::warn(error),
                }
            }
        }
        ensure!(
            !sources.is_empty(),
            "there is no file whose name ends in .c, .cpp, .java, .kt, .py, .js, .rs or .go; unpack any archive first"
        );
        Ok(sources)
    }

    fn judge(&self, submission: &Submission) -> Result<(Job, Finding)> {
        let job = Job { is_graded: true, ..self.options.job(submission)? };
        self.options.judge(&job, submission).map(|finding| (job, finding))
    }

    /// The page is named after the source's path below the folder that was given.
    fn write_page(
        &self,
        source: &Path,
        report: Report<'_>,
        taken: &mut HashSet<String>,
    ) -> Result<()> {
        let Some((folder, failure)) =
            self.replay.as_ref().zip(report.finding.counterexample.as_ref())
        else {
            return Ok(());
        };
        let below = self
            .paths
            .iter()
            .find_map(|root| source.strip_prefix(root).ok().filter(|_| root != source));
        let below =
            below.map_or(source.file_name().unwrap_or_default(), Path::as_os_str).to_string_lossy();
        let stem = below.replace(|c: char| !c.is_alphanumeric() && !"._ ".contains(c), "-");
        let mut names = (1..usize::MAX).map(|nth| {
            if nth == 1 { format!("{stem}.html") } else { format!("{stem}-{nth}.html") }
        });
        let name = names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        files::write(&folder.join(name), report.replay(failure)?, Existing::Replace)
    }
}

fn write_csv(out: &mut dyn Write, rows: &[Row], lang: Lang) -> Result<()> {
    // Without this mark, Excel takes the file to be in the system's code page.
    out.write_all("\u{feff}".as_bytes())?;
    let mut csv = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    csv.write_record(match lang {
        Lang::En => ["source", "verdict", "passed", "run", "tests", "cause", "explanation"],
        Lang::Ko => ["파일", "결과", "통과", "실행", "전체", "원인", "설명"],
    })?;
    let text = |text: &str| {
        let is_formula =
            text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{}", if is_formula { "'" } else { "" }, crate::report::text::safe(text))
    };
    for row in rows {
        let counts = row.tally.map(|it| [it.passed, it.run, it.all].map(|count| count.to_string()));
        let [passed, run, all] = counts.unwrap_or_default();
        let verdict = row.verdict.map(|verdict| verdict.to_string()).unwrap_or_default();
        csv.write_record([
            text(&row.source),
            verdict,
            passed,
            run,
            all,
            text(&row.cause),
            text(&row.explanation),
        ])?;
    }
    Ok(csv.flush()?)
}
