//! Tests of exactly where an edit goes, on fixed files of kinds that the random files in
//! `generated` do not cover.
//!
//! A `Sketch` is the part of a file that the editor shows. `edited(text, change)` makes `change` to
//! the sketch of `text`, and returns the new text. A legend maps a user's symbols to the standard
//! ones, and a bare map is a file with no fields.

use talchul::{Level, Order};
use talchul_core::editing::{Sketch, Source};

use super::{edited, edited_with, paint};

/// An edit that replaces the map with `rows`, which are separated by `/`.
fn with_map(rows: &str) -> impl FnOnce(&mut Sketch) {
    move |sketch| sketch.map = rows.split('/').map(String::from).collect()
}

/// An edit that adds the field `tip` to `meta`.
fn with_tip(sketch: &mut Sketch) {
    sketch.meta.insert("tip".into(), "Go".into());
}

#[test]
fn a_new_field_goes_above_the_map() {
    let king = |sketch: &mut Sketch| sketch.motion = "king".into();
    assert_eq!(
        edited("# A\r\nmap = '@>'", king),
        "# A\r\nmotion = \"king\"\r\nmap = '@>'"
    );
    assert_eq!(
        edited("limit = 3 # few\n\n# Rows\nmap = '@>'\n[meta]\n", king),
        "limit = 3 # few\nmotion = \"king\"\n\n# Rows\nmap = '@>'\n[meta]\n"
    );
    assert_eq!(
        edited("\u{feff}map = '@>'", king),
        "\u{feff}motion = \"king\"\nmap = '@>'"
    );
}

#[test]
fn a_new_tip_goes_into_meta_however_that_is_written() {
    // Columns: the text below the map before the edit, and after it.
    let cases = [
        ("", "\n[meta]\ntip = \"Go\"\n"),
        (
            "[meta] # own\n[legend]\n",
            "[meta] # own\ntip = \"Go\"\n[legend]\n",
        ),
        (
            "[meta]\n  b = 1 # one\n[meta.c]\n",
            "[meta]\n  b = 1 # one\n  tip = \"Go\"\n[meta.c]\n",
        ),
        (
            "[meta.c]\nd = 1\n",
            "[meta.c]\nd = 1\n\n[meta]\ntip = \"Go\"\n",
        ),
        (
            "meta.b.c = 1\nlimit = 2\n",
            "meta.b.c = 1\nmeta.tip = \"Go\"\nlimit = 2\n",
        ),
        ("meta = {}\n", "meta = { tip = \"Go\" }\n"),
        (
            "meta = {b.c=1,b.d=2}\n",
            "meta = {b.c=1,b.d=2,tip = \"Go\"}\n",
        ),
    ];
    for (meta, expected) in cases {
        let text = format!("map = '@>'\n{meta}");
        assert_eq!(edited(&text, with_tip), format!("map = '@>'\n{expected}"));
    }
    assert_eq!(
        edited(r#"{"map":"@>","meta":null}"#, with_tip),
        r#"{"map":"@>","meta":{"tip":"Go"}}"#
    );
    assert_eq!(
        edited(r#"{"map": "@>"}"#, with_tip),
        r#"{"map": "@>", "meta": {"tip": "Go"}}"#
    );
}

#[test]
fn an_emptied_field_is_removed_but_its_comment_stays() {
    let unlimited = |sketch: &mut Sketch| sketch.limit = 0;
    assert_eq!(
        edited("limit = 3 # few\nmap = '@>'", unlimited),
        "# few\nmap = '@>'"
    );
    assert_eq!(
        edited("{\n  \"map\": \"@>\",\n  \"limit\": 3\n}", unlimited),
        "{\n  \"map\": \"@>\"\n}"
    );
    let tipped = edited("map = '@>'\n", with_tip);
    assert_eq!(
        edited(&tipped, |sketch| sketch.meta.clear()),
        "map = '@>'\n"
    );
}

#[test]
fn painting_changes_only_one_cell_in_any_kind_of_file() {
    // Columns: a file, and the same file with a wall in row 1, column 2.
    let cases = [
        (
            "map = \"\"\"\n@.\\n\\\n   .>\"\"\"",
            "map = \"\"\"\n@#\\n\\\n   .>\"\"\"",
        ),
        (
            "map\u{a0}= ['@.',\u{a0}'.>']",
            "map\u{a0}= ['@#',\u{a0}'.>']",
        ),
        (
            "My first level\n```\n2 2\n@ .\n. >\n```\n",
            "My first level\n```\n2 2\n@ #\n. >\n```\n",
        ),
        (
            "```toml\nmap = ['@.', '.>']\n```",
            "```toml\nmap = ['@#', '.>']\n```",
        ),
        ("@.\r.>\r", "@#\r.>\r"),
        (
            r#"{"map":["\ud83d\ude42\u002e",".>"],"legend":{"🙂":"@"}}"#,
            r#"{"map":["\ud83d\ude42#",".>"],"legend":{"🙂":"@"}}"#,
        ),
        (
            r##"{"map":[[3,0],[0,4]],"legend":{"0":".","1":"#","3":"@","4":">"}}"##,
            r##"{"map":[[3,1],[0,4]],"legend":{"0":".","1":"#","3":"@","4":">"}}"##,
        ),
        (
            "colour = 1\nmap = ['@.', '.>']",
            "colour = 1\nmap = ['@#', '.>']",
        ),
    ];
    for (text, expected) in cases {
        assert_eq!(edited(text, |sketch| paint(sketch, 0, 1, '#')), expected);
    }
}

#[test]
fn a_csv_file_keeps_its_tiles_and_its_commas() {
    let legend = "-1=. 12=# 13=# 3=@ 4=>";
    // As in the exports of tile editors, rows end with a comma. 2147483661 is tile 13 with its
    // top bit set, which marks a flipped tile.
    let csv = "3,-1,13,\n2147483661,13,4";
    assert_eq!(
        edited_with(csv, legend, with_map("@##/##>")),
        "3,13,13,\n2147483661,13,4"
    );
    assert_eq!(
        edited_with(csv, legend, with_map("@.#/##>/...")),
        "3,-1,13,\n2147483661,13,4,\n-1,-1,-1"
    );
}

/// This legend writes floor as a space. Where a space would be misread or trimmed, the editor must
/// write the cell in another way.
#[test]
fn a_level_file_gets_blank_cells_in_a_form_that_reads_back() {
    let file = |map| format!("map = {map}\n[legend]\n' ' = '.'\n1 = '#'\n");
    assert_eq!(
        edited(&file(r#""@,1\n>,1""#), with_map("@./>.")),
        file(r#""@,.\n>,.""#)
    );
    assert_eq!(
        edited(&file(r#"[["@", "1"], [">", "1"]]"#), with_map("@/./>")),
        file(r#"["@", " ", ">"]"#)
    );
    assert_eq!(
        edited(&file(r#"[["@ >"], ["1 1"]]"#), with_map(".@#>./.#.#.")),
        file(r#"[["@1>"], ["1 1"]]"#)
    );

    let dot_is_taken = file(r#""@,1\n>,1""#) + "'.' = '~'\n";
    let level: Level = edited(&dot_is_taken, with_map("@./>.")).parse().unwrap();
    assert_eq!(level.to_string(), "@.\n>.\n");
}

#[test]
fn a_bare_map_keeps_its_blank_cells_when_it_becomes_toml() {
    // Columns: a bare map, its legend, the map in the standard symbols.
    let cases = [
        ("S,1,\nE,,\n", "=. 1=# S=@ E=>", "@#.\n>..\n"),
        ("SS  EE\n", "=. SS=@ EE=>", "@.>\n"),
        ("[['S'], [' '], ['E']]", "=. S=@ E=>", "@\n.\n>\n"),
    ];
    for (text, legend, map) in cases {
        let toml = edited_with(text, legend, |sketch| sketch.limit = 5);
        let level: Level = toml.parse().unwrap();
        assert_eq!(level.to_string(), map);
    }
}

#[test]
fn rows_whose_spaces_were_trimmed_stay_so_until_they_are_painted() {
    let file = |rows| format!("map = '''\n{rows}\n'''\n[legend]\n' ' = '.'\n");
    let text = file("@  >\n#\n##");
    assert_eq!(
        edited(&text, with_map("@..>/#.#./##..")),
        file("@  >\n# #\n##")
    );
}

#[test]
fn a_cell_whose_symbol_the_legend_has_taken_gets_another() {
    assert_eq!(
        edited("map = '@*.>'\n[legend]\n'*' = '~'\n", with_map("@~*>")),
        "map = '@*+>'\n[legend]\n'*' = '~'\n\"+\" = \"*\"\n"
    );
}

#[test]
fn a_new_size_reaches_the_header_and_the_quotes() {
    assert_eq!(edited("1 2\n@>\n", with_map("@>./...")), "2 3\n@>.\n...\n");
    assert_eq!(
        edited("map = '@>' # row", with_map("@>/..")),
        "map = '''@>\n..''' # row"
    );
    assert_eq!(
        edited(r#"{"map":"@>"}"#, with_map("@>/..")),
        r#"{"map":"@>\n.."}"#
    );
}

#[test]
fn a_bare_map_becomes_toml_with_its_title_and_legend_when_it_needs_a_field() {
    let limited = |sketch: &mut Sketch| sketch.limit = 5;
    assert_eq!(
        edited("My first level\r\n @ .\r\n . >\r\n", limited),
        "# My first level\r\nlimit = 5\r\nmap = \"\"\"\r\n @ .\r\n . >\r\n\"\"\"\r\n"
    );
    assert_eq!(
        edited_with("3,4\n", "3=@ 4=>", limited),
        "limit = 5\nmap = \"\"\"\n3,4\n\"\"\"\n\n[legend]\n\"3\" = \"@\"\n\"4\" = \">\"\n"
    );
}

#[test]
fn painting_over_one_hidden_block_leaves_the_others() {
    let text = "map = '@###>'\nblocks = [\n  [1, 2], # left\n  [1,3],\n  [1, 4], # right\n]\n";
    let without_middle = |sketch: &mut Sketch| sketch.blocks.retain(|&block| block != (0, 2));
    assert_eq!(edited(text, without_middle), text.replace("  [1,3],\n", ""));
}

/// The generator records findings such as the shortest route in `meta`. An edit that could make the
/// findings false must remove them, but keep the user's own fields there.
#[test]
fn the_generators_findings_are_kept_after_a_new_title_but_not_a_new_map() {
    let order = Order::new().with_rows(4).with_cols(5).with_seed(7);
    let level = talchul::generate(&order).unwrap().next().unwrap().unwrap();
    let json = level
        .to_json()
        .replace(r#""meta":{"#, r#""meta":{"by":null,"#);
    let toml = level.to_toml() + "by = 'me' # mine\n";

    for (text, users_field) in [(json, r#""meta":{"by":null"#), (toml, "by = 'me' # mine\n")] {
        let named = edited(&text, |sketch| sketch.title = "Named".into());
        assert_eq!(
            named.parse::<Level>().unwrap().meta(),
            text.parse::<Level>().unwrap().meta()
        );
        assert!(named.contains("shortest_routes"));

        let with_new_row = edited(&text, |sketch| {
            let row = sketch.map[0].replace(['@', '>'], "#");
            sketch.map.push(row);
        });
        let limited = edited(&text, |sketch| sketch.limit = 1);
        let retyped = Source::new(&text.replace("walk", "king"), None).without_stale_findings();

        for changed in [with_new_row, limited, retyped] {
            assert!(changed.contains(users_field), "{changed}");
            for stale in ["moves", "route", &level.id()] {
                assert!(!changed.contains(stale), "{changed}");
            }
        }
    }
}

#[test]
fn a_users_own_id_and_moves_are_not_the_generators() {
    let text = r#"{"map":"@..>","meta":{"id":7,"moves":3}}"#;
    assert_eq!(edited(text, with_map("@.>.")), text.replace("@..>", "@.>."));
}

#[test]
fn json_lines_are_split_with_nothing_lost() {
    let lines = [
        "\n{\"map\":\"@>\"} \r\n\r\n",
        "not a level\n",
        "  {\"map\":\"@.>\"}",
    ];
    assert_eq!(
        Source::new(&lines.concat(), None).json_lines().unwrap(),
        lines
    );
    assert_eq!(Source::new(lines[0], None).json_lines(), None);

    let pretty = Source::new("{\n  \"map\": \"@ >\",\n  \"route\": null\n}\n", None);
    assert_eq!(pretty.json_lines(), None);
    assert_eq!(
        pretty.as_json_line().unwrap(),
        r#"{"map": "@ >","route": null}"#
    );
}

#[test]
fn a_text_with_no_map_to_show_has_no_sketch() {
    for text in [
        "",
        "@.\n.",
        "@?>",
        "map = ",
        "map = 3",
        "{\"map\":",
        "goal = 'flood'\nmap = '~.'",
    ] {
        assert_eq!(Source::new(text, None).sketch(), None, "{text}");
    }
}
