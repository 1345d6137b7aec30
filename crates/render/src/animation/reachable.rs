//! The cells that a hero can reach in a level that cannot be won, by breadth-first search.

use talchul_core::base::budget::{Meter, Metered, Watcher};
use talchul_core::level::{Board, Cell, Features, Goal, Level, Motion, Pos};
use talchul_core::rules::{Distances, Move, Position, Route, Rules};
use talchul_core::solve::layered_bfs::{LayeredBfs, RulesSpace, StateSpace};

/// The most that the search uses, whatever the budget.
const MAX_MEMORY: usize = 96 << 20;
/// The features among which the shortest routes pass every cell that any route does.
const SHORTEST_ROUTES_SUFFICE: Features = Features::of(&[
    Features::WALK,
    Features::KING,
    Features::TILT,
    Features::GOAL_EXIT,
    Features::GOAL_EDGE,
    Features::GOAL_KEYS,
    Features::LIMIT,
    Features::KEYS,
    Features::WATER,
    Features::BLOCKS,
    Features::DECOYS,
    Features::SEVERAL_HEROES,
]);

#[derive(Debug)]
pub(super) struct Reachable {
    /// For each cell, whether a hero can stand on it or roll over it, and live.
    pub(super) cells: Vec<bool>,
    /// A shortest route to where the goal is nearest.
    pub(super) route: Route,
    pub(super) is_complete: bool,
}

/// Searches until the meter's spare memory runs out or `watch` cancels, and returns what it has.
pub(super) fn search(
    rules: &Rules<'_>,
    meter: &mut Meter<'_>,
    watch: Option<Watcher<'_>>,
) -> Metered<Reachable> {
    let space = if rules.level.has_only(SHORTEST_ROUTES_SUFFICE) {
        RulesSpace::new(rules)
    } else {
        RulesSpace::complete(rules)
    };
    search_in(space, rules, meter, watch)
}

/// Does the work of [`search`] in the given state space.
pub(super) fn search_in<'a>(
    inner: RulesSpace<'a>,
    rules: &'a Rules<'a>,
    meter: &mut Meter<'_>,
    watch: Option<Watcher<'_>>,
) -> Metered<Reachable> {
    let (level, held) = (&*rules.level, meter.memory());
    let (map, goal) = (level.map(), GoalDistances::new(level, meter)?);
    let mut cells = meter.filled(map.rows() * map.cols(), false)?;
    map.pieces()
        .heroes()
        .iter()
        .for_each(|&hero| cells[map.index(hero)] = true);
    let nearest = (goal.distance(&Position::start(level)), inner.start());
    let (mut space, mut bfs) = (
        TracingSpace {
            rules,
            inner,
            cells,
            goal,
            nearest,
        },
        LayeredBfs::default(),
    );
    let own_meter = &mut Meter::new(meter.spare().min(MAX_MEMORY), watch);
    let is_complete = bfs
        .solve(&mut space, level.settings().most_moves(), own_meter)
        .is_ok();
    let route = bfs
        .route_to(&space.nearest.1, &mut Meter::unlimited())
        .unwrap_or_default();
    meter.refund(meter.memory() - held);
    Ok(Reachable {
        cells: space.cells,
        route,
        is_complete,
    })
}

/// The state space of the rules, which also notes where the heroes go.
struct TracingSpace<'a> {
    rules: &'a Rules<'a>,
    inner: RulesSpace<'a>,
    cells: Vec<bool>,
    goal: GoalDistances<'a>,
    /// The least distance so far, and the record of the first position that had it.
    nearest: (Distance, Vec<u32>),
}

impl StateSpace for TracingSpace<'_> {
    fn start(&self) -> Vec<u32> {
        self.inner.start()
    }

    fn expand(
        &mut self,
        from: &[u32],
        mut reach: impl FnMut(Move, &[u32]) -> Metered<()>,
    ) -> Metered<u64> {
        let (before, map) = (self.inner.position(from), self.rules.level.map());
        self.inner.expand(from, |step, record| {
            reach(step, record)?;
            // The move is known to be legal, and is made again only to see where it passes.
            let mut to = before;
            let _ = self.rules.watched_turn(&mut to, step, |travel| {
                for pos in travel.cells(step).filter(|_| travel.is_hero) {
                    self.cells[map.index(pos)] = true;
                }
            });
            let distance = self.goal.distance(&to);
            if distance < self.nearest.0 {
                self.nearest = (distance, record.to_vec());
            }
            Ok(())
        })
    }

    fn next_turn(&mut self) {
        self.inner.next_turn();
    }

    fn cost(&self) -> usize {
        self.inner.cost()
    }
}

/// The heroes left, then the nearest one's steps round the walls and over them, then the keys left.
/// Where the exit is no use without every key, the keys left come first instead of the heroes.
type Distance = (usize, Option<[usize; 2]>, usize);

/// The steps from each cell to a way out, were every door open: round the walls, and over them.
struct GoalDistances<'a>(&'a Level, [Distances; 2]);

impl<'a> GoalDistances<'a> {
    #[deny(clippy::wildcard_enum_match_arm)]
    fn new(level: &'a Level, meter: &mut Meter<'_>) -> Metered<Self> {
        let map = level.map();
        meter.charge(map.rows() * map.cols() * size_of::<Cell>())?;
        let ground = Board::from_fn(map.rows(), map.cols(), |pos| map.ground(pos));
        let mut search = |ignores_walls: bool| {
            let is_open = |pos: Pos| ignores_walls || ground[pos] != Cell::Wall;
            let ways_out = ground.places().filter(|&pos| match level.settings().goal {
                Goal::Edge => is_open(pos) && ground.is_on_border(pos),
                Goal::Exit | Goal::Keys | Goal::Stop | Goal::Flood => ground[pos] == Cell::Exit,
                _ => unreachable!("every variant has an arm above"),
            });
            let moves = match level.settings().motion {
                Motion::Knight if !ignores_walls => Move::all_for(Motion::Knight),
                Motion::Walk | Motion::King | Motion::Tilt | Motion::Knight => &Move::STRAIGHT,
                _ => unreachable!("every variant has an arm above"),
            };
            Distances::metered(&ground, ways_out, moves, |pos, _| is_open(pos), meter)
        };
        Ok(Self(level, [search(false)?, search(true)?]))
    }

    fn distance(&self, position: &Position) -> Distance {
        let (Self(level, both), heroes) = (self, position.pieces.heroes());
        let steps = |&pos: &Pos| {
            both.each_ref()
                .map(|it| it.steps(pos).unwrap_or(usize::MAX))
        };
        let keys_left = level.map().keys().len() - position.keys.len();
        let first = if level.settings().goal == Goal::Stop {
            keys_left
        } else {
            heroes.len()
        };
        (first, heroes.iter().map(steps).min(), keys_left)
    }
}
