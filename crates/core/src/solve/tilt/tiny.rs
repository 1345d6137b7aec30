//! BFS for a hero and at most one decoy on 8 x 8, among keys, water and blocks.
//!
//! A marble is one bit of a word, and its roll is a Kogge-Stone fill. Four positions roll at once, in
//! the lanes of a vector, and the visited set is a bit for each two cells and set of keys.

use std::ops::{ControlFlow, Range};

use fearless_simd::{Simd, dispatch, prelude::*, u64x4};

use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Cell, KeySet, Layer, Level, Map, Pos};
use crate::rules::{Move, Route};
use crate::solve::tiny::{self, FIRST_COL, LAST_COL, cross, pack};

const MOST_LOCKS: usize = 4;
const LANES: usize = 4;
/// The cell of a marble that is not there.
const NOWHERE: u8 = 64;

#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
struct Node {
    hero: u8,
    decoy: u8,
    /// A bit for each of the level's locks.
    keys: u8,
    step: Move,
    parent: u32,
}

#[derive(Debug, Default)]
pub(in crate::solve) struct TinyTilt {
    nodes: Vec<Node>,
    /// For each set of keys and cell of the hero, the cells of the decoy.
    visited: Vec<[u64; NOWHERE as usize + 1]>,
}

/// The board in one turn.
#[derive(Default)]
struct Board {
    /// For each set of keys, the cells that are neither walls nor shut doors.
    open: [u64; 1 << MOST_LOCKS],
    /// For each lock, its keys.
    keys: [u64; MOST_LOCKS],
    exits: u64,
    water: u64,
    blocks: u64,
    /// Where there is water or a block after the move.
    deadly: u64,
}

/// The marbles of four positions after a move. A hero that has lost is no bit.
#[derive(Clone, Copy)]
struct Moved<S: Simd> {
    hero: u64x4<S>,
    decoy: u64x4<S>,
    rolled_over: u64x4<S>,
}

impl TinyTilt {
    pub(in crate::solve) fn fits(map: &Map) -> bool {
        tiny::fits(map) && map.pieces().decoys().len() <= 1 && map.locks().len() <= MOST_LOCKS
    }

    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let map = level.map();
        let (on_map, locks) = (tiny::on_map(map), map.locks());
        let floor = on_map & !(pack(map, Layer::Wall) | pack(map, Layer::Door));
        let (exits, water, blocks) = (
            pack(map, Layer::Exit),
            pack(map, Layer::Water),
            pack(map, Layer::Block),
        );
        let mut board = Board {
            open: [floor; _],
            exits,
            water,
            blocks,
            ..Board::default()
        };
        let cell = |pos: &Pos| (pos.row() * 8 + pos.col()).to_le_bytes()[0];
        let mut start = Node {
            hero: cell(&map.pieces().heroes()[0]),
            decoy: map.pieces().decoys().first().map_or(NOWHERE, cell),
            keys: 0,
            step: Move::Wait,
            parent: 0,
        };
        for (lock, letter) in locks.letters().enumerate() {
            start.keys |= u8::from(held.contains(letter)) << lock;
            for (pos, found) in map.keys_and_doors() {
                board.keys[lock] |= u64::from(found == Cell::Key(letter)) << cell(&pos);
                for (keys, open) in board.open[..1 << locks.len()].iter_mut().enumerate() {
                    *open |= u64::from(found == Cell::Door(letter) && keys >> lock & 1 == 1)
                        << cell(&pos);
                }
            }
        }
        meter.extend_to(&mut self.nodes, 1, start)?;
        self.nodes[0] = start;

        let mut layer = 0..1;
        for moves in 1..=level.settings().most_moves() {
            meter.no_shorter_than(moves);
            meter.work(layer.len())?;
            meter.extend_to(&mut self.nodes, layer.end + 5 * layer.len() + 1, start)?;
            // Once the blocks are gone, a later visit is never better.
            if board.blocks != 0 || moves == 1 {
                let mut none = [0; _];
                none[usize::from(NOWHERE)] = u64::MAX;
                meter.fill(&mut self.visited, 1 << locks.len(), none)?;
            }
            let (water, blocks) = (
                cross(board.water) & floor & !exits,
                board.blocks << 8 & on_map,
            );
            board.deadly = water | blocks;
            match dispatch!(simd::level(), simd => self.expand(simd, &board, layer.clone())) {
                ControlFlow::Break(end) => return Ok(Some(self.route(end, moves))),
                ControlFlow::Continue(end) if end == layer.end => break,
                ControlFlow::Continue(end) => layer = layer.end..end,
            }
            (board.water, board.blocks) = (water, blocks);
        }
        Ok(None)
    }

    /// Adds the next layer and returns where it ends, unless a move wins.
    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        board: &Board,
        layer: Range<usize>,
    ) -> ControlFlow<Node, usize> {
        let (nodes, mut end) = (&mut self.nodes[..], layer.end);
        for first in layer.clone().step_by(LANES) {
            let (mut heroes, mut decoys, mut open) = ([0; LANES], [0; LANES], [0; LANES]);
            let mut keys = [0; LANES];
            for (lane, node) in nodes[first..layer.end].iter().take(LANES).enumerate() {
                (heroes[lane], decoys[lane]) =
                    (1 << node.hero, 1_u64.unbounded_shl(node.decoy.into()));
                (keys[lane], open[lane]) = (
                    node.keys,
                    board.open[usize::from(node.keys)] & !board.blocks,
                );
            }
            let (hero, decoy) = (
                u64x4::from_slice(simd, &heroes),
                u64x4::from_slice(simd, &decoys),
            );
            let (still, open) = (
                Moved {
                    hero,
                    decoy,
                    rolled_over: hero,
                },
                u64x4::from_slice(simd, &open),
            );
            // Spelled out, so that each direction gets code of its own.
            let all = [
                still.tilt(Move::Up, open, board),
                still.tilt(Move::Down, open, board),
                still.tilt(Move::Left, open, board),
                still.tilt(Move::Right, open, board),
                still.unless((hero | decoy) & board.deadly),
            ];
            for (step, moved) in Move::KING
                .into_iter()
                .zip(&all[..4 + usize::from(board.blocks != 0)])
            {
                let mut found = u64x4::splat(simd, 0);
                for (lock, &cells) in board.keys.iter().enumerate().take_while(|it| *it.1 != 0) {
                    found = (moved.rolled_over & cells)
                        .simd_eq(0)
                        .select(found, found | 1 << lock);
                }
                let is_won = !(moved.hero & board.exits).simd_eq(0).all_true();
                for lane in 0..LANES {
                    let cell = |marble: u64| marble.trailing_zeros().to_le_bytes()[0];
                    let (hero, decoy) = (cell(moved.hero[lane]), cell(moved.decoy[lane]));
                    let keys = keys[lane] | found[lane].to_le_bytes()[0];
                    let node = Node {
                        hero,
                        decoy,
                        keys,
                        step,
                        parent: narrow(first + lane),
                    };
                    if is_won && moved.hero[lane] & board.exits != 0 {
                        return ControlFlow::Break(node);
                    }
                    let visited = &mut self.visited[usize::from(keys)][usize::from(hero)];
                    nodes[end] = node;
                    end += usize::from(*visited >> (decoy % 64) & 1 == 0);
                    *visited |= 1 << (decoy % 64);
                }
            }
        }
        ControlFlow::Continue(end)
    }

    fn route(&self, mut end: Node, moves: usize) -> Route {
        let mut route = vec![Move::Wait; moves];
        for step in route.iter_mut().rev() {
            (*step, end) = (end.step, self.nodes[end.parent as usize]);
        }
        route.into()
    }
}

impl<S: Simd> Moved<S> {
    #[inline(always)]
    fn tilt(self, step: Move, open: u64x4<S>, board: &Board) -> Self {
        let (back, edge) = match step {
            Move::Left => (Move::Right, FIRST_COL),
            Move::Right => (Move::Left, LAST_COL),
            _ => (step.opposite(), 0),
        };
        // The cells from which a marble rolls on.
        let goes_on = shift(open, back, 1) & !(edge | board.exits);
        let (mut hero, mut decoy, mut runs) = (self.hero, self.decoy, goes_on);
        for cells in [1, 2, 4] {
            hero |= shift(hero & runs, step, cells);
            decoy |= shift(decoy & runs, step, cells);
            runs &= shift(runs, back, cells);
        }
        let (hero_end, decoy_end) = (hero & !goes_on, decoy & !goes_on);
        // A marble that has the other in its way stops a cell short.
        let (hero_is_free, decoy_is_free) = (
            (hero & self.decoy).simd_eq(0),
            (decoy & self.hero).simd_eq(0),
        );
        let moved = Self {
            hero: hero_is_free.select(hero_end, shift(hero_end, back, 1)),
            decoy: decoy_is_free.select(decoy_end, shift(decoy_end, back, 1)),
            rolled_over: hero_is_free.select(hero, hero ^ hero_end),
        };
        let caught = (moved.hero | moved.decoy) & board.deadly;
        let caught = (hero_end & board.exits)
            .simd_eq(0)
            .select(caught, u64x4::splat(open.simd, 0));
        moved.unless(caught | (hero | decoy) & board.water | decoy_end & board.exits)
    }

    /// The same, but lost in each lane that has some `losses`.
    #[inline(always)]
    fn unless(self, losses: u64x4<S>) -> Self {
        Self {
            hero: losses
                .simd_eq(0)
                .select(self.hero, u64x4::splat(losses.simd, 0)),
            ..self
        }
    }
}

#[inline(always)]
fn shift<S: Simd>(set: u64x4<S>, step: Move, cells: u32) -> u64x4<S> {
    match step {
        Move::Up => set >> (8 * cells),
        Move::Down => set << (8 * cells),
        Move::Left => set >> cells,
        _ => set << cells,
    }
}
