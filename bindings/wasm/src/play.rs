//! The calls that show a level and play it.
//!
//! The engine keeps no game between calls. The page sends all the moves so far with each call, and
//! they are played again from the start.

use anyhow::Result;
use serde::{Deserialize, Serialize, Serializer};
use talchul::{Cell, Game, Level, Move, Route, Status};
use talchul_render::{Animation, BoardDrawing, Panel, PanelDrawing, Picture, theme};
use talchul_report::{Briefing, Wording, title};

use crate::context::CallContext;
use crate::json::NoArgs;

/// A kind of cell, as a legend or a palette shows it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Piece {
    name: String,
    /// Its picture, in SVG.
    icon: String,
}

impl Piece {
    fn new(cell: Cell, words: Wording<'_>) -> Self {
        Self {
            name: words.name_of(cell),
            icon: BoardDrawing::icon(cell),
        }
    }
}

/// The look of the boards.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Art {
    /// The colours, as CSS.
    theme: String,
    /// The piece for each map symbol.
    #[serde(serialize_with = "serialize_as_object")]
    #[cfg_attr(test, ts(as = "std::collections::BTreeMap<String, Piece>"))]
    pieces: Vec<(String, Piece)>,
}

/// Writes pairs as a JSON object. The code of another map type would make the download larger.
fn serialize_as_object<S: Serializer>(
    pairs: &[(String, Piece)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(symbol, piece)| (symbol, piece)))
}

#[expect(clippy::unnecessary_wraps, reason = "every call returns a `Result`")]
pub(crate) fn art(_: &NoArgs, context: &CallContext<'_>) -> Result<Art> {
    let mut pieces = Vec::new();
    // Every map symbol is a visible ASCII character.
    for symbol in '!'..='~' {
        if let Some(cell) = Cell::from_symbol(symbol) {
            pieces.push((symbol.into(), Piece::new(cell, context.words)));
        }
    }
    Ok(Art {
        theme: theme(),
        pieces,
    })
}

#[expect(clippy::unnecessary_wraps, reason = "every call returns a `Result`")]
pub(crate) fn built_in(_: &NoArgs, _: &CallContext<'_>) -> Result<Vec<&'static str>> {
    Ok(talchul::BUILT_IN_LEVELS.to_vec())
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DescribeArgs {
    level: String,
    /// The start of the ids in the board's SVG. Without it, no board is drawn.
    prefix: Option<String>,
}

/// What a player is told about a level. It gives nothing of the solution away.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Description {
    id: String,
    title: Option<String>,
    /// The most moves that are allowed.
    limit: Option<u32>,
    briefing: Briefing,
    /// The kinds of cell that are on the map.
    pieces: Vec<Piece>,
    /// The board, if the call gave a `prefix`.
    board: Option<BoardDrawing>,
}

pub(crate) fn describe(args: &DescribeArgs, context: &CallContext<'_>) -> Result<Description> {
    let words = context.words;
    let level: Level = args.level.parse()?;

    let briefing = Briefing::of(&level, words);
    let pieces = briefing
        .pieces
        .iter()
        .map(|&(cell, _)| Piece::new(cell, words))
        .collect();

    let mut board = None;
    if let Some(prefix) = &args.prefix {
        let animation = Animation::without_route(&level).in_words(words);
        board = Some(BoardDrawing::of(&animation, prefix)?);
    }

    Ok(Description {
        id: level.id(),
        title: title(&level, words.lang),
        limit: level.settings().limit,
        briefing,
        pieces,
        board,
    })
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PlayArgs {
    level: String,
    /// The names of the moves so far, such as "L" or "UR".
    route: Vec<String>,
}

/// A game after some moves, as the page shows it.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameView {
    status: GameStatus,
    /// The sentence that says how the game was lost, if it was.
    defeat: Option<String>,
    /// The row and the column of the first hero that is still on the map.
    hero: Option<(usize, usize)>,
    moves: Vec<MoveOption>,
    board: BoardDrawing,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum GameStatus {
    Playing,
    Won,
    Lost,
}

/// A move that the level's rules offer.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MoveOption {
    name: &'static str,
    /// The move's description for the player.
    words: String,
    /// The rows down and the columns right that the move goes.
    offset: (i16, i16),
    is_jump: bool,
    /// The reason why the move cannot be made in this position, if it cannot.
    refusal: Option<String>,
}

impl MoveOption {
    fn new(step: Move, game: &Game<'_>, words: Wording<'_>) -> Self {
        let illegal = game.clone().play(step).err();
        Self {
            name: step.name(),
            words: words.step(step),
            offset: step.offset(),
            is_jump: step.is_jump(),
            refusal: illegal.map(|why| words.illegal_move(why)),
        }
    }
}

pub(crate) fn play(args: &PlayArgs, context: &CallContext<'_>) -> Result<GameView> {
    let words = context.words;
    let level: Level = args.level.parse()?;
    let route: Route = args.route.join(" ").parse()?;
    Picture::Html.check(&level, route.len())?;

    let mut game = Game::new(&level);
    let (status, defeat) = match game.play_all(&route)? {
        Status::Playing => (GameStatus::Playing, None),
        Status::Won => (GameStatus::Won, None),
        Status::Lost(loss) => (GameStatus::Lost, Some(words.defeat(loss))),
    };
    let moves = Move::all_in(level.settings())
        .iter()
        .map(|&step| MoveOption::new(step, &game, words))
        .collect();
    let animation = Animation::of(&level, &route).in_words(words);

    Ok(GameView {
        status,
        defeat,
        hero: game.heroes().first().map(|pos| (pos.row(), pos.col())),
        moves,
        board: BoardDrawing::of(&animation, "game")?,
    })
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OutlookArgs {
    level: String,
    /// The names of the moves so far.
    route: Vec<String>,
    /// The fewest moves that win from the start, if the page knows that number.
    fewest: Option<usize>,
}

/// What the solver says about a game in progress.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameOutlook {
    /// The fewest further moves that win, if the game can still be won.
    to_win: Option<usize>,
    /// The first move of such a route.
    next: Option<&'static str>,
    /// A hint, or a sentence that says that the game is won or cannot be won.
    message: String,
}

pub(crate) fn outlook(args: &OutlookArgs, context: &CallContext<'_>) -> Result<GameOutlook> {
    let CallContext { words, monitor } = context;
    let level: Level = args.level.parse()?;
    let route: Route = args.route.join(" ").parse()?;

    let mut game = Game::new(&level);
    if game.play_all(&route)? == Status::Won {
        return Ok(GameOutlook {
            to_win: Some(0),
            next: None,
            message: words.win(route.len(), args.fewest),
        });
    }

    let outcome = monitor
        .solver()
        .solve_from_watched(&game, |progress| monitor.check(progress));
    let Some(rest) = monitor.route_of(outcome)? else {
        return Ok(GameOutlook {
            to_win: None,
            next: None,
            message: words.unwinnable(route.is_empty()),
        });
    };

    let to_win = rest.len();
    let next = rest.with_waits_from(&game)[0];
    Ok(GameOutlook {
        to_win: Some(to_win),
        next: Some(next.name()),
        message: words.hint(&words.step(next), to_win),
    })
}

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct WatchArgs {
    level: String,
    /// The moves as one text, as a link holds them.
    route: String,
}

pub(crate) fn watch(args: &WatchArgs, context: &CallContext<'_>) -> Result<PanelDrawing> {
    let level: Level = args.level.parse()?;
    let route: Route = args.route.parse()?;
    Picture::Html.check(&level, route.len())?;

    let animation = Animation::of(&level, &route).in_words(context.words);
    let heading = String::new();
    Ok(Panel::new(heading, animation).draw("watch")?)
}
