//! Seeded random numbers, shapes and grids.

use std::ops::RangeInclusive;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::grid::{Grid, Place, Shape};

/// A source of seeded random choices.
pub struct Dice(Pcg64Mcg);

impl Dice {
    pub fn new() -> Self {
        Self(Pcg64Mcg::seed_from_u64(1))
    }

    pub fn number(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0.random_range(range)
    }

    /// Returns true with a chance of one in `odds`.
    pub fn one_in(&mut self, odds: usize) -> bool {
        self.number(1..=odds) == 1
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.number(0..=choices.len() - 1)]
    }

    pub fn rectangle(&mut self, sides: RangeInclusive<usize>) -> Shape {
        let rows = self.number(sides.clone());
        let cols = self.number(sides);
        Shape::flat(rows, cols)
    }

    pub fn square(&mut self, sides: RangeInclusive<usize>) -> Shape {
        let side = self.number(sides);
        Shape::flat(side, side)
    }

    pub fn building(
        &mut self,
        floors: RangeInclusive<usize>,
        sides: RangeInclusive<usize>,
    ) -> Shape {
        let floors = self.number(floors);
        Shape {
            floors,
            ..self.rectangle(sides)
        }
    }

    pub fn place(&mut self, shape: Shape) -> Place {
        self.one_of(&shape.places())
    }

    /// Returns `count` different places in a random order, or all of them if there are fewer.
    pub fn different_places(&mut self, shape: Shape, count: usize) -> Vec<Place> {
        let mut places = shape.places();
        places.shuffle(&mut self.0);
        places.truncate(count);
        places
    }

    /// Returns a grid of `symbols`. Each grid gives them new weights, so that some grids are
    /// sparse, some are dense, and some lack a symbol. A symbol listed twice is more common.
    pub fn grid<T: Copy>(&mut self, shape: Shape, symbols: &[T]) -> Grid<T> {
        let mut weighted_symbols = Vec::new();
        while weighted_symbols.is_empty() {
            for &symbol in symbols {
                let weight = self.number(0..=9);
                weighted_symbols.extend(std::iter::repeat_n(symbol, weight));
            }
        }
        Grid::from_fn(shape, |_| self.one_of(&weighted_symbols))
    }

    /// Returns a grid of a few values from `range`. The ends of the range are often among them.
    pub fn grid_of_numbers(&mut self, shape: Shape, range: RangeInclusive<usize>) -> Grid<usize> {
        let mut values = vec![*range.start(), *range.end()];
        for _ in 0..self.number(0..=8) {
            values.push(self.number(range.clone()));
        }
        self.grid(shape, &values)
    }

    /// Puts `symbol` in one cell of `grid`. Now and then it puts it in none or in two, to break a
    /// promise that there is exactly one.
    pub fn put_usually_one<T: Copy>(&mut self, grid: &mut Grid<T>, symbol: T) {
        let count = if self.one_in(10) {
            self.one_of(&[0, 2])
        } else {
            1
        };
        for at in self.different_places(grid.shape, count) {
            grid[at] = symbol;
        }
    }
}
