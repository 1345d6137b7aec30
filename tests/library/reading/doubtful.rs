//! Tests of texts whose meaning is in doubt, such as a line that could be a title or a row.
//!
//! The reader must refuse a text that it could misread. Every line that the reader skips must be
//! reported in a note.
//!
//! In the tables, a *place* is the `line:column` of the error, and *phrases* are pieces of its
//! text, separated by `|`. The problem "level" means a level file.

use talchul::{Level, Motion, Problem, Route};

use super::{assert_refused, read};

#[test]
fn a_row_with_a_space_is_not_skipped_as_a_title() {
    // Columns: problem, text, the place of the error.
    let cases = [
        ("level", "abc .\n@A..>", "1:4"),
        ("level", "abc .\n@A.>", "1:4"),
        ("level", "#key @\n#...>#", "1:5"),
        ("level", "abc .\ndef .\n@A..>", "1:4"),
        ("vault", "abc #\n@....", "1:4"),
        ("level", "abc d\n@A..>", "1:4"),
        ("level", "abc d\n@.....>", "1:4"),
        ("level", "abc .\n@A.....>", "1:4"),
        ("level", "key z\n@K......>", "1:4"),
        ("level", "Big map\n@.....>", "1:4"),
        ("level", "Big map\n@....>", "1:4"),
        ("level", "Big map\nA longer title\n@....>", "1:4"),
        ("level", "# My maze\n@.......>", "1:2"),
        ("level", "Level one.\n@........>", "1:6"),
        ("level", "Wait for it...\n@............>", "1:5"),
        ("level", "```\nabc d\n@A..>\n```", "2:4"),
        ("vault", "abc d\n@.......", "1:4"),
        ("keys", "abc d\n0A....1", "1:4"),
        ("statues", "SSS A\nM.......", "1:4"),
    ];
    for (problem, text, place) in cases {
        assert_refused(read(problem, text), text, place, "a space inside a row");
    }
}

#[test]
fn a_line_that_may_or_may_not_be_a_row_is_refused() {
    // Columns: problem, text, place, phrases.
    let cases = [
        ("level", "Map\n@.>", "1:1", "may be a title|as a list"),
        ("level", "Map \n@.>", "1:1", "may be a title"),
        ("level", "#maze\n@...>", "1:1", "may be a title"),
        ("level", "*Map*\n@...>\n#note", "1:1", "may be a title"),
        ("level", "@#..>\n.#...\nnotes", "3:1", "may be a note"),
        (
            "level",
            "@#..>\r\n .#...\r\ndone.\r\n\r\n",
            "3:1",
            "may be a note",
        ),
        ("vault", "Input\n@.a..\n", "1:1", "may be a title"),
        ("level", "aBc:\n@.A>", "1:4", "`:`|if the line is a title"),
        (
            "level",
            "벽 벽 벽\n@ . >",
            "1:1",
            "unknown symbol|if the line is a title",
        ),
        ("level", "abc .?\n@A...>", "1:6", "`?`"),
        (
            "level",
            "```a.#\n@A>\n```",
            "1:4",
            "on the line of the fence",
        ),
        ("level", "@.\n..\n\n.>", "4:1", "a second board"),
        ("flood", "S.\n..\n\n.D", "4:1", "a second board"),
        ("level", "@\t\t>", "1:3", "an empty cell"),
        ("level", "motion: tlit\n@>", "1:1", "no `=`"),
        ("level", "motion tilt, limit 3\n@>", "1:1", "no `=`"),
    ];
    for (problem, text, place, phrases) in cases {
        assert_refused(read(problem, text), text, place, phrases);
    }
}

#[test]
fn whatever_is_skipped_has_a_note() {
    // Columns: text, the number of rows read, and for each note its line and whether it is a
    // warning.
    let cases = [
        ("Big map\n@>", 1, &[(1, false)][..]),
        ("Level 1\n@.....>", 1, &[(1, false)]),
        ("예제 입력\n@..>", 1, &[(1, false)]),
        ("Sample Input\n@..........>", 1, &[(1, false)]),
        ("Input:\n@....>", 1, &[(1, false)]),
        ("Big map\n1 7\n@.....>", 1, &[(1, false)]),
        ("Mr. Big\n```\n@.....>\n```", 1, &[(1, false), (2, false)]),
        ("```text\n@..>\n```", 1, &[(1, false)]),
        ("sep=;\n@;.;>", 1, &[(1, false)]),
        ("map = '''\n@.\n..\n\n.>'''", 3, &[(5, false)]),
        ("map = '@>'\n[meta]\nlimit = 1", 1, &[(2, true)]),
        ("abc\n@.>\nbad", 3, &[]),
        ("key\n@.>\nKEY", 3, &[]),
        ("2 3\nMap\n@.>", 2, &[]),
        ("Big map\n```\n@>\n```", 1, &[(1, false), (2, false)]),
        ("Input:\n@>", 1, &[(1, false)]),
        ("#ab##\n@.A.>\n..b..", 3, &[]),
        ("map = ['@#..>', 'notes']", 2, &[]),
    ];
    for (text, rows, notes) in cases {
        let (level, found) = Level::parse_with_notes(text).unwrap();
        let found: Vec<_> = found
            .iter()
            .map(|note| (note.line(), note.is_warning()))
            .collect();
        assert_eq!(level.rows(), rows, "{text:?}");
        assert_eq!(found, notes, "{text:?}");
    }

    // These first and last rows look like words, but the input is exactly as the statement says.
    let strictly_valid = format!("SSSSSSSA\n{}MSSSSSSS\n", "........\n".repeat(6));
    let statues = Problem::named("statues").unwrap();
    let (_, notes) = statues.read_with_notes(&strictly_valid).unwrap();
    assert_eq!(notes, []);
}

#[test]
fn labels_and_one_word_titles_are_skipped_with_a_note() {
    let marbles = r##"[["#","#","#","#","#"],["#","R","O","B","#"],["#","#","#","#","#"]]"##;

    // Columns: problem, a text with a label or a title, the same input without it.
    for (problem, text, clean) in [
        ("864", r##"Input: ["@.a","#A#","..b"]"##, "@.a\n#A#\n..b"),
        ("864", "maze =\n[\"@.a\",\"#A#\",\"..b\"]", "@.a\n#A#\n..b"),
        ("864", "Example 1:\nInput:\nmy_maze =\n  ['@.a']", "@.a"),
        ("864", r#"**Input:** grid = ["@.a"]"#, "@.a"),
        ("864", r#"输入：grid = ["@.a"]"#, "@.a"),
        ("864", r#"vector<string> self.grid = ["@.a"];"#, "@.a"),
        ("864", "Input\ngrid =\n['@.a']", "@.a"),
        ("864", "Input\n['@.a']", "@.a"),
        ("16954", "Board\n.....\n.....", ".....\n....."),
        ("864", "입력: ['@.a']", "@.a"),
        (
            "13459",
            &format!("board = {marbles}"),
            "#####\n#ROB#\n#####",
        ),
        (
            "13459",
            "board = [\n  ['R', 'O'],\n  [\n'B',\n'.',\n],\n]",
            "RO\nB.",
        ),
        ("keys", "grid = [['0', '1']]\n", "1 2\n01"),
        ("16954", "반례\n..\n..", "..\n.."),
        ("16954", "Input\n..\n..", "..\n.."),
        ("16954", "input.txt\n..\n..", "..\n.."),
        ("statues", "Sample\n.A\nM.", ".A\nM."),
    ] {
        let (levels, notes) = Problem::named(problem)
            .unwrap()
            .read_with_notes(text)
            .unwrap();
        assert_eq!(levels, read(problem, clean).unwrap(), "{text:?}");
        assert_eq!(notes[0].line(), 1, "{text:?}");
    }
}

#[test]
fn a_mistyped_first_row_is_no_title() {
    // Columns: problem, text, place, phrases.
    let cases = [
        ("statues", "SSXA\nM...", "1:3", "`X`"),
        ("flood", "ＸＸＸ\nS.D", "1:1", "did you mean `X`"),
        ("fire", "XXXXX\n#J..#\n#####", "1:1", "`X`"),
        ("fire", "XXFXX\n#J.#\n####", "1:1", "`X`"),
        ("16954", "ooo#\n....", "1:1", "`o`"),
        ("keys", "XYZ.\n0..1", "1:1", "`X`"),
        ("level", "[['@', # a\n'>']]", "1:2", "a row in quotes"),
        ("level", "[['@', '>'], []]", "1:14", "a row in quotes"),
        ("level", "abc?d\n@..>", "1:4", "`?`"),
        ("13459", "[['RO', 'B', '.']]", "1:6", "a comma inside a row"),
    ];
    for (problem, text, place, phrases) in cases {
        assert_refused(read(problem, text), text, place, phrases);
    }
}

/// TOML has escapes in double quotes, but not in single quotes.
#[test]
fn escapes_mean_what_their_format_says() {
    for (text, place) in [
        (r"map = '@\u002e>'", "1:9"),
        (r"map = ['@.\n.>']", "1:11"),
        ("map = '''\n@\\t>'''", "2:2"),
    ] {
        assert_refused(read("level", text), text, place, "`\\`|double quotes");
    }
    assert_eq!(read("level", r#"map = "@\u002e>""#), read("level", "@.>"));
    let text = "map = \"\"\"\n@\\u002e\n\\\n  .?>\"\"\"";
    assert_refused(read("level", text), text, "4:4", "`?`");
}

#[test]
fn the_second_part_of_the_vault_is_named_as_another_game() {
    assert_refused(
        read("aoc-2019-18", "@#@\n#a#\n@#@"),
        "",
        "1:3",
        "part 2 is another game",
    );
}

#[test]
fn a_route_may_be_in_words() {
    // Columns: text, motion, the route in the moves' short names.
    let cases = [
        ("left, left.", Motion::Walk, "L L"),
        ("Up; DOWN wait Right", Motion::Tilt, "U D W R"),
        ("up-left down_right UR.", Motion::King, "UL DR UR"),
        ("['L', \"right\"]", Motion::Walk, "L R"),
    ];
    for (text, motion, names) in cases {
        assert_eq!(Route::parse_for(text, motion).unwrap().to_string(), names);
    }
    assert_eq!(
        Route::parse_for("R.R", Motion::Walk).unwrap_err().offset(),
        1
    );
    let error = Route::parse_for("left, lef", Motion::Walk).unwrap_err();
    assert!(
        error.to_string().starts_with(r#"move 2 is "lef""#),
        "{error}"
    );
}
