//! On how many days do people move, if neighbours whose populations differ by `low` to `high` open
//! their border, and each group of open countries then shares its people equally?
//!
//! Simulate day by day. Each day's groups are regions, found by a flood fill. All the groups are
//! found before any population changes, so that one group cannot affect another.

use crate::base::budget::{Meter, Metered};
use crate::grid::search::regions_from;
use crate::grid::{Answer, Case, Grid, Solution};

pub(super) fn solve(case: &Case, meter: &mut Meter<'_>) -> Metered<Solution> {
    let opening_differences = case.parameter("low")..=case.parameter("high");
    let mut today = case.grid.clone();
    let mut days = 0;
    loop {
        meter.work(today.area())?;
        let is_open = |cell: usize, next: usize| {
            let difference = (today[cell] - today[next]).abs();
            opening_differences.contains(&difference)
        };
        let groups = regions_from(&today, today.cells(), |cell| {
            today
                .neighbours(cell)
                .filter(move |&next| is_open(cell, next))
        });

        let mut tomorrow = today.clone();
        for group in groups.iter().filter(|group| group.len() > 1) {
            share_equally(&mut tomorrow, group);
        }
        if tomorrow == today {
            break;
        }
        today = tomorrow;
        days += 1;
    }

    let populations = today.values().iter().map(|&people| Some(people.into()));
    Ok(Solution::new(Answer::Number(days)).with_numbers(populations.collect()))
}

/// Gives each cell of `group` the group's mean, rounded down.
fn share_equally(populations: &mut Grid, group: &[usize]) {
    let mut total = 0;
    let mut countries = 0;
    for &cell in group {
        total += populations[cell];
        countries += 1;
    }
    for &cell in group {
        populations[cell] = total / countries;
    }
}
