//! The engine `tiny-tilt`: a breadth-first search (BFS) for one hero and at most one decoy, on a
//! board of at most 8 x 8 that may have keys, water and blocks.
//!
//! The bitboards are those of the engine [`tiny`], and a marble is a bitboard with one bit. Rolling
//! it is a *Kogge-Stone fill*, which extends its path by one, two and then four cells. That takes
//! no branches, so four positions can roll at once in the lanes of a SIMD vector.
//!
//! The search handles one *layer* at a time, which is the states that are reached after the same
//! number of moves. While blocks are falling, it can help to return to a position, so the visited
//! set is cleared for each layer. Once the blocks are gone, a later visit is never better.
//!
//! A *lock* is a letter that has both a key and a door. The locks of a level are numbered from 0,
//! and a set of keys has one bit for each lock.

use std::ops::{ControlFlow, Range};

use fearless_simd::{Simd, dispatch, prelude::*, u64x4};

use crate::base::budget::{Meter, Metered};
use crate::base::{narrow, simd};
use crate::level::{Cell, KeySet, Layer, Level, Map, Pos};
use crate::rules::{Move, Route};
use crate::solve::tiny::{self, FIRST_COL, LAST_COL, pack, spread_as_walker};

/// The most locks that this engine supports. It keeps one bitboard for each set of them.
const MAX_LOCKS: usize = 4;
/// The number of positions that are expanded together.
const LANES: usize = 4;
/// The moves that the search tries. The wait is last, because it is needed only while blocks fall.
const MOVES: [Move; 5] = [Move::Up, Move::Down, Move::Left, Move::Right, Move::Wait];
/// The cell number of a missing marble. It is what `trailing_zeros` gives for an empty bitboard.
const NOWHERE: u8 = 64;

/// A state of the search. It is aligned so that it can be copied as one word.
#[derive(Clone, Copy, Debug)]
#[repr(align(8))]
struct TinyState {
    /// The number of the hero's cell.
    hero: u8,
    /// The number of the decoy's cell, or [`NOWHERE`].
    decoy: u8,
    /// The keys held, with one bit for each lock.
    keys: u8,
    /// The move that led to this state.
    step: Move,
    /// The index of the state before that move.
    parent: u32,
}

/// Everything on the board except the marbles, as it is in one turn.
#[derive(Default)]
struct TinyTerrain {
    /// For each set of keys, the cells that are neither walls nor closed doors.
    open: [u64; 1 << MAX_LOCKS],
    /// For each lock, the cells of its keys.
    keys: [u64; MAX_LOCKS],
    exits: u64,
    water: u64,
    blocks: u64,
    /// The cells that will hold water or a block at the end of this turn.
    deadly: u64,
}

impl TinyTerrain {
    /// Returns the terrain at the start. `floor` holds the cells that are neither walls nor doors.
    #[inline]
    fn at_start(map: &Map, floor: u64) -> Self {
        let mut terrain = Self {
            open: [floor; _],
            exits: pack(map, Layer::Exit),
            water: pack(map, Layer::Water),
            blocks: pack(map, Layer::Block),
            ..Self::default()
        };

        let locks = map.locks();
        for (lock, letter) in locks.letters().enumerate() {
            let mut doors = 0;
            for (pos, cell) in map.keys_and_doors() {
                if cell == Cell::Key(letter) {
                    terrain.keys[lock] |= 1 << cell_number(pos);
                } else if cell == Cell::Door(letter) {
                    doors |= 1 << cell_number(pos);
                }
            }
            for (key_set, open) in terrain.open[..1 << locks.len()].iter_mut().enumerate() {
                if key_set & (1 << lock) != 0 {
                    *open |= doors;
                }
            }
        }
        terrain
    }

    /// Returns, for each lane, the set of the keys that lie on the cells of `path`.
    #[inline(always)]
    fn keys_on<S: Simd>(&self, path: u64x4<S>) -> u64x4<S> {
        let mut found = u64x4::splat(path.simd, 0);
        for (lock, &cells) in self.keys.iter().enumerate() {
            // Every lock has a key, so an empty entry means that there are no more locks.
            if cells == 0 {
                break;
            }
            let misses_key = (path & cells).simd_eq(0);
            found = misses_key.select(found, found | (1 << lock));
        }
        found
    }
}

/// The buffers of the engine `tiny-tilt`.
#[derive(Debug, Default)]
pub(in crate::solve) struct TinyTilt {
    /// The states in the order in which they were found, followed by spare room.
    states: Vec<TinyState>,
    /// The visited set. For each set of keys and each cell of the hero, it has a bitboard of the
    /// decoy's cells. A missing decoy counts as being on cell 0.
    visited: Vec<[u64; NOWHERE as usize + 1]>,
}

impl TinyTilt {
    /// Returns whether the map is small enough, and has few enough decoys and locks.
    pub(in crate::solve) fn fits(map: &Map) -> bool {
        tiny::fits(map) && map.pieces().decoys().len() <= 1 && map.locks().len() <= MAX_LOCKS
    }

    /// Finds a shortest route for a hero who starts with the keys `held`, or returns `None` if the
    /// level is unsolvable.
    pub(in crate::solve) fn solve(
        &mut self,
        level: &Level,
        held: KeySet,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Route>> {
        let map = level.map();
        let on_map = tiny::on_map(map);
        let floor = on_map & !(pack(map, Layer::Wall) | pack(map, Layer::Door));
        let key_set_count = 1 << map.locks().len();
        let mut terrain = TinyTerrain::at_start(map, floor);

        let start = starting_state(map, held);
        meter.extend_to(&mut self.states, 1, start)?;
        self.states[0] = start;

        let mut layer = 0..1;
        for moves in 1..=level.settings().max_moves() {
            meter.no_shorter_than(moves);
            meter.work(layer.len())?;
            // `expand` always writes one state past the end of the new layer.
            let max_len = layer.end + MOVES.len() * layer.len() + 1;
            meter.extend_to(&mut self.states, max_len, start)?;
            if terrain.blocks != 0 || moves == 1 {
                self.clear_visited(key_set_count, meter)?;
            }

            let next_water = spread_as_walker(terrain.water) & floor & !terrain.exits;
            let next_blocks = (terrain.blocks << 8) & on_map;
            terrain.deadly = next_water | next_blocks;

            match dispatch!(simd::level(), simd => self.expand(simd, &terrain, layer.clone())) {
                ControlFlow::Break(win) => return Ok(Some(self.route_to(win, moves))),
                ControlFlow::Continue(new_end) => layer = layer.end..new_end,
            }
            if layer.is_empty() {
                break;
            }
            terrain.water = next_water;
            terrain.blocks = next_blocks;
        }
        Ok(None)
    }

    /// Empties the visited set. The states without a hero, which are the lost ones, count as
    /// visited. So [`Self::expand`] drops them without an extra test.
    #[inline]
    fn clear_visited(&mut self, key_set_count: usize, meter: &mut Meter<'_>) -> Metered<()> {
        let mut only_lost_states = [0; _];
        only_lost_states[usize::from(NOWHERE)] = u64::MAX;
        meter.fill(&mut self.visited, key_set_count, only_lost_states)
    }

    /// Appends the successors of the states in `layer`, and returns the index at which they end. If
    /// a move wins, it breaks with the state after that move.
    #[inline(always)]
    fn expand<S: Simd>(
        &mut self,
        simd: S,
        terrain: &TinyTerrain,
        layer: Range<usize>,
    ) -> ControlFlow<TinyState, usize> {
        let states = &mut self.states[..];
        let mut end = layer.end;
        let move_count = if terrain.blocks == 0 { 4 } else { 5 };

        for first in layer.clone().step_by(LANES) {
            // A lane past the end of the layer has no hero, so it counts as lost.
            let mut heroes = [0; LANES];
            let mut decoys = [0; LANES];
            let mut keys = [0; LANES];
            let mut open = [0; LANES];
            for (lane, state) in states[first..layer.end].iter().take(LANES).enumerate() {
                heroes[lane] = 1 << state.hero;
                decoys[lane] = 1_u64.unbounded_shl(state.decoy.into());
                keys[lane] = state.keys;
                open[lane] = terrain.open[usize::from(state.keys)] & !terrain.blocks;
            }
            let before = MarbleLanes::at_rest(simd, &heroes, &decoys);
            let outcomes = before.after_each_move(u64x4::from_slice(simd, &open), terrain);

            for (step, after) in MOVES.into_iter().zip(&outcomes[..move_count]) {
                let found_keys = terrain.keys_on(after.hero_path);
                let any_lane_wins = !(after.hero & terrain.exits).simd_eq(0).all_true();
                for lane in 0..LANES {
                    let state = TinyState {
                        hero: cell_of_marble(after.hero[lane]),
                        decoy: cell_of_marble(after.decoy[lane]),
                        keys: keys[lane] | found_keys[lane].to_le_bytes()[0],
                        step,
                        parent: narrow(first + lane),
                    };
                    if any_lane_wins && after.hero[lane] & terrain.exits != 0 {
                        return ControlFlow::Break(state);
                    }

                    // To avoid an unpredictable branch, the state is always written, but `end` only
                    // moves past it if it is new.
                    let visited =
                        &mut self.visited[usize::from(state.keys)][usize::from(state.hero)];
                    let decoy_bit = state.decoy % 64;
                    states[end] = state;
                    end += usize::from((*visited >> decoy_bit) & 1 == 0);
                    *visited |= 1 << decoy_bit;
                }
            }
        }
        ControlFlow::Continue(end)
    }

    /// Returns the route of `len` moves from the start to `state`, by following the parents back.
    fn route_to(&self, mut state: TinyState, len: usize) -> Route {
        let mut moves = vec![Move::Wait; len];
        for step in moves.iter_mut().rev() {
            *step = state.step;
            state = self.states[state.parent as usize];
        }
        moves.into()
    }
}

/// Returns the state at the start of the game, for a hero who has the keys `held`.
#[inline]
fn starting_state(map: &Map, held: KeySet) -> TinyState {
    let mut keys = 0;
    for (lock, letter) in map.locks().letters().enumerate() {
        if held.contains(letter) {
            keys |= 1 << lock;
        }
    }

    let pieces = map.pieces();
    TinyState {
        hero: cell_number(pieces.heroes()[0]),
        decoy: pieces
            .decoys()
            .first()
            .map_or(NOWHERE, |&pos| cell_number(pos)),
        keys,
        step: Move::Wait,
        parent: 0,
    }
}

/// Returns the number of the bit that stands for `pos` in a bitboard.
#[inline]
fn cell_number(pos: Pos) -> u8 {
    (pos.row() * 8 + pos.col()).to_le_bytes()[0]
}

/// Returns the number of the only cell in the bitboard `marble`, or [`NOWHERE`] if it is empty.
#[inline(always)]
fn cell_of_marble(marble: u64) -> u8 {
    marble.trailing_zeros().to_le_bytes()[0]
}

/// The marbles of four positions, with one bitboard in each SIMD lane.
#[derive(Clone, Copy)]
struct MarbleLanes<S: Simd> {
    /// The hero's cell. It is an exit if the game is won, and the lane is empty if the game is
    /// lost.
    hero: u64x4<S>,
    decoy: u64x4<S>,
    /// The cells that the hero touched during the last move.
    hero_path: u64x4<S>,
}

impl<S: Simd> MarbleLanes<S> {
    /// Loads marbles that have not moved yet.
    #[inline(always)]
    fn at_rest(simd: S, heroes: &[u64; LANES], decoys: &[u64; LANES]) -> Self {
        let hero = u64x4::from_slice(simd, heroes);
        Self {
            hero,
            decoy: u64x4::from_slice(simd, decoys),
            hero_path: hero,
        }
    }

    /// Returns the marbles after each of the [`MOVES`]. The calls are written out, so that the
    /// compiler makes specialised code for each direction.
    #[inline(always)]
    fn after_each_move(self, open: u64x4<S>, terrain: &TinyTerrain) -> [Self; 5] {
        [
            self.tilt(Move::Up, open, terrain),
            self.tilt(Move::Down, open, terrain),
            self.tilt(Move::Left, open, terrain),
            self.tilt(Move::Right, open, terrain),
            self.lose_where((self.hero | self.decoy) & terrain.deadly),
        ]
    }

    /// Returns the marbles after a tilt. `open` holds the cells that the marbles of each lane may
    /// enter.
    #[inline(always)]
    fn tilt(self, step: Move, open: u64x4<S>, terrain: &TinyTerrain) -> Self {
        // A sideways shift would wrap from the last column in its direction to another row.
        let (back, last_column) = match step {
            Move::Left => (Move::Right, FIRST_COL),
            Move::Right => (Move::Left, LAST_COL),
            _ => (step.opposite(), 0),
        };
        // These are the cells from which a marble rolls at least one cell further.
        let rolls_on = shift(open, back, 1) & !(last_column | terrain.exits);

        // Find the path that each marble would take if it were alone. In each pass, `rolls_far`
        // holds the cells from which a marble rolls at least `distance` cells further.
        let mut hero_path = self.hero;
        let mut decoy_path = self.decoy;
        let mut rolls_far = rolls_on;
        for distance in [1, 2, 4] {
            hero_path |= shift(hero_path & rolls_far, step, distance);
            decoy_path |= shift(decoy_path & rolls_far, step, distance);
            rolls_far &= shift(rolls_far, back, distance);
        }
        let hero_end = hero_path & !rolls_on;
        let decoy_end = decoy_path & !rolls_on;

        // A marble that has the other one in its path stops one cell earlier.
        let is_hero_free = (hero_path & self.decoy).simd_eq(0);
        let is_decoy_free = (decoy_path & self.hero).simd_eq(0);
        let moved = Self {
            hero: is_hero_free.select(hero_end, shift(hero_end, back, 1)),
            decoy: is_decoy_free.select(decoy_end, shift(decoy_end, back, 1)),
            hero_path: is_hero_free.select(hero_path, hero_path ^ hero_end),
        };

        // If the hero reaches an exit, the game ends before the water and the blocks move.
        let hero_stays = (hero_end & terrain.exits).simd_eq(0);
        let on_deadly_cells = (moved.hero | moved.decoy) & terrain.deadly;
        let caught = hero_stays.select(on_deadly_cells, u64x4::splat(open.simd, 0));
        let rolled_into_water = (hero_path | decoy_path) & terrain.water;
        let decoy_in_exit = decoy_end & terrain.exits;
        moved.lose_where(caught | rolled_into_water | decoy_in_exit)
    }

    /// Removes the hero from each lane in which `fatal_cells` is not empty.
    #[inline(always)]
    fn lose_where(self, fatal_cells: u64x4<S>) -> Self {
        let no_hero = u64x4::splat(fatal_cells.simd, 0);
        Self {
            hero: fatal_cells.simd_eq(0).select(self.hero, no_hero),
            ..self
        }
    }
}

/// Shifts each bitboard by `distance` cells in the direction of `step`. A cell that is shifted past
/// the left or right side wraps to another row.
#[inline(always)]
fn shift<S: Simd>(cells: u64x4<S>, step: Move, distance: u32) -> u64x4<S> {
    match step {
        Move::Up => cells >> (8 * distance),
        Move::Down => cells << (8 * distance),
        Move::Left => cells >> distance,
        _ => cells << distance,
    }
}
