//! The caption that says how an animation ends, in English or in Korean.

use talchul_core::level::Goal;
use talchul_core::level::text::counted;
use talchul_core::problem::Measure;
use talchul_report::{Briefing, Lang, say, tell};

use super::{Animation, RouteEnd};

impl Animation<'_> {
    /// Says in a sentence or two how the route ends. For a level without a route, it gives the
    /// goal.
    #[must_use]
    pub fn summary(&self) -> String {
        let words = self.words;
        let last_move = self.moves();
        match self.ending {
            RouteEnd::NoRoute => Briefing::of(self.level, words).goal,
            _ if self.level.decided().is_some() => words.decided(self.level),
            RouteEnd::Won => self.summary_of_win(),
            RouteEnd::Lost(loss) => {
                let loss = words.loss(loss);
                say!(
                    words.lang,
                    "Move {last_move} loses: {loss}.",
                    "{last_move}번째 이동에서 실패합니다. {loss}."
                )
            }
            RouteEnd::Refused(why) => {
                let why = words.refusal(why);
                say!(
                    words.lang,
                    "Move {last_move} cannot be made: {why}.",
                    "{last_move}번째 이동은 할 수 없습니다. {why}."
                )
            }
            RouteEnd::Unfinished => {
                let moves = self.quantity(last_move, "move");
                say!(
                    words.lang,
                    "The route ends after {moves}, short of the goal.",
                    "{moves}번 움직인 뒤, 목표에 닿기 전에 경로가 끝납니다."
                )
            }
            RouteEnd::NoEscape { is_complete } => self.summary_of_no_escape(is_complete),
        }
    }

    fn summary_of_win(&self) -> String {
        let words = self.words;
        let moves = self.quantity(self.moves(), "move");
        let counts_cells = words
            .problem
            .is_some_and(|problem| problem.output.measure == Some(Measure::Cells));

        match self.level.settings().goal {
            Goal::Flood => tell!(
                words,
                "The {water} reaches the last {floor} in {turns}.",
                "{turns}턴 만에 {floor:이/가} 모두 사라집니다.",
                turns = self.quantity(self.moves(), "turn")
            ),
            Goal::Keys => tell!(
                words,
                "Every {key} in {moves}.",
                "{moves}번 만에 {key:을/를} 모두 모읍니다.",
                moves
            ),
            _ if counts_cells => {
                let cells = self.quantity(self.moves() + 1, "cell");
                say!(
                    words.lang,
                    "Escaped over {cells}, with both ends.",
                    "시작과 끝을 포함해 {cells}칸을 지나 탈출합니다."
                )
            }
            _ => say!(
                words.lang,
                "Escaped in {moves}.",
                "{moves}번 만에 탈출합니다."
            ),
        }
    }

    /// The caption for a level that cannot be won. `is_complete` says whether all the cells that
    /// the hero can reach are highlighted.
    fn summary_of_no_escape(&self, is_complete: bool) -> String {
        let words = self.words;
        let settings = self.level.settings();
        if settings.goal == Goal::Flood {
            return tell!(
                words,
                "The {water} never reaches the last {floor}.",
                "{floor:이/가} 끝까지 남습니다."
            );
        }

        let within_limit = match settings.limit {
            Some(limit) => {
                let moves = self.quantity(limit as usize, "move");
                say!(words.lang, " within {moves}", "{moves}번 안에는 ")
            }
            None => String::new(),
        };
        let extent = if is_complete {
            say!(words.lang, "only", "색칠한 칸까지만")
        } else {
            say!(words.lang, "at least", "적어도 색칠한 칸까지는")
        };
        tell!(
            words,
            "There is no escape{within_limit}. The {hero} can reach {extent} the highlighted cells.",
            "{within_limit}탈출할 수 없습니다. {hero:은/는} {extent} 갈 수 있습니다.",
            within_limit,
            extent
        )
    }

    /// A number with its English noun, as in "3 moves". In Korean it is the number alone, because
    /// the Korean sentence already has the unit, such as 번.
    fn quantity(&self, count: usize, noun: &str) -> String {
        match self.words.lang {
            Lang::En => counted(count, noun),
            Lang::Ko => count.to_string(),
        }
    }
}
