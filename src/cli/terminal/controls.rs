//! The keys of the game, and what it tells a player about them.

use crossterm::event::KeyCode::{self, Char};

use crate::level::{Goal, Level, Motion};
use crate::report::text::safe;
use crate::rules::Move;

/// The digits lie as on a keypad, and the letters round WASD.
pub(super) fn move_for(key: KeyCode, motion: Motion) -> Option<Move> {
    let step = match key {
        KeyCode::Up | Char('w' | '8') => Move::Up,
        KeyCode::Down | Char('s' | '2') => Move::Down,
        KeyCode::Left | Char('a' | '4') => Move::Left,
        KeyCode::Right | Char('d' | '6') => Move::Right,
        KeyCode::Home | Char('q' | '7') => Move::UpLeft,
        KeyCode::PageUp | Char('e' | '9') => Move::UpRight,
        KeyCode::End | Char('z' | '1') => Move::DownLeft,
        KeyCode::PageDown | Char('c' | '3') => Move::DownRight,
        Char(' ' | '.' | '5') => Move::Wait,
        _ => return None,
    };
    Move::all_for(motion).contains(&step).then_some(step)
}

pub(super) fn help(motion: Motion) -> [&'static str; 2] {
    let moving = match motion {
        Motion::Walk | Motion::Knight => "arrows or WASD move   space wait",
        Motion::King => "arrows or WASD move   Q E Z C diagonals   space wait",
        Motion::Tilt => "arrows or WASD tilt   space wait",
    };
    [moving, "u undo   r restart   h hint   Esc leave"]
}

pub(super) fn in_words(step: Move) -> &'static str {
    match step {
        Move::Up => "up",
        Move::Down => "down",
        Move::Left => "left",
        Move::Right => "right",
        Move::Wait => "wait",
        Move::UpLeft => "up and left (Q)",
        Move::UpRight => "up and right (E)",
        Move::DownLeft => "down and left (Z)",
        Move::DownRight => "down and right (C)",
        jump => jump.name(),
    }
}

/// The `tip` among the level's own fields, or else its goal.
pub(super) fn tip(level: &Level) -> String {
    let meta = level.meta().and_then(|meta| serde_json::from_str::<serde_json::Value>(meta).ok());
    let goal = match level.settings().goal {
        Goal::Exit if level.map().pieces().decoys().is_empty() => "Get @@ to the exit >>.",
        Goal::Exit => "Get @@ to the exit >>, and keep && out of it.",
        Goal::Edge => "Get @@ off the edge of the map.",
        Goal::Keys => "Collect a key of every letter.",
        Goal::Stop => "Stop @@ on >>, holding every key.",
    };
    let own = meta.as_ref().and_then(|meta| meta["tip"].as_str());
    safe(own.unwrap_or(goal)).chars().take(300).collect()
}
