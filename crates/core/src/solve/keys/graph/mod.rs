//! The map as a graph. It has a node for the start, for each key, for each door and for the goal.
//! It has an edge for each shortest path between two nodes that passes no other node.
//!
//! An edge ends with a step from an *entrance*, which is a cell next to the edge's last node. Water
//! that catches the hero anywhere on the path can follow it to the entrance. So one deadline at the
//! entrance covers the whole edge.
//!
//! This file finds the nodes, and turns a list of edges into moves. `explore.rs` finds the edges.

mod explore;
mod regions;

use std::ops::Range;

use self::regions::Regions;
use super::paths::{Entrance, PathStart, ShortestPaths};
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Goal, KeySet, Layer, Letter, Level, Motion, Pos};
use crate::rules::{Move, Route};
use crate::solve::exit_neighbours::{exit_move, for_each_exit_neighbour, steps};

/// The number of the node for the hero's starting cell.
pub(super) const START: usize = 0;
/// The value of `too_late` for a path that the water never blocks.
pub(super) const NEVER_TOO_LATE: u32 = u32::MAX;

/// A node of the graph: the start, a key, a door or the goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    /// The node's place on the map. It has no meaning for the goal.
    pub(super) pos: Pos,
    /// The kind of the node. The start is [`Cell::Hero`], and the goal is [`Cell::Exit`].
    pub(super) cell: Cell,
}

/// A shortest path from one node to another, which passes no other node.
#[derive(Clone, Copy, Debug)]
pub(super) struct GraphEdge {
    from: usize,
    /// The cell before `to` on the path. In a reversed edge, it is the cell after `from`.
    entrance: Pos,
    /// Whether the edge was found by the BFS from `to`, and then turned around.
    is_reversed: bool,
    pub(super) to: usize,
    pub(super) moves: u32,
    /// The water catches a hero who begins this edge after this many moves or more.
    pub(super) too_late: u32,
}

/// The nodes and the edges of one level. The *number* of a node or an edge is its index in `nodes`
/// or `edges`.
#[derive(Debug, Default)]
pub(super) struct Graph {
    /// The first node is the start. The last node is the goal, which stands for all the exits, or
    /// for the whole outside of the map.
    pub(super) nodes: Vec<Node>,
    /// The keys that the hero holds from the start. Their cells are not nodes.
    pub(super) held: KeySet,
    /// The entrances of all the nodes except the start, in the order of their nodes.
    entrances: Vec<Entrance>,
    edges: Vec<GraphEdge>,
    /// For each node, the part of `edges` that leaves it. It is `None` until the node is found.
    edges_of: Vec<Option<Range<usize>>>,
    /// The start, and the nodes that some edge leads to. The explored nodes come first.
    found: Vec<usize>,
    explored_count: usize,
    regions: Regions,
}

impl Graph {
    /// Finds the nodes and their entrances. It returns a lower bound on the moves of a winning
    /// route.
    pub(super) fn load(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<usize> {
        self.load_start_keys_and_doors(level, meter)?;
        self.load_entrances(level, meter)?;
        let to_nearest_exit = self.load_goal(level, meter)?;

        if level.settings().goal == Goal::Keys {
            Ok(self.min_moves_to_farthest_letter(level))
        } else {
            Ok(to_nearest_exit.unwrap_or(0))
        }
    }

    /// Creates all the nodes except the goal.
    fn load_start_keys_and_doors(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        let map = level.map();
        self.nodes.clear();
        meter.reserve(&mut self.nodes, map.letters().len() + 2)?;
        self.nodes.push(Node {
            pos: map.pieces().heroes()[0],
            cell: Cell::Hero,
        });

        for (pos, cell) in map.keys_and_doors() {
            let is_node = match cell {
                Cell::Key(letter) if self.held.contains(letter) => false,
                Cell::Key(letter) | Cell::Door(letter) => level.useful_keys().contains(letter),
                _ => false,
            };
            if is_node {
                self.nodes.push(Node { pos, cell });
            }
        }
        Ok(())
    }

    /// Finds the entrances of the keys and the doors.
    fn load_entrances(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        let map = level.map();
        self.entrances.clear();
        for (number, node) in self.nodes.iter().enumerate().skip(1) {
            meter.work(1)?;
            for step in steps(level) {
                let pos = step.step_from(node.pos);
                if map.contains(pos) && !map.plane(Layer::Wall).contains(pos) {
                    meter.push(&mut self.entrances, Entrance::new(pos, number))?;
                }
            }
        }
        Ok(())
    }

    /// Adds the goal, whose entrances are the exit neighbours. It returns a lower bound on the
    /// moves to the nearest of them, or `None` if there are none.
    fn load_goal(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<Option<usize>> {
        let start = self.nodes[START].pos;
        let goal = self.nodes.len();
        let mut nearest = None;
        for_each_exit_neighbour(level, meter, |pos, meter| {
            let moves = min_moves_between(level, start, pos);
            nearest = Some(moves.min(nearest.unwrap_or(usize::MAX)));
            meter.push(&mut self.entrances, Entrance::new(pos, goal))
        })?;

        self.nodes.push(Node {
            pos: Pos::default(),
            cell: Cell::Exit,
        });
        Ok(nearest)
    }

    /// Returns a lower bound on the moves to the letter whose nearest key is farthest from the
    /// start.
    fn min_moves_to_farthest_letter(&self, level: &Level) -> usize {
        let start = self.nodes[START].pos;
        let mut farthest = 0;
        for letter in level.map().keys().letters() {
            let keys = self
                .nodes
                .iter()
                .filter(|node| node.cell == Cell::Key(letter));
            let nearest = keys
                .map(|key| min_moves_between(level, start, key.pos))
                .min();
            farthest = farthest.max(nearest.unwrap_or(0));
        }
        farthest
    }

    /// Returns the number of the goal's node.
    pub(super) fn goal(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Returns the nodes that the hero can enter, except the goal, if it had unlimited time. Each
    /// node comes after some node that has an edge to it.
    pub(super) fn explored(&self) -> &[usize] {
        &self.found[..self.explored_count]
    }

    /// Iterates over the explored nodes that are keys, together with their letters.
    pub(super) fn keys(&self) -> impl Iterator<Item = (usize, Letter)> {
        self.explored()
            .iter()
            .filter_map(|&node| match self.nodes[node].cell {
                Cell::Key(letter) => Some((node, letter)),
                _ => None,
            })
    }

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Returns the range of indices in `edges` of the edges that leave `node`.
    #[inline]
    pub(super) fn edge_numbers(&self, node: usize) -> Range<usize> {
        self.edges_of[node].clone().unwrap_or_default()
    }

    /// Iterates over the edges that leave `node`, together with their numbers.
    #[inline]
    pub(super) fn edges_from(&self, node: usize) -> impl Iterator<Item = (u32, &GraphEdge)> {
        let numbers = self.edge_numbers(node);
        (narrow(numbers.start)..).zip(&self.edges[numbers])
    }

    /// Turns a path in the graph into a route. `edges_back` gives the index of each of its edges,
    /// from the last to the first, and `len` is their total number of moves.
    pub(super) fn route(
        &self,
        level: &Level,
        paths: &mut impl ShortestPaths,
        edges_back: impl Iterator<Item = u32>,
        len: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Route> {
        let mut moves = meter.filled(len, Move::Wait)?;
        let mut end = len;
        for number in edges_back {
            let edge = self.edges[number as usize];
            let start = end - edge.moves as usize;
            self.write_moves(level, paths, edge, &mut moves[start..end], meter)?;
            end = start;
        }
        Ok(moves.into())
    }

    /// Fills `moves` with the moves along one edge.
    fn write_moves(
        &self,
        level: &Level,
        paths: &mut impl ShortestPaths,
        edge: GraphEdge,
        moves: &mut [Move],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        // The path is first written in the direction in which its BFS found it.
        let (from, to) = if edge.is_reversed {
            (edge.to, edge.from)
        } else {
            (edge.from, edge.to)
        };
        let last = moves.len() - 1;
        moves[last] = self.entering_step(level, edge.entrance, to);
        paths.walk(
            level,
            self.path_start(from),
            edge.entrance,
            &mut moves[..last],
            meter,
        )?;

        if edge.is_reversed {
            moves.reverse();
            for step in moves {
                *step = step.opposite();
            }
        }
        Ok(())
    }

    /// Returns the step that leads into `node` from one of its entrances.
    fn entering_step(&self, level: &Level, entrance: Pos, node: usize) -> Move {
        if node == self.goal() {
            return exit_move(level, entrance);
        }
        let step = steps(level)
            .iter()
            .find(|step| step.step_from(entrance) == self.nodes[node].pos);
        *step.expect("an entrance is one step from its node")
    }

    /// Describes `node` as the source of a BFS.
    fn path_start(&self, node: usize) -> PathStart {
        PathStart {
            node,
            pos: self.nodes[node].pos,
        }
    }
}

/// Returns a lower bound on the moves between two cells, which ignores all walls.
#[inline]
fn min_moves_between(level: &Level, from: Pos, to: Pos) -> usize {
    let rows_apart = from.row().abs_diff(to.row());
    let cols_apart = from.col().abs_diff(to.col());
    match level.settings().motion {
        Motion::Walk | Motion::Tilt => rows_apart + cols_apart,
        Motion::King => rows_apart.max(cols_apart),
        Motion::Knight => rows_apart.max(cols_apart) / 2,
    }
}
