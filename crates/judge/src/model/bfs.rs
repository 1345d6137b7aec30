//! The textbook breadth-first search, with hooks wherever learners go wrong in it.

use std::collections::VecDeque;
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use talchul_core::rules::{Move, Route};

/// What a search makes of one move.
pub(crate) enum Step<State> {
    To(State),
    Won,
    Blocked,
    /// A `break` where a `continue` belongs: the moves after this one are not tried.
    SkipTheRest,
    /// A `return` where a `continue` belongs.
    GiveUp,
}

/// Which state a search takes next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Discipline {
    Queue,
    /// States are marked as they are pushed, or else as they are popped.
    Stack {
        on_push: bool,
    },
    /// A queue that is emptied when a new [stage](Puzzle::stage) enters it, or else leaves it.
    Staged {
        on_push: bool,
    },
}

/// A puzzle as one program understands it.
pub(crate) trait Puzzle {
    type State: Copy + Eq + Hash;

    fn start(&self) -> Self::State;

    fn discipline(&self) -> Discipline {
        Discipline::Queue
    }

    /// What a program that makes several searches begins a new one for.
    fn stage(_state: Self::State) -> u32 {
        0
    }

    /// Whether a state that is new wins.
    fn is_goal(&self, _state: Self::State) -> bool {
        false
    }

    /// Called for each state as it leaves the queue. False drops it.
    fn dequeue(&mut self, _state: Self::State) -> bool {
        true
    }

    /// Makes a move from a state that took `turn` moves to reach.
    fn step(&mut self, state: Self::State, turn: usize, step: Move) -> Step<Self::State>;

    /// Marks a state as visited, and tells whether it is new. The start comes by no move.
    fn visit(&self, visited: &mut Visited, state: Self::State, by: Option<Move>) -> bool;
}

/// The visited set, as a bit for each state's number.
#[derive(Clone, Default)]
pub(crate) struct Visited(Vec<u64>, FxHashSet<u64>);

impl Visited {
    pub(crate) fn contains(&self, number: usize) -> bool {
        self.0
            .get(number / 64)
            .is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    /// Adds `number`, and tells whether it is new.
    pub(crate) fn insert(&mut self, number: usize) -> bool {
        let (word, bit) = (number / 64, 1 << (number % 64));
        if word >= self.0.len() {
            self.0.resize(2 * word + 1, 0);
        }
        let is_new = self.0[word] & bit == 0;
        self.0[word] |= bit;
        is_new
    }

    /// As [`Self::insert`], for numbers that may be too far apart for a bit each.
    pub(crate) fn insert_wide(&mut self, number: u64) -> bool {
        match usize::try_from(number) {
            Ok(small @ ..0x40_0000) => self.insert(small),
            _ => self.1.insert(number),
        }
    }
}

struct Entry<State> {
    state: State,
    turn: usize,
    /// The entry before this one, and the move from it.
    parent: Option<(usize, Move)>,
}

/// The first win that the search finds within `limit` moves, or the best of all for a recursion.
pub(crate) fn shortest<P: Puzzle>(mut puzzle: P, moves: &[Move], limit: usize) -> Option<Route> {
    let (mut visited, discipline) = (Visited::default(), puzzle.discipline());
    puzzle.visit(&mut visited, puzzle.start(), None);
    let mut entries = vec![Entry {
        state: puzzle.start(),
        turn: 0,
        parent: None,
    }];
    let (mut pending, mut wins) = (VecDeque::from([0]), Vec::new());
    let is_stack = matches!(discipline, Discipline::Stack { .. });
    while let Some(head) = if is_stack {
        pending.pop_back()
    } else {
        pending.pop_front()
    } {
        let Entry {
            state,
            turn,
            parent,
        } = entries[head];
        let marks_late = discipline == Discipline::Stack { on_push: false };
        if let Some((_, step)) = parent.filter(|_| marks_late) {
            if puzzle.is_goal(state) {
                wins.push((turn, parent));
                continue;
            } else if turn >= limit || !puzzle.visit(&mut visited, state, Some(step)) {
                continue;
            }
        }
        let is_new_stage = |other| P::stage(other) != P::stage(state);
        if discipline == (Discipline::Staged { on_push: false })
            && parent.is_some_and(|(parent, _)| is_new_stage(entries[parent].state))
        {
            pending.clear();
        }
        if turn >= limit || !puzzle.dequeue(state) {
            continue;
        }
        let older = pending.len();
        for &step in moves {
            let parent = Some((head, step));
            match puzzle.step(state, turn, step) {
                Step::To(next) if !marks_late && !puzzle.visit(&mut visited, next, Some(step)) => {}
                Step::To(next) if marks_late || !puzzle.is_goal(next) => {
                    entries.push(Entry {
                        state: next,
                        turn: turn + 1,
                        parent,
                    });
                    if discipline == (Discipline::Staged { on_push: true }) && is_new_stage(next) {
                        pending = [entries.len() - 1].into();
                        break;
                    }
                    pending.push_back(entries.len() - 1);
                }
                Step::Blocked => {}
                Step::SkipTheRest => break,
                Step::GiveUp => return None,
                Step::Won if marks_late => {
                    wins.push((turn + 1, parent));
                    break;
                }
                Step::To(_) | Step::Won => return Some(route(&entries, parent)),
            }
        }
        if marks_late {
            // A recursion takes the first move first.
            pending.make_contiguous()[older..].reverse();
        }
    }
    wins.into_iter()
        .min_by_key(|win| win.0)
        .map(|(_, last)| route(&entries, last))
}

/// The route that ends with a move from an entry.
fn route<State>(entries: &[Entry<State>], last: Option<(usize, Move)>) -> Route {
    let parents = std::iter::successors(last, |&(entry, _)| entries[entry].parent);
    let backwards: Vec<_> = parents.map(|(_, step)| step).collect();
    backwards.into_iter().rev().collect()
}

/// How much a search has to do before its first win.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Work {
    /// The move sequences, which a search with no visited set tries one by one.
    pub(crate) paths: u64,
    /// The distinct states, which a queue must have room for.
    pub(crate) states: usize,
    pub(crate) wins: bool,
}

/// Counts the work within `depth` moves.
pub(crate) fn work(mut puzzle: impl Puzzle, moves: &[Move], depth: usize) -> Work {
    let mut layer = FxHashMap::from_iter([(puzzle.start(), 1_u64)]);
    let (mut work, mut visited) = (Work::default(), Visited::default());
    for turn in 0..depth {
        for (state, count) in std::mem::take(&mut layer) {
            if !puzzle.dequeue(state) {
                continue;
            }
            work.paths = work.paths.saturating_add(count);
            work.states += usize::from(puzzle.visit(&mut visited, state, None));
            for &step in moves {
                match puzzle.step(state, turn, step) {
                    Step::To(next) if !puzzle.is_goal(next) => {
                        let ways = layer.entry(next).or_default();
                        *ways = ways.saturating_add(count);
                    }
                    outcome => work.wins |= matches!(outcome, Step::To(_) | Step::Won),
                }
            }
        }
        if work.wins {
            break;
        }
    }
    work
}
