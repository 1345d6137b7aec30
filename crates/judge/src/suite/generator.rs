//! Random test boards, biased towards those that expose bugs.
//!
//! Left to chance, nearly every board is hopeless or is won in a few moves. So a board is first
//! annealed towards a long answer. Then obstacles are added for as long as it can still be won,
//! which leaves few routes, so that one wrong rule is enough to change the answer. Now and then
//! the obstacle that was one too many stays.

use std::ops::ControlFlow;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashSet;

use super::base_board::{BaseBoard, Terrain, furnish, with_counts};
use super::positions::positions;
use super::referee::Referee;
use super::work::Work;
use super::{Group, SMALL, image};
use crate::levels::claim;
use crate::model::{self, Model};
use talchul_core::generate::{Random, Search, Shape, random};
use talchul_core::level::{Board, Cell, Features, Goal, Letter, Level, Motion, Pos, Settings};
use talchul_core::problem::{Field, Problem};
use talchul_core::rules::Game;

/// After so many boards that break a promise, or miss their aim, it is taken that none will do.
const TRIES: usize = 100;
/// The work that one group of tests may take, or one random input. No built-in problem needs it all.
const WORK_FOR_A_GROUP: u64 = 1 << 23;
/// The work that a generator may take in all, unless it begins groups.
const WORK_IN_ALL: u64 = 1 << 27;
/// The most cells of a board that is improved a cell at a time. On a larger one, each change takes
/// long to judge and hardly ever matters.
pub(super) const MOST_REFINED: usize = 2500;
/// The most symbols that the promises can require and still leave room on a board of 7 x 7.
const FEW_SYMBOLS: usize = 16;

/// A source of boards for one problem, each as [`Problem::fit`] gives it. Once its work is spent,
/// it gives no more.
pub(crate) struct BoardGenerator<'a> {
    pub(super) problem: &'static Problem,
    pub(super) model: Option<Model>,
    pub(super) random: Random,
    pub(super) referee: Referee<'a>,
}

impl<'a> BoardGenerator<'a> {
    pub(crate) fn new(problem: &'static Problem, random: Random) -> Self {
        let referee = Referee::new(problem, Work::new(WORK_IN_ALL));
        Self {
            problem,
            model: Model::of(problem),
            random,
            referee,
        }
    }

    /// The same generator, which tells `watch` every few milliseconds how many boards it has tried.
    /// If that cancels, its work counts as spent for good.
    #[must_use]
    pub(super) fn watched(mut self, watch: impl FnMut(usize) -> ControlFlow<()> + 'a) -> Self {
        self.referee.work.set_watcher(Box::new(watch));
        self
    }

    /// The same generator, which gives no more boards once `is_cancelled` holds.
    #[must_use]
    pub(crate) fn until(self, is_cancelled: impl Fn() -> bool + 'a) -> Self {
        self.watched(move |_boards| {
            if is_cancelled() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })
    }

    /// Allows the work of one more group, so that a slow group takes nothing from the next.
    pub(super) fn begin_group(&mut self) {
        self.referee.work.allow(WORK_FOR_A_GROUP);
    }

    /// The boards that `make` gives with the work of one group.
    pub(super) fn group(
        &mut self,
        name: impl Into<String>,
        make: impl FnOnce(&mut Self) -> Vec<Board>,
    ) -> Group {
        self.begin_group();
        Group::new(name, make(self))
    }

    pub(super) fn is_spent(&self) -> bool {
        self.referee.work.is_spent()
    }

    /// A terrain with the hero and the way out, to build a board on.
    pub(super) fn base(
        &mut self,
        terrain: Terrain,
        size: (usize, usize),
        settings: Settings,
    ) -> Option<BaseBoard> {
        if self.is_spent() {
            return None;
        }
        self.referee.work.charge_board(size.0 * size.1);
        BaseBoard::new(self.problem, terrain, size, settings, &mut self.random)
    }

    /// A walker's board made into one of the problem's, if that can be done.
    pub(super) fn furnish(&mut self, board: &Board) -> Option<Board> {
        furnish(&mut self.referee, board, &mut self.random)
    }

    /// A terrain with no more on it than the statement requires.
    pub(super) fn plain(
        &mut self,
        terrain: Terrain,
        size: (usize, usize),
        settings: Settings,
    ) -> Option<Board> {
        let base = self.base(terrain, size, settings)?;
        self.furnish(&base.board)
    }

    /// A board that a person can trace by hand.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn small(&mut self) -> Option<Board> {
        let (sides, moves) = match self.motion() {
            _ if self.model == Some(Model::FallingWalls) => (8..=8, 7..=12),
            Motion::Tilt => (4..=7, 1..=9),
            Motion::Walk | Motion::King | Motion::Knight => (1..=7, 2..=20),
            _ => unreachable!("every variant has an arm above"),
        };
        let moves = self.random.random_range(moves);
        (0..TRIES).find_map(|_| {
            let [rows, cols] = [(); 2].map(|()| self.random.random_range(sides.clone()));
            let board = self.at_least((rows, cols), moves, 40)?;
            self.tighten(board)
        })
    }

    /// A board of up to the largest size, or 50 x 50.
    pub(crate) fn large(&mut self) -> Option<Board> {
        match self.model {
            Some(Model::Marbles) => {
                let (moves, nth) = (
                    self.random.random_range(7..=14),
                    self.random.random_range(..16),
                );
                self.tilts(moves, nth)
            }
            Some(Model::FallingWalls) => self.small(),
            Some(Model::Walk | Model::Flood) | None => (0..TRIES).find_map(|_| {
                let [rows, cols] = [(); 2].map(|()| self.random.random_range(8..=60).min(50));
                let terrain = Terrain::ALL[self.random.random_range(..Terrain::ALL.len())];
                let (problem, count) = (self.problem, self.random.random_range(..12));
                let size = self.size_with_room(rows, cols);
                let mut base = self.base(terrain, size, with_counts(problem, count))?;
                self.move_hero_and_scatter_keys(&mut base);
                let board = image(problem, &base.board, self.random.random_range(..8));
                let board = self.furnish(&board)?;
                self.tighten(board)
            }),
        }
    }

    /// A small board, or now and then a large one.
    pub(super) fn any(&mut self) -> Option<Board> {
        self.random
            .random_ratio(1, 4)
            .then(|| self.large())
            .flatten()
            .or_else(|| self.small())
    }

    /// A board of about this size that is left to chance.
    pub(super) fn scattered(&mut self, size: (usize, usize)) -> Option<Board> {
        self.at_least(size, 1, 1)
    }

    /// A marble board that needs exactly so many tilts. The first ones are the smallest.
    pub(crate) fn tilts(&mut self, moves: usize, nth: usize) -> Option<Board> {
        let side = 5 + moves / 7 + nth % 4;
        let shape = self.shape((side, (side + nth / 4 % 3).min(10)));
        let cost = |referee: &mut Referee<'_>, level: &Level| {
            let fewest = referee.moves(level).ok()?;
            Some(fewest.map_or(moves + 1, |fewest| fewest.abs_diff(moves)))
        };
        let (board, _) =
            (0..TRIES).find_map(|_| self.anneal(&shape, 1000, cost).filter(|it| it.1 == 0))?;
        Some(self.referee.fit(&board.image(nth % 8)).unwrap_or(board))
    }

    /// A board with as long an answer as so many tries find.
    pub(crate) fn longest(&mut self, effort: usize) -> Option<Board> {
        self.at_least((10, 10), 1000, effort)
    }

    /// A board on which a search that forgets where it has been has as many paths as possible.
    pub(crate) fn most_paths(&mut self) -> Option<Board> {
        let (problem, shape) = (self.problem, self.shape((10, 10)));
        let cost = |referee: &mut Referee<'_>, level: &Level| {
            let board = Board::of(level);
            referee.work.charge_board(board.area());
            let work = model::work(problem, &board);
            referee.work.charge(work.states as u64);
            // Sixteen steps of cost to a doubling.
            let paths = work.paths.clamp(16, u64::from(u32::MAX));
            let doublings = paths.ilog2();
            let cost = u64::from(16 * (34 - doublings)) - (paths >> (doublings - 4));
            Some(usize::try_from(cost).unwrap_or(0))
        };
        let effort = if self.model == Some(Model::FallingWalls) {
            600
        } else {
            150
        };
        Some(self.anneal(&shape, effort, cost)?.0)
    }

    /// A marble board whose shortest route has each marble stop where it has stopped before, after the
    /// same tilt, as often as possible.
    pub(crate) fn retraced(&mut self, nth: usize) -> Option<Board> {
        let (shape, most) = (
            self.shape((5 + nth % 3, 7 + nth % 2)),
            self.problem.settings().most_moves(),
        );
        let cost = |referee: &mut Referee<'_>, level: &Level| {
            let route = referee.route(level).ok()?;
            let Some(route) = route.filter(|route| (1..=most).contains(&route.len())) else {
                return Some(1000);
            };
            let (mut game, mut seen, mut repeats) =
                (Game::new(level), FxHashSet::default(), [0; 3]);
            for &step in &route[..route.len() - 1] {
                let _ = game.play(step);
                let stops = [(0, game.heroes()[0]), (1, game.decoys()[0])];
                repeats[stops
                    .into_iter()
                    .filter(|&stop| !seen.insert((stop, step)))
                    .count()] += 1;
            }
            Some(999_usize.saturating_sub(route.len() + repeats[1] + 8 * repeats[2]))
        };
        Some(self.anneal(&shape, 2500, cost)?.0)
    }

    /// A board that is won only after a search has met as many states as possible.
    pub(crate) fn most_states(&mut self) -> Option<Board> {
        let (problem, shape) = (self.problem, self.shape((10, 10)));
        let cost = |referee: &mut Referee<'_>, level: &Level| {
            let board = Board::of(level);
            referee.work.charge_board(board.area());
            let work = model::work(problem, &board);
            referee.work.charge(work.states as u64);
            Some(usize::MAX / 2 - if work.wins { work.states } else { 0 })
        };
        Some(self.anneal(&shape, 500, cost)?.0)
    }

    /// Another board of which `holds` is true, reached by small changes to one of which it is.
    /// Boards too rare to meet by chance lie close to one another.
    pub(crate) fn neighbour_of(
        &mut self,
        board: &Board,
        holds: impl Fn(&Board, &str) -> bool,
    ) -> Board {
        const CHANGES: usize = 60;
        let shape = Shape::of_problem(self.problem, board.rows(), board.cols())
            .with_settings(board.settings);
        let search = Search::new(&shape, random(self.random.random(), 0));
        let search = search.filter(|_| shape.is_met_by(board));
        let mut related = board.clone();
        let Some((search, level)) = search.zip(self.referee.level_of(board)) else {
            return related;
        };
        let mut search = search.starting_at(&level).with_temperature(0);
        for _ in 0..CHANGES {
            search.step(|level, _| {
                let board = Board::of(level);
                let holds = self
                    .claim(&board)
                    .is_some_and(|right| holds(&board, &right));
                if holds {
                    related = board;
                }
                usize::from(!holds)
            });
        }
        related
    }

    /// What the program under test should say of `board`.
    pub(super) fn answer(&mut self, board: &Board) -> Option<String> {
        Some(claim(self.problem, self.referee.score(board)?))
    }

    /// As [`Self::answer`], for a board that a model of mistakes will search next. That search is
    /// paid for here, and there is no answer if it would be too long.
    pub(crate) fn claim(&mut self, board: &Board) -> Option<String> {
        let positions = positions(board);
        if self.is_spent() || positions > model::MOST_POSITIONS {
            return None;
        }
        self.referee.work.charge(positions as u64);
        self.answer(board)
    }

    fn motion(&self) -> Motion {
        self.problem.settings().motion
    }

    fn at_least(&mut self, size: (usize, usize), moves: usize, effort: usize) -> Option<Board> {
        let shape = self.shape(size);
        let cost = |referee: &mut Referee<'_>, level: &Level| {
            let fewest = referee.moves(level).ok()?;
            Some(fewest.map_or(moves + 1, |fewest| moves.saturating_sub(fewest)))
        };
        Some(self.anneal(&shape, effort, cost)?.0)
    }

    /// The best board of `effort` tries, with its cost. A `cost` of `None` ends the search.
    fn anneal(
        &mut self,
        shape: &Shape,
        effort: usize,
        mut cost: impl FnMut(&mut Referee<'_>, &Level) -> Option<usize>,
    ) -> Option<(Board, usize)> {
        if self.is_spent() {
            return None;
        }
        let effort = if shape.area() > MOST_REFINED {
            1
        } else {
            effort
        };
        let referee = &mut self.referee;
        referee.work.charge(shape.area() as u64);
        let mut search = Search::new(shape, random(self.random.random(), 0))?;
        let found = search.run(effort, |level| {
            if referee.work.is_spent() {
                None
            } else {
                cost(referee, level)
            }
        })?;
        Some((referee.fit(&Board::of(&found.level))?, found.cost))
    }

    /// The nearest size that the statement allows. If its promises require many symbols, it is
    /// also large enough for them to cover at most a third of the board.
    fn size_with_room(&self, rows: usize, cols: usize) -> (usize, usize) {
        let symbols = self.problem.least_symbols();
        if symbols <= FEW_SYMBOLS {
            return self.problem.nearest_size(rows, cols);
        }
        self.problem.size_for(rows, cols, symbols.saturating_mul(3))
    }

    /// The problem's boards with no limit on moves, and with a few sources or a few letters, which
    /// the search cannot get rid of.
    fn shape(&mut self, (rows, cols): (usize, usize)) -> Shape {
        let (problem, (rows, cols)) = (self.problem, self.size_with_room(rows, cols));
        let has_counts = problem.input.has(Field::Climbs) || problem.input.has(Field::Jumps);
        let settings = with_counts(
            problem,
            if has_counts {
                self.random.random_range(..4)
            } else {
                0
            },
        );
        let mut shape =
            Shape::of_problem(problem, rows, cols).with_settings(settings.without_limit());
        for (cell, usual) in [
            (Cell::Water, &[0, 1, 1, 1, 1, 2, 2, 3][..]),
            (Cell::Exit, &[1, 1, 2, 3]),
        ] {
            if shape
                .count(cell)
                .is_some_and(|count| count.start() < count.end())
            {
                let count = problem
                    .count_of(cell)
                    .clamp(usual[self.random.random_range(..usual.len())]);
                shape = shape.with(cell, count..=count);
            }
        }
        let (letters, keys) = (self.letters(), problem.count_of(Cell::Key(Letter::FIRST)));
        if letters.len() < 2 {
            return shape;
        }
        let used = keys.clamp(self.random.random_range(1..=1 + (rows * cols / 6).min(9)));
        let letter_count = letters.len();
        for (nth, letter) in letters.into_iter().enumerate() {
            for cell in [Cell::Key(letter), Cell::Door(letter)] {
                let least = [0, 1, 1, 1, 1, 2][self.random.random_range(..6_usize)];
                shape = match nth {
                    _ if nth >= used => shape.without(cell),
                    _ if self.has_ordered_keys() || keys.most < usize::MAX => {
                        // If more keys are promised than there are letters, each comes several times.
                        let is_key = cell == Cell::Key(letter);
                        let copies = if is_key {
                            (used - nth).div_ceil(letter_count)
                        } else {
                            1
                        };
                        shape.with(cell, copies..=copies)
                    }
                    _ => shape.with(cell, least.max((nth < keys.least).into())..=3),
                };
            }
        }
        shape
    }

    /// Whether a board's keys are the first few, one of each.
    fn has_ordered_keys(&self) -> bool {
        self.problem.promises.paired_keys || self.problem.legend.has_distinct_keys
    }

    /// The problem's letters, shuffled if they may be.
    fn letters(&mut self) -> Vec<Letter> {
        let mut letters: Vec<_> = self.problem.letters().collect();
        if !self.has_ordered_keys() {
            letters.shuffle(&mut self.random);
        }
        letters
    }

    fn floor(&mut self, board: &Board) -> Option<Pos> {
        board
            .places_of(Cell::Floor)
            .collect::<Vec<_>>()
            .choose(&mut self.random)
            .copied()
    }

    fn move_hero_and_scatter_keys(&mut self, BaseBoard { board, letters, .. }: &mut BaseBoard) {
        if let Some(start) = self.floor(board).filter(|_| self.random.random()) {
            let corner = board.place_of(Cell::Hero);
            (board[corner], board[start]) = (Cell::Floor, Cell::Hero);
        }
        let is_counted = self.problem.count_of(Cell::Key(Letter::FIRST)).most < usize::MAX;
        let used = if is_counted {
            self.random.random_range(..=letters.len())
        } else {
            letters.len()
        };
        for &letter in &letters[..used] {
            for _copy in 0..if is_counted {
                1
            } else {
                self.random.random_range(0..=2)
            } {
                if let Some(pos) = self.floor(board) {
                    board[pos] = Cell::Key(letter);
                }
            }
        }
    }

    /// What [`Self::tighten`] adds to a board of so many `cells`, and how many at most.
    fn obstacles(&mut self, cells: usize) -> (Vec<Cell>, usize) {
        let (problem, features) = (self.problem, self.problem.features());
        let mut doors: Vec<_> = self.letters().into_iter().map(Cell::Door).collect();
        doors.retain(|&door| problem.legend.has(door) && !problem.promises.paired_keys);
        if self.model == Some(Model::Marbles) {
            (vec![Cell::Wall], 2)
        } else if features.contains(Features::BLOCKS) {
            (vec![Cell::Block], 60)
        } else if features.contains(Features::WATER) && problem.settings().goal != Goal::Flood {
            (vec![Cell::Water], 5)
        } else if features.intersects(Features::CLIMBS | Features::JUMPS | Features::KING) {
            (
                [vec![Cell::Wall; doors.len() + 1], doors].concat(),
                if cells > SMALL { 5 } else { cells / 2 },
            )
        } else if doors.is_empty() {
            (vec![Cell::Wall], 5)
        } else {
            (doors, cells.min(400) / 8)
        }
    }

    fn tighten(&mut self, mut board: Board) -> Option<Board> {
        let (problem, (obstacles, most)) = (self.problem, self.obstacles(board.area()));
        let most = if board.area() > MOST_REFINED { 0 } else { most };
        let mut one_too_many = None;
        for _ in 0..self.random.random_range(0..=most) {
            if self.is_spent() {
                break;
            }
            let Some(pos) = self.floor(&board) else { break };
            let obstacle = obstacles[self.random.random_range(..obstacles.len())];
            board[pos] = obstacle;
            let moves = match self.referee.level_of(&board) {
                Some(level) => self.referee.moves(&level).ok()?,
                None => None,
            };
            if moves.is_none() {
                board[pos] = Cell::Floor;
                one_too_many = Some((pos, obstacle));
            }
        }
        if let Some((pos, obstacle)) = one_too_many.filter(|_| self.random.random_ratio(2, 5)) {
            board[pos] = obstacle;
        }
        if problem.input.has(Field::Limit)
            && let Some(moves) = self.used(&board, Field::Limit)
        {
            let limit = [moves.saturating_sub(1), moves, moves + 1, 3 * moves]
                [self.random.random_range(..4_usize)];
            board.settings = Field::Limit.set_in(board.settings, limit);
        }
        self.referee.fit(&board)
    }
}
