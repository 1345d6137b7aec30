//! What `problems` reports: a list of the built-in problems for people, and a summary of each for
//! programs.

use std::time::Duration;

use serde::Serialize;
use talchul_core::problem::{AnyProblem, Problem};

use crate::document::Document;
use crate::statement::example_output;
use crate::text::padded;
use crate::{Lang, say};

/// The width of the column of names in the list.
const NAME_WIDTH: usize = 18;
/// The width of the column of other names, such as an online judge's numbers.
const ALIASES_WIDTH: usize = 15;

/// An idea is a technique, such as bit masks, with the problems that teach it.
struct Idea {
    en: &'static str,
    ko: &'static str,
    /// The names of the problems, from the easiest to the hardest.
    problems: &'static [&'static str],
}

/// The ideas, in a good order for learning. Every built-in problem belongs to exactly one idea.
const IDEAS: [Idea; 15] = [
    Idea {
        en: "Counting regions",
        ko: "영역 세기",
        problems: &[
            "paintings",
            "count-islands",
            "rooms",
            "largest-island",
            "flood-fill",
            "campus",
            "housing",
            "cabbages",
            "islands",
            "island-trip",
            "graph-paper",
            "colour-blind",
        ],
    },
    Idea {
        en: "A first breadth-first search",
        ko: "첫 너비 우선 탐색",
        problems: &["maze", "game-map", "labyrinth", "nearest-exit"],
    },
    Idea {
        en: "Other moves",
        ko: "다른 이동 방법",
        problems: &["clear-path", "knight", "ricochet"],
    },
    Idea {
        en: "Tables of distances",
        ko: "거리 표 만들기",
        problems: &["all-distances", "nearest-zero"],
    },
    Idea {
        en: "Many sources at once",
        ko: "여러 곳에서 동시에 시작하기",
        problems: &["oranges", "tomatoes"],
    },
    Idea {
        en: "Floors",
        ko: "여러 층으로 된 격자",
        problems: &["dungeon", "tomatoes-3d"],
    },
    Idea {
        en: "Searching again, or reusing a search",
        ko: "탐색을 되풀이하거나 재활용하기",
        problems: &["safe-areas", "treasure", "laboratory", "bridge", "oil"],
    },
    Idea {
        en: "Simulations",
        ko: "시뮬레이션",
        problems: &["cheese", "iceberg", "migration", "shark"],
    },
    Idea {
        en: "A race with what spreads",
        ko: "번지는 것과의 경주",
        problems: &[
            "flood",
            "fire",
            "fire-cases",
            "building",
            "monsters",
            "head-start",
        ],
    },
    Idea {
        en: "One more thing to remember",
        ko: "상태에 하나 더 담기",
        problems: &["lever", "sword", "one-wall", "wand"],
    },
    Idea {
        en: "A budget to spend",
        ko: "남은 횟수를 상태에 담기",
        problems: &["k-walls", "obstacles", "monkey"],
    },
    Idea {
        en: "Costs of 0 and 1",
        ko: "비용이 0 또는 1인 이동",
        problems: &["dark-rooms", "fewest-walls"],
    },
    Idea {
        en: "Any costs",
        ko: "비용이 제각각인 이동",
        problems: &["cave", "race-track"],
    },
    Idea {
        en: "Sets as bit masks",
        ko: "비트마스크",
        problems: &["keys", "vault", "cleaner"],
    },
    Idea {
        en: "A board that changes",
        ko: "움직이는 판",
        problems: &[
            "moving-maze",
            "statues",
            "marbles-possible",
            "marbles",
            "marbles-route",
            "marbles-uncapped",
        ],
    },
];

/// The title of each idea, with its problems, in a good order to learn them.
pub fn ideas(lang: Lang) -> impl Iterator<Item = (&'static str, Vec<&'static AnyProblem>)> {
    IDEAS.into_iter().map(move |idea| {
        let title = match lang {
            Lang::En => idea.en,
            Lang::Ko => idea.ko,
        };
        let problems = idea
            .problems
            .iter()
            .filter_map(|name| AnyProblem::named(name));
        (title, problems.collect())
    })
}

/// A table of all the built-in problems, grouped by idea.
pub fn list(lang: Lang) -> Document {
    let mut document = Document::new();
    for (idea, problems) in ideas(lang) {
        document.heading(idea);
        for problem in problems {
            document.row(list_row(problem, lang));
        }
    }

    document.blank();
    document.paragraph(say!(
        lang,
        "Plain numbers are from Baekjoon, except 128A (Codeforces), 11624 (UVa) and 864
(LeetCode). pg- is Programmers, and lc- is LeetCode. slikar, fire2 and fire3 are
from Kattis. talchul is unaffiliated with any judge.
`talchul problems NAME` prints a problem's statement. With --toml, it prints a
problem file that you can change.",
        "숫자만 있는 것은 백준 번호입니다(128A는 Codeforces, 11624는 UVa, 864는 LeetCode).
pg-는 프로그래머스, lc-는 LeetCode, slikar, fire2, fire3은 Kattis 문제입니다.
talchul은 어느 채점 사이트와도 관계가 없습니다.
`talchul problems 이름`은 문제를 설명하고, --toml을 붙이면 고쳐 쓸 파일을 출력합니다."
    ));
    document
}

fn list_row(problem: &AnyProblem, lang: Lang) -> String {
    let aliases = padded(&problem.aliases().join(", "), ALIASES_WIDTH);
    let summary = problem.summary.get(lang).unwrap_or_default();
    // The titles are those of Korean online judges, so only Korean readers know them.
    let description = match (lang, problem.titles.first()) {
        (Lang::Ko, Some(title)) => format!("{title}: {summary}"),
        _ => summary.into(),
    };
    format!("  {problem:NAME_WIDTH$}{aliases}{description}")
}

/// The facts about a problem that `problems --json` prints.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ProblemSummary<'a> {
    /// Its other names, such as a judge's number.
    pub aliases: &'a [String],
    /// An input with its answer, if the problem's file has one.
    pub example: Option<Example<'a>>,
    /// The name of its goal, if it is an escape.
    pub goal: Option<&'static str>,
    /// Either `escape` or `grid`.
    pub kind: &'static str,
    /// The most moves that are allowed, if the problem limits them.
    pub limit: Option<u32>,
    /// The memory limit, if the problem can be judged.
    pub megabytes: Option<u16>,
    /// The name of the way in which its hero moves, if it is an escape.
    pub motion: Option<&'static str>,
    /// Its name in talchul.
    pub name: &'a str,
    /// The time limit, if the problem can be judged.
    #[cfg_attr(feature = "typescript", ts(as = "Option<f64>"))]
    pub seconds: Option<Seconds>,
    /// What it asks, in one line.
    pub summary: Option<&'a str>,
    /// Its titles on Korean judges.
    pub titles: &'a [String],
}

/// An input of a problem, and the right output for it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Example<'a> {
    /// The input, as a judge would give it.
    pub input: &'a str,
    /// What a right program prints for it.
    pub output: String,
}

/// A time limit. A whole number of seconds is written as `2`, not as `2.0`.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum Seconds {
    /// A limit with no fraction of a second.
    Whole(u64),
    /// Any other limit.
    Fractional(f64),
}

impl From<Duration> for Seconds {
    fn from(time: Duration) -> Self {
        if time.subsec_nanos() == 0 {
            Self::Whole(time.as_secs())
        } else {
            Self::Fractional(time.as_secs_f64())
        }
    }
}

impl<'a> ProblemSummary<'a> {
    /// The facts about `problem`, with its summary in `lang`. This solves the problem's example.
    pub fn new(problem: &'a AnyProblem, lang: Lang) -> Self {
        let settings = problem.as_escape().map(Problem::settings);
        let example = problem.example.as_deref().zip(example_output(problem));
        Self {
            aliases: problem.aliases(),
            example: example.map(|(input, output)| Example { input, output }),
            goal: settings.map(|settings| settings.goal.name()),
            kind: problem.kind(),
            limit: settings.and_then(|settings| settings.limit),
            megabytes: problem.limits.map(|limits| limits.megabytes),
            motion: settings.map(|settings| settings.motion.name()),
            name: problem.name(),
            seconds: problem.limits.map(|limits| limits.time.into()),
            summary: problem.summary.get(lang),
            titles: &problem.titles,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_problem_is_under_one_idea() {
        let mut listed: Vec<_> = IDEAS
            .iter()
            .flat_map(|idea| idea.problems)
            .copied()
            .collect();
        let mut all: Vec<_> = AnyProblem::all().map(|problem| problem.name()).collect();
        listed.sort_unstable();
        all.sort_unstable();
        assert_eq!(listed, all);
    }
}
