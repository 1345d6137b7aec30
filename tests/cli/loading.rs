//! These tests check that files are read in the forms in which people save them, and that the
//! messages about an unreadable input or a mistaken command say what to do.

use std::io::Write;

use serde_json::json;

use crate::{Run, command, exit, run, run_with};

#[test]
fn every_encoding_gives_the_same_answer_and_title() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(bytes)
            .collect()
    };

    for (args, text, title) in [
        (
            "solve --json --as 1194",
            "예제 입력 1 복사\r\n1 5\r\na0dA1\r\n",
            None,
        ),
        (
            "solve --json",
            "title = \"탈출\"\r\nmap = \"a@dA>\"\r\n",
            Some("탈출"),
        ),
        (
            "solve --json",
            "{\"title\": \"탈출\", \"map\": \"a@dA>\"}\r\n",
            Some("탈출"),
        ),
        (
            "solve --json",
            "{\r\n\"title\": \"탈출\",\r\n\"map\": \"a@dA>\"\r\n}",
            Some("탈출"),
        ),
    ] {
        let (cp949, _, _) = encoding_rs::EUC_KR.encode(text);
        let utf8_with_mark = format!("\u{feff}{text}").into();
        let encodings = [
            utf8_with_mark,
            utf16(text, u16::to_le_bytes),
            utf16(text, u16::to_be_bytes),
            cp949.into(),
        ];

        for bytes in encodings {
            let run = run(args, bytes);
            assert_eq!(run.column("moves"), json!([5]));
            assert_eq!(run.column("title"), json!([title]));
        }
    }

    let windows_1252 = run("solve --json", b"title = 'Entr\xe9e'\nmap = '@>'");
    assert_eq!(windows_1252.column("title"), json!(["Entrée"]));
}

#[test]
#[cfg(target_os = "linux")]
fn an_older_encoding_is_guessed_with_the_systems_language_as_a_hint() {
    use encoding_rs::{EUC_KR, WINDOWS_1252};
    for (language, encoding, titles) in [
        (
            "en",
            WINDOWS_1252,
            ["Größe", "Clé perdue", "Mañana", "Entrée 1"],
        ),
        (
            "en",
            EUC_KR,
            ["첫 번째 열쇠", "미로 탐색", "탈출 1", "토마토"],
        ),
        ("ko", EUC_KR, ["구슬 탈출 2", "탈출 구슬", "물", "불!"]),
    ] {
        for title in titles {
            let file = format!("title = \"{title}\"\nmap = '@>'\n");
            let child = command("solve --json")
                .env("LANGUAGE", language)
                .spawn()
                .unwrap();
            let (bytes, _, _) = encoding.encode(&file);
            assert_eq!(Run::of(child, &bytes).column("title"), json!([title]));
        }
    }

    // These bytes are two no-break spaces in Windows-1252, but could be one letter in CP949.
    assert_eq!(run("solve --as flood", b"\xa0\xa0D.S").out, "2\n");
}

#[test]
fn an_error_shows_the_file_the_place_the_line_and_a_suggestion() {
    let run = run_with(
        &["solve", "--as", "flood", "입력 1.txt"],
        &[("입력 1.txt", "2 3\nS.D\n…\n".as_bytes())],
    );
    run.assert_refused(&[
        "입력 1.txt:3:1",
        "3 | …",
        "unknown symbol `…`",
        "write `...`",
    ]);

    // Only the part of a long line around the error is shown.
    let floor = ".".repeat(500);
    let long = crate::run("solve", format!("@{floor}?{floor}>"));
    long.assert_refused(&["<stdin>:1:502", "..?.."]);
    assert!(long.err.len() < 600, "{}", long.err);
    run_with(&["solve", "gone"], &[]).assert_refused(&["gone", "no such file"]);
}

#[test]
fn what_is_skipped_or_doubtful_is_said_on_standard_error() {
    // Each row has the flags, the input, and the expected note. An empty note means none at all.
    for (args, input, note) in [
        (
            "--as keys",
            "Sample Input 1\n1 2\n01\n",
            "<stdin>:1: skipped the title `Sample Input 1`",
        ),
        ("", "```\n@>\n```\n", "skipped a code fence"),
        (
            "",
            "map = '@>'\n[meta]\nlimit = 1",
            "`limit` stands below `[meta]`",
        ),
        ("", "map = '@>'\nlimit = 2\n[meta]\nlimit = 1", ""),
        ("", "@.\n\n..\n\n.>\n", ""),
        ("--as flood", "3 2\nXX\n\nS.\n.D\n", ""),
    ] {
        let run = run(&format!("solve {args}"), input);
        assert_eq!(run.code, 0, "{run:?}");
        assert!(run.err.contains(note), "{run:?}");
        assert_eq!(run.err.is_empty(), note.is_empty(), "{run:?}");
    }
}

#[test]
fn an_input_of_another_problem_is_refused_with_the_command_for_it() {
    let keys = "1 5\na0dA1\n";
    let flood = "1 3\nS.D\n";
    run("solve", keys).assert_refused(&["talchul solve --as keys"]);
    run("solve --as=13460 -", flood).assert_refused(&["talchul solve --as flood -\n"]);
    run("solve --as fire", "2\n1 1\nJ\n1 1\nJ\n").assert_refused(&["--as fire-cases"]);
    run("solve --as flood", "a.@A>").assert_refused(&["a level file: talchul solve\n"]);
    assert!(!run("solve", "..\n.#\n").err.contains("--as"));
}

#[test]
fn a_command_that_takes_one_level_refuses_a_second() {
    run("show", "{\"map\":\"@>\"}\n{\"map\":\"@>\"}\n")
        .assert_refused(&["<stdin>:2: a second level"]);
}

/// Writes `start`, and then repeats `repeated` until the program stops reading. Returns the run and
/// the number of repeated bytes that the program accepted.
fn run_endless(args: &str, start: &str, repeated: &str) -> (Run, usize) {
    let mut child = command(args).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let block = repeated.repeat((1 << 16) / repeated.len());
    stdin.write_all(start.as_bytes()).unwrap();

    // The loop ends after 2 GiB, in case the program never stops reading.
    let max_blocks = 1 << 15;
    let mut blocks = 0;
    while blocks < max_blocks && stdin.write_all(block.as_bytes()).is_ok() {
        blocks += 1;
    }

    child.stdin = Some(stdin);
    (Run::of(child, b""), blocks * block.len())
}

#[test]
fn an_endless_input_is_read_no_further_than_its_limit() {
    // Each row has the start of the input, and the text that is then repeated without end.
    for (start, repeated) in [
        ("", "."),
        ("", ".\n"),
        ("map = '", "."),
        ("{\n\"meta\":", "["),
    ] {
        let (run, bytes_accepted) = run_endless("solve --max-memory 16MiB", start, repeated);
        assert_eq!(run.code, exit::GAVE_UP, "{run:?}");
        assert!(run.err.contains("raise --max-memory"), "{run:?}");
        assert!(bytes_accepted < 17 << 20, "{bytes_accepted}");
    }

    let (run, bytes_accepted) = run_endless("solve --as fire", "9 9\n", "#");
    run.assert_refused(&["at most 512 MiB"]);
    assert!(bytes_accepted < 513 << 20, "{bytes_accepted}");
}

/// A row that is too long is invalid. If the budget is too small even to read its line, the program
/// gives up on that line instead. In both cases, the other lines are solved.
#[test]
fn a_line_past_a_limit_is_refused_and_the_rest_go_on() {
    let good = "{\"map\":\"@>\"}\n";
    let long = format!("{{\"map\":\"{}\"}}\r\n", ".".repeat(9 << 20));
    let input = [&long, good, &long, good].concat();
    let refused = run("solve --json", &input);
    assert_eq!(
        refused.column("outcome"),
        json!(["invalid", "solved", "invalid", "solved"])
    );
    assert_eq!(refused.code, exit::ERROR);
    assert_eq!(refused.column("line"), json!([1, 2, 3, 4]));
    // A row may have 65,535 cells, and `{"map":"` takes 8 columns before the first cell.
    assert!(
        refused.out.contains("<stdin>:3:65544: the row is longer"),
        "{}",
        refused.out
    );

    let unread = run("solve --json --max-memory 1MiB", input);
    assert_eq!(
        unread.column("outcome"),
        json!(["gave-up", "solved", "gave-up", "solved"])
    );
    assert_eq!(unread.code, exit::GAVE_UP);
    assert_eq!(unread.column("line"), json!([1, 2, 3, 4]));
}

/// The check that stops an endless map must not apply to a field named `map` inside `meta`.
#[test]
fn a_long_field_in_meta_is_not_treated_as_a_map() {
    let long = "?".repeat(33 << 20);
    for input in [
        format!("{{\"map\":\"@>\",\"meta\":{{\"map\":\"{long}\"}}\n}}"),
        format!("map = '@>'\n[meta]\nmap = '{long}'"),
        format!("map = '@>'\nmeta.map = '{long}'"),
    ] {
        assert!(run("solve", input).out.starts_with("1 move"));
    }
}

/// The optional space shifts the two-byte characters, so that one of the runs splits a character
/// between two reads.
#[test]
fn a_long_untidy_input_is_not_treated_as_endless() {
    for shift in ["", " "] {
        let input = format!(
            "{shift}@\u{a0}>{}{}",
            "\u{a0}".repeat(2 << 20),
            "\n".repeat(30 << 20)
        );
        assert_eq!(run("solve --json", input).column("moves"), json!([1]));
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((512 << 20) + 1).unwrap();
    let child = command("solve").arg(file.path()).spawn().unwrap();
    Run::of(child, b"").assert_refused(&["at most 512 MiB"]);
}

#[test]
fn a_line_too_long_for_the_budget_gives_up_and_the_rest_go_on() {
    let long = format!("{{\"title\":\"{}\",\"map\":\"@>\"}}", "x".repeat(9 << 20));
    let input = format!("{{\"map\":\"@>\"}}\n{long}\r\n{{\"map\":\"@>\"}}");
    let run = run("solve --json --max-memory 1MiB", input);
    assert_eq!(
        run.column("outcome"),
        json!(["solved", "gave-up", "solved"])
    );
    assert_eq!(run.code, exit::GAVE_UP);
    assert_eq!(run.column("line"), json!([1, 2, 3]));
}

#[test]
fn a_problem_named_in_place_of_a_file_is_pointed_to_its_flag() {
    let run = run("solve 13460 -", "3 5\n#####\n#BRO#\n#####\n");
    run.assert_refused(&[
        "write --as 13460",
        "talchul solve --as marbles -",
        "marbles (13460) or its kin:",
    ]);
}

#[test]
fn a_mistake_on_the_command_line_gets_a_tip() {
    // The folder holds one level file, whose name is `a b`.
    for (args, tip) in [
        (&["check", "a b"][..], "`analyze` checks a level"),
        (&["a b"], "talchul solve 'a b'"),
        (&["3055", "a b"], "talchul judge flood"),
        (&["judge", "a b", "3055"], "that is a file"),
        (
            &["solve", "--lang=ko"],
            "`judge`, `grade`, `problems`, `show` and `play` take --lang",
        ),
        (&["generate", "--with", "keys,tilt"], "--motion tilt"),
        (&["generate", "-o", "new.toml"], "write > new.toml"),
        (&["judge", "3055", "Main.java"], "there is no such file"),
        (&["solv"], "'solve'"),
        (
            &["judge", "3055", "a b", "--lang", "fr"],
            "possible values: en, ko]\n\nFor more",
        ),
    ] {
        run_with(args, &[("a b", b"@>")]).assert_refused(&[tip]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_under_standard_output_is_named() {
    for args in ["solve", "solve --json", "generate --seed 1"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let child = command(args).stdout(full).spawn().unwrap();
        Run::of(child, b"@>").assert_refused(&["cannot write to standard output"]);
    }
}
