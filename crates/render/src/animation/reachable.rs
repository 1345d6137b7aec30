//! Finds what to show for a level that cannot be won: the cells that a hero can reach, and the
//! route that comes nearest to the goal.
//!
//! It runs the ordinary breadth-first search over a wrapper of the state space. The wrapper marks
//! every cell that a hero passes, and remembers the position that is nearest to the goal.

use talchul_core::base::budget::{Meter, Metered, Watcher};
use talchul_core::level::{Board, Cell, Features, Goal, Level, Motion, Pos};
use talchul_core::rules::{Distances, Move, Position, Route, Rules};
use talchul_core::solve::layered_bfs::{LayeredBfs, RulesSpace, StateSpace};

/// The most memory that the search uses, in bytes, even if the budget is larger.
const MAX_MEMORY: usize = 96 << 20;

/// In a level with only these features, every reachable cell lies on a shortest route to some
/// position. So the solver's usual search finds all the cells, although it skips positions that
/// cannot shorten a route.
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

/// The result of the search.
#[derive(Debug)]
pub(super) struct Reachable {
    /// For each cell in reading order, whether a hero can stand on it or roll over it and survive.
    pub(super) cells: Vec<bool>,
    /// A shortest route to the position that is nearest to the goal.
    pub(super) route: Route,
    /// False if the search stopped early, so that more cells may be reachable.
    pub(super) is_complete: bool,
}

/// Searches the level. If memory runs out or `watch` cancels, the result so far is returned.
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
    let level = &*rules.level;
    let map = level.map();
    let memory_before = meter.memory();

    let goal = GoalDistances::new(level, meter)?;
    let mut cells = meter.filled(map.rows() * map.cols(), false)?;
    for &hero in map.pieces().heroes() {
        cells[map.index(hero)] = true;
    }
    let mut space = TracingSpace {
        least_distance: goal.distance(&Position::start(level)),
        nearest: inner.start(),
        rules,
        inner,
        cells,
        goal,
    };

    // The search has a budget of its own, so that the picture can still be drawn if the search runs
    // out of memory.
    let search_meter = &mut Meter::new(meter.spare().min(MAX_MEMORY), watch);
    let mut bfs = LayeredBfs::default();
    let outcome = bfs.solve(&mut space, level.settings().max_moves(), search_meter);
    let route = bfs
        .route_to(&space.nearest, &mut Meter::unlimited())
        .unwrap_or_default();

    meter.refund(meter.memory() - memory_before);
    Ok(Reachable {
        cells: space.cells,
        route,
        is_complete: outcome.is_ok(),
    })
}

/// Wraps the state space of the rules, and records where the heroes go.
struct TracingSpace<'a> {
    rules: &'a Rules<'a>,
    inner: RulesSpace<'a>,
    /// For each cell, whether a hero has passed it.
    cells: Vec<bool>,
    goal: GoalDistances<'a>,
    /// The smallest distance to the goal among the positions so far.
    least_distance: Distance,
    /// The first position that had `least_distance`, in the state space's packed form.
    nearest: Vec<u32>,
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
        let before = self.inner.position(from);
        let map = self.rules.level.map();
        self.inner.expand(from, |step, record| {
            reach(step, record)?;

            // The move is known to be legal. It is made again only to see which cells it passes.
            let mut after = before;
            let _ = self.rules.watched_turn(&mut after, step, |travel| {
                if travel.is_hero {
                    for pos in travel.cells(step) {
                        self.cells[map.index(pos)] = true;
                    }
                }
            });

            let distance = self.goal.distance(&after);
            if distance < self.least_distance {
                self.least_distance = distance;
                self.nearest = record.to_vec();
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

/// How far a position is from the goal. The fields are compared from first to last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    /// The number of heroes still on the board. With the goal `stop` it is the number of missing
    /// keys instead, because the exit is of no use until every key is held.
    tasks_left: usize,
    /// The steps of the hero that is nearest to a way out, or `None` if no hero is on the board.
    nearest_hero: Option<StepsOut>,
    keys_left: usize,
}

/// The number of steps from a cell to a way out, which is an exit or, with the goal `edge`, a cell
/// on the border. A count is `usize::MAX` if there is no path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct StepsOut {
    /// The steps on a path that avoids walls.
    around_walls: usize,
    /// The steps if walls are ignored. This ranks the cells that have no path around the walls.
    through_walls: usize,
}

/// The steps from each cell to a way out, as if every door were open.
struct GoalDistances<'a> {
    level: &'a Level,
    around_walls: Distances,
    through_walls: Distances,
}

impl<'a> GoalDistances<'a> {
    #[deny(clippy::wildcard_enum_match_arm)]
    fn new(level: &'a Level, meter: &mut Meter<'_>) -> Metered<Self> {
        let map = level.map();
        meter.charge(map.rows() * map.cols() * size_of::<Cell>())?;
        let ground = Board::from_fn(map.rows(), map.cols(), |pos| map.ground(pos));

        // Searches outwards from every way out, with these moves, over the cells that are open.
        let mut search = |moves: &[Move], is_open: &dyn Fn(Pos) -> bool| {
            let ways_out = ground.places().filter(|&pos| match level.settings().goal {
                Goal::Edge => is_open(pos) && ground.is_on_border(pos),
                Goal::Exit | Goal::Keys | Goal::Stop | Goal::Flood => ground[pos] == Cell::Exit,
                _ => unreachable!(
                    "the enum is non-exhaustive, but clippy checks that no variant is missing"
                ),
            });
            Distances::metered(&ground, ways_out, moves, |pos, _| is_open(pos), meter)
        };
        // This is only an estimate, so straight steps are used for a king and for a tilt too.
        let moves = match level.settings().motion {
            Motion::Knight => Move::all_for(Motion::Knight),
            Motion::Walk | Motion::King | Motion::Tilt => &Move::STRAIGHT,
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        };
        Ok(Self {
            level,
            around_walls: search(moves, &|pos| ground[pos] != Cell::Wall)?,
            through_walls: search(&Move::STRAIGHT, &|_| true)?,
        })
    }

    fn steps_out(&self, pos: Pos) -> StepsOut {
        StepsOut {
            around_walls: self.around_walls.steps(pos).unwrap_or(usize::MAX),
            through_walls: self.through_walls.steps(pos).unwrap_or(usize::MAX),
        }
    }

    fn distance(&self, position: &Position) -> Distance {
        let heroes = position.pieces.heroes();
        let keys_left = self.level.map().keys().len() - position.keys.len();
        let tasks_left = if self.level.settings().goal == Goal::Stop {
            keys_left
        } else {
            heroes.len()
        };
        Distance {
            tasks_left,
            nearest_hero: heroes.iter().map(|&hero| self.steps_out(hero)).min(),
            keys_left,
        }
    }
}
