//! The move numbers along a route.
//!
//! A cell gets one label, which lists the moves that end with a hero on it. To keep a picture
//! readable, a long route is numbered only where it turns, and on a large map a label is left out
//! if it would touch another.

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};
use talchul_core::rules::Move;

use super::Surface;
use crate::animation::{Animation, CELL, Ground, Point, Rect};
use crate::art::{Colour, Shape};

/// A route with more moves than this is numbered only where it turns.
const MAX_FULLY_NUMBERED: usize = 24;

/// The numbers that are shown on one cell.
struct Label {
    /// The cell's top left corner.
    at: Point,
    /// The moves that end with a hero on the cell, in rising order.
    moves: Vec<usize>,
}

/// Labels the moves 1, 2, 3 and so on. `em` is the cell size, in board units, for which the labels
/// are sized (see [the parent module](super)).
pub(crate) fn draw_move_numbers(
    out: &mut dyn Surface,
    animation: &Animation<'_>,
    em: i32,
) -> fmt::Result {
    let board = animation.opening.bounds();
    for label in choose_labels(animation, em) {
        // The label of a step off the map is put on the map's edge.
        let mut centre = label.at.cell_centre();
        centre.x = centre.x.clamp(0, board.width);
        centre.y = centre.y.clamp(0, board.height);

        if has_something_to_show(animation, label.at) {
            // Move the label towards the cell's lower left corner, so that it covers less.
            centre = centre.towards(Move::DownLeft, em * 3 / 8);
        }
        draw_badge(out, centre, &as_ranges(&label.moves), em)?;
    }
    Ok(())
}

/// Decides which moves are numbered, and groups them by cell.
fn choose_labels(animation: &Animation<'_>, em: i32) -> Vec<Label> {
    let pieces = &animation.opening.pieces;
    let Some(first_piece) = pieces.first() else {
        return Vec::new();
    };
    let mut hero_at = first_piece.at;

    // The board is divided into squares of the size of a label. If a square is larger than a cell,
    // a new label is added only when the eight squares around its own square have no label.
    let square_of = |at: Point| Point::new(at.x.div_euclid(em), at.y.div_euclid(em));
    let mut taken_squares = FxHashSet::from_iter([square_of(hero_at)]);

    let mut labels: Vec<Label> = Vec::new();
    let mut label_index_at = FxHashMap::default();
    for (number, frame) in animation.numbered_frames() {
        // If several heroes move, the numbers follow the first.
        let hero_slide = frame
            .slides
            .iter()
            .filter(|slide| pieces[slide.piece].is_hero)
            .min_by_key(|slide| slide.piece);
        if let Some(slide) = hero_slide {
            hero_at = slide.end(frame.step);

            // `number` counts from 1, so as an index it gives the next frame.
            let next_step = animation.frames.get(number).map(|next| next.step);
            let goes_straight_on = next_step == Some(frame.step) && !frame.step.is_jump();
            if goes_straight_on && animation.moves() > MAX_FULLY_NUMBERED {
                continue;
            }
        }

        let square = square_of(hero_at);
        let is_taken = |&step: &Move| taken_squares.contains(&square.towards(step, 1));
        let is_crowded = em > CELL && Move::KING.iter().any(is_taken);
        let is_last_move = number == animation.moves();
        // A crowded label is still kept if it exists already, or if it shows where the route ends.
        if is_crowded && !label_index_at.contains_key(&hero_at) && !is_last_move {
            continue;
        }

        taken_squares.insert(square);
        let index = *label_index_at.entry(hero_at).or_insert(labels.len());
        if index == labels.len() {
            labels.push(Label {
                at: hero_at,
                moves: Vec::new(),
            });
        }
        labels[index].moves.push(number);
    }
    labels
}

/// Whether the cell whose corner is `at` shows something that a label must not cover.
fn has_something_to_show(animation: &Animation<'_>, at: Point) -> bool {
    let scene = &animation.opening;
    if scene.pieces.iter().any(|piece| piece.at == at) {
        return true;
    }
    match at.cell() {
        Some(pos) if animation.level.map().contains(pos) => {
            scene.tile(pos).ground != Ground::Floor || animation.final_mark() == Some(pos)
        }
        _ => false,
    }
}

/// Writes rising numbers as ranges, such as `2,5–7`. If there are more than three ranges, only the
/// first and the last are written.
fn as_ranges(numbers: &[usize]) -> String {
    let ranges: Vec<&[usize]> = numbers.chunk_by(|a, b| a + 1 == *b).collect();
    let write = |range: &&[usize]| match range {
        [first, .., last] => format!("{first}–{last}"),
        _ => range[0].to_string(),
    };
    match ranges.as_slice() {
        [first, .., last] if ranges.len() > 3 => format!("{}…{}", write(first), write(last)),
        _ => ranges.iter().map(write).collect::<Vec<_>>().join(","),
    }
}

/// Draws `text` on a white rounded box with a thin outline.
fn draw_badge(out: &mut dyn Surface, centre: Point, text: &str, em: i32) -> fmt::Result {
    let font_size = em * 9 / 32;
    let radius = em * 7 / 32;
    let padding = em / 12;
    let outline = em / 32;

    // A character is about 0.6 times as wide as the font size.
    let half_text_width: i32 = text.chars().map(|_| font_size * 3 / 10).sum();
    let pill = Rect::around(centre, radius.max(half_text_width + padding), radius);

    out.shape(&Shape::rounded_box(
        Colour::HERO_RIM,
        pill.grown(outline),
        radius + outline,
    ))?;
    out.shape(&Shape::rounded_box(Colour::WHITE, pill, radius))?;
    out.text(text, centre, font_size)
}

#[cfg(test)]
mod tests {
    use super::as_ranges;

    #[test]
    fn numbers_are_joined_into_ranges() {
        assert_eq!(as_ranges(&[2, 5, 6, 7]), "2,5–7");
        assert_eq!(as_ranges(&[1, 3, 5, 9]), "1…9");
    }
}
