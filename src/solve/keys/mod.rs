//! Walking among keys and doors, with or without water.
//!
//! Between one key or door and the next, a shortest route is a shortest walk, whatever keys are
//! held. So the map shrinks to a [`Graph`] of keys and doors, at the cost of one wave from each
//! rather than one for each set of keys. A* then searches over node and key set.

mod bound;
mod graph;
mod reachable;
mod walks;

use bound::Bound;
use graph::{Graph, START};
use walks::{Ripples, Walks, Waves};

use super::best_first::BestFirst;
use super::ripple;
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Goal, KeySet, Level};
use crate::rules::Route;

#[derive(Debug, Default)]
pub(super) struct Keys {
    ripples: Ripples,
    waves: Waves,
    planner: Planner,
}

#[derive(Debug, Default)]
struct Planner {
    graph: Graph,
    bound: Bound,
    /// A record is a node and the keys held, and a step is the number of an edge.
    search: BestFirst<u32>,
}

impl Keys {
    /// The most keys and doors. The bound takes time as the cube of their number.
    pub(super) const MOST_NODES: usize = 256;
    /// Every wave times the cells around every exit, and among more a queue finds one sooner.
    pub(super) const MOST_EXITS: usize = 1 << 14;

    pub(super) fn solve(
        &mut self,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        self.planner.graph.held = held;
        if ripple::fits(level.map()) {
            self.planner.solve(level, &mut self.ripples, meter)
        } else {
            self.planner.solve(level, &mut self.waves, meter)
        }
    }
}

impl Planner {
    fn solve(
        &mut self,
        level: &Level,
        walks: &mut impl Walks,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let least_steps = self.graph.load(level, meter)?;
        meter.no_shorter_than(least_steps);
        for most_moves in rising_limits(level, least_steps) {
            if self.graph.explore(level, walks, most_moves, meter)?
                && let Some(route) = self.search(level, walks, most_moves, meter)?
            {
                return Ok(Some(route));
            }
        }
        Ok(None)
    }

    fn search(
        &mut self,
        level: &Level,
        walks: &mut impl Walks,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let Self { graph, bound, search } = self;
        let most_moves = u32::try_from(most_moves).unwrap_or(u32::MAX);
        bound.load(graph, level, meter)?;
        search.reset(2);
        search.offer(&[narrow(START), graph.held.to_bits()], (0, 0), 0, || 0, meter)?;
        while let Some(taken) = search.take().filter(|taken| taken.bound <= most_moves) {
            meter.no_shorter_than(taken.bound as usize);
            let record = search.record(taken.id);
            let (node, keys) = (record[0] as usize, KeySet::from_bits(record[1]));
            let has_all_keys = level.settings().goal == Goal::Keys && keys == level.useful_keys();
            if has_all_keys || node == graph.goal() {
                let edges = search.steps_back(taken.id);
                return graph.route(level, walks, edges, taken.moves as usize, meter).map(Some);
            }
            for (number, edge) in graph.edges_from(node) {
                let keys = match graph.nodes[edge.to].1 {
                    _ if taken.moves >= edge.too_late => continue,
                    Cell::Door(letter) if !keys.contains(letter) => continue,
                    Cell::Key(letter) => keys.with(letter),
                    _ => keys,
                };
                let record = [narrow(edge.to), keys.to_bits()];
                let moves = taken.moves.saturating_add(edge.moves);
                search.offer(
                    &record,
                    (taken.id, number),
                    moves,
                    || bound.at(edge.to, keys),
                    meter,
                )?;
                meter.work(4)?;
            }
        }
        Ok(None)
    }
}

/// Rising limits on moves within which to look, the last being the level's own.
///
/// The graph's waves run to the far side of the map however near the goal is. So a goal that looks
/// near, `least_steps` away across open country, is first sought near by.
fn rising_limits(level: &Level, least_steps: usize) -> impl Iterator<Item = usize> + use<> {
    let most_moves = level.settings().most_moves();
    let far = most_moves.min((level.rows() + level.cols()) / 4);
    std::iter::successors(Some(2 * least_steps + 32), |near| Some(4 * near))
        .take_while(move |&near| near < far)
        .chain([most_moves])
}
