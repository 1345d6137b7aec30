//! Every position of a level, and its distance to a win: one search forwards from the start that
//! notes each move, and one backwards along those moves from the wins.

use crate::base::budget::{Meter, Metered, Shortage};
use crate::base::interner::Interner;
use crate::base::narrow;
use crate::level::{KeySet, Level, MAX_PIECES, Pos};
use crate::rules::{Position, Route, Rules, Status};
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

/// The moves into each position, as linked lists. A move's number tells where it comes from: each
/// position has one number for every move of the motion.
#[derive(Default)]
struct Arrivals {
    latest: Vec<u32>,
    earlier: Vec<u32>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(level: &'a Level, meter: &mut Meter<'_>) -> Metered<Self> {
        let mut survey = Self {
            level,
            positions: Interner::default(),
            distances: Vec::new(),
            doomed: 0,
            dead_end: None,
            keys_found: KeySet::default(),
            memory: 0,
        };
        let (rules, mut parents) = (Rules::new(level, meter)?, Parents::default());
        let arrivals = survey.spread(&rules, &mut parents, meter)?;
        survey.measure(&arrivals, narrow(rules.moves().len()), meter)?;
        if let Some(doomed) = survey.distances.iter().position(|&distance| distance == NONE) {
            survey.dead_end = Some(parents.route(narrow(doomed), None, meter)?);
        }
        meter.free(arrivals.earlier);
        meter.free(arrivals.latest);
        Ok(Self { memory: meter.memory(), ..survey })
    }

    /// Finds every position, and marks those that are one move from a win.
    fn spread(
        &mut self,
        rules: &Rules<'_>,
        parents: &mut Parents,
        meter: &mut Meter<'_>,
    ) -> Metered<Arrivals> {
        let mut arrivals = Arrivals::default();
        let record = &mut [0; MAX_PIECES + 2][..Position::record_len(self.level)];
        self.positions.reset(record.len());
        Position::start(self.level).pack(record);
        self.positions.intern(record, meter)?;
        meter.push(&mut arrivals.latest, NONE)?;
        parents.reset(meter)?;

        while self.distances.len() < self.positions.len() {
            let id = narrow(self.distances.len());
            let from = Position::unpack(self.positions.get(id), self.level);
            self.keys_found = KeySet::from_bits(self.keys_found.to_bits() | from.keys.to_bits());
            let mut distance = NONE;
            for &step in rules.moves() {
                let number = u32::try_from(arrivals.earlier.len()).ok().filter(|&n| n != NONE);
                let number = number.ok_or(Shortage::Memory)?;
                let (mut to, mut earlier) = (from, NONE);
                match rules.turn(&mut to, step) {
                    Ok(Status::Won) => distance = 1,
                    Ok(Status::Playing) => {
                        to.pack(record);
                        let (to, is_new) = self.positions.intern(record, meter)?;
                        if is_new {
                            meter.push(&mut arrivals.latest, NONE)?;
                            parents.push(id, step, meter)?;
                        }
                        earlier = std::mem::replace(&mut arrivals.latest[to as usize], number);
                    }
                    Ok(Status::Lost(_)) | Err(_) => {}
                }
                meter.push(&mut arrivals.earlier, earlier)?;
            }
            meter.push(&mut self.distances, distance)?;
            meter.work(rules.turn_cost())?;
        }
        Ok(arrivals)
    }

    /// Carries the distances back from the positions that have one.
    fn measure(&mut self, arrivals: &Arrivals, moves: u32, meter: &mut Meter<'_>) -> Metered<()> {
        let mut queue = Vec::new();
        meter.reserve(&mut queue, self.distances.len())?;
        queue.extend((0..).zip(&self.distances).filter(|&(_, &d)| d == 1).map(|(id, _)| id));
        let mut done = 0;
        while let Some(&to) = queue.get(done) {
            let mut arrival = arrivals.latest[to as usize];
            while arrival != NONE {
                let from = arrival / moves;
                if self.distances[from as usize] == NONE {
                    self.distances[from as usize] = self.distances[to as usize] + 1;
                    queue.push(from);
                }
                arrival = arrivals.earlier[arrival as usize];
            }
            done += 1;
            meter.work(1)?;
        }
        self.doomed = self.distances.len() - queue.len();
        meter.free(queue);
        Ok(())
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
