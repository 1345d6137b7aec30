//! A* over a graph of keys and doors, for walking with or without water.
//!
//! Between one key or door and the next, a shortest route is a shortest path, whatever keys are held.
//! So the map shrinks to a [`Graph`], at the cost of one BFS from each key and door rather than one
//! for each set of keys. A state of the A* search is a node and the keys held.

mod graph;
mod heuristic;
mod paths;
mod reachable;

use graph::{Graph, START};
use heuristic::Heuristic;
use paths::{ShortestPaths, SimdPaths, TiledPaths};

use super::a_star::AStar;
use super::simd_bfs;
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Goal, KeySet, Level};
use crate::rules::Route;

#[derive(Debug, Default)]
pub(super) struct Keys {
    simd_paths: SimdPaths,
    tiled_paths: TiledPaths,
    graph_search: GraphSearch,
}

#[derive(Debug, Default)]
struct GraphSearch {
    graph: Graph,
    heuristic: Heuristic,
    /// A record is a node and the keys held, and a step is the number of an edge.
    search: AStar<u32>,
}

impl Keys {
    /// The most keys and doors. The heuristic takes time as the cube of their number.
    pub(super) const MOST_NODES: usize = 256;
    /// Every BFS times the cells around every exit, and among more a queue finds one sooner.
    pub(super) const MOST_EXITS: usize = 1 << 14;

    pub(super) fn solve(
        &mut self,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        self.graph_search.graph.held = held;
        if simd_bfs::fits(level.map()) {
            self.graph_search.solve(level, &mut self.simd_paths, meter)
        } else {
            self.graph_search.solve(level, &mut self.tiled_paths, meter)
        }
    }
}

impl GraphSearch {
    fn solve(
        &mut self,
        level: &Level,
        paths: &mut impl ShortestPaths,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let least_steps = self.graph.load(level, meter)?;
        meter.no_shorter_than(least_steps);
        for most_moves in rising_limits(level, least_steps) {
            if self.graph.explore(level, paths, most_moves, meter)?
                && let Some(route) = self.search(level, paths, most_moves, meter)?
            {
                return Ok(Some(route));
            }
        }
        Ok(None)
    }

    fn search(
        &mut self,
        level: &Level,
        paths: &mut impl ShortestPaths,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let Self { graph, heuristic, search } = self;
        let most_moves = u32::try_from(most_moves).unwrap_or(u32::MAX);
        heuristic.load(graph, level, meter)?;
        search.reset(2);
        search.relax(&[narrow(START), graph.held.to_bits()], (0, 0), 0, || 0, meter)?;
        while let Some(popped) = search.pop().filter(|popped| popped.bound <= most_moves) {
            meter.no_shorter_than(popped.bound as usize);
            let record = search.record(popped.id);
            let (node, keys) = (record[0] as usize, KeySet::from_bits(record[1]));
            let has_all_keys = level.settings().goal == Goal::Keys && keys == level.useful_keys();
            if has_all_keys || node == graph.goal() {
                let edges = search.steps_back(popped.id);
                return graph.route(level, paths, edges, popped.moves as usize, meter).map(Some);
            }
            for (number, edge) in graph.edges_from(node) {
                let keys = match graph.nodes[edge.to].1 {
                    _ if popped.moves >= edge.too_late => continue,
                    Cell::Door(letter) if !keys.contains(letter) => continue,
                    Cell::Key(letter) => keys.with(letter),
                    _ => keys,
                };
                let record = [narrow(edge.to), keys.to_bits()];
                let moves = popped.moves.saturating_add(edge.moves);
                let estimate = || heuristic.at(edge.to, keys);
                search.relax(&record, (popped.id, number), moves, estimate, meter)?;
                meter.work(4)?;
            }
        }
        Ok(None)
    }
}

/// Rising limits on moves within which to look, the last being the level's own.
///
/// The graph's BFSs run to the far side of the map however near the goal is. So a goal that looks
/// near, `least_steps` away with nothing in the way, is first sought near by.
fn rising_limits(level: &Level, least_steps: usize) -> impl Iterator<Item = usize> + use<> {
    let most_moves = level.settings().most_moves();
    let far = most_moves.min((level.rows() + level.cols()) / 4);
    std::iter::successors(Some(2 * least_steps + 32), |near| Some(4 * near))
        .take_while(move |&near| near < far)
        .chain([most_moves])
}
