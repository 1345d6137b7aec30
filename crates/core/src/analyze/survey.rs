//! Every position of a level, and its distance to a win: a BFS forwards from the start that records
//! each edge, and a BFS backwards along those edges from the wins.
//!
//! A walker can wait, and water only ever takes moves away. So it can be on a cell with some keys
//! in one *span* of turns, from its first arrival until the water comes, and one *state* stands
//! for all those positions. Leaving later may force a longer way, so the backward search gives a
//! state *labels*: it can be won in so many moves, until such a *deadline*. On other levels a state
//! is one position, and has at most one label, with no deadline.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::Standing;
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered, Shortage};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{Features, KeySet, Level, Pos, Settings};
use crate::rules::{Game, Move, Position, Route, Rules, Status};
use crate::solve::layered_bfs::{self, Edge, Next, RulesSpace, Visitor};
use crate::solve::parents::Parents;

const NONE: u32 = u32::MAX;
const FOR_EVER: u32 = u32::MAX;

/// The features among which a state is a span of turns.
const SPANNED: Features = Features::of(&[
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
    pub(super) level: Cow<'a, Level>,
    /// Numbered in the order found, so the nearest to the start come first.
    records: Interner,
    states: Vec<State>,
    labels: Vec<Label>,
    has_spans: bool,
    still_after: u32,
    reachable: usize,
    doomed: usize,
    dead_end: Option<Route>,
    /// The keys that are held in any position.
    pub(super) keys_found: KeySet,
    pub(crate) memory: usize,
}

#[derive(Clone, Copy, Debug)]
struct State {
    /// The fewest moves that reach it.
    first: u32,
    /// The last turn before the water comes, if it is a span.
    last: u32,
    /// Its label with the latest deadline.
    label: u32,
}

#[derive(Clone, Copy, Debug)]
struct Label {
    state: u32,
    moves: u32,
    deadline: u32,
    /// The label of this state with the next fewer moves, and an earlier deadline.
    quicker: u32,
}

/// The graph of states, with its edges reversed.
#[derive(Default)]
struct ReverseGraph {
    /// The edges into each state, as linked lists. Each state has `degree` numbers for the
    /// edges out of it, so an edge's number tells where it comes from.
    first_edge: Vec<u32>,
    next_edge: Vec<u32>,
    degree: usize,
    parents: Parents,
    states: Vec<State>,
    /// The states that are one move from a win, each with a bit for every such move.
    winners: Vec<(u32, u64)>,
}

impl ReverseGraph {
    fn add_state(&mut self, first: u32, meter: &mut Meter<'_>) -> Metered<()> {
        meter.push(&mut self.first_edge, NONE)?;
        meter.push(
            &mut self.states,
            State {
                first,
                last: FOR_EVER,
                label: NONE,
            },
        )
    }
}

impl Visitor for ReverseGraph {
    #[inline(always)]
    fn edge(&mut self, edge: Edge, meter: &mut Meter<'_>) -> Metered<()> {
        if edge.is_new {
            self.add_state(self.states[edge.from as usize].first + 1, meter)?;
            self.parents.push(edge.from, edge.step, meter)?;
        }
        let number = u32::try_from(self.next_edge.len())
            .ok()
            .filter(|&number| number != NONE);
        let first = &mut self.first_edge[edge.to as usize];
        meter.push(
            &mut self.next_edge,
            std::mem::replace(first, number.ok_or(Shortage::Memory)?),
        )
    }

    #[inline(always)]
    fn expanded(&mut self, state: u32, wins: u64, meter: &mut Meter<'_>) -> Metered<Next> {
        meter.extend_to(
            &mut self.next_edge,
            (state as usize + 1) * self.degree,
            NONE,
        )?;
        if wins != 0 {
            meter.push(&mut self.winners, (state, wins))?;
        }
        Ok(Next::Continue)
    }
}

impl<'a> Survey<'a> {
    pub(crate) fn new(level: &'a Level, meter: &mut Meter<'_>) -> Metered<Self> {
        let (rules, mut records) = (Rules::new(level, meter)?, Interner::default());
        let has_spans = level.has_only(SPANNED);
        let mut graph = ReverseGraph {
            degree: rules.moves().len(),
            ..ReverseGraph::default()
        };
        let mut space = if has_spans {
            RulesSpace::new(&rules)
        } else {
            RulesSpace::complete(&rules)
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
        survey.label_winners(&rules, &graph.winners, meter)?;
        survey.search_backwards(&graph, meter)?;
        survey.count(&graph.parents, meter)?;
        meter.free(graph.first_edge);
        meter.free(graph.next_edge);
        meter.free(graph.winners);
        Ok(Self {
            memory: meter.memory(),
            ..survey
        })
    }

    /// Ends each span where the water does, and labels the states that are one move from a win.
    fn label_winners(
        &mut self,
        rules: &Rules<'_>,
        winners: &[(u32, u64)],
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let (level, has_spans) = (&*rules.level, self.has_spans);
        let last_dry = |pos: Pos| {
            let is_timed = has_spans && level.map().contains(pos);
            is_timed
                .then(|| rules.world.wet_after(pos))
                .flatten()
                .map_or(FOR_EVER, |wet| wet - 1)
        };
        let hero = |records: &Interner, id| {
            Position::unpack(records.get(id), level)
                .pieces
                .heroes()
                .first()
                .copied()
        };
        for (id, state) in (0..).zip(&mut self.states).filter(|_| has_spans) {
            state.last = hero(&self.records, id).map_or(FOR_EVER, last_dry);
            meter.work(1)?;
        }
        for &(id, wins) in winners {
            let from = hero(&self.records, id).unwrap_or_default();
            let deadline = ones(wins)
                .map(|step| last_dry(Move::ALL[step].step_from(from)))
                .max();
            self.relax(id, 1, deadline.unwrap_or(FOR_EVER), meter)?;
        }
        Ok(())
    }

    /// The labels are made in order of their moves, so they are also the queue.
    fn search_backwards(&mut self, graph: &ReverseGraph, meter: &mut Meter<'_>) -> Metered<()> {
        let mut done = 0;
        while let Some(&Label {
            state,
            moves,
            deadline,
            ..
        }) = self.labels.get(done)
        {
            let earlier = deadline.checked_sub((deadline != FOR_EVER).into());
            let mut edge = graph.first_edge[state as usize];
            while let Some(deadline) = earlier.filter(|_| edge != NONE) {
                self.relax(edge / narrow(graph.degree), moves + 1, deadline, meter)?;
                edge = graph.next_edge[edge as usize];
            }
            done += 1;
            meter.work(1)?;
        }
        Ok(())
    }

    /// Notes that a state can be won in `moves` until `deadline`, unless that is no news.
    #[inline]
    fn relax(&mut self, id: u32, moves: u32, deadline: u32, meter: &mut Meter<'_>) -> Metered<()> {
        let state = &mut self.states[id as usize];
        let deadline = deadline.min(state.last);
        match self.labels.get_mut(state.label as usize) {
            _ if deadline < state.first => {}
            Some(known) if known.deadline >= deadline => {}
            Some(known) if known.moves == moves => known.deadline = deadline,
            _ => {
                let number = u32::try_from(self.labels.len())
                    .ok()
                    .filter(|&it| it != NONE);
                let quicker = std::mem::replace(&mut state.label, number.ok_or(Shortage::Memory)?);
                meter.push(
                    &mut self.labels,
                    Label {
                        state: id,
                        moves,
                        deadline,
                        quicker,
                    },
                )?;
            }
        }
        Ok(())
    }

    /// Adds up the positions, and finds the nearest that is doomed.
    fn count(&mut self, parents: &Parents, meter: &mut Meter<'_>) -> Metered<()> {
        let (mut keys_found, mut nearest) = (0, None);
        for id in 0..narrow(self.states.len()) {
            let (all, doomed) = (self.stay(id), self.doomed_stay(id));
            if !doomed.is_empty() && nearest.is_none_or(|(moves, _)| *doomed.start() < moves) {
                nearest = Some((*doomed.start(), id));
            }
            self.reachable = self.reachable.saturating_add(all.count());
            self.doomed = self.doomed.saturating_add(doomed.count());
            keys_found |= Position::keys_in(self.records.get(id)).to_bits();
            meter.work(1)?;
        }
        self.keys_found = KeySet::from_bits(keys_found);
        if let Some((moves, id)) = nearest {
            let mut route = Vec::from(parents.route(id, None, meter)?);
            meter.extend_to(&mut route, moves as usize, Move::Wait)?;
            self.dead_end = Some(route.into());
        }
        Ok(())
    }

    /// For each position of a state, the fewest moves that reach it.
    fn stay(&self, id: u32) -> RangeInclusive<u32> {
        let State { first, last, .. } = self.states[id as usize];
        first..=if self.has_spans {
            last.min(self.still_after).max(first)
        } else {
            first
        }
    }

    /// The part of its [stay](Self::stay) in which it is doomed.
    fn doomed_stay(&self, id: u32) -> RangeInclusive<u32> {
        let (first, last) = self.stay(id).into_inner();
        self.labels_of(id)
            .next()
            .map_or(first, |label| label.deadline.saturating_add(1))..=last
    }

    /// The latest deadline first.
    fn labels_of(&self, id: u32) -> impl Iterator<Item = &Label> {
        let label = |number: u32| self.labels.get(number as usize);
        std::iter::successors(label(self.states[id as usize].label), move |it| {
            label(it.quicker)
        })
    }

    fn distance(&self, id: u32, turn: u32) -> Option<usize> {
        let in_time = self
            .labels_of(id)
            .take_while(|label| label.deadline >= turn);
        in_time.last().map(|label| label.moves as usize)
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
        let (ours, theirs) = (&*self.level, game.level());
        let rules = |level: &Level| Settings {
            limit: None,
            ..level.settings()
        };
        assert!(
            std::ptr::eq(ours, theirs)
                || (ours.map(), rules(ours)) == (theirs.map(), rules(theirs)),
            "the game is not of the surveyed level"
        );
        match game.status() {
            Status::Won => Some(0),
            Status::Lost(_) => None,
            Status::Playing => self.distance_from(game.position()),
        }
    }

    /// How many positions there are, the start included.
    #[must_use]
    pub fn reachable(&self) -> usize {
        self.reachable
    }

    /// How many of them can no longer be won.
    #[must_use]
    pub fn doomed(&self) -> usize {
        self.doomed
    }

    /// The positions, the start first, in order of the moves that it takes to reach them.
    #[expect(
        clippy::missing_panics_doc,
        reason = "the survey had the memory for the rules"
    )]
    pub fn positions(&self) -> impl Iterator<Item = Standing> {
        // A BFS again, in which a state comes once for each turn of its span.
        let rules = Rules::new(&self.level, &mut Meter::unlimited()).expect("out of memory");
        let mut last_turns = vec![NONE; self.states.len()];
        let mut is_new = move |it: &Position| {
            std::mem::replace(&mut last_turns[self.id_of(it) as usize], it.turn) != it.turn
        };
        let start =
            Some(Position::start(&self.level)).filter(|it| self.reachable > 0 && is_new(it));
        let mut queue = VecDeque::from_iter(start);
        std::iter::from_fn(move || {
            let position = queue.pop_front()?;
            for &step in rules.moves() {
                let mut next = position;
                if rules.turn(&mut next, step) == Ok(Status::Playing) && is_new(&next) {
                    queue.push_back(next);
                }
            }
            Some(Standing {
                position,
                moves_to_win: self.distance_from(&position),
            })
        })
    }

    pub(crate) fn into_owned(self) -> Survey<'static> {
        let Self {
            level,
            records,
            states,
            labels,
            has_spans,
            still_after,
            reachable,
            doomed,
            dead_end,
            keys_found,
            memory,
        } = self;
        let level = Cow::Owned(level.into_owned());
        Survey {
            level,
            records,
            states,
            labels,
            has_spans,
            still_after,
            reachable,
            doomed,
            dead_end,
            keys_found,
            memory,
        }
    }

    /// The fewest moves that win from a position in which the game goes on.
    pub(crate) fn distance_from(&self, position: &Position) -> Option<usize> {
        self.distance(self.id_of(position), position.turn)
    }

    pub(crate) fn id_of(&self, position: &Position) -> u32 {
        let turn = if self.has_spans { 0 } else { position.turn };
        let record = &mut [0; Position::MAX_RECORD_LEN][..Position::record_len(&self.level)];
        Position { turn, ..*position }.pack(record, &self.level);
        self.records
            .find(record)
            .expect("a survey has every position")
    }

    /// Each state as one of its positions, with whether any is doomed, and the last turn in which
    /// one is not. That is `u32::MAX` if there is no last.
    pub(super) fn outlooks(&self) -> impl Iterator<Item = (Position, bool, Option<u32>)> {
        (0..narrow(self.states.len())).map(|id| {
            let last = self
                .labels_of(id)
                .next()
                .map(|it| it.deadline.min(*self.stay(id).end()));
            let last = last.map(|last| {
                if last < self.still_after {
                    last
                } else {
                    FOR_EVER
                }
            });
            let position = Position::unpack(self.records.get(id), &self.level);
            (position, !self.doomed_stay(id).is_empty(), last)
        })
    }

    pub(super) fn dead_end(&self) -> Option<&Route> {
        self.dead_end.as_ref()
    }
}
