//! The map as a graph: a node for the start, each key, each door and the goal, and an edge for each
//! shortest walk that passes no other node.
//!
//! An edge ends with a step from an *entrance*, a cell next to its node. Water that catches the hero
//! anywhere on the walk follows it to the entrance, so one deadline there covers the whole edge.

use std::cmp::Reverse;
use std::ops::Range;

use super::paths::{Entrance, ShortestPaths};
use super::regions::Regions;
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Goal, KeySet, Layer, Letter, Level, Motion, Pos};
use crate::rules::{Move, Route};
use crate::solve::exit_neighbors::{exit_move, for_each_exit_neighbor, steps};

pub(super) const START: usize = 0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    from: usize,
    entrance: Pos,
    /// Whether it was found from its far end, so that the `entrance` is that of `from`.
    is_reversed: bool,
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
    /// For each node, its edges. None until an edge leads to it.
    edges_of: Vec<Option<Range<usize>>>,
    /// The nodes that have been found, the `explored` first.
    found: Vec<usize>,
    explored: usize,
    regions: Regions,
}

impl Graph {
    /// Finds the nodes and their entrances. Returns a lower bound on the moves that win.
    pub(super) fn load(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<usize> {
        let map = level.map();
        let hero = map.pieces().heroes()[0];
        self.nodes.clear();
        meter.reserve(&mut self.nodes, map.letters().len() + 2)?;
        self.nodes.push((hero, Cell::Hero));
        self.nodes
            .extend(map.keys_and_doors().filter(|&(_, cell)| match cell {
                Cell::Key(letter) if self.held.contains(letter) => false,
                Cell::Key(letter) | Cell::Door(letter) => level.useful_keys().contains(letter),
                _ => false,
            }));
        self.entrances.clear();
        let mut add_entrance = |pos: Pos, node: usize, meter: &mut Meter<'_>| {
            meter.push(
                &mut self.entrances,
                Entrance {
                    pos,
                    node,
                    wet_after: None,
                },
            )
        };
        for (node, &(pos, _)) in self.nodes.iter().enumerate().skip(1) {
            meter.work(1)?;
            steps(level)
                .iter()
                .map(|step| step.step_from(pos))
                .filter(|&pos| map.contains(pos) && !map.plane(Layer::Wall).contains(pos))
                .try_for_each(|pos| add_entrance(pos, node, meter))?;
        }
        let distance = |pos: Pos| {
            let longer = pos
                .row()
                .abs_diff(hero.row())
                .max(pos.col().abs_diff(hero.col()));
            match level.settings().motion {
                Motion::Walk | Motion::Tilt => pos.distance(hero),
                Motion::King => longer,
                Motion::Knight => longer / 2,
            }
        };
        let mut to_exit_neighbor = None;
        for_each_exit_neighbor(level, meter, |pos, meter| {
            to_exit_neighbor = Some(distance(pos).min(to_exit_neighbor.unwrap_or(usize::MAX)));
            add_entrance(pos, self.nodes.len(), meter)
        })?;
        self.nodes.push((Pos::default(), Cell::Exit));

        let to_nearest = |key: Cell| {
            self.nodes
                .iter()
                .filter(|node| node.1 == key)
                .map(|node| distance(node.0))
                .min()
        };
        let to_last_key = || {
            map.keys()
                .letters()
                .filter_map(|key| to_nearest(Cell::Key(key)))
                .max()
        };
        Ok(if level.settings().goal == Goal::Keys {
            to_last_key()
        } else {
            to_exit_neighbor
        }
        .unwrap_or(0))
    }

    pub(super) fn goal(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The nodes that can be reached, given time, each after one that leads to it.
    pub(super) fn explored(&self) -> &[usize] {
        &self.found[..self.explored]
    }

    /// The nodes that are keys and can be reached.
    pub(super) fn keys(&self) -> impl Iterator<Item = (usize, Letter)> {
        self.explored()
            .iter()
            .filter_map(|&node| match self.nodes[node].1 {
                Cell::Key(letter) => Some((node, letter)),
                _ => None,
            })
    }

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    pub(super) fn edge_numbers(&self, node: usize) -> Range<usize> {
        self.edges_of[node].clone().unwrap_or_default()
    }

    #[inline]
    pub(super) fn edges_from(&self, node: usize) -> impl Iterator<Item = (u32, &Edge)> {
        let range = self.edge_numbers(node);
        (narrow(range.start)..).zip(&self.edges[range])
    }

    /// Finds the edges of at most `most_moves` from every node that can be reached, and returns
    /// whether the goal can. Keys are never used up, so one traversal is enough, if it comes back
    /// to a door once it has the key.
    pub(super) fn explore(
        &mut self,
        level: &Level,
        paths: &mut impl ShortestPaths,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<bool> {
        let (goal, mut keys) = (self.goal(), self.held);
        paths.load(
            level,
            &self.nodes[..goal],
            &mut self.entrances,
            most_moves,
            meter,
        )?;
        self.edges.clear();
        meter.fill(&mut self.edges_of, self.nodes.len(), None)?;
        meter.fill(&mut self.found, 1, START)?;
        // A limit would leave regions half covered, and a node on the border is its own way out.
        // An exit is no entrance of the goal, so the region of a start on one can seem to lack it.
        let starts_on_exit = level.map().ground(self.nodes[START].0) == Cell::Exit;
        let may_reverse = level.settings().goal != Goal::Edge
            && !starts_on_exit
            && most_moves == usize::MAX
            && !level.map().has(Layer::Water);
        self.regions
            .reset(self.nodes.len(), &self.entrances, meter)?;
        // The nodes found from `explored` to `tried` cannot be entered with these keys.
        let mut tried = 0;
        self.explored = 0;
        while let Some(&node) = self.found.get(tried) {
            tried += 1;
            match self.nodes[node].1 {
                Cell::Exit => continue,
                Cell::Door(letter) if !keys.contains(letter) => continue,
                _ => self.found.swap(self.explored, tried - 1),
            }
            self.explored += 1;
            if let Cell::Key(letter) = self.nodes[node].1
                && !keys.contains(letter)
            {
                (keys, tried) = (keys.with(letter), self.explored);
            }
            if may_reverse && node != START && self.regions.spare(node, goal) {
                continue;
            }
            let first = self.edges.len();
            self.find_edges(level, node, paths, most_moves, meter)?;
            for edge in &self.edges[first..] {
                if self.edges_of[edge.to].is_none() {
                    self.edges_of[edge.to] = Some(0..0);
                    meter.push(&mut self.found, edge.to)?;
                }
            }
        }
        self.reverse_edges(meter)?;
        let (has_all, has_exit) = (keys == level.useful_keys(), self.edges_of[goal].is_some());
        Ok(match level.settings().goal {
            Goal::Flood => unreachable!("the allow-list leaves it out"),
            Goal::Keys => has_all,
            Goal::Stop => has_all && has_exit,
            Goal::Exit | Goal::Edge => has_exit,
        })
    }

    /// Gives the nodes that were spared a BFS the edges that lead to them, turned round.
    fn reverse_edges(&mut self, meter: &mut Meter<'_>) -> Metered<()> {
        let first = self.edges.len();
        for number in 0..first {
            let edge = self.edges[number];
            if edge.from != START && self.regions.is_spared(edge.to) {
                meter.push(
                    &mut self.edges,
                    Edge {
                        from: edge.to,
                        to: edge.from,
                        is_reversed: true,
                        ..edge
                    },
                )?;
            }
        }
        self.edges[first..].sort_unstable_by_key(|edge| (edge.from, edge.to));
        let mut start = first;
        for edges in self.edges[first..].chunk_by(|a, b| a.from == b.from) {
            self.edges_of[edges[0].from] = Some(start..start + edges.len());
            start += edges.len();
        }
        Ok(())
    }

    fn find_edges(
        &mut self,
        level: &Level,
        from: usize,
        paths: &mut impl ShortestPaths,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let first = self.edges.len();
        meter.reserve(&mut self.edges, self.entrances.len())?;
        let found = |number: usize, steps: u32| {
            let entrance = &self.entrances[number];
            self.regions.reach(number, from);
            let too_late = entrance
                .wet_after
                .map_or(u32::MAX, |wet| wet.saturating_sub(steps));
            let (to, moves) = (entrance.node, steps + 1);
            let edge = Edge {
                from,
                entrance: entrance.pos,
                is_reversed: false,
                to,
                moves,
                too_late,
            };
            match self.edges[first..].last_mut() {
                _ if to == from || too_late == 0 => {}
                // Which of a node's entrances is nearest is unpredictable.
                Some(last) if (last.to, last.too_late) == (to, too_late) => {
                    *last = std::hint::select_unpredictable(moves < last.moves, edge, *last);
                }
                _ => self.edges.push(edge),
            }
        };
        paths.measure(
            level,
            (from, self.nodes[from].0),
            &self.entrances,
            most_moves - 1,
            found,
            meter,
        )?;

        meter.work(self.edges.len() - first)?;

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
        self.edges_of[from] = Some(first..kept);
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
            let (from, to) = if edge.is_reversed {
                (edge.to, edge.from)
            } else {
                (edge.from, edge.to)
            };
            let start = end - edge.moves as usize;
            let enters = |step: &&Move| step.step_from(edge.entrance) == self.nodes[to].0;
            moves[end - 1] = match steps(level)
                .iter()
                .find(enters)
                .filter(|_| to != self.goal())
            {
                Some(&step) => step,
                None => exit_move(level, edge.entrance),
            };
            let source = (from, self.nodes[from].0);
            paths.walk(
                level,
                source,
                edge.entrance,
                &mut moves[start..end - 1],
                meter,
            )?;
            if edge.is_reversed {
                moves[start..end].reverse();
                moves[start..end]
                    .iter_mut()
                    .for_each(|step| *step = step.opposite());
            }
            end = start;
        }
        Ok(moves.into())
    }
}
