//! Generated boards keep each promise of a problem file, and an order that none can meet is refused.

use talchul::{Order, Problem, analyze, generate};

use super::{count, generated, problem};

/// A maze of up to 20 x 20, with more `symbols`, `rules` and `promises`.
fn maze(symbols: &str, rules: &str, promises: &str) -> &'static Problem {
    problem(&format!(
        "[symbols]\nwall = '#'\nhero = 'S'\n{symbols}
        [rules]\n{rules}
        [promises]\nrows = [2, 20]\ncols = [2, 20]\n{promises}"
    ))
}

fn order(problem: &Problem) -> Order {
    Order::for_problem(problem).with_effort(20_000)
}

#[test]
fn a_board_has_as_many_of_each_symbol_as_are_promised() {
    let water = "exit = 'E'\nwater = 'F'";
    let keys = "exit = 'E'\nkeys = 'xy'\ndoors = 'XY'";
    let coins = "goal = 'keys'\ndistinct_keys = true";
    for (symbols, rules, promises, counted, number) in [
        ("exit = 'E'", "", "exits = [2, 2]", ">", 2),
        ("exit = 'E'", "", "exits = [9, 9]\nborder = true", ">", 9),
        ("exit = 'E'", "motion = 'knight'", "exits = [3, 3]", ">", 3),
        (water, "", "water = [0, 0]", "~", 0),
        (water, "", "water = [1, 1]", "~", 1),
        (water, "", "water = [2, 2]", "~", 2),
        (water, "start = 'top-left'", "water = [12, 12]", "~", 12),
        ("water = 'F'", "goal = 'edge'", "water = [3, 3]", "~", 3),
        (keys, "", "keys = [5, 5]", "ab", 5),
        (keys, "", "keys = [2, 2]\npaired_keys = true", "abAB", 4),
        ("exit = 'E'\nkeys = 'x'", "", "keys = [3, 3]", "a", 3),
        ("keys = '$'", coins, "keys = [7, 7]", "abcdefgh", 7),
        (
            "exit = 'E'\ndecoy = 'D'",
            "motion = 'tilt'",
            "decoys = [2, 2]",
            "&",
            2,
        ),
    ] {
        let problem = maze(symbols, rules, promises);
        let level = generated(problem, &order(problem));
        assert_eq!(
            count(&level, counted),
            number,
            "{}\n{level}",
            problem.source()
        );
    }
}

#[test]
fn what_is_promised_is_there_even_if_another_mechanic_is_ordered() {
    let symbols = "exit = 'E'\nwater = 'F'\nkeys = 'x'\ndoors = 'X'";
    let problem = maze(symbols, "", "water = [2, 3]\nkeys = [1, 1]");
    for (order, mechanic) in [
        (order(problem).with_keys(), "key a"),
        (order(problem).with_water(), "water"),
    ] {
        let level = generated(problem, &order);
        let unused = analyze(&level).unused().unwrap();
        assert!(
            unused.iter().all(|unused| unused.to_string() != mechanic),
            "{level}"
        );
    }
}

#[test]
fn the_size_grows_to_hold_what_is_promised() {
    let problem = problem(
        "symbols = { wall = '#', hero = 'S', exit = 'E' }
        promises = { rows = [1, 60], cols = [1, 60], exits = [200, 200] }",
    );
    assert_eq!(count(&generated(problem, &order(problem)), ">"), 200);
}

#[test]
fn a_limit_in_the_header_stays_within_the_cells_if_that_is_promised() {
    let problem = problem(
        "symbols = { wall = '#', hero = 'S', exit = 'E' }
        input = { header = ['rows cols limit'] }
        promises = { rows = [1, 6], cols = [1, 6], limit = [1, 999], counts_within_cells = true }",
    );
    assert!(
        generated(problem, &order(problem))
            .settings()
            .limit
            .unwrap()
            <= 36
    );
}

#[test]
fn an_order_that_the_promises_rule_out_is_refused_with_the_cause() {
    let plain = |symbols, rules, promises| order(maze(symbols, rules, promises));
    let exit = "exit = 'E'";
    for (order, cause) in [
        (
            plain("exit = 'E'\nwater = 'F'", "", "water = [0, 0]").with_water(),
            "has no water",
        ),
        (
            plain("exit = 'E'\nkeys = 'x'", "", "").with_keys(),
            "has no doors",
        ),
        (
            plain("exit = 'E'\nkeys = 'xy'\ndoors = 'X'", "", "").with_key_count(2),
            "have a door",
        ),
        (plain(exit, "", "exits = [0, 0]"), "promises no exit"),
        (
            plain(exit, "", "exits = [9, 9]").with_rows(3).with_cols(3),
            "takes 10 cells",
        ),
        (
            plain("", "goal = 'edge'", "border = true"),
            "cannot reach the edge",
        ),
        (
            plain("", "exit = 'border'", "border = true"),
            "no floor on the border",
        ),
        (
            plain(exit, "start = 'top-left'\nexit = 'bottom-left'", "").with_rows(1),
            "the same corner",
        ),
    ] {
        let refusal = generate(&order)
            .err()
            .map(|error| error.to_string())
            .unwrap_or_default();
        assert!(refusal.contains(cause), "{cause}: {refusal:?}");
    }
}
