//! Random orders for maps of at most 6 x 6, where the generator meets most of its edge cases.
//!
//! An order (`Order`) is a request to the generator: it says what kind of levels to make.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use talchul::{Goal, Motion, Order, Problem, generate};

use super::{assert_settings_matter, assert_well_made, moves, order_for, special_settings};

/// The most boards that the generator may try. The number is so low that the generator gives up on
/// many orders, which keeps the tests quick.
const EFFORT: usize = 300;

/// A source of seeded random choices.
struct Dice(Pcg64Mcg);

impl Dice {
    fn new() -> Self {
        Self(Pcg64Mcg::seed_from_u64(1))
    }

    /// Returns a number from 0 to `limit - 1`.
    fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit)
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn with_cramped_size(&mut self, order: Order) -> Order {
        order
            .with_rows(1 + self.below(6))
            .with_cols(1 + self.below(6))
    }

    /// Applies each of the `changes` to the order, with a chance of one in `odds`.
    fn with_some(
        &mut self,
        mut order: Order,
        changes: &[fn(Order) -> Order],
        odds: usize,
    ) -> Order {
        for change in changes {
            if self.below(odds) == 0 {
                order = change(order);
            }
        }
        order
    }
}

#[test]
fn cramped_maps_keep_their_findings_when_floor_is_walled_up() {
    let mechanics = [Order::with_keys, Order::with_water, Order::with_blocks];
    let all_settings = special_settings();
    let mut dice = Dice::new();
    let mut made = 0;

    for seed in 0..1000 {
        let settings = dice.one_of(&all_settings);
        let order = dice.with_cramped_size(order_for(settings));
        let order = dice.with_some(order, &mechanics, 3);

        if let Ok(mut batch) = generate(&order.with_seed(seed).with_effort(EFFORT))
            && let Some(Ok(level)) = batch.next()
        {
            assert_well_made(&level);
            assert_settings_matter(&level, settings);
            made += 1;
        }
    }
    assert!(made > 200, "{made}");
}

#[test]
fn any_order_for_a_cramped_map_is_met_refused_or_given_up() {
    let requirements = [
        Order::with_keys,
        Order::with_water,
        Order::with_blocks,
        Order::with_unique_route,
    ];
    let mut dice = Dice::new();
    let mut made = 0;
    let mut refused = 0;
    let mut unmet = 0;

    for seed in 0..1500 {
        let problem = Problem::all().get(dice.below(30));
        let order = match problem {
            Some(problem) => Order::for_problem(problem),
            None => Order::new()
                .with_motion(dice.one_of(&[Motion::Walk, Motion::King, Motion::Tilt]))
                .with_goal(dice.one_of(&[Goal::Exit, Goal::Exit, Goal::Edge, Goal::Keys])),
        };
        let order = dice.with_some(order, &requirements, 5);
        let fewest = dice.below(10);
        let range = fewest..=fewest.saturating_add(dice.one_of(&[0, 3, usize::MAX]));
        let order = dice.with_cramped_size(order).with_moves(range.clone());

        let Ok(mut batch) = generate(&order.with_seed(seed).with_effort(EFFORT)) else {
            refused += 1;
            continue;
        };
        let Ok(level) = batch.next().unwrap() else {
            unmet += 1;
            continue;
        };
        assert!(range.contains(&moves(&level).unwrap()));
        match problem {
            Some(problem) => assert!(problem.write(&[level]).is_ok()),
            None => assert_well_made(&level),
        }
        made += 1;
    }
    assert!(
        made > 200 && refused > 200 && unmet > 50,
        "{made} {refused} {unmet}"
    );
}
