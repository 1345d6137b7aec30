//! These tests check streams of levels in JSON Lines, and what happens when the output cannot be
//! written.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{Run, command, exit, run, too_hard_level};

/// Returns a level in JSON that takes exactly `moves` moves.
fn corridor(moves: usize) -> String {
    format!("{{\"map\":\"@{}>\"}}", ".".repeat(moves - 1))
}

#[test]
fn a_long_stream_keeps_its_order_with_any_line_ends() {
    let moves = || (0..20_000).map(|index| index * 7 % 40 + 1);
    for line_end in ["\n", "\r\n", "\r"] {
        let levels: Vec<String> = moves().map(corridor).collect();
        let run = run("solve --json", levels.join(line_end));
        assert_eq!(run.column("moves"), moves().collect::<Value>());
        assert_eq!(run.column("line"), (1..=20_000).collect::<Value>());
    }
}

#[test]
fn a_bad_line_is_one_report_and_the_rest_go_on() {
    for bad in [
        r#"{"map":"#,
        r#"{"map": "@>""#,
        r#"{"map": @>}"#,
        r#"{"map":"@"}"#,
        r#"{"map":{}"#,
    ] {
        // The blank line gets no report. The `[` is never closed, but it must not make the lines
        // after it part of one JSON value.
        let lines = [
            bad,          // line 1
            "",           // line 2
            &corridor(1), // line 3
            "[",          // line 4
            bad,          // line 5
            &corridor(2), // line 6
        ];
        let run = run("solve --json", lines.join("\n"));
        assert_eq!(run.column("line"), json!([1, 3, 4, 5, 6]));
        // Only the two corridors have a number of moves.
        assert_eq!(
            run.column("moves"),
            json!([null, 1, null, null, 2]),
            "{bad}"
        );
        assert_eq!(run.code, exit::ERROR);

        let reports = run.json();
        let report_of_line_5 = &reports[3];
        let error = report_of_line_5["error"].as_str().unwrap();
        assert!(error.starts_with("<stdin>:5:"));
    }
}

#[test]
fn lines_in_a_markdown_code_fence_keep_their_numbers() {
    let run = run(
        "solve --json",
        ["My levels", "```json", &corridor(1), &corridor(2), "```"].join("\n"),
    );
    assert_eq!(run.column("moves"), json!([1, 2]));
    assert_eq!(run.column("line"), json!([3, 4]));
}

/// Another program can keep talchul running and ask it one level at a time. No answer may wait in a
/// buffer for more input.
#[test]
fn each_line_is_answered_while_the_input_stays_open() {
    let mut child = command("solve --json").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut stdin = child.stdin.take().unwrap();
    let mut ask = |lines: String, moves: &[usize]| {
        stdin.write_all(lines.as_bytes()).unwrap();
        for moves in moves {
            let answer = answers.next().unwrap().unwrap();
            assert!(answer.contains(&format!("\"moves\":{moves},")));
        }
    };
    ask(corridor(1) + "\n", &[1]);
    ask((corridor(2) + "\n").repeat(300), &[2; 300]);
    // An answer does not wait for the rest of an unfinished line.
    ask(corridor(3) + "\n{\"ma", &[3]);
    // An answer does not wait for a slow level that came in the same write.
    ask("p\":\"@>\"}\n".to_owned() + &too_hard_level(), &[1]);
    assert!(child.try_wait().unwrap().is_none());
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for args in ["solve --json", "solve", "problems", "completions zsh"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let child = command(args).stdout(writer).spawn().unwrap();
        let run = Run::of(child, (corridor(1) + "\n").repeat(5000).as_bytes());
        assert_eq!(run.code, 0, "{args}");
        assert_eq!(run.err, "", "{args}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let child = command("solve").stdout(full).spawn().unwrap();
    Run::of(child, b"@>").assert_refused(&["No space left"]);
}
