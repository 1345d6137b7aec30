//! Breadth-first search (BFS), one layer at a time, over any [`StateSpace`].
//!
//! Every state of a layer is in the same turn, so the space keeps the turn for them all. The visited
//! set numbers states in the order found, so it is also the queue, and a layer is a range of
//! numbers. Solving, counting routes and surveying are this one loop with a different [`Visitor`].

mod rules_space;

pub use rules_space::RulesSpace;

use super::parents::Parents;
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::rules::{Move, Route};

/// A game that is played turn by turn, on states that are records of words.
pub trait StateSpace {
    fn start(&self) -> Vec<u32>;

    /// Passes on each move after which the game goes on, with its state. Returns a bit for each
    /// of [`Move::ALL`] that wins.
    fn expand(
        &mut self,
        from: &[u32],
        reach: impl FnMut(Move, &[u32]) -> Metered<()>,
    ) -> Metered<u64>;

    fn next_turn(&mut self);

    /// Roughly the work of one [`expand`](Self::expand).
    fn cost(&self) -> usize;
}

/// A move between two numbered states. State 0 is the start.
#[derive(Clone, Copy)]
pub struct Edge {
    pub(crate) from: u32,
    pub(crate) step: Move,
    pub(crate) to: u32,
    pub(crate) is_new: bool,
    /// Whether `to` is in the next layer, so that a shortest route to it ends with this move.
    pub(crate) is_shortest: bool,
}

/// How the search goes on after a state.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Continue,
    /// Only looks for the other wins of this layer.
    FinishLayer,
    Stop,
}

/// What a search keeps of what it finds.
pub trait Visitor {
    fn edge(&mut self, edge: Edge, meter: &mut Meter<'_>) -> Metered<()>;

    /// Follows a state's edges. `wins` has a bit for each of its moves that wins.
    fn expanded(&mut self, state: u32, wins: u64, meter: &mut Meter<'_>) -> Metered<Next>;
}

/// Searches at most `most_moves` layers, and leaves the states in `visited`.
pub fn search(
    space: &mut impl StateSpace,
    visited: &mut Interner,
    visitor: &mut impl Visitor,
    most_moves: usize,
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let mut record = space.start();
    visited.reset(record.len());
    visited.intern(&record, meter)?;

    let (mut layer, mut is_last) = (0..1, false);
    for moves in 1..=most_moves {
        meter.no_shorter_than(moves);
        for from in layer.clone() {
            visited.copy(from, &mut record);
            let wins = space.expand(
                &record,
                #[inline(always)]
                |step, to| {
                    if is_last {
                        return Ok(());
                    }
                    let (to, is_new) = visited.intern(to, meter)?;
                    let is_shortest = to >= layer.end;
                    visitor.edge(
                        Edge {
                            from,
                            step,
                            to,
                            is_new,
                            is_shortest,
                        },
                        meter,
                    )
                },
            )?;
            match visitor.expanded(from, wins, meter)? {
                Next::Continue => {}
                Next::FinishLayer => is_last = true,
                Next::Stop => return Ok(()),
            }
            meter.work(space.cost())?;
        }
        layer = layer.end..narrow(visited.len());
        if is_last || layer.is_empty() {
            break;
        }
        space.next_turn();
    }
    Ok(())
}

/// The engine: a search that stops at the first win.
#[derive(Debug, Default)]
pub struct LayeredBfs {
    visited: Interner,
    found: FirstWin,
}

#[derive(Debug, Default)]
struct FirstWin {
    parents: Parents,
    win: Option<(u32, Move)>,
}

impl Visitor for FirstWin {
    #[inline(always)]
    fn edge(&mut self, edge: Edge, meter: &mut Meter<'_>) -> Metered<()> {
        if edge.is_new {
            self.parents.push(edge.from, edge.step, meter)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn expanded(&mut self, state: u32, wins: u64, _: &mut Meter<'_>) -> Metered<Next> {
        self.win = ones(wins).next().map(|last| (state, Move::ALL[last]));
        Ok(if wins == 0 {
            Next::Continue
        } else {
            Next::Stop
        })
    }
}

impl LayeredBfs {
    pub fn solve(
        &mut self,
        space: &mut impl StateSpace,
        most_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let Self { visited, found } = self;
        found.win = None;
        found.parents.reset(meter)?;
        search(space, visited, found, most_moves, meter)?;
        found
            .win
            .map(|(state, last)| found.parents.route(state, Some(last), meter))
            .transpose()
    }

    /// A shortest route to a state that the last search reached.
    pub fn route_to(&self, record: &[u32], meter: &mut Meter<'_>) -> Metered<Route> {
        self.found
            .parents
            .route(self.visited.find(record).unwrap_or(0), None, meter)
    }
}
