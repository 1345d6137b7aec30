//! What `analyze` reports about a level.
//!
//! An [`AnalysisReport`] has three forms: JSON for programs (`json.rs`), a document for people
//! (`document.rs`), and one row in a table of many levels (`table.rs`).

mod check;
mod danger;
mod document;
mod findings;
mod json;
mod obstacles;
mod table;

use talchul_core::analyze::{Analysis, Survey};
use talchul_core::level::Level;
use talchul_core::problem::Problem;

use crate::ShortageWording;
pub use check::Check;
pub use findings::LabelledFinding;
pub use json::AnalysisJson;
pub use table::AnalysisTable;

/// The analysis of a level, and what to show of it. Serialize it to get the report for programs.
#[derive(Clone, Copy)]
pub struct AnalysisReport<'a> {
    /// The level that was analyzed.
    pub level: &'a Level,
    /// What the solver found out about it.
    pub analysis: &'a Analysis<'a>,
    /// The designer's conditions that the level is proven to break.
    pub broken: &'a [Check],
    /// Whether to list every position that can be reached.
    pub lists_positions: bool,
    /// Whether to draw the danger map, which shows for each cell whether a hero there can still
    /// win.
    pub maps_danger: bool,
    /// The problem whose words and symbols to use.
    pub problem: Option<&'a Problem>,
    /// The function that puts into words which budget ran out.
    pub cause: ShortageWording<'a>,
}

/// The share of the positions from which the level cannot be won, in per cent. It is rounded, but
/// is "0%" or "100%" only if that is exact.
fn doomed_share(survey: &Survey<'_>) -> String {
    let all = survey.reachable().max(1) as u64;
    let doomed = survey.doomed() as u64;
    // Counting in half per cents and then rounding up gives the nearest whole per cent.
    let half_percents = 200 * doomed / all;
    match half_percents.div_ceil(2) {
        0 if doomed > 0 => "<1%".into(),
        100 if doomed < all => ">99%".into(),
        percent => format!("{percent}%"),
    }
}
