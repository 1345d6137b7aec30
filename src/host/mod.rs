//! What the program needs from the system that it runs on, with no knowledge of the game.

pub(crate) mod encoding;
pub(crate) mod files;
pub(crate) mod interrupt;
pub(crate) mod memory;
pub(crate) mod progress;
pub(crate) mod terminal;
pub(crate) mod units;
