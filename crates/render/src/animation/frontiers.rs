//! Shows a breadth-first search as an animation.
//!
//! There is a frame for each turn of the search. It highlights the frontier: the cells of the
//! heroes in all the positions (game states) that are new in that turn. Each cell is also numbered
//! with the first turn in which it is reached.

use talchul_core::base::budget::{Meter, Metered};
use talchul_core::base::interner::Interner;
use talchul_core::base::narrow;
use talchul_core::level::{Level, Pos};
use talchul_core::rules::{Game, Move, Route, Rules};
use talchul_core::solve::layered_bfs::{Edge, Next, RulesSpace, StateSpace, Visitor, search};

use super::{Animation, CELL, Frame, Recorder, RouteEnd};

/// The largest board whose search is shown, in cells.
const MAX_CELLS: usize = 2500;
/// The memory that the search and its frames may take, in bytes.
const MAX_MEMORY: usize = 32 << 20;

impl<'a> Animation<'a> {
    /// Animates the search for a shortest route through `level`.
    ///
    /// Returns `None` if the search is too large to show, or if there is nothing to search because
    /// the level has no hero or is won or lost before any move.
    pub fn of_search(level: &'a Level) -> Option<Self> {
        let starts = level.map().pieces().heroes();
        if level.rows() * level.cols() > MAX_CELLS || level.decided().is_some() || starts.is_empty()
        {
            return None;
        }

        let meter = &mut Meter::new(MAX_MEMORY, None);
        let mut recorder = Recorder::new(level, meter).ok()?;
        let outcome = talchul_core::solve::solve(level);
        let frontiers = find_frontiers(recorder.game.rules(), outcome.route(), meter).ok()?;

        let mut animation = Self::of(level, &[]);
        if outcome.route().is_some() {
            animation.ending = RouteEnd::Won;
        }
        let mut previous: &[Pos] = &[];
        for (turn, frontier) in frontiers.iter().enumerate().skip(1) {
            for &pos in frontier {
                // A start is not numbered, because its distance is 0.
                let is_numbered = animation.distances.iter().any(|&(cell, _)| cell == pos);
                if !is_numbered && !starts.contains(&pos) {
                    animation.distances.push((pos, turn));
                }
            }

            let mut frame = move_highlight(&mut recorder, previous, frontier);
            recorder.finish_frame(narrow(turn), &mut frame);
            meter.charge(frame.memory()).ok()?;
            animation.frames.push(frame);
            previous = frontier;
        }
        Some(animation)
    }
}

/// A frame that clears the `previous` frontier at its start, and highlights the `next` one halfway.
fn move_highlight(recorder: &mut Recorder<'_>, previous: &[Pos], next: &[Pos]) -> Frame {
    let mut frame = recorder.empty_frame(Move::Wait);
    for &pos in previous.iter().filter(|pos| !next.contains(pos)) {
        let mut tile = recorder.scene.tile(pos);
        tile.is_highlighted = false;
        recorder.set_tile(0, pos, tile, &mut frame);
    }
    for &pos in next {
        let mut tile = recorder.scene.tile(pos);
        tile.is_highlighted = true;
        recorder.set_tile(CELL / 2, pos, tile, &mut frame);
    }
    frame
}

/// The frontier of each turn, from turn 0. `route` is a shortest route, if the level has one.
fn find_frontiers(
    rules: &Rules<'_>,
    route: Option<&Route>,
    meter: &mut Meter<'_>,
) -> Metered<Vec<Vec<Pos>>> {
    let level = &*rules.level;
    let mut space = FrontierSpace {
        inner: RulesSpace::new(rules),
        frontiers: vec![Vec::new()],
    };
    // A frontier is recorded when it is expanded, so the search goes one turn past the limit.
    let max_turns = level.settings().max_moves().saturating_add(1);
    search(
        &mut space,
        &mut Interner::default(),
        &mut UntilWon,
        max_turns,
        meter,
    )?;

    // A winning position is never expanded, so its cell is added from the route.
    let mut frontiers = space.frontiers;
    if let Some(route) = route {
        frontiers.push(match last_hero_cell(level, route) {
            Some(pos) if level.map().contains(pos) => vec![pos],
            _ => Vec::new(),
        });
    }
    frontiers.truncate(max_turns);
    Ok(frontiers)
}

/// The cell that a hero reaches with the last step of `route`. That cell may be outside the map.
fn last_hero_cell(level: &Level, route: &Route) -> Option<Pos> {
    let mut game = Game::new(level);
    let mut end = None;
    for &step in route {
        // The route comes from the solver, so every move is legal.
        let _ = game.play_watched(step, |travel| {
            if travel.is_hero {
                end = Some(travel.to);
            }
        });
    }
    end
}

/// Ends the search after the first turn in which a move wins.
struct UntilWon;

impl Visitor for UntilWon {
    fn edge(&mut self, _: Edge, _: &mut Meter<'_>) -> Metered<()> {
        Ok(())
    }

    fn expanded(&mut self, _: u32, wins: u64, _: &mut Meter<'_>) -> Metered<Next> {
        if wins == 0 {
            Ok(Next::Continue)
        } else {
            Ok(Next::FinishLayer)
        }
    }
}

/// Wraps the state space of the rules, and records where the heroes are in each expanded position.
struct FrontierSpace<'a> {
    inner: RulesSpace<'a>,
    /// The frontier of each turn so far. The last one is still being filled.
    frontiers: Vec<Vec<Pos>>,
}

impl StateSpace for FrontierSpace<'_> {
    fn start(&self) -> Vec<u32> {
        self.inner.start()
    }

    fn expand(
        &mut self,
        from: &[u32],
        reach: impl FnMut(Move, &[u32]) -> Metered<()>,
    ) -> Metered<u64> {
        if let Some(frontier) = self.frontiers.last_mut() {
            for hero in self.inner.position(from).pieces.heroes() {
                if !frontier.contains(hero) {
                    frontier.push(*hero);
                }
            }
        }
        self.inner.expand(from, reach)
    }

    fn next_turn(&mut self) {
        self.frontiers.push(Vec::new());
        self.inner.next_turn();
    }

    fn cost(&self) -> usize {
        self.inner.cost()
    }
}
