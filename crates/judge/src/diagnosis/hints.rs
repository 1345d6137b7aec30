//! Hints about a failure, from what the program printed and from small experiments.

use anyhow::Result;

use crate::levels::check::{Test, Verdict, tokens};
use crate::run::runner::{Limits, Runner, Termination};
use crate::run::tester::{OutputEnd, Tester, Trial, Workarounds};
use crate::suite::FixedTest;
use talchul_core::level::Cell;
use talchul_report::text::is_invisible;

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
const OUT_OF_BOUNDS: [&str; 12] = [
    "IndexError",
    "IndexOutOfBounds",
    "index out of",
    "out_of_range",
    // JavaScript, in V8, Firefox and WebKit.
    "properties of undefined",
    "can't access property",
    "undefined is not an object",
    // Sanitizers, and the assertions of GCC's library.
    "-buffer-overflow",
    "-buffer-underflow",
    "out of bounds for type",
    "addition of unsigned offset",
    "__n < this->size()",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    DebugOutput,
    NoOutput,
    /// With the word as it should be.
    Misspelled(String),
    /// With the prefix of the first answer.
    NoPrefix(String),
    InvisibleMark,
    MissingFile,
    StackOverflow,
    OutOfBounds,
    /// With the code.
    ExitCode(i32),
    Waits,
    TooMuchWork,
    /// With their number.
    ManySources(usize),
    /// Even the smallest input takes too much memory.
    LargeArrays,
    /// The first line is right, and the route after it is not.
    BadRoute,
    StateBetweenCases,
    /// A function fails only after other calls in the same process.
    StateBetweenCalls,
    OnlyOblong,
    Flaky,
    /// The program passes, but a judge will not start it under this name.
    JavaName,
    /// It compiles only under this language standard.
    Standard(String),
    /// It needs another file that lies beside it.
    SeveralFiles,
    NearLimit,
    /// The site builds with sanitizers, and the compiler here has none.
    NoSanitizers,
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
            Self::ManySources(_) => "many-sources",
            Self::LargeArrays => "large-arrays",
            Self::BadRoute => "bad-route",
            Self::StateBetweenCases => "state-between-cases",
            Self::StateBetweenCalls => "state-between-calls",
            Self::NoSanitizers => "no-sanitizers",
            Self::OnlyOblong => "only-oblong-boards",
            Self::Flaky => "unsteady",
            Self::JavaName => "java-name",
            Self::NoPrefix(_) => "no-prefix",
            Self::InvisibleMark => "invisible-mark",
            Self::Standard(_) => "other-standard",
            Self::SeveralFiles => "several-files",
            Self::NearLimit => "near-limit",
        }
    }

    /// Whether it is a warning about the program, and no cause of a failure.
    pub(crate) fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::Flaky
                | Self::JavaName
                | Self::Standard(_)
                | Self::SeveralFiles
                | Self::NearLimit
                | Self::NoSanitizers
        )
    }
}

/// The hint that the failing run itself gives, and what would make up for such a fault.
/// `source` is empty for a command.
pub(crate) async fn of_run(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    source: &str,
    tests: &[FixedTest],
) -> Result<(Option<Hint>, Option<Workarounds>)> {
    let others = || tests.iter().filter_map(FixedTest::small_board).take(TRIED);
    let (old, mut is_missing) = (
        tester.workarounds.clone(),
        failure.run.stderr_mentions(&FILE_NOT_FOUND),
    );
    let usual = (source.is_empty() && !failure.verdict.is_resource_limit()).then_some("input.txt");
    match file_opened_by(source)
        .or(usual)
        .filter(|_| old.file.is_none())
    {
        // A file elsewhere cannot be supplied, but then no input makes a difference.
        Some(name)
            if name.starts_with(['/', '~'])
                || name.contains([':', '\\'])
                || name.contains("..") =>
        {
            is_missing |= !failure.verdict.is_resource_limit()
                && tester
                    .each(others())
                    .await?
                    .iter()
                    .all(|trial| trial.is_like(failure));
        }
        Some(name) => {
            let supplied = Workarounds {
                file: Some(name.into()),
                ..old.clone()
            };
            if wants_a_file(tester, failure, &supplied).await? {
                return Ok((Some(Hint::MissingFile), Some(supplied)));
            }
        }
        None => {}
    }
    let hint = if is_missing {
        Some(Hint::MissingFile)
    } else {
        of_ending(failure, tester.limits)
    };
    if hint != Some(Hint::DebugOutput)
        || old.answer_at.is_some()
        || failure.verdict != Verdict::WrongAnswer
    {
        return Ok((hint, None));
    }
    let trials = tester.each(others()).await?;
    let right_at = |end: OutputEnd| {
        let is_right = |it: &&Trial| it.test.accepts(&end.of(&it.run.stdout, &it.test));
        (
            trials.iter().filter(is_right).count(),
            end == OutputEnd::Last,
        )
    };
    let end = [OutputEnd::First, OutputEnd::Last]
        .into_iter()
        .max_by_key(|&end| right_at(end));
    let answer_at = end.filter(|&end| right_at(end).0 >= TRIED / 4);
    Ok((hint, answer_at.map(|_| Workarounds { answer_at, ..old })))
}

fn of_ending(failure: &Trial, limits: Limits) -> Option<Hint> {
    let run = &failure.run;
    match run.termination {
        _ if run.overflowed_its_stack() => Some(Hint::StackOverflow),
        Termination::OutOfWallTime if run.usage.time < limits.time / 10 => Some(Hint::Waits),
        Termination::OutOfOutput => Some(Hint::DebugOutput),
        Termination::OutOfTime if run.stdout.len() > 1000 + failure.test.input.len() => {
            Some(Hint::DebugOutput)
        }
        _ if failure.verdict.is_resource_limit() => Some(Hint::TooMuchWork),
        _ if run.stderr_mentions(&OUT_OF_BOUNDS) => Some(Hint::OutOfBounds),
        Termination::Crash("SIGSEGV" | "SIGBUS" | "STATUS_ACCESS_VIOLATION") => {
            Some(Hint::OutOfBounds)
        }
        Termination::Exit(0) if failure.test.problem.function.is_some() => None,
        Termination::Exit(0) => of_output(failure),
        Termination::Exit(code) if run.stderr.is_empty() => Some(Hint::ExitCode(code)),
        _ => None,
    }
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
    let (prefix, printed) = (output.prefix_of(1), String::from_utf8_lossy(&run.stdout));
    if got.is_empty() {
        Some(Hint::NoOutput)
    } else if printed.contains(is_invisible) {
        Some(Hint::InvisibleMark)
    } else if !prefix.is_empty() && test.accepts(&[prefix.as_bytes(), &run.stdout].concat()) {
        Some(Hint::NoPrefix(prefix))
    } else if output.has_route()
        && test.cases.iter().any(|case| case.route.is_some())
        && test
            .claims(&run.stdout)
            .map_or(first == right, |claims| claims == test.right_claims())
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

/// A failed `freopen` says nothing, so look whether the file, once `supplied`, makes a difference.
async fn wants_a_file(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    supplied: &Workarounds,
) -> Result<bool> {
    let old = std::mem::replace(&mut tester.workarounds, supplied.clone());
    let with_file = tester.one(failure.test.clone()).await?;
    tester.workarounds = old;
    let differs = with_file.verdict != failure.verdict
        || (failure.run.stderr_mentions(&FILE_NOT_FOUND)
            && !with_file.run.stderr_mentions(&FILE_NOT_FOUND))
        || (failure.verdict == Verdict::WrongAnswer && !with_file.is_like(failure));
    Ok(differs && tester.one(failure.test.clone()).await?.is_like(failure))
}

/// The first name of a text file on a line that opens one, outside comments and `#if`.
fn file_opened_by(source: &str) -> Option<&str> {
    let mut closing = None;
    let is_live = |line: &&str| {
        let opened = [("#if", "#endif"), ("/*", "*/")]
            .into_iter()
            .find(|it| line.trim_start().starts_with(it.0));
        closing = closing.or(opened.map(|it| it.1));
        let is_live = closing.is_none() && !line.trim_start().starts_with('#');
        closing = closing.filter(|end| !line.contains(end));
        is_live
    };
    let code = source
        .lines()
        .filter(is_live)
        .filter_map(|line| line.split("//").next()?.split("# ").next());
    let opens = |line: &&str| {
        ["open", "stream", "file"]
            .iter()
            .any(|word| line.to_lowercase().contains(word))
    };
    let is_text_file = |name: &&str| {
        let is_odd =
            name.len() > 200 || name.contains(|c: char| c.is_control() || "*?<>|".contains(c));
        !is_odd
            && name
                .rsplit_once('.')
                .is_some_and(|(_, end)| ["txt", "in", "inp"].contains(&end))
    };
    let name = code.filter(opens).find_map(|line| {
        line.split(['"', '\''])
            .skip(1)
            .step_by(2)
            .find(is_text_file)
    })?;
    Some(name.strip_prefix("./").unwrap_or(name))
}

/// Whether a limit is passed on any board, or on this one only with its many sources.
pub(crate) async fn of_load(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    tests: &[FixedTest],
) -> Result<Option<Hint>> {
    let smallest = tests
        .iter()
        .filter_map(FixedTest::small_board)
        .min_by_key(|it| it.size());
    if let Some(board) = smallest.filter(|_| failure.verdict == Verdict::MemoryLimit) {
        let Trial { verdict, .. } = tester
            .one(Test::new(tester.problem, std::slice::from_ref(board))?)
            .await?;
        if verdict == Verdict::MemoryLimit {
            return Ok(Some(Hint::LargeArrays));
        }
    }
    let [board] = &failure.test.boards[..] else {
        return Ok(None);
    };
    let (sources, mut is_first) = (board.places_of(Cell::Water).count(), true);
    let thinned = board.mapped(|cell| {
        if cell == Cell::Water && !std::mem::take(&mut is_first) {
            Cell::Floor
        } else {
            cell
        }
    });
    let Some(thinned) = tester.problem.fit(&thinned).filter(|_| sources >= TRIED) else {
        return Ok(None);
    };
    let trial = tester.one(Test::new(tester.problem, &[thinned])?).await?;
    let is_quick = !trial.fails() && trial.run.usage.time < tester.limits.time / 4;
    Ok(is_quick.then_some(Hint::ManySources(sources)))
}

/// The hint that other inputs give about a failure with no name.
pub(crate) async fn of_survey(
    tester: &mut Tester<'_, impl Runner>,
    failure: &Trial,
    survey: &[Trial],
) -> Result<Option<Hint>> {
    let [board] = &failure.test.boards[..] else {
        let alone = if survey.is_empty() {
            Vec::new()
        } else {
            tester.each(&failure.test.boards).await?
        };
        let pass_alone =
            alone.iter().filter(|trial| !trial.fails()).count() == failure.test.boards.len();
        return Ok(pass_alone.then_some(Hint::StateBetweenCases));
    };
    let is_square = |trial: &&Trial| trial.test.boards.iter().all(|it| it.rows() == it.cols());
    let (squares, oblong): (Vec<_>, Vec<_>) = survey.iter().partition(is_square);
    let only_oblong = board.rows() != board.cols()
        && squares.len() >= TRIED
        && !squares.iter().any(|trial| trial.fails())
        && oblong.iter().filter(|trial| trial.fails()).count() > oblong.len() / 5;
    Ok(only_oblong.then_some(Hint::OnlyOblong))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_that_runs_opens_a_file() {
        let dead =
            "# open('a.txt')\n#ifndef BOJ\nfreopen(\"../b.txt\");\n#endif\n/*\nopen('c.txt') */\n";
        assert_eq!(file_opened_by(dead), None);
        assert_eq!(
            file_opened_by(&format!("{dead}new FileReader(\"./d.in\")")),
            Some("d.in")
        );
    }
}
