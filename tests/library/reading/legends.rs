//! Tests of maps in a user's own symbols. Such a map must be read as it was meant, or refused.
//!
//! A legend is written as pairs such as `1=#`: the user's symbol, then the standard one. The pair
//! `=.` says that a blank cell is floor.
//!
//! In the tables, a *place* is the `line:column` of the error, and *phrases* are pieces of its
//! text, separated by `|`. In an expected map, `/` separates the rows.

use talchul::{Level, ReadError, Settings};
use talchul_core::load::Reading;

use super::assert_refused;

/// Reads the first level of `text` with `legend`.
fn read(legend: &str, text: &str) -> Result<Level, ReadError> {
    let reading = Reading {
        legend: Some(legend.parse().unwrap()),
        ..Reading::default()
    };
    let (mut levels, _) = reading.levels(text)?;
    Ok(levels.remove(0))
}

/// The rows of a level, with `/` between them.
fn rows(level: &Level) -> String {
    level.to_string().trim_end().replace('\n', "/")
}

/// Checks a table whose columns are: legend, text, and the map that must be read from the text.
#[track_caller]
fn assert_all_read(cases: &[(&str, &str, &str)]) {
    for &(legend, text, map) in cases {
        assert_eq!(
            read(legend, text).map(|level| rows(&level)),
            Ok(map.into()),
            "{text:?}"
        );
    }
}

/// Checks a table whose columns are: legend, text, and the place and phrases of the error.
#[track_caller]
fn assert_all_refused(cases: &[(&str, &str, &str, &str)]) {
    for &(legend, text, place, phrases) in cases {
        assert_refused(read(legend, text), text, place, phrases);
    }
}

/// A legend for a spreadsheet, in which an empty cell is floor.
const SHEET: &str = "=. 1=# S=@ E=>";
/// A legend for the numbered tiles of a map editor.
const TILES: &str = "0=. 12=# 3=@ 4=>";
/// A legend whose symbols are two characters wide.
const PAIRS: &str = "WG=# >>=@ GG=> =.";

#[test]
fn a_last_delimiter_begins_a_cell_unless_the_last_row_lacks_it() {
    assert_all_read(&[
        (SHEET, "S,\r\n1,\r\nE,\r\n", "@./#./>."),
        (SHEET, "S;;\n1;1;\nE;;", "@../##./>.."),
        (SHEET, "S\t\n1\t\nE\t\n", "@./#./>."),
        (SHEET, "S,E,", "@>."),
        (SHEET, ",,\n,S,\n,E,\n,,\n", ".../.@./.>./..."),
        (SHEET, "\t\t\nS\t1\tE\n", ".../@#>"),
        (SHEET, "S,,\n1,1,\nE,", "@./##/>."),
        (TILES, "3,0,\n12,4", "@./#>"),
        (TILES, "3.0,0.0,\n1.2e+01,4", "@./#>"),
        (TILES, "3,0,,\n12,4,,\n,,,\n", "@./#>"),
    ]);
    assert_all_refused(&[
        (
            "1=# S=@ E=>",
            "S,\n1,\nE,\n",
            "1:3",
            "last column is empty|`=.`",
        ),
        (TILES, "3,0\n,\n12,4", "2:1", "an empty cell"),
    ]);
}

#[test]
fn a_blank_cell_is_as_wide_as_the_symbols() {
    assert_all_read(&[
        (PAIRS, "WGWGWGWG\nWG>>  WG\nWG  GGWG\n", "####/#@.#/#.>#"),
        (PAIRS, ">>    GG", "@..>"),
        (PAIRS, ">>WGGG\n\n", "@#>"),
        (PAIRS, ">>WGGG\n      \n", "@#>/..."),
        (PAIRS, ">>WG\n  WGGG", "@#./.#>"),
        ("[#]=# (o)=@ <E>=> =.", "(o)   <E>\n[#][#][#]", "@.>/###"),
        ("🧱=# :)=@ []=> =.", ":)  []\n🧱🧱🧱", "@.>/###"),
        (TILES, "3\n12\n4", "@/#/>"),
        (SHEET, "[['S'], [' '], ['E']]", "@/./>"),
    ]);
    assert_all_refused(&[
        (
            PAIRS,
            ">> GG\nWGWGWG",
            "1:3",
            "2 characters wide|write 2 spaces",
        ),
        (PAIRS, ">>  GG\nWGWGWGWG", "1:3", "2 characters wide"),
        (PAIRS, ">>KYGG", "1:3", "`K` is not|the whole cell"),
        (PAIRS, ">> WG GG\nWG WG WG", "1:3", "take `=.` out"),
        (
            "=. 0=. 1=# 2=@ 3=>",
            "2 1 3\n0 0 0",
            "1:2",
            "between all the cells",
        ),
        (
            "1=# 2=. 12=~ 3=@ 4=>",
            "3124\n2222",
            "1:1",
            "`12` is 2 characters wide",
        ),
        (
            "벽=# 나=@ 문=> =.",
            "벽벽벽벽\n벽나  문",
            "2:3",
            "two spaces are one",
        ),
    ]);
}

/// Some of these maps are refused as bare maps (files with no fields). A level file must keep the
/// meaning that it has in format 1, so in a level file these maps are accepted.
#[test]
fn a_level_file_with_a_legend_is_never_refused_as_ambiguous() {
    for (map, expected) in [
        (">> GG", "@.>"),
        (">>.GG", "@.>"),
        (">>  GG\\nWGWGWGWG", "@..>/####"),
    ] {
        let legend = r##"{"WG": "#", ">>": "@", "GG": ">", " ": "."}"##;
        let file = format!(r#"{{"map": "{map}", "legend": {legend}}}"#);
        assert_eq!(rows(&file.parse().unwrap()), expected);
    }
    let words = "map = 'hero,decided'\n[legend]\nhero = '@'\ndecided = '>'";
    assert_eq!(rows(&words.parse().unwrap()), "@>");
}

#[test]
fn a_level_file_is_cut_into_cells_as_in_the_first_release() {
    let sheet = "' ' = '.', 1 = '#', S = '@', E = '>'";
    let no_blank = "1 = '#', S = '@', E = '>'";
    // Columns: the value of `map`, the pairs of `legend`, the map that must be read.
    let cases = [
        (r#""S,1,\n1,1,\nE,.,""#, sheet, "@#/##/>."),
        (r#""S,,\nE,,""#, sheet, "@./>."),
        (r#"["S;E;"]"#, sheet, "@>"),
        (r#"[["S", ""], ["E", ""]]"#, sheet, "@./>."),
        (r#""\t\"S\"\n\t\"E\"""#, no_blank, "@/>"),
        ("'SS  EE'", "SS = '@', EE = '>', ' ' = '.'", "@..>"),
        (r#"[["S..E"], ["1.1."]]"#, no_blank, "@..>/#.#."),
        (r##"[["@ . >"], ["# . #"]]"##, no_blank, "@.>/#.#"),
        (r#"[["S;E"], ["1;."]]"#, sheet, "@>/#."),
        (r#"[["S"], ["E"]]"#, sheet, ".@./.>."),
        ("'@🏿🏿🏻>'", "'🏿' = '#', '🏻' = '.'", "@##.>"),
        ("'@⬛\u{fe0f}⬛>'", "'⬛' = '#'", "@##>"),
    ];
    for (map, legend, expected) in cases {
        let file = format!("map = {map}\nlegend = {{ {legend} }}");
        assert_eq!(
            file.parse().map(|level| rows(&level)),
            Ok(expected.into()),
            "{file}"
        );
        // A further legend, for a symbol that is not on the map, must change nothing.
        assert_all_read(&[("Z=#", &file, expected)]);
    }
}

#[test]
fn a_list_of_one_string_is_a_row() {
    assert_all_read(&[
        ("1=# S=@ E=>", r#"[["S..E"], ["1.1."]]"#, "@..>/#.#."),
        ("1=#", r#"[["@ . >"], ["1 . #"]]"#, "@.>/#.#"),
        (SHEET, r#"[[" S E"], [ "1 1 " ]]"#, ".@.>/#.#."),
        (SHEET, r#"{"map": [["S E"], ["1 1"]]}"#, "@.>/#.#"),
        ("=. 3=@ 40=>", "[[ 3 ], [ 40 ]]", "@/>"),
    ]);
}

#[test]
fn a_legend_applies_to_every_format() {
    assert_all_read(&[
        ("a=#", "map = '@.a>'", "@.#>"),
        ("a=#", "map = ['@.a>']", "@.#>"),
        ("a=#", r#"{"map": ["@.a>"]}"#, "@.#>"),
        ("a=#", "meta.tags = ['easy']\n'map' = ['@.a>']", "@.#>"),
        ("a=#", "```toml\nmap = '@.a>'\n```", "@.#>"),
        ("a=#", "{\n\"map\": \"@.a>\"\n}", "@.#>"),
        ("a=#", "{\"map\": \"@.a>\"}\n{\"map\": \"@>\"}", "@.#>"),
        ("a=#", "map = 'P.a>'\n[legend]\nP = '@'\na = '~'", "@.#>"),
        (TILES, "grid = [[3, 0], [12, 4]]", "@./#>"),
        ("{=# }=#", "{@>}", "#@>#"),
        ("==#", "a=@>", "a#@>"),
    ]);
}

#[test]
fn what_surrounds_a_map_is_skipped_with_any_legend() {
    // Columns: a legend, and the same map in the symbols of that legend.
    let maps = [
        ("P=@ O=>", "P#O\n...\n"),
        ("P=@ O=> =.", "P#O\n   \n"),
        ("나=@ 벽=# 문=> 길=.", "나 벽 문\n길 길 길\n"),
        (TILES, "3,12,4\n0,0,0\n"),
        (TILES, "3 12 4\n0 0 0\n"),
        (SHEET, "S,1,E\n,,\n"),
        (PAIRS, ">>WGGG\n      \n"),
    ];
    // Columns: the text above the map, the text below it.
    let surroundings = [
        ("Level 7\n", ""),
        ("My very first level\n\n", ""),
        ("첫째 미로입니다\n", ""),
        ("Input:\n", ""),
        ("```\n", "```\n"),
        ("My level\n```text\n", "```"),
    ];
    for (legend, map) in maps {
        for (above, below) in surroundings {
            let plain = [above, map, below].concat();
            let from_windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
            for text in [plain, from_windows] {
                assert_all_read(&[(legend, &text, "@#>/...")]);
                let level = Level::from_map_with_legend(
                    &text,
                    &legend.parse().unwrap(),
                    Settings::default(),
                );
                assert_eq!(level, read(legend, &text));
            }
        }
    }

    assert_all_read(&[
        (SHEET, "sep=,\r\nS,1,E\r\n,,\r\n", "@#>/..."),
        (SHEET, "\"sep=;\"\nS;1;E\n", "@#>"),
        (SHEET, "sep=|\nS|1|E\n", "@#>"),
        (SHEET, "Dungeon,,\nS,1,E\n", "@#>"),
        (SHEET, "Level 1,,\nS,1,E\n", "@#>"),
        ("P=@ O=>", "2 3\nP#O\n\n...", "@#>/..."),
        (TILES, "1 3\n3,12,4", "@#>"),
        ("P=@ O=>", "\tP#O\n\t...", "@#>/..."),
        ("P=@ O=>", "P\u{a0}#\u{a0}O", "@#>"),
        ("=.", "abc d\n@A..>", "abc.d/@A..>"),
    ]);
}

#[test]
fn a_line_that_may_be_a_row_of_the_legend_is_not_dropped() {
    let words = "hero=@ grass=. goal=>";
    assert_all_refused(&[
        ("P=@ O=>", "abc d\nPA..O", "1:1", "a title or a row"),
        ("P=@ O=> =.", "Big map\nP     O", "1:1", "a title or a row"),
        ("P=@ O=> =.", "Maze\nP     O", "1:1", "may be a title"),
        ("P=@ O=> =.", "P        O\nThe end", "2:1", "may be a note"),
        (
            words,
            "tree tree tree\nhero grass goal",
            "1:1",
            "a title or a row",
        ),
        (
            words,
            "tree,rock,tree\nhero,grass,goal",
            "1:1",
            "unknown symbol `tree`",
        ),
        (
            "나=@ 길=. 문=>",
            "산 산 산\n나 길 문",
            "1:1",
            "a title or a row",
        ),
        (
            "나=@ 길=. 문=>",
            "산강산\n나길문",
            "1:1",
            "a title or a row",
        ),
        (SHEET, "My level,\n,\nS,E", "2:1", "a gap below the title"),
        (TILES, "1,2\n3,4", "1:1", "unknown symbol `1`"),
        ("P=@ O=>", "3 3\nP.O", "1:1", "the header says"),
        ("P=@ O=>", "motion: tilt\nP.O", "1:1", "no `=`"),
    ]);
}

#[test]
fn two_boards_are_not_joined_with_any_legend() {
    assert_all_refused(&[
        ("P=@ O=>", "#P#\n#.#\n\n#O#", "4:1", "a second board"),
        (TILES, "3,0\n0,0\n\n0,4", "4:1", "a second board"),
        (SHEET, "S,\n,\n\n,E", "4:1", "a second board"),
        ("P=@ O=> =.", "#P#\n# #\n\n#O#", "3:1", "may end a board"),
        ("P=@ O=> =.", "P.\n\n.O", "2:1", "may end a board"),
    ]);
    assert_all_read(&[
        ("P=@ O=> =.", "P #\n\n# O", "@.#/.../#.>"),
        ("P=@ O=>", "P.\n\n.O", "@./.>"),
    ]);
}

/// A symbol is a grapheme cluster. It may be several code points, such as an emoji with a variation
/// selector, a joiner or a skin tone.
#[test]
fn a_character_as_a_reader_sees_it_is_one_symbol() {
    assert_all_read(&[
        ("🙂=@ ⬛=# 🚪=>", "🙂⬛\u{fe0f}⬛🚪", "@##>"),
        ("🙂=@ ⬛\u{fe0f}=# 🚪=>", "🙂⬛\u{fe0f}⬛🚪", "@##>"),
        ("🙂=@ ⬛=# 🚪=>", "🙂,⬛\u{fe0f},🚪", "@#>"),
        ("🧑\u{200d}🚒=@ 🧑=# 🚒=>", "🧑\u{200d}🚒🧑🚒", "@#>"),
        ("👍🏽=@ 👍=>", "👍🏽.👍", "@.>"),
        ("1\u{fe0f}\u{20e3}=a 🇰🇷=>", "@1\u{fe0f}\u{20e3}🇰🇷", "@a>"),
        ("🇸=@ 🇪=> 🇼=#", "🇸🇼🇪", "@#>"),
        ("e\u{301}=>", "@ee\u{301}", "@e>"),
    ]);
    assert_all_refused(&[
        (
            "🧑=@ 🚒=>",
            "🧑\u{200d}🚒",
            "1:1",
            "unknown symbol `🧑\u{200d}🚒`",
        ),
        ("👍=>", "@👍🏽", "1:2", "unknown symbol `👍🏽`"),
    ]);
}
