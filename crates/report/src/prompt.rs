//! A level as a task for a language model.

use super::{Briefing, Wording, say, tell};
use talchul_core::level::{Cell, Layer, Level, Pos};
use talchul_core::rules::Move;

/// The rules that `level` uses, its map, and how to answer. Like a picture with no route, it tells
/// nothing of the solution, and it leaves out the tip too.
#[must_use]
pub fn prompt(level: &Level, words: Wording<'_>) -> String {
    let (
        Briefing {
            goal,
            rules,
            pieces,
            ..
        },
        lang,
        map,
    ) = (Briefing::of(level, words), words.lang, level.map());
    let list = |items: Vec<String>| {
        items
            .iter()
            .flat_map(|item| ["- ", item, "\n"])
            .collect::<String>()
    };
    let symbol = |(cell, name): (Cell, String)| match cell {
        Cell::Key(_) => say!(lang, "a small letter: {name}", "소문자: {name}"),
        Cell::Door(_) => tell!(
            words,
            "a capital: {door}, for the {key} of the same letter",
            "대문자: {door} (같은 글자의 {key:으로/로} 열립니다)"
        ),
        _ => format!("`{cell}`: {name}"),
    };
    let floor = (Cell::Floor, words.name_of(Cell::Floor));
    let symbols = list(pieces.into_iter().chain([floor]).map(symbol).collect());
    let hidden = |(at, cell): (Pos, Cell)| {
        let (row, col, name) = (at.row() + 1, at.col() + 1, words.name_of(cell));
        (map.cell(at) != cell).then(|| {
            say!(
                lang,
                "There is also a {name} at row {row}, column {col}.\n",
                "{row}행 {col}열에는 {name}도 있습니다.\n"
            )
        })
    };
    let blocks = map.plane(Layer::Block).cells().map(|at| (at, Cell::Block));
    let hidden: String = blocks
        .chain(map.pieces().heroes().iter().map(|&at| (at, Cell::Hero)))
        .filter_map(hidden)
        .collect();
    let moves = Move::all_in(level.settings())
        .iter()
        .map(|&step| format!("`{step}`: {}", words.step(step)));
    let (rules, moves, (rows, cols)) = (
        list(rules),
        list(moves.collect()),
        (level.rows(), level.cols()),
    );
    say!(
        lang,
        "Solve this grid puzzle in as few moves as you can. {goal}

Rules:
{rules}
Symbols:
{symbols}
The board is {rows} x {cols} cells. Rows and then columns are counted from 1 at the top left:
```
{level}```
{hidden}
Moves:
{moves}
End your reply with a line that has `Answer:` and then the moves, with spaces between them. \
Stop at the move that wins. If the puzzle cannot be won, write `Answer: impossible`.
",
        "다음 격자 퍼즐을 가능한 한 적은 이동으로 푸세요. {goal}

규칙:
{rules}
기호:
{symbols}
판은 {rows}행 {cols}열이고, 왼쪽 위부터 1로 셉니다.
```
{level}```
{hidden}
이동:
{moves}
마지막 줄에 `정답:`을 쓰고, 이어서 이동을 공백으로 구분해 적으세요. \
성공하는 이동에서 멈춰야 합니다. 성공할 수 없으면 `정답: 불가능`이라고 쓰세요.
"
    )
}
