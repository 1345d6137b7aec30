//! What `problems` reports: the list by idea, and a line of JSON for each.

use std::fmt::Write;

use serde_json::{Value, json};

use super::statement::{Statement, example_output};
use super::style::BOLD;
use super::text::padded;
use super::{Lang, say};
use talchul_core::problem::Problem;

/// The ideas in an order to learn them, each with its problems from the easiest.
const IDEAS: [(&str, &str, &str); 9] = [
    (
        "A first breadth-first search",
        "첫 너비 우선 탐색",
        "maze game-map labyrinth nearest-exit",
    ),
    (
        "Other moves",
        "다른 이동 방법",
        "clear-path knight ricochet",
    ),
    (
        "Many sources at once",
        "여러 곳에서 동시에 시작하기",
        "oranges tomatoes",
    ),
    (
        "A race with what spreads",
        "번지는 것과의 경주",
        "flood fire fire-cases building monsters head-start",
    ),
    (
        "One more thing to remember",
        "상태에 하나 더 담기",
        "lever sword one-wall wand",
    ),
    (
        "A budget to spend",
        "남은 횟수를 상태에 담기",
        "k-walls obstacles monkey",
    ),
    (
        "Costs of 0 and 1",
        "비용이 0 또는 1인 이동",
        "dark-rooms fewest-walls",
    ),
    ("Sets as bit masks", "비트마스크", "keys vault cleaner"),
    (
        "A board that changes",
        "움직이는 판",
        "moving-maze statues marbles-possible marbles marbles-route marbles-uncapped",
    ),
];

/// Each idea, with its problems.
pub fn ideas(lang: Lang) -> impl Iterator<Item = (&'static str, Vec<&'static Problem>)> {
    IDEAS.into_iter().map(move |(en, ko, names)| {
        (
            [en, ko][lang as usize],
            names.split(' ').filter_map(Problem::named).collect(),
        )
    })
}

/// A table of all the problems.
#[must_use]
pub fn list(lang: Lang) -> String {
    let mut text = String::new();
    for (idea, problems) in ideas(lang) {
        let _ = writeln!(text, "{BOLD}{idea}{BOLD:#}");
        for problem in problems {
            let summary = problem.summary.get(lang).unwrap_or_default();
            let about = match problem.titles.first().filter(|_| lang == Lang::Ko) {
                Some(title) => format!("{title}: {summary}"),
                None => summary.into(),
            };
            let aliases = padded(&problem.aliases().join(", "), 15);
            let _ = writeln!(text, "  {problem:18}{aliases}{about}");
        }
    }
    text + &say!(
        lang,
        "
Bare numbers are Baekjoon's, but for 128A (Codeforces), 11624 (UVa) and 864
(LeetCode). pg- is Programmers and lc- LeetCode; slikar, fire2 and fire3 are
Kattis's. talchul is unaffiliated with any judge.
`talchul problems NAME` states one, and with --toml prints a file to change.
",
        "
숫자만 있는 것은 백준 번호입니다(128A는 Codeforces, 11624는 UVa, 864는 LeetCode).
pg-는 프로그래머스, lc-는 LeetCode, slikar, fire2, fire3은 Kattis 문제입니다.
talchul은 어느 채점 사이트와도 관계가 없습니다.
`talchul problems 이름`은 문제를 설명하고, --toml을 붙이면 고쳐 쓸 파일을 출력합니다.
"
    )
}

#[must_use]
pub fn json_line(problem: &Problem, lang: Lang) -> String {
    let settings = problem.settings();
    let seconds = problem.limits.map(|limits| match limits.time {
        time if time.subsec_nanos() == 0 => Value::from(time.as_secs()),
        time => time.as_secs_f64().into(),
    });
    let example =
        example_output(problem).map(|output| json!({ "input": problem.example, "output": output }));
    let object = json!({
        "name": problem.name(),
        "aliases": problem.aliases(),
        "titles": problem.titles,
        "summary": problem.summary.get(lang),
        "motion": settings.motion.name(),
        "goal": settings.goal.name(),
        "limit": settings.limit,
        "seconds": seconds,
        "megabytes": problem.limits.map(|limits| limits.megabytes),
        "example": example,
    });
    format!("{object}\n")
}

/// A problem's [`Statement`] in English.
#[must_use]
pub fn statement(problem: &Problem) -> String {
    Statement {
        problem,
        lang: Lang::En,
    }
    .to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_problem_is_under_one_idea() {
        let mut listed: Vec<_> = IDEAS.iter().flat_map(|idea| idea.2.split(' ')).collect();
        let mut all: Vec<_> = Problem::all().iter().map(Problem::name).collect();
        listed.sort_unstable();
        all.sort_unstable();
        assert_eq!(listed, all);
    }
}
