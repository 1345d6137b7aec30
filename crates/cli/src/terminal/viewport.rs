//! Turns a [`Scene`] (the picture of a game at one moment) into lines of text that fit a window.
//!
//! The scene is drawn in large cells if those fit, and otherwise in small cells. If even those do
//! not fit, only a part is drawn, and that part scrolls to keep the hero in view.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{Ansi256Color, Color, Reset, RgbColor};
use talchul_core::level::Pos;
use talchul_render::animation::Scene;
use talchul_render::art::{Colour, Hazard};

use super::controls::Landing;
use super::glyphs::{CellLine, GlyphSet};
use crate::host::print::has_colour;

// The sizes of cells, in characters. A small cell is one line high.
const SMALL_CELL_WIDTH: usize = 2;
const LARGE_CELL_WIDTH: usize = 4;
const LARGE_CELL_HEIGHT: usize = 2;

/// A view that draws scenes, and remembers which part of a large scene is in view.
#[derive(Debug)]
pub(super) struct Viewport {
    vertical: Scroll,
    horizontal: Scroll,
    glyphs: GlyphSet,
    /// Whether the terminal takes 24-bit colours. If not, its palette of 256 colours is used.
    has_true_colour: bool,
    /// The cells to mark because the player can jump to them.
    pub(super) landings: Vec<Landing>,
}

impl Viewport {
    pub(super) fn new(hazard: Hazard) -> Self {
        let colour_support = std::env::var("COLORTERM").unwrap_or_default();
        Self {
            vertical: Scroll::default(),
            horizontal: Scroll::default(),
            glyphs: GlyphSet {
                has_colour: has_colour(),
                hazard,
            },
            has_true_colour: colour_support == "truecolor" || colour_support == "24bit",
            landings: Vec::new(),
        }
    }

    /// Draws the whole scene in small cells, however large it is.
    pub(super) fn whole(&self, scene: &Scene) -> impl Iterator<Item = String> {
        (0..scene.rows).map(|row| self.line(scene, row, 0..scene.cols, CellLine::Small))
    }

    /// Draws as much of the scene as fits in this many `columns` and `lines`.
    pub(super) fn draw_within(
        &mut self,
        scene: &Scene,
        columns: usize,
        lines: usize,
    ) -> Vec<String> {
        if LARGE_CELL_WIDTH * scene.cols <= columns && LARGE_CELL_HEIGHT * scene.rows <= lines {
            self.whole_in_large_cells(scene)
        } else if SMALL_CELL_WIDTH * scene.cols <= columns && scene.rows <= lines {
            self.whole(scene).collect()
        } else {
            self.scrolled(scene, columns, lines)
        }
    }

    fn whole_in_large_cells(&self, scene: &Scene) -> Vec<String> {
        let mut lines = Vec::new();
        for row in 0..scene.rows {
            lines.push(self.line(scene, row, 0..scene.cols, CellLine::LargeTop));
            lines.push(self.line(scene, row, 0..scene.cols, CellLine::LargeBottom));
        }
        lines
    }

    /// Draws the part of the scene around the hero. The last line says which part that is.
    fn scrolled(&mut self, scene: &Scene, columns: usize, lines: usize) -> Vec<String> {
        let focus = focus_of(scene);
        let rows_in_view = lines.saturating_sub(1);
        let cols_in_view = columns / SMALL_CELL_WIDTH;
        let rows = self
            .vertical
            .follow(focus.map(Pos::row), rows_in_view, scene.rows);
        let cols = self
            .horizontal
            .follow(focus.map(Pos::col), cols_in_view, scene.cols);

        let caption = format!(
            "rows {}, columns {}",
            describe_range(&rows, scene.rows),
            describe_range(&cols, scene.cols)
        );
        let board = rows.map(|row| self.line(scene, row, cols.clone(), CellLine::Small));
        board.chain([caption]).collect()
    }

    /// Draws one line of text, which shows one `part` of each cell in these `cols` of a `row`.
    fn line(&self, scene: &Scene, row: usize, cols: Range<usize>, part: CellLine) -> String {
        let mut line = String::new();
        let mut current_colours = None;
        for col in cols {
            let pos = Pos::new(row, col);
            let mut glyph = self.glyphs.glyph_at(scene, pos);
            let landing = self.landings.iter().find(|landing| landing.cell == pos);
            if landing.is_some() {
                glyph.highlight_as_landing();
            }

            let colours = Some((glyph.foreground, glyph.background));
            if self.glyphs.has_colour && colours != current_colours {
                current_colours = colours;
                let foreground = self.terminal_colour(glyph.foreground);
                let background = self.terminal_colour(glyph.background);
                let _ = write!(line, "{}", foreground.on(background).bold());
            }

            // A jump's key covers half of the cell. The other half shows what the jump lands on.
            let text = glyph.chars(part);
            match (landing, part) {
                (Some(landing), CellLine::Small) => line.extend(text.take(1).chain([landing.key])),
                (Some(landing), CellLine::LargeBottom) => line.extend(['<', landing.key, '>', ' ']),
                _ => line.extend(text),
            }
        }

        if self.glyphs.has_colour {
            let _ = write!(line, "{Reset}");
        }
        line
    }

    fn terminal_colour(&self, colour: Colour) -> Color {
        if self.has_true_colour {
            let [red, green, blue] = colour.rgb();
            RgbColor(red, green, blue).into()
        } else {
            nearest_in_palette(colour).into()
        }
    }
}

/// The position of the view along one axis of the board.
#[derive(Clone, Copy, Debug, Default)]
struct Scroll {
    /// The first row or column in view.
    first: usize,
}

impl Scroll {
    /// Scrolls just enough to keep `focus` a quarter of the view away from the view's ends. Returns
    /// the rows or columns that are then in view, of which there is at least one.
    fn follow(&mut self, focus: Option<usize>, view_len: usize, board_len: usize) -> Range<usize> {
        let view_len = view_len.clamp(1, board_len);
        if let Some(focus) = focus {
            let margin = view_len / 4;
            let earliest = (focus + margin + 1).saturating_sub(view_len);
            let latest = focus.saturating_sub(margin);
            self.first = self.first.max(earliest).min(latest);
        }

        self.first = self.first.min(board_len - view_len);
        self.first..self.first + view_len
    }
}

/// Returns the cell to keep in view: the cell where the game was lost if the scene marks one, or
/// else a hero's cell.
fn focus_of(scene: &Scene) -> Option<Pos> {
    if scene.mark.is_some() {
        return scene.mark;
    }
    // A hero is drawn smaller as it leaves the board, so the largest one is still on the board.
    let heroes = scene.pieces.iter().filter(|piece| piece.is_hero);
    heroes.max_by_key(|hero| hero.size)?.at.cell()
}

/// Describes some rows or columns for a person, who counts from 1, as in `3-20 of 50`.
fn describe_range(range: &Range<usize>, total: usize) -> String {
    format!("{}-{} of {total}", range.start + 1, range.end)
}

/// Returns the nearest colour in the standard palette of 256 colours.
///
/// From index 16, the palette holds a cube with six steps each of red, green and blue. The cube has
/// no good off-white or off-black, so those two come from the greys at the end of the palette.
fn nearest_in_palette(colour: Colour) -> Ansi256Color {
    const CUBE_START: u8 = 16;
    const OFF_WHITE: u8 = 255;
    const OFF_BLACK: u8 = 235;

    let [red, green, blue] = colour.rgb().map(nearest_cube_step);
    Ansi256Color(match colour {
        Colour::FLOOR => OFF_WHITE,
        Colour::BLACK => OFF_BLACK,
        _ => CUBE_START + 36 * red + 6 * green + blue,
    })
}

/// Returns the index of the nearest of the cube's steps, which are 0, 95, 135, 175, 215 and 255.
fn nearest_cube_step(intensity: u8) -> u8 {
    match intensity {
        0..48 => 0,
        48..115 => 1,
        115..155 => 2,
        155..195 => 3,
        195..235 => 4,
        235.. => 5,
    }
}

#[cfg(test)]
mod tests {
    use talchul_core::level::Level;
    use talchul_core::rules::Move;
    use talchul_render::animation::Animation;

    use super::*;

    fn without_colour() -> Viewport {
        let mut viewport = Viewport::new(Hazard::Water);
        viewport.glyphs.has_colour = false;
        viewport
    }

    #[test]
    fn every_kind_of_cell_differs_without_colour() {
        let level: Level = "@.aA>~*#".parse().unwrap();
        let scene = Animation::of(&level, &[]).opening;

        let lines: Vec<_> = without_colour().whole(&scene).collect();
        assert_eq!(lines, ["@@. a=AA>>~~**##"]);
    }

    #[test]
    fn the_view_follows_the_hero_in_a_window_of_any_size() {
        let level: Level = format!("@{}>", ".".repeat(40)).parse().unwrap();
        let animation = Animation::of(&level, &[Move::Right; 40]);

        for columns in 0..30 {
            let mut viewport = without_colour();
            let there_and_back = (0..=40).chain((0..40).rev());
            for moves in there_and_back {
                let scene = animation.scene_after(moves);
                let lines = viewport.draw_within(&scene, columns, columns % 3);
                assert!(lines[0].contains("@@"), "{lines:?}");
                assert!(lines[0].len() <= columns.max(2), "{lines:?}");
            }
        }
    }
}
