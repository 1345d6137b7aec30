//! The facts about the graph of keys and doors that the A* heuristic needs: the distances when
//! every door is open, and which keys can be reached only after which others.
//!
//! Both are computed for all the letters at once. The distances use one SIMD lane for each letter,
//! and the prerequisites of the keys use one bit for each letter.

use fearless_simd::{Simd, dispatch, prelude::*, u32x16};

use super::graph::{Graph, START};
use crate::base::budget::{Meter, Metered};
use crate::base::simd;
use crate::level::{Cell, Goal, KeySet, Letter, Level};

/// The distance to something that cannot be reached. The sum of two such values fits in 32 bits.
pub(super) const UNREACHABLE: u32 = u32::MAX / 2;
/// The index that stands for the goal, in an array that is otherwise indexed by letter.
pub(super) const GOAL: usize = Letter::COUNT;

/// A distance for each letter and for the [`GOAL`], padded to fill two SIMD vectors.
pub(super) type DistanceRow = [u32; 32];

/// The distances and the prerequisites of the keys in one graph.
#[derive(Debug, Default)]
pub(super) struct KeyDistances {
    /// For each node, its distance to the nearest key of each letter, and to the goal.
    pub(super) direct: Vec<DistanceRow>,
    /// For each node and letter, the length of the shortest trip from the node to the goal that
    /// goes through a key of that letter.
    pub(super) to_goal_via: Vec<DistanceRow>,
    /// For each letter and for the goal, the keys without which it cannot be reached. A letter that
    /// the hero does not hold from the start counts as its own prerequisite.
    pub(super) prerequisites: [KeySet; GOAL + 1],
    /// For each node, the letters such that the hero can get to the node without that letter's
    /// keys.
    avoidable: Vec<KeySet>,
}

impl KeyDistances {
    /// Computes all the tables for an explored graph.
    pub(super) fn load(
        &mut self,
        graph: &Graph,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.fill(&mut self.direct, graph.nodes.len(), [UNREACHABLE; _])?;
        meter.fill(&mut self.to_goal_via, graph.nodes.len(), [UNREACHABLE; _])?;

        self.direct[graph.goal()][GOAL] = 0;
        if level.settings().goal == Goal::Keys {
            // The game ends wherever the last key is picked up.
            for row in &mut self.direct {
                row[GOAL] = 0;
            }
        }
        for (node, letter) in graph.keys() {
            self.direct[node][letter.index()] = 0;
        }
        dispatch!(simd::level(), simd => bellman_ford(simd, &mut self.direct, graph, meter))?;

        for (node, letter) in graph.keys() {
            self.to_goal_via[node][letter.index()] = self.direct[node][GOAL];
        }
        dispatch!(simd::level(), simd => bellman_ford(simd, &mut self.to_goal_via, graph, meter))?;

        self.find_prerequisites(graph, level, meter)
    }

    /// Fills `prerequisites`. In effect, it traverses the graph once for each letter, with the keys
    /// of that letter left out. The traversals run together, and each uses its letter's bit in the
    /// sets.
    fn find_prerequisites(
        &mut self,
        graph: &Graph,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let missing_keys = level.useful_keys().minus(graph.held);
        meter.fill(&mut self.avoidable, graph.nodes.len(), KeySet::default())?;
        self.avoidable[START] = missing_keys;

        // Every key counts as a prerequisite until a path is found that avoids it.
        self.prerequisites = [missing_keys; _];
        for letter in graph.held.letters() {
            self.prerequisites[letter.index()] = KeySet::default();
        }

        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for &node in graph.explored() {
                has_changed |= self.propagate_from(node, graph);
            }
            meter.work(graph.edge_count() / 4)?;
        }

        self.prerequisites[GOAL] = match level.settings().goal {
            Goal::Keys | Goal::Stop => missing_keys,
            Goal::Exit | Goal::Edge | Goal::Flood => {
                missing_keys.minus(self.avoidable[graph.goal()])
            }
        };
        Ok(())
    }

    /// Continues the traversals that have reached `node`, and returns whether any set changed.
    #[inline]
    fn propagate_from(&mut self, node: usize, graph: &Graph) -> bool {
        let mut has_changed = false;
        let mut avoidable = self.avoidable[node];
        match graph.nodes[node].cell {
            // A traversal passes a door only if it can reach the door's key.
            Cell::Door(letter) => avoidable = avoidable.minus(self.prerequisites[letter.index()]),
            // A traversal picks up the key, unless that traversal leaves this letter out.
            Cell::Key(letter) => {
                let old = self.prerequisites[letter.index()];
                let new = old.minus(avoidable.without(letter));
                self.prerequisites[letter.index()] = new;
                has_changed |= new != old;
            }
            _ => {}
        }

        for (_, edge) in graph.edges_from(node) {
            let old = self.avoidable[edge.to];
            let new = old.union(avoidable);
            self.avoidable[edge.to] = new;
            has_changed |= new != old;
        }
        has_changed
    }
}

/// Runs the Bellman-Ford algorithm on all the columns of `table` at once. It lowers the row of each
/// node until no edge offers a shorter distance through another node.
///
/// The sweeps over the nodes alternate in direction, so that distances spread quickly both towards
/// the start and away from it.
#[inline(always)]
fn bellman_ford<S: Simd>(
    simd: S,
    table: &mut [DistanceRow],
    graph: &Graph,
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let nodes = graph.explored();
    let mut is_backwards = true;
    loop {
        let mut has_changed = false;
        for count in 0..nodes.len() {
            let index = if is_backwards {
                nodes.len() - 1 - count
            } else {
                count
            };
            let node = nodes[index];
            let old_low = u32x16::from_slice(simd, &table[node][..16]);
            let old_high = u32x16::from_slice(simd, &table[node][16..]);

            let mut low = old_low;
            let mut high = old_high;
            for (_, edge) in graph.edges_from(node) {
                low = low.min(u32x16::from_slice(simd, &table[edge.to][..16]) + edge.moves);
                high = high.min(u32x16::from_slice(simd, &table[edge.to][16..]) + edge.moves);
            }
            low.store_slice(&mut table[node][..16]);
            high.store_slice(&mut table[node][16..]);

            let changed_bits = (low ^ old_low) | (high ^ old_high);
            has_changed |= !changed_bits.simd_eq(0).all_true();
        }

        meter.work(graph.edge_count() / 4)?;
        if !has_changed {
            return Ok(());
        }
        is_backwards = !is_backwards;
    }
}
