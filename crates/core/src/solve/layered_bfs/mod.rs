//! A general breadth-first search (BFS) that works one layer at a time, over any [`StateSpace`].
//!
//! A *layer* is the set of states that are first reached after the same number of moves. They all
//! belong to the same turn, so the state space can keep the turn once for all of them. The visited
//! set gives ids to the states in the order in which they are found, starting with 0 for the start.
//! So the visited set is also the queue, and each layer is a range of ids.
//!
//! Solving a level, counting its shortest routes and visiting all its positions use this same loop.
//! They differ only in their [`Visitor`].

mod rules_space;

pub use self::rules_space::RulesSpace;
use super::parents::Parents;
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::rules::{Move, Route};

/// A game that is played turn by turn, and whose states are records of a fixed number of words.
pub trait StateSpace {
    /// Returns the record of the starting state.
    fn start(&self) -> Vec<u32>;

    /// Tries the moves from the state `from`. For each move after which the game continues, it
    /// calls `reach` with the move and the new state. It returns the set of winning moves, in which
    /// bit `i` stands for `Move::ALL[i]`.
    ///
    /// # Errors
    ///
    /// Passes on the first error that `reach` returns.
    fn expand(
        &mut self,
        from: &[u32],
        reach: impl FnMut(Move, &[u32]) -> Metered<()>,
    ) -> Metered<u64>;

    /// Advances the world by one turn. The search calls this between two layers.
    fn next_turn(&mut self);

    /// Returns roughly the units of work that one call of [`expand`](Self::expand) takes.
    fn cost(&self) -> usize;
}

/// A move from one state to another. The states are given by their ids.
#[derive(Clone, Copy)]
pub struct Edge {
    pub(crate) from: u32,
    pub(crate) step: Move,
    pub(crate) to: u32,
    /// Whether this is the first edge that reaches `to`.
    pub(crate) is_new: bool,
    /// Whether `to` is in the next layer, so that a shortest route to it ends with this move.
    pub(crate) is_shortest: bool,
}

/// A visitor's decision about how the search continues.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    /// The search continues normally.
    Continue,
    /// The search looks for winning moves in the rest of this layer, reports no more edges, and
    /// stops.
    FinishLayer,
    /// The search stops at once.
    Stop,
}

/// An observer of a search, which keeps the results that its caller needs.
pub trait Visitor {
    /// Receives a move after which the game continues.
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, which stops the search.
    fn edge(&mut self, edge: Edge, meter: &mut Meter<'_>) -> Metered<()>;

    /// The search calls this after all the edges from `state` have been reported. `wins` is the set
    /// of winning moves from that state, as [`StateSpace::expand`] returns it.
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out, which stops the search.
    fn expanded(&mut self, state: u32, wins: u64, meter: &mut Meter<'_>) -> Metered<Next>;
}

/// Searches `space` for at most `max_moves` layers, and reports to `visitor`. Afterwards, `visited`
/// holds the states that were reached.
///
/// # Errors
///
/// Fails if the budget runs out or the search is cancelled.
pub fn search(
    space: &mut impl StateSpace,
    visited: &mut Interner,
    visitor: &mut impl Visitor,
    max_moves: usize,
    meter: &mut Meter<'_>,
) -> Metered<()> {
    let mut record = space.start();
    visited.reset(record.len());
    visited.intern(&record, meter)?;

    let mut layer = 0..1;
    let mut is_last_layer = false;
    for moves in 1..=max_moves {
        meter.no_shorter_than(moves);
        for from in layer.clone() {
            visited.copy(from, &mut record);
            let wins = space.expand(
                &record,
                #[inline(always)]
                |step, new_record| {
                    if is_last_layer {
                        return Ok(());
                    }
                    let (to, is_new) = visited.intern(new_record, meter)?;
                    let is_shortest = to >= layer.end;
                    let edge = Edge {
                        from,
                        step,
                        to,
                        is_new,
                        is_shortest,
                    };
                    visitor.edge(edge, meter)
                },
            )?;

            match visitor.expanded(from, wins, meter)? {
                Next::Continue => {}
                Next::FinishLayer => is_last_layer = true,
                Next::Stop => return Ok(()),
            }
            meter.work(space.cost())?;
        }

        layer = layer.end..narrow(visited.len());
        if is_last_layer || layer.is_empty() {
            break;
        }
        space.next_turn();
    }
    Ok(())
}

/// A solver for any [`StateSpace`], which stops at the first winning move.
#[derive(Debug, Default)]
pub struct LayeredBfs {
    visited: Interner,
    visitor: FirstWinVisitor,
}

impl LayeredBfs {
    /// Finds a shortest route, or returns `None` if there is none of at most `max_moves` moves.
    ///
    /// # Errors
    ///
    /// Fails if the budget runs out or the search is cancelled.
    pub fn solve(
        &mut self,
        space: &mut impl StateSpace,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let Self { visited, visitor } = self;
        visitor.win = None;
        visitor.parents.reset(meter)?;
        search(space, visited, visitor, max_moves, meter)?;

        let Some((state, last_move)) = visitor.win else {
            return Ok(None);
        };
        visitor
            .parents
            .route(state, Some(last_move), meter)
            .map(Some)
    }

    /// Returns a shortest route to the state `record`. The route is empty if the latest search did
    /// not reach that state.
    ///
    /// # Errors
    ///
    /// Fails if the route does not fit in the memory budget.
    pub fn route_to(&self, record: &[u32], meter: &mut Meter<'_>) -> Metered<Route> {
        let state = self.visited.find(record).unwrap_or(0);
        self.visitor.parents.route(state, None, meter)
    }
}

/// A visitor that records parent pointers, and stops the search at the first winning move.
#[derive(Debug, Default)]
struct FirstWinVisitor {
    parents: Parents,
    /// The id of the state from which a move wins, and that move.
    win: Option<(u32, Move)>,
}

impl Visitor for FirstWinVisitor {
    #[inline(always)]
    fn edge(&mut self, edge: Edge, meter: &mut Meter<'_>) -> Metered<()> {
        if edge.is_new {
            self.parents.push(edge.from, edge.step, meter)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn expanded(&mut self, state: u32, wins: u64, _: &mut Meter<'_>) -> Metered<Next> {
        let Some(move_index) = ones(wins).next() else {
            return Ok(Next::Continue);
        };
        self.win = Some((state, Move::ALL[move_index]));
        Ok(Next::Stop)
    }
}
