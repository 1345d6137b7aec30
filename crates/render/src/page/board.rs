//! Writes an animation as markup that `board.js` can play without knowing the game.
//!
//! The board is one SVG that holds every frame. The contract with the script has two parts:
//!
//! - An element with `data-frame="N"` is shown from move N on. A tile that changes is simply
//!   painted over. In a parent with the class `latest`, only the newest such child is shown.
//! - An element with the class `mover` is moved by the script. Each piece is a mover, and all the
//!   blocks together are one more. [`frame_json`] says where each frame puts them.

use std::fmt::{self, Write};

use serde::Serialize;
use talchul_core::base::budget::Metered;
use talchul_core::level::Cell;
use talchul_core::rules::Move;
use talchul_report::{Briefing, say, tell};

use crate::animation::{Animation, CELL, Frame, Point, Rect, Scene};
use crate::art::{Hazard, Sprite};
use crate::markup::Markup;
use crate::svg::{SpriteSheet, escaped, rim};

/// The space around the board in board units, for the rim (the border) and for pieces that extend
/// past the edge.
const MARGIN: i32 = CELL / 4;
const RIM_WIDTH: i32 = 4;

/// A board that a frontend, such as the web app, places on a page of its own.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BoardDrawing {
    /// The SVG of the sprite sheet, followed by the SVG of the board.
    markup: String,
    /// The HTML that shows the hero's climbs, jumps and keys.
    inventory: String,
    /// The frames for `board.js`.
    frames: Vec<FrameJson>,
}

/// One move of an animation, as `board.js` plays it. That script calls this type `Frame`.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct FrameJson {
    /// The time that the frame takes, in milliseconds.
    millis: u32,
    motions: Vec<MotionJson>,
    /// The move's arrow and name. It is empty in the replay of a search.
    r#move: String,
}

/// The motion of one mover in a frame. Its items are the mover's index, the x and the y of its
/// destination, whether it leaves the board, and the delay and the duration in milliseconds.
type MotionJson = (usize, i32, i32, bool, i64, i64);

impl BoardDrawing {
    /// Draws `animation`. The ids in the markup start with `prefix`, which must be different for
    /// each board on a page.
    ///
    /// # Errors
    ///
    /// Returns an error if the system refuses memory.
    pub fn of(animation: &Animation<'_>, prefix: &str) -> Metered<Self> {
        let mut sheet = SpriteSheet::new(Hazard::of(animation.words), prefix);
        let mut inventory = String::new();
        let markup = Markup::text(|out| {
            inventory = inventory_html(&mut sheet, animation)?;
            write_board(out, &mut sheet, animation)?;
            out.prepend(&format!(
                r#"<svg class="sheet" aria-hidden="true">{sheet}</svg>"#
            ))
        })?;
        let frames = animation
            .frames
            .iter()
            .map(|frame| frame_json(animation, frame))
            .collect();
        Ok(Self {
            markup,
            inventory,
            frames,
        })
    }

    /// A small SVG picture of a kind of cell.
    #[must_use]
    pub fn icon(cell: Cell) -> String {
        icon(cell, Hazard::Water)
    }
}

/// A small SVG picture of a kind of cell, with its shapes written out, so that it does not refer to
/// a [`SpriteSheet`].
pub(super) fn icon(cell: Cell, hazard: Hazard) -> String {
    let shapes = Sprite::of_cell(cell).shapes(hazard);
    let shapes: String = shapes.iter().map(ToString::to_string).collect();
    format!(r#"<svg class="icon" aria-hidden="true" viewBox="0 0 {CELL} {CELL}">{shapes}</svg>"#)
}

/// The counters of climbs and jumps, and the icons of the keys, for every frame.
pub(super) fn inventory_html(
    sheet: &mut SpriteSheet,
    animation: &Animation<'_>,
) -> Result<String, fmt::Error> {
    let words = animation.words;
    let mut html = String::new();

    for (kind, total) in animation.opening.limited_moves() {
        let label = kind.label(words.lang);
        write!(
            html,
            r#"<span class="latest">{label}: <b data-frame="0">{total}</b>"#
        )?;
        let mut shown = total;
        for (number, frame) in animation.numbered_frames() {
            if let Some(left) = frame.remaining.get(kind)
                && left != shown
            {
                write!(html, r#"<b data-frame="{number}">{left}</b>"#)?;
                shown = left;
            }
        }
        html.push_str("</span>");
    }

    for letter in animation.level.map().keys().letters() {
        let first_held = animation
            .numbered_frames()
            .find(|(_, frame)| frame.keys.contains(letter));
        let Some((number, _)) = first_held else {
            continue;
        };
        let name = escaped(&tell!(words, "{key} {letter}", "{key} {letter}", letter));
        let attributes = format!(r#"viewBox="0 0 {CELL} {CELL}" aria-label="{name}""#);
        write!(
            html,
            r#"<svg role="img" {attributes} data-frame="{number}">"#
        )?;
        sheet.put(&mut html, Sprite::Key(letter), Point::default())?;
        html.push_str("</svg>");
    }
    Ok(html)
}

/// Writes the board's `<svg>` element, with its layers from back to front.
pub(super) fn write_board(
    out: &mut Markup<'_, '_>,
    sheet: &mut SpriteSheet,
    animation: &Animation<'_>,
) -> fmt::Result {
    let scene = &animation.opening;
    let name = escaped(&accessible_name(animation));
    let Rect {
        left,
        top,
        width,
        height,
    } = scene.bounds().grown(MARGIN);
    let view_box = format!("{left} {top} {width} {height}");
    write!(
        out,
        r#"<svg class="board" role="img" aria-label="{name}" viewBox="{view_box}" "#
    )?;
    write!(out, r#"style="--width:{width};--height:{height}">"#)?;

    write!(out, "{}", rim(animation, RIM_WIDTH))?;
    for (pos, tile) in scene.placed_tiles() {
        sheet.put(out, Sprite::Tile(tile), Point::of(pos))?;
    }
    write_tile_changes(out, sheet, animation)?;
    for &(pos, turn) in &animation.distances {
        let Point { x, y } = Point::of(pos).cell_centre();
        write!(
            out,
            "\n<text data-frame=\"{turn}\" x=\"{x}\" y=\"{y}\">{turn}</text>"
        )?;
    }
    if animation.has_jumps() {
        write_jump_arcs(out, sheet, animation)?;
    }
    write_movers(out, sheet, scene)?;

    if let Some(last_frame) = animation.frames.last()
        && let Some(pos) = last_frame.mark
    {
        let number = animation.moves();
        let delay = last_frame.millis();
        write!(
            out,
            r#"<g data-frame="{number}" style="--delay:{delay}ms">"#
        )?;
        sheet.put(out, Sprite::Mark, Point::of(pos))?;
        out.write_str("</g>")?;
    }
    out.write_str("</svg>")
}

/// The description of the board that a screen reader speaks.
fn accessible_name(animation: &Animation<'_>) -> String {
    let rows = animation.level.rows();
    let cols = animation.level.cols();
    let briefing = Briefing::of(animation.level, animation.words);
    let names: Vec<_> = briefing
        .pieces
        .into_iter()
        .map(|(_cell, name)| name)
        .collect();
    let pieces = names.join(", ");
    say!(
        animation.words.lang,
        "A board of {rows} by {cols}: {pieces}",
        "{rows}행 {cols}열 판: {pieces}"
    )
}

/// Writes a group for each set of tiles that change at the same moment.
fn write_tile_changes(
    out: &mut Markup<'_, '_>,
    sheet: &mut SpriteSheet,
    animation: &Animation<'_>,
) -> fmt::Result {
    for (number, frame) in animation.numbered_frames() {
        for changes in frame.changes.chunk_by(|a, b| a.tick == b.tick) {
            // A tile fades in, so its change starts when the piece is still half a cell away.
            let delay = ticks_to_millis(frame, changes[0].tick - CELL / 2);
            write!(
                out,
                "\n<g data-frame=\"{number}\" style=\"--delay:{delay}ms\">"
            )?;
            for change in changes {
                sheet.put(out, Sprite::Tile(change.tile), Point::of(change.pos))?;
            }
            out.write_str("</g>")?;
        }
    }
    Ok(())
}

/// Writes the dots of each jump. A move that is not a jump gets an empty group, which hides the
/// dots of the previous jump.
fn write_jump_arcs(
    out: &mut Markup<'_, '_>,
    sheet: &mut SpriteSheet,
    animation: &Animation<'_>,
) -> fmt::Result {
    out.write_str(r#"<g class="latest">"#)?;
    for (number, frame) in animation.numbered_frames() {
        write!(out, "\n<g data-frame=\"{number}\"")?;
        let Some(jump) = frame.jump() else {
            out.write_str("/>")?;
            continue;
        };

        // `data-bow` is the offset from the middle of the straight line to the middle of the arc.
        // `board.js` uses it to move the hero along the dots.
        let on_arc = jump.from.on_arc(frame.step, 1, 2);
        let on_line = jump.from.towards(frame.step, CELL / 2);
        write!(
            out,
            r#" data-bow="{}px {}px">"#,
            on_arc.x - on_line.x,
            on_arc.y - on_line.y
        )?;
        for at in jump.dots() {
            sheet.put(out, Sprite::JumpDot, at)?;
        }
        out.write_str("</g>")?;
    }
    out.write_str("</g>")
}

/// Writes a mover for each piece, and then one for all the blocks.
fn write_movers(out: &mut Markup<'_, '_>, sheet: &mut SpriteSheet, scene: &Scene) -> fmt::Result {
    for piece in &scene.pieces {
        let Point { x, y } = piece.at;
        write!(out, "\n<g class=\"mover\" style=\"translate:{x}px {y}px\">")?;
        sheet.put(out, Sprite::of_piece(piece), Point::default())?;
        out.write_str("</g>")?;
    }

    // A nested `<svg>` clips its content, which hides blocks that have fallen past the last row.
    let Rect { width, height, .. } = scene.bounds();
    write!(
        out,
        r#"<svg width="{width}" height="{height}"><g class="mover">"#
    )?;
    for &pos in &scene.blocks {
        sheet.put(out, Sprite::Block, Point::of(pos))?;
    }
    out.write_str("</g></svg>")
}

/// Converts `frame` to the form that `board.js` plays.
pub(super) fn frame_json(animation: &Animation<'_>, frame: &Frame) -> FrameJson {
    let mut motions = Vec::new();
    for slide in &frame.slides {
        let to = slide.end(frame.step).towards(Move::Up, slide.lift.after);
        let duration = ticks_to_millis(frame, slide.ticks(frame.step));
        let delay = 0;
        motions.push((slide.piece, to.x, to.y, slide.leaves, delay, duration));
    }
    if frame.blocks_fall() {
        // The mover of the blocks comes after those of all the pieces.
        let mover = animation.opening.pieces.len();
        let delay = ticks_to_millis(frame, frame.slide_ticks());
        let duration = ticks_to_millis(frame, CELL);
        let to = Point::new(0, frame.fallen.after);
        let leaves = false;
        motions.push((mover, to.x, to.y, leaves, delay, duration));
    }

    // The frames of a search are turns, and have no move to name.
    let is_search = !animation.distances.is_empty();
    let name = if is_search {
        String::new()
    } else {
        format!("{} {}", arrow(frame.step), animation.words.step(frame.step))
    };
    FrameJson {
        millis: frame.millis(),
        motions,
        r#move: name,
    }
}

/// The arrow that is nearest to the direction of `step`.
fn arrow(step: Move) -> &'static str {
    let (down, right) = step.offset();
    match (down.signum(), right.signum()) {
        (-1, -1) => "↖",
        (-1, 0) => "↑",
        (-1, 1) => "↗",
        (0, -1) => "←",
        (0, 1) => "→",
        (1, -1) => "↙",
        (1, 0) => "↓",
        (1, 1) => "↘",
        _ => "·",
    }
}

/// Converts a time within `frame` to milliseconds.
fn ticks_to_millis(frame: &Frame, ticks: i32) -> i64 {
    i64::from(ticks) * i64::from(frame.millis()) / i64::from(frame.ticks())
}
