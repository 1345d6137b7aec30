//! The random inputs that the judge tries once a program has passed the fixed tests.

use rand::RngExt;
use talchul_core::generate::random;
use talchul_core::level::Board;
use talchul_core::problem::Problem;

use super::BoardGenerator;
use super::positions::is_quick_in_bulk;
use super::several_cases::most_cases;

/// A stream of inputs, which is the same for the same `seed`. With `one_small`, each input is a
/// single small board.
///
/// Each input gets a fixed amount of work, and the stream ends if that work finds no board that the
/// solver can answer. With `one_small`, callers take hundreds of boards before they run any. So all
/// those boards share one amount of work, and the stream ends when it is used up.
pub(crate) fn random_inputs<'a>(
    problem: &'static Problem,
    seed: u64,
    one_small: bool,
    is_cancelled: impl Fn() -> bool + 'a,
) -> impl Iterator<Item = Vec<Board>> + 'a {
    let mut generator = BoardGenerator::new(problem, random(seed, 1)).until(is_cancelled);
    std::iter::from_fn(move || {
        if one_small {
            let board = first_answerable(&mut generator, BoardGenerator::small)?;
            Some(vec![board])
        } else {
            any_input(&mut generator)
        }
    })
}

/// An input of any size. If it has several cases, only the first may be slow to solve.
fn any_input(generator: &mut BoardGenerator<'_>) -> Option<Vec<Board>> {
    generator.begin_group();
    let cases = match most_cases(generator.problem) {
        Some(most) => generator.random.random_range(1..=most.div_ceil(4)),
        None => 1,
    };

    let mut boards = vec![first_answerable(generator, BoardGenerator::any)?];
    for _ in 1..cases {
        if let Some(board) = generator.any()
            && is_quick_in_bulk(&board)
        {
            boards.push(board);
        }
    }
    Some(boards)
}

/// The first board from `make` that the solver can answer. The loop ends at the latest when the
/// generator's work is spent, since `make` then gives `None`.
fn first_answerable<'a>(
    generator: &mut BoardGenerator<'a>,
    make: fn(&mut BoardGenerator<'a>) -> Option<Board>,
) -> Option<Board> {
    loop {
        let board = make(generator)?;
        if generator.oracle.can_answer(&board) {
            return Some(board);
        }
    }
}
