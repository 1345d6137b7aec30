//! How time and memory grow with the map, and how closely the budgets are kept.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::board::{Board, Ground};
use crate::{TALCHUL, time_and_peak, water};

const LETTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyz";

type Make = fn(usize, &mut Pcg64) -> Option<Board>;

/// The best time and the highest peak, in MiB, of `talchul solve`.
fn solve(file: &Path, flags: &str, code: i32, rounds: usize) -> (Duration, f64) {
    let mut command = Command::new(TALCHUL);
    command
        .arg("solve")
        .args(flags.split_whitespace())
        .arg(file);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let runs: Vec<_> = (0..rounds)
        .filter_map(|_| time_and_peak(&mut command, code))
        .collect();
    let kib = runs
        .iter()
        .filter_map(|run| u32::try_from(run.1?).ok())
        .max();
    (
        runs.iter().map(|run| run.0).min().expect("a run"),
        kib.map_or(f64::NAN, f64::from) / 1024.0,
    )
}

pub fn growth(file: &Path) {
    let kinds: [(&str, [usize; 2], Make); 3] = [
        ("water, rocks", [1295, 4096], |side, rng| {
            water(Ground::Rocks, side, rng)
        }),
        ("keys, 6 gated, rocks", [1024, 3238], |side, rng| {
            let mut board = Board::new(Ground::Rocks, side, rng);
            board.gate(6, rng).map(|()| board)
        }),
        ("water, 2^28 cells", [16384, 0], |side, rng| {
            let mut board = Board::scattered(side, 0.2, rng);
            let last = side * side - 1;
            (board.cells[0], board.cells[side + 2], board.cells[last]) = (b'~', b'@', b'>');
            Some(board)
        }),
    ];
    println!(
        "\n| Map | Side | Time | Peak memory | Bytes a cell beyond the text |\n|---|--:|--:|--:|--:|"
    );
    for (name, sides, make) in kinds {
        for side in sides.into_iter().filter(|&side| side > 0) {
            let (mut rng, boards) = (Pcg64::seed_from_u64(1), if side > 5000 { 1_u8 } else { 6 });
            let texts = std::iter::repeat_with(|| make(side, &mut rng))
                .flatten()
                .map(|it| it.text());
            let is_solvable = |text: &String| {
                text.parse()
                    .is_ok_and(|it| talchul::solve(&it).route().is_some())
            };
            let (mut time, mut peak) = (Duration::ZERO, 0.0_f64);
            for text in texts.filter(is_solvable).take(boards.into()) {
                fs::write(file, text).expect("room for a board");
                let run = solve(file, "", 0, 3);
                (time, peak) = (time + run.0 / boards.into(), peak.max(run.1));
            }
            let cells = f64::from(u32::try_from(side * side).expect("at most 2^28"));
            let beyond = peak * 1_048_576.0 / cells - 1.0;
            println!("| {name} | {side} | {time:.1?} | {peak:.0} MiB | {beyond:.2} |");
        }
    }
}

pub fn budgets(file: &Path) {
    let rng = &mut Pcg64::seed_from_u64(1);
    let scatter = |board: &mut Board, symbols: &[u8], rng: &mut Pcg64| {
        assert!(
            symbols
                .iter()
                .all(|&symbol| board.place(symbol, rng, |_, _| true).is_some())
        );
    };
    let mut keys = Board::scattered(200, 0.1, rng);
    keys.cells[200..=227].fill(b'#');
    keys.cells[0] = b'>';
    keys.cells[1..27].copy_from_slice(&LETTERS.to_ascii_uppercase());
    keys.cells[27] = b'.';
    scatter(&mut keys, &[LETTERS.repeat(3), vec![b'@']].concat(), rng);
    let dry = keys.text();
    keys.sprinkle(b'*', 0.02, rng);
    let mut marbles = Board::scattered(60, 0.2, rng);
    scatter(&mut marbles, b">@@@@@@@@&&&&&&&&", rng);

    println!(
        "\n| Level | Peak with `--max-memory 256MiB` | Time with `--timeout 2` |\n|---|--:|--:|"
    );
    for (name, text, flags) in [
        ("26 keys in three copies, 200²", dry.clone(), ""),
        ("the same under blocks", keys.text(), ""),
        ("the same by king's moves", dry.clone(), "--motion king"),
        ("the same on the reference", dry, "--engine reference"),
        ("16 marbles, 60²", marbles.text(), "--motion tilt"),
    ] {
        fs::write(file, text).expect("room for a board");
        let (_, peak) = solve(file, &format!("{flags} --max-memory 256MiB"), 3, 1);
        let (time, _) = solve(file, &format!("{flags} --timeout 2"), 3, 1);
        println!("| {name} | {peak:.0} MiB | {time:.2?} |");
    }
}
