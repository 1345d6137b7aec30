//! The checker: a test with its expected output, and the verdict on a run of it.

use std::fmt;

use anyhow::{Context, Result};

use crate::run::runner::{Run, Termination};
use talchul_core::level::{Board, Level, Motion};
use talchul_core::problem::{Problem, RouteForm, Score};
use talchul_core::rules::{Game, Move, Route, Status};
use talchul_core::solve::Solver;

/// The most cells of a board that every program answers at once, and a person can take in.
pub(crate) const SMALL: usize = 144;

/// What runtimes say when they cannot get memory.
const OUT_OF_MEMORY: [&str; 5] = [
    "MemoryError",
    "bad_alloc",
    "out of memory",
    "memory allocation of",
    "Cannot allocate memory",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// No input failed, but the time ran out before all the fixed tests were tried, or a browser
    /// could not judge one.
    Undecided,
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
            Self::Undecided => "UNDECIDED",
        })
    }
}

/// One board of an input, solved.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) level: Level,
    /// A shortest route, if there is any.
    pub(crate) route: Option<Route>,
    pub(crate) score: Score,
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
    pub(crate) fn new(problem: &'static Problem, boards: &[Board]) -> Result<Self> {
        let invalid = || format!("talchul made an input that {problem} does not allow");
        let levels: Option<Vec<_>> = boards.iter().map(|board| problem.level_of(board)).collect();
        let levels = levels.with_context(invalid)?;
        let input = if problem.function.is_some() {
            // Each board is a call of its own.
            levels.chunks(1).map(|call| problem.write(call)).collect()
        } else {
            problem.write(&levels)
        };
        Self::of_levels(problem, levels, input.with_context(invalid)?)
    }

    /// Solves the `levels` that `input` holds.
    ///
    /// # Errors
    ///
    /// If the solver gives up.
    pub fn of_levels(problem: &'static Problem, levels: Vec<Level>, input: String) -> Result<Self> {
        let (boards, mut solver) = (levels.iter().map(Board::of).collect(), Solver::new());
        let solve = |level| {
            problem
                .solve(&level, &mut solver)
                .map(|(route, score)| Case {
                    level,
                    route,
                    score,
                })
        };
        let cases: Vec<_> = levels.into_iter().map(solve).collect::<Result<_, _>>()?;
        let line = |(number, case): (usize, &Case)| {
            problem.output.line(number, case.score, case.route.as_ref())
        };
        let expected = (1..).zip(&cases).map(line).collect();
        Ok(Self {
            problem,
            boards,
            cases,
            input,
            expected,
        })
    }

    /// Its board, if it has only one and that is small.
    pub(crate) fn small_board(&self) -> Option<&Board> {
        self.boards
            .first()
            .filter(|board| self.boards.len() == 1 && board.area() <= SMALL)
    }

    /// The route that `printed` gives for the first board, unless that is none, or ends on the border as asked.
    pub(crate) fn printed_route(&self, printed: &[u8]) -> Option<Route> {
        let route = self.answers(printed)?.0.swap_remove(0).route;
        let is_fine = self.problem.output.route == RouteForm::ToBorder
            && reaches_border(&self.cases[0], &route);
        (!route.is_empty() && !is_fine).then_some(route)
    }

    /// Limits outrank a crash, and a crash outranks a wrong answer.
    pub(crate) fn verdict(&self, run: &Run) -> Verdict {
        match run.termination {
            Termination::OutOfOutput => Verdict::OutputLimit,
            Termination::OutOfMemory => Verdict::MemoryLimit,
            Termination::OutOfTime | Termination::OutOfWallTime | Termination::Cancelled => {
                Verdict::TimeLimit
            }
            Termination::Doubtful(_) if !self.accepts(&run.stdout) => Verdict::WrongAnswer,
            Termination::Doubtful(_) | Termination::Hindered(_) => Verdict::Undecided,
            Termination::Exit(0) if self.accepts(&run.stdout) => Verdict::Accepted,
            Termination::Exit(0) if self.problem.function.is_some() => Verdict::WrongAnswer,
            // An error in a thread other than the first leaves the exit code at 0.
            _ if run.stderr_mentions(&OUT_OF_MEMORY) => Verdict::MemoryLimit,
            Termination::Exit(0) => Verdict::WrongAnswer,
            Termination::Exit(_) | Termination::Crash(_) | Termination::StackOverflow => {
                Verdict::RuntimeError
            }
        }
    }

    pub(crate) fn accepts(&self, printed: &[u8]) -> bool {
        let output = &self.problem.output;
        if !output.has_route() {
            return tokens(printed) == tokens(self.expected.as_bytes());
        }
        let is_right = |(case, Answer { words, route }): (&Case, Answer)| {
            let (is_valid, score) = match (&case.route, output.route) {
                (None, _) => (route.is_empty(), Score::Lost),
                (Some(shortest), RouteForm::Shortest) => (
                    route.len() == shortest.len() && wins(&case.level, &route),
                    case.score,
                ),
                (Some(_), RouteForm::ToBorder) => (
                    reaches_border(case, &route),
                    output.score_of_moves(route.len() + 1),
                ),
            };
            is_valid && words == spaced(&output.spell(score, &[]))
        };
        self.answers(printed)
            .is_some_and(|(all, has_more)| !has_more && self.cases.iter().zip(all).all(is_right))
    }

    /// An answer for each board, if `printed` begins with so many, and whether more follows.
    fn answers(&self, printed: &[u8]) -> Option<(Vec<Answer>, bool)> {
        let (output, printed) = (
            &self.problem.output,
            spaced(&String::from_utf8_lossy(printed)),
        );
        let (mut rest, lose) = (&*printed, spaced(&output.lose));
        let word_count = output.spell_win(0, &[]).split_whitespace().count();
        let answer = |case| {
            rest = rest
                .strip_prefix(spaced(&output.prefix_of(case)).trim_end())?
                .trim_start();
            let is_lost = rest.starts_with(&lose);
            let len = if is_lost {
                lose.len()
            } else {
                rest.match_indices(' ').nth(word_count - 1)?.0 + 1
            };
            let (words, mut route);
            ((words, rest), route) = (rest.split_at(len), Route::default());
            if let Some((letters, after)) = rest
                .split_once(' ')
                .filter(|_| output.has_route() && !is_lost)
                && letters.chars().all(|letter| "UDLR".contains(letter))
            {
                (route, rest) = (Route::parse_for(letters, Motion::Walk).ok()?, after);
            }
            Some(Answer {
                words: words.into(),
                route,
            })
        };
        let answers = (1..=self.cases.len()).map(answer).collect::<Option<_>>()?;
        Some((answers, !rest.is_empty()))
    }

    /// What `printed` says of each board, as a [`claim`], if it has the form of an answer.
    pub(crate) fn claims(&self, printed: &[u8]) -> Option<Vec<String>> {
        let (output, (answers, has_more)) = (&self.problem.output, self.answers(printed)?);
        let claim = |answer: Answer| without_length(self.problem, &answer.words);
        (!has_more || output.has_route()).then(|| answers.into_iter().map(claim).collect())
    }

    pub(crate) fn right_claims(&self) -> Vec<String> {
        self.cases
            .iter()
            .map(|case| claim(self.problem, case.score))
            .collect()
    }
}

/// What a program printed for one board.
struct Answer {
    /// All but the prefix and the route, [`spaced`].
    words: String,
    route: Route,
}

/// The part of the answer for one board that is the same in every right one.
pub(crate) fn claim(problem: &Problem, score: Score) -> String {
    without_length(problem, &problem.output.spell(score, &[]))
}

fn without_length(problem: &Problem, answer: &str) -> String {
    let is_free =
        |word: &str| problem.output.route == RouteForm::ToBorder && word.parse::<usize>().is_ok();
    answer
        .split_ascii_whitespace()
        .filter(|word| !is_free(word))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The words of `text`, each with one space after it.
fn spaced(text: &str) -> String {
    text.split_ascii_whitespace()
        .flat_map(|word| [word, " "])
        .collect()
}

pub(crate) fn tokens(output: &[u8]) -> Vec<&[u8]> {
    output
        .split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
        .collect()
}

fn wins(level: &Level, route: &[Move]) -> bool {
    Game::new(level).play_all(route) == Ok(Status::Won)
}

/// Whether `route` is short enough, and ends alive where one more step leaves the board.
fn reaches_border(case: &Case, route: &[Move]) -> bool {
    let level = &case.level;
    // To fetch keys, even a shortest route may take more steps than the board has cells.
    let shortest = case
        .route
        .as_ref()
        .map_or(0, |shortest| shortest.len().saturating_sub(1));
    let mut game = Game::new(level);
    route.len() <= shortest.max(level.rows() * level.cols())
        && game.play_all(route) == Ok(Status::Playing)
        && Move::STRAIGHT
            .into_iter()
            .any(|step| game.clone().play(step) == Ok(Status::Won))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Usage;

    fn verdict(
        problem: &str,
        rows: &str,
        termination: Termination,
        stdout: &str,
        stderr: &str,
    ) -> Verdict {
        let test = Test::new(Problem::named(problem).unwrap(), &[Board::parse(rows)]).unwrap();
        let (stdout, stderr) = (stdout.into(), stderr.into());
        test.verdict(&Run {
            termination,
            usage: Usage::default(),
            stdout,
            stderr,
        })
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
        assert_accepts_only(
            "flood",
            "@.>",
            &["2", " 2 \r\n\n"],
            &["", "2 2", "02", "2.0"],
        );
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
        let wrong = [
            "NO",
            "YES",
            "YES 1 R",
            "YES 2 UU",
            "YES 2 WU",
            "YES 1 U U",
            &too_long,
        ];
        assert_accepts_only("monsters", board, &right, &wrong);
        assert_accepts_only("monsters", "@.~", &["YES\n0\n\n"], &["YES 1 R", "YES 1 L"]);
        assert_accepts_only("monsters", "###/#@#/###", &["NO"], &["YES 0"]);
    }

    #[test]
    fn a_shortest_route_to_the_border_may_be_longer_than_the_board_has_cells() {
        static ZIGZAG: std::sync::LazyLock<Problem> = std::sync::LazyLock::new(|| {
            let file = "format = 1
                name = 'zigzag'
                symbols = { hero = '@', wall = '#', keys = 'abcd', doors = 'ABCD' }
                rules = { goal = 'edge' }
                output = { win = '{moves} {route}', route = 'to-border' }";
            Problem::from_toml(file).unwrap()
        });
        let walls = "#".repeat(21);
        let board = Board::parse(&format!("{walls}/DcBa.......@....AbCd#/{walls}"));
        let test = Test::new(&ZIGZAG, &[board]).unwrap();
        let route = test.expected.strip_prefix("75 ").unwrap();
        assert!(test.accepts(test.expected.as_bytes()));
        assert!(!test.accepts(format!("77 RL{route}").as_bytes()));
    }

    #[test]
    fn a_labyrinth_takes_any_shortest_route_under_its_length() {
        let wrong = [
            "YES 2",
            "YES 4 RLRD",
            "YES 3 RD",
            "2 RD",
            "YES 2 RD RD",
            "NO",
        ];
        assert_accepts_only("labyrinth", "@./.>", &["YES\n2\nRD", "YES 2 DR"], &wrong);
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
        assert_eq!(
            verdict(Termination::Exit(1), "1", ""),
            Verdict::RuntimeError
        );
        assert_eq!(
            verdict(Termination::Exit(0), "1", "MemoryError"),
            Verdict::Accepted
        );
    }
}
