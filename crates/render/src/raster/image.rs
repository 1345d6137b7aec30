//! A game's position as raw pixels, for example as the observation of an agent in reinforcement
//! learning.

use talchul_core::base::budget::{Meter, Metered};
use talchul_core::rules::Game;

use super::stage::Stage;
use crate::animation::Scene;

/// The memory that drawing an image may take, in bytes.
const MAX_MEMORY: usize = 1 << 30;

/// An uncompressed picture.
#[derive(Clone, Debug)]
pub struct Image {
    /// The width in pixels.
    pub width: usize,
    /// The height in pixels.
    pub height: usize,
    /// The red, green and blue of each pixel, in reading order.
    pub rgb: Vec<u8>,
}

impl Image {
    /// Draws the current position of `game`, with no margin and no caption. `cell_pixels` is the
    /// side of a cell.
    ///
    /// # Errors
    ///
    /// Returns an error if drawing would take more than a gibibyte of memory.
    pub fn of(game: &Game<'_>, cell_pixels: u8) -> Metered<Self> {
        let level = game.level();
        let width = level.cols() * usize::from(cell_pixels);
        let height = level.rows() * usize::from(cell_pixels);
        let meter = &mut Meter::new(MAX_MEMORY, None);
        meter.charge(height.saturating_mul(width).saturating_mul(3))?;

        let mut stage = Stage::for_board_alone(level, cell_pixels.into(), meter)?;
        let canvas = stage.draw(&Scene::of(game, meter)?);
        let palette = &stage.painter.palette;
        let rgb = canvas
            .pixels
            .iter()
            .flat_map(|&index| palette.rgb(index))
            .collect();
        Ok(Self { width, height, rgb })
    }
}
