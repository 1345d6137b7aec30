//! Hints about a failure, from what the program printed and from small experiments.

use anyhow::Result;

use super::check::{Verdict, tokens};
use super::runner::{Runner, Termination};
use super::suite::FixedTest;
use super::tester::{Tester, Trial};

/// How many other inputs an experiment tries.
const TRIED: usize = 16;

const FILE_NOT_FOUND: [&str; 6] = [
    "FileNotFoundError",
    "FileNotFoundException",
    "NoSuchFileException",
    "ENOENT",
    "kind: NotFound",
    "no such file or directory",
];
const STACK_OVERFLOW: [&str; 5] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack",
    "overflowed its stack",
    "stack overflow",
];
const OUT_OF_BOUNDS: [&str; 5] =
    ["IndexError", "IndexOutOfBounds", "index out of", "out_of_range", "properties of undefined"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    DebugOutput,
    NoOutput,
    /// With the word as it should be.
    Misspelled(String),
    MissingFile,
    StackOverflow,
    OutOfBounds,
    /// With the code.
    ExitCode(i32),
    Waits,
    TooMuchWork,
    /// The first line is right, and the route after it is not.
    BadRoute,
    StateBetweenCases,
    OnlyOblong,
    Flaky,
    /// The program passes, but a judge will not start it under this name.
    JavaName,
}

impl Hint {
    pub(crate) fn id(&self) -> &'static str {
        match self {
            Self::DebugOutput => "debug-output",
            Self::NoOutput => "no-output",
            Self::Misspelled(_) => "misspelled",
            Self::MissingFile => "file-not-found",
            Self::StackOverflow => "stack-overflow",
            Self::OutOfBounds => "out-of-bounds",
            Self::ExitCode(_) => "exit-code",
            Self::Waits => "waits",
            Self::TooMuchWork => "too-much-work",
            Self::BadRoute => "bad-route",
            Self::StateBetweenCases => "state-between-cases",
            Self::OnlyOblong => "only-oblong-boards",
            Self::Flaky => "unsteady",
            Self::JavaName => "java-name",
        }
    }
}

/// The hint that the failing run itself gives. `source` is empty for a command.
pub(super) async fn of_run(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    source: &str,
    tests: &[FixedTest],
) -> Result<Option<Hint>> {
    let run = &failure.run;
    if run.stderr_mentions(&FILE_NOT_FOUND) || wants_a_file(tester, failure, source, tests).await? {
        return Ok(Some(Hint::MissingFile));
    }
    Ok(match run.termination {
        _ if run.stderr_mentions(&STACK_OVERFLOW) => Some(Hint::StackOverflow),
        Termination::StackOverflow => Some(Hint::StackOverflow),
        Termination::OutOfWallTime if run.usage.time < tester.limits.time / 10 => Some(Hint::Waits),
        Termination::OutOfOutput => Some(Hint::DebugOutput),
        Termination::OutOfTime if run.stdout.len() > 1000 + failure.test.input.len() => {
            Some(Hint::DebugOutput)
        }
        _ if failure.verdict.is_resource_limit() => Some(Hint::TooMuchWork),
        _ if run.stderr_mentions(&OUT_OF_BOUNDS) => Some(Hint::OutOfBounds),
        Termination::Crash("SIGSEGV" | "SIGBUS" | "STATUS_ACCESS_VIOLATION") => {
            Some(Hint::OutOfBounds)
        }
        Termination::Exit(0) if tester.problem.function.is_some() => None,
        Termination::Exit(0) => of_output(failure),
        Termination::Exit(code) if run.stderr.is_empty() => Some(Hint::ExitCode(code)),
        _ => None,
    })
}

fn of_output(Trial { test, run, .. }: &Trial) -> Option<Hint> {
    let (got, expected) = (tokens(&run.stdout), tokens(test.expected.as_bytes()));
    let output = &test.problem.output;
    let words = |(_, template)| tokens((output.prefix_of(1) + template).as_bytes()).len();
    let most = test.cases.len() * output.templates().map(words).max().unwrap_or(0);
    let [first, right] = [got.first(), expected.first()]
        .map(|token| String::from_utf8_lossy(token.copied().unwrap_or_default()).into_owned());
    let is_word =
        |text: &str| text.len() > 3 && text.len() < 20 && text.chars().all(char::is_alphabetic);
    if got.is_empty() {
        Some(Hint::NoOutput)
    } else if output.has_route()
        && test.cases.iter().any(|case| case.route.is_some())
        && test.claims(&run.stdout).map_or(first == right, |claims| claims == test.right_claims())
    {
        Some(Hint::BadRoute)
    } else if got.len() > most {
        Some(Hint::DebugOutput)
    } else if first != right
        && (first.eq_ignore_ascii_case(&right)
            || (is_word(&first)
                && strsim::levenshtein(&first.to_uppercase(), &right.to_uppercase()) <= 2))
    {
        Some(Hint::Misspelled(right))
    } else {
        None
    }
}

/// A failed `freopen` says nothing, so look whether the file, once there, makes a difference.
async fn wants_a_file(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    source: &str,
    tests: &[FixedTest],
) -> Result<bool> {
    let is_same = |trial: &Trial| {
        (trial.run.termination, &trial.run.stdout) == (failure.run.termination, &failure.run.stdout)
    };
    let name = match file_opened_by(source) {
        Some(name) if name.contains(['/', '\\', ':']) => {
            // A file in another folder cannot be supplied, but then no input makes a difference.
            let others = tests.iter().filter_map(FixedTest::small_board).take(TRIED);
            return Ok(!failure.verdict.is_resource_limit()
                && tester.each(others).await?.iter().all(is_same));
        }
        Some(name) => name,
        None if source.is_empty() && !failure.verdict.is_resource_limit() => "input.txt",
        None => return Ok(false),
    };
    let supplied = tester.one(failure.test.clone(), Some(name)).await?;
    let differs = supplied.verdict != failure.verdict
        || (failure.verdict == Verdict::WrongAnswer && !is_same(&supplied));
    Ok(differs && is_same(&tester.one(failure.test.clone(), None).await?))
}

/// The first name of a text file on a line that opens one.
fn file_opened_by(source: &str) -> Option<&str> {
    let code = source.lines().map(|line| line.split("//").next().unwrap_or_default());
    let opening =
        code.filter(|line| line.to_lowercase().contains("open") || line.contains("fstream"));
    let mut names = opening.filter_map(|line| line.split(['"', '\'']).nth(1));
    let is_text_file = |name: &&str| {
        let is_odd =
            name.len() > 200 || name.contains(|c: char| c.is_control() || "*?<>|".contains(c));
        !is_odd && name.rsplit_once('.').is_some_and(|(_, end)| ["txt", "in", "inp"].contains(&end))
    };
    names.find(is_text_file).map(|name| name.strip_prefix("./").unwrap_or(name))
}

/// The hint that other inputs give about a failure with no name.
pub(super) async fn of_pattern(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    tests: &[FixedTest],
) -> Result<Option<Hint>> {
    let failures =
        |trials: Vec<Trial>| trials.iter().filter(|it| it.verdict != Verdict::Accepted).count();
    let [board] = &failure.test.boards[..] else {
        let pass_alone = failures(tester.each(&failure.test.boards).await?) == 0;
        return Ok(pass_alone.then_some(Hint::StateBetweenCases));
    };
    let boards = |square: bool| {
        let small = tests.iter().filter_map(FixedTest::small_board);
        small.filter(move |board| (board.rows() == board.cols()) == square).take(TRIED)
    };
    let only_oblong = board.rows() != board.cols()
        && failures(tester.each(boards(false)).await?) >= TRIED / 3
        && failures(tester.each(boards(true)).await?) == 0;
    Ok(only_oblong.then_some(Hint::OnlyOblong))
}
