//! The sentences on what a solution must print or return.
//!
//! A problem's file gives each kind of answer as a format, such as `YES\n{moves}`. Its *blanks* are
//! the names in braces, which are replaced by a number or a route.

use talchul_core::level::{Cell, Features, Goal};
use talchul_core::problem::{CASE, Measure, Place, ROUTE, RouteForm};

use super::EscapeStatement;
use crate::rulebook::Things;
use crate::statement::phrases::join_with_and;
use crate::{say, tell};

impl EscapeStatement<'_> {
    /// What to print if the goal can be reached and if it cannot, and in which format.
    pub(super) fn output(self) -> Vec<String> {
        let lang = self.lang;
        let output = &self.problem.output;
        // `verb` is for the English sentences, and `noun` ("returned value" or "answer") for the
        // Korean.
        let (verb, noun) = match self.problem.function {
            Some(_) => ("return", "반환값"),
            None => ("print", "답"),
        };
        let win = self.format_in_words(&output.win);

        let mut sentences = Vec::new();
        if self.is_always_won() {
            sentences.push(say!(lang, "The answer is {win}.", "{noun}은 {win}입니다."));
        } else {
            let lose = self.format_in_words(&output.lose);
            sentences.push(say!(
                lang,
                "If the goal can be reached, {verb} {win}. If not, {verb} {lose}.",
                "성공할 수 있으면 {noun}은 {win}입니다. 성공할 수 없으면 {lose}입니다."
            ));
        }
        if let Some(endless) = &output.endless {
            sentences.push(self.endless_slack(verb, &self.format_in_words(endless)));
        }
        if output.has_route() {
            sentences.extend(self.route_format());
        }
        if self.problem.input.has_cases() {
            sentences.push(say!(
                lang,
                "Begin each case's answer on a new line.",
                "케이스마다 줄을 바꿔 출력합니다."
            ));
        }
        if let Some(prefix) = self.prefix() {
            sentences.push(prefix);
        }
        sentences
    }

    /// What to answer if the hero can wait for ever. `verb` is the English "print" or "return".
    fn endless_slack(self, verb: &str, answer: &str) -> String {
        if self.may_be_won_at_once() {
            tell!(
                self.words(),
                "If the {hero} can wait any number of moves and still win, or the board is won in 0 moves, {verb} {answer}.",
                "아무리 기다려도 성공할 수 있거나 이동 0번으로 성공하면 {answer}입니다.",
                verb,
                answer
            )
        } else {
            tell!(
                self.words(),
                "If the {hero} can wait any number of moves and still win, {verb} {answer}.",
                "아무리 기다려도 성공할 수 있으면 {answer}입니다.",
                verb,
                answer
            )
        }
    }

    /// Whether every valid input can be won, so that no answer for failure is needed.
    fn is_always_won(self) -> bool {
        let problem = self.problem;
        // A hero who may break any number of walls can reach every cell, unless it moves as a
        // knight. A board is still lost if it has no exit, which can also happen when the exits are
        // the floor cells on the border.
        let may_be_lost = problem.features().contains(Features::KNIGHT)
            || problem.exit == Place::Border
            || (problem.legend.has(Cell::Exit) && problem.count_of(Cell::Exit).contains(0));
        problem.promises.solvable
            || (problem.output.measure == Some(Measure::Climbs) && !may_be_lost)
    }

    /// Whether some valid input is won before any move.
    fn may_be_won_at_once(self) -> bool {
        let rulebook = self.rulebook();
        rulebook.has_any(Things::START_ON_EXIT)
            || (self.problem.settings().goal == Goal::Keys
                && rulebook.has_any(Things::KEYLESS_BOARD))
    }

    /// The format of an answer in words, line by line.
    fn format_in_words(self, format: &str) -> String {
        let lines = format
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty());
        let lines: Vec<_> = lines.map(|line| self.format_line_in_words(line)).collect();
        lines.join(&say!(self.lang, ", then a line with ", ", 다음 줄에 "))
    }

    /// One line of a format, with its blanks (the names in braces) explained. A line that is only a
    /// blank is replaced by its meaning.
    fn format_line_in_words(self, line: &str) -> String {
        let lang = self.lang;
        let mut blanks = Vec::new();
        if let Some(measure) = self.problem.output.measure {
            blanks.push((measure.word(), self.measure_in_words(measure)));
        }
        blanks.push((ROUTE, say!(lang, "a route", "경로")));

        let mut explained = Vec::new();
        for (blank, meaning) in blanks {
            if line == blank {
                return meaning;
            }
            if line.contains(blank) {
                explained.push(say!(
                    lang,
                    "`{blank}` is {meaning}",
                    "`{blank}` 자리에 {meaning}"
                ));
            }
        }
        if explained.is_empty() {
            return format!("`{line}`");
        }
        let explained = join_with_and(&explained, lang);
        say!(
            lang,
            "`{line}` (where {explained})",
            "`{line}`({explained})"
        )
    }

    /// The number that the problem asks for, as a noun phrase.
    fn measure_in_words(self, measure: Measure) -> String {
        let words = self.words();
        let moves = if self.problem.output.route == RouteForm::ToBorder {
            say!(words.lang, "the length of the route", "경로의 길이")
        } else if self.problem.settings().goal == Goal::Flood {
            say!(
                words.lang,
                "the number of turns that it takes",
                "그때까지 걸리는 턴 수"
            )
        } else {
            say!(words.lang, "the fewest moves", "최소 이동 횟수")
        };
        match measure {
            Measure::Moves => moves,
            Measure::Cells if self.is_each_move_a_new_cell() => say!(
                words.lang,
                "the fewest cells on the way, counting both ends",
                "시작과 끝을 포함해 지나는 칸 수의 최솟값"
            ),
            Measure::Cells => say!(self.lang, "{moves} plus one", "{moves}보다 1 큰 수"),
            Measure::Climbs => {
                tell!(
                    words,
                    "the fewest {walls} to break",
                    "부숴야 하는 {wall}의 최소 개수"
                )
            }
            Measure::Slack => tell!(
                words,
                "the most moves that the {hero} can wait at the start and still win",
                "시작 칸에서 기다리고도 성공할 수 있는 최대 횟수"
            ),
        }
    }

    /// Whether the number of cells on a route is always its number of moves plus one. That is false
    /// if a move can cover several cells or none, if a route can cross itself, or if a route ends
    /// outside the board.
    fn is_each_move_a_new_cell(self) -> bool {
        !self.problem.features().intersects(
            Features::TILT
                | Features::KNIGHT
                | Features::JUMPS
                | Features::BLOCKS
                | Features::KEYS
                | Features::GOAL_EDGE
                | Features::GOAL_FLOOD,
        )
    }

    /// How a route is written, and which routes are accepted.
    fn route_format(self) -> Vec<String> {
        let lang = self.lang;
        let mut sentences = vec![say!(
            lang,
            "A route is one word of the letters `U`, `D`, `L` and `R`, for up, down, left and right, as in `LDRDL`.",
            "경로는 위, 아래, 왼쪽, 오른쪽을 뜻하는 `U`, `D`, `L`, `R`을 `LDRDL`처럼 붙여 씁니다."
        )];
        match self.problem.output.route {
            RouteForm::Shortest => {
                sentences.push(say!(
                    lang,
                    "Any shortest route is accepted.",
                    "최단 경로이면 어느 것이든 됩니다."
                ));
                if self.may_be_won_at_once() {
                    sentences.push(say!(
                        lang,
                        "A route of 0 moves is empty.",
                        "이동이 0번이면 경로는 비워 둡니다."
                    ));
                }
            }
            RouteForm::ToBorder => {
                sentences.push(say!(
                    lang,
                    "Leave out the last step, off the board: the route ends on the border, and may be empty.",
                    "판 밖으로 나가는 마지막 이동은 빼고 가장자리 칸까지만 쓰므로, 경로가 비어 있을 수도 있습니다."
                ));
                // Only fetching keys can make a shortest route longer than the board has cells.
                sentences.push(if self.rulebook().has_any(Things::DOORS) {
                    say!(
                        lang,
                        "Any route that wins is accepted, if it is a shortest one or has no more letters than the board has cells.",
                        "성공하는 경로 가운데 최단 경로이거나 길이가 전체 칸 수 이하이면 어느 것이든 됩니다."
                    )
                } else {
                    say!(
                        lang,
                        "Any route that wins is accepted, if it has no more letters than the board has cells.",
                        "성공하는 경로 가운데 길이가 전체 칸 수 이하이면 어느 것이든 됩니다."
                    )
                });
            }
        }
        sentences
    }

    /// What must be printed before each answer, such as `Case 1:`, if anything.
    fn prefix(self) -> Option<String> {
        let lang = self.lang;
        let prefix = &self.problem.output.prefix;
        if prefix.trim().is_empty() {
            return None;
        }
        let lines: Vec<_> = prefix
            .lines()
            .filter(|line| !line.trim().is_empty())
            .collect();
        let mut shown = lines.join(&say!(lang, "`, a line break and `", "`, 줄바꿈, `"));
        shown = format!("`{shown}`");
        if prefix.trim_end_matches([' ', '\t']).ends_with('\n') {
            shown += &say!(lang, " and a line break", ", 줄바꿈");
        }
        let mut sentence = say!(
            lang,
            "Before each answer, print {shown}.",
            "답 앞에 붙일 머리말은 {shown}입니다."
        );
        if prefix.contains(CASE) {
            sentence += &say!(
                lang,
                " `{CASE}` is the number of the case, from 1.",
                " `{CASE}` 자리에는 1부터 세는 케이스 번호를 씁니다."
            );
        }
        Some(sentence)
    }
}
