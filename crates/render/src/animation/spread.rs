//! A breadth-first search as an animation: a frame for each turn, with its frontier lit.

use super::{Animation, CELL, Recorder, RouteEnd, SceneTile};
use talchul_core::base::budget::{Meter, Metered};
use talchul_core::base::interner::Interner;
use talchul_core::base::narrow;
use talchul_core::level::{Level, Pos};
use talchul_core::rules::{Game, Move, Route, Rules};
use talchul_core::solve::layered_bfs::{Edge, Next, RulesSpace, StateSpace, Visitor, search};

/// The most cells of a board whose search is shown, and the most memory that it may take.
const MOST_CELLS: usize = 2500;
const MOST_MEMORY: usize = 32 << 20;

impl<'a> Animation<'a> {
    /// None if there is no search, or too much of it to show.
    pub fn of_search(level: &'a Level) -> Option<Self> {
        let (map, meter) = (level.map(), &mut Meter::new(MOST_MEMORY, None));
        if level.rows() * level.cols() > MOST_CELLS
            || level.decided().is_some()
            || map.pieces().heroes().is_empty()
        {
            return None;
        }
        let (mut recorder, mut animation) =
            (Recorder::new(level, meter).ok()?, Self::of(level, &[]));
        let outcome = talchul_core::solve::solve(level);
        let frontiers = frontiers(recorder.game.rules(), outcome.route(), meter).ok()?;
        if outcome.route().is_some() {
            animation.ending = RouteEnd::Won;
        }
        let mut last: &[Pos] = &[];
        for (turn, frontier) in frontiers.iter().enumerate().skip(1) {
            let mut frame = recorder.still_frame(Move::Wait, None);
            for &pos in last.iter().filter(|pos| !frontier.contains(pos)) {
                recorder.change(
                    0,
                    pos,
                    SceneTile {
                        in_reach: false,
                        ..recorder.scene.tile(pos)
                    },
                    &mut frame,
                );
            }
            for &pos in frontier {
                if !map.pieces().heroes().contains(&pos)
                    && animation.distances.iter().all(|it| it.0 != pos)
                {
                    animation.distances.push((pos, turn));
                }
                recorder.change(
                    CELL / 2,
                    pos,
                    SceneTile {
                        in_reach: true,
                        ..recorder.scene.tile(pos)
                    },
                    &mut frame,
                );
            }
            recorder.move_world(narrow(turn), &mut frame);
            meter.charge(frame.memory()).ok()?;
            animation.frames.push(frame);
            last = frontier;
        }
        Some(animation)
    }
}

/// For each turn from 0, the cells on which a hero stands in a position that is new.
fn frontiers(
    rules: &Rules<'_>,
    route: Option<&Route>,
    meter: &mut Meter<'_>,
) -> Metered<Vec<Vec<Pos>>> {
    let (level, inner) = (&*rules.level, RulesSpace::new(rules));
    let (mut space, most) = (
        FrontierSpace {
            inner,
            frontiers: vec![Vec::new()],
        },
        level.settings().most_moves(),
    );
    // A frontier is seen as it is expanded, so the search goes one turn past the limit.
    search(
        &mut space,
        &mut Interner::default(),
        &mut UntilWon,
        most.saturating_add(1),
        meter,
    )?;
    let mut frontiers = space.frontiers;
    if let Some(route) = route {
        let (mut game, mut end) = (Game::new(level), None);
        for &step in route {
            let _ = game.play_watched(step, |travel| {
                end = travel.is_hero.then_some(travel.to).or(end)
            });
        }
        frontiers.push(
            end.filter(|&pos| level.map().contains(pos))
                .into_iter()
                .collect(),
        );
    }
    frontiers.truncate(most.saturating_add(1));
    Ok(frontiers)
}

struct UntilWon;

impl Visitor for UntilWon {
    fn edge(&mut self, _: Edge, _: &mut Meter<'_>) -> Metered<()> {
        Ok(())
    }

    fn expanded(&mut self, _: u32, wins: u64, _: &mut Meter<'_>) -> Metered<Next> {
        Ok(if wins == 0 {
            Next::Continue
        } else {
            Next::FinishLayer
        })
    }
}

struct FrontierSpace<'a> {
    inner: RulesSpace<'a>,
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
                frontier.extend(Some(hero).filter(|hero| !frontier.contains(hero)));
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
