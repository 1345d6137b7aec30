//! Regions and distances, found without a search.
//!
//! Both methods sweep over a list of links until a sweep changes nothing. Values only fall, so
//! the sweeps end, and the result does not depend on the order of the links.

use std::collections::BTreeMap;

use super::grid::{Grid, Place, Shape};

/// The places of a region, floor by floor and row by row.
pub type Region = Vec<Place>;

/// Splits all places into the groups that `links` join, by label propagation. Each place starts as
/// its own label, and the ends of a link both take the lesser of their labels.
pub fn groups(shape: Shape, links: &[(Place, Place)]) -> Vec<Region> {
    let mut labels = Grid::from_fn(shape, |at| at);
    let mut changed = true;
    while changed {
        changed = false;
        for &(from, to) in links {
            if labels[from] != labels[to] {
                let lesser = labels[from].min(labels[to]);
                labels[from] = lesser;
                labels[to] = lesser;
                changed = true;
            }
        }
    }

    let mut members: BTreeMap<Place, Region> = BTreeMap::new();
    for at in shape.places() {
        members.entry(labels[at]).or_default().push(at);
    }
    members.into_values().collect()
}

/// The regions of equal cells, where `are_neighbours` says which places touch.
pub fn one_colour_regions<T: PartialEq>(
    grid: &Grid<T>,
    are_neighbours: fn(Place, Place) -> bool,
) -> Vec<Region> {
    let mut links = grid.shape.pairs(are_neighbours);
    links.retain(|&(from, to)| grid[from] == grid[to]);
    groups(grid.shape, &links)
}

/// The regions of the cells that are `wanted`, joined by their sides.
pub fn regions_where<T: Copy>(grid: &Grid<T>, wanted: impl Fn(T) -> bool) -> Vec<Region> {
    let is_wanted = grid.map(wanted);
    let mut regions = one_colour_regions(&is_wanted, Place::shares_a_side_with);
    regions.retain(|region| is_wanted[region[0]]);
    regions
}

/// The regions of the cells that hold `symbol`, joined by their sides.
pub fn regions_of<T: Copy + PartialEq>(grid: &Grid<T>, symbol: T) -> Vec<Region> {
    regions_where(grid, |cell| cell == symbol)
}

/// A move in one direction, and what it costs.
pub struct Edge {
    pub from: Place,
    pub to: Place,
    pub cost: usize,
}

/// The least cost from `start` to each place, by the Bellman-Ford algorithm. A place that cannot be
/// reached has `None`.
pub fn least_costs(shape: Shape, edges: &[Edge], start: Place) -> Grid<Option<usize>> {
    let mut costs = Grid::filled(shape, None);
    costs[start] = Some(0);

    let mut changed = true;
    while changed {
        changed = false;
        for edge in edges {
            let Some(cost_so_far) = costs[edge.from] else {
                continue;
            };
            let offer = cost_so_far + edge.cost;
            if costs[edge.to].is_none_or(|known| offer < known) {
                costs[edge.to] = Some(offer);
                changed = true;
            }
        }
    }
    costs
}

/// An edge of cost 1 for each step between two open cells that share a side.
pub fn steps_between<T: Copy>(grid: &Grid<T>, is_open: impl Fn(T) -> bool) -> Vec<Edge> {
    let mut steps = Vec::new();
    for (from, to) in grid.shape.sides() {
        if is_open(grid[from]) && is_open(grid[to]) {
            steps.push(Edge { from, to, cost: 1 });
        }
    }
    steps
}
