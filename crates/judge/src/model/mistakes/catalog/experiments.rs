//! Mistakes that are not simulated. The judge finds each by running the program on special inputs.
//!
//! So their definitions list no bugs and no examples. Programs with these mistakes are in
//! `tests/programs`.

use talchul_report::Template;

use crate::model::mistakes::definition::Definition;

pub(in crate::model::mistakes) const ALL: [&Definition; 2] =
    [&ROWS_READ_AS_NUMBERS, &SEARCH_FOR_EACH_WALL];

/// This mistake is reported if the program passes when spaces are added between the cells.
pub(in crate::model::mistakes) const ROWS_READ_AS_NUMBERS: Definition = Definition {
    id: "rows-read-as-numbers",
    text: Template::new(
        "The program expects spaces between the cells, and there are none. Read each row as one \
         string, and take it a character at a time.",
        "칸 사이에 공백이 있다고 보고 읽지만, 입력에는 공백이 없습니다. 한 행을 문자열 하나로 \
         읽은 뒤 한 글자씩 나누세요.",
        &[],
    ),
    forms: &[],
    #[cfg(test)]
    examples: &[],
};

/// This mistake is reported if the program passes a board with no walls, but is too slow on a
/// winding one of the same size.
pub(in crate::model::mistakes) const SEARCH_FOR_EACH_WALL: Definition = Definition {
    id: "search-for-each-wall",
    text: Template::new(
        "The time grows with the number of {walls}, as it does with a new search for each \
         {wall} to break. Search once, and make whether one is broken a part of the state.",
        "{wall:을/를} 하나씩 부숴 보며 매번 새로 탐색할 때처럼, {wall:이/가} 많을수록 오래 \
         걸립니다. 부쉈는지 여부를 상태에 넣어 한 번만 탐색하세요.",
        &[],
    ),
    forms: &[],
    #[cfg(test)]
    examples: &[],
};
