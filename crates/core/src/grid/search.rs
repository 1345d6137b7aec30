//! The three searches that the questions are built from: regions, distances and least costs.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::Grid;

/// Groups of cells, each of which is connected.
#[derive(Clone, Debug, Default)]
pub struct Regions {
    /// The cells of all the regions, one region after another. Each region is in breadth-first
    /// order, so any beginning of it is connected too.
    cells: Vec<usize>,
    /// Where each region ends in `cells`.
    ends: Vec<usize>,
}

impl Regions {
    /// The number of regions.
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The cells of each region.
    pub fn iter(&self) -> impl Iterator<Item = &[usize]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts
            .zip(&self.ends)
            .map(|(&start, &end)| &self.cells[start..end])
    }

    /// For each cell of `grid`, the index of its region, if it is in one.
    pub fn labels(&self, grid: &Grid) -> Vec<Option<usize>> {
        let mut labels = vec![None; grid.area()];
        for (index, region) in self.iter().enumerate() {
            for &cell in region {
                labels[cell] = Some(index);
            }
        }
        labels
    }
}

/// The regions of the cells for which `is_member` holds. Cells are joined by their sides.
pub fn regions(grid: &Grid, is_member: impl Fn(usize) -> bool) -> Regions {
    let members = grid.cells().filter(|&cell| is_member(cell));
    regions_from(grid, members, |cell| {
        grid.neighbours(cell).filter(|&next| is_member(next))
    })
}

/// The regions that contain the `seeds`, where `joined(cell)` gives the cells that are joined to
/// `cell`. This is a flood fill from each seed that no earlier fill has reached.
pub fn regions_from<Joined: Iterator<Item = usize>>(
    grid: &Grid,
    seeds: impl IntoIterator<Item = usize>,
    joined: impl Fn(usize) -> Joined,
) -> Regions {
    let mut regions = Regions::default();
    let mut is_visited = vec![false; grid.area()];
    // The list of cells is also the queue of the search, and this is the queue's front.
    let mut front = 0;

    for seed in seeds {
        if is_visited[seed] {
            continue;
        }
        is_visited[seed] = true;
        regions.cells.push(seed);

        while let Some(&cell) = regions.cells.get(front) {
            front += 1;
            joined(cell).for_each(|next| {
                if !is_visited[next] {
                    is_visited[next] = true;
                    regions.cells.push(next);
                }
            });
        }
        regions.ends.push(regions.cells.len());
    }
    regions
}

/// The fewest steps from any of the `sources` to each cell, by breadth-first search. A step goes
/// to a neighbour for which `can_enter` holds. A cell that cannot be reached has no distance.
pub fn distances(
    grid: &Grid,
    sources: impl IntoIterator<Item = usize>,
    can_enter: impl Fn(usize) -> bool,
) -> Vec<Option<i64>> {
    let mut distances = vec![None; grid.area()];
    let mut queue = VecDeque::new();
    for source in sources {
        distances[source] = Some(0);
        queue.push_back((source, 0));
    }

    while let Some((cell, distance)) = queue.pop_front() {
        grid.neighbours(cell).for_each(|next| {
            if distances[next].is_none() && can_enter(next) {
                distances[next] = Some(distance + 1);
                queue.push_back((next, distance + 1));
            }
        });
    }
    distances
}

/// The least cost of reaching each of `state_count` states, by Dijkstra's algorithm.
///
/// `starts` gives states with their first costs. `steps(state)` gives each next state with the cost
/// of the step to it, which must not be negative.
pub fn least_costs<Steps: Iterator<Item = (usize, i64)>>(
    state_count: usize,
    starts: impl IntoIterator<Item = (usize, i64)>,
    steps: impl Fn(usize) -> Steps,
) -> Vec<Option<i64>> {
    let mut costs = vec![None; state_count];
    let mut heap = BinaryHeap::new();
    for (state, cost) in starts {
        heap.push(Reverse((cost, state)));
    }

    while let Some(Reverse((cost, state))) = heap.pop() {
        // A state can be in the heap several times. It leaves first with its least cost.
        if costs[state].is_some() {
            continue;
        }
        costs[state] = Some(cost);
        for (next, step_cost) in steps(state) {
            if costs[next].is_none() {
                heap.push(Reverse((cost + step_cost, next)));
            }
        }
    }
    costs
}
