//! The rules of the game: what a move does, and when a game is won or lost.
//!
//! A turn has two halves. First the player's [`Move`] moves the pieces, and then the world moves:
//! blocks fall and water spreads. `turn.rs` is the only place that states these rules. The
//! reference solver, the checking of routes and the interactive games all call it, and the fast
//! engines are tested against it.
//!
//! | Type | What it is |
//! |---|---|
//! | [`Position`] | The part of a game that moves can change. |
//! | `World` | The part that depends only on the turn number. It is computed once for a level. |
//! | [`Rules`] | A level with its world. It plays one turn from any position. |
//! | [`Game`] | The rules, the current position and the count of moves, for step-by-step play. |
//! | [`Route`] | A sequence of moves. |

mod distances;
mod game;
mod moves;
mod position;
mod remainder;
mod route;
mod status;
mod turn;
mod waits;
mod world;

pub use distances::Distances;
pub use game::Game;
pub use moves::Move;
pub use position::Position;
pub(crate) use remainder::{Remainder, edited_map};
pub use route::{Route, RouteError};
pub use status::{IllegalMove, Loss, Status};
pub use turn::{Rules, Travel};
pub(crate) use world::World;
