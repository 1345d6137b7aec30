//! Levels for every combination of motion, goal and mechanics.
//!
//! An order (`Order`) is a request to the generator: it says what kind of levels to make.

use std::ops::RangeInclusive;

use talchul::{Goal, Level, Motion, Order, Settings};

use super::{
    Findings, assert_settings_matter, assert_well_made, count, first_level, levels, moves,
    order_for, size, special_settings,
};

// A mix is a set of these bits. The mix also serves as the seed of its order.
const KEYS: u64 = 1;
const WATER: u64 = 2;
const BLOCKS: u64 = 4;
const UNIQUE: u64 = 8;
const DECOY: u64 = 16;

/// One order of these tests.
struct MixOrder {
    settings: Settings,
    mix: u64,
    /// The map has one more column than it has rows.
    rows: usize,
    moves: RangeInclusive<usize>,
}

impl MixOrder {
    /// Returns an order for each mix, on a small map that is tilted.
    fn all_for_tilt(goal: Goal) -> impl Iterator<Item = Self> {
        (0..2 * DECOY).map(move |mix| Self {
            settings: Settings::new(Motion::Tilt, goal),
            mix,
            rows: 6,
            moves: 5..=9,
        })
    }

    fn has(&self, bit: u64) -> bool {
        self.mix & bit != 0
    }

    /// A king has three ways to step off the map, so its route to the edge is never unique.
    fn can_be_unique(&self) -> bool {
        self.settings.motion != Motion::King || self.settings.goal != Goal::Edge
    }

    fn wants_unique_route(&self) -> bool {
        self.has(UNIQUE) && self.can_be_unique()
    }

    fn keys(&self) -> usize {
        if self.settings.goal == Goal::Keys {
            2
        } else {
            usize::from(self.has(KEYS))
        }
    }

    fn decoys(&self) -> usize {
        usize::from(self.has(DECOY))
    }

    fn order(&self) -> Order {
        let mut order = order_for(self.settings)
            .with_seed(self.mix)
            .with_rows(self.rows)
            .with_cols(self.rows + 1)
            .with_moves(self.moves.clone())
            .with_key_count(self.keys())
            .with_decoys(self.decoys());
        if self.has(WATER) {
            order = order.with_water();
        }
        if self.has(BLOCKS) {
            order = order.with_blocks();
        }
        if self.wants_unique_route() {
            order = order.with_unique_route();
        }
        order
    }

    fn assert_is_met_by(&self, level: &Level) {
        assert_well_made(level);
        assert_settings_matter(level, self.settings);
        assert_eq!((level.rows(), level.cols()), (self.rows, self.rows + 1));

        let order = self.order();
        let findings = Findings::of(level);
        assert!(self.moves.contains(&findings.moves.unwrap()), "{order:?}");
        if self.wants_unique_route() {
            assert_eq!(findings.shortest_routes, 1, "{order:?}");
        }

        assert_eq!(count(level, "ab"), self.keys());
        assert_eq!(count(level, "&"), self.decoys());
        assert_eq!(count(level, "~") > 0, self.has(WATER));
        assert_eq!(count(level, "*") > 0, self.has(BLOCKS));
    }
}

#[test]
fn every_motion_goal_and_mix_is_made_as_ordered() {
    let mut cases = Vec::new();
    for motion in [Motion::Walk, Motion::King] {
        for goal in [Goal::Exit, Goal::Edge, Goal::Keys] {
            cases.extend((0..DECOY).map(|mix| MixOrder {
                settings: Settings::new(motion, goal),
                mix,
                rows: 9,
                moves: 12..=20,
            }));
        }
    }
    cases.retain(|case| case.can_be_unique() || !case.has(UNIQUE));
    cases.extend(MixOrder::all_for_tilt(Goal::Exit));

    for case in cases {
        case.assert_is_met_by(&first_level(&case.order()));
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "takes minutes there")]
fn climbs_jumps_the_knight_and_goal_stop_mix_with_the_rest() {
    const SOME_MIXES: [u64; 5] = [
        0,
        KEYS | WATER,
        KEYS | BLOCKS,
        WATER | UNIQUE,
        BLOCKS | UNIQUE,
    ];

    let mut cases = Vec::new();
    for settings in special_settings() {
        if settings.motion == Motion::Tilt {
            cases.extend(MixOrder::all_for_tilt(settings.goal));
        } else {
            cases.extend(SOME_MIXES.map(|mix| MixOrder {
                settings,
                mix,
                rows: 11,
                moves: 5..=20,
            }));
        }
    }

    for case in cases {
        case.assert_is_met_by(&first_level(&case.order().with_effort(40_000)));
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "takes minutes there")]
fn climbs_jumps_the_knight_and_goal_stop_have_defaults_that_suit_them() {
    let walk = Settings::default();
    for settings in [
        walk.with_climbs(1),
        walk.with_jumps(1),
        walk.with_climbs(3).with_jumps(2),
        Settings::new(Motion::Knight, Goal::Exit),
        Settings::new(Motion::Walk, Goal::Stop),
        Settings::new(Motion::Tilt, Goal::Stop),
    ] {
        for level in levels(&order_for(settings).with_count(3)) {
            assert_well_made(&level);
            assert_settings_matter(&level, settings);
            assert!(moves(&level) >= Some(8), "{}", level.to_toml());
        }
    }
}

#[test]
fn an_empty_order_gives_a_maze_with_keys_and_water() {
    for level in levels(&Order::new().with_count(5)) {
        assert_well_made(&level);
        assert!(count(&level, "~") > 0, "{level}");
        assert_eq!(count(&level, "aAbB"), 4, "{level}");
    }
}

#[test]
fn many_keys_and_several_heroes_are_made() {
    let keys = first_level(&Order::new().with_key_count(6));
    assert_well_made(&keys);
    assert_eq!(count(&keys, "abcdefABCDEF"), 12);

    let marbles = first_level(&size(5, 5).with_heroes(2).with_decoys(2));
    assert_well_made(&marbles);
    assert_eq!(count(&marbles, "@"), 2);
    assert_eq!(count(&marbles, "&"), 2);
}
