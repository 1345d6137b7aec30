//! Showing and playing a level.

use anyhow::Result;
use serde_json::{Value, json};

use talchul::{Cell, Game, Level, Move, Route, Status};
use talchul_render::{Animation, BoardDrawing, Panel, Picture, theme};
use talchul_report::{Briefing, Wording, title};

use crate::budget::Monitor;

fn piece(cell: Cell, words: Wording<'_>) -> Value {
    json!({ "name": words.name_of(cell), "icon": BoardDrawing::icon(cell) })
}

/// The page's colours, and each symbol's name and picture.
pub(crate) fn art(words: Wording<'_>) -> Value {
    let pieces = ('!'..='~')
        .filter_map(|symbol| Some((symbol.into(), piece(Cell::from_symbol(symbol)?, words))));
    json!({ "theme": theme(), "pieces": Value::Object(pieces.collect()) })
}

/// What a player is told, and with a `prefix` the board, with no spoiler.
pub(crate) fn describe(level: &Level, prefix: Option<&str>, words: Wording<'_>) -> Result<Value> {
    let briefing = Briefing::of(level, words);
    let pieces: Vec<_> = briefing
        .pieces
        .iter()
        .map(|&(cell, _)| piece(cell, words))
        .collect();
    let board = prefix
        .map(|it| BoardDrawing::of(&Animation::without_route(level).in_words(words), it))
        .transpose()?;
    let (title, limit) = (title(level, words.lang), level.settings().limit);
    Ok(
        json!({ "id": level.id(), "title": title, "limit": limit, "briefing": briefing, "pieces": pieces, "board": board }),
    )
}

/// The game after `route`, and each move that could come next.
pub(crate) fn play(level: &Level, route: &Route, words: Wording<'_>) -> Result<Value> {
    Picture::Html.check(level, route.len())?;
    let mut game = Game::new(level);
    let (status, defeat) = match game.play_all(route)? {
        Status::Playing => ("playing", None),
        Status::Won => ("won", None),
        Status::Lost(loss) => ("lost", Some(words.defeat(loss))),
    };
    let option = |&step: &Move| {
        let refusal = game.clone().play(step).err().map(|why| words.rebuff(why));
        json!({ "name": step.name(), "words": words.step(step), "offset": step.offset(), "is_jump": step.is_jump(), "refusal": refusal })
    };
    Ok(json!({
        "status": status,
        "defeat": defeat,
        "hero": game.heroes().first().map(|at| [at.row(), at.col()]),
        "moves": Move::all_in(level.settings()).iter().map(option).collect::<Vec<_>>(),
        "board": BoardDrawing::of(&Animation::of(level, route).in_words(words), "game")?,
    }))
}

/// What the solver says of the game after `route`. `fewest` is what it said of the start.
pub(crate) fn outlook(
    level: &Level,
    route: &Route,
    fewest: Option<usize>,
    words: Wording<'_>,
    monitor: &Monitor<'_>,
) -> Result<Value> {
    let mut game = Game::new(level);
    if game.play_all(route)? == Status::Won {
        return Ok(json!({ "to_win": 0, "next": null, "message": words.win(route.len(), fewest) }));
    }
    let outcome = monitor
        .solver()
        .solve_from_watched(&game, |progress| monitor.check(progress));
    Ok(
        match outcome
            .into_result()
            .map_err(|why| monitor.gave_up(why.shortage))?
        {
            Some(rest) => {
                let (moves, next) = (rest.len(), rest.with_waits_from(&game)[0]);
                json!({ "to_win": moves, "next": next.name(), "message": words.hint(&words.step(next), moves) })
            }
            None => {
                json!({ "to_win": null, "next": null, "message": words.doom(route.is_empty()) })
            }
        },
    )
}

/// Somebody's attempt.
pub(crate) fn watch(level: &Level, route: &str, words: Wording<'_>) -> Result<Value> {
    let route: Route = route.parse()?;
    Picture::Html.check(level, route.len())?;
    Ok(Panel::new(String::new(), Animation::of(level, &route).in_words(words)).to_json("watch")?)
}
