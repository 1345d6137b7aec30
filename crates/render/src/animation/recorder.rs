//! Plays moves by the rules, and records what each one changes as a frame.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::scene::{
    CELL, Change, Frame, Ground, Piece, Point, Scene, SceneTile, Slide, WALL_HEIGHT, units,
};
use talchul_core::base::budget::{Meter, Metered};
use talchul_core::level::{Cell, Goal, Layer, Level, Pos};
use talchul_core::rules::{Game, IllegalMove, Loss, Move, Rules, Status, Travel};

/// A game, and the scene that shows it.
#[derive(Debug)]
pub struct Recorder<'a> {
    pub level: &'a Level,
    pub game: Game<'a>,
    pub scene: Scene,
    /// The cells still to be flooded, by their turn.
    floods: BinaryHeap<Reverse<(u32, Pos)>>,
}

impl<'a> Recorder<'a> {
    pub fn new(level: &'a Level, meter: &mut Meter<'_>) -> Metered<Self> {
        let (game, map) = (Game::with_rules(Rules::new(level, meter)?), level.map());
        let (scene, mut floods) = (Scene::of(&game, meter)?, Vec::new());
        for pos in map.places() {
            if let Some(turn @ 1..) = game.rules().world.wet_after(pos) {
                // One move can flood much of the map, and `play` does not ask the meter.
                meter.charge(size_of::<Change>())?;
                meter.push(&mut floods, Reverse((turn, pos)))?;
            }
            meter.work(1)?;
        }
        Ok(Self {
            level,
            game,
            scene,
            floods: floods.into(),
        })
    }

    /// Makes a move, and brings the scene up to date.
    pub fn play(&mut self, step: Move) -> Result<Frame, IllegalMove> {
        let mut travels = Vec::new();
        let status = self
            .game
            .play_watched(step, |travel| travels.push(travel))?;
        let mut frame = self.still_frame(step, self.place_of_loss(status));
        for travel in travels
            .into_iter()
            .filter(|travel| travel.from != travel.to)
        {
            self.slide(travel, &mut frame);
        }
        frame.changes.sort_by_key(|change| change.tick);
        if frame.keys != self.scene.keys {
            let map = self.level.map();
            for pos in map
                .plane(Layer::Key)
                .cells()
                .chain(map.plane(Layer::Door).cells())
            {
                let tile = SceneTile {
                    ground: ground(&self.game, pos),
                    ..self.scene.tile(pos)
                };
                self.change(frame.slide_ticks(), pos, tile, &mut frame);
            }
        }
        self.move_world(self.game.position().turn, &mut frame);
        Ok(frame)
    }

    /// Ends `frame` with the blocks and the water as they are after `turn`.
    pub(super) fn move_world(&mut self, turn: u32, frame: &mut Frame) {
        frame.fallen[1] = units((turn as usize).min(self.level.map().falling_turns()));
        let tick = frame.ticks();
        while let Some(&Reverse((_, pos))) = self.floods.peek().filter(|next| next.0.0 <= turn) {
            self.floods.pop();
            self.change(
                tick,
                pos,
                SceneTile {
                    wet: true,
                    ..self.scene.tile(pos)
                },
                frame,
            );
        }
        self.scene.finish(frame);
    }

    /// A frame that only points at what stands in the way of `step`.
    pub(crate) fn refusal(&self, step: Move, why: IllegalMove) -> Frame {
        let place = match why {
            IllegalMove::Wall(at) | IllegalMove::Door(at, _) | IllegalMove::Block(at) => Some(at),
            _ => self.game.heroes().first().copied(),
        };
        self.still_frame(step, place)
    }

    pub(super) fn still_frame(&self, step: Move, mark: Option<Pos>) -> Frame {
        let (fallen, keys, left) = ([self.scene.fallen; 2], self.game.keys(), left(&self.game));
        Frame {
            step,
            slides: Vec::new(),
            changes: Vec::new(),
            fallen,
            keys,
            left,
            mark,
        }
    }

    #[deny(clippy::wildcard_enum_match_arm)]
    fn place_of_loss(&self, status: Status) -> Option<Pos> {
        use Loss::{Crushed, DecoyLeft, EnteredWater, Flooded, FromTheStart, OutOfMoves};
        let Status::Lost(loss) = status else {
            return None;
        };
        match loss {
            EnteredWater(at) | Flooded(at) | Crushed(at) | DecoyLeft(at) => Some(at),
            OutOfMoves | FromTheStart => self.game.heroes().first().copied(),
            _ => unreachable!("every variant has an arm above"),
        }
    }

    fn slide(&mut self, travel: Travel, frame: &mut Frame) {
        let (map, from) = (self.level.map(), Point::of(travel.from));
        let is_on = |pos, cell| map.contains(pos) && map.ground(pos) == cell;
        let leaves = !map.contains(travel.to)
            || (is_on(travel.to, Cell::Exit) && self.level.settings().goal != Goal::Stop);
        let lift =
            [travel.from, travel.to].map(|pos| WALL_HEIGHT * i32::from(is_on(pos, Cell::Wall)));
        let is_mover = |piece: &Piece| piece.at == from && piece.size > 0;
        let Some(piece) = self.scene.pieces.iter().position(is_mover) else {
            return;
        };
        let mut slide = Slide {
            piece,
            from,
            length: 0,
            leaves,
            lift,
        };
        for pos in travel.cells(frame.step) {
            slide.length += CELL;
            if travel.is_hero && map.contains(pos) {
                let before = self.scene.tile(pos);
                // A door opens only after the move, but a key goes as it is touched.
                let is_key = matches!(before.ground, Ground::Key(_));
                let ground = if is_key {
                    ground(&self.game, pos)
                } else {
                    before.ground
                };
                let tile = SceneTile {
                    ground,
                    visited: true,
                    ..before
                };
                self.change(slide.ticks(frame.step), pos, tile, frame);
            }
        }
        frame.slides.push(slide);
    }

    pub(super) fn change(&mut self, tick: i32, pos: Pos, tile: SceneTile, frame: &mut Frame) {
        let index = self.level.map().index(pos);
        if std::mem::replace(&mut self.scene.tiles[index], tile) != tile {
            frame.changes.push(Change { tick, pos, tile });
        }
    }
}

impl Scene {
    /// Where `game` stands, with no trail.
    pub(crate) fn of(game: &Game<'_>, meter: &mut Meter<'_>) -> Metered<Self> {
        let (level, map) = (game.level(), game.level().map());
        let (mut tiles, mut blocks) = (Vec::new(), Vec::new());
        meter.reserve(&mut tiles, map.rows() * map.cols())?;
        for pos in map.places() {
            let (wet, visited) = (game.is_wet(pos), game.heroes().contains(&pos));
            tiles.push(SceneTile {
                ground: ground(game, pos),
                wet,
                visited,
                in_reach: false,
            });
            meter.work(1)?;
        }
        level
            .blocks()
            .try_for_each(|pos| meter.push(&mut blocks, pos))?;
        let piece = |&pos| Piece {
            is_hero: game.heroes().contains(&pos),
            at: Point::of(pos),
            size: CELL,
            lift: WALL_HEIGHT
                * i32::from(map.contains(pos) && map.ground(pos) == Cell::Wall && game.moves() > 0),
        };
        let (rows, cols, keys) = (map.rows(), map.cols(), game.keys());
        let pieces = game.position().pieces.all().iter().map(piece).collect();
        let fallen = units((game.position().turn as usize).min(map.falling_turns()));
        let (left, jump, mark) = (left(game), None, None);
        Ok(Self {
            rows,
            cols,
            tiles,
            pieces,
            blocks,
            fallen,
            keys,
            left,
            jump,
            mark,
        })
    }
}

fn left(game: &Game<'_>) -> [Option<u16>; 2] {
    let settings = game.level().settings();
    [
        (settings.climbs, game.climbs_left()),
        (settings.jumps, game.jumps_left()),
    ]
    .map(|(all, left)| (all > 0).then_some(left))
}

fn ground(game: &Game<'_>, pos: Pos) -> Ground {
    let map = game.level().map();
    match map.ground(pos) {
        Cell::Wall => {
            let below = Move::Down.step_from(pos);
            Ground::Wall {
                face: map.contains(below) && map.ground(below) != Cell::Wall,
            }
        }
        Cell::Exit => Ground::Exit,
        Cell::Key(letter) if !game.keys().contains(letter) => Ground::Key(letter),
        Cell::Door(letter) if game.keys().contains(letter) => Ground::OpenDoor(letter),
        Cell::Door(letter) => Ground::Door(letter),
        _ => Ground::Floor,
    }
}
