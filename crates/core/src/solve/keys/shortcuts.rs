//! The steps of the search: from the start or a key, straight to a new key or the goal.
//!
//! A *shortcut* is a path in the graph, with the keys that it needs: those of its doors, and those
//! that it passes, since to pass a new key is to take a shortcut to that one first. Round a loop a longer
//! path may need fewer keys, so every path is kept that no other beats. Where those are too many, as
//! among doors that stand in the open, the shortcuts are just the graph's edges.

use std::ops::Range;

use super::graph::{Edge, Graph};
use crate::base::budget::{Meter, Metered};
use crate::base::narrow;
use crate::level::{Cell, Goal, KeySet, Level};

const NONE: u32 = u32::MAX;
/// The work that finding them may take, for each edge of the graph.
const WORK_PER_EDGE: usize = 256;
/// Among fewer keys than this, the search costs less than they do.
const LEAST_KEYS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    pub(super) to: u32,
    pub(super) moves: u32,
    /// The water catches a hero who sets out after this many moves, or more.
    pub(super) too_late: u32,
    pub(super) needs: KeySet,
    /// It is of no use to whoever holds one of these. A shortcut never `needs` them.
    pub(super) unless: KeySet,
    /// The last edge, and the place in `paths` of what comes before it.
    edge: u32,
    before: u32,
}

impl Shortcut {
    const EMPTY: Self = Self {
        to: NONE,
        moves: 0,
        too_late: u32::MAX,
        needs: KeySet::from_bits(0),
        unless: KeySet::from_bits(0),
        edge: NONE,
        before: NONE,
    };

    /// The graph's edge of this `number`.
    fn of(number: u32, edge: &Edge, graph: &Graph, level: &Level) -> Self {
        let (to, moves, too_late) = (narrow(edge.to), edge.moves, edge.too_late);
        let (plain, none) = (
            Self {
                to,
                moves,
                too_late,
                edge: number,
                ..Self::EMPTY
            },
            KeySet::default(),
        );
        match graph.nodes[edge.to].1 {
            Cell::Key(letter) => Self {
                unless: none.with(letter),
                ..plain
            },
            Cell::Door(letter) => Self {
                needs: none.with(letter),
                ..plain
            },
            _ if level.settings().goal == Goal::Stop => Self {
                needs: level.useful_keys(),
                ..plain
            },
            _ => plain,
        }
    }

    /// This path, which is at `place`, and then an `edge`, for a hero who has the keys `held`.
    #[inline]
    fn then(&self, place: u32, edge: &Self, held: KeySet) -> Self {
        let is_dry = edge.too_late == u32::MAX;
        let too_late = if is_dry {
            u32::MAX
        } else {
            edge.too_late.saturating_sub(self.moves)
        };
        Self {
            moves: self.moves.saturating_add(edge.moves),
            too_late: too_late.min(self.too_late),
            needs: self.needs.union(self.unless).union(edge.needs).minus(held),
            before: place,
            ..*edge
        }
    }

    fn beats(&self, other: &Self) -> bool {
        self.moves <= other.moves
            && self.too_late >= other.too_late
            && self.needs.minus(other.needs).is_empty()
    }
}

#[derive(Debug, Default)]
pub(super) struct Shortcuts {
    /// Whether they are the graph's edges, and so lead to doors too.
    pub(super) are_edges: bool,
    /// The edges, and then the shortcuts.
    all: Vec<Shortcut>,
    of_node: Vec<Range<usize>>,
    /// Every path that was tried, and the place of the one before it to the same node.
    paths: Vec<(Shortcut, u32)>,
    last_to: Vec<u32>,
}

impl Shortcuts {
    pub(super) fn load(
        &mut self,
        graph: &Graph,
        level: &Level,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        meter.fill(&mut self.of_node, graph.nodes.len(), 0..0)?;
        meter.fill(&mut self.all, graph.edge_count(), Shortcut::EMPTY)?;
        self.paths.clear();
        for (number, edge) in graph
            .explored()
            .iter()
            .flat_map(|&node| graph.edges_from(node))
        {
            self.all[number as usize] = Shortcut::of(number, edge, graph, level);
        }
        let is_source = |node: &&usize| !matches!(graph.nodes[**node].1, Cell::Door(_));
        let mut sources = graph.explored().iter().filter(is_source);
        let find_all =
            |meter: &mut Meter<'_>| sources.try_for_each(|&source| self.find(source, graph, meter));
        let work = WORK_PER_EDGE as u64 * graph.edge_count() as u64;
        self.are_edges =
            level.useful_keys().len() < LEAST_KEYS || meter.within(work, find_all)?.is_none();
        if self.are_edges {
            graph
                .explored()
                .iter()
                .for_each(|&node| self.of_node[node] = graph.edge_numbers(node));
            self.all
                .iter_mut()
                .for_each(|edge| edge.unless = KeySet::default());
        }
        Ok(())
    }

    /// A label-correcting search from one node.
    fn find(&mut self, source: usize, graph: &Graph, meter: &mut Meter<'_>) -> Metered<()> {
        let held = match graph.nodes[source].1 {
            Cell::Key(letter) => graph.held.with(letter),
            _ => graph.held,
        };
        meter.fill(&mut self.last_to, graph.nodes.len(), NONE)?;
        let (first, first_path) = (self.all.len(), self.paths.len());
        self.last_to[source] = narrow(first_path);
        meter.push(
            &mut self.paths,
            (
                Shortcut {
                    to: narrow(source),
                    ..Shortcut::EMPTY
                },
                NONE,
            ),
        )?;
        let mut place = first_path;
        while let Some(&(path, _)) = self.paths.get(place) {
            let came_from = self
                .paths
                .get(path.before as usize)
                .map_or(NONE, |it| it.0.to);
            for number in graph.edge_numbers(path.to as usize) {
                let longer = path.then(narrow(place), &self.all[number], held);
                if longer.to != came_from
                    && longer.too_late > 0
                    && !self.is_beaten(&longer, NONE, meter)?
                {
                    let last = &mut self.last_to[longer.to as usize];
                    let last = std::mem::replace(last, narrow(self.paths.len()));
                    meter.push(&mut self.paths, (longer, last))?;
                }
            }
            place += 1;
        }
        for place in first_path + 1..self.paths.len() {
            let path = self.paths[place].0;
            let is_new_key = !path.unless.minus(path.needs.union(held)).is_empty();
            if (is_new_key || path.to as usize == graph.goal())
                && !self.is_beaten(&path, narrow(place), meter)?
            {
                meter.push(&mut self.all, path)?;
            }
        }
        self.of_node[source] = first..self.all.len();
        Ok(())
    }

    /// Whether a path to the same node beats `path`, other than the one at its `own` place.
    #[inline]
    fn is_beaten(&self, path: &Shortcut, own: u32, meter: &mut Meter<'_>) -> Metered<bool> {
        let mut place = self.last_to[path.to as usize];
        while let Some((other, earlier)) = self.paths.get(place as usize) {
            meter.work(1)?;
            if place != own && other.beats(path) {
                return Ok(true);
            }
            place = *earlier;
        }
        Ok(false)
    }

    #[inline]
    pub(super) fn from(&self, node: usize) -> impl Iterator<Item = (u32, &Shortcut)> {
        let range = self.of_node[node].clone();
        (narrow(range.start)..).zip(&self.all[range])
    }

    /// The numbers of a shortcut's edges, last first.
    pub(super) fn edges(&self, number: u32) -> impl Iterator<Item = u32> {
        let before = |path: &Shortcut| Some(self.paths.get(path.before as usize)?.0);
        let paths = std::iter::successors(Some(self.all[number as usize]), before);
        paths.map(|path| path.edge).filter(|&edge| edge != NONE)
    }
}
