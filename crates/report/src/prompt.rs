//! A level written as a task for a language model, so that researchers can test one on it.

use talchul_core::level::{Cell, Layer, Level};
use talchul_core::rules::Move;

use crate::{Briefing, Wording, say, tell};

/// The task for `level`: the rules that it uses, its map, and how to answer. It reveals nothing
/// about the solution, and so it also leaves out the level's tip.
pub fn prompt(level: &Level, words: Wording<'_>) -> String {
    let briefing = Briefing::of(level, words);
    let goal = briefing.goal;
    let rules = bullet_list(briefing.rules);
    let symbols = symbol_list(briefing.pieces, words);
    let rows = level.rows();
    let cols = level.cols();
    let hidden = hidden_pieces(level, words);
    let moves = move_list(level, words);
    say!(
        words.lang,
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

/// What each symbol on the map means.
fn symbol_list(mut pieces: Vec<(Cell, String)>, words: Wording<'_>) -> String {
    pieces.push((Cell::Floor, words.name_of(Cell::Floor)));
    bullet_list(pieces.into_iter().map(|(cell, name)| match cell {
        Cell::Key(_) => say!(words.lang, "a small letter: {name}", "소문자: {name}"),
        Cell::Door(_) => tell!(
            words,
            "a capital: {door}, for the {key} of the same letter",
            "대문자: {door} (같은 글자의 {key:으로/로} 열립니다)"
        ),
        _ => format!("`{cell}`: {name}"),
    }))
}

/// A line for each block or hero that the map does not show, because its cell has another symbol.
fn hidden_pieces(level: &Level, words: Wording<'_>) -> String {
    let map = level.map();
    let blocks = map
        .plane(Layer::Block)
        .cells()
        .map(|pos| (pos, Cell::Block));
    let heroes = map.pieces().heroes().iter().map(|&pos| (pos, Cell::Hero));

    let mut lines = String::new();
    for (pos, piece) in blocks.chain(heroes) {
        if map.cell(pos) != piece {
            let name = words.name_of(piece);
            let row = pos.row() + 1;
            let col = pos.col() + 1;
            lines += &say!(
                words.lang,
                "There is also a {name} at row {row}, column {col}.\n",
                "{row}행 {col}열에는 {name}도 있습니다.\n"
            );
        }
    }
    lines
}

/// The name of each move that `level` allows, with its meaning.
fn move_list(level: &Level, words: Wording<'_>) -> String {
    let moves = Move::all_in(level.settings());
    bullet_list(
        moves
            .iter()
            .map(|&step| format!("`{step}`: {}", words.step(step))),
    )
}

/// A Markdown list of `items`.
fn bullet_list(items: impl IntoIterator<Item = String>) -> String {
    let mut list = String::new();
    for item in items {
        list.extend(["- ", &item, "\n"]);
    }
    list
}
