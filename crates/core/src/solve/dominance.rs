//! The engine `dominance`: a breadth-first search (BFS) with dominance pruning. It handles a hero
//! who has climbs or jumps, moves like a knight, or must stop on an exit.
//!
//! A plain BFS would visit each cell once for every number of climbs left. But suppose that one
//! route reaches a cell no later than another, with the same keys and at least as many climbs left.
//! The first route then *dominates* the other: it can continue in every way that the other can,
//! because water can only forbid moves. So the visited set stores only the most climbs with which
//! each cell has been reached, and the search enters a cell again only with more.
//!
//! The count that is pruned like this is called the *resource*. It is the climbs if the hero has
//! any, and otherwise the jumps. The visited set has a separate *layer* for each set of keys. If
//! the hero has both climbs and jumps, it also has a separate layer for each number of jumps left.

use super::EarlyStop;
use super::parents::Parents;
use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered, Shortage};
use crate::base::interner::Interner;
use crate::level::{Cell, Goal, KeySet, Map, Pos};
use crate::rules::{Move, Position, Route, Rules, World};

/// A state of the search.
#[derive(Clone, Copy, Debug)]
struct HeroState {
    pos: Pos,
    /// The keys that the hero holds, without those that neither a door nor the goal needs.
    keys: KeySet,
    climbs: u16,
    jumps: u16,
    /// The layer of the visited set that this state belongs to.
    layer: u32,
    /// The id of this state in [`Parents`].
    id: u32,
}

/// A move with its change of row and column, which is looked up once instead of in the inner loop.
#[derive(Clone, Copy)]
struct MoveWithOffset {
    step: Move,
    offset: (i16, i16),
}

/// The result of trying one move.
enum MoveResult {
    Illegal,
    Wins,
    /// The hero is in this state, unless the water reaches the cell. Its `layer` and `id` are not
    /// updated yet.
    Arrives(HeroState),
}

/// The buffers of the engine `dominance`.
#[derive(Debug, Default)]
pub(super) struct Dominance {
    /// The ground of each cell in reading order, which is faster to look up here than in the map.
    ground: Vec<Cell>,
    visited: VisitedLayers,
    frontier: Vec<HeroState>,
    next_frontier: Vec<HeroState>,
}

impl Dominance {
    /// Finds a shortest route of at most `max_moves` moves that wins from `start`.
    pub(super) fn solve(
        &mut self,
        rules: &Rules<'_>,
        start: &Position,
        max_moves: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Route>, EarlyStop> {
        let Self {
            ground,
            visited,
            frontier,
            next_frontier,
        } = self;
        load_ground(rules.level.map(), ground, meter)?;
        let terrain = Terrain::new(rules, ground, start);
        let moves_to_try = moves_except_wait(rules);

        let first = terrain.first_state(start);
        visited.reset(&terrain, &first, meter)?;
        frontier.clear();
        meter.push(frontier, first)?;

        let mut turn = start.turn;
        for moves in 1..=max_moves {
            meter.no_shorter_than(moves);
            next_frontier.clear();
            for &from in frontier.iter() {
                for index in ones(visited.promising_moves(&terrain, &from, &moves_to_try)) {
                    let MoveWithOffset { step, offset } = moves_to_try[index];
                    match terrain.try_move(&from, step, offset, turn) {
                        MoveResult::Illegal => {}
                        MoveResult::Wins => {
                            return Ok(Some(visited.parents.route(from.id, Some(step), meter)?));
                        }
                        MoveResult::Arrives(mut to) => {
                            to.layer = visited.layer_after_move(&terrain, &from, &to, meter)?;
                            if visited.record_if_better(&terrain, &to, turn + 1) {
                                to.id = visited.add_parent(from.id, step, meter)?;
                                meter.push(next_frontier, to)?;
                            }
                        }
                    }
                }
                meter.work(1)?;
            }

            // A cell may have been reached again in this same turn, with more of the resource left.
            next_frontier.retain(|state| visited.is_best(&terrain, state));
            if next_frontier.is_empty() {
                break;
            }
            std::mem::swap(frontier, next_frontier);
            turn = rules.world.still_after().min(turn + 1);
        }
        Ok(None)
    }
}

/// Fills `ground` with the ground of each cell of the map, in reading order.
fn load_ground(map: &Map, ground: &mut Vec<Cell>, meter: &mut Meter<'_>) -> Metered<()> {
    ground.clear();
    meter.reserve(ground, map.rows() * map.cols())?;
    for row in 0..map.rows() {
        ground.extend((0..map.cols()).map(|col| map.ground(Pos::new(row, col))));
        meter.work(map.cols() / 8)?;
    }
    Ok(())
}

/// Lists the level's moves. Waiting is left out, because it never helps when there are no blocks.
fn moves_except_wait(rules: &Rules<'_>) -> Vec<MoveWithOffset> {
    let steps = rules.moves().iter().filter(|&&step| step != Move::Wait);
    steps
        .map(|&step| MoveWithOffset {
            step,
            offset: step.offset(),
        })
        .collect()
}

/// The facts about a level that stay the same during a search.
struct Terrain<'a> {
    map: &'a Map,
    world: &'a World,
    ground: &'a [Cell],
    /// The number of cells on the map.
    area: usize,
    goal: Goal,
    useful_keys: KeySet,
    /// Whether the resource is the climbs. If not, it is the jumps.
    resource_is_climbs: bool,
    /// Whether each jump uses up one of a limited number. This is false for a knight.
    jumps_are_limited: bool,
}

impl<'a> Terrain<'a> {
    #[inline]
    fn new(rules: &'a Rules<'_>, ground: &'a [Cell], start: &Position) -> Self {
        let map = rules.level.map();
        Self {
            map,
            world: &rules.world,
            ground,
            area: map.rows() * map.cols(),
            goal: rules.level.settings().goal,
            useful_keys: rules.level.useful_keys(),
            resource_is_climbs: start.climbs > 0,
            jumps_are_limited: rules.level.settings().jumps > 0,
        }
    }

    /// Converts the starting position to a state of the search.
    #[inline]
    fn first_state(&self, start: &Position) -> HeroState {
        HeroState {
            pos: start.pieces.heroes()[0],
            keys: KeySet::from_bits(start.keys.to_bits() & self.useful_keys.to_bits()),
            climbs: start.climbs,
            jumps: start.jumps,
            layer: 0,
            id: 0,
        }
    }

    /// Returns the *score* of a state, which is one more than the amount of the resource that it
    /// has left. That keeps the score 0 free to mark a cell that has not been visited.
    #[inline(always)]
    fn score(&self, state: &HeroState) -> u32 {
        let resource = if self.resource_is_climbs {
            state.climbs
        } else {
            state.jumps
        };
        1 + u32::from(resource)
    }

    /// Returns the values that decide which layer of the visited set a state belongs to.
    #[inline(always)]
    fn layer_key(&self, state: &HeroState) -> [u32; 2] {
        let jumps = if self.resource_is_climbs {
            state.jumps
        } else {
            0
        };
        [state.keys.to_bits(), u32::from(jumps)]
    }

    /// Applies the rules to the hero's move `step`, which is made after `turn` turns.
    #[inline(always)]
    fn try_move(&self, from: &HeroState, step: Move, offset: (i16, i16), turn: u32) -> MoveResult {
        let mut to = HeroState {
            pos: from.pos.offset(offset),
            ..*from
        };
        if step.is_jump() && self.jumps_are_limited {
            if from.jumps == 0 {
                return MoveResult::Illegal;
            }
            to.jumps -= 1;
        }
        if !self.map.contains(to.pos) {
            return if self.goal == Goal::Edge && !step.is_jump() {
                MoveResult::Wins
            } else {
                MoveResult::Illegal
            };
        }

        let reaches_goal = match self.ground[self.map.index(to.pos)] {
            Cell::Wall if from.climbs == 0 => return MoveResult::Illegal,
            Cell::Door(letter) if !from.keys.contains(letter) => return MoveResult::Illegal,
            Cell::Wall => {
                to.climbs -= 1;
                false
            }
            Cell::Key(letter) if self.useful_keys.contains(letter) => {
                to.keys = from.keys.with(letter);
                self.goal == Goal::Keys && to.keys == self.useful_keys
            }
            // With the goal `stop`, an exit wins only if the hero has all the keys.
            Cell::Exit => self.goal == Goal::Exit || to.keys == self.useful_keys,
            _ => false,
        };
        if reaches_goal && !self.world.is_wet(to.pos, turn) {
            MoveResult::Wins
        } else {
            MoveResult::Arrives(to)
        }
    }
}

/// The visited set, with the parent pointers of the states that were accepted into it.
#[derive(Debug, Default)]
struct VisitedLayers {
    /// Gives a number to each [layer key](Terrain::layer_key).
    layers: Interner,
    /// For each layer and each cell, the highest [score](Terrain::score) of a visit, or 0.
    best_scores: Vec<u32>,
    parents: Parents,
    /// The id of the newest state in `parents`.
    last_id: u32,
}

impl VisitedLayers {
    /// Forgets the previous search, and creates the layer of the state `first`.
    #[inline]
    fn reset(
        &mut self,
        terrain: &Terrain<'_>,
        first: &HeroState,
        meter: &mut Meter<'_>,
    ) -> Metered<()> {
        let layer_key = terrain.layer_key(first);
        self.layers.reset(layer_key.len());
        self.best_scores.clear();
        self.parents.reset(meter)?;
        self.last_id = 0;

        self.layers.intern(&layer_key, meter)?;
        meter.extend_to(&mut self.best_scores, terrain.area, 0)
    }

    /// Returns a bit for each of `moves`, which is clear if the move is certainly dominated.
    ///
    /// Most moves are dominated, but the CPU cannot predict which. So this pre-filter turns each
    /// comparison into a bit instead of branching on it.
    #[inline(always)]
    fn promising_moves(
        &self,
        terrain: &Terrain<'_>,
        from: &HeroState,
        moves: &[MoveWithOffset],
    ) -> u64 {
        let map = terrain.map;
        let best_scores = &self.best_scores[from.layer as usize * terrain.area..][..terrain.area];

        let mut promising = 0;
        for (index, &MoveWithOffset { step, offset }) in moves.iter().enumerate() {
            let to = from.pos.offset(offset);
            // This layer says nothing about a move that leaves the map, or a jump to another layer.
            let leaves_layer = !map.contains(to) || (terrain.resource_is_climbs && step.is_jump());
            let is_promising = leaves_layer || {
                let is_wall = matches!(terrain.ground[map.index(to)], Cell::Wall);
                let uses_resource = if terrain.resource_is_climbs {
                    is_wall
                } else {
                    step.is_jump() && terrain.jumps_are_limited
                };
                best_scores[map.index(to)] + u32::from(uses_resource) < terrain.score(from)
            };
            promising |= u64::from(is_promising) << index;
        }
        promising
    }

    /// Returns the layer of the state `to`, which follows `from`. It creates the layer if it is
    /// new.
    #[inline(always)]
    fn layer_after_move(
        &mut self,
        terrain: &Terrain<'_>,
        from: &HeroState,
        to: &HeroState,
        meter: &mut Meter<'_>,
    ) -> Result<u32, EarlyStop> {
        if terrain.layer_key(to) == terrain.layer_key(from) {
            return Ok(from.layer);
        }
        let (layer, _) = self.layers.intern(&terrain.layer_key(to), meter)?;
        let len = (layer as usize + 1).saturating_mul(terrain.area);
        let bytes = len.saturating_mul(size_of::<u32>());
        EarlyStop::fail_if_sparse(layer, bytes, self.last_id as usize)?;
        meter.extend_to(&mut self.best_scores, len, 0)?;
        Ok(layer)
    }

    /// Records a visit by `state` if it beats the best score of its cell, and the cell is still dry
    /// after `turn` turns. Returns whether the visit was recorded.
    #[inline(always)]
    fn record_if_better(&mut self, terrain: &Terrain<'_>, state: &HeroState, turn: u32) -> bool {
        let best_score = &mut self.best_scores[Self::index(terrain, state)];
        if terrain.score(state) <= *best_score || terrain.world.is_wet(state.pos, turn) {
            return false;
        }
        *best_score = terrain.score(state);
        true
    }

    /// Returns whether `state` still has the best score of its cell.
    #[inline(always)]
    fn is_best(&self, terrain: &Terrain<'_>, state: &HeroState) -> bool {
        terrain.score(state) == self.best_scores[Self::index(terrain, state)]
    }

    /// Records that a new state is reached by making `step` from `parent`, and returns its id.
    #[inline(always)]
    fn add_parent(&mut self, parent: u32, step: Move, meter: &mut Meter<'_>) -> Metered<u32> {
        self.parents.push(parent, step, meter)?;
        self.last_id = self.last_id.checked_add(1).ok_or(Shortage::Memory)?;
        Ok(self.last_id)
    }

    /// Returns the index of a state's cell in `best_scores`.
    #[inline(always)]
    fn index(terrain: &Terrain<'_>, state: &HeroState) -> usize {
        state.layer as usize * terrain.area + terrain.map.index(state.pos)
    }
}
