//! Makes the cases of a grid problem: it draws a pattern, paints it, places the rare symbols, and
//! chooses the parameters.
//!
//! A value is *rare* if the problem allows only a few cells of it, such as a start. Every other
//! value is *common*, and can be used as paint.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use talchul_core::generate::Random;
use talchul_core::grid::{Case, Grid, Place, Size};
use talchul_core::problem::GridProblem;
use talchul_core::problem::grid::{Interval, ParameterKind, Values};

use super::mend::mended;
use super::patterns::{INK, Pattern, ends};

/// How often a random case is tried before the generator concludes that the promises allow none.
const MAX_ATTEMPTS: usize = 300;
/// The longest side of a small grid.
const SMALL_SIDE: usize = 8;
/// The most floors of a small grid.
const SMALL_FLOORS: usize = 3;
/// The longest side of the larger random grids.
const MEDIUM_SIDE: usize = 24;
/// How many numbers stand for the whole range, where a cell holds any number.
const SAMPLED_NUMBERS: usize = 32;

/// The values with which a pattern is painted. Each cell takes one of its list at random.
#[derive(Clone)]
pub(super) struct Palette {
    pub(super) paper: Vec<i32>,
    pub(super) ink: Vec<i32>,
    /// A value for the first cell of ink alone, such as the one source of something that spreads.
    pub(super) source: Option<i32>,
    /// A value for the cell of ink that is farthest from the first, such as the only thing to fetch.
    pub(super) target: Option<i32>,
}

impl Palette {
    pub(super) fn new(paper: i32, ink: i32) -> Self {
        Self {
            paper: vec![paper],
            ink: vec![ink],
            source: None,
            target: None,
        }
    }
}

pub(super) struct CaseGenerator {
    pub(super) problem: &'static GridProblem,
    pub(super) random: Random,
    /// The common symbols in the order of the file. For a range of numbers, it has the two extremes
    /// and then the second lowest. It is never empty.
    pub(super) common: Vec<i32>,
    rare: Vec<i32>,
    /// The promise that was broken last, for the error if no case at all can be made.
    pub(super) last_breach: Option<String>,
}

impl CaseGenerator {
    pub(super) fn new(problem: &'static GridProblem, random: Random) -> Self {
        let few = problem.largest_size().area() / 4;
        let is_rare = |value: i32| problem.count_of(value).most <= few.max(1);

        let mut common = match &problem.values {
            Values::Symbols(symbols) => symbols.iter().map(|&(_, value)| value).collect(),
            Values::Numbers(range) => vec![range.least, range.most, problem.values.foreground()],
        };
        common.retain(|&value| !is_rare(value));
        common.dedup();
        if common.is_empty() {
            common.push(problem.values.background());
        }

        let counted = problem.counts.iter().map(|&(value, _)| value);
        Self {
            problem,
            random,
            common,
            rare: counted.filter(|&value| is_rare(value)).collect(),
            last_breach: None,
        }
    }

    /// The allowed size that is nearest to `floors`, `rows` and `cols`.
    pub(super) fn size(&self, floors: usize, rows: usize, cols: usize) -> Size {
        self.problem.nearest_size(Size { floors, rows, cols })
    }

    /// The longest side that a cheap test may have, if it would like to have `wanted`.
    ///
    /// A statement with tiny bounds expects a slow solution. So most tests stay well below the
    /// largest size, however small that is.
    pub(super) fn modest(&self, wanted: usize) -> usize {
        let largest = self.problem.largest_size();
        wanted.min(largest.rows.max(largest.cols) * 5 / 8).max(1)
    }

    /// Whether the problem has a rare symbol, which then takes the place of a palette's source.
    pub(super) fn has_rare_values(&self) -> bool {
        !self.rare.is_empty()
    }

    /// A case in `pattern`, with the rare symbols at the two ends of the ink. It is `None` if the
    /// result cannot be made to keep the promises.
    pub(super) fn case(&mut self, pattern: Pattern, size: Size, palette: &Palette) -> Option<Case> {
        let drawing = self.draw(pattern, size);
        let mut grid = drawing.clone();
        for cell in grid.cells() {
            let paint = if drawing[cell] == INK {
                &palette.ink
            } else {
                &palette.paper
            };
            grid[cell] = *paint.choose(&mut self.random)?;
        }

        let is_random = matches!(pattern, Pattern::Noise(_) | Pattern::Blocks);
        let ends = if is_random {
            [self.random_cell(&grid), self.random_cell(&grid)]
        } else {
            ends(&drawing)
        };
        if let Some(source) = palette.source {
            grid[ends[0]] = source;
        }
        if let Some(target) = palette.target {
            grid[ends[1]] = target;
        }
        self.place_rare_values(&mut grid, ends, is_random);

        let parameters = self.parameters(&grid, ends);
        match mended(self.problem, grid, parameters, &mut self.random) {
            Ok(case) => Some(case),
            Err(breach) => {
                self.last_breach = Some(breach);
                None
            }
        }
    }

    /// Draws `pattern`. If the problem keeps its border empty, the pattern lies inside the border.
    fn draw(&mut self, pattern: Pattern, size: Size) -> Grid {
        if !self.problem.promises.border || size.rows.min(size.cols) < 3 {
            return pattern.draw(size, &mut self.random);
        }
        let inner_size = Size {
            rows: size.rows - 2,
            cols: size.cols - 2,
            ..size
        };
        let inner = pattern.draw(inner_size, &mut self.random);
        Grid::from_fn(size, |Place { floor, row, col }| {
            if !(1..=inner_size.rows).contains(&row) || !(1..=inner_size.cols).contains(&col) {
                return 0;
            }
            inner[inner.cell_at(Place {
                floor,
                row: row - 1,
                col: col - 1,
            })]
        })
    }

    fn random_cell(&mut self, grid: &Grid) -> usize {
        self.random.random_range(grid.cells())
    }

    /// Puts the first two rare symbols on the `ends`, and any others on random cells. Only a random
    /// grid gets more of them than it needs.
    fn place_rare_values(&mut self, grid: &mut Grid, ends: [usize; 2], is_random: bool) {
        let mut free_ends = ends.into_iter();
        for value in self.rare.clone() {
            let bounds = self.problem.count_of(value);
            let wanted = if is_random && self.random.random_bool(0.5) {
                self.random.random_range(0..=grid.area() / 4)
            } else {
                1
            };
            for _ in 0..bounds.clamp(wanted).min(grid.area()) {
                let cell = free_ends.next().unwrap_or_else(|| self.random_cell(grid));
                grid[cell] = value;
            }
        }
    }

    /// Chooses each parameter. The start and the exit that a header gives are the two `ends`.
    fn parameters(&mut self, grid: &Grid, ends: [usize; 2]) -> BTreeMap<String, i32> {
        let problem = self.problem;
        let mut parameters = BTreeMap::new();
        for parameter in &problem.parameters {
            let end = ends[usize::from(parameter.name.starts_with("exit"))];
            let coordinate = |index: usize| i32::try_from(index).unwrap_or(0);
            let value = match parameter.kind {
                ParameterKind::Number(bounds) => self.number(bounds, grid),
                ParameterKind::Row => coordinate(grid.place(end).row),
                ParameterKind::Column => coordinate(grid.place(end).col),
            };
            parameters.insert(parameter.name.clone(), value);
        }
        parameters
    }

    /// A number within `bounds`. The likely ones are those on which programs go wrong: the extremes,
    /// small numbers, and numbers that a cell holds or by which two cells differ.
    fn number(&mut self, bounds: Interval, grid: &Grid) -> i32 {
        let first = grid[self.random_cell(grid)];
        let second = grid[self.random_cell(grid)];
        let choices = [
            bounds.least,
            bounds.most,
            self.random.random_range(0..=4),
            first,
            first.saturating_sub(second).saturating_abs(),
            self.random.random_range(bounds.range()),
        ];
        let choice = choices[self.random.random_range(0..choices.len())];
        choice.clamp(bounds.least, bounds.most)
    }

    /// All the common values, or a sample of them if a cell holds any number in a range.
    pub(super) fn assorted_values(&mut self) -> Vec<i32> {
        let mut values = self.common.clone();
        if let Values::Numbers(range) = self.problem.values {
            values.extend((0..SAMPLED_NUMBERS).map(|_| self.random.random_range(range.range())));
        }
        values
    }

    /// The background as paper, and a few values or all of them as ink.
    fn random_palette(&mut self) -> Palette {
        let mut ink = self.assorted_values();
        if ink.len() > 1 {
            ink.remove(0);
        }
        match self.random.random_range(0..4) {
            // The values just after the background, such as low heights or small fish.
            0 => {
                let background = self.common[0];
                ink.sort_by_key(|value| value.abs_diff(background));
                ink.truncate(self.random.random_range(1..=4));
            }
            1 => {
                ink.shuffle(&mut self.random);
                ink.truncate(self.random.random_range(1..=3));
            }
            // Mostly one value, with the others scattered in it.
            2 => ink.extend(vec![ink[0]; 4 * ink.len()]),
            _ => {}
        }

        let paper = vec![self.common[0]];
        Palette {
            paper,
            ink,
            source: None,
            target: None,
        }
    }

    /// A random case of this `size`, or `None` if this attempt breaks a promise.
    pub(super) fn random_case(&mut self, size: Size) -> Option<Case> {
        let pattern = match self.random.random_range(0..8) {
            0 => Pattern::Blocks,
            1 => Pattern::Noise(1.0),
            _ => Pattern::Noise(self.random.random_range(0.1..0.95)),
        };
        let palette = self.random_palette();
        self.case(pattern, size, &palette)
    }

    /// A random case whose sides are at most `longest`, unless the promises need a larger one.
    fn case_up_to(&mut self, longest: usize) -> Option<Case> {
        let has_floors = self.problem.input.has("floors");
        // Floors add cells, so the sides are shorter.
        let longest = if has_floors { longest / 2 } else { longest };
        let mut longest = self.modest(longest);

        for attempt in 1..=MAX_ATTEMPTS {
            let floors = self.random.random_range(1..=SMALL_FLOORS);
            let rows = self.random.random_range(1..=longest);
            let cols = self.random.random_range(1..=longest);
            if let Some(case) = self.random_case(self.size(floors, rows, cols)) {
                return Some(case);
            }
            // The promises may need more room, for example for many symbols.
            if attempt % 50 == 0 {
                longest += longest / 2 + 1;
            }
        }
        None
    }

    pub(super) fn small_case(&mut self) -> Option<Case> {
        self.case_up_to(SMALL_SIDE)
    }

    /// A random input. Most cases are small, and an input has up to three if it can have several.
    pub(super) fn random_input(&mut self) -> Option<Vec<Case>> {
        let count = self.random.random_range(1..=self.most_cases().min(3));
        let mut cases = Vec::new();
        for _ in 0..count {
            let is_medium = self.random.random_bool(0.15);
            cases.push(self.case_up_to(if is_medium { MEDIUM_SIDE } else { SMALL_SIDE })?);
        }
        Some(cases)
    }

    /// The most cases to put into one input.
    pub(super) fn most_cases(&self) -> usize {
        /// A statement that gives no bound has few cases, and right programs rely on that.
        const ASSUMED: usize = 20;
        const MOST: usize = 100;

        if !self.problem.input.has_cases() {
            return 1;
        }
        let promised = self.problem.promises.most_cases;
        promised.map_or(ASSUMED, usize::from).min(MOST)
    }
}
