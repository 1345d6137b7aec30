//! The checker: a test with its expected output, and the verdict on a run of it.

use std::fmt;

use anyhow::{Context, Result};

use super::runner::{Run, Termination};
use crate::level::Board;
use crate::level::{Level, Motion};
use crate::problem::{Answer, Problem};
use crate::rules::{Game, Move, Route, Status};
use crate::solve::Solver;

/// What runtimes say when they cannot get memory.
const OUT_OF_MEMORY: [&str; 5] =
    ["MemoryError", "bad_alloc", "out of memory", "memory allocation of", "Cannot allocate memory"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
}

impl Verdict {
    /// Whether it depends on how much the input asks of a program, so that shrinking the input
    /// would only find the edge of the limit.
    pub(crate) fn is_resource_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
        })
    }
}

/// One board of an input, solved.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) level: Level,
    /// A shortest route, if there is any.
    pub(crate) route: Option<Route>,
}

/// An input, with its answer.
#[derive(Clone, Debug)]
pub struct Test {
    pub(crate) problem: &'static Problem,
    pub(crate) boards: Vec<Board>,
    pub(crate) cases: Vec<Case>,
    pub input: String,
    pub expected: String,
}

impl Test {
    pub(crate) fn new(problem: &'static Problem, boards: Vec<Board>) -> Result<Self> {
        let invalid = || format!("talchul made an input that {problem} does not allow");
        let levels: Option<Vec<_>> = boards.iter().map(|board| problem.level_of(board)).collect();
        let levels = levels.with_context(invalid)?;
        let input = problem.write(&levels).with_context(invalid)?;
        let mut solver = Solver::new();
        let solve = |level| Ok(Case { route: solver.solve(&level).into_result()?, level });
        let cases: Vec<_> = levels.into_iter().map(solve).collect::<Result<_>>()?;
        let expected = cases.iter().map(|case| problem.answer(case.route.as_ref())).collect();
        Ok(Self { problem, boards, cases, input, expected })
    }

    /// Limits outrank a crash, and a crash outranks a wrong answer.
    pub(crate) fn verdict(&self, run: &Run) -> Verdict {
        match run.termination {
            Termination::OutOfOutput => Verdict::OutputLimit,
            Termination::OutOfMemory => Verdict::MemoryLimit,
            Termination::OutOfTime | Termination::OutOfWallTime | Termination::Cancelled => {
                Verdict::TimeLimit
            }
            Termination::Exit(0) if self.accepts(&tokens(&run.stdout)) => Verdict::Accepted,
            // An error in a thread other than the first leaves the exit code at 0.
            _ if run.stderr_mentions(&OUT_OF_MEMORY) => Verdict::MemoryLimit,
            Termination::Exit(0) => Verdict::WrongAnswer,
            Termination::Exit(_) | Termination::Crash(_) | Termination::StackOverflow => {
                Verdict::RuntimeError
            }
        }
    }

    fn accepts(&self, output: &[&[u8]]) -> bool {
        let Case { level, route } = &self.cases[0];
        match (self.problem.answer, route, output) {
            (Answer::ShortestRoute, Some(shortest), &[count, letters]) => {
                spelled_route(count, letters)
                    .is_some_and(|route| route.len() == shortest.len() && wins(level, &route))
            }
            (Answer::AnyRouteToBorder, Some(_), &[b"YES", count, ref letters @ ..]) => {
                let route = spelled_route(count, letters.first().copied().unwrap_or_default());
                letters.len() <= 1 && route.is_some_and(|route| reaches_border(level, &route))
            }
            _ => output == tokens(self.expected.as_bytes()),
        }
    }

    /// What `output` says of each board, leaving routes aside, if it has the form of an answer.
    pub(crate) fn claims(&self, output: &[u8]) -> Option<Vec<String>> {
        let mut tokens = tokens(output);
        if matches!(self.problem.answer, Answer::ShortestRoute | Answer::AnyRouteToBorder) {
            tokens.truncate(1);
        }
        let claims = tokens.iter().map(|token| String::from_utf8_lossy(token).into_owned());
        (tokens.len() == self.cases.len()).then(|| claims.collect())
    }
}

/// The first word of the answer for one board: all of it, unless a route follows.
pub(crate) fn claim(problem: &Problem, route: Option<&Route>) -> String {
    let mut answer = problem.answer(route);
    answer.truncate(answer.find('\n').unwrap_or(answer.len()));
    answer
}

pub(crate) fn tokens(output: &[u8]) -> Vec<&[u8]> {
    output.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect()
}

/// The route that `letters` spell, if they are all of `UDLR` and there are `count` of them.
pub(crate) fn spelled_route(count: &[u8], letters: &[u8]) -> Option<Route> {
    let is_well_formed = count == letters.len().to_string().as_bytes()
        && letters.iter().all(|letter| b"UDLR".contains(letter));
    Route::parse_for(str::from_utf8(letters).ok().filter(|_| is_well_formed)?, Motion::Walk).ok()
}

fn wins(level: &Level, route: &[Move]) -> bool {
    Game::new(level).play_all(route) == Ok(Status::Won)
}

/// Whether `route` is short enough, and ends alive where one more step leaves the board.
fn reaches_border(level: &Level, route: &[Move]) -> bool {
    let mut game = Game::new(level);
    route.len() <= level.rows() * level.cols()
        && game.play_all(route) == Ok(Status::Playing)
        && Move::STRAIGHT.into_iter().any(|step| game.clone().play(step) == Ok(Status::Won))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::Usage;

    fn verdict(
        problem: &str,
        rows: &str,
        termination: Termination,
        stdout: &str,
        stderr: &str,
    ) -> Verdict {
        let test = Test::new(Problem::named(problem).unwrap(), vec![Board::parse(rows)]).unwrap();
        let (stdout, stderr) = (stdout.into(), stderr.into());
        test.verdict(&Run { termination, usage: Usage::default(), stdout, stderr })
    }

    fn assert_accepts_only(problem: &str, rows: &str, right: &[&str], wrong: &[&str]) {
        for (outputs, expected) in [(right, Verdict::Accepted), (wrong, Verdict::WrongAnswer)] {
            for output in outputs {
                assert_eq!(
                    verdict(problem, rows, Termination::Exit(0), output, ""),
                    expected,
                    "{output}"
                );
            }
        }
    }

    #[test]
    fn output_is_compared_by_tokens() {
        assert_accepts_only("flood", "@.>", &["2", " 2 \r\n\n"], &["", "2 2", "02", "2.0"]);
    }

    #[test]
    fn any_shortest_marble_route_is_accepted() {
        let board = "#####/#@.##/#.>##/###&#/#####";
        let wrong = ["2", "2\nRU", "3\nURD", "1\nRD", "2\nrd", "2\nR D", "-1"];
        assert_accepts_only("marbles-route", board, &["2\nRD", "2\nDR"], &wrong);
    }

    #[test]
    fn any_safe_way_past_the_monsters_is_accepted() {
        let board = "#.###/#@..#/###.#";
        let right = ["YES\n1\nU", "YES 3 RRD", "YES 5 RLRRD"];
        let too_long = format!("YES 17 {}U", "RL".repeat(8));
        let wrong = ["NO", "YES", "YES 1 R", "YES 2 UU", "YES 2 WU", "YES 1 U U", &too_long];
        assert_accepts_only("monsters", board, &right, &wrong);
        assert_accepts_only("monsters", "@.~", &["YES\n0\n\n"], &["YES 1 R", "YES 1 L"]);
        assert_accepts_only("monsters", "###/#@#/###", &["NO"], &["YES 0"]);
    }

    #[test]
    fn limits_outrank_a_crash_and_a_crash_a_wrong_answer() {
        let verdict =
            |termination, stdout, stderr| verdict("flood", "@>", termination, stdout, stderr);
        assert_eq!(verdict(Termination::OutOfTime, "1", ""), Verdict::TimeLimit);
        assert_eq!(
            verdict(Termination::Exit(1), "", "java.lang.OutOfMemoryError"),
            Verdict::MemoryLimit
        );
        assert_eq!(verdict(Termination::Exit(1), "1", ""), Verdict::RuntimeError);
        assert_eq!(verdict(Termination::Exit(0), "1", "MemoryError"), Verdict::Accepted);
    }
}
