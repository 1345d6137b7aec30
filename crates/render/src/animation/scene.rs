//! Everything that is drawn at one moment: the tiles, the pieces and the blocks.
//!
//! [`Scene::of`] makes a scene from a game. After that, a scene changes only by playing
//! [frames](Frame), which needs no knowledge of the rules. A frame is the animation of one move,
//! and not one still picture.
//!
//! Lengths are in board units, and a cell is [`CELL`] units wide. Time is in ticks. A piece slides,
//! a block falls and a leaving piece shrinks by one unit in each tick, so a number of ticks is also
//! a length.

use talchul_core::base::budget::{Meter, Metered};
use talchul_core::level::{Cell, KeySet, Letter, Pos};
use talchul_core::rules::{Game, Move};
use talchul_report::Lang;

use super::frame::{Frame, Jump, Slide};
use super::geometry::{CELL, Point, Rect, parabola, units};

/// How far above its cell a piece is drawn when it stands on a wall.
pub(super) const WALL_HEIGHT: i32 = 20;

/// The fixed part of a cell, as it looks with the keys that are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Ground {
    /// Plain floor, or the place of a key that has been taken.
    Floor,
    /// A wall.
    Wall {
        /// Whether the wall's front face is visible, because the cell below it is open.
        face: bool,
    },
    /// An exit.
    Exit,
    /// A key that has not been taken.
    Key(Letter),
    /// A locked door.
    Door(Letter),
    /// A door whose key is held.
    OpenDoor(Letter),
}

impl Ground {
    /// The ground at `pos` in the current position of `game`.
    pub(super) fn at(game: &Game<'_>, pos: Pos) -> Self {
        let map = game.level().map();
        match map.ground(pos) {
            Cell::Wall => {
                let below = Move::Down.step_from(pos);
                Self::Wall {
                    face: map.contains(below) && map.ground(below) != Cell::Wall,
                }
            }
            Cell::Exit => Self::Exit,
            Cell::Key(letter) if !game.keys().contains(letter) => Self::Key(letter),
            Cell::Door(letter) if game.keys().contains(letter) => Self::OpenDoor(letter),
            Cell::Door(letter) => Self::Door(letter),
            _ => Self::Floor,
        }
    }

    pub(crate) fn is_wall(self) -> bool {
        matches!(self, Self::Wall { .. })
    }
}

/// The look of one cell, without the pieces and blocks on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SceneTile {
    /// The floor, wall, exit, key or door.
    pub ground: Ground,
    /// Whether water covers the cell.
    pub wet: bool,
    /// Whether a hero has been on the cell.
    pub visited: bool,
    /// Whether the cell is highlighted. In a level with no escape, this marks the cells that a hero
    /// can reach. In the animation of a search, it marks the frontier.
    pub is_highlighted: bool,
}

impl SceneTile {
    /// A dry tile with no trail and no highlight.
    pub(crate) fn plain(ground: Ground) -> Self {
        Self {
            ground,
            wet: false,
            visited: false,
            is_highlighted: false,
        }
    }
}

/// A hero or a decoy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// True for a hero, and false for a decoy.
    pub is_hero: bool,
    /// The piece's top left corner, which may be between cells.
    pub at: Point,
    /// The piece's width, which is normally [`CELL`]. It shrinks to 0 as the piece leaves the
    /// board, and is larger in the middle of a jump.
    pub size: i32,
    /// How far above `at` the piece is drawn, because it stands on a wall.
    pub lift: i32,
}

impl Piece {
    /// Gives the piece the place, size and lift that it has `tick` ticks after the start of
    /// `slide`. `step` is the move that causes the slide.
    fn follow(&mut self, slide: &Slide, step: Move, tick: i32) {
        let duration = slide.ticks(step);
        let elapsed = tick.min(duration);

        let lift = slide.lift;
        self.lift = lift.before + (lift.after - lift.before) * elapsed / duration;
        self.size = if slide.leaves {
            // A piece that leaves the board shrinks by one unit in each tick after it arrives.
            let ticks_since_arrival = tick - duration;
            (CELL - ticks_since_arrival).clamp(0, CELL)
        } else {
            CELL
        };

        if step.is_jump() {
            self.at = slide.from.on_arc(step, elapsed, duration);
            self.size += parabola(CELL / 2, elapsed, duration);
        } else {
            self.at = slide.from.towards(step, elapsed);
        }
    }
}

/// A kind of move that a level allows only a limited number of times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitedMove {
    /// Steps onto walls.
    Climbs,
    /// Knight's jumps.
    Jumps,
}

impl LimitedMove {
    /// The label for the counter that shows how many are left.
    pub fn label(self, lang: Lang) -> &'static str {
        match (self, lang) {
            (Self::Climbs, Lang::En) => "Climbs left",
            (Self::Climbs, Lang::Ko) => "남은 벽 통과",
            (Self::Jumps, Lang::En) => "Jumps left",
            (Self::Jumps, Lang::Ko) => "남은 점프",
        }
    }
}

/// How much is left of each [`LimitedMove`]. A count is `None` if the level never had any.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Remaining {
    climbs: Option<u16>,
    jumps: Option<u16>,
}

impl Remaining {
    pub(super) fn of(game: &Game<'_>) -> Self {
        let settings = game.level().settings();
        let mut remaining = Self::default();
        if settings.climbs > 0 {
            remaining.climbs = Some(game.climbs_left());
        }
        if settings.jumps > 0 {
            remaining.jumps = Some(game.jumps_left());
        }
        remaining
    }

    pub(crate) fn get(self, kind: LimitedMove) -> Option<u16> {
        match kind {
            LimitedMove::Climbs => self.climbs,
            LimitedMove::Jumps => self.jumps,
        }
    }
}

/// Everything that is drawn at one moment.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The height of the board in cells.
    pub rows: usize,
    /// The width of the board in cells.
    pub cols: usize,
    /// The tiles in reading order.
    pub(crate) tiles: Vec<SceneTile>,
    /// The heroes, and then the decoys. A piece that has left stays in the list, with size 0.
    pub pieces: Vec<Piece>,
    /// Where the blocks started, in reading order.
    pub blocks: Vec<Pos>,
    /// How far the blocks have fallen, in board units. They all fall together.
    pub fallen: i32,
    /// The keys that are held.
    pub keys: KeySet,
    pub(crate) remaining: Remaining,
    /// The latest move, if it is a jump.
    pub jump: Option<Jump>,
    /// The cell where the latest move went wrong, if it lost or could not be made.
    pub mark: Option<Pos>,
}

impl Scene {
    /// The scene for the current position of `game`. It shows no trail of earlier moves.
    pub(crate) fn of(game: &Game<'_>, meter: &mut Meter<'_>) -> Metered<Self> {
        let map = game.level().map();

        let mut tiles = Vec::new();
        meter.reserve(&mut tiles, map.rows() * map.cols())?;
        for pos in map.places() {
            tiles.push(SceneTile {
                ground: Ground::at(game, pos),
                wet: game.is_wet(pos),
                visited: game.heroes().contains(&pos),
                is_highlighted: false,
            });
            meter.work(1)?;
        }

        let mut blocks = Vec::new();
        for pos in game.level().blocks() {
            meter.push(&mut blocks, pos)?;
        }

        let mut pieces = Vec::new();
        for &pos in game.position().pieces.all() {
            let is_on_wall = map.contains(pos) && map.ground(pos) == Cell::Wall;
            // A hero that starts on a wall has not climbed it, so it is not drawn higher.
            let has_climbed = is_on_wall && game.moves() > 0;
            pieces.push(Piece {
                is_hero: game.heroes().contains(&pos),
                at: Point::of(pos),
                size: CELL,
                lift: if has_climbed { WALL_HEIGHT } else { 0 },
            });
        }

        let fallen_rows = (game.position().turn as usize).min(map.falling_turns());
        Ok(Self {
            rows: map.rows(),
            cols: map.cols(),
            tiles,
            pieces,
            blocks,
            fallen: units(fallen_rows),
            keys: game.keys(),
            remaining: Remaining::of(game),
            jump: None,
            mark: None,
        })
    }

    /// The bytes that a clone of the scene takes.
    pub(super) fn memory(&self) -> usize {
        size_of_val(&*self.tiles) + size_of_val(&*self.blocks)
    }

    /// The whole board, in board units.
    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0, 0, units(self.cols), units(self.rows))
    }

    /// The tile at `pos`, which must be on the board.
    pub fn tile(&self, pos: Pos) -> SceneTile {
        self.tiles[pos.row() * self.cols + pos.col()]
    }

    /// Every tile with its position, in reading order.
    pub(crate) fn placed_tiles(&self) -> impl Iterator<Item = (Pos, SceneTile)> {
        let pos_of = |index| Pos::new(index / self.cols, index % self.cols);
        self.tiles
            .iter()
            .enumerate()
            .map(move |(index, &tile)| (pos_of(index), tile))
    }

    /// Whether a block was at `pos` when the game started.
    pub(crate) fn block_starts_at(&self, pos: Pos) -> bool {
        self.blocks.binary_search(&pos).is_ok()
    }

    /// The kinds of limited move that the level allows, each with the number that is left.
    pub fn limited_moves(&self) -> impl Iterator<Item = (LimitedMove, u16)> + use<> {
        let remaining = self.remaining;
        [LimitedMove::Climbs, LimitedMove::Jumps]
            .into_iter()
            .filter_map(move |kind| Some((kind, remaining.get(kind)?)))
    }

    /// Changes the scene to how it looks `tick` ticks after the start of `frame`. The scene must be
    /// at the start of that frame, or at an earlier tick in it.
    pub fn advance(&mut self, frame: &Frame, tick: i32) {
        for slide in &frame.slides {
            self.pieces[slide.piece].follow(slide, frame.step, tick);
        }
        self.jump = frame.jump().map(|jump| Jump {
            ticks: tick,
            ..jump
        });

        for change in &frame.changes {
            if change.tick > tick {
                break;
            }
            self.tiles[change.pos.row() * self.cols + change.pos.col()] = change.tile;
        }

        // The blocks start to fall when the pieces have stopped, and fall one unit in each tick.
        let fallen = frame.fallen;
        let falling_ticks = tick - frame.slide_ticks();
        self.fallen = (fallen.before + falling_ticks).clamp(fallen.before, fallen.after);

        if tick >= frame.ticks() {
            self.keys = frame.keys;
            self.remaining = frame.remaining;
            self.mark = frame.mark;
        }
    }

    /// Plays `frame` to its end.
    pub fn finish(&mut self, frame: &Frame) {
        self.advance(frame, frame.ticks());
    }
}
