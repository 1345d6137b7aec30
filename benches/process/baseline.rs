//! This is the small program that the `process` benchmark compares talchul with. It runs the queue
//! baseline on a file: `queue-baseline PUZZLE VARIANT FILE`.
//!
//! `PUZZLE` is `water`, `keys` or `flood`. `VARIANT` is 0 for the search with branches, or 1 for
//! the branchless search. The program prints the fewest moves and the route. For `flood`, which is
//! a judge's input, it prints no route.

#[path = "../speed/queue/mod.rs"]
#[expect(dead_code, reason = "only two of the puzzles are needed")]
mod queue;

use queue::Puzzle;

/// Turns an input of the problem `flood` into a map with the symbols of level files.
fn map_of_flood_input(input: &str) -> String {
    let (_header, rows) = input.split_once('\n').expect("a header");
    let translate = |symbol| match symbol {
        'X' => '#',
        'S' => '@',
        'D' => '>',
        '*' => '~',
        other => other,
    };
    rows.chars().map(translate).collect()
}

fn main() {
    let args: Vec<_> = std::env::args().collect();
    let [_, puzzle, variant, file] = &args[..] else {
        panic!("usage: PUZZLE VARIANT FILE")
    };
    let is_judges_input = puzzle == "flood";

    let mut text = std::fs::read_to_string(file).expect("a file");
    if is_judges_input {
        text = map_of_flood_input(&text);
    }

    let kind = if puzzle == "keys" {
        Puzzle::Keys
    } else {
        Puzzle::Water
    };
    let variant: usize = variant.parse().expect("0 or 1");
    let mut searches = queue::with_routes(kind);
    let route = searches[variant](&text).expect("a route");

    let shown: String = if is_judges_input {
        String::new()
    } else {
        let names = [" U", " D", " L", " R"];
        route.iter().map(|&step| names[usize::from(step)]).collect()
    };
    println!("{}{shown}", route.len());
}
