//! The random number generator, and two kinds of random choice that several modules share.

use rand::{Rng, RngExt, SeedableRng};

/// The random number generator. A seed gives the same numbers on every platform.
pub type Random = rand_pcg::Pcg64Mcg;

/// Returns one of the many independent generators that belong to `seed`. `stream` says which.
pub fn random(seed: u64, stream: u64) -> Random {
    let scrambled = Random::seed_from_u64(seed).next_u64();
    Random::seed_from_u64(scrambled.wrapping_add(stream))
}

/// Returns one of the `items` at random, or `None` if there are none.
///
/// It walks through the items twice, but draws exactly one random number and allocates nothing.
pub(super) fn pick<I: Iterator + Clone>(mut items: I, random: &mut Random) -> Option<I::Item> {
    let count = items.clone().count();
    items.nth(random.random_range(0..count.max(1)))
}

/// Returns how much the cost may rise in the next step of annealing.
///
/// This is the Metropolis rule in integers. `temperature` is 100 times the rise that is accepted
/// half of the time. So at a temperature of 300, a rise of 3 is accepted half of the time, a rise
/// of 6 a quarter of the time, and so on.
pub(super) fn accepted_rise(temperature: usize, random: &mut Random) -> usize {
    const FRACTION_STEPS: u32 = 256;

    // We need about -log2 of a uniform fraction. The leading zeros of a random word are the whole
    // part of that number, and a second draw approximates the fractional part.
    let whole = random.next_u32().leading_zeros();
    let fraction = random.next_u32() % FRACTION_STEPS;
    let halvings = (whole * FRACTION_STEPS + fraction) as usize;
    temperature.saturating_mul(halvings) / (FRACTION_STEPS as usize * 100)
}
