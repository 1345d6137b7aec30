//! The line of text under the board in a GIF or a PNG.
//!
//! On the left are the move counter, the climbs and jumps that are left, and the keys that are
//! held. After the last move, a word on the right says how the route ends. The text is always in
//! English, because the built-in font has only Latin letters. Lengths here are pixels.

use talchul_core::level::Goal;

use super::canvas::{Canvas, Placement};
use super::stage::Stage;
use crate::animation::{Animation, Point, RouteEnd, Scene};
use crate::art::Sprite;

/// The height of the caption, which is also the size of each sprite in it.
pub(super) const HEIGHT: i32 = 28;
/// The distance from one character to the next.
const PITCH: i32 = 13;
/// The empty space on each side of a character within its sprite.
const GLYPH_PADDING: i32 = PITCH * 3 / 4;
/// The number of characters that are reserved for the move counter and the ending.
const RESERVED_CHARACTERS: i32 = 24;

/// A character or an icon in the caption.
struct Item {
    sprite: Sprite,
    /// The distance from this item to the next.
    advance: i32,
}

/// The width that the caption of `animation` needs.
pub(super) fn width(animation: &Animation<'_>) -> i32 {
    let items = climbs_and_jumps(animation, &animation.opening, 0);
    RESERVED_CHARACTERS * PITCH + items.iter().map(|item| item.advance).sum::<i32>()
}

/// Draws the caption for `scene`, which is the scene after the given number of `moves`.
pub(super) fn draw(
    stage: &mut Stage,
    canvas: &mut Canvas,
    animation: &Animation<'_>,
    scene: &Scene,
    moves: usize,
) {
    let Some(ending) = ending_word(animation) else {
        return;
    };
    let margin = stage.board.top;
    let y = canvas.height - HEIGHT - margin / 2 + 2;
    let place_at = |x| Placement {
        top_left: Point::new(x, y),
        size: HEIGHT,
    };

    // The ending is written from right to left. `right` is where its next character would go.
    let mut right = canvas.width - margin - HEIGHT + GLYPH_PADDING;
    if moves >= animation.moves() {
        for symbol in ending.chars().rev() {
            stage
                .painter
                .draw(canvas, Sprite::Glyph(symbol), place_at(right));
            right -= PITCH;
        }
    }

    let total = animation.moves().to_string();
    let mut items = text(&format!("{moves:>digits$}/{total} ", digits = total.len()));
    items.extend(climbs_and_jumps(animation, scene, moves));
    for letter in scene.keys.letters() {
        items.push(Item {
            sprite: Sprite::Key(letter),
            advance: HEIGHT,
        });
    }

    let mut x = margin - GLYPH_PADDING;
    for item in items {
        let fits_before_ending = x + item.advance <= right + PITCH;
        if fits_before_ending {
            stage.painter.draw(canvas, item.sprite, place_at(x));
        }
        x += item.advance;
    }
}

/// The word for how the route ends, or `None` if there is no route and therefore no caption.
#[deny(clippy::wildcard_enum_match_arm)]
fn ending_word(animation: &Animation<'_>) -> Option<&'static str> {
    Some(match animation.ending {
        RouteEnd::NoRoute => return None,
        RouteEnd::Won => match animation.level.settings().goal {
            Goal::Keys => "COLLECTED",
            Goal::Flood => "DONE",
            Goal::Exit | Goal::Edge | Goal::Stop => "ESCAPED",
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        },
        RouteEnd::Lost(_) => "LOST",
        RouteEnd::Refused(_) => "BLOCKED",
        RouteEnd::Unfinished => "UNFINISHED",
        RouteEnd::NoEscape { .. } => "NO ESCAPE",
    })
}

/// An item for each character of `text`.
fn text(text: &str) -> Vec<Item> {
    text.chars()
        .map(|symbol| Item {
            sprite: Sprite::Glyph(symbol),
            advance: PITCH,
        })
        .collect()
}

/// The name of the latest move if the level has jumps, and then the counters of climbs and jumps.
/// Each is padded, so the total width is the same after any number of `moves`.
fn climbs_and_jumps(animation: &Animation<'_>, scene: &Scene, moves: usize) -> Vec<Item> {
    let mut items = Vec::new();
    if animation.has_jumps() {
        let latest = animation.frames[..moves].last();
        let name = latest.map_or("", |frame| frame.step.name());
        items.extend(text(&format!("{name:4}")));
    }
    for ((kind, left), (_, total)) in scene.limited_moves().zip(animation.opening.limited_moves()) {
        items.push(Item {
            sprite: Sprite::of_limited_move(kind),
            advance: HEIGHT - 4,
        });
        let digits = total.to_string().len();
        items.extend(text(&format!("{left:<digits$} ")));
    }
    items
}
