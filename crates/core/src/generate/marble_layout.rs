//! A breadth-first search backwards from the exit, over all the starts of two marbles at once.
//!
//! A *start* is a cell for the hero and a cell for the decoy. The first layer of the search has the
//! starts that win in one tilt. Each further layer has the new starts from which one tilt leads
//! into the layer before. This is also called retrograde analysis.
//!
//! A set of cells is a bitboard, a `u64` in which bit `8 * row + col` represents a cell. A set of
//! starts is 64 bitboards: for each cell of the hero, the cells of the decoy. So one operation on a
//! word undoes a tilt for all the decoy's cells together.

use crate::base::bits::{lowest, ones};
use crate::rules::Move;

/// The number of rows and of columns in a bitboard.
pub(super) const SIDE: usize = 8;
/// The bitboard of the leftmost column. Multiplying it by one row's bits repeats that row.
pub(super) const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// One bitboard for each cell.
type PerCell = [u64; SIDE * SIDE];

/// Moves all the `cells` by `distance` in the direction of `step`. Those that leave the board
/// vanish.
#[inline(always)]
pub(super) fn shifted(cells: u64, step: Move, distance: usize) -> u64 {
    // These are the columns that would wrap round into another row.
    let first_columns = FIRST_COLUMN * lowest(distance);
    match step {
        Move::Up => cells >> (SIDE * distance),
        Move::Down => cells << (SIDE * distance),
        Move::Left => (cells & !first_columns) >> distance,
        _ => (cells << distance) & !first_columns,
    }
}

/// A board without its marbles. Every cell that is neither floor nor the exit is a wall.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub(super) floor: u64,
    pub(super) exit: u64,
}

/// One layer of the search: all the starts whose fewest moves are the same.
#[derive(Clone, Debug)]
pub(super) struct SearchLayer {
    /// The fewest moves from each of these starts, or 0 if no start can be won.
    pub(super) moves: usize,
    /// The cells that the hero has in these starts.
    pub(super) heroes: u64,
    /// For each cell in `heroes`, the cells of the decoy. The other entries mean nothing.
    pub(super) decoys: PerCell,
    /// The number of starts in this layer and all the earlier ones.
    pub(super) starts_so_far: usize,
}

impl Layout {
    /// Returns the layer that takes `max_moves` moves, or the last layer if the search ends sooner.
    pub(super) fn deepest_layer(self, max_moves: usize) -> SearchLayer {
        let mut layer = SearchLayer {
            moves: 0,
            heroes: 0,
            decoys: [0; 64],
            starts_so_far: 0,
        };
        // `reached` has all the starts found so far, and `seen` those that are already in a layer.
        let mut reached: PerCell = [0; 64];
        let mut seen: PerCell = [0; 64];
        // These are the hero's cells for which `reached` may have grown since the last layer.
        let mut touched = 0;

        // For each tilt and each cell, that cell and the floor from which a marble rolls onto it.
        let mut tails: [PerCell; 4] = [[0; 64]; 4];
        for (step, tails) in Move::STRAIGHT.into_iter().zip(&mut tails) {
            *tails = std::array::from_fn(|cell| self.behind(1 << cell, step));

            // This tilt wins if it takes the hero into the exit, and not the decoy too.
            let rolls_into_exit = self.behind(self.exit, step) & self.floor;
            for hero in ones(rolls_into_exit) {
                reached[hero] |= self.floor & !rolls_into_exit;
            }
            touched |= rolls_into_exit;
        }
        let [up, down, left, right] = &tails;

        loop {
            let mut heroes = 0;
            for hero in ones(touched) {
                // This hot loop has no branch, because the condition is hard to predict.
                let has_new_starts = reached[hero] & !seen[hero] != 0;
                heroes |= u64::from(has_new_starts) << hero;
            }
            if heroes == 0 {
                break;
            }

            for hero in ones(heroes) {
                layer.decoys[hero] = reached[hero] & !seen[hero];
                seen[hero] = reached[hero];
            }
            layer.heroes = heroes;
            layer.moves += 1;
            if layer.moves == max_moves {
                break;
            }

            // The four calls are written out, so that the shifts in each are by constants.
            touched = self.undo_tilt(Move::Up, &layer, up, &mut reached)
                | self.undo_tilt(Move::Down, &layer, down, &mut reached)
                | self.undo_tilt(Move::Left, &layer, left, &mut reached)
                | self.undo_tilt(Move::Right, &layer, right, &mut reached);
        }

        layer.starts_so_far = seen.iter().map(|decoys| decoys.count_ones() as usize).sum();
        layer
    }

    /// Returns `cells`, and all the floor from which a lone marble would roll onto them by `step`.
    ///
    /// This is a Kogge-Stone fill. The distance doubles in each round, so three rounds cover 7
    /// cells.
    #[inline(always)]
    fn behind(self, mut cells: u64, step: Move) -> u64 {
        let back = step.opposite();
        let mut open = self.floor;
        for distance in [1, 2, 4] {
            cells |= open & shifted(cells, back, distance);
            open &= shifted(open, back, distance);
        }
        cells
    }

    /// Adds to `reached` all the starts from which the tilt `step` leads into `layer`. Returns the
    /// hero's cells in those starts.
    ///
    /// `tails` has, for each cell, that cell and the floor [behind](Self::behind) it.
    #[inline(always)]
    fn undo_tilt(
        self,
        step: Move,
        layer: &SearchLayer,
        tails: &PerCell,
        reached: &mut PerCell,
    ) -> u64 {
        let back = step.opposite();
        let against_wall = self.floor & !shifted(self.floor | self.exit, back, 1);
        let mut touched = 0;

        // First case: the hero has stopped against a wall. The decoy has stopped against another
        // wall, or right behind the hero.
        for hero in ones(layer.heroes & against_wall) {
            let decoys = layer.decoys[hero];
            let decoys_elsewhere = self.behind(decoys & against_wall, step);
            // This mask has all bits set if the decoy can be right behind the hero, and else none.
            let if_following = if decoys & shifted(1 << hero, back, 1) == 0 {
                0
            } else {
                u64::MAX
            };
            if decoys_elsewhere | if_following != 0 {
                touched |= tails[hero];
                for from in ones(tails[hero]) {
                    let behind_hero = tails[from] & !(1 << from);
                    reached[from] |= decoys_elsewhere | (if_following & behind_hero);
                }
            }
        }

        // Second case: the decoy has stopped against a wall, and the hero right behind it. So the
        // decoy started somewhere ahead of the hero in the same line.
        for hero in ones(layer.heroes & shifted(against_wall, back, 1)) {
            let decoy = shifted(1 << hero, step, 1);
            if layer.decoys[hero] & decoy != 0 {
                touched |= tails[hero];
                for from in ones(tails[hero]) {
                    reached[from] |= (decoy | tails[hero]) & !tails[from];
                }
            }
        }
        touched
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, RngExt};

    use super::*;
    use crate::generate::random;
    use crate::level::{Cell, Goal, Level, Motion, Settings};
    use crate::solve::Solver;

    fn level_of(layout: Layout, hero: usize, decoy: usize) -> Level {
        let mut cells = [Cell::Wall; 64];
        for index in ones(layout.floor) {
            cells[index] = Cell::Floor;
        }
        cells[hero] = Cell::Hero;
        cells[decoy] = Cell::Decoy;
        cells[layout.exit.trailing_zeros() as usize] = Cell::Exit;
        Level::from_cells(SIDE, &cells, Settings::new(Motion::Tilt, Goal::Exit)).unwrap()
    }

    fn has_start(layer: &SearchLayer, hero: usize, decoy: usize) -> bool {
        layer.heroes & (1 << hero) != 0 && layer.decoys[hero] & (1 << decoy) != 0
    }

    #[test]
    fn the_backward_search_agrees_with_the_rules_on_every_start() {
        let mut random = random(1, 0);
        let mut solver = Solver::new().with_reference_engine();
        for _ in 0..8 {
            let exit = 1 << random.random_range(0..64);
            let floor = (random.next_u64() | random.next_u64()) & !exit;
            let layout = Layout { floor, exit };
            let depth = layout.deepest_layer(usize::MAX).moves;
            let layers: Vec<_> = (1..=depth)
                .map(|moves| layout.deepest_layer(moves))
                .collect();

            for hero in ones(floor) {
                for decoy in ones(floor & !(1 << hero)) {
                    let level = level_of(layout, hero, decoy);
                    let expected = solver.solve(&level).route().map(|route| route.len());
                    let layer = layers.iter().find(|layer| has_start(layer, hero, decoy));
                    assert_eq!(layer.map(|layer| layer.moves), expected, "{level}");
                }
            }
        }
    }
}
