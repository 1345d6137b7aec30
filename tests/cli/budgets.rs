//! These tests check how `solve` ends at `--max-memory`, at `--timeout` and on Ctrl-C.

use serde_json::Value;

use crate::{exit, run, too_hard_level};

#[test]
fn giving_up_says_how_far_it_got_and_which_flag_to_raise() {
    for (flag, value) in [("--max-memory", "2MiB"), ("--timeout", "0.05")] {
        let text = run(&format!("solve {flag} {value}"), too_hard_level());
        assert!(
            text.out.contains("gave up: no route is shorter than "),
            "{text:?}"
        );
        assert_eq!(text.code, exit::GAVE_UP, "{text:?}");
        assert!(text.out.ends_with(&format!("raise {flag}\n")), "{text:?}");

        let json = run(&format!("solve --json {flag} {value}"), too_hard_level());
        let report = &json.json()[0];
        assert_eq!(report["outcome"], "gave-up");
        assert_eq!(report["moves"], Value::Null);
        assert_eq!(report["route"], Value::Null);
        assert!(report["no_shorter_than"].as_u64().unwrap() > 1);
    }
}

/// In an online judge's format, any output would be read as an answer, so giving up must print
/// none.
#[test]
fn giving_up_prints_no_answer_in_a_judges_format() {
    let run = run(
        "solve --as keys --max-memory 1 --engine reference",
        "1 5\na0dA1\n",
    );
    assert_eq!(run.code, exit::GAVE_UP);
    assert_eq!(run.out, "");
    assert!(run.err.contains("--max-memory"));
}

/// The levels of a stream are solved in parallel. Sharing the budget must not make any level fail.
#[test]
fn a_level_that_fits_the_budget_alone_is_solved_among_others() {
    // The map is 100 x 100 and open, with the hero and the exit in opposite corners.
    let floor = ".".repeat(99);
    let middle_rows = format!("{floor}.\\n").repeat(98);
    let rows = format!("@{floor}\\n{middle_rows}{floor}>");
    let level = format!("{{\"map\":\"{rows}\"}}\n");
    let solve = |kib: u32, copies| {
        let args = format!("solve --json --engine reference --max-memory {kib}KiB");
        run(&args, level.repeat(copies))
    };

    // This is the smallest power of two that is enough for one copy.
    let least_kib = (4..14)
        .map(|power| 1 << power)
        .find(|&kib| solve(kib, 1).code == 0)
        .unwrap();
    assert_eq!(
        solve(least_kib / 2, 8).column("outcome"),
        Value::from(["gave-up"; 8])
    );
    // The route goes 99 cells to the right and 99 cells down.
    assert_eq!(solve(least_kib, 8).column("moves"), Value::from([198; 8]));
}

#[test]
#[cfg(unix)]
fn ctrl_c_reports_how_far_the_search_got() {
    use std::io::{BufRead, BufReader, Write};

    let mut child = crate::command("solve --json").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    let mut answers = stdout.lines().map(Result::unwrap);

    // The answer to the quick level shows that the program has started.
    let quick = "{\"map\":\"@>\"}\n";
    let levels = format!("{quick}{}", too_hard_level());
    stdin.write_all(levels.as_bytes()).unwrap();
    assert!(answers.next().unwrap().contains("solved"));

    // The signal is caught once the search has run for a moment.
    std::thread::sleep(std::time::Duration::from_millis(1500));
    crate::send_signal("INT", child.id());

    let answer = answers.next().unwrap();
    assert!(answer.contains("the search was interrupted"));
    assert_eq!(child.wait().unwrap().code(), Some(exit::INTERRUPTED));
}
