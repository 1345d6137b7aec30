//! Tests that a text which cannot be read is refused, with the place of the error, its cause and a
//! suggestion.
//!
//! In the tables, a *place* is the `line:column` of the error, and *phrases* are pieces of its
//! text, separated by `|`. The problem "level" means a level file.

use talchul::{Level, Problem, Settings};

use super::{assert_refused, read};

/// Boards that are not valid. Columns: problem, text, place, phrases.
#[rustfmt::skip]
const BOARDS: &[(&str, &str, &str, &str)] = &[
    ("level", " \n", "1:1", "empty"),
    ("level", "@..\n.>\n...", "2:3", "has 2 cells|first row has 3|add 1 cell"),
    ("level", "@.\n.>..\n..", "2:3", "remove 2 cells"),
    ("level", "@.\n..>\n...", "1:3", "rows below have 3"),
    ("level", "Input\n@.>", "2:4", "has 3 cells"),
    ("level", "Input\n@.>\n...", "1:4", "if this is a title"),
    ("level", "@.>\n.…", "2:2", "`…`|write `...`"),
    ("level", "\u{feff}@？>", "1:2", "U+FF1F|`~` water"),
    ("level", "@＃>", "1:2", "did you mean `#`"),
    ("level", "@\0>\0", "1:2", "U+0000|UTF-16"),
    ("level", "@.>\r.\x1b.", "2:2", "U+001B"),
    ("level", "@. >\n....", "1:3", "never floor"),
    ("level", "@..>\n#  #", "2:5", "never floor"),
    ("level", "@,,>", "1:3", "comma"),
    ("level", "@,>,", "1:4", "comma"),
    ("level", ",@,>", "1:1", "comma"),
    ("level", "@.,>", "1:3", "a comma inside|between all the cells"),
    ("level", "No 1\n@..>", "1:4", "unknown symbol `1`"),
    ("level", "Sample Input", "1:7", "a space inside a row"),
    ("level", "..>", "1:1", "no hero|`@`|letters are keys"),
    ("level", "@.\n >@", "2:3", "second hero|keep one `@`, or set motion to tilt"),
    ("level", "@ & >", "1:3", "decoy|remove it, or set motion to tilt"),
    ("level", "@.a", "1:1", "no exit|`>`|letters are keys|goal"),
    ("level", "@>\nSample Output 1\n1", "2:1", "text after the board|only its input"),
    ("level", "```\n@>", "1:1", "never closed"),
    ("level", "```\n@>\n```\n1", "4:1", "after the closing fence"),
    ("level", "```\n@>\n``` 1", "3:5", "after the closing fence"),
    ("level", "Map\n```\n@.>\n```", "2:1", "above the first row"),
    ("level", r#"["@.", ".>""#, "1:1", "never closed"),
    ("level", r#"["@." ".>"]"#, "1:7", "expected `,`"),
    ("level", r#"["@.", ".?"]"#, "1:10", "`?`"),
    ("level", r#"["@>"] 1"#, "1:8", "text after"),
    ("level", r#"[{"map": "@>"}]"#, "1:2", "one JSON object a line"),
    ("level", r#"["@.", ".>"#, "1:8", "quote is never closed"),
    ("level", r#"["@.",, ".>"]"#, "1:7", "expected a row"),
    ("level", "@?>", "1:2", "symbol `?`; the symbols"),
    ("level", "@\u{7}>", "1:2", "symbol U+0007;"),
    ("level", "@·>", "1:2", "did you mean `.`"),
    ("level", "@∼>", "1:2", "did you mean `~`"),
    ("level", "@0>", "1:2", "`0`; the symbols"),
    ("level", "\"@.>\"", "1:1", "or as a list"),
    ("level", "@.>\nAb\n...", "2:3", "add 1 cell"),
    ("level", "@.\n...\n>..", "1:3", "add 1 cell"),
    ("level", "@.>\n4 4", "2:1", "text after the board"),
    ("level", "@.>\n1 x 2", "2:1", "unknown symbol `1`"),
    ("level", "@. = >", "1:4", "unknown symbol `=`"),
    ("level", "a..b = 1", "1:6", "unknown symbol `=`"),
    ("flood", "1 3\n3 x", "2:1", "unknown symbol `3`"),
    ("flood", "2 4\nS.\n..D", "3:3", "first row has 2"),
    ("flood", "3 4\nS.D\n...", "1:1", "mend the board"),
    ("flood", "1 2\nSD\n..\n..", "1:1", "mend the board"),
    ("flood", "2 2\nSDX\n..", "2:3", "header says 2"),
    ("keys", "1 2\n01\n11", "1:1", "says 1 row"),
    ("fire-cases", "1\n1 1\nJ\n.", "2:1", "says 1 row"),
    ("keys", "1 2\nO1", "2:1", "did you mean `0`"),
    ("vault", "rows = ['@a']", "1:1", "a level file"),
    ("vault", "grid = 7", "1:1", "a level file"),
    ("level", "[]", "1:1", "no cells"),
    ("flood", "3 2\nS.D\n...", "1:1", "swapped|`2 3`"),
    ("flood", "3 3\nS.D\n...", "1:1", "says 3 rows|has 2 rows|add the missing rows"),
    ("flood", "1 3\nS.D\n...", "1:1", "says 1 row of 3 cells|`2 3`"),
    ("flood", "2 3\nS.\n..D", "2:3", "header says 3|add 1 cell"),
    ("flood", "1 3", "1:1", "no row"),
    ("flood", "0 3\n", "1:1", "no cells"),
    ("flood", "1 3 1\nS.D", "1:1", "two whole numbers"),
    ("flood", "-1 3\nS.D", "1:1", "two whole numbers"),
    ("flood", "1 3\nS.D\n2", "3:1", "text after the board|ends with its last row"),
    ("flood", "1 3\nS.D\n예제 출력 1\n2", "3:1", "only its input"),
    ("flood", "2  3 S.D ...", "1:6", "lost its line breaks"),
    ("flood", "2 S.D ...", "1:1", "unknown symbol `2`"),
    ("keys", "1 5 a0dA1", "1:5", "lost its line breaks"),
    ("fire-cases", "1\n1 1\nJ\nOutput\n1", "4:1", "only its input"),
    ("flood", "1 3\nS#D", "2:2", "`#`|`X` wall"),
    ("flood", "1 3\nSsD", "2:2", "second hero|keep one `S`"),
    ("flood", "1 2\n.D", "2:1", "no hero|`S`"),
    ("flood", "1 3\nS..", "2:1", "no exit|`D`"),
    ("flood", "motion = \"tilt\"\nmap = \"SD\"", "1:1", "a level file"),
    ("marbles", "1 3\nRB0", "2:3", "did you mean `O`"),
    ("keys", "1 3\n0g1", "2:2", "`g`|`a-f` key"),
    ("keys", "0 1\n. .", "1:1", "header"),
    ("keys", "1 2\n01\n1", "3:1", "text after the board"),
    ("vault", "@.A", "1:1", "no key|add one"),
    ("moving-maze", "..\n#.", "2:1", "hero starts in this corner"),
    ("moving-maze", ".", "1:1", "one cell"),
    ("building", "1\n2 3\n@..\n...", "2:1", "swapped|columns, then rows|`3 2`"),
    ("building", "1 1\n@", "1:1", "number of cases"),
    ("building", "1\n@", "2:1", "header of case 1"),
    ("fire-cases", "3\n1 1\nJ\n1 1\nJ\n", "1:1", "more cases|write `2`"),
    ("fire-cases", "2\n2 1\nJ\n1 1\nJ\n", "2:1", "says 2 rows"),
    ("fire-cases", "1\n1 1\nJ\n1 1\nJ\n", "4:1", "after the last board|1 case"),
    ("fire-cases", "4000000000\n1 1\nJ\n", "1:1", "more cases"),
    ("fire", "4000000000 4000000000\nJ", "1:1", "too large"),
    ("fire", "99999999999999999999999999 1\nJ", "1:1", "too large"),
    ("fire", "65535 4097\nJ", "1:1", "too large"),
    ("fire", "16384 16384\nJ", "1:1", "has 1 row"),
];

/// Level files whose fields or syntax are not valid. Columns: text, place, phrases.
#[rustfmt::skip]
const FIELDS: &[(&str, &str, &str)] = &[
    ("titel = 'x'\nmap = '@>'", "1:1", "unknown field `titel`|did you mean `title`"),
    ("map = '@>'\n[author]\nx = 1", "2:2", "unknown field `author`|`meta`"),
    (r#"{"map": "@>", "Limit": 1}"#, "1:15", "did you mean `limit`"),
    (r#"{"map": "@>", "map": "@.>"}"#, "1:15", "given twice"),
    ("wrap = true\nformat = 2\nmap = '@>'", "2:10", "format 2|newer talchul"),
    (r#"{"wrap": true, "map": 7, "format": 2}"#, "1:36", "newer talchul"),
    ("format = 0\nmap = '@>'", "1:10", "no format 0"),
    ("map = '@>'\nmotion = 'tlit'", "2:10", "did you mean `tilt`"),
    ("map = '@>'\ngoal = 3", "2:8", "`exit`, `edge`, `keys`"),
    ("map = '@>'\nlimit = 0", "2:9", "from 1"),
    ("map = '@>'\nlimit = 4294967296", "2:9", "from 1"),
    (r#"{"map": "@>", "limit": 1.5}"#, "1:24", "whole number"),
    (r#"{"map": "@>", "title": 1}"#, "1:24", "must be text"),
    (r#"{"map": "@>", "meta": [1]}"#, "1:23", "a table"),
    ("map = '@>'\nroute = 'R'", "2:1", "only a JSON level"),
    ("title = 'x'\n[meta]\nmap = '@>'", "1:1", "no map|above `[meta]`"),
    (r#"{"map": null}"#, "1:1", "no map"),
    ("map = 7", "1:7", "a list of rows"),
    (r#"{"map": ["@>", 7]}"#, "1:16", "in quotes"),
    (r#"{"map": ""}"#, "1:9", "no cells"),
    ("goal = 'edge'\nmap = \"\"\"\n@.\n.>\n\"\"\"", "4:2", "an exit|goal edge|set goal to exit"),
    ("goal = 'edge'\nmotion = 'tilt'\nmap = '@'", "3:8", "needs goal exit|change the motion"),
    (r#"{"map": "\u0040.\n.\u003e?"}"#, "1:26", "`?`"),
    (r#"{"map": ["@.", "\t.", ".>"]}"#, "1:20", "has 1 cell"),
    ("map = '@>'\nblocks = [[1, 3]]", "2:10", "[1, 3] is off the map"),
    ("map = '@>'\nblocks = [[1, 1]]", "2:10", "on a hero"),
    ("map = '@>'\nblocks = [[0, 1]]", "2:10", "counted from 1"),
    ("map = \"\"\"\n@>\n\"\"\"\nmotion = tilt", "4:10", "bad TOML|put it in quotes"),
    ("Sample Input 1\nmap = '@>'\ngoal = edge", "3:8", "put it in quotes"),
    ("map = '@>'\nlimit = 1x", "2:9", "bad TOML|each field"),
    ("map = '@>'\nmotion tilt", "2:8", "bad TOML|each field"),
    ("motion: \"tilt\"\nmap = '@>'", "1:1", "no `=`"),
    ("Sample Input\ntitle: Side door\nmap = '@>'", "2:1", "no `=`"),
    ("Moton Tilt\n@>", "1:1", "no `=`"),
    ("goal: edge\n@.", "1:1", "no `=`"),
    ("limit: 2\n{\"map\": \"@>\"}", "1:1", "no `=`"),
    ("map = \"@.\n.>\"", "1:7", "not closed on its line"),
    ("map = \"\"\"\n@?>\n", "1:7", "not closed before the file ends"),
    (r#"{"map": "@>}"#, "1:13", "ends too soon"),
    ("{\n\"map\": \"@>\",\n}", "3:1", "bad JSON|remove it"),
    ("{\"map\": \"@\t>\"}", "1:10", "write a line break as"),
    ("{\"map\" \"@>\"}", "1:8", "mend the JSON here"),
    ("{\"map\" {}}", "1:8", "mend the JSON here"),
    (r#"{"map": "@>", "x": 1, "map": "@>", "y": 2}"#, "1:15", "unknown field `x`"),
    ("{'map': '@>'}", "1:2", "double quotes"),
    ("{\"map\": \"@>\"\n", "1:13", "ends too soon"),
    ("{\"map\": \"@>\"}\n{\"map\": \"@>\"}", "2:1", "second level"),
];

/// Inputs that can be read, but differ from what the problem's statement promises. Columns:
/// problem, text, and the place and phrases of the strict reader's error.
#[rustfmt::skip]
const UNLIKE_THE_STATEMENT: &[(&str, &str, &str, &str)] = &[
    ("flood", "1 2\nSD", "2:3", "no newline"),
    ("flood", "1 2\r\nSD\r\n", "1:4", "carriage return"),
    ("flood", "\u{feff}1 2\nSD\n", "1:1", "byte order mark"),
    ("flood", "1 2\nSD \n", "2:3", "space at the end"),
    ("flood", "1 2\nS D\n", "2:2", "a space"),
    ("flood", "1 2\n\nSD\n", "2:1", "blank line"),
    ("flood", "1 2\nSD\n\n", "3:1", "after the last row"),
    ("flood", "1 2\nSd\n", "2:2", "`SD`"),
    ("flood", "1\t2\nSD\n", "1:2", "`1 2`"),
    ("marbles", "3 5\n#####\n#ROB.\n#####\n", "3:5", "walls all round"),
    ("flood", "SD\n", "1:1", "`1 2`"),
    ("flood", "01 2\nSD\n", "1:1", "`1 2`"),
    ("flood", "2 2\nSD\n.D\n", "3:2", "exactly 1 `D`"),
    ("marbles", "1 3\nROB\n", "1:1", "1 x 3|3 to 10"),
    ("marbles", "3 5\n#####\n#ROB#\n###.#\n", "4:4", "walls all round"),
    ("marbles", "3 5\n#####\n#RO.#\n#####\n", "1:1", "exactly 1 `B`"),
    ("marbles", "3 6\n######\n#ROBB#\n######\n", "3:5", "exactly 1 `B`"),
    ("moving-maze", "..\n..\n", "1:1", "8 cells a side"),
    ("keys", "1\n0\n.\n.\n.\n.\n.\n.\n.\n.\n", "1:2", "`10 1`"),
    ("fire-cases", "0\n", "1:1", "at least one"),
    ("fire-cases", "2\n1 1\nJ\n\n1 1\nJ\n", "4:1", "blank line"),
    ("vault", "['@a']\n", "1:2", "`[\"@a\"]`"),
];

#[test]
fn bad_boards_are_refused() {
    for &(problem, text, place, phrases) in BOARDS {
        assert_refused(read(problem, text), text, place, phrases);
    }

    let level_file = Level::from_map("map = '@>'", Settings::default());
    assert_refused(level_file, "", "1:1", "not a board");

    let zero_limit = Level::from_map("@>", Settings::default().with_limit(0));
    assert_refused(zero_limit, "", "1:1", "raise it");

    let short = format!("99 2\nSD\n{}", "..\n".repeat(40));
    assert_refused(read("flood", &short), &short, "1:1", "has 41 rows");
}

#[test]
fn bad_fields_are_refused() {
    for &(text, place, phrases) in FIELDS {
        assert_refused(read("level", text), text, place, phrases);
    }
}

#[test]
fn only_strict_reading_checks_an_input_against_its_statement() {
    let check = |problem, text: &str, place, phrases| {
        let problem = Problem::named(problem).unwrap();
        assert!(problem.read(text).is_ok(), "{text:?}");
        assert_refused(problem.read_strict(text), text, place, phrases);
    };
    for &(problem, text, place, phrases) in UNLIKE_THE_STATEMENT {
        check(problem, text, place, phrases);
    }

    let too_wide = format!("1 51\nSD{}\n", ".".repeat(49));
    check("flood", &too_wide, "1:1", "1 to 50");
    let too_many_cases = format!("101\n{}", "1 1\n@\n".repeat(101));
    check("building", &too_many_cases, "1:1", "at most 100");

    // Columns: the top row and the bottom row of a board of `statues`, place, phrases.
    let wrong_corners = [
        (".......A", ".M......", "8:1", "`M`"),
        (".......A", "M......A", "8:8", "exactly 1 `A`"),
        ("......A.", "M.......", "1:8", "`A` in this corner"),
    ];
    for (top, bottom, place, phrases) in wrong_corners {
        let board = format!("{top}\n{}{bottom}\n", "........\n".repeat(6));
        check("statues", &board, place, phrases);
    }

    // These inputs are just within their statements.
    for (problem, text) in [
        ("flood", format!("1 50\nSD{}\n", ".".repeat(48))),
        ("building", format!("100\n{}", "1 1\n@\n".repeat(100))),
        ("keys", "1 3\n101\n".into()),
        ("vault", "[\"@A\",\".a\"]\n".into()),
    ] {
        let strict = Problem::named(problem).unwrap().read_strict(&text);
        assert_eq!(strict, Ok(read(problem, &text).unwrap()));
    }
}

/// Checks that the level file `text_of(limit)` is read, and that `text_of(limit + 1)` is refused.
#[track_caller]
fn assert_limit(text_of: impl Fn(usize) -> String, limit: usize, place: &str, phrases: &str) {
    assert_eq!(read("level", &text_of(limit)).err(), None, "{phrases}");
    let too_much = text_of(limit + 1);
    assert_refused(read("level", &too_much), &too_much, place, phrases);
}

#[test]
fn the_limits_on_a_map_can_be_reached_but_not_passed() {
    let line = |cells: usize, gap: &str| format!("@{gap}{}>", format!(".{gap}").repeat(cells - 2));
    assert_limit(
        |cols| line(cols, ""),
        65_535,
        "1:65536",
        "longer than 65535",
    );
    assert_limit(
        |cols| line(cols, " "),
        65_535,
        "1:131071",
        "longer than 65535",
    );
    assert_limit(
        |rows| line(rows, "\n"),
        65_535,
        "65536:1",
        "more than 65535 rows",
    );

    let list = |rows: usize| format!("[\"@\",{}\">\"]", "\".\",".repeat(rows - 2));
    assert_limit(list, 65_535, "1:262142", "more than 65535 rows");

    let marbles = |count: usize| format!("motion = 'tilt'\nmap = '{}>'", "@".repeat(count));
    assert_limit(marbles, 32, "2:40", "more than 32|remove some");
    let crowd = format!(
        "motion = 'tilt'\nmap = ['{0}', '>{1}', '{0}']",
        "@".repeat(12),
        "@".repeat(11)
    );
    assert_refused(read("level", &crowd), &crowd, "2:50", "more than 32");
}

#[test]
fn the_limits_on_the_text_around_a_map_can_be_reached_but_not_passed() {
    let titled = |titles: usize| "A title line\n".repeat(titles) + "@>";
    assert!(read("level", &titled(16)).is_ok());
    assert!(read("level", &titled(17)).is_err());

    // The text other than the spaces takes 9 bytes.
    let spaced = |bytes: usize| format!("map ={}'@>'", " ".repeat(bytes - 9));
    assert_limit(spaced, 1 << 20, "1:1048578", "1 MiB");
}

#[test]
fn the_limit_on_nesting_can_be_reached_but_not_passed() {
    // The table `meta` itself counts as one level of nesting.
    let nested = |depth: usize| "[".repeat(depth - 1) + &"]".repeat(depth - 1);
    let json = |depth| format!("{{\"map\":\"@>\",\"meta\":{{\"a\":{}}}}}", nested(depth));
    let toml = |depth| format!("map = '@>'\nmeta.a = {}", nested(depth));
    assert_limit(json, 64, "1:20", "64 deep");
    assert_limit(toml, 64, "2:1", "64 deep");

    // Lists that stand side by side are not nested.
    let wide = format!(
        "{{\"map\":\"@>\",\"meta\":{{\"a\":[{}[]]}}}}",
        "[],".repeat(99)
    );
    assert!(read("level", &wide).is_ok());

    // These texts must be refused before a recursive parser overflows the stack.
    let dotted_key = "a.".repeat(100_000) + "a = 1";
    for text in [json(100_000), toml(100_000), toml(1 << 20), dotted_key] {
        assert!(read("level", &text).is_err());
    }
}

#[test]
fn an_errors_parts_are_those_of_its_text() {
    let error = "@..\n.?>".parse::<Level>().unwrap_err();
    assert_eq!(
        error.to_string(),
        format!("line 2, column 2: {}; {}", error.message(), error.cure())
    );
    assert_eq!(
        format!("{error:?}"),
        format!("ReadError({:?})", error.to_string())
    );
}
