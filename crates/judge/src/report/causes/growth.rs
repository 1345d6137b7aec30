//! The note on how a slow program's time grows with the size of the board.

use talchul_report::{Lang, say};

use super::CauseNote;
use crate::diagnosis::{Growth, Rate};
use crate::finding::Finding;
use crate::job::Job;
use crate::report::excerpt::{Excerpt, excerpt};

/// The most lines of a board that is shown with the note.
const MAX_BOARD_LINES: usize = 12;

impl CauseNote {
    /// The measured times, and what their rate of growth usually means.
    pub(super) fn of_growth(job: &Job, growth: &Growth, finding: &Finding) -> Self {
        let lang = job.lang;
        let title = say!(lang, "How the time grows", "실행 시간이 늘어나는 모양");
        let text = format!(
            "{} {}",
            measurements(growth, lang),
            meaning_of(growth.rate, lang)
        );
        let mut note = Self::new(title, name_of(growth.rate), text);

        // Exponential time is visible even on a small board. Show that board if the reader can
        // trace it by hand, and if it is simpler than the counterexample.
        let is_simpler_than_counterexample = finding
            .counterexample
            .as_ref()
            .is_some_and(|failure| growth.input.len() < failure.trial.test.input().len());
        if growth.rate >= Rate::Exponential
            && growth.input.lines().count() <= MAX_BOARD_LINES
            && is_simpler_than_counterexample
        {
            note.listing = excerpt(&growth.input, Excerpt::first(MAX_BOARD_LINES), lang);
        }
        note
    }
}

/// A sentence with the two measurements that the rate was computed from.
fn measurements(growth: &Growth, lang: Lang) -> String {
    let [small, large] = growth
        .rungs
        .map(|rung| format!("{} x {}", rung.rows, rung.cols));
    let [quick, slow] = growth.rungs.map(|rung| rung.time.as_secs_f64());
    if growth.rate == Rate::Sudden {
        say!(
            lang,
            "A board of {large} already takes more than {slow:.1} s.",
            "{large} 크기에서 벌써 {slow:.1}초를 넘깁니다."
        )
    } else if growth.counts_paths {
        let [few, many] = growth.rungs.map(|rung| rung.size);
        say!(
            lang,
            "A board with {few} sequences of moves takes {quick:.2} s, and one with {many} takes {slow:.2} s.",
            "가능한 이동 순서가 {few}가지인 판은 {quick:.2}초, {many}가지인 판은 {slow:.2}초 걸립니다."
        )
    } else {
        say!(
            lang,
            "A board of {small} takes {quick:.2} s, and one of {large} at least {slow:.2} s.",
            "{small} 크기는 {quick:.2}초, {large} 크기는 {slow:.2}초 이상 걸립니다."
        )
    }
}

/// The short name of a rate in a gradebook.
fn name_of(rate: Rate) -> &'static str {
    match rate {
        Rate::Linear => "linear",
        Rate::Superlinear => "superlinear",
        Rate::Quadratic => "quadratic",
        Rate::Exponential => "exponential",
        Rate::Sudden => "sudden",
    }
}

/// What a rate says about the program, and what to look for in it.
fn meaning_of(rate: Rate, lang: Lang) -> String {
    match rate {
        Rate::Linear => say!(
            lang,
            "The work is linear in the board, as it should be, but near the limit on this machine. Faster input, less work for each cell, or a faster runtime would help.",
            "판의 크기에 비례해 늘어나므로 방법은 맞지만, 이 컴퓨터에서는 제한에 가깝습니다. 입력을 빨리 읽거나, 칸마다 하는 일을 줄이거나, 더 빠른 실행 환경을 쓰세요."
        ),
        Rate::Superlinear => say!(
            lang,
            "The work grows faster than the board. Look for work in the search loop that depends on the size of the board, such as a scan, a copy, or taking from the front of a list.",
            "판의 크기보다 빠르게 늘어납니다. 탐색 반복문 안에서 판 전체를 훑거나 복사하거나 리스트의 맨 앞을 빼는 곳이 없는지 살펴보세요."
        ),
        Rate::Quadratic => say!(
            lang,
            "The work grows with the square of the cells. Look for a search, a scan or a copy that is done again for each cell or each turn.",
            "칸 수의 제곱으로 늘어납니다. 칸마다 또는 턴마다 탐색, 순회, 복사를 되풀이하는 곳이 없는지 살펴보세요."
        ),
        Rate::Exponential => say!(
            lang,
            "The work is exponential, as it is when a search tries every path and not every position.",
            "상태가 아니라 모든 경로를 따라갈 때처럼 지수적으로 늘어납니다."
        ),
        Rate::Sudden => say!(
            lang,
            "No search needs that long for so few cells, so it may never end.",
            "이렇게 작은 판에 그만한 시간이 들 리 없으니, 끝나지 않는 것일 수 있습니다."
        ),
    }
}
