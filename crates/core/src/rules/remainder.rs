//! Turns a game in progress into a new level that starts from the game's position.
//!
//! The fast engines can only start at the beginning of a level. To solve from the middle of a game,
//! we draw the map as it is now: the pieces have moved, the water has spread, the blocks have
//! fallen and the collected keys are gone. That new level has the same winning routes as the game.

use super::{Position, Rules};
use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, Features, Goal, KeySet, Layer, Level, Map, Pieces, Pos, Settings};

/// The rest of a game, as a level of its own.
#[derive(Debug)]
pub(crate) struct Remainder {
    pub(crate) level: Level,
    /// The keys that are already held when the new level starts.
    ///
    /// On a map without water, an open door simply becomes floor, and this set is empty. On a map
    /// with water, an open door still holds the water back. So the door stays on the map, and its
    /// keys stay too, even if they are under water or under a piece.
    pub(crate) held: KeySet,
}

impl Remainder {
    /// The features of the levels for which a remainder can be made.
    pub(crate) const SUPPORTED: Features = Features::of(&[
        Features::WALK,
        Features::KING,
        Features::TILT,
        Features::GOAL_EXIT,
        Features::GOAL_EDGE,
        Features::GOAL_KEYS,
        Features::LIMIT,
        Features::KEYS,
        Features::WATER,
        Features::BLOCKS,
        Features::DECOYS,
        Features::SEVERAL_HEROES,
    ]);

    /// Makes the level that starts at `position` and allows `limit` moves. Returns `None` if the
    /// game cannot be won, because the goal needs a key that is under water.
    ///
    /// The level must be [supported](Self::SUPPORTED), and the game must not be over at `position`.
    pub(crate) fn new(
        rules: &Rules<'_>,
        position: &Position,
        limit: Option<u32>,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Self>> {
        // The pattern names every field, so that a new field cannot be forgotten here.
        let &Position {
            pieces,
            keys,
            turn,
            climbs,
            jumps,
        } = position;
        let settings = Settings {
            limit,
            climbs,
            jumps,
            ..rules.level.settings()
        };
        let old = rules.level.map();

        let door_stays = |letter: &_| old.has(Layer::Water) && keys.contains(*letter);
        let held: KeySet = old.doors().letters().filter(door_stays).collect();
        let keeps = |at, cell| match cell {
            Cell::Key(letter) | Cell::Door(letter) if keys.contains(letter) => {
                held.contains(letter)
            }
            _ => !rules.world.is_wet(at, turn),
        };

        let water = |word| {
            let row = word / old.stride();
            rules.world.wet_word(row, word % old.stride(), turn)
        };
        // The blocks have fallen one row in each turn, which leaves the top rows empty.
        let fallen_words = (turn as usize).min(old.rows()) * old.stride();
        let blocks = |word: usize| match word.checked_sub(fallen_words) {
            Some(original_word) => old.word(Layer::Block, original_word),
            None => 0,
        };
        let map = edited_map(old, &pieces, keeps, water, blocks, meter)?;

        let is_needed_key_lost = match settings.goal {
            Goal::Keys | Goal::Stop => {
                let held_or_on_map = map.keys().to_bits() | keys.to_bits();
                held_or_on_map != old.keys().to_bits()
            }
            Goal::Exit | Goal::Edge | Goal::Flood => false,
        };
        if is_needed_key_lost {
            return Ok(None);
        }

        let level = Level::new(map, settings).expect("a game that goes on leaves a valid level");
        Ok(Some(Self { level, held }))
    }
}

/// Makes a map that has the walls and exits of `old`, and other contents.
///
/// - `pieces` replaces the old pieces.
/// - `keeps` decides for each key, door and decoy whether it is on the new map.
/// - `water` and `blocks` return the word with a given index in the new bit plane of that layer.
///   They are called only if `old` has the layer.
///
/// `meter` tracks the budget. The memory of the new map still counts against it after the call.
pub(crate) fn edited_map(
    old: &Map,
    pieces: &Pieces,
    keeps: impl Fn(Pos, Cell) -> bool,
    water: impl Fn(usize) -> u64,
    blocks: impl Fn(usize) -> u64,
    meter: &mut Meter<'_>,
) -> Metered<Map> {
    /// This many bytes of a map are not counted against the memory budget. The engines solve the
    /// smallest boards with no budget at all, and this function must not fail on those boards.
    const FREE_BYTES: usize = 1 << 12;

    meter.charge(bytes_of_copy(old).saturating_sub(FREE_BYTES))?;
    let mut map = Map::new(old.rows(), old.cols()).expect("the size is that of a map");

    let words = old.rows() * old.stride();
    for layer in layers_of(old) {
        for word in 0..words {
            let cells = match layer {
                Layer::Wall | Layer::Exit => old.word(layer, word),
                Layer::Water => water(word),
                Layer::Block => blocks(word),
                // Keys and doors have letters, so they are put one by one, below.
                Layer::Key | Layer::Door => break,
            };
            map.put_bits(layer, word, cells);
            meter.work(1)?;
        }
    }

    let heroes = pieces.heroes().iter().map(|&at| (at, Cell::Hero));
    let decoys = pieces.decoys().iter().map(|&at| (at, Cell::Decoy));
    for (at, cell) in old.keys_and_doors().chain(heroes).chain(decoys) {
        if cell == Cell::Hero || keeps(at, cell) {
            map.put(at, cell)
                .expect("there are no more pieces than before");
        }
        meter.work(1)?;
    }
    Ok(map)
}

/// The layers of `map` that are not empty.
fn layers_of(map: &Map) -> impl Iterator<Item = Layer> {
    Layer::ALL.into_iter().filter(|&layer| map.has(layer))
}

/// The most memory that an edited copy of `map` uses.
fn bytes_of_copy(map: &Map) -> usize {
    // A bit plane that stays empty is never touched, so it uses no memory.
    let mut planes = layers_of(map).count();
    // Letters need one more plane, and a list whose capacity doubles as it grows.
    if !map.letters().is_empty() {
        planes += 1;
    }
    let list_bytes = 2 * map.letters().len();

    let plane_bytes = size_of::<u64>() * map.rows() * map.stride();
    planes * plane_bytes + list_bytes
}
