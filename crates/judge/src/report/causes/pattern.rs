//! The note on a pattern in a program's wrong answers, such as always being one too high.

use talchul_core::problem::Field;
use talchul_report::text::{safe, visible};
use talchul_report::{Wording, say, tell};

use super::CauseNote;
use crate::diagnosis::{Pattern, PatternKind};
use crate::job::Job;
use crate::levels::Quantity;

/// Failures that begin at this size or below are not blamed on an array or a type that is too
/// small, because nobody would choose one so small.
const MAX_TINY_THRESHOLD: usize = 4;

impl CauseNote {
    pub(super) fn of_pattern(job: &Job, pattern: &Pattern) -> Self {
        let title = say!(job.lang, "Pattern", "틀리는 양상");
        let text = pattern_in_words(pattern, job.words());
        Self::new(title, pattern.kind.id(), text)
    }
}

fn pattern_in_words(pattern: &Pattern, words: Wording<'_>) -> String {
    let lang = words.lang;
    let count = pattern.share.count;
    let all = pattern.share.of;
    match &pattern.kind {
        PatternKind::Constant(printed) => {
            let printed = visible(printed);
            say!(
                lang,
                "It answers {printed} on all {all} tests tried, whatever the board. Check how the input is read, and whether the search gets past its first step.",
                "시험한 테스트 {all}개 모두에서 판과 상관없이 {printed}만 출력합니다. 입력을 제대로 읽는지, 탐색이 첫 단계를 넘어가는지 확인하세요."
            )
        }
        PatternKind::Spelling { right, printed } => {
            let right = safe(right);
            let printed = visible(printed);
            say!(
                lang,
                "On all {all} tests whose answer is {right}, it prints {printed}. Print exactly what the statement asks for.",
                "답이 {right}인 테스트 {all}개 모두에서 {printed}만 출력합니다. 문제에서 요구한 그대로 출력하세요."
            )
        }
        PatternKind::Offset(by) if words.problem.is_none() => say!(
            lang,
            "On {count} of {all} tests whose answer is one number, the answer is off by {by:+}. Check where the count starts, and what is added at the end.",
            "답이 수 하나인 테스트 {all}개 중 {count}개에서 정답과의 차이가 {by:+}입니다. 세기 시작하는 값과 마지막에 더하는 값을 확인하세요."
        ),
        PatternKind::Offset(by) => say!(
            lang,
            "On {count} of {all} tests that can be won, the answer is off by {by:+}. Check where the count starts, and what is added at the end.",
            "답이 있는 테스트 {all}개 중 {count}개에서 정답과의 차이가 {by:+}입니다. 세기 시작하는 값과 마지막에 더하는 값을 확인하세요."
        ),
        PatternKind::OnlyWithoutRoute => say!(
            lang,
            "All its {all} failures are on boards that cannot be won. Check what it prints when the search finds nothing, and which moves it lets through.",
            "틀린 {all}개가 모두 성공할 수 없는 판입니다. 탐색이 실패했을 때의 출력과, 막아야 할 이동을 허용하지 않는지 확인하세요."
        ),
        PatternKind::FindsNoRoute => say!(
            lang,
            "In {count} of its {all} failures, it finds no way though there is one.",
            "틀린 {all}개 중 {count}개는 방법이 있는데도 없다고 답한 것입니다."
        ),
        PatternKind::TooHigh => say!(
            lang,
            "In {count} of its {all} failures, the answer is too high.",
            "틀린 {all}개 중 {count}개는 정답보다 큰 값입니다."
        ),
        PatternKind::TooLow => say!(
            lang,
            "In {count} of its {all} failures, the answer is too low.",
            "틀린 {all}개 중 {count}개는 정답보다 작은 값입니다."
        ),

        &PatternKind::Threshold {
            quantity,
            lowest_failing,
            passes_below,
        } => {
            let what = quantity_in_words(quantity, words);
            let mut text = say!(
                lang,
                "It fails {count} of {all} tests in which {what} is {lowest_failing} or more, and passed all {passes_below} inputs in which it is less.",
                "[{what} ≥ {lowest_failing}]인 테스트 {all}개 중 {count}개에서 틀리고, 그보다 작은 입력 {passes_below}개에서는 모두 맞았습니다."
            );
            if lowest_failing > MAX_TINY_THRESHOLD {
                text += &say!(
                    lang,
                    " Look for an array, a type or a constant that is too small for that.",
                    " 이 값을 담기에 너무 작은 배열, 자료형, 상수가 없는지 살펴보세요."
                );
            }
            text
        }
    }
}

/// A noun phrase for something that can be counted in an input.
fn quantity_in_words(quantity: Quantity, words: Wording<'_>) -> String {
    let lang = words.lang;
    match quantity {
        Quantity::Cases => say!(lang, "the number of cases", "케이스의 수"),
        Quantity::Answer => say!(lang, "the answer", "정답"),
        Quantity::Area => say!(lang, "the number of cells", "전체 칸 수"),
        Quantity::Header(Field::Rows) => say!(lang, "the number of rows", "행의 수"),
        Quantity::Header(Field::Cols) => say!(lang, "the number of columns", "열의 수"),
        Quantity::Header(Field::Jumps) => say!(lang, "the number of jumps", "뛸 수 있는 횟수"),
        Quantity::Header(_) => {
            tell!(
                words,
                "the number of {walls} to break",
                "부술 수 있는 {wall}의 수"
            )
        }
        Quantity::Cells(cell) => {
            let noun = words.name_of(cell);
            say!(lang, "the number of {noun} cells", "{noun} 칸의 수")
        }
    }
}
