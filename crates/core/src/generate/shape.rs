//! The set of boards that a search may try: their size, their rules, and how many of each cell.
//!
//! Some cells of a shape are *fixed*: a border of walls, and a start or an exit that a problem puts
//! in a corner. The other cells are free. Each kind of cell has a *quota*, which says how many of
//! the free cells may hold it. The rest of them are floor.

use std::ops::RangeInclusive;

use crate::level::{Board, Cell, Features, Goal, Letter, Level, Pos, Settings};
use crate::problem::{Place, Problem};

/// The quota that allows as many cells as there is room for.
pub(super) const ANY: RangeInclusive<usize> = 0..=usize::MAX;

/// The most key letters that [`Shape::of_problem`] uses.
const MAX_PROBLEM_LETTERS: usize = 6;

/// The number of cells of one kind that a board may hold. Fixed cells do not count.
#[derive(Clone, Debug)]
pub(super) struct Quota {
    pub(super) cell: Cell,
    pub(super) count: RangeInclusive<usize>,
}

impl Quota {
    pub(super) fn min(&self) -> usize {
        *self.count.start()
    }

    pub(super) fn max(&self) -> usize {
        *self.count.end()
    }

    /// Returns the feature that a level has if it holds as many of these cells as the quota allows.
    fn features(&self) -> Features {
        match self.cell {
            Cell::Hero if self.max() > 1 => Features::SEVERAL_HEROES,
            Cell::Floor | Cell::Wall | Cell::Exit | Cell::Hero => Features::empty(),
            Cell::Decoy => Features::DECOYS,
            Cell::Key(_) | Cell::Door(_) => Features::KEYS,
            Cell::Water => Features::WATER,
            Cell::Block => Features::BLOCKS,
        }
    }
}

/// A set of boards that have the same size and rules, and similar contents.
#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) settings: Settings,
    /// A kind of cell that has no quota appears only as a fixed cell.
    pub(super) quotas: Vec<Quota>,
    /// Whether the outermost cells are all walls.
    pub(super) border: bool,
    /// The corner in which the hero starts, if the problem fixes one.
    pub(super) start: Option<Pos>,
    /// The corner that holds the exit, if the problem fixes one.
    pub(super) exit: Option<Pos>,
    /// The problem that the boards are for. It adds a start or an exit that has no symbol in its
    /// input.
    pub(super) problem: Option<Problem>,
}

impl Shape {
    /// Returns the boards that are all floor, except for one hero and the exit or the keys that the
    /// goal needs.
    pub(super) fn new(rows: usize, cols: usize, settings: Settings) -> Self {
        let empty = Self {
            rows,
            cols,
            settings,
            quotas: Vec::new(),
            border: false,
            start: None,
            exit: None,
            problem: None,
        };
        let with_hero = empty.clone().with(Cell::Hero, 1..=1);
        match settings.goal {
            Goal::Exit | Goal::Stop => with_hero.with(Cell::Exit, 1..=1),
            Goal::Keys => with_hero.with(Cell::Key(Letter::FIRST), 1..=usize::MAX),
            Goal::Edge => with_hero,
            Goal::Flood => empty,
        }
    }

    /// Returns the boards of this size that can be written as inputs of `problem`.
    ///
    /// They use up to six key letters, and have as many exits, decoys and sources of water as the
    /// statement allows. They may break the problem's other promises.
    pub fn of_problem(problem: &Problem, rows: usize, cols: usize) -> Self {
        let mut shape = Self {
            border: problem.promises.border,
            start: problem.start.corner(rows.max(1), cols.max(1)),
            exit: problem.exit.corner(rows.max(1), cols.max(1)),
            problem: Some(problem.clone()),
            ..Self::new(rows, cols, problem.settings())
        };

        shape = shape.with_keys_of(problem);
        for &(_, cell) in &*problem.legend.symbols {
            if let Cell::Wall | Cell::Water | Cell::Block | Cell::Decoy | Cell::Exit = cell {
                shape = shape.with(cell, problem.count_of(cell).range());
            }
        }

        if shape.start.is_some() {
            shape = shape.without(Cell::Hero);
        }
        if shape.exit.is_some() || problem.exit == Place::Border {
            shape = shape.without(Cell::Exit);
        }
        shape
    }

    /// Adds quotas for the problem's keys and doors. The keys that it promises are divided evenly
    /// among the letters.
    fn with_keys_of(mut self, problem: &Problem) -> Self {
        let promised = problem.count_of(Cell::Key(Letter::FIRST));
        let letters: Vec<_> = problem.letters().take(MAX_PROBLEM_LETTERS).collect();

        for (index, &letter) in letters.iter().enumerate() {
            let key = Cell::Key(letter);
            let door = Cell::Door(letter);
            let copies = promised.least.saturating_sub(index).div_ceil(letters.len());
            let at_most_one = copies.min(1);

            self = if problem.promises.paired_keys {
                let pairs = at_most_one..=at_most_one;
                self.with(key, pairs.clone()).with(door, pairs)
            } else if problem.legend.has_distinct_keys {
                self.with(key, at_most_one..=1).with(door, ANY)
            } else {
                self.with(key, copies..=promised.most).with(door, ANY)
            };
        }
        self
    }

    /// Replaces the quota for `cell`. If the shape's problem has no such cell, none is allowed.
    #[must_use]
    pub fn with(self, cell: Cell, count: RangeInclusive<usize>) -> Self {
        let is_possible = match &self.problem {
            Some(problem) => problem.legend.has(cell) || problem.implies(cell),
            None => true,
        };
        let mut shape = self.without(cell);
        if is_possible && *count.end() > 0 {
            shape.quotas.push(Quota { cell, count });
        }
        shape
    }

    /// Removes the quota for `cell`, so that no free cell may hold one.
    #[must_use]
    pub fn without(mut self, cell: Cell) -> Self {
        self.quotas.retain(|quota| quota.cell != cell);
        self
    }

    /// Replaces the rules, for example with a problem's rules without its limit on moves.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Returns the number of cells in a board.
    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    /// Returns the quota for `cell`, or `None` if no free cell may hold one.
    pub fn count(&self, cell: Cell) -> Option<RangeInclusive<usize>> {
        let quota = self.quotas.iter().find(|quota| quota.cell == cell)?;
        Some(quota.count.clone())
    }

    /// Returns whether a free cell may hold `cell`.
    pub(super) fn allows(&self, cell: Cell) -> bool {
        self.count(cell).is_some()
    }

    /// Returns whether `board` has at least as many of each cell as this shape requires.
    pub fn has_required_cells(&self, board: &Board) -> bool {
        self.quotas
            .iter()
            .all(|quota| board.places_of(quota.cell).count() >= quota.min())
    }

    /// Returns the number of different key letters that a board may hold.
    pub(super) fn letter_count(&self) -> usize {
        self.quotas
            .iter()
            .filter(|quota| matches!(quota.cell, Cell::Key(_)))
            .count()
    }

    /// Returns every feature that a board of this shape may have.
    pub(super) fn features(&self) -> Features {
        let cell_features: Features = self.quotas.iter().map(Quota::features).collect();
        self.settings.features() | cell_features
    }

    /// Returns the number of free cells that the quotas require.
    pub(super) fn required_cells(&self) -> usize {
        let minimums = self.quotas.iter().map(Quota::min);
        minimums.fold(0, usize::saturating_add)
    }

    /// Returns the number of cells that are not fixed.
    pub(super) fn free_cells(&self) -> usize {
        let inner_rows = self.rows.saturating_sub(2 * self.margin());
        let inner_cols = self.cols.saturating_sub(2 * self.margin());
        let corners = [self.start, self.exit].into_iter().flatten();
        let fixed_corners = corners.filter(|&pos| !self.is_free(pos)).count();
        (inner_rows * inner_cols).saturating_sub(fixed_corners)
    }

    /// Returns the thickness of the border, which is 0 or 1.
    pub(super) fn margin(&self) -> usize {
        usize::from(self.border)
    }

    /// Returns the main obstacle, which fills most of the cells that are not floor. That is usually
    /// a wall, but some problems have only blocks or only doors.
    pub(super) fn main_obstacle(&self) -> Cell {
        if let Some(problem) = &self.problem
            && let Some(obstacle) = problem.legend.obstacle()
        {
            obstacle
        } else if self.allows(Cell::Wall) {
            Cell::Wall
        } else {
            Cell::Block
        }
    }

    /// Returns the [main obstacle](Self::main_obstacle) if it stays in place as a wall does. Blocks
    /// do not.
    pub(super) fn static_main_obstacle(&self) -> Option<Cell> {
        match self.main_obstacle() {
            Cell::Block => None,
            main_obstacle => Some(main_obstacle),
        }
    }

    /// Returns whether the whole task is to dodge blocks on the way from one corner to another.
    pub(super) fn only_dodges_blocks(&self) -> bool {
        self.start.is_some() && self.exit.is_some() && self.main_obstacle() == Cell::Block
    }

    /// Returns whether the problem itself adds the exits, wherever a board has floor for them.
    pub(super) fn has_unwritten_exits(&self) -> bool {
        let Some(problem) = &self.problem else {
            return false;
        };
        let has_fixed_exit = self.exit.is_some_and(|pos| !self.is_free(pos));
        problem.implies(Cell::Exit) && !self.allows(Cell::Exit) && !has_fixed_exit
    }

    /// Turns a board of this shape into a level. Returns `None` if that level would not be valid.
    pub(super) fn level(&self, board: &Board) -> Option<Level> {
        match &self.problem {
            Some(problem) => problem.complete(board, self.settings),
            None => board.level_with(self.settings),
        }
    }

    /// Returns whether boards of this shape may differ at `pos`.
    pub(super) fn is_free(&self, pos: Pos) -> bool {
        self.fixed_cell(pos).is_none()
    }

    /// Returns the cell that every board has at `pos`, or `None` if that place is free.
    pub(super) fn fixed_cell(&self, pos: Pos) -> Option<Cell> {
        let is_outermost = pos.row() == 0
            || pos.col() == 0
            || pos.row() == self.rows - 1
            || pos.col() == self.cols - 1;

        if self.border && is_outermost {
            Some(Cell::Wall)
        } else if Some(pos) == self.start {
            Some(Cell::Hero)
        } else if Some(pos) == self.exit && !self.may_cover_exit() {
            Some(Cell::Exit)
        } else {
            None
        }
    }

    /// Returns whether a block may start on the exit's cell. That is possible if the input has no
    /// symbol for the exit, so that the cell can show a block.
    fn may_cover_exit(&self) -> bool {
        self.problem
            .as_ref()
            .is_some_and(|problem| problem.implies(Cell::Exit) && problem.legend.has(Cell::Block))
    }
}
