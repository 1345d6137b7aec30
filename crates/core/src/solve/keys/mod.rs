//! The engine `keys`: an A* search over a graph of the keys and the doors. It supports a walker
//! with or without water, and a king or a knight without water.
//!
//! Between one key or door and the next, a shortest route follows a shortest path, whatever keys
//! the hero holds. So the map can be replaced by a much smaller graph. Building that graph takes
//! one breadth-first search (BFS) from each key and door, instead of one for each set of keys.
//!
//! The engine has four steps:
//!
//! 1. [`Graph`] finds the nodes and the edges. It measures them with one of the BFSs in [`paths`].
//! 2. [`Shortcuts`] joins the edges into steps that lead directly from one key to another.
//! 3. [`KeyHeuristic`] prepares a lower bound on the number of moves that are left.
//! 4. A* searches the states, each of which is a node together with the keys that the hero holds.

mod distances;
mod graph;
mod heuristic;
mod paths;
mod shortcuts;
mod tree_bound;

use self::graph::{Graph, START};
use self::heuristic::KeyHeuristic;
use self::paths::{QueuePaths, ShortestPaths, SimdPaths, TiledPaths};
use self::shortcuts::Shortcuts;
use super::a_star::AStar;
use super::dead_ends::is_maze;
use super::simd_bfs;
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Features, Goal, KeySet, Layer, Level};
use crate::rules::Route;

/// The buffers of the engine `keys`.
#[derive(Debug, Default)]
pub(super) struct Keys {
    simd_paths: SimdPaths,
    tiled_paths: TiledPaths,
    queue_paths: QueuePaths,
    graph_search: GraphSearch,
}

impl Keys {
    /// Returns whether one BFS from each key and door is likely to be faster than another engine,
    /// which needs one BFS for each set of keys.
    pub(super) fn is_worthwhile(level: &Level) -> bool {
        /// Every BFS measures the distance to the neighbours of every exit. With more exits than
        /// this, a plain BFS reaches one of them sooner.
        const MAX_EXITS: usize = 1 << 14;

        let map = level.map();
        let keys = level.useful_keys();
        if keys.is_empty() {
            return false;
        }

        // There are 2^n sets of n keys, so the shift divides by their number. A bitboard BFS is
        // fast enough to run several times for each set. A BFS with a queue is only worthwhile if
        // there are fewer searches than sets.
        let searches_per_key_set = map.letters().len() >> keys.len();
        let affordable = if needs_queue(level) { 0 } else { 4 };
        searches_per_key_set <= affordable && map.plane(Layer::Exit).count() <= MAX_EXITS
    }

    /// Finds a shortest route for a hero who starts with the keys `held`, or returns `None` if the
    /// level is unsolvable.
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

/// The part of the engine that is the same for every kind of BFS.
#[derive(Debug, Default)]
struct GraphSearch {
    graph: Graph,
    shortcuts: Shortcuts,
    heuristic: KeyHeuristic,
    /// A record has two words: a node and the keys held. A step is the number of a shortcut.
    search: AStar<u32>,
}

impl GraphSearch {
    /// Finds a shortest route, and uses `paths` to measure the edges of the graph.
    fn solve(
        &mut self,
        level: &Level,
        paths: &mut impl ShortestPaths,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let min_moves = self.graph.load(level, meter)?;
        meter.no_shorter_than(min_moves);

        for max_moves in rising_limits(level, min_moves) {
            let may_win = self.graph.explore(level, paths, max_moves, meter)?;
            if may_win && let Some(route) = self.search(level, paths, max_moves, meter)? {
                return Ok(Some(route));
            }
        }
        Ok(None)
    }

    /// Runs A* on the explored graph, to find a shortest route of at most `max_moves` moves.
    fn search(
        &mut self,
        level: &Level,
        paths: &mut impl ShortestPaths,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        /// The units of work that trying one shortcut counts as.
        const WORK_PER_STEP: usize = 4;

        let Self {
            graph,
            shortcuts,
            heuristic,
            search,
        } = self;
        let max_moves = u32::try_from(max_moves).unwrap_or(u32::MAX);
        shortcuts.load(graph, level, meter)?;
        heuristic.load(graph, level, shortcuts.are_single_edges, meter)?;

        let start = [narrow(START), graph.held.to_bits()];
        let no_parent = (0, 0);
        let estimate = || heuristic.estimate(START, Cell::Hero, graph.held);
        search.reset(start.len());
        search.relax(&start, no_parent, 0, estimate, meter)?;

        while let Some(state) = search.pop()
            && state.bound <= max_moves
        {
            meter.no_shorter_than(state.bound as usize);
            let record = search.record(state.id);
            let node = record[0] as usize;
            let keys = KeySet::from_bits(record[1]);

            let wins_by_keys = level.settings().goal == Goal::Keys && keys == level.useful_keys();
            if wins_by_keys || node == graph.goal() {
                let edges = search
                    .steps_back(state.id)
                    .flat_map(|shortcut| shortcuts.edges_back(shortcut));
                let route = graph.route(level, paths, edges, state.moves as usize, meter)?;
                return Ok(Some(route));
            }

            for (number, shortcut) in shortcuts.starting_at(node) {
                if !shortcut.is_usable(keys, state.moves) {
                    continue;
                }
                let to = shortcut.to as usize;
                let cell = graph.nodes[to].cell;
                let new_keys = match cell {
                    Cell::Key(letter) => keys.with(letter),
                    _ => keys,
                };

                let record = [shortcut.to, new_keys.to_bits()];
                let moves = state.moves.saturating_add(shortcut.moves);
                let estimate = || heuristic.estimate(to, cell, new_keys);
                search.relax(&record, (state.id, number), moves, estimate, meter)?;
                meter.work(WORK_PER_STEP)?;
            }
        }
        Ok(None)
    }
}

/// Returns whether the level needs the BFS with a queue.
///
/// The bitboard BFSs can only walk, and they treat exits as solid, which is wrong for the goal
/// `stop`. They also round the arrival of the water. With the goal `keys`, that could change
/// whether the winning step onto the last key is possible.
fn needs_queue(level: &Level) -> bool {
    let features = level.features();
    features.intersects(Features::KING | Features::KNIGHT | Features::GOAL_STOP)
        || features.contains(Features::WATER | Features::GOAL_KEYS)
}

/// Returns the limits on the number of moves that the engine tries one after another. The last one
/// is the level's own limit.
///
/// Without a limit, each BFS runs to the far side of the map, however near the goal is. So if the
/// lower bound `min_moves` is small compared with the map, the engine first tries low limits.
fn rising_limits(level: &Level, min_moves: usize) -> impl Iterator<Item = usize> + use<> {
    const GROWTH_FACTOR: usize = 4;

    let level_limit = level.settings().max_moves();
    // The first limit leaves room for detours around walls.
    let first_limit = 2 * min_moves + 32;
    // A limit that is this high would save too little work.
    let useless_limit = level_limit.min((level.rows() + level.cols()) / 4);

    std::iter::successors(Some(first_limit), |limit| Some(GROWTH_FACTOR * limit))
        .take_while(move |&limit| limit < useless_limit)
        .chain([level_limit])
}
