//! The sections of a grid problem's statement.
//!
//! The file has the sentences on the rules, the symbols and the output. The sentences on the input
//! and its promises follow from the other fields.

use talchul_core::problem::grid::{GridCells, Interval, ParameterKind, PointOrder, Values};
use talchul_core::problem::{BilingualText, Bounds, Function, GridProblem};

use super::Sections;
use super::phrases::{
    function_to_write, gaps_in_row, join_with_and, number_of_cases, range_in_words, type_of_board,
};
use crate::{Lang, say};

/// A grid problem, and the language in which to describe it.
#[derive(Clone, Copy)]
pub(super) struct GridStatement<'a> {
    pub(super) problem: &'a GridProblem,
    pub(super) lang: Lang,
}

impl<'a> GridStatement<'a> {
    pub(super) fn sections(self) -> Sections {
        let written = &self.problem.statement;
        let layout = match &self.problem.function {
            Some(function) => self.arguments(function),
            None => self.layout(),
        };
        Sections {
            rules: self.own_sentences(&written.task),
            goal: Vec::new(),
            input: [layout, self.sizes(), self.parameters(), self.cells()].concat(),
            symbols: self.symbols(),
            output: self.own_sentences(&written.output),
        }
    }

    /// The file's own `text`, on one line. The result is empty if the file has none.
    fn own_sentences(self, text: &BilingualText) -> Vec<String> {
        let words = text.get(self.lang).unwrap_or_default().split_whitespace();
        words.map(String::from).collect()
    }

    /// What the statement calls the number that the header calls `word`.
    fn variable(self, word: &'a str) -> &'a str {
        let input = &self.problem.input;
        if let Some(function) = &self.problem.function
            && let Some(index) = input.header().position(|words| words == [word])
        {
            return &function.arguments[index + 1];
        }
        match word {
            "rows" | "cols" if input.has("side") => "N",
            "side" => "N",
            "rows" => "R",
            "cols" => "C",
            "floors" => "H",
            "count" if input.cells().is_listed() => "K",
            parameter => parameter,
        }
    }

    fn arguments(self, function: &Function) -> Vec<String> {
        let lang = self.lang;
        let input = &self.problem.input;
        let name = &function.arguments[0];
        let board = type_of_board(input.cells().rows(), lang);
        let mut sentences = vec![
            function_to_write(function, lang),
            say!(
                lang,
                "`{name}` is the grid of R rows and C columns, as {board}.",
                "`{name}`에는 R행 C열의 격자가 {board}로 주어집니다."
            ),
        ];
        for (words, name) in input.header().zip(&function.arguments[1..]) {
            if words.len() > 1 {
                let list = words.join(", ");
                sentences.push(say!(
                    lang,
                    "`{name}` is [{list}].",
                    "`{name}`의 값은 [{list}]입니다."
                ));
            }
        }
        sentences
    }

    /// The cases, the header and the cells of a whole program's input.
    fn layout(self) -> Vec<String> {
        let lang = self.lang;
        let input = &self.problem.input;
        let most_cases = self.problem.promises.most_cases.map(usize::from);
        let first_line_length = input.header().next().map_or(1, |words| words.len());
        let mut sentences = Vec::from_iter(number_of_cases(
            input.cases,
            most_cases,
            first_line_length,
            lang,
        ));

        let mut lines = Vec::new();
        for words in input.header() {
            let variables: Vec<&str> = words.into_iter().map(|word| self.variable(word)).collect();
            lines.push(format!("`{}`", variables.join(" ")));
        }
        let header = join_with_and(&lines, lang);
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        if input.has_cases() {
            sentences.push(say!(
                lang,
                "Each case begins with the {noun} {header}.",
                "각 케이스는 {header} 줄로 시작합니다."
            ));
        } else if !lines.is_empty() {
            sentences.push(say!(
                lang,
                "The input begins with the {noun} {header}.",
                "입력은 {header} 줄로 시작합니다."
            ));
        }

        sentences.push(self.layout_of_cells());
        if input.blank_after_floor {
            sentences.push(say!(
                lang,
                "An empty line follows each floor.",
                "한 층이 끝날 때마다 빈 줄이 하나 있습니다."
            ));
        }
        sentences
    }

    fn layout_of_cells(self) -> String {
        let lang = self.lang;
        let input = &self.problem.input;
        let [rows, cols] = ["rows", "cols"].map(|word| self.variable(word));
        let gaps = gaps_in_row(input.cells().rows(), lang);
        let first = input.first_index;
        let (point, corners) = match input.point {
            PointOrder::RowFirst => (say!(lang, "row and column", "행과 열"), "y1 x1 y2 x2"),
            PointOrder::ColumnFirst => (say!(lang, "column and row", "열과 행"), "x1 y1 x2 y2"),
        };

        match input.cells() {
            GridCells::None => say!(
                lang,
                "The grid has {rows} rows and {cols} columns, and is empty.",
                "격자는 {rows}행 {cols}열이고 비어 있습니다."
            ),
            GridCells::Points => say!(
                lang,
                "The grid has {rows} rows and {cols} columns. K lines follow, each with the {point} of one cell, counted from {first}. No cell is listed twice.",
                "격자는 {rows}행 {cols}열입니다. 이어서 K개의 줄에 칸 하나의 {point}이 주어지며, 번호는 {first}부터 셉니다. 같은 칸이 두 번 나오지는 않습니다."
            ),
            GridCells::Rectangles => say!(
                lang,
                "The grid has {rows} rows and {cols} columns. K lines `{corners}` follow. Each is a rectangle that covers the cells with x1 <= column < x2 and y1 <= row < y2, counted from {first}.",
                "격자는 {rows}행 {cols}열입니다. 이어서 K개의 줄에 직사각형이 `{corners}` 꼴로 주어집니다. 직사각형은 x1 <= 열 < x2, y1 <= 행 < y2인 칸을 덮으며, 번호는 {first}부터 셉니다."
            ),
            _ if input.has("floors") => say!(
                lang,
                "Then come H floors, each with {rows} rows of {cols} cells, {gaps}.",
                "이어서 H개의 층이 차례로 나오는데, 층마다 {rows}개의 줄에 {cols}칸씩 {gaps} 주어집니다."
            ),
            _ => say!(
                lang,
                "The grid is {rows} rows of {cols} cells, {gaps}.",
                "격자는 {rows}개의 줄에 {cols}칸씩 {gaps} 주어집니다."
            ),
        }
    }

    /// The bounds on the size, and on the number of listed points or rectangles.
    fn sizes(self) -> Vec<String> {
        let promises = &self.problem.promises;
        let [rows, cols] = ["rows", "cols"].map(|word| self.variable(word));
        let cells = format!("{rows} x {cols}");

        let mut sentences = Vec::new();
        for (name, bounds) in [
            (rows, promises.rows),
            (cols, promises.cols),
            ("H", promises.floors),
            ("K", promises.count),
            (&cells, promises.cells),
        ] {
            if let Some(bounds) = bounds {
                sentences.push(self.bounded(name, &range_in_words(bounds, "", self.lang)));
            }
        }
        // The rows and the columns of a square have one name.
        sentences.dedup();
        if self.problem.is_square() && rows != cols {
            sentences.push(say!(
                self.lang,
                "The grid is a square.",
                "격자는 정사각형입니다."
            ));
        }
        sentences
    }

    /// The sentence which says that the number called `name` is within `range`.
    fn bounded(self, name: &str, range: &str) -> String {
        say!(
            self.lang,
            "{name} is {range}.",
            "{name}의 범위는 {range}입니다."
        )
    }

    fn interval_in_words(self, Interval { least, most }: Interval) -> String {
        say!(self.lang, "{least} to {most}", "{least}~{most}")
    }

    /// What the parameters are, and what is promised of them.
    fn parameters(self) -> Vec<String> {
        let lang = self.lang;
        let problem = self.problem;
        let first = problem.input.first_index;

        let mut sentences = Vec::new();
        for parameter in &problem.parameters {
            let name = format!("`{}`", self.variable(&parameter.name));
            sentences.push(match parameter.kind {
                ParameterKind::Number(bounds) => {
                    self.bounded(&name, &self.interval_in_words(bounds))
                }
                ParameterKind::Row => say!(
                    lang,
                    "{name} is a row, counted from {first}.",
                    "{name}의 값은 {first}부터 센 행 번호입니다."
                ),
                ParameterKind::Column => say!(
                    lang,
                    "{name} is a column, counted from {first}.",
                    "{name}의 값은 {first}부터 센 열 번호입니다."
                ),
            });
        }

        if !problem.promises.ascending.is_empty() {
            let chain = problem.promises.ascending.join(" <= ");
            sentences.push(say!(
                lang,
                "`{chain}` always holds.",
                "항상 `{chain}`입니다."
            ));
        }
        if problem.promises.distinct_ends {
            sentences.push(say!(
                lang,
                "The start and the exit are different cells.",
                "시작 칸과 도착 칸은 서로 다릅니다."
            ));
        }
        sentences
    }

    /// The promises about the cells, and about the answer.
    fn cells(self) -> Vec<String> {
        let lang = self.lang;
        let values = &self.problem.values;
        let promises = &self.problem.promises;
        let background = values.text_of(values.background());

        let mut sentences = Vec::new();
        for &(value, bounds) in &self.problem.counts {
            let symbol = values.text_of(value);
            let count = self.count_in_words(bounds);
            sentences.push(say!(
                lang,
                "The number of `{symbol}` cells is {count}.",
                "`{symbol}` 칸은 {count}입니다."
            ));
        }
        if let Some(bounds) = promises.filled {
            let count = self.count_in_words(bounds);
            sentences.push(say!(
                lang,
                "The number of cells other than `{background}` is {count}.",
                "`{background}` 이외의 칸은 {count}입니다."
            ));
        }
        if let Some(bounds) = promises.regions {
            let count = self.count_in_words(bounds);
            sentences.push(say!(
                lang,
                "The number of regions of cells other than `{background}` is {count}.",
                "`{background}` 이외의 칸이 상하좌우로 이어진 덩어리는 {count}입니다."
            ));
        }
        if promises.border {
            sentences.push(say!(
                lang,
                "Every cell on the border is `{background}`.",
                "가장자리의 칸은 모두 `{background}`입니다."
            ));
        }
        if promises.corners_joined {
            sentences.push(say!(
                lang,
                "A path of `{background}` cells leads from the top left to the bottom right.",
                "왼쪽 위 칸에서 오른쪽 아래 칸까지 `{background}` 칸만 지나는 길이 항상 있습니다."
            ));
        }
        if let Some(bounds) = promises.answer {
            let answer = say!(lang, "The answer", "답");
            sentences.push(self.bounded(&answer, &self.interval_in_words(bounds)));
        }
        sentences
    }

    /// `bounds` on a number of cells or regions. An upper end that no grid can exceed is left out.
    fn count_in_words(self, bounds: Bounds) -> String {
        let shown = if bounds.most >= self.problem.largest_size().area() {
            Bounds::at_least(bounds.least)
        } else {
            bounds
        };
        range_in_words(shown, "개", self.lang)
    }

    /// What a cell holds: the file's own sentence, and the range of numbers if there is one.
    fn symbols(self) -> Vec<String> {
        let lang = self.lang;
        let values = &self.problem.values;
        let mut sentences = self.own_sentences(&self.problem.statement.symbols);
        match values {
            Values::Numbers(interval) => {
                let cell = say!(lang, "Each number", "각 수");
                sentences.push(self.bounded(&cell, &self.interval_in_words(*interval)));
            }
            Values::Symbols(_) if sentences.is_empty() => sentences.push(values.to_string()),
            Values::Symbols(_) => {}
        }
        sentences
    }
}
