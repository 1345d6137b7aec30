//! JSON Lines.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{Run, command, hopeless_level, run};

fn corridor(moves: usize) -> String {
    format!("{{\"map\":\"@{}>\"}}", ".".repeat(moves - 1))
}

#[test]
fn a_long_stream_keeps_its_order_with_any_line_ends() {
    let moves = || (0..20_000).map(|index| index * 7 % 40 + 1);
    for line_end in ["\n", "\r\n", "\r"] {
        let run = run(
            "solve --json",
            moves().map(corridor).collect::<Vec<_>>().join(line_end),
        );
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
        let run = run(
            "solve --json",
            [bad, "", &corridor(1), "[", bad, &corridor(2)].join("\n"),
        );
        assert_eq!(
            run.column("moves"),
            json!([null, 1, null, null, 2]),
            "{bad}"
        );
        assert_eq!((run.code, run.column("line")), (2, json!([1, 3, 4, 5, 6])));
        assert!(
            run.json()[3]["error"]
                .as_str()
                .unwrap()
                .starts_with("<stdin>:5:")
        );
    }
}

#[test]
fn lines_in_a_fence_keep_their_numbers() {
    let run = run(
        "solve --json",
        ["My levels", "```json", &corridor(1), &corridor(2), "```"].join("\n"),
    );
    assert_eq!(
        (run.column("moves"), run.column("line")),
        (json!([1, 2]), json!([3, 4]))
    );
}

#[test]
fn each_line_is_answered_while_the_input_stays_open() {
    let mut child = command("solve --json").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut stdin = child.stdin.take().unwrap();
    let mut ask = |lines: String, moves: &[usize]| {
        stdin.write_all(lines.as_bytes()).unwrap();
        for moves in moves {
            assert!(
                answers
                    .next()
                    .unwrap()
                    .unwrap()
                    .contains(&format!("\"moves\":{moves},"))
            );
        }
    };
    ask(corridor(1) + "\n", &[1]);
    ask((corridor(2) + "\n").repeat(300), &[2; 300]);
    ask(corridor(3) + "\n{\"ma", &[3]);
    // Nor does an answer wait for a slow level that came with it.
    ask("p\":\"@>\"}\n".to_owned() + &hopeless_level(), &[1]);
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
        assert_eq!((run.code, &*run.err), (0, ""), "{args}");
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
