//! What the pictures say.

use super::animation::{Animation, Ending};
use crate::level::Goal;
use crate::level::text::counted;

/// `1 move`, `2 moves`.
pub(crate) fn moves(count: usize) -> String {
    counted(count, "move")
}

impl Animation<'_> {
    /// How it ends, in a sentence or two.
    pub(crate) fn summary(&self) -> String {
        let (number, settings) = (self.moves(), self.level.settings());
        match self.ending {
            Ending::Won if settings.goal == Goal::Keys => {
                format!("Every key in {}.", moves(number))
            }
            Ending::Won => format!("Escaped in {}.", moves(number)),
            Ending::Lost(loss) => format!("Move {number} loses: {loss}."),
            Ending::Refused(why) => format!("Move {number} cannot be made: {why}."),
            Ending::Unfinished => {
                format!("The route ends after {}, short of the goal.", moves(number))
            }
            Ending::NoEscape { is_complete } => {
                let limit =
                    settings.limit.map(|limit| format!(" within {}", moves(limit as usize)));
                let reach = if is_complete { "only" } else { "at least" };
                format!(
                    "There is no escape{}. The hero can reach {reach} the highlighted cells.",
                    limit.unwrap_or_default()
                )
            }
        }
    }
}
