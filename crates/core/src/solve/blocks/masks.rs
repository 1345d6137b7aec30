//! The level as bit masks that a frontier (the cells where the hero can be in one turn) can be
//! compared with: the open cells, the falling blocks, the keys and doors, and the goal.
//!
//! All blocks fall at the same speed, so their bitboard is built only once, below a large empty
//! area. In each turn it is read from one row further up, which makes the blocks appear one row
//! lower.

use std::ops::Range;

use super::history::{Frontier, MoveFrom};
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, Goal, Layer, Letter, Level, Map, Pos};
use crate::solve::bit_grid::{BitGrid, CellBit, RowNeighbours, neighbourhoods};
use crate::solve::exit_neighbours::{exit_move, for_each_exit_neighbour};

/// A key that opens a door or that the goal needs, or a door that has a key.
#[derive(Clone, Copy, Debug)]
pub(super) struct KeyOrDoor {
    pub(super) cell: CellBit,
    pub(super) letter: Letter,
    pub(super) is_key: bool,
}

/// Some of the cells in one word of a bitboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct CellsInWord {
    word: usize,
    cells: u64,
}

/// The masks of one level.
#[derive(Debug, Default)]
pub(super) struct Masks {
    pub(super) grid: BitGrid,
    /// The cells where the hero could stand in the current turn, if there were no blocks and the
    /// hero had all the keys.
    pub(super) open: Vec<u64>,
    /// An empty bitboard, followed by the bitboard of the cells that hold a block at the start or
    /// after the first turn.
    crushed: Vec<u64>,
    /// The keys and doors, sorted by their words.
    pub(super) keys_and_doors: Vec<KeyOrDoor>,
    /// The exits, or the border if the goal is `edge`, sorted by their words.
    goals: Vec<CellsInWord>,
}

impl Masks {
    /// Builds the masks for the first turn of `level`.
    pub(super) fn load(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        let map = level.map();
        self.grid = BitGrid::of(map);
        let not_open = [Layer::Wall, Layer::Door, Layer::Exit, Layer::Water];
        self.grid
            .load_all_except(map, &not_open, &mut self.open, meter)?;
        self.load_blocks(map, meter)?;
        self.load_keys_and_doors(level, meter)?;
        self.load_goals(level, meter)
    }

    #[inline]
    fn load_blocks(&mut self, map: &Map, meter: &mut Meter<'_>) -> Metered<()> {
        let grid = self.grid;
        meter.fill(&mut self.crushed, 2 * grid.len(), 0)?;
        for row in 0..map.rows() {
            let row_start = grid.len() + grid.row_start(row);
            for (word, blocks) in (row_start..).zip(map.plane(Layer::Block).row(row)) {
                self.crushed[word] |= blocks;
                self.crushed[word + grid.stride] |= blocks;
            }
        }
        Ok(())
    }

    /// Lists the useful keys and their doors, and adds those doors to the open cells.
    #[inline]
    fn load_keys_and_doors(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        let map = level.map();
        self.keys_and_doors.clear();
        for (pos, ground) in map.keys_and_doors() {
            if let Cell::Key(letter) | Cell::Door(letter) = ground
                && level.useful_keys().contains(letter)
            {
                let cell = self.grid.locate(pos);
                // If the level is the rest of a game that has already begun, a key that the hero
                // already holds may be under water.
                if !map.plane(Layer::Water).contains(pos) {
                    self.open[cell.word] |= cell.mask;
                }
                let is_key = ground == Cell::Key(letter);
                meter.push(
                    &mut self.keys_and_doors,
                    KeyOrDoor {
                        cell,
                        letter,
                        is_key,
                    },
                )?;
            }
            meter.work(1)?;
        }
        Ok(())
    }

    #[inline]
    fn load_goals(&mut self, level: &Level, meter: &mut Meter<'_>) -> Metered<()> {
        self.goals.clear();
        match level.settings().goal {
            Goal::Exit | Goal::Keys => {
                for exit in level.map().cells_of(Layer::Exit) {
                    self.add_goal(exit, meter)?;
                }
            }
            Goal::Edge => {
                for_each_exit_neighbour(level, meter, |pos, meter| self.add_goal(pos, meter))?;
                self.goals.sort_unstable();
            }
            Goal::Stop | Goal::Flood => unreachable!("the allow-list leaves it out"),
        }
        Ok(())
    }

    /// Adds a cell to `goals`. It shares the previous entry if it is in the same word.
    #[inline]
    fn add_goal(&mut self, pos: Pos, meter: &mut Meter<'_>) -> Metered<()> {
        let CellBit { word, mask } = self.grid.locate(pos);
        match self.goals.last_mut() {
            Some(last) if last.word == word => last.cells |= mask,
            _ => meter.push(&mut self.goals, CellsInWord { word, cells: mask })?,
        }
        meter.work(1)
    }

    /// Returns the words `span` of the bitboard of cells that hold a block after `turn` turns, or
    /// one turn later. The hero's next move must not end on such a cell.
    #[inline]
    pub(super) fn crushed(&self, turn: usize, span: Range<usize>) -> &[u64] {
        let first_word = self.grid.len().saturating_sub(turn * self.grid.stride);
        &self.crushed[first_word..][span]
    }

    /// Removes the cells that the water has just reached from the open cells.
    #[inline]
    pub(super) fn remove_wet(&mut self, wet_cells: impl Iterator<Item = Pos>) {
        for pos in wet_cells {
            let cell = self.grid.locate(pos);
            self.open[cell.word] &= !cell.mask;
        }
    }

    /// Returns the indices in `keys_and_doors` of the keys and doors whose words are in `span`.
    #[inline]
    pub(super) fn keys_and_doors_in(&self, span: &Range<usize>) -> Range<usize> {
        let count_before = |word: usize| {
            self.keys_and_doors
                .partition_point(|item| item.cell.word < word)
        };
        count_before(span.start)..count_before(span.end)
    }

    /// Finds a move that wins from a cell of `frontier`, which is where the hero can be after
    /// `turn` turns. `spread` returns the cells of a word that are at most one move away from a
    /// set.
    #[inline]
    pub(super) fn winning_move(
        &self,
        level: &Level,
        turn: usize,
        frontier: &Frontier<'_>,
        spread: impl Fn([RowNeighbours; 3]) -> u64,
    ) -> Option<MoveFrom> {
        let grid = self.grid;
        let span = frontier.next_span(grid);

        // Finds a move onto one of the target cells. The world does not move after a win, so only a
        // block that is on the target now is in the way.
        let move_onto = |targets: CellsInWord| {
            let word = targets.word;
            let words = frontier.words_with_margin(word..word + 1, grid);
            let neighbourhood = neighbourhoods(words, grid.stride).next()?;
            let target = ones(spread(neighbourhood) & targets.cells)
                .map(|bit| grid.pos(word, bit))
                .find(|&pos| !level.map().has_block(pos, turn))?;
            frontier.move_to(target, level, grid)
        };

        let first_goal = self.goals.partition_point(|goal| goal.word < span.start);
        let mut nearby_goals = self.goals[first_goal..]
            .iter()
            .copied()
            .take_while(|goal| goal.word < span.end);

        match level.settings().goal {
            Goal::Exit => nearby_goals.find_map(move_onto),
            Goal::Edge => nearby_goals.find_map(|border| {
                let bit = ones(frontier.word(border.word) & border.cells).next()?;
                let from = grid.pos(border.word, bit);
                Some(MoveFrom {
                    from,
                    step: exit_move(level, from),
                })
            }),
            Goal::Keys => {
                // One move picks up at most one key.
                if frontier.keys.len() + 1 < level.useful_keys().len() {
                    return None;
                }
                let mut missing_keys = self.keys_and_doors[self.keys_and_doors_in(&span)]
                    .iter()
                    .filter(|item| item.is_key && !frontier.keys.contains(item.letter));
                missing_keys.find_map(|key| {
                    let word = key.cell.word;
                    let key_if_dry = key.cell.mask & self.open[word];
                    move_onto(CellsInWord {
                        word,
                        cells: key_if_dry,
                    })
                })
            }
            Goal::Stop | Goal::Flood => unreachable!("the allow-list leaves it out"),
        }
    }
}
