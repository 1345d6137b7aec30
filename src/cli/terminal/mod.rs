//! Animations and games in a terminal.

mod adviser;
mod board;
pub(crate) mod capacity;
mod controls;
mod menu;
mod play;
mod screen;
mod show;

pub(crate) use adviser::Adviser;
pub(crate) use menu::offer;
pub(crate) use play::play;
pub(crate) use screen::is_interactive;
pub(crate) use show::show;
