//! Tests of the errors for invalid problem files. Each error must name its cause, point at a line
//! that is part of that cause, and say how to fix it.
//!
//! In a text of fields, `; ` separates the lines of the file. `cure()` returns the error's
//! suggestion.

use talchul::{Problem, Solver};

use super::{MAZE, file};

// The fields of more valid problems, to which the tests add invalid ones.
const EDGE: &str = "symbols.hero = 'S'; rules.goal = 'edge'";
const FLOOD: &str = "symbols.water = '~'; rules.goal = 'flood'";
const CORNERS: &str = "rules.start = 'top-left'; rules.exit = 'bottom-right'";
const FUNCTION: &str = "symbols.floor = '0'; symbols.wall = '1'; rules.start = 'top-left'; \
    rules.exit = 'bottom-right'; function.site = 'leetcode'; function.name = 'f'; function.arguments = ['grid']";
const JUDGED: &str =
    "symbols.hero = 'S'; symbols.exit = 'E'; limits.seconds = 1; limits.megabytes = 64";

/// Checks each pair in `extras`: some fields that make the valid file `base` invalid, and some
/// words. The error must contain those words, and must point at the first of the added lines.
#[track_caller]
fn assert_refused(base: &str, extras: &[(&str, &str)]) {
    Problem::from_toml(&file(base)).unwrap();
    for (extra, words) in extras {
        let error = Problem::from_toml(&file(&format!("{base}; {extra}"))).expect_err(extra);
        let message = format!("{}; {}", error.message(), error.cure());
        assert!(message.contains(words), "{extra}: {message}");
        assert_eq!(
            error.line(),
            file(base).lines().count() + 1,
            "{extra}: {message}"
        );
    }
}

#[test]
fn a_flood_is_refused_for_the_rule_that_it_cannot_have() {
    assert_refused(
        FLOOD,
        &[
            (
                "rules.motion = 'king'",
                "spreads only up, down, left and right; remove `motion`",
            ),
            (
                "rules.motion = 'knight'",
                "motion knight is how a hero moves",
            ),
            ("rules.motion = 'tilt'", "motion tilt is how a hero moves"),
            ("rules.limit = 3", "remove `limit` under [rules]"),
            ("rules.climbs = 1", "remove `climbs` under [rules]"),
            (
                "input.header = ['rows cols jumps']",
                "remove `jumps` from the header",
            ),
            (
                "symbols.keys = 'a'; symbols.doors = 'A'",
                "remove `keys` and `doors`",
            ),
            ("symbols.block = '*'", "remove `block`"),
            ("symbols.decoy = '&'", "remove `decoy`"),
            (
                "symbols.hero = '@'",
                "goal flood has no hero; remove this symbol",
            ),
            ("rules.exit = 'border'", "goal flood has no exit"),
            ("output.win = '{climbs}'", "{climbs} is about a hero"),
            (
                "output.win = '{slack}'; output.endless = '9'",
                "{slack} is about a hero",
            ),
            ("output.win = '{moves} {route}'", "no hero to take a route"),
        ],
    );
}

#[test]
fn rules_that_do_not_go_together_are_named() {
    assert_refused(
        MAZE,
        &[
            ("rules.limit = 0", "a limit of 0"),
            ("rules.goal = 'flood'", "a flood needs water"),
            ("rules.goal = 'keys'", "no keys to collect"),
            (
                "rules.goal = 'edge'; rules.motion = 'tilt'",
                "choose goal exit or stop",
            ),
            (
                "rules.goal = 'edge'; rules.motion = 'knight'",
                "motion knight does not go with goal edge",
            ),
            (
                "rules.jumps = 1; rules.motion = 'knight'",
                "does not go with jumps",
            ),
            (
                "input.header = ['side climbs']; rules.motion = 'tilt'",
                "remove `climbs` from the header",
            ),
            ("symbols.decoy = 'B'", "only motion tilt has decoys"),
            ("rules.distinct_keys = true", "no keys to tell apart"),
            (
                "rules.distinct_keys = true; symbols.keys = 'ab'",
                "`keys` has several",
            ),
            (
                "rules.distinct_keys = true; symbols.keys = 'a'; symbols.doors = 'A'",
                "remove `doors`",
            ),
            (
                "promises.paired_keys = true; symbols.keys = 'xy'; symbols.doors = 'X'",
                "key `y` has no door",
            ),
            ("promises.water = [1, 1]", "no water has one"),
            ("promises.limit = [1, 9]; rules.limit = 9", "remove them"),
            ("rules.start = 'border'", "not the whole border"),
            ("words.wall.en = ' '", "a word is empty"),
        ],
    );
    assert_refused(
        CORNERS,
        &[(
            "rules.walled_ends = true; output.win = '{climbs}'",
            "climbs or breaks walls",
        )],
    );
    assert_refused(
        "symbols.hero = 'S'; input.header = ['side', 'exit_row exit_col']",
        &[
            ("rules.walled_ends = true", "an exit that the header gives"),
            ("symbols.exit = 'E'", "the header gives the exit"),
        ],
    );
    assert_refused(
        EDGE,
        &[(
            "input.header = ['side exit_row exit_col']",
            "remove `exit_row` and `exit_col`",
        )],
    );
}

#[test]
fn a_header_is_refused_for_what_it_lacks() {
    assert_refused(
        MAZE,
        &[
            ("input.header = ['rows']", "`rows` without `cols`"),
            (
                "input.header = ['side start_col']",
                "`start_col` without `start_row`",
            ),
            ("input.header = ['side rows']", "the size stands twice"),
            (
                "input.header = []; input.cases = 'count'",
                "several cases needs the size",
            ),
            (
                "input.header = ['limit']",
                "that has a header needs the size",
            ),
            ("input.cells = 'numbers'", "with a [function]"),
        ],
    );
    assert_refused(
        CORNERS,
        &[("symbols.wall = '#'; input.cells = 'none'", "remove `wall`")],
    );
}

#[test]
fn an_output_is_refused_for_what_cannot_be_answered() {
    assert_refused(
        MAZE,
        &[
            (
                "output.win = '{moves} {cells}'",
                "{moves} and {cells}; remove one",
            ),
            ("output.lose = '{moves}'", "nothing is filled into `lose`"),
            ("output.win = '{slack}'", "wait for ever"),
            ("output.endless = 'oo'", "only for {slack}"),
            ("output.win = '{route}'", "after a word or a number"),
            ("output.win = '{route} {moves}'", "at the very end"),
            (
                "output.win = '{moves}:{route}'",
                "a space or a line break before it",
            ),
            (
                "output.win = '{climbs} {route}'",
                "does not go with {climbs}",
            ),
            (
                "output.win = 'Y {route}'; rules.motion = 'king'",
                "motion king it needs diagonal steps",
            ),
            (
                "output.win = 'Y {route}'; rules.jumps = 1",
                "needs a knight's moves",
            ),
            (
                "output.win = 'Y {route}'; symbols.block = '*'",
                "with blocks it needs waits",
            ),
            ("output.route = 'to-border'", "for goal edge, not exit"),
            (
                "rules.motion = 'tilt'; output.win = '{climbs}'",
                "{climbs} is for a maze",
            ),
            (
                "rules.climbs = 2; output.win = '{climbs}'",
                "remove `climbs` under [rules]",
            ),
            (
                "symbols.water = '~'; output.win = '{climbs}'",
                "does not go with water",
            ),
            (
                "rules.limit = 2; output.win = '{slack}'; output.endless = '9'",
                "does not go with a limit",
            ),
        ],
    );
    assert_refused(
        EDGE,
        &[("output.route = 'to-border'", "`win` has no {route}")],
    );
}

#[test]
fn a_function_returns_a_number_or_a_boolean() {
    let boolean = file(&format!(
        "{FUNCTION}; output.win = 'true'; output.lose = 'false'"
    ));
    let problem = Problem::from_toml(&boolean).unwrap();
    for (board, value) in [("[[0,0],[1,0]]", "true\n"), ("[[0,1],[1,0]]", "false\n")] {
        let levels = problem.read(board).unwrap();
        assert_eq!(problem.output(&levels, &mut Solver::new()).unwrap(), value);
    }
    assert_refused(
        FUNCTION,
        &[
            (
                "output.win = 'YES'",
                "only a whole number of 32 bits, or true or false",
            ),
            ("output.lose = '4000000000'", "of 32 bits"),
            (
                "output.lose = 'false'",
                "`win` is {moves} and `lose` is false",
            ),
            ("output.win = 'true'", "`win` is true and `lose` is -1"),
            ("output.prefix = '= '", "remove `prefix`"),
            (
                "symbols.keys = 'a'; symbols.doors = 'A'",
                "`a` of `keys` is not one",
            ),
            (
                "symbols.water = '-1'; input.cells = 'strings'",
                r#"set cells = "numbers""#,
            ),
            ("input.header = ['rows']", "has its own size"),
            ("input.cases = 'count'", "one board"),
        ],
    );
}

#[test]
fn sizes_that_the_judge_cannot_make_are_named() {
    for (promises, words) in [
        (
            "rows = [1, 70000], cols = [1, 2]",
            "a side of a board is at most 65535 cells; lower `rows`",
        ),
        (
            "rows = [1, 3000], cols = [1, 3000]",
            "these may be 3000 x 3000",
        ),
        ("rows = [0, 0], cols = [1, 2]", "raise `rows`"),
        (
            "rows = [1, 2], cols = [3, 4], square = true",
            "no number in common",
        ),
        (
            "rows = [1, 2], cols = [1, 2], cells = [5, 9]",
            "widen `cells`",
        ),
    ] {
        let error = Problem::from_toml(&file(&format!("{JUDGED}; promises = {{ {promises} }}")));
        let error = error.expect_err(promises);
        let message = format!("{}; {}", error.message(), error.cure());
        assert!(message.contains(words), "{promises}: {message}");
    }
}
