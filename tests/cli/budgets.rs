//! `--max-memory`, `--timeout` and Ctrl-C.

use serde_json::{Value, json};

use crate::{hopeless_level, run};

#[test]
fn giving_up_says_how_far_it_got_and_which_flag_to_raise() {
    for (flag, value) in [("--max-memory", "2MiB"), ("--timeout", "0.05")] {
        let text = run(&format!("solve {flag} {value}"), hopeless_level());
        assert!(
            text.out.contains("gave up: no route is shorter than "),
            "{text:?}"
        );
        assert!(
            text.code == 3 && text.out.ends_with(&format!("raise {flag}\n")),
            "{text:?}"
        );

        let report = run(&format!("solve --json {flag} {value}"), hopeless_level())
            .json()
            .remove(0);
        assert_eq!(
            json!([report["outcome"], report["moves"], report["route"]]),
            json!(["gave-up", null, null])
        );
        assert!(report["no_shorter_than"].as_u64().unwrap() > 1);
    }
}

#[test]
fn a_judge_is_never_told_unsolvable_for_giving_up() {
    let run = run(
        "solve --as keys --max-memory 1 --engine reference",
        "1 5\na0dA1\n",
    );
    assert_eq!((run.code, &*run.out), (3, ""));
    assert!(run.err.contains("--max-memory"));
}

#[test]
fn a_level_that_fits_the_budget_alone_is_solved_among_others() {
    let rows = format!(
        "@{}\\n{}{}>",
        ".".repeat(99),
        (".".repeat(100) + "\\n").repeat(98),
        ".".repeat(99)
    );
    let level = format!("{{\"map\":\"{rows}\"}}\n");
    let solve = |kib: u32, copies| {
        run(
            &format!("solve --json --engine reference --max-memory {kib}KiB"),
            level.repeat(copies),
        )
    };
    let least = (4..14)
        .map(|power| 1 << power)
        .find(|&kib| solve(kib, 1).code == 0)
        .unwrap();
    assert_eq!(
        solve(least / 2, 8).column("outcome"),
        Value::from(["gave-up"; 8])
    );
    assert_eq!(solve(least, 8).column("moves"), Value::from([198; 8]));
}

#[test]
#[cfg(unix)]
fn ctrl_c_reports_how_far_the_search_got() {
    use std::io::{BufRead, BufReader, Write};

    let mut child = crate::command("solve --json").spawn().unwrap();
    let (mut stdin, quick) = (child.stdin.take().unwrap(), "{\"map\":\"@>\"}\n");
    let mut answers = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    stdin
        .write_all(format!("{quick}{}", hopeless_level()).as_bytes())
        .unwrap();
    assert!(answers.next().unwrap().contains("solved"));
    // The signal is caught once the search has gone on for a moment.
    std::thread::sleep(std::time::Duration::from_millis(1500));
    let kill = format!("kill -INT {}", child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    assert!(
        answers
            .next()
            .unwrap()
            .contains("the search was interrupted")
    );
    assert_eq!(child.wait().unwrap().code(), Some(130));
}
