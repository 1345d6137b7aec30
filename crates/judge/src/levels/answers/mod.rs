//! Reads what a program printed, and checks whether it is right.
//!
//! Where the answer is a number or a word, the output is compared with the expected one token by
//! token. Where the answer includes a route, many outputs are right, so the route is played by the
//! rules.
//!
//! A *claim* is the part of one board's answer that is the same in every right answer, such as `7`
//! or `YES`. A claim leaves out the prefix (such as `Case #1:`) and the route. If the problem
//! accepts routes of any length, it leaves out the length too. The diagnosis compares claims.

#[cfg(test)]
mod tests;

use talchul_core::level::{Level, Motion};
use talchul_core::problem::{Problem, RouteForm, Score};
use talchul_core::rules::{Game, Move, Route, Status};

use super::{Case, LevelTest};
use crate::output::tokens;

/// What a program printed for one board.
struct PrintedAnswer {
    /// Everything but the prefix and the route, with exactly one space after each word.
    words: String,
    /// The route, which is empty if none was printed.
    route: Route,
}

/// A program's output, read as one answer for each board.
struct PrintedAnswers {
    answers: Vec<PrintedAnswer>,
    /// Whether more text follows the last answer.
    has_extra_text: bool,
}

impl LevelTest {
    /// The claim that `printed` makes about each board, if it has the form of an answer.
    pub(crate) fn claims(&self, printed: &[u8]) -> Option<Vec<String>> {
        let parsed = parse_answers(self, printed)?;
        // Where a route is asked for, the extra text may be a badly written route.
        if parsed.has_extra_text && !self.problem.output.has_route() {
            return None;
        }
        let answers = parsed.answers.iter();
        let claims = answers.map(|answer| claim_in(self.problem, &answer.words));
        Some(claims.collect())
    }

    /// The claim that `printed` makes about the last board, which is usually the only one.
    pub(crate) fn last_claim(&self, printed: &[u8]) -> Option<String> {
        self.claims(printed)?.pop()
    }

    /// The right claim about each board.
    pub(crate) fn right_claims(&self) -> Vec<String> {
        let cases = self.cases.iter();
        cases.map(|case| claim(self.problem, case.score)).collect()
    }

    /// The route that `printed` gives for the first board, so that a report can explain its fault.
    /// Returns `None` if there is no route, or if it reaches the border just as the problem asks.
    pub(crate) fn printed_route(&self, printed: &[u8]) -> Option<Route> {
        let first_answer = parse_answers(self, printed)?.answers.swap_remove(0);
        let route = first_answer.route;
        let is_valid = self.problem.output.route == RouteForm::ToBorder
            && reaches_border(&self.cases[0], &route);
        if route.is_empty() || is_valid {
            return None;
        }
        Some(route)
    }
}

/// The claim that an answer with this `score` makes.
pub(crate) fn claim(problem: &Problem, score: Score) -> String {
    claim_in(problem, &problem.output.spell(score, &[]))
}

/// Whether `printed` is a right output for `test`.
pub(super) fn is_right(test: &LevelTest, printed: &[u8]) -> bool {
    if !test.problem.output.has_route() {
        return tokens(printed) == tokens(test.expected.as_bytes());
    }
    let Some(parsed) = parse_answers(test, printed) else {
        return false;
    };
    let mut pairs = test.cases.iter().zip(&parsed.answers);
    !parsed.has_extra_text
        && pairs.all(|(case, answer)| is_right_answer(test.problem, case, answer))
}

/// Whether the answer's route is valid, and its words are the right ones for that route.
fn is_right_answer(problem: &Problem, case: &Case, answer: &PrintedAnswer) -> bool {
    let output = &problem.output;
    let route = &answer.route;
    let has_words_for = |score| answer.words == normalised(&output.spell(score, &[]));

    let Some(shortest) = &case.route else {
        return route.is_empty() && has_words_for(Score::Lost);
    };
    match output.route {
        RouteForm::Shortest => {
            route.len() == shortest.len() && wins(&case.level, route) && has_words_for(case.score)
        }
        // The printed route lacks the last move, which leaves the board.
        RouteForm::ToBorder => {
            reaches_border(case, route) && has_words_for(output.score_of_moves(route.len() + 1))
        }
    }
}

fn wins(level: &Level, route: &[Move]) -> bool {
    Game::new(level).play_all(route) == Ok(Status::Won)
}

/// Whether `route` is short enough, and leaves the hero alive on a cell from which one more step
/// leaves the board.
fn reaches_border(case: &Case, route: &[Move]) -> bool {
    // To fetch keys, even a shortest route may take more steps than the board has cells.
    let steps_needed = match &case.route {
        Some(shortest) => shortest.len().saturating_sub(1),
        None => 0,
    };
    let cells = case.level.rows() * case.level.cols();
    if route.len() > steps_needed.max(cells) {
        return false;
    }

    let mut game = Game::new(&case.level);
    if game.play_all(route) != Ok(Status::Playing) {
        return false;
    }
    let leaves_the_board = |step| game.clone().play(step) == Ok(Status::Won);
    Move::STRAIGHT.into_iter().any(leaves_the_board)
}

/// Reads one answer for each board of `test`. Returns `None` if `printed` has too few answers.
fn parse_answers(test: &LevelTest, printed: &[u8]) -> Option<PrintedAnswers> {
    let output = normalised(&String::from_utf8_lossy(printed));
    let mut rest = output.as_str();
    let mut answers = Vec::new();
    for case_number in 1..=test.cases.len() {
        let (answer, after) = parse_answer(test.problem, case_number, rest)?;
        answers.push(answer);
        rest = after;
    }
    Some(PrintedAnswers {
        answers,
        has_extra_text: !rest.is_empty(),
    })
}

/// Reads one answer from the start of a [`normalised`] text. Returns it and the rest of the text.
fn parse_answer<'a>(
    problem: &Problem,
    case_number: usize,
    text: &'a str,
) -> Option<(PrintedAnswer, &'a str)> {
    let output = &problem.output;
    let prefix = normalised(&output.prefix_of(case_number));
    let text = text.strip_prefix(prefix.trim_end())?.trim_start();

    let words_for_a_loss = normalised(&output.lose);
    if let Some(rest) = text.strip_prefix(&words_for_a_loss) {
        let answer = PrintedAnswer {
            words: words_for_a_loss,
            route: Route::default(),
        };
        return Some((answer, rest));
    }

    let word_count = output.spell_win(0, &[]).split_whitespace().count();
    let (last_space, _) = text.match_indices(' ').nth(word_count - 1)?;
    let (words, mut rest) = text.split_at(last_space + 1);

    let mut route = Route::default();
    if output.has_route()
        && let Some((letters, after)) = rest.split_once(' ')
        && letters.chars().all(|letter| "UDLR".contains(letter))
    {
        route = Route::parse_for(letters, Motion::Walk).ok()?;
        rest = after;
    }
    let words = words.to_owned();
    Some((PrintedAnswer { words, route }, rest))
}

/// The claim in `answer`: its words, without the route's length if the problem accepts routes of
/// any length.
fn claim_in(problem: &Problem, answer: &str) -> String {
    let mut words: Vec<&str> = answer.split_ascii_whitespace().collect();
    if problem.output.route == RouteForm::ToBorder {
        words.retain(|word| word.parse::<usize>().is_err());
    }
    words.join(" ")
}

/// The words of `text`, each followed by exactly one space.
fn normalised(text: &str) -> String {
    text.split_ascii_whitespace()
        .flat_map(|word| [word, " "])
        .collect()
}
