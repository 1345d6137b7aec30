//! Drafts a level for a walker by planning its solution through a maze.
//!
//! The hero goes from key to key and then to the goal, each leg about as long as the moves allow.
//! Each key lies in a dead end, and its door on the new part of the next leg, so the order is
//! forced. Water starts wherever the tour can outrun it, and is then brought up close. A draft is
//! only a good guess: the solver has the last word.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use super::maze::{Grid, Reach};
use super::recipe::Recipe;
use crate::analyze::Mechanic;
use crate::level::{Cell, Goal, Letter, Level};
use crate::rules::Move;

struct Tour<'a> {
    recipe: &'a Recipe,
    random: &'a mut Random,
    grid: Grid,
    /// The hero's cell after each turn, from the start.
    route: Vec<usize>,
    trodden: Vec<bool>,
    source: Option<usize>,
    neat: bool,
}

/// A level that may well take about `moves` moves. None if the tour got stuck. A `neat` one
/// would rather be some moves off than end halfway along a corridor.
pub(super) fn draft(
    recipe: &Recipe,
    moves: usize,
    neat: bool,
    random: &mut Random,
) -> Option<Level> {
    let (rows, cols, goal) = (recipe.shape.rows, recipe.shape.cols, recipe.settings.goal);
    let framed = match goal {
        Goal::Edge => rows.min(cols) >= 3,
        _ => rows.min(cols) >= 7 && moves < (rows - 2) * (cols - 2) / 2,
    };
    let grid = Grid::maze(rows, cols, usize::from(framed), random);
    let trodden = vec![false; rows * cols];
    let mut tour = Tour { recipe, random, grid, route: Vec::new(), trodden, source: None, neat };

    // The gap in the frame and the step beyond it come after the tour.
    let moves = if goal == Goal::Edge { moves.saturating_sub(2) } else { moves };
    let legs = recipe.keys + usize::from(goal != Goal::Keys);
    tour.start(moves / legs)?;
    for leg in 0..legs {
        let share = moves.saturating_sub(tour.route.len() - 1) / (legs - leg);
        let is_last = leg + 1 == legs;
        let wanted =
            if is_last { share } else { tour.random.random_range(share / 2..=share * 3 / 2) };
        let end = tour.walk(wanted, leg.checked_sub(1).map(Letter::from_index), is_last)?;
        match goal {
            Goal::Exit if is_last => tour.grid.cells[end] = Cell::Exit,
            Goal::Edge if is_last => {
                let gap = tour.gap_beside(end)?;
                tour.grid.cells[gap] = Cell::Floor;
                tour.route.push(gap);
            }
            _ => tour.grid.cells[end] = Cell::Key(Letter::from_index(leg)),
        }
    }
    tour.bring_water_close();
    if recipe.has(Mechanic::Blocks) {
        tour.drop_blocks()?;
    }
    Level::from_cells(cols, &tour.grid.cells, recipe.shape.settings).ok()
}

impl Tour<'_> {
    fn moves(&self) -> &'static [Move] {
        Move::all_for(self.recipe.settings.motion)
    }

    fn pick(&mut self, suits: impl Fn(&Self, usize) -> bool) -> Option<usize> {
        let is_free = |&at: &usize| self.grid.cells[at] == Cell::Floor && suits(self, at);
        let places: Vec<_> = (0..self.grid.cells.len()).filter(is_free).collect();
        places.choose(self.random).copied()
    }

    fn is_dead_end(&self, at: usize) -> bool {
        self.grid.ways_out(at).iter().filter(|&&open| open).count() == 1
    }

    /// The cell of the frame next to `at`, if there is one.
    fn gap_beside(&self, at: usize) -> Option<usize> {
        Move::STRAIGHT.into_iter().find_map(|step| {
            self.grid.neighbour(at, step).filter(|&gap| self.grid.neighbour(gap, step).is_none())
        })
    }

    /// Places the hero and the water. To leave by the edge, the hero starts a `leg` or so from it.
    fn start(&mut self, leg: usize) -> Option<()> {
        let hero = if self.recipe.settings.goal == Goal::Edge {
            let rim = self.pick(|tour, at| tour.gap_beside(at).is_some())?;
            *self.grid.reach(&[rim], self.moves(), |_, steps| steps <= leg).order.last()?
        } else {
            // Blocks need some rows to fall through.
            let top =
                if self.recipe.has(Mechanic::Blocks) { (self.grid.rows - 1) * 2 / 3 } else { 0 };
            self.pick(|tour, at| at / tour.grid.cols >= top)?
        };
        self.grid.cells[hero] = Cell::Hero;
        self.route.push(hero);
        self.trodden[hero] = true;
        if self.recipe.has(Mechanic::Water) {
            self.source = Some(self.pick(Self::is_dead_end)?);
        }
        Some(())
    }

    fn flood(&self) -> Option<Reach> {
        let admits = |at, _| !matches!(self.grid.cells[at], Cell::Door(_) | Cell::Exit);
        self.source.map(|source| self.grid.reach(&[source], &Move::STRAIGHT, admits))
    }

    /// Goes on by about `wanted` steps to a new cell, through a new `door`, and returns that cell.
    fn walk(&mut self, wanted: usize, door: Option<Letter>, is_last: bool) -> Option<usize> {
        let (now, flood) = (self.route.len() - 1, self.flood());
        let is_dry =
            |at: usize, steps| flood.as_ref().is_none_or(|flood| flood.steps[at] > now + steps);
        let reach = self.grid.reach(&self.route[now..], self.moves(), is_dry);

        // For each cell, how many steps at the end of the way to it are on new ground.
        let mut new_steps = vec![0; self.trodden.len()];
        for &at in reach.order.iter().filter(|&&at| !self.trodden[at]) {
            new_steps[at] = new_steps[reach.previous[at]] + 1;
        }
        let needs_gap = is_last && self.recipe.settings.goal == Goal::Edge;
        let suits = |&at: &usize| match door {
            // Unless the hero has to turn back, the key was on the way anyhow.
            Some(_) => (2..reach.steps[at]).contains(&new_steps[at]),
            None => new_steps[at] > 0,
        } && (!needs_gap || self.gap_beside(at).is_some());
        let misfit = |&at: &usize| {
            let open_end = if is_last && (needs_gap || !self.neat) { 1 } else { 3 + wanted / 2 };
            2 * reach.steps[at].abs_diff(wanted) + if self.is_dead_end(at) { 0 } else { open_end }
        };
        let end = reach.order.iter().copied().filter(suits).min_by_key(misfit)?;

        let path = reach.path_to(end);
        if let Some(letter) = door {
            let is_corridor = |&&at: &&usize| {
                matches!(
                    self.grid.ways_out(at),
                    [true, true, false, false] | [false, false, true, true]
                )
            };
            let new = &path[path.len() - new_steps[end]..path.len() - 1];
            let &&at = new.iter().filter(is_corridor).collect::<Vec<_>>().choose(self.random)?;
            self.grid.cells[at] = Cell::Door(letter);
        }
        for &at in &path {
            self.trodden[at] = true;
        }
        self.route.extend(path);
        Some(end)
    }

    /// Moves the source towards the place where the hero has the least time to spare.
    fn bring_water_close(&mut self) {
        let Some((source, flood)) = self.source.zip(self.flood()) else { return };
        let wet = self.route.iter().enumerate().filter(|&(_, &at)| flood.steps[at] != usize::MAX);
        let tightest = wet.map(|(turn, &at)| (flood.steps[at].saturating_sub(turn), at)).min();
        // Blocks will hold the hero up.
        let most_lead = if self.recipe.has(Mechanic::Blocks) { 8 } else { 4 };
        let closer = tightest.and_then(|(lead, at)| {
            let steps = lead.checked_sub(self.random.random_range(2..=most_lead))?;
            flood.path_to(at).get(steps).copied()
        });
        let source = closer.filter(|&at| !self.trodden[at]).unwrap_or(source);
        self.grid.cells[source] = Cell::Water;
    }

    /// Starts blocks where they would come down on the tour, or just ahead of it.
    fn drop_blocks(&mut self) -> Option<()> {
        let most = *self.recipe.shape.count(Cell::Block)?.end();
        let mut starts = Vec::new();
        for (turn, &at) in self.route.iter().enumerate().take(self.grid.rows).skip(1) {
            let above = |rows: usize| at.checked_sub(rows * self.grid.cols);
            starts.extend((turn - 1..turn + 3).filter_map(above));
        }
        starts.retain(|&at| self.grid.cells[at] == Cell::Floor);
        let count = self.random.random_range(1..=most);
        for &at in starts.sample(self.random, count) {
            self.grid.cells[at] = Cell::Block;
        }
        (!starts.is_empty()).then_some(())
    }
}
