//! Builds a [`Survey`] with two breadth-first searches (BFSs).
//!
//! A *state* is one position, or a *span* of positions that differ only in their turn. A *label*
//! says that a state can be won in a certain number of moves, in any turn up to a *deadline*. The
//! first BFS runs forwards from the start. It finds all the states, and records each edge in
//! reverse. The second BFS runs backwards along those edges, from the states that are one move from
//! a win. It creates the labels in order of their number of moves. So a new label is useful only if
//! its deadline is later than that of every label that its state already has.

use std::borrow::Cow;

use super::{END_OF_LIST, FOREVER, Survey, SurveyState, WinLabel};
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered, Shortage};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{Features, KeySet, Level, Pos};
use crate::rules::{Move, Position, Rules, Status};
use crate::solve::layered_bfs::{self, Edge, Next, RulesSpace, Visitor};
use crate::solve::parents::Parents;

/// If a level has only these features, one state can represent a whole span of turns.
const SUPPORTS_SPANS: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::KNIGHT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::GOAL_STOP,
    Features::LIMIT,
    Features::CLIMBS,
    Features::JUMPS,
    Features::KEYS,
    Features::WATER,
]);

/// A state that is one move from a win.
#[derive(Clone, Copy)]
struct WinningState {
    id: u32,
    /// The winning moves. Bit `i` stands for `Move::ALL[i]`.
    moves: u64,
}

/// The result of the forward BFS: the graph of the states, with its edges reversed.
///
/// The edges into a state form a linked list. Each state reserves `edges_per_state` consecutive
/// numbers for the edges that leave it. So the number of an edge already says where it comes from,
/// and the edge only has to store its link.
#[derive(Default)]
struct ReverseGraph {
    /// For each state, the first edge into it, or [`END_OF_LIST`].
    first_edge_into: Vec<u32>,
    /// For each edge, the next edge into the same state, or [`END_OF_LIST`].
    next_edge: Vec<u32>,
    edges_per_state: usize,
    parents: Parents,
    states: Vec<SurveyState>,
    winning_states: Vec<WinningState>,
}

impl ReverseGraph {
    /// Adds the state with the next id, which is first reached in `first_turn`.
    fn add_state(&mut self, first_turn: u32, meter: &mut Meter<'_>) -> Metered<()> {
        let state = SurveyState {
            first_turn,
            last_dry_turn: FOREVER,
            latest_label: END_OF_LIST,
        };
        meter.push(&mut self.first_edge_into, END_OF_LIST)?;
        meter.push(&mut self.states, state)
    }
}

impl Visitor for ReverseGraph {
    #[inline(always)]
    fn edge(&mut self, edge: Edge, meter: &mut Meter<'_>) -> Metered<()> {
        if edge.is_new {
            self.add_state(self.states[edge.from as usize].first_turn + 1, meter)?;
            self.parents.push(edge.from, edge.step, meter)?;
        }

        let number = next_link(self.next_edge.len())?;
        let old_first = std::mem::replace(&mut self.first_edge_into[edge.to as usize], number);
        meter.push(&mut self.next_edge, old_first)
    }

    #[inline(always)]
    fn expanded(&mut self, state: u32, wins: u64, meter: &mut Meter<'_>) -> Metered<Next> {
        // Skip the edge numbers that this state has not used.
        let reserved_end = (state as usize + 1) * self.edges_per_state;
        meter.extend_to(&mut self.next_edge, reserved_end, END_OF_LIST)?;

        if wins != 0 {
            meter.push(
                &mut self.winning_states,
                WinningState {
                    id: state,
                    moves: wins,
                },
            )?;
        }
        Ok(Next::Continue)
    }
}

/// Returns the link to the next item of a buffer that has `len` items. A buffer that is too long
/// for 32-bit links counts as running out of memory.
#[inline(always)]
fn next_link(len: usize) -> Metered<u32> {
    match u32::try_from(len) {
        Ok(link) if link != END_OF_LIST => Ok(link),
        _ => Err(Shortage::Memory),
    }
}

impl<'a> Survey<'a> {
    /// Visits every position of `level`.
    pub(in crate::analyze) fn new(level: &'a Level, meter: &mut Meter<'_>) -> Metered<Self> {
        let rules = Rules::new(level, meter)?;
        let has_spans = level.has_only(SUPPORTS_SPANS);
        let mut space = if has_spans {
            RulesSpace::new(&rules)
        } else {
            RulesSpace::complete(&rules)
        };

        let mut records = Interner::default();
        let mut graph = ReverseGraph {
            edges_per_state: rules.moves().len(),
            ..ReverseGraph::default()
        };
        if rules.status_at_start() == Status::Playing {
            graph.add_state(0, meter)?;
            graph.parents.reset(meter)?;
            layered_bfs::search(&mut space, &mut records, &mut graph, usize::MAX, meter)?;
        }

        let mut survey = Self {
            level: Cow::Borrowed(level),
            records,
            states: std::mem::take(&mut graph.states),
            labels: Vec::new(),
            has_spans,
            still_after: rules.world.still_after(),
            reachable: 0,
            doomed: 0,
            dead_end: None,
            keys_found: KeySet::default(),
            memory: 0,
        };
        if has_spans {
            survey.end_spans_at_water(&rules, meter)?;
        }
        survey.label_winning_states(&rules, &graph.winning_states, meter)?;
        survey.search_backwards(&graph, meter)?;
        survey.summarise(&graph.parents, meter)?;

        meter.free(graph.first_edge_into);
        meter.free(graph.next_edge);
        meter.free(graph.winning_states);
        survey.memory = meter.memory();
        Ok(survey)
    }

    /// Makes each span end in the last turn before the water reaches the hero's cell.
    fn end_spans_at_water(&mut self, rules: &Rules<'_>, meter: &mut Meter<'_>) -> Metered<()> {
        for id in 0..narrow(self.states.len()) {
            if let Some(hero) = self.hero_of(id) {
                self.states[id as usize].last_dry_turn = self.last_dry_turn(rules, hero);
            }
            meter.work(1)?;
        }
        Ok(())
    }

    /// Gives a label of one move to each state that is one move from a win.
    fn label_winning_states(
        &mut self,
        rules: &Rules<'_>,
        winning_states: &[WinningState],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        for &WinningState { id, moves } in winning_states {
            // A winning move is possible for as long as the cell that it enters is dry.
            let hero = self.hero_of(id).unwrap_or_default();
            let deadline = ones(moves)
                .map(|index| self.last_dry_turn(rules, Move::ALL[index].step_from(hero)))
                .max();
            self.add_label(id, 1, deadline.unwrap_or(FOREVER), meter)?;
        }
        Ok(())
    }

    /// Returns the cell of the first hero in the state `id`.
    fn hero_of(&self, id: u32) -> Option<Pos> {
        self.position_of(id).pieces.heroes().first().copied()
    }

    /// Returns the last turn in which `pos` is dry. Without spans, the turn is part of each state
    /// and no deadline is needed, so the result is then always [`FOREVER`].
    fn last_dry_turn(&self, rules: &Rules<'_>, pos: Pos) -> u32 {
        if !self.has_spans || !self.level.map().contains(pos) {
            return FOREVER;
        }
        match rules.world.wet_after(pos) {
            Some(wet_after) => wet_after - 1,
            None => FOREVER,
        }
    }

    /// Runs the backward BFS. The labels are created in order of their moves, so their list is also
    /// the queue.
    fn search_backwards(&mut self, graph: &ReverseGraph, meter: &mut Meter<'_>) -> Metered<()> {
        let mut head = 0;
        while let Some(&label) = self.labels.get(head) {
            // To arrive by the deadline, the hero must leave the previous state one turn earlier.
            let earlier_deadline = match label.deadline {
                FOREVER => Some(FOREVER),
                deadline => deadline.checked_sub(1),
            };
            if let Some(deadline) = earlier_deadline {
                let mut edge = graph.first_edge_into[label.state as usize];
                while edge != END_OF_LIST {
                    let previous_state = edge / narrow(graph.edges_per_state);
                    self.add_label(previous_state, label.moves + 1, deadline, meter)?;
                    edge = graph.next_edge[edge as usize];
                }
            }
            head += 1;
            meter.work(1)?;
        }
        Ok(())
    }

    /// Records that the state `id` can be won in `moves` moves until `deadline`. It does nothing if
    /// the hero cannot be there in time, or if an existing label is at least as good.
    #[inline]
    fn add_label(
        &mut self,
        id: u32,
        moves: u32,
        deadline: u32,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let state = &mut self.states[id as usize];
        let deadline = deadline.min(state.last_dry_turn);
        if deadline < state.first_turn {
            return Ok(());
        }

        if let Some(latest) = self.labels.get_mut(state.latest_label as usize) {
            if latest.deadline >= deadline {
                return Ok(());
            }
            if latest.moves == moves {
                latest.deadline = deadline;
                return Ok(());
            }
        }

        let label = WinLabel {
            state: id,
            moves,
            deadline,
            next_shorter: state.latest_label,
        };
        state.latest_label = next_link(self.labels.len())?;
        meter.push(&mut self.labels, label)
    }

    /// Counts the positions, collects the keys that can be found, and finds the nearest dead end.
    fn summarise(&mut self, parents: &Parents, meter: &mut Meter<'_>) -> Metered<()> {
        // This is the earliest turn in which some position is doomed, and the id of its state.
        let mut nearest_doomed: Option<(u32, u32)> = None;
        for id in 0..narrow(self.states.len()) {
            let doomed_turns = self.doomed_turns(id);
            let first_doomed = *doomed_turns.start();
            if !doomed_turns.is_empty()
                && nearest_doomed.is_none_or(|(turn, _)| first_doomed < turn)
            {
                nearest_doomed = Some((first_doomed, id));
            }

            self.reachable = self.reachable.saturating_add(self.turns(id).count());
            self.doomed = self.doomed.saturating_add(doomed_turns.count());
            self.keys_found = self
                .keys_found
                .union(Position::keys_in(self.records.get(id)));
            meter.work(1)?;
        }

        if let Some((turn, id)) = nearest_doomed {
            // The route goes to the state, and then waits there until it is too late.
            let mut moves = Vec::from(parents.route(id, None, meter)?);
            meter.extend_to(&mut moves, turn as usize, Move::Wait)?;
            self.dead_end = Some(moves.into());
        }
        Ok(())
    }
}
