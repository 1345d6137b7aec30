//! `talchul show --as` for a grid problem. There is no route to animate, so it draws a still
//! picture of each case.

use std::path::Path;

use anyhow::{Result, ensure};
use talchul_core::problem::GridProblem;
use talchul_render::GridPicture;
use talchul_report::document::Document;
use talchul_report::say;

use super::Show;
use crate::exit::Exit;
use crate::host::print;
use crate::input::{STDIN, no_routes};

/// The most cases that one picture shows.
const MAX_CASES: usize = 20;

impl Show {
    pub(super) fn show_grids(&self, problem: &GridProblem) -> Result<Exit> {
        ensure!(self.route.is_none(), no_routes(problem));
        let picture_file = self.picture_file()?;
        let pictures = self.grid_pictures(problem)?;

        if let Some(file) = picture_file {
            let bytes = file
                .format
                .draw_grids(&pictures, problem.name(), self.lang())?;
            self.save(file.path, &bytes, &pictures[0].caption)?;
            return Ok(Exit::Good);
        }

        let mut document = Document::new();
        for (index, picture) in pictures.iter().enumerate() {
            ensure!(
                picture.fits_terminal(),
                "the grid is too large for a terminal; draw it into a file, as in -o grid.png"
            );
            if index > 0 {
                document.blank();
            }
            document.extend(picture.document());
        }
        print::styled(print::rendered(&document))?;
        Ok(Exit::Good)
    }

    /// Reads the input, and makes a picture of each of its cases. There is at least one.
    fn grid_pictures(&self, problem: &GridProblem) -> Result<Vec<GridPicture>> {
        let lang = self.lang();
        let path = self.file.as_deref().unwrap_or(Path::new(STDIN));
        let cases = self.reading.within(self.budget).load_grids(problem, path)?;
        ensure!(
            (1..=MAX_CASES).contains(&cases.len()),
            "the input has {} cases, and a picture shows 1 to {MAX_CASES}",
            cases.len()
        );

        let mut pictures = Vec::new();
        for (number, case) in (1..).zip(&cases) {
            let solution = match problem.question {
                Some(question) if !self.no_route => {
                    Some(self.budget.solve_grid(question, case, "the picture")?)
                }
                _ => None,
            };
            let mut picture = GridPicture::of(problem, case, solution.as_ref(), lang);
            if cases.len() > 1 {
                picture.heading = say!(lang, "Case {number}", "케이스 {number}");
            }
            pictures.push(picture);
        }
        Ok(pictures)
    }
}
