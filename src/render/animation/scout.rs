//! How far a hero can get in a level that cannot be won.

use crate::base::budget::{Meter, Metered};
use crate::level::Board;
use crate::level::{Cell, Goal, Level, Pos};
use crate::rules::Distances;
use crate::rules::{Move, Position, Route, Rules};
use crate::solve::layered_bfs::{LayeredBfs, RulesSpace, StateSpace};

/// What the search may use. Past that, the picture shows what it found and says so.
const MAX_MEMORY: usize = 96 << 20;

#[derive(Debug)]
pub(crate) struct Range {
    /// For each cell, whether a hero can stand on it or roll over it, and live.
    pub(crate) cells: Vec<bool>,
    /// A shortest route to where the goal is nearest.
    pub(crate) route: Route,
    pub(crate) is_complete: bool,
}

pub(crate) fn survey(rules: &Rules<'_>) -> Range {
    let (mut scout, mut sweep) = (Scout::new(rules), LayeredBfs::default());
    let most_moves = rules.level.settings().most_moves();
    let search = sweep.solve(&mut scout, most_moves, &mut Meter::new(MAX_MEMORY, None));
    let route = sweep.route_to(&scout.nearest, &mut Meter::unlimited()).unwrap_or_default();
    Range { cells: scout.cells, route, is_complete: search.is_ok() }
}

/// Steps by the rules, and notes where the heroes go.
struct Scout<'a> {
    rules: &'a Rules<'a>,
    game: RulesSpace<'a>,
    cells: Vec<bool>,
    ways_out: WaysOut<'a>,
    /// The record of the position that is least remote so far.
    nearest: Vec<u32>,
    least: Remoteness,
}

impl<'a> Scout<'a> {
    fn new(rules: &'a Rules<'a>) -> Self {
        let (level, game) = (&*rules.level, RulesSpace::new(rules));
        let (map, ways_out) = (level.map(), WaysOut::new(level));
        let cells = map.places().map(|pos| map.pieces().heroes().contains(&pos)).collect();
        let (nearest, least) = (game.start(), ways_out.remoteness(&Position::start(level)));
        Self { rules, game, cells, ways_out, nearest, least }
    }
}

impl StateSpace for Scout<'_> {
    fn start(&self) -> Vec<u32> {
        self.game.start()
    }

    fn expand(
        &mut self,
        from: &[u32],
        mut reach: impl FnMut(Move, &[u32]) -> Metered<()>,
    ) -> Metered<u64> {
        let (before, map) = (self.game.position(from), self.rules.level.map());
        self.game.expand(from, |step, record| {
            reach(step, record)?;
            // The move is known to be legal, and is made again only to see where it passes.
            let mut to = before;
            let _ = self.rules.watched_turn(&mut to, step, |travel| {
                for pos in travel.cells(step).filter(|_| travel.is_hero) {
                    self.cells[map.index(pos)] = true;
                }
            });
            let remoteness = self.ways_out.remoteness(&to);
            if remoteness < self.least {
                (self.least, self.nearest) = (remoteness, record.to_vec());
            }
            Ok(())
        })
    }

    fn next_turn(&mut self) {
        self.game.next_turn();
    }

    fn cost(&self) -> usize {
        self.game.cost()
    }
}

/// The heroes left, then the nearest one's steps round the walls and over them, then the keys left.
type Remoteness = (usize, Option<[usize; 2]>, usize);

/// The steps from each cell to a way out, were every door open. There are none if the goal is keys.
struct WaysOut<'a> {
    level: &'a Level,
    walking: Distances,
    flying: Distances,
}

impl<'a> WaysOut<'a> {
    fn new(level: &'a Level) -> Self {
        let ground = Board::from_fn(level.rows(), level.cols(), |pos| level.map().ground(pos));
        let [walking, flying] = [false, true].map(|flies| {
            let is_open = |pos: Pos| flies || ground[pos] != Cell::Wall;
            let is_way_out = |&pos: &Pos| match level.settings().goal {
                Goal::Edge => is_open(pos) && ground.is_on_border(pos),
                Goal::Exit | Goal::Keys => ground[pos] == Cell::Exit,
            };
            Distances::new(
                &ground,
                ground.places().filter(is_way_out),
                &Move::STRAIGHT,
                |pos, _| is_open(pos),
            )
        });
        Self { level, walking, flying }
    }

    fn remoteness(&self, position: &Position) -> Remoteness {
        let heroes = position.pieces.heroes();
        let steps = |&pos: &Pos| {
            [&self.walking, &self.flying].map(|reach| reach.steps(pos).unwrap_or(usize::MAX))
        };
        let keys_left = self.level.map().keys().len() - position.keys.len();
        (heroes.len(), heroes.iter().map(steps).min(), keys_left)
    }
}
