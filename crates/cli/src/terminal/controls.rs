//! The keys of the game, and what it tells a player about them.

use crossterm::event::KeyCode::{self, Char};

use talchul_core::level::{Motion, Pos, Settings};
use talchul_core::rules::{Game, Move};
use talchul_report::{Lang, Wording, say};

/// The jumps, clockwise from the top. Their keys are 1 to 8.
const JUMPS: [Move; 8] = [
    Move::Up2Right,
    Move::Right2Up,
    Move::Right2Down,
    Move::Down2Right,
    Move::Down2Left,
    Move::Left2Down,
    Move::Left2Up,
    Move::Up2Left,
];

fn key_of_jump(step: Move) -> Option<char> {
    JUMPS
        .into_iter()
        .zip('1'..)
        .find(|jump| jump.0 == step)
        .map(|jump| jump.1)
}

/// The letters lie round WASD. The digits lie as on a keypad, unless the level needs them for jumps.
pub(super) fn move_for(key: KeyCode, settings: Settings) -> Option<Move> {
    let moves = Move::all_in(settings);
    if let Char(digit @ '1'..='9') = key
        && moves.iter().any(|step| step.is_jump())
    {
        return JUMPS
            .into_iter()
            .find(|&jump| key_of_jump(jump) == Some(digit));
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
    let landing = |step: Move| Some((step.step_from(*game.heroes().first()?), key_of_jump(step)?));
    game.legal_moves().filter_map(landing).collect()
}

#[deny(clippy::wildcard_enum_match_arm)]
pub(super) fn help(settings: Settings, lang: Lang) -> [String; 2] {
    let steps = say!(lang, "arrows or WASD move", "방향키/WASD 이동");
    let jumps = say!(lang, "1-8 jump to that number", "1-8 그 번호로 점프");
    let mut moving = match settings.motion {
        Motion::Walk => vec![steps],
        Motion::King => vec![steps, say!(lang, "Q E Z C diagonals", "Q E Z C 대각선")],
        Motion::Tilt => vec![say!(lang, "arrows or WASD tilt", "방향키/WASD 기울이기")],
        Motion::Knight => Vec::new(),
        _ => unreachable!("every variant has an arm above"),
    };
    moving.extend(
        Move::all_in(settings)
            .iter()
            .any(|step| step.is_jump())
            .then_some(jumps),
    );
    moving.push(say!(lang, "space wait", "스페이스 기다리기"));
    let rest = say!(
        lang,
        "u undo   r restart   h hint   i rules   Esc leave",
        "u 되돌리기   r 처음부터   h 힌트   i 규칙   Esc 나가기"
    );
    [moving.join("   "), rest]
}

/// A move in words, with its key unless that is plain.
pub(super) fn in_words(step: Move, words: Wording<'_>) -> String {
    let key = match step {
        Move::UpLeft => Some('Q'),
        Move::UpRight => Some('E'),
        Move::DownLeft => Some('Z'),
        Move::DownRight => Some('C'),
        _ => key_of_jump(step),
    };
    words.step(step) + &key.map(|key| format!(" ({key})")).unwrap_or_default()
}
