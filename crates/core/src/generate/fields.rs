//! An order as the fields that a user fills in.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::generate::Order;
use crate::level::{Goal, Motion};
use crate::problem::Problem;

/// Each field is as the flag of `generate` with its name.
#[derive(Clone, Debug, Default)]
pub struct OrderFields {
    pub problem: Option<Problem>,
    pub rows: Option<usize>,
    pub cols: Option<usize>,
    pub motion: Option<Motion>,
    pub goal: Option<Goal>,
    pub with: Vec<With>,
    pub keys: Option<usize>,
    pub heroes: Option<usize>,
    pub decoys: Option<usize>,
    pub climbs: Option<u16>,
    pub jumps: Option<u16>,
    pub moves: Option<RangeInclusive<usize>>,
    pub unique: bool,
    pub slack: Option<RangeInclusive<usize>>,
    pub deny: Vec<Denied>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum With {
    Keys,
    Water,
    Blocks,
    Decoys,
    Climbs,
    Jumps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Denied {
    /// A position that is not yet lost but can no longer be won
    DeadEnds,
    /// A key or a mechanic that does not matter
    Unused,
}

impl OrderFields {
    /// A mechanic that is asked for, though its number is 0.
    #[must_use]
    pub fn contradiction(&self) -> Option<&'static str> {
        self.with.iter().find_map(|with| match with {
            With::Keys if self.keys == Some(0) => Some("keys"),
            With::Decoys if self.decoys == Some(0) => Some("decoys"),
            With::Climbs if self.climbs == Some(0) => Some("climbs"),
            With::Jumps if self.jumps == Some(0) => Some("jumps"),
            _ => None,
        })
    }

    pub fn order(&self) -> Order {
        fn set<T>(order: Order, value: Option<T>, with: fn(Order, T) -> Order) -> Order {
            value.into_iter().fold(order, with)
        }
        let mut order = self
            .problem
            .as_ref()
            .map_or_else(Order::new, Order::for_problem);
        for with in &self.with {
            order = match with {
                With::Keys => order.with_keys(),
                With::Water => order.with_water(),
                With::Blocks => order.with_blocks(),
                With::Decoys => order.with_decoys(1),
                With::Climbs => order.with_climbs(1),
                With::Jumps => order.with_jumps(1),
            };
        }
        order = set(order, self.rows, Order::with_rows);
        order = set(order, self.cols, Order::with_cols);
        order = set(order, self.motion, Order::with_motion);
        order = set(order, self.goal, Order::with_goal);
        order = set(order, self.keys, Order::with_key_count);
        order = set(order, self.heroes, Order::with_heroes);
        order = set(order, self.decoys, Order::with_decoys);
        order = set(order, self.climbs, Order::with_climbs);
        order = set(order, self.jumps, Order::with_jumps);
        order = set(order, self.moves.clone(), Order::with_moves);
        order = set(order, self.slack.clone(), Order::with_slack);
        for denied in &self.deny {
            order = match denied {
                Denied::DeadEnds => order.without_dead_ends(),
                Denied::Unused => order.without_unused(),
            };
        }
        if self.unique {
            order.with_unique_route()
        } else {
            order
        }
    }
}
