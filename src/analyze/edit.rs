//! Edited copies of a level, which let the solver answer "what if?".

use std::fmt;

use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, Goal, Layer, Letter, Level, Map, Pos, Settings};
use crate::rules::World;

/// A part of a level that may or may not matter.
///
/// ```
/// use talchul::{Level, Mechanic};
///
/// let level: Level = "@.>~".parse()?;
/// assert_eq!(talchul::analyze(&level).unused()?, [Mechanic::Water]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mechanic {
    /// Every key of one letter, but not its doors.
    Key(Letter),
    /// All the water.
    Water,
    /// All the blocks.
    Blocks,
    /// All the decoys.
    Decoys,
}

impl Mechanic {
    pub(crate) fn all_in(level: &Level) -> impl Iterator<Item = Self> + use<> {
        let map = level.map();
        let others = [
            map.has(Layer::Water).then_some(Self::Water),
            map.has(Layer::Block).then_some(Self::Blocks),
            map.pieces().decoys().first().map(|_| Self::Decoys),
        ];
        map.keys().letters().map(Self::Key).chain(others.into_iter().flatten())
    }

    /// How a sentence names it.
    pub(crate) fn with_article(self) -> String {
        if matches!(self, Self::Key(_)) { self.to_string() } else { format!("the {self}") }
    }

    pub(crate) fn cell(self) -> Cell {
        match self {
            Self::Key(letter) => Cell::Key(letter),
            Self::Water => Cell::Water,
            Self::Blocks => Cell::Block,
            Self::Decoys => Cell::Decoy,
        }
    }
}

impl fmt::Display for Mechanic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Key(letter) => f.pad(&format!("key {letter}")),
            Self::Water => f.pad("water"),
            Self::Blocks => f.pad("blocks"),
            Self::Decoys => f.pad("decoys"),
        }
    }
}

/// The keys and doors in reading order, then the water, the blocks and the decoys.
pub(crate) fn things(level: &Level) -> impl Iterator<Item = (Pos, Cell)> {
    let map = level.map();
    map.keys_and_doors()
        .chain(map.cells_of(Layer::Water).map(|at| (at, Cell::Water)))
        .chain(map.cells_of(Layer::Block).map(|at| (at, Cell::Block)))
        .chain(map.pieces().decoys().iter().map(|&at| (at, Cell::Decoy)))
}

/// The walls, exits and heroes of `level`, with other things among them.
fn refurnished(level: &Level, things: impl Iterator<Item = (Pos, Cell)>) -> Option<Map> {
    let old = level.map();
    let mut map = Map::new(old.rows(), old.cols()).ok()?;
    for layer in [Layer::Wall, Layer::Exit] {
        for (word, &bits) in old.plane(layer).words.iter().enumerate() {
            map.put_bits(layer, word, bits);
        }
    }
    let mut cells = old.pieces().heroes().iter().map(|&at| (at, Cell::Hero)).chain(things);
    cells.try_for_each(|(at, cell)| map.put(at, cell)).ok().map(|()| map)
}

/// The level with floor in place of some of its things. None if no key is left for its goal.
pub(crate) fn without(level: &Level, goes: impl Fn(Pos, Cell) -> bool) -> Option<Level> {
    let map = refurnished(level, things(level).filter(|&(at, cell)| !goes(at, cell)))?;
    Level::new(map, level.settings()).ok()
}

pub(crate) fn unlimited(level: &Level) -> Level {
    let settings = Settings { limit: None, ..level.settings() };
    level.clone().with_settings(settings).expect("no map needs a limit")
}

/// The level, with no limit, that is left once its pieces have lived through so many waits. None
/// if a key that its goal needs has gone under.
pub(super) fn after_waits(
    level: &Level,
    world: &World<'_>,
    waits: u32,
    meter: &mut Meter<'_>,
) -> Metered<Option<Level>> {
    let (old, settings) = (level.map(), Settings { limit: None, ..level.settings() });
    let moved = things(level).filter_map(|(at, cell)| match cell {
        Cell::Block => {
            let to = Pos::new(at.row() + waits as usize, at.col());
            old.contains(to).then_some((to, cell))
        }
        _ => (!world.is_wet(at, waits)).then_some((at, cell)),
    });
    let Some(mut map) = refurnished(level, moved) else { return Ok(None) };
    if old.has(Layer::Water) {
        for row in 0..old.rows() {
            for col in (0..old.cols()).filter(|&col| world.is_wet(Pos::new(row, col), waits)) {
                map.put_bits(Layer::Water, row * old.stride() + col / 64, 1 << (col % 64));
            }
            meter.work(old.cols() / 8)?;
        }
    }
    let keeps_its_goal = settings.goal != Goal::Keys || map.keys() == old.keys();
    Ok(Level::new(map, settings).ok().filter(|_| keeps_its_goal))
}
