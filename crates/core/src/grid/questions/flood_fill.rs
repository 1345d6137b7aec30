//! What does the image look like after the region around the start has been repainted?
//!
//! Find the whole region first, and paint it afterwards. A search that uses the new colour as its
//! mark for "visited" never ends if the new colour is the same as the old one.

use crate::grid::search::regions_from;
use crate::grid::{Answer, Case, Solution};

pub(super) fn solve(case: &Case) -> Solution {
    let image = &case.grid;
    let region = regions_from(image, case.start(), |cell| {
        let neighbours = image.neighbours(cell);
        neighbours.filter(move |&next| image[next] == image[cell])
    });

    let new_colour = case.parameter("color");
    let mut painted = image.clone();
    for &cell in region.iter().flatten() {
        painted[cell] = new_colour;
    }

    Solution::new(Answer::table(&painted, |cell| painted[cell].into()))
        .with_regions(region)
        .with_outlined(Vec::from_iter(case.start()))
}
