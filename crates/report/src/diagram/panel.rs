//! Draws one leg (some consecutive moves) of a route on the board. The result is a panel, which is
//! a grid of characters.
//!
//! Each cell has a gap on both sides, so that a horizontal line can be drawn between two cells.
//! The cell in column `c` of the board is in column `2c + 1` of the panel.

use talchul_core::level::{Cell, Legend, Level, Pos};
use talchul_core::rules::{Game, Move};

use super::legs::{Leg, Segment};
use crate::document::Style;

/// One character of a panel.
#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub(super) symbol: char,
    pub(super) style: Style,
}

impl Glyph {
    pub(super) fn new(symbol: char, style: Style) -> Self {
        Self { symbol, style }
    }
}

/// The board as a leg begins, with the paths of that leg on it.
pub(super) struct Panel {
    pub(super) rows: Vec<Vec<Glyph>>,
}

impl Panel {
    /// The number of characters in a row of the board of `level`.
    pub(super) fn width_for(level: &Level) -> usize {
        2 * level.cols() + 1
    }

    /// Draws the board at the start of `leg` in the symbols of `legend`, and then the leg's paths.
    pub(super) fn draw(leg: &Leg<'_>, legend: &Legend) -> Self {
        let level = leg.start.level();
        let empty_row = vec![Glyph::new(' ', Style::Plain); Self::width_for(level)];
        let mut panel = Self {
            rows: vec![empty_row; level.rows()],
        };
        for pos in level.map().places() {
            let cell = leg.start.top_cell(pos);
            *panel.cell(pos) = Glyph::new(legend.drawn(cell), style_of(cell));
        }

        // The heroes are drawn after the decoys, so that their paths are on top.
        for draws_heroes in [false, true] {
            for (index, segment) in leg.segments.iter().enumerate() {
                if segment.travel.is_hero == draws_heroes {
                    panel.draw_segment(&leg.start, segment, leg.segments.get(index + 1));
                }
            }
        }
        panel
    }

    /// Draws `segment` on the board of `start`. Only floor and walls are drawn over, so that keys,
    /// doors and exits stay visible. `next` is the following segment, which shows whether the path
    /// turns.
    fn draw_segment(&mut self, start: &Game<'_>, segment: &Segment, next: Option<&Segment>) {
        let Segment { step, travel, .. } = *segment;
        let style = if travel.is_hero {
            Style::Hero
        } else {
            Style::Decoy
        };
        let stroke = stroke_of(segment);
        let goes_straight_on = next.is_some_and(|next| segment.is_continued_by(next));

        for pos in segment.entered_cells() {
            let previous = step.step_back(pos);
            if step == Move::Left {
                *self.gap_before(previous) = Glyph::new(stroke, style);
            } else if step == Move::Right {
                *self.gap_after(previous) = Glyph::new(stroke, style);
            }

            // The last step of a route may leave the map.
            if !start.level().map().contains(pos) {
                continue;
            }
            let symbol = match start.top_cell(pos) {
                Cell::Wall => '^',
                Cell::Floor if step.is_jump() => last_digit(segment.move_number),
                Cell::Floor => {
                    let drawn = *self.cell(pos);
                    let crosses_own_path = drawn.style == style && drawn.symbol != stroke;
                    let turns_or_stops = pos == travel.to && !goes_straight_on;
                    if travel.is_hero && (crosses_own_path || turns_or_stops) {
                        '+'
                    } else {
                        stroke
                    }
                }
                _ => continue,
            };
            *self.cell(pos) = Glyph::new(symbol, style);
        }
    }

    /// Puts brackets around the cell at `pos`. This must come before [`Self::add_caption`].
    pub(super) fn put_in_brackets(&mut self, pos: Pos) {
        *self.gap_before(pos) = Glyph::new('[', Style::Accent);
        *self.gap_after(pos) = Glyph::new(']', Style::Accent);
    }

    /// Adds a line of text above the board.
    pub(super) fn add_caption(&mut self, caption: &str) {
        let glyphs = caption
            .chars()
            .map(|symbol| Glyph::new(symbol, Style::Plain));
        self.rows.insert(0, glyphs.collect());
    }

    fn gap_before(&mut self, pos: Pos) -> &mut Glyph {
        &mut self.rows[pos.row()][2 * pos.col()]
    }

    fn cell(&mut self, pos: Pos) -> &mut Glyph {
        &mut self.rows[pos.row()][2 * pos.col() + 1]
    }

    fn gap_after(&mut self, pos: Pos) -> &mut Glyph {
        &mut self.rows[pos.row()][2 * pos.col() + 2]
    }
}

/// The character that the line of `segment` is drawn with.
fn stroke_of(segment: &Segment) -> char {
    let is_hero = segment.travel.is_hero;
    match segment.step {
        Move::Left | Move::Right if is_hero => '-',
        Move::Left | Move::Right => '=',
        Move::UpLeft | Move::DownRight => '\\',
        Move::UpRight | Move::DownLeft => '/',
        _ if is_hero => '|',
        _ => ':',
    }
}

fn last_digit(number: usize) -> char {
    b"0123456789"[number % 10].into()
}

#[deny(clippy::wildcard_enum_match_arm)]
fn style_of(cell: Cell) -> Style {
    match cell {
        Cell::Floor | Cell::Wall => Style::Faint,
        Cell::Hero => Style::Hero,
        Cell::Decoy => Style::Decoy,
        Cell::Exit => Style::Exit,
        Cell::Key(_) | Cell::Door(_) => Style::Accent,
        Cell::Water => Style::Water,
        Cell::Block => Style::Bold,
        _ => {
            unreachable!("the enum is non-exhaustive, but clippy checks that no variant is missing")
        }
    }
}
