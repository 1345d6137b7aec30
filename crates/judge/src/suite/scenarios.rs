//! Stress tests at full size: a base board, changed so as to ask the most of a program.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::base_board::{BaseBoard, Terrain, with_counts};
use super::{BoardGenerator, Group, image};
use talchul_core::generate::{Random, random};
use talchul_core::level::{Board, Cell, Features, Goal, Letter, Pos};
use talchul_core::problem::Problem;
use talchul_core::rules::{Distances, Move};

/// A name, a change to a board, and the terrain on which it is also tried past 50 x 50. The change
/// may leave a board that it does not fit as it is.
type Scenario = (&'static str, fn(&mut BaseBoard, &mut Random), Terrain);

const ANY: [Scenario; 2] = [
    ("far-exit", |_, _| {}, Terrain::Rocks),
    ("sealed", |base, _| seal_exit(base), Terrain::Open),
];

const CLIMBS: [Scenario; 2] = [
    (
        "just-enough",
        |base, _| bury_exit(base, base.board.settings.climbs.into()),
        Terrain::Open,
    ),
    (
        "solid",
        |base, _| base.board.fill(|_| Cell::Wall),
        Terrain::Open,
    ),
];

const WATER: [Scenario; 10] = [
    ("chased", |base, _| chase(base), Terrain::Open),
    ("race-won", |base, _| race(base, 1), Terrain::Serpentine),
    ("race-tied", |base, _| race(base, 0), Terrain::Maze),
    ("spring", |base, _| spring(base), Terrain::Open),
    ("springs", springs, Terrain::Open),
    ("shore", |base, _| shore(base), Terrain::Open),
    ("lake", |base, _| lake(base), Terrain::Open),
    ("leak", |base, _| leak(base), Terrain::Open),
    ("fuse", |base, _| fuse(base, false), Terrain::Open),
    ("head-on", |base, _| fuse(base, true), Terrain::Open),
];

const FLOOD: [Scenario; 1] = [(
    "springs",
    |base, random| sprinkle(&mut base.board, |_| Cell::Water, random),
    Terrain::Open,
)];

const KEYS: [Scenario; 9] = [
    ("copies-of-keys", copies_of_keys, Terrain::Open),
    (
        "some-exits",
        |base, random| sprinkle(&mut base.board, |_| Cell::Exit, random),
        Terrain::Open,
    ),
    ("relay", |base, _| relay(base), Terrain::Open),
    ("scattered-keys", scatter_keys, Terrain::Open),
    ("sealed-with-keys", sealed_with_keys, Terrain::Open),
    ("keys-first", |base, _| keys_first(base), Terrain::Open),
    (
        "full-of-keys",
        |base, random| fill_with(base, Cell::Key, random),
        Terrain::Open,
    ),
    ("full-of-doors", full_of_doors, Terrain::Open),
    (
        "full-of-exits",
        |base, _| full_of_exits(base),
        Terrain::Open,
    ),
];

/// A group for each scenario, on every terrain and at the sizes that matter.
pub(super) fn groups(generator: &mut BoardGenerator<'_>) -> Vec<Group> {
    let problem = generator.problem;
    let features = problem.features();
    let families = [
        (&ANY[..], true),
        (&CLIMBS, features.contains(Features::CLIMBS)),
        (
            &WATER,
            features.contains(Features::WATER) && !features.contains(Features::GOAL_FLOOD),
        ),
        (&FLOOD, features.contains(Features::GOAL_FLOOD)),
        (&KEYS, problem.letters().count() > 1),
    ];
    let scenarios = families.into_iter().filter(|it| it.1).flat_map(|it| it.0);
    let (most, thinnest) = (
        usize::MAX,
        if problem.settings().goal == Goal::Edge {
            3
        } else {
            1
        },
    );
    let largest = problem.nearest_size(most, most);
    let mut groups = Vec::new();
    for (nth, &(name, apply, large_terrain)) in scenarios.enumerate() {
        let sizes = [
            (10, 10),
            (50, 50),
            (20, 25),
            (thinnest, most),
            (most, thinnest),
        ];
        let mut plans = sizes.map(|size| (Terrain::Open, size)).to_vec();
        plans.extend(Terrain::ALL[1..].iter().map(|&terrain| (terrain, (50, 50))));
        plans.extend((largest.0.max(largest.1) > 50).then_some((large_terrain, largest)));
        generator.begin_group();
        let mut boards = Vec::new();
        let too_hard_before = generator.referee.times_too_hard();
        for (plan, (terrain, (rows, cols))) in plans.into_iter().enumerate() {
            // Once a board is too hard to solve, the larger ones are not worth their work.
            if generator.referee.times_too_hard() > too_hard_before {
                break;
            }
            let (rows, cols) = problem.nearest_size(rows, cols);
            // On most boards the counts are as high as they can be of use, and on some they are low.
            let count = if plan % 3 == 2 {
                1
            } else {
                rows.midpoint(cols)
            };
            let settings = with_counts(problem, count);
            let Some(mut base) = generator.base(terrain, (rows, cols), settings) else {
                continue;
            };
            apply(&mut base, &mut generator.random);
            // Only a square is transposed, so that both thin boards stay.
            let images = if rows == cols { 8 } else { 4 };
            let board = image(problem, &base.board, (3 * nth + plan) % images);
            boards.extend(generator.furnish(&board));
        }
        groups.push(Group::new(name, boards));
    }
    groups.push(generator.group("winding", |generator| {
        let board = generator.plain(Terrain::Serpentine, largest, with_counts(problem, 0));
        board.into_iter().collect()
    }));
    groups
}

/// Two boards of one modest size: with no walls, and with many around a single way.
pub(crate) fn open_and_winding(problem: &'static Problem) -> Option<[Board; 2]> {
    let size = problem.nearest_size(400, 400);
    let mut generator = BoardGenerator::new(problem, random(0, 0));
    let mut board_of = |terrain| {
        let board = generator.plain(terrain, size, problem.settings())?;
        generator.referee.can_answer(&board).then_some(board)
    };
    Some([board_of(Terrain::Open)?, board_of(Terrain::Serpentine)?])
}

/// So many large boards, with the exit far away. Together they have a few more cells
/// than the largest, so what piles up overflows, but no right program needs much longer.
pub(super) fn sharing_an_input(
    generator: &mut BoardGenerator<'_>,
    cases: usize,
) -> Option<Vec<Board>> {
    let problem = generator.problem;
    let (rows, cols) = problem.nearest_size(usize::MAX, usize::MAX);
    let share = |side: usize| (side * side * 9 / (8 * cases)).isqrt();
    let (size, settings) = (
        problem.nearest_size(share(rows), share(cols)),
        with_counts(problem, 0),
    );
    let board = |_| {
        let board = generator.plain(Terrain::Open, size, settings)?;
        generator.referee.can_answer(&board).then_some(board)
    };
    (0..cases).map(board).collect()
}

/// Walls up the floor next to `pos`.
pub(super) fn seal(board: &mut Board, pos: Pos) {
    for next in board.neighbours(pos).collect::<Vec<_>>() {
        if board[next] == Cell::Floor {
            board[next] = Cell::Wall;
        }
    }
}

/// With no way out, a search must see everything.
fn seal_exit(base: &mut BaseBoard) {
    let (settings, moves) = (base.board.settings, Move::all_in(base.board.settings));
    let reach =
        |step: &Move| usize::from(step.offset().0.unsigned_abs() + step.offset().1.unsigned_abs());
    bury_exit(
        base,
        (usize::from(settings.climbs) + 1) * moves.iter().map(reach).max().unwrap_or(1),
    );
}

/// Walls up the floor within so many steps of the way out.
fn bury_exit(BaseBoard { board, path, .. }: &mut BaseBoard, depth: usize) {
    let is_near = |pos: Pos| (1..=depth).contains(&pos.distance(path[path.len() - 1]));
    board.fill(|pos| {
        if is_near(pos) {
            Cell::Wall
        } else {
            Cell::Floor
        }
    });
}

/// Water starts right behind the hero.
fn chase(BaseBoard { board, path, .. }: &mut BaseBoard) {
    if let [first, second, ..] = path[..] {
        (board[first], board[second]) = (Cell::Water, Cell::Hero);
    }
}

/// The way out is halfway, and water comes from the far end, `lead` turns later than the hero.
fn race(BaseBoard { board, path, .. }: &mut BaseBoard, lead: usize) {
    let end = path[path.len() - 1];
    let is_gap = board[end] == Cell::Floor;
    let halfway = &path[..path.len() / 2];
    let can_open = |&pos: &Pos| {
        if is_gap {
            board.is_on_border(pos)
        } else {
            !path.contains(&pos)
        }
    };
    let exit = halfway
        .iter()
        .rev()
        .flat_map(|&pos| board.neighbours(pos))
        .find(can_open);
    let Some(exit) = exit else { return };
    let steps = halfway
        .iter()
        .position(|&pos| pos.distance(exit) == 1)
        .unwrap_or(0);
    if steps > 0 {
        (board[exit], board[end]) = (board[end], Cell::Wall);
        board[path[2 * steps + lead]] = Cell::Water;
    }
}

/// Walls the route in, and lets `flood` have the floor outside.
fn outside_route(BaseBoard { board, path, .. }: &mut BaseBoard, flood: impl FnOnce(&mut Board)) {
    let route: Vec<_> = path
        .iter()
        .map(|&pos| (pos, std::mem::replace(&mut board[pos], Cell::Hero)))
        .collect();
    for &(pos, _) in &route {
        seal(board, pos);
    }
    flood(board);
    for (pos, cell) in route {
        board[pos] = cell;
    }
}

/// One source has all the rest to fill while the hero walks.
fn spring(base: &mut BaseBoard) {
    outside_route(base, |board| {
        if let Some(source) = board.places_of(Cell::Floor).last() {
            board[source] = Cell::Water;
        }
    });
}

/// Puts about as many cells on the floor as the board has rows: neither a few, nor nearly all.
fn sprinkle(board: &mut Board, cell: impl Fn(usize) -> Cell, random: &mut Random) {
    let floor: Vec<_> = board.places_of(Cell::Floor).collect();
    for (nth, &pos) in floor.sample(random, floor.len().isqrt()).enumerate() {
        board[pos] = cell(nth);
    }
}

fn springs(base: &mut BaseBoard, random: &mut Random) {
    outside_route(base, |board| sprinkle(board, |_| Cell::Water, random));
}

fn copies_of_keys(base: &mut BaseBoard, random: &mut Random) {
    seal_exit(base);
    let BaseBoard { board, letters, .. } = base;
    sprinkle(board, |nth| Cell::Key(letters[nth % letters.len()]), random);
}

/// Sources in a line, each the nearest so far to all the cells beyond it.
fn shore(base: &mut BaseBoard) {
    outside_route(base, |board| {
        for pos in board
            .places_of(Cell::Floor)
            .take(board.cols())
            .collect::<Vec<_>>()
        {
            board[pos] = Cell::Water;
        }
    });
}

fn lake(base: &mut BaseBoard) {
    outside_route(base, |board| board.fill(|_| Cell::Water));
}

/// A lake whose wall is broken near the way out, so that one source among many decides.
fn leak(base: &mut BaseBoard) {
    lake(base);
    let BaseBoard { board, path, .. } = base;
    let is_dam = |&pos: &Pos| {
        board[pos] == Cell::Wall && board.neighbours(pos).any(|next| board[next] == Cell::Water)
    };
    let dam = path
        .iter()
        .rev()
        .skip(2)
        .flat_map(|&pos| board.neighbours(pos))
        .find(is_dam);
    if let Some(pos) = dam {
        board[pos] = Cell::Floor;
    }
}

/// Water winds through all the rest before it meets the route, at its start or `at_end`. So the hero
/// has long to spare, and one cell decides how long.
fn fuse(base: &mut BaseBoard, at_end: bool) {
    outside_route(base, |board| {
        for row in (0..board.rows() - 1).rev().step_by(2) {
            let cells = (0..board.cols()).map(|col| Pos::new(row, col));
            let mut run: Vec<_> = cells.filter(|&pos| board[pos] == Cell::Floor).collect();
            if row % 4 < 2 {
                run.reverse();
            }
            run.into_iter()
                .skip(1)
                .for_each(|pos| board[pos] = Cell::Wall);
        }
    });
    let BaseBoard { board, path, .. } = base;
    if at_end {
        path.reverse();
    }
    let is_outside = |pos: &Pos| board[*pos] == Cell::Floor && !path.contains(pos);
    let is_dam =
        |&pos: &Pos| board[pos] == Cell::Wall && board.neighbours(pos).any(|it| is_outside(&it));
    let Some(dam) = path
        .iter()
        .flat_map(|&pos| board.neighbours(pos))
        .find(is_dam)
    else {
        return;
    };
    board[dam] = Cell::Floor;
    let reach = Distances::new(board, [dam], &Move::STRAIGHT, |pos, _| {
        board[pos] == Cell::Floor
    });
    board[reach.order[reach.order.len() - 1]] = Cell::Water;
}

fn lay_keys(base: &mut BaseBoard, places: Vec<Pos>) {
    for (pos, &letter) in places.into_iter().zip(&base.letters) {
        base.board[pos] = Cell::Key(letter);
    }
}

fn fill_with(
    BaseBoard { board, letters, .. }: &mut BaseBoard,
    cell: fn(Letter) -> Cell,
    random: &mut Random,
) {
    board.fill(|_| cell(letters[random.random_range(..letters.len())]));
}

/// Each key lies behind the door of the one before, at the other end of the route.
fn relay(
    BaseBoard {
        board,
        path,
        letters,
    }: &mut BaseBoard,
) {
    let (last, count) = (path.len() - 1, letters.len());
    if last < 2 * (count + 2) {
        return;
    }
    let end = std::mem::replace(&mut board[path[last]], Cell::Floor);
    (board[path[0]], board[path[last / 2]]) = (Cell::Floor, Cell::Hero);
    let (mut near, mut far) = (path[..=count].iter().rev(), path[last - count..].iter());
    let stops = letters
        .iter()
        .flat_map(|&letter| [Cell::Key(letter), Cell::Door(letter)]);
    for (nth, cell) in stops.chain([end]).enumerate() {
        let end = if nth.div_ceil(2) % 2 == 0 {
            near.next()
        } else {
            far.next()
        };
        board[*end.expect("every stop has a cell")] = cell;
    }
}

fn scatter_keys(base: &mut BaseBoard, random: &mut Random) {
    let mut floor: Vec<_> = base.board.places_of(Cell::Floor).collect();
    floor.shuffle(random);
    lay_keys(base, floor);
}

/// Every set of keys can be carried everywhere, and none wins.
fn sealed_with_keys(base: &mut BaseBoard, random: &mut Random) {
    seal_exit(base);
    scatter_keys(base, random);
}

/// Every set of keys can be had at once and carried everywhere, so a search that runs out of room
/// misses the win.
fn keys_first(base: &mut BaseBoard) {
    let apart = |pos: &Pos| pos.row().is_multiple_of(2) && pos.col().is_multiple_of(2);
    let mut floor: Vec<_> = base.board.places_of(Cell::Floor).filter(apart).collect();
    floor.sort_by_key(|pos| pos.row().max(pos.col()));
    lay_keys(base, floor);
}

fn full_of_doors(base: &mut BaseBoard, random: &mut Random) {
    let inner = base
        .path
        .iter()
        .copied()
        .filter(|&pos| base.board[pos] == Cell::Floor)
        .collect();
    lay_keys(base, inner);
    fill_with(base, Cell::Door, random);
}

fn full_of_exits(BaseBoard { board, .. }: &mut BaseBoard) {
    board.fill(|pos| {
        if pos.row() + pos.col() > 5 {
            Cell::Exit
        } else {
            Cell::Floor
        }
    });
}
