//! Every position of a level, and its distance to a win: a BFS forwards from the start that records
//! each edge, and a BFS backwards along those edges from the wins.

use crate::base::budget::{Meter, Metered, Shortage};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{KeySet, Level, Pos, Settings};
use crate::rules::{Game, Position, Route, Rules, Status};
use crate::solve::layered_bfs::{self, Edge, Next, RulesSpace, Visitor};
use crate::solve::parents::Parents;

const NONE: u32 = u32::MAX;

/// The positions that can be reached with the game neither won nor lost, whatever the limit.
///
/// ```
/// let level: talchul::Level = "@.>".parse()?;
/// let analysis = talchul::analyze(&level);
/// let survey = analysis.survey()?;
/// assert_eq!((survey.reachable(), survey.doomed()), (2, 0));
/// assert!(survey.positions().map(|position| position.moves_to_win()).eq([Some(2), Some(1)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Survey<'a> {
    level: &'a Level,
    /// Numbered in the order found, so the nearest to the start come first.
    positions: Interner,
    distances: Vec<u32>,
    doomed: usize,
    dead_end: Option<Route>,
    /// The keys that are held in any position.
    pub(super) keys_found: KeySet,
    pub(super) memory: usize,
}

/// One position of a [`Survey`], which has an example.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Standing {
    position: Position,
    distance: u32,
}

impl Standing {
    /// The heroes that are still on the map, in reading order.
    #[must_use]
    pub fn heroes(&self) -> &[Pos] {
        self.position.pieces.heroes()
    }

    /// The decoys, in reading order.
    #[must_use]
    pub fn decoys(&self) -> &[Pos] {
        self.position.pieces.decoys()
    }

    /// The keys held.
    #[must_use]
    pub fn keys(&self) -> KeySet {
        self.position.keys
    }

    /// The climbs that are left.
    #[must_use]
    pub fn climbs_left(&self) -> u16 {
        self.position.climbs
    }

    /// The jumps that are left to a walker or a king. A knight needs none.
    #[must_use]
    pub fn jumps_left(&self) -> u16 {
        self.position.jumps
    }

    /// The turns played. It stops counting once the water and the blocks no longer change.
    #[must_use]
    pub fn turn(&self) -> usize {
        self.position.turn as usize
    }

    /// The fewest moves that win from here. None if the position is doomed.
    #[must_use]
    pub fn moves_to_win(&self) -> Option<usize> {
        (self.distance != NONE).then_some(self.distance as usize)
    }
}

/// The graph of positions, with its edges reversed.
#[derive(Default)]
struct ReverseGraph {
    /// The edges into each position, as linked lists. Each position has `degree` numbers for the
    /// edges out of it, so an edge's number tells where it comes from.
    first_edge: Vec<u32>,
    next_edge: Vec<u32>,
    degree: usize,
    parents: Parents,
    /// 1 for a position that is one move from a win, and otherwise `NONE`.
    distances: Vec<u32>,
}

impl Visitor for ReverseGraph {
    #[inline(always)]
    fn edge(&mut self, edge: Edge, meter: &mut Meter<'_>) -> Metered<()> {
        if edge.is_new {
            meter.push(&mut self.first_edge, NONE)?;
            self.parents.push(edge.from, edge.step, meter)?;
        }
        let number = u32::try_from(self.next_edge.len()).ok().filter(|&number| number != NONE);
        let first = &mut self.first_edge[edge.to as usize];
        meter.push(&mut self.next_edge, std::mem::replace(first, number.ok_or(Shortage::Memory)?))
    }

    #[inline(always)]
    fn expanded(&mut self, state: u32, wins: u64, meter: &mut Meter<'_>) -> Metered<Next> {
        meter.extend_to(&mut self.next_edge, (state as usize + 1) * self.degree, NONE)?;
        meter.push(&mut self.distances, if wins == 0 { NONE } else { 1 })?;
        Ok(Next::Continue)
    }
}

impl<'a> Survey<'a> {
    pub(super) fn new(level: &'a Level, meter: &mut Meter<'_>) -> Metered<Self> {
        let (rules, mut positions) = (Rules::new(level, meter)?, Interner::default());
        let mut graph = ReverseGraph { degree: rules.moves().len(), ..ReverseGraph::default() };
        meter.push(&mut graph.first_edge, NONE)?;
        graph.parents.reset(meter)?;
        let space = &mut RulesSpace::complete(&rules);
        if rules.status_at_start() == Status::Playing {
            layered_bfs::search(space, &mut positions, &mut graph, usize::MAX, meter)?;
        }

        let ReverseGraph { first_edge, next_edge, degree, parents, mut distances } = graph;
        let (mut queue, mut keys_found) = (Vec::new(), 0);
        meter.reserve(&mut queue, distances.len())?;
        for (id, &distance) in (0..).zip(&distances) {
            keys_found |= Position::keys_in(positions.get(id)).to_bits();
            queue.extend((distance == 1).then_some(id));
            meter.work(1)?;
        }
        let mut done = 0;
        while let Some(&to) = queue.get(done) {
            let mut edge = first_edge[to as usize];
            while edge != NONE {
                let from = edge / narrow(degree);
                if distances[from as usize] == NONE {
                    distances[from as usize] = distances[to as usize] + 1;
                    queue.push(from);
                }
                edge = next_edge[edge as usize];
            }
            done += 1;
            meter.work(1)?;
        }

        let first_doomed = distances.iter().position(|&distance| distance == NONE);
        let dead_end = first_doomed.map(|id| parents.route(narrow(id), None, meter)).transpose()?;
        let (doomed, keys_found) = (distances.len() - queue.len(), KeySet::from_bits(keys_found));
        for buffer in [queue, first_edge, next_edge] {
            meter.free(buffer);
        }
        Ok(Self {
            level,
            positions,
            distances,
            doomed,
            dead_end,
            keys_found,
            memory: meter.memory(),
        })
    }

    /// The fewest moves that win `game` from where it stands, whatever moves its limit leaves. It
    /// is 0 if the game is won, and `None` if it is lost or can no longer be won.
    ///
    /// ```
    /// use talchul::{Game, Level, Move};
    ///
    /// let level: Level = ".@.>".parse()?;
    /// let analysis = talchul::analyze(&level);
    /// let mut game = Game::new(&level);
    /// game.play(Move::Left)?;
    /// assert_eq!(analysis.survey()?.moves_to_win(&game), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If the game is of another level. Only the limit, the title and the user's fields may differ.
    #[must_use]
    pub fn moves_to_win(&self, game: &Game<'_>) -> Option<usize> {
        let (ours, theirs) = (self.level, game.level());
        let rules = |level: &Level| Settings { limit: None, ..level.settings() };
        assert!(
            std::ptr::eq(ours, theirs)
                || (ours.map(), rules(ours)) == (theirs.map(), rules(theirs)),
            "the game is not of the surveyed level"
        );
        match game.status() {
            Status::Won => Some(0),
            Status::Lost(_) => None,
            Status::Playing => {
                let record = &mut [0; Position::MAX_RECORD_LEN][..Position::record_len(ours)];
                game.position().pack(record, ours);
                let id = self.positions.find(record).expect("a survey has every position");
                let distance = self.distances[id as usize];
                (distance != NONE).then_some(distance as usize)
            }
        }
    }

    /// How many positions there are, the start included.
    #[must_use]
    pub fn reachable(&self) -> usize {
        self.distances.len()
    }

    /// How many of them can no longer be won.
    #[must_use]
    pub fn doomed(&self) -> usize {
        self.doomed
    }

    /// The positions, the start first, in order of the moves that it takes to reach them.
    pub fn positions(&self) -> impl Iterator<Item = Standing> {
        (0..).zip(&self.distances).map(|(id, &distance)| Standing {
            position: Position::unpack(self.positions.get(id), self.level),
            distance,
        })
    }

    pub(super) fn dead_end(&self) -> Option<&Route> {
        self.dead_end.as_ref()
    }
}
