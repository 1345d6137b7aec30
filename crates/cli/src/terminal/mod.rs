//! The game and the animation in a terminal.
//!
//! `screen` owns the terminal and reads the keys. `viewport` turns a scene (the picture of a game
//! at one moment) into lines of text, in which each cell looks as `glyphs` says. On top of those,
//! `show` plays an animation, `play` runs the game of one level, and `menu` offers several levels.

pub(crate) mod capacity;
mod controls;
mod glyphs;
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

/// The space between the items of a status line, or of a line of help.
const ITEM_GAP: &str = "   ";
