//! The questions that a problem file can name. Each file here opens with the idea of its solution.
//!
//! A question must give some answer for every grid of its `values`, even one that breaks the
//! promises of a problem, because a tolerant reading lets such grids through.
//!
//! # Adding a question
//!
//! Write its function, list it in [`QUESTIONS`], and describe it in `docs/grid-files.md`.

mod best_column;
mod cheapest_route;
mod cheapest_track;
mod colour_regions;
mod count_regions;
mod distance_tables;
mod flood_fill;
mod longest_distance;
mod melting_cheese;
mod melting_iceberg;
mod migration;
mod most_dry_regions;
mod people_reached;
mod region_sizes;
mod ripening;
mod shark;
mod shortest_bridge;
mod shortest_walk;
mod three_walls;

use std::ops::RangeInclusive;

use super::{Case, Solution};
use crate::base::budget::{Meter, Metered};

/// A generous bound on the memory that any question needs for each cell.
const BYTES_PER_CELL: usize = 96;

const ZERO_OR_ONE: RangeInclusive<i32> = 0..=1;
const NOT_NEGATIVE: RangeInclusive<i32> = 0..=i32::MAX;
const ANY_VALUE: RangeInclusive<i32> = i32::MIN..=i32::MAX;

/// Every question.
#[rustfmt::skip]
pub static QUESTIONS: [Question; 25] = [
    Question::linear("count-regions", ZERO_OR_ONE, count_regions::by_sides),
    Question::linear("count-regions-with-corners", ZERO_OR_ONE, count_regions::by_sides_and_corners),
    Question::linear("largest-region", ZERO_OR_ONE, region_sizes::largest),
    Question::linear("count-and-largest-region", ZERO_OR_ONE, region_sizes::count_and_largest),
    Question::linear("region-sizes", ZERO_OR_ONE, region_sizes::one_on_each_line),
    Question::linear("uncovered-region-sizes", ZERO_OR_ONE, region_sizes::of_uncovered_cells),
    Question::linear("region-sums", NOT_NEGATIVE, region_sizes::sums),
    Question::linear("best-column", ZERO_OR_ONE, best_column::solve),
    Question::linear("colour-regions", 0..=2, colour_regions::solve),
    Question::linear("flood-fill", ANY_VALUE, flood_fill::solve).with_parameters(&["start_row", "start_col", "color"]),
    Question::linear("people-reached", 0..=3, people_reached::solve).with_wall(0),
    Question::linear("ripening", -1..=1, ripening::solve).with_wall(-1),
    Question::linear("shortest-walk", 0..=3, shortest_walk::solve).with_wall(0),
    Question::linear("distances-to-goal", 0..=2, distance_tables::to_goal).with_wall(0),
    Question::linear("distances-to-zero", NOT_NEGATIVE, distance_tables::to_nearest_zero),
    Question::linear("shortest-bridge", ZERO_OR_ONE, shortest_bridge::solve),
    Question::linear("cheapest-route", NOT_NEGATIVE, cheapest_route::solve),
    Question::linear("cheapest-track", ZERO_OR_ONE, cheapest_track::solve).with_wall(1),
    Question::linear("melting-cheese", ZERO_OR_ONE, melting_cheese::solve),
    Question::repeating("longest-distance", ZERO_OR_ONE, longest_distance::solve, 10_000).with_wall(0),
    Question::repeating("most-dry-regions", 1..=1000, most_dry_regions::solve, 250_000),
    Question::repeating("three-walls", 0..=2, three_walls::solve, 144).with_wall(1),
    Question::repeating("melting-iceberg", 0..=10, melting_iceberg::solve, 250_000),
    Question::repeating("migration", 0..=1000, migration::solve, 10_000).with_parameters(&["low", "high"]),
    Question::repeating("shark", 0..=9, shark::solve, 10_000),
];

/// A function from a case to its solution, with what it needs of the case.
#[derive(Debug)]
pub struct Question {
    /// What a problem file calls it.
    pub name: &'static str,
    /// The values that a cell may have.
    pub values: RangeInclusive<i32>,
    /// The parameters that a case must have.
    pub parameters: &'static [&'static str],
    /// The most cells that a grid may have, so that the answer takes at most seconds.
    pub most_cells: usize,
    /// The value of the cells that block the way, which a picture draws as walls.
    pub wall: Option<i32>,
    method: Method,
}

#[derive(Debug)]
enum Method {
    /// It searches the grid once or twice.
    Linear(fn(&Case) -> Solution),
    /// It searches the grid many times, so it reports its work, and can be stopped.
    Repeating(fn(&Case, &mut Meter<'_>) -> Metered<Solution>),
}

impl Question {
    /// The most cells of a grid, for any question.
    pub const MOST_CELLS: usize = 1 << 24;

    const fn new(
        name: &'static str,
        values: RangeInclusive<i32>,
        method: Method,
        most_cells: usize,
    ) -> Self {
        Self {
            name,
            values,
            parameters: &[],
            wall: None,
            most_cells,
            method,
        }
    }

    const fn linear(
        name: &'static str,
        values: RangeInclusive<i32>,
        solve: fn(&Case) -> Solution,
    ) -> Self {
        Self::new(name, values, Method::Linear(solve), Self::MOST_CELLS)
    }

    const fn repeating(
        name: &'static str,
        values: RangeInclusive<i32>,
        solve: fn(&Case, &mut Meter<'_>) -> Metered<Solution>,
        most_cells: usize,
    ) -> Self {
        Self::new(name, values, Method::Repeating(solve), most_cells)
    }

    const fn with_parameters(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }

    const fn with_wall(self, value: i32) -> Self {
        Self {
            wall: Some(value),
            ..self
        }
    }

    /// The question with this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        QUESTIONS.iter().find(|question| question.name == name)
    }

    /// Whether the time of a good solution is about proportional to the number of cells.
    pub fn is_linear(&self) -> bool {
        matches!(self.method, Method::Linear(_))
    }

    /// Solves `case`.
    ///
    /// # Errors
    ///
    /// If the budget of `meter` runs out.
    pub fn solve(&self, case: &Case, meter: &mut Meter<'_>) -> Metered<Solution> {
        let bytes = case.grid.area().saturating_mul(BYTES_PER_CELL);
        meter.charge(bytes)?;
        meter.work(case.grid.area())?;
        let solution = match self.method {
            Method::Linear(solve) => solve(case),
            Method::Repeating(solve) => solve(case, meter)?,
        };
        meter.refund(bytes);
        Ok(solution)
    }
}
