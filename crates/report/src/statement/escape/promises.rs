//! The sentences on a problem's promises, which are the constraints that every input meets: its
//! size, its numbers, and how many cells of each kind it has.

use talchul_core::level::{Cell, Letter};
use talchul_core::problem::Field;

use super::EscapeStatement;
use crate::rulebook::variable;
use crate::statement::phrases::{join_with_and, range_in_words};
use crate::{say, tell};

impl EscapeStatement<'_> {
    /// All that the problem promises of its inputs.
    pub(super) fn promises(self) -> Vec<String> {
        [
            self.size(),
            self.cell_counts(),
            self.header_bounds(),
            self.other_promises(),
        ]
        .concat()
    }

    /// The bounds on the size of a board.
    fn size(self) -> Vec<String> {
        let lang = self.lang;
        let sizes = join_with_and(&self.size_bounds(), lang);
        vec![match (self.problem.is_square(), sizes.is_empty()) {
            (false, false) => say!(lang, "The board has {sizes}.", "판은 {sizes}입니다."),
            (false, true) => say!(
                lang,
                "The board may have any size.",
                "판의 크기에는 제한이 없습니다."
            ),
            (true, false) => say!(
                lang,
                "The board is a square of {sizes}.",
                "판은 정사각형이고, {sizes}입니다."
            ),
            (true, true) => say!(
                lang,
                "The board is a square of any size.",
                "판은 정사각형이고, 크기에는 제한이 없습니다."
            ),
        }]
    }

    /// A phrase for each bound on the size that the problem states, such as "2 to 100 rows".
    fn size_bounds(self) -> Vec<String> {
        let problem = self.problem;
        let lang = self.lang;
        // The number of cells does not affect the bounds of a side, so 0 is passed for it.
        let stated_bounds = |field| {
            problem
                .promises
                .stated(field)
                .map(|_| problem.bounds_of(field, 0))
        };
        let rows = stated_bounds(Field::Rows);
        let cols = stated_bounds(Field::Cols);

        let mut phrases = Vec::new();
        if let Some(side) = rows
            && problem.is_square()
            && rows == cols
        {
            let side = range_in_words(side, "칸", self.lang);
            phrases.push(say!(lang, "{side} cells a side", "한 변이 {side}"));
        } else {
            if let Some(rows) = rows {
                let plural = if rows.most == 1 { "" } else { "s" };
                let rows = range_in_words(rows, "개", self.lang);
                phrases.push(say!(lang, "{rows} row{plural}", "행이 {rows}"));
            }
            if let Some(cols) = cols {
                let plural = if cols.most == 1 { "" } else { "s" };
                let cols = range_in_words(cols, "개", self.lang);
                phrases.push(say!(lang, "{cols} column{plural}", "열이 {cols}"));
            }
        }
        if let Some(cells) = problem.promises.cells {
            let cells = range_in_words(cells, "개", self.lang);
            phrases.push(say!(lang, "{cells} cells in all", "전체 칸이 {cells}"));
        }
        phrases
    }

    /// An input may say how many moves, climbs or jumps are allowed. Returns a sentence with the
    /// bounds of each such number.
    fn header_bounds(self) -> Vec<String> {
        let problem = self.problem;
        let lang = self.lang;
        let mut sentences = Vec::new();
        for field in Field::COUNTS
            .into_iter()
            .filter(|&field| problem.input.has(field))
        {
            let name = variable(problem, field);
            let no_counter = "";
            let range = range_in_words(problem.bounds_of(field, usize::MAX), no_counter, lang);
            sentences.push(if problem.promises.counts_within_cells {
                say!(
                    lang,
                    "{name} is {range}, and no more than the number of cells.",
                    "{name}의 범위는 {range}이고, 전체 칸 수를 넘지 않습니다."
                )
            } else {
                say!(lang, "{name} is {range}.", "{name}의 범위는 {range}입니다.")
            });
        }
        sentences
    }

    /// How many cells of each kind a board has.
    fn cell_counts(self) -> Vec<String> {
        let kinds = [
            Cell::Hero,
            Cell::Decoy,
            Cell::Exit,
            Cell::Key(Letter::FIRST),
            Cell::Water,
        ];
        let amounts: Vec<_> = kinds
            .into_iter()
            .filter_map(|cell| self.amount_of(cell))
            .collect();
        if amounts.is_empty() {
            return Vec::new();
        }
        vec![tell!(
            self.words(),
            "It has {amounts}.",
            "판에는 {amounts:이/가} 있습니다.",
            amounts = join_with_and(&amounts, self.lang)
        )]
    }

    /// How many cells like `cell` a board has, as in "at least one `S`". Returns `None` if the
    /// problem has no symbol for them.
    fn amount_of(self, cell: Cell) -> Option<String> {
        let lang = self.lang;
        let legend = &self.problem.legend;
        let symbol = legend.symbol(cell)?;
        let is_key = matches!(cell, Cell::Key(_));

        let mut bounds = self.problem.count_of(cell);
        if is_key && legend.has_distinct_keys {
            // Each of these keys gets a letter of its own when it is read, so there cannot be more
            // keys than letters.
            bounds.most = bounds.clamp(Letter::COUNT);
        }

        let has_many_symbols = is_key && !legend.has_distinct_keys && legend.keys().count() > 1;
        // The noun is singular after "no", "one", "0 to 1" and "at least one".
        let is_singular = matches!((bounds.least, bounds.most), (_, 0..=1) | (1, usize::MAX));
        let what = if !has_many_symbols {
            format!("`{symbol}`")
        } else if is_singular {
            tell!(self.words(), "{key}", "{key}")
        } else {
            tell!(self.words(), "{keys}", "{key}")
        };

        Some(match (bounds.least, bounds.most) {
            (0, 0) => say!(lang, "no {what}", "{what} 0개"),
            (1, 1) => say!(lang, "one {what}", "{what} 1개"),
            (1, usize::MAX) => say!(lang, "at least one {what}", "{what} 1개 이상"),
            (0, usize::MAX) => say!(lang, "any number of {what}", "{what} 0개 이상"),
            _ => {
                let range = range_in_words(bounds, "개", self.lang);
                say!(lang, "{range} {what}", "{what} {range}")
            }
        })
    }

    /// The promises that are not numbers, such as a border of walls.
    fn other_promises(self) -> Vec<String> {
        let problem = self.problem;
        let promised = &problem.promises;
        let words = self.words();
        let mut sentences = Vec::new();
        if promised.paired_keys
            && let Some(first) = problem.legend.symbol(Cell::Key(Letter::FIRST))
        {
            sentences.push(tell!(words, "The {keys} are the first few kinds, from `{first}` on. Each is there once, and so is its {door}.", "{key:은/는} `{first}`부터 차례로 하나씩 쓰이고, 짝이 되는 {door}도 하나씩만 있습니다.", first));
        }
        if promised.border {
            sentences.push(tell!(
                words,
                "Every cell on the border is {a_wall}.",
                "가장자리는 모두 {wall}입니다."
            ));
        }
        if promised.not_all_walls && problem.legend.has(Cell::Wall) {
            sentences.push(tell!(
                words,
                "At least one cell is not {a_wall}.",
                "모든 칸이 {wall}인 경우는 없습니다."
            ));
        }
        if promised.distinct_ends && problem.implies(Cell::Exit) {
            sentences.push(tell!(
                words,
                "The start and the {exit} are different cells.",
                "시작 칸과 {exit:은/는} 서로 다릅니다."
            ));
        }
        if promised.solvable {
            sentences.push(say!(
                words.lang,
                "The goal can always be reached.",
                "항상 성공할 수 있는 입력만 주어집니다."
            ));
        }
        sentences
    }
}
