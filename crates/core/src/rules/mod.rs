//! Positions, moves and one turn: the only statement of the game.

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
