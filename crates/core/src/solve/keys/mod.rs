//! A* over a graph of keys and doors, for a walker with or without water, or a king or a knight without.
//!
//! Between one key or door and the next, a shortest route is a shortest path, whatever keys are held.
//! So the map shrinks to a [`Graph`], at the cost of one BFS from each key and door rather than one
//! for each set of keys. A state of the A* search is a node and the keys held.

mod distances;
mod graph;
mod heuristic;
mod paths;
mod queue_paths;
mod regions;
mod shortcuts;
mod tree_bound;

use graph::{Graph, START};
use heuristic::Heuristic;
use paths::{ShortestPaths, SimdPaths, TiledPaths};
use queue_paths::QueuePaths;
use shortcuts::Shortcuts;

use super::a_star::AStar;
use super::dead_ends::is_maze;
use super::simd_bfs;
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Features, Goal, KeySet, Layer, Level};
use crate::rules::Route;

#[derive(Debug, Default)]
pub(super) struct Keys {
    simd_paths: SimdPaths,
    tiled_paths: TiledPaths,
    queue_paths: QueuePaths,
    graph_search: GraphSearch,
}

#[derive(Debug, Default)]
struct GraphSearch {
    graph: Graph,
    shortcuts: Shortcuts,
    heuristic: Heuristic,
    /// A record is a node and the keys held, and a step is the number of a shortcut.
    search: AStar<u32>,
}

impl Keys {
    /// Whether the graph's BFS from each key and door is likely to cost less than one for each set of keys.
    pub(super) fn pays(level: &Level) -> bool {
        /// Every BFS times the cells around every exit, and among more a queue finds one sooner.
        const MOST_EXITS: usize = 1 << 14;
        let (map, keys) = (level.map(), level.useful_keys());
        let searches_per_set = if needs_queue(level) { 0 } else { 4 };
        !keys.is_empty()
            && map.letters().len() >> keys.len() <= searches_per_set
            && map.plane(Layer::Exit).count() <= MOST_EXITS
    }

    pub(super) fn solve(
        &mut self,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        self.graph_search.graph.held = held;
        let is_small = simd_bfs::fits(level.map());
        if needs_queue(level) || (!is_small && is_maze(level.map())) {
            self.graph_search.solve(level, &mut self.queue_paths, meter)
        } else if is_small {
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
        let Self {
            graph,
            shortcuts,
            heuristic,
            search,
        } = self;
        let most_moves = u32::try_from(most_moves).unwrap_or(u32::MAX);
        shortcuts.load(graph, level, meter)?;
        heuristic.load(graph, level, shortcuts.are_edges, meter)?;
        search.reset(2);
        let estimate = || heuristic.at(START, Cell::Hero, graph.held);
        search.relax(
            &[narrow(START), graph.held.to_bits()],
            (0, 0),
            0,
            estimate,
            meter,
        )?;
        while let Some(popped) = search.pop().filter(|popped| popped.bound <= most_moves) {
            meter.no_shorter_than(popped.bound as usize);
            let record = search.record(popped.id);
            let (node, keys) = (record[0] as usize, KeySet::from_bits(record[1]));
            let has_all_keys = level.settings().goal == Goal::Keys && keys == level.useful_keys();
            if has_all_keys || node == graph.goal() {
                let edges = search
                    .steps_back(popped.id)
                    .flat_map(|step| shortcuts.edges(step));
                return graph
                    .route(level, paths, edges, popped.moves as usize, meter)
                    .map(Some);
            }
            for (number, shortcut) in shortcuts.from(node) {
                let is_open = keys.union(shortcut.needs).minus(shortcut.unless) == keys
                    && popped.moves < shortcut.too_late;
                if is_open {
                    let (to, cell) = (shortcut.to as usize, graph.nodes[shortcut.to as usize].1);
                    let keys = if let Cell::Key(letter) = cell {
                        keys.with(letter)
                    } else {
                        keys
                    };
                    let moves = popped.moves.saturating_add(shortcut.moves);
                    let (record, estimate) = ([shortcut.to, keys.to_bits()], || {
                        heuristic.at(to, cell, keys)
                    });
                    search.relax(&record, (popped.id, number), moves, estimate, meter)?;
                    meter.work(4)?;
                }
            }
        }
        Ok(None)
    }
}

/// Whether the bit-parallel BFSs will not do. They only walk, keep off the exits, and round the
/// water's arrival, which a last step onto a key can tell.
fn needs_queue(level: &Level) -> bool {
    let features = level.features();
    features.intersects(Features::KING | Features::KNIGHT | Features::GOAL_STOP)
        || features.contains(Features::WATER | Features::GOAL_KEYS)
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
