//! Edited copies of a level, which let the solver answer "what if?".

use std::fmt;

use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, Layer, Letter, Level, Pos, Settings};
use crate::rules::edited_map;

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
    /// The last of the climbs.
    Climbs,
    /// The last of the jumps.
    Jumps,
}

impl Mechanic {
    pub(crate) fn all_in(level: &Level) -> impl Iterator<Item = Self> + use<> {
        let map = level.map();
        let others = [
            map.has(Layer::Water).then_some(Self::Water),
            map.has(Layer::Block).then_some(Self::Blocks),
            map.pieces().decoys().first().map(|_| Self::Decoys),
            (level.settings().climbs > 0).then_some(Self::Climbs),
            (level.settings().jumps > 0).then_some(Self::Jumps),
        ];
        map.keys()
            .letters()
            .map(Self::Key)
            .chain(others.into_iter().flatten())
    }

    /// How a sentence names it.
    pub(crate) fn with_article(self) -> String {
        if matches!(self, Self::Key(_)) {
            self.to_string()
        } else {
            format!("the {self}")
        }
    }

    /// What stands for it on a map, if anything does.
    pub fn cell(self) -> Option<Cell> {
        match self {
            Self::Key(letter) => Some(Cell::Key(letter)),
            Self::Water => Some(Cell::Water),
            Self::Blocks => Some(Cell::Block),
            Self::Decoys => Some(Cell::Decoy),
            Self::Climbs | Self::Jumps => None,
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
            Self::Climbs => f.pad("climbs"),
            Self::Jumps => f.pad("jumps"),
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

/// The level under other `settings`, with floor in place of the [`things`] that `goes` picks. `None`
/// if no key is left for its goal.
pub(super) fn edited(
    level: &Level,
    settings: Settings,
    goes: impl Fn(Pos, Cell) -> bool,
    meter: &mut Meter<'_>,
) -> Metered<Option<Level>> {
    let old = level.map();
    let kept = |layer, cell, word: usize| {
        let at = |bit| Pos::new(word / old.stride(), word % old.stride() * 64 + bit);
        let bits = ones(old.word(layer, word)).filter(|&bit| !goes(at(bit), cell));
        bits.fold(0, |kept, bit| kept | 1 << bit)
    };
    let water = |word| kept(Layer::Water, Cell::Water, word);
    let blocks = |word| kept(Layer::Block, Cell::Block, word);
    let map = edited_map(
        old,
        old.pieces(),
        |at, cell| !goes(at, cell),
        water,
        blocks,
        meter,
    )?;
    Ok(Level::new(map, settings).ok())
}

/// As [`edited`], with the same settings and outside any budget.
pub(crate) fn without(level: &Level, goes: impl Fn(Pos, Cell) -> bool) -> Option<Level> {
    edited(level, level.settings(), goes, &mut Meter::unlimited())
        .ok()
        .flatten()
}

pub fn unlimited(level: &Level) -> Level {
    level.clone().with_counts(level.settings().without_limit())
}
