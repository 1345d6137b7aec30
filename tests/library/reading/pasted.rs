//! Tests that text, as people save and paste it, gives the same levels as clean text.
//!
//! Each text is put in every one of `WRAPPINGS`, and each result then gets every one of
//! `WHITESPACE_CHANGES`.

use super::read;

/// Clean boards. Columns: problem, the header above the rows, the rows.
const BOARDS: &[(&str, &str, &[&str])] = &[
    ("level", "", &["#a@A.>", "###.##", "~.*..#"]),
    ("level", "", &["@", ">"]),
    ("marbles", "3 5", &["#####", "#ROB#", "#####"]),
    ("moving-maze", "", &["#..", ".#.", "..#"]),
    ("statues", "", &["S.A", "MS."]),
    ("flood", "2 3", &["XXD", "S.*"]),
    ("fire", "1 2", &["JF"]),
    ("building", "1\n3 2", &["#@*", "..."]),
    ("monsters", "2 1", &["A", "M"]),
    ("keys", "2 2", &["01", "aA"]),
    ("vault", "", &["@.a", "bAB"]),
];

/// A change to a text that must not change what is read from it.
type TextChange = fn(&str) -> String;

/// What editors and web pages do to the white space of a text: other line breaks, a byte order
/// mark, blank lines, indentation and invisible characters.
const WHITESPACE_CHANGES: &[TextChange] = &[
    |text| text.into(),
    |text| text.replace('\n', "\r\n"),
    |text| text.replace('\n', "\r"),
    |text| text.replace('\n', "\r\r\n"),
    |text| text.trim_end().into(),
    |text| format!("\u{feff}{text}"),
    |text| format!("\n \n{}\n", text.replace('\n', "\n\n")),
    |text| text.replace('\n', " \t\n"),
    |text| format!("    {}", text.replace('\n', "\n\t  ")),
    |text| {
        format!(
            "\u{a0}{}",
            text.replace('\n', "\u{a0}\u{200b}\n\u{200b}\u{a0}\u{3000}")
        )
    },
];

/// What people copy along with a text: Markdown fences, and the headings of a problem's page.
const WRAPPINGS: &[TextChange] = &[
    |text| text.into(),
    |text| format!("```\n{text}```\n"),
    |text| format!("````text\n{text}````\n"),
    |text| format!("Sample Input 1\n{text}"),
    |text| format!("예제 입력 1 복사\n{text}"),
    |text| format!("[예제 1]\n{text}"),
    |text| format!("Problem B\nCase:\n```\nSample Input\n{text}```\n"),
];

/// Checks that `text`, in every wrapping and with every change of white space, gives the same
/// levels as `clean`.
#[track_caller]
fn assert_reads_as(problem: &str, clean: &str, text: &str) {
    let levels = read(problem, clean).unwrap();
    for wrap in WRAPPINGS {
        for change in WHITESPACE_CHANGES {
            let pasted = change(&wrap(text));
            assert_eq!(
                read(problem, &pasted).as_ref(),
                Ok(&levels),
                "{problem}: {pasted:?}"
            );
        }
    }
}

/// Joins `header`, which may be empty, and `rows` into a text with one line for each.
fn lines(header: &str, rows: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = format!("{header}\n");
    for row in rows {
        text.push_str(row.as_ref());
        text.push('\n');
    }
    text.trim_start().into()
}

#[test]
fn boards_in_every_form_read_as_clean_ones() {
    for &(problem, header, rows) in BOARDS {
        let clean = lines(header, rows);
        let check = |text: &str| assert_reads_as(problem, &clean, text);
        check(&clean);

        // Cells may be separated. So may the numbers of a header, but not by semicolons.
        for gap in [" ", "\t", ",", ";", ", ", "\u{a0}", "  "] {
            let spread = |row: &&str| row.chars().map(String::from).collect::<Vec<_>>().join(gap);
            let header = header.replace(' ', &gap.replace(';', " "));
            check(&lines(&header, rows.iter().map(spread)));
        }

        // This puts a zero-width space on both sides of every character.
        check(&clean.replace("", "\u{200b}"));

        // The rows may be a list, as a program prints it.
        for list in [
            format!("{rows:?}"),
            format!("{rows:#?}"),
            format!("{rows:?}").replace('"', "'"),
        ] {
            check(&lines(header, [list]));
        }

        // Upper and lower case differ only where they mean doors and keys.
        if !["level", "keys", "vault"].contains(&problem) {
            check(&clean.to_lowercase());
        }

        // The size may be left out or added, except where the input has several cases.
        if problem != "building" {
            check(&lines("", rows));
            check(&lines(&format!("{} {}", rows.len(), rows[0].len()), rows));
        }
    }
}

#[test]
fn level_files_in_every_form_read_as_clean_ones() {
    let clean = r##"{"title":"a\u00a0b #1","motion":"king","map":["@#","#>"],"meta":{"n":[1]}}"##;
    for text in [
        &format!("{clean}\n"),
        "{\n\"title\": \"a\u{a0}b #1\",\n\"motion\": \"king\",\n\"map\": \"@#\\n#\\u003e\\n\",\n\"meta\": {\n\"n\": [ 1 ] }\n}\n",
        "# Don't \"quote\n## me\ntitle = \"a\u{a0}b #1\"\nmotion = 'king'\nmap = \"\"\"\n@#\n#>\n\"\"\"\n[meta]\nn = [1]\n",
        "map = '''\n@ #\n# >'''\n\"motion\"=\"king\" # map = \"x\"\nmeta.n = [1]\ntitle = 'a\u{a0}b #1'\n",
        "meta = { n = [1] }\ntitle = \"a\\u00a0b #1\"\nmotion = 'king'\nmap = [\n'@#', #top\n\"#>\",\n]\n",
        "title = 'a\u{a0}b #1'\nmotion = 'king'\nmap = \"\"\"\\\n@#\\n\\\n#>\"\"\"\n[meta]\nn = [1]\n",
    ] {
        assert_reads_as("level", clean, text);
    }
}

#[test]
fn several_cases_may_each_be_untidy_in_their_own_way() {
    let clean = "3\n1 2\nJ.\n2 1\nF\nJ\n1 1\nJ\n";
    assert_reads_as(
        "fire-cases",
        clean,
        "3\n1 2\nJ.\n\n2, 1\n['f', 'j']\n1 1\nJ\n",
    );
}

#[test]
fn what_could_be_read_two_ways_is_read_the_promised_way() {
    // Columns: problem, a text with two possible meanings, a text with only the promised one.
    let cases = [
        ("keys", "1 2\n0 1", "1 2\n01"),
        ("keys", "2 2\n0 1\n1 1", "2 2\n01\n11"),
        ("keys", "10\n11", "2 2\n10\n11"),
        ("level", "Cab\n@.>", r#"{"map": ["Cab", "@.>"]}"#),
        (
            "level",
            r#"{"limit": 40.0, "map": "@>"}"#,
            "limit = 40\nmap = '@>'",
        ),
        ("level", "a b c\n@ . >", "abc\n@.>"),
        (
            "level",
            "Limit break\nGoal 2\nMotion study\ntitle page\n@>",
            "@>",
        ),
        ("level", "Map 1\nmap = '@>'", "@>"),
        (
            "level",
            "meta . \"by\" = 'a name'\nmap = '@>'",
            "map = '@>'\n[meta]\nby = 'a name'",
        ),
        ("flood", "limit 1\n1 2\nSD", "1 2\nSD"),
        ("flood", "Input\n1 2\nSD", "1 2\nSD"),
        ("fire-cases", "Input\n1\n1 1\nJ", "1\n1 1\nJ"),
        ("vault", r#"Input: grid = ["@.a"]"#, "@.a"),
        ("vault", r#"grid = ["@.a"]"#, "@.a"),
        (
            "vault",
            "grid =\n[\"@.a\",\"#A#\",\"..b\"]",
            "@.a\n#A#\n..b",
        ),
        ("vault", r"['\x40.\r.\U00000061']", "@.\n.a"),
        (
            "level",
            "title = \"\"\"a\r\nb\"\"\"\r\nmap = '@>'",
            r#"{"title": "a\r\nb", "map": "@>"}"#,
        ),
        (
            "level",
            "title = '''a'''''\nmap = '@>'",
            r#"{"title": "a''", "map": "@>"}"#,
        ),
        (
            "level",
            "title = 'a\\'\nmap = '@>'",
            r#"{"title": "a\\", "map": "@>"}"#,
        ),
        (
            "level",
            "title = \"\\\"#\"\nmap\u{a0}= '@>'",
            r##"{"title": "\"#", "map": "@>"}"##,
        ),
        (
            "level",
            "title = \"\"\"a\"\\\"\"\"\"\nmap = '@>'",
            r#"{"title": "a\"\"", "map": "@>"}"#,
        ),
        ("vault", r"['@.\n', '.a\n']", "@.\n.a"),
    ];
    for (problem, text, clean) in cases {
        assert_eq!(
            read(problem, text),
            Ok(read(problem, clean).unwrap()),
            "{text:?}"
        );
    }
}
