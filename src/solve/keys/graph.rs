//! The map as a graph: a node for the start, each key, each door and the goal, and an edge for each
//! shortest walk that passes no other node.
//!
//! An edge ends with a step from a *entrance*, a cell next to its node. Water that catches the hero
//! anywhere on the walk follows it to the entrance, so one deadline there covers the whole edge.

use std::cmp::Reverse;
use std::ops::Range;

use super::paths::{Entrance, ShortestPaths};
use super::reachable::Reachable;
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Goal, KeySet, Layer, Level, Map, Pos};
use crate::rules::{Move, Route};
use crate::solve::exit_neighbors::{exit_move, for_each_exit_neighbor};

pub(super) const START: usize = 0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    from: usize,
    entrance: Pos,
    pub(super) to: usize,
    pub(super) moves: u32,
    /// The water catches a hero who sets out after this many moves, or more.
    pub(super) too_late: u32,
}

#[derive(Debug, Default)]
pub(super) struct Graph {
    /// The goal is the last, and stands for every exit and edge.
    pub(super) nodes: Vec<(Pos, Cell)>,
    /// The keys held from the start. Their cells are no nodes.
    pub(super) held: KeySet,
    entrances: Vec<Entrance>,
    edges: Vec<Edge>,
    edges_of: Vec<Range<usize>>,
}

impl Graph {
    /// Finds the nodes and their entrances. Returns a lower bound on the moves that win.
    pub(super) fn load(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<usize> {
        let map = level.map();
        let hero = map.pieces().heroes()[0];
        self.nodes.clear();
        self.nodes.push((hero, Cell::Hero));
        self.nodes.extend(map.keys_and_doors().filter(|&(_, cell)| match cell {
            Cell::Key(letter) if self.held.contains(letter) => false,
            Cell::Key(letter) | Cell::Door(letter) => level.useful_keys().contains(letter),
            _ => false,
        }));
        self.entrances.clear();
        let mut add_port = |pos: Pos, node: usize, meter: &mut Meter<'_>| {
            meter.push(&mut self.entrances, Entrance { pos, node, wet_after: None })
        };
        for (node, &(pos, _)) in self.nodes.iter().enumerate().skip(1) {
            pos.neighbours()
                .into_iter()
                .filter(|&pos| map.contains(pos) && !map.plane(Layer::Wall).contains(pos))
                .try_for_each(|pos| add_port(pos, node, meter))?;
        }
        let mut to_exit_neighbor = None;
        for_each_exit_neighbor(level, meter, |pos, meter| {
            to_exit_neighbor = Some(pos.distance(hero).min(to_exit_neighbor.unwrap_or(usize::MAX)));
            add_port(pos, self.nodes.len(), meter)
        })?;
        self.nodes.push((Pos::default(), Cell::Exit));

        let to_nearest = |key: Cell| {
            self.nodes.iter().filter(|node| node.1 == key).map(|node| node.0.distance(hero)).min()
        };
        let to_last_key =
            || map.keys().letters().filter_map(|key| to_nearest(Cell::Key(key))).max();
        Ok(if level.settings().goal == Goal::Keys { to_last_key() } else { to_exit_neighbor }
            .unwrap_or(0))
    }

    pub(super) fn goal(&self) -> usize {
        self.nodes.len() - 1
    }

    #[inline]
    pub(super) fn edges_from(&self, node: usize) -> impl Iterator<Item = (u32, &Edge)> {
        let range = self.edges_of[node].clone();
        (narrow(range.start)..).zip(&self.edges[range])
    }

    /// Finds the edges of at most `most_moves` from every node that can be reached, and returns
    /// whether the goal can.
    pub(super) fn explore(
        &mut self,
        level: &Level,
        paths: &mut impl ShortestPaths,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<bool> {
        let goal = self.goal();
        paths.load(level.map(), &self.nodes[..goal], &mut self.entrances, most_moves, meter)?;
        self.edges.clear();
        self.edges_of.clear();
        self.edges_of.resize(self.nodes.len(), 0..0);
        let mut reachable = Reachable::new(START, self.held, level.useful_keys());
        while let Some(node) = reachable.next(&self.nodes) {
            self.find_edges(level.map(), node, paths, most_moves, meter)?;
            self.edges_from(node).for_each(|(_, edge)| reachable.add(edge.to));
        }
        Ok(reachable.wins(self.goal(), level))
    }

    /// Whether the goal can be reached, given time, if only the `allowed` keys count.
    pub(super) fn can_win_with(&self, allowed: KeySet, level: &Level) -> bool {
        let mut reachable = Reachable::new(START, self.held, allowed);
        while let Some(node) = reachable.next(&self.nodes) {
            self.edges_from(node).for_each(|(_, edge)| reachable.add(edge.to));
        }
        reachable.wins(self.goal(), level)
    }

    fn find_edges(
        &mut self,
        map: &Map,
        from: usize,
        paths: &mut impl ShortestPaths,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let first = self.edges.len();
        meter.reserve(&mut self.edges, self.entrances.len())?;
        let found = |entrance: &Entrance, steps: u32| {
            let too_late = entrance.wet_after.map_or(u32::MAX, |wet| wet.saturating_sub(steps));
            if entrance.node != from && too_late > 0 {
                self.edges.push(Edge {
                    from,
                    entrance: entrance.pos,
                    to: entrance.node,
                    moves: steps + 1,
                    too_late,
                });
            }
        };
        paths.measure(
            map,
            (from, self.nodes[from].0),
            &self.entrances,
            most_moves - 1,
            found,
            meter,
        )?;

        // A longer edge to the same node is of use only if it stays open for longer.
        self.edges[first..]
            .sort_unstable_by_key(|e| (e.to, e.moves, Reverse(e.too_late), e.entrance));
        let mut kept = first;
        for index in first..self.edges.len() {
            let edge = self.edges[index];
            let last = self.edges[first..kept].last();
            if last.is_none_or(|last| last.to != edge.to || last.too_late < edge.too_late) {
                self.edges[kept] = edge;
                kept += 1;
            }
        }
        self.edges.truncate(kept);
        self.edges_of[from] = first..kept;
        Ok(())
    }

    /// Spells out the `len` moves along `edges`, which come last first.
    pub(super) fn route(
        &self,
        level: &Level,
        paths: &mut impl ShortestPaths,
        edges: impl Iterator<Item = u32>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Route> {
        let mut moves = meter.filled(len, Move::Wait)?;
        let mut end = len;
        for edge in edges.map(|number| self.edges[number as usize]) {
            let onto_node =
                edge.entrance.neighbours().iter().position(|&pos| pos == self.nodes[edge.to].0);
            moves[end - 1] = match onto_node.filter(|_| edge.to != self.goal()) {
                Some(way) => Move::STRAIGHT[way],
                None => exit_move(level, edge.entrance),
            };
            let start = end - edge.moves as usize;
            paths.walk(
                level.map(),
                (edge.from, self.nodes[edge.from].0),
                edge.entrance,
                &mut moves[start..end - 1],
                meter,
            )?;
            end = start;
        }
        Ok(moves.into())
    }
}
