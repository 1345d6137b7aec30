//! The mechanics of a level, and edited copies of a level that lack some of them.
//!
//! A *mechanic* is one element of a puzzle, such as a key or the water. Solving a copy without it
//! answers questions like "does this key matter?" or "could the level be won without the water?".

use std::fmt;

use crate::base::bits::ones;
use crate::base::budget::{Meter, Metered};
use crate::level::{Cell, Layer, Letter, Level, Pos, Settings};
use crate::rules::edited_map;

/// A part of a level that can be taken away, to see whether it matters.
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
    /// All the keys of one letter, but not its doors.
    Key(Letter),
    /// All the water.
    Water,
    /// All the blocks.
    Blocks,
    /// All the decoys.
    Decoys,
    /// One of the climbs that the level allows.
    Climbs,
    /// One of the jumps that the level allows.
    Jumps,
}

impl Mechanic {
    /// Iterates over the mechanics that `level` has, in sorted order.
    pub(crate) fn all_in(level: &Level) -> impl Iterator<Item = Self> + use<> {
        let map = level.map();
        let keys = map.keys().letters().map(Self::Key);
        let others = [
            (Self::Water, map.has(Layer::Water)),
            (Self::Blocks, map.has(Layer::Block)),
            (Self::Decoys, !map.pieces().decoys().is_empty()),
            (Self::Climbs, level.settings().climbs > 0),
            (Self::Jumps, level.settings().jumps > 0),
        ];
        let present_others = others
            .into_iter()
            .filter(|&(_, is_present)| is_present)
            .map(|(mechanic, _)| mechanic);
        keys.chain(present_others)
    }

    /// Returns the name of the mechanic as it appears in a sentence, such as "key a" or "the
    /// water".
    pub(crate) fn with_article(self) -> String {
        if matches!(self, Self::Key(_)) {
            self.to_string()
        } else {
            format!("the {self}")
        }
    }
}

// These methods serve the other crates of the workspace, and are not part of the API.
#[doc(hidden)]
impl Mechanic {
    /// Returns the cell that stands for the mechanic on a map. Climbs and jumps have none.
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

/// Iterates over the cells that an edit can remove. The keys and the doors come first, in reading
/// order. They are followed by the water, the blocks and the decoys.
pub(crate) fn removable_cells(level: &Level) -> impl Iterator<Item = (Pos, Cell)> {
    let map = level.map();
    let water = map.cells_of(Layer::Water).map(|pos| (pos, Cell::Water));
    let blocks = map.cells_of(Layer::Block).map(|pos| (pos, Cell::Block));
    let decoys = map.pieces().decoys().iter().map(|&pos| (pos, Cell::Decoy));
    map.keys_and_doors()
        .chain(water)
        .chain(blocks)
        .chain(decoys)
}

/// Returns a copy of the level that has these `settings`, and has floor in place of each key, door,
/// source of water, block and decoy for which `is_removed` is true. It returns `None` if the goal
/// needs a key and none is left.
pub(super) fn edited(
    level: &Level,
    settings: Settings,
    is_removed: impl Fn(Pos, Cell) -> bool,
    meter: &mut Meter<'_>,
) -> Metered<Option<Level>> {
    let old = level.map();

    // This returns one word of a layer's bitboard, without the cells that are removed.
    let edited_word = |layer: Layer, cell: Cell, index: usize| {
        let mut kept = 0;
        for bit in ones(old.word(layer, index)) {
            let pos = Pos::new(index / old.stride(), index % old.stride() * 64 + bit);
            if !is_removed(pos, cell) {
                kept |= 1 << bit;
            }
        }
        kept
    };
    let water = |index| edited_word(Layer::Water, Cell::Water, index);
    let blocks = |index| edited_word(Layer::Block, Cell::Block, index);
    let is_kept = |pos, cell| !is_removed(pos, cell);

    let map = edited_map(old, old.pieces(), is_kept, water, blocks, meter)?;
    Ok(Level::new(map, settings).ok())
}

/// Works like [`edited`], but keeps the level's settings and has no memory budget.
pub(crate) fn without(level: &Level, is_removed: impl Fn(Pos, Cell) -> bool) -> Option<Level> {
    edited(level, level.settings(), is_removed, &mut Meter::unlimited()).ok()?
}

/// Returns a copy of the level that has no limit on the number of moves.
pub fn unlimited(level: &Level) -> Level {
    level.clone().with_counts(level.settings().without_limit())
}
