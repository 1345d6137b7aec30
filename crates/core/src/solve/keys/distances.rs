//! What the heuristic knows of the graph: distances with every door open, and which keys lie behind which.

use fearless_simd::{Simd, dispatch, prelude::*, u32x16};

use super::graph::{Graph, START};
use crate::base::budget::{Meter, Metered};
use crate::base::simd;
use crate::level::{Cell, Goal, KeySet, Letter, Level};

/// Stands for no way at all. Two of them still add up within 32 bits.
pub(super) const FAR: u32 = u32::MAX / 2;
/// In a [`Row`], the place after the letters.
pub(super) const GOAL: usize = Letter::COUNT;

/// A length for each letter, and for the goal.
pub(super) type Row = [u32; 32];

#[derive(Debug, Default)]
pub struct Distances {
    /// From each node, to the nearest key of each letter and to the goal.
    pub(super) to: Vec<Row>,
    /// From each node to the goal, by way of a key of each letter.
    pub(super) by: Vec<Row>,
    /// For each letter and for the goal, the keys without which it cannot be reached.
    pub(super) behind: [KeySet; GOAL + 1],
    /// For each node, the keys without any one of which it can still be reached.
    spared: Vec<KeySet>,
}

impl Distances {
    pub(super) fn load(
        &mut self,
        graph: &Graph,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.fill(&mut self.to, graph.nodes.len(), [FAR; _])?;
        meter.fill(&mut self.by, graph.nodes.len(), [FAR; _])?;
        self.to[graph.goal()][GOAL] = 0;
        if level.settings().goal == Goal::Keys {
            self.to.iter_mut().for_each(|row| row[GOAL] = 0);
        }
        graph
            .keys()
            .for_each(|(node, letter)| self.to[node][letter.index()] = 0);
        dispatch!(simd::level(), simd => shorten(simd, &mut self.to, graph, meter))?;
        graph
            .keys()
            .for_each(|(node, letter)| self.by[node][letter.index()] = self.to[node][GOAL]);
        dispatch!(simd::level(), simd => shorten(simd, &mut self.by, graph, meter))?;
        self.order_keys(graph, level, meter)
    }

    /// Traverses the graph without each key in turn, with a bit for each traversal.
    fn order_keys(&mut self, graph: &Graph, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        let all = level.useful_keys().minus(graph.held);
        meter.fill(&mut self.spared, graph.nodes.len(), KeySet::default())?;
        (self.spared[START], self.behind) = (all, [all; _]);
        graph
            .held
            .letters()
            .for_each(|letter| self.behind[letter.index()] = KeySet::default());
        let mut is_changed = true;
        while std::mem::take(&mut is_changed) {
            for &node in graph.explored() {
                let mut spared = self.spared[node];
                match graph.nodes[node].1 {
                    Cell::Door(letter) => spared = spared.minus(self.behind[letter.index()]),
                    Cell::Key(letter) => {
                        let behind = &mut self.behind[letter.index()];
                        let fewer = behind.minus(spared.without(letter));
                        is_changed |= std::mem::replace(behind, fewer) != fewer;
                    }
                    _ => {}
                }
                for (_, edge) in graph.edges_from(node) {
                    let more = self.spared[edge.to].union(spared);
                    is_changed |= std::mem::replace(&mut self.spared[edge.to], more) != more;
                }
            }
            meter.work(graph.edge_count() / 4)?;
        }
        self.behind[GOAL] = match level.settings().goal {
            Goal::Keys | Goal::Stop => all,
            Goal::Exit | Goal::Edge | Goal::Flood => all.minus(self.spared[graph.goal()]),
        };
        Ok(())
    }
}

/// Bellman-Ford for all the columns of a table at once, in sweeps to and fro.
#[inline(always)]
fn shorten<S: Simd>(
    simd: S,
    table: &mut [Row],
    graph: &Graph,
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let order = graph.explored();
    for sweep in 0.. {
        let mut is_changed = false;
        for index in 0..order.len() {
            let node = order[if sweep % 2 == 0 {
                order.len() - 1 - index
            } else {
                index
            }];
            let row = &table[node];
            let before = (
                u32x16::from_slice(simd, &row[..16]),
                u32x16::from_slice(simd, &row[16..]),
            );
            let (mut low, mut high) = before;
            for (_, edge) in graph.edges_from(node) {
                low = low.min(u32x16::from_slice(simd, &table[edge.to][..16]) + edge.moves);
                high = high.min(u32x16::from_slice(simd, &table[edge.to][16..]) + edge.moves);
            }
            low.store_slice(&mut table[node][..16]);
            high.store_slice(&mut table[node][16..]);
            is_changed |= !((low ^ before.0) | (high ^ before.1)).simd_eq(0).all_true();
        }
        meter.work(graph.edge_count() / 4)?;
        if !is_changed {
            break;
        }
    }
    Ok(())
}
