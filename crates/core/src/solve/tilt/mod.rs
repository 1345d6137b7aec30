//! The engines for marbles. All but the two on bitboards take only walls and exits, and rest on two facts.
//!
//! A lone marble stops before the next blocker in its line, which one bit scan finds; marbles that
//! share a stop line up behind it. And tilts alternate between the axes: left and then right ends
//! where right alone would have, unless a hero left on the way. So a position has two moves worth
//! trying, not five.

mod bitboard;
mod heuristic;
mod lines;
mod many;
mod pair;
mod stops;
mod tiny;

pub(crate) use bitboard::BitboardTilt;
pub(super) use many::ManyMarbles;
pub(super) use pair::MarblePair;
pub(super) use tiny::TinyTilt;
