//! The board of a still SVG picture: the opening scene, the route, and when the water arrives.
//!
//! The amount of detail depends on the size of a cell in pixels. Large cells are drawn as sprites,
//! which are small pictures. Small cells are plain squares, and all squares of one colour form a
//! single path, which keeps the file small even for a million cells. Coordinates here are board
//! units.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use talchul_core::level::Pos;

use super::area::Area;
use super::{SpriteSheet, rim};
use crate::animation::{Animation, CELL, Ground, Point, Rect, SceneTile};
use crate::art::{Colour, Hazard, Sprite};
use crate::markup::Markup;
use crate::route::{draw_lines, draw_move_numbers};

/// If the side of a cell has fewer pixels than this, the cell is a plain square instead of a
/// sprite.
const MIN_DETAILED_PIXELS: i32 = 10;
/// If the side of a cell has fewer pixels than this, the cell is too small for a readable number.
const MIN_NUMBERED_PIXELS: i32 = 36;
/// The thickness of the border around the board, in pixels.
const RIM_PIXELS: i32 = 3;
/// The number of shades that show how soon the water arrives.
pub(super) const SHADES: u32 = 8;
/// On a map with small cells, sprites are enlarged. More ladders than this, or more keys, doors and
/// exits, would hide the map, so none of them is drawn then.
const MAX_ENLARGED_SPRITES: usize = 200;

/// Writes the layers of the board from back to front.
pub(super) struct StillBoard<'a, 'o, 'm> {
    out: &'a mut Markup<'o, 'm>,
    animation: &'a Animation<'a>,
    sheet: &'a mut SpriteSheet,
    hazard: Hazard,
    /// The side of a cell in pixels.
    cell_pixels: i32,
    /// The turn in which the water stops spreading, or `None` if the level has no water.
    last_flood_turn: Option<u32>,
}

impl<'a, 'o, 'm> StillBoard<'a, 'o, 'm> {
    pub(super) fn new(
        out: &'a mut Markup<'o, 'm>,
        animation: &'a Animation<'a>,
        sheet: &'a mut SpriteSheet,
        cell_pixels: i32,
    ) -> Self {
        Self {
            out,
            animation,
            sheet,
            hazard: Hazard::of(animation.words),
            cell_pixels,
            last_flood_turn: last_flood_turn(animation),
        }
    }

    pub(super) fn write(mut self) -> fmt::Result {
        let animation = self.animation;
        // Numbers must be readable and pieces easy to find, however small the cells are. So they
        // are sized as if a cell were `em` board units wide.
        let em = (MIN_NUMBERED_PIXELS * CELL / self.cell_pixels).max(CELL);
        let sprite_size = if self.is_detailed() { CELL } else { em * 3 / 4 };

        let rim_width = RIM_PIXELS * CELL / self.cell_pixels;
        writeln!(self.out, "{}", rim(animation, rim_width))?;
        if self.is_detailed() {
            self.detailed_tiles()?;
        } else {
            self.plain_tiles()?;
        }
        draw_lines(self.out, animation, em)?;

        self.ladders(sprite_size)?;
        self.landmarks(sprite_size)?;
        for piece in &animation.opening.pieces {
            self.put(Sprite::of_piece(piece), piece.at, sprite_size)?;
        }
        if self.cell_pixels >= MIN_NUMBERED_PIXELS && self.last_flood_turn.is_some() {
            self.flood_turns()?;
        }
        if let Some(pos) = animation.final_mark() {
            self.put(Sprite::Mark, Point::of(pos), sprite_size)?;
        }

        let black = Colour::BLACK;
        writeln!(
            self.out,
            r#"<g text-anchor="middle" font-weight="bold" fill="{black}">"#
        )?;
        draw_move_numbers(self.out, animation, em)?;
        writeln!(self.out, "</g>")
    }

    /// Whether the cells are large enough to be drawn as sprites.
    fn is_detailed(&self) -> bool {
        self.cell_pixels >= MIN_DETAILED_PIXELS
    }

    /// Draws floors, walls, water, highlights and blocks as sprites.
    fn detailed_tiles(&mut self) -> fmt::Result {
        let scene = &self.animation.opening;
        for (pos, tile) in scene.placed_tiles() {
            // Keys, doors, exits and highlights come later, over the shades of water.
            let ground = if tile.ground.is_wall() {
                tile.ground
            } else {
                Ground::Floor
            };
            let background = SceneTile {
                wet: tile.wet,
                ..SceneTile::plain(ground)
            };
            self.put(Sprite::Tile(background), Point::of(pos), CELL)?;
        }
        self.water_shades()?;

        for (pos, tile) in scene.placed_tiles() {
            if tile.is_highlighted {
                self.put(Sprite::Highlight, Point::of(pos), CELL)?;
            }
        }
        for &pos in &scene.blocks {
            self.put(Sprite::Block, Point::of(pos), CELL)?;
        }
        Ok(())
    }

    /// Draws each cell as a square of one colour, over a background that has the floor's colour.
    fn plain_tiles(&mut self) -> fmt::Result {
        let scene = &self.animation.opening;
        let Rect { width, height, .. } = scene.bounds();
        let floor = Colour::FLOOR;
        writeln!(
            self.out,
            r#"<rect width="{width}" height="{height}" fill="{floor}"/>"#
        )?;
        self.water_shades()?;

        let hazard = self.hazard;
        let colour_at = |pos| {
            if scene.block_starts_at(pos) {
                return Some(Colour::BLOCK);
            }
            let colour = scene.tile(pos).colour(hazard);
            if colour == floor { None } else { Some(colour) }
        };
        self.draw_areas(colour_at, stroke_attribute)
    }

    /// Draws a ladder on each wall that is climbed. Only a climb changes the tile of a wall.
    fn ladders(&mut self, size: i32) -> fmt::Result {
        let climbs = self
            .animation
            .frames
            .iter()
            .flat_map(|frame| &frame.changes)
            .filter(|change| change.tile.ground.is_wall());
        if self.is_detailed() || climbs.clone().count() <= MAX_ENLARGED_SPRITES {
            for climb in climbs {
                self.put(Sprite::Ladder, Point::of(climb.pos), size)?;
            }
        }
        Ok(())
    }

    /// Draws keys, doors and exits. They go over the route, so that their letters can be read.
    fn landmarks(&mut self, size: i32) -> fmt::Result {
        let scene = &self.animation.opening;
        let landmarks = || {
            scene
                .placed_tiles()
                .filter_map(|(pos, tile)| Some((pos, Sprite::of_landmark(tile.ground)?)))
        };
        if self.is_detailed() || landmarks().count() <= MAX_ENLARGED_SPRITES {
            for (pos, sprite) in landmarks() {
                self.put(sprite, Point::of(pos), size)?;
            }
        }
        Ok(())
    }

    /// Draws `sprite` with a side of `size`, centred on the cell whose top left corner is `at`.
    fn put(&mut self, sprite: Sprite, at: Point, size: i32) -> fmt::Result {
        if size == CELL {
            return self.sheet.put(self.out, sprite, at);
        }

        let inset = (CELL - size) / 2;
        let Point { x, y } = at.plus(Point::new(inset, inset));
        let scale = f64::from(size) / f64::from(CELL);
        write!(
            self.out,
            r#"<g transform="translate({x} {y}) scale({scale})">"#
        )?;
        self.sheet.put(self.out, sprite, Point::default())?;
        writeln!(self.out, "</g>")
    }

    /// Shades each cell that starts dry and will be flooded.
    fn water_shades(&mut self) -> fmt::Result {
        let Some(last_turn) = self.last_flood_turn else {
            return Ok(());
        };
        let animation = self.animation;
        let hazard = self.hazard;
        let shade_at = |pos| match animation.wet_after(pos) {
            Some(turn @ 1..) => Some((turn - 1) * SHADES / last_turn),
            _ => None,
        };
        self.draw_areas(shade_at, |step| shade(hazard, step))
    }

    /// Writes in the top right corner of each cell the turn in which it is flooded. Cells on the
    /// route are skipped, because they have move numbers.
    fn flood_turns(&mut self) -> fmt::Result {
        let colour = Colour::DECOY_RIM;
        let paper = stroke_attribute(Colour::PAPER);
        let halo =
            format!(r#"{paper} stroke-width="3" stroke-linejoin="round" paint-order="stroke""#);
        writeln!(
            self.out,
            r#"<g font-size="14" text-anchor="end" fill="{colour}" {halo}>"#
        )?;

        let end = self.animation.scene_after(self.animation.moves());
        for (pos, tile) in end.placed_tiles() {
            if !tile.visited
                && let Some(turn @ 1..) = self.animation.wet_after(pos)
            {
                let Point { x, y } = Point::of(pos).plus(Point::new(61, 14));
                write!(self.out, r#"<text x="{x}" y="{y}">{turn}</text>"#)?;
            }
        }
        writeln!(self.out, "</g>")
    }

    /// Groups the cells by `kind_at`, and draws each group as one path with the attributes that
    /// `style` gives for its kind. Cells that have no kind are not drawn.
    fn draw_areas<K: Copy + Ord>(
        &mut self,
        kind_at: impl Fn(Pos) -> Option<K>,
        style: impl Fn(K) -> String,
    ) -> fmt::Result {
        let scene = &self.animation.opening;
        let mut areas = BTreeMap::<K, Area>::new();
        for row in 0..scene.rows {
            let kinds: Vec<_> = (0..scene.cols)
                .map(|col| kind_at(Pos::new(row, col)))
                .collect();
            self.out.spend(0, scene.cols)?;

            let mut col = 0;
            for run in kinds.chunk_by(|a, b| a == b) {
                if let Some(kind) = run[0] {
                    let area = areas.entry(kind).or_default();
                    let old_capacity = area.path.capacity();
                    area.add_run(row, col, run.len())?;
                    self.out.spend(area.path.capacity() - old_capacity, 0)?;
                }
                col += run.len();
            }
        }

        let in_cells = format!(r#"transform="scale({CELL})" shape-rendering="crispEdges""#);
        for (kind, Area { path, .. }) in areas {
            writeln!(self.out, r#"<path {in_cells} {} d="{path}"/>"#, style(kind))?;
        }
        Ok(())
    }
}

/// The turn in which the water stops spreading, or `None` if the level has no water.
pub(super) fn last_flood_turn(animation: &Animation<'_>) -> Option<u32> {
    let places = animation.level.map().places();
    places.filter_map(|pos| animation.wet_after(pos)).max()
}

/// The attribute that gives a line this colour.
pub(super) fn stroke_attribute(colour: Colour) -> String {
    format!(r#"stroke="{colour}""#)
}

/// The attributes for one of the [`SHADES`]. Step 0 is for the earliest water, and is the darkest.
pub(super) fn shade(hazard: Hazard, step: u32) -> String {
    let opacity_percent = 62 - 7 * step;
    format!(
        r#"{} stroke-opacity=".{opacity_percent:02}""#,
        stroke_attribute(hazard.shade())
    )
}
