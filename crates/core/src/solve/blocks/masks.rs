//! The bit masks that a frontier is tested against: open cells, falling blocks, keys, doors and goals.

use std::ops::Range;

use super::history::Frontier;
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, Goal, Layer, Letter, Level, Pos};
use crate::rules::Move;
use crate::solve::bit_grid::{BitGrid, RowNeighbours, neighbourhoods};
use crate::solve::exit_neighbors::{exit_move, for_each_exit_neighbor};

/// A key or a door that can make a difference.
#[derive(Clone, Copy, Debug)]
pub(super) struct KeyOrDoor {
    pub(super) word: usize,
    pub(super) bit: u64,
    pub(super) letter: Letter,
    pub(super) is_key: bool,
}

#[derive(Debug, Default)]
pub(super) struct Masks {
    pub(super) grid: BitGrid,
    /// Where the hero can stand now, blocks aside and given the keys.
    pub(super) open: Vec<u64>,
    /// Where a block is now or next turn, at the start, below as many empty rows as it can fall.
    /// Reading it from further up is what makes the blocks fall.
    crushed: Vec<u64>,
    /// In order of their words.
    pub(super) keys_and_doors: Vec<KeyOrDoor>,
    /// Words and their cells, in order: the exits, or the border if the goal is the edge.
    goals: Vec<(usize, u64)>,
}

impl Masks {
    pub(super) fn load(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        let map = level.map();
        let grid = BitGrid::of(map);
        self.grid = grid;
        grid.all_but(
            map,
            &[Layer::Wall, Layer::Door, Layer::Exit, Layer::Water],
            &mut self.open,
            meter,
        )?;
        meter.fill(&mut self.crushed, 2 * grid.len(), 0)?;
        for row in 0..map.rows() {
            for (word, blocks) in
                (grid.len() + grid.row_start(row)..).zip(map.plane(Layer::Block).row(row))
            {
                self.crushed[word] |= blocks;
                self.crushed[word + grid.stride] |= blocks;
            }
        }

        self.keys_and_doors.clear();
        for (pos, cell) in map.keys_and_doors() {
            if let Cell::Key(letter) | Cell::Door(letter) = cell
                && level.useful_keys().contains(letter)
            {
                let (word, bit) = grid.locate(pos);
                // A key that is held from the start may be under water.
                self.open[word] |= if map.plane(Layer::Water).contains(pos) {
                    0
                } else {
                    bit
                };
                meter.push(
                    &mut self.keys_and_doors,
                    KeyOrDoor {
                        word,
                        bit,
                        letter,
                        is_key: cell == Cell::Key(letter),
                    },
                )?;
            }
            meter.work(1)?;
        }

        self.goals.clear();
        let mut add_goal = |pos: Pos, meter: &mut Meter<'_>| {
            let (word, bit) = grid.locate(pos);
            match self.goals.last_mut() {
                Some((last, cells)) if *last == word => *cells |= bit,
                _ => meter.push(&mut self.goals, (word, bit))?,
            }
            meter.work(1)
        };
        match level.settings().goal {
            Goal::Stop | Goal::Flood => unreachable!("the allow-list leaves it out"),
            Goal::Edge => {
                for_each_exit_neighbor(level, meter, add_goal)?;
                self.goals.sort_unstable();
            }
            Goal::Exit | Goal::Keys => {
                map.cells_of(Layer::Exit)
                    .try_for_each(|pos| add_goal(pos, meter))?;
            }
        }
        Ok(())
    }

    /// The cells of `span` that no hero survives moving to, or staying in, in the turn after `turn`.
    #[inline]
    pub(super) fn crushed(&self, turn: usize, span: Range<usize>) -> &[u64] {
        &self.crushed[self.grid.len().saturating_sub(turn * self.grid.stride)..][span]
    }

    #[inline]
    pub(super) fn remove_wet(&mut self, cells: impl Iterator<Item = Pos>) {
        for (word, bit) in cells.map(|pos| self.grid.locate(pos)) {
            self.open[word] &= !bit;
        }
    }

    /// The numbers of the keys and doors in `span`.
    #[inline]
    pub(super) fn keys_and_doors_in(&self, span: &Range<usize>) -> Range<usize> {
        let before = |word: usize| self.keys_and_doors.partition_point(|item| item.word < word);
        before(span.start)..before(span.end)
    }

    /// A cell of `set`, and a move from it that wins after `turn` turns. The world does not move
    /// after a win, so only what is in the way now counts.
    #[inline]
    pub(super) fn winning_move(
        &self,
        level: &Level,
        turn: usize,
        set: &Frontier<'_>,
        spread: impl Fn([RowNeighbours; 3]) -> u64,
    ) -> Option<(Pos, Move)> {
        let (grid, span) = (self.grid, set.next_span(self.grid));
        let enter = |(word, cells): (usize, u64)| {
            let around = neighbourhoods(set.around(word..word + 1, grid), grid.stride).next()?;
            let mut entered = ones(spread(around) & cells).map(|bit| grid.pos(word, bit));
            set.way_to(
                entered.find(|&pos| !level.map().has_block(pos, turn))?,
                level,
                grid,
            )
        };
        let first_goal = self.goals.partition_point(|goal| goal.0 < span.start);
        let mut goals = self.goals[first_goal..]
            .iter()
            .copied()
            .take_while(|goal| goal.0 < span.end);
        match level.settings().goal {
            Goal::Stop | Goal::Flood => unreachable!("the allow-list leaves it out"),
            Goal::Exit => goals.find_map(enter),
            Goal::Edge => goals.find_map(|(word, cells)| {
                let bit = ones(set.word(word) & cells).next()?;
                Some((grid.pos(word, bit), exit_move(level, grid.pos(word, bit))))
            }),
            Goal::Keys if set.keys.len() + 1 < level.useful_keys().len() => None,
            Goal::Keys => self.keys_and_doors[self.keys_and_doors_in(&span)]
                .iter()
                .filter(|item| item.is_key && !set.keys.contains(item.letter))
                .find_map(|item| enter((item.word, item.bit & self.open[item.word]))),
        }
    }
}
