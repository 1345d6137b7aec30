//! Generated boards keep each promise of a problem file. An order that no board can meet is
//! refused.
//!
//! A problem's promises are the constraints that its statement puts on an input, such as the size
//! of a board. An order (`Order`) is a request to the generator: it says what kind of levels to
//! make.

use talchul::{Level, Order, Problem, analyze, generate, solve};

use super::{problem, round_trip};

/// A maze of up to 20 x 20 with walls and a hero. Each argument adds lines to one table of its
/// file.
fn maze(symbols: &str, rules: &str, promises: &str) -> &'static Problem {
    problem(&format!(
        "[symbols]\nwall = '#'\nhero = 'S'\n{symbols}
        [rules]\n{rules}
        [promises]\nrows = [2, 20]\ncols = [2, 20]\n{promises}"
    ))
}

fn order_for(problem: &Problem) -> Order {
    Order::for_problem(problem).with_effort(20_000)
}

/// The first level that `order` gives. Panics unless the level keeps every promise and can be won.
fn generated(problem: &Problem, order: &Order) -> Level {
    let source = problem.source();
    let mut batch = generate(order).unwrap_or_else(|error| panic!("{source}\n{error}"));
    let first = batch.next().unwrap();
    let level = first.unwrap_or_else(|unmet| panic!("{source}\n{unmet:?}"));

    let level = round_trip(problem, level);
    assert!(solve(&level).route().is_some(), "{source}\n{level}");
    level
}

/// Checks that a generated level has `expected` cells that hold one of the `symbols`. Those are the
/// symbols of a level file, such as `>` for an exit, and not those of the problem.
#[track_caller]
fn assert_count(problem: &Problem, symbols: &str, expected: usize) {
    let level = generated(problem, &order_for(problem));
    let count = level
        .cells()
        .filter(|cell| symbols.contains(cell.symbol()))
        .count();
    assert_eq!(count, expected, "{}\n{level}", problem.source());
}

/// Checks that `order` is refused with a message that contains `cause`.
#[track_caller]
fn assert_refused(order: &Order, cause: &str) {
    let Err(error) = generate(order) else {
        panic!("the order was accepted, though: {cause}");
    };
    let refusal = error.to_string();
    assert!(refusal.contains(cause), "{cause}: {refusal:?}");
}

#[test]
fn a_board_has_as_many_exits_as_are_promised() {
    let exit = "exit = 'E'";
    assert_count(maze(exit, "", "exits = [2, 2]"), ">", 2);
    assert_count(maze(exit, "", "exits = [9, 9]\nborder = true"), ">", 9);
    assert_count(maze(exit, "motion = 'knight'", "exits = [3, 3]"), ">", 3);
}

#[test]
fn a_board_has_as_many_sources_as_are_promised() {
    let water = "exit = 'E'\nwater = 'F'";
    assert_count(maze(water, "", "water = [0, 0]"), "~", 0);
    assert_count(maze(water, "", "water = [1, 1]"), "~", 1);
    assert_count(maze(water, "", "water = [2, 2]"), "~", 2);

    let from_corner = maze(water, "start = 'top-left'", "water = [12, 12]");
    assert_count(from_corner, "~", 12);
    let to_edge = maze("water = 'F'", "goal = 'edge'", "water = [3, 3]");
    assert_count(to_edge, "~", 3);
}

#[test]
fn a_board_has_as_many_keys_as_are_promised() {
    let two_letters = "exit = 'E'\nkeys = 'xy'\ndoors = 'XY'";
    assert_count(maze(two_letters, "", "keys = [5, 5]"), "ab", 5);
    let paired = maze(two_letters, "", "keys = [2, 2]\npaired_keys = true");
    assert_count(paired, "abAB", 4);

    assert_count(maze("exit = 'E'\nkeys = 'x'", "", "keys = [3, 3]"), "a", 3);

    let collect_all = "goal = 'keys'\ndistinct_keys = true";
    let coins = maze("keys = '$'", collect_all, "keys = [7, 7]");
    assert_count(coins, "abcdefgh", 7);
}

#[test]
fn a_board_has_as_many_decoys_as_are_promised() {
    let symbols = "exit = 'E'\ndecoy = 'D'";
    assert_count(maze(symbols, "motion = 'tilt'", "decoys = [2, 2]"), "&", 2);
}

#[test]
fn promised_symbols_are_there_even_if_another_mechanic_is_ordered() {
    let symbols = "exit = 'E'\nwater = 'F'\nkeys = 'x'\ndoors = 'X'";
    let problem = maze(symbols, "", "water = [2, 3]\nkeys = [1, 1]");

    for (order, ordered_mechanic) in [
        (order_for(problem).with_keys(), "key a"),
        (order_for(problem).with_water(), "water"),
    ] {
        // `generated` checks the promises.
        let level = generated(problem, &order);
        for unused in analyze(&level).unused().unwrap() {
            assert_ne!(unused.to_string(), ordered_mechanic, "{level}");
        }
    }
}

#[test]
fn the_size_grows_to_hold_what_is_promised() {
    let problem = problem(
        "symbols = { wall = '#', hero = 'S', exit = 'E' }
        promises = { rows = [1, 60], cols = [1, 60], exits = [200, 200] }",
    );
    assert_count(problem, ">", 200);
}

#[test]
fn a_limit_in_the_header_stays_within_the_cells_if_that_is_promised() {
    let problem = problem(
        "symbols = { wall = '#', hero = 'S', exit = 'E' }
        input = { header = ['rows cols limit'] }
        promises = { rows = [1, 6], cols = [1, 6], limit = [1, 999], counts_within_cells = true }",
    );
    let level = generated(problem, &order_for(problem));
    assert!(level.settings().limit.unwrap() <= 6 * 6);
}

#[test]
fn an_order_for_a_mechanic_that_the_problem_lacks_is_refused() {
    let dry = maze("exit = 'E'\nwater = 'F'", "", "water = [0, 0]");
    assert_refused(&order_for(dry).with_water(), "has no water");

    let no_doors = maze("exit = 'E'\nkeys = 'x'", "", "");
    assert_refused(&order_for(no_doors).with_keys(), "has no doors");

    let one_door = maze("exit = 'E'\nkeys = 'xy'\ndoors = 'X'", "", "");
    assert_refused(&order_for(one_door).with_key_count(2), "have a door");
}

#[test]
fn an_order_for_a_problem_with_no_way_out_is_refused() {
    let no_exit = maze("exit = 'E'", "", "exits = [0, 0]");
    assert_refused(&order_for(no_exit), "promises no exit");

    let walled_edge = maze("", "goal = 'edge'", "border = true");
    assert_refused(&order_for(walled_edge), "cannot reach the edge");

    let walled_border = maze("", "exit = 'border'", "border = true");
    assert_refused(&order_for(walled_border), "no floor on the border");
}

#[test]
fn an_order_for_too_small_a_board_is_refused() {
    let nine_exits = maze("exit = 'E'", "", "exits = [9, 9]");
    let three_by_three = order_for(nine_exits).with_rows(3).with_cols(3);
    assert_refused(&three_by_three, "takes 10 cells");

    let top_to_bottom = maze("exit = 'E'", "start = 'top-left'\nexit = 'bottom-left'", "");
    assert_refused(&order_for(top_to_bottom).with_rows(1), "the same corner");
}
