//! Finding the edges of the graph of keys and doors, with a breadth-first search (BFS) from each
//! node that the hero can enter.
//!
//! Keys are never used up. So a single traversal finds all those nodes, provided that it comes back
//! to a closed door after it has found the key. If the traversal does not reach the goal, the level
//! is unsolvable and needs no further search.

use std::cmp::Reverse;
use std::hint::select_unpredictable;

use super::{Graph, GraphEdge, NEVER_TOO_LATE, START};
use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, Goal, KeySet, Layer, Level};
use crate::solve::keys::paths::ShortestPaths;

impl Graph {
    /// Finds the edges of at most `max_moves` moves, from every node that the hero can enter. It
    /// returns false if that proves that no route of at most `max_moves` moves wins.
    pub(in crate::solve::keys) fn explore(
        &mut self,
        level: &Level,
        paths: &mut impl ShortestPaths,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<bool> {
        let goal = self.goal();
        paths.load(
            level,
            &self.nodes[..goal],
            &mut self.entrances,
            max_moves,
            meter,
        )?;
        self.edges.clear();
        meter.fill(&mut self.edges_of, self.nodes.len(), None)?;
        meter.fill(&mut self.found, 1, START)?;
        self.regions
            .reset(self.nodes.len(), &self.entrances, meter)?;

        let keys = self.traverse(level, paths, max_moves, meter)?;
        self.add_reversed_edges(meter)?;

        let has_all_keys = keys == level.useful_keys();
        let reaches_goal = self.edges_of[goal].is_some();
        Ok(match level.settings().goal {
            Goal::Exit | Goal::Edge => reaches_goal,
            Goal::Keys => has_all_keys,
            Goal::Stop => has_all_keys && reaches_goal,
            Goal::Flood => unreachable!("the allow-list leaves it out"),
        })
    }

    /// Explores every node that the hero can enter, and returns all the keys that it can then hold.
    fn traverse(
        &mut self,
        level: &Level,
        paths: &mut impl ShortestPaths,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<KeySet> {
        let may_skip_searches = self.can_reverse_edges(level, max_moves);
        let mut keys = self.held;

        // `found` has three parts. The explored nodes come first. Then, up to `tried_count`, come
        // the goal and the doors that `keys` cannot open. The rest have not been tried yet.
        self.explored_count = 0;
        let mut tried_count = 0;
        while let Some(&node) = self.found.get(tried_count) {
            tried_count += 1;
            let cell = self.nodes[node].cell;
            let can_explore = match cell {
                Cell::Exit => false,
                Cell::Door(letter) => keys.contains(letter),
                _ => true,
            };
            if !can_explore {
                continue;
            }
            self.found.swap(self.explored_count, tried_count - 1);
            self.explored_count += 1;

            // A new key may open doors that were closed, so those are tried again.
            if let Cell::Key(letter) = cell
                && !keys.contains(letter)
            {
                keys = keys.with(letter);
                tried_count = self.explored_count;
            }

            if may_skip_searches && node != START && self.regions.try_to_skip(node, self.goal()) {
                continue;
            }
            let first_new_edge = self.edges.len();
            self.find_edges(level, node, paths, max_moves, meter)?;
            for edge in &self.edges[first_new_edge..] {
                if self.edges_of[edge.to].is_none() {
                    self.edges_of[edge.to] = Some(0..0);
                    meter.push(&mut self.found, edge.to)?;
                }
            }
        }
        Ok(keys)
    }

    /// Returns whether a node may skip its BFS, and get its edges by reversing those of other
    /// nodes.
    fn can_reverse_edges(&self, level: &Level, max_moves: usize) -> bool {
        // With water, the deadline of an edge depends on its direction.
        let is_dry = !level.map().has(Layer::Water);
        // With a limit, a BFS may cover only a part of a region.
        let is_unlimited = max_moves == usize::MAX;
        // With the goal `edge`, a node on the border reaches the goal without crossing any region.
        let can_leave_map = level.settings().goal == Goal::Edge;
        // An exit is not an entrance of the goal. So if the hero starts on one, its region can seem
        // not to touch the goal.
        let starts_on_exit = level.map().ground(self.nodes[START].pos) == Cell::Exit;

        is_dry && is_unlimited && !can_leave_map && !starts_on_exit
    }

    /// Gives each node that skipped its BFS a reversed copy of the edges that lead to it.
    fn add_reversed_edges(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        let first_new_edge = self.edges.len();
        for number in 0..first_new_edge {
            let edge = self.edges[number];
            if edge.from != START && self.regions.is_skipped(edge.to) {
                let reversed = GraphEdge {
                    from: edge.to,
                    to: edge.from,
                    is_reversed: true,
                    ..edge
                };
                meter.push(&mut self.edges, reversed)?;
            }
        }

        let new_edges = &mut self.edges[first_new_edge..];
        new_edges.sort_unstable_by_key(|edge| (edge.from, edge.to));
        let mut start = first_new_edge;
        for edges_of_node in new_edges.chunk_by(|a, b| a.from == b.from) {
            let end = start + edges_of_node.len();
            self.edges_of[edges_of_node[0].from] = Some(start..end);
            start = end;
        }
        Ok(())
    }

    /// Runs a BFS from the node `from`, and adds the edges that leave it.
    fn find_edges(
        &mut self,
        level: &Level,
        from: usize,
        paths: &mut impl ShortestPaths,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let start = self.path_start(from);
        let first_new_edge = self.edges.len();
        meter.reserve(&mut self.edges, self.entrances.len())?;

        let on_reached = |entrance_number: usize, steps: u32| {
            let entrance = &self.entrances[entrance_number];
            self.regions.mark_reached(entrance_number, from);
            let too_late = match entrance.wet_after {
                Some(wet_after) => wet_after.saturating_sub(steps),
                None => NEVER_TOO_LATE,
            };
            let edge = GraphEdge {
                from,
                entrance: entrance.pos,
                is_reversed: false,
                to: entrance.node,
                moves: steps + 1,
                too_late,
            };
            if edge.to == from || too_late == 0 {
                return;
            }

            match self.edges[first_new_edge..].last_mut() {
                // An entrance is a cell from which one step enters a node. Of two entrances with
                // the same node and the same `too_late`, only the nearer one matters. Which one
                // that is cannot be predicted, so it is chosen without a branch.
                Some(last) if last.to == edge.to && last.too_late == too_late => {
                    *last = select_unpredictable(edge.moves < last.moves, edge, *last);
                }
                _ => self.edges.push(edge),
            }
        };
        // The last move of an edge is the step from the entrance into the node.
        let max_steps = max_moves - 1;
        paths.measure(level, start, &self.entrances, max_steps, on_reached, meter)?;
        meter.work(self.edges.len() - first_new_edge)?;

        self.remove_useless_edges(first_new_edge);
        self.edges_of[from] = Some(first_new_edge..self.edges.len());
        Ok(())
    }

    /// Sorts the edges from the number `first` onwards, which all leave the same node. It keeps a
    /// longer edge to the same node only if the water leaves that edge open for longer.
    #[inline]
    fn remove_useless_edges(&mut self, first: usize) {
        self.edges[first..].sort_unstable_by_key(|edge| {
            (edge.to, edge.moves, Reverse(edge.too_late), edge.entrance)
        });

        let mut kept_end = first;
        for index in first..self.edges.len() {
            let edge = self.edges[index];
            let last_kept = self.edges[first..kept_end].last();
            if last_kept.is_none_or(|kept| kept.to != edge.to || kept.too_late < edge.too_late) {
                self.edges[kept_end] = edge;
                kept_end += 1;
            }
        }
        self.edges.truncate(kept_end);
    }
}
