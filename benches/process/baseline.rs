//! A small program on the queue baseline: `queue-baseline PUZZLE WAY FILE`.
//!
//! `PUZZLE` is `water`, `keys` or `flood`, and `WAY` is 0 to search with branches or 1 without.
//! It prints the fewest moves and, but for the judge's `flood`, the route.

#[path = "../speed/queue/mod.rs"]
#[expect(dead_code, reason = "only two of the puzzles are needed")]
mod queue;

use queue::Puzzle;

fn main() {
    let args: Vec<_> = std::env::args().collect();
    let [_, puzzle, way, file] = &args[..] else {
        panic!("usage: PUZZLE WAY FILE")
    };
    let mut text = std::fs::read_to_string(file).expect("a file");
    if puzzle == "flood" {
        let respell = |symbol| match symbol {
            'X' => '#',
            'S' => '@',
            'D' => '>',
            '*' => '~',
            other => other,
        };
        text = text
            .split_once('\n')
            .expect("a header")
            .1
            .chars()
            .map(respell)
            .collect();
    }
    let mut ways = queue::with_routes(if puzzle == "keys" {
        Puzzle::Keys
    } else {
        Puzzle::Water
    });
    let route = ways[usize::from(way == "1")](&text).expect("a route");
    let shown = route.iter().filter(|_| puzzle != "flood");
    let shown: String = shown
        .map(|&step| [" U", " D", " L", " R"][usize::from(step)])
        .collect();
    println!("{}{shown}", route.len());
}
