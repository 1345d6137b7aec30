//! The part of an order that describes each level.

use std::ops::RangeInclusive;

use super::{MoveRange, Order, With};
use crate::level::{Goal, Motion};
use crate::problem::Problem;

/// The part of an order that describes each level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Kind {
    pub(super) problem: Option<Problem>,
    pub(super) rows: Option<usize>,
    pub(super) cols: Option<usize>,
    pub(super) motion: Option<Motion>,
    pub(super) goal: Option<Goal>,
    pub(super) heroes: Option<usize>,
    pub(super) decoys: Option<usize>,
    pub(super) keys: Keys,
    pub(super) water: bool,
    pub(super) blocks: bool,
    pub(super) climbs: Option<u16>,
    pub(super) jumps: Option<u16>,
    pub(super) moves: Option<RangeInclusive<usize>>,
    pub(super) unique: bool,
    pub(super) slack: Option<RangeInclusive<usize>>,
    pub(super) denied: Denied,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Denied {
    pub(super) dead_ends: bool,
    /// Only a problem's own mechanics may be unused otherwise.
    pub(super) unused: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Keys {
    #[default]
    Unnamed,
    Some,
    Exactly(usize),
}

impl Kind {
    pub(super) fn of(order: &Order) -> Self {
        let fields = &order.fields;
        Self {
            problem: order.problem.clone(),
            rows: fields.rows,
            cols: fields.cols,
            motion: fields.motion,
            goal: fields.goal,
            heroes: fields.heroes,
            decoys: fields.decoys,
            keys: match fields.keys {
                Some(keys) => Keys::Exactly(keys),
                None if fields.asks_for(With::Keys) => Keys::Some,
                None => Keys::Unnamed,
            },
            water: fields.asks_for(With::Water),
            blocks: fields.asks_for(With::Blocks),
            climbs: fields.climbs,
            jumps: fields.jumps,
            moves: fields.moves.map(MoveRange::inclusive),
            unique: fields.unique,
            slack: fields.slack.map(MoveRange::inclusive),
            denied: Denied {
                dead_ends: fields.denies(super::Denied::DeadEnds),
                unused: fields.denies(super::Denied::Unused),
            },
        }
    }
}
