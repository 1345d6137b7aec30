//! The boards that a search may try: their size, their rules, and how many of each cell.

use std::ops::RangeInclusive;

use crate::level::{Board, Cell, Features, Goal, Letter, Level, Pos, Settings};
use crate::problem::{Place, Problem};

/// As many as there is room for.
pub const ANY: RangeInclusive<usize> = 0..=usize::MAX;

/// How many cells of one kind a board holds. A border and fixed corners do not count.
#[derive(Clone, Debug)]
pub(super) struct Quota {
    pub(super) cell: Cell,
    pub(super) count: RangeInclusive<usize>,
}

/// A family of boards. Whatever is not in `quotas` is floor.
#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) settings: Settings,
    pub(super) quotas: Vec<Quota>,
    /// Walls all round.
    pub(super) border: bool,
    /// The corners of the hero and the exit, where they are fixed.
    pub(super) start: Option<Pos>,
    pub(super) exit: Option<Pos>,
    /// It adds what it leaves unwritten.
    pub(super) problem: Option<Problem>,
}

impl Shape {
    /// Boards of floor with one hero, and the one exit or key that the goal needs.
    pub(crate) fn new(rows: usize, cols: usize, settings: Settings) -> Self {
        let (quotas, start, exit) = (Vec::new(), None, None);
        let shape = Self {
            rows,
            cols,
            settings,
            quotas,
            border: false,
            start,
            exit,
            problem: None,
        };
        let peopled = shape.clone().with(Cell::Hero, 1..=1);
        match settings.goal {
            Goal::Exit | Goal::Stop => peopled.with(Cell::Exit, 1..=1),
            Goal::Keys => peopled.with(Cell::Key(Letter::FIRST), 1..=usize::MAX),
            Goal::Edge => peopled,
            Goal::Flood => shape,
        }
    }

    /// The boards of this size that the problem can spell, with up to six letters. They have as
    /// many exits, decoys and sources as its statement allows, and may break its other promises.
    pub fn of_problem(problem: &Problem, rows: usize, cols: usize) -> Self {
        let [start, exit] =
            [problem.start, problem.exit].map(|it| it.corner(rows.max(1), cols.max(1)));
        let mut shape = Self {
            border: problem.promises.border,
            start,
            exit,
            problem: Some(problem.clone()),
            ..Self::new(rows, cols, problem.settings())
        };
        let keys = problem.count_of(Cell::Key(Letter::FIRST));
        let letters: Vec<_> = problem.letters().take(6).collect();
        for (nth, &letter) in letters.iter().enumerate() {
            let least = usize::from(nth < keys.least);
            let (of_keys, of_doors) = if problem.promises.paired_keys {
                (least..=least, least..=least)
            } else if problem.legend.has_distinct_keys {
                (least..=1, ANY)
            } else {
                (
                    keys.least.saturating_sub(nth).div_ceil(letters.len())..=keys.most,
                    ANY,
                )
            };
            shape = shape
                .with(Cell::Key(letter), of_keys)
                .with(Cell::Door(letter), of_doors);
        }
        for &(_, cell) in &*problem.legend.symbols {
            if let Cell::Wall | Cell::Water | Cell::Block | Cell::Decoy | Cell::Exit = cell {
                shape = shape.with(cell, problem.count_of(cell).range());
            }
        }
        if start.is_some() {
            shape = shape.without(Cell::Hero);
        }
        if exit.is_some() || problem.exit == Place::Border {
            shape.without(Cell::Exit)
        } else {
            shape
        }
    }

    /// The same shape with `count` of `cell` in place of what it had, if its problem has that.
    #[must_use]
    pub fn with(self, cell: Cell, count: RangeInclusive<usize>) -> Self {
        let knows_cell = |problem: &Problem| problem.legend.has(cell) || problem.implies(cell);
        let is_known = self.problem.as_ref().is_none_or(knows_cell);
        let mut shape = self.without(cell);
        if *count.end() > 0 && is_known {
            shape.quotas.push(Quota { cell, count });
        }
        shape
    }

    /// The same shape with none of `cell`.
    #[must_use]
    pub fn without(mut self, cell: Cell) -> Self {
        self.quotas.retain(|quota| quota.cell != cell);
        self
    }

    /// The same shape under other rules, such as a problem's without its limit.
    #[must_use]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    pub fn area(&self) -> usize {
        self.rows * self.cols
    }

    /// How many different keys a board may hold.
    pub(super) fn letters(&self) -> usize {
        self.quotas
            .iter()
            .filter(|quota| matches!(quota.cell, Cell::Key(_)))
            .count()
    }

    /// How many of `cell` a board may hold, if any.
    pub fn count(&self, cell: Cell) -> Option<RangeInclusive<usize>> {
        self.quotas
            .iter()
            .find(|quota| quota.cell == cell)
            .map(|quota| quota.count.clone())
    }

    /// Whether `board` has at least as many of everything as this shape requires.
    pub fn is_met_by(&self, board: &Board) -> bool {
        self.quotas
            .iter()
            .all(|it| board.places_of(it.cell).count() >= *it.count.start())
    }

    /// Every feature that a board of this shape may have.
    pub(super) fn features(&self) -> Features {
        let of_quota = |quota: &Quota| match quota.cell {
            Cell::Hero if *quota.count.end() > 1 => Features::SEVERAL_HEROES,
            Cell::Floor | Cell::Wall | Cell::Exit | Cell::Hero => Features::empty(),
            Cell::Decoy => Features::DECOYS,
            Cell::Key(_) | Cell::Door(_) => Features::KEYS,
            Cell::Water => Features::WATER,
            Cell::Block => Features::BLOCKS,
        };
        self.settings.features() | self.quotas.iter().map(of_quota).collect()
    }

    /// The cells that every board must find room for.
    pub(super) fn needed(&self) -> usize {
        self.quotas
            .iter()
            .map(|quota| *quota.count.start())
            .fold(0, usize::saturating_add)
    }

    /// The cells that are not fixed.
    pub(super) fn room(&self) -> usize {
        let margin = 2 * usize::from(self.border);
        let corners = [self.start, self.exit]
            .into_iter()
            .flatten()
            .filter(|&at| self.fixed(at).is_some());
        (self.rows.saturating_sub(margin) * self.cols.saturating_sub(margin))
            .saturating_sub(corners.count())
    }

    /// What a board is mostly made of, beside floor.
    pub(crate) fn filler(&self) -> Cell {
        match self
            .problem
            .as_ref()
            .and_then(|problem| problem.legend.obstacle())
        {
            Some(obstacle) => obstacle,
            None if self.count(Cell::Wall).is_some() => Cell::Wall,
            None => Cell::Block,
        }
    }

    /// Whether all there is to do is to dodge blocks from one corner to another.
    pub(super) fn is_dodging(&self) -> bool {
        self.start.and(self.exit).is_some() && self.filler() == Cell::Block
    }

    /// Whether the problem puts the exits wherever a board has room for them.
    pub(super) fn has_unwritten_exits(&self) -> bool {
        let is_free =
            self.count(Cell::Exit).is_none() && self.exit.is_none_or(|at| self.fixed(at).is_none());
        is_free
            && self
                .problem
                .as_ref()
                .is_some_and(|problem| problem.implies(Cell::Exit))
    }

    /// The level of a board of this shape, if that is a valid one.
    pub(super) fn level(&self, board: &Board) -> Option<Level> {
        match &self.problem {
            Some(problem) => problem.complete(board, self.settings),
            None => board.level_with(self.settings),
        }
    }

    /// What every board has at `pos`, if it is fixed.
    pub(super) fn fixed(&self, pos: Pos) -> Option<Cell> {
        let (row, col) = (pos.row(), pos.col());
        let (last_row, last_col) = (self.rows - 1, self.cols - 1);
        if self.border && (row == 0 || col == 0 || row == last_row || col == last_col) {
            Some(Cell::Wall)
        } else if Some(pos) == self.start {
            Some(Cell::Hero)
        } else if Some(pos) == self.exit {
            // A block may start in front of an exit that has no symbol.
            let is_coverable = |it: &Problem| it.implies(Cell::Exit) && it.legend.has(Cell::Block);
            (!self.problem.as_ref().is_some_and(is_coverable)).then_some(Cell::Exit)
        } else {
            None
        }
    }
}
