//! The survey of a level: every position that can be reached, with its distance to a win.
//!
//! On most levels the hero can wait, and water only ever takes moves away. So the hero can be on a
//! cell with a given set of keys during one *span* of turns, from its first arrival until the water
//! comes. The survey stores one *state* for all the positions of such a span.
//!
//! A hero who leaves the cell later may have to take a longer way. So a state has a list of
//! *labels*, and each label says that the game can be won in a certain number of moves until a
//! *deadline*. The deadline is the last turn in which the hero may leave the cell.
//!
//! On other levels, such as those with blocks, a state is a single position. It then has at most
//! one label, which has no deadline.
//!
//! This file answers questions from the states and the labels. `build.rs` computes them.

mod build;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::Standing;
use crate::base::budget::Meter;
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{KeySet, Level};
use crate::rules::{Game, Position, Route, Rules, Status};

/// Marks the end of a linked list. It is past the end of every buffer.
const END_OF_LIST: u32 = u32::MAX;
/// The last turn of a period that never ends.
pub(super) const FOREVER: u32 = u32::MAX;

/// All the positions of a level that can be reached with the game neither won nor lost. The level's
/// limit is ignored.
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
    /// The record of each state, which is its position packed into a few words. The ids follow the
    /// order in which the states were found, so the nearest to the start come first.
    records: Interner,
    /// The states, indexed by their ids.
    states: Vec<SurveyState>,
    labels: Vec<WinLabel>,
    /// Whether a state is a span of turns. If not, it is a single position.
    has_spans: bool,
    /// The number of turns after which the water and the blocks no longer change. A position's turn
    /// stops counting there.
    still_after: u32,
    reachable: usize,
    doomed: usize,
    /// A shortest route to a doomed position.
    dead_end: Option<Route>,
    /// The keys that are held in at least one position.
    pub(super) keys_found: KeySet,
    /// The number of bytes that were counted against the budget when the survey was complete.
    pub(super) memory: usize,
}

/// One position, or one span of positions that differ only in their turn.
#[derive(Clone, Copy, Debug)]
struct SurveyState {
    /// The fewest moves that reach the state.
    first_turn: u32,
    /// The last turn before the water reaches the hero's cell. It is [`FOREVER`] if the water
    /// never does, or if the state is not a span.
    last_dry_turn: u32,
    /// The index of the state's label with the latest deadline, or [`END_OF_LIST`] if it has none.
    latest_label: u32,
}

/// The fact that the game can be won from `state` in `moves` moves, in any turn up to `deadline`.
#[derive(Clone, Copy, Debug)]
struct WinLabel {
    state: u32,
    moves: u32,
    deadline: u32,
    /// The index of the state's next label, which has fewer moves and an earlier deadline, or
    /// [`END_OF_LIST`].
    next_shorter: u32,
}

/// What the danger map needs to know about one state.
pub(super) struct StateSummary {
    /// One of the state's positions.
    pub(super) position: Position,
    /// Whether at least one of its positions is doomed.
    pub(super) has_doomed: bool,
    /// The last turn in which its position can be won, which may be [`FOREVER`]. It is `None` if
    /// all its positions are doomed.
    pub(super) last_winnable_turn: Option<u32>,
}

impl Survey<'_> {
    /// Returns the fewest moves that win `game` from its current position, ignoring the limit. It
    /// is 0 if the game is won, and `None` if the game is lost or can no longer be won.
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
    /// Panics if the game is played on another level. The two levels may differ only in their
    /// limit, their title and the user's own fields.
    #[must_use]
    pub fn moves_to_win(&self, game: &Game<'_>) -> Option<usize> {
        assert!(
            self.has_same_positions(game.level()),
            "the game is not of the surveyed level"
        );
        match game.status() {
            Status::Won => Some(0),
            Status::Lost(_) => None,
            Status::Playing => self.distance_from(game.position()),
        }
    }

    /// Returns the number of positions, including the start.
    #[must_use]
    pub fn reachable(&self) -> usize {
        self.reachable
    }

    /// Returns the number of positions from which the game can no longer be won.
    #[must_use]
    pub fn doomed(&self) -> usize {
        self.doomed
    }

    /// Iterates over the positions, in order of the number of moves that it takes to reach them.
    /// The start comes first.
    #[expect(
        clippy::missing_panics_doc,
        reason = "the survey had the memory for the rules"
    )]
    pub fn positions(&self) -> impl Iterator<Item = Standing> {
        // This is a new breadth-first search, which visits a state once for each turn of its span.
        // It meets those turns in order, so it only has to remember the latest turn of each state.
        let rules = Rules::new(&self.level, &mut Meter::unlimited()).expect("out of memory");
        let not_visited = u32::MAX;
        let mut latest_turns = vec![not_visited; self.states.len()];
        let mut enqueue_if_new = move |queue: &mut VecDeque<Position>, position: Position| {
            let latest_turn = &mut latest_turns[self.id_of(&position) as usize];
            if *latest_turn != position.turn {
                *latest_turn = position.turn;
                queue.push_back(position);
            }
        };

        let mut queue = VecDeque::new();
        if self.reachable > 0 {
            enqueue_if_new(&mut queue, Position::start(&self.level));
        }
        std::iter::from_fn(move || {
            let position = queue.pop_front()?;
            for &step in rules.moves() {
                let mut next = position;
                if rules.turn(&mut next, step) == Ok(Status::Playing) {
                    enqueue_if_new(&mut queue, next);
                }
            }
            Some(Standing {
                position,
                moves_to_win: self.distance_from(&position),
            })
        })
    }

    /// Returns whether `level` has the same positions as the surveyed level.
    fn has_same_positions(&self, level: &Level) -> bool {
        let surveyed = &*self.level;
        if std::ptr::eq(surveyed, level) {
            return true;
        }
        surveyed.map() == level.map()
            && surveyed.settings().without_limit() == level.settings().without_limit()
    }

    /// Returns the fewest moves that win from `position`, in which the game must not be over.
    pub(super) fn distance_from(&self, position: &Position) -> Option<usize> {
        let labels = self.labels_of(self.id_of(position));
        let shortest_in_time = labels
            .take_while(|label| label.deadline >= position.turn)
            .last()?;
        Some(shortest_in_time.moves as usize)
    }

    /// Returns the id of the state that `position` belongs to. The game must not be over.
    pub(super) fn id_of(&self, position: &Position) -> u32 {
        // The record of a span leaves the turn out.
        let turn = if self.has_spans { 0 } else { position.turn };
        let record = &mut [0; Position::MAX_RECORD_LEN][..Position::record_len(&self.level)];
        Position { turn, ..*position }.pack(record, &self.level);
        self.records
            .find(record)
            .expect("a survey has every position")
    }

    /// Iterates over the summaries of all the states.
    pub(super) fn summaries(&self) -> impl Iterator<Item = StateSummary> {
        (0..narrow(self.states.len())).map(|id| StateSummary {
            position: self.position_of(id),
            has_doomed: !self.doomed_turns(id).is_empty(),
            last_winnable_turn: self.last_winnable_turn(id),
        })
    }

    /// Returns a shortest route to a doomed position, or `None` if no position is doomed.
    pub(super) fn dead_end(&self) -> Option<&Route> {
        self.dead_end.as_ref()
    }

    /// Makes the survey own a copy of its level.
    pub(super) fn into_owned(self) -> Survey<'static> {
        Survey {
            level: Cow::Owned(self.level.into_owned()),
            records: self.records,
            states: self.states,
            labels: self.labels,
            has_spans: self.has_spans,
            still_after: self.still_after,
            reachable: self.reachable,
            doomed: self.doomed,
            dead_end: self.dead_end,
            keys_found: self.keys_found,
            memory: self.memory,
        }
    }

    /// Returns the position in the record of the state `id`. For a span, its turn is 0.
    fn position_of(&self, id: u32) -> Position {
        Position::unpack(self.records.get(id), &self.level)
    }

    /// Returns the turns of a state. It has one position for each of them, and the turn is the
    /// fewest moves that reach that position.
    fn turns(&self, id: u32) -> RangeInclusive<u32> {
        let state = self.states[id as usize];
        if !self.has_spans {
            return state.first_turn..=state.first_turn;
        }
        // Once the water no longer changes, waiting longer does not make a new position.
        let last_turn = state.last_dry_turn.min(self.still_after);
        state.first_turn..=last_turn.max(state.first_turn)
    }

    /// Returns the [turns](Self::turns) in which a state's position is doomed.
    fn doomed_turns(&self, id: u32) -> RangeInclusive<u32> {
        let turns = self.turns(id);
        match self.labels_of(id).next() {
            Some(latest) => latest.deadline.saturating_add(1)..=*turns.end(),
            None => turns,
        }
    }

    /// Computes [`StateSummary::last_winnable_turn`].
    fn last_winnable_turn(&self, id: u32) -> Option<u32> {
        let latest = self.labels_of(id).next()?;
        let turn = latest.deadline.min(*self.turns(id).end());
        Some(if turn < self.still_after {
            turn
        } else {
            FOREVER
        })
    }

    /// Iterates over the labels of a state, from the latest deadline to the earliest.
    fn labels_of(&self, id: u32) -> impl Iterator<Item = &WinLabel> {
        let latest = self
            .labels
            .get(self.states[id as usize].latest_label as usize);
        std::iter::successors(latest, |label| self.labels.get(label.next_shorter as usize))
    }
}
