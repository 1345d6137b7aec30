//! Small routes, and the exact lines that they are drawn as.

use talchul_core::level::{Goal, Motion, Settings};
use talchul_core::problem::Problem;
use talchul_core::rules::Route;

use super::*;

/// A level whose `map` has `/` between its rows.
fn level(map: &str, motion: Motion, goal: Goal) -> Level {
    Level::from_map(&map.replace('/', "\n"), Settings::new(motion, goal)).unwrap()
}

fn lines(diagram: Diagram<'_>) -> Vec<String> {
    let text = diagram.document().to_plain_text();
    text.lines().map(String::from).collect()
}

fn route(text: &str) -> Route {
    text.parse().unwrap()
}

#[test]
fn a_simple_route_is_one_line_on_one_map() {
    let level = level("@../##./>..", Motion::Walk, Goal::Exit);
    let drawn = lines(Diagram::new(&level, &route("R R D D L L")));
    assert_eq!(drawn, [" @---+", " # # |", " >---+"]);
}

#[test]
fn a_route_that_doubles_back_is_cut_into_legs() {
    let level = level("a.@A>", Motion::Walk, Goal::Exit);
    let drawn = lines(Diagram::new(&level, &route("L L R R R R")));
    assert_eq!(
        drawn,
        [
            " 1-2: L L        3-6: R R R R",
            " a---@ A >       @-----A->"
        ]
    );
}

#[test]
fn marbles_roll_in_a_problems_symbols() {
    let level = level("&../@../##>", Motion::Tilt, Goal::Exit);
    let legend = &Problem::named("marbles").unwrap().legend;
    let drawn = lines(Diagram::new(&level, &route("R")).with_legend(legend));
    assert_eq!(drawn, [" B====", " R---+", " # # O"]);
}

#[test]
fn a_route_stops_at_an_illegal_move_and_may_leave_the_map() {
    let level = level(".@#", Motion::Walk, Goal::Edge);
    assert_eq!(lines(Diagram::new(&level, &route("L L"))), ["---@ #"]);
    let blocked = route("R L");
    assert_eq!(
        lines(Diagram::new(&level, &blocked).marked(Pos::new(0, 2))),
        [" . @[#]"]
    );
}

#[test]
fn a_climb_is_a_peak_and_a_jump_its_number() {
    let settings = Settings::default().with_climbs(1).with_jumps(1);
    let level = Level::from_map("@#...\n###.>", settings).unwrap();
    assert_eq!(
        lines(Diagram::new(&level, &route("R R2D R"))),
        [" @-^ . . .", " # # # 2->"]
    );
}

#[test]
fn too_many_legs_become_one_panel() {
    let level = level("@./#>", Motion::Walk, Goal::Exit);
    assert_eq!(
        lines(Diagram::new(&level, &route(&"R L ".repeat(99)))),
        [" @-+", " # >"]
    );
}
