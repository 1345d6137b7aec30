//! The sentences and phrases that the statements of both kinds of problem use.

use talchul_core::problem::{Bounds, Cases, Cells, Function};

use crate::{Lang, say};

/// Joins `items` as in "a, b and c".
pub(super) fn join_with_and(items: &[String], lang: Lang) -> String {
    let Some((last, others)) = items.split_last() else {
        return String::new();
    };
    if others.is_empty() {
        return last.clone();
    }
    let others = others.join(", ");
    say!(lang, "{others} and {last}", "{others}, {last}")
}

/// `bounds` as "8", "1 to 50" or "at least 1". In Korean, a number is followed by the unit
/// `counter`, such as 개.
pub(super) fn range_in_words(bounds: Bounds, counter: &str, lang: Lang) -> String {
    let Bounds { least, most } = bounds;
    if least == most {
        say!(lang, "{least}", "{least}{counter}")
    } else if most == usize::MAX {
        say!(lang, "at least {least}", "{least}{counter} 이상")
    } else {
        say!(lang, "{least} to {most}", "{least}~{most}{counter}")
    }
}

/// The sentence that names the function to write.
pub(super) fn function_to_write(function: &Function, lang: Lang) -> String {
    let site = function.site.name();
    let call = format!("{}({})", function.name, function.arguments.join(", "));
    say!(
        lang,
        "Write the function `{call}`, as for {site}.",
        "{site}에 제출할 때처럼 `{call}` 함수를 작성합니다."
    )
}

/// The type of a function's first argument, whose rows are written as `cells`.
pub(super) fn type_of_board(cells: Cells, lang: Lang) -> String {
    match cells {
        Cells::Strings => say!(
            lang,
            "a list with a string for each row",
            "문자열의 배열(한 행에 하나)"
        ),
        Cells::Characters => say!(lang, "a list of rows of characters", "문자의 2차원 배열"),
        Cells::Numbers | Cells::Packed | Cells::Spaced | Cells::None => {
            say!(lang, "a list of rows of numbers", "정수의 2차원 배열")
        }
    }
}

/// What stands between the cells of a row that is written as `cells`.
pub(super) fn gaps_in_row(cells: Cells, lang: Lang) -> String {
    if cells == Cells::Spaced {
        say!(lang, "with a space between the cells", "공백으로 구분되어")
    } else {
        say!(lang, "with nothing between the cells", "공백 없이")
    }
}

/// How a program knows the number of cases, if an input can have several. `first_line_length` is
/// the count of numbers on the first line of a header.
pub(super) fn number_of_cases(
    cases: Cases,
    most_cases: Option<usize>,
    first_line_length: usize,
    lang: Lang,
) -> Option<String> {
    let most = match most_cases {
        Some(most) => say!(lang, " (at most {most})", "(최대 {most}개)"),
        None => String::new(),
    };
    match cases {
        Cases::One => None,
        Cases::Count => Some(say!(
            lang,
            "The first line has the number of cases{most}.",
            "첫 줄에 케이스의 수{most}가 주어집니다."
        )),
        Cases::UntilZeros => {
            let zeros = vec!["0"; first_line_length].join(" ");
            Some(say!(
                lang,
                "There are one or more cases{most}, and then the line `{zeros}`.",
                "케이스{most}가 이어지다가 `{zeros}` 한 줄로 입력이 끝납니다."
            ))
        }
    }
}
