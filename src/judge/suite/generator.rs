//! Random test boards, biased towards those that expose bugs.
//!
//! Left to chance, nearly every board is hopeless or is won in a few moves. So a board is first
//! annealed towards a long answer. Then obstacles are added for as long as it can still be won,
//! which leaves few routes, so that one wrong rule is enough to change the answer. Now and then
//! the obstacle that was one too many stays.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::base_board::{BaseBoard, Terrain};
use crate::generate::{Random, Search, Shape, random};
use crate::judge::model;
use crate::level::Board;
use crate::level::{Cell, Letter, Level, Motion, Pos, Settings};
use crate::problem::Problem;
use crate::solve::Solver;

/// A source of boards for one problem.
pub(crate) struct BoardGenerator {
    pub(crate) problem: &'static Problem,
    pub(crate) random: Random,
    pub(crate) solver: Solver,
}

impl BoardGenerator {
    pub(crate) fn new(problem: &'static Problem, random: Random) -> Self {
        Self { problem, random, solver: Solver::new() }
    }

    /// A board that a person can trace by hand.
    pub(crate) fn small(&mut self) -> Board {
        let (sides, moves) = match self.motion() {
            Motion::Tilt => (4..=7, 1..=9),
            Motion::King => (8..=8, 7..=12),
            Motion::Walk | Motion::Knight => (1..=7, 2..=20),
        };
        let moves = self.random.random_range(moves);
        loop {
            let [rows, cols] = [(); 2].map(|()| self.random.random_range(sides.clone()));
            if let Some(board) = self.at_least(rows, cols, moves, 40) {
                return self.tighten(board);
            }
        }
    }

    /// A board of up to the largest size, or 50 x 50.
    pub(crate) fn large(&mut self) -> Board {
        match self.motion() {
            Motion::Tilt => {
                let (moves, nth) =
                    (self.random.random_range(7..=14), self.random.random_range(..16));
                self.tilts(moves, nth)
            }
            Motion::King => self.small(),
            Motion::Walk | Motion::Knight => {
                let [rows, cols] = [(); 2].map(|()| self.random.random_range(8..=60).min(50));
                let terrain = Terrain::ALL[self.random.random_range(..Terrain::ALL.len())];
                let mut board =
                    BaseBoard::new(self.problem, terrain, rows, cols, &mut self.random).board;
                self.move_hero_and_scatter_keys(&mut board);
                self.tighten(board).image(self.random.random_range(..8))
            }
        }
    }

    /// A marble board that needs exactly so many tilts. The first ones are the smallest.
    pub(crate) fn tilts(&mut self, moves: usize, nth: usize) -> Board {
        let side = 5 + moves / 7 + nth % 4;
        let shape = self.shape(side, (side + nth / 4 % 3).min(10));
        loop {
            let board = self.anneal(&shape, 1000, |solver, level| {
                fewest(solver, level).map_or(moves + 1, |fewest| fewest.abs_diff(moves))
            });
            if let Some((board, 0)) = board {
                return board.image(nth % 8);
            }
        }
    }

    /// A board with as long an answer as so many tries find.
    pub(crate) fn longest(&mut self, effort: usize) -> Board {
        let side = self.annealed_side();
        self.at_least(side, side, 1000, effort).expect("the pieces fit")
    }

    /// A board on which a search that forgets where it has been has as many paths as possible.
    pub(crate) fn most_paths(&mut self) -> Board {
        let (problem, side) = (self.problem, self.annealed_side());
        let shape = self.shape(side, side);
        let cost = |_: &mut Solver, level: &Level| {
            // Four steps of cost to a doubling.
            let paths = model::work(problem, &Board::of(level)).paths.min(u64::from(u32::MAX));
            130 - u128::from(paths).pow(4).max(1).ilog2() as usize
        };
        self.anneal(&shape, 150, cost).expect("the pieces fit").0
    }

    /// A board that is won only after a search has met as many states as possible.
    pub(crate) fn most_states(&mut self) -> Board {
        let (problem, side) = (self.problem, self.annealed_side());
        let shape = self.shape(side, side);
        let cost = |_: &mut Solver, level: &Level| {
            let work = model::work(problem, &Board::of(level));
            usize::MAX / 2 - if work.wins { work.states } else { 0 }
        };
        self.anneal(&shape, 500, cost).expect("the pieces fit").0
    }

    /// Another board of which `holds` is true, reached by small changes to one of which it is.
    /// Boards too rare to meet by chance lie close to one another.
    pub(crate) fn neighbour_of(
        &mut self,
        board: &Board,
        holds: impl Fn(&Board, &str) -> bool,
    ) -> Board {
        const CHANGES: usize = 60;
        let shape = Shape::of_problem(self.problem, board.rows(), board.cols());
        let search = Search::new(&shape, random(self.random.random(), 0));
        let mut related = board.clone();
        let Some((search, level)) = search.zip(self.problem.level_of(board)) else {
            return related;
        };
        let mut search = search.starting_at(&level).with_temperature(0);
        for _ in 0..CHANGES {
            search.step(|level, _| {
                let board = Board::of(level);
                let holds = self.claim(&board).is_some_and(|right| holds(&board, &right));
                if holds {
                    related = board;
                }
                usize::from(!holds)
            });
        }
        related
    }

    /// What the program under test should say of `board`.
    pub(crate) fn claim(&mut self, board: &Board) -> Option<String> {
        let outcome = self.solver.solve(&self.problem.level_of(board)?);
        Some(crate::judge::check::claim(self.problem, outcome.route()))
    }

    fn motion(&self) -> Motion {
        self.problem.settings().motion
    }

    fn annealed_side(&self) -> usize {
        self.problem.sides.map_or(10, |(_, most)| most.min(10))
    }

    fn at_least(&mut self, rows: usize, cols: usize, moves: usize, effort: usize) -> Option<Board> {
        let shape = self.shape(rows, cols);
        let cost = |solver: &mut Solver, level: &Level| {
            fewest(solver, level).map_or(moves + 1, |fewest| moves.saturating_sub(fewest))
        };
        Some(self.anneal(&shape, effort, cost)?.0)
    }

    fn anneal(
        &mut self,
        shape: &Shape,
        effort: usize,
        mut cost: impl FnMut(&mut Solver, &Level) -> usize,
    ) -> Option<(Board, usize)> {
        let mut search = Search::new(shape, random(self.random.random(), 0))?;
        let found = search.run(effort, |level| cost(&mut self.solver, level));
        Some((Board::of(&found.level), found.cost))
    }

    /// The problem's boards with no limit on moves, and with a few sources or a few letters, which
    /// the search cannot get rid of.
    fn shape(&mut self, rows: usize, cols: usize) -> Shape {
        let Settings { motion, goal, .. } = self.problem.settings();
        let mut shape =
            Shape::of_problem(self.problem, rows, cols).with_settings(Settings::new(motion, goal));
        if shape.count(Cell::Water).is_some() {
            let sources = [0, 1, 1, 1, 1, 2, 2, 3][self.random.random_range(..8_usize)];
            shape = shape.with(Cell::Water, sources..=sources);
        }
        let letters = self.letters();
        let used = self.random.random_range(1..=1 + rows * cols / 6);
        for (nth, letter) in letters.into_iter().enumerate() {
            for cell in [Cell::Key(letter), Cell::Door(letter)] {
                let least = [0, 1, 1, 1, 1, 2][self.random.random_range(..6_usize)];
                shape = if nth < used { shape.with(cell, least..=3) } else { shape.without(cell) };
            }
            if nth == 0 {
                let exits = [1, 1, 2, 3][self.random.random_range(..4_usize)];
                shape = shape.with(Cell::Exit, exits..=exits);
            }
        }
        shape
    }

    /// The problem's letters, shuffled.
    fn letters(&mut self) -> Vec<Letter> {
        let mut letters: Vec<_> =
            (0..self.problem.legend.letters).map(Letter::from_index).collect();
        letters.shuffle(&mut self.random);
        letters
    }

    fn floor(&mut self, board: &Board) -> Option<Pos> {
        board.places_of(Cell::Floor).collect::<Vec<_>>().choose(&mut self.random).copied()
    }

    fn move_hero_and_scatter_keys(&mut self, board: &mut Board) {
        if let Some(start) = self.floor(board).filter(|_| self.random.random()) {
            let corner = board.place_of(Cell::Hero);
            (board[corner], board[start]) = (Cell::Floor, Cell::Hero);
        }
        for letter in self.letters() {
            for _copy in 0..self.random.random_range(0..=2) {
                if let Some(pos) = self.floor(board) {
                    board[pos] = Cell::Key(letter);
                }
            }
        }
    }

    fn tighten(&mut self, mut board: Board) -> Board {
        let (obstacles, most): (Vec<_>, usize) = match self.motion() {
            Motion::Tilt => (vec![Cell::Wall], 2),
            Motion::King => (vec![Cell::Block], 60),
            Motion::Walk if self.problem.hazard.is_some() => (vec![Cell::Water], 5),
            Motion::Walk if self.problem.legend.letters > 0 => {
                (self.letters().into_iter().map(Cell::Door).collect(), board.area().min(400) / 8)
            }
            Motion::Walk | Motion::Knight => (vec![Cell::Wall], 5),
        };
        let mut one_too_many = None;
        for _ in 0..self.random.random_range(0..=most) {
            let Some(pos) = self.floor(&board) else { break };
            let obstacle = obstacles[self.random.random_range(..obstacles.len())];
            board[pos] = obstacle;
            if self
                .problem
                .level_of(&board)
                .and_then(|level| fewest(&mut self.solver, &level))
                .is_none()
            {
                board[pos] = Cell::Floor;
                one_too_many = Some((pos, obstacle));
            }
        }
        if let Some((pos, obstacle)) = one_too_many.filter(|_| self.random.random_ratio(2, 5)) {
            board[pos] = obstacle;
        }
        board
    }
}

fn fewest(solver: &mut Solver, level: &Level) -> Option<usize> {
    solver.solve(level).route().map(|route| route.len())
}
