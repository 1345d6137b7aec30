//! The kinds of diagnosis, one in each file. [`super::diagnose`] lists them in order.
//!
//! Each file has a function `diagnose`, which the file's opening comment describes. It returns no
//! clues if it does not apply to the failure, or if it finds nothing.

pub(super) mod answer_pattern;
pub(super) mod crash_line;
pub(super) mod debug_output;
pub(super) mod distances;
pub(super) mod growth_rate;
pub(super) mod known_mistake;
pub(super) mod large_arrays;
pub(super) mod many_sources;
pub(super) mod missing_file;
pub(super) mod non_square_boards;
pub(super) mod output_form;
pub(super) mod sanitizer;
pub(super) mod search_per_wall;
pub(super) mod spaced_cells;
pub(super) mod state_between_cases;
pub(super) mod survey;
pub(super) mod suspects;
pub(super) mod termination;
pub(super) mod threshold;
pub(super) mod variant;
pub(super) mod wrong_cells;
