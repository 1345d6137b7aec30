//! Animations and games in a terminal.

pub(crate) mod capacity;
mod controls;
mod hints;
mod menu;
mod play;
mod screen;
mod show;
mod viewport;

pub(crate) use hints::HintSolver;
pub(crate) use menu::run_menu;
pub(crate) use play::play;
pub(crate) use screen::is_interactive;
pub(crate) use show::show;
