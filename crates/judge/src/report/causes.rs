//! What the judge has found of the cause, in sentences, the most helpful first.

use std::fmt::Write;

use super::excerpt::excerpt;
use super::wording;
use crate::diagnosis::{
    DistanceTable, Growth, NamedMistakes, Pattern, PatternKind, Rate, Share, SourceLine,
    TableEntry, TableProbe,
};
use crate::finding::Finding;
use crate::job::Job;
use crate::levels::Quantity;
use crate::{Hint, Verdict};
use talchul_core::level::{Board, Cell, Pos};
use talchul_core::problem::{Field, Score};
use talchul_report::text::{clipped, padded, safe, visible};
use talchul_report::{Wording, say, tell};

/// More causes than this would be noise.
const SHOWN: usize = 2;
/// The most lines of a board that is shown with a rate of growth.
const LADDER_LINES: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Cause {
    pub(super) title: String,
    /// What a table calls it: the names of mistakes, a hint or a pattern, or a line.
    pub(super) names: Vec<String>,
    pub(super) text: String,
    /// Lines that must keep their layout.
    pub(super) listing: String,
}

impl Cause {
    fn new(title: String, name: &str, text: String) -> Self {
        Self {
            title,
            names: vec![name.into()],
            text,
            listing: String::new(),
        }
    }
}

impl Job {
    /// The one or two causes that help most.
    pub(super) fn causes(&self, finding: &Finding) -> Vec<Cause> {
        let found = &finding.explanation;
        let board = finding
            .counterexample
            .as_ref()
            .map(|it| &it.trial.test.boards[0]);
        let pattern = |is_specific| {
            let patterns = found
                .patterns
                .iter()
                .filter(move |it| it.kind.is_specific() == is_specific);
            patterns.map(|pattern| self.pattern(pattern))
        };
        let mut causes = Vec::from_iter(found.named_mistakes.as_ref().map(|it| self.diagnosis(it)));
        causes.extend(found.line.as_ref().map(|line| self.line(line)));
        if found.named_mistakes.is_none() {
            let hints = |is_vague| {
                let hints = finding.hints.iter().filter(|hint| !hint.is_warning());
                hints
                    .filter(move |&hint| (*hint == Hint::OutOfBounds) == is_vague)
                    .map(|hint| self.hint(hint))
            };
            causes.extend(
                found
                    .growth
                    .as_ref()
                    .map(|growth| self.growth(growth, finding)),
            );
            causes.extend(hints(false).chain(pattern(true)).chain(hints(true)));
            causes.extend(
                found
                    .table
                    .as_ref()
                    .zip(board)
                    .map(|(table, board)| self.table(table, board)),
            );
            causes.extend(pattern(false));
        }
        causes.truncate(SHOWN);
        causes
    }

    pub(super) fn hint(&self, hint: &Hint) -> Cause {
        let title = if hint.is_warning() {
            say!(self.lang, "Note", "참고")
        } else {
            say!(self.lang, "Hint", "힌트")
        };
        Cause::new(
            title,
            hint.id(),
            wording::hint(hint, self.problem, self.lang),
        )
    }

    fn diagnosis(&self, diagnosis: &NamedMistakes) -> Cause {
        let (lang, mistakes) = (self.lang, &diagnosis.mistakes);
        let names: Vec<_> = mistakes.iter().map(|it| it.id.to_owned()).collect();
        let mut texts: Vec<_> = mistakes
            .iter()
            .map(|it| it.text(self.problem, lang))
            .collect();
        let title = match (diagnosis.share, mistakes.len()) {
            (None, _) => say!(lang, "Likely mistake", "의심되는 실수"),
            (Some(_), 1) => say!(lang, "Suspect", "원인 후보"),
            (Some(_), _) => say!(lang, "Suspects", "원인 후보"),
        };
        let (who, whose) = if mistakes.len() == 1 {
            ("This explains", "이 실수로")
        } else {
            ("Together they explain", "두 실수로")
        };
        texts.extend(diagnosis.share.map(
            |Share {
                 count: explained,
                 of: all,
             }| {
                say!(
                    lang,
                    "{who} {explained} of your {all} failures on small tests.",
                    "작은 테스트에서 틀린 {all}개 중 {explained}개가 {whose} 설명됩니다."
                )
            },
        ));
        Cause {
            title: format!("{title}: {}", names.join(", ")),
            names,
            text: texts.join(" "),
            listing: String::new(),
        }
    }

    fn line(
        &self,
        SourceLine {
            number,
            code,
            undefined,
            count,
        }: &SourceLine,
    ) -> Cause {
        let (lang, file) = (self.lang, safe(&self.file));
        let text = match undefined.as_deref().map(|what| clipped(what, 120)) {
            Some(what) => say!(
                lang,
                "On this input, a build with sanitizers reports: {what}. After that, the program may do anything.",
                "새니타이저를 켜고 빌드해 이 입력을 넣으면 다음 오류가 나옵니다: {what}. 이때부터는 프로그램이 어떻게 동작할지 알 수 없습니다."
            ),
            None if *count == 1 => {
                say!(
                    lang,
                    "The program crashes here.",
                    "이 줄에서 오류가 납니다."
                )
            }
            None => say!(
                lang,
                "The program crashes here, on {count} inputs.",
                "입력 {count}개에서 이 줄이 오류를 냅니다."
            ),
        };
        let title = say!(lang, "Line {number} of {file}", "{file}의 {number}번째 줄");
        let name = say!(lang, "line {number}", "{number}번째 줄");
        Cause {
            listing: excerpt(code, 1, 0, lang),
            ..Cause::new(title, &name, text)
        }
    }

    fn growth(&self, growth: &Growth, finding: &Finding) -> Cause {
        let (lang, [low, high]) = (self.lang, growth.rungs);
        let [small, large] = growth.rungs.map(|it| format!("{} x {}", it.rows, it.cols));
        let [quick, slow] = growth.rungs.map(|it| it.time.as_secs_f64());
        let (few, many) = (low.size, high.size);
        let figures = match growth.rate {
            Rate::Sudden => say!(
                lang,
                "A board of {large} already takes more than {slow:.1} s.",
                "{large} 크기에서 벌써 {slow:.1}초를 넘깁니다."
            ),
            _ if growth.counts_paths => say!(
                lang,
                "A board with {few} sequences of moves takes {quick:.2} s, and one with {many} takes {slow:.2} s.",
                "가능한 이동 순서가 {few}가지인 판은 {quick:.2}초, {many}가지인 판은 {slow:.2}초 걸립니다."
            ),
            _ => say!(
                lang,
                "A board of {small} takes {quick:.2} s, and one of {large} at least {slow:.2} s.",
                "{small} 크기는 {quick:.2}초, {large} 크기는 {slow:.2}초 이상 걸립니다."
            ),
        };
        let (name, meaning) = match growth.rate {
            Rate::Linear => (
                "linear",
                say!(
                    lang,
                    "The work is linear in the board, as it should be, but near the limit on this machine. Faster input, less work for each cell, or a faster runtime would help.",
                    "판의 크기에 비례해 늘어나므로 방법은 맞지만, 이 컴퓨터에서는 제한에 가깝습니다. 입력을 빨리 읽거나, 칸마다 하는 일을 줄이거나, 더 빠른 실행 환경을 쓰세요."
                ),
            ),
            Rate::Superlinear => (
                "superlinear",
                say!(
                    lang,
                    "The work grows faster than the board. Look for work in the search loop that depends on its size, such as a scan, a copy, or taking from the front of a list.",
                    "판의 크기보다 빠르게 늘어납니다. 탐색 반복문 안에서 판 전체를 훑거나 복사하거나 리스트의 맨 앞을 빼는 곳이 없는지 살펴보세요."
                ),
            ),
            Rate::Quadratic => (
                "quadratic",
                say!(
                    lang,
                    "The work grows with the square of the cells. Look for a search, a scan or a copy that is done again for each cell or each turn.",
                    "칸 수의 제곱으로 늘어납니다. 칸마다 또는 턴마다 탐색, 순회, 복사를 되풀이하는 곳이 없는지 살펴보세요."
                ),
            ),
            Rate::Exponential => (
                "exponential",
                say!(
                    lang,
                    "The work is exponential, as it is when a search tries every path and not every position.",
                    "상태가 아니라 모든 경로를 따라갈 때처럼 지수적으로 늘어납니다."
                ),
            ),
            Rate::Sudden => (
                "sudden",
                say!(
                    lang,
                    "No search needs that long for so few cells, so it may never end.",
                    "이렇게 작은 판에 그만한 시간이 들 리 없으니, 끝나지 않는 것일 수 있습니다."
                ),
            ),
        };
        let is_shown = growth.rate >= Rate::Exponential
            && growth.input.lines().count() <= LADDER_LINES
            && finding
                .counterexample
                .as_ref()
                .is_some_and(|it| it.trial.test.input.len() > growth.input.len());
        let title = say!(lang, "How the time grows", "실행 시간이 늘어나는 모양");
        let listing = if is_shown {
            excerpt(&growth.input, LADDER_LINES, 0, lang)
        } else {
            String::new()
        };
        Cause {
            listing,
            ..Cause::new(title, name, format!("{figures} {meaning}"))
        }
    }

    fn pattern(
        &self,
        Pattern {
            kind,
            share: Share {
                count: some,
                of: all,
            },
        }: &Pattern,
    ) -> Cause {
        let lang = self.lang;
        let text = match kind {
            PatternKind::Constant(printed) => {
                let printed = visible(printed);
                say!(
                    lang,
                    "It answers {printed} on all {all} tests tried, whatever the board. Check how the input is read, and whether the search gets past its first step.",
                    "시험한 테스트 {all}개 모두에서 판과 상관없이 {printed}만 출력합니다. 입력을 제대로 읽는지, 탐색이 첫 단계를 넘어가는지 확인하세요."
                )
            }
            PatternKind::Spelling { right, printed } => {
                let (right, printed) = (safe(right), visible(printed));
                say!(
                    lang,
                    "On all {all} tests whose answer is {right}, it prints {printed}. Print exactly what the statement asks for.",
                    "답이 {right}인 테스트 {all}개 모두에서 {printed}만 출력합니다. 문제에서 요구한 그대로 출력하세요."
                )
            }
            PatternKind::Offset(by) => say!(
                lang,
                "On {some} of {all} tests that can be won, the answer is off by {by:+}. Check where the count starts, and what is added at the end.",
                "답이 있는 테스트 {all}개 중 {some}개에서 정답과의 차이가 {by:+}입니다. 세기 시작하는 값과 마지막에 더하는 값을 확인하세요."
            ),
            PatternKind::OnlyWithoutRoute => say!(
                lang,
                "All its {all} failures are on boards that cannot be won. Check what it prints when the search finds nothing, and which moves it lets through.",
                "틀린 {all}개가 모두 성공할 수 없는 판입니다. 탐색이 실패했을 때의 출력과, 막아야 할 이동을 허용하지 않는지 확인하세요."
            ),
            PatternKind::FindsNoRoute => say!(
                lang,
                "In {some} of its {all} failures, it finds no way though there is one.",
                "틀린 {all}개 중 {some}개는 방법이 있는데도 없다고 답한 것입니다."
            ),
            PatternKind::TooHigh => say!(
                lang,
                "In {some} of its {all} failures, the answer is too high.",
                "틀린 {all}개 중 {some}개는 정답보다 큰 값입니다."
            ),
            PatternKind::TooLow => say!(
                lang,
                "In {some} of its {all} failures, the answer is too low.",
                "틀린 {all}개 중 {some}개는 정답보다 작은 값입니다."
            ),
            &PatternKind::Threshold {
                count,
                least,
                below,
            } => {
                let what = self.count(count);
                let text = say!(
                    lang,
                    "It fails {some} of {all} tests in which {what} is {least} or more, and passed all {below} inputs in which it is less.",
                    "[{what} ≥ {least}]인 테스트 {all}개 중 {some}개에서 틀리고, 그보다 작은 입력 {below}개에서는 모두 맞았습니다."
                );
                let cure = say!(
                    lang,
                    " Look for an array, a type or a constant that is too small for that.",
                    " 이 값을 담기에 너무 작은 배열, 자료형, 상수가 없는지 살펴보세요."
                );
                text + if least > 4 { &cure } else { "" }
            }
        };
        Cause::new(say!(lang, "Pattern", "틀리는 양상"), kind.id(), text)
    }

    pub(super) fn count(&self, count: Quantity) -> String {
        let (lang, words) = (self.lang, Wording::of(self.problem, self.lang));
        match count {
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

    fn table(&self, table: &DistanceTable, board: &Board) -> Cause {
        let (lang, words) = (self.lang, Wording::of(self.problem, self.lang));
        let wrong = &table.entries[table.first_wrong];
        let (row, col) = (wrong.pos.row() + 1, wrong.pos.col() + 1);
        let name = say!(lang, "row {row}, column {col}", "{row}행 {col}열");
        let title = say!(
            lang,
            "The first wrong cell: {name}",
            "처음으로 틀리는 칸: {name}"
        );
        let text = match table.probe {
            TableProbe::MoveExit => tell!(
                words,
                "These are the answers with the {exit} moved to each cell in turn; x is no route. Trace how your search comes to the cell in brackets.",
                "{exit:을/를} 각 칸으로 옮겨 가며 얻은 답이고, x는 갈 수 없다는 뜻입니다. 내 탐색이 대괄호 친 칸에 어떻게 도착하는지 따라가 보세요."
            ),
            TableProbe::CutBoard => say!(
                lang,
                "These are the answers with the board cut off after each cell in turn; x is no route. Trace how your search comes to the cell in brackets.",
                "각 칸이 오른쪽 아래 끝이 되도록 판을 잘라 가며 얻은 답이고, x는 갈 수 없다는 뜻입니다. 내 탐색이 대괄호 친 칸에 어떻게 도착하는지 따라가 보세요."
            ),
            TableProbe::PlayOn(step) => {
                let (moves, nth) = (table.first_wrong, table.first_wrong + 1);
                let text = say!(
                    lang,
                    "Started after {moves} of the moves of the right route it is still wrong, and from any later position it is right. Trace move {nth}, which is {step}.",
                    "올바른 경로를 {moves}번 따라간 상태에서 시작해도 틀리지만, 그 뒤의 상태에서는 모두 맞습니다. {nth}번째 이동({step})을 따라가 보세요."
                );
                return Cause::new(
                    say!(lang, "The last wrong position", "마지막으로 틀리는 상태"),
                    &name,
                    text,
                );
            }
        };
        Cause {
            listing: self.side_by_side(table, board),
            ..Cause::new(title, &name, text)
        }
    }

    /// The board, the right answers and the program's.
    fn side_by_side(&self, table: &DistanceTable, board: &Board) -> String {
        let (legend, wrong) = (&self.problem.legend, table.entries[table.first_wrong].pos);
        let spell = |score| match score {
            Some(Score::Won(number)) => clipped(&number.to_string(), 4),
            Some(Score::Lost | Score::Endless) => "x".into(),
            None => "!".into(),
        };
        let answer = |pos: Pos, of: fn(&TableEntry) -> Option<Score>| match table
            .entries
            .iter()
            .find(|it| it.pos == pos)
        {
            Some(entry) => spell(of(entry)),
            None => legend
                .drawn(
                    Some(board[pos])
                        .filter(|&it| it != Cell::Exit)
                        .unwrap_or_default(),
                )
                .into(),
        };
        let columns: [&dyn Fn(Pos) -> String; 3] = [
            &|pos| legend.drawn(board[pos]).into(),
            &|pos| answer(pos, |entry| Some(entry.right)),
            &|pos| answer(pos, |entry| entry.said),
        ];
        let width = board
            .places()
            .flat_map(|pos| columns.map(|cell| cell(pos).len()))
            .max()
            .unwrap_or(1);
        let span = (board.cols() * (width + 1) + 3).max(8);
        let titles =
            [[" board", " right", " yours"], [" 입력", " 정답", " 내 답"]][self.lang as usize];
        let mut text = titles
            .map(|title| padded(title, span))
            .concat()
            .trim_end()
            .to_owned()
            + "\n";
        for row in 0..board.rows() {
            let mut line = String::new();
            for (nth, cell) in columns.iter().enumerate() {
                let mut part = String::new();
                for pos in (0..=board.cols()).map(|col| Pos::new(row, col)) {
                    let is_marked =
                        |col: usize| nth == 2 && (row, col) == (wrong.row(), wrong.col());
                    let gap = if is_marked(pos.col()) {
                        '['
                    } else if is_marked(pos.col().wrapping_sub(1)) {
                        ']'
                    } else {
                        ' '
                    };
                    let _ = write!(
                        part,
                        "{gap}{:>width$}",
                        if board.contains(pos) {
                            cell(pos)
                        } else {
                            String::new()
                        }
                    );
                }
                let _ = write!(line, "{:span$}", part.trim_end());
            }
            text.extend([line.trim_end(), "\n"]);
        }
        text
    }
}

/// What stands in for a cause where none was found.
pub(super) fn unknown(job: &Job, verdict: Verdict) -> Option<Cause> {
    let text = match verdict {
        Verdict::Accepted | Verdict::CompileError | Verdict::Undecided => return None,
        _ if verdict.is_resource_limit() => say!(
            job.lang,
            "Smaller boards of this kind showed no clear rate of growth.",
            "같은 종류의 더 작은 판에서는 뚜렷한 증가 양상이 보이지 않았습니다."
        ),
        _ => say!(
            job.lang,
            "The program does not answer as any known mistake would. Trace it on this input, and compare each step with the rules.",
            "알려진 실수 가운데 이 프로그램처럼 답하는 것이 없습니다. 위 입력으로 한 단계씩 따라가며 규칙과 비교해 보세요."
        ),
    };
    Some(Cause {
        names: Vec::new(),
        ..Cause::new(
            say!(
                job.lang,
                "The cause is unknown",
                "원인은 알아내지 못했습니다"
            ),
            "",
            text,
        )
    })
}
