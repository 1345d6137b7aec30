//! The keys of the game, and what it tells a player about them.

use crossterm::event::KeyCode::{self, Char};

use crate::level::{Goal, Level, Motion, Pos, Settings};
use crate::report::text::safe;
use crate::rules::{Game, Move};

/// The jumps, clockwise from the top, with their keys and their words.
const JUMPS: [(Move, char, &str); 8] = [
    (Move::Up2Right, '1', "jump two up, one right (1)"),
    (Move::Right2Up, '2', "jump two right, one up (2)"),
    (Move::Right2Down, '3', "jump two right, one down (3)"),
    (Move::Down2Right, '4', "jump two down, one right (4)"),
    (Move::Down2Left, '5', "jump two down, one left (5)"),
    (Move::Left2Down, '6', "jump two left, one down (6)"),
    (Move::Left2Up, '7', "jump two left, one up (7)"),
    (Move::Up2Left, '8', "jump two up, one left (8)"),
];

/// The letters lie round WASD. The digits lie as on a keypad, unless the level needs them for jumps.
pub(super) fn move_for(key: KeyCode, settings: Settings) -> Option<Move> {
    let moves = Move::all_in(settings);
    if let Char(digit @ '1'..='9') = key
        && moves.iter().any(|step| step.is_jump())
    {
        return JUMPS.iter().find(|jump| jump.1 == digit).map(|jump| jump.0);
    }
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
    // A knight is told why it cannot step.
    (moves.contains(&step) || !step.is_diagonal()).then_some(step)
}

/// Where each jump that can be made now lands, and its key.
pub(super) fn landings(game: &Game<'_>) -> Vec<(Pos, char)> {
    let landing = |step| {
        let &(_, key, _) = JUMPS.iter().find(|jump| jump.0 == step)?;
        Some((Move::step_from(step, *game.heroes().first()?), key))
    };
    game.legal_moves().filter_map(landing).collect()
}

pub(super) fn help(settings: Settings) -> [&'static str; 2] {
    let moving = match settings.motion {
        Motion::Knight => "1-8 jump to that number   space wait",
        Motion::Walk if settings.jumps > 0 => {
            "arrows or WASD move   1-8 jump to that number   space wait"
        }
        Motion::King if settings.jumps > 0 => {
            "arrows or WASD move   Q E Z C diagonals   1-8 jump to that number   space wait"
        }
        Motion::Walk => "arrows or WASD move   space wait",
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
        _ => JUMPS.iter().find(|jump| jump.0 == step).map_or(step.name(), |jump| jump.2),
    }
}

/// The `tip` among the level's own fields, or else its goal.
pub(super) fn tip(level: &Level) -> String {
    let meta = level.meta().and_then(|meta| serde_json::from_str::<serde_json::Value>(meta).ok());
    let goal = match level.settings().goal {
        Goal::Exit if level.map().pieces().decoys().is_empty() => "Get @@ to the exit >>.",
        Goal::Exit => "Get @@ to the exit >>, and keep && out of it.",
        Goal::Edge => "Get @@ off the edge of the map.",
        Goal::Flood => "There is no hero: wait, and watch it spread.",
        Goal::Keys => "Collect a key of every letter.",
        Goal::Stop if level.map().keys().is_empty() => "End a move with @@ on the exit >>.",
        Goal::Stop => "Collect every key, and end a move with @@ on the exit >>.",
    };
    let climbing = if level.settings().climbs > 0 { " Move onto a wall to climb it." } else { "" };
    let goal = format!("{goal}{climbing}");
    let own = meta.as_ref().and_then(|meta| meta["tip"].as_str());
    safe(own.unwrap_or(&goal)).chars().take(300).collect()
}
