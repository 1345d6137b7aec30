//! A game in progress.

use std::borrow::Cow;
use std::fmt;

use super::{IllegalMove, Loss, Move, Position, Rules, Status, Travel, World};
use crate::base::budget::Meter;
use crate::level::{Cell, KeySet, Level, Pos};

/// A level being played, one move at a time. It is displayed as [`Game::cell`] shows each cell.
///
/// That text looks like a map, but must not be parsed and solved: it loses whatever a block or a
/// piece hides, that an open door still holds water back, and the settings. To solve a game from
/// where it stands, use [`Solver::solve_from`](crate::Solver::solve_from).
///
/// ```
/// use talchul::{Game, IllegalMove, Level, Move, Status};
///
/// let level: Level = "a@A>".parse()?;
/// let mut game = Game::new(&level);
/// assert!(matches!(game.play(Move::Right), Err(IllegalMove::Door(..))));
/// game.play(Move::Left)?;
/// assert_eq!(game.to_string(), "@..>\n");
/// assert_eq!(game.play_all(&[Move::Right; 3])?, Status::Won);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game<'a> {
    /// Shared, so that a clone is cheap: cloning before a move is how to undo it.
    rules: std::sync::Arc<Rules<'a>>,
    position: Position,
    moves: usize,
    status: Status,
}

impl fmt::Debug for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("status", &self.status)
            .field("moves", &self.moves)
            .field("heroes", &self.heroes())
            .field("decoys", &self.decoys())
            .field("keys", &self.keys())
            .finish_non_exhaustive()
    }
}

impl fmt::Display for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.level().map().places().try_for_each(|pos| {
            let end = if pos.col() + 1 == self.level().cols() {
                "\n"
            } else {
                ""
            };
            write!(f, "{}{end}", self.cell(pos).unwrap_or_default())
        })
    }
}

impl Game<'static> {
    /// Starts a game that owns its level, so that it can be stored or sent to another thread.
    /// Clones share the level.
    ///
    /// ```
    /// use talchul::{Game, Move, Status};
    ///
    /// let mut game: Game<'static> = Game::owning("@>".parse()?);
    /// let player = std::thread::spawn(move || game.play(Move::Right));
    /// assert_eq!(player.join().unwrap(), Ok(Status::Won));
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// As [`Game::new`] does.
    #[must_use]
    pub fn owning(level: Level) -> Self {
        let world = World::new(&level, &mut Meter::unlimited()).expect("out of memory");
        Self::with_rules(Rules {
            level: Cow::Owned(level),
            world,
        })
    }
}

impl<'a> Game<'a> {
    /// Starts a game. A level with water takes four bytes a cell; clones share them.
    ///
    /// # Panics
    ///
    /// If the system has not that much memory.
    #[must_use]
    pub fn new(level: &'a Level) -> Self {
        Self::with_rules(Rules::new(level, &mut Meter::unlimited()).expect("out of memory"))
    }

    pub fn with_rules(rules: Rules<'a>) -> Self {
        let (position, status) = (Position::start(&rules.level), rules.status_at_start());
        Self {
            rules: rules.into(),
            position,
            moves: 0,
            status,
        }
    }

    /// Makes a move, lets the world move, and says where the game then stands.
    ///
    /// # Errors
    ///
    /// If the move cannot be made. The game is left as it was.
    pub fn play(&mut self, step: Move) -> Result<Status, IllegalMove> {
        self.play_watched(step, |_| {})
    }

    pub fn play_watched(
        &mut self,
        step: Move,
        watch: impl FnMut(Travel),
    ) -> Result<Status, IllegalMove> {
        if self.status != Status::Playing {
            return Err(IllegalMove::GameOver);
        }
        self.status = self.rules.watched_turn(&mut self.position, step, watch)?;
        self.moves += 1;
        if self.status == Status::Playing && self.moves == self.level().settings().most_moves() {
            self.status = Status::Lost(Loss::OutOfMoves);
        }
        Ok(self.status)
    }

    /// Plays `route` to its end, or up to a move that cannot be made.
    ///
    /// # Errors
    ///
    /// If a move cannot be made, as none can once the game is over. [`Game::moves`] then tells
    /// how many were.
    pub fn play_all(&mut self, route: &[Move]) -> Result<Status, IllegalMove> {
        route
            .iter()
            .try_fold(self.status, |_, &step| self.play(step))
    }

    /// The moves that [`Game::play`] accepts now, those that lose included. There are none once
    /// the game is over.
    ///
    /// ```
    /// use talchul::{Game, Move};
    ///
    /// let game = Game::owning("#@>".parse()?);
    /// assert!(game.legal_moves().eq([Move::Right, Move::Wait]));
    /// # Ok::<(), talchul::ReadError>(())
    /// ```
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<'a> {
        let is_legal = |&step: &Move| {
            self.status == Status::Playing && self.rules.turn(&mut { self.position }, step).is_ok()
        };
        // Collected, so that the caller may play while it iterates.
        self.rules
            .moves()
            .iter()
            .copied()
            .filter(is_legal)
            .collect::<Vec<_>>()
            .into_iter()
    }

    /// The level being played.
    #[must_use]
    pub fn level(&self) -> &Level {
        &self.rules.level
    }

    /// Whether the game goes on, is won or is lost.
    #[must_use]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The moves made so far.
    #[must_use]
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The heroes that are still on the map, in reading order.
    #[must_use]
    pub fn heroes(&self) -> &[Pos] {
        self.position.pieces.heroes()
    }

    /// The decoys that are still on the map, in reading order.
    #[must_use]
    pub fn decoys(&self) -> &[Pos] {
        self.position.pieces.decoys()
    }

    /// The keys held.
    #[must_use]
    pub fn keys(&self) -> KeySet {
        self.position.keys
    }

    /// The climbs that are left.
    #[must_use]
    pub fn climbs_left(&self) -> u16 {
        self.position.climbs
    }

    /// The jumps that are left to a walker or a king. A knight needs none.
    #[must_use]
    pub fn jumps_left(&self) -> u16 {
        self.position.jumps
    }

    /// Whether there is water at `pos` now.
    #[must_use]
    pub fn is_wet(&self, pos: Pos) -> bool {
        self.level().map().contains(pos) && self.rules.world.is_wet(pos, self.position.turn)
    }

    /// Whether there is a block at `pos` now.
    #[must_use]
    pub fn has_block(&self, pos: Pos) -> bool {
        let map = self.level().map();
        map.contains(pos) && map.has_block(pos, self.position.turn as usize)
    }

    /// What `pos` shows now, if it is on the map: a piece, or else a block, or else water, or else
    /// the ground. The keys held and their doors show as floor.
    ///
    /// ```
    /// use talchul::{Cell, Game, Move, Pos};
    ///
    /// let mut game = Game::owning("@a.A>".parse()?);
    /// game.play(Move::Right)?;
    /// let cells = [1, 3, 5].map(|col| game.cell(Pos::new(0, col)));
    /// assert_eq!(cells, [Some(Cell::Hero), Some(Cell::Floor), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        self.level()
            .map()
            .contains(pos)
            .then(|| match self.top_cell(pos) {
                Cell::Key(letter) | Cell::Door(letter) if self.keys().contains(letter) => {
                    Cell::Floor
                }
                cell => cell,
            })
    }

    /// As [`Self::cell`], with every key and door still in place. `pos` must be on the map.
    pub fn top_cell(&self, pos: Pos) -> Cell {
        if self.heroes().contains(&pos) {
            Cell::Hero
        } else if self.decoys().contains(&pos) {
            Cell::Decoy
        } else if self.has_block(pos) {
            Cell::Block
        } else if self.is_wet(pos) {
            Cell::Water
        } else {
            self.level().map().ground(pos)
        }
    }

    pub fn rules(&self) -> &Rules<'a> {
        &self.rules
    }

    pub fn position(&self) -> &Position {
        &self.position
    }
}
