//! Plays moves by the rules, and records what each move changes as a [`Frame`].
//!
//! The rules report the path of every piece that moves. The recorder turns each path into a
//! [`Slide`], and compares the tiles with those of its own scene, so that a frame holds only real
//! changes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use talchul_core::base::budget::{Meter, Metered};
use talchul_core::level::{Cell, Goal, Layer, Level, Pos};
use talchul_core::rules::{Game, IllegalMove, Loss, Move, Rules, Status, Travel};

use super::frame::{Frame, Slide, TileChange, Transition};
use super::geometry::{CELL, Point, units};
use super::scene::{Ground, Piece, Remaining, Scene, SceneTile, WALL_HEIGHT};

/// A game, together with a scene that always shows its current position.
#[derive(Debug)]
pub struct Recorder<'a> {
    /// The level that is played.
    pub level: &'a Level,
    /// The game after the moves so far.
    pub game: Game<'a>,
    /// The scene after the moves so far.
    pub scene: Scene,
    /// The dry cells that water will reach later, each with the turn of its flooding, earliest
    /// first.
    coming_floods: BinaryHeap<Reverse<(u32, Pos)>>,
}

impl<'a> Recorder<'a> {
    /// Starts a game of `level`.
    ///
    /// # Errors
    ///
    /// Returns an error if the budget of `meter` runs out.
    pub fn new(level: &'a Level, meter: &mut Meter<'_>) -> Metered<Self> {
        let game = Game::with_rules(Rules::new(level, meter)?);
        let scene = Scene::of(&game, meter)?;

        let mut floods = Vec::new();
        for pos in level.map().places() {
            if let Some(turn @ 1..) = game.rules().world.wet_after(pos) {
                // One move can flood much of the map, and `play` does not check the budget. So the
                // memory for those changes is charged in advance.
                meter.charge(size_of::<TileChange>())?;
                meter.push(&mut floods, Reverse((turn, pos)))?;
            }
            meter.work(1)?;
        }
        Ok(Self {
            level,
            game,
            scene,
            coming_floods: floods.into(),
        })
    }

    /// Makes a move, updates the scene, and returns the frame that shows the move.
    ///
    /// # Errors
    ///
    /// Returns the reason if the rules do not allow the move. Nothing changes then.
    pub fn play(&mut self, step: Move) -> Result<Frame, IllegalMove> {
        let mut travels = Vec::new();
        let status = self
            .game
            .play_watched(step, |travel| travels.push(travel))?;

        let mut frame = self.empty_frame(step);
        frame.mark = self.place_of_loss(status);
        for travel in travels {
            if travel.from != travel.to {
                self.record_slide(travel, &mut frame);
            }
        }
        frame.changes.sort_by_key(|change| change.tick);

        if frame.keys != self.scene.keys {
            self.record_keys_and_doors(&mut frame);
        }
        self.finish_frame(self.game.position().turn, &mut frame);
        Ok(frame)
    }

    /// Adds to `frame` how blocks and water move up to the end of `turn`, and then plays the frame
    /// on the scene.
    pub(super) fn finish_frame(&mut self, turn: u32, frame: &mut Frame) {
        let fallen_rows = (turn as usize).min(self.level.map().falling_turns());
        frame.fallen.after = units(fallen_rows);

        let last_tick = frame.ticks();
        while let Some(&Reverse((flood_turn, pos))) = self.coming_floods.peek()
            && flood_turn <= turn
        {
            self.coming_floods.pop();
            let mut tile = self.scene.tile(pos);
            tile.wet = true;
            self.set_tile(last_tick, pos, tile, frame);
        }
        self.scene.finish(frame);
    }

    /// The frame for an illegal move. Nothing moves, and the obstacle is marked. If there is no
    /// obstacle, the hero is marked.
    pub(super) fn refused_frame(&self, step: Move, why: IllegalMove) -> Frame {
        let mut frame = self.empty_frame(step);
        frame.mark = match why {
            IllegalMove::Wall(at) | IllegalMove::Door(at, _) | IllegalMove::Block(at) => Some(at),
            _ => self.game.heroes().first().copied(),
        };
        frame
    }

    /// A frame for `step` in which nothing moves yet.
    pub(super) fn empty_frame(&self, step: Move) -> Frame {
        Frame {
            step,
            slides: Vec::new(),
            changes: Vec::new(),
            fallen: Transition {
                before: self.scene.fallen,
                after: self.scene.fallen,
            },
            keys: self.game.keys(),
            remaining: Remaining::of(&self.game),
            mark: None,
        }
    }

    /// The cell to mark if `status` is a loss.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn place_of_loss(&self, status: Status) -> Option<Pos> {
        use Loss::{Crushed, DecoyLeft, EnteredWater, Flooded, FromTheStart, OutOfMoves};
        let Status::Lost(loss) = status else {
            return None;
        };
        match loss {
            EnteredWater(at) | Flooded(at) | Crushed(at) | DecoyLeft(at) => Some(at),
            OutOfMoves | FromTheStart => self.game.heroes().first().copied(),
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        }
    }

    /// Adds the slide of one piece to `frame`, with the trail that a hero leaves.
    fn record_slide(&mut self, travel: Travel, frame: &mut Frame) {
        let from = Point::of(travel.from);
        // A piece of size 0 has left the board already.
        let is_traveller = |piece: &Piece| piece.at == from && piece.size > 0;
        let Some(piece) = self.scene.pieces.iter().position(is_traveller) else {
            return;
        };

        let map = self.level.map();
        let has_ground = |pos, cell| map.contains(pos) && map.ground(pos) == cell;
        let lift_at = |pos| {
            if has_ground(pos, Cell::Wall) {
                WALL_HEIGHT
            } else {
                0
            }
        };
        // With the goal `stop`, a piece stays on the exit.
        let takes_exit =
            has_ground(travel.to, Cell::Exit) && self.level.settings().goal != Goal::Stop;
        let mut slide = Slide {
            piece,
            from,
            length: 0,
            leaves: takes_exit || !map.contains(travel.to),
            lift: Transition {
                before: lift_at(travel.from),
                after: lift_at(travel.to),
            },
        };

        for pos in travel.cells(frame.step) {
            slide.length += CELL;
            if travel.is_hero && map.contains(pos) {
                self.record_visit(slide.ticks(frame.step), pos, frame);
            }
        }
        frame.slides.push(slide);
    }

    /// Records that a hero arrives on `pos` at `tick`.
    fn record_visit(&mut self, tick: i32, pos: Pos, frame: &mut Frame) {
        let mut tile = self.scene.tile(pos);
        tile.visited = true;
        // A key disappears when the hero touches it, but a door opens only after the move.
        if matches!(tile.ground, Ground::Key(_)) {
            tile.ground = Ground::at(&self.game, pos);
        }
        self.set_tile(tick, pos, tile, frame);
    }

    /// Once the pieces have stopped, opens the doors of newly taken keys, and removes other copies
    /// of those keys.
    fn record_keys_and_doors(&mut self, frame: &mut Frame) {
        let map = self.level.map();
        let keys = map.plane(Layer::Key).cells();
        let doors = map.plane(Layer::Door).cells();
        for pos in keys.chain(doors) {
            let mut tile = self.scene.tile(pos);
            tile.ground = Ground::at(&self.game, pos);
            self.set_tile(frame.slide_ticks(), pos, tile, frame);
        }
    }

    /// Sets a tile of the scene. If that changes it, the change is added to `frame` at `tick`.
    pub(super) fn set_tile(&mut self, tick: i32, pos: Pos, tile: SceneTile, frame: &mut Frame) {
        let index = self.level.map().index(pos);
        if self.scene.tiles[index] != tile {
            self.scene.tiles[index] = tile;
            frame.changes.push(TileChange { tick, pos, tile });
        }
    }
}
