//! The pictures in a report on a grid problem: the solved grid, or a wrong table beside the right
//! one.

use talchul_core::base::budget::Meter;
use talchul_render::{GridPicture, Picture};
use talchul_report::document::Document;
use talchul_report::text::{clipped, visible};
use talchul_report::{Lang, say};

use super::JudgeReport;
use super::replay::{MAX_CASES, Pictures, first_shown_case, name_of_case};
use crate::diagnosis::WrongTable;
use crate::finding::Counterexample;
use crate::grids::GridTest;

/// The most columns of an entry that a sentence quotes.
const MAX_ENTRY_WIDTH: usize = 20;

impl JudgeReport<'_> {
    /// Adds the two tables if the answer is a table. Otherwise adds the solved grid, if the input
    /// has only one and it fits on a screen.
    pub(super) fn add_grid_picture(
        &self,
        document: &mut Document,
        test: &GridTest,
        failure: &Counterexample,
    ) {
        let lang = self.job.lang;
        if let Some(table) = &self.finding.explanation.wrong_table {
            let [right, printed] = table_pictures(table, lang);
            document.blank();
            document.extend(GridPicture::side_by_side(&right, &printed));
            document.paragraph(first_wrong_cell(table, lang));
            return;
        }

        // Without a solution, the picture would only repeat the input.
        let is_useful = test.question.is_some() && !failure.trial.verdict.is_resource_limit();
        if is_useful
            && test.boards.len() == 1
            && let [picture] = &test.pictures(0, None, lang)[..]
            && picture.fits_terminal()
        {
            document.blank();
            document.extend(picture.document());
        }
    }

    /// The pictures for a page: the failed case with the few before it, and the two tables if the
    /// answer is a table.
    pub(super) fn grid_pictures(
        &self,
        test: &GridTest,
        failure: &Counterexample,
    ) -> Pictures<'static> {
        let lang = self.job.lang;
        let failed_index = test.first_failed_case(&failure.trial.run.stdout);
        let first_index = first_shown_case(failed_index);
        let mut grids = test.pictures(first_index, failed_index, lang);
        let is_partial = grids.len() < test.boards.len();

        if let Some(table) = &self.finding.explanation.wrong_table {
            let [right, mut printed] = table_pictures(table, lang);
            printed.caption = first_wrong_cell(table, lang);
            printed.is_failed = true;
            grids.extend([right, printed]);
        }
        Pictures {
            panels: Vec::new(),
            grids,
            is_partial,
        }
    }
}

impl GridTest {
    /// A picture of each of a few cases from `first_index` on, for as long as they fit on a page.
    pub(super) fn pictures(
        &self,
        first_index: usize,
        failed_index: Option<usize>,
        lang: Lang,
    ) -> Vec<GridPicture> {
        let mut pictures = Vec::new();
        for (index, case) in self
            .boards
            .iter()
            .enumerate()
            .skip(first_index)
            .take(MAX_CASES)
        {
            let solution = self
                .question
                .and_then(|question| question.solve(case, &mut Meter::unlimited()).ok());
            let mut picture = GridPicture::of(self.problem, case, solution.as_ref(), lang);
            if !picture.fits(Picture::Html) {
                break;
            }

            if self.boards.len() > 1 {
                picture.is_failed = failed_index == Some(index);
                picture.heading = name_of_case(index + 1, picture.is_failed, lang);
            } else if solution.is_some() {
                picture.heading = say!(lang, "How the right answer is found", "정답을 구하는 과정");
            }
            pictures.push(picture);
        }
        pictures
    }
}

/// The pictures of the right table and of the program's.
fn table_pictures(table: &WrongTable, lang: Lang) -> [GridPicture; 2] {
    let right_heading = say!(lang, "Right", "정답");
    let printed_heading = say!(lang, "Yours", "내 답");
    [
        GridPicture::of_table(right_heading, table.size, table.right.clone(), &[]),
        GridPicture::of_table(
            printed_heading,
            table.size,
            table.printed.clone(),
            &table.wrong,
        ),
    ]
}

/// The sentences on the first wrong cell, and on which part of the table is shown.
fn first_wrong_cell(table: &WrongTable, lang: Lang) -> String {
    let index = table.wrong[0];
    let row = table.top + index / table.size.cols + 1;
    let col = table.left + index % table.size.cols + 1;
    let [right, printed] = [&table.right, &table.printed]
        .map(|entries| clipped(&visible(&entries[index]), MAX_ENTRY_WIDTH));
    let mut text = say!(
        lang,
        "The first wrong cell is in row {row}, column {col}, counted from 1. It should be {right}, not {printed}.",
        "처음 틀린 칸은 1부터 세어 {row}행 {col}열입니다. 정답은 {right}, 내 답은 {printed}입니다."
    );

    if !table.is_whole {
        let top = table.top + 1;
        let left = table.left + 1;
        text += &say!(
            lang,
            " Only the part that begins at row {top}, column {left} is shown.",
            " {top}행 {left}열부터 일부만 보여 줍니다."
        );
    }
    text
}
