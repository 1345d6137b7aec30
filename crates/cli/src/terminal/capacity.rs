//! The limits on what a terminal can show, and the advice for a level that is too large for an
//! output.

use anyhow::{Result, bail};
use talchul_core::level::Level;
use talchul_render::{Capacity, Picture};

/// The limits of an interactive terminal. They are high, because the view scrolls.
pub(crate) const SCREEN: Capacity = Capacity {
    name: "a terminal",
    side: 4096,
    moves: 1_000_000,
};

/// The most cells that all printed frames of an animation may have together.
const MAX_PRINTED_CELLS: usize = 1 << 24;

/// Returns the limits for printing the frames of `level` one after another, as into a pipe.
pub(crate) fn printed_frames(level: &Level) -> Capacity {
    Capacity {
        name: "a list of frames",
        side: 1024,
        moves: MAX_PRINTED_CELLS / (level.rows() * level.cols()),
    }
}

/// Fails if `level` is too large for `output` even with no moves.
pub(crate) fn check_size(output: Capacity, level: &Level) -> Result<()> {
    check(output, level, 0)
}

/// Fails if `output` cannot show this many `moves` on `level`. The error names an output that can.
pub(crate) fn check(output: Capacity, level: &Level, moves: usize) -> Result<()> {
    let Err(excess) = output.check(level, moves) else {
        return Ok(());
    };

    let advice = if Picture::Svg.holds(level, moves) {
        "-o FILE.svg draws a still picture"
    } else if SCREEN.check(level, moves).is_ok() {
        "`talchul show` in a terminal scrolls"
    } else {
        "`talchul solve` prints the route"
    };
    bail!("{excess}; {advice}")
}
