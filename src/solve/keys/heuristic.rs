//! The A* heuristic: a lower bound on the moves to a win, from the keys that every win needs.
//!
//! With every door open, the hero must still fetch each such key and go on to the goal. That takes at
//! least the longest path by way of one key. It also takes at least the path to the nearest key, a
//! minimum spanning tree of the keys, and the path from one of them to the goal.

use fearless_simd::{Simd, dispatch, prelude::*, u32x16};

use super::graph::Graph;
use crate::base::budget::{Meter, Metered};
use crate::base::simd;
use crate::level::{Cell, Goal, KeySet, Letter, Level};

/// Stands for no way at all. Two of them still add up within 32 bits.
const FAR: u32 = u32::MAX / 2;
const LANES: usize = 16;
/// How many spanning trees are remembered, at most.
const MOST_TREES: usize = 1 << 16;

/// From one node, with every door open.
#[derive(Clone, Copy, Debug)]
struct KeyDistances {
    to_goal: u32,
    to_key: [u32; Letter::COUNT],
    /// To the goal, by way of a key.
    by_key: [u32; Letter::COUNT],
}

const UNREACHABLE: KeyDistances = KeyDistances { to_goal: FAR, to_key: [FAR; _], by_key: [FAR; _] };

#[derive(Debug, Default)]
pub(super) struct Heuristic {
    needed: KeySet,
    /// Between every two nodes.
    distances: Vec<u32>,
    from_node: Vec<KeyDistances>,
    /// For each letter, from the best placed of its keys.
    from_key: Vec<KeyDistances>,
    /// Sets of keys with the length of their tree and its way to the goal, by hash of the set.
    trees: Vec<(KeySet, u32)>,
}

impl Heuristic {
    pub(super) fn load(
        &mut self,
        graph: &Graph,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let useful = level.useful_keys();
        let needed =
            useful.letters().filter(|&key| !graph.can_win_with(useful.without(key), level));
        self.needed = needed.collect();
        dispatch!(simd::level(), simd => self.measure(simd, graph, meter))?;

        let (nodes, width) = (graph.nodes.len(), row_width(graph));
        let to_goal = |node: usize| match level.settings().goal {
            Goal::Stop | Goal::Flood => unreachable!("the allow-list leaves it out"),
            Goal::Keys => 0,
            Goal::Exit | Goal::Edge => self.distances[node * width + graph.goal()],
        };
        let keys = || {
            graph.nodes.iter().enumerate().filter_map(|(node, (_, cell))| match cell {
                Cell::Key(letter) => Some((node, letter.index())),
                _ => None,
            })
        };
        meter.fill(&mut self.from_node, nodes, UNREACHABLE)?;
        for (from, distances) in self.from_node.iter_mut().enumerate() {
            distances.to_goal = to_goal(from);
            for (node, letter) in keys() {
                let distance = self.distances[from * width + node];
                lower(&mut distances.to_key[letter], distance);
                lower(&mut distances.by_key[letter], distance + to_goal(node));
            }
        }
        let letters = useful.letters().last().map_or(0, |last| last.index() + 1);
        meter.fill(&mut self.from_key, letters, UNREACHABLE)?;
        for (node, letter) in keys() {
            lower(&mut self.from_key[letter].to_goal, to_goal(node));
            for other in 0..letters {
                // A tree's links have no direction.
                lower(&mut self.from_key[letter].to_key[other], self.from_node[node].to_key[other]);
                lower(&mut self.from_key[other].to_key[letter], self.from_node[node].to_key[other]);
            }
        }
        meter.fill(&mut self.trees, MOST_TREES.min(1 << self.needed.len()), Default::default())
    }

    /// Floyd-Warshall, a vector of a row at a time.
    #[inline(always)]
    fn measure<S: Simd>(&mut self, simd: S, graph: &Graph, meter: &mut Meter<'_>) -> Metered<()> {
        let (nodes, width) = (graph.nodes.len(), row_width(graph));
        meter.fill(&mut self.distances, nodes * width, FAR)?;
        for (from, row) in self.distances.chunks_exact_mut(width).enumerate() {
            row[from] = 0;
            graph.edges_from(from).for_each(|(_, edge)| lower(&mut row[edge.to], edge.moves));
        }
        for via in 0..nodes {
            for first in (0..width).step_by(LANES) {
                let onward =
                    u32x16::from_slice(simd, &self.distances[via * width + first..][..LANES]);
                for row in self.distances.chunks_exact_mut(width) {
                    let (by_via, known) = (onward + row[via], &mut row[first..][..LANES]);
                    by_via.min(u32x16::from_slice(simd, known)).store_slice(known);
                }
            }
            meter.work(nodes * width / 64)?;
        }
        Ok(())
    }

    /// The estimate for a hero at `node` who holds `keys`.
    #[inline]
    pub(super) fn at(&mut self, node: usize, keys: KeySet) -> u32 {
        let missing = KeySet::from_bits(self.needed.to_bits() & !keys.to_bits());
        if missing.is_empty() {
            return self.from_node[node].to_goal;
        }
        let slot =
            (missing.to_bits().wrapping_mul(0x9E37_79B9) >> 16) as usize & (self.trees.len() - 1);
        if self.trees[slot].0 != missing {
            self.trees[slot] = (missing, self.tree(missing));
        }
        let distances = &self.from_node[node];
        let (mut nearest, mut longest) = (FAR, 0);
        for letter in missing.letters().map(Letter::index) {
            nearest = nearest.min(distances.to_key[letter]);
            longest = longest.max(distances.by_key[letter]);
        }
        longest.max(nearest.saturating_add(self.trees[slot].1))
    }

    /// Prim's minimum spanning tree of `keys`, and the shortest way from one of them to the goal.
    fn tree(&self, mut keys: KeySet) -> u32 {
        let to_goal = keys.letters().map(|key| self.from_key[key.index()].to_goal).min();
        let mut length = to_goal.unwrap_or(0);
        let mut to_tree = [FAR; Letter::COUNT];
        let mut next = keys.letters().next().map(|first| (0, first));
        while let Some((link, joined)) = next {
            length = length.saturating_add(link);
            keys = keys.without(joined);
            let links = &self.from_key[joined.index()].to_key;
            let nearer = keys.letters().map(|key| {
                lower(&mut to_tree[key.index()], links[key.index()]);
                (to_tree[key.index()], key)
            });
            next = nearer.min();
        }
        length
    }
}

fn row_width(graph: &Graph) -> usize {
    graph.nodes.len().next_multiple_of(LANES)
}

#[inline]
fn lower(known: &mut u32, other: u32) {
    *known = other.min(*known);
}
