//! What is left of a level at some position, as a level of its own, so that any engine can take it.

use super::{Position, Rules};
use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, Features, Goal, KeySet, Layer, Level, Map, Pieces, Pos, Settings};

/// A level that starts where a position stands, with the same winning routes.
#[derive(Debug)]
pub(crate) struct Remainder {
    pub(crate) level: Level,
    /// The keys held at its start. An open door becomes floor on a dry map, but elsewhere it still
    /// holds the water back. So it stays, and so do its keys, even under water or under a piece.
    pub(crate) held: KeySet,
}

impl Remainder {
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

    /// `None` if the goal needs a key that has gone under water. The level must be
    /// [supported](Self::SUPPORTED), and the game must go on at `position`.
    pub(crate) fn new(
        rules: &Rules<'_>,
        position: &Position,
        limit: Option<u32>,
        meter: &mut Meter<'_>,
    ) -> Metered<Option<Self>> {
        // No `..`: whatever else a position comes to remember must be carried over.
        let &Position {
            pieces,
            keys,
            turn,
            climbs,
            jumps,
        } = position;
        let (old, settings) = (
            rules.level.map(),
            Settings {
                limit,
                climbs,
                jumps,
                ..rules.level.settings()
            },
        );
        let is_held = |letter: &_| old.has(Layer::Water) && keys.contains(*letter);
        let held: KeySet = old.doors().letters().filter(is_held).collect();
        let keeps = |at, cell| match cell {
            Cell::Key(letter) | Cell::Door(letter) if keys.contains(letter) => {
                held.contains(letter)
            }
            _ => !rules.world.is_wet(at, turn),
        };
        let water = |word| {
            rules
                .world
                .wet_word(word / old.stride(), word % old.stride(), turn)
        };
        let fallen = (turn as usize).min(old.rows()) * old.stride();
        let blocks = |word: usize| {
            word.checked_sub(fallen)
                .map_or(0, |word| old.word(Layer::Block, word))
        };
        let map = edited_map(old, &pieces, keeps, water, blocks, meter)?;

        let can_be_met = match settings.goal {
            Goal::Keys | Goal::Stop => {
                (map.keys().to_bits() | keys.to_bits()) == old.keys().to_bits()
            }
            Goal::Exit | Goal::Edge | Goal::Flood => true,
        };
        let level = || Level::new(map, settings).expect("a game that goes on leaves a valid level");
        Ok(can_be_met.then(|| Self {
            level: level(),
            held,
        }))
    }
}

/// A copy of `old` with other pieces, the keys, doors and decoys that it `keeps`, and each word of its
/// `water` and `blocks` as given. Its memory stays charged to `meter`.
pub(crate) fn edited_map(
    old: &Map,
    pieces: &Pieces,
    keeps: impl Fn(Pos, Cell) -> bool,
    water: impl Fn(usize) -> u64,
    blocks: impl Fn(usize) -> u64,
    meter: &mut Meter<'_>,
) -> Metered<Map> {
    /// The smallest boards need no budget, here as in the engines.
    const UNCOUNTED: usize = 1 << 12;
    let layers = || Layer::ALL.into_iter().filter(|&layer| old.has(layer));
    // A plane that stays empty is never touched. Letters take one more, and a list that doubles.
    let planes = layers().count() + usize::from(!old.letters().is_empty());
    let words = old.rows() * old.stride();
    meter.charge((8 * planes * words + 2 * old.letters().len()).saturating_sub(UNCOUNTED))?;

    let mut map = Map::new(old.rows(), old.cols()).expect("the size is that of a map");
    for layer in layers() {
        for word in 0..words {
            let cells = match layer {
                Layer::Wall | Layer::Exit => old.word(layer, word),
                Layer::Water => water(word),
                Layer::Block => blocks(word),
                Layer::Key | Layer::Door => break,
            };
            map.put_bits(layer, word, cells);
            meter.work(1)?;
        }
    }
    let pieces = [
        (pieces.heroes(), Cell::Hero),
        (pieces.decoys(), Cell::Decoy),
    ];
    let pieces = pieces
        .into_iter()
        .flat_map(|(all, cell)| all.iter().map(move |&at| (at, cell)));
    for (at, cell) in old.keys_and_doors().chain(pieces) {
        if cell == Cell::Hero || keeps(at, cell) {
            map.put(at, cell)
                .expect("there are no more pieces than before");
        }
        meter.work(1)?;
    }
    Ok(map)
}
