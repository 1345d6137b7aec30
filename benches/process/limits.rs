//! These tables show how the program's time and memory grow with the map, and how closely the
//! program keeps to `--max-memory` and `--timeout`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::board::{Board, Ground};
use crate::{TALCHUL, measure_usage, water};

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";

/// The exit codes of `talchul solve`.
pub const SOLVED: i32 = 0;
const GAVE_UP: i32 = 3;

/// Makes a random board with the given side. It may fail, and is then called again.
type Make = fn(usize, &mut Pcg64) -> Option<Board>;

/// Runs `talchul solve` `rounds` times, and expects the exit code `code`. Returns the best time and
/// the highest peak of memory in MiB, which is NaN where it cannot be measured.
pub fn solve(file: &Path, flags: &str, code: i32, rounds: usize) -> (Duration, f64) {
    let mut command = Command::new(TALCHUL);
    command
        .arg("solve")
        .args(flags.split_whitespace())
        .arg(file);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let runs: Vec<_> = (0..rounds)
        .filter_map(|_| measure_usage(&mut command, code))
        .collect();

    let best_time = runs.iter().map(|run| run.time).min().expect("a run");
    let peak_kib = runs.iter().filter_map(|run| run.peak_kib).max();
    (best_time, peak_kib.map_or(f64::NAN, f64::from) / 1024.0)
}

fn gated_keys(side: usize, rng: &mut Pcg64) -> Option<Board> {
    let mut board = Board::new(Ground::Rocks, side, rng);
    board.gate(6, rng)?;
    Some(board)
}

/// Makes a board with the water and the hero in one corner and the exit in the opposite one.
fn corner_to_corner(side: usize, rng: &mut Pcg64) -> Board {
    let mut board = Board::scattered(side, 0.2, rng);
    board.cells[0] = b'~';
    board.cells[side + 2] = b'@';
    board.cells[side * side - 1] = b'>';
    board
}

/// Prints the time and the memory for maps of several sizes. `file` is a scratch file.
pub fn growth(file: &Path) {
    // Each row has a name, the sides to measure, and the function that makes the boards.
    let kinds: [(&str, &[usize], Make); 3] = [
        ("water, rocks", &[1295, 4096], |side, rng| {
            water(Ground::Rocks, side, rng)
        }),
        ("keys, 6 gated, rocks", &[1024, 3238], gated_keys),
        ("water, 2^28 cells", &[16384], |side, rng| {
            Some(corner_to_corner(side, rng))
        }),
    ];

    println!("\n| Map | Side | Time | Peak memory | Bytes a cell beyond the text |");
    println!("|---|--:|--:|--:|--:|");
    for (name, sides, make) in kinds {
        for &side in sides {
            print_growth_row(name, side, make, file);
        }
    }
}

/// Prints the mean time and the highest peak of memory over a few solvable boards.
fn print_growth_row(name: &str, side: usize, make: Make, file: &Path) {
    let boards: u8 = if side > 5000 { 1 } else { 6 };
    let mut rng = Pcg64::seed_from_u64(1);
    let texts = std::iter::repeat_with(|| make(side, &mut rng))
        .flatten()
        .map(|board| board.text());
    let is_solvable = |text: &String| {
        text.parse()
            .is_ok_and(|level| talchul::solve(&level).route().is_some())
    };

    let mut time = Duration::ZERO;
    let mut peak = 0.0_f64;
    for text in texts.filter(is_solvable).take(boards.into()) {
        fs::write(file, text).expect("room for a board");
        let (board_time, board_peak) = solve(file, "", SOLVED, 3);
        time += board_time / boards.into();
        peak = peak.max(board_peak);
    }

    // The text of the map takes one byte for each cell.
    let cells = f64::from(u32::try_from(side * side).expect("at most 2^28"));
    let beyond_text = peak * 1_048_576.0 / cells - 1.0;
    println!("| {name} | {side} | {time:.1?} | {peak:.0} MiB | {beyond_text:.2} |");
}

/// Prints the memory and the time that the program really uses on levels that no budget is enough
/// for. `file` is a scratch file.
pub fn budgets(file: &Path) {
    let rng = &mut Pcg64::seed_from_u64(1);

    // The exit is in the top left corner, at the end of a corridor of 26 doors.
    let mut keys = Board::scattered(200, 0.1, rng);
    keys.cells[200..=227].fill(b'#');
    keys.cells[0] = b'>';
    keys.cells[1..27].copy_from_slice(&LETTERS.to_ascii_uppercase());
    keys.cells[27] = b'.';
    let keys_and_hero = [LETTERS.repeat(3), vec![b'@']].concat();
    keys.scatter(&keys_and_hero, rng)
        .expect("room for the keys");
    let without_blocks = keys.text();
    keys.sprinkle(b'*', 0.02, rng);
    let mut marbles = Board::scattered(60, 0.2, rng);
    marbles
        .scatter(b">@@@@@@@@&&&&&&&&", rng)
        .expect("room for the marbles");

    println!(
        "\n| Level | Peak with `--max-memory 256MiB` | Time with `--timeout 2` |\n|---|--:|--:|"
    );
    for (name, text, flags) in [
        ("26 keys in three copies, 200²", without_blocks.clone(), ""),
        ("the same under blocks", keys.text(), ""),
        (
            "the same by king's moves",
            without_blocks.clone(),
            "--motion king",
        ),
        (
            "the same on the reference",
            without_blocks,
            "--engine reference",
        ),
        ("16 marbles, 60²", marbles.text(), "--motion tilt"),
    ] {
        fs::write(file, text).expect("room for a board");
        let (_, peak) = solve(file, &format!("{flags} --max-memory 256MiB"), GAVE_UP, 1);
        let (time, _) = solve(file, &format!("{flags} --timeout 2"), GAVE_UP, 1);
        println!("| {name} | {peak:.0} MiB | {time:.2?} |");
    }
}
