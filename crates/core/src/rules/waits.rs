//! Rewrites a route so that it waits instead of stepping back and forth.
//!
//! Under falling blocks, many shortest routes differ only in how they let time pass. A search is as
//! likely to find `L R` as `W W`, but the second is much easier for a person to follow.
//!
//! The method is greedy. At each point of the route, the method tries to replace the next few moves
//! with one move followed by waits. A replacement is safe if it leads to the same position after
//! the same number of turns, because the rest of the route then plays exactly as before.

use super::{Game, Move, Position, Route, Rules, Status};
use crate::level::{Layer, Level};

/// The most moves that one replacement covers.
const LONGEST_DETOUR: usize = 12;

/// Routes on maps with more cells than this are not rewritten. Nobody follows such a route by hand,
/// and computing the water of such a map would need a budget.
const MAX_CELLS: usize = 1 << 16;

impl Route {
    /// Replaces steps that only pass the time, such as `L R`, with waits. The new route has the
    /// same length and the same result in `level`, but it is easier to read.
    ///
    /// The route is returned unchanged if the level has no falling blocks, or is very large.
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
        // Without blocks, a shortest route never needs to pass the time.
        if level.map().has(Layer::Block) && level.rows() * level.cols() <= MAX_CELLS {
            self.with_waits_from(&Game::new(level))
        } else {
            self
        }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Route {
    /// Like [`Self::with_waits`], for a route that starts at the current position of `game`.
    #[must_use]
    pub fn with_waits_from(self, game: &Game<'_>) -> Self {
        let rules = game.rules();
        let level = game.level();
        let mut position = *game.position();
        let mut moves = Vec::from(self);

        let turns_with_blocks = level.map().falling_turns().saturating_sub(game.moves());
        let moves_allowed = level.settings().max_moves() - game.moves();
        let end = moves.len().min(moves_allowed);

        for index in 0..turns_with_blocks.min(end) {
            let ahead = &mut moves[index..end];
            for &first in [Move::Wait].iter().chain(rules.moves()) {
                if let Some(len) = longest_detour(rules, position, ahead, first) {
                    ahead[..len].fill(Move::Wait);
                    ahead[0] = first;
                }
            }
            if rules.turn(&mut position, moves[index]) != Ok(Status::Playing) {
                break;
            }
        }
        moves.into()
    }
}

/// The length of the longest detour at the beginning of `route`, if there is a detour.
///
/// A detour is a run of moves that can be replaced by the move `first` followed by waits. The
/// replacement must reach the same position from `start`, and must have fewer steps. A step is any
/// move but a wait.
fn longest_detour(
    rules: &Rules<'_>,
    start: Position,
    route: &[Move],
    first: Move,
) -> Option<usize> {
    let mut original = start;
    let mut original_steps = 0;
    let mut replaced = start;
    let replaced_steps = usize::from(first != Move::Wait);

    let mut longest = None;
    for (len, &step) in (1..=LONGEST_DETOUR).zip(route) {
        let replacement = if len == 1 { first } else { Move::Wait };
        let both_go_on = rules.turn(&mut replaced, replacement) == Ok(Status::Playing)
            && rules.turn(&mut original, step) == Ok(Status::Playing);
        if !both_go_on {
            break;
        }

        if step != Move::Wait {
            original_steps += 1;
        }
        if original_steps > replaced_steps && original == replaced {
            longest = Some(len);
        }
    }
    longest
}
