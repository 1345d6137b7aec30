//! The sentences on a problem's input: how it is laid out, where the start and the exit are, and
//! what its symbols mean.
//!
//! The header is the lines of numbers, such as the size, that come before a board. A case is one
//! board in an input.

use talchul_core::level::{Cell, Letter};
use talchul_core::problem::{Cells, Field, Function, Place};

use super::EscapeStatement;
use crate::rulebook::{Things, variable};
use crate::statement::phrases::{
    function_to_write, gaps_in_row, join_with_and, number_of_cases, type_of_board,
};
use crate::{say, tell};

impl EscapeStatement<'_> {
    /// How the input is laid out, or which arguments the function takes.
    pub(super) fn layout(self) -> Vec<String> {
        if let Some(function) = &self.problem.function {
            return vec![self.function_signature(function)];
        }
        let input = &self.problem.input;
        let most_cases = self.problem.promises.most_cases();
        let first_line_length = input.header().next().map_or(1, <[Field]>::len);
        match number_of_cases(input.cases, most_cases, first_line_length, self.lang) {
            Some(cases) => vec![cases, self.format_of_board()],
            None => vec![self.format_of_board()],
        }
    }

    /// The names that the statement gives to the numbers on one line of the header.
    fn variable_names(self, fields: &[Field]) -> Vec<&'static str> {
        fields
            .iter()
            .map(|&field| variable(self.problem, field))
            .collect()
    }

    /// The function to write, and what each of its arguments is.
    fn function_signature(self, function: &Function) -> String {
        let lang = self.lang;
        let board = type_of_board(self.problem.input.cells(), lang);

        // The board is the first argument, and each line of the header is another.
        let mut values = vec![say!(lang, "the board, as {board}", "판을 나타내는 {board}")];
        for line in self.problem.input.header() {
            values.push(match &self.variable_names(line)[..] {
                [only] => (*only).to_string(),
                several => format!("[{}]", several.join(", ")),
            });
        }
        let meanings: Vec<_> = function
            .arguments
            .iter()
            .zip(values)
            .map(|(name, value)| {
                say!(
                    lang,
                    "`{name}` is {value}.",
                    "인자 `{name}`의 값은 {value}입니다."
                )
            })
            .collect();
        format!(
            "{} {}",
            function_to_write(function, lang),
            meanings.join(" ")
        )
    }

    /// The header and the rows of one board.
    fn format_of_board(self) -> String {
        let lang = self.lang;
        let input = &self.problem.input;
        let lines: Vec<_> = input
            .header()
            .map(|line| format!("`{}`", self.variable_names(line).join(" ")))
            .collect();
        let gaps = gaps_in_row(input.cells(), lang);
        if lines.is_empty() {
            return say!(
                lang,
                "The input is just the rows of the board, {gaps}.",
                "판의 각 행이 한 줄에 하나씩 {gaps} 주어집니다."
            );
        }

        let subject = if input.has_cases() {
            say!(lang, "Each case is", "케이스마다 ")
        } else {
            // The Korean sentence needs no subject here.
            say!(lang, "The input is", "")
        };
        let names = join_with_and(&lines, lang);
        let header = if lines.len() == 1 {
            say!(lang, "a line {names}", "{names} 한 줄이")
        } else {
            say!(lang, "the lines {names}", "{names} 순서로 한 줄씩")
        };
        let [rows, cols] = if input.has(Field::Side) {
            ["N", "N"]
        } else {
            ["R", "C"]
        };
        if input.cells() == Cells::None {
            return say!(
                lang,
                "{subject} {header}. The board has {rows} rows of {cols} cells, and is empty.",
                "{subject}{header} 주어집니다. 판은 {rows}행 {cols}열이고 비어 있습니다."
            );
        }
        say!(
            lang,
            "{subject} {header}, and then {rows} rows of {cols} cells, {gaps}.",
            "{subject}{header} 주어지고, 이어서 {rows}개의 줄에 {cols}칸씩 {gaps} 주어집니다."
        )
    }

    /// Where the start and the exit are. Nothing is said of one that has a symbol on the board.
    pub(super) fn start_and_exit(self) -> Vec<String> {
        let problem = self.problem;
        let words = self.words();
        let mut sentences = Vec::new();
        if let Some(place) = self.place_in_words(problem.start, Field::StartRow, Field::StartCol) {
            sentences.push(tell!(
                words,
                "The {hero} starts {place}.",
                "시작 칸은 {place}입니다.",
                place
            ));
        }
        if let Some(place) = self.place_in_words(problem.exit, Field::ExitRow, Field::ExitCol) {
            sentences.push(tell!(
                words,
                "The {exit} is {place}.",
                "{exit:은/는} {place}입니다.",
                place
            ));
        }
        if problem.start == Place::Given || problem.exit == Place::Given {
            let first = problem.input.first_index;
            sentences.push(say!(
                words.lang,
                "Rows and columns are counted from {first}.",
                "행과 열은 {first}부터 셉니다."
            ));
        }
        if problem.exit == Place::Border {
            sentences.push(if self.rulebook().has_any(Things::DECOYS) {
                tell!(words, "Every {floor} cell on the border is {an_exit}, except where the {hero} or {a_decoy} starts.", "가장자리의 {floor:은/는} {hero:이나/나} {decoy:이/가} 시작하는 칸을 빼고 모두 {exit}입니다.")
            } else {
                tell!(words, "Every {floor} cell on the border is {an_exit}, except where the {hero} starts.", "가장자리의 {floor:은/는} 시작 칸을 빼고 모두 {exit}입니다.")
            });
        }
        sentences.extend(self.symbols_of_start_and_exit());
        sentences
    }

    /// Describes `place` if it is a corner, or if the header's fields `row` and `col` give it.
    /// Returns `None` for a place that has a symbol, or that is the whole border.
    fn place_in_words(self, place: Place, row: Field, col: Field) -> Option<String> {
        let lang = self.lang;
        match place {
            Place::Marked | Place::Border => None,
            Place::Given => {
                let [row, col] = [row, col].map(|field| variable(self.problem, field));
                Some(say!(lang, "at row {row}, column {col}", "{row}행 {col}열"))
            }
            Place::Corner(corner) => Some(match (corner.is_bottom, corner.is_right) {
                (false, false) => say!(lang, "in the top left corner", "왼쪽 위 칸"),
                (false, true) => say!(lang, "in the top right corner", "오른쪽 위 칸"),
                (true, false) => say!(lang, "in the bottom left corner", "왼쪽 아래 칸"),
                (true, true) => say!(lang, "in the bottom right corner", "오른쪽 아래 칸"),
            }),
        }
    }

    /// The sentences on how the input writes the cell of a start or an exit that has no symbol of
    /// its own.
    fn symbols_of_start_and_exit(self) -> Vec<String> {
        let problem = self.problem;
        let words = self.words();
        let rulebook = self.rulebook();
        let start_has_no_symbol = problem.implies(Cell::Hero);
        let exit_has_no_symbol = problem.implies(Cell::Exit) && problem.exit != Place::Border;
        let mut sentences = Vec::new();
        if problem.input.cells() != Cells::None && (start_has_no_symbol || exit_has_no_symbol) {
            let mut symbols = format!("`{}`", problem.legend.floor());
            if let Some(wall) = problem.legend.symbol(Cell::Wall)
                && problem.has_walled_ends
            {
                symbols += &say!(self.lang, " or `{wall}`", " 또는 `{wall}`");
            }
            let ends = match (start_has_no_symbol, exit_has_no_symbol) {
                (true, true) => tell!(
                    words,
                    "The start and the {exit} are",
                    "시작 칸과 {exit:은/는}"
                ),
                (true, false) => say!(words.lang, "The start is", "시작 칸은"),
                (false, _) => tell!(words, "The {exit} is", "{exit:은/는}"),
            };
            sentences.push(say!(
                self.lang,
                "{ends} written as {symbols}.",
                "{ends} 입력에서 {symbols}입니다."
            ));
        }
        if problem.implies(Cell::Exit) && rulebook.has_any(Things::BLOCKS) {
            let any_exit = if problem.exit == Place::Border {
                tell!(words, "{an_exit}", "{exit}")
            } else {
                tell!(words, "the {exit}", "{exit}")
            };
            sentences.push(tell!(words, "But {a_block} may start on {any_exit}, and is then written in its place.", "다만 처음에 {block:이/가} {any_exit} 위에 있을 수도 있고, 그 칸은 {block:으로/로} 주어집니다.", any_exit));
        }
        sentences
    }

    /// Each symbol with its meaning, as one list.
    pub(super) fn symbols(self) -> Vec<String> {
        if self.problem.input.cells() == Cells::None {
            return Vec::new();
        }
        let legend = &self.problem.legend;
        let has_kinds_of_keys = legend.keys().count() > 1;
        let mut entries = Vec::new();
        for (symbol, cell) in &*legend.symbols {
            let mut entry = format!("`{symbol}` {}", self.words().name_of(*cell));
            if let Cell::Door(letter) = *cell
                && has_kinds_of_keys
                && let Some(key) = legend.symbol(Cell::Key(letter))
            {
                entry += &say!(self.lang, " (matches `{key}`)", "(`{key}`의 짝)");
            }
            entries.push(entry);
        }

        // Keys and doors that are plain letters are listed as ranges, such as `a-f`.
        if legend.letters > 0 {
            let last = Letter::from_index(legend.letters - 1);
            for kind in [Cell::Key, Cell::Door] {
                let first = kind(Letter::FIRST);
                let name = self.words().name_of(first);
                entries.push(if has_kinds_of_keys {
                    format!("`{first}-{}` {name}", kind(last))
                } else {
                    format!("`{first}` {name}")
                });
            }
        }
        vec![entries.join(", ")]
    }
}
