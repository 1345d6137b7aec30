//! Slow but simple answers to the questions that `analyze` answers.
//!
//! Each function tries every move on copies of a `Game`. Two games count as the same position if
//! a player would see no difference between them.

use std::collections::{HashMap, HashSet};

use talchul::{Cell, Game, KeySet, Level, Mechanic, Move, Pos, Settings, Status};

/// All that a player sees of a game, apart from the parts of the map that never change.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Snapshot {
    pub heroes: Vec<Pos>,
    decoys: Vec<Pos>,
    keys: KeySet,
    /// For each cell, whether it is under water and whether it holds a block.
    water_and_blocks: Vec<(bool, bool)>,
}

impl Snapshot {
    pub fn of(game: &Game<'_>) -> Self {
        let water_and_blocks = places(game.level())
            .map(|at| (game.is_wet(at), game.has_block(at)))
            .collect();
        Self {
            heroes: game.heroes().to_vec(),
            decoys: game.decoys().to_vec(),
            keys: game.keys(),
            water_and_blocks,
        }
    }
}

/// A position that can be reached, and in which the game is not over.
pub struct Position<'a> {
    /// A game that reaches this position in the fewest moves.
    pub game: Game<'a>,
    /// The fewest moves that win from here, or `None` if no moves do.
    pub moves_to_win: Option<usize>,
}

impl Position<'_> {
    /// Whether no sequence of moves wins from this position.
    pub fn is_doomed(&self) -> bool {
        self.moves_to_win.is_none()
    }
}

/// The place of each cell of `level`, row by row.
pub fn places(level: &Level) -> impl Iterator<Item = Pos> {
    let cols = level.cols();
    (0..level.rows() * cols).map(move |index| Pos::new(index / cols, index % cols))
}

/// The game after each legal move.
pub fn successors<'a>(game: &Game<'a>) -> impl Iterator<Item = Game<'a>> {
    let steps = Move::all_for(game.level().settings().motion);
    steps.iter().filter_map(|&step| {
        let mut next = game.clone();
        next.play(step).ok()?;
        Some(next)
    })
}

/// The game after each legal move that does not end it.
pub fn unfinished_successors<'a>(game: &Game<'a>) -> impl Iterator<Item = Game<'a>> {
    successors(game).filter(|next| next.status() == Status::Playing)
}

/// Every position of `level`, in the order in which a breadth-first search finds them.
pub fn positions(level: &Level) -> Vec<Position<'_>> {
    let mut games = vec![Game::new(level)];
    let mut indices = HashMap::from([(Snapshot::of(&games[0]), 0)]);
    let mut edges = Vec::new();
    // This holds one entry for each game that has been expanded.
    let mut distances = Vec::new();

    while let Some(game) = games.get(distances.len()).cloned() {
        let from = distances.len();
        for next in unfinished_successors(&game) {
            let to = *indices.entry(Snapshot::of(&next)).or_insert_with(|| {
                games.push(next);
                games.len() - 1
            });
            edges.push((from, to));
        }
        let wins_at_once = successors(&game).any(|next| next.status() == Status::Won);
        distances.push(if wins_at_once { Some(1) } else { None });
    }
    relax_edges(&edges, &mut distances);

    games
        .into_iter()
        .zip(distances)
        .map(|(game, moves_to_win)| Position { game, moves_to_win })
        .collect()
}

/// Lowers the distances to a win until no edge gives a shorter one (the Bellman-Ford algorithm).
fn relax_edges(edges: &[(usize, usize)], distances: &mut [Option<usize>]) {
    let mut has_changed = true;
    while has_changed {
        has_changed = false;
        for &(from, to) in edges {
            let Some(rest) = distances[to] else { continue };
            if distances[from].is_none_or(|known| rest + 1 < known) {
                distances[from] = Some(rest + 1);
                has_changed = true;
            }
        }
    }
}

/// The fewest moves that win from each position of `level`.
pub fn moves_to_win_by_snapshot(level: &Level) -> HashMap<Snapshot, Option<usize>> {
    positions(level)
        .iter()
        .map(|position| (Snapshot::of(&position.game), position.moves_to_win))
        .collect()
}

/// Counts the winning sequences of exactly `moves` moves. Sequences that lead to the same position
/// are continued together.
pub fn count_winning_sequences(level: &Level, moves: usize) -> u64 {
    // Each game comes with the number of sequences that lead to it.
    let mut games = vec![(Game::new(level), 1)];
    for _ in 1..moves {
        let mut merged = HashMap::new();
        for (game, sequences) in &games {
            for next in unfinished_successors(game) {
                let (_, total) = merged.entry(Snapshot::of(&next)).or_insert((next, 0));
                *total += sequences;
            }
        }
        games = merged.into_values().collect();
    }

    let mut total = 0;
    for (game, sequences) in &games {
        let wins = successors(game).filter(|next| next.status() == Status::Won);
        total += sequences * wins.count() as u64;
    }
    total
}

/// A copy of `level` that has no limit on moves.
pub fn without_limit(level: &Level) -> Level {
    let Settings { motion, goal, .. } = level.settings();
    let settings = Settings::new(motion, goal);
    level.clone().with_settings(settings).unwrap()
}

/// The most moves that `level` allows.
pub fn move_limit(level: &Level) -> usize {
    match level.settings().limit {
        Some(limit) => limit as usize,
        None => usize::MAX,
    }
}

/// The fewest moves that win `level` within its limit.
pub fn fewest_moves(level: &Level) -> Option<usize> {
    let unlimited = without_limit(level);
    let from_start = positions(&unlimited)[0].moves_to_win;
    from_start.filter(|&moves| moves <= move_limit(level))
}

/// The slack: the most turns that a player can wait at the start and still win. It is `None` if
/// there is no such number: the level cannot be won, or the player can wait for ever.
pub fn slack(level: &Level) -> Option<usize> {
    const LONGER_THAN_ANY_FLOOD: usize = 40;

    let level = without_limit(level);
    let winnable: HashSet<_> = positions(&level)
        .iter()
        .filter(|position| !position.is_doomed())
        .map(|position| Snapshot::of(&position.game))
        .collect();
    let wins_after = |&waits: &usize| {
        let mut game = Game::new(&level);
        let status = game.play_all(&vec![Move::Wait; waits]);
        status == Ok(Status::Playing) && winnable.contains(&Snapshot::of(&game))
    };
    (0..=LONGER_THAN_ANY_FLOOD)
        .rfind(wins_after)
        .filter(|&waits| waits < LONGER_THAN_ANY_FLOOD)
}

/// A copy of `level` with floor in place of the `removed` cells, or `None` if that copy is not a
/// valid level.
pub fn without_cells(level: &Level, removed: &[Cell]) -> Option<Level> {
    let mut cells: Vec<_> = level.cells().collect();
    for cell in &mut cells {
        if removed.contains(cell) {
            *cell = Cell::Floor;
        }
    }

    let mut edited = Level::from_cells(level.cols(), &cells, level.settings()).ok()?;
    if !removed.contains(&Cell::Block) {
        for at in level.blocks() {
            edited = edited.with_block(at).ok()?;
        }
    }
    Some(edited)
}

/// The cell that brings `mechanic` into a level. The random levels have no climbs and no jumps.
pub fn cell_of(mechanic: Mechanic) -> Cell {
    match mechanic {
        Mechanic::Key(letter) => Cell::Key(letter),
        Mechanic::Water => Cell::Water,
        Mechanic::Blocks => Cell::Block,
        _ => Cell::Decoy,
    }
}
