//! For how many moves can a growing shark go on eating the nearest fish that is smaller than it?
//!
//! Run one breadth-first search for each meal. Ties go to the top and then to the left, and no
//! order of the four moves achieves that, so the search is finished before a fish is chosen. The
//! shark's own symbol is erased first, or it would count as a fish of size 9.

use crate::base::budget::{Meter, Metered};
use crate::grid::search::distances;
use crate::grid::{Answer, Case, Solution};

const EMPTY: i32 = 0;
const SHARK: i32 = 9;
const FIRST_SIZE: i32 = 2;

pub(super) fn solve(case: &Case, meter: &mut Meter<'_>) -> Metered<Solution> {
    let Some(start) = case.grid.cells_with(SHARK).next() else {
        return Ok(Solution::new(Answer::None));
    };
    let mut fish = case.grid.clone();
    fish[start] = EMPTY;

    let mut shark = start;
    let mut size = FIRST_SIZE;
    let mut meals_at_this_size = 0;
    let mut moves = 0;
    let mut eaten_on = vec![None; fish.area()];
    loop {
        meter.work(fish.area())?;
        let steps = distances(&fish, [shark], |cell| fish[cell] <= size);
        let edible = fish.cells().filter(|&cell| (1..size).contains(&fish[cell]));
        // Cells are numbered in reading order, so the lowest number is the top one, then the left.
        let nearest = edible.filter_map(|cell| Some((steps[cell]?, cell))).min();
        let Some((distance, meal)) = nearest else {
            let solution = Solution::new(Answer::Number(moves)).with_numbers(eaten_on);
            return Ok(solution.with_outlined(vec![start]));
        };

        shark = meal;
        moves += distance;
        fish[meal] = EMPTY;
        eaten_on[meal] = Some(moves);
        meals_at_this_size += 1;
        if meals_at_this_size == size {
            size += 1;
            meals_at_this_size = 0;
        }
    }
}
