//! The mistakes that the judge can name in a solution of a grid problem.
//!
//! A *variant* is the question that a program with the mistake really answers. Each is a few lines
//! around the right question: it asks a neighbouring question, or it changes
//! the answer afterwards. A mistake that would need a search of its own is caught by the tests,
//! but is not named.

use talchul_core::base::budget::Meter;
use talchul_core::grid::{Answer, Case, Question, Solution};
use talchul_core::problem::GridProblem;
use talchul_report::Template;

use crate::model::Mistake;

/// The questions whose answer has a sorted list of numbers.
const SORTED_LISTS: &[&str] = &["region-sizes", "uncovered-region-sizes", "region-sums"];

/// A mistake, with the answers that it leads to.
pub(crate) struct Variant {
    pub(crate) mistake: Mistake,
    /// The names of the questions in whose solutions it occurs.
    questions: &'static [&'static str],
    /// The wrong answer to a case, given the right solution.
    answer: fn(&Case, Solution) -> Option<Answer>,
}

static VARIANTS: [Variant; 7] = [
    Variant {
        mistake: Mistake::new(
            "four-neighbours",
            &Template::new(
                "The program joins only cells that share a side. Here cells that touch at a corner are joined too, so look at all eight neighbours.",
                "상하좌우로 닿은 칸만 잇고 있습니다. 이 문제에서는 대각선으로 닿은 칸도 이어지므로 여덟 방향을 모두 살펴보세요.",
                &[],
            ),
        ),
        questions: &["count-regions-with-corners"],
        answer: |case, _| answer_to("count-regions", case),
    },
    Variant {
        mistake: Mistake::new(
            "eight-neighbours",
            &Template::new(
                "The program also joins cells that touch only at a corner. Here cells are joined only by their sides, so look at four neighbours.",
                "대각선으로만 닿은 칸도 잇고 있습니다. 이 문제에서는 상하좌우로만 이어지므로 네 방향만 살펴보세요.",
                &[],
            ),
        ),
        questions: &["count-regions"],
        answer: |case, _| answer_to("count-regions-with-corners", case),
    },
    Variant {
        mistake: Mistake::new(
            "sizes-sorted-as-text",
            &Template::new(
                "The numbers are right, but they are sorted as text, so 10 comes before 2. Sort them as numbers; in JavaScript, write sort((a, b) => a - b).",
                "구한 수는 맞지만 문자열로 정렬해서 10이 2보다 앞에 옵니다. 수로 정렬하세요. JavaScript에서는 sort((a, b) => a - b)라고 써야 합니다.",
                &[],
            ),
        ),
        questions: SORTED_LISTS,
        answer: |_, right| Some(sorted_as_text(right.answer)),
    },
    Variant {
        mistake: Mistake::new(
            "sizes-not-sorted",
            &Template::new(
                "The numbers are right, but they come in the order in which the regions were found. Sort them in ascending order first.",
                "구한 수는 맞지만 영역을 찾은 순서대로 내보내고 있습니다. 먼저 오름차순으로 정렬하세요.",
                &[],
            ),
        ),
        questions: SORTED_LISTS,
        answer: |case, right| Some(in_order_of_finding(case, right)),
    },
    Variant {
        mistake: Mistake::new(
            "wall-printed-as-minus-one",
            &Template::new(
                "A wall gets -1 where the search does not come to it. Print 0 for every wall, and -1 only for floor that cannot be reached.",
                "탐색이 닿지 않은 벽에 -1을 출력합니다. 벽에는 항상 0을, 도달할 수 없는 땅에만 -1을 출력하세요.",
                &[],
            ),
        ),
        questions: &["distances-to-goal"],
        answer: |case, right| {
            Some(Answer::table(&case.grid, |cell| {
                right.numbers[cell].unwrap_or(-1)
            }))
        },
    },
    Variant {
        mistake: Mistake::new(
            "cut-off-floor-printed-as-zero",
            &Template::new(
                "Floor that cannot be reached gets 0, like a wall. After the search, give -1 to each such cell.",
                "도달할 수 없는 땅에도 벽처럼 0을 출력합니다. 탐색이 끝난 뒤 그런 칸을 -1로 바꾸세요.",
                &[],
            ),
        ),
        questions: &["distances-to-goal"],
        answer: |case, right| {
            Some(Answer::table(&case.grid, |cell| {
                right.numbers[cell].unwrap_or(0)
            }))
        },
    },
    Variant {
        mistake: Mistake::new(
            "no-water-missed",
            &Template::new(
                "The program never tries the level with no water, at which all the land is one region. Start from level 0, or start the answer at 1.",
                "비가 오지 않아 땅 전체가 한 영역인 경우를 빠뜨렸습니다. 물 높이를 0부터 살펴보거나, 답의 초깃값을 1로 두세요.",
                &[],
            ),
        ),
        questions: &["most-dry-regions"],
        answer: |case, right| {
            // The levels from 1 up leave a region dry, unless every height is 1.
            let is_all_flooded = case.grid.values().iter().all(|&height| height == 1);
            Some(if is_all_flooded {
                Answer::Number(0)
            } else {
                right.answer
            })
        },
    },
];

/// The variants of `question`.
pub(crate) fn of(question: &Question) -> impl Iterator<Item = &'static Variant> {
    VARIANTS
        .iter()
        .filter(|variant| variant.questions.contains(&question.name))
}

pub(crate) fn mistake_ids() -> impl Iterator<Item = &'static str> {
    VARIANTS.iter().map(|variant| variant.mistake.id)
}

impl Variant {
    /// What a program with the mistake prints for the `cases` of one input.
    pub(crate) fn output(&self, problem: &GridProblem, cases: &[Case]) -> Option<String> {
        let mut output = String::new();
        for (number, case) in (1..).zip(cases) {
            let right = problem
                .question?
                .solve(case, &mut Meter::unlimited())
                .ok()?;
            output += &problem.write_answer(number, &(self.answer)(case, right)?);
        }
        Some(output)
    }
}

fn answer_to(question: &str, case: &Case) -> Option<Answer> {
    let solution = Question::named(question)?.solve(case, &mut Meter::unlimited());
    Some(solution.ok()?.answer)
}

/// The numbers of the sorted list in `answer`. A first line holds their count, so it is left out.
fn sorted_numbers(answer: &mut Answer) -> Vec<&mut i64> {
    match answer {
        Answer::List(numbers) => numbers.iter_mut().collect(),
        Answer::Lines(lines) => lines.iter_mut().skip(1).flatten().collect(),
        _ => Vec::new(),
    }
}

fn sorted_as_text(mut answer: Answer) -> Answer {
    let places = sorted_numbers(&mut answer);
    let mut numbers: Vec<i64> = places.iter().map(|number| **number).collect();
    numbers.sort_by_key(i64::to_string);
    for (place, number) in places.into_iter().zip(numbers) {
        *place = number;
    }
    answer
}

/// The right answer, with its sizes or sums in the order in which a scan row by row finds the
/// regions.
fn in_order_of_finding(case: &Case, right: Solution) -> Answer {
    let mut answer = right.answer;
    for (place, region) in sorted_numbers(&mut answer)
        .into_iter()
        .zip(right.regions.iter())
    {
        // A cell adds its value to a sum, or 1 to a size.
        *place = region
            .iter()
            .map(|&cell| i64::from(case.grid[cell].max(1)))
            .sum();
    }
    answer
}
