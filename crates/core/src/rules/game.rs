//! A game in progress, played one move at a time.
//!
//! [`Rules`] plays a single turn and does not count moves. A [`Game`] adds the current position,
//! the number of moves made and the level's limit on that number.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::{IllegalMove, Loss, Move, Position, Rules, Status, Travel, World};
use crate::base::budget::Meter;
use crate::level::{Cell, KeySet, Level, Pos};

/// A level that is being played, one move at a time.
///
/// Cloning a game is cheap. To be able to undo a move, clone the game before you make the move.
///
/// A game is displayed as a grid of what [`Game::cell`] shows. That text looks like a map, but do
/// not parse and solve it. It lacks the settings, whatever is under a block or a piece, and the
/// open doors, which still hold water back. To solve a game from its current position, use
/// [`Solver::solve_from`](crate::Solver::solve_from).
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
    /// The rules are shared between clones, so that a clone is cheap.
    rules: Arc<Rules<'a>>,
    position: Position,
    /// The number of moves made so far.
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
        let level = self.level();
        for pos in level.map().places() {
            write!(f, "{}", self.cell(pos).unwrap_or_default())?;
            if pos.col() + 1 == level.cols() {
                writeln!(f)?;
            }
        }
        Ok(())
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
    /// If there is not enough memory, as with [`Game::new`].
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
    /// Starts a game of `level`. If the level has water, the game needs four bytes of memory for
    /// each cell. Clones share that memory.
    ///
    /// # Panics
    ///
    /// If that memory cannot be allocated.
    #[must_use]
    pub fn new(level: &'a Level) -> Self {
        let rules = Rules::new(level, &mut Meter::unlimited()).expect("out of memory");
        Self::with_rules(rules)
    }

    /// Plays one turn, and returns the status after it. First `step` moves the pieces. Then the
    /// blocks fall and the water spreads.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then unchanged.
    pub fn play(&mut self, step: Move) -> Result<Status, IllegalMove> {
        self.play_watched(step, |_| {})
    }

    /// Plays the moves of `route` in order, and returns the status after the last one.
    ///
    /// # Errors
    ///
    /// If a move is illegal, as every move is once the game is over. The moves before it stay
    /// played, and [`Game::moves`] includes them.
    pub fn play_all(&mut self, route: &[Move]) -> Result<Status, IllegalMove> {
        for &step in route {
            self.play(step)?;
        }
        Ok(self.status)
    }

    /// The moves that [`Game::play`] accepts now, including moves that lose. There are none once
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
            let mut trial = self.position;
            self.status == Status::Playing && self.rules.turn(&mut trial, step).is_ok()
        };
        // The moves are collected so that the iterator does not borrow the game. The caller can
        // then play while it iterates.
        let legal: Vec<Move> = self
            .rules
            .moves()
            .iter()
            .copied()
            .filter(is_legal)
            .collect();
        legal.into_iter()
    }

    /// The level being played.
    #[must_use]
    pub fn level(&self) -> &Level {
        &self.rules.level
    }

    /// Whether the game is in progress, won or lost.
    #[must_use]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The number of moves made so far.
    #[must_use]
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// The cells of the heroes that are still on the map, in reading order (row by row).
    #[must_use]
    pub fn heroes(&self) -> &[Pos] {
        self.position.pieces.heroes()
    }

    /// The cells of the decoys that are still on the map, in reading order (row by row).
    #[must_use]
    pub fn decoys(&self) -> &[Pos] {
        self.position.pieces.decoys()
    }

    /// The keys that have been collected.
    #[must_use]
    pub fn keys(&self) -> KeySet {
        self.position.keys
    }

    /// The number of times that the hero can still step onto a wall.
    #[must_use]
    pub fn climbs_left(&self) -> u16 {
        self.position.climbs
    }

    /// The number of knight's jumps that a walker or a king can still make. A knight can always
    /// jump, whatever this number is.
    #[must_use]
    pub fn jumps_left(&self) -> u16 {
        self.position.jumps
    }

    /// Whether there is water at `pos` now. There is none outside the map.
    #[must_use]
    pub fn is_wet(&self, pos: Pos) -> bool {
        self.level().map().contains(pos) && self.rules.world.is_wet(pos, self.position.turn)
    }

    /// Whether there is a block at `pos` now. There is none outside the map.
    #[must_use]
    pub fn has_block(&self, pos: Pos) -> bool {
        let map = self.level().map();
        map.contains(pos) && map.has_block(pos, self.position.turn as usize)
    }

    /// What is visible at `pos` now, or `None` if `pos` is outside the map.
    ///
    /// A piece hides a block, a block hides water, and water hides the ground. Collected keys and
    /// the doors that they open are shown as floor.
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
        if !self.level().map().contains(pos) {
            return None;
        }
        Some(match self.top_cell(pos) {
            Cell::Key(letter) | Cell::Door(letter) if self.keys().contains(letter) => Cell::Floor,
            cell => cell,
        })
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl<'a> Game<'a> {
    /// Starts a game from rules that the caller has built, usually within a budget.
    pub fn with_rules(rules: Rules<'a>) -> Self {
        let position = Position::start(&rules.level);
        let status = rules.status_at_start();
        Self {
            rules: Arc::new(rules),
            position,
            moves: 0,
            status,
        }
    }

    /// Like [`Self::play`], but also reports the path of each piece to `watch`.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The game is then unchanged.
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
        if self.status == Status::Playing && self.moves == self.level().settings().max_moves() {
            self.status = Status::Lost(Loss::OutOfMoves);
        }
        Ok(self.status)
    }

    /// Like [`Self::cell`], but it also shows collected keys and open doors. `pos` must be on the
    /// map.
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

    /// The rules of the level that is being played.
    pub fn rules(&self) -> &Rules<'a> {
        &self.rules
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }
}
