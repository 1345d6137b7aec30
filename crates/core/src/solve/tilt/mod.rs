//! The engines for the motion `tilt`. The heroes and the decoys are all called *marbles* here.
//!
//! Two engines support only walls and exits: `tilt-pair` in `pair.rs`, and `tilt` in `many.rs`.
//! They rely on two facts:
//!
//! - A single marble stops in front of the next wall in its row or column, and that cell never
//!   changes. Marbles that would stop on the same cell line up behind it.
//! - Tilting left and then right gives the same result as tilting only right, unless a hero left
//!   the board on the way. So a shortest route alternates between horizontal and vertical tilts,
//!   and only two of the five moves are worth trying in each position.
//!
//! With keys, water or blocks, the cell where a marble stops can change from turn to turn. The
//! other two engines support such levels, by rolling the marbles on bitboards and trying every
//! move. They are `tiny-tilt` in `tiny.rs`, and `tilt-bitboard` in `bitboard.rs`.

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
