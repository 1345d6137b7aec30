//! An animation as markup for `board.js`, which knows nothing of the game.
//!
//! A board is an SVG with a group for what every frame paints over the one before, and comes with
//! a list of where each frame puts the things that move.

use std::fmt::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use crate::animation::{Animation, CELL, Frame, Point, units};
use crate::art::{Hazard, Sprite};
use crate::markup::Markup;
use crate::svg::{SpriteSheet, escaped, rim};
use talchul_core::base::budget::Metered;
use talchul_core::level::Cell;
use talchul_core::rules::Move;
use talchul_report::{Briefing, say, tell};

/// One board by itself, for a page of a front's own.
#[derive(Debug, Serialize)]
pub struct BoardDrawing {
    /// The board, after the sprites that it uses.
    markup: String,
    /// What the hero has: keys, climbs and jumps.
    inventory: String,
    frames: Vec<Value>,
}

impl BoardDrawing {
    /// The ids in the markup start with `prefix`.
    ///
    /// # Errors
    ///
    /// If the system refuses memory.
    pub fn of(animation: &Animation<'_>, prefix: &str) -> Metered<Self> {
        let (mut sheet, mut held) = (
            SpriteSheet::new(Hazard::of(animation.words), prefix),
            String::new(),
        );
        let markup = Markup::text(|out| {
            held = inventory(&mut sheet, animation)?;
            board(out, &mut sheet, animation)?;
            out.prepend(&format!(
                r#"<svg class="sheet" aria-hidden="true">{sheet}</svg>"#
            ))
        })?;
        let frames = animation
            .frames
            .iter()
            .map(|frame| motions(animation, frame))
            .collect();
        Ok(Self {
            markup,
            inventory: held,
            frames,
        })
    }

    /// A small picture of a kind of cell.
    #[must_use]
    pub fn icon(cell: Cell) -> String {
        icon(cell, Hazard::Water)
    }
}

pub(super) fn icon(cell: Cell, hazard: Hazard) -> String {
    let shapes: Vec<_> = Sprite::of_cell(cell)
        .shapes(hazard)
        .iter()
        .map(ToString::to_string)
        .collect();
    format!(
        r#"<svg class="icon" aria-hidden="true" viewBox="0 0 {CELL} {CELL}">{}</svg>"#,
        shapes.concat()
    )
}

/// What a screen reader says of the board.
fn name(animation: &Animation<'_>) -> String {
    let (words, rows, cols) = (
        animation.words,
        animation.level.rows(),
        animation.level.cols(),
    );
    let pieces: Vec<_> = Briefing::of(animation.level, words)
        .pieces
        .into_iter()
        .map(|it| it.1)
        .collect();
    let pieces = pieces.join(", ");
    say!(
        words.lang,
        "A board of {rows} by {cols}: {pieces}",
        "{rows}행 {cols}열 판: {pieces}"
    )
}

/// The climbs and the jumps that are left, and the keys held, frame by frame.
pub(super) fn inventory(
    sheet: &mut SpriteSheet,
    animation: &Animation<'_>,
) -> Result<String, fmt::Error> {
    let (words, mut keys) = (animation.words, String::new());
    for (allowance, all) in animation.opening.allowances() {
        let (index, mut last) = (allowance as usize, Some(all));
        let label = allowance.label(words.lang);
        write!(
            keys,
            r#"<span class="latest">{label}: <b data-frame="0">{all}</b>"#
        )?;
        for (frame, number) in animation.frames.iter().zip(1..) {
            if let Some(left) = frame.left[index].filter(|&left| last.replace(left) != Some(left)) {
                write!(keys, r#"<b data-frame="{number}">{left}</b>"#)?;
            }
        }
        keys.push_str("</span>");
    }
    for letter in animation.level.map().keys().letters() {
        let held = animation
            .frames
            .iter()
            .position(|frame| frame.keys.contains(letter));
        if let Some(number) = held.map(|index| index + 1) {
            let name = escaped(&tell!(words, "{key} {letter}", "{key} {letter}", letter));
            let attributes = format!(r#"viewBox="0 0 {CELL} {CELL}" aria-label="{name}""#);
            write!(
                keys,
                r#"<svg role="img" {attributes} data-frame="{number}">"#
            )?;
            sheet.put(&mut keys, Sprite::Key(letter), Point::default())?;
            keys.push_str("</svg>");
        }
    }
    Ok(keys)
}

pub(super) fn board(
    out: &mut Markup<'_, '_>,
    sheet: &mut SpriteSheet,
    animation: &Animation<'_>,
) -> fmt::Result {
    let scene = &animation.opening;
    let (across, down, edge) = (units(scene.cols), units(scene.rows), CELL / 4);
    let (width, height) = (across + 2 * edge, down + 2 * edge);
    let (view, name) = (
        format!("-{edge} -{edge} {width} {height}"),
        escaped(&name(animation)),
    );
    write!(
        out,
        r#"<svg class="board" role="img" aria-label="{name}" viewBox="{view}" "#
    )?;
    write!(out, r#"style="--width:{width};--height:{height}">"#)?;
    write!(out, "{}", rim(animation, 4))?;
    for (pos, tile) in scene.placed_tiles() {
        sheet.put(out, Sprite::Tile(tile), Point::of(pos))?;
    }
    for (frame, number) in animation.frames.iter().zip(1..) {
        for changes in frame.changes.chunk_by(|a, b| a.tick == b.tick) {
            let delay = millis(frame, changes[0].tick - CELL / 2);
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
    for &(pos, turn) in &animation.distances {
        let Point { x, y } = Point::of(pos);
        write!(
            out,
            "\n<text data-frame=\"{turn}\" x=\"{}\" y=\"{}\">{turn}</text>",
            x + CELL / 2,
            y + CELL / 2
        )?;
    }
    if animation.has_jumps() {
        arcs(out, sheet, animation)?;
    }
    for piece in &scene.pieces {
        let Point { x, y } = piece.at;
        write!(out, "\n<g class=\"mover\" style=\"translate:{x}px {y}px\">")?;
        sheet.put(out, Sprite::of(piece), Point::default())?;
        out.write_str("</g>")?;
    }
    // The inner picture cuts off the blocks that have fallen past the last row.
    write!(
        out,
        r#"<svg width="{across}" height="{down}"><g class="mover">"#
    )?;
    for &pos in &scene.blocks {
        sheet.put(out, Sprite::Block, Point::of(pos))?;
    }
    out.write_str("</g></svg>")?;
    if let Some((frame, pos)) = animation
        .frames
        .last()
        .and_then(|frame| Some((frame, frame.mark?)))
    {
        write!(
            out,
            r#"<g data-frame="{}" style="--delay:{}ms">"#,
            animation.moves(),
            frame.millis()
        )?;
        sheet.put(out, Sprite::Mark, Point::of(pos))?;
        out.write_str("</g>")?;
    }
    out.write_str("</svg>")
}

/// The dots of each jump, which the next move clears. `board.js` flies the hero along them.
fn arcs(
    out: &mut Markup<'_, '_>,
    sheet: &mut SpriteSheet,
    animation: &Animation<'_>,
) -> fmt::Result {
    out.write_str(r#"<g class="latest">"#)?;
    for (frame, number) in animation.frames.iter().zip(1..) {
        write!(out, "\n<g data-frame=\"{number}\"")?;
        if let Some(jump) = frame.jump() {
            let (top, middle) = (
                jump.from.on_arc(frame.step, 1, 2),
                jump.from.towards(frame.step, CELL / 2),
            );
            write!(
                out,
                r#" data-bow="{}px {}px">"#,
                top.x - middle.x,
                top.y - middle.y
            )?;
            jump.dots()
                .try_for_each(|at| sheet.put(out, Sprite::Dot, at))?;
            out.write_str("</g>")?;
        } else {
            out.write_str("/>")?;
        }
    }
    out.write_str("</g>")
}

/// A `Frame` of `board.js`. The blocks are the mover after the last piece.
pub(super) fn motions(animation: &Animation<'_>, frame: &Frame) -> Value {
    let motion = |mover: usize, to: Point, leaves: bool, start: i32, ticks: i32| {
        json!([
            mover,
            to.x,
            to.y,
            leaves,
            millis(frame, start),
            millis(frame, ticks)
        ])
    };
    let slides = frame.slides.iter().map(|slide| {
        let to = slide
            .from
            .towards(frame.step, slide.length)
            .towards(Move::Up, slide.lift[1]);
        motion(slide.piece, to, slide.leaves, 0, slide.ticks(frame.step))
    });
    let mut motions: Vec<_> = slides.collect();
    if frame.fallen[0] != frame.fallen[1] {
        let to = Point {
            x: 0,
            y: frame.fallen[1],
        };
        motions.push(motion(
            animation.opening.pieces.len(),
            to,
            false,
            frame.slide_ticks(),
            CELL,
        ));
    }
    let (down, right) = frame.step.offset();
    let arrows = [["↖", "↑", "↗"], ["←", "·", "→"], ["↙", "↓", "↘"]];
    let arrow = arrows[usize::from(down >= 0) + usize::from(down > 0)]
        [usize::from(right >= 0) + usize::from(right > 0)];
    let name = animation
        .distances
        .is_empty()
        .then(|| format!("{arrow} {}", animation.words.step(frame.step)));
    json!({ "move": name.unwrap_or_default(), "millis": frame.millis(), "motions": motions })
}

fn millis(frame: &Frame, ticks: i32) -> i64 {
    i64::from(ticks) * i64::from(frame.millis()) / i64::from(frame.ticks())
}
