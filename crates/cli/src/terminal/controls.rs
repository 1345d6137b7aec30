//! The keys that make moves in the game, and the help that explains them.
//!
//! A player can step with the arrows, with WASD and the four letters around them, or with the
//! digits as they are arranged on a numeric keypad. In a level with jumps (moves of a chess
//! knight), the digits choose a jump instead, and the board shows each digit on the cell where its
//! jump lands.

use crossterm::event::KeyCode::{self, Char};
use talchul_core::level::{Motion, Pos, Settings};
use talchul_core::rules::{Game, Move};
use talchul_report::{Lang, Wording, say};

use super::ITEM_GAP;

/// The key of each jump, clockwise from the top.
const JUMP_KEYS: [(char, Move); 8] = [
    ('1', Move::Up2Right),
    ('2', Move::Right2Up),
    ('3', Move::Right2Down),
    ('4', Move::Down2Right),
    ('5', Move::Down2Left),
    ('6', Move::Left2Down),
    ('7', Move::Left2Up),
    ('8', Move::Up2Left),
];

/// A cell that the player can jump to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub(super) cell: Pos,
    /// The key that makes the jump.
    pub(super) key: char,
}

fn key_of_jump(step: Move) -> Option<char> {
    let (key, _) = JUMP_KEYS.into_iter().find(|&(_, jump)| jump == step)?;
    Some(key)
}

fn jump_of_key(digit: char) -> Option<Move> {
    let (_, jump) = JUMP_KEYS.into_iter().find(|&(key, _)| key == digit)?;
    Some(jump)
}

fn has_jumps(settings: Settings) -> bool {
    Move::all_in(settings).iter().any(|step| step.is_jump())
}

/// Returns the move that `key` stands for in a level with these `settings`.
pub(super) fn move_for(key: KeyCode, settings: Settings) -> Option<Move> {
    if let Char(digit @ '1'..='9') = key
        && has_jumps(settings)
    {
        return jump_of_key(digit);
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

    // In a level without diagonals their keys are free, so that `q` can quit. A straight step is
    // returned even for a knight, so that the game can explain why a knight cannot make it.
    if step.is_diagonal() && !Move::all_in(settings).contains(&step) {
        return None;
    }
    Some(step)
}

/// Returns the landing of each jump that is legal in the current position.
pub(super) fn landings(game: &Game<'_>) -> Vec<Landing> {
    let Some(&hero) = game.heroes().first() else {
        return Vec::new();
    };

    let mut landings = Vec::new();
    for step in game.legal_moves() {
        if let Some(key) = key_of_jump(step) {
            let cell = step.step_from(hero);
            landings.push(Landing { cell, key });
        }
    }
    landings
}

/// Returns the two lines of help: the keys that move, and the other keys.
#[deny(clippy::wildcard_enum_match_arm)]
pub(super) fn help(settings: Settings, lang: Lang) -> [String; 2] {
    let steps = say!(lang, "arrows or WASD move", "방향키/WASD 이동");
    let mut move_keys = match settings.motion {
        Motion::Walk => vec![steps],
        Motion::King => vec![steps, say!(lang, "Q E Z C diagonals", "Q E Z C 대각선")],
        Motion::Tilt => vec![say!(lang, "arrows or WASD tilt", "방향키/WASD 기울이기")],
        Motion::Knight => Vec::new(),
        _ => {
            unreachable!("the enum is non-exhaustive, but clippy checks that no variant is missing")
        }
    };
    if has_jumps(settings) {
        move_keys.push(say!(lang, "1-8 jump to that number", "1-8 그 번호로 점프"));
    }
    move_keys.push(say!(lang, "space wait", "스페이스 기다리기"));

    let other_keys = say!(
        lang,
        "u undo   r restart   h hint   i rules   Esc leave",
        "u 되돌리기   r 처음부터   h 힌트   i 규칙   Esc 나가기"
    );
    [move_keys.join(ITEM_GAP), other_keys]
}

/// Names a move for a hint. For a diagonal or a jump it adds the key, which is not obvious.
pub(super) fn describe_move(step: Move, words: Wording<'_>) -> String {
    let key = match step {
        Move::UpLeft => Some('Q'),
        Move::UpRight => Some('E'),
        Move::DownLeft => Some('Z'),
        Move::DownRight => Some('C'),
        _ => key_of_jump(step),
    };

    let name = words.step(step);
    match key {
        Some(key) => format!("{name} ({key})"),
        None => name,
    }
}
