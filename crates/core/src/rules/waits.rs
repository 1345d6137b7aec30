//! Rewrites a route so that it waits where it only passes the time.
//!
//! Under falling blocks many shortest routes differ only in how they let a turn go by, and a search
//! is as likely to give `L R` as `W W`.

use super::{Game, Move, Position, Route, Rules, Status};
use crate::level::{Layer, Level};

/// The most moves of a detour that is looked for.
const LONGEST_DETOUR: usize = 12;
/// Nobody follows a route on a larger map, whose water would need a budget.
const MOST_CELLS: usize = 1 << 16;

impl Route {
    /// A route that is as long and ends the same, with waits in place of steps to and fro.
    ///
    /// ```
    /// use talchul::{Level, Route};
    ///
    /// let level: Level = "..*\n..*\n.@>".parse()?;
    /// let route: Route = "L R W R".parse()?;
    /// assert_eq!(route.with_waits(&level).to_string(), "W W W R");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_waits(self, level: &Level) -> Self {
        // Without blocks, no shortest route has time to pass.
        if level.map().has(Layer::Block) && level.rows() * level.cols() <= MOST_CELLS {
            self.with_waits_from(&Game::new(level))
        } else {
            self
        }
    }

    /// As [`Self::with_waits`], for a route from where `game` stands.
    #[doc(hidden)]
    #[must_use]
    pub fn with_waits_from(self, game: &Game<'_>) -> Self {
        let (rules, mut position, mut moves) = (game.rules(), *game.position(), Vec::from(self));
        let falling = game
            .level()
            .map()
            .falling_turns()
            .saturating_sub(game.moves());
        let end = moves
            .len()
            .min(game.level().settings().most_moves() - game.moves());
        for at in 0..falling.min(end) {
            let ahead = &mut moves[at..end];
            for &only in [Move::Wait].iter().chain(rules.moves()) {
                if let Some(len) = detour(rules, position, ahead, only) {
                    ahead[..len].fill(Move::Wait);
                    ahead[0] = only;
                }
            }
            if rules.turn(&mut position, moves[at]) != Ok(Status::Playing) {
                break;
            }
        }
        moves.into()
    }
}

/// The most moves at the start of `route` that do no more than `only` and then waits would, with
/// more steps.
fn detour(rules: &Rules<'_>, start: Position, route: &[Move], only: Move) -> Option<usize> {
    let (mut old, mut new, mut steps, mut longest) = (start, start, 0, None);
    for (len, &step) in (1..=LONGEST_DETOUR).zip(route) {
        let plain = if len == 1 { only } else { Move::Wait };
        if [rules.turn(&mut new, plain), rules.turn(&mut old, step)] != [Ok(Status::Playing); 2] {
            break;
        }
        steps += usize::from(step != Move::Wait);
        if steps > usize::from(only != Move::Wait) && old == new {
            longest = Some(len);
        }
    }
    longest
}
