//! The rules of one turn. First the pieces move, and then the [`World`] moves: blocks fall and
//! water spreads. This file is the only definition of these rules.

use std::borrow::Cow;

use super::{IllegalMove, Loss, Move, Position, Status, World};
use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, Goal, Level, MAX_PIECES, Map, Motion, Pieces, Pos};

/// The straight line that one piece travels in a move. If the piece does not move, `from` equals
/// `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Travel {
    /// Whether the piece is a hero. Otherwise it is a decoy.
    pub is_hero: bool,
    /// Where the piece started.
    pub from: Pos,
    /// Where the piece stopped. If it left the map, this is an exit or a cell outside the map.
    pub to: Pos,
}

impl Travel {
    /// The cells that the piece enters by repeating `step`. The last may be off the map.
    pub fn cells(self, step: Move) -> impl Iterator<Item = Pos> {
        let next = move |&pos: &Pos| {
            if pos == self.to {
                None
            } else {
                Some(step.step_from(pos))
            }
        };
        std::iter::successors(Some(self.from), next).skip(1)
    }
}

/// The rules for playing single turns of one level. They ignore the limit on moves, so the caller
/// must count the turns.
#[derive(Clone, Debug)]
pub struct Rules<'a> {
    /// The level that is played.
    pub level: Cow<'a, Level>,
    /// When the level's water reaches each cell.
    pub world: World,
}

impl<'a> Rules<'a> {
    /// Prepares the rules of `level`. This computes how its water spreads.
    ///
    /// # Errors
    ///
    /// If the budget of `meter` runs out.
    pub fn new(level: &'a Level, meter: &mut Meter<'_>) -> Metered<Self> {
        Ok(Self {
            level: Cow::Borrowed(level),
            world: World::new(level, meter)?,
        })
    }

    /// The moves that the level's settings allow, including the wait.
    #[inline]
    pub fn moves(&self) -> &'static [Move] {
        Move::all_in(self.level.settings())
    }

    /// The status of a game before its first move.
    pub(crate) fn status_at_start(&self) -> Status {
        match self.level.decided() {
            None => Status::Playing,
            Some(decided) if decided.is_won() => Status::Won,
            Some(_) => Status::Lost(Loss::FromTheStart),
        }
    }

    /// Estimates the cost of trying every move in one position, in the units of [`Meter::work`]. A
    /// tilt costs more, because each marble may roll across the whole map.
    #[inline]
    pub fn turn_cost(&self) -> usize {
        let map = self.level.map();
        match self.level.settings().motion {
            Motion::Tilt => map.pieces().all().len() * (map.rows() + map.cols()) / 8 + 1,
            Motion::Walk | Motion::King | Motion::Knight => 1,
        }
    }

    /// Plays one turn from a position in which the game is not over.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The position is then unchanged.
    #[inline]
    pub fn turn(&self, position: &mut Position, step: Move) -> Result<Status, IllegalMove> {
        self.watched_turn(position, step, |_| {})
    }

    /// Like [`Self::turn`], but also reports the path of each piece to `watch`, unless the move is
    /// a wait.
    ///
    /// # Errors
    ///
    /// If the move is illegal. The position is then unchanged.
    pub fn watched_turn(
        &self,
        position: &mut Position,
        step: Move,
        watch: impl FnMut(Travel),
    ) -> Result<Status, IllegalMove> {
        let status = match self.level.settings().motion {
            _ if step == Move::Wait => Status::Playing,
            _ if self.level.settings().goal == Goal::Flood => return Err(IllegalMove::NoHero),
            Motion::Knight if !step.is_jump() => return Err(IllegalMove::Step),
            Motion::Walk | Motion::Tilt if step.is_diagonal() => return Err(IllegalMove::Diagonal),
            Motion::Walk | Motion::King | Motion::Tilt if step.is_jump() && position.jumps == 0 => {
                return Err(IllegalMove::Jump);
            }
            Motion::Walk | Motion::King | Motion::Knight => self.walk(position, step, watch)?,
            Motion::Tilt => self.tilt(position, step, watch),
        };
        Ok(if status == Status::Playing {
            self.move_world(position)
        } else {
            status
        })
    }

    /// Moves the only hero by one step or jump.
    fn walk(
        &self,
        position: &mut Position,
        step: Move,
        mut watch: impl FnMut(Travel),
    ) -> Result<Status, IllegalMove> {
        let map = self.level.map();
        let goal = self.level.settings().goal;
        let from = position.pieces.heroes()[0];
        let to = step.step_from(from);
        let ground = match enter(map, to, position) {
            Err(IllegalMove::OffMap) if step.is_jump() => return Err(IllegalMove::JumpOffMap),
            // With this goal, stepping off the map wins, just as entering an exit does.
            Err(IllegalMove::OffMap) if goal == Goal::Edge => Cell::Exit,
            Err(IllegalMove::Wall(_)) if position.climbs > 0 => {
                if map.has_block(to, position.turn as usize) {
                    return Err(IllegalMove::Block(to));
                }
                position.climbs -= 1;
                Cell::Wall
            }
            entered => entered?,
        };

        // The subtraction saturates, because a knight jumps without having any jumps to use up.
        // It has no branch, because searches run this line for every move.
        position.jumps = position.jumps.saturating_sub(step.is_jump().into());
        watch(Travel {
            is_hero: true,
            from,
            to,
        });

        // The hero leaves the map through the exit. With the goal `stop`, an exit acts as floor.
        if ground == Cell::Exit && goal != Goal::Stop {
            position.pieces = Pieces::default();
            return Ok(Status::Won);
        }
        position.pieces.move_lone_hero(to);
        if self.world.is_wet(to, position.turn) {
            return Ok(Status::Lost(Loss::EnteredWater(to)));
        }
        if let Cell::Key(letter) = ground {
            position.keys = position.keys.with(letter);
        }
        Ok(self.status_after_move(position))
    }

    /// Returns whether the game is won or continues, after a move that did not lose.
    #[inline]
    fn status_after_move(&self, position: &Position) -> Status {
        let map = self.level.map();
        let heroes = position.pieces.heroes();
        let is_won = match self.level.settings().goal {
            Goal::Exit | Goal::Edge => heroes.is_empty(),
            Goal::Keys => position.keys == map.keys(),
            Goal::Stop => position.keys == map.keys() && map.ground(heroes[0]) == Cell::Exit,
            Goal::Flood => false,
        };
        if is_won { Status::Won } else { Status::Playing }
    }

    /// Rolls every marble in the direction of `step`, until it is blocked or leaves the map.
    fn tilt(&self, position: &mut Position, step: Move, mut watch: impl FnMut(Travel)) -> Status {
        let map = self.level.map();
        let before = *position;
        let mut loss = None;
        position.pieces = Pieces::default();
        for (from, is_hero) in in_rolling_order(&before.pieces, step) {
            let mut to = from;
            let mut has_left = false;
            // Only marbles that have already rolled can be ahead of this one.
            while let next = step.step_from(to)
                && let Ok(ground) = enter(map, next, &before)
                && !position.pieces.all().contains(&next)
            {
                to = next;
                if self.world.is_wet(to, before.turn) {
                    loss.get_or_insert(Loss::EnteredWater(to));
                    break;
                }
                match ground {
                    Cell::Key(letter) if is_hero => position.keys = position.keys.with(letter),
                    Cell::Exit if self.level.settings().goal != Goal::Stop => {
                        has_left = true;
                        break;
                    }
                    _ => {}
                }
            }

            watch(Travel { is_hero, from, to });
            if !has_left {
                position.pieces.add(to, is_hero);
            } else if !is_hero {
                loss.get_or_insert(Loss::DecoyLeft(to));
            }
        }

        match loss {
            Some(loss) => Status::Lost(loss),
            None => self.status_after_move(position),
        }
    }

    /// Plays the second half of a turn, in which the blocks fall and the water spreads.
    #[inline]
    fn move_world(&self, position: &mut Position) -> Status {
        // The turn number stops growing once nothing moves, so the number of positions is finite.
        position.turn = self.world.still_after().min(position.turn + 1);
        for &pos in position.pieces.all() {
            if self.level.map().has_block(pos, position.turn as usize) {
                return Status::Lost(Loss::Crushed(pos));
            }
            if self.world.is_wet(pos, position.turn) {
                return Status::Lost(Loss::Flooded(pos));
            }
        }
        // Only a level with the goal `flood` can be won in this way.
        if self.world.all_wet_after == Some(position.turn) {
            Status::Won
        } else {
            Status::Playing
        }
    }
}

/// Returns the ground at `pos` if a piece may enter that cell, or else the reason why it may not.
#[inline(always)]
fn enter(map: &Map, pos: Pos, position: &Position) -> Result<Cell, IllegalMove> {
    if !map.contains(pos) {
        return Err(IllegalMove::OffMap);
    }
    match map.ground(pos) {
        Cell::Wall => Err(IllegalMove::Wall(pos)),
        Cell::Door(letter) if !position.keys.contains(letter) => {
            Err(IllegalMove::Door(pos, letter))
        }
        _ if map.has_block(pos, position.turn as usize) => Err(IllegalMove::Block(pos)),
        ground => Ok(ground),
    }
}

/// Returns each marble's cell and whether the marble is a hero, in the order in which they must
/// roll. A marble comes before all the marbles that are behind it in the direction of `step`. That
/// is reading order for up and left, and the reverse for down and right.
fn in_rolling_order(pieces: &Pieces, step: Move) -> impl Iterator<Item = (Pos, bool)> + use<> {
    let len = pieces.all().len();
    let mut marbles = [(Pos::default(), false); MAX_PIECES];
    for (index, &pos) in pieces.all().iter().enumerate() {
        marbles[index] = (pos, index < pieces.heroes().len());
    }
    marbles[..len].sort_unstable();
    if matches!(step, Move::Down | Move::Right) {
        marbles[..len].reverse();
    }
    marbles.into_iter().take(len)
}
