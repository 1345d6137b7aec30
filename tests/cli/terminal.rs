//! These tests run `talchul play` and `talchul show` in a real pseudo-terminal. They type keys, and
//! read the screen through a terminal emulator.

#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use serde_json::{Value, json};

use crate::exit;

/// The code that a terminal sends for the right arrow key.
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const END: &str = "\x1b[F";
/// The longest wait for output. Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(30);

/// Whether the program may use colours.
#[derive(Clone, Copy, PartialEq)]
enum Colour {
    On,
    Off,
}

/// A running program, and the terminal that it runs in.
struct Terminal {
    pty: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    /// The program's output, which a thread reads and passes on.
    output: Receiver<Vec<u8>>,
    /// The emulator, which turns that output into a screen.
    parser: vt100::Parser,
    /// The terminal's modes (its termios settings) before the program began.
    modes: String,
    _folder: tempfile::TempDir,
}

/// Starts a thread that passes on everything from `reader`, so that a test can wait with a timeout.
fn read_in_background(mut reader: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(len @ 1..) = reader.read(&mut bytes) {
            if sender.send(bytes[..len].to_vec()).is_err() {
                break;
            }
        }
    });
    receiver
}

impl Terminal {
    /// Starts talchul in a new folder, in which the file named `level` holds `level`.
    fn run(args: &[&str], level: &Value, colour: Colour) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("level"), level.to_string()).unwrap();
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes = format!("{:?}", pty.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_talchul"));
        command.args(args);
        command.cwd(folder.path());
        command.env_clear();
        command.env("TERM", "xterm-256color");
        command.env("NO_COLOR", if colour == Colour::On { "" } else { "1" });
        let child = pty.slave.spawn_command(command).unwrap();

        let output = read_in_background(pty.master.try_clone_reader().unwrap());
        let keyboard = pty.master.take_writer().unwrap();
        let parser = vt100::Parser::new(24, 80, 0);
        Self {
            pty: pty.master,
            child,
            keyboard,
            output,
            parser,
            modes,
            _folder: folder,
        }
    }

    /// Starts a game of `level`, and waits for its first screen.
    fn play(level: &Value) -> Self {
        let mut terminal = Self::run(&["play", "level"], level, Colour::Off);
        terminal.wait_for("Esc leave");
        terminal
    }

    /// Types `keys`, and waits until the screen shows `text`.
    #[track_caller]
    fn press(&mut self, keys: &str, text: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        while !self.text().contains(text) {
            let Ok(bytes) = self.output.recv_timeout(TIMEOUT) else {
                panic!("no {text:?} in:\n{}", self.text());
            };
            self.parser.process(&bytes);
        }
        self
    }

    /// Waits until the screen shows `text`.
    #[track_caller]
    fn wait_for(&mut self, text: &str) -> &mut Self {
        self.press("", text)
    }

    /// Returns the text on the screen.
    fn text(&self) -> String {
        self.parser.screen().contents()
    }

    fn has_background_colour(&self) -> bool {
        let cells = (0..24).flat_map(|row| (0..80).map(move |col| (row, col)));
        let mut cells = cells.filter_map(|(row, col)| self.parser.screen().cell(row, col));
        cells.any(|cell| cell.bgcolor() != vt100::Color::Default)
    }

    /// Types `keys`, and waits for the program to end. Asserts that the terminal has been restored,
    /// and returns the exit code.
    #[track_caller]
    fn end(&mut self, keys: &str) -> u32 {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        loop {
            match self.output.recv_timeout(TIMEOUT) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("it is still running:\n{}", self.text()),
            }
        }

        let screen = self.parser.screen();
        assert!(!screen.alternate_screen());
        assert!(!screen.hide_cursor());
        assert_eq!(format!("{:?}", self.pty.get_termios().unwrap()), self.modes);
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn a_level_is_played_with_arrows_and_letters() {
    let mut game = Terminal::play(&json!({ "map": "a.@A>" }));
    game.wait_for("Moves: 0   Fewest: 6   Keys: none");
    game.press(RIGHT, "the door at row 1, column 4 needs key a");
    game.press(LEFT, "Moves: 1")
        .press("A", "Moves: 2   Fewest: 6   Keys: a");
    game.press(" dddd", "You won in 7 moves; it can be done in 6.");
    // `ㅁ` and `ㅇ` are what the keys `a` and `d` type on a Korean keyboard.
    game.press("r", "Moves: 0")
        .press("ㅁaㅇddd", "You won in 6 moves, the fewest possible.");
    assert_eq!(game.end("\r"), 0);
}

#[test]
fn a_dead_end_is_reported_at_once_and_can_be_undone() {
    let mut game = Terminal::play(&json!({ "map": "~.@..>" }));
    game.press(" ", "Moves: 1")
        .press("h", "Hint: right. From here it takes 3 moves.");
    game.press(" ", "That move loses: the water catches up");
    game.press("uu", "Moves: 0");

    let mut game = Terminal::play(&json!({ "map": ".@.>", "limit": 3 }));
    game.press("a", "can no longer be won")
        .press("u", "The hero wins on reaching an exit.");
    Terminal::play(&json!({ "map": "@#>" })).wait_for("This level cannot be won.");
}

#[test]
fn a_king_has_keys_for_the_diagonals() {
    let mut game = Terminal::play(&json!({ "map": ["#.#>", "@#.#", "#.##"], "motion": "king" }));
    game.press("ezcq", "Moves: 4")
        .press("939", "You won in 7 moves");
}

#[test]
fn a_jump_is_made_by_the_number_on_its_landing() {
    let mut game = Terminal::play(&json!({ "map": ["@#...", "##..>"], "jumps": 1 }));
    game.wait_for("Jumps left: 1")
        .wait_for("<3>")
        .wait_for("1-8 jump");
    assert_eq!(
        game.text().matches('<').count(),
        1,
        "only legal jumps are numbered"
    );
    game.press("6", "a jump may not leave the map")
        .press("h", "Hint: jump two right, one down (3).");
    game.press("3", "Jumps left: 0")
        .press("2", "no jump to make");
    assert!(!game.text().contains('<'));
    game.press("u", "Jumps left: 1")
        .press("3dd", "You won in 3 moves");

    let mut game = Terminal::play(&json!({ "map": ["@..", "..>"], "motion": "knight" }));
    game.press(RIGHT, "a knight can only jump or wait")
        .press("3", "You won in 1 move");
}

#[test]
fn the_digits_go_clockwise_round_a_knight() {
    let map = [".....", ".....", "..@..", ".....", "....>"];
    let mut game = Terminal::play(&json!({ "map": map, "motion": "knight" }));

    // Each landing cell shows its digit as `<1>`. They are collected in reading order.
    let digits: String = game
        .text()
        .split('<')
        .skip(1)
        .map(|rest| &rest[..1])
        .collect();
    assert_eq!(digits, "81726354");
    game.press("15263748", "Moves: 8");
}

#[test]
fn a_wall_is_climbed_by_walking_into_it() {
    let mut game = Terminal::play(&json!({ "map": "@#.>", "climbs": 1 }));
    game.wait_for("Climbs left: 1").press("i", "At most once");
    game.press("d", "Climbs left: 0")
        .press("d", "|--|")
        .press("a", "a wall is in the way");
    Terminal::run(&["play"], &Value::Null, Colour::Off)
        .wait_for("jumps, keys")
        .wait_for("tilt, stop");
}

#[test]
fn long_rules_are_shown_to_their_end() {
    let map = ["@&aA.*", "#bB~.>"];
    let level = json!({ "map": map, "motion": "tilt", "goal": "stop", "limit": 77 });
    let mut game = Terminal::play(&level);
    game.press("i", "Each move tilts").wait_for("77 moves");
    game.press("i", "Moves: 0");
}

#[test]
fn a_large_map_scrolls_with_the_hero() {
    let mut rows = vec![".".repeat(100); 100];
    rows[0].replace_range(..1, "@");
    rows[99].replace_range(99.., ">");
    let mut game = Terminal::play(&json!({ "map": rows }));
    game.wait_for("rows 1-17 of 100, columns 1-39 of 100");
    game.press(
        &"sd".repeat(98),
        "rows 84-100 of 100, columns 62-100 of 100",
    )
    .wait_for(">>");
    game.pty
        .resize(PtySize {
            rows: 12,
            cols: 42,
            ..PtySize::default()
        })
        .unwrap();
    game.wait_for("rows 96-100 of 100, columns 81-100 of 100");
}

/// Returns the part of `text` after the first `marker`.
fn after<'a>(text: &'a str, marker: &str) -> &'a str {
    let (_, rest) = text.split_once(marker).unwrap();
    rest
}

/// Returns the key that makes the move which the hint on the `screen` suggests.
fn key_for_hint(screen: &str) -> &str {
    let (hint, _) = after(screen, "Hint: ").split_once('.').unwrap();
    match hint {
        "up" => "w",
        "down" => "s",
        "left" => "a",
        "right" => "d",
        "wait" => " ",
        // A diagonal or a jump ends with its key in brackets, such as `(3)`.
        _ => &hint[hint.len() - 2..][..1],
    }
}

#[test]
fn every_built_in_level_is_won_by_following_the_hints() {
    let mut game = Terminal::run(&["play"], &Value::Null, Colour::On);
    game.wait_for("12  All at once").press("\r", "Esc leave");
    for level in 1..=16 {
        let screen = game.press("h", "From here").text();
        let fewest = after(&screen, "Fewest: ").split_whitespace().next();
        let fewest: usize = fewest.unwrap().parse().unwrap();

        for moves in 1..=fewest {
            let left = fewest + 1 - moves;
            game.press("h", &format!("From here it takes {left} move"));
            let screen = game.text();
            let key = key_for_hint(&screen);
            // The extra `x` is not a command, but any pending key skips the animation.
            game.press(&format!("{key}x"), &format!("Moves: {moves} "));
        }
        game.wait_for("the fewest possible");
        game.press("\r", if level < 16 { "Moves: 0" } else { "q quit" });
    }
    assert_eq!(game.text().matches("the fewest").count(), 16);
    assert_eq!(game.end("q"), 0);
}

#[test]
fn the_terminal_is_restored_after_quitting_ctrl_c_and_sigterm() {
    let level = json!({ "map": "@.>" });
    // The keys are `q`, Esc and Ctrl-C.
    for (keys, code) in [("q", 0), ("\x1b", 0), ("\x03", 130)] {
        assert_eq!(Terminal::play(&level).end(keys), code);
    }

    let mut game = Terminal::play(&level);
    crate::send_signal("TERM", game.child.process_id().unwrap());
    assert_eq!(game.end(""), 130);
}

#[test]
fn closing_the_terminal_ends_the_game() {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_talchul"));
    command.arg("play");
    command.env("TERM", "xterm");
    let mut child = pty.slave.spawn_command(command).unwrap();
    let reader = BufReader::new(pty.master.try_clone_reader().unwrap());
    assert!(reader.split(b' ').any(|word| word.unwrap() == b"choose"));

    // The menu is on the screen, so the program is waiting for a key when its terminal is closed.
    drop(pty);
    let start = Instant::now();
    while child.try_wait().unwrap().is_none() && start.elapsed() < TIMEOUT {
        std::thread::sleep(Duration::from_millis(10));
    }

    let has_ended = child.try_wait().unwrap().is_some();
    assert!(has_ended, "it was still running: {:?}", child.kill());
}

#[test]
fn control_codes_in_a_title_and_a_tip_are_escaped() {
    let level = json!({ "map": "@>", "title": "탈출\x1b[2J", "meta": { "tip": "\x1b]0;tip\x07" } });
    Terminal::play(&level)
        .wait_for(r"탈출\u{1b}[2J")
        .wait_for(r"\u{1b}]0;tip\u{7}");
}

#[test]
fn show_animates_and_leaves_the_last_frame_behind() {
    let level = json!({ "map": "@..>&", "motion": "tilt" });
    for colour in [Colour::On, Colour::Off] {
        let mut animation = Terminal::run(&["show", "level"], &level, colour);
        animation.wait_for("Start").wait_for(r"/@@\");
        assert_eq!(animation.has_background_colour(), colour == Colour::On);
        assert_eq!(animation.end(""), 0);
        assert!(animation.text().contains("Escaped in 1 move."));
        assert!(animation.text().is_ascii());
    }
}

#[test]
fn show_steps_back_and_forth() {
    let level = json!({ "map": format!("@{}>", ".".repeat(30)) });
    let mut animation = Terminal::run(&["show", "level"], &level, Colour::Off);
    animation.wait_for("q quit").press(END, "Move 31 of 31");
    animation
        .press(&LEFT.repeat(3), "Move 28 of 31")
        .press(RIGHT, "Move 29 of 31");
    assert_eq!(animation.end("\x03"), 130);
}

#[test]
fn play_without_a_terminal_says_what_to_use_instead() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_talchul"));
    let output = command.arg("play").output().unwrap();
    assert_eq!(output.status.code(), Some(exit::ERROR));
    assert!(String::from_utf8_lossy(&output.stderr).contains("talchul show --route"));
}

#[test]
fn a_game_too_large_for_the_budget_gives_up() {
    let mut rows = vec![".".repeat(1000); 1000];
    rows[0] = format!("@>{}", "~".repeat(998));
    let level = json!({ "map": rows });
    let mut game = Terminal::run(
        &["play", "level", "--max-memory", "16MiB"],
        &level,
        Colour::Off,
    );
    assert_eq!(game.end(""), 3);
    assert!(
        game.text().contains("gave up on the game: 16 MiB"),
        "{}",
        game.text()
    );
}
