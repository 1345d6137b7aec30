//! Random boards that are adjusted ("steered") so that they are likely to expose bugs.
//!
//! Nearly every purely random board cannot be won, or is won in a few moves. So a board is first
//! annealed towards a long answer, or built on a pattern of walls (a [`Terrain`]). Then obstacles
//! are added for as long as it can still be won. That leaves few routes, so one wrong rule is
//! enough to change the answer. Sometimes one obstacle that blocks the last route is kept, which
//! gives a board that can almost be won.

use rand::RngExt;
use rand::seq::IndexedRandom;
use talchul_core::level::{Board, Cell, Features, Goal, Motion, Pos};
use talchul_core::problem::Field;

use super::{BoardGenerator, MAX_ATTEMPTS, MAX_REFINED_CELLS};
use crate::levels::suite::base_board::{
    BaseBoard, SYMMETRIES, Terrain, mirrored, settings_with_counts,
};
use crate::levels::suite::counts::used_by_shortest_route;
use crate::model::Model;
use crate::problem::MAX_SMALL_CELLS;

/// The number of boards that annealing tries on the way to a small board.
const EFFORT_FOR_A_SMALL_BOARD: usize = 40;

/// The obstacles that may be added to a board.
struct Obstacles {
    /// The symbols to draw from. One that is repeated is likelier.
    symbols: Vec<Cell>,
    /// The most obstacles to add.
    most: usize,
}

impl BoardGenerator<'_> {
    /// A board that a person can trace by hand.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(crate) fn small(&mut self) -> Option<Board> {
        let (sides, route_lengths) = match self.problem.settings().motion {
            _ if self.model == Some(Model::FallingWalls) => (8..=8, 7..=12),
            Motion::Tilt => (4..=7, 1..=9),
            Motion::Walk | Motion::King | Motion::Knight => (1..=7, 2..=20),
            _ => unreachable!(
                "the enum is non-exhaustive, but clippy checks that no variant is missing"
            ),
        };
        let moves = self.random.random_range(route_lengths);

        (0..MAX_ATTEMPTS).find_map(|_| {
            let rows = self.random.random_range(sides.clone());
            let cols = self.random.random_range(sides.clone());
            let board = self.needing_at_least(moves, (rows, cols), EFFORT_FOR_A_SMALL_BOARD)?;
            self.tighten(board)
        })
    }

    /// A board of up to the problem's largest size, but at most 50 x 50.
    pub(crate) fn large(&mut self) -> Option<Board> {
        match self.model {
            Some(Model::Marbles) => {
                let tilts = self.random.random_range(7..=14);
                let variation = self.random.random_range(..16);
                self.needing_tilts(tilts, variation)
            }
            Some(Model::FallingWalls) => self.small(),
            Some(Model::Walk | Model::Flood) | None => {
                (0..MAX_ATTEMPTS).find_map(|_| self.on_random_terrain())
            }
        }
    }

    /// A small board, or one time in four a large one.
    pub(in crate::levels::suite) fn any(&mut self) -> Option<Board> {
        if self.random.random_ratio(1, 4)
            && let Some(board) = self.large()
        {
            return Some(board);
        }
        self.small()
    }

    fn on_random_terrain(&mut self) -> Option<Board> {
        // Many problems allow sides of up to 50. Drawing up to 60 and capping makes 50 more likely.
        let rows = self.random.random_range(8..=60).min(50);
        let cols = self.random.random_range(8..=60).min(50);
        let terrain = self.pick(&Terrain::ALL);
        let settings = settings_with_counts(self.problem, self.random.random_range(..12));

        let mut base = self.base_board(terrain, self.size_with_room(rows, cols), settings)?;
        self.sometimes_move_hero(&mut base.board);
        self.scatter_keys(&mut base);

        let symmetry = self.random.random_range(..SYMMETRIES);
        let board = self.fit_to_problem(&mirrored(self.problem, &base.board, symmetry))?;
        self.tighten(board)
    }

    fn random_floor(&mut self, board: &Board) -> Option<Pos> {
        let floor: Vec<Pos> = board.places_of(Cell::Floor).collect();
        floor.choose(&mut self.random).copied()
    }

    /// Half of the time, moves the hero from its corner to a random cell.
    fn sometimes_move_hero(&mut self, board: &mut Board) {
        if let Some(start) = self.random_floor(board)
            && self.random.random::<bool>()
        {
            let corner = board.place_of(Cell::Hero);
            board[corner] = Cell::Floor;
            board[start] = Cell::Hero;
        }
    }

    fn scatter_keys(&mut self, base: &mut BaseBoard) {
        if self.has_bounded_keys() {
            let count = self.random.random_range(..=base.letters.len());
            for &letter in &base.letters[..count] {
                self.put_on_random_floor(&mut base.board, Cell::Key(letter));
            }
        } else {
            for &letter in &base.letters {
                let copies = self.random.random_range(0..=2);
                for _ in 0..copies {
                    self.put_on_random_floor(&mut base.board, Cell::Key(letter));
                }
            }
        }
    }

    fn put_on_random_floor(&mut self, board: &mut Board, symbol: Cell) {
        if let Some(pos) = self.random_floor(board) {
            board[pos] = symbol;
        }
    }

    /// Makes `board` harder to win, by adding obstacles and by choosing a limit on moves that is
    /// usually close to the length of the shortest route.
    fn tighten(&mut self, board: Board) -> Option<Board> {
        let mut board = self.with_more_obstacles(board)?;

        if self.problem.input.has(Field::Limit)
            && let Some(moves) = used_by_shortest_route(&board, Field::Limit, &mut self.oracle)
        {
            let limit = self.pick(&[moves.saturating_sub(1), moves, moves + 1, 3 * moves]);
            board.settings = Field::Limit.set_in(board.settings, limit);
        }
        self.oracle.fit(&board)
    }

    /// Tries a random number of obstacles, and keeps each one after which the board can still be
    /// won. The result is `None` if the solver gives up.
    fn with_more_obstacles(&mut self, mut board: Board) -> Option<Board> {
        let mut obstacles = self.obstacles(board.area());
        if board.area() > MAX_REFINED_CELLS {
            obstacles.most = 0;
        }

        let mut one_too_many = None;
        for _ in 0..self.random.random_range(0..=obstacles.most) {
            if self.is_spent() {
                break;
            }
            let Some(pos) = self.random_floor(&board) else {
                break;
            };
            let obstacle = self.pick(&obstacles.symbols);
            board[pos] = obstacle;

            let can_be_won = match self.oracle.level_of(&board) {
                Some(level) => self.oracle.route(&level).ok()?.is_some(),
                None => false,
            };
            if !can_be_won {
                board[pos] = Cell::Floor;
                one_too_many = Some((pos, obstacle));
            }
        }

        if let Some((pos, obstacle)) = one_too_many
            && self.random.random_ratio(2, 5)
        {
            board[pos] = obstacle;
        }
        Some(board)
    }

    /// The obstacles that best test the problem's mechanics, for a board with this many `cells`.
    fn obstacles(&mut self, cells: usize) -> Obstacles {
        const CELLS_PER_DOOR: usize = 8;
        const MAX_DOORS: usize = 50;

        let problem = self.problem;
        let features = problem.features();
        let mut doors: Vec<Cell> = self
            .shuffled_letters()
            .into_iter()
            .map(Cell::Door)
            .collect();
        // If keys and doors come in pairs, one more door would break that promise.
        doors.retain(|&door| problem.legend.has(door) && !problem.promises.paired_keys);

        let only = |symbol, most| Obstacles {
            symbols: vec![symbol],
            most,
        };
        if self.model == Some(Model::Marbles) {
            only(Cell::Wall, 2)
        } else if features.contains(Features::BLOCKS) {
            only(Cell::Block, 60)
        } else if features.contains(Features::WATER) && problem.settings().goal != Goal::Flood {
            only(Cell::Water, 5)
        } else if features.intersects(Features::CLIMBS | Features::JUMPS | Features::KING) {
            // It takes many walls to stop such a piece, so more than half of the draws are walls.
            let mut symbols = vec![Cell::Wall; doors.len() + 1];
            symbols.extend(doors);
            let most = if cells > MAX_SMALL_CELLS {
                5
            } else {
                cells / 2
            };
            Obstacles { symbols, most }
        } else if doors.is_empty() {
            only(Cell::Wall, 5)
        } else {
            Obstacles {
                symbols: doors,
                most: (cells / CELLS_PER_DOOR).min(MAX_DOORS),
            }
        }
    }
}
