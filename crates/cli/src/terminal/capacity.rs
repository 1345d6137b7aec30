//! How much a terminal can show, and what to suggest when an output is too small.

use anyhow::{Result, anyhow};

use talchul_core::level::Level;
use talchul_render::{Capacity, Picture};

/// A terminal, which scrolls.
pub(crate) const SCREEN: Capacity = Capacity {
    name: "a terminal",
    side: 4096,
    moves: 1_000_000,
};

/// Text, one frame after another.
pub(crate) fn frames(level: &Level) -> Capacity {
    let moves = (1 << 24) / (level.rows() * level.cols());
    Capacity {
        name: "a list of frames",
        side: 1024,
        moves,
    }
}

/// Refuses what `output` cannot hold, and names one that can.
pub(crate) fn check(output: Capacity, level: &Level, moves: usize) -> Result<()> {
    output.check(level, moves).map_err(|excess| {
        let advice = if Picture::Svg.holds(level, moves) {
            "-o FILE.svg draws a still picture"
        } else if SCREEN.check(level, moves).is_ok() {
            "`talchul show` in a terminal scrolls"
        } else {
            "`talchul solve` prints the route"
        };
        anyhow!("{excess}; {advice}")
    })
}
