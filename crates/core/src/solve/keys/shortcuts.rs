//! The steps of the A* search, which lead from the start or a key directly to a new key or the
//! goal.
//!
//! The hero's set of keys changes only when it picks up a new key, so the search does not have to
//! stop at other nodes. A *shortcut* is a path in the graph, together with the keys that it needs.
//! These are the keys of its doors, and also the keys that it passes. A hero who would pass a new
//! key takes the shortcut to that key first.
//!
//! On a map with loops, a longer path may need fewer keys. So a path is kept unless another one
//! *dominates* it, by being at least as good in length, needed keys and the time left before the
//! water comes. That can leave too many paths, for example if doors stand in open floor. The
//! shortcuts are then just the single edges of the graph.

use std::ops::Range;

use super::graph::{Graph, GraphEdge, NEVER_TOO_LATE};
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Goal, KeySet, Level};

/// Stands for a missing node, edge or path. It is past the end of every buffer.
const NONE: u32 = u32::MAX;
/// The search for shortcuts is abandoned after this many units of work for each edge of the graph.
const MAX_WORK_PER_EDGE: u64 = 256;
/// With fewer keys than this, finding the shortcuts would take longer than it saves.
const MIN_KEYS: usize = 8;

/// A path in the graph, with the conditions under which the hero can take it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    /// The node at which the path ends.
    pub(super) to: u32,
    pub(super) moves: u32,
    /// The water catches a hero who begins this path after this many moves or more.
    too_late: u32,
    /// The keys that the hero must already hold.
    needs: KeySet,
    /// The key at the end of the path, if there is one. The path is useless to a hero who holds it.
    gives: KeySet,
    /// The index in the graph of the path's last edge.
    last_edge: u32,
    /// The index in `candidates` of the path without its last edge, or [`NONE`].
    prefix: u32,
}

impl Shortcut {
    /// A path that has no edges.
    const EMPTY: Self = Self {
        to: NONE,
        moves: 0,
        too_late: NEVER_TOO_LATE,
        needs: KeySet::from_bits(0),
        gives: KeySet::from_bits(0),
        last_edge: NONE,
        prefix: NONE,
    };

    /// Returns the path that consists of the single `edge`, which has this `number` in the graph.
    fn from_edge(number: u32, edge: &GraphEdge, graph: &Graph, level: &Level) -> Self {
        let mut path = Self {
            to: narrow(edge.to),
            moves: edge.moves,
            too_late: edge.too_late,
            last_edge: number,
            ..Self::EMPTY
        };
        match graph.nodes[edge.to].cell {
            Cell::Key(letter) => path.gives = KeySet::default().with(letter),
            Cell::Door(letter) => path.needs = KeySet::default().with(letter),
            // No edge leads to the start, so this node is the goal.
            _ if level.settings().goal == Goal::Stop => path.needs = level.useful_keys(),
            _ => {}
        }
        path
    }

    /// Returns whether a hero who holds `keys`, and has made `moves` moves, can use this shortcut.
    #[inline]
    pub(super) fn is_usable(&self, keys: KeySet, moves: u32) -> bool {
        // A shortcut never needs the key that it gives. So this one comparison checks both that the
        // hero has every needed key, and that the given key is new.
        let has_right_keys = keys.union(self.needs).minus(self.gives) == keys;
        has_right_keys && moves < self.too_late
    }

    /// Returns this path followed by a single `edge`. `own_index` is the index of this path in
    /// `candidates`. The keys in `held` do not count as needed, because the hero is sure to have
    /// them.
    #[inline]
    fn followed_by(&self, own_index: u32, edge: &Self, held: KeySet) -> Self {
        let too_late_for_edge = if edge.too_late == NEVER_TOO_LATE {
            NEVER_TOO_LATE
        } else {
            edge.too_late.saturating_sub(self.moves)
        };
        let needs = self.needs.union(self.gives).union(edge.needs);
        Self {
            moves: self.moves.saturating_add(edge.moves),
            too_late: too_late_for_edge.min(self.too_late),
            needs: needs.minus(held),
            prefix: own_index,
            ..*edge
        }
    }

    /// Returns whether this path is at least as good as `other` in every respect.
    fn dominates(&self, other: &Self) -> bool {
        self.moves <= other.moves
            && self.too_late >= other.too_late
            && self.needs.minus(other.needs).is_empty()
    }
}

/// A path that the search for shortcuts has found. The paths from one source to one node form a
/// linked list.
#[derive(Clone, Copy, Debug)]
struct CandidatePath {
    path: Shortcut,
    /// The index of the previous candidate with the same source and the same end, or [`NONE`].
    older: u32,
}

/// All the shortcuts of one graph.
#[derive(Debug, Default)]
pub(super) struct Shortcuts {
    /// Whether the shortcuts are just the single edges of the graph, which also lead to doors.
    pub(super) are_single_edges: bool,
    /// The single edges, with the same numbers as in the graph, and then the longer shortcuts.
    all: Vec<Shortcut>,
    /// For each node, the range in `all` of the shortcuts that start there.
    of_node: Vec<Range<usize>>,
    /// The paths that were found from all the sources so far.
    candidates: Vec<CandidatePath>,
    /// For each node, the index of the newest candidate from the current source to it, or [`NONE`].
    newest_to: Vec<u32>,
}

impl Shortcuts {
    /// Finds the shortcuts of an explored graph.
    pub(super) fn load(
        &mut self,
        graph: &Graph,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.fill(&mut self.of_node, graph.nodes.len(), 0..0)?;
        meter.fill(&mut self.all, graph.edge_count(), Shortcut::EMPTY)?;
        self.candidates.clear();
        for &node in graph.explored() {
            for (number, edge) in graph.edges_from(node) {
                self.all[number as usize] = Shortcut::from_edge(number, edge, graph, level);
            }
        }

        if level.useful_keys().len() >= MIN_KEYS {
            let max_work = MAX_WORK_PER_EDGE * graph.edge_count() as u64;
            let finished = meter.within(max_work, |meter| self.find_all(graph, meter))?;
            if finished.is_some() {
                self.are_single_edges = false;
                return Ok(());
            }
        }
        self.use_single_edges(graph);
        Ok(())
    }

    /// Makes the edges of the graph the only shortcuts.
    fn use_single_edges(&mut self, graph: &Graph) {
        self.are_single_edges = true;
        for &node in graph.explored() {
            self.of_node[node] = graph.edge_numbers(node);
        }
        // A search along single edges must be able to pass a key that the hero already holds.
        for edge in &mut self.all {
            edge.gives = KeySet::default();
        }
    }

    /// Finds the shortcuts from the start and from every key.
    fn find_all(&mut self, graph: &Graph, meter: &mut Meter<'_>) -> Metered<()> {
        for &source in graph.explored() {
            let held = match graph.nodes[source].cell {
                Cell::Door(_) => continue,
                Cell::Key(letter) => graph.held.with(letter),
                _ => graph.held,
            };
            let first_candidate = self.candidates.len();
            self.find_candidates(source, held, graph, meter)?;

            // The first candidate is the empty path. A later one can have become dominated after it
            // was added, so each is checked again.
            let first_shortcut = self.all.len();
            for index in first_candidate + 1..self.candidates.len() {
                let path = self.candidates[index].path;
                let gives_new_key = !path.gives.minus(path.needs.union(held)).is_empty();
                let is_useful = gives_new_key || path.to as usize == graph.goal();
                if is_useful && !self.is_dominated(&path, narrow(index), meter)? {
                    meter.push(&mut self.all, path)?;
                }
            }
            self.of_node[source] = first_shortcut..self.all.len();
        }
        Ok(())
    }

    /// Adds to `candidates` every path from `source` that no earlier candidate dominates. This is a
    /// *label-correcting* search, and the new part of `candidates` is also its queue.
    fn find_candidates(
        &mut self,
        source: usize,
        held: KeySet,
        graph: &Graph,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.fill(&mut self.newest_to, graph.nodes.len(), NONE)?;
        let mut index = self.candidates.len();
        let empty_path = Shortcut {
            to: narrow(source),
            ..Shortcut::EMPTY
        };
        self.add_candidate(empty_path, meter)?;

        while let Some(&CandidatePath { path, .. }) = self.candidates.get(index) {
            let previous_node = self.prefix_of(&path).map_or(NONE, |prefix| prefix.to);
            for edge in graph.edge_numbers(path.to as usize) {
                let longer = path.followed_by(narrow(index), &self.all[edge], held);
                let turns_back = longer.to == previous_node;
                if !turns_back && longer.too_late > 0 && !self.is_dominated(&longer, NONE, meter)? {
                    self.add_candidate(longer, meter)?;
                }
            }
            index += 1;
        }
        Ok(())
    }

    #[inline]
    fn add_candidate(&mut self, path: Shortcut, meter: &mut Meter<'_>) -> Metered<()> {
        let newest = &mut self.newest_to[path.to as usize];
        let older = std::mem::replace(newest, narrow(self.candidates.len()));
        meter.push(&mut self.candidates, CandidatePath { path, older })
    }

    /// Returns whether another candidate from the current source dominates `path`. `own_index` is
    /// the index of `path` in `candidates`, or [`NONE`] if it is not a candidate yet.
    #[inline]
    fn is_dominated(
        &self,
        path: &Shortcut,
        own_index: u32,
        meter: &mut Meter<'_>,
    ) -> Metered<bool> {
        let mut index = self.newest_to[path.to as usize];
        while let Some(other) = self.candidates.get(index as usize) {
            meter.work(1)?;
            if index != own_index && other.path.dominates(path) {
                return Ok(true);
            }
            index = other.older;
        }
        Ok(false)
    }

    /// Returns `path` without its last edge. It is `None` for an empty path or an edge of the
    /// graph.
    #[inline]
    fn prefix_of(&self, path: &Shortcut) -> Option<Shortcut> {
        let candidate = self.candidates.get(path.prefix as usize)?;
        Some(candidate.path)
    }

    /// Iterates over the shortcuts that start at `node`, together with their numbers.
    #[inline]
    pub(super) fn starting_at(&self, node: usize) -> impl Iterator<Item = (u32, &Shortcut)> {
        let numbers = self.of_node[node].clone();
        (narrow(numbers.start)..).zip(&self.all[numbers])
    }

    /// Iterates over the indices of the edges in a shortcut, from the last edge to the first.
    pub(super) fn edges_back(&self, shortcut: u32) -> impl Iterator<Item = u32> {
        let whole_path = self.all[shortcut as usize];
        std::iter::successors(Some(whole_path), |path| self.prefix_of(path))
            .map(|path| path.last_edge)
            .filter(|&edge| edge != NONE)
    }
}
